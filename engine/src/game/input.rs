//! A line from the player: several commands, or the answer to a question.

mod questions;
mod walking;

pub use questions::{Pending, choose as choose_answer};

use super::perform::{self, Unanswered};
use super::{Audience, Game, Reply};
use crate::format::Switch;
use crate::limits;
use crate::model::markup::{EMPHASIS_ENDS, EMPHASIS_STARTS};
use crate::model::{Field, Id, key};
use crate::parser::{Command, Meta, ParseError, Parsed, Parser, Rule};
use crate::rules::{Cost, Cx, HandlerResult, Hook, Hooks};
use crate::world::text;
pub(super) use questions::Question;

/// Whether the rest of the line should be read.
enum Flow {
    Continue,
    Halt,
    Ask(Question),
}

impl Game {
    /// Plays one line of input. A line that starts with `/` is the author's, and takes no game time.
    pub fn command(&mut self, line: &str) -> Reply {
        let line = line.replace(
            |letter: char| {
                letter.is_control() || [EMPHASIS_STARTS, EMPHASIS_ENDS].contains(&letter)
            },
            " ",
        );
        // Piped input may start with a byte-order mark, and nothing has decoded this line.
        let line = line.trim_start_matches('\u{FEFF}').trim();
        if self.asks_for_transcript(line) {
            return Reply { transcript: Some(self.transcript()), ..Reply::default() };
        }
        let reply = self.run_line(line);
        if self.reports_events {
            self.sitting.add(line, self.width, &reply);
        }
        reply
    }

    /// TRANSCRIPT is not in format 1's vocabulary. There it belongs to the host, and replays never see it.
    pub(super) fn has_transcript_command(&self) -> bool {
        self.world.model.format.has(Switch::Comments) || self.autosaves.keeps_abandoned_games
    }

    fn asks_for_transcript(&self, line: &str) -> bool {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let is = |text: &str, wanted: &str| text.trim().eq_ignore_ascii_case(wanted);
        let is_own = |rule: &Rule| rule.verbs().iter().any(|verb| is(word, verb));
        (is(word, "transcript") || is(word, "script") && !self.has_script_question())
            && (rest.is_empty() || is(rest, "on"))
            && self.has_transcript_command()
            && !self.script.rules().iter().any(is_own)
    }

    pub(super) fn run_line(&mut self, line: &str) -> Reply {
        let mut reply = Reply::default();
        text::drop_progress(&self.world);
        let author_command = line.strip_prefix('/').filter(|_| self.audience == Audience::Author);
        let longest = if author_command.is_some() { limits::LINE } else { limits::COMMAND }.most;
        if line.chars().count() > longest {
            answer!(self, &mut reply, LineTooLong, longest as i32);
        } else if let Some(command) = author_command {
            self.author_command(command, &mut reply);
        } else if line.starts_with('*') && self.world.model.format.has(Switch::Comments) {
            self.history.add_to_whole(line);
            answer!(self, &mut reply, CommentNoted);
        } else if self.has_script_question() && !self.manages_the_game(line) {
            self.answer_script(line, &mut reply);
        } else {
            self.play_line(line, &mut reply);
        }
        text::keep_progress(&mut self.world);
        self.world.commit_free();
        self.free_unreachable_things();
        reply
    }

    pub(super) fn has_script_question(&self) -> bool {
        self.world.has(Id::PLAYER, Field::ASKED) && self.ending().is_none()
    }

