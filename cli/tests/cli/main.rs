//! The real `varn` binary, through pipes and through a terminal, in one test binary.
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test fails by panicking"
)]

mod architecture;
mod characters;
mod checking;
mod commands;
#[path = "../../../engine/tests/engine/import/disk_image.rs"]
mod disk_image;
mod explain;
mod explore;
mod guides;
mod json;
mod kills;
#[cfg(unix)]
mod links;
mod lsp;
mod map;
mod names;
mod pack;
mod release;
mod saves;
mod sim;
mod support;
#[cfg(unix)]
mod terminal;
mod watching;
#[cfg(unix)]
mod window;
mod workbooks;
