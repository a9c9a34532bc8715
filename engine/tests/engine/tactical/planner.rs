//! ATTACK, PLAN, monsters' plans and scripted ones.

use proptest::prelude::*;

use super::trials::{MATCHUPS, Policy, duel_wins};
use super::{FIELD, apart, field};
use crate::support::{Play, has, lacks, property_config};

const BOW: &str =
    "[weapon.bow]\ntype = 'bow'\ndamage = '2d8'\nweight = 0\nmagic = true\nlocation = 'player'\n";

#[test]
fn it_closes_and_strikes_in_one_turn_and_plan_only_shows_that() {
    let mut play = apart(11, "", "");
    let plan = play.send("plan");
    has(&plan, "Plan: advance 10 m (2.5), strike Bob (2.0)");
    assert_eq!(play.lua("player.position, player.ap"), "100  6.0");
    assert!(play.send("attack").starts_with(&format!("{plan}\nYou advance 10 m")));
    assert_eq!(play.game.turn(), 1);
    assert_eq!(field("", "").send("plan"), "Plan: advance 30 m (6.0).");
}

#[test]
fn it_turns_round_changes_weapon_and_backs_off_to_bow_range() {
    has(&apart(1, "", "").send("turn. plan"), "Plan: turn (0.5), strike Bob");
    has(&apart(35, BOW, "").send("plan"), "Plan: ready the bow (1.5), strike Bob");
    let mut play = apart(2, BOW, "");
    play.lua("player.weapon = world.bow game.remove('sword')");
    has(&play.send("plan"), "Plan: retreat 8 m (2.9), strike Bob (3.0)");
    play.lua("world.bow.ammo_count = 1 world.bob.position = 120");
    assert_eq!(play.send("plan").matches("strike").count(), 1);
}

#[test]
fn it_goes_on_to_the_next_enemy_when_one_falls() {
    let lua = "on('before_attack', function(e) if e.actor == player then combat.damage(e.target, 9999) return 'done' end end)";
    let mut play = apart(1, "[monster.cy]\nlike = 'bob'\nlocation = 'field'\nposition = 103", lua);
    let reply = play.send("attack bob");
    has(&reply, "Bob is dead.\nPlan: advance 2 m (1.0), strike the cy");
    has(&reply, "The cy is dead.");
}

#[test]
fn monsters_plan_within_what_their_codes_allow() {
    let after = |fields: &str| {
        let toml = FIELD.replace("travel_code = \"none\"", fields)
            + "\nposition = 135\n[weapon.club]\nlike = 'sword'\n[weapon.bow]\ntype = 'bow'\ndamage = '2d8'\nweight = 0\nmagic = true\nlocation = 'bob'";
        let mut play =
            Play::new(&format!("{toml}\n"), "tactic.travel('there', function() return 140 end)");
        play.lua("world.bob.weapon = world.club");
        play.send("defend");
        play.lua("world.bob.position, world.bob.weapon")
    };
    assert_eq!(after("travel_code = 'none'"), "135  world.club");
    assert_eq!(after("travel_odds = 0"), "135  world.club");
    assert_eq!(after("focus_code = 'none'"), "135  world.club");
    assert_eq!(after("travel_code = 'close'"), "105  world.club");
    // A whole turn's retreat: 21 / 5.7 + 0.7125 is 4.4, and 1.35 times that is 5.9.
    assert_eq!(after("travel_code = 'open'"), "156  world.club");
    assert_eq!(after("travel_code = 'there'"), "140  world.club");
    has(&after("rearm_code = 'best_for_range'"), "world.bow");
    has(&after("rearm_code = 'strongest'"), "world.bow");
}

#[test]
fn a_scripted_plan_replaces_the_planner_and_is_checked() {
    let lua = "tactic.plan('mine', function(self, enemies) return state.plan end)";
    let mut play = apart(20, "plan = 'mine'", lua);
    play.lua("state.plan = { { 'advance', 2 }, { 'retreat', ap = 1 }, 'turn', { 'advance', 99 }, 'turn' }");
    play.send("/trace");
    has(&play.send("defend"), "bob plan: stops at advance: Moving 99 m");
    assert_eq!(play.lua("world.bob.position, world.bob.facing, world.bob.ap"), "119  right  0.0");
    play.lua("state.plan = { 'dance' }");
    let fault = play.fault("defend");
    assert_eq!(
        (fault.line(), fault.message()),
        (1, "action 1 from the plan tactic `mine` is not one")
    );
    play.lua("state.plan = nil");
    has(&play.send("defend"), "bob plan:");
}

