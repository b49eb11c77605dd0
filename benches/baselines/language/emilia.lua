local function is_emilia(n)
  local sums, differences, a = {}, {}, 1
  while a * a <= n do
    if n % a == 0 then
      sums[#sums + 1] = a + n // a
      differences[#differences + 1] = n // a - a
    end
    a = a + 1
  end
  for i = 1, #sums do
    for j = 1, #differences do
      if sums[i] == differences[j] then return true end
    end
  end
  return false
end

local found = 0
for n = 1, 30000 do
  if is_emilia(n) then found = found + 1 end
end
print(found)
