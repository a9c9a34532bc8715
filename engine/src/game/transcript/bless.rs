//! The smallest change that makes a command's recorded output match its new output.

use super::pattern::{escaped, is_skip, line_matches};
use crate::source::{Edit, Source};

/// Aligning costs the product of the two lengths. Past this, all the lines are replaced.
const MAX_PAIRS: usize = 1_000_000;

/// What becomes of the next recorded line, or what is put before it.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    Keep,
    Replace(&'a str),
    Delete,
    Insert(&'a str),
}

/// Keeps as many recorded lines as it can, with their dots, and pairs the others with the new lines
/// that are most like them. So a comment stays above the line that it is about.
pub fn align<'a>(expected: &[String], actual: &'a [String]) -> Vec<Step<'a>> {
    if expected.len().saturating_mul(actual.len()) > MAX_PAIRS {
        let insertions = actual.iter().map(|line| Step::Insert(line));
        return expected.iter().map(|_| Step::Delete).chain(insertions).collect();
    }
    // For each pair of places, the best way to align the lines from there on.
    let mut best = vec![vec![Choice::default(); actual.len() + 1]; expected.len() + 1];
    for old in (0..=expected.len()).rev() {
        for new in (0..=actual.len()).rev() {
            let line = actual.get(new).map(String::as_str);
            let totals = choices(expected.get(old).map(String::as_str), line).map(|choice| {
                let rest = best[old + choice.old_lines][new + choice.new_lines].score;
                Choice { score: choice.score + rest, ..choice }
            });
            best[old][new] = totals.max_by_key(|choice| choice.score).unwrap_or_default();
        }
    }
    let mut steps = Vec::new();
    let mut old = 0;
    let mut new = 0;
    while old < expected.len() || new < actual.len() {
        let choice = best[old][new];
        steps.extend(choice.step);
        old += choice.old_lines;
        new += choice.new_lines;
    }
    steps
}

/// A step, how good it is, and how many lines it takes from each side.
#[derive(Clone, Copy, Default)]
struct Choice<'a> {
    /// There is none for a line that three dots stand for.
    step: Option<Step<'a>>,
    score: i64,
    old_lines: usize,
    new_lines: usize,
}

fn choices<'a>(pattern: Option<&str>, line: Option<&'a str>) -> impl Iterator<Item = Choice<'a>> {
    // More than any number of replacements can score.
    const MATCH: i64 = 1 << 32;
    let choice = |step, score, old_lines, new_lines| Choice { step, score, old_lines, new_lines };
    let choices = match pattern {
        Some(dots) if is_skip(dots) => {
            [line.map(|_| choice(None, 0, 0, 1)), Some(choice(Some(Step::Keep), 0, 1, 0)), None]
        }
        _ => [
            line.map(|line| choice(Some(Step::Insert(line)), -1, 0, 1)),
            pattern.map(|_| choice(Some(Step::Delete), -1, 1, 0)),
            pattern.zip(line).map(|(pattern, line)| {
                if line_matches(pattern, line) {
                    choice(Some(Step::Keep), MATCH, 1, 1)
                } else {
                    choice(Some(Step::Replace(line)), likeness(pattern, line), 1, 1)
                }
            }),
        ],
    };
    choices.into_iter().flatten()
}

/// How many bytes two lines share at their starts and their ends.
fn likeness(a: &str, b: &str) -> i64 {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    (start + end) as i64
}

/// `numbers` are those of the recorded lines, and what is inserted before them all goes under the line `above`.
pub fn edits(
    source: &Source,
    mut above: usize,
    numbers: &[usize],
    steps: &[Step<'_>],
) -> Vec<Edit> {
    let range_of = |number: usize| {
        let start = source.line_starts()[number - 1];
        start..start + source.text[start..].lines().next().map_or(0, str::len)
    };
    let mut numbers = numbers.iter().copied();
    let mut edits = Vec::new();
    for &step in steps {
        if !matches!(step, Step::Insert(_)) {
            above = numbers.next().unwrap_or(above);
        }
        let line = range_of(above);
        // A line goes with the break before it, since the file's last line may have none after it.
        edits.push(match step {
            Step::Keep => continue,
            Step::Replace(new) => Edit { range: line, text: escaped(new) },
            Step::Delete => Edit { range: line.start - 1..line.end, text: String::new() },
            Step::Insert(new) => {
                Edit { range: line.end..line.end, text: format!("\n{}", escaped(new)) }
            }
        });
    }
    edits
}
