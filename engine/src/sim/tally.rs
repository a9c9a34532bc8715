//! Counting fights as they are fought, in memory that does not grow with their number.

use std::collections::BTreeMap;

use super::fight::{FightResult, Observer};
use super::route::{Legs, Visit};
use super::{
    Answer, Blows, Combatant, MOST_ROUNDS, Memory, Options, Progress, Summary, Verdict, Weapon,
};
use crate::event::{BlowScore, Log, Scores};
use crate::format::Switch;
use crate::model::{Id, Model, NATURAL_RANGES, Side, WEAPON_RANGES, key};
use crate::world::World;

/// The result of each of this many first fights is kept, to compare two simulations fight by fight.
const MOST_PAIRED_FIGHTS: u64 = 1 << 16;

/// A script may word its question anew each time, so only this many are counted.
const MOST_ANSWERS: usize = 20;

/// A wielder, a weapon and a distance.
type BlowKey = (Id, Option<Id>, i32);

#[derive(Default)]
pub struct Tally {
    memory: Option<Memory>,
    /// How often each question got each answer.
    answers: BTreeMap<(String, String), u64>,
    progress: Progress,
    has_charts: bool,
    /// By rounds and then by verdict: how many fights, and the first of them.
    lengths: Vec<[(u64, u64); 3]>,
    enemy_fled: u64,
    in_the_dark: u64,
    refused: u64,
    health_after_wins: u64,
    enemy_health_after_losses: u64,
    wins_by_health: BTreeMap<i32, u64>,
    legs: Legs,
    first_wins: Vec<u64>,
    rows: Vec<Row>,
    blows: BTreeMap<BlowKey, Blows>,
    /// Everyone who has taken part in the current fight.
    participants: Vec<Id>,
    /// By id: each participant's index in `rows`.
    row_indices: Vec<Option<usize>>,
}

struct Row {
    id: Id,
    totals: Combatant,
    unarmed_by_band: [u64; 3],
    /// The fights that it joined as an enemy, less the others.
    enemy_balance: i64,
    /// By round: the sum of its positions, and how many there are.
    positions: Vec<(u64, u64)>,
}

impl Tally {
    pub fn new(options: &Options) -> Self {
        Self {
            progress: options.progress.clone(),
            has_charts: options.charts,
            lengths: vec![[(0, u64::MAX); 3]; MOST_ROUNDS as usize + 1],
            first_wins: vec![0; options.runs.min(MOST_PAIRED_FIGHTS).div_ceil(64) as usize],
            ..Self::default()
        }
    }

    pub fn count(&mut self, run: u64, result: &FightResult) {
        let (count, first) = &mut self.lengths[result.rounds as usize][result.verdict as usize];
        *count += 1;
        *first = run.min(*first);
        self.in_the_dark += u64::from(result.was_dark_after_first_round);
        if run < MOST_PAIRED_FIGHTS {
            self.first_wins[run as usize / 64] |=
                u64::from(result.verdict == Verdict::Win) << (run % 64);
        }
    }

    /// Records where a script stored something outside `state`. The earliest place in the files is
    /// kept, so that the report does not depend on threads.
    pub fn note_memory(&mut self, memory: Memory) {
        self.memory = self.memory.take().into_iter().chain([memory]).min();
    }

    pub fn merge(&mut self, other: Self) {
        other.memory.into_iter().for_each(|memory| self.note_memory(memory));
        for ((question, answer), times) in other.answers {
            self.count_answer(question, answer, times);
        }
        let lengths = self.lengths.iter_mut().flatten();
        for (own, more) in lengths.zip(other.lengths.into_iter().flatten()) {
            *own = (own.0 + more.0, own.1.min(more.1));
        }
        self.enemy_fled += other.enemy_fled;
        self.in_the_dark += other.in_the_dark;
        self.refused += other.refused;
        self.health_after_wins += other.health_after_wins;
        self.enemy_health_after_losses += other.enemy_health_after_losses;
        self.first_wins.iter_mut().zip(other.first_wins).for_each(|(own, more)| *own |= more);
        self.legs.merge(other.legs);
        for (health, wins) in other.wins_by_health {
            *self.wins_by_health.entry(health).or_default() += wins;
        }
        for (key, blows) in other.blows {
            self.blows.entry(key).or_default().add(blows);
        }
        for row in other.rows {
            let place = self.row_index(row.id);
            self.rows[place].merge(row);
        }
    }

