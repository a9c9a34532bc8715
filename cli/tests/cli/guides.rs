//! The tutorial and the guide to balancing, followed step by step.

use crate::support::{Cave, has};

/// A block named for a file is added to it, a `diff` block changes a line, and a `play` block is typed
/// into one game, whose replies must hold the block's other lines.
#[test]
fn the_tutorial_works_as_written() {
    let cave = Cave::new();
    let page = include_str!("../../../docs/tutorial.md").replace("\r\n", "\n");
    let mut game = crate::watching::Piped::start(&cave, &["play", "--watch", "--seed", "1"]);
    game.until("Exits:");
    let mut steps = 0;
    for (label, text) in blocks(&page) {
        match label.split_once(' ') {
            Some(("diff", path)) => apply(&cave, path, text),
            Some(("toml" | "lua", path)) => cave.write(path, &(cave.read(path) + "\n" + text)),
            Some(("text", "play")) => {
                for line in text.lines().filter(|line| !line.is_empty() && *line != "...") {
                    line.strip_prefix("> ").into_iter().for_each(|command| game.send(command));
                    game.until(line);
                }
            }
            Some(("text", "check")) => has(&cave.run(&["check"], "").out, text.trim_end()),
            _ => continue,
        }
        steps += 1;
    }
    assert!(steps > 10);
    assert_eq!(cave.run(&["check", "--deny-warnings"], "").status, 0);
    has(&cave.run(&["test"], "").out, "2 passed, 0 failed");
}

/// A `console` block is a call, and lines that it must print.
#[test]
fn the_guide_to_balancing_gives_the_figures_that_it_shows() {
    let tower = Cave::with(&["--from", "watchtower"]);
    let mut calls = 0;
    for (label, text) in blocks(&include_str!("../../../docs/balancing.md").replace("\r\n", "\n")) {
        if let Some(path) = label.strip_prefix("diff ") {
            apply(&tower, path, text);
            continue;
        }
        let (call, shown) = text.strip_prefix("$ varn ").unwrap().split_once('\n').unwrap();
        let printed = tower.run(&call.split(' ').collect::<Vec<_>>(), "").out;
        shown.split("...\n").for_each(|part| has(&printed, part));
        calls += 1;
    }
    assert!(calls > 4);
}

fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn apply(cave: &Cave, path: &str, diff: &str) {
    let side = |mark: char| {
        diff.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>().join("\n")
    };
    cave.edit(path, &side('-'), &side('+'));
}
