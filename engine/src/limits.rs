//! Every limit on an adventure and its scripts. The manual's page is generated from here.
//!
//! They count work and never time, so a replay meets them too.

macro_rules! limits {
    ($($name:ident = $most:expr, $unit:literal, $what:literal;)*) => {
        $(pub const $name: Limit = Limit { most: $most, unit: $unit, what: $what };)*
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

const MB: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: usize,
    /// With none, it counts bytes.
    unit: &'static str,
    pub what: &'static str,
}

limits! {
    FILE = 32 * MB, "", "in one file";
    TEXT = 64 * MB, "", "in all of an adventure's files, and in a pack once unpacked";
    SCRIPTS = 8 * MB, "", "in all of an adventure's scripts";
    PACK = 64 * MB, "", "in a pack";
    FILES = 10_000, "files", "in an adventure";
    LINE = 100_000, "bytes", "in one line of a file";
    SEPARATORS = 5_000_000, "lines, commas, dots and brackets", "in all of an adventure's files";
    RECORDS = 200_000, "records", "in an adventure";
    CONTAINERS = 100, "containers", "inside each other";
}

impl std::fmt::Display for Limit {
    /// "the limit of 32 MB in one file".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the limit of {} {}", self.amount(), self.what)
    }
}

impl Limit {
    /// "32 MB" or "10,000 files".
    pub fn amount(self) -> String {
        if self.unit.is_empty() {
            return format!("{} MB", self.most / MB);
        }
        let digits = self.most.to_string();
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        format!("{} {}", groups.collect::<Vec<_>>().join(","), self.unit)
    }
}
