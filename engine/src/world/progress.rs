//! What play changes that belongs to no record: the clock, the dice, timers and settings.

use serde::{Deserialize, Serialize};

use super::Timers;
use crate::dice::Stream;
use crate::format::Format;

/// The turn count, dice and timers. It is small, since it is copied at the start of each command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub turn: u32,
    /// The present fight's round, or 0 when there is no fight.
    pub round: u32,
    /// Whether the player has had this turn's free short step.
    pub stepped: bool,
    /// Whether a script has called off the monsters' next round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skips_round: bool,
    pub ending: Option<Ending>,
    /// How many things scripts have made.
    pub made: u32,
    pub combat_dice: Stream,
    pub script_dice: Stream,
    #[serde(skip)]
    pub timers: Timers,
}

impl Progress {
    pub fn new(seed: u64) -> Self {
        let (combat_dice, script_dice) = Self::dice(seed);
        Self {
            turn: 0,
            round: 0,
            stepped: false,
            skips_round: false,
            ending: None,
            made: 0,
            combat_dice,
            script_dice,
            timers: Timers::default(),
        }
    }

    pub(super) fn dice(seed: u64) -> (Stream, Stream) {
        (Stream::new(seed, "combat"), Stream::new(seed, "scripts"))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The player took an exit to `@exit`, or a script declared a win.
    Won,
    /// The player died, or a script declared a loss.
    Lost,
}

/// The player's choices, which UNDO leaves alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// If `None`, each room has its declared ruleset.
    pub enhanced_combat: Option<bool>,
    pub show_range_bands: bool,
    pub show_ranges: bool,
    pub show_ammo_counts: bool,
    /// Whether a fight's text has its numbers. If `None`, it does for an author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show_numbers: Option<bool>,
    /// Whether a room is described on every visit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub verbose: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            enhanced_combat: None,
            show_range_bands: true,
            show_ranges: false,
            show_ammo_counts: false,
            show_numbers: None,
            verbose: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    EnhancedCombat,
    ShowRangeBands,
    ShowRanges,
    ShowAmmoCounts,
    ShowNumbers,
    Verbose,
}

impl Setting {
    pub fn in_format(format: Format) -> &'static [Self] {
        use Setting::*;
        let all =
            &[EnhancedCombat, ShowRangeBands, ShowRanges, ShowAmmoCounts, ShowNumbers, Verbose];
        if format >= Format::Two { all } else { &all[..ShowNumbers as usize] }
    }

    pub fn name(self) -> &'static str {
        [
            "EnhancedCombat",
            "ShowRangeBands",
            "ShowRanges",
            "ShowAmmoCounts",
            "ShowNumbers",
            "Verbose",
        ][self as usize]
    }
}

impl Settings {
    pub fn set(&mut self, setting: Setting, on: bool) {
        match setting {
            Setting::EnhancedCombat => self.enhanced_combat = Some(on),
            Setting::ShowRangeBands => self.show_range_bands = on,
            Setting::ShowRanges => self.show_ranges = on,
            Setting::ShowAmmoCounts => self.show_ammo_counts = on,
            Setting::ShowNumbers => self.show_numbers = Some(on),
            Setting::Verbose => self.verbose = on,
        }
    }
}
