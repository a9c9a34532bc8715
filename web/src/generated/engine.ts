// Generated from the engine's types by `VARN_BLESS=1 cargo test typescript`.

export type About = {
/**
 * Its `title`.
 */
title: string,
/**
 * Its `author`.
 */
author: string | null,
/**
 * Its `headline`.
 */
headline: string | null,
/**
 * Its `blurb`.
 */
blurb: string | null,
/**
 * The path of its `cover`.
 */
cover: string | null,
/**
 * The `ifid` that it states or is given, in capitals.
 */
ifid: string,
/**
 * Whether it states one.
 */
states_ifid: boolean,
/**
 * Its `visitors`.
 */
takes_visitors: boolean, };

export type Attack = {
/**
 * The chance to hit, in per cent.
 */
chance: number,
/**
 * In varns, where range counts.
 */
distance: number | null,
/**
 * `close`, `optimal` or `far`.
 */
range: string,
/**
 * How the chance was reached, in order.
 */
steps: Array<OddsStep>,
/**
 * The damage dice.
 */
dice: string,
/**
 * What the dice are multiplied by, leaving out any that is 1.
 */
multipliers: Array<Multiplier>,
/**
 * What the defender's armour then takes off.
 */
armor: number,
/**
 * The attacker's `damage_bonus`, which is added to the dice.
 */
damage_bonus: number,
/**
 * What then happens to the damage of each type: that of the dice above, then any `extra_damage`.
 */
parts: Array<DamagePart>, };

export type Battlefield = {
/**
 * The ground that it is fought on.
 */
floor: Floor,
/**
 * Everyone in it, the player included, in the order in which they act.
 */
fighters: Array<Fighter>, };

export type BranchSummary = { id: number, name: string, commands: number, fork: [number, number] | null,
/**
 * Its first command after the fork, or else its last.
 */
sample: string | null, is_current: boolean, };

export type Button = {
/**
 * What it is called, such as `Take`.
 */
label: string,
/**
 * The line that it types, such as `get brass lamp`.
 */
command: string, };

export type Buttons = {
/**
 * The answers to an open question.
 */
answers: Array<Button>,
/**
 * In a fight: what to do about the enemy at hand.
 */
fight: Array<Button>,
/**
 * The ways out.
 */
exits: Array<Button>,
/**
 * The monsters in sight.
 */
people: Array<Menu>,
/**
 * The items in sight.
 */
things: Array<Menu>,
/**
 * What the room's description mentions, and its list of things leaves out.
 */
scenery: Array<Menu>,
/**
 * What the player carries.
 */
carried: Array<Menu>,
/**
 * Commands that name no thing, the most used first.
 */
general: Array<Button>, };

export type Carried = {
/**
 * Its id.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * How a sentence names it.
 */
noun: NounPhrase,
/**
 * Whether it is the readied weapon.
 */
readied: boolean,
/**
 * Whether the player has it on.
 */
worn: boolean,
/**
 * Whether it gives light.
 */
lit: boolean,
/**
 * The rounds left, if it uses any here.
 */
ammo?: number | null,
/**
 * What those rounds are called, if its author has said.
 */
ammo_type?: string | null,
/**
 * How many containers it is within: 0 for what is in hand.
 */
depth: number,
/**
 * Whether it lies on top of its container.
 */
on_top: boolean,
/**
 * The id of the carried thing that it is in or on.
 */
container?: string | null, };

export type CellEdit = { id: string,
/**
 * A field, or an entry of one, such as `damage_taken.fire`.
 */
field: string,
/**
 * As it would be typed into a spreadsheet. With nothing, the record no longer sets the field.
 */
text: string,
/**
 * That of the files in which the author saw the old value.
 */
stamp: string, };

export type Change = { "kind": "added",
/**
 * Its id.
 */
id: string,
/**
 * Its kind, such as `monster`.
 */
record: string, } | { "kind": "deleted",
/**
 * Its id.
 */
id: string,
/**
 * Its kind.
 */
record: string, } | { "kind": "edited",
/**
 * Its id.
 */
id: string,
/**
 * Its id before, if that was another.
 */
renamed_from: string | null,
/**
 * What was retyped.
 */
fields: Array<FieldChange>,
/**
 * The fields in which play's value still stands.
 */
kept: Array<KeptField>,
/**
 * The wounds that it keeps.
 */
wounds: number,
/**
 * Whether it stays dead.
 */
dead: boolean, } | { "kind": "registered",
/**
 * Its name.
 */
name: string,
/**
 * What it is for, such as `travel` or `move`.
 */
system: string,
/**
 * Whether it stands beside built-in codes, as a tactic or a policy does.
 */
tactic: boolean, } | { "kind": "messages" };

