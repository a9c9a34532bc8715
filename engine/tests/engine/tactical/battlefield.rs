//! Places, initiative, action points and movement.

use proptest::prelude::*;

use super::{FIELD, apart, field, trials};
use crate::check::finds;
use crate::support::{MANIFEST, Play, has, lacks, property_config};

#[test]
fn the_sides_start_100_m_apart_on_300_m_facing_each_other() {
    let mut play = field("", "");
    for part in ["[ Alice p1> ]───100───[ <Bob c1 ]", "├─", "300", "you (p1)"] {
        has(&play.opening, part);
    }
    assert_eq!(
        play.lua("player.position, world.bob.position, world.field.length, world.lane.length"),
        "100  200  300  10"
    );
    assert_eq!(play.lua("player.facing, world.bob.facing, player.ap"), "right  left  6.0");
    assert_eq!(play.game.prompt(), "[6.0 AP] > ");
    has(&play.send("range c1"), "Bob is very far away at 100");
    has(&field("position = 40", "").opening, "[ Bob c1> ]───60───[ <Alice p1 ]");
}

#[test]
fn twelve_combatants_fit_80_columns() {
    let reply = trials::crowded_field(1).command("look");
    let rows: Vec<&str> = reply
        .lines
        .iter()
        .map(|line| line.text.as_str())
        .filter(|text| text.contains("[ "))
        .collect();
    assert!(rows.iter().all(|row| row.chars().count() < 80) && rows.len() <= 4, "{rows:#?}");
    assert_eq!(rows.concat().matches('[').count(), 12);
    has(&rows.concat(), "c8");
}

#[test]
fn initiative_is_a_d20_plus_perception_with_its_tie_breaks() {
    let others = "[monster.quick]\nlike = 'bob'\nlocation = 'field'\nfinesse = 11\nperception = 9\n[monster.abe]\nlike = 'bob'\nlocation = 'field'";
    let toml = format!("{}{others}", FIELD.replace("perception = 100", "perception = 11"));
    // In the order that ties go: finesse, then the side that began the fight, then the id.
    let ranked = [("c2", -1), ("p1", 0), ("c3", 0), ("c1", 0)];
    let mut ties = std::collections::BTreeSet::new();
    for seed in 0..150 {
        let opening = Play::seeded(&toml, "", seed).opening;
        let line = opening
            .lines()
            .find_map(|line| line.strip_prefix("Battle is joined. The order of play: "))
            .unwrap();
        let entry = |text: &str| {
            let rank = ranked.iter().position(|(id, _)| text.contains(id)).unwrap();
            let total: i32 =
                text.trim_end_matches('.').rsplit(' ').next().unwrap().parse().unwrap();
            assert!((1..=20).contains(&(total - ranked[rank].1)), "{line}");
            (-total, rank)
        };
        let order: Vec<_> = line.split(", ").map(entry).collect();
        assert!(order.is_sorted(), "{line}");
        ties.extend(
            order
                .windows(2)
                .filter(|pair| pair[0].0 == pair[1].0)
                .map(|pair| (pair[0].1, pair[1].1)),
        );
    }
    assert!([(0, 1), (1, 2), (2, 3)].iter().all(|tie| ties.contains(tie)), "{ties:?}");
}

#[test]
fn turns_follow_the_order_and_raise_their_events() {
    let lua = "for _, name in ipairs { 'fight_start', 'fight_end' } do on(name, function() state.log = (state.log or '') .. name .. ' ' end) end
        on('turn_start', function(e) state.log = state.log .. e.actor.id .. '( ' end)
        on('turn_end', function(e) state.log = state.log .. ') ' end)";
    let log = |toml: &str| {
        let mut play = Play::new(toml, lua);
        play.send("wait");
        play.lua("world.bob.health = 0");
        play.lua("state.log")
    };
    assert_eq!(log(FIELD), "fight_start player( ) bob( ) player( fight_end");
    assert_eq!(log(&FIELD.replace("tactical", "classic")), log(FIELD));
    assert_eq!(
        log(&(FIELD.replace("perception = 100", "") + "perception = 100")),
        "fight_start bob( ) player( ) bob( ) player( fight_end"
    );
}

#[test]
fn the_worked_costs_of_moving() {
    let mut play = field("", "");
    let costs = "combat.move_cost(player, 10, 'advance'), combat.move_cost(player, 10, 'retreat'), combat.move_cost(player, 2)";
    // √(2 × 2 / 4) is 1.
    assert_eq!(play.lua(costs), "2.5  3.3  1.0");
    play.send("advance");
    assert_eq!(play.lua("player.position, game.turn(), player.ap"), "130  1  6.0");
    // 420 units are 210 kg: a quarter of the acceleration and half the speed. 10 / 2.85 + 2.85 / 2 is 4.93.
    play.lua("world.sword.weight = 420");
    assert_eq!(play.lua("combat.move_cost(player, 10)"), "4.9");
    play.lua("world.bob.power = nil world.bob.finesse = 100 world.bob.mass = 1");
    assert_eq!(play.lua("combat.move_cost('bob', 1)"), "0.1");
    assert_eq!(
        Play::new("[player]\nhardiness = 500\nagility = 0\n[room.a]", "")
            .lua("player.power, player.finesse, player.mass, player.ap"),
        "100  1  70  nil"
    );
}

