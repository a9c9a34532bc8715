//! Scaling damage. A multiplier is a whole number of millionths, so that 0.7 × 45 is exactly 31.5.

use crate::dice::round_div;

/// A multiplier of 1.
pub(super) const UNSCALED: i64 = 1_000_000;

#[inline]
pub fn scale_damage(rolled: i64, multiplier: i64) -> i64 {
    if multiplier == UNSCALED { rolled } else { round_div(rolled * multiplier, UNSCALED) }
}

#[inline]
pub fn to_millionths(times: f64) -> i64 {
    // Most blows are unscaled, and rounding a float is a library call on some targets.
    if times == 1.0 {
        UNSCALED
    } else {
        (times.clamp(0.0, 1000.0) * UNSCALED as f64).round() as i64
    }
}
