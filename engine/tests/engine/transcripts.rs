//! Recording, replaying and blessing transcripts, and the examples' own.

use varn_engine::{MemoryFiles, Replayed, check, replay_transcript};

use crate::support::{MANIFEST, Play, describe, files, has};

const YARD: &str = "[room.yard]\ndescription = 'Mud.'\n[item.cup]\nlocation = 'yard'\n";

fn replay(files: &MemoryFiles, transcript: &str) -> Replayed {
    files.write("tests/t.transcript", transcript);
    replay_transcript(files, "tests/t.transcript").unwrap()
}

fn passes(body: &str) -> bool {
    let replayed = replay(&files(YARD, ""), &format!("format 1\nseed 1\n...\n{body}"));
    replayed.differences.is_empty() && replayed.failures.is_empty()
}

/// This text is also the frozen sample of format 1.
#[test]
fn a_recording_is_readable_and_replays() {
    let mut play =
        Play::seeded(YARD, "command('hum', function() say '> Well...' say '# 1' end)", 42);
    play.send("get cup then wait. undo. save. hum");
    let recording = play.game.command("/record First Try").recording.unwrap();
    let expected = "format 1\nseed 42\n\nUntitled\nYard\nMud.\nNearby, you see a cup.\n\n> get cup\nYou take the cup.\n\n> hum\n\\> Well...\n\\# 1\n";
    assert_eq!(
        (recording.path.as_str(), recording.text.as_str()),
        ("tests/first-try.transcript", expected)
    );
    assert!(replay(&play.files, &expected.replace('\n', "\r\n")).differences.is_empty());
    assert!(play.game.command("/record ../x").recording.is_none());
}

#[test]
fn dots_skip_lines_or_part_of_one() {
    assert!(passes(
        "> look\n...\nNearby, ... cup.\n> get cup\n# a note\n...\nYou take the cup.\n..."
    ));
    assert!(!passes("> look\nYard\nMud."));
    assert!(!passes("> look\n...\nMud."));
    assert!(!passes("> get cup\nYou ... mug."));
    assert!(!passes("> get cup\n\\You ... cup."));
}

#[test]
fn assertions_are_checked_and_leave_no_trace() {
    assert!(passes(
        "> get cup\n...\n? world.cup.location == player\n? game.act(player, 'drop', { item = 'cup' })\n? world.cup.location == player"
    ));
    for assertion in ["world.cup.location == nil", "world.cpu", "1 +"] {
        let replayed = replay(&files(YARD, ""), &format!("format 1\nseed 1\n...\n? {assertion}"));
        has(&describe(&replayed.failures), "tests/t.transcript:4:1 failed-assertion");
    }
}

#[test]
fn blessing_rewrites_only_what_differs() {
    let files = files(YARD, "");
    let transcript = "# Mine\nformat 1\nseed 1\n...\n\n> look\nYard\nMud.\nNearby, you see a cup.\n? true\n\n> get cup\n# kept\nYou take ...\n";
    files.write(MANIFEST, YARD.replace("Mud", "Sand"));
    let replayed = replay(&files, transcript);
    assert_eq!(
        replayed.differences.iter().map(|difference| difference.line).collect::<Vec<_>>(),
        [6]
    );
    assert_eq!(replayed.blessed, transcript.replace("Mud", "Sand"));
}

#[test]
fn blessing_keeps_comments_dots_and_the_lines_that_still_match_in_place() {
    let files = files(YARD, "");
    for (before, after) in [
        (
            "Yard\n# floor\nSand.\nNearby, ... cup.\n\n\n",
            "Yard\n# floor\nMud.\nNearby, ... cup.\n\n\n",
        ),
        ("...\n# things\nNearby, you see a mug.", "...\n# things\nNearby, you see a cup."),
        ("...\nMug.\n...\n", "...\nMud.\n...\n"),
        ("Yard  \n# things\nNearby, ...\n", "Yard  \nMud.\n# things\nNearby, ...\n"),
        ("Mud.\n? true\n...", "Yard\nMud.\n? true\n..."),
        ("Yard\nMud.", "Yard\nMud.\nNearby, you see a cup."),
        ("Yard\nRain.\n# floor\nMud.\nNearby, ...\nA rat.", "Yard\n# floor\nMud.\nNearby, ..."),
    ] {
        let whole = |block: &str| format!("format 1\nseed 1\n...\n> look\n{block}");
        assert_eq!(replay(&files, &whole(before)).blessed, whole(after));
    }
    assert_eq!(
        replay(&files, "format 1\nseed 1\n\n> wait").blessed,
        "format 1\nseed 1\n\nUntitled\nYard\nMud.\nNearby, you see a cup.\n> wait\nYou wait."
    );
}

#[test]
fn blessing_keeps_the_encoding_the_mark_and_the_line_endings() {
    let files = files(YARD, "");
    let blessed = |bytes: Vec<u8>| {
        files.write("t", bytes);
        replay_transcript(&files, "t").unwrap().blessed_bytes
    };
    let text = |lines: &str| format!("format 1\nseed 1\n...\n> look\n# é\n{lines}\n\n");
    let encodings: [fn(String) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let expected = encode(text("Yard\nMud.\nNearby, you see a cup."));
        assert_eq!(blessed(encode(text("Yard\nMug."))), Some(expected));
    }
    assert_eq!(blessed(text("Yard").chars().map(|letter| letter as u8).collect()), None);
}

#[test]
fn a_script_error_or_a_bad_header_fails() {
    let files = files(YARD, "on('turn', function() error 'no' end)");
    has(
        &describe(&replay(&files, "format 1\nseed 1\n...\n> wait\n...").failures),
        "main.lua:1:1 lua-error",
    );
    for (header, code) in [
        ("", "bad-transcript"),
        ("format 1\nseed x", "bad-transcript"),
        ("format 3\nseed 1", "newer-format"),
    ] {
        files.write("t", header);
        assert_eq!(replay_transcript(&files, "t").unwrap_err().diagnostics[0].code(), code);
    }
}

#[test]
fn every_example_is_clean_and_has_a_winning_transcript() {
    for (example, files) in crate::support::examples() {
        assert_eq!(describe(&check(&files).diagnostics), "", "{example:?}");
        let mut wins = 0;
        for path in varn_engine::Files::list(&files)
            .unwrap()
            .into_iter()
            .filter(|path| path.ends_with(".transcript"))
        {
            let replayed = replay_transcript(&files, &path).unwrap();
            assert_eq!(describe(&replayed.failures), "", "{example:?} {path}");
            assert!(
                replayed.differences.is_empty(),
                "{example:?} {path}: {:#?}",
                replayed.differences[0]
            );
            wins += usize::from(replayed.blessed.contains("? game.ending() == \"won\""));
        }
        assert!(wins > 0, "{example:?} has no winning transcript");
    }
}