export type Combatant = {
/**
 * Its id.
 */
id: string,
/**
 * The name of one.
 */
name: string,
/**
 * How a sentence names it.
 */
noun: NounPhrase,
/**
 * Varns from the start of the room.
 */
position: number,
/**
 * `enemy`, `neutral` or `friend`.
 */
side: string,
/**
 * How many there are.
 */
count: number,
/**
 * How hurt it looks, from `unhurt` to `near_death`.
 */
condition: Phrase,
/**
 * On a tactical battlefield: 1 if it faces the room's end, and -1 if its start.
 */
facing?: number | null,
/**
 * Only for the author.
 */
health?: number | null,
/**
 * Only for the author.
 */
hardiness?: number | null, };

export type DamagePart = {
/**
 * Its dice.
 */
dice: string,
/**
 * Its type, if it has one.
 */
damage_type: string | null,
/**
 * The `damage_taken` that applies, each named by the id of the creature or garment that has it.
 */
resistances: Array<Multiplier>,
/**
 * What the middle roll comes to after every step so far.
 */
typical: number,
/**
 * The same, after the `harm` handlers.
 */
wounds: number, };

export type Diagnostic = { cell?: string | null, code: string, column: number, file: string, help: string, line: number, message: string, severity: string, sheet?: string | null, };

export type Ending = "won" | "lost";

export type Event = { kind: string; [detail: string]: unknown };

export type Exit = {
/**
 * What the player types, such as `north`.
 */
name: string,
/**
 * The id of its room, or `@exit`. A scene gives it only to the author, and a map if the player has been there.
 */
to?: string | null, };

export type FieldChange = {
/**
 * Its name, such as `damage` or `exits.north`.
 */
field: string,
/**
 * The old value.
 */
before: string,
/**
 * The new one.
 */
after: string, };

export type FieldView = { name: string, value: string,
/**
 * What the files give, if play has changed that.
 */
was: string | null, meaning: string, };

export type FightView = { floor: Floor | null,
/**
 * The player first, then the others in the room's order.
 */
fighters: Array<FighterView>, left_out: number, is_fighting: boolean, };

export type Fighter = {
/**
 * What the player can call it in this fight, such as `c1`.
 */
local_id: string,
/**
 * The higher acts first.
 */
initiative: number,
/**
 * Who and where it is, unless it is a monster in the dark.
 */
in_sight: FighterInSight | null, };

export type FighterInSight = {
/**
 * Its id.
 */
id: string,
/**
 * The name of one.
 */
name: string,
/**
 * How a sentence names it.
 */
noun: NounPhrase,
/**
 * Metres from the start of the room.
 */
position: number,
/**
 * 1 if it faces the room's end, and -1 if its start.
 */
facing: number, };

export type FighterView = { id: string, name: string,
/**
 * `player`, `enemy`, `neutral` or `friend`.
 */
side: string, count: number, position: number, health: number, hardiness: number, weapon: string | null, ammo: number | null, reach: Reach | null, stance: string | null, facing: number | null, ap: number | null,
/**
 * Both ways, against the player or, for a friend, the nearest enemy.
 */
odds: Array<Odds>,
/**
 * Its rolls and choices in the last round.
 */
reasons: Array<string>, };

export type Floor = {
/**
 * Positions run from 0 to this.
 */
length: number,
/**
 * Whether there is a wall across each end. Walls count only with `open_space`.
 */
end_walls: boolean,
/**
 * The walls along its sides.
 */
side_walls: Array<Wall>, };

export type Grid = {
/**
 * In definition order.
 */
rooms: Array<GridRoom>,
/**
 * Each exit, with the one that leads back if there is one.
 */
links: Array<GridLink>, };

export type GridExit = {
/**
 * What the player types.
 */
name: string,
/**
 * For a compass direction, one step that way.
 */
step: [number, number] | null,
/**
 * Whether a door stands shut in it.
 */
shut: boolean, };

