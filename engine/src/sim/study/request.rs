//! What a study is asked.

use super::error::Error;
use super::matrix::MatrixPlan;
use super::wording::printable;
use crate::sim::{Adventure, Encounter, Narration, Options, Route};

/// What to find out, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// What to find out.
    pub question: Question,
    /// The id of the room to fight in. A sweep or a search may leave it out if only one room has a fight.
    pub room: Option<String>,
    /// Fights in a row, to ask the question of in place of a room. A matrix pays it no heed.
    pub route: Option<Route>,
    /// How to run each simulation. [`Findings::to_html`](super::Findings::to_html) needs `charts`.
    pub options: Options,
    /// The adventure's path, for the `varn sim` commands that reports suggest. The default is `.`.
    pub path: String,
    /// Times the work. With the default, everything takes 0 seconds.
    pub clock: Clock,
    /// Whether, from format 2, to try the other stock policies too, and tell of one that does much
    /// better. The default is `true`.
    pub tries_other_policies: bool,
}

/// What a study finds out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// How the room's fight or the route goes or, with neither, how all the fights rank.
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
    /// Each weapon against each monster, in the request's room or else the start room.
    Matrix {
        /// Ids with commas between, or `field=value`. With none, it is every weapon.
        weapons: Option<String>,
        /// Likewise. With none, it is every monster that may be an enemy.
        monsters: Option<String>,
    },
    /// What one more point of each number of the record with this id is worth.
    Weights(String),
}

/// Gives the seconds since any fixed moment. The caller supplies it, since the simulator has no clock.
pub type Clock = fn() -> f64;

impl Default for Request {
    fn default() -> Self {
        Self {
            question: Question::default(),
            room: None,
            route: None,
            options: Options::default(),
            path: ".".into(),
            clock: || 0.0,
            tries_other_policies: true,
        }
    }
}

impl Request {
    /// Narrates the one fight that has this seed, in the request's room and under its policy.
    pub fn narrate(&self, adventure: &Adventure, seed: u64) -> Result<Narration, Error> {
        let encounter = match &self.question {
            Question::Matrix { weapons, monsters } => {
                MatrixPlan::new(adventure, self, weapons.as_deref(), monsters.as_deref())?
                    .only_encounter()?
            }
            _ => self.encounter(adventure, "--show")?,
        };
        Ok(encounter.narrate(&self.options.policy, seed).map_err(|fault| fault.diagnostic)?)
    }

    /// The route or room that was named, or else the adventure's only encounter. `flag` is what needs one.
    pub(super) fn encounter(&self, adventure: &Adventure, flag: &str) -> Result<Encounter, Error> {
        if let Some(route) = &self.route {
            return Ok(route.encounter(adventure)?);
        }
        if let Some(room) = &self.room {
            return Ok(adventure.encounter(room)?);
        }
        let mut all = adventure.encounters();
        if all.len() == 1 {
            return Ok(all.remove(0));
        }
        Err(Error::bad_request(format!(
            "{flag} needs --room or --route; `varn sim` alone lists the rooms with fights"
        )))
    }

    /// The arguments with which `varn sim` runs the same fights again. `flags` choose the encounter.
    pub(super) fn arguments(&self, flags: &str, overrides: &[String]) -> String {
        let policy = &self.options.policy;
        let usual_policy =
            self.route.as_ref().and_then(|route| route.policy.as_deref()).unwrap_or("default");
        let mut words = Vec::new();
        words.extend((self.path != ".").then(|| shell_quoted(&self.path)));
        words.push(flags.into());
        words
            .extend((policy != usual_policy).then(|| format!("--policy {}", shell_quoted(policy))));
        words.extend(overrides.iter().map(|text| format!("--set {}", shell_quoted(text))));
        words.join(" ")
    }
}

impl Encounter {
    /// The flags that choose it in `varn sim`.
    pub(super) fn flags(&self) -> String {
        let name = |id| self.adventure.model.directory.name(id);
        match (&self.itinerary, self.pairing) {
            (Some(itinerary), _) => route_flag(&itinerary.route.name),
            (_, Some(pairing)) => format!(
                "--matrix --room {} --weapons {} --monsters {}",
                self.room(),
                name(pairing.weapon),
                name(pairing.monster)
            ),
            _ => format!("--room {}", self.room()),
        }
    }

    /// What reports call it: its room's id, or its route's name.
    pub(super) fn label(&self) -> String {
        self.itinerary
            .as_ref()
            .map_or(self.room().into(), |itinerary| printable(&itinerary.route.name))
    }
}

pub fn route_flag(name: &str) -> String {
    let is_list = name.split(',').all(|room| shell_quoted(room) == room);
    format!("--route {}", if is_list { name.into() } else { shell_quoted(name) })
}

fn shell_quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "._-+=/".contains(c));
    if is_plain { word.into() } else { crate::text::as_argument(&printable(word)) }
}
