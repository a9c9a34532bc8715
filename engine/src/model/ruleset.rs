//! What each combat model has. How each one plays is in `rules/ruleset`.

use super::Ruleset;

/// The facts about a combat model that code outside it may depend on.
#[derive(Clone, Copy)]
pub struct Features {
    /// Positions in a room count, and so do the ranges of weapons.
    pub has_ranges: bool,
    pub has_parry: bool,
    pub uses_ammo: bool,
    pub has_special_moves: bool,
    /// In a fight, a move is limited by the mover's travel range.
    pub has_travel_ranges: bool,
    /// A fight has starting places, initiative, facing and action points.
    pub has_battlefield: bool,
}

impl Ruleset {
    #[inline]
    pub const fn features(self) -> Features {
        match self {
            Self::Classic => Features {
                has_ranges: false,
                has_parry: false,
                uses_ammo: false,
                has_special_moves: false,
                has_travel_ranges: false,
                has_battlefield: false,
            },
            Self::Enhanced => Features {
                has_ranges: true,
                has_parry: true,
                uses_ammo: true,
                has_special_moves: true,
                has_travel_ranges: true,
                has_battlefield: false,
            },
            Self::Tactical => Features {
                has_ranges: true,
                has_parry: true,
                uses_ammo: true,
                has_special_moves: true,
                has_travel_ranges: false,
                has_battlefield: true,
            },
        }
    }

    /// The model of a room when neither it nor the adventure names one.
    pub const DEFAULT: Self = Self::Enhanced;

    /// This model, as the player's setting for enhanced combat overrides it.
    #[inline]
    pub fn with_setting(self, enhanced_combat: Option<bool>) -> Self {
        match (enhanced_combat, self) {
            (Some(false), _) => Self::Classic,
            (Some(true), Self::Classic) => Self::Enhanced,
            _ => self,
        }
    }
}
