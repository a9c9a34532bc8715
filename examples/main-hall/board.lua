-- The list of adventures, the clerk's warning, and setting out.

local function list_adventures()
  local adventures = game.adventures()
  if #adventures == 0 then
    return say "The board is bare. Put adventures, packs or disk images in the folder that varn hall was given."
  end
  for number, it in ipairs(adventures) do
    local by = it.author and ", by " .. it.author or ""
    say(("  %d. %s%s%s"):format(number, it.title, by, it.unfinished and " (unfinished)" or ""))
  end
  say "Type EMBARK and a number or a title."
end

command("adventures", { free = true, help = "Lists the adventures on offer." }, list_adventures)

for _, event in ipairs { "before_read", "before_examine" } do
  on(event, "board", function()
    list_adventures()
    return false
  end)
end

---@param typed string A number, or part of a title.
---@return table[]
local function adventures_called(typed)
  local all, fitting = game.adventures(), {}
  if all[tonumber(typed)] then return { all[tonumber(typed)] } end
  typed = typed:lower():gsub("^on ", "")
  for _, it in ipairs(all) do
    if it.title:lower() == typed then return { it } end
    if it.title:lower():find(typed, 1, true) then fitting[#fitting + 1] = it end
  end
  return fitting
end

command("embark", { free = true }, list_adventures)

command("embark {text}", { free = true, help = "Asks how dangerous an adventure is, and sets out." }, function(typed)
  local fitting = adventures_called(typed)
  if #fitting == 0 then
    say "Nothing on the board is called that. Type ADVENTURES for the list."
  elseif #fitting > 1 then
    say(("That fits %d adventures. Give more of the title, or its number."):format(#fitting))
  elseif fitting[1].unfinished then
    game.depart(fitting[1].id)
  else
    say("The clerk runs a finger down her records of " .. fitting[1].title .. ".")
    game.assess(fitting[1].id, "assessed")
  end
end)

---@param death_rates number[] The worst first.
local function tell_danger(death_rates)
  local worst, deadly = math.floor(100 * (death_rates[1] or 0) + 0.5), 0
  for _, rate in ipairs(death_rates) do
    if rate >= 0.5 then deadly = deadly + 1 end
  end
  if #death_rates == 0 then return say '"No fighting that I know of."' end
  local verdict = worst < 5 and "Easy" or worst < 20 and "Some risk" or worst < 50 and "Dangerous" or "Deadly"
  local fights = #death_rates == 1 and "There is one fight, and it" or ("Of %d fights, the worst"):format(#death_rates)
  local often = worst < 2 and "hardly ever kill you" or ("kill you %d times in 100"):format(worst)
  say(('"%s, for you. %s would %s."'):format(verdict, fights, often))
  if deadly > 1 then say(('"%d of them would kill you more often than not."'):format(deadly)) end
  say '"That is if you come to each one fresh and alone. I keep no count of traps."'
end

on("assessed", function(e)
  if e.value.refusal then return say("You cannot go there: " .. e.value.refusal .. ".") end
  tell_danger(e.value.death_rates)
  if not e.value.can_be_won then say '"And nobody has found a way out of it. You would bring nothing back."' end
  if not player.weapon then say '"You have no weapon readied, by the way."' end
  ask("Will you go?", "decided", { "Yes", "No" }, e.value.id)
end)

on("decided", function(e)
  if e.choice == 1 then game.depart(e.value) else say '"It will keep."' end
end)

on("start", function()
  for _, it in ipairs(game.adventures()) do
    if it.unfinished then
      local warning = " is unfinished. If you trade or train here first, it will have to be begun again. Go back to it?"
      return ask(it.title .. warning, "decided", { "Yes", "No" }, it.id)
    end
  end
end)
