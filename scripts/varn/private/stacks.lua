-- Splitting and joining items that have a `quantity`, for moves that no action makes.

local stacks = {}

-- What play may have changed in an item. A part keeps these, and items that differ in one stay apart.
local STATE = { "name", "value", "servings", "fuel" }

---A new thing, offstage, that is so many of `stack`. The stack is left as it is.
---@param stack any
---@param count integer
---@return any
function stacks.copy(stack, count)
  local copy = game.create(stack) --[[@as any]]
  if copy.quantity ~= count then copy.quantity = count end
  return copy
end

---So many of a stack: the stack itself if that is all of it, and otherwise a copy for `stacks.take`.
---@param stack any
---@param count integer
---@return any
function stacks.part(stack, count)
  if count == stack.quantity then return stack end
  local part = stacks.copy(stack, count)
  for _, field in ipairs(STATE) do
    if part[field] ~= stack[field] then part[field] = stack[field] end
  end
  return part
end

---Takes a part out of the stack that it was made from.
---@param stack any
---@param part any
function stacks.take(stack, part)
  if part ~= stack then stack.quantity = stack.quantity - part.quantity end
end

---@param a any
---@param b any
---@return boolean
local function are_alike(a, b)
  local has_stack = a.quantity > 1 or b.quantity > 1
  if a == b or a.original ~= b.original or not has_stack or #a.contents + #b.contents > 0 then return false end
  for _, field in ipairs(STATE) do
    if a[field] ~= b[field] then return false end
  end
  return not b.worn and not b.lit and b ~= b.location.weapon
end

---Joins a thing to a like stack that its holder has. A declared record is the one that stays, since scripts name it.
---@param thing any
---@return any kept
function stacks.join(thing)
  for _, other in ipairs(thing.location.contents) do
    if are_alike(thing, other) then
      local kept, gone = other, thing
      if thing == thing.original then kept, gone = thing, other end
      kept.quantity = kept.quantity + gone.quantity
      game.remove(gone)
      return kept
    end
  end
  return thing
end

---What a thing has become, now that taking it may have joined it to a stack of the player's.
---@param thing any
---@return any
function stacks.as_held(thing)
  for _, held in ipairs(not thing.location and player.contents or {}) do
    if held.original == thing.original then return held end
  end
  return thing
end

return stacks
