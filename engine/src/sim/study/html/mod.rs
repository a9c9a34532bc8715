//! Findings as one page, which has no script and loads nothing.

mod charts;
mod plot;
mod studies;

use super::compare::Comparison;
use super::findings::{Body, Findings, Sweep};
use super::route;
use super::rows::Rows;
use super::trial::{Standing, Trial};
use super::wording::{fights, interval, percent, printable};

impl Findings {
    /// One page of tables and charts, which has no script and loads nothing.
    pub fn to_html(&self) -> String {
        page(self, "")
    }
}

pub fn comparison(comparison: &Comparison<'_>, after: &Findings, earlier: &str) -> String {
    let moved = comparison.moved();
    let shifts: Vec<_> = moved.iter().map(|(trial, shift)| (trial.room.as_str(), *shift)).collect();
    let parts = [studies::shifts("Shifts", &shifts), table(&comparison.rows())];
    let lead = format!("<h2>Since {}</h2>\n", escaped(earlier))
        + &side_by_side("overview", &parts)
        + &comparison.conclusion().as_deref().map(paragraph).unwrap_or_default()
        + "<h2>Now</h2>\n";
    page(after, &lead)
}

/// `lead` is HTML that goes before the findings.
fn page(findings: &Findings, lead: &str) -> String {
    let options = &findings.request.options;
    let room = |trial: &Trial| match findings.request.route {
        Some(_) => route(findings, trial),
        None => room(findings, trial),
    };
    let overview = |chart: String| side_by_side("overview", &[chart, table(&findings.rows())]);
    let by_value = |field: &str, trials: &[Trial]| overview(charts::by_value(field, trials));
    let notes = || -> String {
        findings
            .conclusions()
            .iter()
            .chain(&findings.cautions())
            .map(|note| paragraph(note))
            .collect()
    };
    let body = match &findings.body {
        Body::Matrix(matrix) => notes() + &studies::heat_map(matrix) + &table(&findings.rows()),
        _ if findings.trials().is_empty() => paragraph("No fight was fought."),
        Body::Room(trial) | Body::Route(trial) => room(trial),
        Body::Weights(weights) => {
            let shifts: Vec<_> =
                weights.effective().map(|weight| (weight.field.as_str(), weight.shift)).collect();
            let title = format!("One more point for {}, in {}", weights.id, weights.trial.room);
            overview(studies::shifts(&title, &shifts)) + &notes()
        }
        Body::Ranking(trials) if trials.len() == 1 => room(&trials[0]),
        Body::Ranking(trials) => {
            overview(charts::ranking(trials)) + &trials.iter().map(room).collect::<String>()
        }
        Body::Sweep(sweep @ Sweep { axes, trials }) => {
            let overview = if axes.len() == 1 { by_value(&axes[0].0, trials) } else { grid(sweep) };
            overview + &room(&trials[trials.len() / 2])
        }
        Body::Solution(solution) => {
            paragraph(&solution.conclusion())
                + &by_value(&solution.field, &solution.trials)
                + &solution.nearest().map(room).unwrap_or_default()
        }
    };
    let mut terms = vec![format!("Policy {}", options.policy), format!("seed {}", options.seed)];
    terms.extend(findings.overrides.iter().cloned());
    terms.extend(findings.is_partial.then(|| "interrupted".into()));
    let title = escaped(&findings.title);
    let terms = escaped(&terms.join(" · "));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: simulated fights</title>
<style>
{}</style>
</head>
<body>
<h1>{title}</h1>
<p class="faint">{terms}</p>
{lead}{body}</body>
</html>
"#,
        include_str!("style.css")
    )
}

/// A trial's room or route, and the values that were set for it.
fn subject(trial: &Trial) -> String {
    escaped(&[std::slice::from_ref(&trial.room), &trial.settings].concat().join(", "))
}

fn route(findings: &Findings, trial: &Trial) -> String {
    let conclusions = route::conclusions(trial, &findings.arguments(trial));
    let notes =
        conclusions.into_iter().chain(route::empty_rooms(&trial.summary)).chain(trial.cautions());
    format!("<h2>The route {}</h2>\n", subject(trial))
        + &notes.map(|note| paragraph(&note)).collect::<String>()
        + &side_by_side("charts", &studies::route(trial))
        + &table(&route::rows(&trial.summary))
}

fn room(findings: &Findings, trial: &Trial) -> String {
    let summary = &trial.summary;
    let mut page = format!(
        "<h2>{}: {} wins <span class=\"faint\">({} in {})</span></h2>\n",
        subject(trial),
        percent(summary.win_rate()),
        interval(summary, summary.wins),
        fights(summary.runs)
    );
    for (label, sentence) in trial.facts() {
        page += &format!("<p><b>{label}:</b> {}.</p>\n", escaped(&sentence));
    }
    page.extend(trial.cautions().iter().map(|caution| paragraph(caution)));
    page += &table(&trial.combatant_rows());
    let mut figures = vec![
        charts::rounds(summary),
        charts::health_left(summary),
        charts::damage_per_round(summary),
        charts::positions(summary),
    ];
    for (colour, who) in summary.combatants.iter().enumerate() {
        let own = summary.weapons.iter().filter(|weapon| weapon.wielder == who.id);
        figures.extend(own.map(|weapon| charts::damage_by_distance(weapon, who, colour)));
    }
    // A chart with next to nothing to show is empty.
    figures.retain(|figure| !figure.is_empty());
    page += &side_by_side("charts", &figures);
    for (name, seed) in trial.typical_seeds() {
        let command = escaped(&findings.show_command(trial, seed));
        page += &format!("<p class=\"faint\">A typical {name}: <code>{command}</code></p>\n");
    }
    page
}

fn grid(sweep: &Sweep) -> String {
    let Sweep { axes, trials } = sweep;
    let [(down, _), (across, columns)] = axes.as_slice() else { return String::new() };
    let heading: String =
        columns.iter().map(|value| format!("<th>{}</th>", escaped(value))).collect();
    let cell = |trial: &Trial| {
        let summary = &trial.summary;
        let rate = trial.summary.win_rate();
        let is_on_target = trial.standing() == Some(Standing::OnTarget);
        let class = if is_on_target { "on" } else { "off" };
        let tip = interval(summary, summary.wins);
        format!(
            r#"<td class="{class}" style="--share:{rate:.3}" title="{tip}">{}</td>"#,
            percent(rate)
        )
    };
    let line = |row: &[Trial]| {
        format!(
            "<tr><td>{}</td>{}</tr>\n",
            escaped(row[0].value(0)),
            row.iter().map(cell).collect::<String>()
        )
    };
    let target = if trials[0].target.is_some() { " Outlined cells are on target." } else { "" };
    format!(
        "<figure><figcaption>Win rate<span>{} across.{target}</span></figcaption>\
         <table class=\"grid\"><tr><th>{}</th>{heading}</tr>\n{}</table></figure>\n",
        escaped(across),
        escaped(down),
        trials.chunks(columns.len()).map(line).collect::<String>()
    )
}

fn table(rows: &Rows) -> String {
    if rows.len() < 2 {
        return String::new();
    }
    let line = |(place, row): (usize, &Vec<String>)| {
        let tag = if place == 0 { "th" } else { "td" };
        let cells: String =
            row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    format!(
        "<div class=\"table\"><table>\n{}</table></div>\n",
        rows.iter().enumerate().map(line).collect::<String>()
    )
}

fn side_by_side(class: &str, figures: &[String]) -> String {
    format!("<div class=\"{class}\">\n{}\n</div>\n", figures.join("\n"))
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escaped(text))
}

fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
