//! What many fights add up to.

use std::collections::BTreeMap;

use super::{Leg, Memory};

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// How one fight came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every enemy is dead, gone or no longer an enemy, or a script has won the game.
    Win,
    /// The player is dead or gone, or a script has lost the game.
    Loss,
    /// Both sides still stand after [`MOST_ROUNDS`](super::MOST_ROUNDS).
    Stalemate,
}

/// The totals of a simulation.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The fights fought, which are fewer than were asked for only if the work was stopped.
    pub runs: u64,
    /// Fights won.
    pub wins: u64,
    /// Fights lost.
    pub losses: u64,
    /// Fights left undecided.
    pub stalemates: u64,
    /// Those of the wins in which there was no enemy to fight.
    pub unopposed: u64,
    /// Those of the wins in which an enemy left the room alive. A route counts none.
    pub enemy_fled: u64,
    /// Fights in which the room was still dark after the first round, so the player could not attack.
    pub in_the_dark: u64,
    /// How many commands of a policy in Lua the rules refused, so that the default policy played instead.
    pub refused: u64,
    /// By the number of rounds, from 0: the wins, losses and stalemates that took so many.
    pub rounds: Vec<[u64; 3]>,
    /// The player's health at the end, added up over the wins.
    pub health_after_wins: u64,
    /// The enemies' health at the end, added up over the losses.
    pub enemy_health_after_losses: u64,
    /// The player, then friends, then enemies.
    pub combatants: Vec<Combatant>,
    /// Each combatant's blows with each weapon, the most used first, if charts were asked for.
    pub weapons: Vec<Weapon>,
    /// The seed of a win of median length.
    pub typical_win: Option<u64>,
    /// The seed of a loss of median length.
    pub typical_loss: Option<u64>,
    /// The seed of the first stalemate.
    pub typical_stalemate: Option<u64>,
    /// Whether scripts remembered things outside `state`, so that Lua had to be started afresh after fights.
    pub has_leaky_scripts: bool,
    /// Where, if they did.
    pub memory: Option<Memory>,
    /// The questions that scripts asked the player, in alphabetical order; of more than 20, the first 20.
    pub answers: Vec<Answer>,
    /// On a route, each room that any game got to, in order.
    pub legs: Vec<Leg>,
    /// How many wins left the player with each health, if charts were asked for.
    pub(super) wins_by_health: BTreeMap<i32, u64>,
    pub(super) seed: u64,
    /// A bit for each of the first fights, set for a win.
    pub(super) first_wins: Vec<u64>,
}

/// A script's question, and what the simulator answered for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What was asked.
    pub question: String,
    /// Its first choice, or `yes` if it offered none.
    pub answer: String,
    /// How often, over all fights.
    pub times: u64,
}

/// One record's part in the fights. A group counts as one, and so do things made from one template.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Combatant {
    /// Its id.
    pub id: String,
    /// Whether it fought against the player more often than not.
    pub is_enemy: bool,
    /// The turns that it had.
    pub turns: u64,
    /// Those in which it did nothing but wait or defend.
    pub idle_turns: u64,
    /// Its blows.
    pub blows: Blows,
    /// How many of them were struck from the close, optimal and far bands.
    /// From format 2, `unarmed_blows` are in no band.
    pub blows_by_band: [u64; 3],
    /// How many it struck with no weapon, if it is someone who has one.
    pub unarmed_blows: u64,
    /// The part of its damage that scripts dealt in its name.
    pub script_damage: u64,
    /// The damage that scripts dealt to it in nobody's name, as poison and traps do.
    pub script_damage_taken: u64,
    /// Rounds of ammunition used up.
    pub ammo_spent: u64,
    /// Its health at the end, added up over all fights.
    pub health_left: u64,
    /// Its mean position at the start of each round, while it lived, if charts were asked for.
    pub positions: Vec<Option<f64>>,
}

/// Some blows, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blows {
    /// How many were rolled.
    pub struck: u64,
    /// How many landed, armour or no.
    pub hits: u64,
    /// What got through the armour, overkill included. A combatant's total also counts Blast, and what scripts deal in its name.
    pub damage: u64,
}

