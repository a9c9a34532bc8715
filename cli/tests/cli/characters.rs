//! A character's file, through `varn play`, `sim`, `explore` and `hall`.

use std::fs;

use crate::disk_image::DiskImage;
use crate::support::{Cave, has};
use crate::watching::Piped;

const ADA: &str = "# Mine.\n[player]\nname = \"Ada\"\nhardiness = 900\ngold = 5\n";
const FILE: &str = "../ada.toml";
const PLAY: [&str; 5] = ["play", "--seed", "1", "--character", FILE];
const PAY_AND_WIN: &str = "/lua player.gold = 60; game.win()\n";

fn cave() -> Cave {
    let cave = Cave::new();
    cave.write(FILE, ADA);
    cave
}

#[test]
fn only_leaving_alive_writes_the_file_and_the_last_version_is_kept() {
    let cave = cave();
    for input in ["/lua player.gold = 60\nquit\n", "/lua player.gold = 60; player.health = 0\n"] {
        cave.run(&PLAY, input);
        assert_eq!(cave.read(FILE), ADA);
    }
    has(&cave.run(&PLAY, PAY_AND_WIN).err, "Your character is saved in");
    has(&cave.read(FILE), "gold = 60");
    assert_eq!(cave.read("../ada.toml.bak"), ADA);
}

#[test]
fn a_newer_character_is_never_replaced_by_an_older_one() {
    let cave = cave();
    cave.run(&PLAY, &format!("save early\n{PAY_AND_WIN}"));
    let newer = cave.read(FILE);
    has(&cave.run(&PLAY, "restore early\n/lua game.win()\n").err, "ada-2.toml");
    has(&cave.read("../ada-2.toml"), "gold = 5");
    cave.run(&PLAY, "save late\n");
    let both =
        cave.run(&["play"], "restore late\n/lua game.win()\nrestore early\n/lua game.win()\n").err;
    ["ada-1.character", "ada-1-2.character"].iter().for_each(|file| has(&both, file));

    let mut game = Piped::start(&cave, &PLAY);
    game.until("Exits:");
    assert_eq!(cave.read(FILE), newer);
    cave.edit(FILE, "gold = 60", "gold = 61");
    game.send("/lua game.win()");
    game.finish();
    has(&cave.read(FILE), "gold = 61");
    has(&cave.read("../ada-3.toml"), "gold = 60");
}

#[test]
fn a_file_that_cannot_be_written_is_kept_and_the_character_goes_beside_it() {
    let cave = cave();
    cave.make_read_only(FILE);
    has(&cave.run(&PLAY, PAY_AND_WIN).err, "is left as it was, since it is read-only");
    assert_eq!(cave.read(FILE), ADA);
    has(&cave.read("../ada-2.toml"), "gold = 60");
}

/// A limit of 0 on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_file_whole_and_says_so() {
    let cave = cave();
    let script = format!(
        "trap '' XFSZ; ulimit -f 0; echo '{}' | \"$0\" {}",
        PAY_AND_WIN.trim(),
        PLAY.join(" ")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script, crate::support::VARN])
        .current_dir(&cave.root)
        .output()
        .unwrap();
    has(&String::from_utf8_lossy(&output.stderr), "Your character could not be written");
    assert_eq!(cave.read(FILE), ADA);
}

#[test]
fn sim_and_explore_take_a_character_and_leave_the_file_alone() {
    let cave = cave();
    let win_rate = |flags: &[&str]| {
        let out = cave
            .run(
                &[
                    &["sim", "--runs", "50", "--format", "json", "--set", "goblin.hardiness=60"],
                    flags,
                ]
                .concat(),
                "",
            )
            .out;
        serde_json::from_str::<serde_json::Value>(&out).unwrap()["encounters"][0]["win_rate"]
            .as_f64()
            .unwrap()
    };
    cave.write(FILE, &format!("{ADA}natural_damage = \"9d9\"\n"));
    assert!(win_rate(&[]) < 0.9 && win_rate(&["--character", FILE]) == 1.0);
    assert_eq!(
        cave.run(&["explore", "--steps", "2000", "--save", "--character", FILE], "").status,
        0
    );
    has(&cave.read(FILE), "# Mine.");
    has(&cave.run(&["test"], "").out, "2 passed, 0 failed");
    let missing = cave.run(&["explore", "--character", "nobody.toml"], "");
    assert_eq!(missing.status, 2);
    has(&missing.err, "nobody.toml does not exist; `varn hall` makes a character");
}

