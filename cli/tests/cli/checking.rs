//! `check --fix`, its other formats, a lone table, `table` and `editor`.

use crate::support::{Cave, WEAPONS, has, varn_in};

#[test]
fn fix_mends_the_file_says_what_it_did_and_then_has_nothing_to_do() {
    let cave = Cave::new();
    let sound = cave.read(WEAPONS);
    cave.edit(WEAPONS, "optimal_min", "optimal_mni");
    let run = cave.run(&["check", "--fix"], "");
    assert_eq!((run.status, cave.read(WEAPONS)), (0, sound));
    has(&run.err, "data/weapons.toml:10: change `optimal_mni` to `optimal_min`");
    has(&cave.run(&["check", "--fix"], "").err, "nothing was changed");
}

#[test]
fn github_annotations_have_paths_from_the_current_folder_and_escape_text() {
    let cave = Cave::new();
    cave.write(
        "data/a,b.toml",
        "[item.rope]\nwear = '100%\\n::error::'".replace('\'', "\"").as_str(),
    );
    let run = varn_in(cave.scratch.path(), &["check", "cave", "--format", "github"], b"");
    assert_eq!((run.status, run.out.lines().count()), (1, 1));
    has(
        &run.out,
        "::error file=cave/data/a%2Cb.toml,line=2,col=8,title=unknown-code::`100%25 ::error::` is not a code for `wear`%0Ahelp: use",
    );
}

#[test]
fn people_are_shown_a_hundred_findings_with_the_errors_among_them() {
    let cave = Cave::new();
    let bows: String = (0..150)
        .map(|n| format!("[weapon.b{n}]\ntype = 'bow'\ndamage = '1d6'\nfar_odds = 1\n"))
        .collect();
    cave.write("data/bows.toml", &(bows + "[item.last]\nweight = -1"));
    let out = cave.run(&["check"], "").out;
    assert_eq!((out.matches("warning[").count(), out.matches("error[").count()), (99, 1));
    has(&out, "51 more not shown");
    assert_eq!(cave.run(&["check", "--format", "short"], "").out.lines().count(), 151);
}

#[test]
fn a_table_is_checked_alone_and_its_export_reads_back() {
    let cave = Cave::new();
    let elsewhere = |args: &[&str]| varn_in(cave.scratch.path(), args, b"");
    has(&elsewhere(&["check", "cave/data/monsters.toml"]).out, "All is well: 0 rooms, 1 monster");
    let shown = cave.run(&["table", "weapons"], "").out;
    has(
        &shown.split_whitespace().collect::<Vec<_>>().join(" "),
        "knife sword 1d3 0 1 2.0 - 0–1: 2.00 - -",
    );
    let sheet = cave.run(&["table", "weapons", "--format", "csv"], "").out;
    std::fs::write(cave.scratch.path().join("weapons.csv"), sheet).unwrap();
    assert_eq!(elsewhere(&["check", "weapons.csv", "--deny-warnings"]).status, 0);
    assert_eq!(elsewhere(&["table", "weapons", "weapons.csv"]).out, shown);
    assert_eq!(elsewhere(&["check", "monsters.csv"]).status, 2);
}

#[test]
fn editor_refreshes_what_is_generated_and_keeps_the_authors_settings() {
    let cave = Cave::new();
    let schema = cave.read(".varn/data.schema.json");
    cave.write(".varn/data.schema.json", "stale");
    cave.write(".luarc.json", "{}");
    cave.write("data/more.toml", "[item.rope]");
    assert_eq!(cave.run(&["editor"], "").status, 0);
    assert_eq!(
        (cave.read(".varn/data.schema.json"), cave.read(".luarc.json")),
        (schema, "{}".into())
    );
    has(&cave.read(".varn/world.lua"), "---@type varn.Item\nworld[\"rope\"] = nil\n");
}

#[test]
fn a_table_alone_is_read_in_the_encoding_of_the_adventure_around_it() {
    let cave = Cave::new();
    // "меч" in Windows-1251.
    std::fs::write(cave.path("data/weapons.csv"), b"name,type,damage\n\xEC\xE5\xF7,axe,3").unwrap();
    let table = || cave.run(&["table", "weapons", "data/weapons.csv"], "");
    has(&table().err, "assumed-encoding");
    cave.edit("adventure.toml", "title =", "encoding = 'windows-1251'\ntitle =");
    let stated = table();
    has(&stated.out, "меч");
    assert_eq!(stated.err, "");
}

#[test]
fn a_mistake_far_along_a_line_is_shown_with_the_part_near_it() {
    let cave = Cave::new();
    cave.write("data/items.csv", &format!("name,notes,weight\nrope,{},heavy", "x".repeat(70_000)));
    let run = cave.run(&["check"], "");
    has(&run.out, "x,heavy\n");
    assert!(run.status == 1 && run.out.len() < 5000, "{}", run.err);
}
