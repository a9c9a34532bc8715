-- The townsfolk, and the shop.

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
        .. 'I\'d wear the jack and the lid, and come back for cordial."',
    },
    {
      about = { "the Warden", "Hester Quill", "mill" },
      reply = '"Nine rakes she\'s had off me. Never says what for, and I\'ve not had the heart to put the price up." '
        .. "She seems shaken by this.",
    },
    {
      about = { "the wreckers", "Gaffer Skeat" },
      reply = '"East of the flats. They\'ve a whole ship, and they\'ve had Pell the ferrywoman since Tuesday."',
    },
    { about = { "Will", "son" }, secret = true, reply = '"He ordered a hat with a veil. I never liked to ask."' },
  },
})

talk.with("tubb", {
  greeting = '"You\'ll be the law," says Tubb. "Take the lantern. Everyone who goes out takes the lantern."',
  unknown = "Tubb looks for the answer in the mug.",
  topics = {
    {
      about = { "the Warden", "Hester Quill", "mill", "sea", "tide" },
      reply = '"Thirty years she let it in and out, and never a minute late. Then her Will took the skiff out one '
        .. 'night and didn\'t come home. By morning she\'d shut the gates. She\'s looking for him, see."',
    },
    {
      about = { "Will", "son", "boy", "skiff" },
      after = "the Warden",
      reply = '"Nice lad. Green, mostly. Funny thing is, it was flat calm." He turns the mug over. '
        .. '"His boat\'s out past the kelp. I don\'t believe she\'s been able to look inside it."',
    },
    {
      about = { "the seal", "Alderman", "drawing", "bell" },
      reply = '"The Alderman. We used to ring the buoy on the bar and give him the heads. '
        .. 'He\'d come from anywhere for that bell. Through things, if need be."',
    },
    { about = { "lantern", "lamp" }, secret = true, reply = '"It always comes back. Sometimes the person does too."' },
  },
})
