-- Shops. Requiring this file adds WARES, BUY and SELL. A keeper sells what it carries.

local support = require "varn.support"

local shop = {}

---@class varn.Shop
---@field prices? table<string, integer> By id. Anything else costs its `value`.
---@field endless? string[] Wares that never run out.
---@field pays? integer The percentage of `value` that it pays (50). With 0 it buys nothing.

local OPTIONS = { prices = "a table", endless = "a list", pays = "a whole number from 0 to 100" }

local tell, replace = support.wording("shop", {
  no_shop = "Nobody here is trading.",
  fighting = "Trade can wait until the fight is over.",
  wares = "{Keeper} {keeper:offer/offers}:",
  ware = "  {Bare item}, {price} gold",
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
})
shop.message = replace

---@type table<varn.Monster, { prices: table<any, integer>, endless: any[], pays: integer }>
local shops = {}

---@return varn.Monster[]
local function keepers_here()
  local keepers = {}
  if #combat.enemies(player) > 0 then
    tell "fighting"
    return keepers
  end
  for _, who in ipairs(player.room.contents) do
    if shops[who] then keepers[#keepers + 1] = who end
  end
  if #keepers == 0 then tell "no_shop" end
  return keepers
end

---Nil for what the keeper wields, wears or puts no value on.
---@param keeper varn.Monster
---@param ware any
---@return integer?
local function price_of(keeper, ware)
  if ware.location ~= keeper or ware == keeper.weapon or ware.worn then return nil end
  return shops[keeper].prices[ware.original] or ware.value > 0 and ware.value or nil
end

---@return boolean
local function list_wares()
  local keepers = keepers_here()
  for _, keeper in ipairs(keepers) do
    local is_empty = true
    for _, ware in ipairs(keeper.contents) do
      local price = price_of(keeper, ware)
      if price then
        if is_empty then tell("wares", { keeper = keeper }) end
        is_empty = false
        tell("ware", { item = ware, price = price })
      end
    end
    if is_empty then tell("sold_out", { keeper = keeper }) end
  end
  if #keepers > 0 then tell("purse", { gold = player.gold }) end
  return false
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

---@param named any
---@return boolean
local function buy(named)
  local keepers = keepers_here()
  local keeper, ware = on_offer(keepers, named)
  if not keeper then
    if #keepers > 0 then tell("not_for_sale", { item = named }) end
    return false
  end
  local price = price_of(keeper, ware)
  local values = { keeper = keeper, item = ware, price = price, gold = player.gold }
  if price > player.gold then
    tell("too_dear", values)
    return false
  end
  player.gold = player.gold - price
  tell("bought", values)
  if support.contains(shops[keeper].endless, ware) then ware = game.create(ware) end
  -- By way of the floor, so that the weight limit and the author's `get` handlers apply.
  ware.location = player.room
  ware.position = player.position
  if not game.act(player, "get", { item = ware }) then tell("too_heavy", values) end
  game.fire("shop_bought", { keeper = keeper, item = ware, price = price })
  return true
end

---Never more than the keeper's own price, or buying and selling would mint gold.
---@param keeper varn.Monster
---@param goods any
---@return integer
local function offer_for(keeper, goods)
  local terms = shops[keeper]
  return math.min(goods.value * terms.pays // 100, terms.prices[goods.original] or goods.value)
end

---@param goods any
---@return boolean
local function sell(goods)
  local keepers = keepers_here()
  local keeper = keepers[1]
  if not keeper then return false end
  for _, rival in ipairs(keepers) do
    if offer_for(rival, goods) > offer_for(keeper, goods) then keeper = rival end
  end
  local price = offer_for(keeper, goods)
  local values = { keeper = keeper, item = goods, price = price }
  local refusal = goods.location ~= player and "not_yours" or price <= 0 and "not_wanted"
    or #goods.contents > 0 and "not_empty"
  if refusal then
    tell(refusal, values)
    return false
  end
  player.gold = player.gold + price
  tell("sold", values)
  local is_stocked = support.contains(shops[keeper].endless, goods.original) and goods.original.location == keeper
  goods.location = not is_stocked and keeper or nil
  game.fire("shop_sold", values)
  return true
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

command({ "wares|browse", "buy" }, { help = "See what is for sale." }, list_wares)
command("buy|purchase {item}", { help = "Pay for something." }, buy)
command("sell {held}", { help = "Trade something for gold." }, sell)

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
