//! Findings for other programs.

use serde_json::{Value, json};
use varn_engine::sim::{Answer, Combatant, Memory, Narration, Shift, Summary, Verdict};

use super::findings::{Body, Findings, Trial};
use super::{Args, table};

pub fn report(findings: &Findings, args: &Args) -> Value {
    let trials = || findings.trials().iter().map(trial).collect::<Vec<_>>();
    let mut report = match &findings.body {
        Body::Room(only) => trial(only),
        Body::Ranking(_) => json!({ "encounters": trials(), "seconds": findings.seconds }),
        Body::Sweep(sweep) => json!({
            "fields": sweep.axes.iter().map(|(field, _)| field).collect::<Vec<_>>(),
            "results": trials(),
            "seconds": findings.seconds,
        }),
        Body::Solution(solution) => json!({
            "field": solution.field,
            "target": solution.target,
            "value": solution.nearest().map(|nearest| typed(nearest.value(0))),
            "win_rate": solution.nearest().map(|nearest| nearest.summary.win_rate()),
            "reached": !solution.is_out_of_reach(),
            "results": trials(),
            "seconds": findings.seconds,
        }),
    };
    report["seed"] = args.seed.into();
    report["policy"] = args.policy.as_str().into();
    report["interrupted"] = findings.is_partial.into();
    report
}

pub fn shift(room: &str, shift: &Shift) -> Value {
    json!({
        "room": room,
        "before": shift.before,
        "after": shift.after,
        "margin": shift.margin,
        "within_noise": shift.is_noise(),
    })
}

pub fn narration(seed: u64, told: &Narration) -> Value {
    let result = match told.verdict {
        Ok(Verdict::Win) => "win",
        Ok(Verdict::Loss) => "loss",
        Ok(_) => "stalemate",
        Err(_) => "error",
    };
    let lines: Vec<_> = told.lines.iter().map(|line| &line.text).collect();
    json!({ "seed": seed, "result": result, "rounds": told.rounds, "commands": told.commands, "lines": lines })
}

fn trial(trial: &Trial) -> Value {
    let summary = &trial.summary;
    let (low, high) = summary.interval(summary.wins);
    let settings = trial.settings.iter().filter_map(|setting| setting.split_once('='));
    let values: serde_json::Map<_, _> =
        settings.map(|(field, value)| (field.into(), typed(value))).collect();
    json!({
        "room": trial.room,
        "values": values,
        "runs": summary.runs,
        "wins": summary.wins,
        "losses": summary.losses,
        "stalemates": summary.stalemates,
        "unopposed": summary.unopposed,
        "in_the_dark": summary.in_the_dark,
        "refused": summary.refused,
        "answers": summary.answers.iter().map(answer).collect::<Vec<_>>(),
        "memory": summary.memory.as_ref().map(memory),
        "win_rate": summary.win_rate(),
        "win_rate_low": low,
        "win_rate_high": high,
        "win_rate_target": trial.target,
        "mean_rounds": summary.mean_rounds(),
        "median_rounds": summary.rounds_within(0.5),
        "mean_health_after_win": table::mean_health_after_wins(summary),
        "mean_enemy_health_after_loss": table::mean_enemy_health_after_losses(summary),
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

pub fn memory(memory: &Memory) -> Value {
    json!({ "file": memory.file, "line": memory.line, "certain": memory.is_certain })
}

fn combatant(who: &Combatant, summary: &Summary) -> Value {
    let share = |count: u64| (who.blows.struck > 0).then(|| count as f64 / who.blows.struck as f64);
    let [close, optimal, far] = who.blows_by_band.map(share);
    json!({
        "id": who.id,
        "enemy": who.is_enemy,
        "attacks": who.blows.struck,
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

/// A number where it is one, and otherwise text.
fn typed(value: &str) -> Value {
    value.parse().map_or_else(|_| value.into(), Value::Number)
}
