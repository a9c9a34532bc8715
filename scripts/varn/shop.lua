-- Shops. Requiring this file adds WARES, BUY and SELL. A keeper sells what it carries.

local support = require "varn.support"
local stacks = require "varn.private.stacks"

local shop = {}

local IS_FORMAT_2 = support.has_format_2()
local MOST_GOLD = 1000000000
local MOST_AT_ONCE = 1000000

---@class varn.Shop
---@field prices? table<string, integer> By id. Anything else costs its `value`.
---@field endless? string[] Wares that never run out.
---@field pays? integer The percentage of `value` that it pays (50). With 0 it buys nothing.

local OPTIONS = { prices = "a table", endless = "a list", pays = "a whole number from 0 to 100" }

local tell, replace, decline = support.wording("shop", {
  no_shop = "Nobody here is trading.",
  fighting = "Trade can wait until the fight is over.",
  wares = "{Keeper} {keeper:offer/offers}:",
  ware = "  {Bare item}, {price} gold",
  stack = "  {Bare item}, {price} gold each",
  sold_out = "{Keeper} {keeper:have/has} nothing to sell.",
  purse = "You have {gold} gold.",
  not_for_sale = "{Item} {item:are/is} not for sale.",
  too_dear = "{Item} {item:cost/costs} {price} gold, and you have {gold}.",
  bought = "You pay {price} gold for {item}.",
  too_heavy = "{Keeper} {keeper:set/sets} {item} down at your feet.",
  not_yours = "You do not have {item}.",
  not_wanted = "{Keeper} {keeper:have/has} no use for {item}.",
  not_empty = "Empty {item} first.",
  sold = "{Keeper} {keeper:pay/pays} you {price} gold for {item}.",
  pay_first = "{Item} {item:cost/costs} {price} gold. You could BUY {item:them/it}.",
  how_many = "To trade several, give a number in figures, or ALL, before the name.",
  too_many = "There {item:are/is} only {an item}.",
  nothing_wanted = "You have nothing to spare that {keeper} {keeper:want/wants}.",
})
shop.message = replace

---@type table<varn.Monster, { prices: table<any, integer>, endless: any[], pays: integer }>
local shops = {}

---@alias varn.TradeResult boolean|"pass"