#[test]
fn every_spelling_of_a_move() {
    for spelling in
        ["10", "10m", "10 m", "distance 10m", "distance 10", "ap 2.5", "2.5 ap", "c1 10", "AP 2.54"]
    {
        let mut play = field("", "");
        play.send(&format!("advance {spelling}"));
        assert_eq!(
            (play.int("player.position"), play.game.prompt().as_str()),
            (110, "[3.5 AP] > "),
            "{spelling}"
        );
    }
    for spelling in ["10", "distance 10m", "ap 3.3", "bob 10"] {
        let mut play = field("", "");
        play.send(&format!("retreat {spelling}"));
        assert_eq!(
            play.lua("player.position, player.ap, player.facing"),
            "90  2.7  right",
            "{spelling}"
        );
    }
}

#[test]
fn what_costs_more_than_is_left_is_refused_with_the_figures() {
    let mut play = field("", "");
    assert_eq!(play.send("advance 40"), "Moving 40 m costs 7.7 AP, and 6.0 AP buys 30 m.");
    play.send("advance 20");
    for line in ["heal", "advance ap 2", "flee"] {
        has(&play.send(line), "and you have 1.8");
    }
    for line in ["advance -5", "advance 0", "advance ap -1"] {
        play.send(line);
    }
    assert_eq!(play.lua("player.position, player.ap"), "120  1.8");
}

#[test]
fn allies_pass_and_share_but_enemies_and_edges_stop_a_move() {
    let pal =
        "[monster.pal]\nlike = 'bob'\nlocation = 'field'\nfriendliness = 'friend'\nposition = 105";
    let mut play = apart(11, pal, "");
    has(&play.send("advance 5"), "[ Alice p1> ][ Pal p2> ]───6───[ <Bob c1 ]");
    play.send("undo. advance 25");
    assert_eq!(play.lua("player.position, player.ap"), "110  3.5");
    has(&play.send("advance"), "no farther");
    play.lua("player.position = 2");
    play.send("retreat 50");
    assert_eq!(play.lua("player.position, player.ap"), "0  2.1");
    play.lua("player.position = 111");
    assert_eq!(play.int("combat.distance(player, world.bob)"), 1);
}

#[test]
fn each_action_has_its_price() {
    let gear: String = ["axe", "bow", "club", "spear"].map(|sort| format!("[weapon.{sort}]\nlike = 'sword'\ntype = '{sort}'\nmin_range = 0\nlocation = 'player'\n")).concat();
    let toml = format!(
        "{gear}[weapon.needle]\nlike = 'sword'\nstrike_ap = 0.7\nlocation = 'player'\n[item.cup]\nlocation = 'field'\nposition = 99\n[item.jug]\nlocation = 'field'\nposition = 98"
    );
    for (line, left) in [
        ("strike", "4.0"),
        ("strike bob with hands", "4.0"),
        ("ready axe", "4.5"),
        ("ready axe. strike", "2.0"),
        ("ready club. strike", "2.0"),
        ("ready bow. strike", "1.5"),
        ("ready spear. strike c1", "2.5"),
        ("ready needle. strike", "3.8"),
        ("turn", "5.5"),
        ("parry 90", "5.5"),
        ("parry 55", "6.0"),
        ("get cup", "5.0"),
        ("get jug", "6.0"),
        ("heal", "3.0"),
        ("pray", "3.0"),
        ("wink", "5.8"),
        ("look. plan. status", "6.0"),
    ] {
        let mut play = apart(
            1,
            &toml,
            "command('pray', function() end) command('wink', { ap = 0.2 }, function() end)",
        );
        play.send(line);
        assert_eq!(
            play.lua("player.ap, player.position, game.turn()"),
            format!("{left}  100  0"),
            "{line}"
        );
    }
}

#[test]
fn the_turn_passes_at_no_ap_or_on_defend_and_nothing_carries_over() {
    let mut play = apart(
        1,
        "",
        "on('turn_start', 'bob', function() state.odds = combat.odds('bob', player) end)",
    );
    play.send("turn. turn. parry 90. parry 50. turn. turn. heal");
    assert_eq!(play.lua("game.turn(), player.ap, state.odds"), "1  6.0  50");
    play.send("turn. turn. turn. turn. turn. turn. turn. wait");
    // With its back turned: 20 for the flank, less 5 × 2.5 rounded toward 0.
    assert_eq!(
        play.lua("game.turn(), player.ap, state.odds, (combat.odds('bob', player))"),
        "2  6.0  58  70"
    );
    has(&play.send("strike"), "behind you");
}

#[test]
fn victory_is_checked_after_each_action() {
    let mut play = apart(
        1,
        "",
        "on('before_attack', function() combat.damage('bob', 9999) return 'done' end)",
    );
    play.send("strike");
    assert_eq!(
        (play.game.prompt().as_str(), play.lua("player.ap, game.turn()").as_str()),
        ("> ", "nil  1")
    );
}

