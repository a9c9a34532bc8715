//! The items that no author declares: one for each entry of a room's `scenery`, and loose coins.
//! As records, they need no rules of their own.

use std::sync::Arc;

use crate::format::Switch;
use crate::model::{
    Field, FieldSet, Id, Kind, Model, Record, SCENERY_PREFIX, Value, defaults, key,
};

pub fn add(model: &mut Model) {
    let rooms = model.iter().map(|(id, record)| (id, record.get(key::SCENERY).clone()));
    let rooms: Vec<(Id, Value)> = rooms.filter(|(_, scenery)| !scenery.is_nil()).collect();
    for (room, scenery) in rooms {
        for (names, description) in scenery.table().into_iter().flatten() {
            let names = names.to_value();
            let names = names.str().unwrap_or_default();
            let id = format!("{SCENERY_PREFIX}{}.{names}", model.directory.name(room))
                .replace(char::is_whitespace, "_");
            let mut names = names.split('|').map(|name| Value::from(name.trim()));
            let fields = [
                (Field::NAME, names.next().unwrap_or_default()),
                (Field::SYNONYMS, Value::list(names)),
                (Field::DESCRIPTION, description.clone()),
                (Field::LOCATION, room.into()),
                (Field::FIXED, true.into()),
                (Field::LISTED, false.into()),
                (Field::SEEN, true.into()),
            ];
            add_item(model, &id, fields);
        }
    }
    if model.format.has(Switch::MoneyGoesToPurse) {
        let fields = [
            (Field::NAME, "gold coin".into()),
            (Field::SYNONYMS, Value::list(["money".into()])),
            (Field::MONEY, true.into()),
            (Field::WORTH, 1.into()),
            (Field::WEIGHT, 0.into()),
            (Field::SEEN, true.into()),
        ];
        model.coins = Some(add_item(model, "coins@player", fields));
    }
}

fn add_item<const N: usize>(model: &mut Model, name: &str, fields: [(Field, Value); N]) -> Id {
    let directory = Arc::make_mut(&mut model.directory);
    let id = directory.intern(name);
    directory.set_kind(id, Some(Kind::Item));
    let schema = directory.schema.clone();
    let mut values = schema.blank(Kind::Item);
    let mut written = FieldSet::EMPTY;
    for (field, value) in fields {
        values[field.slot()] = value;
        written.insert(field);
    }
    defaults::derive(Kind::Item, &mut values, written);
    model.records.resize(directory.len(), None);
    let record = Record {
        kind: Kind::Item,
        schema,
        values: values.into(),
        written,
        copy_of: None,
        is_generated: true,
    };
    // Two keys of `scenery` that differ only in their spaces have one id.
    if model.records[id.index()].replace(record).is_none() {
        model.order.push(id);
    }
    id
}
