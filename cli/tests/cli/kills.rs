//! The process is killed while it saves. `VARN_KILLS=200` makes it the long trial.

use std::fs;
use std::time::Duration;

use rand::RngExt;

use crate::support::{Cave, has};
use crate::watching::Piped;

/// Enough `state` that most of the time goes in writing it.
const COUNTER: &str = "state.count = 0
state.ballast = ('x'):rep(300000)
command('count', function() state.count = state.count + 1; say('At ' .. state.count .. '.') end)";

#[test]
fn a_kill_while_saving_loses_no_save() {
    let kills = std::env::var("VARN_KILLS").map_or(12, |kills| kills.parse().unwrap());
    let cave = Cave::new();
    let mut dice = rand_pcg::Pcg32::new(1, 1);
    cave.write("main.lua", COUNTER);
    has(&cave.run(&["play"], "count\nsave\n").out, "Saved");
    let mut confirmed = 1;
    let mut mid_write = 0;
    for _ in 0..kills {
        let mut play = Piped::start(&cave, &["play"]);
        play.send(&("restore\n".to_owned() + &"count\nsave\n".repeat(200)));
        play.until("Saved");
        std::thread::sleep(Duration::from_micros(dice.random_range(0..40_000)));
        confirmed += 1 + play.kill().matches("Saved").count();

        let shown = cave
            .run(&["play"], "restore autosave\nrestore\n/lua say('<' .. state.count .. '>')\n")
            .out;
        assert!(!shown.contains("damaged"), "{shown}");
        let count: usize = shown.rsplit(['<', '>']).nth(1).unwrap().parse().unwrap();
        // The kill may fall between a save and the word of it.
        assert!((confirmed..=confirmed + 1).contains(&count), "{count} after {confirmed}");
        confirmed = count;
        for entry in fs::read_dir(cave.path("saves")).unwrap().map(Result::unwrap) {
            if entry.file_name().to_string_lossy().starts_with(".draft-") {
                fs::remove_file(entry.path()).unwrap();
                mid_write += 1;
            }
        }
    }
    println!("{kills} kills, {mid_write} of them with a file half written, in {confirmed} saves");
}
