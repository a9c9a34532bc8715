//! Winning a fight: plainly if that is cheap, and else by following several lines of play at once.

use super::explorer::Explorer;
use super::ideas::{Breadth, known_spells};
use super::kit::Scene;
use super::novelty::Memory;
use super::pilot::Spot;
use super::trail::{Order, Purpose};
use super::travel::way_order;
use crate::model::{Field, Id};
use crate::parser::words_of;
use crate::rules::moves_of;
use crate::world::{Band, World};

const MOST_ROUNDS: usize = 600;
/// Rounds without ground gained, after which a fight is given up.
const PATIENCE: usize = 14;
/// The work that counts as ground gained.
const LEAST_GAIN: i64 = 10;
/// Rounds spent looking for a cheaper victory than the first.
const AFTERTHOUGHT: usize = 3;
const CASUAL_WIDTH: usize = 12;
/// With this much work left after a narrow search, a wider one would fail too.
const HOPELESS: i64 = 900;
const TRICKS_A_ROUND: usize = 6;
const MOST_TARGETS: usize = 3;
/// The bonus for something that a script did, against 1000 for all of the enemy's health.
const SCRIPT_NEWS: i64 = 60;

/// One line of play.
#[derive(Clone)]
struct FightLine {
    spot: Spot,
    standing: Standing,
    bonus: i64,
}

#[derive(Clone, Copy, PartialEq)]
struct Standing {
    wounds: i64,
    hardiness: i64,
    enemy_health: i64,
    /// How far the player is from striking a good blow.
    unreadiness: i64,
}

impl Standing {
    fn of(world: &World) -> Self {
        let weapon = world.readied(Id::PLAYER);
        let gap = |enemy| world.reach(Id::PLAYER, weapon).gap(world.distance(Id::PLAYER, enemy));
        let gap = world
            .nearest_opponent(Id::PLAYER)
            .filter(|_| world.features(Id::PLAYER).has_ranges)
            .map(gap);
        Self {
            wounds: world.int(Id::PLAYER, Field::Wounds).into(),
            hardiness: world.int(Id::PLAYER, Field::Hardiness).max(1).into(),
            enemy_health: world.opponents(Id::PLAYER).map(|enemy| world.total_health(enemy)).sum(),
            unreadiness: i64::from(gap.unwrap_or(0).abs()) + if weapon.is_none() { 30 } else { 0 },
        }
    }

    /// How much is left to do, where the enemy's health at the start counts 1000.
    fn work(self, start: Self) -> i64 {
        1000 * self.enemy_health / start.enemy_health.max(1) + 3 * self.unreadiness
    }
}