export type GridLink = {
/**
 * An index into the rooms.
 */
from: number,
/**
 * The same, unless it leads off the map.
 */
to: number | null,
/**
 * The exit of the first room.
 */
out: GridExit,
/**
 * The exit that leads back.
 */
back: GridExit | null, };

export type GridRoom = {
/**
 * Its id.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * Its column and row, from 0. Rows grow southward.
 */
cell: [number, number],
/**
 * Whether it needs a light.
 */
dark: boolean,
/**
 * Only for the author: each monster's name and its side, if that has been settled.
 */
monsters: Array<[string, string | null]>, };

export type Inspection = {
/**
 * Those that fit the search: what is in the player's room first, then what play has changed.
 */
records: Array<RecordName>, left_out: number,
/**
 * Of the chosen record, unless there is no such record.
 */
fields: Array<FieldView> | null, state: Array<FieldView>, };

export type KeptField = {
/**
 * Its name.
 */
field: string,
/**
 * Its value in the game.
 */
value: string,
/**
 * Its value in the files.
 */
in_file: string, };

export type Line = {
/**
 * The words, unwrapped.
 */
text: string,
/**
 * How to show them.
 */
style: Style,
/**
 * The same words in pieces, if some of them have a style of their own. Otherwise it is empty.
 */
spans?: Array<Span>,
/**
 * A picture to show after it.
 */
picture?: Picture | null, };

export type Located = { diagnostic: Diagnostic,
/**
 * The line in three pieces, of which the second is at fault.
 */
source: [string, string, string], };

export type Menu = {
/**
 * The thing's id.
 */
id: string,
/**
 * What it is called, such as `3 rats`.
 */
label: string,
/**
 * The words that name it in a command.
 */
words: string,
/**
 * The most used first.
 */
buttons: Array<Button>, };

export type Multiplier = {
/**
 * Its reason.
 */
name: string,
/**
 * The factor.
 */
times: number, };

export type NounPhrase = {
/**
 * Such as `a`, `the` or `some`. It is empty for a proper name.
 */
article: string,
/**
 * The name without its article. For a group, it is the plural.
 */
words: string,
/**
 * More than 1 for a group or a stack.
 */
count: number, };

export type Odds = {
/**
 * The id of whoever would strike.
 */
attacker: string,
/**
 * The id of whoever would be struck.
 */
defender: string,
/**
 * The id of the readied weapon. With none, it is natural weapons.
 */
weapon: string | null,
/**
 * The blow, if it can be struck.
 */
attack: Attack | null,
/**
 * Why it cannot, in words.
 */
refusal: string | null, };

export type OddsStep = {
/**
 * Its reason. The first is `start`.
 */
name: string,
/**
 * What it adds.
 */
change: number,
/**
 * The chance after it.
 */
odds: number, };

export type Pace = {
/**
 * Sets the top speed.
 */
power: number,
/**
 * Sets the acceleration.
 */
finesse: number,
/**
 * The player's `perception`.
 */
perception: number,
/**
 * How far a whole turn's advance goes.
 */
metres_per_turn: number, };

export type PageFrame = {
/**
 * The commands to offer, unless the adventure has turned buttons off.
 */
buttons: Buttons | null,
/**
 * As [`Game::vocabulary`].
 */
vocabulary: Vocabulary,
/**
 * The words for each `condition` and `stance` in the scene, by its key.
 */
phrases: { [key in string]: string },
/**
 * As [`Reply::quit`].
 */
quit: boolean,
/**
 * As [`Reply::transcript`].
 */
transcript: string | null,
/**
 * As [`Reply::lines`].
 */
lines: Array<Line>,
/**
 * As [`Game::prompt`].
 */
prompt: string,
/**
 * As [`Game::turn`].
 */
turn: number,
/**
 * As [`Game::ending`].
 */
ending: Ending | null,
/**
 * As [`Reply::events`].
 */
events: Array<Event>,
/**
 * As [`Game::scene`].
 */
scene: Scene,
/**
 * As [`Reply::diagnostics`].
 */
diagnostics: Array<Diagnostic>,
/**
 * As [`Reply::ranges`].
 */
ranges?: Array<Ranges>,
/**
 * As [`Reply::odds`].
 */
odds?: Array<Odds>,
/**
 * As [`Reply::receipts`].
 */
receipts?: Array<Receipt>, };

