//! Commands that a player can give without typing.

use serde::Serialize;

/// The ordinary commands that fit the moment. They go by what things are, and never by what scripts
/// do with them, so they give no puzzle away.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Buttons {
    /// The answers to an open question.
    pub answers: Vec<Button>,
    /// In a fight: what to do about the enemy at hand.
    pub fight: Vec<Button>,
    /// The ways out.
    pub exits: Vec<Button>,
    /// The monsters in sight.
    pub people: Vec<Menu>,
    /// The items in sight.
    pub things: Vec<Menu>,
    /// What the room's description mentions, and its list of things leaves out.
    pub scenery: Vec<Menu>,
    /// What the player carries.
    pub carried: Vec<Menu>,
    /// Commands that name no thing, the most used first.
    pub general: Vec<Button>,
}

/// One command.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Button {
    /// What it is called, such as `Take`.
    pub label: String,
    /// The line that it types, such as `get brass lamp`.
    pub command: String,
}

/// The commands for one thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Menu {
    /// The thing's id.
    pub id: String,
    /// What it is called, such as `3 rats`.
    pub label: String,
    /// The words that name it in a command.
    pub words: String,
    /// The most used first.
    pub buttons: Vec<Button>,
}

impl Button {
    pub(crate) fn new(label: impl Into<String>, command: impl Into<String>) -> Self {
        Self { label: label.into(), command: command.into() }
    }
}
