//! What the explorer remembers from one episode to the next, and how it tries one command.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{Breadth, Candidates};
use super::driver::{Driver, Node};
use super::nearby::Nearby;
use super::novelty::{Change, SeenValues};
use super::path::{Input, Purpose};
use super::script_index::{Relevance, ScriptIndex};
use crate::dice::{Stream, fingerprint};
use crate::model::{Field, Id, key};
use crate::script::coverage;
use crate::world::{exits, things};

const VALUES_PER_SLOT: usize = 64;
const MOST_BRANCHES: usize = 400;
const MOST_QUESTIONS: usize = 12;
const GUESSES_AT_A_QUESTION: usize = 100;
const MOST_BLOWS_AT_A_THING: usize = 200;

pub struct Explorer<'a> {
    pub driver: Driver<'a>,
    pub script_index: ScriptIndex,
    pub dice: Stream,
    /// Nodes at which something new happened, from which later episodes may start.
    pub branches: Vec<Node>,
    /// A node in each room that has been entered but never searched.
    pub frontier: BTreeMap<Id, Node>,
    pub searched: BTreeSet<Id>,
    /// For each room searched with no enemy there, the fewest wounds that it had there, and that node.
    pub checkpoints: BTreeMap<Id, (i32, Node)>,
    /// The commands that have led from a room to another by no ordinary exit.
    pub scripted_exits: BTreeMap<Id, BTreeMap<Id, Input>>,
    /// The rooms where a fight has been given up.
    pub defeats: BTreeSet<Id>,
    /// The doors that it has seen open.
    pub opened: BTreeSet<Id>,
    /// The step at which a command last had an effect that had not been seen before.
    pub last_novelty: u64,
    /// The step at which it last found something to report: a room, a handler, an error or a win.
    pub last_discovery: u64,
    seen: SeenValues,
    /// How many things there were to report at that step.
    discovery_count: usize,
    /// The guesses that had an effect: each one's room, and the hash of its text.
    useful_guesses: BTreeSet<(Id, u64)>,
    /// How often each guess has been made, in each room and in all.
    tries: BTreeMap<(Option<Id>, u64), u32>,
}

/// The result of a command.
pub struct Outcome {
    pub node: Node,
    pub change: Change,
}

impl<'a> Explorer<'a> {
    pub fn new(driver: Driver<'a>) -> Self {
        let game = &driver.game;
        let seed = driver.game.world().seed;
        Self {
            script_index: ScriptIndex::gather(game.script(), game.world()),
            dice: Stream::new(seed, "explorer"),
            driver,
            branches: Vec::new(),
            frontier: BTreeMap::new(),
            searched: BTreeSet::new(),
            checkpoints: BTreeMap::new(),
            scripted_exits: BTreeMap::new(),
            defeats: BTreeSet::new(),
            opened: BTreeSet::new(),
            last_novelty: 0,
            last_discovery: 0,
            seen: SeenValues::new(VALUES_PER_SLOT),
            discovery_count: 0,
            useful_guesses: BTreeSet::new(),
            tries: BTreeMap::new(),
        }
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.dice.index(chances) == 0
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        (1..things.len()).rev().for_each(|last| things.swap(last, self.dice.index(last + 1)));
    }

    pub fn change(&mut self, from: &Node, to: &Node) -> Change {
        let world = self.driver.world(to);
        Change::between(&from.snapshot.moment, &to.snapshot.moment, world, &self.script_index)
    }

    /// Plays a command, and answers any questions that scripts ask about it.
    pub fn attempt(&mut self, from: &Node, input: &Input, purpose: Purpose) -> Option<Outcome> {
        let node = self.driver.carry_out(from, input, purpose);
        self.note_discoveries();
        let node = self.keep_smashing(from, node?, input);
        let node = self.answer_scripts(node)?;
        Some(self.record_if_new(from, node))
    }

    /// Repeats SMASH until the thing breaks, since the blows before the last change nothing that counts as new.
    fn keep_smashing(&mut self, from: &Node, mut node: Node, input: &Input) -> Node {
        let &[thing] = &input.things[..] else { return node };
        let world = self.driver.world(&node);
        let is_blow = ["smash ", "attack "].iter().any(|verb| input.text.starts_with(verb))
            && world.has(thing, Field::STRENGTH);
        let mut turn = from.snapshot.moment.progress.turn;
        for _ in 0..if is_blow { MOST_BLOWS_AT_A_THING } else { 0 } {
            let world = self.driver.world(&node);
            if !things::is_shut(world, thing) || world.progress.turn == turn {
                break;
            }
            turn = world.progress.turn;
            let Some(next) = self.driver.carry_out(&node, input, Purpose::Routine) else { break };
            node = next;
        }
        node
    }

