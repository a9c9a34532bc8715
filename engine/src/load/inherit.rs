//! Resolves `like`.

use std::sync::Arc;

use super::draft::Draft;
use super::drafts::Drafts;
use super::origin::FieldEntry;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::model::field::Type;
use crate::model::{Field, Kind, Value, is_list, key};

const NOT_INHERITED: [Field; 4] = [Field::NAME, Field::LOCATION, Field::LIKE, Field::RENAMED_FROM];

/// Copies into each record the fields that it inherits.
pub fn resolve(drafts: &mut Drafts<'_>, format: Format, found: &mut Vec<Diagnostic>) {
    remove_bad_links(drafts, found);
    let mut done = vec![false; drafts.all.len()];
    for start in 0..drafts.all.len() {
        // Resolve ancestors first. A chain can be very long, so this does not recurse.
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !done[index]) {
            done[index] = true;
            next = drafts.all[index].get(key::LIKE).and_then(|id| drafts.index_of(id));
            chain.extend(next.map(|parent| [index, parent]));
        }
        for pair in chain.into_iter().rev() {
            if let Ok([child, parent]) = drafts.all.get_disjoint_mut(pair) {
                inherit_keys(child, parent, format);
                inherit(child, parent);
            }
        }
    }
}

/// Removes each `like` that is invalid, names the wrong kind of record or forms a cycle.
fn remove_bad_links(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let mut bad = Vec::new();
    for (index, draft) in drafts.all.iter().enumerate() {
        let suits = |parent: &Draft<'_>| {
            parent.kind() == draft.kind()
                || (draft.kind(), parent.kind()) == (Kind::Weapon, Kind::Item)
        };
        if let Some(parent) = drafts.follow(draft, Field::LIKE).filter(|parent| !suits(parent)) {
            let own = draft.schema.with_article(draft.kind());
            let other = draft.schema.with_article(parent.kind());
            let message = format!("{own} cannot be like `{}`, which is {other}", parent.name());
            let problem =
                Diagnostic::new(Problem::WrongKind, message, format!("use the id of {own}"));
            found.push(problem.at(draft.span(Field::LIKE)));
            bad.push(index);
        } else if draft.invalid_fields.contains(Field::LIKE) {
            bad.push(index);
        }
    }
    unlink(drafts, &bad);
    for cycle in drafts.cycles(Field::LIKE) {
        let message = format!("`like` goes round in a circle: {}", drafts.describe_cycle(&cycle));
        let help = "remove `like` from one of them, and write its fields out";
        let problem = Diagnostic::new(Problem::LikeCycle, message, help);
        found.push(problem.at(drafts.all[cycle[0]].span(Field::LIKE)));
        unlink(drafts, &cycle);
    }
}

fn unlink(drafts: &mut Drafts<'_>, indices: &[usize]) {
    for &index in indices {
        drafts.all[index].values[Field::LIKE.slot()] = Value::Nil;
        drafts.all[index].is_partial = true;
    }
}

fn inherit<'a>(child: &mut Draft<'a>, parent: &Draft<'a>) {
    child.is_partial |= parent.is_partial;
    for field in parent
        .invalid_fields
        .iter()
        .filter(|&field| !child.written.contains(field))
        .collect::<Vec<_>>()
    {
        child.invalid_fields.insert(field);
    }
    for &given in &parent.field_entries {
        if !NOT_INHERITED.contains(&given.field) && !child.written.contains(given.field) {
            child.written.insert(given.field);
            child.put(given.field, parent.value(given.field).clone());
            child.field_entries.push(given);
        }
    }
}

/// Adds the entries of the parent's tables, such as `data`, that the child's own leave out.
fn inherit_keys(child: &mut Draft<'_>, parent: &Draft<'_>, format: Format) {
    for FieldEntry { field, entry, .. } in child.field_entries.clone() {
        let is_by_key = match child.schema.spec(field).ty {
            Type::Keyed(_) => true,
            // In format 1 a whole table replaces the parent's. A column or a `--set` only ever named one key.
            Type::Free => {
                format.has(Switch::DataIsInheritedByKey)
                    || entry.key_span.as_ref().is_some_and(|span| span.text().contains('.'))
            }
            _ => false,
        };
        if is_by_key
            && let Some((own, inherited)) =
                child.value(field).table().zip(parent.value(field).table())
            && (own.is_empty() || !is_list(own))
            && !is_list(inherited)
        {
            let mut merged = inherited.clone();
            merged.extend(own.clone());
            child.put(field, Value::Table(Arc::new(merged)));
        }
    }
}
