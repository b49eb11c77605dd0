local function read_runs(message)
  local letters, run, previous = "", 0, ""
  for position = 1, #message do
    local character = message:sub(position, position)
    if character ~= previous and run > 0 then
      letters = letters .. string.char(64 + run)
      run = 0
    end
    previous = character
    run = run + 1
  end
  return letters .. string.char(64 + run)
end

local message = ("********bbbbb&&&&&&&&&&&&999999999999zzzzzzzzzzzzzzz"):rep(2000)
local total = 0
for _ = 1, 40 do total = total + #read_runs(message) end
print(total)
