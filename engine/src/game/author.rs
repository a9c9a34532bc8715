//! The author's commands, which start with `/` and take no game time.

use super::saves::file_name;
use super::{Game, Recording, Reply, transcript};
use crate::diagnostic::suggest;
use crate::event::Fact;
use crate::limits;
use crate::model::{Id, key, kinds};
use crate::narrate::{self, Line, Narrator, Style};
use crate::parser::{Command, Parser, words_of};
use crate::rules::estimate;
use crate::rules::{Cost, Cx, Outcome, navigation};
use crate::text::counted;
use crate::view::Odds;
use crate::world::World;

pub const COMMANDS: [(&str, &str); 10] = [
    ("/lua CODE", "Run Lua. An expression's value is shown."),
    ("/odds TARGET", "Each step of the odds, in both directions."),
    ("/sim [POLICY] [RUNS]", "Fight on from here many times, without touching the game."),
    ("/trace", "Show why each monster did what it did. Again to stop."),
    ("/goto ROOM", "Jump to a room by its id, with your friends."),
    ("/reload", "Read the files again now."),
    ("/again", "Repeat the last turn, or the one that failed, under the edited files."),
    ("/replay", "Restart, and retype everything under the edited files."),
    ("/record NAME", "Write the play so far to tests/NAME.transcript."),
    ("/help", "This list."),
];

impl Game {
    pub(super) fn author_command(&mut self, line: &str, reply: &mut Reply) {
        let (name, argument) = line.split_once(' ').unwrap_or((line, ""));
        let name = format!("/{}", name.to_lowercase());
        let argument = argument.trim();
        let usages = COMMANDS.map(|(usage, _)| usage);
        match name.as_str() {
            "/lua" | "/goto" | "/record" if argument.is_empty() => {
                reply.note(format!(
                    "Type {}.",
                    usages.iter().find(|usage| usage.starts_with(&name)).unwrap_or(&"/help")
                ));
            }
            "/lua" => self.run_lua(argument, reply),
            "/odds" => self.show_odds(argument, reply),
            "/sim" => reply.simulation = Some(argument.into()),
            "/goto" => self.go_to(argument, reply),
            "/trace" => self.switch_trace(argument, reply),
            "/record" => self.record(argument, reply),
            "/reload" => {
                // Forgetting which files were broken makes the reload show their errors again.
                self.broken = self.broken.take().map(|_| crate::source::Sources::default());
                match self.reload() {
                    Some(receipt) => reply.append(receipt),
                    None => reply.note("Nothing has changed."),
                }
            }
            "/replay" | "/again" => {
                self.reload().into_iter().for_each(|receipt| reply.append(receipt));
                if name == "/replay" { self.replay(reply) } else { self.repeat_turn(reply) }
            }
            "/help" | "/" => {
                reply.lines.extend(Narrator::columns(COMMANDS.into_iter(), Style::Note))
            }
            _ => {
                let known = usages.iter().filter_map(|usage| usage.split(' ').next());
                reply.note(format!(
                    "There is no {name}: {}",
                    suggest::or_else(&name, known, "/help lists the author's commands.")
                ));
            }
        }
    }

    fn run_lua(&mut self, code: &str, reply: &mut Reply) {
        self.history.begin(&format!("/lua {code}"));
        let mut has_changed = false;
        self.transact(reply, |cx, script| {
            let start = cx.world.mark();
            let values = script.evaluate(cx, code)?;
            cx.log.events.extend(
                (!values.is_empty()).then(|| crate::event::Event::Printed(values.join("  "))),
            );
            has_changed = cx.world.has_changed_since(&start);
            Ok(Some(Cost::Free))
        });
        if has_changed {
            self.note_change(reply);
        }
    }

    fn go_to(&mut self, typed: &str, reply: &mut Reply) {
        let world = &self.world;
        let is_named = |&id: &Id| {
            world.is(id, kinds::ROOM)
                && world.get(id, key::NAME).map(|text| text.as_str()).map(words_of)
                    == Some(words_of(typed))
        };
        let by_id = world
            .directory
            .find(typed)
            .or_else(|| world.model.renames().find(|(old, _)| *old == typed).map(|(_, id)| id))
            .filter(|&id| world.is(id, kinds::ROOM));
        let Some(room) = by_id.or_else(|| world.ids().into_iter().find(is_named)) else {
            let help = suggest::or_else(
                typed,
                world.directory.names_of(kinds::ROOM),
                "use the id from its [room.ID] heading.",
            );
            return reply.note(format!("There is no room `{typed}`: {help}"));
        };
        self.history.begin(&format!("/goto {typed}"));
        self.note_change(reply);
        self.pending = None;
        self.transact(reply, |cx, _| navigation::teleport(cx, room).map(|()| Some(Cost::Free)));
    }

