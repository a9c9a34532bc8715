//! Findings as rows and sentences, which every format shows in the same words.

use super::findings::{Body, Findings, Solution};
use super::route;
use super::trial::Trial;
use super::wording::{fights, interval, percent, printable, target};
use crate::sim::{Combatant, MOST_ROUNDS, Memory, Summary};
use crate::text::with_commas;

/// A table of text, whose first row is the heading.
pub type Rows = Vec<Vec<String>>;

impl Findings {
    /// A row for each of [`Findings::trials`], labelled with its room or its values; or else
    /// for each room of a route, weapon of a matrix or weight.
    pub fn rows(&self) -> Rows {
        match &self.body {
            Body::Room(_) | Body::Ranking(_) => {
                trial_rows("room", self.trials(), |trial| trial.room.clone())
            }
            Body::Route(trial) => route::rows(&trial.summary),
            Body::Matrix(matrix) => matrix.rows(),
            Body::Weights(weights) => weights.rows(),
            Body::Sweep(sweep) => {
                let fields: Vec<&str> =
                    sweep.axes.iter().map(|(field, _)| field.as_str()).collect();
                let values = |trial: &Trial| {
                    (0..fields.len()).map(|axis| trial.value(axis)).collect::<Vec<_>>().join(", ")
                };
                trial_rows(&fields.join(", "), &sweep.trials, values)
            }
            Body::Solution(solution) => {
                trial_rows(&solution.field, &solution.trials, |trial| trial.value(0).into())
            }
        }
    }

    /// What the rows come to, in a few sentences.
    pub fn conclusions(&self) -> Vec<String> {
        match &self.body {
            Body::Route(trial) => route::conclusions(trial, &self.arguments(trial)),
            Body::Matrix(matrix) => matrix.conclusions(),
            Body::Weights(weights) => weights.conclusions(),
            Body::Solution(solution) => vec![solution.conclusion()],
            Body::Room(_) | Body::Ranking(_) | Body::Sweep(_) => Vec::new(),
        }
    }

    /// What a reader needs to know before believing the figures.
    pub fn cautions(&self) -> Vec<String> {
        match &self.body {
            Body::Room(trial) => trial.cautions(),
            Body::Route(trial) => {
                route::empty_rooms(&trial.summary).chain(trial.cautions()).collect()
            }
            Body::Matrix(matrix) => matrix.cautions.clone(),
            Body::Weights(weights) => weights.trial.cautions(),
            Body::Ranking(trials) => {
                let named = |trial: &Trial| -> Vec<String> {
                    let cautions = trial.cautions();
                    cautions.iter().map(|caution| format!("{}: {caution}", trial.room)).collect()
                };
                trials.iter().flat_map(named).collect()
            }
            // Scripts do much the same at every value, so each thing is told only once.
            Body::Sweep(_) | Body::Solution(_) => {
                let mut summaries = self.trials().iter().map(|trial| &trial.summary);
                let remembered = summaries.clone().find_map(memory);
                let asked = summaries.find(|summary| !summary.answers.is_empty());
                asked.into_iter().flat_map(answers).chain(remembered).collect()
            }
        }
    }
}

impl Trial {
    /// The wins, losses and stalemates, in that order.
    pub fn verdict_rows(&self) -> Rows {
        let summary = &self.summary;
        let line = |(name, count): (&str, u64)| {
            vec![
                name.into(),
                with_commas(count),
                percent(summary.mean(count)),
                interval(summary, count),
            ]
        };
        let heading = row(["", "fights", "share", "95% interval"]);
        std::iter::once(heading).chain(verdict_counts(summary).map(line)).collect()
    }

