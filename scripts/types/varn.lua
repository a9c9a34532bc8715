---@meta
-- Varn's Lua API, for editors. Generated: edits here are lost.

---@alias varn.Style "plain"|"emphasis"|"good"|"bad"
---@alias varn.Creature varn.Monster|varn.Player
---@alias varn.Thing varn.Monster|varn.Weapon|varn.Item|varn.Player
---@alias varn.Record varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure

---@class varn.Exit
---@field to? varn.Room|string
---@field [string] any

---@class varn.Room
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field contents varn.Thing[] What is directly in it: creatures, then items. Scenery is left out.
---@field is_lit boolean Whether it is light there now.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture string? The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points integer? Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field exits table<string, any> The ways out, by direction or by name.
---@field length integer Positions run from 0 to this.
---@field walls table[] Side walls, for `open_space`: `[{ from = 0, to = 9, side = "both" }]`. The side is `left`, `right` or `both`, which is the default.
---@field open_ends boolean With `true`, the room's two ends are not walls.
---@field dark boolean Whether the player needs a light here.
---@field dark_name string? The name while unlit.
---@field dark_description string? The description while unlit.
---@field combat "classic"|"enhanced"|"tactical" This room's combat model.
---@field win_rate number[]? A balance target for `varn test`: the least and the most of this room's fights that the player should win.
---@field scenery table What its description mentions, a line each: `{ "mud|straw" = "Well trodden." }`.
---@field seen boolean Whether the player has seen it.