    fn switch_trace(&mut self, argument: &str, reply: &mut Reply) {
        self.is_tracing = match argument.to_lowercase().as_str() {
            "on" => true,
            "off" => false,
            _ => !self.is_tracing,
        };
        if !self.is_tracing {
            return reply.note("Tracing is off.");
        }
        reply.note(if self.last_trace.is_empty() {
            "Tracing is on."
        } else {
            "Tracing is on. The last round went like this:"
        });
        reply.lines.extend(self.last_trace.iter().map(|(_, line)| line.clone()));
    }

    fn show_odds(&mut self, typed: &str, reply: &mut Reply) {
        let world = &self.world;
        let line = format!("parry {typed}");
        let by_name = || match Parser::new(world, &[], &[]).first_command(&line).command {
            Ok(Command::Meta(_, named)) => named.id(),
            _ => None,
        };
        let targets: Vec<Id> = match typed {
            "" => world.opponents(Id::PLAYER).collect(),
            _ => world
                .directory
                .find(typed)
                .filter(|&id| world.is(id, kinds::MONSTER))
                .or_else(by_name)
                .into_iter()
                .collect(),
        };
        if targets.is_empty() {
            return reply.note("Type /odds and the name or id of one monster.");
        }
        let pairs =
            targets.into_iter().flat_map(|target| [(Id::PLAYER, target), (target, Id::PLAYER)]);
        let pairs: Vec<_> = pairs.collect();
        let explained = self.attempt(reply, |cx, _| odds_of(cx, &pairs)).unwrap_or_default();
        reply.lines.extend(explained.iter().flat_map(narrate::odds));
        reply.odds.extend(explained);
    }

    /// The odds for each attacker and defender. There are none if a handler fails, which play will show.
    pub(crate) fn odds_unnoticed(&mut self, pairs: &[(Id, Id)]) -> Vec<Odds> {
        self.ask_unnoticed(|cx| odds_of(cx, pairs)).unwrap_or_default()
    }

    /// The lines of the last round's trace that are about one creature.
    pub(crate) fn last_reasons_of(&self, who: Id) -> Vec<String> {
        let own = self.last_trace.iter().filter(|(subject, _)| *subject == Some(who));
        own.map(|(_, line)| line.text.trim_start_matches([' ', '·']).into()).collect()
    }

    fn commands_so_far(&self, reply: &mut Reply) -> Option<Vec<String>> {
        self.history.commands().or_else(|| {
            reply.note(format!(
                "This game is past {}, so its beginning is forgotten.",
                limits::HISTORY.amount()
            ));
            None
        })
    }

    fn replay(&mut self, reply: &mut Reply) {
        let Some(commands) = self.commands_so_far(reply) else { return };
        match self.restarted() {
            Ok((game, opening)) => {
                self.replace_with(game);
                reply.changed = true;
                reply.append(opening);
                self.play_commands(&commands, reply);
                reply.note(format!(
                    "Replayed {} from the start.",
                    counted(commands.len(), "command")
                ));
            }
            Err(report) => reply.diagnostics.extend(report.diagnostics),
        }
    }

    fn repeat_turn(&mut self, reply: &mut Reply) {
        if let Some(failed) = self.history.take_failed() {
            return self.play_commands(&failed, reply);
        }
        let commands = self.history.last_turn().unwrap_or_default();
        if self.undo_turn(reply) {
            self.play_commands(&commands, reply);
        }
    }

    fn play_commands(&mut self, commands: &[String], reply: &mut Reply) {
        for command in commands {
            reply.lines.push(Line::new(Style::Emphasis, format!("> {command}")));
            reply.append(self.run_line(command));
        }
    }

    /// Writes a transcript by replaying the game under the present files, so that it is sure to
    /// pass.
    fn record(&mut self, typed: &str, reply: &mut Reply) {
        let Some(name) = file_name(typed.strip_suffix(".transcript").unwrap_or(typed)) else {
            return reply.note("A transcript's name is up to 40 letters, digits, - and _.");
        };
        let Some(commands) = self.commands_so_far(reply) else { return };
        match transcript::record(self.sources.clone(), self.world.seed, &commands) {
            Ok(text) => {
                reply.recording = Some(Recording { path: format!("tests/{name}.transcript"), text })
            }
            Err(report) => reply.diagnostics.extend(report.diagnostics),
        }
    }
}

fn odds_of(cx: &mut Cx<'_>, pairs: &[(Id, Id)]) -> Outcome<Vec<Odds>> {
    let in_words = |world: &World, reason: &Fact| Narrator::new(world).fact(reason);
    let mut explained = Vec::new();
    for &(attacker, defender) in pairs {
        let mut blows = estimate::blows_a_round(cx.world, attacker, None);
        blows.dedup();
        for (weapon, _) in blows {
            explained.push(Odds::of(cx, attacker, defender, weapon, in_words)?);
        }
    }
    Ok(explained)
}
