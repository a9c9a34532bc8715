-- What must hold after any command, edit, undo or restore. It is added to the adventure's own script.

local HAS_CONTENTS = { room = true, item = true, weapon = true, monster = true, player = true }

local function fault_of(it)
  local depth, outer = 0, it.location
  while outer and outer.kind ~= "room" and depth <= 200 do
    depth, outer = depth + 1, outer.location
  end
  if depth > 200 then return "is inside itself" end
  if it.room ~= outer then return "is not in the room that its location is in" end
  -- A door is seen from the room that the player is in.
  local length = outer and math.max(outer.length, it.kind == "item" and player.room.length or 0)
  if outer and (it.position < 0 or it.position > length) then return "is beyond the walls" end
  if it.kind == "weapon" and (it.ammo_count < 0 or it.ammo_count > it.max_ammo_count) then
    return "has an impossible count of rounds"
  end
  if it.kind == "item" or it.kind == "weapon" then return nil end
  if it.health < 0 or it.health > it.hardiness then return "has an impossible health" end
  if it.weapon and it.weapon.location ~= it then return "wields what it does not carry" end
  if it.ap and (it.ap < 0 or it.ap > 6) then return "has impossible action points" end
  if it == player and not outer then return "is nowhere" end
end

return function()
  if state.planted_fault then return "planted" end
  local holder, things = {}, {}
  for _, it in pairs(world) do
    if HAS_CONTENTS[it.kind] then
      if it.kind ~= "room" then things[#things + 1] = it end
      for _, inner in ipairs(it.contents) do
        if holder[inner.id] then return inner.id .. " is in two places" end
        holder[inner.id] = it
      end
    end
  end
  for _, it in ipairs(things) do
    local fault = fault_of(it) or holder[it.id] ~= it.location and "is not among its location's contents"
    if fault then return it.id .. " " .. fault end
  end
end
