//! The live values of a game, and which of them play has changed.

use serde::Serialize;

use crate::game::Game;
use crate::model::field::Access;
use crate::model::{Field, Id, Value, key, kinds};
use crate::view::name_of;
use crate::world::World;
use crate::world::state::Datum;

const MOST_RECORDS: usize = 200;
const MOST_STATE_ENTRIES: usize = 2000;
const LONGEST_VALUE: usize = 2000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inspection {
    /// Those that fit the search: what is in the player's room first, then what play has changed.
    pub records: Vec<RecordName>,
    pub left_out: usize,
    /// Of the chosen record, unless there is no such record.
    pub fields: Option<Vec<FieldView>>,
    pub state: Vec<FieldView>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordName {
    pub id: String,
    pub kind: String,
    pub name: String,
    pub is_changed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldView {
    pub name: String,
    pub value: String,
    /// What the files give, if play has changed that.
    pub was: Option<String>,
    pub meaning: String,
}

pub fn inspect(game: &Game, search: &str, chosen: &str) -> Inspection {
    let world = game.world();
    let search = search.trim().to_lowercase();
    let mut ids = world.ids();
    ids.extend(
        [Id::PLAYER, Id::ADVENTURE].into_iter().filter(|id| !world.model.order.contains(id)),
    );
    let records = ids.into_iter().filter_map(|id| {
        let record = RecordName {
            id: world.directory.name(id).into(),
            kind: world.schema().kind_name(world.kind(id)?).into(),
            name: name_of(world, id),
            // Otherwise all that the player has passed would be marked.
            is_changed: world
                .changed(id)
                .iter()
                .any(|field| field != Field::SEEN && was(world, id, field).is_some()),
        };
        let fits = [&record.id, &record.kind, &record.name]
            .iter()
            .any(|it| it.to_lowercase().contains(&search));
        let is_here = id == world.here()
            || world.is(id, kinds::THING) && world.room_of(id) == Some(world.here());
        fits.then_some(((id != Id::PLAYER, !is_here, !record.is_changed), record))
    });
    let mut records: Vec<_> = records.collect();
    records.sort_by_key(|(order, _)| *order);
    Inspection {
        left_out: records.len().saturating_sub(MOST_RECORDS),
        records: records.into_iter().take(MOST_RECORDS).map(|(_, record)| record).collect(),
        fields: world.directory.find(chosen).and_then(|id| fields(world, id)),
        state: state(world),
    }
}

fn shown(world: &World, value: &Value) -> String {
    let text = value.show(&world.directory);
    let kept = text.floor_char_boundary(LONGEST_VALUE);
    text[..kept].to_owned() + if kept < text.len() { "…" } else { "" }
}

/// Wounds are the engine's own field, which scripts know as `health`.
fn is_shown(world: &World, field: Field) -> bool {
    world.schema().spec(field).access != Access::Engine
        || [Field::WOUNDS, Field::DEAD].contains(&field)
}

fn was(world: &World, id: Id, field: Field) -> Option<String> {
    let (now, in_file) = (world.value(id, field), world.file_value(id, field));
    let is_blank = |value: &Value| value.is_nil() || *value == 0.into() || *value == false.into();
    let is_changed = world.changed(id).contains(field)
        && now != *in_file
        && !(is_blank(&now) && is_blank(in_file));
    (is_changed && is_shown(world, field)).then(|| shown(world, in_file))
}

fn fields(world: &World, id: Id) -> Option<Vec<FieldView>> {
    let schema = world.schema();
    let view = |field| match field {
        Field::WOUNDS if world.is(id, kinds::CREATURE) => FieldView {
            name: "health".into(),
            value: world.health(id).to_string(),
            was: was(world, id, field).map(|_| world.hardiness(id).to_string()),
            meaning: "Its hardiness, less its wounds.".into(),
        },
        _ => FieldView {
            name: schema.name(field).into(),
            value: shown(world, &world.value(id, field)),
            was: was(world, id, field),
            meaning: schema.spec(field).meaning.into(),
        },
    };
    let fields = schema.fields_of(world.kind(id)?).filter(|&field| is_shown(world, field));
    let fields = fields.filter(|&field| {
        world.has(id, field)
            || was(world, id, field).is_some()
            || field == Field::WOUNDS && world.is(id, kinds::CREATURE)
    });
    Some(fields.map(view).collect())
}

fn state(world: &World) -> Vec<FieldView> {
    let mut budget = 50 * MOST_STATE_ENTRIES;
    let now = Datum::Table(world.state.clone()).snapshot(0, &mut budget);
    let mut entries = Vec::new();
    compare(world, "state", [&now, world.get(Id::ADVENTURE, key::INITIAL_STATE)], &mut entries);
    entries
}

/// Adds a line for each plain value in a table, as it is now or as it was once the scripts had loaded.
fn compare(world: &World, path: &str, [now, initial]: [&Value; 2], entries: &mut Vec<FieldView>) {
    let keys = [now, initial].into_iter().filter_map(Value::table).flat_map(|table| table.keys());
    for key in std::collections::BTreeSet::from_iter(keys) {
        let name = match key.to_value() {
            Value::Text(name) => format!("{path}.{name}"),
            other => format!("{path}[{}]", shown(world, &other)),
        };
        let values @ [now, initial] = [now, initial].map(|table| table.at(key.clone()));
        if entries.len() >= MOST_STATE_ENTRIES {
            return;
        } else if now.table().is_some_and(|table| !table.is_empty()) {
            compare(world, &name, values, entries);
        } else {
            let was = (now != initial).then(|| shown(world, initial));
            entries.push(FieldView { name, value: shown(world, now), was, meaning: String::new() });
        }
    }
}
