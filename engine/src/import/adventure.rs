//! What the readers produce. Records keep Eamon's numbers, and may refer to missing records.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use crate::model::{Field, NamedPosition, Placement, Side, Tone, Wear};

pub type Number = i64;
pub type Records<T> = BTreeMap<Number, T>;

#[derive(Default)]
pub struct Adventure {
    /// The program that the source was made for.
    pub system: &'static str,
    pub common: Common,
    pub author: String,
    pub intro: Vec<String>,
    pub rooms: Records<Room>,
    pub artifacts: Records<Artifact>,
    pub monsters: Records<Monster>,
    pub effects: Records<Effect>,
    pub hints: Records<Hint>,
    /// How many pairs of identical door faces were merged into one door.
    pub joined_doors: usize,
    /// The first room, where the source says.
    pub start: Option<Number>,
    /// A sentence for each damaged or blank record that is left out.
    pub skipped: Vec<String>,
    pub original: Option<Original>,
}

/// The programs of a disk.
pub struct Original {
    /// Each one's path and text.
    pub listings: Vec<(String, String)>,
    /// Whether the game itself is among them.
    pub has_game: bool,
    /// In words, the lines that deal with each record.
    pub mentions: BTreeMap<(Sort, Number), String>,
    /// The same for the lines that end the game.
    pub endings: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Room,
    Artifact,
    Effect,
    Monster,
}

impl Adventure {
    pub fn has_positions(&self) -> bool {
        self.rooms.values().any(|room| room.length.is_some())
    }
}

/// Adds a record. One whose number is missing or taken gets a number that nothing refers to.
pub fn add_record<T>(records: &mut Records<T>, number: Option<Number>, record: T) -> Number {
    const UNNUMBERED: Number = 1_000_000;
    let spare = records.keys().next_back().map_or(0, |last| last + 1).max(UNNUMBERED);
    let number = number.filter(|number| !records.contains_key(number)).unwrap_or(spare);
    records.insert(number, record);
    number
}

/// The fields that every record has. An effect's text is in `description`, and a hint's question in
/// `name`.
#[derive(Clone, Default, PartialEq)]
pub struct Common {
    pub name: String,
    pub description: String,
    pub synonyms: Vec<String>,
    /// Empty for a proper name, and `None` where the source does not say.
    pub article: Option<String>,
    /// Values that Varn has no field for. They are written to the record's `data`.
    pub data: Map<String, Json>,
    pub notes: Vec<Note>,
}

impl Common {
    pub fn keep_in_data(&mut self, key: &str, value: Option<impl Into<Json>>) {
        self.data.extend(value.map(|value| (key.into(), value.into())));
    }

    /// Keeps any combat code but 0, which is how Varn always fights, and -2, which becomes
    /// `never_fights`.
    pub fn keep_combat_code_in_data(&mut self, code: Option<i64>) {
        self.keep_in_data("combat_code", code.filter(|code| !matches!(code, 0 | -2)));
    }

    pub fn replace_lua_stubs(&mut self, with: &str) {
        for lua_stub in self.notes.iter_mut().filter_map(|note| note.lua_stub.as_mut()) {
            *lua_stub = with.into();
        }
    }

    pub fn note_change(&mut self, text: impl Into<String>) {
        self.notes.push(Note::change(text));
    }

    pub fn note_script_needed(&mut self, text: impl Into<String>, lua_stub: impl Into<String>) {
        self.notes.push(Note::script_needed(text, lua_stub));
    }
}

/// Something that the author should know about a record.
#[derive(Clone, PartialEq)]
pub struct Note {
    pub text: String,
    /// For behaviour that was in the original's code, Lua to start from. `$id` stands for the
    /// record's id.
    pub lua_stub: Option<String>,
}

impl Note {
    pub fn change(text: impl Into<String>) -> Self {
        Self { text: text.into(), lua_stub: None }
    }

    pub fn script_needed(text: impl Into<String>, lua_stub: impl Into<String>) -> Self {
        Self { text: text.into(), lua_stub: Some(lua_stub.into()) }
    }
}

pub const BRING_ONSTAGE: &str = "on(\"start\", function() world.$id.location = player.room end)";

#[derive(Default)]
pub struct Room {
    pub common: Common,
    pub is_dark: bool,
    pub dark_name: String,
    pub dark_description: String,
    pub length: Option<i64>,
    pub exits: Vec<Exit>,
}

#[derive(Default)]
pub struct Exit {
    pub direction: String,
    /// A room, 0 for nowhere, [`WAY_OUT`], or another negative number for the original's code.
    pub to: Number,
    pub door: Option<Number>,
    pub effect: Option<Number>,
    pub arrive: Option<i64>,
    /// Whether the player must look around to find it.
    pub is_secret: bool,
    /// What is known of one that only the original's code could take, as a predicate.
    pub special: Option<String>,
}

pub const WAY_OUT: Number = -999;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    #[default]
    Offstage,
    Player,
    Room(Number),
    Monster(Number),
    Artifact(Number),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    At(i64),
    NamedPosition(NamedPosition),
}

/// Dice and sides, either of which may be 0 or negative.
pub type Roll = (i64, i64);

/// Combat fields that mean the same in both systems, with their values as the source spells them.
pub type CombatFields = Vec<(Field, String)>;

