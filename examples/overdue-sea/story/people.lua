-- The townsfolk, and the shop.

local aside = require "story.aside"
local shop = require "varn.shop"
local talk = require "varn.talk"

shop.keeper("oddy", { endless = { "cordial" } })
shop.message("not_wanted", 'Mrs Oddy looks at {item}, and then, for longer, at you. "No."')
shop.message("too_dear", '"{price} gold," says Mrs Oddy, "and I can hear that you have {gold}."')

talk.with("oddy", {
  greeting = '"Ask for my WARES, then BUY. If you find anything shiny out there, you may SELL it and I shan\'t ask."',
  unknown = '"I don\'t stock it."',
  topics = {
    {
      about = { "the sea", "tide", "advice", "wares" },
      reply = '"It\'s all still out there, you know, everything that lived in it. Only crosser. '
        .. 'I\'d wear the jack and the lid, and put the change into cordial."',
    },
    {
      about = { "the Warden", "Hester Quill", "mill" },
      reply = '"Nine rakes she\'s had off me. Never says what for, and I\'ve not had the heart to put the price up." '
        .. "She seems shaken by this.",
    },
    {
      about = { "the wreckers", "Gaffer Skeat", "Pell", "ferrywoman", "ship", "whale" },
      reply = function()
        state.heard_of_pell = true
        if world.pell.seen then return '"Wound up, I hear. They owed me for a padlock."' end
        return '"East of the flats. They\'ve a whole ship, and they\'ve had Pell the ferrywoman since Tuesday."'
      end,
    },
    aside({ "Will", "son", "boy", "veil", "bees" }, '"He ordered a hat with a veil. I never liked to ask."'),
    aside({ "cordial", "medicine", "healing", "restorative" },
      '"Drink it when you\'re half dead. People will leave it till three quarters."'),
    aside({ "jack", "lid", "armour", "armor", "shield" },
      '"They only work if you WEAR them. I\'ve had complaints from next of kin."'),
    aside({ "crossbow", "bow", "weapon", "weapons", "bolts" },
      '"Lovely at a distance. The trouble is that things don\'t stay there."'),
    aside({ "Sweetwell", "spring", "well", "stings", "weever" },
      '"West of the kelp. Cures anything, free. I don\'t like to talk about it."'),
    aside({ "gold", "money", "credit", "prices", "treasure", "ring", "pearl", "spoons", "sextant" },
      '"Half what it\'s worth, and no questions."'),
    aside({ "herself", "Mrs Oddy", "shop", "business", "chandlery" },
      '"I sold a man a bucket last week. He only wanted to look at it."'),
    aside({ "Tubb", "inn", "landlord" }, '"He knows everybody\'s business. It\'s not as if he has any of his own."'),
    aside({ "seal", "Alderman", "bell" }, '"Ask Tubb. They were very close."'),
    aside({ "lantern", "lamp", "light" }, '"There\'s one at the inn for nothing. It\'s ruined the trade."'),
    aside({ "spade", "shovel", "digging" }, '"The bait diggers keep one under the dinghy, sooner than buy two."'),
    aside({ "rakes", "rake", "stakes", "string" }, '"And eleven miles of string."'),
    aside({ "writ", "Court", "bailiff", "me", "myself" }, '"I\'ve nothing against the law. It pays cash."'),
    aside({ "crabs", "Gut", "monsters", "eel", "conger" },
      '"Don\'t go down the Gut alone, or down anything without cordial."'),
    aside({ "town", "Sallow Hythe", "boats", "harbour", "chapel" }, '"It\'s a seaside town. You do the subtraction."'),
  },
})

talk.with("tubb", {
  greeting = '"You\'ll be the law," says Tubb. "Take the lantern. Everyone who goes out takes the lantern."',
  unknown = "Tubb looks for the answer in the mug.",
  topics = {
    {
      about = { "the Warden", "Hester Quill", "mill", "sea", "tide" },
      reply = function()
        state.heard_of_will = true
        return '"Thirty years she let it in and out, and never a minute late. Then her Will took the skiff out one '
          .. 'night and didn\'t come home. By morning she\'d shut the gates. She\'s looking for him, see."'
      end,
    },
    {
      about = { "Will", "son", "boy", "skiff", "Dabchick" },
      reply = function()
        state.heard_of_will = true
        return '"The Warden\'s lad. Green, mostly. Drowned, they say, only it was flat calm." He turns the mug over. '
          .. '"His boat\'s out past the kelp. I don\'t believe she\'s been able to look inside it."'
      end,
    },
    {
      about = { "the seal", "Alderman", "drawing", "bell" },
      reply = '"The Alderman. We used to ring the buoy on the bar and give him the heads. '
        .. 'He\'d come from anywhere for that bell. Through things, if need be."',
    },
    aside({ "lantern", "lamp" }, '"It always comes back. Sometimes the person does too."'),
    aside({ "sampler", "saying", "inn", "time", "door", "riddle", "inscription" },
      '"Time and tide wait for no one. Mother stitched that. Half of it\'s held."'),
    aside({ "beer", "ale", "drink", "taps", "food", "room" },
      '"Dry. There\'s the Sweetwell, west of the kelp. That\'ll mend you, if not cheer you."'),
    aside({ "Sweetwell", "spring", "well", "healing" },
      '"West of the kelp. Go between fights, is my advice, rather than after the last."'),
    aside({ "mug", "himself", "Tubb" }, '"There\'s a bit by the handle I\'m not happy with."'),
    aside({ "Pell", "ferrywoman", "wreckers", "Gaffer Skeat", "whale", "ship" },
      '"East of the flats, past the whale. Get Pell out, if you can. She\'s handy with an oar."'),
    aside({ "Mrs Oddy", "chandlery", "shop", "cordial", "armour" }, '"Buy what she tells you. It\'s quicker."'),
    aside({ "chapel", "wreath", "names" },
      '"That wreath came by the carrier, from up Combe way. We don\'t know anyone up Combe way."'),
    aside({ "Perch", "bottle", "post", "letter" },
      '"The children used to post things there, east of the stakes. The tide did the rest."'),
    aside({ "writ", "Court", "bailiff", "me", "myself" }, '"I signed the petition. I didn\'t like doing it."'),
    aside({ "town", "Sallow Hythe", "fishermen", "boats", "harbour" },
      '"They come in and look at the taps, and go home."'),
    aside({ "crabs", "Gut", "monsters" },
      '"Spider crabs, in the Gut. I\'d take a friend, and something with an edge."'),
  },
})
