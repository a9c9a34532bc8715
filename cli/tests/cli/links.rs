//! Nothing follows a symlink out of an adventure.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Cave, has};

#[test]
fn a_link_that_leads_outside_is_refused_by_every_command_and_never_shown() {
    for (link, target) in [
        ("data/more.toml", "outside/a.toml"),
        ("lib", "outside"),
        ("tests/t.transcript", "outside/a.toml"),
    ] {
        let cave = Cave::new();
        fs::create_dir(cave.scratch.path().join("outside")).unwrap();
        cave.write("../outside/a.toml", "private words");
        symlink(cave.scratch.path().join(target), cave.path(link)).unwrap();
        for args in [
            &["check"][..],
            &["play"],
            &["test", "--bless"],
            &["sim"],
            &["map"],
            &["pack", "-o", "../a.varn"],
        ] {
            let run = cave.run(args, "");
            let shown = run.out + &run.err;
            has(&shown, &format!("{link} is a link that leads outside"));
            assert!(run.status == 1 && !shown.contains("private"), "{args:?}: {shown}");
        }
        assert_eq!(cave.read("../outside/a.toml"), "private words");
    }
}

#[test]
fn links_inside_work_even_in_a_circle() {
    let cave = Cave::new();
    cave.write("hat.txt", "[item.hat]\nlocation = 'player'");
    symlink("../hat.txt", cave.path("data/hat.toml")).unwrap();
    symlink("..", cave.path("data/round")).unwrap();
    has(&cave.run(&["play"], "i\n").out, "hat");
}

#[test]
fn a_save_or_a_stub_is_not_written_through_a_link() {
    let cave = Cave::new();
    let outside = cave.scratch.path().join("outside");
    fs::create_dir(&outside).unwrap();
    fs::remove_dir_all(cave.path(".varn")).unwrap();
    symlink(&outside, cave.path(".varn")).unwrap();
    assert_eq!(cave.run(&["editor"], "").status, 1);
    symlink(&outside, cave.path("saves")).unwrap();
    cave.run(&["play"], "wait\nsave\n");
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}
