//! One episode of the search: a single line of play, followed as far as it goes.
//!
//! In each room it tries every candidate command from a snapshot, and keeps those that do something
//! new at no cost. Then it walks to the nearest room that it has not searched. When there is none it
//! sweeps them all again with what it has gained, and when that fails too it starts to take risks.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::Breadth;
use super::driver::Node;
use super::explorer::{Explorer, Outcome};
use super::nearby::Nearby;
use super::novelty::{Change, SeenValues};
use super::path::{Input, Purpose};
use super::travel::{Edge, neighbours, rooms_with_a_way_back};
use crate::world::light;

use crate::model::{Id, key};

const MOST_PASSES: usize = 70;
/// The episode ends after this many sweeps in a row that bring nothing new.
const MOST_EMPTY_SWEEPS: u32 = 3;

/// How an episode plays. No one strategy suits every adventure, so each episode draws its own.
#[derive(Clone, Copy)]
pub struct Strategy {
    pub breadth: Breadth,
    /// Whether it accepts costs, and takes one-way exits, before it has run out of safer things to do.
    pub takes_risks: bool,
    /// Whether it puts its lamp out where there is light.
    pub saves_fuel: bool,
    /// Whether it now and then types a command that no script is known to handle.
    pub tries_random_commands: bool,
    /// Whether it flees onward from a fight that it cannot win. Otherwise it rewinds to before the room.
    pub flees: bool,
    /// How many uncertain commands it tries in a room.
    pub guesses: usize,
    /// The width of the beam with which it searches a fight.
    pub fight_width: usize,
    /// How many different values of one field count as new.
    pub most_values: usize,
    /// The episode ends after this many steps in which the explorer has found nothing new.
    pub patience: u64,
}

pub struct Episode<'a, 'b> {
    explorer: &'a mut Explorer<'b>,
    strategy: Strategy,
    node: Node,
    seen: SeenValues,
    began: u64,
    sweep: u32,
    has_gained: bool,
    /// The sweep in which each room is next to be searched.
    next_search: BTreeMap<Id, u32>,
    /// The edges that could not be crossed in this sweep.
    failed_edges: BTreeSet<Edge>,
    /// How many times it has lost to each monster.
    defeats: BTreeMap<Id, usize>,
    safe_rooms: BTreeSet<Id>,
}

impl<'a, 'b> Episode<'a, 'b> {
    pub fn run(explorer: &'a mut Explorer<'b>, from: Node, strategy: Strategy) {
        let Some(node) = explorer.answer_scripts(from) else { return };
        let mut seen = SeenValues::new(strategy.most_values);
        seen.learn(&explorer.change(&explorer.driver.start.clone(), &node));
        let mut episode = Self {
            began: explorer.driver.progress.steps,
            safe_rooms: rooms_with_a_way_back(explorer.driver.world(&node)),
            explorer,
            strategy,
            node,
            seen,
            sweep: 0,
            has_gained: false,
            next_search: BTreeMap::new(),
            failed_edges: BTreeSet::new(),
            defeats: BTreeMap::new(),
        };
        let here = episode.node.clone();
        let after = episode.resolve_fight(&here).unwrap_or(here);
        episode.advance(after);
        episode.sweep_until_nothing_new();
    }

    fn sweep_until_nothing_new(&mut self) {
        let mut empty_sweeps = 0;
        while empty_sweeps < MOST_EMPTY_SWEEPS && !self.is_over() {
            // Rooms that no episode has searched come first, since this one may be short.
            while self.visit(|explorer, room| !explorer.searched.contains(&room)) {}
            while self.visit(|_, _| true) {}
            empty_sweeps = if std::mem::take(&mut self.has_gained) { 0 } else { empty_sweeps + 1 };
            self.strategy.takes_risks |= empty_sweeps > 0;
            self.strategy.flees |= empty_sweeps > 1;
            self.sweep += 1;
            self.failed_edges.clear();
        }
    }

    fn is_over(&self) -> bool {
        let steps_since_novelty =
            self.explorer.driver.progress.steps - self.explorer.last_novelty.max(self.began);
        self.explorer.driver.is_out_of_steps() || steps_since_novelty > self.strategy.patience
    }