/// One combatant's use of one weapon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// The combatant's id.
    pub wielder: String,
    /// The weapon's id. With none, these are natural weapons.
    pub id: Option<String>,
    /// Its `min_range`, `optimal_min`, `optimal_max` and `max_range`, as the files have them.
    pub ranges: [i32; 4],
    /// Its blows, by the distance at which they were struck.
    pub by_distance: BTreeMap<i32, Blows>,
}

/// How far the win rate moved between two simulations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// The earlier win rate.
    pub before: f64,
    /// The later one.
    pub after: f64,
    /// Half the width of a 95% interval for the difference.
    pub margin: f64,
}

impl Shift {
    /// The later win rate less the earlier.
    pub fn change(&self) -> f64 {
        self.after - self.before
    }

    /// Whether chance alone could account for it.
    pub fn is_noise(&self) -> bool {
        self.change().abs() <= self.margin
    }
}

impl Summary {
    /// The share of fights won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins)
    }

    /// The 95% Wilson interval for the chance of what happened in `count` of the fights.
    pub fn interval(&self, count: u64) -> (f64, f64) {
        wilson_interval(count, self.runs)
    }

    /// A total, for each fight.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.runs.max(1) as f64
    }

    /// How long a fight lasts on average.
    pub fn mean_rounds(&self) -> f64 {
        self.mean((0..).zip(&self.rounds).map(|(rounds, by)| rounds * by.iter().sum::<u64>()).sum())
    }

    /// The fewest rounds within which this share of the fights were over.
    pub fn rounds_within(&self, share: f64) -> usize {
        let mut over = 0;
        let is_enough = |by: &[u64; 3]| {
            over += by.iter().sum::<u64>();
            over > 0 && over as f64 >= share * self.runs as f64
        };
        self.rounds.iter().position(is_enough).unwrap_or(0)
    }

    /// The damage that a combatant dealt in an average round.
    pub fn damage_per_round(&self, who: &Combatant) -> f64 {
        let rounds = self.mean_rounds();
        if rounds > 0.0 { self.mean(who.blows.damage) / rounds } else { 0.0 }
    }

    pub(super) fn player(&self) -> Option<&Combatant> {
        self.combatants.iter().find(|who| who.id == "player")
    }

    /// The blows rolled in all.
    pub fn attacks(&self) -> u64 {
        self.combatants.iter().map(|combatant| combatant.blows.struck).sum()
    }

    /// The change since an earlier simulation. On the same seeds, only the fights that went another
    /// way add noise, so a small change shows sooner.
    pub fn shift_since(&self, earlier: &Self) -> Shift {
        let before = earlier.win_rate();
        let after = self.win_rate();
        let is_paired = (self.seed, self.runs) == (earlier.seed, earlier.runs)
            && !self.first_wins.is_empty()
            && self.first_wins.len() == earlier.first_wins.len();
        let variance = if is_paired {
            let pairs = self.first_wins.iter().zip(&earlier.first_wins);
            let turned: u32 = pairs.map(|(one, other)| (one ^ other).count_ones()).sum();
            let sampled = self.runs.min(64 * self.first_wins.len() as u64);
            f64::from(turned) / sampled as f64 / self.runs as f64
        } else {
            let spread = |rate: f64, runs: u64| rate * (1.0 - rate) / runs.max(1) as f64;
            spread(before, earlier.runs) + spread(after, self.runs)
        };
        Shift { before, after, margin: Z * variance.sqrt() }
    }
}

pub(super) fn wilson_interval(count: u64, out_of: u64) -> (f64, f64) {
    if out_of == 0 {
        return (0.0, 1.0);
    }
    let runs = out_of as f64;
    let share = count as f64 / runs;
    let pull = Z * Z / runs;
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let half = Z * ((share * (1.0 - share) + pull / 4.0) / runs).sqrt() / (1.0 + pull);
    let low = if count == 0 { 0.0 } else { middle - half };
    (low, if count == out_of { 1.0 } else { middle + half })
}

impl Blows {
    pub(super) fn add(&mut self, other: Self) {
        self.struck += other.struck;
        self.hits += other.hits;
        self.damage = self.damage.saturating_add(other.damage);
    }
}
