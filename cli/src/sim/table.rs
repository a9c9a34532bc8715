//! The figures that the terminal and the page both show, as rows of text.

use varn_engine::sim::{Combatant, MOST_ROUNDS, Memory, Shift, Summary};

use super::findings::Trial;
use super::printable;

/// The first row is the heading.
pub type Table = Vec<Vec<String>>;

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// With as many decimals as an author is likely to have typed.
pub fn target((least, most): (f64, f64)) -> String {
    format!("{}–{}%", (least * 1e4).round() / 100.0, (most * 1e4).round() / 100.0)
}

/// "12,500".
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

pub fn fights(count: u64) -> String {
    format!("{} fight{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn interval(summary: &Summary, count: u64) -> String {
    let (low, high) = summary.interval(count);
    format!("{:.1}–{}", 100.0 * low, percent(high))
}

/// "62% → 48% ±1". A change or a margin under one point gets a decimal.
pub fn shift(shift: &Shift) -> String {
    let [before, after, margin] =
        [shift.before, shift.after, shift.margin].map(|share| 100.0 * share);
    if before == after && margin == 0.0 {
        return format!("{before:.0}% → {after:.0}%, no change");
    }
    let decimals = usize::from((after - before).abs() < 1.0);
    let margin = if margin < 0.5 || decimals > 0 {
        format!("{:.1}", margin.max(0.1))
    } else {
        format!("{margin:.0}")
    };
    let noise = if shift.is_noise() { ", within the noise" } else { "" };
    format!("{before:.decimals$}% → {after:.decimals$}% ±{margin}{noise}")
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

fn share(part: u64, whole: u64) -> String {
    if whole == 0 { "–".into() } else { format!("{:.0}%", 100.0 * part as f64 / whole as f64) }
}

pub fn mean_health_after_wins(summary: &Summary) -> Option<f64> {
    (summary.wins > 0).then(|| summary.health_after_wins as f64 / summary.wins as f64)
}

pub fn mean_enemy_health_after_losses(summary: &Summary) -> Option<f64> {
    (summary.losses > 0).then(|| summary.enemy_health_after_losses as f64 / summary.losses as f64)
}

pub fn verdicts(summary: &Summary) -> [(&'static str, u64); 3] {
    [("Wins", summary.wins), ("Losses", summary.losses), ("Stalemates", summary.stalemates)]
}

pub fn combatants(summary: &Summary) -> Table {
    let heading = row([
        "A fight", "side", "blows", "hit", "damage", "ammo", "idle", "health", "close", "optimal",
        "far",
    ]);
    let each = |total| format!("{:.1}", summary.mean(total));
    let line = |who: &Combatant| {
        let blows = who.blows;
        let mut cells = row([&who.id, if who.is_enemy { "enemy" } else { "ours" }]);
        cells.extend([each(blows.struck), share(blows.hits, blows.struck)]);
        cells.extend([blows.damage, who.ammo_spent, who.idle_turns, who.health_left].map(each));
        cells.extend(who.blows_by_band.map(|count| share(count, blows.struck)));
        cells
    };
    std::iter::once(heading).chain(summary.combatants.iter().map(line)).collect()
}

/// A row for each trial, under the name that `label` gives it.
pub fn trials(corner: &str, trials: &[Trial], label: impl Fn(&Trial) -> &str) -> Table {
    let has_stalemates = trials.iter().any(|trial| trial.summary.stalemates > 0);
    let has_targets = trials.iter().any(|trial| trial.target.is_some());
    let mut heading = row([&printable(corner), "wins", "95% interval", "rounds", "health"]);
    heading.extend(has_stalemates.then(|| "stalemates".into()));
    heading.extend(has_targets.then(|| "target".into()));
    let line = |trial: &Trial| {
        let summary = &trial.summary;
        let mut cells = vec![
            printable(label(trial)),
            percent(summary.win_rate()),
            interval(summary, summary.wins),
            format!("{:.1}", summary.mean_rounds()),
            mean_health_after_wins(summary).map_or("–".into(), |health| format!("{health:.1}")),
        ];
        cells.extend(has_stalemates.then(|| percent(summary.mean(summary.stalemates))));
        let standing = trial.target.zip(trial.standing());
        let standing = standing.map(|(wanted, standing)| match trial.settings.is_empty() {
            true => format!("{} {standing}", target(wanted)),
            false => standing.into(),
        });
        cells.extend(has_targets.then(|| standing.unwrap_or_default()));
        cells
    };
    std::iter::once(heading).chain(trials.iter().map(line)).collect()
}

/// How long the fights took and how close they were, as labelled sentences.
pub fn course(trial: &Trial) -> Vec<(&'static str, String)> {
    let summary = &trial.summary;
    let [low, median, high] = [0.05, 0.5, 0.95].map(|share| summary.rounds_within(share));
    let rounds = format!(
        "{:.1} on average; median {median}, and 9 in 10 take {low} to {high}",
        summary.mean_rounds()
    );
    let health = [
        mean_health_after_wins(summary).map(|health| format!("the player {health:.1} after a win")),
        mean_enemy_health_after_losses(summary)
            .map(|health| format!("the enemy {health:.1} after a loss")),
    ];
    let health: Vec<String> = health.into_iter().flatten().collect();
    let mut lines = vec![("Rounds", rounds)];
    lines.extend((!health.is_empty()).then(|| ("Health left", health.join("; "))));
    let standing = trial.target.zip(trial.standing());
    lines.extend(
        standing.map(|(wanted, standing)| ("Target", format!("{}: {standing}", target(wanted)))),
    );
    lines
}

/// What a reader needs to know before believing the figures.
pub fn cautions(summary: &Summary) -> Vec<String> {
    let of_all = |count| percent(summary.mean(count));
    let never_struck = summary
        .combatants
        .iter()
        .any(|who| who.id == "player" && who.blows.struck + who.blows.damage == 0);
    let hurt_by_scripts: Vec<String> = (summary.combatants.iter())
        .filter(|who| who.script_damage_taken > 0)
        .map(|who| format!("{:.1} to {}", summary.mean(who.script_damage_taken), who.id))
        .collect();
    let cautions = [
        (summary.in_the_dark > 0).then(|| format!(
            "In {} of the fights it is too dark to attack. Give the player a light with --set LIGHT.location=player, or in a `sim_start` handler.",
            of_all(summary.in_the_dark)
        )),
        (summary.unopposed > 0).then(|| format!(
            "In {} of the games there is no enemy to fight, which counts as a win.",
            of_all(summary.unopposed)
        )),
        (summary.refused > 0).then(|| format!(
            "The rules refused the policy's command {:.1} times a fight, and `default` played instead. --show tells why.",
            summary.mean(summary.refused)
        )),
        (summary.losses > 0 && summary.in_the_dark == 0 && never_struck).then(|| {
            "The player never struck a blow. --show tells why, and another --policy may do better.".into()
        }),
        (summary.stalemates > 0).then(|| format!(
            "A stalemate is a fight still undecided after {MOST_ROUNDS} rounds."
        )),
        (!hurt_by_scripts.is_empty()).then(|| format!(
            "Scripts also deal damage in nobody's name. In an average fight that is {}.",
            hurt_by_scripts.join(", ")
        )),
        memory(summary),
    ];
    answers(summary).chain(cautions.into_iter().flatten()).collect()
}

/// Why the simulation took the slow way, if it did.
pub fn memory(summary: &Summary) -> Option<String> {
    let slow = "so Lua was restarted between fights, which is slow.";
    summary.memory.as_ref().map(|memory| explain_memory(memory, slow))
}

/// `consequence` is a clause that starts with "so".
pub fn explain_memory(memory: &Memory, consequence: &str) -> String {
    let place = format!("{}:{}", printable(&memory.file), memory.line);
    if memory.is_certain {
        format!(
            "The script at {place} remembers something outside `state`, {consequence} Keep it in `state`."
        )
    } else {
        format!(
            "Varn cannot tell whether the script at {place} remembers anything outside `state`, {consequence}"
        )
    }
}

/// A sentence for each question that was answered for the player.
pub fn answers(summary: &Summary) -> impl Iterator<Item = String> {
    summary.answers.iter().map(|asked| {
        format!(
            "A script asked the question \"{}\" ({} in {}), and the simulator answered \"{}\".",
            printable(&asked.question),
            if asked.times == 1 { "once".into() } else { grouped(asked.times) + " times" },
            fights(summary.runs),
            printable(&asked.answer)
        )
    })
}

pub fn typical_seeds(summary: &Summary) -> Vec<(&'static str, u64)> {
    let seeds = [
        ("win", summary.typical_win),
        ("loss", summary.typical_loss),
        ("stalemate", summary.typical_stalemate),
    ];
    seeds.into_iter().filter_map(|(name, seed)| Some((name, seed?))).collect()
}