    /// Heads for the nearest room that is due and chosen, and searches it. False if there is none.
    fn visit(&mut self, is_chosen: impl Fn(&Explorer<'_>, Id) -> bool) -> bool {
        let Self { explorer, node, next_search, sweep, failed_edges, safe_rooms, strategy, .. } =
            self;
        let is_allowed = |edge: &Edge| {
            !failed_edges.contains(edge) && (strategy.takes_risks || safe_rooms.contains(&edge.to))
        };
        let is_wanted = |explorer: &Explorer<'_>, room| {
            next_search.get(&room).is_none_or(|next_search| next_search <= sweep)
                && is_chosen(explorer, room)
        };
        let Some(edges) = explorer.route(node, is_allowed, is_wanted) else { return false };
        if edges.iter().all(|edge| self.follow(edge)) {
            self.search();
        }
        !self.is_over()
    }

    /// Returns whether the edge led to the room that it should.
    fn follow(&mut self, edge: &Edge) -> bool {
        if self.strategy.saves_fuel {
            self.save_fuel(edge);
        }
        let arrived = self.explorer.cross(&self.node, edge);
        let arrived = arrived.and_then(|node| {
            self.resolve_fight(&node).or_else(|| self.strategy.flees.then_some(node))
        });
        if let Some(node) = arrived {
            self.advance(node);
        }
        if self.node.room != edge.to {
            self.failed_edges.insert(edge.clone());
        }
        if !self.strategy.takes_risks && !self.safe_rooms.contains(&self.node.room) {
            self.safe_rooms = rooms_with_a_way_back(self.explorer.driver.world(&self.node));
        }
        self.node.room == edge.to
    }

    fn save_fuel(&mut self, edge: &Edge) {
        let world = self.explorer.driver.world(&self.node);
        let is_light = [edge.from, edge.to].iter().all(|&room| !world.get(room, key::DARK));
        let burns = |&&lamp: &&Id| {
            is_light && world.get(lamp, key::LIT) && world.get(lamp, key::FUEL).int().is_some()
        };
        let lamp = world.items(Id::PLAYER).iter().find(burns);
        let input = lamp.map(|&lamp| Nearby::new(world).input("extinguish {}", &[lamp]));
        self.do_routine(input);
    }

    fn do_routine(&mut self, input: Option<Input>) {
        if let Some(node) =
            self.explorer.routine(&self.node, input).and_then(|it| self.resolve_fight(&it))
        {
            self.advance(node);
        }
    }

    /// The node after any fight under way at `node`, or `None` if that fight is lost.
    fn resolve_fight(&mut self, node: &Node) -> Option<Node> {
        let world = self.explorer.driver.world(node);
        let Some(strongest) = world.opponents(Id::PLAYER).max_by_key(|&it| world.total_health(it))
        else {
            return Some(node.clone());
        };
        let is_untried = !self.explorer.searched.contains(&node.room);
        if self.explorer.script_index.has_handlers() && (is_untried || self.explorer.one_in(4)) {
            self.explorer.lose_fight(node);
            for input in self.explorer.candidates(node, Breadth::Needed, self.strategy.guesses) {
                self.explorer.attempt(node, &input, Purpose::Routine);
            }
        }
        // Searching a fight is costly and a lost one is seldom won, so each defeat makes a retry less likely.
        let defeats = self.defeats.get(&strongest).copied().unwrap_or(0);
        if !self.explorer.one_in(1 + defeats * defeats) {
            return None;
        }
        let won = self.explorer.fight(node, self.strategy.fight_width);
        if won.is_none() {
            *self.defeats.entry(strongest).or_default() += 1;
            self.explorer.try_fleeing(node);
        }
        won
    }

    /// Makes `node` the episode's current node.
    fn advance(&mut self, node: Node) {
        let prepared = self.explorer.prepare_player(node.clone());
        // An enemy may turn up while the player heals or rearms.
        let took_time = prepared.path.len() > node.path.len();
        let node = if took_time { self.resolve_fight(&prepared).unwrap_or(prepared) } else { node };
        let Outcome { node, change } = self.explorer.record_if_new(&self.node, node);
        self.has_gained |= self.seen.learn(&change);
        self.node = node;
    }