impl Explorer<'_> {
    /// The moment after the fight in hand, if it can be won with `width` lines of play.
    pub fn fight(&mut self, from: &Spot, width: usize) -> Option<Spot> {
        let start = Standing::of(self.pilot.world(from));
        if start.enemy_health == 0 {
            return Some(from.clone());
        }
        let mut best = self.fight_greedily(from, start);
        for (attempt, share) in [(width.div_ceil(4).max(2), 12), (width, 5)] {
            // A search that is wide on purpose settles for nothing but the best.
            let tolerable =
                if width > CASUAL_WIDTH { 0 } else { (start.hardiness - start.wounds) / share };
            if best.as_ref().is_some_and(|line| line.standing.wounds - start.wounds <= tolerable) {
                break;
            }
            let (found, least_work) = self.search(from, start, attempt);
            best = best.into_iter().chain(found).min_by_key(|line| line.standing.wounds);
            if best.is_none() && least_work > HOPELESS && width <= CASUAL_WIDTH {
                break;
            }
        }
        if best.is_none() && !self.pilot.is_spent() {
            self.defeats.insert(from.room);
        }
        best.map(|line| line.spot)
    }

    /// Does the obvious thing each turn.
    fn fight_greedily(&mut self, from: &Spot, start: Standing) -> Option<FightLine> {
        let mut spot = from.clone();
        let mut least_work = i64::MAX;
        let mut idle = 0;
        for _ in 0..MOST_ROUNDS {
            let world = self.pilot.world(&spot);
            let standing = Standing::of(world);
            let orders = obvious(&Scene::new(world));
            if standing.enemy_health == 0 {
                return Some(FightLine { spot, standing, bonus: 0 });
            }
            let work = standing.work(start);
            if work + LEAST_GAIN < least_work {
                least_work = work;
                idle = 0;
            } else {
                idle += 1;
            }
            if idle > PATIENCE {
                break;
            }
            spot = orders.iter().find_map(|order| self.exchange(&spot, order))?;
        }
        None
    }

    /// A beam search. Each choice uses up other dice, so among them it finds a run of luck.
    /// Gives the cheapest victory, and the least work that any line had left.
    fn search(&mut self, from: &Spot, start: Standing, width: usize) -> (Option<FightLine>, i64) {
        let mut beam = vec![FightLine { spot: from.clone(), standing: start, bonus: 0 }];
        let mut victories = Vec::<FightLine>::new();
        let mut met = Memory::new(2);
        let mut least_work = i64::MAX;
        let mut rounds_left = PATIENCE;
        for round in 0..MOST_ROUNDS {
            let mut next = Vec::new();
            for (rank, line) in beam.iter().enumerate() {
                let scene = Scene::new(self.pilot.world(&line.spot));
                let mut orders = choices(&scene);
                let plain = orders.len();
                if rank == 0 && self.clues.has_handlers() {
                    orders.extend(self.scripted_orders(&line.spot, round));
                }
                for (place, order) in orders.iter().enumerate() {
                    let Some(spot) = self.exchange(&line.spot, order) else { continue };
                    let mut bonus = line.bonus;
                    if self.clues.has_handlers() {
                        let change = self.record_if_new(&line.spot, spot.clone()).change;
                        // Only what a trick brings about beyond the ordinary run of the fight.
                        if place < plain {
                            met.learn(&change);
                        } else if met.is_news(&change) {
                            bonus += SCRIPT_NEWS;
                        } else if change.has_price {
                            continue;
                        }
                    }
                    let standing = Standing::of(self.pilot.world(&spot));
                    match standing.enemy_health {
                        _ if spot.room != from.room && place >= plain => {}
                        0 => victories.push(FightLine { spot, standing, bonus }),
                        _ => next.push(FightLine { spot, standing, bonus }),
                    }
                }
            }
            let cheapest = victories.iter().map(|line| line.standing.wounds).min();
            next.retain(|line| cheapest.is_none_or(|wounds| line.standing.wounds < wounds));
            beam = self.narrow(next, start, width);
            let work = beam.iter().map(|line| line.standing.work(start)).min();
            rounds_left = match work {
                None => break,
                _ if cheapest.is_some() => rounds_left.min(AFTERTHOUGHT),

                Some(work) if work < least_work.saturating_sub(LEAST_GAIN) => {
                    least_work = work;
                    PATIENCE
                }
                _ => rounds_left,
            };
            let Some(left) = rounds_left.checked_sub(1) else { break };
            rounds_left = left;
        }
        (victories.into_iter().min_by_key(|line| line.standing.wounds), least_work)
    }

    /// Keeps the best lines, by turns the careful and the daring, since either alone can fail.
    fn narrow(
        &mut self,
        mut lines: Vec<FightLine>,
        start: Standing,
        width: usize,
    ) -> Vec<FightLine> {
        let mut kept: Vec<FightLine> = Vec::new();
        self.shuffle(&mut lines);
        while kept.len() < width {
            let care = if kept.len().is_multiple_of(2) { 2000 } else { 400 };
            let cost = |&at: &usize| {
                let FightLine { standing, bonus, .. } = lines[at];
                standing.work(start) + care * standing.wounds / standing.hardiness - bonus
            };
            let Some(best) = (0..lines.len()).min_by_key(cost) else { break };
            let line = lines.swap_remove(best);
            let dice = |line: &FightLine| line.spot.snapshot.moment.progress.combat_dice.clone();
            if !kept.iter().any(|own| own.standing == line.standing && dice(own) == dice(&line)) {
                kept.push(line);
            }
        }
        kept
    }

    /// Some of the things that scripts listen for, in case one of them turns the fight.
    fn scripted_orders(&mut self, spot: &Spot, round: usize) -> Vec<Order> {
        let mut orders = self.ideas(spot, Breadth::Frugal, TRICKS_A_ROUND);
        orders.retain(|order| !order.text.starts_with("flee"));
        if !round.is_multiple_of(4) {
            self.shuffle(&mut orders);
            orders.truncate(TRICKS_A_ROUND);
        }
        orders
    }

    /// Plays one order of a fight. It gives nothing if that was refused, or fatal.
    fn exchange(&mut self, from: &Spot, order: &Order) -> Option<Spot> {
        let spot = self.pilot.carry_out(from, order, Purpose::Routine)?;
        let before = &from.snapshot.moment;
        let after = &spot.snapshot.moment;
        let is_talk = |field| matches!(field, Field::It | Field::Him | Field::LastCommand);
        let has_happened = before.progress != after.progress
            || before.state != after.state
            || before.shifts_to(after).iter().any(|shift| !is_talk(shift.field));
        if has_happened { self.answer_scripts(spot) } else { None }
    }

    /// Tries each way out, which leaves any new room for a later expedition.
    pub fn try_fleeing(&mut self, from: &Spot) {
        for exit in self.pilot.world(from).known_exits(from.room) {
            let order = way_order(self.pilot.world(from), &exit.name);
            self.attempt(from, &order, Purpose::Routine);
        }
    }

    /// Runs, and stands idle to the death, for the sake of the handlers that only then are heard.
    pub fn lose_fight(&mut self, from: &Spot) {
        self.try_fleeing(from);
        let footwork = ["advance", "turn", "defend"].map(Order::plain);
        for order in choices(&Scene::new(self.pilot.world(from))).into_iter().chain(footwork) {
            self.attempt(from, &order, Purpose::Routine);
        }
        let mut spot = from.clone();
        for _ in 0..MOST_ROUNDS / 4 {
            let orders = ["approach", "wait"].map(Order::plain);
            let is_opposed = self.pilot.world(&spot).is_opposed(Id::PLAYER);
            let mut orders = orders.iter().filter(|_| is_opposed);
            let Some(next) = orders.find_map(|order| self.exchange(&spot, order)) else { break };
            spot = next;
        }
    }
}

