//! Spending, recovering, running out and the first fill.

use super::*;

/// The player's bow cannot break, and is back in hand after a fumble.
fn butts(bow: &str) -> Play {
    let mut play = arena("on('miss', function(e) e.attacker.weapon = 'bow' end)");
    play.set("orc", "position = 20; fights = false");
    play.set("bow", &format!("magic = true; {bow}"));
    play.set("player", "weapon = 'bow'");
    play
}

#[test]
fn every_blow_spends_a_round_unless_it_is_recovered() {
    for odds in [0, 60, 100] {
        let mut play =
            butts(&format!("max_ammo_count = 500; ammo_count = 500; ammo_recovery_odds = {odds}"));
        play.set("bow", "damage = 0");
        play.lua("for _ = 1, 300 do combat.attack(player, world.orc) end");
        about(500 - play.field("bow", "ammo_count") as usize, 300, f64::from(100 - odds) / 100.0);
    }
}

#[test]
fn examining_a_weapon_counts_its_rounds() {
    let mut play = butts("ammo_count = 16");
    has(&play.send("ex bow"), "There are 16 arrows left.");
    play.set("bow", "ammo_count = 1; ammo_type = 'bolt'");
    has(&play.send("ex bow"), "There is 1 bolt left.");
    play.set("axe", "location = player");
    lacks(&play.send("ex axe"), "left");
}

#[test]
fn the_countdown_is_shown_only_on_request_and_never_for_melee() {
    let mut play = butts("ammo_recovery_odds = 0");
    lacks(&play.turn("attack orc"), "left");
    play.free("set showammocounts true");
    has(&play.turn("attack orc"), "(Bow: 18 arrows left.)");
    play.set("player", "weapon = 'axe'; position = 20");
    lacks(&play.turn("attack orc"), "left");
}

#[test]
fn the_last_shot_resolves_and_only_a_script_brings_the_weapon_back() {
    let mut play = butts("ammo_count = 2; ammo_recovery_odds = 0");
    play.set("player", "attacks = 5");
    let reply = play.turn("attack orc");
    assert_eq!(count(&reply, "player attacks orc"), 2);
    has(&reply, "out of arrows");
    assert_eq!(play.lua("player.weapon == nil, world.bow.location == player"), "true  true");
    has(&play.free("ready bow"), "no ammunition");
    play.set("bow", "ammo_count = 1");
    play.turn("ready bow");
    has(&play.turn("attack orc"), "player attacks orc");
}

#[test]
fn a_monster_that_runs_out_is_disarmed() {
    let mut play = arena("");
    play.set("bow", "ammo_count = 2; ammo_recovery_odds = 0");
    play.set("orc", "position = 20; weapon = 'axe'; weapon = 'bow'");
    lacks(&play.turn("wait"), "out of arrows");
    has(&play.turn("wait"), "The orc is out of arrows");
    has(&play.turn("wait"), "The orc readies the axe.");
}

#[test]
fn classic_spends_nothing() {
    let mut play = butts("ammo_recovery_odds = 0");
    play.send("set enhancedcombat false");
    play.turn("attack orc");
    assert_eq!(play.field("bow", "ammo_count"), 20);
}

/// The first fills of 100 bows that hold 7, were written with 2, and recover 30%.
fn fills(code: &str) -> Vec<i64> {
    let lua = format!(
        "for i = 1, 100 do weapon('bow' .. i) {{ type = 'bow', damage = 1, max_ammo_count = 7,
            ammo_count = 2, ammo_recovery_odds = 30, ammo_refill_code = '{code}' }} end"
    );
    let text = Play::new("room.cave = {}", &lua)
        .lua("for i = 1, 100 do print(world['bow' .. i].ammo_count) end");
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_six_refill_codes() {
    for (code, rounds) in [("none", 2), ("full", 7), ("half", 3), ("quarter", 1)] {
        assert_eq!(fills(code), [rounds; 100], "{code}");
    }
    assert_eq!(BTreeSet::from_iter(fills("random")), (1..=7).collect());
    let recovered = fills("recovery");
    assert!(recovered.contains(&0));
    about(recovered.iter().sum::<i64>() as usize, 700, 0.3);
}

#[test]
fn only_a_new_game_refills() {
    let toml =
        "room.cave = {}\nweapon.bow = { type = 'bow', damage = '1d6', ammo_refill_code = 'half' }";
    let mut play = Play::new(toml, "");
    play.set("bow", "ammo_count = 3");
    play.send("wait. save. wait. restore. wait. undo");
    play.edit(crate::support::MANIFEST, "1d6", "2d6");
    assert_eq!(play.field("bow", "ammo_count"), 3);
    play.send("restart");
    assert_eq!(play.field("bow", "ammo_count"), 10);
}