---@param named? varn.Monster Only this one.
---@return varn.Monster[]
local function keepers_present(named)
  local keepers = {}
  for _, who in ipairs(player.room.contents) do
    if shops[who] and who == (named or who) then keepers[#keepers + 1] = who end
  end
  return keepers
end

---Who will trade just now.
---@param named? varn.Monster Only this one.
---@param has_response? boolean Whether the thing in question has its own reply.
---@return varn.Monster[] keepers
---@return varn.TradeResult result what the command returns if there are none
local function keepers_here(named, has_response)
  local keepers = keepers_present(named)
  if #combat.enemies(player) > 0 and (#keepers > 0 or not IS_FORMAT_2) then
    tell "fighting"
    return {}, false
  end
  return keepers, #keepers == 0 and decline("no_shop", nil, has_response or named ~= nil)
end

---@param thing any
---@return boolean
local function is_money(thing)
  return IS_FORMAT_2 and thing.money
end

---The price of one. It is nil for what the keeper wields, wears or puts no value on, and for its money.
---@param keeper varn.Monster
---@param ware any
---@return integer?
local function price_of(keeper, ware)
  if ware.location ~= keeper or ware == keeper.weapon or ware.worn then return nil end
  return shops[keeper].prices[ware.original] or ware.value > 0 and not is_money(ware) and ware.value or nil
end

---@param keeper varn.Monster
---@param ware any
---@return boolean
local function is_endless(keeper, ware)
  return support.contains(shops[keeper].endless, ware)
end

---@return varn.TradeResult
local function list_wares()
  local keepers, result = keepers_here()
  for _, keeper in ipairs(keepers) do
    local is_empty = true
    for _, ware in ipairs(keeper.contents) do
      local price = price_of(keeper, ware)
      if price then
        if is_empty then tell("wares", { keeper = keeper }) end
        is_empty = false
        tell(ware.quantity > 1 and "stack" or "ware", { item = ware, price = price })
      end
    end
    if is_empty then tell("sold_out", { keeper = keeper }) end
  end
  if #keepers > 0 then tell("purse", { gold = player.gold }) end
  return result
end

---The parser may pick the player's own copy of a ware, so this goes by the original.
---@param keepers varn.Monster[]
---@param named any
---@return varn.Monster? keeper, any ware
local function on_offer(keepers, named)
  for _, keeper in ipairs(keepers) do
    for _, ware in ipairs(keeper.contents) do
      if ware.original == named.original and price_of(keeper, ware) then return keeper, ware end
    end
  end
  return nil, nil
end

---@param keeper varn.Monster
---@param ware any
---@param count integer
---@return boolean
local function buy_from(keeper, ware, count)
  local lot, price = stacks.part(ware, count), price_of(keeper, ware) * count
  local values = { keeper = keeper, item = lot, price = price, gold = player.gold }
  if price > player.gold then
    tell("too_dear", values)
    return false
  end
  player.gold = player.gold - price
  tell("bought", values)
  if not is_endless(keeper, ware) then
    stacks.take(ware, lot)
  elseif lot == ware then
    lot = stacks.copy(ware, count)
  end
  -- By way of the floor, so that the weight limit and the author's `get` handlers apply.
  lot.location = player.room
  lot.position = player.position
  if not game.act(player, "get", { item = lot }) then tell("too_heavy", values) end
  if IS_FORMAT_2 then lot = stacks.as_held(lot) end
  game.fire("shop_bought", { keeper = keeper, item = lot, price = price, quantity = IS_FORMAT_2 and count or nil })
  return true
end

---Never more than the keeper's own price, or buying and selling would mint gold.
---@param keeper varn.Monster
---@param goods any
---@param count integer
---@return integer
local function offer_for(keeper, goods, count)
  local terms, worth = shops[keeper], goods.value * count
  if is_money(goods) and terms.pays > 0 then return worth end
  return math.min(worth * terms.pays // 100, (terms.prices[goods.original] or goods.value) * count)
end

---@param keepers varn.Monster[]
---@param goods any
---@param count integer
---@return varn.Monster keeper the one who offers most
---@return integer price
---@return string? refusal the key of a message
local function best_offer(keepers, goods, count)
  local keeper = keepers[1]
  for _, rival in ipairs(keepers) do
    if offer_for(rival, goods, count) > offer_for(keeper, goods, count) then keeper = rival end
  end
  local price = offer_for(keeper, goods, count)
  return keeper, price, goods.location ~= player and "not_yours" or price <= 0 and "not_wanted"
    or #goods.contents > 0 and "not_empty" or nil
end

---@param keepers varn.Monster[]
---@param goods any
---@param count integer
---@return varn.TradeResult
local function sell_to(keepers, goods, count)
  local keeper, price, refusal = best_offer(keepers, goods, count)
  if refusal == "not_wanted" and support.has_response(goods, "sell") then
    return (game.act(player, "sell", { item = goods }))
  end
  local lot = stacks.part(goods, count)
  local values = { keeper = keeper, item = lot, price = price, quantity = IS_FORMAT_2 and count or nil }
  if refusal then
    tell(refusal, values)
    return false
  end
  player.gold = math.min(MOST_GOLD, player.gold + price)
  tell("sold", values)
  stacks.take(goods, lot)
  local is_stocked = is_endless(keeper, goods.original) and goods.original.location == keeper
  lot.location = not is_stocked and not is_money(goods) and keeper or nil
  if IS_FORMAT_2 and lot.location then values.item = stacks.join(lot) end
  game.fire("shop_sold", values)
  return true
end

---Makes a trade of as many as the player has asked for.
---@param thing any
---@param wanted integer|"all"|"unread"|nil "unread" is a number in words, of which a command is not told.
---@param most integer
---@param trade fun(count: integer): varn.TradeResult
---@return varn.TradeResult
local function trade_some(thing, wanted, most, trade)
  if not IS_FORMAT_2 then return trade(1) end
  -- The parser counts separate things by itself.
  if most == 1 then return wanted and wanted ~= "all" and "pass" or trade(1) end
  -- A plural runs the command for each like thing in sight, but it is one order.
  if state.varn_shop_traded == thing.original and wanted ~= "all" then return false end
  -- In BUY 3 ARROWS AND TONIC, the number is only for the first.
  if state.varn_shop_traded and wanted ~= "all" then wanted = nil end
  local count = wanted == "all" and thing.quantity or wanted or 1
  if type(count) == "string" or count < 1 then
    tell "how_many"
    return false
  elseif count > most and most < MOST_AT_ONCE then
    tell("too_many", { item = thing })
    return false
  end
  local is_stack = thing.quantity > 1
  local result = trade(math.min(count, most))
  if result == true then
    state.varn_shop_traded = thing.original
    after(0, "varn_shop_turn_ends")
  end
  if is_stack and not wanted and not state.varn_shop_has_hinted then
    state.varn_shop_has_hinted = true
    tell "how_many"
  end
  return result
end

---@param wanted integer|"all"|"unread"|nil
---@param named any
---@param seller? varn.Monster
---@return varn.TradeResult
local function buy(wanted, named, seller)
  local has_response = support.has_response(named, "buy")
  local keepers, result = keepers_here(seller, has_response)
  if #keepers == 0 then return result end
  local keeper, ware = on_offer(keepers, named)
  if not keeper then
    -- Passing would not do for one thing of a list, since the built-in BUY takes none.
    return decline("not_for_sale", { item = named }, has_response) and (game.act(player, "buy", { target = named }))
  end
  local most = is_endless(keeper, ware) and MOST_AT_ONCE or ware.quantity
  return trade_some(ware, wanted, most, function(count) return buy_from(keeper, ware, count) end)
end

---@param wanted integer|"all"|"unread"|nil
---@param goods any
---@param buyer? varn.Monster
---@return varn.TradeResult
local function sell(wanted, goods, buyer)
  local keepers, result = keepers_here(buyer, support.has_response(goods, "sell"))
  if #keepers == 0 then return result end
  if is_money(goods) then wanted = wanted or "all" end
  return trade_some(goods, wanted, goods.quantity, function(count) return sell_to(keepers, goods, count) end)
end

---The parser's own ALL leaves out what other people carry.
---@param seller? varn.Monster
---@return varn.TradeResult
local function buy_all(seller)
  local keepers, result = keepers_here(seller)
  for _, keeper in ipairs(keepers) do
    local is_empty = true
    for _, ware in ipairs(keeper.contents) do
      if price_of(keeper, ware) and not game.ending() then
        is_empty, result = false, buy_from(keeper, ware, ware.quantity) or result
      end
    end
    if is_empty then tell("sold_out", { keeper = keeper }) end
  end
  return result
end

---Sells whatever is wanted, except what the player wears or wields.
---@param buyer? varn.Monster
---@return varn.TradeResult
local function sell_all(buyer)
  local keepers, result = keepers_here(buyer)
  if #keepers == 0 then return result end
  for _, thing in ipairs(player.contents) do
    local goods = thing --[[@as any]]
    local _, _, refusal = best_offer(keepers, goods, goods.quantity)
    if not refusal and not goods.worn and goods ~= player.weapon and not game.ending() then
      result = sell_to(keepers, goods, goods.quantity)
    end
  end
  if not result then tell("nothing_wanted", { keeper = keepers[1] }) end
  return result
end

-- A friend hands over whatever is requested, which would empty the shelves for nothing.
on("before_request", function(e)
  local keeper = e.item.location --[[@as varn.Monster]]
  local price = shops[keeper] and price_of(keeper, e.item)
  if not price then return nil end
  tell("pay_first", { keeper = keeper, item = e.item, price = price })
  return false
end)

-- Raising an event that nothing listens for prints a note, and most adventures will not listen for these.
on("shop_bought", function() end)
on("shop_sold", function() end)

---For a command that has no built-in meaning to pass to.
---@param result varn.TradeResult
---@return boolean
local function without_passing(result)
  if result == "pass" then tell "no_shop" end
  return result == true
end

---Adds BUY or SELL with each way of saying how many.
---@param verb string
---@param blank string
---@param partner string The words that name the keeper.
---@param help string
---@param trade fun(wanted: any, thing: any, keeper?: varn.Monster): varn.TradeResult
---@param trade_all fun(keeper?: varn.Monster): varn.TradeResult
local function add_commands(verb, blank, partner, help, trade, trade_all)
  local function patterns(words) return { verb .. words, verb .. words .. partner } end
  local in_words = " two|three|four|five|six|seven|eight|nine|ten|eleven|twelve "
  command(patterns " all|everything", function(keeper) return without_passing(trade_all(keeper)) end)
  command(patterns(" all " .. blank), function(...) return trade("all", ...) end)
  command(patterns(" {number} " .. blank), trade)
  command(patterns(in_words .. blank), function(...) return trade("unread", ...) end)
  command(patterns(" " .. blank), { help = help }, function(...) return trade(nil, ...) end)
end

---A keeper's wares, or the sale of something carried.
---@param thing any
---@return table[]
local function trade_buttons(thing)
  local buttons = {}
  if #combat.enemies(player) > 0 then return buttons end
  for _, ware in ipairs(shops[thing] and thing.contents or {}) do
    local price = price_of(thing, ware)
    if price then
      buttons[#buttons + 1] = { label = ("Buy %s (%d gold)"):format(ware.name, price), command = "buy " .. ware.name }
    end
  end
  local keepers = thing.kind ~= "room" and thing.location == player and keepers_present() or {}
  if #keepers > 0 then
    local _, price, refusal = best_offer(keepers, thing, 1)
    if not refusal then buttons[1] = { label = ("Sell (%d gold)"):format(price), command = "sell " .. thing.name } end
  end
  return buttons
end

local HELP = { wares = "See what is for sale.", buy = "Pay for something.", sell = "Trade something for gold." }

if IS_FORMAT_2 then
  command("wares|browse", { help = HELP.wares }, function() return without_passing(list_wares()) end)
  command("buy", list_wares)
  add_commands("buy|purchase", "{item}", " from {monster}", HELP.buy, buy, buy_all)
  add_commands("sell", "{held}", " to {monster}", HELP.sell, sell, sell_all)
  on("buttons", function(e) return trade_buttons(e.target) end)
  on("varn_shop_turn_ends", function() state.varn_shop_traded = nil end)
else
  command({ "wares|browse", "buy" }, { help = HELP.wares }, list_wares)
  command("buy|purchase {item}", { help = HELP.buy }, function(named) return buy(nil, named) end)
  command("sell {held}", { help = HELP.sell }, function(goods) return sell(nil, goods) end)
end

---Makes a monster sell what it carries, and buy what has a `value`.
---@param id string|varn.Monster
---@param options? varn.Shop
function shop.keeper(id, options)
  local keeper, given = support.record(id), support.options("shop.keeper", options, OPTIONS)
  support.expect_kind("shop.keeper", "monster", { keeper })
  if shops[keeper] then support.fail("shop.keeper: `%s` already keeps a shop", keeper.id) end
  local prices = {}
  for ware, price in pairs(given.prices or {}) do
    support.expect("shop.keeper", "prices." .. tostring(ware), price, "a whole number from 0")
    prices[support.record(ware)] = price
  end
  shops[keeper] = { prices = prices, endless = support.records(given.endless or {}), pays = given.pays or 50 }

  -- Empties would pile up, and answer to the same name as the full ones.
  for _, ware in ipairs(shops[keeper].endless) do
    for _, event in ipairs { "after_eat", "after_drink" } do
      on(event, ware, function(e)
        if e.item.original == ware and e.item.servings == 0 then game.remove(e.item) end
      end)
    end
  end
end

return shop