#[test]
fn a_group_strikes_together_and_a_latecomer_joins_in() {
    let lua =
        "on('before_attack', function(e) state[e.actor.id] = (state[e.actor.id] or 0) + 1 end)";
    let mut play =
        apart(1, "count = 7\n[monster.late]\nlike = 'bob'\ncount = 1\nposition = 100", lua);
    play.lua("world.late.location = 'field'");
    has(&play.send("defend"), "c2");
    assert_eq!(play.lua("state, combat.distance(player, world.late)"), "{ bob = 15, late = 3 }  1");
}

#[test]
fn fleeing_leads_to_a_room_of_another_model_and_back() {
    let mut play = apart(1, "", "");
    has(&play.send("flee"), "Bob follows you.");
    assert_eq!(
        (play.game.prompt().as_str(), play.lua("world.bob.ap, world.bob.facing").as_str()),
        ("> ", "nil  nil")
    );
    has(&play.send("turn"), "only for a tactical fight");
    play.lua("world.bob.pursues = false world.bob.location = 'field'");
    has(&play.send("south"), "Battle is joined");
    assert_eq!(play.int("player.position"), 100);
}

#[test]
fn save_undo_and_reload_work_in_the_middle_of_a_turn() {
    let mut play = field("", "");
    play.send("advance 10. save. turn. advance 2");
    play.send("undo");
    assert_eq!(play.lua("player.position, player.ap, player.facing"), "110  3.0  left");
    play.send("restore");
    play.edit(MANIFEST, "1d8", "2d8");
    assert_eq!(play.lua("player.position, player.ap, player.facing"), "110  3.5  right");

    play.edit(MANIFEST, "\"tactical\"", "\"enhanced\"");
    assert_eq!(
        (play.game.prompt().as_str(), play.lua("player.position, world.bob.position").as_str()),
        ("> ", "10  10")
    );
    has(&play.edit(MANIFEST, "\"enhanced\"", "\"tactical\""), "[ Alice p1> ]───1───[ <Bob c1 ]");
    lacks(&play.send("set enhancedcombat false. attack"), "AP");
    has(&play.send("set enhancedcombat true"), "6.0 AP left");
}

#[test]
fn check_covers_the_new_fields() {
    finds(
        "[weapon.maul]\ntype = 'club'\ndamage = 1\nstrike_ap = ‸6.5",
        "out-of-range",
        "a turn has 6.0",
    );
    finds("[player]\nmoves = [‸'tumble']", "unknown-move", "varn.moves");
    finds(
        "[room.yard]\nwalls = [{ from = 0, to = 3 }, ‸{ from = 5, to = 11 }]",
        "outside-room",
        "only 10",
    );
    finds("[room.yard]\nwalls = [‸{ from = 5, to = 1 }]", "range-order", "swap");
    finds("[room.yard]\nwalls = [{ from = 0, to = 1, side = ‸'lft' }]", "unknown-code", "`left`?");
    finds(&format!("{FIELD}position = ‸100"), "same-position", "`player` and `bob`");
    finds(&format!("{FIELD}plan = ‸'sly'"), "unknown-tactic", "tactic.plan(\"sly\"");
}

proptest! {
    #![proptest_config(property_config(24))]

    #[test]
    fn a_move_costs_what_physics_says_and_never_less_for_more(power in 1..=100, finesse in 1..=100, mass in 1..500) {
        let mut play = Play::new(&format!("player = {{ power = {power}, finesse = {finesse}, mass = {mass} }}\n[room.a]"), "");
        let costs = play.lua("local t = {} for m = 1, 90 do t[m] = combat.move_cost(player, m) end say(table.concat(t, ' '))");
        let costs: Vec<f64> = costs.split(' ').map(|cost| cost.parse().unwrap()).collect();
        prop_assert!(costs.is_sorted());
        let a = (3.0 + f64::from(finesse) / 10.0) * 70.0 / f64::from(mass);
        let v = (5.0 + 0.07 * f64::from(power)) * (70.0 / f64::from(mass)).sqrt();
        for (metres, cost) in (1..).map(f64::from).zip(costs) {
            // The time to reach top speed, and then the rest at that speed.
            let speeding = (2.0 * metres / a).sqrt().min(v / a);
            let seconds = speeding + (metres - a * speeding * speeding / 2.0) / v;
            prop_assert!((cost - seconds.max(0.1)).abs() < 0.0501, "{metres} m: {cost} for {seconds}");
        }
    }
}

#[test]
fn a_fight_picked_in_the_room_starts_where_people_stand() {
    let mut play = field("friendliness = 'neutral'", "");
    play.lua("player.position = 140");
    play.send("approach bob 9. approach bob 1. attack bob");
    play.send("yes");
    assert_eq!(play.lua("player.position, world.bob.position"), "149  150");
}

#[test]
fn a_monster_back_in_its_own_room_starts_at_its_own_position() {
    let mut play = apart(1, "", "");
    play.send("flee. flee");
    assert_eq!(play.lua("player.position, world.bob.position, combat.round()"), "100  101  1");
}
