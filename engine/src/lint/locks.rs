//! Locks that the player can reach but can never open.

use std::collections::{BTreeMap, BTreeSet};

use super::{Lint, Reachability};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id, key};

pub fn check(lint: &Lint<'_>, reachable: &Reachability) {
    let world = &lint.world;
    let blocker = |lock: Id| reachable.blocked_by.get(&world.get(lock, key::KEY)?).copied();
    let blocking_locks: BTreeSet<Id> = reachable.blocked_by.values().copied().collect();
    let mut visited_from = BTreeMap::new();
    for &start in &reachable.unopenable_locks {
        let name = lint.name(start);
        if !world.has(start, Field::KEY) && blocking_locks.contains(&start) {
            let message = format!("`{name}` is locked, and no key, force or script opens it");
            let help = "give it a `key` or a `strength`, or set its `locked` to false in a script";
            lint.warn(Problem::LockedOut, start, &[Field::LOCKED], message, help);
        }
        // Follow each lock to the lock that blocks its key, and report only a cycle. Without a
        // cycle, the last lock in the chain is the one at fault.
        let mut next = Some(start);
        while let Some(lock) = next.filter(|lock| !visited_from.contains_key(lock)) {
            visited_from.insert(lock, start);
            next = blocker(lock);
        }
        let Some(lock) = next.filter(|lock| visited_from.get(lock) == Some(&start)) else {
            continue;
        };
        let Some((key, other)) = world.get(lock, key::KEY).zip(blocker(lock)) else { continue };
        let place = match (other == lock, lint.model().doors.contains(&other)) {
            (true, true) => "is behind it".into(),
            (true, false) => "is only to be had by opening it".into(),
            (false, _) => {
                format!("is shut away by `{}`, which cannot be opened first", lint.name(other))
            }
        };
        let message = format!(
            "`{}` can never be unlocked: its key, `{}`, {place}",
            lint.name(lock),
            lint.name(key)
        );
        let problem = Diagnostic::new(
            Problem::LockedOut,
            message,
            "move the key to where the player can get it first",
        )
        .at(lint.span(lock, &[Field::KEY]));
        let placed = lint.span(key, &[Field::LOCATION]).into_iter();
        lint.report(
            &[lock, key],
            placed.fold(problem, |problem, span| problem.also(span, "the key is placed here")),
        );
    }
}
