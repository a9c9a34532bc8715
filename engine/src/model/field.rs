//! How a field is described. The descriptions themselves are in `fields.rs`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::fields::SPECS;
use super::{Code, Directory, Kind, Kinds, System, Value, defaults};
use crate::diagnostic::suggest::normalize_name;
use crate::dice::Dice;
use crate::limits;

/// A field of any type, for code that treats all fields alike. Rules use a [`super::FieldKey`].
/// The [`super::Schema`] describes it, since it may be one that the adventure declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field(u16);

/// The description of one field.
#[derive(Clone, Copy)]
pub struct Spec<'a> {
    /// A dot makes it part of a group, which authors write as a table: `skills.axe`.
    pub name: &'a str,
    pub kinds: Kinds,
    pub access: Access,
    pub ty: Type,
    pub fallback: Fallback,
    pub meaning: &'a str,
}

impl<'a> Spec<'a> {
    /// The key under which a record writes it. For a member of a group, that is the group's name.
    pub fn top_name(self) -> &'a str {
        self.name.split_once('.').map_or(self.name, |(group, _)| group)
    }
}

/// Who may read and write a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Written in tables, and read and written by scripts.
    Table,
    /// Written in tables. It shapes loading, so scripts only read it.
    Fixed,
    /// Exists only in play, where scripts read and write it.
    Play,
    /// Internal to the engine. It is saved, but has no public name.
    Engine,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::enum_variant_names, reason = "the tables say `damage_type` and `weapon_type`")]
pub enum Type {
    Bool,
    Int(i32, i32),
    /// A whole number, or one of these words.
    IntOr(i32, i32, &'static [Code]),
    Multiplier,
    /// Any number between two bounds.
    Number(f64, f64),
    /// A number of hundredths between two bounds, which may be written with `%`.
    Percent(f64, f64),
    /// One of the choices that this custom field declares.
    OneOf(Field),
    /// A list of what this custom field declares.
    List(Field),
    Dice,
    Text,
    Texts,
    Code(&'static [Code]),
    Codes(&'static [Code]),
    /// One of the system's codes, or a name that a script registered.
    Tactic(System),
    Ref(Kinds),
    Refs(Kinds),
    /// Action points, to the nearest tenth.
    Points,
    /// Names of special moves.
    Moves,
    Walls,
    /// A lower and an upper bound, each from 0 to 1.
    Interval,
    Exits,
    /// A table of named routes, for the simulator.
    Routes,
    /// A table from warning codes to lint levels.
    Levels,
    /// One of the adventure's `damage_types`.
    DamageType,
    /// A stock type of weapon, or one that the adventure declares.
    WeaponType,
    Keyed(Keyed),
    /// Any plain value or table, as in `data`.
    Free,
}

/// A table whose entries are written, inherited and kept one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyed {
    /// From a damage type to a multiplier, which may have a condition.
    Resistances,
    /// From a damage type to dice.
    DamageDice,
    /// From the name of a creature's statistic to what is added to it.
    Bonuses,
    /// From the name of a creature's declared number to what is taken from it.
    Costs,
    /// From a slot's name to how many garments it takes.
    Slots,
    /// From an action's name to text.
    Responses,
    /// From names, joined by `|`, to a description.
    Scenery,
    /// From what happens in a fight to text.
    FightText,
}

impl Type {
    /// Whether it is a table whose entries count separately, in inheritance and on reload.
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Exits | Self::Free | Self::Keyed(_))
    }

    pub fn is_flag(self) -> bool {
        matches!(self, Self::Bool)
    }

    /// Whether it takes numbers that need not be whole.
    pub fn takes_fractions(self) -> bool {
        matches!(self, Self::Multiplier | Self::Points | Self::Number(..) | Self::Percent(..))
    }
}

