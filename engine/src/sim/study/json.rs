//! Findings for other programs.

use serde_json::{Value, json};

use super::findings::{Body, Findings};
use super::matrix::{Cell, Matrix};
use super::trial::Trial;
use super::weights::{Weight, Weights};
use super::{route, rows};
use crate::sim::{Answer, Combatant, Leg, Memory, Narration, Summary, Verdict};

impl Findings {
    /// What `varn sim --format json` prints.
    pub fn to_json(&self) -> Value {
        let trials = || self.trials_as_json();
        let mut report = match &self.body {
            Body::Room(only) => trial(only),
            Body::Route(whole) => route(whole),
            Body::Matrix(matrix) => json!({
                "room": matrix.room,
                "runs": self.request.options.runs,
                "matrix": cells(matrix),
                "never_best": matrix.never_best(),
                "seconds": self.seconds,
            }),
            Body::Weights(found) => json!({
                "room": found.trial.room,
                "id": found.id,
                "runs": found.trial.summary.runs,
                "win_rate": found.trial.summary.win_rate(),
                "weights": weights(found),
                "skipped": found.skipped,
                "seconds": self.seconds,
            }),
            Body::Ranking(_) => json!({ "encounters": trials(), "seconds": self.seconds }),
            Body::Sweep(sweep) => json!({
                "fields": sweep.axes.iter().map(|(field, _)| field).collect::<Vec<_>>(),
                "results": trials(),
                "seconds": self.seconds,
            }),
            Body::Solution(solution) => json!({
                "field": solution.field,
                "target": solution.target,
                "value": solution.nearest().map(|nearest| number_or_text(nearest.value(0))),
                "win_rate": solution.nearest().map(|nearest| nearest.summary.win_rate()),
                "reached": !solution.is_out_of_reach(),
                "results": trials(),
                "seconds": self.seconds,
            }),
        };
        report["seed"] = self.request.options.seed.into();
        report["policy"] = self.request.options.policy.as_str().into();
        report["interrupted"] = self.is_partial.into();
        report
    }

    pub(super) fn trials_as_json(&self) -> Vec<Value> {
        self.trials().iter().map(if self.request.route.is_some() { route } else { trial }).collect()
    }
}

impl Narration {
    /// What `varn sim --show SEED --format json` prints, given the seed that was narrated.
    pub fn to_json(&self, seed: u64) -> Value {
        let result = match self.verdict {
            Ok(Verdict::Win) => "win",
            Ok(Verdict::Loss) => "loss",
            Ok(_) if self.strayed_at.is_some() => "strayed",
            Ok(_) => "stalemate",
            Err(_) => "error",
        };
        let lines: Vec<_> = self.lines.iter().map(|line| &line.text).collect();
        json!({ "seed": seed, "result": result, "rounds": self.rounds, "commands": self.commands, "lines": lines })
    }
}

impl Memory {
    /// The `memory` object of the JSON reports.
    pub fn to_json(&self) -> Value {
        json!({ "file": self.file, "line": self.line, "certain": self.is_certain })
    }
}

fn route(whole: &Trial) -> Value {
    let summary = &whole.summary;
    let (low, high) = summary.interval(summary.wins);
    json!({
        "name": whole.room,
        "values": values(whole),
        "route": legs(summary),
        "runs": summary.runs,
        "wins": summary.wins,
        "losses": summary.losses,
        "stalemates": route::stalemates(summary),
        "strayed": route::strayed(summary),
        "win_rate": summary.win_rate(),
        "win_rate_low": low,
        "win_rate_high": high,
        "win_rate_target": whole.target,
        "better_policy": better_policy(whole),
        "answers": summary.answers.iter().map(answer).collect::<Vec<_>>(),
        "memory": summary.memory.as_ref().map(Memory::to_json),
        "seconds": whole.seconds,
    })
}

pub fn legs(summary: &Summary) -> Vec<Value> {
    let stray = |(line, (games, seed))| json!({ "line": line, "games": games, "seed": seed });
    let leg = |leg: &Leg| {
        let (low, high) = summary.interval(leg.survivors);
        json!({
            "room": leg.room,
            "win_rate": summary.mean(leg.survivors),
            "win_rate_low": low,
            "win_rate_high": high,
            "mean_health": leg.mean_health(),
            "mean_rounds": route::mean_rounds(leg),
            "arrivals": leg.arrivals,
            "losses": leg.losses,
            "stalemates": leg.stalemates,
            "strayed": leg.strayed(),
            "strays": leg.strays.clone().into_iter().map(stray).collect::<Vec<_>>(),
            "loss_seed": leg.first_loss,
        })
    };
    summary.legs.iter().map(leg).collect()
}

