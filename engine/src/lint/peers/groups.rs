//! The ways in which records can be alike: by `type`, by `like`, or by one of the author's own columns.

use std::collections::BTreeMap;

use crate::lint::Lint;
use crate::model::{Field, Id, Key, Kind, Value, key};

/// The fewest records in a group that one is judged against, itself included.
pub const SMALLEST_GROUP: usize = 4;
/// Only this many keys of `data` are tried, since it can have any number.
const MOST_DATA_KEYS: usize = 16;

/// One way to sort the records of a kind into groups.
pub struct Grouping {
    pub field: Field,
    pub groups: Vec<Group>,
}

pub struct Group {
    /// What its members share, such as "tier 1".
    pub label: String,
    /// Indices into the records.
    pub members: Vec<usize>,
}

pub fn all(lint: &Lint<'_>, kind: Kind, records: &[Id]) -> Vec<Grouping> {
    let model = lint.model();
    let schema = model.schema();
    let by = |field, name: &str, value_of: &dyn Fn(Id) -> Value| {
        let mut groups = BTreeMap::<GroupKey, Vec<usize>>::new();
        for (index, &id) in records.iter().enumerate() {
            if let Some(key) = GroupKey::of(&value_of(id)) {
                groups.entry(key).or_default().push(index);
            }
        }
        let group = |members: Vec<usize>| Group {
            label: format!("{name} {}", value_of(records[members[0]]).show(&model.directory)),
            members,
        };
        Grouping {
            field,
            groups: groups
                .into_values()
                .filter(|members| members.len() >= SMALLEST_GROUP)
                .map(group)
                .collect(),
        }
    };
    let fields =
        schema.fields_of(kind).filter(|&field| !field.is_built_in() || field == Field::WEAPON_TYPE);
    let mut all: Vec<Grouping> = fields
        .map(|field| by(field, schema.name(field), &|id| model.value(id, field).clone()))
        .collect();
    all.push(by(Field::LIKE, "like", &|id| {
        model.get(id, key::LIKE).or(lint.parents.contains(&id).then_some(id)).into()
    }));
    // The first record stands for all, since a table gives every row the same columns.
    let data = records.iter().find_map(|&id| model.get(id, key::DATA).table());
    for key in data.into_iter().flat_map(|table| table.keys()).take(MOST_DATA_KEYS) {
        let name = format!("data.{}", key.to_value().show(&model.directory));
        all.push(by(Field::DATA, &name, &|id| model.get(id, key::DATA).at(key.clone()).clone()));
    }
    all.retain(|grouping| !grouping.groups.is_empty());
    all
}

/// A value that records can be grouped by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum GroupKey {
    Plain(Key),
    Fraction(u64),
    Code(&'static str),
}

impl GroupKey {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self::Fraction(number.to_bits())),
            Value::Code(code) => Some(Self::Code(code.name)),
            _ => Key::from_value(value).map(Self::Plain),
        }
    }
}
