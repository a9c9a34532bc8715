-- Penalties to the odds. Call each once to turn it on; rooms and things then opt in through `data`.

local penalties = {}

---`darkness` (-20) on every blow in a room that is unlit, or has `data.dim = true`. In a dark room
---lit by a lamp, it applies beyond `lamplight` (3) varns. `data.night_vision = true` exempts an attacker.
---@param options? { odds?: integer, lamplight?: integer }
function penalties.darkness(options)
  local given = options or {}
  on("odds", function(e)
    local place = e.room
    local is_beyond_the_lamp = place.dark and e.distance > (given.lamplight or 3)
    if (place.data.dim or not place.is_lit or is_beyond_the_lamp) and not e.attacker.data.night_vision then
      e.modifiers.darkness = given.odds or -20
    end
  end)
end

---`wind` on bows, in a room with `data.wind = N`: N points for each full 10 varns.
function penalties.wind()
  on("odds", function(e)
    local strength = e.room.data.wind
    if strength and e.weapon and e.weapon.type == "bow" and e.distance >= 10 then
      e.modifiers.wind = -strength * (e.distance // 10)
    end
  end)
end

---`cover` for a defender within 1 varn of an item with `data.cover = N`, against an attacker
---more than 3 varns off. Only the best cover counts.
function penalties.cover()
  on("odds", function(e)
    if e.distance <= 3 then return end
    for _, thing in ipairs(e.room.contents) do
      local points = thing.data.cover
      if points and thing ~= e.defender and combat.distance(thing, e.defender) <= 1 then
        e.modifiers.cover = math.min(e.modifiers.cover or 0, -points)
      end
    end
  end)
end

return penalties