#[derive(Clone, Default, PartialEq)]
pub struct Artifact {
    pub common: Common,
    pub place: Place,
    pub placement: Option<Placement>,
    pub position: Option<Position>,
    pub weight: Option<i64>,
    pub value: Option<i64>,
    pub is_money: bool,
    pub is_fixed: bool,
    pub is_scenery: bool,
    pub is_skipped_by_get_all: bool,
    pub is_embedded: bool,
    pub is_hidden: bool,
    /// Whether looking around the room finds it, as well as naming it.
    pub is_found_by_looking: bool,
    pub is_worn: bool,
    pub is_door: bool,
    pub other_face: Option<Number>,
    pub holds: Vec<Placement>,
    pub capacity: Option<i64>,
    pub max_items: Option<i64>,
    /// `None` for a thing that neither opens nor closes.
    pub is_open: Option<bool>,
    /// Negative if no key opens it.
    pub key: Option<Number>,
    pub strength: Option<i64>,
    /// Whether OPEN works although it has a strength.
    pub opens_without_force: bool,
    pub fuel: Option<Supply>,
    pub food: Option<Food>,
    pub is_readable: bool,
    pub effects: Vec<Number>,
    pub open_effect: Option<Number>,
    pub garment: Option<Garment>,
    pub captive: Option<Number>,
    pub guard: Option<Number>,
    pub disguises: Option<Number>,
    pub weapon: Option<Weapon>,
}

impl Artifact {
    pub fn set_weight(&mut self, weight: Option<i64>) {
        self.is_fixed |= weight.is_some_and(|weight| weight > 900 || weight == -999);
        self.weight = weight;
    }

    pub fn add_effects(&mut self, first: Option<Number>, count: Option<i64>) {
        const MAX_EFFECTS: i64 = 1000;
        let count = count.unwrap_or(1).clamp(1, MAX_EFFECTS);
        self.effects.extend(first.into_iter().flat_map(|first| first..first + count));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    Endless,
    Of(i64),
}

impl Supply {
    pub fn fuel(turns: i64) -> Self {
        if turns == -1 { Self::Endless } else { Self::Of(turns) }
    }

    pub fn servings(count: i64) -> Self {
        if count == 9999 { Self::Endless } else { Self::fuel(count) }
    }
}

#[derive(Clone, PartialEq)]
pub struct Food {
    pub is_drink: bool,
    pub servings: Supply,
    /// Negative dice harm.
    pub heals: Roll,
}

#[derive(Clone, PartialEq)]
pub struct Garment {
    pub wear: Wear,
    pub armor: Option<i64>,
    pub burden: Option<i64>,
}

impl Garment {
    /// From Eamon's armour class.
    pub fn of_class(class: i64) -> Self {
        let (wear, armor) = match class {
            ..=0 => (Wear::Clothing, None),
            1 => (Wear::Shield, None),
            2 | 3 => (Wear::Leather, None),
            4 | 5 => (Wear::Chain, None),
            6 | 7 => (Wear::Plate, None),
            _ => (Wear::Magic, Some(class / 2 + 2)),
        };
        Self { wear, armor, burden: None }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Weapon {
    /// From 1, in the order axe, bow, club, spear, sword.
    pub sort: i64,
    pub damage: Roll,
    pub complexity: Option<i64>,
    pub attack_bonus: Option<i64>,
    pub hands: Option<i64>,
    pub is_magic: bool,
    pub combat_fields: CombatFields,
}

impl Weapon {
    /// For odds that count in full. Varn adds half of `complexity`, from -50 to 25, so `attack_bonus` takes what
    /// lies beyond those.
    pub fn with_full_odds(odds: i64) -> Self {
        let from_complexity = odds.clamp(-50, 25);
        Self {
            complexity: Some(2 * from_complexity),
            attack_bonus: Some(odds - from_complexity).filter(|&rest| rest != 0),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy)]
pub enum Friendliness {
    Always(Side),
    Chance(i64),
}

#[derive(Default)]
pub struct Monster {
    pub common: Common,
    pub plural: String,
    pub place: Place,
    pub position: Option<Position>,
    pub hardiness: i64,
    pub agility: i64,
    pub count: Option<i64>,
    pub attacks: Option<i64>,
    pub armor: Option<i64>,
    pub courage: Option<i64>,
    pub attack_bonus: Option<i64>,
    pub defense_bonus: Option<i64>,
    pub damage_bonus: Option<i64>,
    pub friendliness: Option<Friendliness>,
    pub stays_put: bool,
    pub never_fights: bool,
    /// 0 for natural weapons, and negative for none at all.
    pub weapon: Number,
    /// Whether the members of a group take the weapons that are numbered after the first.
    pub shares_out_weapons: bool,
    /// Whether it starts with its best weapon readied, whichever `weapon` names.
    pub readies_best_weapon: bool,
    pub natural_damage: Option<Roll>,
    pub body: Option<Number>,
    pub combat_fields: CombatFields,
}

#[derive(Default)]
pub struct Effect {
    pub common: Common,
    pub tone: Option<Tone>,
    pub next: Option<Number>,
    pub is_inline: bool,
    /// Whether its text was written out in another record that called for it.
    pub is_copied: bool,
}

#[derive(Default)]
pub struct Hint {
    pub common: Common,
    pub answers: Vec<String>,
    pub is_inactive: bool,
}
