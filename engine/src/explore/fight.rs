//! Winning a fight: greedily if that costs few wounds, and otherwise by a beam search.

use super::candidates::{Breadth, cast_command, known_spells};
use super::driver::Node;
use super::explorer::Explorer;
use super::nearby::Nearby;
use super::novelty::SeenValues;
use super::path::{Input, Purpose};
use super::travel::exit_input;
use crate::model::{Field, Id, key};
use crate::parser::words_of;
use crate::rules::moves_of;
use crate::world::{Band, World, battlefield, exits, light};

const MOST_ROUNDS: usize = 600;
/// A fight is given up after this many rounds without progress.
const PATIENCE: usize = 14;
/// The fall in [`FightState::work`] that counts as progress.
const LEAST_GAIN: i64 = 10;
/// Rounds spent looking for a cheaper victory than the first.
const ROUNDS_AFTER_A_WIN: usize = 3;
const USUAL_WIDTH: usize = 12;
/// With this much work left after a narrow search, a wider one would fail too.
const HOPELESS_WORK: i64 = 900;
const SCRIPTED_INPUTS_PER_ROUND: usize = 6;
const MOST_TARGETS: usize = 3;
/// The bonus for something that a script did, against 1000 for all of the enemy's health.
const SCRIPT_BONUS: i64 = 60;

/// One entry of the beam.
#[derive(Clone)]
struct BeamEntry {
    node: Node,
    state: FightState,
    bonus: i64,
}

#[derive(Clone, Copy, PartialEq)]
struct FightState {
    wounds: i64,
    hardiness: i64,
    enemy_health: i64,
    /// The distance to the weapon's optimal band, plus a penalty for having no weapon.
    unreadiness: i64,
}

