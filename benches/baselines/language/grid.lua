local function paths(size)
  local grid = {}
  for row = 1, size do
    local cells = {}
    for column = 1, size do cells[column] = 1 end
    grid[row] = cells
  end
  for row = 2, size do
    for column = 2, size do
      grid[row][column] = (grid[row - 1][column] + grid[row][column - 1]) % 1000003
    end
  end
  return grid[size][size]
end

local total = 0
for _ = 1, 8 do total = total + paths(500) end
print(total)
