//! One line of play, pressed as far as it goes.
//!
//! In each room it tries every idea from a snapshot, and keeps those that do something new at no
//! price. Then it walks to the nearest room that it has not searched. When there is none it sweeps
//! them again with what it has gained, and when that fails too it starts to take risks.

use std::collections::{BTreeMap, BTreeSet};

use super::explorer::{Explorer, Outcome};
use super::ideas::Breadth;
use super::kit::Scene;
use super::novelty::{Change, Memory};
use super::pilot::Spot;
use super::trail::{Order, Purpose};
use super::travel::{Leg, neighbours, rooms_with_a_way_back};

use crate::model::{Field, Id};

const MOST_PASSES: usize = 70;
/// Sweeps that bring nothing, after which it gives up.
const BARREN_SWEEPS: u32 = 3;

/// How an expedition goes about things. No one strategy suits every adventure, so each has its own.
#[derive(Clone, Copy)]
pub struct Strategy {
    pub breadth: Breadth,
    /// Whether it pays prices, and takes ways with no return, before it has to.
    pub is_bold: bool,
    /// Whether it puts its lamp out where there is light.
    pub saves_fuel: bool,
    /// Whether it now and then does something for no reason.
    pub has_whims: bool,
    /// Whether it runs from a fight that it cannot win, as against never having gone in.
    pub runs: bool,
    pub guesses: usize,
    pub fight_width: usize,
    /// How many values of one counter are news.
    pub counts_to: usize,
    /// The steps that it goes on for after anything was last new to the explorer.
    pub patience: u64,
}

pub struct Expedition<'a, 'b> {
    explorer: &'a mut Explorer<'b>,
    strategy: Strategy,
    spot: Spot,
    memory: Memory,
    began: u64,
    sweep: u32,
    has_gained: bool,
    /// The sweep in which each room is next to be searched.
    due: BTreeMap<Id, u32>,
    /// The legs that have failed in this sweep.
    barred: BTreeSet<Leg>,
    /// How many times it has lost to each monster.
    defeats: BTreeMap<Id, usize>,
    safe_rooms: BTreeSet<Id>,
}

impl<'a, 'b> Expedition<'a, 'b> {
    pub fn run(explorer: &'a mut Explorer<'b>, from: Spot, strategy: Strategy) {
        let Some(spot) = explorer.answer_scripts(from) else { return };
        let mut memory = Memory::new(strategy.counts_to);
        memory.learn(&explorer.change(&explorer.pilot.start.clone(), &spot));
        let mut expedition = Self {
            began: explorer.pilot.progress.steps,
            safe_rooms: rooms_with_a_way_back(explorer.pilot.world(&spot)),
            explorer,
            strategy,
            spot,
            memory,
            sweep: 0,
            has_gained: false,
            due: BTreeMap::new(),
            barred: BTreeSet::new(),
            defeats: BTreeMap::new(),
        };
        let here = expedition.spot.clone();
        let after = expedition.survive(&here).unwrap_or(here);
        expedition.advance(after);
        expedition.sweep_until_nothing_new();
    }

    fn sweep_until_nothing_new(&mut self) {
        let mut barren = 0;
        while barren < BARREN_SWEEPS && !self.is_over() {
            // What nobody has searched comes first, since this may be a short expedition.
            while self.visit(|explorer, room| !explorer.searched.contains(&room)) {}
            while self.visit(|_, _| true) {}
            barren = if std::mem::take(&mut self.has_gained) { 0 } else { barren + 1 };
            self.strategy.is_bold |= barren > 0;
            self.strategy.runs |= barren > 1;
            self.sweep += 1;
            self.barred.clear();
        }
    }

    fn is_over(&self) -> bool {
        let idle = self.explorer.pilot.progress.steps - self.explorer.last_news.max(self.began);
        self.explorer.pilot.is_spent() || idle > self.strategy.patience
    }

