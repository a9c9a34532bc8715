//! `varn play --format json`.

use serde_json::Value;

use crate::support::{Cave, WEAPONS, has};
use crate::watching::Piped;

#[test]
fn the_opening_and_each_line_get_one_object_with_the_same_words_as_the_text() {
    let cave = Cave::new();
    let commands = ["north", "", "approach. approach", "/lua nothing()", "/sim 4", "quit"];
    let input = commands.join("\n") + "\n";
    let out = cave.run(&["play", "--seed", "1", "--format", "json"], &input).out;
    let frames: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(frames.len(), 1 + commands.len());

    let mut text = String::new();
    for (frame, command) in frames.iter().zip([None].into_iter().chain(commands.map(Some))) {
        text.extend(command.map(|command| format!("\n> {command}\n")));
        let lines = frame["lines"].as_array().unwrap();
        text.extend(lines.iter().map(|line| format!("{}\n", line["text"].as_str().unwrap())));
    }
    assert_eq!(text, cave.run(&["play", "--seed", "1"], &input).out);

    assert_eq!(frames[0]["lines"][0]["style"], "heading");
    assert_eq!(frames[1]["scene"]["combatants"][0]["id"], "goblin");
    assert_eq!((&frames[1]["turn"], &frames[1]["ending"]), (&1.into(), &Value::Null));
    assert_eq!(frames[3]["events"][0]["kind"], "approached");
    assert_eq!(frames[4]["diagnostics"][0]["code"], "lua-error");
}

#[test]
fn a_reload_comes_with_the_next_line() {
    let cave = Cave::new();
    let mut play = Piped::start(&cave, &["play", "--watch", "--format", "json"]);
    play.until("\n");
    cave.edit(WEAPONS, "1d8", "10d8");
    play.send("status");
    let line = play.until("\n");
    let frame: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(frame["receipts"][0]["changes"][0]["fields"][0]["after"], "10d8");
    has(&line, "Weapon: sword, 10d8");
}
