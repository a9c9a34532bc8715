//! What each field is when unwritten, and what it may be.

use varn_engine::check;

use super::*;
use crate::support::{describe, files};

#[track_caller]
fn assert_fields(play: &mut Play, id: &str, expected: &str) {
    for (field, value) in expected.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        assert_eq!(play.lua(&format!("world.{id}.{field}")), value, "{id}.{field}");
    }
}

#[test]
fn a_bare_adventure_has_the_documented_defaults() {
    let toml = "room.cave = {}\nmonster.rat = { hardiness = 3, agility = 9, location = 'cave' }";
    let mut play = Play::new(toml, "");
    let natural = "natural_min_range=0 natural_optimal_min=0 natural_optimal_max=1
        natural_max_range=1 natural_close_odds=-20 natural_far_odds=-10 natural_far_damage=0.75
        armor=0 attack_bonus=0 defense_bonus=0 parry=50 attacks=1";
    assert_fields(&mut play, "cave", "length=10 combat=enhanced");
    assert_fields(&mut play, "player", natural);
    assert_fields(&mut play, "rat", natural);
    assert_eq!(play.lua("world.rat.natural_close_damage == 1"), "true");
    assert_fields(
        &mut play,
        "player",
        "hardiness=18 agility=16 charisma=10 intellect=13 gold=0 expertise=0 position=0
        skills.axe=5 skills.bow=-10 skills.club=20 skills.spear=10 skills.sword=0
        spells.blast=0 spells.heal=0 spells.speed=0 spells.power=0 natural_damage=1d2",
    );
    assert_fields(
        &mut play,
        "rat",
        "courage=100 count=1 pursues=true fights=true position=5 natural_damage=1d4
        parry_code=never_varies parry_odds=30 parry_turns=1
        focus_code=closest focus_odds=30 focus_turns=5 rearm_code=none rearm_odds=100 rearm_turns=1
        travel_code=maintain travel_odds=100 travel_turns=1 min_travel_range=3 max_travel_range=5",
    );
}

#[test]
fn a_weapons_type_gives_its_ranges_and_ammunition() {
    let mut play = arena("");
    let melee = "ammo_type=none max_ammo_count=0 ammo_count=0 ammo_recovery_odds=0";
    let arrows = "ammo_type=arrow max_ammo_count=20 ammo_count=20 ammo_recovery_odds=60";
    for (id, [min, from, to, max], ammunition, travel_odds) in [
        ("axe", [0, 0, 1, 1], melee, 100),
        ("bow", [3, 10, 40, 60], arrows, 70),
        ("club", [0, 0, 1, 1], melee, 100),
        ("spear", [1, 1, 3, 3], melee, 70),
        ("sword", [0, 0, 1, 1], melee, 100),
    ] {
        let fields = format!(
            "min_range={min} optimal_min={from} optimal_max={to} max_range={max} {ammunition}
            complexity=0 close_odds=-20 far_odds=-10 far_damage=0.75 ammo_refill_code=full"
        );
        assert_fields(&mut play, id, &fields);
        assert_eq!(play.lua(&format!("world.{id}.close_damage == 1")), "true");
        play.set("orc", &format!("weapon = '{id}'"));
        assert_eq!(play.field("orc", "travel_odds"), travel_odds, "{id}");
    }
    play.set("orc", "weapon = 'bow'; travel_odds = 100");
    assert_eq!(play.field("orc", "travel_odds"), 100);
}

#[test]
fn named_positions_fall_within_the_room() {
    let items = "for i, spot in ipairs { 'start', 'middle', 'end' } do
            item('spot' .. i) { location = 'cave', position = spot }
        end
        for i = 1, 60 do item('stray' .. i) { location = 'cave', position = 'random' } end";
    let mut play = Play::new("room.cave = { length = 5 }", items);
    assert_eq!([1, 2, 3].map(|i| play.field(&format!("spot{i}"), "position")), [0, 2, 5]);
    let strays: BTreeSet<_> =
        (1..=60).map(|i| play.field(&format!("stray{i}"), "position")).collect();
    assert_eq!(strays, (0..=5).collect());
}

