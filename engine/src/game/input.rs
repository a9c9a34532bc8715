//! A line from the player: several commands, or the answer to a question.

mod questions;

pub use questions::{Pending, choose as choose_answer};

use super::{Audience, Game, Reply};
use crate::event::Fact;
use crate::limits;
use crate::model::{Field, Id, key};
use crate::narrate::Narrator;
use crate::parser::{Command, Meta, ParseError, Parser};
use crate::rules::{Action, Cost, Cx, Outcome, Stop, Verb, action, describe};
use crate::script::dispatch;
use crate::world::battlefield;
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
        let mut reply = Reply::default();
        let line = line.replace(char::is_control, " ");
        // Piped input may start with a byte-order mark, and nothing has decoded this line.
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let author_command = line.strip_prefix('/').filter(|_| self.audience == Audience::Author);
        let longest = if author_command.is_some() { limits::LINE } else { limits::COMMAND }.most;
        if line.chars().count() > longest {
            answer!(self, &mut reply, LineTooLong, longest as i32);
        } else if let Some(command) = author_command {
            self.author_command(command, &mut reply);
        } else if self.has_script_question() && !self.manages_the_game(line) {
            self.answer_script(line, &mut reply);
        } else {
            self.play_line(line, &mut reply);
        }
        self.free_unreachable_things();
        reply
    }

    fn has_script_question(&self) -> bool {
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

    /// Plays the first command on a line, and gives back the rest.
    fn play_first(&mut self, line: &str, reply: &mut Reply) -> (Flow, String) {
        let parsed = Parser::new(&self.world, &self.script.rules(), &[]).first_command(line);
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
            Ok(Command::Act(_) | Command::Own(..)) | Err(_) if self.ending().is_some() => {
                answer!(self, reply, GameOver);
                return Flow::Halt;
            }
            Ok(Command::Meta(Meta::Again, _)) => return self.again(reply),
            Ok(command) => command,
            Err(ParseError::NotUnderstood(facts)) => {
                let narrator = Narrator::new(&self.world);
                let sentences: Vec<String> = facts.iter().map(|fact| narrator.fact(fact)).collect();
                reply.lines.push(crate::narrate::Line::plain(sentences.join(" ")));
                facts.iter().for_each(|fact| self.add_event(fact, reply));
                return Flow::Halt;
            }
            Err(ParseError::Ambiguous { phrase, options }) => {
                return self
                    .ask(Question::Which { command: text.into(), chosen, phrase, options }, reply);
            }
            Err(ParseError::Unfinished(unfinished)) => {
                return self.ask(Question::What(unfinished), reply);
            }
        };
        let last = self.encode_for_again(text, &chosen);
        let note_named_things = |cx: &mut Cx<'_>| {
            command.remember(cx.world);
            cx.world.set_value(Id::PLAYER, Field::LAST_COMMAND, last.as_str());
            command.things().into_iter().for_each(|thing| describe::reveal(cx, thing));
        };
        if !matches!(command, Command::Meta(..)) {
            self.before_deletion = None;
        }
        match &command {
            Command::Act(actions) => self.act(actions, note_named_things, reply),
            Command::Own(number, values) => {
                let cost = self.transact(reply, |cx, script| {
                    note_named_things(cx);
                    let done = dispatch::run_command(script, cx, *number, values);
                    cx.report_refusal(done)
                });
                if cost.is_some() {
                    self.note_change(reply);
                }
                continue_if(cost.is_some())
            }
            Command::Meta(meta, value) => {
                continue_if(self.answer_meta_command(*meta, value, note_named_things, reply))
            }
        }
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
        let command =
            Parser::new(&self.world, &self.script.rules(), &chosen).first_command(text).command;
        // An edit may have turned an author's verb back into AGAIN itself.
        if text.is_empty() || matches!(command, Ok(Command::Meta(Meta::Again, _))) {
            answer!(self, reply, NothingToRepeat);
            return Flow::Halt;
        }
        self.play(command, text, chosen, reply)
    }

    fn act(
        &mut self,
        actions: &[Action],
        before_acting: impl FnOnce(&mut Cx<'_>),
        reply: &mut Reply,
    ) -> Flow {
        let mut question = None;
        let was_dark = self.world.get(self.world.here(), key::DARK);
        let cost = self.transact(reply, |cx, _| {
            before_acting(cx);
            perform_all(cx, actions, &mut question)
        });
        if cost.is_some() {
            self.note_change(reply);
        }
        if let Some(question) = question {
            return self.ask(question, reply);
        }
        if cost == Some(Cost::Arrival) && was_dark {
            self.offer_to_save_fuel(reply);
        }
        continue_if(cost.is_some())
    }
}

fn continue_if(succeeded: bool) -> Flow {
    if succeeded { Flow::Continue } else { Flow::Halt }
}

/// Returns the highest cost among the actions that happened.
fn perform_all(
    cx: &mut Cx<'_>,
    actions: &[Action],
    question: &mut Option<Question>,
) -> Outcome<Option<Cost>> {
    let mut cost = None;
    for action in actions {
        let tell =
            |fact: Fact, cx: &mut Cx<'_>| cx.log.events.push(crate::event::Event::Fact(fact));
        match action::act(cx, Id::PLAYER, action) {
            Ok(own) => cost = cost.max(Some(own)),
            Err(Stop::Refused(reason)) => tell(reason, cx),
            Err(Stop::Confirm(fact)) => {
                tell(fact, cx);
                // What LIGHT asks about a lit lamp is whether to put it out.
                let verb = if action.verb == Verb::Light { Verb::Extinguish } else { action.verb };
                *question = Some(Question::Confirm(Action { verb, ..action.clone() }));
            }
            Err(Stop::GiveUp(fact, options)) => {
                tell(fact, cx);
                *question = Some(Question::GiveUp(action.clone(), options));
            }
            Err(Stop::Cancelled) => {}
            Err(Stop::Fault(fault)) => return Err(fault),
        }
        let is_out_of_ap = battlefield::is_on_battlefield(cx.world, Id::PLAYER)
            && battlefield::ap(cx.world, Id::PLAYER).0 == 0;
        if cx.world.progress.ending.is_some() || is_out_of_ap {
            break;
        }
    }
    Ok(cost)
}
