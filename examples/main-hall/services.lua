-- The wizard, the witch and the bank.

local SPELLS = { { "blast", 1000 }, { "heal", 500 }, { "speed", 4000 }, { "power", 100 } }
local BEYOND_TEACHING = 90
local ATTRIBUTES = { "hardiness", "agility", "charisma" }
local MOST_GOLD = 1000000000

---Adds a command that works only where someone is.
---@param id string
---@param pattern string
---@param handler function
---@param help? string
local function service(id, pattern, handler, help)
  command(pattern, { help = help }, function(...)
    if world[id].room == player.room then return handler(...) end
    say("{Who} {who:see/sees} to that, and {who:are/is} not here.", { who = world[id] })
    return false
  end)
end

---@param price integer
---@return boolean has_paid
local function pay(price)
  if price > player.gold then
    say(("That costs %d gold, and you have %d."):format(price, player.gold))
    return false
  end
  player.gold = player.gold - price
  return true
end

local function list_spells()
  for _, spell in ipairs(SPELLS) do
    local ability = player.spells[spell[1]]
    local known = ability > 0 and (" (you have %d%%)"):format(ability) or ""
    say(("  LEARN %s, %d gold%s"):format(spell[1]:upper(), spell[2], known))
  end
  return false
end

service("wizard", "learn", list_spells)
service("wizard", "learn {text}", function(typed)
  for _, spell in ipairs(SPELLS) do
    local name, ability = spell[1], player.spells[spell[1]]
    if typed:lower():find(name, 1, true) then
      if ability > BEYOND_TEACHING then
        say '"I have no more to teach you about that one."'
        return false
      end
      if not pay(spell[2]) then return false end
      local gap = 100 - ability
      player.spells[name] = ability == 0 and math.random(26, 75) or ability + gap // 4 + math.random(gap // 2)
      return say(("After some smoke, you can cast %s %d times in 100."):format(name:upper(), player.spells[name]))
    end
  end
  return list_spells()
end, "Buys a lesson in a spell.")

---The cube of what it is now, to the nearest hundred.
---@param attribute string
---@return integer
local function price_of(attribute)
  local now = player[attribute]
  return (now * now * now + 50) // 100 * 100
end

local function list_potions()
  for _, name in ipairs(ATTRIBUTES) do
    say(("  IMPROVE %s from %d, %d gold"):format(name:upper(), player[name], price_of(name)))
  end
  return false
end

service("witch", "improve", list_potions)
service("witch", "improve {text}", function(typed)
  for _, name in ipairs(ATTRIBUTES) do
    if typed:lower():find(name, 1, true) then
      if name == "charisma" and player.charisma == 100 then
        say '"Any more, and I should have to marry you."'
        return false
      end
      if not pay(price_of(name)) then return false end
      player[name] = player[name] + 1
      return say(("It tastes of pond. Your %s is now %d."):format(name, player[name]))
    end
  end
  return list_potions()
end, "Buys a point of hardiness, agility or charisma.")

---@return integer
local function balance()
  return math.tointeger(player.memory.bank) or 0
end

local function tell_balance()
  say(("You have %d gold in the bank, and %d in hand."):format(balance(), player.gold))
end

---@param verb string
---@param sign integer 1 for into the bank, and -1 for out of it.
---@param most fun(): integer
local function transfer(verb, sign, most)
  service("banker", verb .. " {text}", function(typed)
    local amount = typed:lower():find "^all" and most() or math.tointeger(tonumber(typed:match "^%d+" or ""))
    if not amount or typed:find "^%d+[.,]%d" then
      say(("Give a whole sum in plain figures, or ALL: %s 100."):format(verb:upper()))
    elseif amount > most() then
      say(("The most that you can %s is %d."):format(verb, most()))
    else
      player.gold, player.memory.bank = player.gold - sign * amount, balance() + sign * amount
      return tell_balance()
    end
    return false
  end, sign > 0 and "Puts gold in the bank." or "Takes gold out of the bank.")
end

transfer("deposit", 1, function() return math.min(player.gold, MOST_GOLD - balance()) end)
transfer("withdraw", -1, function() return math.min(balance(), MOST_GOLD - player.gold) end)
command("balance", { free = true, help = "Says what you have in the bank." }, tell_balance)

on("enter", "schoolroom", function() list_spells() end)
on("enter", "kitchen", function() list_potions() end)
on("enter", "bank", tell_balance)
