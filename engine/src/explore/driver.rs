//! Playing a line at any node of the search, within a budget of steps, and recording the rooms, errors and wins
//! that it finds.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::Progress;
use super::path::{Input, Path, Purpose, Step};
use crate::diagnostic::Diagnostic;
use crate::game::Reply;
use crate::game::snapshot::{Query, Rewindable, Snapshot};
use crate::model::{Field, Id, key, kinds};
use crate::world::{Ending, World};

const STEPS_BETWEEN_REPORTS: u64 = 500;
/// So many Lua instructions count as one more step, or a runaway script would stall the search.
const INSTRUCTIONS_PER_STEP: i64 = 10_000;
/// The steps charged for a rewind that needs a fresh Lua state, besides those for replaying the commands.
const STEPS_PER_RESTART: u64 = 20;
const REPLAYED_PER_STEP: u64 = 10;
/// A bound on the engine's questions about one command. Leaving an adventure asks one for each surplus weapon.
const MOST_ANSWERS: usize = 100;

/// A node of the search: a state of the game, and the commands that lead to it.
#[derive(Clone)]
pub struct Node {
    pub snapshot: Rc<Snapshot>,
    pub path: Path,
    pub room: Id,
}

/// Something to report.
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

    /// The findings in a reply. `ending` is the game's after that reply.
    pub fn all_in(reply: &Reply, ending: Option<Ending>) -> Vec<(Self, Option<&Diagnostic>)> {
        let faults = reply.diagnostics.iter().filter(|found| found.is_error());
        let win = (ending == Some(Ending::Won)).then_some((Self::Win, None));
        faults.map(|fault| (Self::of(fault), Some(fault))).chain(win).collect()
    }
}

/// The paths on which a finding has been met.
pub struct Evidence {
    pub fault: Option<Diagnostic>,
    pub first: Path,
    pub shortest: Path,
    /// The shortest path found since this field was last cleared.
    pub latest: Option<Path>,
}

pub type Watcher<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;

pub struct Driver<'a> {
    pub game: Rewindable,
    pub start: Node,
    pub progress: Progress,
    /// The step at which it stops typing.
    pub limit: u64,
    pub is_interrupted: bool,
    pub findings: BTreeMap<Finding, Evidence>,
    /// The first way found into each room.
    pub rooms: BTreeMap<Id, Path>,
    watcher: Watcher<'a>,
    next_report: u64,
}

impl<'a> Driver<'a> {
    pub fn new(game: Rewindable, opening: &Reply, limit: u64, watcher: Watcher<'a>) -> Self {
        let snapshot = game.present().clone();
        let room = game.world().here();
        let start = Node { snapshot, path: Path::default(), room };
        let rooms = game.world().directory.names_of(kinds::ROOM).count();
        let mut driver = Self {
            game,
            start: start.clone(),
            progress: Progress { rooms, ..Progress::default() },
            limit,
            is_interrupted: false,
            findings: BTreeMap::new(),
            rooms: BTreeMap::new(),
            watcher,
            next_report: 0,
        };
        driver.note(opening, &start);
        driver
    }

    pub fn is_out_of_steps(&self) -> bool {
        self.is_interrupted || self.progress.steps >= self.limit
    }

    pub fn world(&mut self, node: &Node) -> &World {
        self.rewind(node);
        self.game.world()
    }

    fn rewind(&mut self, node: &Node) {
        if let Some(replayed) = self.game.rewind(&node.snapshot, || node.path.commands()) {
            self.progress.steps += STEPS_PER_RESTART + replayed as u64 / REPLAYED_PER_STEP;
        }
    }

    /// Types a command, and answers the engine's questions about it.
    pub fn carry_out(&mut self, from: &Node, input: &Input, purpose: Purpose) -> Option<Node> {
        let mut node = self.type_line(from, input.clone(), purpose)?;
        for _ in 0..MOST_ANSWERS {
            let answer = match node.snapshot.query() {
                None => return Some(node),
                Some(Query::MoreWords) => return None,
                Some(Query::YesOrNo) => "yes".into(),
                Some(Query::OneOf(options)) => {
                    let meant = options.iter().position(|option| input.things.contains(option));
                    (meant.unwrap_or(0) + 1).to_string()
                }
            };
            node = self.type_line(&node, Input::plain(answer), Purpose::Answer)?;
        }
        None
    }

    /// Returns `None` if play cannot go on: a script failed, the game ended or the steps ran out.
    pub fn type_line(&mut self, from: &Node, input: Input, purpose: Purpose) -> Option<Node> {
        if self.is_out_of_steps() || from.snapshot.moment.progress.ending.is_some() {
            return None;
        }
        self.rewind(from);
        let reply = self.game.command(&input.text, || from.path.commands());
        self.progress.steps +=
            1 + (self.game.script().instructions_spent() / INSTRUCTIONS_PER_STEP) as u64;
        let node = Node {
            snapshot: self.game.present().clone(),
            path: from.path.then(Step { input, purpose, room: from.room }),
            room: self.game.world().here(),
        };
        self.note(&reply, &node);
        // A script may move the player through several rooms in one turn, and each of them counts as reached.
        for diff in from.snapshot.moment.diff(&node.snapshot.moment) {
            if diff.field == Field::SEEN && has_been_in(self.game.world(), diff.id) {
                self.rooms.entry(diff.id).or_insert_with(|| node.path.clone());
            }
        }
        let has_failed = reply.diagnostics.iter().any(Diagnostic::is_error);
        (!has_failed && node.snapshot.moment.progress.ending.is_none()).then_some(node)
    }

    fn note(&mut self, reply: &Reply, node: &Node) {
        let path = &node.path;
        self.rooms.entry(node.room).or_insert_with(|| path.clone());
        for (finding, fault) in Finding::all_in(reply, node.snapshot.moment.progress.ending) {
            let evidence = self.findings.entry(finding).or_insert_with(|| Evidence {
                fault: fault.cloned(),
                first: path.clone(),
                shortest: path.clone(),
                latest: None,
            });
            for kept in [&mut evidence.shortest, evidence.latest.get_or_insert(path.clone())] {
                if path.len() < kept.len() {
                    *kept = path.clone();
                }
            }
        }
        if self.progress.steps >= self.next_report {
            self.next_report = self.progress.steps + STEPS_BETWEEN_REPORTS;
            self.progress.rooms_reached = self.rooms.len();
            self.progress.won = self.findings.contains_key(&Finding::Win);
            self.progress.errors = self.findings.len() - usize::from(self.progress.won);
            self.is_interrupted |= (self.watcher)(&self.progress).is_break();
        }
    }
}

pub fn has_been_in(world: &World, room: Id) -> bool {
    world.is(room, kinds::ROOM) && (world.get(room, key::SEEN) || world.here() == room)
}
