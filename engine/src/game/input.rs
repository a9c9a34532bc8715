//! A line from the player: several commands, or the answer to a question.

use super::turn::numbered;
use super::{Game, Reply};
use crate::event::{Arg, Fact, ToArg};
use crate::model::{Field, Id, Value};
use crate::narrate::Narrator;
use crate::parser::{Command, Meta, Parser, Trouble, ordinal, words_of};
use crate::rules::{Action, Cost, Cx, Outcome, Stop, Verb};

pub const LONGEST_LINE: usize = 1000;

/// A question of the engine's own. Any line that does not answer it is a new command.
pub struct Pending {
    question: Question,
    /// The commands that were typed after the one in question.
    rest: String,
}

enum Question {
    Confirm(Action),
    GiveUp(Action, Vec<Id>),
    Which { command: String, chosen: Vec<(String, Id)>, phrase: String, options: Vec<Id> },
}

/// Whether the rest of the line should be read.
enum Flow {
    Onward,
    Halt,
    Ask(Question),
}

impl Game {
    /// Plays one line of input. A line that starts with `/` is the author's, and takes no game time.
    pub fn command(&mut self, line: &str) -> Reply {
        let mut reply = Reply::default();
        let line = line.replace(char::is_control, " ");
        let line = line.trim_start_matches('\u{FEFF}').trim();
        if let Some(command) = line.strip_prefix('/') {
            self.author_command(command, &mut reply);
        } else if line.chars().count() > LONGEST_LINE {
            answer!(self, reply, LineTooLong, LONGEST_LINE as i32);
        } else if self.is_asked() && !is_housekeeping(line) {
            self.answer_script(line, &mut reply);
        } else {
            self.play_line(line, &mut reply);
        }
        reply
    }

    fn is_asked(&self) -> bool {
        self.world.has(Id::PLAYER, Field::Asked) && self.ending().is_none()
    }

    fn play_line(&mut self, line: &str, reply: &mut Reply) {
        let answered = self.pending.take().and_then(|pending| {
            Some((self.take_answer(pending.question, line, reply)?, pending.rest))
        });
        let (mut flow, mut rest) = answered.unwrap_or_else(|| self.play_first(line, reply));
        loop {
            match flow {
                Flow::Onward if !rest.is_empty() && !self.is_asked() && !reply.quit => {
                    (flow, rest) = self.play_first(&rest, reply);
                }
                Flow::Ask(question) => return self.pending = Some(Pending { question, rest }),
                _ => return,
            }
        }
    }

    /// Plays the first command on a line, and gives back the rest.
    fn play_first(&mut self, line: &str, reply: &mut Reply) -> (Flow, String) {
        self.pending = None;
        let parsed = Parser::new(&self.world, &self.script.rules(), &[]).first_command(line);
        let manages_the_game =
            matches!(&parsed.command, Ok(Command::Meta(meta, _)) if meta.manages_the_game());
        if !manages_the_game && !parsed.text.is_empty() {
            self.history.begin(parsed.text);
        }
        (self.play(parsed.command, parsed.text, Vec::new(), reply), parsed.rest.into())
    }

    fn replay_text(&mut self, text: &str, chosen: Vec<(String, Id)>, reply: &mut Reply) -> Flow {
        let command =
            Parser::new(&self.world, &self.script.rules(), &chosen).first_command(text).command;
        self.play(command, text, chosen, reply)
    }

