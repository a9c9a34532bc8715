//! A short soak. `cargo bench --bench soak` is the long one.

mod driver;

use crate::support::examples;
use driver::Soak;

#[test]
fn random_play_with_edits_undos_and_restores_keeps_the_world_sound() {
    for (name, files) in examples() {
        let mut soak = Soak::new(name, files, 1);
        (0..1000).for_each(|_| soak.step());
        let done = soak.done;
        assert!(
            done.turns > 50
                && done.checks > 50
                && done.reloads > 0
                && done.undos > 0
                // The Hall refuses SAVE and RESTORE.
                && (done.restores > 0) == (name != "main-hall"),
            "{name}: {done:?}"
        );
    }
}

#[test]
#[should_panic(expected = "broken: planted")]
fn a_broken_invariant_stops_it() {
    let files = crate::support::files("[room.yard]", "state.planted_fault = true");
    let mut soak = Soak::new("yard", files, 1);
    (0..100).for_each(|_| soak.step());
}
