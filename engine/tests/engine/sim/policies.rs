//! What each policy does with the player's turn.

use super::{DUEL, combatant, options, pit};
use crate::support::has;

/// A post that never moves or strikes, 15 varns off, and a player who travels 8.
const RANGE: &str = "
[player]
position = 15
weapon = 'sword'
[room.pit]
length = 100
[weapon.sword]
type = 'sword'
damage = '1d8'
magic = true
[weapon.bow]
type = 'bow'
damage = '1d6'
magic = true
[monster.post]
location = 'pit'
position = 30
hardiness = 900
agility = 1
courage = 200
fights = false
travel_code = 'none'
";
const BOW: &str = "bow.location=player";

#[track_caller]
fn opens_with(policy: &str, overrides: &[&str], commands: &[&str]) {
    let told = pit(RANGE, "", overrides).narrate(policy, 1).unwrap();
    assert_eq!(told.commands[..commands.len()], *commands);
}

#[test]
fn the_default_takes_the_weapon_for_the_range_and_goes_to_its_optimal_band() {
    opens_with("default", &[], &["approach post 8", "approach post 6", "attack post"]);
    opens_with("default", &[BOW], &["ready bow", "attack post"]);
    opens_with(
        "default",
        &[BOW, "post.position=20"],
        &["ready bow", "retreat post 5", "attack post"],
    );
    opens_with(
        "default",
        &[BOW, "post.position=60"],
        &["ready bow", "approach post 5", "attack post"],
    );
    opens_with(
        "default",
        &["player.weapon=bow", "sword.location=player", "post.position=16"],
        &["ready sword"],
    );
    opens_with(
        "default",
        &[BOW, "bow.damage=3d6", "adventure.combat=classic"],
        &["ready bow", "attack post"],
    );
}

#[test]
fn a_cornered_archer_uses_bare_hands() {
    opens_with(
        "default",
        &["player.weapon=bow", "player.position=0", "post.position=1"],
        &["attack post with hands"],
    );
}

#[test]
fn the_others_do_as_they_are_named() {
    opens_with("charge", &[BOW], &["approach post 8", "approach post 6", "attack post"]);
    opens_with("hold", &[], &["wait", "wait"]);
    opens_with("hold", &[BOW, "post.position=20"], &["ready bow", "attack post"]);
    opens_with("wall", &[], &["retreat post 8", "retreat post 7", "wait"]);
    let at_close_quarters = [BOW, "post.position=16", "player.position=15"];
    opens_with(
        "kite",
        &at_close_quarters,
        &["ready bow", "retreat post 8", "retreat post 1", "attack post"],
    );
}

#[test]
fn a_light_is_lit_in_the_dark_and_its_lack_is_reported() {
    let cave = format!("{DUEL}[item.lamp]\nlight = true");
    let lit = pit(&cave, "", &["pit.dark=true", "lamp.location=player"]);
    assert_eq!(lit.narrate("default", 1).unwrap().commands[0], "light lamp");
    assert_eq!(super::fight(&lit, 20).in_the_dark, 0);
    let blind = super::fight(&pit(&cave, "", &["pit.dark=true"]), 20);
    assert_eq!((blind.in_the_dark, combatant(&blind, "player").blows.struck), (20, 0));
}

#[test]
fn a_policy_in_lua_gives_commands_or_leaves_the_turn_to_the_default() {
    let lua = "command('pray', function() state.prayed = true end)
        tactic.policy('pious', function(self, enemies)
          if not state.prayed then return 'pray' end
          if self.parry ~= 90 then return 'parry 90' end
          if combat.round() < 3 then return 'attack ' .. enemies[1] end
        end)";
    let told = pit(RANGE, lua, &[]).narrate("pious", 1).unwrap();
    // An attack from here is refused, so the default takes that turn too.
    assert_eq!(
        told.commands[..5],
        ["pray", "parry 90", "attack post", "approach post 8", "approach post 6"]
    );
}

#[test]
fn a_policy_that_never_spends_time_still_ends() {
    let lua = "command('hum', { free = true }, function() state.hums = (state.hums or 0) + 1 end)
        tactic.policy('hummer', function() return 'hum' end)";
    let told = pit(DUEL, lua, &[]).narrate("hummer", 1).unwrap();
    assert_eq!(told.verdict.unwrap(), varn_engine::sim::Verdict::Loss);
}

#[test]
fn mistakes_in_a_policy_are_placed() {
    let fault = |body: &str, policy: &str| {
        let mut options = options(5);
        options.policy = policy.into();
        let lua = format!("\ntactic.policy('mine', function() {body} end)");
        pit(DUEL, &lua, &[]).simulate(&options).unwrap_err()
    };
    for (body, words) in [
        ("return 'dance'", "gave the command \"dance\""),
        ("return 'undo'", "no action"),
        ("return 7", "returned a"),
        ("player.health = 99", "not allowed"),
    ] {
        let found = fault(body, "mine");
        has(found.diagnostic.message(), words);
        assert_eq!((found.diagnostic.line(), found.seed), (2, Some(0)));
    }
    let unknown = fault("", "mien");
    assert_eq!((unknown.diagnostic.help(), unknown.seed), ("did you mean `mine`?", None));
}

#[test]
fn spells_are_no_idleness_and_a_refused_command_is_counted() {
    let mut options = options(20);
    options.policy = "mage".into();
    let fight = |settings| {
        pit(DUEL, "tactic.policy('mage', function() return 'cast blast' end)", settings)
            .simulate(&options)
            .unwrap()
    };
    let unschooled = fight(&[]);
    assert_eq!(unschooled.refused, combatant(&unschooled, "player").turns);
    let mage = fight(&["player.spells.blast=100", "player.hardiness=9000"]);
    let player = combatant(&mage, "player");
    // Each orc has 12 points to lose, and only its own fumbles help.
    assert!(player.idle_turns == 0 && player.blows.damage > 20 * 9, "{player:?}");
}

#[test]
fn a_game_with_nobody_to_fight_leaves_the_player_unhurt() {
    let summary = super::fight(&pit(DUEL, "", &["orc.friendliness=90"]), 100);
    assert!(summary.unopposed > 70);
    assert!(combatant(&summary, "player").health_left >= 12 * summary.unopposed);
}
