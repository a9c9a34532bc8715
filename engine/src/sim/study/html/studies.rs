//! The figures for a route, a matrix, weights and a comparison.

use super::charts::figure;
use super::escaped;
use super::plot::{Axis, Plot};
use crate::sim::Shift;
use crate::sim::study::matrix::{Cell, Matrix};
use crate::sim::study::trial::Trial;
use crate::sim::study::wording::{interval, percent, shift};

/// With more weapons than this, their names stand upright to fit.
const MOST_LEVEL_HEADINGS: usize = 8;

/// The share of games that are still going after each room, and the player's health there.
pub fn route(trial: &Trial) -> [String; 2] {
    let summary = &trial.summary;
    let rooms = summary.legs.iter().map(|leg| leg.room.as_str());
    let names: Vec<&str> = std::iter::once("start").chain(rooms).collect();
    let mut curve = Plot::new(Axis::named(&names, 7), Axis::up_to(100.0, "%"));
    if let Some((least, most)) = trial.target {
        let end = summary.legs.len() as f64;
        curve.band((end - 0.5, 100.0 * least), (end + 0.5, 100.0 * most), "Target");
    }
    let legs = || (1..).map(f64::from).zip(&summary.legs);
    let height = |count| 100.0 * summary.mean(count);
    curve.line(
        0,
        [(0.0, 100.0)].into_iter().chain(legs().map(|(x, leg)| (x, height(leg.survivors)))),
    );
    let healthiest = legs().filter_map(|(_, leg)| leg.mean_health()).fold(0.0, f64::max);
    let mut health = Plot::new(Axis::named(&names[1..], 7), Axis::up_to(healthiest, ""));
    for (x, leg) in legs() {
        let (room, through) = (&leg.room, leg.survivors);
        let lost = format!("Lost in {room}: {}", percent(summary.mean(leg.losses)));
        curve.bar(1, (x - 0.2, 0.0), (x + 0.2, height(leg.losses)), &lost);
        let tip =
            format!("{room}: {} ({})", percent(summary.mean(through)), interval(summary, through));
        curve.dot(0, (x, height(through)), &tip);
        let (low, high) = summary.interval(through);
        curve.whisker((x, 100.0 * low), (x, 100.0 * high));
        let left = leg.mean_health().unwrap_or(0.0);
        health.bar(2, (x - 1.3, 0.0), (x - 0.7, left), &format!("After {room}: {left:.1}"));
    }
    let legend = [(0, "Still going"), (1, "Lost here")];
    let band = if trial.target.is_some() { " The target is shaded." } else { "" };
    [
        figure(
            "Games that get through",
            &format!("Dark strokes are 95% intervals.{band}"),
            curve,
            "room",
            &legend,
        ),
        figure("Health left", "The player's, on leaving each room alive.", health, "room", &[]),
    ]
}

/// A bar for each shift, to the right if the player gains.
pub fn shifts(title: &str, rows: &[(&str, Shift)]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let names: Vec<&str> = rows.iter().map(|(name, _)| *name).collect();
    let widest = rows
        .iter()
        .map(|(_, shift)| 100.0 * (shift.change().abs() + shift.margin))
        .fold(1.0, f64::max);
    let mut plot =
        Plot::new(Axis::spanning(-widest, widest), Axis::named(&names, names.len()).reversed())
            .with_rows(rows.len());
    for (y, (name, moved)) in (0..).map(f64::from).zip(rows) {
        let (points, margin) = (100.0 * moved.change(), 100.0 * moved.margin);
        let tip = format!("{name}: {}", shift(moved));
        plot.bar(usize::from(points < 0.0), (0.0, y - 0.25), (points, y + 0.25), &tip);
        plot.whisker((points - margin, y), (points + margin, y));
    }
    figure(title, "Dark strokes are 95% intervals.", plot, "points of the player's win rate", &[])
}

pub fn heat_map(matrix: &Matrix) -> String {
    let heading: String =
        matrix.weapons.iter().map(|name| format!("<th>{}</th>", escaped(name))).collect();
    let line = |(monster, cells): (&String, &Vec<Cell>)| {
        let monster = escaped(monster);
        let cell = |(weapon, cell): (&String, &Cell)| {
            let Cell { win_rate, interval: (low, high), mean_rounds, damage_per_round, is_best } =
                *cell;
            format!(
                r#"<td{} style="--share:{win_rate:.2}" title="{}, {monster}: {:.0}–{:.0}%, {mean_rounds:.1} rounds, {damage_per_round:.1} damage a round">{:.0}</td>"#,
                if is_best { r#" class="on""# } else { "" },
                escaped(weapon),
                100.0 * low,
                100.0 * high,
                100.0 * win_rate
            )
        };
        format!(
            "<tr><td>{monster}</td>{}</tr>\n",
            matrix.weapons.iter().zip(cells).map(cell).collect::<String>()
        )
    };
    format!(
        "<figure class=\"heat\"><figcaption>Wins in {}, as percentages<span>The strongest weapon is on the left, and the easiest \
         monster at the top. The best weapon against each is outlined. Each is within {:.0} points, 95 times in 100.</span></figcaption>\
         <table class=\"grid{}\"><tr><th></th>{heading}</tr>\n{}</table></figure>\n",
        escaped(&matrix.room),
        100.0 * matrix.margin(),
        if matrix.weapons.len() > MOST_LEVEL_HEADINGS { " dense" } else { "" },
        matrix.monsters.iter().zip(&matrix.cells).map(line).collect::<String>()
    )
}