    /// Heads for the nearest room that is due and chosen, and searches it. False if there is none.
    fn visit(&mut self, is_chosen: impl Fn(&Explorer<'_>, Id) -> bool) -> bool {
        let Self { explorer, spot, due, sweep, barred, safe_rooms, strategy, .. } = self;
        let is_allowed =
            |leg: &Leg| !barred.contains(leg) && (strategy.is_bold || safe_rooms.contains(&leg.to));
        let is_wanted = |explorer: &Explorer<'_>, room| {
            due.get(&room).is_none_or(|due| due <= sweep) && is_chosen(explorer, room)
        };
        let Some(legs) = explorer.route(spot, is_allowed, is_wanted) else { return false };
        if legs.iter().all(|leg| self.take(leg)) {
            self.search();
        }
        !self.is_over()
    }

    /// Gives whether the leg led where it should.
    fn take(&mut self, leg: &Leg) -> bool {
        if self.strategy.saves_fuel {
            self.save_fuel(leg);
        }
        let arrived = self.explorer.cross(&self.spot, leg);
        let arrived = arrived
            .and_then(|spot| self.survive(&spot).or_else(|| self.strategy.runs.then_some(spot)));
        if let Some(spot) = arrived {
            self.advance(spot);
        }
        if self.spot.room != leg.to {
            self.barred.insert(leg.clone());
        }
        if !self.strategy.is_bold && !self.safe_rooms.contains(&self.spot.room) {
            self.safe_rooms = rooms_with_a_way_back(self.explorer.pilot.world(&self.spot));
        }
        self.spot.room == leg.to
    }

    fn save_fuel(&mut self, leg: &Leg) {
        let world = self.explorer.pilot.world(&self.spot);
        let is_light = [leg.from, leg.to].iter().all(|&room| !world.flag(room, Field::Dark));
        let burns = |&&lamp: &&Id| {
            is_light && world.flag(lamp, Field::Lit) && world.get(lamp, Field::Fuel).int().is_some()
        };
        let lamp = world.items(Id::PLAYER).iter().find(burns);
        let order = lamp.map(|&lamp| Scene::new(world).order("extinguish {}", &[lamp]));
        self.do_routine(order);
    }

    fn do_routine(&mut self, order: Option<Order>) {
        if let Some(spot) =
            self.explorer.routine(&self.spot, order).and_then(|it| self.survive(&it))
        {
            self.advance(spot);
        }
    }

    /// The moment after any fight that is in hand at `spot`, unless that is lost.
    fn survive(&mut self, spot: &Spot) -> Option<Spot> {
        let world = self.explorer.pilot.world(spot);
        let Some(chief) = world.opponents(Id::PLAYER).max_by_key(|&it| world.total_health(it))
        else {
            return Some(spot.clone());
        };
        let is_untried = !self.explorer.searched.contains(&spot.room);
        if self.explorer.clues.has_handlers() && (is_untried || self.explorer.one_in(4)) {
            self.explorer.lose_fight(spot);
            for order in self.explorer.ideas(spot, Breadth::Frugal, self.strategy.guesses) {
                self.explorer.attempt(spot, &order, Purpose::Routine);
            }
        }
        // A lost fight is dear to search again, and seldom goes otherwise.
        let defeats = self.defeats.get(&chief).copied().unwrap_or(0);
        if !self.explorer.one_in(1 + defeats * defeats) {
            return None;
        }
        let won = self.explorer.fight(spot, self.strategy.fight_width);
        if won.is_none() {
            *self.defeats.entry(chief).or_default() += 1;
            self.explorer.try_fleeing(spot);
        }
        won
    }

    /// Makes `spot` the present of this line of play.
    fn advance(&mut self, spot: Spot) {
        let tended = self.explorer.prepare_player(spot.clone());
        // An enemy may turn up while the player heals or rearms.
        let took_time = tended.trail.len() > spot.trail.len();
        let spot = if took_time { self.survive(&tended).unwrap_or(tended) } else { spot };
        let Outcome { spot, change } = self.explorer.record_if_new(&self.spot, spot);
        self.has_gained |= self.memory.learn(&change);
        self.spot = spot;
    }

