//! The charts, each as a figure with its caption.

use super::escaped;
use super::plot::{Axis, COLOURS, Plot};
use crate::sim::study::rows::verdict_counts;
use crate::sim::study::trial::Trial;
use crate::sim::study::wording::{self, percent};
use crate::sim::{Blows, Combatant, Summary, Weapon};
use crate::text::with_commas;

/// Positions are drawn until this share of the fights is over. Later rounds have too few fights for a fair mean.
const POSITIONS_CUTOFF: f64 = 0.95;
/// Positions are drawn only if someone's mean position moves at least this far.
const LEAST_MOVEMENT: f64 = 1.5;
/// A weapon gets a chart only if it struck one in this many of its wielder's blows.
const RAREST_WEAPON: u64 = 20;
const MOST_BARS: i32 = 40;
const STALEMATE_COLOUR: usize = 7;
const VERDICT_COLOURS: [usize; 3] = [0, 1, STALEMATE_COLOUR];

pub fn figure(
    title: &str,
    note: &str,
    plot: Plot,
    x_title: &str,
    legend: &[(usize, &str)],
) -> String {
    let key = |&(colour, name): &(usize, &str)| {
        format!(r#"<span><i class="s{}"></i>{}</span>"#, colour % COLOURS, escaped(name))
    };
    format!(
        r#"<figure><figcaption>{}<span>{}</span></figcaption>{}<div class="legend">{}</div></figure>"#,
        escaped(title),
        escaped(note),
        plot.finish(title, x_title),
        legend.iter().map(key).collect::<String>()
    )
}

/// A bar for each name: a count out of a summary's fights, with its interval and any target.
fn share_bars(title: &str, rows: &[Share<'_>]) -> String {
    let names: Vec<&str> = rows.iter().map(|row| row.name).collect();
    let mut plot =
        Plot::new(Axis::up_to(100.0, "%"), Axis::named(&names, names.len().max(1)).reversed())
            .with_rows(rows.len());
    for (place, &Share { name, summary, count, target }) in (0..).zip(rows) {
        let y = f64::from(place);
        let share = summary.mean(count);
        let (low, high) = summary.interval(count);
        if let Some((least, most)) = target {
            let tip = format!("Target {}", wording::target((least, most)));
            plot.band((100.0 * least, y - 0.48), (100.0 * most, y + 0.48), &tip);
        }
        let tip = format!("{name}: {} ({})", percent(share), wording::interval(summary, count));
        plot.bar(0, (0.0, y - 0.25), (100.0 * share, y + 0.25), &tip);
        plot.whisker((100.0 * low, y), (100.0 * high, y));
    }
    let has_target = rows.iter().any(|row| row.target.is_some());
    figure(title, interval_note(has_target), plot, "share of fights", &[])
}

struct Share<'a> {
    name: &'a str,
    summary: &'a Summary,
    count: u64,
    target: Option<(f64, f64)>,
}

fn interval_note(has_target: bool) -> &'static str {
    match has_target {
        true => "Dark strokes are 95% intervals, and green is the target.",
        false => "Dark strokes are 95% intervals.",
    }
}

pub fn ranking(trials: &[Trial]) -> String {
    let rows = trials.iter().map(|Trial { room, summary, target, .. }| Share {
        name: room,
        summary,
        count: summary.wins,
        target: *target,
    });
    share_bars("Win rates", &rows.collect::<Vec<_>>())
}

