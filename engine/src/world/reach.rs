//! How far a weapon reaches.

/// A weapon's four ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub min: i32,
    pub optimal_min: i32,
    pub optimal_max: i32,
    pub max: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    TooClose,
    Close,
    Optimal,
    Far,
    TooFar,
}

impl Reach {
    #[inline]
    pub fn band(self, distance: i32) -> Band {
        match distance {
            d if d < self.min => Band::TooClose,
            d if d < self.optimal_min => Band::Close,
            d if d <= self.optimal_max => Band::Optimal,
            d if d <= self.max => Band::Far,
            _ => Band::TooFar,
        }
    }

    pub fn allows(self, distance: i32) -> bool {
        (self.min..=self.max).contains(&distance)
    }

    /// How far to approach (positive) or retreat (negative) to reach the optimal band.
    pub fn gap(self, distance: i32) -> i32 {
        distance - distance.min(self.optimal_max).max(self.optimal_min)
    }
}