    fn play(
        &mut self,
        command: Result<Command, Trouble>,
        text: &str,
        chosen: Vec<(String, Id)>,
        reply: &mut Reply,
    ) -> Flow {
        let command = match command {
            Ok(Command::Meta(meta, value)) if meta.manages_the_game() => {
                return onward_if(self.manage(meta, value.str(), reply));
            }
            Ok(Command::Act(_) | Command::Own(..)) | Err(_) if self.ending().is_some() => {
                answer!(self, reply, GameOver);
                return Flow::Halt;
            }
            Ok(Command::Meta(Meta::Again, _)) => return self.again(reply),
            Ok(command) => command,
            Err(Trouble::Unclear(facts)) => {
                let narrator = Narrator::new(&self.world);
                let sentences: Vec<String> = facts.iter().map(|fact| narrator.fact(fact)).collect();
                reply.lines.push(crate::narrate::Line::plain(sentences.join(" ")));
                return Flow::Halt;
            }
            Err(Trouble::Ambiguous { phrase, options }) => {
                answer!(
                    self,
                    reply,
                    WhichOne,
                    Arg::Either(options.iter().map(|id| id.to_arg(&self.world)).collect())
                );
                return Flow::Ask(Question::Which {
                    command: text.into(),
                    chosen,
                    phrase,
                    options,
                });
            }
        };
        let named = |cx: &mut Cx<'_>| {
            command.remember(cx.world);
            cx.world.set(Id::PLAYER, Field::LastCommand, text);
            command.things().into_iter().for_each(|thing| cx.reveal(thing));
        };
        if !matches!(command, Command::Meta(..)) {
            self.before_deletion = None;
        }
        match &command {
            Command::Act(actions) => self.act(actions, named, reply),
            Command::Own(number, values) => onward_if(
                self.transact(reply, |cx, script| {
                    named(cx);
                    script.run_command(cx, *number, values)
                })
                .is_some(),
            ),
            Command::Meta(meta, value) => onward_if(self.inform(*meta, value, named, reply)),
        }
    }

    fn again(&mut self, reply: &mut Reply) -> Flow {
        match self.world.get(Id::PLAYER, Field::LastCommand).text().cloned() {
            Some(last) => {
                let command = Parser::new(&self.world, &self.script.rules(), &[])
                    .first_command(&last)
                    .command;
                // An edit may have turned an author's verb back into AGAIN itself.
                if matches!(command, Ok(Command::Meta(Meta::Again, _))) {
                    Flow::Halt
                } else {
                    self.play(command, &last, Vec::new(), reply)
                }
            }
            None => {
                answer!(self, reply, NothingToRepeat);
                Flow::Halt
            }
        }
    }

    fn act(
        &mut self,
        actions: &[Action],
        first: impl FnOnce(&mut Cx<'_>),
        reply: &mut Reply,
    ) -> Flow {
        let (mut question, was_dark) = (None, self.world.flag(self.world.here(), Field::Dark));
        let cost = self.transact(reply, |cx, _| {
            first(cx);
            perform_all(cx, actions, &mut question)
        });
        if let Some(question) = question {
            if let Question::GiveUp(_, weapons) = &question {
                let narrator = Narrator::new(&self.world);
                reply.lines.extend(numbered(weapons.iter().map(|&weapon| narrator.bare(weapon))));
            }
            return Flow::Ask(question);
        }
        if cost == Some(Cost::Arrival) && was_dark {
            self.offer_to_save_fuel(reply);
        }
        onward_if(cost.is_some())
    }

    fn offer_to_save_fuel(&mut self, reply: &mut Reply) {
        let world = &self.world;
        let is_safe_and_lit = !world.flag(world.here(), Field::Dark)
            && !world.is_opposed(Id::PLAYER)
            && self.ending().is_none()
            && !self.is_asked();
        let burns = |&item: &Id| {
            world.flag(item, Field::Lit) && world.get(item, Field::Fuel).int().is_some()
        };
        if let Some(light) =
            world.items(Id::PLAYER).iter().copied().find(burns).filter(|_| is_safe_and_lit)
        {
            answer!(self, reply, OfferToPutOut, light);
            self.pending = Some(Pending {
                question: Question::Confirm(Action::on(Verb::Extinguish, light)),
                rest: String::new(),
            });
        }
    }

    /// `None` if the line is no answer to the question.
    fn take_answer(&mut self, question: Question, line: &str, reply: &mut Reply) -> Option<Flow> {
        let rules = self.script.rules();
        let pick = |options: &[Id]| Parser::new(&self.world, &rules, &[]).answer(line, options);
        let action = match (question, words_of(line).concat().as_str()) {
            (Question::Confirm(action), "yes" | "y") => Action { confirmed: true, ..action },
            // N is north, unless it is what was just asked about.
            (Question::Confirm(action), word @ ("no" | "n"))
                if word == "no" || action.verb != Verb::Extinguish =>
            {
                self.history.answer(line);
                answer!(self, reply, NeverMind);
                return Some(Flow::Halt);
            }
            (Question::Confirm(_), _) => return None,
            (Question::GiveUp(mut action, options), _) => {
                action.given_up.push(pick(&options)?);
                action
            }
            (Question::Which { command, mut chosen, phrase, options }, _) => {
                chosen.push((phrase, pick(&options)?));
                self.history.answer(line);
                return Some(self.replay_text(&command, chosen, reply));
            }
        };
        self.history.answer(line);
        Some(self.act(&[action], |_| {}, reply))
    }

    fn answer_script(&mut self, line: &str, reply: &mut Reply) {
        let asked = self.world.get(Id::PLAYER, Field::Asked).clone();
        let choices: Vec<&str> = asked.at("choices").members().filter_map(Value::str).collect();
        let choice = choose(line, &choices);
        if line.is_empty() || choice.is_none() && !choices.is_empty() {
            if !choices.is_empty() {
                answer!(self, reply, ChooseOne, choices.len() as i32);
            }
            return self.tell_question(reply);
        }
        self.history.begin(line);
        self.before_deletion = None;
        self.transact(reply, |cx, _| {
            cx.world.revert(Id::PLAYER, Field::Asked);
            let answer = choice.map_or(line, |place| choices[place]);
            let fields = [
                asked.at("value").clone(),
                answer.into(),
                choice.map(|place| place as i32 + 1).into(),
            ];
            cx.raise_own(asked.at("event").text().cloned().unwrap_or_default(), fields)?;
            Ok(Some(Cost::Free))
        });
    }
}

