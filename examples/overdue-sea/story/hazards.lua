-- What lives on the sea floor, and moves about it.

local conditions = require "varn.conditions"
local patrol = require "varn.patrol"
local wander = require "varn.wander"

conditions.define("stung", {
  turns = 6,
  harms = 1,
  kills = false,
  odds = -10,
  begins = "A spine goes in. {Who} {who:are/is} stung.",
  hurts = "The sting throbs.",
})
conditions.caused_by("weever", "stung", 60)
conditions.cured_by("spring", "stung")
conditions.cured_by("cordial", "stung")

patrol.route("raker", { "stakes", "skiff" }, { every = 5 })

wander.encounters("gulls", {
  monsters = { "gull" },
  rooms = { "flats", "bar", "stakes" },
  odds = 15,
  rest = 25,
  limit = 3,
  text = "A shadow slides over the sand, and a gull comes down on top of it.",
})
