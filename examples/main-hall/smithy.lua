-- The smith sells ordinary arms without end, and three magic weapons that change with each visit.

local shop = require "varn.shop"

shop.keeper("smith", {
  endless = {
    "axe", "bow", "club", "mace", "spear", "halberd", "short_sword", "sword", "two_handed_sword",
    "leather_armor", "chain_mail", "scale_armor", "plate_armor", "shield",
  },
})

local NAMES = {
  { "Rook", "Thimble", "Latecomer", "Sparrow" },
  { "Nightjar", "Reckoner", "Gravedigger", "Cinder" },
  { "Winterbourne", "Kingfisher", "Landslide", "Lamentation" },
}
local TYPES = { "axe", "bow", "club", "spear", "sword" }

on("start", function()
  for count, names in ipairs(NAMES) do
    local sides, odds = 8 - 2 * count + 2 * roll "1d4", 5 * roll "1d7" - 10
    local weapon = game.create("magic_weapon", "smith") --[[@as varn.Weapon]]
    weapon.name, weapon.type = names[math.random(#names)], TYPES[math.random(#TYPES)]
    weapon.damage, weapon.complexity = count .. "d" .. sides, 2 * odds
    weapon.hands = weapon.type == "bow" and 2 or 1
    weapon.value = 5 * math.floor(math.sqrt((count * sides) ^ 3) + odds)
  end
end)

on("describe", function(e)
  local it = e.target --[[@as any]]
  if it.kind == "weapon" then
    local hands = it.hands == 2 and " It takes both hands." or ""
    local text = "It deals %s, with %+d to the odds, by your %s skill."
    return text:format(it.damage, it.complexity // 2, it.type) .. hands
  elseif it.kind == "item" and it.wear then
    local text = "It stops %d from each blow, and costs %d of your odds until you are used to it."
    return text:format(it.armor, it.burden)
  end
end)

-- Nobody should set out with their new sword still wrapped.
on("shop_bought", function(e)
  local item = e.value.item
  if item.kind == "weapon" and not player.weapon then
    game.act(player, "ready", { item = item })
  elseif item.wear then
    game.act(player, "wear", { item = item })
  end
end)
