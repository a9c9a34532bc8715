//! A short, seeded run of the fuzz targets, and every input with which a long run has broken one.

mod targets;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::support::property_config;
use targets::TARGETS;

#[test]
fn each_target_takes_its_seeds_and_mutations_of_them() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        seeds.iter().for_each(|seed| (target.run)(seed));
        let edits =
            prop::collection::vec((any::<Index>(), any::<Index>(), 0..6_usize, 0..6_usize), 1..4);
        let run = |(seed, edits): (Index, Vec<(Index, Index, usize, usize)>)| {
            let original = seed.get(&seeds);
            let mut bytes = original.clone();
            // Each edit puts a few bytes from elsewhere in the seed in place of a few others.
            for (at, from, cut, pasted) in edits {
                let at = at.index(bytes.len() + 1);
                let from = from.index(original.len());
                bytes.splice(
                    at..(at + cut).min(bytes.len()),
                    original[from..].iter().take(pasted).copied(),
                );
            }
            (target.run)(&bytes);
            Ok(())
        };
        let outcome = TestRunner::new(property_config(40)).run(&(any::<Index>(), edits), run);
        assert!(outcome.is_ok(), "{}: {outcome:?}", target.name);
    }
}

/// A file's name starts with its target's.
#[test]
fn what_once_broke_a_target_no_longer_does() {
    let findings =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/findings")).unwrap();
    for file in findings.map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let target = TARGETS.iter().find(|target| name.starts_with(target.name)).unwrap();
        println!("{name}");
        (target.run)(&std::fs::read(file.path()).unwrap());
    }
}
