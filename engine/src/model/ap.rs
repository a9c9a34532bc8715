//! Action points.

use std::fmt;

/// Action points in whole tenths. One point is a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ap(pub i32);

impl Ap {
    pub const NONE: Self = Self(0);
    pub const TURN: Self = Self(60);

    /// Rounds to the nearest tenth of a point.
    pub fn from_points(points: f64) -> Self {
        // Adding this leaves no bits for a fraction, so it rounds half to even. `round_ties_even` is a
        // library call on most targets, and the planner does this for every move that it weighs.
        const NO_FRACTION: f64 = 1.5 * (1_u64 << 52) as f64;
        Self((points * 10.0 + NO_FRACTION - NO_FRACTION) as i32)
    }

    /// Whether it can be the price of an action.
    pub fn fits_a_turn(self) -> bool {
        (Self(1)..=Self::TURN).contains(&self)
    }

    pub fn points(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub fn of(value: &super::Value) -> Self {
        if let super::Value::Number(points) = *value {
            Self::from_points(points)
        } else {
            Self::NONE
        }
    }
}

impl From<Ap> for super::Value {
    fn from(ap: Ap) -> Self {
        Self::Number(ap.points())
    }
}

impl std::ops::Add for Ap {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl std::ops::Sub for Ap {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Ap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
