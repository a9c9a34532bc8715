//! The engine's tests, in one binary so that they link once.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

mod architecture;
mod check;
mod combat;
mod docs;
mod explore;
mod import;
mod library;
mod map;
mod parser;
mod reload;
mod sandbox;
mod saves;
mod scripting;
mod sim;
mod spreadsheets;
mod story;
mod story_library;
mod support;
mod tactical;
mod transcripts;
mod world;
