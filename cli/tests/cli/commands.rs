//! Each subcommand's output and exit status.

mod writing;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Cave, WEAPONS, has, varn_in};

#[test]
fn a_new_adventure_checks_plays_and_passes_its_test() {
    let cave = Cave::new();
    let check = cave.run(&["check", "--deny-warnings"], "");
    assert_eq!(
        (check.status, check.out.as_str()),
        (0, "All is well: 3 rooms, 1 monster, 4 items, 0 effects.\n")
    );
    assert_eq!(cave.run(&["test"], "").out, "ok tests/win.transcript\n1 passed, 0 failed\n");
    let fight =
        format!("north\n{}north\nget bell\nsouth\nsouth\nsouth\n", "approach\nattack\n".repeat(15));
    let play = varn_in(cave.scratch.path(), &["play", "cave", "--seed", "1"], fight.as_bytes());
    has(&play.out, "\n> get bell\nYou take the village bell.\n");
    has(&play.out, "You have won");
    assert_eq!((play.status, play.err.as_str()), (0, ""));
}

#[test]
fn new_keeps_a_folders_name_as_text_and_never_overwrites() {
    let cave = Cave::new();
    cave.write("main.lua", "-- mine");
    assert_eq!(
        (cave.run(&["new", "."], "").status, cave.read("main.lua").as_str()),
        (2, "-- mine")
    );
    cave.run(&["new", "../o'neil's #1"], "");
    has(&cave.run(&["play", "../o'neil's #1"], "").out, "O'neil's #1\n");
}

#[cfg(unix)]
#[test]
fn a_suggested_command_names_the_folder_when_a_shell_reads_it() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| varn_in(scratch.path(), args, b"");
    let in_shell = |call: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("varn() {{ \"$0\" \"$@\"; }}; {call}"), crate::support::VARN]);
        let output = shell.current_dir(scratch.path()).output().unwrap();
        assert!(output.status.success(), "{call}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for name in ["old mill", "o'neil", "cave(2)", "r&d", "it's $5", "a\"b\\", "-cave"] {
        let advice = run(&["check", "--", name]).err;
        let created = in_shell(advice.split('`').nth(1).unwrap());
        assert!(scratch.path().join(name).is_dir(), "{advice}");
        has(&in_shell(created.lines().last().unwrap()), "Exits:");
    }
}

#[test]
fn check_has_three_formats_and_fails_on_errors() {
    let cave = Cave::new();
    cave.write(
        "data/more.toml",
        "[weapon.longbow]\ntype = \"bow\"\ndamage = 1\noptimal_min = 45\n",
    );
    let message = "`longbow` has its ranges out of order: optimal_min is more than optimal_max, which is 40 for a bow";
    let help = "lower optimal_min or raise optimal_max, so that min_range ≤ optimal_min ≤ optimal_max ≤ max_range";

    let human = cave.run(&["check"], "");
    let expected = [
        "error[range-order]",
        &format!("  × {message}"),
        "   ╭─[data/more.toml:4:15]",
        " 4 │ optimal_min = 45",
        "   ·               ─┬",
        "   ·                ╰── more than 40",
        "   ╰────",
        &format!("  help: {help}"),
        "",
        "1 error and 0 warnings in 3 rooms, 1 monster, 5 items, 0 effects.",
    ];
    assert_eq!((human.status, human.out.lines().collect::<Vec<_>>()), (1, expected.to_vec()));
    let short = cave.run(&["check", "--format", "short"], "");
    assert_eq!(
        short.out,
        format!("data/more.toml:4:15: error[range-order]: {message} (help: {help})\n")
    );
    let report: Value =
        serde_json::from_str(&cave.run(&["check", "--format", "json"], "").out).unwrap();
    let finding = json!({ "code": "range-order", "severity": "error", "message": message, "file": "data/more.toml", "line": 4, "column": 15, "help": help });
    let counts = json!({ "rooms": 3, "monsters": 1, "items": 5, "effects": 0 });
    assert_eq!(
        report,
        json!({ "errors": 1, "warnings": 0, "counts": counts, "diagnostics": [finding] })
    );

    let play = cave.run(&["play"], "");
    assert_eq!((play.status, play.out.as_str()), (1, ""));
    has(&play.err, "range-order");
}

#[test]
fn a_duplicate_shows_both_lines_and_an_excerpt_cannot_steer_the_terminal() {
    let cave = Cave::new();
    cave.write("data/z.toml", "[item.sword]\n");
    cave.write("main.lua", "error 'x' -- \u{1B}[2J");
    let out = cave.run(&["check"], "").out;
    for part in
        ["data/z.toml:1:7", "[item.sword]", "data/weapons.toml:3:9", "[weapon.sword]", "-- ?[2J"]
    {
        has(&out, part);
    }
}

