//! Every kind of mistake, with its stable code. The manual's list is generated from here.

use super::Severity;

macro_rules! problems {
    ($($name:ident $code:literal $severity:ident $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Problem { $($name),* }

        impl Problem {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code),* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity),* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning),* }
            }
        }
    };
}

problems! {
    Unreadable "unreadable-file" Error "A file is missing, cannot be read, or is not Unicode text.";
    TomlSyntax "toml-syntax" Error "A line is not valid TOML.";
    CsvLayout "csv-layout" Error "A CSV file has no header or no telling name, or a row does not line up with the header.";
    CsvCell "csv-cell" Error "A cell is ambiguous, or a spreadsheet has mangled it.";
    NewerFormat "newer-format" Error "The adventure needs something that this version of Varn lacks.";
    UnknownKind "unknown-kind" Error "A heading names no kind of record.";
    UnknownField "unknown-field" Error "A record has no such field.";
    UnknownCode "unknown-code" Error "A field has no such code.";
    UnknownTactic "unknown-tactic" Error "A code is neither built in nor registered by a script.";
    UnknownMove "unknown-move" Error "`moves` names a move that no script declares.";
    UnknownId "unknown-id" Error "A reference names no record.";
    UnknownMessage "unknown-message" Error "A replaced message has no such key or placeholder.";
    WrongType "wrong-type" Error "A value is of the wrong type, such as text where a number belongs.";
    WrongKind "wrong-kind" Error "A reference names the wrong kind of record.";
    BadDice "bad-dice" Error "Dice are not written as `NdS`, `NdS+K` or a number, or are beyond the limits.";
    BadId "bad-id" Error "An id is reserved, or holds a character that ids cannot.";
    OutOfRange "out-of-range" Error "A number is outside its field's range.";
    MissingField "missing-field" Error "A required field is absent.";
    DuplicateId "duplicate-id" Error "Two records, or two tactics of one system, share a name.";
    DuplicateField "duplicate-field" Error "A record sets one field twice.";
    LikeCycle "like-cycle" Error "Records inherit from each other in a circle.";
    Cycle "reference-cycle" Error "Things are inside each other, or effects follow each other without end.";
    RangeOrder "range-order" Error "Ranges decrease, counting defaults and inherited values.";
    AmmoConflict "ammo-conflict" Error "A weapon's ammunition fields contradict each other.";
    OutsideRoom "outside-room" Error "A position, an arrival or a wall is beyond the room's length.";
    FieldConflict "field-conflict" Error "Two fields ask for things that cannot both hold.";
    LuaSyntax "lua-syntax" Error "A script is not valid Lua.";
    LuaError "lua-error" Error "A script failed while it ran.";
    UnknownEvent "unknown-event" Error "An event's name is a near miss of a built-in one.";
    FrozenGlobal "frozen-global" Error "A script assigned a global after loading, or replaced one of Varn's.";
    ImpureHandler "impure-handler" Error "A handler that only answers a question changed the world, spoke or rolled dice.";
    Limit "limit" Error "A script went past a limit on time, memory or depth.";
    BadTranscript "bad-transcript" Error "A transcript does not start with its format and seed.";
    FailedAssertion "failed-assertion" Error "An assertion in a transcript does not hold.";
    UnusedEvent "unused-event" Warning "An author's own event is named in one place only.";
    IgnoredField "ignored-field" Warning "A field is valid, but nothing will read it.";
    SameMetre "same-metre" Warning "Opponents start a tactical fight at one position.";
    StrayFile "stray-file" Warning "A file holds records, but lies outside `data/`.";
}
