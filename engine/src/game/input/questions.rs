//! Questions to the player, the engine's and a script's, and the lines that answer them.

use super::Flow;
use crate::event::{Arg, ToArg};
use crate::format::Switch;
use crate::game::turn::numbered;
use crate::game::{Game, Reply};
use crate::model::{Id, Value, key};
use crate::parser::{Command, Meta, Parser, Unfinished, ordinal, words_of};
use crate::rules::{Action, Cost, Cx, Verb, round};

/// A question of the engine's own. Any line that does not answer it is a new command.
#[derive(Clone)]
pub struct Pending {
    pub(in crate::game) question: Question,
    /// The commands that were typed after the one in question.
    pub(super) rest: String,
}

#[derive(Clone)]
pub(in crate::game) enum Question {
    Confirm(Action),
    /// A suggestion that the engine made unasked. N does not decline it, but still means north.
    Offer(Action),
    /// Which of these weapons to leave behind.
    GiveUp(Action, Vec<Id>),
    Which {
        command: String,
        chosen: Vec<(String, Id)>,
        phrase: String,
        options: Vec<Id>,
    },
    /// With the answers already given to "Which do you mean?".
    What(Unfinished, Vec<(String, Id)>),
    /// Not asked aloud: OOPS may give other words for those that were not known.
    Oops {
        command: String,
        words: String,
    },
}

impl Game {
    /// Shows the choices of a question that has some, and leaves it waiting.
    pub(super) fn ask(&self, question: Question, reply: &mut Reply) -> Flow {
        let narrator = self.narrator();
        match &question {
            Question::Confirm(_) | Question::Offer(_) | Question::Oops { .. } => {}
            Question::GiveUp(_, weapons) => {
                reply.lines.extend(numbered(weapons.iter().map(|&weapon| narrator.bare(weapon))));
            }
            Question::Which { options, .. } => {
                let options = options.iter().map(|id| id.to_arg(&self.world)).collect();
                answer!(self, reply, WhichOne, Arg::Either(options));
            }
            Question::What(unfinished, _) => {
                reply.lines.push(narrator.line(&unfinished.question(&self.world)))
            }
        }
        Flow::Ask(question)
    }

    /// Returns the commands left to play, or `None` if the line is no answer to the question.
    pub(super) fn take_answer(
        &mut self,
        pending: Pending,
        line: &str,
        reply: &mut Reply,
    ) -> Option<(Flow, String)> {
        let rules = self.script.rules();
        let parser = Parser::new(&self.world, &rules, &[]);
        let flow = match (pending.question, words_of(line).concat().as_str()) {
            (Question::Oops { command, words }, _) => {
                let Ok(Command::Meta(Meta::Oops, better)) = parser.first_command(line).command
                else {
                    return None;
                };
                let start = command.to_ascii_lowercase().rfind(&words.to_ascii_lowercase())?;
                let whole =
                    [&command[..start], better.str()?, &command[start + words.len()..]].concat();
                self.play_first(&whole, reply).0
            }
            (Question::What(unfinished, chosen), _) => {
                let whole = parser.finish(&unfinished, line)?;
                let (flow, rest) =
                    if chosen.is_empty() || !self.world.model.format.has(Switch::FullerParser) {
                        self.play_first(&whole, reply)
                    } else {
                        self.history.answer(line);
                        let parsed = self.parse(&whole, &chosen);
                        (self.play(parsed.command, parsed.text, chosen, reply), parsed.rest.into())
                    };
                let rests = [rest, pending.rest].into_iter().filter(|rest| !rest.is_empty());
                return Some((flow, rests.collect::<Vec<_>>().join(" then ")));
            }
            (Question::Confirm(action) | Question::Offer(action), "yes" | "y") => {
                self.history.answer(line);
                self.act(&Command::Act(vec![Action { confirmed: true, ..action }]), |_| {}, reply).0
            }
            (Question::Confirm(_), "n") | (_, "no" | "neither" | "none" | "cancel") => {
                self.history.answer(line);
                answer!(self, reply, NeverMind);
                Flow::Halt
            }
            (Question::Confirm(_) | Question::Offer(_), _) => return None,
            (Question::GiveUp(mut action, options), _) => match parser.narrow(line, &options)[..] {
                [] => return None,
                [weapon] => {
                    self.history.answer(line);
                    action.given_up.push(weapon);
                    self.act(&Command::Act(vec![action]), |_| {}, reply).0
                }
                _ => {
                    answer!(self, reply, ChooseOne, options.len() as i32);
                    self.ask(Question::GiveUp(action, options), reply)
                }
            },
            (Question::Which { command, mut chosen, phrase, options }, _) => {
                let options = parser.narrow(line, &options);
                let &first = options.first()?;
                self.history.answer(line);
                if options.len() > 1 {
                    self.ask(Question::Which { command, chosen, phrase, options }, reply)
                } else {
                    chosen.push((phrase, first));
                    let parsed = Parser::new(&self.world, &rules, &chosen).first_command(&command);
                    self.play(parsed.command, &command, chosen, reply)
                }
            }
        };
        Some((flow, pending.rest))
    }

