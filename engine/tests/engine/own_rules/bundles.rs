//! `varn.ammo`'s ammunition as things.

use super::{start, warnings};
use crate::support::{Play, has};

const AMMO: &str = "ammo = require 'varn.ammo'
ammo.use_items()
on('empty', function() state.emptied = true end)";

/// There are 2 arrows in the bow and 3 to spare. Each does 1 damage.
const RANGE: &str = "
[player]
hardiness = 500
weapon = 'bow'
[weapon.bow]
type = 'bow'
damage = 1
max_ammo_count = 2
ammo_recovery_odds = 0
[weapon.longbow]
like = 'bow'
ammo_count = 0
ammo_refill_code = 'none'
location = 'player'
[item.arrows]
location = 'player'
ammo = 'arrow'
rounds = 3
[monster.orc]
like = 'base'
location = 'pit'
position = 20
";

fn arrows(play: &mut Play) -> i64 {
    play.int("ammo.count(player, 'arrow')")
}

#[test]
fn each_arrow_is_shot_once_and_empty_waits_for_the_last() {
    let mut play = start("", RANGE, AMMO);
    for left in (0..5).rev() {
        assert_eq!(play.lua("state.emptied == true"), "false");
        assert_eq!((play.loss("orc", "attack orc"), arrows(&mut play)), (1, left));
    }
    assert_eq!(play.lua("state.emptied, player.weapon, world.arrows.location"), "true  nil  nil");
}

#[test]
fn the_refill_code_and_event_still_fill_the_weapon_itself() {
    let tables =
        RANGE.replace("max_ammo_count = 2", "max_ammo_count = 8\nammo_refill_code = 'half'");
    let lua = format!("{AMMO}\non('refill', function(e) e.item.ammo_count = 1 end)");
    assert_eq!(arrows(&mut start("", &tables, &lua)), 4 + 1 + 3);
}

#[test]
fn two_weapons_share_the_arrows() {
    let mut play = start("", &RANGE.replace("rounds = 3", "rounds = 1"), AMMO);
    play.send("ready longbow");
    let shots = [(); 4].map(|()| play.loss("orc", "attack orc"));
    assert_eq!((shots.iter().sum::<i64>(), play.int("world.bow.ammo_count")), (3, 0));
}

#[test]
fn unload_and_use_move_arrows_without_changing_their_number() {
    let mut play = start("", RANGE, AMMO);
    let counts = "world.bow.ammo_count, world.longbow.ammo_count, world.arrows.rounds";
    play.send("unload bow");
    assert_eq!(play.lua(counts), "0  0  5");
    play.send("use arrows on longbow");
    assert_eq!(play.lua(counts), "0  2  3");
    has(&play.send("use arrows on longbow"), "Nothing that you carry needs");
}

#[test]
fn spent_arrows_lie_by_the_target_and_can_be_picked_up() {
    let mut play = start("", &RANGE.replace("rounds = 3", "rounds = 3\nsalvage_odds = 100"), AMMO);
    for _ in 0..5 {
        play.send("attack orc");
    }
    play.lua("game.remove(world.orc)");
    play.send("get arrows");
    assert_eq!((arrows(&mut play), play.int("player.position")), (5, 20));
}

#[test]
fn a_monster_shoots_what_it_carries() {
    let spare = "weapon = 'bow'\n[item.spare]\nlocation = 'orc'\nammo = 'arrow'\nrounds = 4";
    let mut play = start("", &format!("{RANGE}{spare}"), AMMO);
    assert_eq!(play.loss("player", &"wait. ".repeat(9)), 2 + 4);
}

#[test]
fn mistakes_get_a_repair() {
    assert_eq!(warnings(RANGE, AMMO), "");
    has(&warnings(&RANGE.replace("'arrow'", "'arow'"), AMMO), "did you mean `arrow`?");
    has(&warnings(&RANGE.replace("ammo = 'arrow'", ""), AMMO), "say what it holds");
    has(&warnings("", "require('varn.ammo').message('loads', '')"), "needs ammo.use_items()");
}
