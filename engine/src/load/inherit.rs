//! Resolves `like`.

use super::draft::{Draft, Drafts};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Kind, Value, key};

const NOT_INHERITED: [Field; 4] = [Field::NAME, Field::LOCATION, Field::LIKE, Field::RENAMED_FROM];

pub fn resolve(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    cut_bad_links(drafts, found);
    let mut done = vec![false; drafts.all.len()];
    for start in 0..drafts.all.len() {
        // Ancestors go first, without recursion, since a chain may be as long as the adventure.
        let mut line = Vec::new();
        let mut next = Some(start);
        while let Some(place) = next.filter(|&place| !done[place]) {
            done[place] = true;
            next = drafts.all[place].get(key::LIKE).and_then(|id| drafts.place(id));
            line.extend(next.map(|parent| [place, parent]));
        }
        for pair in line.into_iter().rev() {
            if let Ok([child, parent]) = drafts.all.get_disjoint_mut(pair) {
                inherit(child, parent);
            }
        }
    }
}

fn cut_bad_links(drafts: &mut Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let mut bad = Vec::new();
    for (place, draft) in drafts.all.iter().enumerate() {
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
            bad.push(place);
        } else if draft.doubtful.contains(Field::LIKE) {
            bad.push(place);
        }
    }
    cut(drafts, &bad);
    for circle in drafts.circles(Field::LIKE) {
        let message = format!("`like` goes round in a circle: {}", drafts.spell_circle(&circle));
        let help = "remove `like` from one of them, and write its fields out";
        let problem = Diagnostic::new(Problem::LikeCycle, message, help);
        found.push(problem.at(drafts.all[circle[0]].span(Field::LIKE)));
        cut(drafts, &circle);
    }
}

fn cut(drafts: &mut Drafts<'_>, places: &[usize]) {
    for &place in places {
        drafts.all[place].values[Field::LIKE.slot()] = Value::Nil;
        drafts.all[place].damaged = true;
    }
}

fn inherit<'a>(child: &mut Draft<'a>, parent: &Draft<'a>) {
    child.damaged |= parent.damaged;
    for field in
        parent.doubtful.iter().filter(|&field| !child.written.contains(field)).collect::<Vec<_>>()
    {
        child.doubtful.insert(field);
    }
    for &given in &parent.given {
        if !NOT_INHERITED.contains(&given.field) && !child.written.contains(given.field) {
            child.written.insert(given.field);
            child.put(given.field, parent.value(given.field).clone());
            child.given.push(given);
        }
    }
}
