//! Checks the names of an author's own events, where a typo would otherwise fail silently.

use std::collections::BTreeMap;

use super::{Script, loading};
use crate::diagnostic::suggest::{self, Guess};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, how_to_move};
use crate::parser::action_of;
use crate::rules::Hook;
use crate::source::has_extension;

/// Warns of events that are only handled, or only raised. A typo that causes both is reported once.
pub(super) fn check_unmatched(script: &Script) -> Vec<Diagnostic> {
    let handled = script.host.registry.borrow().own_handlers.clone();
    let mut counts = BTreeMap::<String, usize>::new();
    if !handled.is_empty() {
        loading::literals(script)
            .into_iter()
            .for_each(|literal| *counts.entry(literal).or_default() += 1);
    }
    let mut found = Vec::new();
    let mut suggested = Vec::new();
    for (name, handlers) in &handled {
        // Warn only if the name is written nowhere but in its `on` calls. Any other use may raise it.
        let mut places: Vec<_> = handlers
            .iter()
            .filter_map(|handler| handler.span.as_ref())
            .filter(|span| span.text() == name)
            .collect();
        places.dedup_by_key(|span| span.sort_key());
        let is_in_tables = || {
            let sources = &script.host.sources;
            let files = sources.iter().filter(|source| !has_extension(&source.path, "lua"));
            let mut tables = files.chain(sources.opened_sheets());
            tables.any(|source| {
                source.text.contains(&format!("\"{name}\""))
                    || source.text.contains(&format!("'{name}'"))
                    || source.is_csv() && source.text.contains(name)
            })
        };
        if counts.get(name) == Some(&places.len()) && !is_in_tables() {
            let near = suggest::nearest(
                name,
                counts.keys().map(String::as_str).filter(|other| other != name && other.len() < 60),
            );
            let by_action = action_of(name)
                .map(|verb| format!("did you mean `before_{0}` or `after_{0}`?", verb.name()));
            let later = Hook::built_in().find(|hook| hook.name() == *name).map(|hook| {
                format!(
                    "`{name}` is new in format {}: {}",
                    hook.since().number(),
                    how_to_move(hook.since())
                )
            });
            let help =
                later.or(by_action).or(near.map(suggest::did_you_mean)).unwrap_or_else(|| {
                    format!("raise it with after(turns, \"{name}\"), `ask` or `game.fire`")
                });
            found.push(
                Diagnostic::new(
                    Problem::UnusedEvent,
                    format!("nothing raises the event `{name}`"),
                    help,
                )
                .at(places.first().copied()),
            );
            suggested.extend(near);
        }
    }
    for source in script.host.sources.with_extension("lua") {
        for (name, range) in loading::outline(script, source).raised_events() {
            if !handled.contains_key(name) && !suggested.contains(&name) {
                found.push(
                    check_name(name, script.world().model.format)
                        .unwrap_or_else(|| no_handler_warning(script, name))
                        .at(&source.span(range)),
                );
            }
        }
    }
    found
}

/// Returns an error if the name is that of a built-in event, or looks like a typo for one.
pub fn check_name(name: &str, format: Format) -> Option<Diagnostic> {
    // An author's `glow` or `farm` is no slip for one of the short names that later formats added.
    let may_be_meant =
        |hook: &Hook| hook.since() == Format::One || hook.name().len() > 6 || hook.name() == name;
    let known: Vec<String> = Hook::in_format(format).filter(may_be_meant).map(Hook::name).collect();
    let typed = suggest::normalize_name(name.strip_prefix("on_").unwrap_or(name));
    let edit_distance = |known: &str| strsim::osa_distance(&typed, &suggest::normalize_name(known));
    let near = known
        .iter()
        .filter(|known| edit_distance(known) <= 1 + usize::from(known.len() > 7))
        .min_by_key(|known| edit_distance(known));
    // A verb may be a synonym: `before_take` means `before_get`.
    let by_synonym = name.split_once('_').filter(|(when, _)| ["before", "after"].contains(when));
    let by_synonym =
        by_synonym.and_then(|(when, word)| Some(format!("{when}_{}", action_of(word)?.name())));
    let meant = by_synonym.as_ref().or(near)?;
    if meant == name {
        let message = format!("only the engine raises `{name}`");
        return Some(Diagnostic::new(
            Problem::UnknownEvent,
            message,
            "give your own event another name",
        ));
    }
    // A short name one letter from a built-in one may well be the author's own.
    let is_sure = |guess: Guess| guess.is_certain && guess.meant[0] == *meant;
    let is_certain = Guess::among_own(name, known.iter().map(String::as_str)).is_some_and(is_sure);
    let problem = Diagnostic::new(Problem::UnknownEvent, format!("there is no event `{name}`"), "");
    Some(problem.with_guess(Some(Guess { is_certain, ..Guess::certain(name, meant) })))
}

pub(super) fn no_handler_warning(script: &Script, name: &str) -> Diagnostic {
    let handled = &script.host.registry.borrow().own_handlers;
    let help = suggest::or_else(
        name,
        handled.keys().map(String::as_str),
        format!("add on(\"{name}\", function(e) … end)"),
    );
    Diagnostic::new(
        Problem::UnusedEvent,
        format!("no handler listens for the event `{name}`"),
        help,
    )
}
