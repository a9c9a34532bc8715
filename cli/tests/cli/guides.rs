//! The tutorial and the guides to balancing, followed step by step.

use std::fs;
use std::io::{Cursor, Write};

use crate::support::{Cave, has, varn_in};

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
    has(&cave.run(&["test"], "").out, "3 passed, 0 failed");
}

#[test]
fn the_guide_to_balancing_gives_the_figures_that_it_shows() {
    let tower = Cave::with(&["--from", "watchtower"]);
    follow(&tower, include_str!("../../../docs/balancing.md"));
}

#[test]
fn the_guide_to_a_bestiary_gives_the_figures_that_it_shows() {
    let road = Cave::with(&["--from", "barrow-road"]);
    assert_eq!(
        varn_in(road.scratch.path(), &["new", "first", "--from", "barrow-road"], b"").status,
        0
    );
    follow(&road, include_str!("../../../docs/bestiary.md"));
}

/// A `console` block is a call, and lines that it must print. A `text cells` block changes a
/// workbook, and any other block quotes a file.
fn follow(cave: &Cave, page: &str) {
    let mut calls = 0;
    for (label, text) in blocks(&page.replace("\r\n", "\n")) {
        match label.split_once(' ') {
            Some(("diff", path)) => apply(cave, path, text),
            Some(("text", "cells")) => text.lines().for_each(|line| type_in_cell(cave, line)),
            Some((_, path)) => has(&cave.read(path), text),
            None if label == "sh" => {}
            None => {
                let (call, shown) = text.strip_prefix("$ varn ").unwrap().split_once('\n').unwrap();
                let printed = cave.run(&call.split(' ').collect::<Vec<_>>(), "").out;
                shown.split("...\n").for_each(|part| has(&printed, part));
                calls += 1;
            }
        }
    }
    assert!(calls > 4);
}

/// Reads a line such as `monsters!D7  bridge`. The cell must already be in the file, if only for its format.
fn type_in_cell(cave: &Cave, line: &str) {
    let (place, value) = line.split_once(' ').unwrap_or((line, ""));
    let (sheet, cell) = place.split_once('!').unwrap();
    let number =
        1 + ["monsters", "weapons", "loot"].iter().position(|name| *name == sheet).unwrap();
    let path = cave.path("data/bestiary.xlsx");
    let mut old = zip::ZipArchive::new(Cursor::new(fs::read(&path).unwrap())).unwrap();
    let mut new = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    let wanted = format!("xl/worksheets/sheet{number}.xml");
    let mut xml = std::io::read_to_string(old.by_name(&wanted).unwrap()).unwrap();
    let start = xml.find(&format!("<c r=\"{cell}\"")).unwrap();
    let length = 1 + xml[start + 1..].find("<c ").unwrap();
    let typed = format!("<c r=\"{cell}\" t=\"inlineStr\"><is><t>{}</t></is></c>", value.trim());
    xml.replace_range(start..start + length, &typed);
    let changed = old.index_for_name(&wanted).unwrap();
    for index in (0..old.len()).filter(|&index| index != changed) {
        new.raw_copy_file(old.by_index_raw(index).unwrap()).unwrap();
    }
    new.start_file(wanted, zip::write::SimpleFileOptions::default()).unwrap();
    new.write_all(xml.as_bytes()).unwrap();
    new.finish().unwrap();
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
