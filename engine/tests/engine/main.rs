//! The engine's tests, in one binary so that they link once.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

mod abandoned;
mod architecture;
mod buttons;
mod characters;
mod check;
mod combat;
mod declared;
mod docs;
mod editor;
mod explore;
mod fix;
mod formats;
mod frozen;
mod fuzz;
mod hall;
mod import;
mod library;
mod limits;
mod lint;
mod made_things;
mod map;
mod own_rules;
mod pack;
mod parser;
mod ports;
mod release;
mod released_api;
mod reload;
mod sandbox;
mod saves;
mod scripting;
mod sense;
mod sim;
mod skipping;
mod soak;
mod spreadsheets;
mod stories;
mod story;
mod story_library;
mod studio;
mod support;
mod table;
mod tactical;
mod testers;
mod timers;
mod transcripts;
mod view;
mod world;