---@class varn.Monster
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field health integer Hardiness less wounds; 0 when dead. Assigning 0 kills, and more than 0 revives.
---@field room varn.Room? The room that it is in, however deeply.
---@field contents varn.Thing[] What is directly in it: creatures, then items. Scenery is left out.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field synonyms string[] Other names that the player may type.
---@field article string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural string The name of several.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture string? The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points integer? Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player? A room, a monster, a container or `player`. Without one it is offstage.
---@field position integer Varns from the start of the room. A held thing is where its holder is.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field extra_damage table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage_taken table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field moves string[] The special moves that it grants while readied, or that it knows.
---@field attack_style "slash"|"chop"|"bash"|"thrust"|"shoot"|"hurl"|"punch"|"bite"|"claw"|"sting"|"peck"|"slam"|"strike" The stock words for its blows, from format 2. A creature's are for when it has no weapon.
---@field fight_text table [Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.
---@field hardiness integer The wounds that kill it. The player's default is 18.
---@field agility integer Counts toward the odds, up to 30. The player's default is 16.
---@field armor integer Taken off each blow's damage. It also makes its wearer easier to hit.
---@field attacks integer Blows a turn. Under `classic`, a negative number picks a new target for each.
---@field attack_bonus integer Added to its odds.
---@field defense_bonus integer Taken off the odds against it.
---@field damage_bonus integer Added to the dice of each of its blows.
---@field weapon varn.Weapon? Readied, and so carried. When several creatures name one weapon, each gets a copy.
---@field gold integer Coins in its purse. From format 2, what a `death` handler leaves in a dead monster's falls to the ground.
---@field natural_damage string Its damage with no weapon.
---@field natural_damage_type string? As `damage_type`, with no weapon.
---@field natural_min_range integer As `min_range`, with no weapon.
---@field natural_optimal_min integer As `optimal_min`, with no weapon.
---@field natural_optimal_max integer As `optimal_max`, with no weapon.
---@field natural_max_range integer As `max_range`, with no weapon.
---@field natural_close_odds integer As `close_odds`, with no weapon.
---@field natural_close_damage number As `close_damage`, with no weapon.
---@field natural_far_odds integer As `far_odds`, with no weapon.
---@field natural_far_damage number As `far_damage`, with no weapon.
---@field power integer Sets its top speed under `tactical`.
---@field finesse integer Sets how fast it gets going, and breaks ties in initiative.
---@field perception integer Each 2 points above 10 add 1 to its initiative.
---@field mass integer In kilograms. Each unit of weight carried adds half of one.
---@field facing "left"|"right" Which way it faces in a `tactical` fight.
---@field parry integer 0 is all attack and 100 all defence. A monster returns to it after a fight.
---@field count integer Members of the group. Five at most act in a round.
---@field friendliness integer|"enemy"|"neutral"|"friend" Its side, or the percentage chance of goodwill, rolled once.
---@field courage integer Its chance to stand each turn, less up to 10 when hurt. From 110 it never runs.
---@field pursues boolean Whether, as an enemy, it may follow the player.
---@field pronoun "he"|"she"|"it" Saves the text of a fight from repeating its name, from format 2.
---@field obeys boolean Whether, as a friend, it takes the player's orders.
---@field fights boolean With `false` it never attacks, though it still flees.
---@field body varn.Weapon|varn.Item? The item that is left when it dies.
---@field parry_code string How its parry changes. I is its initial parry and P its present one.
---@field parry_odds integer The chance that it reconsiders its parry.
---@field parry_turns integer Rounds between those chances; 0 is never.
---@field focus_code string Whom it tracks.
---@field focus_odds integer The chance that it chooses again.
---@field focus_turns integer Rounds between those chances; 0 is never.
---@field rearm_code string Which weapon it changes to.
---@field rearm_odds integer The chance that it considers a change.
---@field rearm_turns integer Rounds between those chances; 0 is never.
---@field travel_code string Where it wants to stand.
---@field travel_odds integer The chance that it moves when it wants to.
---@field travel_turns integer Rounds between those chances; 0 is never.
---@field routine (varn.Weapon)[] It strikes with each of these weapons every turn, in place of `attacks`. It need not carry them.
---@field cast_code string Which spell it casts.
---@field cast_odds integer The chance that it considers a spell, each turn.
---@field plan string? A scripted plan that replaces the planner under `tactical`.
---@field min_travel_range integer The least that it rolls for a move. From format 2, the default is 8 while `travel_code` is `close`.
---@field max_travel_range integer The most that it rolls for a move. From format 2, the default is 10 while `travel_code` is `close`.
---@field spells table<string, integer>
---@field seen boolean Whether the player has seen it.
---@field ap number? Action points left in its turn; nil outside a `tactical` fight.
---@field focus varn.Monster|varn.Player? The opponent that it tracks.

---@class varn.Weapon
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field room varn.Room? The room that it is in, however deeply.
---@field contents varn.Thing[] What is directly in it: creatures, then items. Scenery is left out.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field synonyms string[] Other names that the player may type.
---@field article string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural string The name of several.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture string? The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points integer? Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player? A room, a monster, a container or `player`. Without one it is offstage.
---@field position integer Varns from the start of the room. A held thing is where its holder is.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field type string Sets the default ranges and ammunition, and which of the player's skills counts.
---@field damage string Rolled on a hit.
---@field complexity integer Half of it, up to 25, is added to the odds.
---@field attack_bonus integer? Added in full to the odds of whoever strikes with it.
---@field hands integer Two hands exclude a shield.
---@field magic boolean A fumble never damages or breaks it.
---@field thrown boolean From more than 1 varn away it is thrown, and lands beside its target.
---@field min_range integer Nearer than this, it cannot attack.
---@field optimal_min integer Where the optimal band starts.
---@field optimal_max integer Where the optimal band ends.
---@field max_range integer Farther than this, it cannot attack.
---@field close_odds integer Added to the odds short of the optimal band.
---@field close_damage number Multiplies damage short of the optimal band.
---@field far_odds integer Added to the odds beyond the optimal band.
---@field far_damage number Multiplies damage beyond the optimal band.
---@field strike_ap number What a strike costs under `tactical`, from 0.1 to 6.
---@field ammo_type string What one round is called.
---@field max_ammo_count integer How many rounds it holds. With 0 it needs none.
---@field ammo_count integer Rounds left. A new game replaces it unless the refill code is `none`.
---@field ammo_recovery_odds integer The chance that a blow spends no round.
---@field ammo_refill_code "none"|"full"|"half"|"quarter"|"random"|"recovery" How a new game fills it.
---@field damage_type string? One of the adventure's `damage_types`.
---@field extra_damage table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage_taken table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field moves string[] The special moves that it grants while readied, or that it knows.
---@field attack_style "slash"|"chop"|"bash"|"thrust"|"shoot"|"hurl"|"punch"|"bite"|"claw"|"sting"|"peck"|"slam"|"strike" The stock words for its blows, from format 2. A creature's are for when it has no weapon.
---@field fight_text table [Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.
---@field also_in (varn.Room)[] Other rooms in which it is found, for as long as it is in one of them or at its `location`.
---@field weight integer The player carries up to 10 × hardiness.
---@field value integer What it sells for, before haggling.
---@field money boolean Sells for exactly its value. From format 2, it goes into the purse when taken.
---@field quantity integer How many there are. `name`, `weight` and `value` are those of one.
---@field enterable boolean The player can get in or on it, and sit or lie there.
---@field vehicle boolean It goes through exits with the player who is in it.
---@field switched_on boolean? Setting it, either way, makes a thing that switches on and off.
---@field fixed boolean Cannot be taken.
---@field listed boolean With `false` it is scenery: the player can name it, but no list shows it.
---@field get_all boolean With `false`, GET ALL passes it over. The player can still take it by name.
---@field embedded boolean Unlisted until a command names it, or the player walks into it.
---@field hidden boolean Unlisted until a command names it. A hidden door is no exit until then.
---@field container string[] Where things can be put: one word, or a list.
---@field placement "in"|"on"|"under"|"behind" Where it is, when its location is a container.
---@field capacity integer? The most weight that a container takes.
---@field max_items integer? The most things that a container takes.
---@field open boolean Setting it, either way, makes a thing that opens and closes.
---@field locked boolean It stays unlocked once opened, until LOCK.
---@field key varn.Weapon|varn.Item? Unlocks it, or frees its captive, when carried or lying in the room.
---@field strength integer? The damage that smashes it open. With `locked = false`, OPEN works too.
---@field light boolean Can be lit.
---@field lit boolean Gives light now.
---@field fuel integer|"endless" Turns of light left.
---@field edible boolean Can be eaten.
---@field drinkable boolean Can be drunk.
---@field servings integer|"endless" Helpings left. Used up, it is worthless.
---@field heals string? Wounds that a serving removes.
---@field harms string? Wounds that a serving causes.
---@field text string? Shown by READ.
---@field effects (varn.Effect)[] Shown by READ, or when a disguise drops.
---@field open_effects (varn.Effect)[] Shown the first time that OPEN opens it.
---@field wear "clothing"|"shield"|"leather"|"chain"|"plate"|"magic"? Makes it a garment of this sort.
---@field slot string? One of the adventure's `slots`. It makes a garment, which only needs room there.
---@field worn boolean Whether its holder has it on.
---@field armor integer Added to the player's armour while worn.
---@field burden integer Taken off the player's odds while worn, less expertise.
---@field captive varn.Monster? The monster that FREE puts in its place.
---@field guard varn.Monster? While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.
---@field disguises varn.Monster? The monster that takes its place when it is touched.
---@field seen boolean Whether the player has seen it.

---@class varn.Item
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field room varn.Room? The room that it is in, however deeply.
---@field contents varn.Thing[] What is directly in it: creatures, then items. Scenery is left out.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field synonyms string[] Other names that the player may type.
---@field article string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural string The name of several.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture string? The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points integer? Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player? A room, a monster, a container or `player`. Without one it is offstage.
---@field position integer Varns from the start of the room. A held thing is where its holder is.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field damage_taken table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field also_in (varn.Room)[] Other rooms in which it is found, for as long as it is in one of them or at its `location`.
---@field weight integer The player carries up to 10 × hardiness.
---@field value integer What it sells for, before haggling.
---@field money boolean Sells for exactly its value. From format 2, it goes into the purse when taken.
---@field quantity integer How many there are. `name`, `weight` and `value` are those of one.
---@field enterable boolean The player can get in or on it, and sit or lie there.
---@field vehicle boolean It goes through exits with the player who is in it.
---@field switched_on boolean? Setting it, either way, makes a thing that switches on and off.
---@field fixed boolean Cannot be taken.
---@field listed boolean With `false` it is scenery: the player can name it, but no list shows it.
---@field get_all boolean With `false`, GET ALL passes it over. The player can still take it by name.
---@field embedded boolean Unlisted until a command names it, or the player walks into it.
---@field hidden boolean Unlisted until a command names it. A hidden door is no exit until then.
---@field container string[] Where things can be put: one word, or a list.
---@field placement "in"|"on"|"under"|"behind" Where it is, when its location is a container.
---@field capacity integer? The most weight that a container takes.
---@field max_items integer? The most things that a container takes.
---@field open boolean Setting it, either way, makes a thing that opens and closes.
---@field locked boolean It stays unlocked once opened, until LOCK.
---@field key varn.Weapon|varn.Item? Unlocks it, or frees its captive, when carried or lying in the room.
---@field strength integer? The damage that smashes it open. With `locked = false`, OPEN works too.
---@field light boolean Can be lit.
---@field lit boolean Gives light now.
---@field fuel integer|"endless" Turns of light left.
---@field edible boolean Can be eaten.
---@field drinkable boolean Can be drunk.
---@field servings integer|"endless" Helpings left. Used up, it is worthless.
---@field heals string? Wounds that a serving removes.
---@field harms string? Wounds that a serving causes.
---@field text string? Shown by READ.
---@field effects (varn.Effect)[] Shown by READ, or when a disguise drops.
---@field open_effects (varn.Effect)[] Shown the first time that OPEN opens it.
---@field wear "clothing"|"shield"|"leather"|"chain"|"plate"|"magic"? Makes it a garment of this sort.
---@field slot string? One of the adventure's `slots`. It makes a garment, which only needs room there.
---@field worn boolean Whether its holder has it on.
---@field armor integer Added to the player's armour while worn.
---@field burden integer Taken off the player's odds while worn, less expertise.
---@field captive varn.Monster? The monster that FREE puts in its place.
---@field guard varn.Monster? While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.
---@field disguises varn.Monster? The monster that takes its place when it is touched.
---@field seen boolean Whether the player has seen it.

---@class varn.Effect
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field text string? What is shown.
---@field style "plain"|"emphasis"|"good"|"bad" How a terminal shows it.
---@field next varn.Effect? An effect that follows it.
---@field inline boolean Whether `next` goes on in the same paragraph.

---@class varn.Hint
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field question string What HINTS lists.
---@field answers string[] Given one at a time.
---@field active boolean Whether it is listed.

---@class varn.Spell
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field damage_type string? One of the adventure's `damage_types`.
---@field extra_damage table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage string? Rolled once, and dealt to each target whatever its armour.
---@field heals string? Wounds that it removes.
---@field condition string? The condition that it gives, through `varn.conditions`.
---@field duration string? The turns that its condition or its effect lasts.
---@field effect "speed"|"power"? One of Eamon's own effects.
---@field target "enemy"|"ally"|"self" Whom it is cast on.
---@field range integer? The farthest target, where distance counts. Without one it is anyone in the room.
---@field area integer? It also reaches all but the caster within this many varns of the target, and every member of a group. Under `classic`, it reaches the target's side.
---@field cost table What casting takes from the caster's declared numbers: `{ mana = 3 }`.
---@field recharge integer? The turns to wait before it can be cast again.
---@field recharge_odds integer? After that wait, the chance each turn that it is ready again.
---@field ap number? What it costs under `tactical`, in place of 3.
---@field enabled boolean With `false`, nobody can cast it. That removes a stock spell.

---@class varn.Quest
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field points integer? Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field like varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure? A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field status "hidden"|"active"|"done"|"failed" How it stands. The player is told of each change.
---@field starts_when string? A [condition](../text.md#conditions) that makes it `active`.
---@field done_when string? One that makes it `done`.
---@field failed_when string? One that makes it `failed`.
---@field notes string[] Lines that JOURNAL shows under it, to which scripts can add.

---@class varn.Player
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field health integer Hardiness less wounds; 0 when dead. Assigning 0 kills, and more than 0 revives.
---@field room varn.Room? The room that it is in, however deeply.
---@field contents varn.Thing[] What is directly in it: creatures, then items. Scenery is left out.
---@field name string What the player reads and types.
---@field description string? Shown at first sight, and on request after that.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field location varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player? A room, a monster, a container or `player`. Without one it is offstage.
---@field position integer Varns from the start of the room. A held thing is where its holder is.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.
---@field extra_damage table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage_taken table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field moves string[] The special moves that it grants while readied, or that it knows.
---@field attack_style "slash"|"chop"|"bash"|"thrust"|"shoot"|"hurl"|"punch"|"bite"|"claw"|"sting"|"peck"|"slam"|"strike" The stock words for its blows, from format 2. A creature's are for when it has no weapon.
---@field fight_text table [Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.
---@field hardiness integer The wounds that kill it. The player's default is 18.
---@field agility integer Counts toward the odds, up to 30. The player's default is 16.
---@field armor integer Taken off each blow's damage. It also makes its wearer easier to hit.
---@field attacks integer Blows a turn. Under `classic`, a negative number picks a new target for each.
---@field attack_bonus integer Added to its odds.
---@field defense_bonus integer Taken off the odds against it.
---@field damage_bonus integer Added to the dice of each of its blows.
---@field weapon varn.Weapon? Readied, and so carried. When several creatures name one weapon, each gets a copy.
---@field gold integer Coins in its purse. From format 2, what a `death` handler leaves in a dead monster's falls to the ground.
---@field natural_damage string Its damage with no weapon.
---@field natural_damage_type string? As `damage_type`, with no weapon.
---@field natural_min_range integer As `min_range`, with no weapon.
---@field natural_optimal_min integer As `optimal_min`, with no weapon.
---@field natural_optimal_max integer As `optimal_max`, with no weapon.
---@field natural_max_range integer As `max_range`, with no weapon.
---@field natural_close_odds integer As `close_odds`, with no weapon.
---@field natural_close_damage number As `close_damage`, with no weapon.
---@field natural_far_odds integer As `far_odds`, with no weapon.
---@field natural_far_damage number As `far_damage`, with no weapon.
---@field power integer Sets its top speed under `tactical`.
---@field finesse integer Sets how fast it gets going, and breaks ties in initiative.
---@field perception integer Each 2 points above 10 add 1 to its initiative.
---@field mass integer In kilograms. Each unit of weight carried adds half of one.
---@field facing "left"|"right" Which way it faces in a `tactical` fight.
---@field parry integer 0 is all attack and 100 all defence. A monster returns to it after a fight.
---@field charisma integer Sways friendliness and prices.
---@field intellect integer Speeds learning.
---@field expertise integer Cancels the burden of armour.
---@field memory table A free table for scripts, which a [character](../characters.md#campaigns) takes from one adventure to the next.
---@field skills table<string, integer>
---@field spells table<string, integer>
---@field inside varn.Weapon|varn.Item? The `enterable` thing that the player is in or on.
---@field ap number? Action points left in its turn; nil outside a `tactical` fight.

---@class varn.Adventure
---@field id string Its id.
---@field kind string `room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.
---@field original varn.Record The declared record behind a copy or a created thing; otherwise itself.
---@field format integer The format that the adventure is written in: 1 or 2. See [upgrading](../upgrading.md).
---@field title string Shown at the start.
---@field author string? Shown under the title.
---@field ifid string A UUID that names this adventure in every edition. Saves belong to it.
---@field headline string? A few words under the title of a [released page](../sharing.md), such as "A tale of the sea".
---@field blurb string? A few sentences for catalogues and the previews of links.
---@field cover string? The path of its cover, a PNG or JPEG file.
---@field buttons boolean Whether a web page offers commands as [buttons](../sharing.md#buttons).
---@field visitors boolean Whether it can be played as a [character from elsewhere](../characters.md).
---@field encoding string? The encoding of CSV files that are not Unicode, such as `windows-1251`.
---@field intro string[] Paragraphs shown before the first room. `{player}` stands for the player's name.
---@field start varn.Room Where the player begins.
---@field damage_types string[] The names of the adventure's sorts of damage, such as `["slashing", "fire"]`.
---@field slots table The places where garments go, each with how many it takes: `{ head = 1, ring = 2 }`.
---@field catalogues string[] Files or sheets whose records need not be placed, such as a bestiary.
---@field routes table Named [routes](../simulator.md#fights-in-a-row) for `varn sim --route` and `varn test`, each with `rooms` or a `transcript`, and perhaps a `win_rate` and a `policy`.
---@field lints table For any warning's code, `allow` to silence it everywhere or `deny` to make `varn check` fail on it.
---@field combat "classic"|"enhanced"|"tactical" The combat model of every room that sets none.
---@field open_space boolean Whether walls and being surrounded count, under `enhanced` and `tactical`.
---@field wall_odds integer Added to an attacker's odds for each wall beside it.
---@field wall_odds_cap integer The most that walls can cost.
---@field flank_odds integer Added to the odds against someone who is flanked.
---@field rules table<string, any>
---@field max_score integer What SCORE says that the score is out of.
---@field sell_treasure boolean Whether what the player carries out through `@exit` is sold.
---@field description string? Shown at first sight, and on request after that.
---@field responses table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field renamed_from string[] Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow string[] The codes of warnings about this record that are not to be shown.
---@field data table A free table for scripts.

---@class varn.RoomFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field responses? table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture? string The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points? integer Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field exits? table<string, string|varn.Room|varn.Exit> The ways out, by direction or by name.
---@field length? integer Positions run from 0 to this.
---@field walls? string|table Side walls, for `open_space`: `[{ from = 0, to = 9, side = "both" }]`. The side is `left`, `right` or `both`, which is the default.
---@field open_ends? boolean With `true`, the room's two ends are not walls.
---@field dark? boolean Whether the player needs a light here.
---@field dark_name? string The name while unlit.
---@field dark_description? string The description while unlit.
---@field combat? "classic"|"enhanced"|"tactical" This room's combat model.
---@field win_rate? number[] A balance target for `varn test`: the least and the most of this room's fights that the player should win.
---@field scenery? table What its description mentions, a line each: `{ "mud|straw" = "Well trodden." }`.

---@class varn.MonsterFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field synonyms? string|table Other names that the player may type.
---@field article? string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural? string The name of several.
---@field responses? table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture? string The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points? integer Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player A room, a monster, a container or `player`. Without one it is offstage.
---@field position? integer|"start"|"middle"|"end"|"random" Varns from the start of the room. A held thing is where its holder is.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field extra_damage? table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage_taken? table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses? table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field moves? string|table The special moves that it grants while readied, or that it knows.
---@field attack_style? "slash"|"chop"|"bash"|"thrust"|"shoot"|"hurl"|"punch"|"bite"|"claw"|"sting"|"peck"|"slam"|"strike" The stock words for its blows, from format 2. A creature's are for when it has no weapon.
---@field fight_text? table [Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.
---@field hardiness? integer The wounds that kill it. The player's default is 18.
---@field agility? integer Counts toward the odds, up to 30. The player's default is 16.
---@field armor? integer Taken off each blow's damage. It also makes its wearer easier to hit.
---@field attacks? integer Blows a turn. Under `classic`, a negative number picks a new target for each.
---@field attack_bonus? integer Added to its odds.
---@field defense_bonus? integer Taken off the odds against it.
---@field damage_bonus? integer Added to the dice of each of its blows.
---@field weapon? string|varn.Weapon Readied, and so carried. When several creatures name one weapon, each gets a copy.
---@field gold? integer Coins in its purse. From format 2, what a `death` handler leaves in a dead monster's falls to the ground.
---@field natural_damage? string|integer Its damage with no weapon.
---@field natural_damage_type? string As `damage_type`, with no weapon.
---@field natural_min_range? integer As `min_range`, with no weapon.
---@field natural_optimal_min? integer As `optimal_min`, with no weapon.
---@field natural_optimal_max? integer As `optimal_max`, with no weapon.
---@field natural_max_range? integer As `max_range`, with no weapon.
---@field natural_close_odds? integer As `close_odds`, with no weapon.
---@field natural_close_damage? number As `close_damage`, with no weapon.
---@field natural_far_odds? integer As `far_odds`, with no weapon.
---@field natural_far_damage? number As `far_damage`, with no weapon.
---@field power? integer Sets its top speed under `tactical`.
---@field finesse? integer Sets how fast it gets going, and breaks ties in initiative.
---@field perception? integer Each 2 points above 10 add 1 to its initiative.
---@field mass? integer In kilograms. Each unit of weight carried adds half of one.
---@field facing? "left"|"right" Which way it faces in a `tactical` fight.
---@field parry? integer 0 is all attack and 100 all defence. A monster returns to it after a fight.
---@field count? integer Members of the group. Five at most act in a round.
---@field friendliness? integer|"enemy"|"neutral"|"friend" Its side, or the percentage chance of goodwill, rolled once.
---@field courage? integer Its chance to stand each turn, less up to 10 when hurt. From 110 it never runs.
---@field pursues? boolean Whether, as an enemy, it may follow the player.
---@field pronoun? "he"|"she"|"it" Saves the text of a fight from repeating its name, from format 2.
---@field obeys? boolean Whether, as a friend, it takes the player's orders.
---@field fights? boolean With `false` it never attacks, though it still flees.
---@field body? string|varn.Weapon|varn.Item The item that is left when it dies.
---@field parry_code? string How its parry changes. I is its initial parry and P its present one.
---@field parry_odds? integer The chance that it reconsiders its parry.
---@field parry_turns? integer Rounds between those chances; 0 is never.
---@field focus_code? string Whom it tracks.
---@field focus_odds? integer The chance that it chooses again.
---@field focus_turns? integer Rounds between those chances; 0 is never.
---@field rearm_code? string Which weapon it changes to.
---@field rearm_odds? integer The chance that it considers a change.
---@field rearm_turns? integer Rounds between those chances; 0 is never.
---@field travel_code? string Where it wants to stand.
---@field travel_odds? integer The chance that it moves when it wants to.
---@field travel_turns? integer Rounds between those chances; 0 is never.
---@field routine? string|table It strikes with each of these weapons every turn, in place of `attacks`. It need not carry them.
---@field cast_code? string Which spell it casts.
---@field cast_odds? integer The chance that it considers a spell, each turn.
---@field plan? string A scripted plan that replaces the planner under `tactical`.
---@field min_travel_range? integer The least that it rolls for a move. From format 2, the default is 8 while `travel_code` is `close`.
---@field max_travel_range? integer The most that it rolls for a move. From format 2, the default is 10 while `travel_code` is `close`.
---@field spells? table<string, integer>

---@class varn.WeaponFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field synonyms? string|table Other names that the player may type.
---@field article? string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural? string The name of several.
---@field responses? table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture? string The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points? integer Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player A room, a monster, a container or `player`. Without one it is offstage.
---@field position? integer|"start"|"middle"|"end"|"random" Varns from the start of the room. A held thing is where its holder is.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field type? string Sets the default ranges and ammunition, and which of the player's skills counts.
---@field damage? string|integer Rolled on a hit.
---@field complexity? integer Half of it, up to 25, is added to the odds.
---@field attack_bonus? integer Added in full to the odds of whoever strikes with it.
---@field hands? integer Two hands exclude a shield.
---@field magic? boolean A fumble never damages or breaks it.
---@field thrown? boolean From more than 1 varn away it is thrown, and lands beside its target.
---@field min_range? integer Nearer than this, it cannot attack.
---@field optimal_min? integer Where the optimal band starts.
---@field optimal_max? integer Where the optimal band ends.
---@field max_range? integer Farther than this, it cannot attack.
---@field close_odds? integer Added to the odds short of the optimal band.
---@field close_damage? number Multiplies damage short of the optimal band.
---@field far_odds? integer Added to the odds beyond the optimal band.
---@field far_damage? number Multiplies damage beyond the optimal band.
---@field strike_ap? number What a strike costs under `tactical`, from 0.1 to 6.
---@field ammo_type? string What one round is called.
---@field max_ammo_count? integer How many rounds it holds. With 0 it needs none.
---@field ammo_count? integer Rounds left. A new game replaces it unless the refill code is `none`.
---@field ammo_recovery_odds? integer The chance that a blow spends no round.
---@field ammo_refill_code? "none"|"full"|"half"|"quarter"|"random"|"recovery" How a new game fills it.
---@field damage_type? string One of the adventure's `damage_types`.
---@field extra_damage? table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage_taken? table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses? table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field moves? string|table The special moves that it grants while readied, or that it knows.
---@field attack_style? "slash"|"chop"|"bash"|"thrust"|"shoot"|"hurl"|"punch"|"bite"|"claw"|"sting"|"peck"|"slam"|"strike" The stock words for its blows, from format 2. A creature's are for when it has no weapon.
---@field fight_text? table [Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.
---@field also_in? string|table Other rooms in which it is found, for as long as it is in one of them or at its `location`.
---@field weight? integer The player carries up to 10 × hardiness.
---@field value? integer What it sells for, before haggling.
---@field money? boolean Sells for exactly its value. From format 2, it goes into the purse when taken.
---@field quantity? integer How many there are. `name`, `weight` and `value` are those of one.
---@field enterable? boolean The player can get in or on it, and sit or lie there.
---@field vehicle? boolean It goes through exits with the player who is in it.
---@field switched_on? boolean Setting it, either way, makes a thing that switches on and off.
---@field fixed? boolean Cannot be taken.
---@field listed? boolean With `false` it is scenery: the player can name it, but no list shows it.
---@field get_all? boolean With `false`, GET ALL passes it over. The player can still take it by name.
---@field embedded? boolean Unlisted until a command names it, or the player walks into it.
---@field hidden? boolean Unlisted until a command names it. A hidden door is no exit until then.
---@field container? string|table Where things can be put: one word, or a list.
---@field placement? "in"|"on"|"under"|"behind" Where it is, when its location is a container.
---@field capacity? integer The most weight that a container takes.
---@field max_items? integer The most things that a container takes.
---@field open? boolean Setting it, either way, makes a thing that opens and closes.
---@field locked? boolean It stays unlocked once opened, until LOCK.
---@field key? string|varn.Weapon|varn.Item Unlocks it, or frees its captive, when carried or lying in the room.
---@field strength? integer The damage that smashes it open. With `locked = false`, OPEN works too.
---@field light? boolean Can be lit.
---@field lit? boolean Gives light now.
---@field fuel? integer|"endless" Turns of light left.
---@field edible? boolean Can be eaten.
---@field drinkable? boolean Can be drunk.
---@field servings? integer|"endless" Helpings left. Used up, it is worthless.
---@field heals? string|integer Wounds that a serving removes.
---@field harms? string|integer Wounds that a serving causes.
---@field text? string Shown by READ.
---@field effects? string|table Shown by READ, or when a disguise drops.
---@field open_effects? string|table Shown the first time that OPEN opens it.
---@field wear? "clothing"|"shield"|"leather"|"chain"|"plate"|"magic" Makes it a garment of this sort.
---@field slot? string One of the adventure's `slots`. It makes a garment, which only needs room there.
---@field worn? boolean Whether its holder has it on.
---@field armor? integer Added to the player's armour while worn.
---@field burden? integer Taken off the player's odds while worn, less expertise.
---@field captive? string|varn.Monster The monster that FREE puts in its place.
---@field guard? string|varn.Monster While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.
---@field disguises? string|varn.Monster The monster that takes its place when it is touched.

---@class varn.ItemFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field synonyms? string|table Other names that the player may type.
---@field article? string `a`, `an`, `some`, `the`, or `""` for a proper name.
---@field plural? string The name of several.
---@field responses? table Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = "It rocks." }`.
---@field picture? string The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.
---@field points? integer Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field location? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Player A room, a monster, a container or `player`. Without one it is offstage.
---@field position? integer|"start"|"middle"|"end"|"random" Varns from the start of the room. A held thing is where its holder is.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field damage_taken? table Multiplies damage by its type: `{ fire = 0, slashing = "0.5 unless magic" }`. A garment's counts while worn.
---@field bonuses? table Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.
---@field also_in? string|table Other rooms in which it is found, for as long as it is in one of them or at its `location`.
---@field weight? integer The player carries up to 10 × hardiness.
---@field value? integer What it sells for, before haggling.
---@field money? boolean Sells for exactly its value. From format 2, it goes into the purse when taken.
---@field quantity? integer How many there are. `name`, `weight` and `value` are those of one.
---@field enterable? boolean The player can get in or on it, and sit or lie there.
---@field vehicle? boolean It goes through exits with the player who is in it.
---@field switched_on? boolean Setting it, either way, makes a thing that switches on and off.
---@field fixed? boolean Cannot be taken.
---@field listed? boolean With `false` it is scenery: the player can name it, but no list shows it.
---@field get_all? boolean With `false`, GET ALL passes it over. The player can still take it by name.
---@field embedded? boolean Unlisted until a command names it, or the player walks into it.
---@field hidden? boolean Unlisted until a command names it. A hidden door is no exit until then.
---@field container? string|table Where things can be put: one word, or a list.
---@field placement? "in"|"on"|"under"|"behind" Where it is, when its location is a container.
---@field capacity? integer The most weight that a container takes.
---@field max_items? integer The most things that a container takes.
---@field open? boolean Setting it, either way, makes a thing that opens and closes.
---@field locked? boolean It stays unlocked once opened, until LOCK.
---@field key? string|varn.Weapon|varn.Item Unlocks it, or frees its captive, when carried or lying in the room.
---@field strength? integer The damage that smashes it open. With `locked = false`, OPEN works too.
---@field light? boolean Can be lit.
---@field lit? boolean Gives light now.
---@field fuel? integer|"endless" Turns of light left.
---@field edible? boolean Can be eaten.
---@field drinkable? boolean Can be drunk.
---@field servings? integer|"endless" Helpings left. Used up, it is worthless.
---@field heals? string|integer Wounds that a serving removes.
---@field harms? string|integer Wounds that a serving causes.
---@field text? string Shown by READ.
---@field effects? string|table Shown by READ, or when a disguise drops.
---@field open_effects? string|table Shown the first time that OPEN opens it.
---@field wear? "clothing"|"shield"|"leather"|"chain"|"plate"|"magic" Makes it a garment of this sort.
---@field slot? string One of the adventure's `slots`. It makes a garment, which only needs room there.
---@field worn? boolean Whether its holder has it on.
---@field armor? integer Added to the player's armour while worn.
---@field burden? integer Taken off the player's odds while worn, less expertise.
---@field captive? string|varn.Monster The monster that FREE puts in its place.
---@field guard? string|varn.Monster While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.
---@field disguises? string|varn.Monster The monster that takes its place when it is touched.

---@class varn.EffectFields
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field text? string What is shown.
---@field style? "plain"|"emphasis"|"good"|"bad" How a terminal shows it.
---@field next? string|varn.Effect An effect that follows it.
---@field inline? boolean Whether `next` goes on in the same paragraph.

---@class varn.HintFields
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field question? string What HINTS lists.
---@field answers? string|table Given one at a time.
---@field active? boolean Whether it is listed.

---@class varn.SpellFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field damage_type? string One of the adventure's `damage_types`.
---@field extra_damage? table More dice, by type, which armour does not stop: `{ fire = "1d6" }`. A creature's go with its natural attack.
---@field damage? string|integer Rolled once, and dealt to each target whatever its armour.
---@field heals? string|integer Wounds that it removes.
---@field condition? string The condition that it gives, through `varn.conditions`.
---@field duration? string|integer The turns that its condition or its effect lasts.
---@field effect? "speed"|"power" One of Eamon's own effects.
---@field target? "enemy"|"ally"|"self" Whom it is cast on.
---@field range? integer The farthest target, where distance counts. Without one it is anyone in the room.
---@field area? integer It also reaches all but the caster within this many varns of the target, and every member of a group. Under `classic`, it reaches the target's side.
---@field cost? table What casting takes from the caster's declared numbers: `{ mana = 3 }`.
---@field recharge? integer The turns to wait before it can be cast again.
---@field recharge_odds? integer After that wait, the chance each turn that it is ready again.
---@field ap? number What it costs under `tactical`, in place of 3.
---@field enabled? boolean With `false`, nobody can cast it. That removes a stock spell.
---@field run? fun(caster: varn.Creature, target: varn.Creature) Anything else that it does.

---@class varn.QuestFields
---@field name? string What the player reads and types.
---@field description? string Shown at first sight, and on request after that.
---@field points? integer Scored once: for taking an item, entering a room, a monster's death or finishing a quest.
---@field like? string|varn.Room|varn.Monster|varn.Weapon|varn.Item|varn.Effect|varn.Hint|varn.Spell|varn.Quest|varn.Player|varn.Adventure A record of the same kind, from which it inherits all but its name, location and former ids.
---@field renamed_from? string|table Former ids (for the adventure, former titles), so that saves and the running game follow a rename.
---@field allow? string|table The codes of warnings about this record that are not to be shown.
---@field data? table A free table for scripts.
---@field status? "hidden"|"active"|"done"|"failed" How it stands. The player is told of each change.
---@field starts_when? string A [condition](../text.md#conditions) that makes it `active`.
---@field done_when? string One that makes it `done`.
---@field failed_when? string One that makes it `failed`.
---@field notes? string|table Lines that JOURNAL shows under it, to which scripts can add.

---@class varn.MoveFields
---@field ap? number
---@field needs_space? boolean
---@field help? string
---@field refuse? fun(self: varn.Creature, target: varn.Creature): string?
---@field wants? fun(self: varn.Creature, target: varn.Creature): boolean?
---@field run fun(self: varn.Creature, target: varn.Creature)

---@class varn.Event
---@field action any
---@field actor varn.Monster|varn.Player
---@field amount any
---@field answer string
---@field attacker varn.Monster|varn.Player
---@field caster varn.Monster|varn.Player
---@field cause any
---@field choice integer
---@field commands any
---@field container varn.Weapon|varn.Item
---@field critical boolean
---@field critical_odds any
---@field damage integer
---@field defender varn.Monster|varn.Player
---@field dice any
---@field direction string
---@field distance integer
---@field duration any
---@field from varn.Room
---@field fumble boolean
---@field gold integer
---@field item varn.Weapon|varn.Item
---@field items any
---@field left any
---@field lines any
---@field modifiers table<string, number>
---@field multiplier any
---@field multipliers table<string, number>
---@field name any
---@field number integer
---@field odds any
---@field parry integer
---@field placement string
---@field quest varn.Quest
---@field range string
---@field room varn.Room
---@field spell string
---@field status any
---@field stock_odds any
---@field target any
---@field text string
---@field to varn.Room
---@field type any
---@field value any
---@field victim varn.Monster|varn.Player
---@field weapon varn.Weapon?
---@field won boolean

world = {}

---@type table<any, any>
state = {}

---@type varn.Player
player = nil

combat = {}

dice = {}

game = {}

tactic = {}

---Declares a room, as in `room "yard" { length = 40 }`, with the same fields and checks as a table. Gives its handle.
---@param id string
---@return fun(fields: varn.RoomFields): varn.Room
function room(id) end

---Declares a monster.
---@param id string
---@return fun(fields: varn.MonsterFields): varn.Monster
function monster(id) end

---Declares a weapon.
---@param id string
---@return fun(fields: varn.WeaponFields): varn.Weapon
function weapon(id) end

---Declares an item.
---@param id string
---@return fun(fields: varn.ItemFields): varn.Item
function item(id) end

---Declares an effect: a piece of text that exits, items and `say` can show.
---@param id string
---@return fun(fields: varn.EffectFields): varn.Effect
function effect(id) end

---Declares a hint.
---@param id string
---@return fun(fields: varn.HintFields): varn.Hint
function hint(id) end

---Declares a quest, for the journal.
---@param id string
---@return fun(fields: varn.QuestFields): varn.Quest
function quest(id) end

---Runs `handler` at each such event, in the order registered. With an id, it runs only when that record takes part or is the room where it happens.
---@param event string
---@param id? string|varn.Record
---@param handler fun(e: varn.Event): any
---@overload fun(event: string, handler: fun(e: varn.Event): any)
function on(event, id, handler) end

---Registers a `parry_code`. It returns a parry, or nil for no change.
---@param name string
---@param choose fun(self: varn.Monster): number?
function tactic.parry(name, choose) end

---Registers a `focus_code`. It returns one of `enemies`, or nil for no change.
---@param name string
---@param choose fun(self: varn.Monster, enemies: varn.Creature[]): varn.Creature?
function tactic.focus(name, choose) end

---Registers a `rearm_code`. It returns one of the loaded `weapons` in reach, or nil for no change.
---@param name string
---@param choose fun(self: varn.Monster, weapons: varn.Weapon[]): varn.Weapon?
function tactic.rearm(name, choose) end

---Registers a `travel_code`. It returns the position that it wants, or nil to stay. The engine still applies the odds, turns, travel range and walls.
---@param name string
---@param choose fun(self: varn.Monster, focus: varn.Creature): number?
function tactic.travel(name, choose) end

---Registers a `plan`, for `tactical`. It returns the turn's actions, such as `{ { "advance", 10 }, { "strike", enemy }, "defend" }`, or nil to leave it to the planner. The first that the rules refuse ends the plan.
---@param name string
---@param choose fun(self: varn.Monster, enemies: varn.Creature[]): table?
function tactic.plan(name, choose) end

---Registers a way for the simulator to play, for `varn sim --policy`. It is a question: it returns a command as a player would type it, such as `"cast heal"`, or nil to leave this one to the default policy.
---@param name string
---@param choose fun(self: varn.Player, enemies: varn.Monster[]): string?
function tactic.policy(name, choose) end

---Registers a `cast_code`. It returns one of the `spells` that are ready, or `{ spell, target }`, or nil to fight as usual.
---@param name string
---@param choose fun(self: varn.Monster, spells: varn.Spell[]): varn.Spell|table?
function tactic.cast(name, choose) end

---Gives new defaults for `[rules]`, as a library may need to. What `adventure.toml` sets still wins.
---@param rules table
function default_rules(rules) end

---Declares a spell. Its `run = function(caster, target) … end` does whatever its fields cannot.
---@param id string
---@return fun(fields: varn.SpellFields): varn.Spell
function spell(id) end

---Declares a special move, as in `move "shove" { ap = 2, run = function(self, target) … end }`, which `moves` then grants. Its other fields are `needs_space`, `help`, `refuse` (a question: it gives the reason why not, or nil) and `wants` (whether a monster uses it now).
---@param name string
---@return fun(fields: varn.MoveFields)
function move(name) end

---Adds a verb, such as `"pray|kneel"` or `"tie {held} to {thing}"`. The blanks are `{thing}`, `{item}`, `{held}`, `{monster}`, `{number}`, `{text}` and `{exit}`, and `handler` gets them in order. It takes a turn, unless it is `free` or returns `false`; in a `tactical` fight it costs `ap` (3). With `help`, HELP lists it. From format 2, it covers the synonyms of a built-in command that it replaces, runs once for each thing of a list, and can return `"pass"` to let the next meaning of the line have it.
---@param pattern string|string[]
---@param options? { free?: boolean, help?: string, ap?: number }
---@param handler fun(...: any): boolean|"pass"?
---@overload fun(pattern: string|string[], handler: fun(...: any): boolean|"pass"?)
function command(pattern, options, handler) end

---Replaces a stock message, as a `[messages]` table does.
---@param key string
---@param text string|string[]
function message(key, text) end

---Shows text or an effect. With `values`, the text is a template like a stock message: `say("{Who} {who:shiver/shivers}.", { who = player })`, and from format 2 it can have [markup](../text.md). The style is `plain`, `emphasis`, `good` or `bad`.
---@param text string|number|varn.Effect
---@param values? table<string, any>
---@param style? varn.Style
---@overload fun(text: string, style: varn.Style)
function say(text, values, style) end

---Rolls dice such as `"2d6+1"`. It shares a stream with `math.random`, apart from combat's.
---@param dice string|integer
---@return integer
function roll(dice) end

---Raises an event of your own once that many more turns have ended; with 0, at the end of this one. A copy of `value` arrives as `e.value`. If it holds a record that an edit deletes, the timer goes too.
---@param turns integer
---@param event string
---@param value? any
function after(turns, event, value) end

---Asks the player, whose next line raises `event` and takes no time. It arrives as `e.answer`. With `choices` the player must pick one, and `e.choice` is its number. Several questions wait their turn.
---@param question string
---@param event string
---@param choices? string[]
---@param value? any
function ask(question, event, choices, value) end

---Raises an event of your own at once. Here and in `after` and `ask`, one that has no handler only prints a note.
---@param event string
---@param value? any
function game.fire(event, value) end

---Stops the timers for an event, or only those with this value.
---@param event string
---@param value? any
function game.cancel(event, value) end

---Ends the game, won.
---@param text? string
function game.win(text) end

---Ends the game, lost.
---@param text? string
function game.lose(text) end

---Makes a new monster or item that follows a declared one's fields, through edits too. A monster gets copies of the weapon and belongings that the files give its template.
---@param template string|varn.Thing
---@param location? string|varn.Record
---@return varn.Thing
function game.create(template, location) end

---Takes a monster or an item offstage, as assigning nil to its `location` does.
---@param thing string|varn.Thing
function game.remove(thing) end

---Has someone do an action, by its rules and with its events: `game.act(guard, "go", { direction = "north" })`. The fields are those of the action's events. Gives `true`, or `false` and the reason. It takes no turn.
---@param actor string|varn.Creature
---@param action string
---@param fields? table<string, any>
---@return boolean
---@return string?
function game.act(actor, action, fields) end

---Like `world[id]`, but an unknown id gives nil.
---@param id string
---@return varn.Record?
function game.find(id) end

---How the game has ended, or nil while it goes on.
---@return "won"|"lost"|nil
function game.ending() end

---The points that the player has scored.
---@return integer
function game.score() end

---Adds to the score, once for each `reason`, which SCORE lists: `game.award(5, "ringing the bell")`. Gives `true` the first time.
---@param points integer
---@param reason string
---@return boolean
function game.award(points, reason) end

---How many turns the player has taken.
---@return integer
function game.turn() end

---The chance to hit and its steps, each with a `name`, its `change` and the `odds` after it. Or nil, and why the attack cannot be made.
---@param attacker string|varn.Creature
---@param defender string|varn.Creature
---@return integer?
---@return { name: string, change: integer, odds: integer }[]|string
function combat.odds(attacker, defender) end

---The varns between two things, or nil if they are not in one room.
---@param a string|varn.Thing
---@param b string|varn.Thing
---@return integer?
function combat.distance(a, b) end

---Its living opponents in the room, in definition order.
---@param who string|varn.Creature
---@return varn.Creature[]
function combat.enemies(who) end

---The others on its side in the room.
---@param who string|varn.Creature
---@return varn.Creature[]
function combat.allies(who) end

---How many of the eight cells around it are wall. They only cost anything with `open_space`.
---@param who string|varn.Creature
---@return integer
function combat.walls(who) end

---The AP that such a move would cost it under `tactical`.
---@param who string|varn.Creature
---@param metres number
---@param gait? "advance"|"retreat"
---@return number
function combat.move_cost(who, metres, gait) end

---The present fight's round, from 1; 0 when none has begun.
---@return integer
function combat.round() end

---No monster acts after the player's present turn or, if that has ended, after the next. Timers and `turn` handlers still run.
function combat.skip_round() end

---An attack with the readied weapon, with all its rolls and events. Gives `true` if it was made, hit or miss, or `false` and the reason.
---@param attacker string|varn.Creature
---@param defender string|varn.Creature
---@return boolean
---@return string?
function combat.attack(attacker, defender) end

---Wounds someone, whatever their armour. It can kill. With a type of damage, `damage_taken` counts.
---@param who string|varn.Creature
---@param amount number
---@param attacker? string|varn.Creature
---@param type? string
function combat.damage(who, amount, attacker, type) end

---The same, for all but the attacker within `radius` varns of `centre`, and for each member of a group. Under `classic` it reaches a creature's side, or all around a thing. Gives whom it reached.
---@param centre string|varn.Thing
---@param radius number
---@param amount number
---@param attacker? string|varn.Creature
---@param type? string
---@return varn.Creature[]
function combat.damage_area(centre, radius, amount, attacker, type) end

---A whole-number field with all its `bonuses` added. An empty one counts as 0.
---@param who string|varn.Creature
---@param field string
---@return integer
function combat.stat(who, field) end

---A spell's handle. Spells have ids of their own, outside `world`.
---@param id string
---@return varn.Spell
function game.spell(id) end

---Removes wounds from the living, and gives how many.
---@param who string|varn.Creature
---@param amount number
---@return integer
function combat.heal(who, amount) end

---Moves toward a target, within the mover's travel range. Gives `true`, or `false` and the reason.
---@param who string|varn.Creature
---@param target string|varn.Thing
---@param varns? number
---@return boolean
---@return string?
function combat.approach(who, target, varns) end

---Moves away from a target, and stops at the wall.
---@param who string|varn.Creature
---@param target string|varn.Thing
---@param varns? number
---@return boolean
---@return string?
function combat.retreat(who, target, varns) end

---Readies a loaded weapon that is carried or in reach. Gives `true`, or `false` and the reason.
---@param who string|varn.Creature
---@param weapon string|varn.Weapon
---@return boolean
---@return string?
function combat.ready(who, weapon) end

---Declares fields, or a new kind, as `[fields.KIND]` does: `fields "monster" { tier = { type = "integer" } }`.
---@param kind string
---@return fun(declarations: table<string, table>)
function fields(kind) end

---Declares a record of any kind, your own included. Gives its handle.
---@param kind string
---@param id string
---@param fields table
---@return any
function record(kind, id, fields) end

---Adds a warning to `varn check`. `rule` is a question about each record of the kind: it returns nothing, or a message, then the field to point at, then the repair. With no kind it is asked once, and is given `warn(record, message, field, help)` to call.
---@param code string
---@param kind? string
---@param rule fun(record: any, warn: fun(record: any, message: string, field?: string, help?: string)): string?, string?, string?
---@overload fun(code: string, rule: fun(warn: fun(record: any, message: string, field?: string, help?: string)): string?)
function lint(code, kind, rule) end

---Every declared record of a kind, such as `"monster"` or `"loot"`, in the order written. Items include weapons.
---@param kind string
---@return any[]
function game.all(kind) end

---The rooms that exits lead to from a room, or from the player's, the nearest first and itself included. Doors count as open.
---@param from? string|varn.Room
---@return varn.Room[]
function game.reachable(from) end

---The mean damage of a round at the best range, wherever the two are. It counts the odds, armour, resistance, each blow and a group's members, but not criticals, or handlers other than `base_odds`.
---@param attacker string|varn.Creature
---@param defender string|varn.Creature
---@param weapon? string|varn.Weapon
---@return number
function combat.expected_damage(attacker, defender, weapon) end

---The least that dice can roll.
---@param dice string|integer
---@return integer
function dice.min(dice) end

---The most that dice can roll.
---@param dice string|integer
---@return integer
function dice.max(dice) end

---What dice roll on average.
---@param dice string|integer
---@return number
function dice.mean(dice) end

---Whether the player is a [character from elsewhere](../characters.md).
---@return boolean
function game.has_character() end

---The adventures that `varn hall` offers, each with its `id`, `title`, `author`, and whether the character has left it `unfinished`. Anywhere else there are none.
---@return { id: string, title: string, author: string?, unfinished: boolean }[]
function game.adventures() end

---Has `varn hall` simulate that adventure's fights with the player as they are now, and then raise `event` with [the result](../characters.md#a-hall-of-your-own).
---@param id string
---@param event string
function game.assess(id, event) end

---Has `varn hall` send the player on that adventure, once this command is over.
---@param id string
function game.depart(id) end