fn problems(toml: &str) -> String {
    let report = check(&files(&format!("{toml}\n[room.start]"), ""));
    let errors = report.diagnostics.into_iter();
    describe(
        &errors
            .filter(|found| found.severity() == varn_engine::Severity::Error)
            .collect::<Vec<_>>(),
    )
}

#[test]
fn each_number_is_accepted_to_its_limits_and_no_further() {
    let monster = "[monster.it]\nhardiness = 1\nagility = 1";
    let weapon = "[weapon.it]\ntype = 'club'\ndamage = 1";
    let odds = "parry parry_odds focus_odds rearm_odds travel_odds";
    let spells = "expertise spells.blast spells.heal spells.speed spells.power";
    let skills = "skills.axe skills.bow skills.club skills.spear skills.sword";
    for (record, fields, least, most) in [
        ("[monster.it]\nagility = 1", "hardiness", 1, 100_000),
        ("[monster.it]\nhardiness = 1", "agility", 0, 1000),
        (monster, "armor", 0, 10_000),
        (monster, "courage", 0, 1000),
        (monster, "count", 1, 1000),
        (monster, "attacks", -25, 25),
        (monster, "attack_bonus defense_bonus natural_close_odds natural_far_odds", -100, 100),
        (monster, odds, 0, 100),
        (monster, "parry_turns focus_turns rearm_turns travel_turns", 0, 1_000_000),
        (weapon, "complexity close_odds far_odds", -100, 100),
        (weapon, "close_damage far_damage", 0, 10),
        ("[player]", "charisma intellect", 1, 100),
        ("[player]", "gold", 0, 1_000_000_000),
        ("[player]", spells, 0, 100),
        ("[player]", skills, -50, 122),
        ("[room.it]", "length", 1, 10_000),
    ] {
        let all_at = |value: i32| {
            let lines: String =
                fields.split(' ').map(|name| format!("{name} = {value}\n")).collect();
            problems(&format!("{record}\n{lines}"))
        };
        assert_eq!(all_at(least) + &all_at(most), "");
        for outside in [least - 1, most + 1] {
            assert_eq!(all_at(outside).lines().count(), fields.split(' ').count(), "{fields}");
        }
    }
}

#[test]
fn fields_that_contradict_each_other_are_errors() {
    let bow = "[weapon.it]\ntype = 'bow'\ndamage = 1";
    let monster = "[monster.it]\nhardiness = 1\nagility = 1\nlocation = 'start'";
    for (record, good, bad) in [
        (bow, "min_range = 0", "min_range = -1"),
        (bow, "min_range = 10", "min_range = 11"),
        (bow, "optimal_min = 40", "optimal_min = 41"),
        (bow, "optimal_max = 60", "optimal_max = 61"),
        (bow, "ammo_count = 20", "ammo_count = 21"),
        (bow, "ammo_count = 0", "ammo_count = -1"),
        (bow, "ammo_recovery_odds = 100", "ammo_recovery_odds = 101"),
        (monster, "natural_max_range = 1", "natural_max_range = 0"),
        (monster, "min_travel_range = 5", "min_travel_range = 6"),
        (monster, "min_travel_range = 0", "min_travel_range = -1"),
        (monster, "position = 10", "position = 11"),
        (monster, "natural_damage = '1000d1000000+1'", "natural_damage = '1001d6'"),
        ("[monster.it]\nagility = 1", "hardiness = 1", ""),
        ("[monster.it]\nhardiness = 1", "agility = 1", ""),
    ] {
        assert_eq!(problems(&format!("{record}\n{good}")), "");
        assert_eq!(problems(&format!("{record}\n{bad}")).lines().count(), 1, "{record} {bad}");
    }
}

#[test]
fn the_player_carries_ten_times_hardiness_with_clothes_and_contents() {
    let toml = "room.cave = {}
        item.mail = { location = 'player', wear = 'chain', worn = true, weight = 100 }
        item.sack = { location = 'cave', container = 'in', weight = 30 }
        item.ore = { location = 'sack', weight = 51 }";
    let mut play = Play::new(toml, "");
    has(&play.free("get sack"), "cannot carry");
    play.set("ore", "weight = 50");
    play.turn("get sack");
    has(&play.send("inventory"), "Weight 180 of 180");
}