    /// Tries each answer to a script's question. It prefers one that does something new, and then one that ends
    /// the questions.
    pub fn answer_scripts(&mut self, mut node: Node) -> Option<Node> {
        let mut seen = SeenValues::new(VALUES_PER_SLOT);
        for _ in 0..MOST_QUESTIONS {
            if !self.is_asked(&node) {
                return Some(node);
            }
            let mut outcomes = Vec::new();
            for input in self.candidates(&node, Breadth::Needed, GUESSES_AT_A_QUESTION) {
                let Some(next) = self.driver.type_line(&node, input.clone(), Purpose::Answer)
                else {
                    continue;
                };
                let Outcome { node: next, change } = self.record_if_new(&node, next);
                let is_novel = seen.is_novel(&change);
                if is_novel {
                    self.remember_as_useful(node.room, &input);
                }
                let is_cheap = !change.has_cost || self.one_in(2);
                let rank = (is_novel && is_cheap, !self.is_asked(&next), is_cheap);
                outcomes.push((rank, self.dice.percent(), next, change));
            }
            let (.., next, change) = outcomes.into_iter().max_by_key(|it| (it.0, it.1))?;
            seen.learn(&change);
            node = next;
        }
        (!self.is_asked(&node)).then_some(node)
    }

    fn is_asked(&mut self, node: &Node) -> bool {
        self.driver.world(node).has(Id::PLAYER, Field::ASKED)
    }

    /// Keeps the node as a starting point for later episodes, if the change that led to it is new.
    pub fn record_if_new(&mut self, from: &Node, node: Node) -> Outcome {
        let change = self.change(from, &node);
        if !self.searched.contains(&node.room) {
            self.frontier.insert(node.room, node.clone());
        }
        if self.seen.learn(&change) {
            self.last_novelty = self.driver.progress.steps;
            let world = self.driver.world(&node);
            let doors = exits::all(world, node.room).into_iter().filter_map(|exit| exit.door);
            self.opened.extend(doors.filter(|&door| !things::is_shut(world, door)));
            if self.branches.len() == MOST_BRANCHES {
                self.branches.remove(self.dice.index(MOST_BRANCHES));
            }
            self.branches.push(node.clone());
        }
        Outcome { node, change }
    }

    pub fn note_search(&mut self, node: &Node) {
        self.searched.insert(node.room);
        self.frontier.remove(&node.room);
        let world = self.driver.world(node);
        let wounds = world.get(Id::PLAYER, key::WOUNDS);
        let is_healthiest =
            self.checkpoints.get(&node.room).is_none_or(|&(least, _)| wounds <= least);
        if is_healthiest && !world.is_opposed(Id::PLAYER) {
            self.checkpoints.insert(node.room, (wounds, node.clone()));
        }
    }

    fn note_discoveries(&mut self) {
        let driver = &self.driver;
        let discovery_count =
            coverage::run_count(driver.game.script()) + driver.findings.len() + driver.rooms.len();
        if std::mem::replace(&mut self.discovery_count, discovery_count) != discovery_count {
            self.last_novelty = driver.progress.steps;
            self.last_discovery = driver.progress.steps;
        }
    }

    pub fn remember_as_useful(&mut self, room: Id, input: &Input) {
        self.useful_guesses.insert((room, fingerprint(input.text.as_bytes())));
    }

    /// The commands to try here: all that are certain to matter, and then up to `guesses` others, the least
    /// tried first.
    pub fn candidates(&mut self, node: &Node, breadth: Breadth, guesses: usize) -> Vec<Input> {
        let nearby = Nearby::new(self.driver.world(node));
        let state = &node.snapshot.moment.state;
        let candidates =
            Candidates::list(&nearby, &self.script_index, state, breadth, &mut self.dice);
        let mut inputs = Vec::new();
        let mut uncertain = Vec::new();
        let mut listed = BTreeSet::new();
        for candidate in candidates {
            let text = fingerprint(candidate.input.text.as_bytes());
            if !listed.insert(text) {
                continue;
            }
            if candidate.relevance == Relevance::Certain
                || self.useful_guesses.contains(&(node.room, text))
            {
                inputs.push(candidate.input);
                continue;
            }
            let [here, anywhere] =
                [Some(node.room), None].map(|room| *self.tries.get(&(room, text)).unwrap_or(&0));
            let weight = if candidate.relevance == Relevance::Likely { 1 } else { 4 };
            let rank = (weight * (4 * here + anywhere.min(8) + 1), self.dice.index(1 << 16));
            uncertain.push((rank, text, candidate.input));
        }
        uncertain.sort_unstable_by_key(|&(rank, text, _)| (rank, text));
        for (_, text, input) in uncertain.into_iter().take(guesses) {
            for room in [Some(node.room), None] {
                *self.tries.entry((room, text)).or_default() += 1;
            }
            inputs.push(input);
        }
        inputs
    }
}