/// The win rate at each value of one field. Numbers stand where they fall, and words side by side.
pub fn by_value(field: &str, trials: &[Trial]) -> String {
    let names: Vec<&str> = trials.iter().map(|trial| trial.value(0)).collect();
    let numbers =
        names.iter().map(|name| name.parse().ok().filter(|number: &f64| number.is_finite()));
    let numbers: Option<Vec<f64>> = numbers.collect();
    let span = numbers
        .iter()
        .flatten()
        .fold((f64::MAX, f64::MIN), |(least, most), &x| (least.min(x), most.max(x)));
    let numbers = numbers.filter(|_| span.0 < span.1);
    let axis =
        if numbers.is_some() { Axis::spanning(span.0, span.1) } else { Axis::named(&names, 8) };
    let mut plot = Plot::new(axis, Axis::up_to(100.0, "%"));
    let target = trials.first().and_then(|trial| trial.target);
    if let Some((least, most)) = target {
        plot.band((f64::MIN, 100.0 * least), (f64::MAX, 100.0 * most), "Target");
    }
    let x_of = |place: usize| numbers.as_ref().map_or(place as f64, |numbers| numbers[place]);
    let point = |place: usize| (x_of(place), 100.0 * trials[place].summary.win_rate());
    plot.line(0, (0..trials.len()).map(point));
    for (place, Trial { summary, .. }) in trials.iter().enumerate() {
        let (low, high) = summary.interval(summary.wins);
        plot.dot(0, point(place), &format!("{}: {}", names[place], percent(summary.win_rate())));
        plot.whisker((x_of(place), 100.0 * low), (x_of(place), 100.0 * high));
    }
    figure("Win rate", interval_note(target.is_some()), plot, field, &[])
}

