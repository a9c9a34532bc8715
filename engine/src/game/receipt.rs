//! What a reload changed, and what play kept in place of the files' values.

use crate::model::field::Type;
use crate::model::{Coded, Field, Id, Key, Record, Spot, Value};
use crate::narrate::Line;
use crate::world::World;

const MOST_LINES: usize = 12;
const MOST_FILES: usize = 4;
/// A value longer than this is only said to have changed.
const LONGEST_VALUE: usize = 32;

pub fn write(paths: &[&str], old: &World, new: &World) -> Vec<Line> {
    let declared = |(_, record): &(Id, &Record)| record.copy_of.is_none();
    let mut lines = Vec::new();
    for (id, record) in new.model.iter().filter(declared) {
        let name = new.directory.name(id);
        match old.model.record(id).filter(|before| before.kind == record.kind) {
            Some(before) => lines.extend(
                edits(id, (old, before), (new, record))
                    .into_iter()
                    .map(|edit| format!("{name}: {edit}")),
            ),
            None => lines.push(format!("{name}: new {}", record.kind.name())),
        }
    }
    let deleted = old.model.iter().filter(declared).filter(|&(id, _)| !new.exists(id));
    lines.extend(
        deleted.map(|(id, record)| {
            format!("{}: {} deleted", old.directory.name(id), record.kind.name())
        }),
    );
    let added = new.model.tactics.iter().filter(|(key, _)| !old.model.tactics.contains_key(key));
    lines.extend(added.map(|((system, _), name)| {
        format!(
            "{name}: new {}{}",
            system.name(),
            if system.codes().is_empty() { "" } else { " tactic" }
        )
    }));
    lines.extend((old.model.messages != new.model.messages).then(|| "messages: changed".into()));
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES - 1).len();
        lines.push(format!("and {more} more"));
    }

    let files = match paths.len() {
        0 => "the last good version".into(),
        1..=MOST_FILES => paths.join(", "),
        count => format!("{count} files"),
    };
    let has_script = paths.iter().any(|path| crate::source::has_extension(path, "lua"));
    let heading = format!(
        "Reloaded {files}{}",
        if lines.is_empty() && !has_script { ": no change to the game" } else { "" }
    );
    std::iter::once(heading)
        .chain(lines.into_iter().map(|line| format!("  {line}")))
        .map(Line::note)
        .collect()
}

/// At most two lines for a record: what was retyped, then what play kept.
fn edits(id: Id, (old, before): (&World, &Record), (new, after): (&World, &Record)) -> Vec<String> {
    let mut retyped = Vec::new();
    if old.directory.name(id) != new.directory.name(id) {
        retyped.push(format!("renamed from {}", old.directory.name(id)));
    }
    for field in
        before.written.union(after.written).iter().filter(|&field| field != Field::RenamedFrom)
    {
        let (was, is) = (before.get(field), after.get(field));
        let has_kept_play_out = old.get(id, field) != new.get(id, field);
        if before.typed(field) == after.typed(field) || was == is && !has_kept_play_out {
            continue;
        }
        match field.spec().ty {
            Type::Exits | Type::Free => {
                let changed = crate::world::overlay(was, is);
                let entry = |key: &Key| {
                    let name = format!("{}.{}", field.name(), key.to_value().show(&new.directory));
                    change(
                        &name,
                        (old, short(was.at(key.clone()))),
                        (new, short(is.at(key.clone()))),
                    )
                };
                retyped.extend(changed.table().into_iter().flatten().map(|(key, _)| entry(key)));
            }
            _ => retyped.push(change(
                field.name(),
                (old, if was == is { old.get(id, field) } else { was }),
                (new, is),
            )),
        }
    }
    if retyped.is_empty() {
        return Vec::new();
    }
    let kept = kept(id, new);
    std::iter::once(retyped.join(", "))
        .chain((!kept.is_empty()).then(|| format!("play kept {}", kept.join(", "))))
        .collect()
}

/// An exit that only leads somewhere is written as that place.
fn short(value: &Value) -> &Value {
    if value.table().is_some_and(|table| table.len() == 1) && !value.at("to").is_nil() {
        value.at("to")
    } else {
        value
    }
}

fn shown(world: &World, value: &Value) -> Option<String> {
    Some(value.show(&world.directory))
        .filter(|text| text.chars().count() <= LONGEST_VALUE && !text.contains('\n'))
}

fn change(name: &str, (old, was): (&World, &Value), (new, is): (&World, &Value)) -> String {
    match (shown(old, was), shown(new, is)) {
        (Some(was), Some(is)) => format!("{name} {was} → {is}"),
        _ => format!("{name} changed"),
    }
}

fn kept(id: Id, world: &World) -> Vec<String> {
    if world.flag(id, Field::Dead) {
        return vec!["its death".into()];
    }
    let differs = |&field: &Field| {
        let filed = world.filed(id, field);
        let is_a_roll = match field {
            Field::Friendliness => filed.int().is_some(),
            Field::Position => Spot::of(filed) == Some(Spot::Random),
            _ => false,
        };
        field.is_in_tables() && !is_a_roll && filed != world.get(id, field)
    };
    let entry = |field: Field| match (
        shown(world, world.get(id, field)),
        shown(world, world.filed(id, field)),
    ) {
        (Some(played), Some(filed)) => format!("{} {played} (file: {filed})", field.name()),
        _ => format!("its changes to {}", field.name()),
    };
    let wounds = Some(world.int(id, Field::Wounds))
        .filter(|&wounds| wounds > 0)
        .map(|wounds| format!("wounds {wounds}"));
    world.changed(id).iter().filter(differs).map(entry).chain(wounds).collect()
}
