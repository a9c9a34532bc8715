-- What a sensible bailiff has by each fight, for `varn sim` and the rooms' `win_rate`. Play never runs this.

local function wear(garment)
  garment.location = player
  garment.worn = true
end

local AFTER_THE_CAMP = { [world.hold] = true, [world.gut] = true, [world.sluice] = true }

on("sim_start", function(e)
  -- The starting purse buys the jack and the lid, or else the crossbow.
  if world.crossbow.location ~= player then
    wear(world.jack)
    wear(world.lid)
  end
  world.lantern.location = player
  if AFTER_THE_CAMP[e.room] then
    world.cutlass.location = player
    if player.weapon == world.tipstaff then player.weapon = world.cutlass end
    world.pell.location = player.room
  end
  if e.room == world.sluice then
    for _ = 1, 3 do game.create("cordial", player) end
  end
end)

local function has_cordial()
  for _, thing in ipairs(player.contents) do
    if thing.original == world.cordial and thing.servings > 0 then return true end
  end
  return false
end

-- `varn sim --policy wary` takes Pell's advice. The default policy neither dodges nor drinks.
tactic.policy("wary", function(self)
  if state.phase == 3 and not world.warden.fights then return "retreat warden" end
  if self.health <= 12 and has_cordial() then return "drink cordial" end
end)
