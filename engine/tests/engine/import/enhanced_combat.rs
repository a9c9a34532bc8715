//! Eamon CS's combat fields. Names, numbers and defaults are those of Eamon CS's source.

use std::io::ErrorKind;

use super::*;

/// An import of one record in a room 40 varns long: `base`, with `fields` added.
#[track_caller]
fn import_record(table: &str, mut base: Json, fields: Json) -> (Imported, Play) {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let rooms = json!([{ "Uid": 1, "Name": "Yard", "MaxCoord": 40 }]);
    played(&eamon_cs(&[("ROOMS", rooms), (table, json!([base]))]))
}

#[track_caller]
fn orc(fields: Json) -> (Imported, Play) {
    let base = json!({ "Uid": 1, "Name": "orc", "Location": 1, "Hardiness": 10, "Agility": 10 });
    import_record("MONSTERS", base, fields)
}

/// A bow with these fields from `Field6` on.
#[track_caller]
fn bow(fields: &[i64]) -> (Imported, Play) {
    bow_of(category("Weapon", &[&[0, 2, 1, 6, 2], fields].concat()))
}

#[track_caller]
fn bow_of(category: Json) -> (Imported, Play) {
    let base = json!({ "Uid": 1, "Name": "bow", "Location": 1 });
    import_record("ARTIFACTS", base, json!({ "Categories": [category] }))
}

/// Asserts a record's fields, given as `name=value` with spaces between.
#[track_caller]
fn assert_fields(play: &mut Play, id: &str, fields: &str) {
    for (name, value) in fields.split_whitespace().map(|field| field.split_once('=').unwrap()) {
        holds(play, &[&format!("world.{id}.{name} == {value}")]);
    }
}

