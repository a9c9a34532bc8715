//! Typing a line at any moment of the game, within a budget, and noting what it brings to light.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::Progress;
use super::trail::{Order, Purpose, Step, Trail};
use crate::diagnostic::Diagnostic;
use crate::game::Reply;
use crate::game::snapshot::{Query, Rewindable, Snapshot};
use crate::model::{Field, Id, kinds};
use crate::world::{Ending, World};

const STEPS_BETWEEN_REPORTS: u64 = 500;
/// So many Lua instructions count as one more step, or a runaway script would stall the search.
const INSTRUCTIONS_A_STEP: i64 = 10_000;
/// What going back counts as when it takes a fresh Lua state, before the commands that are played again.
const STEPS_A_RESTART: u64 = 20;
const REPLAYED_A_STEP: u64 = 10;
/// Each surplus weapon is a question on the way out.
const MOST_ANSWERS: usize = 100;

/// A moment, and the way to it.
#[derive(Clone)]
pub struct Spot {
    pub snapshot: Rc<Snapshot>,
    pub trail: Trail,
    pub room: Id,
}

/// Something worth reporting, with the commands that show it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    /// By file, line and code.
    Fault(String, usize, &'static str),
    Win,
}

impl Finding {
    pub fn of(fault: &Diagnostic) -> Self {
        Self::Fault(fault.file().into(), fault.line(), fault.code())
    }

    /// What a reply shows, in a game that it left with this ending.
    pub fn all_in(reply: &Reply, ending: Option<Ending>) -> Vec<(Self, Option<&Diagnostic>)> {
        let faults = reply.diagnostics.iter().filter(|found| found.is_error());
        let win = (ending == Some(Ending::Won)).then_some((Self::Win, None));
        faults.map(|fault| (Self::of(fault), Some(fault))).chain(win).collect()
    }
}

pub struct Evidence {
    pub fault: Option<Diagnostic>,
    pub first: Trail,
    pub shortest: Trail,
    /// The shortest since this was last taken.
    pub latest: Option<Trail>,
}

pub type Watcher<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

pub struct Pilot<'a> {
    pub game: Rewindable,
    pub start: Spot,
    pub progress: Progress,
    /// The step at which it stops typing.
    pub limit: u64,
    pub is_interrupted: bool,
    pub finds: BTreeMap<Finding, Evidence>,
    /// The first way found into each room.
    pub rooms: BTreeMap<Id, Trail>,
    watcher: Watcher<'a>,
    next_report: u64,
}

impl<'a> Pilot<'a> {
    pub fn new(game: Rewindable, opening: &Reply, limit: u64, watcher: Watcher<'a>) -> Self {
        let snapshot = game.present().clone();
        let room = game.world().here();
        let start = Spot { snapshot, trail: Trail::default(), room };
        let rooms = game.world().directory.names_of(kinds::ROOM).count();
        let mut pilot = Self {
            game,
            start: start.clone(),
            progress: Progress { rooms, ..Progress::default() },
            limit,
            is_interrupted: false,
            finds: BTreeMap::new(),
            rooms: BTreeMap::new(),
            watcher,
            next_report: 0,
        };
        pilot.note(opening, &start);
        pilot
    }

    pub fn is_spent(&self) -> bool {
        self.is_interrupted || self.progress.steps >= self.limit
    }

    pub fn world(&mut self, spot: &Spot) -> &World {
        self.rewind(spot);
        self.game.world()
    }

    fn rewind(&mut self, spot: &Spot) {
        if let Some(replayed) = self.game.rewind(&spot.snapshot, || spot.trail.commands()) {
            self.progress.steps += STEPS_A_RESTART + replayed as u64 / REPLAYED_A_STEP;
        }
    }

    /// Types an order, and answers the engine's questions about it.
    pub fn carry_out(&mut self, from: &Spot, order: &Order, purpose: Purpose) -> Option<Spot> {
        let mut spot = self.type_line(from, order.clone(), purpose)?;
        for _ in 0..MOST_ANSWERS {
            let answer = match spot.snapshot.query() {
                None => return Some(spot),
                Some(Query::MoreWords) => return None,
                Some(Query::YesOrNo) => "yes".into(),
                Some(Query::OneOf(options)) => {
                    let meant = options.iter().position(|option| order.things.contains(option));
                    (meant.unwrap_or(0) + 1).to_string()
                }
            };
            spot = self.type_line(&spot, Order::plain(answer), Purpose::Answer)?;
        }
        None
    }

    /// Gives nothing if there is no playing on: a script failed, the game ended or the steps ran out.
    pub fn type_line(&mut self, from: &Spot, order: Order, purpose: Purpose) -> Option<Spot> {
        if self.is_spent() || from.snapshot.moment.progress.ending.is_some() {
            return None;
        }
        self.rewind(from);
        let reply = self.game.command(&order.text, || from.trail.commands());
        self.progress.steps += 1 + (self.game.script().work_done() / INSTRUCTIONS_A_STEP) as u64;
        let spot = Spot {
            snapshot: self.game.present().clone(),
            trail: from.trail.then(Step { order, purpose, room: from.room }),
            room: self.game.world().here(),
        };
        self.note(&reply, &spot);
        // A script may send the player on before the turn is out.
        for shift in from.snapshot.moment.shifts_to(&spot.snapshot.moment) {
            if shift.field == Field::Seen && has_been_in(self.game.world(), shift.id) {
                self.rooms.entry(shift.id).or_insert_with(|| spot.trail.clone());
            }
        }
        let has_failed = reply.diagnostics.iter().any(Diagnostic::is_error);
        (!has_failed && spot.snapshot.moment.progress.ending.is_none()).then_some(spot)
    }

    fn note(&mut self, reply: &Reply, spot: &Spot) {
        let trail = &spot.trail;
        self.rooms.entry(spot.room).or_insert_with(|| trail.clone());
        for (find, fault) in Finding::all_in(reply, spot.snapshot.moment.progress.ending) {
            let evidence = self.finds.entry(find).or_insert_with(|| Evidence {
                fault: fault.cloned(),
                first: trail.clone(),
                shortest: trail.clone(),
                latest: None,
            });
            for kept in [&mut evidence.shortest, evidence.latest.get_or_insert(trail.clone())] {
                if trail.len() < kept.len() {
                    *kept = trail.clone();
                }
            }
        }
        if self.progress.steps >= self.next_report {
            self.next_report = self.progress.steps + STEPS_BETWEEN_REPORTS;
            self.progress.rooms_reached = self.rooms.len();
            self.progress.won = self.finds.contains_key(&Finding::Win);
            self.progress.errors = self.finds.len() - usize::from(self.progress.won);
            self.is_interrupted |= (self.watcher)(&self.progress).is_break();
        }
    }
}

pub fn has_been_in(world: &World, room: Id) -> bool {
    world.is(room, kinds::ROOM) && (world.flag(room, Field::Seen) || world.here() == room)
}
