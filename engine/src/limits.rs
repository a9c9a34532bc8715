//! Every limit on an adventure, its scripts and play. The manual's page is generated from here.

macro_rules! limits {
    ($($title:literal { $($name:ident = $most:expr, $unit:literal, $what:literal;)* })*) => {
        $($(pub const $name: Limit = Limit { most: $most, unit: $unit, what: $what };)*)*

        pub const SECTIONS: &[(&str, &[Limit])] = &[$(($title, &[$($name),*])),*];
    };
}

const MB: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: usize,
    /// What is counted, such as "files". Empty for a size shown in MB.
    unit: &'static str,
    pub what: &'static str,
}

limits! {
    "Files" {
        FILE = 32 * MB, "", "in one file, or one that is imported";
        TEXT = 64 * MB, "", "in all of an adventure's files, and in a pack once unpacked";
        SCRIPTS = 8 * MB, "", "in all of an adventure's scripts";
        PACK = 64 * MB, "", "in a pack";
        FILES = 10_000, "files", "in an adventure";
        LINE = 100_000, "bytes", "in one line of a file, or of an author's command";
        SEPARATORS = 5_000_000, "lines, commas, dots and brackets", "in all of an adventure's files";
        WORKBOOKS = 128 * MB, "", "in all of an adventure's workbooks, once unpacked";
        SHEETS = 200, "sheets", "in all workbooks";
        ROWS = 100_000, "rows", "in all workbooks, not counting empty ones";
        CELLS = 1_000_000, "cells", "in all workbooks, not counting empty rows and columns";
        CELL_TEXT = 32 * MB, "", "of text in the cells of all workbooks";
    }
    "Records" {
        RECORDS = 200_000, "records", "in an adventure";
        FIELDS = 250, "fields", "that an adventure declares";
        KINDS = 40, "kinds", "of record that an adventure declares";
        SPELLS = 150, "spells", "in an adventure";
        WEAPON_TYPES = 30, "types of weapon", "that an adventure declares";
        CHOICES = 1000, "choices", "in one `one_of`";
        INHERITED = 128 * MB, "", "in all records, with what they inherit";
        CREATURES = 500, "monsters", "in one place";
        ITEMS = 10_000, "items", "in one place";
        GROUP = 1000, "members", "in a group";
        CONTAINERS = 100, "containers", "inside each other";
        NESTING = 24, "tables", "inside each other";
        MARKUP = 8, "braces", "inside each other in a text";
        NAME = 500, "characters", "in an id, a name or a synonym";
        DICE = 1000, "dice", "in a roll";
        SIDES = 1_000_000, "sides", "on a die";
    }
    "Scripts" {
        INSTRUCTIONS = 20_000_000, "instructions", "in one command, or in loading";
        SECONDS = 2, "seconds", "in one command, or in loading";
        MEMORY = 128 * MB, "", "of memory for Lua";
        EVENTS = 32, "events", "inside each other";
        RULES = 200, "rules", "registered with `lint`";
        TIMERS = 10_000, "timers", "at once";
        QUESTIONS = 8, "questions", "waiting for an answer";
        MADE = 100_000, "things", "that scripts have created and that can still be reached";
        STATE = 16 * MB, "", "in `state`, timers and changed fields together";
        WRITES = 64 * MB, "", "written to those in one command, or in one simulated fight";
        OUTPUT_LINES = 10_000, "lines", "of output in one command";
        OUTPUT = MB, "", "of output in one command";
    }
    "The simulator" {
        ROUTE = 1000, "rooms", "in a route";
        MATRIX = 250_000, "pairs", "of a weapon and a monster in a matrix";
    }
    "The studio" {
        BRANCHES = 100, "branches", "of play in the studio";
        SNAPSHOTS = 500, "turns", "of a branch that can be gone back to as they were, after an edit has changed how they replay";
    }
    "Play" {
        CHARACTER = 1 << 20, "bytes", "in a character's file";
        ADVENTURES = 1000, "adventures", "on offer in the Main Hall";
        COMMAND = 1000, "characters", "in a line that the player types";
        UNDO_TURNS = 500, "turns", "that UNDO can take back";
        UNDO_GAMES = 10, "games", "left by RESTART or RESTORE that UNDO can go back to";
        UNDO = 128 * MB, "", "kept for UNDO, past which the oldest turns are forgotten";
        HISTORY = 20_000, "commands", "remembered for `/replay` and `/record`";
        TRANSCRIPT = 8 * MB, "", "of one sitting remembered for TRANSCRIPT, past which the rest is left out";
        BUTTONS = 60, "things", "of one sort that have buttons, and as many buttons for each";
        SAVE = 32 * MB, "", "in a save";
        KEPT_GAMES = 9, "games", "kept beside the autosave, past which the shortest is replaced";
    }
}

impl std::fmt::Display for Limit {
    /// Writes, for example, "the limit of 32 MB in one file".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the limit of {} {}", self.amount(), self.what)
    }
}

impl Limit {
    /// The limit with its unit: "32 MB" or "10,000 files".
    pub fn amount(self) -> String {
        if self.unit.is_empty() {
            return format!("{} MB", self.most / MB);
        }
        let digits = self.most.to_string();
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        format!("{} {}", groups.collect::<Vec<_>>().join(","), self.unit)
    }

    /// Checks an amount against the limit. The error is a clause to put after the name of what is
    /// too big.
    pub fn check(self, amount: usize) -> Result<(), String> {
        if amount > self.most { Err(format!("that is past {self}")) } else { Ok(()) }
    }
}
