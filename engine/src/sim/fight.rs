//! One fight: a new game, the arrival, and the policy's commands until it is decided.

use super::adventure::{Encounter, Origin};
use super::policy::{Policy, StartingWeapons};
use super::route::{self, Visit};
use super::{MOST_ROUNDS, Verdict, careful};
use crate::diagnostic::{Diagnostic, Problem};
use crate::event::{Log, Score};
use crate::game::perform::perform;
use crate::model::exit::Exit;
use crate::model::{Field, Id, Key, key};
use crate::narrate::Narrator;
use crate::parser::{Command, ParseError, Parser};
use crate::rules::{
    Action, Cost, Cx, Hook, Outcome, Verb, action, ammo, describe, navigation, opening, round,
};
use crate::script::{Script, dispatch};
use crate::world::{Ending, World, light};

/// Ends a round even if a policy gives only free commands. It exceeds the 60 tenths of an action
/// point in a tactical turn.
const MOST_COMMANDS_A_ROUND: u32 = 80;

/// Follows a fight, to count or to narrate it.
pub trait Observer {
    /// Whether the log must hold events as well as scores.
    const WANTS_EVENTS: bool = false;

    /// Whether the scores must list every blow, as well as totals.
    fn wants_each_blow(&self) -> bool {
        false
    }

    /// Whether the work has been stopped, so that the fight need not be finished.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Called when a script's question is answered for the player.
    fn question_answered(&mut self, _question: &str, _answer: &str) {}

    fn round_begins(&mut self, _world: &World, _round: u32) {}

    /// The player's next command, as it would be typed.
    #[inline]
    fn command(&mut self, _text: impl FnOnce() -> String) {}

    /// A command has been played out. Its events are dropped afterwards.
    fn command_ends(&mut self, _world: &World, _log: &Log) {}

    /// A game along a route has got as far as it will.
    fn route_ends(&mut self, _seed: u64, _visits: &[Visit]) {}

    /// The log has the scores of the whole fight.
    fn fight_ends(&mut self, _world: &World, _log: &Log, _result: &FightResult) {}
}

impl Observer for () {}

/// How a fight came out.
pub struct FightResult {
    pub verdict: Verdict,
    /// 0 if there was nobody to fight.
    pub rounds: u32,
    pub was_dark_after_first_round: bool,
}

pub struct Fight<'a, S> {
    pub cx: Cx<'a>,
    pub script: &'a Script,
    is_scripted: bool,
    pub observer: &'a mut S,
}

impl<'a, S: Observer> Fight<'a, S> {
    pub fn new(cx: Cx<'a>, script: &'a Script, observer: &'a mut S) -> Self {
        Self { cx, script, is_scripted: !script.has_no_fight_handlers(), observer }
    }

    /// Plays an encounter from its start. Returns `None` if the observer is stopped first.
    #[inline]
    pub fn play(
        &mut self,
        encounter: &Encounter,
        policy: &Policy,
        openings: &[Id],
    ) -> Outcome<Option<FightResult>> {
        let result = match &encounter.itinerary {
            Some(itinerary) => route::play(self, encounter, itinerary, policy, openings)?,
            None => {
                self.set_up(encounter, openings)?;
                self.play_to_end(encounter.room, &encounter.origin, policy)?
            }
        };
        Ok(result.inspect(|result| self.observer.fight_ends(self.cx.world, self.cx.log, result)))
    }

    /// Starts a new game in the same order as `Game::begin`.
    #[inline]
    pub fn start_game(&mut self, openings: &[Id]) -> Outcome {
        if self.cx.has_handler(Hook::BeforeIntro) {
            self.answer_before_intro()?;
        }
        openings.iter().for_each(|&id| opening::roll(&mut self.cx, id));
        for &id in openings {
            self.renew_budget();
            ammo::first_fill(&mut self.cx, id)?;
        }
        self.renew_budget();
        self.cx.raise(Hook::Start, |_| []).map(drop)
    }

    /// No turn can pass yet, so the answers are not commands.
    #[cold]
    fn answer_before_intro(&mut self) -> Outcome {
        self.renew_budget();
        self.cx.raise(Hook::BeforeIntro, |_| [])?;
        for _ in 0..crate::limits::QUESTIONS.most * crate::limits::QUESTIONS.most {
            let asked = self.cx.world.get(Id::PLAYER, key::ASKED);
            if asked.is_nil() {
                break;
            }
            let first = asked.at("choices").at(Key::Int(1)).text().cloned();
            round::answer_question(
                &mut self.cx,
                first.as_ref().map_or("yes", |text| text),
                first.as_ref().map(|_| 1),
            )?;
        }
        Ok(())
    }

