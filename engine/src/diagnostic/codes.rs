//! Every kind of mistake, with its stable code. The manual's list is generated from here.

use super::Severity;
use crate::format::{Format, since};

macro_rules! problems {
    ($($name:ident $code:literal $severity:ident $meaning:literal $(since $since:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Problem {
            $($name,)*
            /// A warning from one of the adventure's own rules, with its code.
            Custom(&'static str),
        }

        impl Problem {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* Self::Custom(code) => code }
            }

            pub fn warnings() -> impl Iterator<Item = Self> {
                Self::ALL.iter().copied().filter(|problem| problem.severity() == Severity::Warning)
            }

            pub fn find(code: &str) -> Option<Self> {
                let code = normalize_code(code);
                Self::ALL.iter().copied().find(|problem| problem.code() == code)
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity,)* Self::Custom(_) => Severity::Warning }
            }

            /// The format that introduced it. A warning newer than an adventure's format does not
            /// fail `--deny-warnings`.
            pub fn since(self) -> Format {
                match self { $(Self::$name => since!($($since)?),)* Self::Custom(_) => Format::Two }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* Self::Custom(_) => "One of this adventure's own rules." }
            }
        }
    };
}

/// Spells a code as reports do: in small letters, with hyphens.
pub fn normalize_code(code: &str) -> String {
    code.trim().to_lowercase().replace(['_', ' '], "-")
}

