//! The formats in which an adventure can be written, and every rule that differs between them.
//!
//! An adventure keeps its vocabulary, its stock text and its dice for as long as it names the same
//! format. A verb, message or warning says in its own declaration since which format it exists.

/// The `format` of `adventure.toml`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    /// Also the format of an adventure that names none.
    #[default]
    One = 1,
    Two,
}

impl Format {
    pub const LATEST: Self = Self::Two;

    /// The format with this number. A higher number than the latest gives the latest, and is
    /// reported at load.
    pub const fn numbered(number: i32) -> Self {
        if number <= 1 { Self::One } else { Self::Two }
    }

    pub const fn number(self) -> i32 {
        self as i32
    }

    pub fn has(self, switch: Switch) -> bool {
        self >= switch.since()
    }
}

/// A rule that a later format changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// A monster that is too close to attack, and fails its travel roll, idles. Before, it stepped back.
    FailedTravelIdles,
    /// By default a monster with `travel_code = "close"` is as fast as an ordinary player.
    CloseKeepsPace,
    /// An unarmed monster with a `rearm_code` fetches a weapon that is worth the walk, and no monster
    /// goes for one that it cannot ready.
    UnarmedFetchWeapons,
    /// One that cannot get far enough off to use its weapon strikes without it, and one with a shot
    /// does not wrap around into less space. Before, a monster defended, idled or ran to and fro.
    CorneredFightBack,
    /// The planner allows for walls, flanking and the room's ends where a plan would take it.
    PlannerUsesGround,
    /// The planner changes weapon only to gain damage over two turns, and a built-in `rearm_code`
    /// keeps a new weapon for two turns.
    WeaponChangesMustPay,
    /// Any item's `guard` stops the player from taking it. Before, it only stopped FREE.
    GuardStopsTaking,
    /// UNDO takes back RESTART and RESTORE. Before, the abandoned game was only kept as a save.
    UndoRestartAndRestore,
    /// `007` in a `data` column of a CSV file is text. Before, it was the number 7.
    PaddedNumbersAreText,
    /// A declared kind in a table's name can outrank a built-in one, so `monster_loot.csv` holds loot.
    DeclaredKindsNameTables,
    /// A record's `data` adds to what `like` gives, key by key. Before, only `data.` columns did.
    DataIsInheritedByKey,
    /// A `turn_start` handler that returns `false` costs a monster its turn.
    TurnStartCancels,
    /// Workbooks in `data/` are read. Before, they could only be working copies of CSV files.
    Workbooks,
    /// A simulated archer at a wall slips past the enemy, there is a `careful` policy, and reports
    /// name a stock policy that does much better.
    SensiblePolicies,
    /// The simulator leaves an armed fighter's punches out of the bands of range.
    BandsAreTheWeapons,
    /// Descriptions and messages have emphasis, variation and conditions.
    Markup,
    /// A round is a paragraph in words that suit each blow, and what a blow does comes after it.
    FightsInProse,
    /// The parser knows plurals, numbers, orders and the words of descriptions, and guesses less.
    FullerParser,
    /// A script's command covers the synonyms of what it replaces, takes ALL, and can pass.
    FullerCommands,
    /// Like things are counted in lists, and like monsters are told apart.
    LikeThingsAreCounted,
    /// Money that is taken goes into the purse, and the dead drop theirs.
    MoneyGoesToPurse,
    /// The player is told whenever the room grows dark or light.
    LightChangesAreTold,
    /// No monster acts in the turn in which a script moves the player.
    ScriptedArrivalIsSafe,
    /// A weapon that is dropped in a fumble raises the events of `drop`.
    FumblesRaiseDrop,
    /// A line that starts with `*` is a comment to the author.
    Comments,
}

impl Switch {
    pub const fn since(self) -> Format {
        match self {
            Self::FailedTravelIdles
            | Self::CloseKeepsPace
            | Self::UnarmedFetchWeapons
            | Self::CorneredFightBack
            | Self::PlannerUsesGround
            | Self::WeaponChangesMustPay
            | Self::SensiblePolicies
            | Self::BandsAreTheWeapons
            | Self::GuardStopsTaking
            | Self::UndoRestartAndRestore
            | Self::PaddedNumbersAreText
            | Self::Workbooks
            | Self::DeclaredKindsNameTables
            | Self::TurnStartCancels
            | Self::Markup
            | Self::FightsInProse
            | Self::FullerParser
            | Self::FullerCommands
            | Self::LikeThingsAreCounted
            | Self::MoneyGoesToPurse
            | Self::LightChangesAreTold
            | Self::ScriptedArrivalIsSafe
            | Self::FumblesRaiseDrop
            | Self::Comments
            | Self::DataIsInheritedByKey => Format::Two,
        }
    }
}

/// The format in a declaration that may end with `since 2`.
macro_rules! since {
    () => {
        $crate::format::Format::One
    };
    ($number:literal) => {
        $crate::format::Format::numbered($number)
    };
}
pub(crate) use since;

/// The last format in a declaration that may end with `until 1`.
macro_rules! until {
    () => {
        $crate::format::Format::LATEST
    };
    ($number:literal) => {
        $crate::format::Format::numbered($number)
    };
}
pub(crate) use until;

/// The repair for something that only a later format has.
pub fn how_to_move(format: Format) -> String {
    format!(
        "set `format` to {} at the top of adventure.toml; the manual's page on upgrading lists what else that changes",
        format.number()
    )
}