    fn search(&mut self) {
        let room = self.node.room;
        self.explorer.note_search(&self.node);
        let mut has_candidates = true;
        for pass in 0..MOST_PASSES {
            let nearby = Nearby::new(self.explorer.driver.world(&self.node));
            let drop_command = nearby.make_room(&self.explorer.script_index);
            self.do_routine(drop_command.clone());
            let guesses = self.strategy.guesses / (1 + pass);
            let inputs = self.explorer.candidates(&self.node, self.strategy.breadth, guesses);
            has_candidates = !inputs.is_empty();
            let mut has_kept = drop_command.is_some();
            for input in &inputs {
                has_kept |= self.node.room == room && self.consider(input);
            }
            if !has_kept || self.node.room != room || self.is_over() {
                break;
            }
        }
        if self.strategy.tries_random_commands && self.explorer.one_in(3) {
            self.try_random_command();
        }
        let world = self.explorer.driver.world(&self.node);
        let nearby = Nearby::new(world);
        let has_fixed_cure =
            nearby.items.iter().any(|&it| nearby.is_medicine(it) && !nearby.is_at_hand(it));
        let is_unfinished = has_candidates
            || has_fixed_cure
            || !light::is_lit(world, room)
            || self.node.room != room;
        self.next_search.insert(room, if is_unfinished { self.sweep + 1 } else { u32::MAX });
        // Crossing a one-way exit records the room beyond it, for a later episode to start from.
        for edge in self.explorer.edges(&self.node, self.node.room) {
            if !self.safe_rooms.contains(&edge.to) && !self.explorer.searched.contains(&edge.to) {
                self.explorer.cross(&self.node, &edge);
            }
        }
    }

    /// Tries a command, and moves on to its result if that is worth keeping. Returns whether it did.
    fn consider(&mut self, input: &Input) -> bool {
        let room = self.node.room;
        let Some(Outcome { node, change }) =
            self.explorer.attempt(&self.node, input, Purpose::Deliberate)
        else {
            return false;
        };
        if node.room != room {
            if !neighbours(self.explorer.driver.world(&node), room).contains(&node.room) {
                self.explorer
                    .scripted_exits
                    .entry(room)
                    .or_default()
                    .insert(node.room, input.clone());
            }
            return false;
        }
        if !self.seen.is_novel(&change) || self.is_same_as_waiting(input, &change) {
            return false;
        }
        self.explorer.remember_as_useful(room, input);
        if change.has_cost && !(self.strategy.takes_risks && self.explorer.one_in(2)) {
            return false;
        }
        let was_opposed = self.explorer.driver.world(&self.node).is_opposed(Id::PLAYER);
        let after = if was_opposed { Some(node) } else { self.resolve_fight(&node) };
        let Some(after) = after else { return false };
        self.seen.learn(&change);
        self.seen.learn_old_values(&change);
        self.has_gained = true;
        self.advance(after);
        true
    }

    /// Whether WAIT would have changed as much, which means that a timer or a `turn` handler was the cause.
    fn is_same_as_waiting(&mut self, input: &Input, change: &Change) -> bool {
        let wait = Input::plain("wait");
        if *input == wait || !self.explorer.script_index.has_handlers() {
            return false;
        }
        let waited = self.explorer.attempt(&self.node, &wait, Purpose::Routine);
        waited.is_some_and(|waited| !self.seen.is_novel(&change.without(&waited.change)))
    }

    /// Worth doing because a `turn` handler may be watching for anything at all.
    fn try_random_command(&mut self) {
        let inputs = self.explorer.candidates(&self.node, Breadth::Everything, 1);
        let Some(input) = inputs.last() else { return };
        let done = self.explorer.attempt(&self.node, input, Purpose::Deliberate);
        if let Some(node) = done.and_then(|done| self.resolve_fight(&done.node)) {
            self.advance(node);
        }
    }
}