/// A field's default.
#[derive(Clone, Copy, Debug)]
pub enum Fallback {
    Unset,
    Required,
    /// Computed from other fields. The text says how, for the manual.
    Derived(&'static str),
    Yes,
    No,
    Whole(i32),
    Times(f64),
    Word(&'static Code),
}

impl Fallback {
    /// Describes the default, for the manual and editors.
    pub fn in_words(self) -> String {
        match self {
            Self::Unset => String::new(),
            Self::Required => "required".into(),
            Self::Derived(words) => words.into(),
            plain => format!("`{}`", plain.value().show(&Directory::default())),
        }
    }

    pub fn value(self) -> Value {
        match self {
            Self::Unset | Self::Required | Self::Derived(_) => Value::Nil,
            Self::Yes => true.into(),
            Self::No => false.into(),
            Self::Whole(number) => number.into(),
            Self::Times(number) => Value::Number(number),
            Self::Word(code) => Value::Code(code),
        }
    }
}

/// Those that an adventure declares, and one for each of its spells and types of weapon.
pub const MOST_CUSTOM_FIELDS: usize =
    limits::FIELDS.most + limits::SPELLS.most + limits::WEAPON_TYPES.most;

/// What `[lints]` can do with a warning.
pub const LEVELS: [&str; 3] = ["allow", "warn", "deny"];

pub const BARE_HANDS: Dice = Dice::new(1, 2);
pub const CLAWS: Dice = Dice::new(1, 4);

/// The slot of each built-in field in a record, and the number of slots that each kind needs.
/// Fields that never occur on the same kind share a slot, so a room has no space for a monster's
/// fields.
const LAYOUT: ([u8; SPECS.len()], [u8; Kind::LAYOUTS]) = {
    let mut slots = [0; SPECS.len()];
    let mut sizes = [0; Kind::LAYOUTS];
    let mut taken = [0 as Kinds; SPECS.len()];
    let mut field = 0;
    while field < SPECS.len() {
        let mut slot = 0;
        while taken[slot] & SPECS[field].kinds != 0 {
            slot += 1;
        }
        taken[slot] |= SPECS[field].kinds;
        slots[field] = slot as u8;
        let mut kind = 0;
        while kind < Kind::LAYOUTS {
            if SPECS[field].kinds >> kind & 1 == 1 && sizes[kind] <= slot as u8 {
                sizes[kind] = slot as u8 + 1;
            }
            kind += 1;
        }
        field += 1;
    }
    (slots, sizes)
};

impl Field {
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_built_in(self) -> bool {
        self.index() < SPECS.len()
    }

    /// The description of a built-in field. Like `name` and `slot`, it panics for a custom field:
    /// ask the schema for those.
    pub const fn built_in_spec(self) -> &'static Spec<'static> {
        &SPECS[self.index()]
    }

    pub const fn name(self) -> &'static str {
        self.built_in_spec().name
    }

    pub const fn slot(self) -> usize {
        LAYOUT.0[self.index()] as usize
    }

    pub(super) fn built_in_slots(kind: Kind) -> usize {
        LAYOUT.1[kind.layout()].into()
    }

    /// Whether play writes this field only to [`super::Stats`]. Other stats are also written to the
    /// record's values, because a tactic may be a script's name, and defaults are computed from
    /// those values.
    #[inline]
    pub fn is_only_in_stats(self) -> bool {
        const ONLY_IN_STATS: [bool; SPECS.len()] = {
            let mut is_only = [false; SPECS.len()];
            let mut index = 0;
            while index < SPECS.len() {
                let field = Field::at(index);
                let is_tactic =
                    matches!(field.built_in_spec().ty, Type::Tactic(_) | Type::WeaponType);
                is_only[index] =
                    field.is_stat() && !is_tactic && !defaults::affects_defaults(field);
                index += 1;
            }
            is_only
        };
        self.is_built_in() && ONLY_IN_STATS[self.index()]
    }

    /// Whether authors can write it in a record.
    pub fn is_in_tables(self) -> bool {
        !self.is_built_in() || matches!(self.built_in_spec().access, Access::Table | Access::Fixed)
    }

    /// Finds a field under any of its spellings: `min_range`, `MinRange`, `NwMinRange`.
    pub(super) fn find_built_in(kind: Kind, name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<HashMap<String, Vec<Field>>> = LazyLock::new(|| {
            let mut by_name = HashMap::<String, Vec<Field>>::new();
            for &field in Field::BUILT_IN {
                let normalized = normalize_name(field.name());
                let short = normalized.strip_prefix("natural").map(|rest| format!("nw{rest}"));
                let mut names = vec![field.name().to_owned(), normalized];
                names.dedup();
                for name in names.into_iter().chain(short) {
                    by_name.entry(name).or_default().push(field);
                }
            }
            by_name
        });
        let named = BY_NAME.get(name).or_else(|| BY_NAME.get(&normalize_name(name)))?;
        named.iter().copied().find(|field| kind.is_in(field.built_in_spec().kinds))
    }

    /// The group and the member of a dotted name.
    pub fn group(self) -> Option<(&'static str, &'static str)> {
        SPECS.get(self.index())?.name.split_once('.')
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldSet([u64; (SPECS.len() + MOST_CUSTOM_FIELDS).div_ceil(64)]);

impl FieldSet {
    pub const EMPTY: Self = Self([0; _]);

    /// The fields that play keeps in [`super::Stats`].
    pub const STATS: Self = {
        let mut stats = Self::EMPTY;
        let mut index = 0;
        while index < Field::BUILT_IN.len() {
            if Field::BUILT_IN[index].is_stat() {
                stats.insert(Field::BUILT_IN[index]);
            }
            index += 1;
        }
        stats
    };

    #[inline]
    pub fn contains(self, field: Field) -> bool {
        self.0[field.index() / 64] >> (field.index() % 64) & 1 == 1
    }

    pub const fn insert(&mut self, field: Field) {
        self.0[field.index() / 64] |= 1 << (field.index() % 64);
    }

    pub fn remove(&mut self, field: Field) {
        self.0[field.index() / 64] &= !(1 << (field.index() % 64));
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn iter(self) -> impl Iterator<Item = Field> {
        let mut left = self;
        std::iter::from_fn(move || {
            let word = left.0.iter().position(|&bits| bits != 0)?;
            let field = Field::at(word * 64 + left.0[word].trailing_zeros() as usize);
            left.remove(field);
            Some(field)
        })
    }
}