    pub fn summary(mut self, model: &Model, options: &Options) -> Summary {
        let total = |verdict: Verdict| self.lengths.iter().map(|by| by[verdict as usize].0).sum();
        let [wins, losses, stalemates]: [u64; 3] =
            [Verdict::Win, Verdict::Loss, Verdict::Stalemate].map(total);
        let typical = |verdict: Verdict| {
            // Fights of 0 rounds had no enemy, so they are not worth showing.
            let fights = || self.lengths[1..].iter().map(|by| by[verdict as usize]);
            let all: u64 = fights().map(|(count, _)| count).sum();
            let mut shorter = 0;
            let median = fights().find(|&(count, _)| {
                shorter += count;
                count > 0 && 2 * shorter >= all
            });
            median.map(|(_, run)| options.seed_of(run))
        };
        let mut rounds: Vec<_> = self.lengths.iter().map(|by| by.map(|(count, _)| count)).collect();
        rounds.truncate(rounds.iter().rposition(|by| *by != [0; 3]).map_or(0, |last| last + 1));
        self.rows.sort_by_key(|row| (row.enemy_balance > 0, row.id));
        let runs = wins + losses + stalemates;
        let answer = |((question, answer), times)| Answer { question, answer, times };
        let weapons = self.weapons(model);
        let legs = self.legs.finished(model, runs);
        Summary {
            runs,
            wins,
            losses,
            stalemates,
            unopposed: self.lengths[0][Verdict::Win as usize].0,
            // Along a route, an enemy in another room may only have been left behind.
            enemy_fled: if legs.is_empty() { self.enemy_fled } else { 0 },
            in_the_dark: self.in_the_dark,
            refused: self.refused,
            rounds,
            health_after_wins: self.health_after_wins,
            enemy_health_after_losses: self.enemy_health_after_losses,
            typical_win: typical(Verdict::Win),
            typical_loss: typical(Verdict::Loss),
            typical_stalemate: typical(Verdict::Stalemate),
            weapons,
            combatants: self.rows.into_iter().map(|row| row.finished(model)).collect(),
            has_leaky_scripts: self.memory.is_some(),
            memory: self.memory,
            answers: self.answers.into_iter().map(answer).collect(),
            legs,
            wins_by_health: self.wins_by_health,
            seed: options.seed,
            // Work that was stopped has gaps, which would pass for losses.
            first_wins: if runs == options.runs { self.first_wins } else { Vec::new() },
        }
    }

    /// Counts an answer. Only the first in alphabetical order are kept, so that the report does not
    /// depend on threads.
    fn count_answer(&mut self, question: String, answer: String, times: u64) {
        *self.answers.entry((question, answer)).or_default() += times;
        if self.answers.len() > MOST_ANSWERS {
            self.answers.pop_last();
        }
    }

    fn weapons(&self, model: &Model) -> Vec<Weapon> {
        let name = |id| model.directory.name(id).to_owned();
        let all: Vec<_> = self.blows.iter().collect();
        let weapon = |blows: &[(&BlowKey, &Blows)]| {
            let &(wielder, weapon, _) = blows[0].0;
            let fields = if weapon.is_some() { WEAPON_RANGES } else { NATURAL_RANGES };
            let range = |field| model.value(weapon.unwrap_or(wielder), field).int().unwrap_or(0);
            Weapon {
                wielder: name(wielder),
                id: weapon.map(name),
                ranges: fields.map(range),
                by_distance: blows.iter().map(|(key, blows)| (key.2, **blows)).collect(),
            }
        };
        let mut weapons: Vec<Weapon> =
            all.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1)).map(weapon).collect();
        let uses =
            |weapon: &Weapon| weapon.by_distance.values().map(|blows| blows.struck).sum::<u64>();
        weapons.sort_by_key(|weapon| std::cmp::Reverse(uses(weapon)));
        weapons
    }

    fn add_scores(&mut self, world: &World, scores: &Scores) {
        self.refused += scores.refused;
        for (who, counted) in scores.by_combatant() {
            let Row { totals, unarmed_by_band, .. } = self.row_of(world, who);
            unarmed_by_band
                .iter_mut()
                .zip(counted.unarmed_by_band)
                .for_each(|(own, more)| *own += more);
            totals.turns += counted.turns;
            totals.idle_turns += counted.idle_turns;
            totals.blows.add(Blows {
                struck: counted.blows_by_band.iter().sum(),
                hits: counted.hits,
                damage: counted.damage + counted.script_damage,
            });
            totals
                .blows_by_band
                .iter_mut()
                .zip(counted.blows_by_band)
                .for_each(|(own, more)| *own += more);
            totals.script_damage += counted.script_damage;
            totals.script_damage_taken += counted.script_damage_taken;
            totals.ammo_spent += counted.ammo_spent;
        }
        for &BlowScore { attacker, weapon, distance, damage, .. } in scores.blows.iter().flatten() {
            let wielder = self.row_of(world, attacker).id;
            let weapon = weapon.map(|weapon| world.original(weapon));
            let blow = Blows {
                struck: 1,
                hits: damage.is_some().into(),
                damage: damage.unwrap_or(0) as u64,
            };
            self.blows.entry((wielder, weapon, distance)).or_default().add(blow);
        }
    }

    fn row_index(&mut self, id: Id) -> usize {
        self.rows.iter().position(|row| row.id == id).unwrap_or_else(|| {
            self.rows.push(Row {
                id,
                totals: Combatant::default(),
                unarmed_by_band: [0; 3],
                enemy_balance: 0,
                positions: Vec::new(),
            });
            self.rows.len() - 1
        })
    }

    #[inline]
    fn row_of(&mut self, world: &World, who: Id) -> &mut Row {
        let known = self.row_indices.get(who.index()).copied().flatten();
        let place = known.unwrap_or_else(|| self.add_participant(world, who));
        &mut self.rows[place]
    }

    #[inline(never)]
    fn add_participant(&mut self, world: &World, who: Id) -> usize {
        let place = self.row_index(world.template(who).unwrap_or(who));
        self.rows[place].enemy_balance += if world.side(who) == Side::Enemy { 1 } else { -1 };
        self.participants.push(who);
        self.row_indices.resize(self.row_indices.len().max(who.index() + 1), None);
        self.row_indices[who.index()] = Some(place);
        place
    }
}

