//! Code that uses every public item of each release. It is never run: the test is that it compiles.
//!
//! An error in one of these files means that a program built on that release would break too.
#![allow(unused, clippy::all, reason = "generated code")]

include!("../fixtures/api-0.1.0.rs");
