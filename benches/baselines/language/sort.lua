local function sort(items)
  for at = 2, #items do
    local item, before = items[at], at - 1
    while before >= 1 and items[before] > item do
      items[before + 1] = items[before]
      before = before - 1
    end
    items[before + 1] = item
  end
  return items
end

local items, number = {}, 1
for at = 1, 6000 do
  number = number * 48271 % 2147483647
  items[at] = number % 100000
end
print(sort(items)[3001])
