//! `varn explore`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Cave, has};

const CURSE: &str = "\non('after_get', 'bell', function() state.curse.depth = 1 end)\n";

#[test]
fn it_reaches_all_of_a_new_adventure_and_its_walkthrough_wins_when_piped_to_play() {
    let cave = Cave::new();
    let run = cave.run(&["explore", "--seed", "4", "--steps", "3000", "--format", "json"], "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let found: Value = serde_json::from_str(&run.out).unwrap();
    let keys = ["won", "seed", "rooms_reached", "rooms_not_reached", "handlers_not_run", "errors"];
    assert_eq!(json!(keys.map(|key| &found[key])), json!([true, 4, 3, [], [], []]));
    let lines = found["walkthrough"].as_array().unwrap().iter();
    let input: String = lines.map(|line| format!("{}\n", line.as_str().unwrap())).collect();
    has(&cave.run(&["play", "--seed", "4"], &input).out, "*** You have won ***");
}

#[test]
fn an_error_fails_the_run_and_is_saved_as_a_test_that_passes_once_it_is_mended() {
    let cave = Cave::new();
    let script = cave.read("main.lua");
    cave.write("main.lua", &(script.clone() + CURSE));
    cave.write("tests/explore-error-1.transcript", "format 1\nseed 1\n...\n");
    let explore = || cave.run(&["explore", "--steps", "1000", "--save"], "");
    let run = explore();
    assert_eq!(run.status, 1);
    has(&run.out, &format!("main.lua:{}:", script.lines().count() + 2));
    has(&run.out, "  get village bell\n");
    has(&run.out, "no win found");
    has(&run.out, "There may still be one.");
    assert_eq!(run.err, "Wrote tests/explore-error-2.transcript.\n");
    has(&explore().err, "explore-error-2.transcript has this error already");
    has(&cave.run(&["test"], "").out, "FAILED tests/explore-error-2.transcript");

    cave.write("main.lua", &script);
    assert_eq!(explore().err, "Wrote tests/explore-win-1.transcript.\n");
    has(&cave.run(&["test"], "").out, "4 passed, 0 failed");
}

#[test]
fn a_wrong_call_or_a_broken_adventure_is_refused() {
    let cave = Cave::new();
    let run = cave.run(&["explore", "--steps", "0"], "");
    assert_eq!(run.status, 2);
    has(&run.err, "a whole number from 1");
    cave.write("main.lua", "on(");
    let run = cave.run(&["explore", "--format", "json"], "");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    has(&run.err, "main.lua:1");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_so_far() {
    use std::process::{Command, Stdio};

    let cave = Cave::new();
    let mut command = Command::new(crate::support::VARN);
    command.args(["explore", "--steps", "999999999999"]).current_dir(&cave.root);
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    has(&String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap(), "Interrupted after");
}

#[test]
fn the_manuals_example_gives_the_report_that_it_shows() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/exploring.md");
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let block =
        |language| page.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
    let cave = Cave::new();
    fs::remove_dir_all(cave.path("data")).unwrap();
    cave.write("adventure.toml", block("toml\n"));
    cave.write("main.lua", block("lua\n"));
    // The count of steps follows every detail of the search.
    let without_steps = |report: &str| {
        let (body, summary) = report.split_once("After ").unwrap();
        format!("{body}{}", summary.split_once(':').unwrap().1)
    };
    let report = cave.run(&["explore", "--steps", "1000"], "").out;
    assert_eq!(without_steps(&report), without_steps(block("report\n")));
}