impl FightState {
    fn of(world: &World) -> Self {
        let weapon = world.readied(Id::PLAYER);
        let gap = |enemy| world.reach(Id::PLAYER, weapon).gap(world.distance(Id::PLAYER, enemy));
        let gap = world
            .nearest_opponent(Id::PLAYER)
            .filter(|_| world.features(Id::PLAYER).has_ranges)
            .map(gap);
        Self {
            wounds: world.get(Id::PLAYER, key::WOUNDS).into(),
            hardiness: world.hardiness(Id::PLAYER).max(1).into(),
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
    /// The node after the fight under way, if a beam of this width can win it.
    pub fn fight(&mut self, from: &Node, width: usize) -> Option<Node> {
        let start = FightState::of(self.driver.world(from));
        if start.enemy_health == 0 {
            return Some(from.clone());
        }
        let mut best = self.fight_greedily(from, start);
        for (beam_width, share) in [(width.div_ceil(4).max(2), 12), (width, 5)] {
            // The search is skipped if the best win so far cost few wounds. With a wide beam, it must cost none.
            let tolerable =
                if width > USUAL_WIDTH { 0 } else { (start.hardiness - start.wounds) / share };
            if best.as_ref().is_some_and(|entry| entry.state.wounds - start.wounds <= tolerable) {
                break;
            }
            let (found, least_work) = self.beam_search(from, start, beam_width);
            best = best.into_iter().chain(found).min_by_key(|entry| entry.state.wounds);
            if best.is_none() && least_work > HOPELESS_WORK && width <= USUAL_WIDTH {
                break;
            }
        }
        if best.is_none() && !self.driver.is_out_of_steps() {
            self.defeats.insert(from.room);
        }
        best.map(|entry| entry.node)
    }

    /// Does the obvious thing each turn.
    fn fight_greedily(&mut self, from: &Node, start: FightState) -> Option<BeamEntry> {
        let mut node = from.clone();
        let mut least_work = i64::MAX;
        let mut idle = 0;
        for _ in 0..MOST_ROUNDS {
            let world = self.driver.world(&node);
            let state = FightState::of(world);
            let inputs = greedy_inputs(&Nearby::new(world));
            if state.enemy_health == 0 {
                return Some(BeamEntry { node, state, bonus: 0 });
            }
            let work = state.work(start);
            if work + LEAST_GAIN < least_work {
                least_work = work;
                idle = 0;
            } else {
                idle += 1;
            }
            if idle > PATIENCE {
                break;
            }
            node = inputs.iter().find_map(|input| self.play_in_fight(&node, input))?;
        }
        None
    }

    /// A beam search. Each command draws different dice, so among them it finds a lucky sequence.
    /// Returns the victory with the fewest wounds, and the least work that any entry had left.
    fn beam_search(
        &mut self,
        from: &Node,
        start: FightState,
        width: usize,
    ) -> (Option<BeamEntry>, i64) {
        let mut beam = vec![BeamEntry { node: from.clone(), state: start, bonus: 0 }];
        let mut victories = Vec::<BeamEntry>::new();
        let mut seen = SeenValues::new(2);
        let mut least_work = i64::MAX;
        let mut rounds_left = PATIENCE;
        for round in 0..MOST_ROUNDS {
            let mut next = Vec::new();
            for (rank, entry) in beam.iter().enumerate() {
                let nearby = Nearby::new(self.driver.world(&entry.node));
                let mut inputs = all_inputs(&nearby);
                let ordinary = inputs.len();
                if rank == 0 && self.script_index.has_handlers() {
                    inputs.extend(self.scripted_inputs(&entry.node, round));
                }
                for (place, input) in inputs.iter().enumerate() {
                    let Some(node) = self.play_in_fight(&entry.node, input) else { continue };
                    let mut bonus = entry.bonus;
                    if self.script_index.has_handlers() {
                        let change = self.record_if_new(&entry.node, node.clone()).change;
                        // A scripted command earns a bonus only for an effect that ordinary commands do not
                        // have.
                        if place < ordinary {
                            seen.learn(&change);
                        } else if seen.is_novel(&change) {
                            bonus += SCRIPT_BONUS;
                        } else if change.has_cost {
                            continue;
                        }
                    }
                    let state = FightState::of(self.driver.world(&node));
                    match state.enemy_health {
                        _ if node.room != from.room && place >= ordinary => {}
                        0 => victories.push(BeamEntry { node, state, bonus }),
                        _ => next.push(BeamEntry { node, state, bonus }),
                    }
                }
            }
            let cheapest = victories.iter().map(|entry| entry.state.wounds).min();
            next.retain(|entry| cheapest.is_none_or(|wounds| entry.state.wounds < wounds));
            beam = self.prune(next, start, width);
            let work = beam.iter().map(|entry| entry.state.work(start)).min();
            rounds_left = match work {
                None => break,
                _ if cheapest.is_some() => rounds_left.min(ROUNDS_AFTER_A_WIN),

                Some(work) if work < least_work.saturating_sub(LEAST_GAIN) => {
                    least_work = work;
                    PATIENCE
                }
                _ => rounds_left,
            };
            let Some(left) = rounds_left.checked_sub(1) else { break };
            rounds_left = left;
        }
        (victories.into_iter().min_by_key(|entry| entry.state.wounds), least_work)
    }

    /// Keeps the best entries. It weighs wounds heavily and lightly by turns, since either weighting alone
    /// loses some fights.
    fn prune(
        &mut self,
        mut entries: Vec<BeamEntry>,
        start: FightState,
        width: usize,
    ) -> Vec<BeamEntry> {
        let mut kept: Vec<BeamEntry> = Vec::new();
        self.shuffle(&mut entries);
        while kept.len() < width {
            let wound_weight = if kept.len().is_multiple_of(2) { 2000 } else { 400 };
            let cost = |&at: &usize| {
                let BeamEntry { state, bonus, .. } = entries[at];
                state.work(start) + wound_weight * state.wounds / state.hardiness - bonus
            };
            let Some(best) = (0..entries.len()).min_by_key(cost) else { break };
            let entry = entries.swap_remove(best);
            let dice = |entry: &BeamEntry| entry.node.snapshot.moment.progress.combat_dice.clone();
            if !kept.iter().any(|own| own.state == entry.state && dice(own) == dice(&entry)) {
                kept.push(entry);
            }
        }
        kept
    }

    /// Some of the commands that scripts handle, in case one of them decides the fight.
    fn scripted_inputs(&mut self, node: &Node, round: usize) -> Vec<Input> {
        let mut inputs = self.candidates(node, Breadth::Needed, SCRIPTED_INPUTS_PER_ROUND);
        inputs.retain(|input| !input.text.starts_with("flee"));
        if !round.is_multiple_of(4) {
            self.shuffle(&mut inputs);
            inputs.truncate(SCRIPTED_INPUTS_PER_ROUND);
        }
        inputs
    }

    /// Plays one command of a fight. Returns `None` if it was refused or fatal.
    fn play_in_fight(&mut self, from: &Node, input: &Input) -> Option<Node> {
        let node = self.driver.carry_out(from, input, Purpose::Routine)?;
        let before = &from.snapshot.moment;
        let after = &node.snapshot.moment;
        let is_parser_state = |field| matches!(field, Field::IT | Field::HIM | Field::LAST_COMMAND);
        let has_happened = before.progress != after.progress
            || before.state != after.state
            || before.diff(after).iter().any(|diff| !is_parser_state(diff.field));
        if has_happened { self.answer_scripts(node) } else { None }
    }

    /// Tries each exit, which records any new room for a later episode to start from.
    pub fn try_fleeing(&mut self, from: &Node) {
        for exit in exits::known(self.driver.world(from), from.room) {
            let input = exit_input(self.driver.world(from), &exit.name);
            self.attempt(from, &input, Purpose::Routine);
        }
    }

    /// Flees, and then waits to be killed, so that the handlers for those events run too.
    pub fn lose_fight(&mut self, from: &Node) {
        self.try_fleeing(from);
        let manoeuvres = ["advance", "turn", "defend"].map(Input::plain);
        for input in all_inputs(&Nearby::new(self.driver.world(from))).into_iter().chain(manoeuvres)
        {
            self.attempt(from, &input, Purpose::Routine);
        }
        let mut node = from.clone();
        for _ in 0..MOST_ROUNDS / 4 {
            let inputs = ["approach", "wait"].map(Input::plain);
            let is_opposed = self.driver.world(&node).is_opposed(Id::PLAYER);
            let mut inputs = inputs.iter().filter(|_| is_opposed);
            let Some(next) = inputs.find_map(|input| self.play_in_fight(&node, input)) else {
                break;
            };
            node = next;
        }
    }
}

/// The greedy choices, best first.
fn greedy_inputs(nearby: &Nearby<'_>) -> Vec<Input> {
    let world = nearby.world;
    let mut inputs = Vec::new();
    if !light::is_lit(world, world.here()) {
        inputs.extend(nearby.light_input());
    }
    if world.readied(Id::PLAYER).is_none() {
        for weapon in nearby.weapons().into_iter().take(2) {
            inputs.push(nearby.input("ready {}", &[weapon]));
            if !world.carries(Id::PLAYER, weapon) {
                inputs.push(nearby.input("approach {}", &[weapon]));
            }
        }
    }
    let Some(enemy) = world.nearest_opponent(Id::PLAYER) else { return inputs };
    inputs.push(nearby.input("attack {}", &[enemy]));
    let reach = world.reach(Id::PLAYER, world.readied(Id::PLAYER));
    match reach.band(world.distance(Id::PLAYER, enemy)) {
        Band::TooClose => inputs.push(nearby.input("retreat {}", &[enemy])),
        Band::TooFar => inputs.push(nearby.input("approach {}", &[enemy])),
        _ => {}
    }
    inputs.push(Input::plain("wait"));
    inputs
}

fn all_inputs(nearby: &Nearby<'_>) -> Vec<Input> {
    let world = nearby.world;
    let mut inputs = greedy_inputs(nearby);
    let mut enemies: Vec<Id> = world.opponents(Id::PLAYER).collect();
    enemies.sort_by_key(|&enemy| (world.distance(Id::PLAYER, enemy), world.health(enemy)));
    let mut forms = vec!["attack {}"];
    if battlefield::has_action_points(world, Id::PLAYER) {
        forms.push("strike {}");
    }
    for &enemy in enemies.iter().take(MOST_TARGETS) {
        inputs.extend(forms.iter().map(|form| nearby.input(form, &[enemy])));
    }
    if let Some(&enemy) = enemies.first() {
        inputs.push(nearby.input("attack {} with hands", &[enemy]));
        let features = world.features(Id::PLAYER);
        if features.has_ranges {
            inputs.extend(["approach {}", "retreat {}"].map(|form| nearby.input(form, &[enemy])));
        }
        if features.has_parry {
            let parry = if world.get(Id::PLAYER, key::PARRY) == 50 { 80 } else { 50 };
            inputs.push(Input::plain(format!("parry {parry}")));
        }
    }
    let others = nearby.weapons().into_iter().filter(|&it| Some(it) != world.readied(Id::PLAYER));
    inputs.extend(others.take(2).map(|weapon| nearby.input("ready {}", &[weapon])));
    inputs.extend(nearby.healing_inputs());
    inputs.extend(known_spells(world).map(|spell| Input::plain(cast_command(world, spell))));
    let moves = moves_of(world, Id::PLAYER);
    inputs.extend(moves.iter().map(|name| Input::plain(words_of(name).join(" "))));
    inputs.sort();
    inputs.dedup();
    inputs
}
