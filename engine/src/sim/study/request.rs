//! What a study is asked.

use super::error::Error;
use super::wording::printable;
use crate::sim::{Adventure, Encounter, Narration, Options};

/// What to find out, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What to find out.
    pub question: Question,
    /// The id of the room to fight in. A sweep or a search may leave it out if only one room has a fight.
    pub room: Option<String>,
    /// How to run each simulation. [`Findings::to_html`](super::Findings::to_html) needs `charts`.
    pub options: Options,
    /// The adventure's path, for the `varn sim` commands that reports suggest. The default is `.`.
    pub path: String,
    /// Times the work. With the default, everything takes 0 seconds.
    pub clock: Clock,
}

/// What a study finds out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// How the room's fight goes or, with no room, how all the fights rank.
    #[default]
    WinRate,
    /// The win rate at each value of a range, such as `rat.hardiness=8..16`. Two ranges make a grid.
    Sweep(Vec<String>),
    /// The value in a range whose win rate is nearest to a target.
    Solve {
        /// As for a sweep.
        range: String,
        /// From 0 to 1. With none, it is the middle of the room's `win_rate`.
        target: Option<f64>,
    },
}

/// Gives the seconds since any fixed moment. The caller supplies it, since the simulator has no clock.
pub type Clock = fn() -> f64;

impl Default for Request {
    fn default() -> Self {
        Self {
            question: Question::default(),
            room: None,
            options: Options::default(),
            path: ".".into(),
            clock: || 0.0,
        }
    }
}

impl Request {
    /// Narrates the one fight that has this seed, in the request's room and under its policy.
    pub fn narrate(&self, adventure: &Adventure, seed: u64) -> Result<Narration, Error> {
        let encounter = self.encounter(adventure, "--show")?;
        Ok(encounter.narrate(&self.options.policy, seed).map_err(|fault| fault.diagnostic)?)
    }

    /// The room that was named, or else the adventure's only encounter. `flag` is what needs one.
    pub(super) fn encounter(&self, adventure: &Adventure, flag: &str) -> Result<Encounter, Error> {
        if let Some(room) = &self.room {
            return Ok(adventure.encounter(room)?);
        }
        let mut all = adventure.encounters();
        if all.len() == 1 {
            return Ok(all.remove(0));
        }
        Err(Error::bad_request(format!(
            "{flag} needs --room; `varn sim` alone lists the rooms with fights"
        )))
    }

    /// The arguments with which `varn sim` runs the same fights again.
    pub(super) fn arguments(&self, room: &str, overrides: &[String]) -> String {
        let policy = &self.options.policy;
        let mut words = Vec::new();
        words.extend((self.path != ".").then(|| shell_quoted(&self.path)));
        words.push(format!("--room {room}"));
        words.extend((policy != "default").then(|| format!("--policy {}", shell_quoted(policy))));
        words.extend(overrides.iter().map(|text| format!("--set {}", shell_quoted(text))));
        words.join(" ")
    }
}

fn shell_quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "._-+=/".contains(c));
    if is_plain { word.into() } else { format!("'{}'", printable(word).replace('\'', r"'\''")) }
}
