//! A released name stays. `VARN_BLESS=1 cargo test released` adds new ones to the list, and removes none.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::{Cave, has};

const LIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/released-names.txt");

fn commands(cave: &Cave) -> Vec<String> {
    let help = cave.run(&["--help"], "").out;
    let listed =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

/// Fields, codes, Lua functions, events, message keys and diagnostic codes, each after its heading.
fn names_in_the_reference() -> Vec<String> {
    let mut names = Vec::new();
    for (page, text) in varn_engine::reference::pages() {
        let mut heading = "";
        for line in text.lines() {
            if let Some(title) = line.strip_prefix("## ").or(line.strip_prefix("### ")) {
                heading = title;
            } else if let Some(row) = line.strip_prefix("| `") {
                let name = row.split(['`', '(']).next().unwrap();
                let owner = if page == "tables.md" { heading } else { "" };
                names.push(format!("{page} {owner} {name}").replace("  ", " "));
            } else if let Some((_, shared)) = line.split_once(" It shares ") {
                // A field that several kinds have gets a row under only one of them.
                let shared = shared.split('`').skip(1).step_by(2);
                names.extend(shared.map(|name| format!("{page} {heading} {name}")));
            }
            names.extend(
                line.strip_prefix("### ")
                    .filter(|_| page == "diagnostics.md")
                    .map(|code| format!("{page} {code}")),
            );
        }
    }
    names
}

fn keys(path: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| keys(path, item)).collect(),
        Value::Object(members) if !path.ends_with("values") => members
            .iter()
            .flat_map(|(key, inner)| {
                keys(&format!("{path} {key}"), inner).into_iter().chain([format!("{path} {key}")])
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn json_keys(cave: &Cave) -> Vec<String> {
    cave.write(
        "main.lua",
        "on('after_read', function() error 'no' end) on('power', 'attic', print)",
    );
    cave.write(
        "data/attic.toml",
        "[room.attic]\n[item.note]\nlocation = 'player'\ntext = 'Hello.'",
    );
    let sim = "sim --runs 20 --room gallery";
    let range = "goblin.armor=1..2";
    let calls = [
        ("check", "check".into()),
        ("explore", "explore --steps 300".into()),
        ("sim", "sim --runs 20".into()),
        ("sim --room", sim.into()),
        ("sim --show", "sim --room gallery --show 1".into()),
        ("sim --sweep", format!("{sim} --sweep {range}")),
        ("sim --solve", format!("{sim} --solve {range} --target 0.5")),
        ("sim --route", "sim --runs 20 --route gallery".into()),
        ("sim --matrix", "sim --runs 20 --matrix".into()),
        ("sim --weights", format!("{sim} --weights goblin")),
        ("sim --against", format!("{sim} --against .")),
    ];
    let keys_of = |(name, call): (&str, String)| {
        let run = cave.run(&call.split(' ').chain(["--format", "json"]).collect::<Vec<_>>(), "");
        let mut found =
            keys(&format!("json {name}:"), &serde_json::from_str(&run.out).expect(&run.err));
        // These repeat the keys of one room.
        found.retain(|key| !key.contains(" results ") && !key.contains(" encounters "));
        found.retain(|key| !key.contains("--against: combatants "));
        found
    };
    calls.into_iter().flat_map(keys_of).collect()
}

#[test]
fn every_released_name_is_still_there() {
    let cave = Cave::new();
    let mut present = BTreeSet::from_iter(names_in_the_reference());
    for command in commands(&cave) {
        let help = cave.run(&[&command, "-h"], "").out;
        let flags = help.split([' ', ',', '\n', ']']).filter(|word| word.starts_with("--"));
        present.extend(flags.map(|flag| format!("varn {command} {flag}")));
    }
    present.extend(json_keys(&cave));
    let mut released: BTreeSet<_> =
        fs::read_to_string(LIST).unwrap().lines().map(String::from).collect();
    if std::env::var_os("VARN_BLESS").is_some() {
        released.extend(present.clone());
        fs::write(LIST, released.iter().flat_map(|name| [name, "\n"]).collect::<String>()).unwrap();
    }
    assert_eq!(Vec::from_iter(released.difference(&present)), [""; 0], "these must stay");
    assert_eq!(
        Vec::from_iter(present.difference(&released)),
        [""; 0],
        "new: think twice, then bless"
    );
}

#[test]
fn each_command_has_examples_that_it_accepts_and_is_completed_and_in_the_manual() {
    let cave = Cave::new();
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| cave.run(&["completions", shell], "").out);
    assert!(commands(&cave).len() > 10);
    for command in commands(&cave) {
        let help = cave.run(&[&command, "--help"], "").out;
        let examples = help.split_once("Examples:\n").unwrap().1;
        has(examples, &format!("varn {command}"));
        for example in examples.lines() {
            // In a folder with no adventure, only a call that does not parse gets clap's advice.
            let args: Vec<_> = example.split_whitespace().skip(1).collect();
            let run = crate::support::varn_in(tempfile::tempdir().unwrap().path(), &args, b"");
            assert!(!run.err.contains("try '--help'"), "{example}: {}", run.err);
        }
        scripts.iter().for_each(|script| has(script, &command));
        has(include_str!("../../../docs/cli.md"), &format!("varn {command}"));
    }
}
