local function primes_below(limit)
  local crossed, primes = {}, {}
  for n = 1, limit do crossed[n] = false end
  for n = 2, limit - 1 do
    if not crossed[n] then
      primes[#primes + 1] = n
      for multiple = n * n, limit - 1, n do crossed[multiple] = true end
    end
  end
  return primes
end

local total = 0
for _ = 1, 8 do total = total + #primes_below(500000) end
print(total)
