//! A cell that breaks the pattern of its column.

use std::collections::BTreeMap;

use super::groups::Grouping;
use super::report;
use crate::lint::Lint;
use crate::load::id_from_name;
use crate::model::field::Type;
use crate::model::{Field, Id, key};

/// The sides of the dice that people own.
const USUAL_SIDES: [&str; 6] = ["4", "6", "8", "10", "12", "20"];
/// It takes this many rows to show a pattern.
const FEWEST_ROWS: usize = 10;

/// `18` for `1d8`, or `8d1` for `8d10`, in a column that is nearly all ordinary dice.
pub fn check_dice(lint: &Lint<'_>, field: Field, records: &[Id]) {
    if !matches!(lint.model().schema().spec(field).ty, Type::Dice) {
        return;
    }
    let written = records
        .iter()
        .filter_map(|&id| Some((id, lint.model().record(id)?.written_value(field)?.dice()?)));
    let (fixed, rolled): (Vec<_>, Vec<_>) = written.partition(|(_, dice)| dice.count == 0);
    let one_sided: Vec<_> =
        rolled.iter().filter(|(id, dice)| dice.sides == 1 && lint.is_in_table(*id)).collect();
    for (id, dice) in one_sided.iter().filter(|_| rolled.len() >= FEWEST_ROWS * one_sided.len()) {
        let message = format!(
            "`{}` has {} {dice}, whose dice have one side",
            lint.name(*id),
            lint.model().schema().name(field)
        );
        report(lint, *id, field, message, "look for a missing digit");
    }
    for (id, dice) in fixed.iter().filter(|_| rolled.len() >= 2 * fixed.len()) {
        let digits = dice.to_string();
        if let Some((count, sides)) =
            digits.split_at_checked(1).filter(|(_, sides)| USUAL_SIDES.contains(sides))
        {
            let name = lint.model().schema().name(field);
            let message = format!(
                "`{}` has {name} {digits}, a fixed number, where others have dice",
                lint.name(*id)
            );
            report(lint, *id, field, message, &format!("`{count}d{sides}` may have lost its `d`"));
        }
    }
}

/// The only empty cell of a column of numbers, among all the rows or among a large group of them.
pub fn check_empty_cells(lint: &Lint<'_>, records: &[Id], groupings: &[Grouping]) {
    let everyone: Vec<usize> = (0..records.len()).collect();
    let groups = groupings
        .iter()
        .flat_map(|grouping| &grouping.groups)
        .map(|group| (&group.members, format!(" with {}", group.label)));
    for (members, shared) in [(&everyone, String::new())]
        .into_iter()
        .chain(groups)
        .filter(|(members, _)| members.len() >= FEWEST_ROWS)
    {
        let mut lacking = BTreeMap::<Field, Vec<Id>>::new();
        for id in members.iter().map(|&index| records[index]) {
            let cells = lint
                .subject
                .origins
                .of(id)
                .into_iter()
                .flat_map(|origin| &origin.declaration.empty_cells);
            cells
                .filter(|(field, _)| !lint.is_written(id, *field))
                .for_each(|(field, _)| lacking.entry(*field).or_default().push(id));
        }
        for (field, ids) in lacking {
            let spec = lint.model().schema().spec(field);
            let filled =
                || members.iter().filter(|&&index| lint.is_written(records[index], field)).count();
            // An armed monster has no need of natural damage, and an author's column may be optional.
            if let [id] = ids[..]
                && field.is_built_in()
                && matches!(spec.ty, Type::Int(..) | Type::Dice)
                && !(field == Field::NATURAL_DAMAGE && lint.world.has(id, Field::WEAPON))
                && filled() == members.len() - 1
            {
                let message =
                    format!("`{}` is the only row{shared} with no {}", lint.name(id), spec.name);
                let default = lint.model().value(id, field).show(&lint.model().directory);
                report(lint, id, field, message, &format!("fill it in, or it will be {default}"));
            }
        }
    }
}

/// A row that was copied and kept the other's name, in a table whose ids otherwise follow its names.
pub fn check_copied_names(lint: &Lint<'_>, records: &[Id]) {
    let named = records
        .iter()
        .filter(|&&id| lint.is_written(id, Field::NAME))
        .map(|&id| (id, id_from_name(lint.world.text(id, key::NAME))));
    let (following, others): (Vec<_>, Vec<_>) =
        named.partition(|(id, from_name)| lint.name(*id) == from_name);
    if following.len() < FEWEST_ROWS.max(4 * others.len()) {
        return;
    }
    for (id, from_name) in
        others.iter().filter(|(id, from_name)| !lint.name(*id).contains(from_name.as_str()))
    {
        let is_twin = |&other: &Id| {
            lint.world.kind(other) == lint.world.kind(*id)
                && lint.world.text(other, key::NAME) == lint.world.text(*id, key::NAME)
        };
        if lint.model().directory.find(from_name).is_some_and(|other| is_twin(&other))
            && !lint.world.has(*id, Field::LIKE)
        {
            let message = format!("`{}` has the name of `{from_name}`", lint.name(*id));
            report(lint, *id, Field::NAME, message, "give it a name of its own");
        }
    }
}