pub fn cells(matrix: &Matrix) -> Vec<Value> {
    let cell = |monster: &str, weapon: &str, cell: &Cell| {
        json!({
            "weapon": weapon,
            "monster": monster,
            "win_rate": cell.win_rate,
            "win_rate_low": cell.interval.0,
            "win_rate_high": cell.interval.1,
            "mean_rounds": cell.mean_rounds,
            "damage_per_round": cell.damage_per_round,
            "best": cell.is_best,
        })
    };
    let rows = matrix.monsters.iter().zip(&matrix.cells);
    rows.flat_map(|(monster, row)| {
        matrix.weapons.iter().zip(row).map(move |(weapon, own)| cell(monster, weapon, own))
    })
    .collect()
}

pub fn weights(weights: &Weights) -> Vec<Value> {
    let weight = |Weight { field, from, to, shift }: &Weight| {
        json!({
            "field": field,
            "from": number_or_text(from),
            "to": number_or_text(to),
            "before": shift.before,
            "after": shift.after,
            "shift": shift.change(),
            "margin": shift.margin,
            "within_noise": shift.is_noise(),
        })
    };
    weights.weights.iter().map(weight).collect()
}

fn better_policy(trial: &Trial) -> Option<Value> {
    trial.better_policy.as_ref().map(|(policy, rate)| json!({ "policy": policy, "win_rate": rate }))
}

fn values(trial: &Trial) -> Value {
    let settings = trial.settings.iter().filter_map(|setting| setting.split_once('='));
    settings.map(|(field, value)| (field, number_or_text(value))).collect()
}

fn trial(trial: &Trial) -> Value {
    let summary = &trial.summary;
    let (low, high) = summary.interval(summary.wins);
    json!({
        "room": trial.room,
        "values": values(trial),
        "runs": summary.runs,
        "wins": summary.wins,
        "losses": summary.losses,
        "stalemates": summary.stalemates,
        "unopposed": summary.unopposed,
        "enemy_fled": summary.enemy_fled,
        "in_the_dark": summary.in_the_dark,
        "refused": summary.refused,
        "answers": summary.answers.iter().map(answer).collect::<Vec<_>>(),
        "memory": summary.memory.as_ref().map(Memory::to_json),
        "win_rate": summary.win_rate(),
        "win_rate_low": low,
        "win_rate_high": high,
        "win_rate_target": trial.target,
        "better_policy": better_policy(trial),
        "mean_rounds": summary.mean_rounds(),
        "median_rounds": summary.rounds_within(0.5),
        "mean_health_after_win": rows::mean_health_after_wins(summary),
        "mean_enemy_health_after_loss": rows::mean_enemy_health_after_losses(summary),
        "attacks": summary.attacks(),
        "combatants": summary.combatants.iter().map(|who| combatant(who, summary)).collect::<Vec<_>>(),
        "typical_win_seed": summary.typical_win,
        "typical_loss_seed": summary.typical_loss,
        "typical_stalemate_seed": summary.typical_stalemate,
        "seconds": trial.seconds,
    })
}

fn answer(asked: &Answer) -> Value {
    json!({ "question": asked.question, "answer": asked.answer, "times": asked.times })
}

fn combatant(who: &Combatant, summary: &Summary) -> Value {
    let share = |count: u64| (who.blows.struck > 0).then(|| count as f64 / who.blows.struck as f64);
    let [close, optimal, far] = who.blows_by_band.map(share);
    json!({
        "id": who.id,
        "enemy": who.is_enemy,
        "attacks": who.blows.struck,
        "unarmed_attacks": who.unarmed_blows,
        "damage_per_round": summary.damage_per_round(who),
        "hits": who.blows.hits,
        "hit_rate": share(who.blows.hits),
        "damage": who.blows.damage,
        "script_damage": who.script_damage,
        "script_damage_taken": who.script_damage_taken,
        "ammo_spent": who.ammo_spent,
        "turns": who.turns,
        "idle_turns": who.idle_turns,
        "mean_health_left": summary.mean(who.health_left),
        "bands": { "close": close, "optimal": optimal, "far": far },
    })
}

/// Converts a value to a JSON number if it parses as one, and otherwise to a string.
fn number_or_text(value: &str) -> Value {
    value.parse().map_or_else(|_| value.into(), Value::Number)
}