#[test]
fn positions_make_an_import_enhanced_unless_the_author_says_otherwise() {
    let sling =
        category("Weapon", &[0, 2, 1, 4, 1, 0, 3, 8, 10, 0, 2, 70, 30, 80, -5, 100, -15, 50]);
    let source = eamon_cs(&[
        (
            "ROOMS",
            json!([{ "Uid": 1, "Name": "Yard", "MaxCoord": 30, "Dirs": [0, 1], "DirCoords": [0, 99] }]),
        ),
        ("ARTIFACTS", json!([{ "Uid": 1, "Name": "sling", "Categories": [sling] }])),
        (
            "MONSTERS",
            json!([{
                "Uid": 1, "Name": "ox", "Hardiness": 9, "Location": 1, "Coord": 25, "Parry": 70,
                "ParryCode": "CrowdAware", "TravelCode": "User1", "NwOptimalMax": 2, "NwMaxRange": 4,
            }]),
        ),
    ]);
    let (imported, mut play) = played(&source);
    has(file(&imported, "adventure.toml"), "combat = \"enhanced\"");
    has(file(&imported, "main.lua"), "tactic.travel");
    holds(
        &mut play,
        &[
            "world.ox.position == 25 and world.ox.parry == 70 and world.ox.natural_max_range == 4",
            "world.ox.parry_code == 'crowd_aware'",
            "world.sling.ammo_count == 3 and world.sling.far_damage == 0.5",
            "world.sling.optimal_max == 70 and world.sling.max_range == 80",
        ],
    );
    has(file(&import(&source, Some("classic")).unwrap(), "adventure.toml"), "combat = \"classic\"");
    assert_eq!(import(&source, Some("chess")).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_coord_code_places_a_monster_or_an_artifact_by_name_or_number() {
    for (name, number, position) in
        [("Specified", 0, 7), ("Zero", 2, 0), ("Mid", 3, 20), ("Max", 4, 40)]
    {
        for code in [json!(name), json!(number)] {
            let fields = json!({ "CoordCode": code, "Coord": 7 });
            assert_eq!(orc(fields.clone()).1.int("world.orc.position"), position, "{code}");
            let gem = json!({ "Uid": 1, "Name": "gem", "Location": 1 });
            let (_, mut play) = import_record("ARTIFACTS", gem, fields);
            assert_eq!(play.int("world.gem.position"), position, "{code}");
        }
    }
    let (imported, _) = orc(json!({ "CoordCode": "Random", "Coord": 7 }));
    has(file(&imported, "data/monsters.toml"), "position = \"random\"");
}

#[test]
fn an_offstage_monster_keeps_its_coord_for_when_it_comes_in() {
    let (_, mut play) = orc(json!({ "Location": 0, "CoordCode": "Specified", "Coord": 33 }));
    play.lua("world.orc.location = world.yard");
    assert_eq!(play.int("world.orc.position"), 33);
}

#[test]
fn natural_weapons_keep_their_ranges_and_penalties() {
    let (_, mut play) = orc(json!({
        "NwMinRange": 1, "NwOptimalMin": 2, "NwOptimalMax": 3, "NwMaxRange": 9,
        "NwCloseOddsModifier": -5, "NwCloseDmgMultiplier": 50,
        "NwFarOddsModifier": -40, "NwFarDmgMultiplier": 25,
    }));
    assert_fields(
        &mut play,
        "orc",
        "natural_min_range=1 natural_optimal_min=2 natural_optimal_max=3 natural_max_range=9
        natural_close_odds=-5 natural_close_damage=0.5 natural_far_odds=-40 natural_far_damage=0.25",
    );
}

#[test]
fn every_tactic_field_comes_over() {
    let (_, mut play) = orc(json!({
        "Parry": 0, "ParryCode": "PackMentality", "ParryOdds": 11, "ParryTurns": 2,
        "FocusCode": "LeastInjured", "FocusOdds": 12, "FocusTurns": 3,
        "RearmCode": "BestForRange", "RearmOdds": 13, "RearmTurns": 4,
        "TravelCode": "Open", "TravelOdds": 14, "TravelTurns": 6,
        "MinTravelRange": 0, "MaxTravelRange": 2,
    }));
    assert_fields(
        &mut play,
        "orc",
        "parry=0 parry_code='pack_mentality' parry_odds=11 parry_turns=2
        focus_code='least_injured' focus_odds=12 focus_turns=3
        rearm_code='best_for_range' rearm_odds=13 rearm_turns=4
        travel_code='open' travel_odds=14 travel_turns=6 min_travel_range=0 max_travel_range=2",
    );
}

#[test]
fn a_closing_monster_keeps_the_travel_range_of_its_source() {
    for (least, most) in [(3, 5), (8, 9), (3, 10), (12, 12)] {
        let fields =
            json!({ "TravelCode": "Close", "MinTravelRange": least, "MaxTravelRange": most });
        let expected = format!("min_travel_range={least} max_travel_range={most}");
        assert_fields(&mut orc(fields).1, "orc", &expected);
    }
}

#[test]
fn damage_multipliers_are_whole_percentages() {
    for (percent, times) in [(0, 0.0), (1, 0.01), (10, 0.1), (11, 0.11), (100, 1.0)] {
        let (_, mut play) = bow_of(json!({
            "Type": "Weapon", "Field2": 2, "Field3": 1, "Field4": 6,
            "Field14": 60, "Field16": percent, "Field18": percent,
        }));
        assert_fields(&mut play, "bow", &format!("close_damage={times} far_damage={times}"));
        let (_, mut play) = orc(json!({ "NwMaxRange": 4, "NwFarDmgMultiplier": percent }));
        assert_fields(&mut play, "orc", &format!("natural_far_damage={times}"));
    }
}

#[test]
fn zeros_are_meant_unless_their_whole_family_is_zero() {
    assert_fields(
        &mut bow(&[0; 13]).1,
        "bow",
        "ammo_type='arrow' ammo_count=20 ammo_recovery_odds=60 max_range=60 far_damage=0.75",
    );
    assert_fields(
        &mut bow(&[0, 0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0]).1,
        "bow",
        "min_range=1 optimal_min=2 optimal_max=3 max_range=4
        close_odds=0 close_damage=0 far_odds=0 far_damage=0",
    );
    assert_fields(
        &mut bow(&[0, 0, 0, 0, 0, 0, 0, 0, 0, -7, 100, -8, 75]).1,
        "bow",
        "min_range=0 max_range=0 close_odds=-7 far_odds=-8",
    );
    assert_fields(
        &mut bow(&[4, 0, 0, 0, 0]).1,
        "bow",
        "ammo_type='charge' max_ammo_count=0 ammo_recovery_odds=0 ammo_refill_code='none'",
    );
    assert_fields(&mut bow(&[0, 0, 0, 0, 1]).1, "bow", "ammo_type='none' max_ammo_count=0");
}

#[test]
fn ammunition_keeps_its_name_and_its_refill_code() {
    let names = "arrow bolt bullet charge shell stone rocket dart needle pellet grenade bolazar crystal rune";
    for (number, name) in (1..).zip(names.split(' ')) {
        let (imported, mut play) = bow(&[number, 5, 5, 0, 1]);
        has(&play.send("examine bow"), &format!("5 {name}s"));
        lacks(&imported.report, "ammo_type");
    }
    for (number, code) in (0..).zip(["none", "full", "half", "quarter", "random", "recovery"]) {
        let expected = format!("ammo_refill_code='{code}' max_ammo_count=8 ammo_recovery_odds=35");
        assert_fields(&mut bow(&[2, 3, 8, 35, number]).1, "bow", &expected);
    }
}

#[test]
fn every_combat_code_is_kept() {
    for (name, kept) in
        [("NaturalWeapons", "-1"), ("Weapons", "nil"), ("Attacks", "1"), ("NaturalAttacks", "2")]
    {
        let (_, mut play) = orc(json!({ "CombatCode": name, "Weapon": 0 }));
        assert_fields(&mut play, "orc", &format!("data.combat_code={kept} fights=true"));
    }
    assert_fields(&mut orc(json!({ "CombatCode": "NeverFights" })).1, "orc", "fights=false");
}

#[test]
fn a_count_of_zero_attacks_dice_or_sides_means_one() {
    let (_, mut play) = orc(json!({ "AttackCount": 0, "NwDice": 0, "NwSides": 6 }));
    assert_fields(&mut play, "orc", "attacks=1 natural_damage='1d6'");
    let (_, mut play) = orc(json!({ "AttackCount": -2, "NwDice": 2, "NwSides": 0 }));
    assert_fields(&mut play, "orc", "attacks=-2 natural_damage='2d1'");
}

#[test]
fn a_value_with_no_meaning_is_reported() {
    let (imported, _) = orc(json!({
        "CoordCode": "Aloft", "CombatCode": "Sulks", "NwMaxRange": "far", "NwFarDmgMultiplier": -5,
        "MinTravelRange": 9, "MaxTravelRange": 4,
    }));
    for part in ["Aloft", "Sulks", "range was far", "damage was -5", "max_travel_range was 4"] {
        has(&imported.report, part);
    }
    for number in [0, 15, -1] {
        let (imported, mut play) = bow(&[number, 5, 5, 0, 1]);
        has(&imported.report, &format!("ammunition was of type {number}"));
        assert_fields(&mut play, "bow", "ammo_type='shot' ammo_count=5");
    }
}

#[test]
fn fields_that_only_code_reads_are_kept_for_scripts() {
    let (_, mut play) = bow(&[&[0; 13][..], &[19, 20]].concat());
    assert_fields(&mut play, "bow", "data.field19=19 data.field20=20");
    let (_, mut play) = orc(json!({ "UseExtendedAttributes": "True", "ExtendedAttributes": 6 }));
    assert_fields(&mut play, "orc", "data.extended_attributes=6");
}
