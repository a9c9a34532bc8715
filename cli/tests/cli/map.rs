//! `varn map`.

use std::fs;
use std::path::Path;

use crate::support::{Cave, has};

#[test]
fn it_writes_svg_or_dot_to_stdout_or_to_the_file_whose_ending_asks_for_it() {
    let cave = Cave::new();
    let svg = cave.run(&["map"], "");
    let dot = cave.run(&["map", "--format", "dot"], "");
    assert!(svg.out.starts_with("<svg") && dot.out.starts_with("digraph") && svg.err.is_empty());
    for (name, expected) in [("map.svg", &svg.out), ("art/map.DOT", &dot.out)] {
        let run = cave.run(&["map", "-o", name], "");
        assert_eq!((run.status, run.out.as_str(), &cave.read(name)), (0, "", expected));
    }
}

#[test]
fn a_wrong_file_or_a_broken_adventure_is_refused_and_nothing_is_written() {
    let cave = Cave::new();
    let manifest = cave.read("adventure.toml");
    for (name, repair) in [("map.png", ".svg"), ("adventure.toml", ".svg"), ("data", "is a folder")]
    {
        let run = cave.run(&["map", "--output", name], "");
        assert_eq!(run.status, 2);
        has(&run.err, repair);
    }
    assert_eq!(cave.read("adventure.toml"), manifest);
    cave.write("main.lua", "on(");
    assert_eq!(cave.run(&["map", "-o", "map.svg"], "").status, 1);
    assert!(!cave.path("map.svg").exists());
}

#[test]
fn the_manuals_picture_is_fresh() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let example = repository.join("examples/watchtower");
    let picture = repository.join("docs/images/map.svg");
    let drawn = Cave::new().run(&["map", example.to_str().unwrap()], "").out;
    let is_fresh = fs::read_to_string(picture).unwrap().replace("\r\n", "\n") == drawn;
    assert!(is_fresh, "run: varn map examples/watchtower -o docs/images/map.svg");
}
