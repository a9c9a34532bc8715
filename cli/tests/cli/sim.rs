//! `varn sim`, `/sim`, and balance targets, in the adventure that `varn new` makes.

use serde_json::Value;

use crate::support::{Cave, WEAPONS, has};
use crate::watching::Piped;

const MONSTERS: &str = "data/monsters.toml";
const GALLERY: [&str; 5] = ["sim", "--room", "gallery", "--runs", "200"];

/// With a goblin that wins about half its fights.
fn cave() -> Cave {
    let cave = Cave::new();
    cave.edit("adventure.toml", "hardiness = 24", "hardiness = 9");
    cave
}

#[track_caller]
fn text(cave: &Cave, more: &[&str]) -> String {
    let run = cave.run(&[&GALLERY, more].concat(), "");
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[track_caller]
fn json(cave: &Cave, more: &[&str]) -> Value {
    serde_json::from_str(&text(cave, &[more, &["--format", "json"]].concat())).unwrap()
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_text_and_the_json_tell_of_the_same_fights() {
    let cave = cave();
    let report = json(&cave, &[]);
    let text = text(&cave, &[]);
    let of = |key: &str| number(&report[key]);
    assert_eq!((of("runs"), of("wins") + of("losses") + of("stalemates")), (200.0, 200.0));
    assert_eq!(of("win_rate"), of("wins") / 200.0);
    assert!(of("win_rate_low") < of("win_rate") && of("win_rate") < of("win_rate_high"));
    assert!(of("mean_rounds") > 2.0 && of("seconds") > 0.0);
    let combatants = report["combatants"].as_array().unwrap();
    assert_eq!(combatants.iter().map(|who| number(&who["attacks"])).sum::<f64>(), of("attacks"));
    has(&text, &format!("{:.1}%", 100.0 * of("win_rate")));
    assert_ne!(json(&cave, &["--seed", "1"])["attacks"], report["attacks"]);
    for (name, ending) in [("win", "a win in"), ("loss", "a loss in")] {
        let seed = report[format!("typical_{name}_seed")].to_string();
        has(
            &text,
            &format!("A typical {name}, seed {seed}: varn sim --room gallery --show {seed}"),
        );
        has(&cave.run(&["sim", "--room", "gallery", "--show", &seed], "").out, ending);
    }
}

#[test]
fn a_shown_fight_can_be_piped_to_play() {
    let cave = cave();
    let shown = cave.run(&["sim", "--show", "5", "--format", "json"], "").out;
    let shown: Value = serde_json::from_str(&shown).unwrap();
    let list = |key: &str| {
        shown[key].as_array().unwrap().iter().map(|text| format!("{}\n", text.as_str().unwrap()))
    };
    let typed = format!("north\n{}", list("commands").collect::<String>());
    let fight: String = list("lines").collect();
    assert!(fight.matches("> attack goblin").count() > 2);
    has(&cave.run(&["play", "--seed", "5"], &typed).out, &fight);
}

#[test]
fn with_no_room_the_hardest_comes_first() {
    let cave = cave();
    cave.write(
        "data/ogre.toml",
        "[monster.ogre]\nlocation = 'den'\nhardiness = 90\nagility = 20\ncourage = 200",
    );
    let ranked = cave.run(&["sim", "--runs", "50"], "").out;
    assert!(ranked.find("  den ").unwrap() < ranked.find("  gallery ").unwrap(), "{ranked}");
    assert!(!ranked.contains("mouth"));
}

#[test]
fn a_sweep_is_each_value_set_in_turn() {
    let cave = cave();
    let values = |sweep: &str| -> Vec<String> {
        let swept = cave.run(&["sim", "--runs", "1", "--format", "json", "--sweep", sweep], "").out;
        let swept: Value = serde_json::from_str(&swept).unwrap();
        let field = sweep.split('=').next().unwrap();
        swept["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["values"][field].to_string())
            .collect()
    };
    assert_eq!(values("goblin.hardiness=4..9:2"), ["4", "6", "8", "9"]);
    assert_eq!(values("goblin.agility=3..1"), ["3", "2", "1"]);
    assert_eq!(values("shortbow.far_damage=0..0.3:0.1"), ["0", "0.1", "0.2", "0.3"]);
    assert_eq!(values("shortbow.far_damage=0..1").len(), 11);
    assert_eq!(values("sword.damage=1d4+1..1d6+1"), ["\"1d4+1\"", "\"1d5+1\"", "\"1d6+1\""]);

    let grid = ["--sweep", "goblin.hardiness=5,20", "--sweep", "player.armor=0..2"];
    let cell = &json(&cave, &grid)["results"][4];
    let alone = json(&cave, &["--set", "goblin.hardiness=20", "--set", "player.armor=1"]);
    assert_eq!((&cell["wins"], &cell["attacks"]), (&alone["wins"], &alone["attacks"]));
    has(&text(&cave, &grid), "with player.armor across");
}

#[test]
fn solving_finds_what_trying_every_value_finds() {
    let cave = cave();
    let all = json(&cave, &["--sweep", "player.hardiness=1..30:1"]);
    let miss = |row: &Value| (number(&row["win_rate"]) - 0.7).abs();
    let least = all["results"].as_array().unwrap().iter().map(miss).fold(1.0, f64::min);
    let solved = json(&cave, &["--solve", "player.hardiness=1..30", "--target", "70%"]);
    assert_eq!((miss(&solved), &solved["reached"]), (least, &true.into()));
    assert!(solved["results"].as_array().unwrap().len() < 15);
    has(
        &text(&cave, &["--solve", "player.hardiness=1..2", "--target", "0.9"]),
        "No value in this range reaches it",
    );
}

#[test]
fn a_wrong_call_says_what_to_type() {
    let cave = cave();
    for (args, words) in [
        ("--room galery", "did you mean `gallery`?"),
        ("--room mouth", "meets no enemy"),
        ("--policy kyte", "did you mean `kite`?"),
        ("--set goblin.hardyness=3", "did you mean `hardiness`?"),
        ("--sweep goblin.hardiness=0..3", "goblin.hardiness=0"),
        ("--sweep goblin.hardiness=1..9:0", "above 0"),
        ("--sweep sword.damage=1d4..2d6", "differ in one number"),
        ("--sweep goblin.hardiness", "write it like"),
        ("--solve goblin.hardiness=1..9", "--target"),
        ("--solve goblin.hardiness=1..9 --target 70", "70%"),
        ("--threads 0", "--threads"),
        ("--sweep goblin.armor=1,2 --sweep goblin.Armor=3,4", "two different"),
    ] {
        let run = cave.run(
            &["sim", "--runs", "20"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(),
            "",
        );
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args}: {}", run.err);
        has(&run.err, words);
    }
}

#[test]
fn a_script_error_comes_with_the_call_that_shows_it() {
    let cave = cave();
    cave.write("main.lua", "on('hit', function(e) if e.critical then error 'too sharp' end end)");
    let run = cave.run(&[&GALLERY[..], &["--set", "goblin.agility=9"]].concat(), "");
    assert_eq!(run.status, 1);
    let call = run.err.rsplit('`').nth(1).unwrap();
    has(call, "varn sim --room gallery --set goblin.agility=9 --show ");
    let shown = cave.run(&call.split(' ').skip(1).collect::<Vec<_>>(), "");
    assert_eq!(shown.status, 1);
    has(&shown.err, "too sharp");
}

#[test]
fn the_page_stands_alone_and_keeps_the_authors_text_as_text() {
    let cave = cave();
    cave.edit("adventure.toml", "\"Cave\"", "\"<script>\\u001b&\"");
    text(&cave, &["--html", "out/fight.html"]);
    let page = cave.read("out/fight.html");
    for part in
        ["&lt;script&gt;?&amp;", "Health left", "Rounds", "Positions over time", "Damage a round"]
    {
        has(&page, part);
    }
    // The goblin has time for one shot, always from one distance, unless the room is longer.
    let chart = "Damage by distance: goblin, shortbow";
    assert!(!page.contains(chart));
    text(&cave, &["--html", "far.html", "--set=gallery.length=60", "--set=goblin.position=50"]);
    has(&cave.read("far.html"), chart);
    for part in ["<script", "http", "src=", "href=", "NaN", "inf\"", "\u{1b}"] {
        assert!(!page.contains(part), "{part}");
    }
}

#[test]
fn watching_prints_each_shift_and_outlives_a_mistake() {
    let cave = cave();
    let percent = |more: &[&str]| format!("{:.0}%", 100.0 * number(&json(&cave, more)["win_rate"]));
    let before = percent(&[]);
    let after = percent(&["--set", "goblin.hardiness=30"]);
    let mut watching = Piped::start(&cave, &[&GALLERY[..], &["--watch"]].concat());
    watching.until("A typical loss");
    cave.edit(MONSTERS, "hardiness = 14", "hardiness = ");
    cave.edit(MONSTERS, "hardiness = \n", "hardiness = 30\n");
    watching.until(&format!("gallery: {before} → {after} ±"));
    assert!(!watching.until("\n").contains("noise"));
    cave.edit(MONSTERS, "Knee-high", "Waist-high");
    watching.until("no change");
}

#[test]
fn sim_in_play_leaves_the_game_as_it_was() {
    let cave = cave();
    let play = |input: &str| cave.run(&["play", "--seed", "3"], input).out;
    let fight = "approach\napproach\napproach\nattack\n";
    let plain = play(&format!("north\n{fight}"));
    let asked = play(&format!("/sim\nnorth\n/sim hold 40\n/sim 0\n/sim x\n{fight}"));
    for part in [
        "There is no fight here",
        "gallery: 40 fights from this moment, policy hold",
        "Type /sim",
        "no policy `x`",
    ] {
        has(&asked, part);
    }
    assert!(asked.ends_with(&plain[plain.find("> approach").unwrap()..]));
}

#[test]
fn a_receipt_shows_the_shift_in_the_fight_at_hand() {
    for flag in ["--watch", "--no-watch"] {
        let cave = cave();
        let mut play = Piped::start(&cave, &["play", flag]);
        play.send("north");
        play.until("Long gallery");
        cave.edit(WEAPONS, "1d8", "9d8");
        play.send("/reload");
        play.until("→ 9d8");
        play.until("  gallery: ");
        let [before, after] = ["% → ", "% ±"].map(|end| play.until(end).parse::<f64>().unwrap());
        assert!(after > before + 10.0, "{before} → {after}");
    }
}

#[test]
fn varn_test_checks_the_targets() {
    let cave = Cave::new();
    let with_target = |target: &str, old: &str| {
        cave.edit("data/rooms.toml", old, &format!("[room.gallery]\nwin_rate = {target}"));
        cave.run(&["test"], "")
    };
    let met = with_target("[0.6, 1]", "[room.gallery]");
    assert_eq!(met.status, 0, "{}", met.out);
    has(&met.out, "ok win_rate of gallery");
    has(&met.out, "2 passed, 0 failed");
    let missed = with_target("[0.2, 0.4]", "[room.gallery]\nwin_rate = [0.6, 1]");
    assert_eq!(missed.status, 1);
    for part in ["FAILED win_rate of gallery", "target 20–40%", "too easy", "1 passed, 1 failed"]
    {
        has(&missed.out, part);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_under_the_progress_bar_prints_what_is_known() {
    use std::io::Write;

    use crate::support::{PATIENCE, VARN, chunks};

    let cave = cave();
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(VARN);
    command.args(["sim", "--room", "gallery", "--runs", "1000000000"]);
    command.cwd(&cave.root);
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    let output = chunks(pty.master.try_clone_reader().unwrap());
    let mut seen = Vec::new();
    let mut wait_for = |text: &str| {
        while !String::from_utf8_lossy(&seen).contains(text) {
            seen.extend(output.recv_timeout(PATIENCE).unwrap());
        }
    };
    wait_for(" left");
    let mut keys = pty.master.take_writer().unwrap();
    keys.write_all(b"\x03").unwrap();
    wait_for("Losses");
    wait_for("Interrupted after");
    assert_eq!(child.wait().unwrap().exit_code(), 130);
}

#[test]
fn the_flagship_meets_its_targets() {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples");
    let run = crate::support::varn_in(&examples, &["test", "overdue-sea"], b"");
    assert_eq!((run.status, run.out.matches("ok win_rate of").count()), (0, 8), "{}", run.out);
}

#[test]
fn a_step_may_be_a_percentage_like_its_ends() {
    let call = "sim --room gallery --runs 5 --sweep sword.far_damage=50%..100%:25%";
    let out = cave().run(&call.split(' ').collect::<Vec<_>>(), "").out;
    let values = out
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| word.ends_with('%'));
    assert_eq!(values.collect::<Vec<_>>(), ["50%", "75%", "100%"]);
}

#[test]
fn every_report_tells_of_answered_questions_script_damage_and_memory() {
    let cave = Cave::new();
    cave.write(
        "main.lua",
        "local turns = 0
         on('turn', function() turns = turns + 1; if turns == 2 then combat.damage(player, 2) end end)
         on('fight_start', function() ask('Surrender?', 'reply', { 'never', 'now' }) end)
         on('reply', function() end)",
    );
    let room = ["sim", "--room", "gallery", "--runs", "4"];
    let with = |flags: &[&str]| cave.run(&[&room, flags].concat(), "").out;
    let reports = [
        with(&[]),
        with(&["--sweep", "goblin.armor=0,1"]),
        cave.run(&["sim", "--runs", "4"], "").out,
    ];
    for report in &reports {
        has(report, "\"Surrender?\" (4 times in 4 fights), and the simulator answered \"never\"");
        has(report, "main.lua:2 remembers");
    }
    has(&reports[0], "2.0 to player");
    has(&cave.run(&["play"], "north\nnever\n/sim 4\n").out, "without whatever main.lua:2 has kept");

    let json: serde_json::Value = serde_json::from_str(&with(&["--format", "json"])).unwrap();
    assert_eq!(
        json["memory"],
        serde_json::json!({ "file": "main.lua", "line": 2, "certain": true })
    );
    let asked = serde_json::json!([{ "question": "Surrender?", "answer": "never", "times": 4 }]);
    assert_eq!(json["answers"], asked);
    assert_eq!(json["combatants"][0]["script_damage_taken"], 8);
}

#[test]
fn against_reads_a_revision_and_fails_past_a_shift() {
    let cave = cave();
    let commit = ["-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "First"];
    // The repository's top is above the adventure.
    for words in [&["init", "-q"][..], &["add", "."], &commit] {
        let git =
            std::process::Command::new("git").args(words).current_dir(cave.scratch.path()).output();
        assert!(git.unwrap().status.success());
    }
    let before = json(&cave, &[])["win_rate"].clone();
    cave.edit("adventure.toml", "hardiness = 9", "hardiness = 30");
    let shift = &json(&cave, &["--against", "HEAD"])["shifts"][0];
    assert_eq!((&shift["before"], &shift["after"]), (&before, &json(&cave, &[])["win_rate"]));
    has(&text(&cave, &["--against", "HEAD", "--format", "markdown"]), "| gallery | ");
    let status = |flag: &str, most| {
        cave.run(&[&GALLERY[..], &[flag, "--max-shift", most]].concat(), "").status
    };
    assert_eq!([status("--against=HEAD", "5%"), status("--against=HEAD", "99%")], [1, 0]);
    assert_eq!(status("--against=--all", "5%"), 2);
}

#[test]
fn a_routes_target_is_tested_and_csv_holds_no_formula() {
    let cave = cave();
    let route = "\n[routes.main]\nrooms = ['gallery']\nwin_rate = [0.99, 1]\n";
    cave.write("adventure.toml", &(cave.read("adventure.toml") + route));
    has(&cave.run(&["test"], "").out, "FAILED win_rate of route main");
    has(&text(&cave, &["--sweep", "goblin.name==a,b", "--format", "csv"]), "\n'=a,gallery,200,");
}

#[test]
fn against_reads_a_folder_or_a_pack() {
    let (earlier, cave) = (cave(), cave());
    assert_eq!(cave.run(&["pack", "-o", "../old.varn"], "").status, 0);
    has(&text(&cave, &["--against", "../old.varn"]), "No change in any win rate.");
    cave.edit("adventure.toml", "hardiness = 9", "hardiness = 30");
    let [before, after] = [&earlier, &cave].map(|cave| number(&json(cave, &[])["win_rate"]));
    for other in ["../old.varn", earlier.root.to_str().unwrap()] {
        assert_eq!(json(&cave, &["--against", other])["shifts"][0]["shift"], after - before);
    }
    earlier.edit(MONSTERS, "location = \"gallery\"", "");
    let new =
        cave.run(&[&GALLERY[..], &["--against", earlier.root.to_str().unwrap()]].concat(), "");
    has(&new.err, "`gallery` had no fight then; leave out --room");
}

#[test]
fn only_a_mistake_in_a_transcript_is_blamed_on_one() {
    let cave = cave();
    let complaint = |route| cave.run(&["sim", "--route", route], "").err;
    assert_eq!(
        complaint("galery"),
        "error: there is no route or room `galery`: did you mean `gallery`?\n"
    );
    cave.write("t.transcript", "format 1\nseed 1\n> undo\n");
    has(&complaint("t.transcript"), "t.transcript:3");
}

#[test]
fn check_misses_a_routes_transcript_in_a_folder_but_not_in_a_pack() {
    let cave = cave();
    let route = "\n[routes.main]\ntranscript = 'tests/long.transcript'\n[lints]\nmissing-transcript = 'deny'\n";
    cave.write("adventure.toml", &(cave.read("adventure.toml") + route));
    cave.write("tests/lnog.transcript", "format 1\nseed 1\n> look\n");
    let said = cave.run(&["check", "--format", "short"], "").out;
    has(&said, "the route `main` follows tests/long.transcript, which does not exist");
    has(&said, "did you mean `tests/lnog.transcript`?");
    cave.edit("adventure.toml", "long.transcript", "lnog.transcript");
    for call in [&["check"][..], &["pack", "-o", "../cave.varn"], &["check", "../cave.varn"]] {
        assert_eq!(cave.run(call, "").status, 0, "{call:?}");
    }
}