#[test]
fn it_beats_walking_up_and_striking() {
    for (name, tables) in MATCHUPS {
        let [plain, planned] =
            [Policy::WalkUp, Policy::Planner].map(|policy| duel_wins(tables, policy, 40));
        // Forty fights show a broken planner. The benchmark's 2,000 measure a sound one.
        assert!(planned >= plain - 10.0 && planned > 25.0, "{name}: {planned} against {plain}");
    }
}

/// Fails the turn if opponents overlap or swap sides, anyone leaves the field, or AP goes below 0.
const WATCH: &str = "
local function check()
  local sides = state.sides or {}
  state.sides = sides
  for _, who in ipairs(player.room.contents) do
    if who.kind ~= 'weapon' and who.ap then
      assert(who.ap >= 0 and who.position >= 0 and who.position <= who.room.length)
      for _, other in ipairs(combat.enemies(who)) do
        local pair, is_left = who.id .. other.id, who.position < other.position
        assert(who.position ~= other.position and (sides[pair] == nil or sides[pair] == is_left))
        sides[pair] = is_left
      end
    end
  end
end
for _, name in ipairs { 'after_advance', 'after_retreat', 'after_approach', 'turn_end' } do on(name, check) end";

fn skirmisher() -> impl Strategy<Value = String> {
    let of = |options: &[&'static str]| prop::sample::select(options.to_vec());
    let fields = (
        of(&["enemy", "enemy", "friend"]),
        0..=60,
        of(&["axe", "bow", "spear"]),
        of(&["maintain", "maintain", "close", "open"]),
        30..200,
    );
    fields.prop_map(|(side, position, weapon, travel, mass)| {
        format!("like = 'bob'\nlocation = 'field'\nhardiness = 25\nfriendliness = '{side}'\nposition = {position}\nweapon = '{weapon}'\ntravel_code = '{travel}'\nmass = {mass}\nrearm_code = 'best_for_range'")
    })
}

proptest! {
    #![proptest_config(property_config(24))]

    #[test]
    fn every_plan_is_legal_and_the_field_holds_together(
        seed in 0..1000u64,
        monsters in prop::collection::vec(skirmisher(), 1..5),
        commands in prop::collection::vec(prop::sample::select(vec!["attack", "attack", "attack", "advance", "retreat 3", "turn", "strike", "approach", "defend", "advance ap 1"]), 12),
    ) {
        let mut toml = FIELD.replace("[room.field]", "[room.field]\nlength = 60") + BOW;
        toml += "[weapon.axe]\ntype = 'axe'\ndamage = '1d6'\n[weapon.spear]\ntype = 'spear'\ndamage = '1d6'\n";
        toml = toml.replace("location = 'player'\n", "") + "[weapon.own_bow]\nlike = 'bow'\nlocation = 'player'\n";
        toml.extend(monsters.iter().enumerate().map(|(number, fields)| format!("[monster.m{number}]\n{fields}\n")));
        let mut play = Play::seeded(&toml, WATCH, seed);
        play.send("/trace");
        for command in commands {
            lacks(&play.send(command), "plan: stops");
        }
    }
}

#[test]
fn it_picks_up_a_dropped_weapon_before_it_runs_on() {
    let mut play = apart(11, "", "");
    play.lua("world.sword.location = 'field' world.sword.position = 100");
    has(&play.send("plan"), "Plan: ready the sword (2.5)");
}

#[test]
fn hemmed_in_with_a_bow_it_uses_its_fists() {
    for setup in ["player.weapon = world.bow", "player.weapon = nil"] {
        let mut play = apart(1, BOW, "");
        play.lua(&format!(
            "game.remove('sword') player.position = 0 world.bob.position = 1 {setup}"
        ));
        let reply = play.send("attack");
        has(&reply, "Plan: strike Bob (2.0), strike Bob");
        lacks(&reply, "with the bow");
    }
}

#[test]
fn a_monster_that_reaches_its_weapon_stays_to_take_it() {
    let mut play = Play::new(
        &(FIELD.replace("travel_code = \"none\"", "weapon = 'club'")
            + "[weapon.club]\nlike = 'sword'"),
        "",
    );
    play.lua("world.club.location = 'field' world.club.position = 216");
    play.send("defend");
    assert_eq!(play.int("world.bob.position"), 215);
    has(&play.send("defend"), "Bob readies the club.");
}
