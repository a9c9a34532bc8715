//! Findings as CSV for a spreadsheet, and as Markdown for a pull request.

use serde_json::Value;

use super::findings::{Body, Findings};
use super::json;
use super::rows::Rows;
use super::wording::printable;
use crate::load::csv_writer;

const TRIAL: &str = "room runs wins losses stalemates win_rate win_rate_low win_rate_high mean_rounds mean_health_after_win";
const ROUTE: &str = "name runs wins losses stalemates strayed win_rate win_rate_low win_rate_high";
const LEG: &str = "room win_rate win_rate_low win_rate_high mean_health mean_rounds arrivals losses stalemates strayed";
const CELL: &str =
    "weapon monster win_rate win_rate_low win_rate_high mean_rounds damage_per_round best";
const WEIGHT: &str = "field from to before after shift margin within_noise";

impl Findings {
    /// What `varn sim --format csv` prints. The columns are keys of the JSON, and hold the same values.
    pub fn to_csv(&self) -> String {
        let (keys, mut records) = match &self.body {
            Body::Route(trial) => (LEG, json::legs(&trial.summary)),
            Body::Matrix(matrix) => (CELL, json::cells(matrix)),
            Body::Weights(weights) => (WEIGHT, json::weights(weights)),
            _ if self.request.route.is_some() => (ROUTE, self.trials_as_json()),
            _ => (TRIAL, self.trials_as_json()),
        };
        let swept: Vec<&str> = match &self.body {
            Body::Sweep(sweep) => sweep.axes.iter().map(|(field, _)| field.as_str()).collect(),
            Body::Solution(solution) => vec![&solution.field],
            _ => Vec::new(),
        };
        for record in &mut records {
            for &field in &swept {
                record[field] = record["values"][field].clone();
            }
        }
        csv(&swept.into_iter().chain(keys.split(' ')).collect::<Vec<_>>(), &records)
    }

    /// What `varn sim --format markdown` prints.
    pub fn to_markdown(&self) -> String {
        let grid = match &self.body {
            Body::Matrix(matrix) => {
                let heading =
                    std::iter::once("wins".into()).chain(matrix.weapons.clone()).collect();
                let rows = matrix.monsters.iter().zip(&matrix.cells).map(|(monster, cells)| {
                    let rates = cells.iter().map(|cell| format!("{:.0}%", 100.0 * cell.win_rate));
                    std::iter::once(monster.clone()).chain(rates).collect()
                });
                markdown(&std::iter::once(heading).chain(rows).collect(), &[]) + "\n"
            }
            _ => String::new(),
        };
        let stopped = self.is_partial.then(|| "The work was interrupted.".into());
        let notes: Vec<_> =
            self.conclusions().into_iter().chain(self.cautions()).chain(stopped).collect();
        grid + &markdown(&self.rows(), &notes)
    }
}

/// A line of keys, and a line for each JSON object.
pub fn csv(keys: &[&str], records: &[Value]) -> String {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        plain => plain.to_string(),
    };
    let lines =
        records.iter().map(|record| csv_writer::line(keys.iter().map(|&key| cell(&record[key]))));
    csv_writer::line(keys.iter().map(|key| inert(key))) + &lines.collect::<String>()
}

/// Text that no spreadsheet will run as a formula.
fn inert(text: &str) -> String {
    let text = printable(text).replace(char::is_control, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@', '\'']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A table, unless it has only a heading, and then a paragraph for each note.
pub fn markdown(rows: &Rows, notes: &[String]) -> String {
    let line = |row: &Vec<String>| {
        format!("| {} |\n", row.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let table = match rows.as_slice() {
        [heading, body @ ..] if !body.is_empty() => {
            let rule = "|---|".to_owned() + &"--:|".repeat(heading.len() - 1) + "\n";
            Some(line(heading) + &rule + &body.iter().map(line).collect::<String>())
        }
        _ => None,
    };
    let paragraphs = notes.iter().map(|note| escaped(note) + "\n");
    table.into_iter().chain(paragraphs).collect::<Vec<_>>().join("\n")
}

fn escaped(text: &str) -> String {
    let letters: Vec<char> = printable(text).replace(char::is_control, " ").chars().collect();
    let is_in_word = |at: usize| {
        at > 0
            && letters[at - 1].is_alphanumeric()
            && letters.get(at + 1).is_some_and(|next| next.is_alphanumeric())
    };
    let mut safe = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            '_' if is_in_word(at) => {}
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '#' | '$' | '@' => {
                safe.push('\\')
            }
            _ => {}
        }
        safe.push(letter);
    }
    safe
}