    /// What each combatant did in an average fight.
    pub fn combatant_rows(&self) -> Rows {
        let summary = &self.summary;
        let heading = row([
            "A fight", "side", "blows", "hit", "damage", "ammo", "idle", "health", "close",
            "optimal", "far",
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

    /// How long the fights took, how close they were, how often an enemy fled and how they meet the target, each after its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let summary = &self.summary;
        let [low, median, high] = [0.05, 0.5, 0.95].map(|share| summary.rounds_within(share));
        let rounds = format!(
            "{:.1} on average; median {median}, and 9 in 10 take {low} to {high}",
            summary.mean_rounds()
        );
        let health = [
            mean_health_after_wins(summary)
                .map(|health| format!("the player {health:.1} after a win")),
            mean_enemy_health_after_losses(summary)
                .map(|health| format!("the enemy {health:.1} after a loss")),
        ];
        let health: Vec<String> = health.into_iter().flatten().collect();
        let mut lines = vec![("Rounds", rounds)];
        lines.extend((!health.is_empty()).then(|| ("Health left", health.join("; "))));
        lines.extend((summary.enemy_fled > 0).then(|| {
            let share = percent(summary.mean(summary.enemy_fled));
            ("Enemy fled", format!("in {share} of the fights, which count as wins"))
        }));
        let standing = self.target.zip(self.standing());
        lines.extend(
            standing
                .map(|(wanted, standing)| ("Target", format!("{}: {standing}", target(wanted)))),
        );
        lines
    }

    /// What a reader needs to know before believing the figures.
    pub fn cautions(&self) -> Vec<String> {
        let better = self.better_policy.iter().map(|(policy, rate)| {
            format!(
                "With --policy {policy} the player wins about {:.0}%, so this may be easier than it looks.",
                100.0 * rate
            )
        });
        cautions(&self.summary).into_iter().chain(better).collect()
    }

    /// The seed of a typical `win`, `loss` and `stalemate`, for those that happened.
    pub fn typical_seeds(&self) -> Vec<(&'static str, u64)> {
        let seeds = [
            ("win", self.summary.typical_win),
            ("loss", self.summary.typical_loss),
            ("stalemate", self.summary.typical_stalemate),
        ];
        seeds.into_iter().filter_map(|(name, seed)| Some((name, seed?))).collect()
    }
}

impl Solution {
    /// The nearest value and its win rate, as a sentence. It is empty if no value was tried.
    pub fn conclusion(&self) -> String {
        let Some(Trial { settings, summary, .. }) = self.nearest() else { return String::new() };
        let reach = if self.is_out_of_reach() { " No value in this range reaches it." } else { "" };
        format!(
            "Nearest to {}: {} wins {} ({}).{reach}",
            percent(self.target),
            printable(&settings.concat()),
            percent(summary.win_rate()),
            interval(summary, summary.wins)
        )
    }
}

impl Memory {
    /// Tells an author of it. `consequence` ends the sentence, as in "so Lua was restarted."
    pub fn explain(&self, consequence: &str) -> String {
        let place = format!("{}:{}", printable(&self.file), self.line);
        if self.is_certain {
            format!(
                "The script at {place} remembers something outside `state`, {consequence} Keep it in `state`."
            )
        } else {
            format!(
                "Varn cannot tell whether the script at {place} remembers anything outside `state`, {consequence}"
            )
        }
    }
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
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

pub fn verdict_counts(summary: &Summary) -> [(&'static str, u64); 3] {
    [("Wins", summary.wins), ("Losses", summary.losses), ("Stalemates", summary.stalemates)]
}

/// A row for each trial, under the name that `label` gives it.
fn trial_rows(corner: &str, trials: &[Trial], label: impl Fn(&Trial) -> String) -> Rows {
    let has_stalemates = trials.iter().any(|trial| route::stalemates(&trial.summary) > 0);
    let has_strays = trials.iter().any(|trial| route::strayed(&trial.summary) > 0);
    let has_targets = trials.iter().any(|trial| trial.target.is_some());
    let mut heading = row([&printable(corner), "wins", "95% interval", "rounds", "health"]);
    heading.extend(has_stalemates.then(|| "stalemates".into()));
    heading.extend(has_strays.then(|| "strayed".into()));
    heading.extend(has_targets.then(|| "target".into()));
    let line = |trial: &Trial| {
        let summary = &trial.summary;
        let mut cells = vec![
            printable(&label(trial)),
            percent(summary.win_rate()),
            interval(summary, summary.wins),
            format!("{:.1}", summary.mean_rounds()),
            mean_health_after_wins(summary).map_or("–".into(), |health| format!("{health:.1}")),
        ];
        cells.extend(has_stalemates.then(|| percent(summary.mean(route::stalemates(summary)))));
        cells.extend(has_strays.then(|| percent(summary.mean(route::strayed(summary)))));
        let standing = trial.target.zip(trial.standing());
        let standing = standing.map(|(wanted, standing)| match trial.settings.is_empty() {
            true => format!("{} {standing}", target(wanted)),
            false => standing.to_string(),
        });
        cells.extend(has_targets.then(|| standing.unwrap_or_default()));
        cells
    };
    std::iter::once(heading).chain(trials.iter().map(line)).collect()
}

pub fn cautions(summary: &Summary) -> Vec<String> {
    let of_all = |count| percent(summary.mean(count));
    let never_struck = summary
        .combatants
        .iter()
        .any(|who| who.id == "player" && who.blows.struck + who.blows.damage == 0);
    // A few punches are usual, after a fumble.
    let punching = summary.player().filter(|who| 4 * who.unarmed_blows > who.blows.struck);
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
        punching.map(|who| format!(
            "The player struck {} of the blows bare-handed, so the figures say little about the weapon. --show tells why.",
            share(who.unarmed_blows, who.blows.struck)
        )),
        (route::stalemates(summary) > 0).then(|| format!(
            "A stalemate is a fight still undecided after {MOST_ROUNDS} rounds."
        )),
        (!hurt_by_scripts.is_empty()).then(|| format!(
            "Scripts also deal damage in nobody's name. In an average fight that is {}.",
            hurt_by_scripts.join(", ")
        )),
        memory(summary),
    ];
    answers(summary).chain(route::cautions(summary)).chain(cautions.into_iter().flatten()).collect()
}

/// Why the simulation took the slow way, if it did.
pub fn memory(summary: &Summary) -> Option<String> {
    let slow = "so Lua was restarted between fights, which is slow.";
    summary.memory.as_ref().map(|memory| memory.explain(slow))
}

/// A sentence for each question that was answered for the player.
pub fn answers(summary: &Summary) -> impl Iterator<Item = String> {
    summary.answers.iter().map(|asked| {
        format!(
            "A script asked the question \"{}\" ({} in {}), and the simulator answered \"{}\".",
            printable(&asked.question),
            if asked.times == 1 { "once".into() } else { with_commas(asked.times) + " times" },
            fights(summary.runs),
            printable(&asked.answer)
        )
    })
}