    fn search(&mut self) {
        let room = self.spot.room;
        self.explorer.note_search(&self.spot);
        let mut has_ideas = true;
        for pass in 0..MOST_PASSES {
            let scene = Scene::new(self.explorer.pilot.world(&self.spot));
            let lightening = scene.lightening(&self.explorer.clues);
            self.do_routine(lightening.clone());
            let guesses = self.strategy.guesses / (1 + pass);
            let orders = self.explorer.ideas(&self.spot, self.strategy.breadth, guesses);
            has_ideas = !orders.is_empty();
            let mut has_kept = lightening.is_some();
            for order in &orders {
                has_kept |= self.spot.room == room && self.consider(order);
            }
            if !has_kept || self.spot.room != room || self.is_over() {
                break;
            }
        }
        if self.strategy.has_whims && self.explorer.one_in(3) {
            self.try_random_command();
        }
        let world = self.explorer.pilot.world(&self.spot);
        let scene = Scene::new(world);
        let has_spring =
            scene.items.iter().any(|&it| scene.is_medicine(it) && !scene.is_at_hand(it));
        let is_unfinished =
            has_ideas || has_spring || !world.is_lit(room) || self.spot.room != room;
        self.due.insert(room, if is_unfinished { self.sweep + 1 } else { u32::MAX });
        // A way with no return is left for another expedition to take.
        for leg in self.explorer.legs(&self.spot, self.spot.room) {
            if !self.safe_rooms.contains(&leg.to) && !self.explorer.searched.contains(&leg.to) {
                self.explorer.cross(&self.spot, &leg);
            }
        }
    }

    /// Tries an order, and gives whether it was worth keeping.
    fn consider(&mut self, order: &Order) -> bool {
        let room = self.spot.room;
        let Some(Outcome { spot, change }) =
            self.explorer.attempt(&self.spot, order, Purpose::Deed)
        else {
            return false;
        };
        if spot.room != room {
            if !neighbours(self.explorer.pilot.world(&spot), room).contains(&spot.room) {
                self.explorer.portals.entry(room).or_default().insert(spot.room, order.clone());
            }
            return false;
        }
        if !self.memory.is_news(&change) || self.is_same_as_waiting(order, &change) {
            return false;
        }
        self.explorer.remember_as_fruitful(room, order);
        if change.has_price && !(self.strategy.is_bold && self.explorer.one_in(2)) {
            return false;
        }
        let was_opposed = self.explorer.pilot.world(&self.spot).is_opposed(Id::PLAYER);
        let after = if was_opposed { Some(spot) } else { self.survive(&spot) };
        let Some(after) = after else { return false };
        self.memory.learn(&change);
        self.memory.learn_origins(&change);
        self.has_gained = true;
        self.advance(after);
        true
    }

    /// Whether waiting would have done as much, so that the order deserves no credit.
    fn is_same_as_waiting(&mut self, order: &Order, change: &Change) -> bool {
        let wait = Order::plain("wait");
        if *order == wait || !self.explorer.clues.has_handlers() {
            return false;
        }
        let waited = self.explorer.attempt(&self.spot, &wait, Purpose::Routine);
        waited.is_some_and(|waited| !self.memory.is_news(&change.without(&waited.change)))
    }

    /// A `turn` handler may be watching for anything at all.
    fn try_random_command(&mut self) {
        let orders = self.explorer.ideas(&self.spot, Breadth::Idle, 1);
        let Some(order) = orders.last() else { return };
        let done = self.explorer.attempt(&self.spot, order, Purpose::Deed);
        if let Some(spot) = done.and_then(|done| self.survive(&done.spot)) {
            self.advance(spot);
        }
    }
}