    pub(super) fn offer_to_save_fuel(&mut self, reply: &mut Reply) {
        let world = &self.world;
        let is_safe_and_lit = !world.get(world.here(), key::DARK)
            && !world.is_opposed(Id::PLAYER)
            && self.ending().is_none()
            && !self.has_script_question();
        let burns =
            |&item: &Id| world.get(item, key::LIT) && world.get(item, key::FUEL).int().is_some();
        if let Some(light) =
            world.items(Id::PLAYER).iter().copied().find(burns).filter(|_| is_safe_and_lit)
        {
            answer!(self, reply, OfferToPutOut, light);
            self.pending = Some(Pending {
                question: Question::Offer(Action::on(Verb::Extinguish, light)),
                rest: String::new(),
            });
        }
    }

    /// Whether a line manages the game, which it may while a script awaits its answer.
    pub(super) fn manages_the_game(&self, line: &str) -> bool {
        let words = words_of(line);
        let choices = self.world.get(Id::PLAYER, key::ASKED).at("choices");
        let is_choice =
            choices.members().filter_map(Value::str).any(|choice| words_of(choice) == words);
        let verbs = ["save", "saves", "restore", "restart", "undo", "quit"];
        !is_choice && words.first().is_some_and(|word| verbs.contains(&word.as_str()))
    }

    pub(super) fn answer_script(&mut self, line: &str, reply: &mut Reply) {
        let asked = self.world.get(Id::PLAYER, key::ASKED).clone();
        let choices: Vec<&str> = asked.at("choices").members().filter_map(Value::str).collect();
        let choice = choose(line, &choices);
        if line.is_empty() || choice.is_none() && !choices.is_empty() {
            if !choices.is_empty() {
                answer!(self, reply, ChooseOne, choices.len() as i32);
            }
            return self.tell_question(reply);
        }
        self.history.follow_up(line);
        self.note_change(reply);
        let answer = |cx: &mut Cx<'_>| {
            round::answer_question(
                cx,
                choice.map_or(line, |place| choices[place]),
                choice.map(|place| place as i32 + 1),
            )
        };
        if !self.world.get(Id::PLAYER, key::AWAITS_INTRO) {
            self.transact(reply, |cx, _| answer(cx).map(|()| Some(Cost::Free)));
            return;
        }
        // Nothing may be seen, and no fight may begin, before the intro.
        self.run_setup(reply, answer);
        self.history.close();
        if self.has_script_question() { self.tell_question(reply) } else { self.begin_story(reply) }
    }
}

/// The choice that a line picks: by its whole text, its number, or words that only one choice has.
pub fn choose(line: &str, choices: &[&str]) -> Option<usize> {
    let typed = words_of(line);
    let choices: Vec<_> = choices.iter().map(|choice| words_of(choice)).collect();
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
