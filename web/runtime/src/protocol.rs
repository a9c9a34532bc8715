//! What the page asks, and what it is told.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use varn_engine::PageFrame;

/// The text of each save that has changed, or null for one that is gone.
pub type SaveChanges = BTreeMap<String, Option<String>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Request {
    /// Starts the pack that follows, and gives a `Turn`. The seed is text, since it can be past 2^53.
    Start { seed: String },
    /// Plays a line, and gives a `Turn`.
    Command { line: String, width: usize, saves: BTreeMap<String, Option<String>> },
    /// Starts again as the character in this file, and gives a `Turn`, or the text of what is wrong.
    Visit { seed: String, name: String, bytes: Vec<u8> },
    /// Gives the `Grid` of the rooms that the player has seen.
    Map,
    /// Gives the text of the play so far.
    Transcript,
    /// Replays the transcript `path` among the files that follow as a JSON object of byte lists, and gives what went wrong.
    Replay { path: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Turn<'a> {
    #[cfg_attr(test, ts(type = "PageFrame"))]
    pub frame: PageFrame<'a>,
    /// The text of each save that was written, for the page to store.
    pub written: BTreeMap<String, String>,
    /// The saves in which other games were kept.
    pub kept: Vec<String>,
    /// Why there is no autosave of this turn.
    pub autosave_failure: Option<String>,
    /// The file name of the character who is played.
    pub visitor: Option<String>,
    /// Once the game is won, the player as the text of a character's file.
    pub survivor: Option<String>,
}

#[test]
fn the_front_ends_typescript_is_current() -> std::io::Result<()> {
    use ts_rs::TS;

    let config = ts_rs::Config::new();
    let text = format!(
        "// Generated from the runtime's types by `VARN_BLESS=1 cargo test typescript`.\n\n\
         import type {{ PageFrame }} from \"./engine\";\n\nexport {}\n\nexport {}\n",
        Request::decl(&config),
        Turn::decl(&config),
    );
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/generated/runtime.ts");
    if std::env::var_os("VARN_BLESS").is_some() {
        std::fs::write(path, &text)?;
    }
    assert!(std::fs::read_to_string(path)? == text, "{path} is stale");
    Ok(())
}