fn onward_if(went_well: bool) -> Flow {
    if went_well { Flow::Onward } else { Flow::Halt }
}

/// The commands that still work while a script awaits its answer.
fn is_housekeeping(line: &str) -> bool {
    words_of(line).first().is_some_and(|word| {
        ["save", "saves", "restore", "restart", "undo", "quit"].contains(&word.as_str())
    })
}

/// By its whole text, its number, or words that only one choice has.
fn choose(line: &str, choices: &[&str]) -> Option<usize> {
    let (typed, choices): (_, Vec<_>) =
        (words_of(line), choices.iter().map(|choice| words_of(choice)).collect());
    let by_number = || ordinal(&typed.concat()).filter(|&place| place < choices.len());
    let has_all = |place: &usize| {
        !typed.is_empty()
            && typed.iter().all(|part| choices[*place].iter().any(|word| word.starts_with(part)))
    };
    let mut partly = (0..choices.len()).filter(has_all);
    choices
        .iter()
        .position(|choice| *choice == typed)
        .or_else(by_number)
        .or_else(|| partly.next().filter(|_| partly.next().is_none()))
}

/// Gives the dearest cost among the actions that happened.
fn perform_all(
    cx: &mut Cx<'_>,
    actions: &[Action],
    question: &mut Option<Question>,
) -> Outcome<Option<Cost>> {
    let mut cost = None;
    for action in actions {
        let tell =
            |fact: Fact, cx: &mut Cx<'_>| cx.log.events.push(crate::event::Event::Fact(fact));
        match cx.perform(Id::PLAYER, action) {
            Ok(own) => cost = cost.max(Some(own)),
            Err(Stop::Refused(reason)) => tell(reason, cx),
            Err(Stop::Confirm(fact)) => {
                tell(fact, cx);
                *question = Some(Question::Confirm(action.clone()));
            }
            Err(Stop::GiveUp(fact, options)) => {
                tell(fact, cx);
                *question = Some(Question::GiveUp(action.clone(), options));
            }
            Err(Stop::Cancelled) => {}
            Err(Stop::Fault(fault)) => return Err(fault),
        }
        if cx.world.progress.ending.is_some() {
            break;
        }
    }
    Ok(cost)
}
