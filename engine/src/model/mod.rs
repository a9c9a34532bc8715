//! An adventure as its files describe it: immutable records.

mod ap;
mod codes;
pub mod condition;
pub mod defaults;
pub mod exit;
pub mod field;
mod field_key;
mod fields;
mod fight_words;
mod id;
pub mod markup;
mod message;
mod messages;
mod noun;
mod ruleset;
mod schema;
mod spell;
mod summary;
mod value;
mod verb;
mod verbs;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::format::Format;

pub use ap::Ap;
pub use codes::*;
pub use field::{Field, FieldSet};
pub use field_key::{FieldKey, FieldType};
pub use fields::{MOST_GOLD, Stats, key};
pub use fight_words::{BLOW_PARAMS, FIGHT_TEXTS, Force};
pub use id::{Directory, Id, Kind, Kinds, SCENERY_PREFIX, SPELL_PREFIX, kinds, split_id};
pub use message::{Piece, Voice, pieces};
pub use messages::Msg;
pub use noun::{Noun, head_of, plural_of};
pub use ruleset::Features;
pub use schema::{CustomField, Schema};
pub use spell::Spell;
pub use summary::{Feature, Summary};
pub use value::{ENTRY_BYTES, Key, NIL, Table, Text, Value, is_list};
pub use verb::{Needs, Object, Slot};
pub use verbs::Verb;

pub const WEAPON_RANGES: [Field; 4] =
    [Field::MIN_RANGE, Field::OPTIMAL_MIN, Field::OPTIMAL_MAX, Field::MAX_RANGE];
pub const NATURAL_RANGES: [Field; 4] = [
    Field::NATURAL_MIN_RANGE,
    Field::NATURAL_OPTIMAL_MIN,
    Field::NATURAL_OPTIMAL_MAX,
    Field::NATURAL_MAX_RANGE,
];

pub const TRAVEL_RANGES: [Field; 2] = [Field::MIN_TRAVEL_RANGE, Field::MAX_TRAVEL_RANGE];

/// The tactics that scripts registered, by system and normalized name, with the name as written.
pub type Tactics = BTreeMap<(System, String), Text>;

/// What the rules need to know of a move that a script declared.
#[derive(Clone, Debug)]
pub struct SpecialMove {
    pub name: Text,
    pub needs_space: bool,
    pub ap: Ap,
}

#[derive(Default)]
pub struct Model {
    pub format: Format,
    pub directory: Arc<Directory>,
    /// Indexed by id. The entry is `None` if the record was deleted.
    pub records: Vec<Option<Record>>,
    /// Every record, in definition order.
    pub order: Vec<Id>,
    pub tactics: Tactics,
    /// The codes of the rules that scripts registered with `lint`.
    pub rule_codes: Vec<Problem>,
    /// The special moves, by normalized name.
    pub moves: BTreeMap<String, SpecialMove>,
    /// Replaced stock messages, each with its alternatives.
    pub messages: BTreeMap<Msg, Vec<Text>>,
    /// The spells that can be cast, with the stock ones first.
    pub spells: Vec<Spell>,
    /// The items that some exit names as its door.
    pub doors: BTreeSet<Id>,
    /// What gold is made from when it leaves a purse.
    pub coins: Option<Id>,
    /// If the player is a visiting character: what the ids of the things that they brought start with.
    pub character_prefix: Option<String>,
    /// For the Main Hall: the adventures to choose from.
    pub adventures: Value,
    pub summary: Summary,
}

impl Model {
    pub fn has_character(&self) -> bool {
        self.character_prefix.is_some()
    }

    pub fn record(&self, id: Id) -> Option<&Record> {
        self.records.get(id.index())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Record)> {
        self.order.iter().filter_map(|&id| Some((id, self.record(id)?)))
    }

    /// The records of these kinds that the author wrote, which leaves out copies of weapons, and scenery.
    pub fn declared(&self, kinds: Kinds) -> impl Iterator<Item = Id> {
        let is_wanted = move |record: &Record| record.kind.is_in(kinds) && record.is_declared();
        self.iter().filter(move |(_, record)| is_wanted(record)).map(|(id, _)| id)
    }

    /// Every warning that this adventure can get: the stock ones, then its own.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        Problem::warnings().chain(self.rule_codes.iter().copied())
    }

    pub fn schema(&self) -> &Schema {
        &self.directory.schema
    }

    pub fn get<T: FieldType>(&self, id: Id, key: FieldKey<T>) -> T::Read<'_> {
        T::read(self.value(id, key.field))
    }

    pub fn value(&self, id: Id, field: Field) -> &Value {
        self.record(id).map_or(&NIL, |record| record.value(field))
    }

    pub fn title(&self) -> &str {
        self.get(Id::ADVENTURE, key::TITLE).map_or("", |title| title)
    }

    /// Each former id that no record has now, with the record that claims it.
    pub fn renames(&self) -> impl Iterator<Item = (&str, Id)> {
        let records = self.iter().filter(|&(id, _)| id != Id::ADVENTURE);
        let claims = records.flat_map(|(id, record)| {
            record.get(key::RENAMED_FROM).members().filter_map(move |old| Some((old.str()?, id)))
        });
        claims.filter(|(old, _)| self.directory.find(old).is_none())
    }
}

#[derive(Clone)]
pub struct Record {
    pub kind: Kind,
    pub schema: Arc<Schema>,
    /// Indexed by [`Schema::slot`], with defaults and inheritance resolved.
    pub values: Arc<[Value]>,
    /// The fields that an author typed, here or in a record that this one is `like`.
    pub written: FieldSet,
    /// The weapon that this one copies, because several creatures ready it.
    pub copy_of: Option<Id>,
    /// Whether the loader made it: a room's `scenery`, or [`Model::coins`].
    pub is_generated: bool,
}

impl Record {
    /// Whether the author wrote it as a record.
    pub fn is_declared(&self) -> bool {
        self.copy_of.is_none() && !self.is_generated
    }

    pub fn get<T: FieldType>(&self, key: FieldKey<T>) -> T::Read<'_> {
        T::read(self.value(key.field))
    }

    #[inline]
    pub fn value(&self, field: Field) -> &Value {
        self.schema.slot(self.kind.bit(), field).map_or(&NIL, |slot| &self.values[slot])
    }

    /// The field's value if the author wrote it, or `None` if it is a default.
    pub fn written_value(&self, field: Field) -> Option<&Value> {
        self.written.contains(field).then(|| self.value(field))
    }
}
