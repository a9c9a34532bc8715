local ammo = require "varn.ammo"
local penalties = require "varn.penalties"
local tactics = require "varn.tactics"

penalties.wind()
penalties.cover()
penalties.darkness { odds = -10 }
ammo.quiver "quiver"

-- The flare rod's refill code is "none", so a script fills it.
on("refill", "flare_rod", function(e)
  e.item.ammo_count = roll "1d3+1"
end)

-- A penalty of our own: whoever a flare hits is dazzled for a while.
on("hit", "flare_rod", function(e)
  if e.defender.health == 0 then return end
  e.defender.data.dazzled = true
  say("{Who} {who:reel/reels}, half blind.", { who = e.defender })
  game.cancel("eyes_clear", e.defender)
  after(2, "eyes_clear", e.defender)
end)

on("eyes_clear", function(e) e.value.data.dazzled = nil end)

on("odds", function(e)
  if e.attacker.data.dazzled then e.modifiers.dazzled = -25 end
end)

-- The captain has a scripted tactic for each of the four systems.

---@param self varn.Monster
---@return boolean
local function is_desperate(self) return 2 * self.health <= self.hardiness end

tactic.parry("user1", function(self)
  return is_desperate(self) and 25 or 70
end)

tactic.focus("user1", function(self, enemies)
  return world.lantern.location == player and player or tactics.nearest_enemy(self) or enemies[1]
end)

tactic.rearm("user1", function(self, weapons)
  for _, option in ipairs(weapons) do
    if option == (is_desperate(self) and world.maul or world.pike) then return option end
  end
  return nil
end)

-- She holds her post in front of the beacon until she is hurt, and then comes for you.
tactic.travel("user1", function(self, focus)
  local _, reach = tactics.optimal_band(self)
  if combat.distance(self, focus) <= reach then return nil end
  return self.health < self.hardiness and focus.position or world.beacon.position - 4
end)

on("before_light", "beacon", function()
  if world.captain.room == world.roof then
    say "The captain knocks your arm aside."
  elseif world.lantern.location ~= player or not world.lantern.lit then
    say "You need a flame for that."
  else
    game.win "The pine catches with a roar. You count eleven breaths, and far down the valley another light answers."
    return "done"
  end
  return false
end)
