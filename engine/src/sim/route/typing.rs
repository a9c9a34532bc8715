//! A transcript's commands, typed into a game whose dice have fallen another way. The policy takes
//! over at the first command that fights, or that an enemy prevents.

use super::journey::Journey;
use super::recording::Step;
use crate::game::choose_answer;
use crate::game::perform::{Unanswered, note_named_things, perform};
use crate::model::{Field, Id, Value, key};
use crate::parser::{Command, Meta, ParseError, Parser, Unfinished, words_of};
use crate::rules::{Action, Cost, Outcome, Verb, round};
use crate::sim::fight::Observer;
use crate::world::{World, exits};

/// The answers to "Which do you mean?", by the phrase that was unclear.
type Chosen = Vec<(String, Id)>;

#[derive(Default)]
pub struct Typist {
    question: Option<Question>,
    /// What AGAIN repeats.
    last: Option<(String, Chosen)>,
}

/// A question of the engine's own, which the next line may answer.
enum Question {
    Confirm(Action),
    /// Unlike a confirmation, N does not decline it.
    Offer(Action),
    GiveUp(Action, Vec<Id>),
    Which {
        command: String,
        chosen: Chosen,
        phrase: String,
        options: Vec<Id>,
    },
    What(Unfinished),
}

impl Typist {
    pub fn play<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        step: &Step,
        later: &[Step],
    ) -> Outcome {
        if step.was_blocked || answer_script(journey, step, later)? || self.answer(journey, step)? {
            return Ok(());
        }
        self.type_line(journey, step, &step.command, Vec::new())
    }

    /// Returns whether the step answered an open question.
    fn answer<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        step: &Step,
    ) -> Outcome<bool> {
        let Some(question) = self.question.take() else { return Ok(false) };
        let line = &step.command;
        let rules = journey.fight.script.rules();
        let parser = Parser::new(journey.fight.cx.world, &rules, &[]);
        let action = match (question, words_of(line).concat().as_str()) {
            (Question::Confirm(action) | Question::Offer(action), "yes" | "y") => {
                Action { confirmed: true, ..action }
            }
            (Question::Confirm(_), "n") => return Ok(true),
            (Question::Confirm(_) | Question::Offer(_), _) => return Ok(false),
            (Question::GiveUp(mut action, options), _) => {
                // With other loot than in the recording, any weapon will do.
                action.given_up.extend(parser.narrow(line, &options).first().or(options.first()));
                action
            }
            (Question::What(unfinished), _) => {
                let Some(whole) = parser.finish(&unfinished, line) else { return Ok(false) };
                drop(rules);
                return self.type_line(journey, step, &whole, Vec::new()).map(|()| true);
            }
            (Question::Which { command, mut chosen, phrase, options }, _) => {
                let Some(&first) = parser.narrow(line, &options).first() else { return Ok(false) };
                drop(rules);
                chosen.push((phrase, first));
                return self.type_line(journey, step, &command, chosen).map(|()| true);
            }
        };
        drop(rules);
        self.perform(journey, line, &Command::Act(vec![action])).map(|_| true)
    }

    fn type_line<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        step: &Step,
        line: &str,
        mut chosen: Chosen,
    ) -> Outcome {
        let mut rest = line.to_owned();
        while !rest.is_empty() && journey.can_go_on() {
            let (mut command, mut text, after) = parse(journey, &rest, &chosen);
            if matches!(command, Ok(Command::Meta(Meta::Again, _))) {
                (text, chosen) = self.last.clone().unwrap_or_default();
                command = parse(journey, &text, &chosen).0;
            }
            let is_done = self.type_command(journey, step, command, &text, &chosen)?;
            if !is_done && self.question.is_none() && journey.fight.cx.world.is_opposed(Id::PLAYER)
            {
                journey.fight_here()?;
                if journey.can_go_on() {
                    // The fight has changed what the words may mean.
                    let command = parse(journey, &text, &chosen).0;
                    self.type_command(journey, step, command, &text, &chosen)?;
                }
            }
            journey.note_move(step.line);
            self.last = Some((text, std::mem::take(&mut chosen)));
            if after.len() >= rest.len() {
                break;
            }
            rest = after;
        }
        Ok(())
    }

    /// Returns whether the command is done with. Otherwise it was refused, or not understood.
    fn type_command<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        step: &Step,
        parsed: Result<Command, ParseError>,
        text: &str,
        chosen: &Chosen,
    ) -> Outcome<bool> {
        let is_opposed = journey.fight.cx.world.is_opposed(Id::PLAYER);
        let mut command = match parsed {
            Ok(command) => command,
            Err(error) => {
                self.question = match error {
                    // In a fight the unclear word is most often the target, which the policy chooses.
                    _ if is_opposed => None,
                    ParseError::NotUnderstood(_) => None,
                    ParseError::Unfinished(unfinished) => Some(Question::What(unfinished)),
                    ParseError::Ambiguous { phrase, options } => {
                        let (command, chosen) = (text.into(), chosen.clone());
                        Some(Question::Which { command, chosen, phrase, options })
                    }
                };
                return Ok(false);
            }
        };
        if let Command::Meta(Meta::GoTo | Meta::GoBack, _) = command {
            return self.walk(journey, step);
        }
        if let Command::Act(actions) = &mut command
            && let [action] = actions.as_mut_slice()
        {
            if is_opposed
                && (is_fighting(journey.fight.cx.world, action) || action.verb == Verb::Wait)
            {
                return journey.fight_here().map(|()| true);
            }
            // What is left of a fight that the policy has already won.
            if is_fighting(journey.fight.cx.world, action) && action.target.is_none() {
                return Ok(true);
            }
            if action.verb == Verb::Flee {
                action.verb = if is_opposed { Verb::Flee } else { Verb::Go };
                let recorded = || journey.exit_to(&step.rooms).map(|exit| exit.name);
                action.word = action.word.take().or_else(recorded);
            }
        }
        self.perform(journey, text, &command)
    }

    /// Plays GO TO or GO BACK, as far as the room in which the recording stopped. Returns whether it got there.
    fn walk<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        step: &Step,
    ) -> Outcome<bool> {
        for _ in 0..crate::limits::ROUTE.most {
            let world = &*journey.fight.cx.world;
            let exit = step.rooms.iter().find_map(|&room| exits::first_step_toward(world, room));
            let Some(exit) = exit.filter(|_| !step.rooms.contains(&world.here())) else { break };
            let go = Command::Act(vec![Action {
                word: Some(exit.name.clone()),
                ..Action::new(Verb::Go)
            }]);
            if !self.perform(journey, &format!("go {}", exit.name), &go)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether the command happened.
    fn perform<S: Observer>(
        &mut self,
        journey: &mut Journey<'_, '_, S>,
        text: &str,
        command: &Command,
    ) -> Outcome<bool> {
        let fight = &mut *journey.fight;
        let script = fight.script;
        let was_dark = fight.cx.world.get(fight.cx.world.here(), key::DARK);
        fight.observer.command(|| text.into());
        let has_happened = fight.command(|cx| {
            note_named_things(cx, command);
            if matches!(command, Command::Meta(..)) {
                return Ok(Some(Cost::Free));
            }
            let performed = perform(cx, script, command)?;
            self.question = performed.unanswered.map(|unanswered| match unanswered {
                Unanswered::Confirm(action) => Question::Confirm(action),
                Unanswered::GiveUp(action, options) => Question::GiveUp(action, options),
            });
            Ok(performed.cost)
        })?;
        // Play offers to put out a lamp on leaving the dark.
        let world = &*fight.cx.world;
        if was_dark && !world.get(world.here(), key::DARK) && self.question.is_none() {
            let lamp = world.items(Id::PLAYER).iter().find(|&&item| world.get(item, key::LIT));
            self.question = lamp.map(|&lamp| Question::Offer(Action::on(Verb::Extinguish, lamp)));
        }
        Ok(has_happened)
    }
}

/// The first command on a line, its text, and the rest of the line.
fn parse<S>(
    journey: &Journey<'_, '_, S>,
    line: &str,
    chosen: &Chosen,
) -> (Result<Command, ParseError>, String, String) {
    let rules = journey.fight.script.rules();
    let parsed = Parser::new(journey.fight.cx.world, &rules, chosen).first_command(line);
    (parsed.command, parsed.text.into(), parsed.rest.into())
}

fn is_fighting(world: &World, action: &Action) -> bool {
    use Verb::{Advance, Approach, Attack, Defend, Move, Parry, Retreat, Strike, TurnAround};
    let spell = action.word.as_ref().and_then(|key| world.model.spell(key));
    let is_blast = spell.is_some_and(|spell| world.has(spell.record, Field::SPELL_DAMAGE));
    action.verb == Verb::Cast && is_blast
        || [Attack, Strike, Move, Approach, Advance, Retreat, Parry, Defend, TurnAround]
            .contains(&action.verb)
}

/// Deals with a script's open question, and returns whether that used the step up. A question that
/// the recording never met gets the simulator's usual answer.
fn answer_script<S: Observer>(
    journey: &mut Journey<'_, '_, S>,
    step: &Step,
    later: &[Step],
) -> Outcome<bool> {
    let fight = &mut *journey.fight;
    if !fight.cx.world.has(Id::PLAYER, Field::ASKED) {
        return Ok(false);
    }
    let asked = fight.cx.world.get(Id::PLAYER, key::ASKED).clone();
    let question = asked.at("text").str().and_then(|text| text.lines().next()).unwrap_or_default();
    let follows_it = |step: &Step| step.prompt.iter().any(|line| line == question.trim());
    let choices: Vec<&str> = asked.at("choices").members().filter_map(Value::str).collect();
    let choice = choose_answer(&step.command, &choices);
    // A fight that ended sooner brings the question sooner, so the steps up to its answer are skipped.
    let mut in_this_room = later.iter().take_while(|later| later.rooms.is_empty());
    if !follows_it(step) && step.rooms.is_empty() && in_this_room.any(follows_it) {
        return Ok(true);
    }
    if choice.is_none() && !follows_it(step) {
        return fight.answer_every_question().map(|()| false);
    }
    // A line that picks none of the choices left the question open in the recording too.
    if choice.is_some() || choices.is_empty() {
        let answer = choice.map_or(step.command.as_str(), |place| choices[place]);
        fight.observer.command(|| answer.into());
        let number = choice.map(|place| place as i32 + 1);
        fight
            .command(|cx| round::answer_question(cx, answer, number).map(|()| Some(Cost::Free)))?;
    }
    Ok(true)
}