    /// Starts a new game, and brings the player into the room.
    pub fn set_up(&mut self, encounter: &Encounter, openings: &[Id]) -> Outcome {
        let Origin::Arrival(entrance) = &encounter.origin else { return Ok(()) };
        let room = encounter.room;
        self.start_game(openings)?;
        self.cx.raise(Hook::SimStart, |_| [room.into()])?;
        if let Some(pairing) = encounter.pairing {
            pairing.set_up(&mut self.cx, room)?;
        }
        // Health that those two handlers change is setup, so it is not counted as damage.
        self.cx.log.scores.iter_mut().for_each(|scores| scores.forget_script_damage());
        // A start room with enemies of its own is not opened, or their attacks would count in this fight.
        let starts_here = self.cx.world.here() == room;
        if !self.cx.is_over() && (starts_here || !self.cx.world.is_opposed(Id::PLAYER)) {
            self.command(|cx| opening::show_first_room(cx).map(|()| Some(Cost::Free)))?;
        }
        if self.cx.is_over() || self.cx.world.here() == room {
            return Ok(());
        }
        self.enter(room, entrance.as_ref())
    }

    pub fn answer_every_question(&mut self) -> Outcome {
        for _ in 0..MOST_COMMANDS_A_ROUND {
            if !self.answer_script()? {
                break;
            }
        }
        Ok(())
    }

    /// Brings the player in by this exit of another room or, with none, out of thin air.
    pub fn enter(&mut self, room: Id, entrance: Option<&(Id, Exit)>) -> Outcome {
        self.answer_every_question()?;
        self.command(|cx| {
            match entrance {
                Some((from, exit)) => navigation::arrive(cx, *from, exit)?,
                None => navigation::teleport(cx, room)?,
            }
            Ok(Some(Cost::Arrival))
        })
        .map(drop)
    }

    #[inline]
    pub fn is_under_way(&self, room: Id) -> bool {
        !self.cx.is_over() && self.cx.world.here() == room && self.cx.world.is_opposed(Id::PLAYER)
    }

    /// Plays rounds until the fight is decided. Returns `None` if the observer is stopped first.
    pub fn play_to_end(
        &mut self,
        room: Id,
        origin: &Origin,
        policy: &Policy,
    ) -> Outcome<Option<FightResult>> {
        let weapons = StartingWeapons::of(self.cx.world, origin);
        let mut rounds = 0;
        let mut was_dark_after_first_round = false;
        while self.is_under_way(room) && rounds < MOST_ROUNDS {
            if self.is_scripted && self.observer.is_stopped() {
                return Ok(None);
            }
            rounds += 1;
            self.observer.round_begins(self.cx.world, rounds);
            self.play_round(room, policy, &weapons)?;
            was_dark_after_first_round |= rounds == 1 && !light::is_lit(self.cx.world, room);
        }
        let world = &*self.cx.world;
        let verdict = match world.progress.ending {
            Some(Ending::Won) => Verdict::Win,
            Some(Ending::Lost) => Verdict::Loss,
            None if world.here() != room => Verdict::Loss,
            None if world.is_opposed(Id::PLAYER) => Verdict::Stalemate,
            None => Verdict::Win,
        };
        let result = FightResult {
            verdict,
            // The player may fall to those with more initiative before having had a turn.
            rounds: rounds.max(u32::from(verdict == Verdict::Loss)),
            was_dark_after_first_round,
        };
        Ok(Some(result))
    }

    fn play_round(&mut self, room: Id, policy: &Policy, weapons: &StartingWeapons) -> Outcome {
        let turn = self.cx.world.progress.turn;
        let mut has_acted = false;
        for _ in 0..MOST_COMMANDS_A_ROUND {
            let has_played = self.answer_script()?
                || match policy {
                    Policy::Scripted(name) => self.play_scripted_command(name, &mut has_acted)?,
                    Policy::Careful => self.take_care(&mut has_acted)?,
                    Policy::BuiltIn(_) => false,
                };
            if !has_played {
                let action = policy.choose(&self.cx, weapons);
                if !self.act(&action, &mut has_acted)? && !self.wait(&mut has_acted)? {
                    break;
                }
            }
            if self.cx.world.progress.turn != turn || !self.is_under_way(room) {
                break;
            }
        }
        if self.cx.world.progress.turn == turn && self.is_under_way(room) {
            self.command(|_| Ok(Some(Cost::Turn)))?;
        }
        self.cx.log.score(Score::Turn { who: Id::PLAYER, was_idle: !has_acted });
        Ok(())
    }

    /// Performs the player's action as a command, and returns whether it happened.
    #[inline(always)]
    pub fn act(&mut self, action: &Action, has_acted: &mut bool) -> Outcome<bool> {
        let world = &*self.cx.world;
        self.observer.command(|| command_text(world, action));
        self.command(|cx| {
            let action_count = cx.log.action_count;
            let attempt = action::act(cx, Id::PLAYER, action);
            *has_acted |= cx.log.action_count != action_count;
            cx.report_refusal(attempt)
        })
    }

    /// Heals, drinks or casts if that seems best, and returns whether it happened.
    #[inline(never)]
    fn take_care(&mut self, has_acted: &mut bool) -> Outcome<bool> {
        careful::in_fight(self.cx.world).map_or(Ok(false), |action| self.act(&action, has_acted))
    }

    /// Performs WAIT, for when the rules refuse the policy's action.
    #[cold]
    fn wait(&mut self, has_acted: &mut bool) -> Outcome<bool> {
        self.act(&Action::new(Verb::Wait), has_acted)
    }

