//! Values that are unlike those of similar records.

use varn_engine::MemoryFiles;

use super::{MONSTERS, assert_clean, only_finding, text_at};
use crate::support::{check_part, files, has};

/// Three tiers of six monsters, whose hardiness is about 12, 45 and 150, with one cell replaced.
fn tiers(column: &str, old: &str, new: &str) -> MemoryFiles {
    let row = |n: usize| {
        let tier = n / 6;
        let dice = ["1d6", "1d8", "2d6"][tier];
        format!("m{n},{},{},{},{dice}\n", tier + 1, [10, 40, 140][tier] + n % 6, 10 + n % 5)
    };
    let rows = (0..18).map(row).collect::<String>();
    assert!(rows.contains(old));
    let files = files("[room.a]\n[fields.monster]\ntier = { type = 'integer' }", "");
    files.write(
        MONSTERS,
        format!("id,{column},hardiness,agility,natural_damage\n{}", rows.replacen(old, new, 1)),
    );
    files
}

#[test]
fn a_slip_is_found_among_its_tier() {
    for column in ["tier", "data.tier"] {
        assert_clean(&tiers(column, "m5", "m5"));
        for (old, new, at, said) in [
            ("m5,1,15,", "m5,1,150,", "150", "tier 1 have about 12"),
            ("m13,3,141,", "m13,3,14,", "14", "tier 3 have about"),
            ("m3,1,13,13", "m3,1,13,81", "81", "agility 81"),
            ("m4,1,14,", "m4,1,14000,", "14000", "hardiness 14000"),
            ("m7,2,41,12,1d8", "m7,2,41,12,", "", "the only row with no natural_damage"),
            ("m8,2,42,13,1d8", "m8,2,42,13,5d1", "5d1", "one side"),
            ("m2,1,12,12", "m2,1,12,120", "120", "agility 120"),
            ("m6,2,40,11,1d8", "m6,2,40,11,18", "18", "a fixed number"),
            ("m7,2,41,12,1d8", "m7,2,41,12,8d2", "8d2", "more dice than any other"),
        ] {
            let files = tiers(column, old, new);
            let found = only_finding(&files);
            assert_eq!((found.code(), text_at(&files, &found).as_str()), ("outlier", at));
            has(found.message(), said);
            assert_eq!(check_part(&files).deniable_warnings(), 0, "format 1 had no such warning");
        }
    }
}

#[test]
fn with_no_tiers_a_monster_that_is_great_in_other_ways_is_let_off() {
    let with = |last: &str| {
        let files = files("[room.a]", "");
        let rows: String = (0..8).map(|n| format!("m{n},{},12,1d6\n", 10 + n)).collect();
        files.write(MONSTERS, format!("id,hardiness,agility,natural_damage\n{rows}{last}\n"));
        files
    };
    assert_clean(&with("dragon,150,12,3d8"));
    assert_eq!(only_finding(&with("goblin,150,12,1d6")).code(), "outlier");
}

#[test]
fn several_odd_numbers_point_at_the_tier() {
    let files = tiers("tier", "m5,1,15,10,1d6", "m5,1,150,10,8d6");
    assert_eq!(text_at(&files, &only_finding(&files)), "1");
}

#[test]
fn a_copied_row_that_kept_its_name_is_found() {
    let with = |last: &str| {
        let files = files("[room.a]", "");
        let rows: String = (0..12).map(|n| format!("gem_{n},gem {n}\n")).collect();
        files.write("data/items.csv", format!("id,name\n{rows}{last}\n"));
        files
    };
    assert_clean(&with("gem_3_too,gem 3"));
    has(only_finding(&with("ruby,gem 3")).message(), "has the name of `gem_3`");
}

#[test]
fn an_inherited_slip_is_allowed_on_the_record_that_writes_it() {
    let with = |heirs: &str, parents: &str| {
        let files = files("[room.a]", "");
        let rows: String = (0..20).map(|n| format!("m{n},,{},12,\n", 10 + n % 5)).collect();
        let pair = format!("cub,bear,,,{heirs}\nbear,,150,12,{parents}\n");
        files.write(MONSTERS, format!("id,like,hardiness,agility,allow\n{rows}{pair}"));
        files
    };
    has(only_finding(&with("", "")).help(), "`allow` for `bear`, where it is written");
    has(only_finding(&with("outlier", "")).message(), "`bear` has hardiness 150");
    assert_clean(&with("", "outlier"));
    // The heir's own list replaces the one that it would inherit.
    assert_clean(&with("never-on-stage", "outlier"));
}

#[test]
fn a_lone_peak_and_a_row_with_nothing_to_strike_with_are_found() {
    let with = |last: &str| {
        let files = files("[room.a]\n[weapon.club]\ntype = 'club'\ndamage = '1d6'", "");
        let row = |n: usize| format!("m{n},{},12,{},{}\n", 10 + n, n % 3, ["club,", ",1d6"][n % 2]);
        let rows: String = (0..12).map(row).collect();
        files.write(
            MONSTERS,
            format!("id,hardiness,agility,armor,weapon,natural_damage\n{rows}{last}\n"),
        );
        files
    };
    assert_clean(&with("orc,12,12,3,club,"));
    has(
        only_finding(&with("orc,12,12,7,club,")).message(),
        "armor 7, where no other has more than 2",
    );
    has(only_finding(&with("orc,12,12,1,,")).message(), "neither a weapon nor natural_damage");
    // The hardiest may well be the best armoured.
    assert_clean(&with("knight,22,12,7,club,"));
}
