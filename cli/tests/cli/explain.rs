//! Every sample in the manual's page of codes: the mistake is found, and the repair leaves nothing.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{has, varn_in};

const PAGE: &str = include_str!("../../../docs/reference/diagnostics.md");
const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots/diagnostics.txt");

/// What the first command that has a complaint says of the sample, without its lines marked `left_out`.
fn complaint(section: &str, left_out: char) -> String {
    let mut files = BTreeMap::from([("adventure.toml", String::new())]);
    for (fence, diff) in
        section.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
    {
        let kept = diff.lines().filter(|line| !line.starts_with(left_out));
        let text: String = kept.map(|line| format!("{}\n", line.get(1..).unwrap_or(""))).collect();
        // A block with no line left is a file that is not there.
        if !text.is_empty() {
            files.insert(fence.split(' ').nth(1).unwrap_or("adventure.toml"), text);
        }
    }
    files.entry("adventure.toml").and_modify(|toml| {
        if !toml.contains("[room.") {
            *toml += "[room.hall]\nexits = { out = \"@exit\" }\n";
        }
    });
    let scratch = tempfile::tempdir().unwrap();
    for (path, text) in &files {
        let file = scratch.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let check = varn_in(scratch.path(), &["check", "--deny-warnings"], b"");
    // A warning that is newer than the sample's format is shown, but fails nothing.
    if check.status != 0 || check.out.contains("warning[") {
        return check.out;
    }
    if files.keys().any(|path| path.starts_with("tests/")) {
        let test = varn_in(scratch.path(), &["test"], b"");
        return if test.status == 0 { String::new() } else { test.out };
    }
    varn_in(scratch.path(), &["play", "--seed", "1"], b"wait\n").err
}

#[test]
fn each_sample_gives_its_one_message_and_its_repair_none() {
    let page = PAGE.replace("\r\n", "\n");
    let mut messages = String::new();
    for (code, section) in
        page.split("\n### ").skip(1).filter_map(|section| section.split_once('\n'))
    {
        if !section.contains("```") {
            // A page cannot show bytes that are not text.
            assert!(["unreadable-file", "assumed-encoding"].contains(&code), "{code}");
            continue;
        }
        let said = complaint(section, '+');
        let headings: Vec<&str> = said
            .lines()
            .filter(|line| line.starts_with("error[") || line.starts_with("warning["))
            .collect();
        assert!(
            matches!(headings[..], [only] if only.ends_with(&format!("[{code}]"))),
            "{code}:\n{said}"
        );
        assert_eq!(complaint(section, '-'), "", "{code}");
        messages += &format!(
            "{}\n\n",
            said[said.find(headings[0]).unwrap()..].split("\n\n").next().unwrap().trim_end()
        );
    }
    if std::env::var_os("VARN_BLESS").is_some() {
        fs::write(SNAPSHOT, &messages).unwrap();
    }
    assert!(
        fs::read_to_string(SNAPSHOT).unwrap().replace("\r\n", "\n") == messages,
        "run VARN_BLESS=1 cargo test explain, and read the diff"
    );
}

#[test]
fn explain_prints_a_page_lists_the_codes_and_suggests_one() {
    let here = std::env::temp_dir();
    let page = varn_in(&here, &["explain", "empty-band"], b"").out;
    has(&page, "empty-band (warning): A penalty is set");
    has(&page, "\n    +max_range = 2\n");
    assert_eq!(
        varn_in(&here, &["explain"], b"").out.lines().count(),
        PAGE.matches("\n### ").count()
    );
    let unknown = varn_in(&here, &["explain", "empty-bnad"], b"");
    assert_eq!((unknown.status, unknown.out.as_str()), (2, ""));
    has(&unknown.err, "did you mean `empty-band`?");
}
