//! `check` against the bare parse of the same TOML, and its growth with ten times the records.
//!
//! Run with `cargo bench --bench check`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use varn_engine::{MemoryFiles, check};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaws {
    None,
    /// A reference to nothing, a misspelt field, an unknown code and bad dice, in turn.
    Errors,
    /// Dice without their quotes, and the like.
    Syntax,
    Warnings,
}

/// A corridor of rooms, each with a monster, its weapon and an item.
fn adventure(records: usize, flaws: Flaws) -> String {
    let (mut text, rooms) = (String::from("start = \"room_0\"\n"), records / 4);
    for n in 0..rooms {
        let [room, monster, weapon, item] = match flaws {
            Flaws::None => ["", "", "", ""].map(String::from),
            Flaws::Errors => [
                format!("like = \"rom_{n}\""),
                "armour = 1".into(),
                "ammo_refill_code = \"hlaf\"".into(),
                "heals = \"1d\"".into(),
            ],
            Flaws::Syntax => {
                ["dark = False", "natural_damage = 1d4", "far_damage = 0,5", "heals = 1d4"]
                    .map(String::from)
            }
            Flaws::Warnings => {
                ["dark = true", "parry_odds = 60", "far_odds = -30", "allow = [\"outlier\"]"]
                    .map(String::from)
            }
        };
        let north = if n + 1 == rooms { "@exit".into() } else { format!("room_{}", n + 1) };
        let _ = write!(
            text,
            "[room.room_{n}]\nname = \"Room {n}\"\ndescription = \"Bare stone, much like the last one.\"\nlength = 20\n\
             exits = {{ north = \"{north}\", south = \"room_{}\" }}\n{room}\n\
             [monster.orc_{n}]\nlocation = \"room_{n}\"\nhardiness = 12\nagility = 10\nweapon = \"axe_{n}\"\ntravel_code = \"close\"\n{monster}\n\
             [weapon.axe_{n}]\ntype = \"axe\"\ndamage = \"1d8\"\nweight = 5\n{weapon}\n\
             [item.coin_{n}]\ndescription = \"Worn smooth.\"\nlocation = \"room_{n}\"\nvalue = 10\n{item}\n",
            n.saturating_sub(1)
        );
    }
    text
}

/// The least of several runs, in milliseconds, since whatever else the machine does only adds.
fn fastest(runs: usize, work: impl Fn()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..runs).map(once).fold(f64::INFINITY, f64::min)
}

/// Milliseconds, and the most megabytes of heap held at once.
fn checking(records: usize, flaws: Flaws, runs: usize) -> (f64, f64) {
    let files = MemoryFiles::from_iter([("adventure.toml", adventure(records, flaws))]);
    let held = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let expected = if flaws == Flaws::None { 0 } else { records };
    let time = fastest(runs, || assert_eq!(check(&files).diagnostics.len(), expected));
    (time, (HEAP.peak_usage() - held) as f64 / 1e6)
}

fn main() {
    let text = adventure(10_000, Flaws::None);
    let parse = fastest(15, || assert!(black_box(toml::de::DeTable::parse(&text)).is_ok()));
    let more = adventure(100_000, Flaws::None);
    let growth = fastest(4, || assert!(black_box(toml::de::DeTable::parse(&more)).is_ok())) / parse;
    println!(
        "bare parse of 10,000 records: {parse:.1} ms; ten times the records: {growth:.1} times the time"
    );
    for flaws in [Flaws::None, Flaws::Errors, Flaws::Syntax, Flaws::Warnings] {
        let ((time, heap), (more_time, more_heap)) =
            (checking(10_000, flaws, 15), checking(100_000, flaws, 4));
        println!(
            "flaws {:<9}{time:6.1} ms, {:4.1} times the parse, {heap:.0} MB; ten times the records: {:4.1} times the time, {:4.1} times the memory",
            format!("{flaws:?}:"),
            time / parse,
            more_time / time,
            more_heap / heap,
        );
    }
}