#[test]
fn one_character_goes_from_the_hall_through_two_adventures_and_back_across_restarts_and_a_kill() {
    const HALL: [&str; 4] = ["hall", "library", "--seed", "1"];
    const CHARACTER: &str = "library/character.toml";
    let cave = Cave::new();
    fs::create_dir_all(cave.path("shed")).unwrap();
    fs::create_dir_all(cave.path("library")).unwrap();
    cave.write("shed/adventure.toml", "format = 2\ntitle = 'The Shed'\n[room.shed]\nexits.out = '@exit'\n[item.purse]\nlocation = 'shed'\nmoney = true\nvalue = 300");
    cave.write("shed/main.lua", "on('ending', function() player.memory.shed = true end)");
    assert_eq!(cave.run(&["pack", "shed", "-o", "library/shed.varn"], "").status, 0);
    let cellar = DiskImage::cellar().records(
        "EAMON.MONSTERS",
        128,
        &[(1, "RAT|3|12|100|80|2|2|5|1|0|35|1|3")],
    );
    fs::write(cave.path("library/cellar.do"), cellar.bytes()).unwrap();
    fs::write(cave.path("library/torn.dsk"), "").unwrap();

    let first = cave.run(&HALL, "Ada\nfemale\nyes\nadventures\nnorth\nbuy axe\nquit\n");
    has(&first.out, "  1. The Damp Cellar\n  2. The Shed\n");
    has(&first.err, "torn.dsk is not offered: it is truncated");
    has(&cave.read(CHARACTER), "gold = 175");

    let second = cave.run(&HALL, "embark shed\nyes\nget purse\nout\nquit\neast\ndeposit 400\n");
    has(&second.out, "No fighting that I know of");
    has(&second.out, "400 gold in the bank, and 75 in hand");

    let mut third = Piped::start(&cave, &HALL);
    ["embark cellar", "yes", "down", "get sword"].iter().for_each(|line| third.send(line));
    third.until("You take the old sword");
    let (at_departure, deadline) =
        (cave.read(CHARACTER), std::time::Instant::now() + crate::support::PATIENCE);
    while !fs::read_to_string(cave.path("library/character.saves/cellar.do/autosave.save"))
        .is_ok_and(|save| save.contains("get sword"))
    {
        assert!(std::time::Instant::now() < deadline, "there is no autosave");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    third.kill();
    assert_eq!(cave.read(CHARACTER), at_departure);

    let last = cave.run(&HALL, "yes\nup\nup\nyes\nquit\nbalance\ninventory\nadventures\nsouth\n");
    has(&last.out, "The Damp Cellar is unfinished");
    let home = last.out.rsplit_once("> balance").unwrap().1;
    [
        "400 gold in the bank, and 75 in hand",
        "an axe (readied)",
        "an old sword",
        "1. The Damp Cellar\n",
    ]
    .iter()
    .for_each(|text| has(home, text));
    has(&cave.read(CHARACTER), "shed = true");
    assert_eq!(last.status, 0);
    assert!(!cave.path("library/character.saves/character-1.character").exists());

    let before = cave.read(CHARACTER);
    has(&cave.run(&HALL, "restart\nBo\n1\n1\n").out, "There is no need here");
    assert_eq!(cave.read(CHARACTER), before);
}

#[test]
fn a_disk_is_imported_with_or_without_its_capitals() {
    let cave = Cave::new();
    fs::write(cave.path("cellar.do"), DiskImage::cellar().bytes()).unwrap();
    for (flags, expected) in
        [(&["a"][..], "You are on the steps."), (&["b", "--keep-case"], "YOU ARE ON THE STEPS.")]
    {
        has(&cave.run(&[&["import", "cellar.do"], flags].concat(), "").out, "2 rooms");
        has(&cave.run(&["play", flags[0]], "").out, expected);
    }
}
