//! Findings for a terminal.

use textwrap::core::display_width;

use super::findings::{Body, Findings, Trial, flags};
use super::search::{Solution, Sweep};
use super::table::{self, Table, fights, percent};
use super::{Args, printable};
use crate::output::Screen;

const BAR_COLUMNS: usize = 20;

pub fn report(findings: &Findings, args: &Args) -> String {
    let heading = |subject: &str, runs: String| {
        let line = format!("{subject}: {runs}, policy {}", printable(&args.policy));
        Screen::stdout().paint(anstyle::Style::new().bold(), &line) + "\n\n"
    };
    let each = |what: &str| format!("{} {what}", fights(args.runs));
    let text = match (&findings.body, findings.trials()) {
        (_, []) if findings.is_partial => String::new(),
        (_, []) => "There are no fights: no room has an enemy.\n".into(),
        (Body::Room(trial), _) => {
            heading(&trial.room, fights(trial.summary.runs)) + &room(trial) + &seeds(trial, args)
        }
        (Body::Ranking(trials), _) => heading(&findings.title, each("a room")) + &ranking(trials),
        (Body::Sweep(sweep), [first, ..]) => heading(&first.room, each("a value")) + &swept(sweep),
        (Body::Solution(solution), [first, ..]) => {
            heading(&first.room, each("a value")) + &solved(solution)
        }
    };
    // A single room's are in its report, and a ranking names the room of each.
    let text = match findings.body {
        Body::Sweep(_) | Body::Solution(_) => text + &cautions(of_any_value(findings.trials())),
        _ => text,
    };
    let fought = fights(findings.trials().iter().map(|trial| trial.summary.runs).sum());
    if findings.is_partial { format!("{text}\nInterrupted after {fought}.\n") } else { text }
}

pub fn room(trial: &Trial) -> String {
    let summary = &trial.summary;
    let verdict = |(name, count): (&str, u64)| {
        vec![
            name.into(),
            table::grouped(count),
            percent(summary.mean(count)),
            table::interval(summary, count),
        ]
    };
    let verdicts = table::verdicts(summary);
    let heading = ["", "fights", "share", "95% interval"].map(String::from).into();
    let rows: Table = std::iter::once(heading).chain(verdicts.map(verdict)).collect();
    let mut text = with_bars(&rows, verdicts.map(|(_, count)| summary.mean(count))) + "\n";
    for (label, sentence) in table::course(trial) {
        text += &format!("  {label:<12} {sentence}\n");
    }
    text += "\n";
    text.extend(laid_out(&table::combatants(summary)).into_iter().map(|line| line + "\n"));
    text + &cautions(table::cautions(summary))
}

fn seeds(trial: &Trial, args: &Args) -> String {
    let flags = flags(args, &trial.room, &trial.settings);
    let line =
        |(name, seed)| format!("A typical {name}, seed {seed}: varn sim {flags} --show {seed}\n");
    table::typical_seeds(&trial.summary)
        .into_iter()
        .map(line)
        .fold("\n".into(), |text, line| text + &line)
}

fn ranking(trials: &[Trial]) -> String {
    let named = |trial: &Trial| {
        table::cautions(&trial.summary)
            .into_iter()
            .map(|caution| format!("{}: {caution}", trial.room))
            .collect::<Vec<_>>()
    };
    with_bars(&table::trials("room", trials, |trial| &trial.room), win_rates(trials))
        + &cautions(trials.iter().flat_map(named).collect())
}

/// What scripts did is much the same for each value, so it is told for the first in which they did it.
fn of_any_value(trials: &[Trial]) -> Vec<String> {
    let mut summaries = trials.iter().map(|trial| &trial.summary);
    let memory = summaries.clone().find_map(table::memory);
    let answers = summaries.find(|summary| !summary.answers.is_empty());
    answers.into_iter().flat_map(table::answers).chain(memory).collect()
}

fn swept(Sweep { axes, trials }: &Sweep) -> String {
    let [(down, _), (across, columns)] = axes.as_slice() else {
        return by_value(&axes[0].0, trials);
    };
    let heading = std::iter::once(down).chain(columns).map(|text| printable(text)).collect();
    let cell = |trial: &Trial| {
        let rate = trial.summary.win_rate();
        let shade = [' ', '░', '▒', '▓', '█'][((rate * 5.0) as usize).min(4)];
        format!("{:.0}% {shade}{shade}", 100.0 * rate)
    };
    let line = |row: &[Trial]| {
        std::iter::once(printable(row[0].value(0))).chain(row.iter().map(cell)).collect()
    };
    let rows: Table =
        std::iter::once(heading).chain(trials.chunks(columns.len()).map(line)).collect();
    let widest = trials.iter().map(|trial| trial.summary.interval(trial.summary.wins));
    let margin = widest.map(|(low, high)| 50.0 * (high - low)).fold(0.0, f64::max);
    format!(
        "  Wins, with {} across. Each is within {margin:.1} points, 95 times in 100.\n\n{}\n",
        printable(across),
        laid_out(&rows).join("\n")
    )
}

fn solved(solution: &Solution) -> String {
    by_value(&solution.field, &solution.trials) + "\n" + &answer(solution) + "\n"
}

pub fn answer(solution: &Solution) -> String {
    let Some(Trial { settings, summary, .. }) = solution.nearest() else { return String::new() };
    let reach = if solution.is_out_of_reach() { " No value in this range reaches it." } else { "" };
    format!(
        "Nearest to {}: {} wins {} ({}).{reach}",
        percent(solution.target),
        printable(&settings.concat()),
        percent(summary.win_rate()),
        table::interval(summary, summary.wins)
    )
}

fn by_value(field: &str, trials: &[Trial]) -> String {
    with_bars(&table::trials(field, trials, |trial| trial.value(0)), win_rates(trials))
}

fn win_rates(trials: &[Trial]) -> impl Iterator<Item = f64> {
    trials.iter().map(|trial| trial.summary.win_rate())
}

pub fn cautions(cautions: Vec<String>) -> String {
    let width = Screen::stdout().width().unwrap_or(usize::MAX);
    let gap = if cautions.is_empty() { "" } else { "\n" };
    cautions.iter().fold(gap.into(), |text, caution| text + &textwrap::fill(caution, width) + "\n")
}

/// A table with a bar beside each row, for a share from 0 to 1.
fn with_bars(rows: &Table, shares: impl IntoIterator<Item = f64>) -> String {
    let lines = laid_out(rows);
    let widest = lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    let spare =
        Screen::stdout().width().map_or(usize::MAX, |width| width.saturating_sub(widest + 3));
    let bar = |share| bar(share, BAR_COLUMNS.min(spare));
    let bars = std::iter::once(String::new()).chain(shares.into_iter().map(bar));
    let joined = |(line, bar): (&String, String)| {
        format!("{line}{}  {bar}", " ".repeat(widest - display_width(line))).trim_end().to_owned()
            + "\n"
    };
    lines.iter().zip(bars).map(joined).collect()
}

fn bar(share: f64, columns: usize) -> String {
    let eighths = (share * columns as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The first column stands to the left, and the others to the right.
fn laid_out(rows: &Table) -> Vec<String> {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| display_width(cell))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, (cell, width)): (usize, (&String, &usize))| {
        let gap = " ".repeat(width - display_width(cell));
        if column == 0 { format!("  {cell}{gap}") } else { format!("  {gap}{cell}") }
    };
    let line =
        |row: &Vec<String>| row.iter().zip(&widths).enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
