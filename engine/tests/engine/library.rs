//! The combat half of the standard library.

use crate::scripting::YARD;
use crate::support::{Play, has};

const STEADY: &str = "travel_odds = 100\nmin_travel_range = 4\nmax_travel_range = 4\n";

fn odds(play: &mut Play) -> i64 {
    play.int("(combat.odds(player, world.orc))")
}

#[test]
fn a_kiter_backs_off_a_stride_early_and_breaks_out_of_a_corner() {
    let mut play =
        Play::new(&format!("{YARD}{STEADY}travel_code = 'kite'"), "require 'varn.tactics'");
    let mut from = |player: i32, orc: i32| {
        play.lua(&format!(
            "world.orc.weapon = world.bow player.position = {player} world.orc.position = {orc}"
        ));
        play.send("wait");
        play.int("world.orc.position")
    };
    // Its band starts at 10, and it moves 4.
    assert_eq!([from(0, 13), from(0, 14), from(35, 40), from(38, 40)], [17, 14, 40, 36]);
}

#[test]
fn a_bodyguard_goes_for_whoever_is_nearest_its_ward_and_stays_on_its_leash() {
    let others = "[monster.duke]\nlocation = 'yard'\nposition = 30\nhardiness = 900\nagility = 1\ncourage = 200\nfights = false\n[monster.pal]\nlike = 'duke'\nlocation = 'yard'\nposition = 38\nfriendliness = 'friend'";
    let toml = format!(
        "{YARD}{STEADY}focus_code = 'bodyguard'\ntravel_code = 'bodyguard'\ndata = {{ guards = 'duke', leash = 5 }}\n{others}"
    );
    let mut play = Play::new(&toml, "require 'varn.tactics'");
    play.send(&"z. ".repeat(12));
    assert_eq!(play.lua("world.orc.focus, world.orc.position"), "world.pal  35");
}

#[test]
fn a_berserker_picks_the_weakest_and_drops_its_guard() {
    let pal = "[monster.pal]\nlocation = 'yard'\nposition = 12\nhardiness = 900\nagility = 1\ncourage = 200\nfights = false\nfriendliness = 'friend'";
    let codes = "focus_code = 'berserker'\ntravel_code = 'berserker'\nparry_code = 'berserker'\nparry_odds = 100\n";
    let mut play = Play::new(&format!("{YARD}{STEADY}{codes}{pal}"), "require 'varn.tactics'");
    play.lua("world.orc.health = 1250");
    play.send("z. z. z. z");
    assert_eq!(
        play.lua("world.orc.parry, world.orc.focus, world.orc.position"),
        "10  world.pal  12"
    );
}

#[test]
fn a_quiver_refills_a_bow_until_it_is_empty_too() {
    let toml =
        format!("{YARD}travel_code = 'none'\n[item.quiver]\nlocation = 'player'\ndata.rounds = 5");
    let mut play = Play::new(&toml, "require('varn.ammo').quiver 'quiver'");
    play.lua("local bow = world.bow player.weapon = bow bow.max_ammo_count = 3 bow.ammo_count = 1 bow.ammo_recovery_odds = 0 world.orc.position = 20");
    has(&play.send("attack"), "You refill the bow with 3 from the quiver.");
    play.send("attack. use quiver");
    assert_eq!(
        play.lua("world.bow.ammo_count, world.quiver.data.rounds, player.weapon"),
        "3  1  world.bow"
    );
    has(&play.send("a. a. a. a"), "out of arrows");
    has(&play.send("use quiver"), "Nothing needs");
}

#[test]
fn a_wand_recharges_up_to_its_limit() {
    let toml = "[room.yard]\n[weapon.wand]\ntype = 'bow'\ndamage = 1\nmax_ammo_count = 3\nammo_count = 0\nammo_refill_code = 'none'";
    let mut play =
        Play::new(toml, "require('varn.ammo').recharge('wand', { turns = 2, rounds = 2 })");
    assert_eq!(
        [(); 6].map(|()| (play.send("z"), play.int("world.wand.ammo_count")).1),
        [0, 2, 2, 3, 3, 3]
    );
}

#[test]
fn each_penalty_applies_where_the_data_asks_for_it() {
    let mut play = Play::new(
        YARD,
        "local penalties = require 'varn.penalties' penalties.darkness() penalties.wind() penalties.cover()",
    );
    play.lua("player.weapon = world.bow world.orc.position = 25");
    let clear = odds(&mut play);
    for (change, undo, penalty) in [
        ("world.yard.data.dim = true", "", 20),
        ("player.data.night_vision = true", "world.yard.data.dim = nil", 0),
        ("world.yard.data.wind = 4", "world.yard.data.wind = nil", 8),
        ("world.cup.data.cover = 15 world.cup.position = 23", "", 0),
        ("world.cup.position = 24", "", 15),
    ] {
        play.lua(change);
        assert_eq!(odds(&mut play), clear - penalty, "{change}");
        play.lua(&format!("{undo};"));
    }
}
