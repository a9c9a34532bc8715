//! What the explorer knows across all its expeditions, and how it tries one thing.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::{Clues, Relevance};
use super::ideas::{Breadth, Ideas};
use super::kit::Scene;
use super::novelty::{Change, Memory};
use super::pilot::{Pilot, Spot};
use super::trail::{Order, Purpose};
use crate::dice::{Stream, fingerprint};
use crate::model::{Field, Id};

const VALUES_A_SLOT: usize = 64;
const MOST_BRANCHES: usize = 400;
const MOST_QUESTIONS: usize = 12;
const GUESSES_AT_A_QUESTION: usize = 100;
const MOST_BLOWS_AT_A_THING: usize = 200;

pub struct Explorer<'a> {
    pub pilot: Pilot<'a>,
    pub clues: Clues,
    pub dice: Stream,
    /// Moments that were new when they were met, to set out from again.
    pub branches: Vec<Spot>,
    /// A moment in each room that has been entered but never searched.
    pub frontier: BTreeMap<Id, Spot>,
    pub searched: BTreeSet<Id>,
    /// For each room where it has stood in peace, the moment there with the fewest wounds.
    pub camps: BTreeMap<Id, (i32, Spot)>,
    /// The commands that have led from a room to another by no ordinary exit.
    pub portals: BTreeMap<Id, BTreeMap<Id, Order>>,
    /// The rooms where a fight has been given up.
    pub defeats: BTreeSet<Id>,
    /// The doors that it has seen open.
    pub opened: BTreeSet<Id>,
    /// The step at which it last met something new.
    pub last_news: u64,
    /// The step at which it last came on something to report: a room, a handler, an error or a win.
    pub last_discovery: u64,
    memory: Memory,
    /// How many of those there were then.
    tally: usize,
    /// The guesses that have come off, by room.
    fruitful: BTreeSet<(Id, u64)>,
    /// How often each guess has been made, in each room and in all.
    tries: BTreeMap<(Option<Id>, u64), u32>,
}

/// Where an order led.
pub struct Outcome {
    pub spot: Spot,
    pub change: Change,
}

impl<'a> Explorer<'a> {
    pub fn new(pilot: Pilot<'a>) -> Self {
        let game = &pilot.game;
        let seed = pilot.game.world().seed;
        Self {
            clues: Clues::gather(game.script(), game.world()),
            dice: Stream::new(seed, "explorer"),
            pilot,
            branches: Vec::new(),
            frontier: BTreeMap::new(),
            searched: BTreeSet::new(),
            camps: BTreeMap::new(),
            portals: BTreeMap::new(),
            defeats: BTreeSet::new(),
            opened: BTreeSet::new(),
            last_news: 0,
            last_discovery: 0,
            memory: Memory::new(VALUES_A_SLOT),
            tally: 0,
            fruitful: BTreeSet::new(),
            tries: BTreeMap::new(),
        }
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.dice.index(chances) == 0
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        (1..things.len()).rev().for_each(|last| things.swap(last, self.dice.index(last + 1)));
    }

    pub fn change(&mut self, from: &Spot, to: &Spot) -> Change {
        let world = self.pilot.world(to);
        Change::between(&from.snapshot.moment, &to.snapshot.moment, world, &self.clues)
    }

    /// Sees an order through, with any questions that scripts ask about it.
    pub fn attempt(&mut self, from: &Spot, order: &Order, purpose: Purpose) -> Option<Outcome> {
        let spot = self.pilot.carry_out(from, order, purpose);
        self.note_tally();
        let spot = self.keep_smashing(from, spot?, order);
        let spot = self.answer_scripts(spot)?;
        Some(self.record_if_new(from, spot))
    }

    /// A door may take many blows, none of which is news until the last.
    fn keep_smashing(&mut self, from: &Spot, mut spot: Spot, order: &Order) -> Spot {
        let &[thing] = &order.things[..] else { return spot };
        let world = self.pilot.world(&spot);
        let is_blow = order.text.starts_with("smash ") && world.has(thing, Field::Strength);
        let mut turn = from.snapshot.moment.progress.turn;
        for _ in 0..if is_blow { MOST_BLOWS_AT_A_THING } else { 0 } {
            let world = self.pilot.world(&spot);
            if !world.is_shut(thing) || world.progress.turn == turn {
                break;
            }
            turn = world.progress.turn;
            let Some(next) = self.pilot.carry_out(&spot, order, Purpose::Routine) else { break };
            spot = next;
        }
        spot
    }

