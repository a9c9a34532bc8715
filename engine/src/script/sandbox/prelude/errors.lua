-- `pcall`, `xpcall` and coroutines. None of them can catch an exceeded limit.

---@type varn.Engine, varn.Checks
local engine, check = ...

local error, pcall = error, pcall
local create, resume, close = coroutine.create, coroutine.resume, coroutine.close

---@type table<string, any>
local globals, coroutines = _G, coroutine

-- As many as stock Lua's limit on nested calls allows.
local MOST_HANDLER_CALLS = 200

---@param ok boolean
---@return boolean, any ...
local function pass_limits(ok, ...)
  if ok then return true, ... end
  return false, engine.caught((...))
end

function globals.pcall(...) return pass_limits(pcall(...)) end

---A handler that fails is called again with its own error.
---@param handler function
---@param ok boolean
---@return boolean, any ...
local function call_handler(handler, ok, ...)
  if ok then return true, ... end
  local problem = ...
  for _ = 1, MOST_HANDLER_CALLS do
    ok, problem = pass_limits(pcall(handler, problem))
    if ok then return false, problem end
  end
  return false, "error in error handling"
end

-- The handler runs after the stack has unwound. Lua would run it with the instruction count off.
function globals.xpcall(body, handler, ...)
  check.type(handler, 2, "xpcall", "function")
  return call_handler(handler, pass_limits(pcall(body, ...)))
end

---@param ok boolean
---@return any ...
local function raise_again(ok, ...)
  if ok then return ... end
  error((...), 0)
end

---Without the inner pcall, a coroutine that a limit stops would run its __close handlers uncounted.
---@param body any
---@param name string
---@return thread
local function new_coroutine(body, name)
  check.type(body, 1, name, "function")
  engine.spend(1000)
  return engine.number(create(function(...) return raise_again(pcall(body, ...)) end))
end

function coroutines.create(body) return new_coroutine(body, "coroutine.create") end

function coroutines.resume(...) return pass_limits(resume(...)) end

function coroutines.close(...) return pass_limits(close(...)) end

function coroutines.wrap(body)
  local thread = new_coroutine(body, "coroutine.wrap")
  return engine.number(function(...) return raise_again(resume(thread, ...)) end)
end
