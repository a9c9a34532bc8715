//! A route's findings: how many games are still going after each fight.

use super::rows::{Rows, row};
use super::trial::Trial;
use super::wording::{self, interval, percent, printable};
use crate::sim::{Encounter, Leg, Summary};

/// A transcript that leads many games astray does so at a few lines, and only these are named.
const MOST_STRAYS_TOLD: usize = 5;

/// Leaves out the many rooms of a transcript in which nothing is at stake.
pub fn drop_quiet_rooms(encounter: &Encounter, summary: &mut Summary) {
    if encounter.itinerary.as_ref().is_some_and(|itinerary| itinerary.route.transcript().is_some())
    {
        let last = summary.legs.last().cloned();
        summary.legs.retain(|leg| leg.fights + leg.failures() > 0);
        if summary.legs.is_empty() {
            summary.legs.extend(last);
        }
    }
}

pub fn rows(summary: &Summary) -> Rows {
    let has_stalemates = summary.legs.iter().any(|leg| leg.stalemates > 0);
    let has_strays = summary.legs.iter().any(|leg| leg.strayed() > 0);
    let mut heading = row(["room", "through", "95% interval", "lost here", "rounds", "health"]);
    heading.extend(has_stalemates.then(|| "stalemates".into()));
    heading.extend(has_strays.then(|| "strayed".into()));
    let share = |count| percent(summary.mean(count));
    let line = |leg: &Leg| {
        let mut cells = vec![
            printable(&leg.room),
            share(leg.survivors),
            interval(summary, leg.survivors),
            share(leg.losses),
            format!("{:.1}", mean_rounds(leg)),
            leg.mean_health().map_or("–".into(), |health| format!("{health:.1}")),
        ];
        cells.extend(has_stalemates.then(|| share(leg.stalemates)));
        cells.extend(has_strays.then(|| share(leg.strayed())));
        cells
    };
    std::iter::once(heading).chain(summary.legs.iter().map(line)).collect()
}

/// How many games left their transcript.
pub fn strayed(summary: &Summary) -> u64 {
    summary.legs.iter().map(Leg::strayed).sum()
}

/// The true stalemates: a summary counts the games that strayed among its own.
pub fn stalemates(summary: &Summary) -> u64 {
    summary.stalemates - strayed(summary)
}

pub fn mean_rounds(leg: &Leg) -> f64 {
    leg.rounds as f64 / leg.fights.max(1) as f64
}

/// `arguments` are those with which `varn sim` plays the same games.
pub fn conclusions(trial: &Trial, arguments: &str) -> Vec<String> {
    let summary = &trial.summary;
    let standing = trial.target.zip(trial.standing());
    let standing = standing.map(|(target, standing)| {
        format!(" The target is {}: {standing}.", wording::target(target))
    });
    let overall = format!(
        "{} of the games get to the end ({}).{}",
        percent(summary.win_rate()),
        interval(summary, summary.wins),
        standing.unwrap_or_default()
    );
    let deadliest = summary.legs.iter().rev().max_by_key(|leg| leg.losses);
    let deadliest = deadliest.and_then(|leg| {
        Some(format!(
            "The most are lost in {}, which ends {} of the games that get there. To see one: varn sim {arguments} --show {}",
            printable(&leg.room),
            percent(leg.losses as f64 / leg.arrivals as f64),
            leg.first_loss?
        ))
    });
    std::iter::once(overall).chain(deadliest).collect()
}

/// What is peculiar to a route, among a summary's cautions.
pub fn cautions(summary: &Summary) -> Vec<String> {
    let mut strays: Vec<_> = summary.legs.iter().flat_map(|leg| &leg.strays).collect();
    strays.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    let stray = |(line, (count, seed)): &(&usize, &(u64, u64))| {
        format!(
            "In {} of the games, line {line} of the transcript does not lead where it did when recorded. They count as neither won nor lost. --show {seed} tells why.",
            percent(summary.mean(*count))
        )
    };
    strays.iter().take(MOST_STRAYS_TOLD).map(stray).collect()
}

/// A caution for each listed room in which the games that got there met nobody.
pub fn empty_rooms(summary: &Summary) -> impl Iterator<Item = String> {
    let empty = summary.legs.iter().filter(|leg| leg.fights + leg.failures() == 0);
    empty.map(|leg| format!("The player meets no enemy in {}.", printable(&leg.room)))
}
