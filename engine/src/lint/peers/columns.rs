//! A cell that breaks the pattern of its column.

use std::collections::BTreeMap;

use super::groups::Grouping;
use super::report;
use crate::dice::Dice;
use crate::lint::Lint;
use crate::load::id_from_name;
use crate::model::field::Type;
use crate::model::{Field, Id, key};

/// The sides of the dice that people own.
const USUAL_SIDES: [&str; 6] = ["4", "6", "8", "10", "12", "20"];
/// It takes this many rows to show a pattern.
const FEWEST_ROWS: usize = 10;

/// `18` for `1d8`, `8d1` for `8d10` or `8d2` for `2d8`, in a column that is nearly all ordinary dice.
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
    let is_swapped = |(id, dice): &&(Id, Dice)| {
        u32::from(dice.count) > dice.sides.max(3)
            && dice.sides > 1
            && USUAL_SIDES.contains(&dice.count.to_string().as_str())
            && rolled.iter().all(|(other, peer)| {
                other == id || peer.sides != dice.sides && peer.count < dice.count
            })
    };
    let is_regular = rolled.len() >= FEWEST_ROWS;
    if let Some((id, dice)) = rolled
        .iter()
        .max_by_key(|(_, dice)| dice.count)
        .filter(is_swapped)
        .filter(|(id, _)| is_regular && lint.is_in_table(*id))
    {
        let name = lint.model().schema().name(field);
        let message = format!(
            "`{}` has {name} {dice}, with more dice than any other, and of a sort that no other has",
            lint.name(*id)
        );
        report(
            lint,
            *id,
            field,
            message,
            &format!("it may be `{}d{}` the wrong way round", { dice.sides }, { dice.count }),
        );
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

/// Armour or attacks that are twice any other monster's, in a row that is not among the hardiest.
pub fn check_lone_peaks(lint: &Lint<'_>, records: &[Id]) {
    const LEAST_LEAD: i32 = 4;
    for key in [key::ARMOR, key::ATTACKS] {
        let written =
            records.iter().filter(|&&id| lint.is_written(id, key.field) && lint.is_in_table(id));
        let mut ranked: Vec<(i32, Id)> = written.map(|&id| (lint.world.get(id, key), id)).collect();
        ranked.sort_unstable();
        let [.., (next, _), (most, id)] = ranked[..] else { continue };
        let hardiness = |id| lint.world.get(id, key::HARDINESS);
        let hardier = ranked.iter().filter(|other| hardiness(other.1) > hardiness(id)).count();
        if ranked.len() >= FEWEST_ROWS
            && most >= (2 * next).max(next + LEAST_LEAD)
            && 4 * hardier >= ranked.len()
        {
            let message = format!(
                "`{}` has {} {most}, where no other has more than {next}",
                lint.name(id),
                key.field.name()
            );
            report(lint, id, key.field, message, "look for a slip, such as a digit too many");
        }
    }
}

/// The only monster of a table that has neither a weapon nor natural damage.
pub fn check_unarmed(lint: &Lint<'_>, records: &[Id], groupings: &[Grouping]) {
    let is_armed = |id| lint.world.has(id, Field::WEAPON);
    let lacks_attack = |&(_, &id): &(usize, &Id)| {
        lint.world.get(id, key::FIGHTS)
            && !is_armed(id)
            && !lint.is_written(id, Field::NATURAL_DAMAGE)
            && !lint.world.has(id, Field::ROUTINE)
    };
    let mut lacking = records.iter().enumerate().filter(lacks_attack);
    let (Some((index, &id)), None) = (lacking.next(), lacking.next()) else { return };
    // With no weapons at all, it is just the only empty cell of its column.
    if records.len() < FEWEST_ROWS
        || !lint.is_in_table(id)
        || !records.iter().any(|&other| is_armed(other))
    {
        return;
    }
    // Which cell is meant to be filled shows in the rows that are most like it.
    let peers = groupings
        .iter()
        .flat_map(|grouping| &grouping.groups)
        .filter(|group| group.members.contains(&index));
    let armed_share = |members: &[usize]| {
        100 * members.iter().filter(|&&peer| is_armed(records[peer])).count() / (members.len() - 1)
    };
    let share =
        peers.map(|group| armed_share(&group.members)).max_by_key(|share| share.abs_diff(50));
    let field =
        if share.is_none_or(|share| share > 50) { Field::WEAPON } else { Field::NATURAL_DAMAGE };
    let message =
        format!("`{}` is the only row with neither a weapon nor natural_damage", lint.name(id));
    report(lint, id, field, message, "fill one in, or it will strike for 1d4");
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
