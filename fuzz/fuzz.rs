//! Runs the target that `TARGET` names under libFuzzer, after writing its seeds into `CORPUS`.
#![no_main]

#[path = "../engine/tests/engine/fuzz/targets.rs"]
mod targets;

use std::sync::LazyLock;
use std::{env, fs};

static RUN: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = env::var("TARGET").unwrap_or_default();
    let Some(target) = targets::TARGETS.iter().find(|target| target.name == name) else {
        panic!("name one of {:?}", targets::TARGETS.map(|target| target.name));
    };
    for (number, seed) in (target.seeds)().into_iter().enumerate() {
        env::var("CORPUS")
            .iter()
            .for_each(|corpus| fs::write(format!("{corpus}/seed-{number}"), &seed).unwrap());
    }
    target.run
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&RUN), |bytes: &[u8]| RUN(bytes));
