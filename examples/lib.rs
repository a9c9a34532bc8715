//! The example adventures of Varn, embedded so that packages and installs carry them.

/// Each file's example, its path inside that, and its text.
pub const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
