//! Numbers and phrases as every report writes them.

use crate::sim::{Shift, Summary};
use crate::text::counted_with_commas;
pub use crate::text::printable;

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// With as many decimals as an author is likely to have typed.
pub fn target(bounds: (f64, f64)) -> String {
    let (least, most) = bounds;
    format!("{}–{}%", (least * 1e4).round() / 100.0, (most * 1e4).round() / 100.0)
}

pub fn fights(count: u64) -> String {
    counted_with_commas(count, "fight")
}

pub fn interval(summary: &Summary, count: u64) -> String {
    let (low, high) = summary.interval(count);
    format!("{:.1}–{}", 100.0 * low, percent(high))
}

/// "62% → 48% ±1". A change or a margin under one point gets a decimal.
pub fn shift(shift: &Shift) -> String {
    let [before, after, margin] =
        [shift.before, shift.after, shift.margin].map(|share| 100.0 * share);
    if before == after && margin == 0.0 {
        return format!("{before:.0}% → {after:.0}%, no change");
    }
    let decimals = usize::from((after - before).abs() < 1.0);
    let margin = if margin < 0.5 || decimals > 0 {
        format!("{:.1}", margin.max(0.1))
    } else {
        format!("{margin:.0}")
    };
    let noise = if shift.is_noise() { ", within the noise" } else { "" };
    format!("{before:.decimals$}% → {after:.decimals$}% ±{margin}{noise}")
}

/// A shift's points, its margin, and whether it is noise, for a table.
pub fn shift_cells(shift: &Shift) -> [String; 3] {
    let noise = if shift.is_noise() && shift.margin > 0.0 { "within the noise" } else { "" };
    [
        format!("{:+.1}", 100.0 * shift.change()),
        format!("±{:.1}", 100.0 * shift.margin),
        noise.into(),
    ]
}

/// `arguments` are those with which `varn sim` runs the same fights.
pub fn script_failure(seed: u64, arguments: &str) -> String {
    format!(
        "a script failed in the fight with seed {seed}; `varn sim {arguments} --show {seed}` narrates it"
    )
}
