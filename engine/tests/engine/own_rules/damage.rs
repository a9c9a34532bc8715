//! From dice to wounds.

use std::collections::BTreeSet;

use varn_engine::{MemoryFiles, MemorySaves, Project};

use super::{arena, errors, start};
use crate::support::{MANIFEST, Play, has};

const BRAND: &str = "[player]\nhardiness = 500\nweapon = 'brand'\ndamage_bonus = 3\n\
    [weapon.brand]\ntype = 'sword'\ndamage = 10\ndamage_type = 'slashing'\nextra_damage = { fire = 4 }\n";

fn troll(fields: &str) -> String {
    format!("{BRAND}[monster.troll]\nlike = 'base'\nlocation = 'pit'\narmor = 2\n{fields}")
}

#[test]
fn a_sum_of_dice_rolls_every_total_in_its_range_and_no_other() {
    let mut play = start("", "", "");
    let rolls: BTreeSet<i64> = (0..300).map(|_| play.int("roll '1d3 + 1d2+1d2 - 1'")).collect();
    assert_eq!(rolls, (2..=6).collect());
    assert_eq!(play.lua("dice.mean '1d8+1d4+2' .. ' ' .. dice.max '1d8+2+1d4+1'"), "9.0 15");
    for (dice, said) in [
        ("1d8-1d4", "only a plain number"),
        ("1d4+1d4+1d4+1d4", "three sorts"),
        ("1d4+1d999", "255"),
        ("1d4+", "2d6+1"),
    ] {
        has(&errors("", &format!("[weapon.w]\ntype = 'club'\ndamage = '{dice}'")), said);
    }
}

#[test]
fn armour_comes_off_the_main_dice_and_each_type_is_resisted_by_itself() {
    // 10 + 3 - 2 = 11 slashing, and 4 fire. Halves round to the even number.
    for (taken, expected) in [
        ("{}", 15),
        ("{ fire = 2 }", 19),
        ("{ fire = 0, slashing = 0.5 }", 6),
        ("{ slashing = '0%' }", 4),
    ] {
        assert_eq!(
            start("", &troll(&format!("damage_taken = {taken}")), "").loss("troll", "attack"),
            expected,
            "{taken}"
        );
    }
    let toml = arena("", &troll("damage_taken = { fire = 0, slashing = 0.5 }"))
        .replace("[rules]", "[rules]\nround_down = true");
    assert_eq!(Play::new(&toml, "").loss("troll", "attack"), 5);
}

#[test]
fn a_resistance_can_depend_on_the_weapon() {
    let declared = "[fields.weapon]\nsilvered = { type = 'boolean' }\n";
    for (rule, losses) in
        [("0 unless magic or silvered", [4, 15, 15]), ("2 if silvered", [15, 15, 26])]
    {
        let mut play = start(
            "",
            &format!("{declared}{}", troll(&format!("damage_taken.slashing = '{rule}'"))),
            "",
        );
        let seen = [
            "",
            "world.brand.magic = true",
            "world.brand.magic = false; world.brand.silvered = true",
        ]
        .map(|change| {
            play.lua(&format!("do {change} end"));
            play.loss("troll", "attack")
        });
        assert_eq!(seen, losses, "{rule}");
    }
}

#[test]
fn a_garment_resists_only_while_worn() {
    let cloak = "natural_damage = 8\nnatural_damage_type = 'cold'\n[item.cloak]\nlocation = 'player'\nwear = 'clothing'\ndamage_taken.cold = 0.25";
    let mut play = start("", &troll(cloak), "");
    assert_eq!(
        ["wait", "wear cloak", "remove cloak"].map(|line| play.loss("player", line)),
        [8, 2, 8]
    );
}

#[test]
fn mistakes_get_their_suggestions() {
    has(&errors("", &troll("damage_taken.frie = 2")), "did you mean `fire`?");
    has(&errors("", &troll("natural_damage_type = 'colf'")), "did you mean `cold`?");
    has(&errors("", &troll("damage_taken.fire = '0 unless magik'")), "did you mean `magic`?");
    has(&errors("", &troll("damage_taken.fire = 'half'")), "\"0.5 unless magic or silvered\"");
    has(&errors("", &troll("bonuses.agilty = 1")), "did you mean `agility`?");
    has(
        start("", &troll(""), "").fault("/lua combat.damage(player, 1, nil, 'frie')").help(),
        "`fire`",
    );
}