    fn play_line(&mut self, line: &str, reply: &mut Reply) {
        let pending = self.pending.take();
        let answered = pending.clone().and_then(|pending| self.take_answer(pending, line, reply));
        let (mut flow, mut rest) = answered.unwrap_or_else(|| {
            self.pending = pending;
            self.play_first(line, reply)
        });
        let mut work = 0;
        loop {
            match flow {
                Flow::Continue
                    if !rest.is_empty() && !self.has_script_question() && !reply.quit =>
                {
                    // The limits are for each command, so a line of many commands is held to them as a whole
                    // too.
                    work += self.script.instructions_spent() as usize;
                    let output_bytes = reply.lines.iter().map(|line| line.text.len()).sum();
                    if limits::INSTRUCTIONS
                        .check(work)
                        .and(limits::OUTPUT.check(output_bytes))
                        .is_err()
                    {
                        return reply.note("The rest of the line was not played, since it has already done as much as one command may.");
                    }
                    (flow, rest) = self.play_first(&rest, reply);
                }
                Flow::Ask(question) => return self.pending = Some(Pending { question, rest }),
                _ => return,
            }
        }
    }

    fn parse<'l>(&self, line: &'l str, chosen: &[(String, Id)]) -> Parsed<'l> {
        Parser::new(&self.world, &self.script.rules(), chosen).first_command(line)
    }

    /// Plays the first command on a line, and gives back the rest.
    fn play_first(&mut self, line: &str, reply: &mut Reply) -> (Flow, String) {
        let parsed = self.parse(line, &[]);
        let manages_the_game =
            matches!(&parsed.command, Ok(Command::Meta(meta, _)) if meta.manages_the_game());
        // SAVE and the like are not in the history, so they must not cancel an open question, or a replay would
        // differ.
        if !manages_the_game && !parsed.text.is_empty() {
            self.pending = None;
            self.history.begin(parsed.text);
        }
        (self.play(parsed.command, parsed.text, Vec::new(), reply), parsed.rest.into())
    }

    fn play(
        &mut self,
        command: Result<Command, ParseError>,
        text: &str,
        chosen: Vec<(String, Id)>,
        reply: &mut Reply,
    ) -> Flow {
        let command = match command {
            Ok(Command::Meta(meta, value)) if meta.manages_the_game() => {
                return continue_if(self.manage(meta, value.str(), reply));
            }
            Ok(
                Command::Act(_)
                | Command::Own(_)
                | Command::Order(..)
                | Command::Meta(Meta::GoTo | Meta::GoBack, _),
            )
            | Err(_)
                if self.ending().is_some() =>
            {
                answer!(self, reply, GameOver);
                return Flow::Halt;
            }
            Ok(Command::Meta(Meta::Again, _)) => return self.again(reply),
            Ok(Command::Meta(Meta::GoTo, room)) => return self.walk_to(room.id(), reply),
            Ok(Command::Meta(Meta::GoBack, _)) => {
                return self.walk_to(self.world.get(Id::PLAYER, key::CAME_FROM), reply);
            }
            Ok(command) => command,
            Err(ref error @ ParseError::NotUnderstood(ref facts)) => {
                if let Some(flow) =
                    error.is_unknown_thing().then(|| self.offer_to_scripts(text, reply)).flatten()
                {
                    return flow;
                }
                reply.refused = true;
                let narrator = self.narrator();
                let sentences: Vec<String> = facts.iter().map(|fact| narrator.fact(fact)).collect();
                reply.lines.push(crate::narrate::Line::plain(sentences.join(" ")));
                facts.iter().for_each(|fact| self.add_event(fact, reply));
                let words = error
                    .unknown_words()
                    .filter(|_| self.world.model.format.has(Switch::FullerParser));
                return words.map_or(Flow::Halt, |words| {
                    Flow::Ask(Question::Oops { command: text.into(), words: words.into() })
                });
            }
            Err(ParseError::Ambiguous { phrase, options }) => {
                return self
                    .ask(Question::Which { command: text.into(), chosen, phrase, options }, reply);
            }
            Err(ParseError::Unfinished(unfinished)) => {
                return self.ask(Question::What(unfinished, chosen), reply);
            }
        };
        let last = self.encode_for_again(text, &chosen);
        let note_named_things = |cx: &mut Cx<'_>| {
            cx.world.set_value(Id::PLAYER, Field::LAST_COMMAND, last.as_str());
            perform::note_named_things(cx, &command);
        };
        if let Command::Meta(meta, value) = &command {
            return continue_if(self.answer_meta_command(*meta, value, note_named_things, reply));
        }
        self.before_deletion = None;
        let (flow, is_passed_on) = self.act(&command, note_named_things, reply);
        match command.into_last_meaning().filter(|_| is_passed_on) {
            Some(meaning) => self.play(meaning, text, chosen, reply),
            None => flow,
        }
    }

    /// Raises `unknown_thing`. There is no flow unless a handler has answered.
    fn offer_to_scripts(&mut self, text: &str, reply: &mut Reply) -> Option<Flow> {
        self.script.handled_hooks().contains(Hook::UnknownThing).then_some(())?;
        let (action, words) =
            Parser::new(&self.world, &self.script.rules(), &[]).unknown_thing(text)?;
        let mut is_answered = true;
        let cost = self.transact(reply, |cx, _| {
            let result = cx.raise(Hook::UnknownThing, |world| {
                [world.here().into(), action.into(), words.into()]
            })?;
            is_answered = result != HandlerResult::Proceed;
            if is_answered {
                cx.world.set_value(Id::PLAYER, Field::LAST_COMMAND, text);
            }
            Ok((result == HandlerResult::Done).then_some(Cost::Turn))
        });
        is_answered.then(|| {
            self.note_change(reply);
            continue_if(cost.is_some())
        })
    }

    /// The command, then a line for each answer to "Which do you mean?", so that AGAIN need not ask.
    fn encode_for_again(&self, text: &str, chosen: &[(String, Id)]) -> String {
        chosen.iter().fold(text.into(), |text, (phrase, id)| {
            format!("{text}\n{} {phrase}", self.world.directory.name(*id))
        })
    }

    fn again(&mut self, reply: &mut Reply) -> Flow {
        let last = self.world.get(Id::PLAYER, key::LAST_COMMAND).cloned().unwrap_or_default();
        let mut lines = last.lines();
        let text = lines.next().unwrap_or_default();
        let answer = |line: &str| {
            let (id, phrase) = line.split_once(' ')?;
            Some((phrase.into(), self.world.directory.find(id)?))
        };
        let chosen: Vec<(String, Id)> = lines.filter_map(answer).collect();
        let command = self.parse(text, &chosen).command;
        // An edit may have turned an author's verb back into AGAIN itself.
        if text.is_empty() || matches!(command, Ok(Command::Meta(Meta::Again, _))) {
            answer!(self, reply, NothingToRepeat);
            return Flow::Halt;
        }
        self.play(command, text, chosen, reply)
    }

    /// Also returns whether an author's command has passed the line on.
    fn act(
        &mut self,
        command: &Command,
        before_acting: impl FnOnce(&mut Cx<'_>),
        reply: &mut Reply,
    ) -> (Flow, bool) {
        let mut performed = perform::Performed::default();
        let was_dark = self.world.get(self.world.here(), key::DARK);
        let cost = self.transact(reply, |cx, script| {
            before_acting(cx);
            performed = perform::perform(cx, script, command)?;
            Ok(performed.cost)
        });
        if cost.is_some() {
            self.note_change(reply);
        }
        let flow = match performed.unanswered {
            Some(Unanswered::Confirm(action)) => self.ask(Question::Confirm(action), reply),
            Some(Unanswered::GiveUp(action, options)) => {
                self.ask(Question::GiveUp(action, options), reply)
            }
            None => {
                if cost == Some(Cost::Arrival) && was_dark {
                    self.offer_to_save_fuel(reply);
                }
                reply.refused |= cost.is_none() && !performed.is_passed_on;
                continue_if(cost.is_some())
            }
        };
        (flow, performed.is_passed_on)
    }
}

fn continue_if(succeeded: bool) -> Flow {
    if succeeded { Flow::Continue } else { Flow::Halt }
}