#[test]
fn warnings_fail_only_when_denied_and_a_wrong_call_exits_2() {
    let cave = Cave::new();
    cave.write("main.lua", "on('dusk', print)");
    let status = |args: &[&str]| cave.run(args, "").status;
    assert_eq!(
        [
            status(&["check"]),
            status(&["check", "adventure.toml"]),
            status(&["check", "--deny-warnings"])
        ],
        [0, 0, 1]
    );
    for args in [
        &["check", "nowhere"][..],
        &["check", "data"],
        &["check", ".."],
        &["play", "--seed", "x"],
        &["dance"],
        &[],
    ] {
        assert_eq!(status(args), 2, "{args:?}");
    }
}

#[test]
fn a_seed_gives_the_same_game_in_two_processes() {
    let cave = Cave::new();
    let walk = "on('turn', function() local t = {} for _, r in pairs(world) do t[r], t[r.id] = 1, 1 end \
                for k in pairs(t) do say(tostring(k) .. tostring(t) .. math.random(9)) end end)";
    cave.write("main.lua", walk);
    let watchtower = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/watchtower");
    let input = format!("/trace\nnorth\n{}", "approach\nattack\n".repeat(8));
    for adventure in [".", watchtower.to_str().unwrap()] {
        let play = |seed: u32| {
            cave.run(&["play", adventure, "--saves", "kept", "--seed", &seed.to_string()], &input)
                .out
        };
        for seed in 0..3 {
            assert_eq!(play(seed), play(seed));
        }
        assert_ne!(play(0), play(1));
    }
}

#[test]
fn saves_and_the_autosave_outlast_the_process() {
    let cave = Cave::new();
    cave.run(&["play", "--seed", "1"], "north\nsave first\napproach\n");
    let later = cave
        .run(
            &["play"],
            "restore first\n/lua player.position\nrestore autosave\n/lua player.position\nsaves\n",
        )
        .out;
    for part in ["Long gallery", "position\n0\n", "position\n8\n", "Saves: autosave, first."] {
        has(&later, part);
    }
    assert_eq!(fs::read_dir(cave.path("saves")).unwrap().count(), 2);
}

#[test]
fn a_save_that_cannot_be_written_is_reported_and_play_goes_on() {
    let play = Cave::new().run(&["play", "--saves", "main.lua/saves"], "save\nnorth\n");
    has(&play.out, "could not be saved");
    has(&play.out, "Long gallery");
    assert_eq!(play.status, 0);
}

#[test]
fn odd_input_is_survived() {
    let cave = Cave::new();
    let play = varn_in(&cave.root, &["play"], b"\xFF\xFE\n\n\x1B[2J\r\nnorth\r\nquit\nlook\n");
    has(&play.out, "> north\nLong gallery");
    assert!(
        play.status == 0 && !play.out.contains('\u{1B}') && play.out.ends_with("Goodbye.\n"),
        "{}",
        play.out
    );
}

#[test]
fn a_recording_fails_with_a_diff_after_an_edit_until_it_is_blessed() {
    let cave = Cave::new();
    has(
        &cave
            .run(
                &["play", "--seed", "1"],
                "north\n/odds goblin\nexamine goblin\n/record look\n/record look\n",
            )
            .err,
        "already exists",
    );
    assert_eq!(cave.run(&["test"], "").status, 0);
    cave.edit("data/monsters.toml", "Knee-high", "Waist-high");
    let failed = cave.run(&["test"], "");
    for part in [
        "FAILED tests/look.transcript",
        ": > north\n",
        "  - Goblin: Knee-high",
        "  + Goblin: Waist-high",
        "1 later command",
        "1 passed, 1 failed",
    ] {
        has(&failed.out, part);
    }
    assert_eq!(
        [failed.status, cave.run(&["test", "--bless"], "").status, cave.run(&["test"], "").status],
        [1, 0, 0]
    );

    cave.edit(WEAPONS, "[weapon.shortbow]", "[weapon.sling]\nlike = 'shortbow'\n[weapon.shortbow]");
    cave.edit("data/monsters.toml", "\"shortbow\"", "\"sling\"");
    let unblessed = cave.run(&["test", "--bless"], "");
    has(&unblessed.out, "failed-assertion");
    assert_eq!(unblessed.status, 1);
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let cave = Cave::new();
    for call in [
        "play --seed 1",
        "check",
        "explain",
        "table weapons",
        "test",
        "sim --runs 9",
        "explore --steps 99",
        "map",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(crate::support::VARN);
        let output =
            command.args(call.split(' ')).current_dir(&cave.root).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{call}"
        );
    }
}

#[test]
fn a_save_that_is_read_only_is_kept_and_play_goes_on() {
    let cave = Cave::new();
    cave.run(&["play"], "save\n");
    let before = cave.read("saves/quicksave.save");
    cave.make_read_only("saves/quicksave.save");
    let play = cave.run(&["play"], "wait\nsave\nnorth\n");
    has(&play.out, "could not be saved");
    has(&play.out, "Long gallery");
    assert_eq!(cave.read("saves/quicksave.save"), before);
}