export type Parry = {
/**
 * From 0 to 100.
 */
value: number,
/**
 * The same in a word, from `frenzied` to `fortified`.
 */
stance: Phrase, };

export type Phrase = string;

export type Picture = {
/**
 * Its file, inside the adventure.
 */
path: string,
/**
 * The name of what it shows.
 */
name: string, };

export type Player = {
/**
 * Hardiness less wounds, or 0 when dead.
 */
health: number,
/**
 * The wounds that kill.
 */
hardiness: number,
/**
 * Varns from the start of the room.
 */
position: number,
/**
 * Coins in the purse.
 */
gold: number,
/**
 * The points scored, in an adventure that has any.
 */
score?: number | null,
/**
 * The id of what the player is in or on.
 */
inside?: string | null,
/**
 * The id of the readied weapon.
 */
weapon: string | null,
/**
 * The ranges of that weapon or of bare hands, where range counts.
 */
reach?: Reach | null,
/**
 * As [`Combatant::facing`].
 */
facing?: number | null,
/**
 * On a tactical battlefield: the action points left.
 */
ap?: number | null, };

export type RangeTarget = {
/**
 * Its id.
 */
id: string,
/**
 * How a sentence names it.
 */
noun: NounPhrase,
/**
 * In varns.
 */
distance: number,
/**
 * The same in words, from `band_here` to `band_very_far_away`.
 */
band: Phrase,
/**
 * For a monster: the readied weapon or bare hands, and then each spare weapon. An item has none.
 */
weapons: Array<WeaponRange>, };

export type Ranges = {
/**
 * What the player named or else all that is in sight: nearest first, and monsters first on a tie.
 */
targets: Array<RangeTarget>,
/**
 * As [`Status::surroundings`](super::Status::surroundings).
 */
surroundings?: Surroundings | null, };

export type Reach = {
/**
 * Nearer than this, it cannot attack.
 */
min_range: number,
/**
 * Where its optimal band starts.
 */
optimal_min: number,
/**
 * Where that ends.
 */
optimal_max: number,
/**
 * Farther than this, it cannot attack.
 */
max_range: number, };

export type Receipt = {
/**
 * The files that differ from the last version that loaded.
 */
files: Array<string>,
/**
 * Records in definition order, then deletions, then the rest.
 */
changes: Array<Change>, };

export type RecordName = { id: string, kind: string, name: string, is_changed: boolean, };

export type Room = {
/**
 * Its id.
 */
id: string,
/**
 * Its name or, to a player in the dark, its `dark_name`.
 */
name: string,
/**
 * Positions run from 0 to this.
 */
length: number,
/**
 * Whether it is too dark to see just now.
 */
dark: boolean,
/**
 * The combat model in force.
 */
combat: string, };

export type Scene = {
/**
 * The player's room.
 */
room: Room,
/**
 * The ways out.
 */
exits: Array<Exit>,
/**
 * The items in sight that the player does not carry. Each container is followed by its contents.
 */
things: Array<Thing>,
/**
 * The monsters in sight, whatever their side.
 */
combatants: Array<Combatant>,
/**
 * The player.
 */
player: Player,
/**
 * The rest of the player's character sheet.
 */
status: Status,
/**
 * What the player carries. Each container is followed by its contents.
 */
inventory: Array<Carried>,
/**
 * The room to scale, where range counts and there is light.
 */
floor?: Floor | null,
/**
 * The tactical fight, if the player is in one.
 */
battlefield?: Battlefield | null, };

export type Sheet = {
/**
 * Every kind that has a grid.
 */
kinds: Array<string>, kind: string,
/**
 * Tells this version of the files from any other.
 */
stamp: string, columns: Array<SheetColumn>, rows: Array<SheetRow>, };

export type SheetCell = { text: string,
/**
 * Where it is written, unless it is a default.
 */
place?: string | null,
/**
 * The id of the record that it is inherited from.
 */
from?: string | null, findings?: Array<Diagnostic>, };

export type SheetColumn = { name: string, meaning: string,
/**
 * What it takes, in words.
 */
takes: string, choices: Array<string>, };

