//! A million random commands in the examples, with edits, undos and restores, and the heap after each tenth.
//!
//! `cargo bench --bench soak [-- COMMANDS [SEED]]`.

#![allow(clippy::unwrap_used, reason = "a soak fails by panicking")]

#[path = "../tests/engine/soak/driver.rs"]
mod driver;

use std::collections::BTreeSet;

use driver::{Done, Soak};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let commands = numbers.next().unwrap_or(1_000_000);
    let seed = numbers.next().unwrap_or(1);
    let start = |name| Soak::new(name, varn_examples::files_of(name).collect(), seed);
    let names = BTreeSet::from_iter(varn_examples::FILES.iter().map(|file| file.0));
    let mut soaks: Vec<Soak> = names.into_iter().map(start).collect();
    for tenth in 1..=10 {
        HEAP.reset_peak_usage();
        for _ in 0..commands / 10 / soaks.len() as u64 {
            soaks.iter_mut().for_each(Soak::step);
        }
        let now = HEAP.current_usage_as_mb();
        let peak = HEAP.peak_usage_as_mb();
        println!("{tenth:2}0%: {now:.1} MB of heap, and at most {peak:.1}");
    }
    let all = |count: fn(&Done) -> u64| soaks.iter().map(|soak| count(&soak.done)).sum::<u64>();
    println!(
        "{} commands, {} turns, {} edits, {} reloads, {} undos, {} restores, {} checks of the world",
        all(|done| done.commands),
        all(|done| done.turns),
        all(|done| done.edits),
        all(|done| done.reloads),
        all(|done| done.undos),
        all(|done| done.restores),
        all(|done| done.checks),
    );
}