pub fn rounds(summary: &Summary) -> String {
    // The last bar holds the long tail, so that a few stalemates do not squash the other bars.
    let last = summary.rounds_within(0.995).max(1);
    let mut bars = vec![[0; 3]; last + 1];
    for (rounds, counts) in summary.rounds.iter().enumerate() {
        bars[rounds.min(last)].iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    let height = |count: u64| 100.0 * summary.mean(count);
    let tallest = bars.iter().map(|counts| height(counts.iter().sum())).fold(0.0, f64::max);
    let first = i32::from(summary.unopposed == 0);
    let mut plot = Plot::new(Axis::counting(first, last as i32), Axis::up_to(tallest, "%"));
    let names = verdict_counts(summary).map(|(name, _)| name);
    for (rounds, counts) in bars.iter().enumerate() {
        let x = rounds as f64;
        let mut base = 0.0;
        let or_more = if rounds == last { " or more" } else { "" };
        for ((&count, name), colour) in counts.iter().zip(names).zip(VERDICT_COLOURS) {
            let tip = format!("{name} in {rounds}{or_more} rounds: {}", with_commas(count));
            plot.bar(colour, (x - 0.42, base), (x + 0.42, base + height(count)), &tip);
            base += height(count);
        }
    }
    let legend: Vec<_> = VERDICT_COLOURS.into_iter().zip(names).collect();
    figure(
        "Rounds",
        "How long the fights last. The last bar includes all longer ones.",
        plot,
        "rounds",
        &legend,
    )
}

/// How close the wins were.
pub fn health_left(summary: &Summary) -> String {
    let wins = &summary.wins_by_health;
    let Some(&most) = wins.keys().last().filter(|_| wins.len() > 1) else { return String::new() };
    let width = (most - 1) / MOST_BARS + 1;
    let mut bars = std::collections::BTreeMap::<i32, u64>::new();
    for (&health, count) in wins {
        *bars.entry((health - 1).max(0) / width * width + 1).or_default() += count;
    }
    let height = |count: u64| 100.0 * count as f64 / summary.wins as f64;
    let tallest = bars.values().copied().map(height).fold(0.0, f64::max);
    let mut plot = Plot::new(Axis::counting(1, most), Axis::up_to(tallest, "%"));
    for (first, count) in bars {
        let last = (first + width - 1).min(most);
        let health = if first == last { first.to_string() } else { format!("{first} to {last}") };
        let tip = format!("Wins with {health} health: {}", with_commas(count));
        plot.bar(0, (f64::from(first) - 0.42, 0.0), (f64::from(last) + 0.42, height(count)), &tip);
    }
    figure(
        "Health left",
        "What the player has left after a win, as a share of the wins.",
        plot,
        "health",
        &[],
    )
}

pub fn damage_per_round(summary: &Summary) -> String {
    let names: Vec<&str> = summary.combatants.iter().map(|who| who.id.as_str()).collect();
    let each: Vec<f64> =
        summary.combatants.iter().map(|who| summary.damage_per_round(who)).collect();
    let most = each.iter().copied().fold(0.0, f64::max);
    if most == 0.0 {
        return String::new();
    }
    let mut plot = Plot::new(Axis::up_to(most, ""), Axis::named(&names, names.len()).reversed())
        .with_rows(names.len());
    for (place, (name, damage)) in names.iter().zip(each).enumerate() {
        let y = place as f64;
        plot.bar(place, (0.0, y - 0.3), (damage, y + 0.3), &format!("{name}: {damage:.2}"));
    }
    figure(
        "Damage a round",
        "What each deals through armour, with misses and idle turns included.",
        plot,
        "damage",
        &[],
    )
}

pub fn positions(summary: &Summary) -> String {
    let last = summary.rounds_within(POSITIONS_CUTOFF).max(1);
    let track = |positions: &[Option<f64>]| -> Vec<(f64, f64)> {
        (1..)
            .zip(positions)
            .take(last)
            .filter_map(|(round, &at)| Some((f64::from(round), at?)))
            .collect()
    };
    let tracks: Vec<_> =
        summary.combatants.iter().map(|who| (who.id.as_str(), track(&who.positions))).collect();
    let moves = |track: &[(f64, f64)]| {
        track.iter().any(|point| (point.1 - track[0].1).abs() >= LEAST_MOVEMENT)
    };
    if !tracks.iter().any(|(_, track)| moves(track)) {
        return String::new();
    }
    let farthest =
        tracks.iter().flat_map(|(_, track)| track).map(|point| point.1).fold(0.0, f64::max);
    let mut plot = Plot::new(Axis::counting(1, last as i32), Axis::up_to(farthest, ""));
    for (colour, (name, track)) in tracks.iter().enumerate() {
        plot.line(colour, track.iter().copied());
        for &(round, at) in track.iter().step_by(last.div_ceil(30)) {
            plot.dot(colour, (round, at), &format!("{name} in round {round}: at {at:.1}"));
        }
    }
    let legend: Vec<_> = tracks.iter().map(|(name, _)| *name).enumerate().collect();
    let note = "Where each stands on average as a round begins, in the fights that last so long.";
    figure("Positions over time", note, plot, "round", &legend)
}

pub fn damage_by_distance(weapon: &Weapon, wielder: &Combatant, colour: usize) -> String {
    let struck: u64 = weapon.by_distance.values().map(|blows| blows.struck).sum();
    // Blows from arm's length only would make a chart of one or two bars.
    let is_varied =
        weapon.by_distance.len() > 1 && weapon.by_distance.keys().any(|&distance| distance > 1);
    if !is_varied || struck * RAREST_WEAPON < wielder.blows.struck {
        return String::new();
    }
    let mean = |blows: &Blows| blows.damage as f64 / blows.struck as f64;
    let [_, optimal_min, optimal_max, max] = weapon.ranges;
    let farthest = weapon.by_distance.keys().last().copied().unwrap_or(0);
    let strongest = weapon.by_distance.values().map(mean).fold(0.0, f64::max);
    let last = max.min(2 * farthest).max(farthest).max(3);
    let mut plot = Plot::new(Axis::counting(0, last), Axis::up_to(strongest, ""));
    plot.band(
        (f64::from(optimal_min) - 0.5, 0.0),
        (f64::from(optimal_max) + 0.5, f64::MAX),
        "Optimal band",
    );
    for (&distance, blows) in &weapon.by_distance {
        let x = f64::from(distance);
        let hits = percent(blows.hits as f64 / blows.struck as f64);
        let tip = format!(
            "At {distance}: {:.2} a blow; {} blows, {hits} hit",
            mean(blows),
            with_commas(blows.struck)
        );
        plot.bar(colour, (x - 0.35, 0.0), (x + 0.35, mean(blows)), &tip);
    }
    let title = format!(
        "Damage by distance: {}, {}",
        weapon.wielder,
        weapon.id.as_deref().unwrap_or("natural weapons")
    );
    let all = with_commas(struck);
    let note = format!(
        "The mean of a blow, misses included, over {all} blows. Green is the optimal band."
    );
    figure(&title, &note, plot, "distance", &[])
}
