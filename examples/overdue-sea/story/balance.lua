-- What a sensible bailiff has by each fight, for `varn sim` and the rooms' `win_rate`. Play never runs this.

local function wear(garment)
  garment.location = player
  garment.worn = true
end

local AFTER_THE_CAMP = { [world.hold] = true, [world.gut] = true, [world.sluice] = true }

local CORDIALS = { [world.sluice] = 4 }

on("sim_start", function(e)
  -- The starting purse buys two cordials, with the jack and the lid or else the crossbow.
  if world.crossbow.location ~= player then
    wear(world.jack)
    wear(world.lid)
  end
  for _ = 1, CORDIALS[e.room] or 2 do game.create("cordial", player) end
  world.lantern.location = player
  if AFTER_THE_CAMP[e.room] then
    world.cutlass.location = player
    if player.weapon == world.tipstaff then player.weapon = world.cutlass end
    world.pell.location = player.room
  end
end)

---@return string?
local function cure()
  for _, thing in ipairs(player.contents) do
    if thing.original == world.cordial and thing.servings > 0 then return "drink cordial" end
  end
  if world.brandy.location == player and world.brandy.servings > 0 then return "drink brandy" end
  return nil
end

-- `varn sim --policy wary` takes the advice that the game gives. The default policy neither dodges nor drinks.
tactic.policy("wary", function(self)
  if state.phase == 3 and not world.warden.fights then return "retreat warden" end
  if self.health <= self.hardiness // 2 then return cure() end
end)