#[test]
fn every_loss_of_health_asks_harm() {
    let lua = "on('harm', function(e) e.amount = #e.cause * 10 + #(e.type or '') end)";
    let more = "[item.nightshade]\nlocation = 'player'\nedible = true\nharms = 1\n[spell.zap]\ndamage = 1\ndamage_type = 'cold'\nrecharge = 0";
    let mut play = start("", &format!("{}\n{more}", troll("")), lua);
    play.lua("player.spells.zap = 100");
    // "attack" with slashing and then fire, "spell" with cold, "poison" and "script".
    assert_eq!(play.loss("troll", "attack"), 68 + 64);
    assert_eq!(play.loss("troll", "zap"), 54);
    assert_eq!(play.loss("player", "eat nightshade"), 60);
    assert_eq!(play.loss("troll", "/lua combat.damage('troll', 1, nil, 'fire')"), 64);
    assert_eq!(play.loss("troll", "/lua world.troll.health = world.troll.health - 1"), 60);
}

#[test]
fn harm_is_a_question() {
    let mut play = start("", &troll(""), "on('harm', function() say 'ouch' end)");
    assert_eq!(play.fault("attack").code(), "impure-handler");
    let mut play = start("", &troll(""), "on('harm', function(e) e.amount = 'lots' end)");
    has(play.fault("attack").message(), "needs a number");
}

#[test]
fn an_area_reaches_those_near_and_every_member_of_a_group() {
    let rats = "[monster.rat]\nlike = 'base'\nlocation = 'pit'\nhardiness = 5\ncount = 4\nposition = 4\ndamage_taken.fire = 2\n\
                [monster.far]\nlike = 'base'\nlocation = 'pit'\nposition = 5";
    let lua =
        "state.left = '' on('member_death', function(e) state.left = state.left .. e.left end)";
    let mut play = start("", &format!("{}\n{rats}", troll("")), lua);
    play.lua("combat.damage_area('troll', 3, 3, player, 'fire')");
    assert_eq!(play.lua("table.concat({ player.health, world.troll.health, world.rat.health, world.far.health, state.left }, ' ')"), "500 497 0 500 321");
}

#[test]
fn odds_show_each_step() {
    let mut play = start(
        "",
        &troll("damage_taken = { fire = 2 }"),
        "on('harm', function(e) if e.type == 'fire' then return 1 end end)",
    );
    let odds = play.send("/odds troll");
    has(&odds, "damage 10 slashing +3 (damage_bonus), less armor 2\n");
    has(&odds, "and 4 fire, then × 2 (troll), then scripts turn a typical 8 into 1");
}

#[test]
fn entries_are_columns_that_inherit_export_reload_and_save_one_by_one() {
    let csv = "id,like,location,damage_taken.fire,damage_taken.slashing\nold,base,,2,0 unless magic\ntroll,old,pit,3,\n";
    let files =
        MemoryFiles::from_iter([(MANIFEST, arena("", BRAND)), ("data/monsters.csv", csv.into())]);
    let mut play = Play::of(files.clone(), 1);
    play.game.set_saves(MemorySaves::default());
    assert_eq!(play.loss("troll", "attack"), 12);
    play.lua("world.troll.damage_taken.slashing = nil");
    has(&play.edit("data/monsters.csv", "pit,3", "pit,1"), "damage_taken.fire 3 → 1");
    play.send("save x");
    play.send("restore x");
    assert_eq!(play.loss("troll", "attack"), 17);
    let exported = Project::adventure(&files).monsters().unwrap().csv;
    let without_base: String = exported
        .lines()
        .filter(|line| !line.starts_with("base,"))
        .map(|line| format!("{line}\n"))
        .collect();
    files.write("data/monsters.csv", without_base);
    assert_eq!(Play::of(files, 1).loss("troll", "attack"), 4);
}

#[test]
fn monsters_and_the_stock_policy_choose_the_weapon_that_gets_through() {
    let weapons = "[weapon.big]\ntype = 'club'\ndamage = 20\ndamage_type = 'fire'\n[weapon.small]\ntype = 'club'\ndamage = 2\n";
    let tables = format!(
        "{weapons}location = 'orc'\n[player]\ndamage_taken.fire = 0\n[monster.orc]\nlike = 'base'\nlocation = 'pit'\nweapon = 'big'\nrearm_code = 'strongest'"
    );
    let mut play = start("", &tables, "");
    play.send("wait");
    assert_eq!(play.lua("world.orc.weapon.id"), "small");
    let tables = format!(
        "{weapons}location = 'player'\n[player]\nweapon = 'big'\n[monster.orc]\nlike = 'base'\nlocation = 'pit'\nhardiness = 9\ndamage_taken.fire = 0"
    );
    let adventure =
        varn_engine::sim::Adventure::load(&crate::support::files(&arena("", &tables), ""), &[])
            .unwrap();
    assert_eq!(
        adventure.encounter("pit").unwrap().narrate("default", 1).unwrap().commands[0],
        "ready small"
    );
}
