//! Builds the report, and confirms each finding by replaying it in a new game.

use std::collections::BTreeSet;

use super::driver::{Driver, Evidence, Finding, has_been_in};
use super::explorer::Explorer;
use super::obstacle;
use super::path::Path;
use super::{Exploration, Playthrough, ScriptError, UnrunHandler};
use crate::compile::Report;
use crate::diagnostic::Diagnostic;
use crate::model::Id;
use crate::script::coverage::{self, RegisteredHandler, Trigger};
use crate::source::printable;

pub fn report(explorer: &Explorer<'_>, steps: u64) -> Result<Exploration, Report> {
    let driver = &explorer.driver;
    let mut win = None;
    let mut errors = Vec::new();
    let mut is_repeatable = true;
    for (finding, evidence) in &driver.findings {
        let (playthrough, fault) = confirm(driver, finding, evidence)?.unzip();
        is_repeatable &= playthrough.is_some();
        match fault.flatten().or_else(|| evidence.fault.clone()) {
            Some(diagnostic) => errors.push(ScriptError { diagnostic, playthrough }),
            None => win = playthrough,
        }
    }
    let reached = confirm_rooms(driver)?;
    let mut own = coverage::registered_handlers(driver.game.script());
    own.retain(|handler| handler.code.is_some());
    let idle = own.iter().filter(|handler| !handler.has_run);
    let mut handlers_not_run: Vec<_> = idle.map(|handler| unrun_handler(driver, handler)).collect();
    handlers_not_run.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    Ok(Exploration {
        steps,
        win,
        errors,
        rooms_reached: reached.len(),
        rooms_not_reached: obstacle::unreached(explorer, &reached),
        handlers_run: own.len() - handlers_not_run.len(),
        handlers_not_run,
        is_repeatable: is_repeatable && driver.rooms.keys().all(|room| reached.contains(room)),
        memory: driver.game.memory().cloned(),
        was_interrupted: driver.is_interrupted,
    })
}

/// Replays a finding's paths in a new game, shortest first. Returns the first that shows it again, with the
/// error as it reads there.
fn confirm(
    driver: &Driver<'_>,
    finding: &Finding,
    evidence: &Evidence,
) -> Result<Option<(Playthrough, Option<Diagnostic>)>, Report> {
    for commands in [&evidence.shortest, &evidence.first].map(Path::commands) {
        let (mut game, opening) = driver.game.new_game()?;
        let reply = commands.iter().fold(opening, |_, command| game.command(command));
        let shown = Finding::all_in(&reply, game.ending());
        let Some((_, fault)) = shown.into_iter().find(|(own, _)| own == finding) else { continue };
        let transcript = driver.game.transcript(&commands)?;
        let transcript = match fault {
            Some(_) => with_any_last_reply(&transcript),
            // Blessing new output must not hide that it no longer wins.
            None => transcript + "? game.ending() == \"won\"\n",
        };
        return Ok(Some((Playthrough { commands, transcript }, fault.cloned())));
    }
    Ok(None)
}

/// Replaces the last reply with `...`, so that the transcript of an error passes once the error is mended.
fn with_any_last_reply(transcript: &str) -> String {
    const HEADER_LINES: usize = 2;
    let lines: Vec<&str> = transcript.lines().collect();
    let last_command = lines.iter().rposition(|line| line.starts_with('>'));
    let kept = lines.iter().take(last_command.map_or(HEADER_LINES, |at| at + 1));
    kept.chain(&["..."]).flat_map(|line| [line, "\n"]).collect()
}

/// The rooms that a new game reaches too. The longest paths go first, since they pass through most of the other
/// rooms.
fn confirm_rooms(driver: &Driver<'_>) -> Result<BTreeSet<Id>, Report> {
    let mut claims: Vec<_> = driver.rooms.iter().collect();
    claims.sort_by_key(|(_, path)| std::cmp::Reverse(path.len()));
    let mut reached = BTreeSet::new();
    for (room, path) in claims {
        if reached.contains(room) {
            continue;
        }
        let (mut game, _) = driver.game.new_game()?;
        for command in path.commands() {
            reached.insert(game.world().here());
            game.command(&command);
        }
        let world = game.world();
        reached.extend(world.directory.ids().filter(|&id| has_been_in(world, id)));
    }
    Ok(reached)
}

fn unrun_handler(driver: &Driver<'_>, handler: &RegisteredHandler) -> UnrunHandler {
    let mut name = match &handler.trigger {
        Trigger::Event(hook) => format!("on {}", hook.name()),
        Trigger::Named(name) => name.clone(),
        Trigger::Command(number) => {
            let rules = driver.game.script().rules();
            let rule = rules.iter().find(|rule| rule.own_number() == Some(*number));
            format!("command {}", rule.map(|rule| rule.usage()).unwrap_or_default())
        }
    };
    if let Some(subject) = handler.subject {
        name += &format!(" for {}", driver.game.world().directory.name(subject));
    }
    let span = handler.span.as_ref();
    UnrunHandler {
        name: one_line(&name),
        file: span.map(|span| one_line(&span.source.path)).unwrap_or_default(),
        line: span.map_or(1, |span| span.line()),
    }
}

pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
