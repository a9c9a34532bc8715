//! The tutorial, followed step by step.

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
    for block in page.split("```").skip(1).step_by(2) {
        let (label, text) = block.split_once('\n').unwrap();
        match label.split_once(' ') {
            Some(("diff", path)) => {
                let side = |mark: char| {
                    text.lines()
                        .filter_map(|line| line.strip_prefix(mark))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                cave.edit(path, &side('-'), &side('+'));
            }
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
