-- What a sensible bailiff has by each fight, for `varn sim` and the rooms' `win_rate`. None of it affects play.

local function wear(garment)
  garment.location = player
  garment.worn = true
end

local AFTER_THE_CAMP = { [world.hold] = true, [world.gut] = true, [world.sluice] = true }

-- What the finds and the wreckers' purses have paid for by then, along the route.
local BOUGHT_BEFORE = { [world.camp] = 2, [world.gut] = 6 }

local function buy_cordials(count)
  for _ = 1, count do game.create("cordial", player) end
end

local function leave_the_camp()
  world.cutlass.location = player
  if player.weapon ~= world.crossbow then player.weapon = world.cutlass end
  world.pell.location = player.room
end

on("sim_start", function(e)
  if e.room == world.quay then return end -- A transcript does its own shopping.
  state.simulated = true
  -- The starting purse buys two cordials, with the jack and the lid or else the crossbow.
  if world.crossbow.location ~= player then
    wear(world.jack)
    wear(world.lid)
  end
  buy_cordials(e.room == world.sluice and 4 or 2)
  world.lantern.location = player
  if AFTER_THE_CAMP[e.room] then leave_the_camp() end
end)

-- Between the fights of a route, the bailiff goes back to the Sweetwell, and sells the wreckers' weapons for cordial.
on("enter", function(e)
  if not state.fought then return end
  player.health = player.hardiness
  for _, loot in ipairs { world.sling, world.knife, world.boathook } do
    if loot.location == player then game.remove(loot) end
  end
  buy_cordials(BOUGHT_BEFORE[e.room] or 0)
  if e.room == world.hold then world.brandy.location = player end
  if AFTER_THE_CAMP[e.room] then leave_the_camp() end
end)

on("fight_end", function()
  if state.simulated then state.fought = true end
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