impl Observer for Tally {
    #[inline]
    fn is_stopped(&self) -> bool {
        self.progress.is_stopped()
    }

    fn wants_each_blow(&self) -> bool {
        self.has_charts
    }

    fn question_answered(&mut self, question: &str, answer: &str) {
        self.count_answer(question.into(), answer.into(), 1);
    }

    #[inline]
    fn round_begins(&mut self, world: &World, round: u32) {
        if round > 1 && !self.has_charts {
            return;
        }
        let has_charts = self.has_charts;
        for &who in world.creatures(world.here()) {
            if world.side(who) == Side::Neutral {
                continue;
            }
            let positions = &mut self.row_of(world, who).positions;
            if has_charts {
                positions.resize(positions.len().max(round as usize), (0, 0));
                let (sum, count) = &mut positions[round as usize - 1];
                *sum += world.position(who) as u64;
                *count += 1;
            }
        }
    }

    fn route_ends(&mut self, seed: u64, visits: &[Visit]) {
        self.legs.count(seed, visits);
    }

    fn fight_ends(&mut self, world: &World, log: &Log, result: &FightResult) {
        log.scores.iter().for_each(|scores| self.add_scores(world, scores));
        // The player needs a row even if there was no enemy, and so no round.
        self.row_of(world, Id::PLAYER);
        let mut has_enemy_fled = false;
        for who in self.participants.drain(..) {
            let Some(place) = self.row_indices[who.index()].take() else { continue };
            let health = world.total_health(who) as u64;
            self.rows[place].totals.health_left += health;
            if health > 0 && world.side(who) == Side::Enemy {
                if result.verdict == Verdict::Loss {
                    self.enemy_health_after_losses += health;
                } else {
                    has_enemy_fled |= world.room_of(who).is_some_and(|room| room != world.here());
                }
            }
        }
        if result.verdict == Verdict::Win {
            self.enemy_fled += u64::from(has_enemy_fled);
            self.health_after_wins += world.health(Id::PLAYER) as u64;
            if self.has_charts {
                *self.wins_by_health.entry(world.health(Id::PLAYER)).or_default() += 1;
            }
        }
    }
}

impl Row {
    fn merge(&mut self, other: Self) {
        let own = &mut self.totals;
        let more = other.totals;
        own.turns += more.turns;
        own.idle_turns += more.idle_turns;
        own.blows.add(more.blows);
        own.blows_by_band.iter_mut().zip(more.blows_by_band).for_each(|(own, more)| *own += more);
        own.script_damage += more.script_damage;
        own.script_damage_taken += more.script_damage_taken;
        own.ammo_spent += more.ammo_spent;
        own.health_left += more.health_left;
        self.unarmed_by_band
            .iter_mut()
            .zip(other.unarmed_by_band)
            .for_each(|(own, more)| *own += more);
        self.enemy_balance += other.enemy_balance;
        self.positions.resize(self.positions.len().max(other.positions.len()), (0, 0));
        for (own, more) in self.positions.iter_mut().zip(other.positions) {
            *own = (own.0 + more.0, own.1 + more.1);
        }
    }

    fn finished(mut self, model: &Model) -> Combatant {
        let unarmed: u64 = self.unarmed_by_band.iter().sum();
        if unarmed < self.totals.blows.struck || model.get(self.id, key::WEAPON).is_some() {
            self.totals.unarmed_blows = unarmed;
            if model.format.has(Switch::BandsAreTheWeapons) {
                let bands = self.totals.blows_by_band.iter_mut().zip(self.unarmed_by_band);
                bands.for_each(|(all, unarmed)| *all -= unarmed);
            }
        }
        let mean = |&(sum, count): &(u64, u64)| (count > 0).then(|| sum as f64 / count as f64);
        Combatant {
            id: model.directory.name(self.id).into(),
            is_enemy: self.enemy_balance > 0,
            positions: self.positions.iter().map(mean).collect(),
            ..self.totals
        }
    }
}
