//! A study's findings, laid out for a terminal.

use textwrap::core::display_width;
use varn_engine::sim::Options;
use varn_engine::sim::study::{Body, Comparison, Findings, Rows, Sweep, Trial};
use varn_engine::text::counted_with_commas;

use super::columns::{self, Align};
use super::{Screen, printable, study_matrix};

const BAR_COLUMNS: usize = 20;

/// `options` are those that the study was run with.
pub fn report(findings: &Findings, options: &Options) -> String {
    let heading = |subject: &str, runs: String| heading(subject, &runs, options);
    let each = |what: &str| format!("{} {what}", runs(findings, options.runs));
    let text = match (&findings.body, findings.trials()) {
        (Body::Matrix(matrix), _) if !matrix.monsters.is_empty() => {
            let mut rows = findings.rows();
            for (number, row) in rows.iter_mut().enumerate().skip(1) {
                row[0] = format!("{number:>2} {}", row[0]);
            }
            heading(&matrix.room, each("a pair"))
                + &study_matrix::heat_map(matrix)
                + &table(&rows)
                + &notes(findings)
        }
        (_, []) if findings.is_partial => String::new(),
        (_, []) => "There are no fights: no room has an enemy.\n".into(),
        (Body::Room(trial), _) => {
            heading(&trial.room, fights(trial.summary.runs))
                + &room(trial)
                + &seeds(findings, trial)
        }
        (Body::Route(trial), _) => {
            let summary = &trial.summary;
            let curve = summary.legs.iter().map(|leg| summary.mean(leg.survivors));
            heading(&trial.room, runs(findings, summary.runs))
                + &with_bars(&findings.rows(), curve)
                + &notes(findings)
        }
        (Body::Weights(weights), _) => {
            let subject = format!("{} in {}", weights.id, weights.trial.room);
            let top = heading(&subject, each("a number")) + &table(&findings.rows());
            top.trim_end().to_owned() + "\n" + &notes(findings)
        }
        (Body::Ranking(_), _) => heading(&findings.title, each("a room")) + &overview(findings),
        (_, [first, ..]) => heading(&first.room, each("a value")) + &overview(findings),
    };
    let fought = runs(
        findings,
        match &findings.body {
            Body::Matrix(matrix) => {
                options.runs * (matrix.weapons.len() * matrix.monsters.len()) as u64
            }
            Body::Weights(weights) => {
                weights.trial.summary.runs * (1 + weights.weights.len() as u64)
            }
            _ => findings.trials().iter().map(|trial| trial.summary.runs).sum(),
        },
    );
    if findings.is_partial { format!("{text}\nInterrupted after {fought}.\n") } else { text }
}

/// `earlier` is what to call the files that `after` is compared with.
pub fn comparison(
    comparison: &Comparison<'_>,
    after: &Findings,
    earlier: &str,
    options: &Options,
) -> String {
    let subject = format!("{} since {earlier}", after.title);
    let text = heading(&subject, &format!("{} each", runs(after, options.runs)), options)
        + &table(&comparison.rows());
    text.trim_end().to_owned() + "\n" + &cautions(comparison.conclusion().into_iter().collect())
}

/// Each run of a route is a whole game.
fn runs(findings: &Findings, count: u64) -> String {
    let is_route = findings.trials().iter().any(|trial| !trial.summary.legs.is_empty());
    counted_with_commas(count, if is_route { "game" } else { "fight" })
}

fn heading(subject: &str, runs: &str, options: &Options) -> String {
    let line = format!("{subject}: {runs}, policy {}", printable(&options.policy));
    Screen::stdout().paint(anstyle::Style::new().bold(), &line) + "\n\n"
}

fn notes(findings: &Findings) -> String {
    cautions([findings.conclusions(), findings.cautions()].concat())
}

/// Nothing, if there is only a heading.
fn table(rows: &Rows) -> String {
    if rows.len() < 2 { String::new() } else { table_lines(rows).join("\n") + "\n" }
}

pub(super) fn shade(rate: f64) -> char {
    [' ', '░', '▒', '▓', '█'][((rate * 5.0) as usize).min(4)]
}