    /// Tries each answer, and goes on with one that does good, or else one that ends the matter.
    pub fn answer_scripts(&mut self, mut spot: Spot) -> Option<Spot> {
        let mut heard = Memory::new(VALUES_A_SLOT);
        for _ in 0..MOST_QUESTIONS {
            if !self.is_asked(&spot) {
                return Some(spot);
            }
            let mut outcomes = Vec::new();
            for order in self.ideas(&spot, Breadth::Frugal, GUESSES_AT_A_QUESTION) {
                let Some(next) = self.pilot.type_line(&spot, order.clone(), Purpose::Answer) else {
                    continue;
                };
                let Outcome { spot: next, change } = self.record_if_new(&spot, next);
                let is_news = heard.is_news(&change);
                if is_news {
                    self.remember_as_fruitful(spot.room, &order);
                }
                let is_cheap = !change.has_price || self.one_in(2);
                let merit = (is_news && is_cheap, !self.is_asked(&next), is_cheap);
                outcomes.push((merit, self.dice.percent(), next, change));
            }
            let (.., next, change) = outcomes.into_iter().max_by_key(|it| (it.0, it.1))?;
            heard.learn(&change);
            spot = next;
        }
        (!self.is_asked(&spot)).then_some(spot)
    }

    fn is_asked(&mut self, spot: &Spot) -> bool {
        self.pilot.world(spot).has(Id::PLAYER, Field::Asked)
    }

    /// Keeps a moment to come back to, if the like has never been seen.
    pub fn record_if_new(&mut self, from: &Spot, spot: Spot) -> Outcome {
        let change = self.change(from, &spot);
        if !self.searched.contains(&spot.room) {
            self.frontier.insert(spot.room, spot.clone());
        }
        if self.memory.learn(&change) {
            self.last_news = self.pilot.progress.steps;
            let world = self.pilot.world(&spot);
            let doors = world.exits(spot.room).into_iter().filter_map(|exit| exit.door);
            self.opened.extend(doors.filter(|&door| !world.is_shut(door)));
            if self.branches.len() == MOST_BRANCHES {
                self.branches.remove(self.dice.index(MOST_BRANCHES));
            }
            self.branches.push(spot.clone());
        }
        Outcome { spot, change }
    }

    pub fn note_search(&mut self, spot: &Spot) {
        self.searched.insert(spot.room);
        self.frontier.remove(&spot.room);
        let world = self.pilot.world(spot);
        let wounds = world.int(Id::PLAYER, Field::Wounds);
        let is_fittest = self.camps.get(&spot.room).is_none_or(|&(least, _)| wounds <= least);
        if is_fittest && !world.is_opposed(Id::PLAYER) {
            self.camps.insert(spot.room, (wounds, spot.clone()));
        }
    }

    fn note_tally(&mut self) {
        let pilot = &self.pilot;
        let tally = pilot.game.script().handlers_run() + pilot.finds.len() + pilot.rooms.len();
        if std::mem::replace(&mut self.tally, tally) != tally {
            self.last_news = pilot.progress.steps;
            self.last_discovery = pilot.progress.steps;
        }
    }

    pub fn remember_as_fruitful(&mut self, room: Id, order: &Order) {
        self.fruitful.insert((room, fingerprint(order.text.as_bytes())));
    }

    /// All that is sure to be heard here, then some guesses: the least tried first.
    pub fn ideas(&mut self, spot: &Spot, breadth: Breadth, guesses: usize) -> Vec<Order> {
        let scene = Scene::new(self.pilot.world(spot));
        let state = &spot.snapshot.moment.state;
        let ideas = Ideas::list(&scene, &self.clues, state, breadth, &mut self.dice);
        let mut orders = Vec::new();
        let mut doubtful = Vec::new();
        let mut listed = BTreeSet::new();
        for idea in ideas {
            let text = fingerprint(idea.order.text.as_bytes());
            if !listed.insert(text) {
                continue;
            }
            if idea.relevance == Relevance::Sure || self.fruitful.contains(&(spot.room, text)) {
                orders.push(idea.order);
                continue;
            }
            let [here, anywhere] =
                [Some(spot.room), None].map(|room| *self.tries.get(&(room, text)).unwrap_or(&0));
            let doubt = if idea.relevance == Relevance::Likely { 1 } else { 4 };
            let rank = (doubt * (4 * here + anywhere.min(8) + 1), self.dice.index(1 << 16));
            doubtful.push((rank, text, idea.order));
        }
        doubtful.sort_unstable_by_key(|&(rank, text, _)| (rank, text));
        for (_, text, order) in doubtful.into_iter().take(guesses) {
            for room in [Some(spot.room), None] {
                *self.tries.entry((room, text)).or_default() += 1;
            }
            orders.push(order);
        }
        orders
    }
}