export type SheetRow = { id: string,
/**
 * Where it is written.
 */
place: string,
/**
 * Whether that is in a script or a workbook.
 */
is_read_only: boolean,
/**
 * Those that belong to no cell.
 */
findings: Array<Diagnostic>, cells: Array<SheetCell>, };

export type Skill = {
/**
 * The type, such as `sword`.
 */
name: string,
/**
 * The skill.
 */
value: number, };

export type Span = {
/**
 * Its words, with any spaces around them.
 */
text: string,
/**
 * How to show them.
 */
style: Style, };

export type SpellAbility = {
/**
 * The spell, such as `heal`.
 */
name: string,
/**
 * The chance now, since each casting lowers it.
 */
current: number,
/**
 * The chance when rested.
 */
full: number, };

export type Status = {
/**
 * From `unhurt` to `near_death`.
 */
condition: Phrase,
/**
 * Doubled while Speed lasts.
 */
agility: number,
/**
 * The player's `intellect`.
 */
intellect: number,
/**
 * The player's `charisma`.
 */
charisma: number,
/**
 * What is taken off each blow's damage.
 */
armor: number,
/**
 * How much that armour hinders.
 */
burden: number,
/**
 * How much of the burden the player has learned to bear.
 */
expertise: number,
/**
 * The weight carried.
 */
load: number,
/**
 * The most weight that can be carried.
 */
max_load: number,
/**
 * How a sentence names the readied weapon. With none, it is bare hands.
 */
weapon: NounPhrase | null,
/**
 * The dice of that weapon, or of bare hands.
 */
damage: string,
/**
 * Where the combat model has parry.
 */
parry?: Parry | null,
/**
 * The most varns that the player moves in a turn, where the combat model has such a limit.
 */
travel?: number | null,
/**
 * Where fights are tactical.
 */
pace?: Pace | null,
/**
 * With `open_space`.
 */
surroundings?: Surroundings | null,
/**
 * The names of the special moves that the player can make.
 */
moves: Array<string>,
/**
 * One for each type of weapon.
 */
skills: Array<Skill>,
/**
 * The spells that the player knows.
 */
spells: Array<SpellAbility>,
/**
 * The turns for which Speed still lasts.
 */
speed_turns: number, };

export type StepView = { command: string | null, reply: Array<string>,
/**
 * The reply under the present files, if the branch has been replayed and that is different.
 */
now: Array<string> | null,
/**
 * The turn and the room after it. They are unknown for a step that has been read and not played.
 */
after: [number, string] | null, is_refused: boolean, has_failed: boolean, };

export type Style = "plain" | "heading" | "emphasis" | "good" | "bad" | "note" | "fixed";

export type Surroundings = {
/**
 * How many of the eight cells around the player are wall.
 */
walls: number,
/**
 * What they add to the player's odds, which is 0 or less.
 */
wall_odds: number,
/**
 * What blows on the player gain, if there are opponents on both sides.
 */
flank_odds: number | null, };

export type Thing = {
/**
 * Its id.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * How a sentence names it.
 */
noun: NounPhrase,
/**
 * Varns from the start of the room.
 */
position: number,
/**
 * How many containers it is within: 0 for what the room's description lists.
 */
depth: number,
/**
 * The id of what it is in, on, under or behind.
 */
container?: string | null, };

export type Variable = { id: string, field: string, value: string,
/**
 * As `--sweep` takes it, such as `4..24`.
 */
range: string, };

export type Vocabulary = {
/**
 * What a command can start with.
 */
verbs: Array<string>,
/**
 * The names of what is in sight.
 */
nouns: Array<string>, };

export type Wall = {
/**
 * The first position beside it.
 */
from: number,
/**
 * The last.
 */
to: number,
/**
 * Whether it is on the left.
 */
left: boolean,
/**
 * Whether it is on the right.
 */
right: boolean, };

export type WeaponRange = {
/**
 * Its id. With none, it is bare hands.
 */
id: string | null,
/**
 * How a sentence names it.
 */
noun: NounPhrase | null,
/**
 * Whether it is what the player would now strike with.
 */
readied: boolean,
/**
 * Such as `range_optimal`, `range_too_far` or `range_empty`.
 */
status: Phrase,
/**
 * The varns to approach to be in its optimal band or, if negative, to retreat. It is 0 if the weapon is empty.
 */
approach: number, };
