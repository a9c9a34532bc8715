-- Suggests what a misspelt name was meant to be.

local support = require "varn.support"

local spelling = {}

---How many letters must be added, removed or changed to turn one word into the other.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j] = j end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
    end
    above = row
  end
  return above[#b]
end

---The repair for a word that is not among `names`: the nearest of them, or else the whole list.
---@param word string
---@param names table<string, any>
---@return string
function spelling.repair(word, names)
  local nearest, least = nil, math.min(#word // 3, 3) + 2
  for name in pairs(names) do
    local apart = math.abs(#name - #word) < least and distance(word:lower(), name:lower()) or least
    if apart < least then nearest, least = name, apart end
  end
  if nearest then return ("did you mean `%s`?"):format(nearest) end
  return "use one of " .. support.names(names)
end

return spelling