    /// Plays the command that a policy in Lua gives. Returns whether there was one that took time
    /// or changed the world.
    #[inline(never)]
    fn play_scripted_command(&mut self, name: &str, has_acted: &mut bool) -> Outcome<bool> {
        let script = self.script;
        script.renew_budget();
        let Some(line) = dispatch::ask_policy(script, &mut self.cx, name)? else {
            return Ok(false);
        };
        let command = parse_policy_command(self.cx.world, script, &line).map_err(|why| {
            let message = format!("the policy `{name}` gave the command \"{line}\": {why}");
            let help = "return one command that `varn play` would take here, or nil";
            Diagnostic::new(Problem::LuaError, message, help)
                .at(&dispatch::policy_span(script, name))
        })?;
        self.observer.command(|| line.to_string());
        let start = self.cx.world.mark();
        let mut cost = None;
        self.command(|cx| {
            command.things().into_iter().for_each(|thing| describe::reveal(cx, thing));
            cost = perform(cx, script, &command)?.cost;
            let is_wait =
                matches!(&command, Command::Act(actions) if actions[0].verb == Verb::Wait);
            *has_acted |= cost > Some(Cost::Free) && !is_wait;
            if cost.is_none() {
                cx.log.score(Score::Refused);
            }
            Ok(cost)
        })?;
        // A free command that changed nothing would be given again for ever.
        Ok(cost > Some(Cost::Free) || cost.is_some() && self.cx.world.has_changed_since(&start))
    }

    /// Answers a script's open question with its first choice, or yes. Returns whether there was
    /// one.
    #[inline]
    fn answer_script(&mut self) -> Outcome<bool> {
        if self.cx.world.has(Id::PLAYER, Field::ASKED) { self.give_answer() } else { Ok(false) }
    }

    #[cold]
    fn give_answer(&mut self) -> Outcome<bool> {
        let asked = self.cx.world.get(Id::PLAYER, key::ASKED);
        let first = asked.at("choices").at(Key::Int(1)).text().cloned();
        let answer = first.as_ref().map_or("yes", |text| text.as_str());
        self.observer.question_answered(asked.at("text").str().unwrap_or_default(), answer);
        self.observer.command(|| answer.into());
        self.command(|cx| {
            round::answer_question(cx, answer, first.as_ref().map(|_| 1)).map(|()| Some(Cost::Free))
        })
    }

    #[inline]
    fn renew_budget(&self) {
        if self.is_scripted {
            self.script.renew_budget();
        }
    }

    /// One command and all that follows from it, as in play. Gives whether it happened.
    pub fn command(
        &mut self,
        body: impl FnOnce(&mut Cx<'a>) -> Outcome<Option<Cost>>,
    ) -> Outcome<bool> {
        self.renew_budget();
        let was_over = self.cx.is_over();
        let done = body(&mut self.cx).and_then(|cost| {
            round::finish_command(&mut self.cx, cost, was_over).map(|()| cost.is_some())
        });
        self.observer.command_ends(self.cx.world, self.cx.log);
        if !self.cx.log.events.is_empty() {
            self.cx.log.events.clear();
        }
        done
    }
}

/// Parses a policy's line as exactly one action or custom verb, or says why it is not one.
fn parse_policy_command(world: &World, script: &Script, line: &str) -> Result<Command, String> {
    let rules = script.rules();
    let parsed = Parser::new(world, &rules, &[]).first_command(line);
    let narrator = Narrator::new(world);
    match parsed.command {
        Ok(Command::Meta(..)) => Err("that is no action in a fight".into()),
        Ok(Command::Act(actions)) if actions.len() != 1 => Err("that is several actions".into()),
        Ok(_) if !parsed.rest.is_empty() => Err("that is several commands".into()),
        Ok(command) => Ok(command),
        Err(ParseError::NotUnderstood(facts)) => {
            Err(facts.iter().map(|fact| narrator.fact(fact)).collect::<Vec<_>>().join(" "))
        }
        Err(ParseError::Ambiguous { phrase, .. }) => {
            Err(format!("several things fit \"{phrase}\""))
        }
        Err(ParseError::Unfinished(unfinished)) => Err(narrator.fact(&unfinished.question(world))),
    }
}

/// Returns what a player would type for a built-in policy's action.
fn command_text(world: &World, action: &Action) -> String {
    let name = |id| world.text(id, key::NAME).to_owned();
    let verb = if action.verb == Verb::TurnAround { "turn" } else { action.verb.name() };
    let item =
        action.item.map(|item| if item == Id::PLAYER { "with hands".into() } else { name(item) });
    let amount = action.amount.map(|varns| varns.to_string());
    let spell =
        action.word.as_ref().and_then(|key| world.model.spell(key)).map(|spell| name(spell.record));
    let target = action.target.filter(|&target| target != Id::PLAYER).map(name);
    let target = target.map(|target| if spell.is_some() { format!("on {target}") } else { target });
    let words = [Some(verb.into()), spell, target, item, amount];
    words.into_iter().flatten().collect::<Vec<String>>().join(" ")
}
