local function area(strips)
  local width, total = 1 / strips, 0.0
  for strip = 0, strips - 1 do
    local x = (strip + 0.5) * width
    total = total + math.max(0.0, math.abs(1 - x * x) ^ 0.5) * width
  end
  return 4 * total
end

print(string.format("%.6f", area(1500000)))
