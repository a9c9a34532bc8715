//! What a reload changed, and what play kept in place of the files' values.

use serde::Serialize;

use super::id_of;
use crate::model::{Coded, Field, Id, Key, NamedPosition, Record, Value, key};
use crate::world::{World, overlay};

/// What a reload did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Receipt {
    /// The files that differ from the last version that loaded.
    pub files: Vec<String>,
    /// Records in definition order, then deletions, then the rest.
    pub changes: Vec<Change>,
}

/// One entry of a [`Receipt`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// A new record.
    #[non_exhaustive]
    Added {
        /// Its id.
        id: String,
        /// Its kind, such as `monster`.
        record: String,
    },
    /// A record that is gone.
    #[non_exhaustive]
    Deleted {
        /// Its id.
        id: String,
        /// Its kind.
        record: String,
    },
    /// A record in which something was retyped.
    #[non_exhaustive]
    Edited {
        /// Its id.
        id: String,
        /// Its id before, if that was another.
        renamed_from: Option<String>,
        /// What was retyped.
        fields: Vec<FieldChange>,
        /// The fields in which play's value still stands.
        kept: Vec<KeptField>,
        /// The wounds that it keeps.
        wounds: i32,
        /// Whether it stays dead.
        dead: bool,
    },
    /// A tactic, plan, move or policy that a script has newly registered.
    #[non_exhaustive]
    Registered {
        /// Its name.
        name: String,
        /// What it is for, such as `travel` or `move`.
        system: &'static str,
        /// Whether it stands beside built-in codes, as a tactic or a policy does.
        tactic: bool,
    },
    /// The adventure's own stock messages differ.
    Messages,
}

/// A field that was retyped. Values are as an author would write them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldChange {
    /// Its name, such as `damage` or `exits.north`.
    pub field: String,
    /// The old value.
    pub before: String,
    /// The new one.
    pub after: String,
}

/// A field that play has changed, and that the edit left alone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct KeptField {
    /// Its name.
    pub field: String,
    /// Its value in the game.
    pub value: String,
    /// Its value in the files.
    pub in_file: String,
}

impl Receipt {
    pub(crate) fn of(files: &[&str], old: &World, new: &World) -> Self {
        let is_declared = |(_, record): &(Id, &Record)| record.is_declared();
        let mut changes = Vec::new();
        for (id, record) in new.model.iter().filter(is_declared) {
            changes.extend(
                match old.model.record(id).filter(|before| before.kind == record.kind) {
                    Some(_) => edit(old, new, id),
                    None => Some(Change::Added {
                        id: id_of(new, id),
                        record: new.schema().kind_name(record.kind).into(),
                    }),
                },
            );
        }
        for (id, record) in old.model.iter().filter(is_declared).filter(|&(id, _)| !new.exists(id))
        {
            changes.push(Change::Deleted {
                id: id_of(old, id),
                record: old.schema().kind_name(record.kind).into(),
            });
        }
        for (key, name) in &new.model.tactics {
            if !old.model.tactics.contains_key(key) {
                let (system, _) = key;
                changes.push(Change::Registered {
                    name: name.to_string(),
                    system: system.name(),
                    tactic: !system.codes().is_empty(),
                });
            }
        }
        changes.extend((old.model.messages != new.model.messages).then_some(Change::Messages));
        Self { files: files.iter().map(|&path| path.into()).collect(), changes }
    }
}

/// Returns how a record was edited, or `None` if it is unchanged.
fn edit(old: &World, new: &World, id: Id) -> Option<Change> {
    let is_renamed = old.directory.name(id) != new.directory.name(id);
    let fields = retyped_fields(old, new, id)?;
    (is_renamed || !fields.is_empty()).then(|| Change::Edited {
        id: id_of(new, id),
        renamed_from: is_renamed.then(|| id_of(old, id)),
        fields,
        kept: kept_fields(new, id),
        wounds: new.get(id, key::WOUNDS),
        dead: new.get(id, key::DEAD),
    })
}

fn retyped_fields(old: &World, new: &World, id: Id) -> Option<Vec<FieldChange>> {
    let before = old.model.record(id)?;
    let after = new.model.record(id)?;
    let change = |field: String, was: &Value, is: &Value| FieldChange {
        field,
        before: was.show(&old.directory),
        after: is.show(&new.directory),
    };
    let mut changes = Vec::new();
    for field in before.written.union(after.written).iter().filter(|&it| it != Field::RENAMED_FROM)
    {
        let was = before.value(field);
        let is = after.value(field);
        let has_overruled_play = old.value(id, field) != new.value(id, field);
        if before.written_value(field) == after.written_value(field)
            || was == is && !has_overruled_play
        {
            continue;
        }
        if new.schema().spec(field).ty.has_keys() {
            for key in overlay(was, is).table().into_iter().flat_map(|entries| entries.keys()) {
                let name =
                    format!("{}.{}", new.schema().name(field), key.to_value().show(&new.directory));
                changes.push(change(name, entry(was, key), entry(is, key)));
            }
        } else {
            let was = if was == is { &old.value(id, field) } else { was };
            changes.push(change(new.schema().name(field).into(), was, is));
        }
    }
    // A new declaration can give a value another type, and leave it reading the same.
    changes.retain(|change| change.before != change.after);
    Some(changes)
}

/// Returns a table's entry. An exit that has only `to` is shortened to its destination.
fn entry<'a>(table: &'a Value, key: &Key) -> &'a Value {
    let value = table.at(key.clone());
    let is_plain_exit = value.table().is_some_and(|it| it.len() == 1) && !value.at("to").is_nil();
    if is_plain_exit { value.at("to") } else { value }
}

fn kept_fields(world: &World, id: Id) -> Vec<KeptField> {
    let differs = |&field: &Field| {
        let in_file = world.file_value(id, field);
        let is_a_roll = match field {
            Field::FRIENDLINESS => in_file.int().is_some(),
            Field::POSITION => NamedPosition::of(in_file) == Some(NamedPosition::Random),
            _ => false,
        };
        field.is_in_tables() && !is_a_roll && *in_file != world.value(id, field)
    };
    let kept = |field: Field| KeptField {
        field: world.schema().name(field).into(),
        value: world.value(id, field).show(&world.directory),
        in_file: world.file_value(id, field).show(&world.directory),
    };
    world.changed(id).iter().filter(differs).map(kept).collect()
}
