//! The manual's samples load, and its generated pages are fresh.

use std::fs;
use std::path::{Path, PathBuf};

use varn_engine::{reference, replay_transcript};

use crate::support::{check_part, describe, files};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
fn reference_pages_and_stubs_are_fresh() {
    let pages =
        reference::pages().into_iter().map(|(name, text)| (format!("docs/reference/{name}"), text));
    for (path, text) in pages.chain([("scripts/types/varn.lua".into(), reference::lua_stubs())]) {
        let file = repository().join(&path);
        if std::env::var_os("VARN_BLESS").is_some() {
            fs::write(&file, &text).unwrap();
        }
        let is_fresh = fs::read_to_string(file).unwrap().replace("\r\n", "\n") == text;
        assert!(is_fresh, "{path} is stale: run VARN_BLESS=1 cargo test reference");
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders =
        ["docs", "docs/reference"].map(|folder| fs::read_dir(repository().join(folder)).unwrap());
    let entries = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.filter(|page| page.is_file()).chain([repository().join("README.md")])
}

/// A section's fenced blocks of one language, joined.
fn blocks(section: &str, language: &str) -> String {
    let fenced = section.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Each `##` section is one adventure: its `toml` blocks are `adventure.toml`, its `lua` blocks are
/// `main.lua`, and its `transcript` block must replay. The tutorial builds on `varn new`, so the
/// command's own tests follow it.
#[test]
fn every_sample_loads_without_warnings_and_plays_as_shown() {
    let mut samples = 0;
    for page in pages().filter(|page| !page.ends_with("tutorial.md")) {
        for section in fs::read_to_string(&page).unwrap().replace("\r\n", "\n").split("\n## ") {
            let [mut toml, lua, transcript] =
                ["toml", "lua", "transcript"].map(|language| blocks(section, language));
            if toml.is_empty() && lua.is_empty() {
                continue;
            }
            if !toml.contains("[room.") && !lua.contains("room \"") {
                toml += "[room.anywhere]\n";
            }
            let title = format!("{}, {}", page.display(), section.lines().next().unwrap());
            let files = files(&toml, &lua);
            assert_eq!(describe(&check_part(&files).diagnostics), "", "{title}");
            if !transcript.is_empty() {
                let header =
                    if transcript.starts_with("format") { "" } else { "format 1\nseed 1\n...\n" };
                files.write("sample", format!("{header}{transcript}"));
                let replayed = replay_transcript(&files, "sample").unwrap();
                assert_eq!(describe(&replayed.failures), "", "{title}");
                assert!(replayed.differences.is_empty(), "{title}: {:#?}", replayed.differences);
            }
            samples += 1;
        }
    }
    assert!(samples > 0);
}

/// As GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let headings = page
        .lines()
        .filter(|line| line.starts_with('#'))
        .map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings
        .map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect())
        .collect()
}

#[test]
fn every_link_leads_somewhere_and_the_index_has_every_page() {
    let index = fs::read_to_string(repository().join("docs/README.md")).unwrap();
    for page in pages() {
        let (text, name) =
            (fs::read_to_string(&page).unwrap(), page.file_name().unwrap().to_str().unwrap());
        assert!(
            name == "README.md" || index.contains(&format!("{name})")),
            "{name} is not in the index"
        );
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = page.with_file_name(if path.is_empty() { name } else { path });
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|own| own == anchor);
            assert!(
                link.starts_with("http") || target.exists() && (anchor.is_empty() || has_anchor()),
                "{name}: {link}"
            );
        }
    }
}
