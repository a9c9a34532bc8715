//! Checks the limits that involve several records. Whatever exceeds one is removed, so that later
//! checks stay fast.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::drafts::Drafts;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::{self, Limit};
use crate::model::{Field, Value, key, kinds};

/// Limits the total size of all records, since `like` and shared weapons can expand a small file
/// into a huge adventure.
pub fn check_inherited(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let own_size = |draft: &Draft<'_>| draft.values.iter().map(Value::heap_bytes).sum::<usize>();
    // A copy of a weapon has a former id for each pair of its own and its wielder's.
    let former_ids_size = |a: &Draft<'_>, b: &Draft<'_>| {
        let [a, b] = [a, b].map(|draft| draft.get(key::RENAMED_FROM));
        a.heap_bytes() * b.members().count() + b.heap_bytes() * a.members().count()
    };
    let mut total = 0;
    let exceeds_limit = |draft: &Draft<'_>| {
        let weapon = drafts.follow(draft, Field::WEAPON);
        total += own_size(draft)
            + weapon.map_or(0, |weapon| own_size(weapon) + former_ids_size(draft, weapon));
        total > limits::INHERITED.most
    };
    let Some(first) = drafts.all.iter().position(exceeds_limit) else { return };
    let help = "keep a large text or table in one record, and have scripts read it there";
    found.push(over_limit(limits::INHERITED, (&drafts.all[first], Field::LIKE), help));
    for draft in &mut drafts.all[first..] {
        draft.is_partial = true;
        for value in &mut draft.values {
            if matches!(value, Value::Text(_) | Value::Table(_) | Value::Ref(_)) {
                *value = Value::Nil;
            }
        }
    }
}

/// Limits how deeply containers nest, since many rules walk from a thing out to its room. Cycles
/// must already be broken.
pub fn check_depth(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let outer = |&at: &usize| drafts.index_of(drafts.all[at].get(key::LOCATION)?);
    let is_too_deep = |&at: &usize| {
        std::iter::successors(Some(at), outer).nth(limits::CONTAINERS.most + 2).is_some()
    };
    let too_deep: Vec<usize> = (0..drafts.all.len()).filter(is_too_deep).collect();
    send_offstage(drafts, &too_deep, (limits::CONTAINERS, "put it in an outer one"), found);
}

/// Limits the monsters and items in one place, since a fight takes quadratic time in their number.
pub fn check_counts_per_place(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    for (counted_kinds, limit) in
        [(kinds::MONSTER, limits::CREATURES), (kinds::ITEM, limits::ITEMS)]
    {
        let mut counts = BTreeMap::<_, usize>::new();
        let is_surplus = |&at: &usize| {
            let draft = &drafts.all[at];
            let place = draft.get(key::LOCATION).filter(|_| draft.kind().is_in(counted_kinds));
            place.is_some_and(|place| {
                *counts.entry(place).and_modify(|count| *count += 1).or_insert(1) > limit.most
            })
        };
        let surplus: Vec<usize> = (0..drafts.all.len()).filter(is_surplus).collect();
        let help = "leave `location` out of what waits offstage, and give like monsters a `count`";
        send_offstage(drafts, &surplus, (limit, help), found);
    }
}

fn send_offstage(
    drafts: &mut Drafts<'_>,
    things: &[usize],
    (limit, help): (Limit, &str),
    found: &mut Vec<Diagnostic>,
) {
    found.extend(
        things.first().map(|&at| over_limit(limit, (&drafts.all[at], Field::LOCATION), help)),
    );
    things.iter().for_each(|&at| drafts.all[at].values[Field::LOCATION.slot()] = Value::Nil);
}

fn over_limit(limit: Limit, (draft, field): (&Draft<'_>, Field), help: &str) -> Diagnostic {
    Diagnostic::new(Problem::Limit, format!("`{}` goes past {limit}", draft.name()), help)
        .at(draft.span(field))
}
