//! `ID.FIELD=A..B`: the values to sweep or to search.

use super::error::Error;
use super::wording::printable;
use crate::sim::Adventure;
use crate::sim::numbers::{self, Grain};

/// A sweep with no step of its own takes every whole number, up to this many.
const MOST_WITHOUT_STEP: i64 = 21;
/// A range of fractions this wide, as one of percentages is, goes in whole steps.
const WIDE_SPAN: i64 = 20 * MILLION;
const MOST_SWEPT: usize = 1000;
/// Fractions are counted in millionths, so that 0.1 steps land on 0.3.
const MILLION: i64 = 1_000_000;

pub struct Range {
    pub field: String,
    values: Values,
}

enum Values {
    Listed(Vec<String>),
    /// Text with one number in it that moves, in millionths.
    Stepped {
        around: (String, String),
        from: i64,
        to: i64,
        step: i64,
    },
}

/// What a range is for, which decides its step if it has none.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Few enough values for a table.
    Sweep,
    /// Every value worth writing in a file.
    Solve,
}

impl Range {
    pub fn parse(text: &str, purpose: Purpose, adventure: &Adventure) -> Result<Self, Error> {
        let flag = if purpose == Purpose::Sweep { "--sweep" } else { "--solve" };
        let wrong = |why: &str| Error::bad_request(format!("{flag} {}: {why}", printable(text)));
        let shape = "write it like archer.hardiness=8..16, bow.far_damage=0.5..1:0.1, bow.damage=1d4..1d12 or archer.travel_code=close,open";
        let (field, values) = text
            .split_once('=')
            .filter(|(field, _)| field.contains('.'))
            .ok_or_else(|| wrong(shape))?;
        let field = field.trim();
        let values = match values.split_once("..") {
            Some((from, to)) => stepped(from, to, purpose, numbers::grain(&adventure.model, field))
                .map_err(wrong)?,
            None if values.contains(',') => {
                Values::Listed(values.split(',').map(|value| value.trim().into()).collect())
            }
            None => return Err(wrong(shape)),
        };
        let range = Self { field: field.into(), values };
        if purpose == Purpose::Sweep && range.len() > MOST_SWEPT {
            return Err(wrong(&format!(
                "that is more than {MOST_SWEPT} values; use a longer step"
            )));
        }
        Ok(range)
    }

    /// Returns whether both ranges vary the same field, ignoring case, spaces and underscores.
    pub fn has_field_of(&self, other: &Self) -> bool {
        let normalized = |range: &Self| {
            let (id, field) = crate::model::split_id(&range.field).unwrap_or_default();
            (id.to_owned(), field.replace([' ', '_'], "").to_lowercase())
        };
        normalized(self) == normalized(other)
    }

    /// Whether neighbouring values are alike, so that a search may skip some.
    pub fn is_ordered(&self) -> bool {
        matches!(self.values, Values::Stepped { .. })
    }

    pub fn len(&self) -> usize {
        match self.values {
            Values::Listed(ref values) => values.len(),
            Values::Stepped { from, to, step, .. } => {
                from.abs_diff(to).div_ceil(step as u64) as usize + 1
            }
        }
    }

    /// Returns the value at an index. The last is always the range's end, even if the step does not
    /// land on it.
    pub fn value(&self, place: usize) -> String {
        match &self.values {
            Values::Listed(values) => values[place].clone(),
            Values::Stepped { around: (before, after), from, to, step } => {
                let moved = (place as i64 * step).min((to - from).abs()) * (to - from).signum();
                format!("{before}{}{after}", (from + moved) as f64 / MILLION as f64)
            }
        }
    }

    /// Returns the value at an index as `ID.FIELD=VALUE`.
    pub fn setting(&self, place: usize) -> String {
        format!("{}={}", self.field, self.value(place))
    }
}

/// Every value that a sweep of `ID.FIELD=A..B` would try.
pub fn swept_values(text: &str, adventure: &Adventure) -> Result<Vec<String>, Error> {
    let range = Range::parse(text, Purpose::Sweep, adventure)?;
    Ok((0..range.len()).map(|place| range.value(place)).collect())
}

fn stepped(
    from: &str,
    to: &str,
    purpose: Purpose,
    grain: Option<Grain>,
) -> Result<Values, &'static str> {
    let (to, step) = to.split_once(':').map_or((to, None), |(to, step)| (to, Some(step)));
    let from = from.trim();
    let to = to.trim().trim_start_matches('=');
    let has_point = from.contains('.') || to.contains('.');
    let takes_fractions =
        grain == Some(Grain::Fraction) || grain == Some(Grain::Either) && has_point;
    let (around, from, to): ((String, String), _, _) = match (millionths(from), millionths(to)) {
        (Some(from), Some(to)) => (Default::default(), from, to),
        _ => one_difference(from, to).ok_or(
            "the ends must be numbers, or dice that differ in one number, as in 1d4..1d12; or list the values with commas",
        )?,
    };
    let has_whole_ends = from % MILLION == 0 && to % MILLION == 0;
    let is_whole = !takes_fractions && has_whole_ends;
    let span = (to - from).abs();
    let least = match span {
        _ if is_whole => MILLION,
        // Nobody wants 50.01% for an answer.
        _ if has_whole_ends && !has_point && span >= WIDE_SPAN => MILLION,
        // Hundredths would leave nothing between the ends.
        1..=10_000 => 10_i64.pow(span.ilog10().saturating_sub(1)),
        _ => MILLION / 100,
    };
    let step = match step {
        Some(step) => millionths(step.strip_suffix(around.1.as_str()).unwrap_or(step))
            .filter(|&step| step > 0)
            .ok_or("the step after `:` must be a number above 0")?,
        None if purpose == Purpose::Solve => least,
        None => {
            let round_steps =
                (0..12).flat_map(|power| [1, 2, 5].map(|lead| least * lead * 10_i64.pow(power)));
            let most = if is_whole { MOST_WITHOUT_STEP } else { MOST_WITHOUT_STEP / 2 + 1 };
            round_steps.into_iter().find(|step| span / step < most).unwrap_or(span)
        }
    };
    Ok(Values::Stepped { around, from, to, step })
}

fn millionths(text: &str) -> Option<i64> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e9)?;
    Some((number * MILLION as f64).round() as i64)
}

/// What stands before and after the only number in which two texts differ, and its two values.
fn one_difference(from: &str, to: &str) -> Option<((String, String), i64, i64)> {
    let pieces = |text: &str| -> Vec<String> {
        let letters: Vec<char> = text.chars().collect();
        letters
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .map(String::from_iter)
            .collect()
    };
    let from = pieces(from);
    let to = pieces(to);
    let at = from.iter().zip(&to).position(|(a, b)| a != b)?;
    let around = (from[..at].concat(), from[at + 1..].concat());
    (from[at + 1..] == to[at + 1..]).then_some((
        around,
        millionths(&from[at])?,
        millionths(&to[at])?,
    ))
}
