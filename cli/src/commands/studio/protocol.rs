//! What the page asks, and the parts of the board that it is sent.

use serde::{Deserialize, Serialize};
use varn_engine::studio::{BranchSummary, CellEdit, FightView, Located};
use varn_engine::{Line, PageFrame};

/// The answer as JSON, or why the request is refused.
pub type Answer = Result<serde_json::Value, String>;

pub fn answer(value: impl Serialize) -> Answer {
    serde_json::to_value(value).map_err(|error| error.to_string())
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Request {
    /// Waits until there is something that the page has not seen, and gives an `Update`.
    Update {
        version: u64,
        log: u64,
        entries: usize,
    },
    Command {
        line: String,
    },
    Sheet {
        kind: String,
        is_whole: bool,
    },
    /// Gives the new stamp of the files.
    Edit {
        #[cfg_attr(test, ts(type = "CellEdit"))]
        edit: CellEdit,
    },
    UndoEdit,
    /// From now on, every fight is simulated after each save.
    WatchBalance,
    StopBalance,
    Variables {
        fighters: Vec<String>,
    },
    Curve {
        curve: CurveRequest,
    },
    Matrix {
        weapons: String,
        monsters: String,
    },
    StopStudy,
    ListTests,
    RunTest {
        path: String,
    },
    /// `stamp` is that of the result which the author has read.
    Accept {
        path: String,
        stamp: String,
    },
    #[serde(untagged)]
    Game(GameRequest),
}

/// A request that needs the running game.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum GameRequest {
    Map,
    Inspect {
        search: String,
        id: String,
    },
    Steps {
        branch: u32,
    },
    GoTo {
        branch: u32,
        step: usize,
    },
    GoToReplay {
        branch: u32,
    },
    NewGame,
    Compare {
        branch: u32,
    },
    Keep {
        branch: u32,
        name: String,
    },
    /// With no `base64`, `name` is the path of one of the adventure's tests.
    Open {
        name: String,
        base64: Option<String>,
    },
    Remove {
        branch: u32,
    },
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CurveRequest {
    pub fight: FightName,
    pub id: String,
    pub field: String,
    pub range: String,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightName {
    /// A room's id, or a route's name.
    pub name: String,
    pub is_route: bool,
}

/// One part of the board. A page is sent the parts that have changed.
#[derive(Serialize)]
#[serde(tag = "part", content = "value", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Part<'a> {
    Game(Box<GamePart<'a>>),
    Files(FilesPart),
    /// The last edit that can be undone, in words.
    LastEdit(Option<String>),
    Chance(Option<Chance>),
    Balance(Balance),
    Study(Study),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GamePart<'a> {
    pub title: String,
    #[cfg_attr(test, ts(type = "PageFrame"))]
    pub frame: PageFrame<'a>,
    #[cfg_attr(test, ts(type = "FightView | null"))]
    pub fight: Option<FightView>,
    #[cfg_attr(test, ts(type = "BranchSummary[]"))]
    pub branches: Vec<BranchSummary>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FilesPart {
    pub stamp: String,
    /// Whether the game cannot use them.
    pub is_broken: bool,
    #[cfg_attr(test, ts(type = "Located[]"))]
    pub problems: Vec<Located>,
    pub errors: usize,
    pub warnings: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogEntry<'a> {
    pub command: Option<&'a str>,
    #[cfg_attr(test, ts(type = "Line[]"))]
    pub lines: &'a [Line],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Update<'a> {
    pub version: u64,
    #[cfg_attr(test, ts(type = "Part[]"))]
    pub parts: Vec<&'a serde_json::Value>,
    /// It changes when the log is replaced.
    pub log: u64,
    /// How many of the page's entries still hold.
    pub kept: usize,
    #[cfg_attr(test, ts(type = "LogEntry[]"))]
    pub entries: &'a [serde_json::Value],
}

/// A win rate, with its 95% interval.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub runs: u64,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chance {
    pub rate: Option<Rate>,
    pub is_running: bool,
    pub failure: Option<String>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    pub done: u64,
    pub total: u64,
    pub is_running: bool,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Balance {
    pub work: Work,
    pub fights: Vec<FightBalance>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightBalance {
    pub fight: FightName,
    pub target: Option<(f64, f64)>,
    pub rate: Option<Rate>,
    /// `too hard`, `on target` or `too easy`.
    pub standing: Option<String>,
    /// Before the last save, if the change since is more than chance.
    pub before: Option<f64>,
    /// Their ids, the enemies first.
    pub fighters: Vec<String>,
    pub legs: Vec<Leg>,
    pub cautions: Vec<String>,
}

/// One room of a route.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leg {
    pub room: String,
    /// From the route's start.
    pub win_rate: f64,
    pub mean_health: Option<f64>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Study {
    pub work: Work,
    pub failure: Option<String>,
    pub curve: Option<Curve>,
    pub matrix: Option<Matrix>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Curve {
    pub request: CurveRequest,
    /// A value with which the adventure does not load never gets a rate.
    pub points: Vec<(String, Option<Rate>)>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Matrix {
    pub weapons: Vec<String>,
    pub monsters: Vec<String>,
    /// For each monster, the win rate with each weapon and whether that is the best.
    pub cells: Vec<Vec<(f64, bool)>>,
    /// Whether the files have changed since.
    pub is_stale: bool,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestResult {
    pub path: String,
    pub differences: Vec<TestDifference>,
    #[cfg_attr(test, ts(type = "Located[]"))]
    pub failures: Vec<Located>,
    pub stamp: String,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestDifference {
    pub line: usize,
    pub command: Option<String>,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

impl Rate {
    pub fn of(summary: &varn_engine::sim::Summary) -> Self {
        let (low, high) = summary.interval(summary.wins);
        Self { value: summary.win_rate(), low, high, runs: summary.runs }
    }
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;

    #[test]
    fn the_front_ends_typescript_is_current() -> std::io::Result<()> {
        let config = Config::new().with_large_int("number");
        macro_rules! declarations {
            ($($name:ty),*) => { [$(format!("\nexport {}\n", <$name>::decl(&config))),*].concat() };
        }
        let text = "// Generated from the studio's types by `VARN_BLESS=1 cargo test typescript`.\n\n\
            import type { BranchSummary, CellEdit, FightView, Line, Located, PageFrame } from \"./engine\";\n"
            .to_owned()
            + &declarations!(Request, GameRequest, CurveRequest, FightName, Part<'_>, GamePart<'_>, FilesPart, LogEntry<'_>, Update<'_>)
            + &declarations!(Rate, Chance, Work, Balance, FightBalance, Leg, Study, Curve, Matrix, TestResult, TestDifference);
        let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/src/generated/studio.ts");
        if std::env::var_os("VARN_BLESS").is_some() {
            std::fs::write(path, &text)?;
        }
        assert!(std::fs::read_to_string(path)? == text, "{path} is stale");
        Ok(())
    }
}