problems! {
    Unreadable "unreadable-file" Error "A file is missing, cannot be read, or is not text in its encoding.";
    TomlSyntax "toml-syntax" Error "A line is not valid TOML.";
    CsvLayout "csv-layout" Error "A CSV file or a sheet has no header or no telling name, or a row does not line up with the header.";
    CsvCell "csv-cell" Error "A cell is ambiguous, or a spreadsheet has mangled it.";
    NewerFormat "newer-format" Error "The adventure needs something that this version of Varn lacks.";
    UnknownKind "unknown-kind" Error "A heading names no kind of record.";
    UnknownField "unknown-field" Error "A record has no such field.";
    BadDeclaration "bad-declaration" Error "A field or a kind cannot be declared as it is written.";
    UnknownCode "unknown-code" Error "A field has no such code.";
    UnknownTactic "unknown-tactic" Error "A code is neither built in nor registered by a script.";
    UnknownMove "unknown-move" Error "`moves` names a move that no script declares.";
    UnknownId "unknown-id" Error "A reference names no record.";
    UnknownMessage "unknown-message" Error "A replaced message has no such key or placeholder.";
    WrongType "wrong-type" Error "A value is of the wrong type, such as text where a number belongs.";
    WrongKind "wrong-kind" Error "A reference names the wrong kind of record.";
    BadText "bad-text" Error "Markup in a text, or a condition, cannot be read." since 2;
    BadDice "bad-dice" Error "Dice are not written as `NdS`, a number or a sum of those, or are beyond the limits.";
    BadId "bad-id" Error "An id is reserved, or holds a character that ids cannot.";
    OutOfRange "out-of-range" Error "A number is outside its field's range.";
    MissingField "missing-field" Error "A required field is absent.";
    DuplicateId "duplicate-id" Error "Two records, or two tactics of one system, share a name.";
    DuplicateField "duplicate-field" Error "A record sets one field twice.";
    LikeCycle "like-cycle" Error "Records inherit from each other in a circle.";
    Cycle "reference-cycle" Error "Effects follow each other without end, or a script put a thing inside itself.";
    RangeOrder "range-order" Error "Ranges decrease, counting defaults and inherited values.";
    AmmoConflict "ammo-conflict" Error "A weapon's ammunition fields contradict each other.";
    OutsideRoom "outside-room" Error "A position, an arrival or a wall is beyond the room's length.";
    FieldConflict "field-conflict" Error "Two fields ask for things that cannot both hold.";
    LuaSyntax "lua-syntax" Error "A script is not valid Lua.";
    LuaError "lua-error" Error "A script failed while it ran.";
    UnknownEvent "unknown-event" Error "An event's name is a near miss of a built-in one.";
    FrozenGlobal "frozen-global" Error "A script assigned a global after loading, or replaced one of Varn's.";
    ImpureHandler "impure-handler" Error "A handler that only answers a question changed the world, spoke or rolled dice.";
    Limit "limit" Error "A file or a script went past a limit on size, time, memory or depth.";
    BadTranscript "bad-transcript" Error "A transcript does not start with its format and seed, or has a `!` line that cannot be read.";
    FailedAssertion "failed-assertion" Error "An assertion in a transcript does not hold.";
    UnusedEvent "unused-event" Warning "An author's own event is named in one place only.";
    IgnoredField "ignored-field" Warning "A field is valid, but nothing will read it.";
    ShadowedField "shadowed-field" Warning "A declared field has the name of a built-in one, which the rules then do not see." since 2;
    SamePosition "same-position" Warning "Opponents start a tactical fight at one position.";
    StrayFile "stray-file" Warning "A file holds records, but lies outside `data/`.";
    IgnoredFile "ignored-file" Warning "A file or a sheet looks meant to be read, but Varn does not read it." since 2;
    MissingPicture "missing-picture" Warning "A `picture` or the `cover` names no picture that a browser can show." since 2;
    MissingTranscript "missing-transcript" Warning "A route follows a transcript that does not exist." since 2;
    AssumedEncoding "assumed-encoding" Warning "A CSV file is not Unicode, and the adventure does not state its encoding." since 2;
    AmbiguousNumber "ambiguous-number" Warning "A cell can be read in two ways, as `1,000` can." since 2;
    NeedsNewerFormat "needs-newer-format" Warning "Something is written that only a later format reads." since 2;
    UnusedAllow "unused-allow" Warning "An `allow` silences nothing.";

    RangeBeyondRoom "range-beyond-room" Warning "No room, or not its wielder's, is long enough for a weapon's minimum or optimal range.";
    EmptyBand "empty-band" Warning "A penalty is set for a range band that has no distance in it.";
    PenaltyIsBonus "penalty-is-bonus" Warning "A weapon is better outside its optimal band than in it.";
    NeverLoaded "never-loaded" Warning "A weapon starts empty, and no script fills it.";
    EmptyRefill "empty-refill" Warning "A weapon's refill code comes to no rounds at all.";
    EndlessAmmo "endless-ammo" Warning "A weapon counts its rounds, but never spends one.";
    NeedlessAmmo "needless-ammo" Warning "A weapon that uses no ammunition has fields for it.";
    Outlier "outlier" Warning "A value is so far from its peers' that it looks like a slip.";

    Invulnerable "invulnerable" Warning "Nothing that the player can get does any damage to a monster." since 2;
    UncastableSpell "uncastable-spell" Warning "A creature knows a spell that it can never afford, or reach with." since 2;
    TypeNeverDealt "type-never-dealt" Warning "A type of damage is resisted, but nothing deals it." since 2;
    CannotAttack "cannot-attack" Warning "A monster cannot get within range of anyone.";
    NothingToRearm "nothing-to-rearm" Warning "A monster has a rearm code, but no second weapon.";
    NoSidearm "no-sidearm" Warning "An archer is helpless at close quarters.";
    EndlessChase "endless-chase" Warning "A monster always gets away from the player.";
    RestlessFocus "restless-focus" Warning "A monster may change its target on most turns.";
    NeedsFocus "needs-focus" Warning "A travel or rearm code has no focus to go by.";
    UnreadOdds "unread-odds" Warning "Odds or turns are set for a code that never reads them.";
    ImpenetrableArmor "impenetrable-armor" Warning "Only a critical hit can hurt an enemy.";
    OneBlowKill "one-blow-kill" Warning "An enemy can kill the unhurt player with one ordinary blow.";
    WrongCombatModel "wrong-combat-model" Warning "Fields are set that the combat model in force ignores.";

    UnreachableRoom "unreachable-room" Warning "No exit or script leads to a room.";
    NoWayToWin "no-way-to-win" Warning "The player can reach no `@exit`, and no script wins the game.";
    NoWayBack "no-way-back" Warning "The player who takes an exit can never return.";
    LockedOut "locked-out" Warning "A lock can never be opened, as when its key lies behind it.";
    NeverOnStage "never-on-stage" Warning "A thing has no location, and nothing brings it into play.";
    NoLight "no-light" Warning "A room is dark, and there is no light to be had.";
    InsideItself "inside-itself" Warning "Things are inside each other, and so are nowhere.";
    UnusedResponse "unused-response" Warning "An entry of `responses` can never be shown." since 2;
    SameName "same-name" Warning "Two different things in one room have one name.";

    LuaUnknownGlobal "lua-unknown-global" Warning "A script reads a global, or a library function, that does not exist.";
    LuaUnknownId "lua-unknown-id" Warning "A handler names a record that does not exist.";
    LuaUnknownField "lua-unknown-field" Warning "A handler names a field that its record or event does not have.";
    LuaBadValue "lua-bad-value" Warning "A handler gives a field a word that it does not take.";
    LuaGlobalWrite "lua-global-write" Warning "A handler assigns a global, which will fail.";
    LuaLocalWrite "lua-local-write" Warning "A handler changes a variable that saves, undo and reload know nothing of.";
    UnsetState "unset-state" Warning "A key of `state` is read, but never written.";
    UnusedTactic "unused-tactic" Warning "A script registers a tactic or a move that nothing uses.";
}