/// What a plain fighter would try, in order.
fn obvious(scene: &Scene<'_>) -> Vec<Order> {
    let world = scene.world;
    let mut orders = Vec::new();
    if !world.is_lit(world.here()) {
        orders.extend(scene.lighting());
    }
    if world.readied(Id::PLAYER).is_none() {
        for weapon in scene.weapons().into_iter().take(2) {
            orders.push(scene.order("ready {}", &[weapon]));
            if !world.carries(Id::PLAYER, weapon) {
                orders.push(scene.order("approach {}", &[weapon]));
            }
        }
    }
    let Some(enemy) = world.nearest_opponent(Id::PLAYER) else { return orders };
    orders.push(scene.order("attack {}", &[enemy]));
    let reach = world.reach(Id::PLAYER, world.readied(Id::PLAYER));
    match reach.band(world.distance(Id::PLAYER, enemy)) {
        Band::TooClose => orders.push(scene.order("retreat {}", &[enemy])),
        Band::TooFar => orders.push(scene.order("approach {}", &[enemy])),
        _ => {}
    }
    orders.push(Order::plain("wait"));
    orders
}

fn choices(scene: &Scene<'_>) -> Vec<Order> {
    let world = scene.world;
    let mut orders = obvious(scene);
    let mut enemies: Vec<Id> = world.opponents(Id::PLAYER).collect();
    enemies.sort_by_key(|&enemy| (world.distance(Id::PLAYER, enemy), world.health(enemy)));
    let mut forms = vec!["attack {}"];
    if world.has_action_points(Id::PLAYER) {
        forms.push("strike {}");
    }
    for &enemy in enemies.iter().take(MOST_TARGETS) {
        orders.extend(forms.iter().map(|form| scene.order(form, &[enemy])));
    }
    if let Some(&enemy) = enemies.first() {
        orders.push(scene.order("attack {} with hands", &[enemy]));
        let features = world.features(Id::PLAYER);
        if features.has_ranges {
            orders.extend(["approach {}", "retreat {}"].map(|form| scene.order(form, &[enemy])));
        }
        if features.has_parry {
            let parry = if world.int(Id::PLAYER, Field::Parry) == 50 { 80 } else { 50 };
            orders.push(Order::plain(format!("parry {parry}")));
        }
    }
    let others = scene.weapons().into_iter().filter(|&it| Some(it) != world.readied(Id::PLAYER));
    orders.extend(others.take(2).map(|weapon| scene.order("ready {}", &[weapon])));
    orders.extend(scene.cures());
    orders.extend(known_spells(world).map(|spell| Order::plain(spell.code().name)));
    let moves = moves_of(world, Id::PLAYER);
    orders.extend(moves.iter().map(|name| Order::plain(words_of(name).join(" "))));
    orders.sort();
    orders.dedup();
    orders
}