/// All that is known of one room's fight.
pub fn room(trial: &Trial) -> String {
    let summary = &trial.summary;
    let shares =
        [summary.wins, summary.losses, summary.stalemates].map(|count| summary.mean(count));
    let mut text = with_bars(&trial.verdict_rows(), shares) + "\n";
    for (label, sentence) in trial.facts() {
        text += &format!("  {label:<12} {sentence}\n");
    }
    text += "\n";
    text.extend(table_lines(&trial.combatant_rows()).into_iter().map(|line| line + "\n"));
    text + &cautions(trial.cautions())
}

pub fn fights(count: u64) -> String {
    counted_with_commas(count, "fight")
}

fn seeds(findings: &Findings, trial: &Trial) -> String {
    let mut text = String::from("\n");
    for (name, seed) in trial.typical_seeds() {
        text += &format!("A typical {name}, seed {seed}: {}\n", findings.show_command(trial, seed));
    }
    text
}

/// A row or a cell for each trial.
fn overview(findings: &Findings) -> String {
    let win_rates = findings.trials().iter().map(|trial| trial.summary.win_rate());
    let table = match &findings.body {
        Body::Sweep(sweep) if sweep.axes.len() == 2 => grid(sweep),
        Body::Solution(solution) => {
            with_bars(&findings.rows(), win_rates) + "\n" + &solution.conclusion() + "\n"
        }
        _ => with_bars(&findings.rows(), win_rates),
    };
    table + &cautions(findings.cautions())
}

fn grid(sweep: &Sweep) -> String {
    let Sweep { axes, trials, .. } = sweep;
    let [(down, _), (across, columns)] = axes.as_slice() else { return String::new() };
    let heading = std::iter::once(down).chain(columns).map(|text| printable(text)).collect();
    let cell = |trial: &Trial| {
        let rate = trial.summary.win_rate();
        let shade = shade(rate);
        format!("{:.0}% {shade}{shade}", 100.0 * rate)
    };
    let line = |row: &[Trial]| {
        std::iter::once(printable(row[0].value(0))).chain(row.iter().map(cell)).collect()
    };
    let rows: Rows =
        std::iter::once(heading).chain(trials.chunks(columns.len()).map(line)).collect();
    let widest = trials.iter().map(|trial| trial.summary.interval(trial.summary.wins));
    let margin = widest.map(|(low, high)| 50.0 * (high - low)).fold(0.0, f64::max);
    format!(
        "  Wins, with {} across. Each is within {margin:.1} points, 95 times in 100.\n\n{}\n",
        printable(across),
        table_lines(&rows).join("\n")
    )
}

pub fn cautions(cautions: Vec<String>) -> String {
    let width = Screen::stdout().width().unwrap_or(usize::MAX);
    let gap = if cautions.is_empty() { "" } else { "\n" };
    cautions.iter().fold(gap.into(), |text, caution| text + &textwrap::fill(caution, width) + "\n")
}

/// A table with a bar beside each row, for a share from 0 to 1.
fn with_bars(rows: &Rows, shares: impl IntoIterator<Item = f64>) -> String {
    let lines = table_lines(rows);
    if Screen::stdout().is_plain() {
        return lines.join("\n") + "\n";
    }
    let widest = lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let spare =
        Screen::stdout().width().map_or(usize::MAX, |width| width.saturating_sub(widest + 3));
    let bar = |share| bar(share, BAR_COLUMNS.min(spare));
    let bars = std::iter::once(String::new()).chain(shares.into_iter().map(bar));
    let rows: Rows = lines.into_iter().zip(bars).map(|(line, bar)| vec![line, bar]).collect();
    columns::lay_out(&rows, |_| Align::Left).into_iter().map(|line| line + "\n").collect()
}

fn bar(share: f64, columns: usize) -> String {
    let eighths = (share * columns as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Indented, with names on the left and numbers on the right.
pub(super) fn table_lines(rows: &Rows) -> Vec<String> {
    let align = |column| if column == 0 { Align::Left } else { Align::Right };
    let indented = |line: String| format!("  {line}").trim_end().to_owned();
    columns::lay_out(rows, align).into_iter().map(indented).collect()
}
