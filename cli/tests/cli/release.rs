//! `varn release`, and TRANSCRIPT in a terminal. The page itself is tested in a browser, from `web/tests`.

use std::fs;
use std::io::{Cursor, Read};

use crate::support::{Cave, has};

/// The start of a PNG of 300 by 200 pixels.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x2c\0\0\0\xc8\x08\x02\0\0\0";

fn with_cover() -> Cave {
    let cave = Cave::new();
    cave.edit(
        "adventure.toml",
        "title =",
        "cover = 'art.png'\nblurb = \"Rats & <bats>.\\n\\nRun.\"\ntitle =",
    );
    fs::write(cave.path("art.png"), PNG).unwrap();
    cave
}

#[test]
fn the_same_adventure_gives_the_same_page_whatever_else_is_in_its_folder() {
    let cave = with_cover();
    let run = cave.run(&["release", "-o", "cave.html"], "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    ["adventure.toml", "data/rooms.toml", "main.lua", "art.png"]
        .iter()
        .for_each(|path| has(&run.out, path));
    let first = cave.read("cave.html");
    cave.write("notes.txt", "The butler did it.");
    let again = cave.run(&["release", "-o", "cave.html"], "");
    assert!(
        again.status == 0 && !again.out.contains("notes.txt") && cave.read("cave.html") == first
    );

    let manifest: toml::Table = cave.read("adventure.toml").parse().unwrap();
    let ifid = manifest["ifid"].as_str().unwrap().to_uppercase();
    has(&first[..3000], &format!(r#"<meta property="ifiction:ifid" content="{ifid}">"#));
    has(&first[..3000], r#"<meta property="og:description" content="Rats &amp; &lt;bats&gt;."#);
    has(&first[..3000], r#"<meta property="og:image" content="data:image/png;base64,"#);
}

#[test]
fn the_flagships_page_is_at_most_two_and_a_half_megabytes() {
    let cave = Cave::with(&["--from", "overdue-sea"]);
    assert_eq!(cave.run(&["release", "-o", "sea.html"], "").status, 0);
    assert!(cave.read("sea.html").len() <= 2_500_000);
}

#[test]
fn a_zip_has_the_page_the_cover_the_record_and_a_pack_that_plays() {
    let cave = with_cover();
    let release = || {
        let args = ["release", "-o", "cave.zip", "--url", "https://example.org/cave/index.html"];
        assert_eq!(cave.run(&args, "").status, 0);
        fs::read(cave.path("cave.zip")).unwrap()
    };
    let bytes = release();
    assert!(bytes == release());
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert_eq!(zip.len(), 4);
    let mut file = |name| {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    assert_eq!(file("cover.png"), PNG);
    has(
        &String::from_utf8(file("index.html")).unwrap()[..3000],
        r#"content="https://example.org/cave/cover.png""#,
    );
    let record = String::from_utf8(file("cave.iFiction")).unwrap();
    for part in [
        "<format>html</format>",
        "Rats &amp; &lt;bats&gt;.<br/>Run.",
        "<height>200</height>",
        "<width>300</width>",
    ] {
        has(&record, part);
    }
    fs::write(cave.path("out.varn"), file("cave.varn")).unwrap();
    has(&cave.run(&["play", "out.varn", "--saves", "s"], "wait\n").out, "> wait");
}

#[test]
fn it_refuses_errors_false_pictures_and_other_peoples_files() {
    let cave = with_cover();
    cave.write("mine.html", "<!doctype html><p>My own page");
    for (name, reason) in
        [("mine.html", "is not a page that Varn released"), ("cave.exe", ".html or .zip")]
    {
        let run = cave.run(&["release", "-o", name], "");
        assert_eq!(run.status, 2);
        has(&run.err, reason);
    }
    cave.write("art.png", "not a picture");
    has(&cave.run(&["release", "-o", "a.html"], "").err, "art.png is not a picture");
    fs::remove_file(cave.path("art.png")).unwrap();
    let run = cave.run(&["release", "-o", "a.html"], "");
    has(&run.err, "missing-picture");
    assert!(run.status == 1 && !cave.path("a.html").exists());
}

#[test]
fn a_style_sheet_gets_its_own_files_and_a_note_for_any_other() {
    let cave = with_cover();
    cave.write("type face.woff2", "font");
    cave.write("style.css", "\u{FEFF}@font-face { src: url('./type%20face.woff2') }\r\n@import 'a.css';\r\np { background: url(../x.png) }");
    let run = cave.run(&["release", "-o", "a.html"], "");
    has(&run.out, "type face.woff2");
    has(&run.err, "style.css:2: @import is left out");
    has(&run.err, "style.css:3: ../x.png is left out");
    assert!(cave.read("a.html").contains(
        "{ src: url(data:font/woff2;base64,Zm9udA==) }\n\np { background: url(data:,) }"
    ));
}

#[test]
fn a_terminals_transcript_replays_and_replaces_no_earlier_one() {
    let cave = Cave::new();
    cave.run(&["pack", "-o", "cave.varn"], "");
    let run = cave.run(
        &["play", "cave.varn", "--saves", "tests"],
        "transcript\nnorth\n* dull\nattack\nundo\ntranscript\n",
    );
    has(&(run.out + &run.err), "cave-2.transcript");
    has(&cave.read("tests/cave-2.transcript"), "> * dull");
    let tested = cave.run(&["test"], "");
    has(&tested.out, "ok tests/cave-1.transcript\nok tests/cave-2.transcript");
}
