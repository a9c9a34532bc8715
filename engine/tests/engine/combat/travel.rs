//! Each travel code, walls and the wrap-around.

use super::*;

/// An orc that always travels 5, when it wants to.
fn traveller(orc: &str) -> Play {
    traveller_in_format(1, orc)
}

fn traveller_in_format(format: u8, orc: &str) -> Play {
    let lua = format!("{NO_BLOWS} tactic.travel('user1', function() return state.goal end)");
    let mut play = arena_with(&format!("format = {format}"), &lua);
    play.set("orc", &format!("min_travel_range = 5; travel_odds = 100; {orc}"));
    play
}

/// Each case is where the player and the orc start, where the orc ends, and whether it attacks.
#[track_caller]
fn assert_moves(play: &mut Play, cases: &[(i64, i64, i64, bool)]) {
    for &(player, from, to, attacks) in cases {
        play.place("player", player);
        play.place("orc", from);
        let reply = play.turn("wait");
        let outcome = (play.field("orc", "position"), reply.contains("orc target: player"));
        assert_eq!(outcome, (to, attacks), "from {from}, with the player at {player}:\n{reply}");
    }
}

#[test]
fn none_never_moves_even_to_use_a_spear() {
    let mut play = traveller("travel_code = 'none'; weapon = 'spear'");
    assert_moves(&mut play, &[(0, 50, 50, false), (9, 9, 9, false), (9, 7, 7, true)]);
}

#[test]
fn close_heads_for_zero_and_attacks_after_a_short_step() {
    let mut play = traveller("travel_code = 'close'");
    assert_moves(
        &mut play,
        &[(0, 50, 45, false), (9, 7, 9, false), (9, 8, 9, true), (9, 9, 9, true)],
    );
    play.set("orc", "weapon = 'bow'");
    assert_moves(&mut play, &[(0, 20, 15, false)]);
}

#[test]
fn maintain_approaches_no_nearer_than_its_optimal_band() {
    let mut play = traveller("weapon = 'bow'");
    assert_moves(
        &mut play,
        &[(0, 90, 85, false), (0, 42, 40, false), (0, 40, 40, true), (0, 10, 10, true)],
    );
    play.set("orc", "weapon = nil");
    assert_moves(&mut play, &[(9, 5, 8, false), (9, 8, 8, true)]);
    play.set("orc", "natural_max_range = 9; natural_optimal_max = 6; natural_optimal_min = 4");
    assert_moves(&mut play, &[(0, 8, 6, false), (0, 3, 8, false)]);
}

#[test]
fn maintain_retreats_its_whole_travel_or_to_the_wall() {
    let cases = [
        (50, 59, 64, false),
        (50, 48, 43, false),
        (5, 2, 0, false),
        (50, 50, 45, false),
        (0, 0, 5, false),
    ];
    assert_moves(&mut traveller("weapon = 'bow'"), &cases);
}

#[test]
fn open_retreats_even_from_its_optimal_band() {
    let cases = [(0, 20, 25, false), (0, 98, 100, false), (70, 100, 100, true)];
    assert_moves(&mut traveller("travel_code = 'open'; weapon = 'bow'"), &cases);
}

#[test]
fn a_cornered_monster_wraps_around_if_its_travel_exceeds_the_distance() {
    for code in ["maintain", "open"] {
        let mut play = traveller(&format!("travel_code = '{code}'; weapon = 'bow'"));
        assert_moves(
            &mut play,
            &[(1, 0, 5, false), (4, 0, 5, false), (98, 100, 95, false), (5, 0, 0, true)],
        );
        play.set("orc", "min_travel_range = 2; max_travel_range = 2");
        assert_moves(&mut play, &[(2, 0, 0, false)]);
    }
}

#[test]
fn a_wrap_around_needs_floor_beyond_the_focus() {
    let mut play = traveller("weapon = 'bow'");
    play.set("arena", "length = 4");
    assert_moves(&mut play, &[(3, 0, 4, false), (4, 0, 0, true), (0, 4, 4, true)]);
}

#[test]
fn on_a_failed_roll_it_attacks_from_where_it_is_or_idles() {
    let mut play = traveller("weapon = 'bow'; travel_odds = 0");
    assert_moves(
        &mut play,
        &[(50, 55, 55, true), (0, 50, 50, true), (50, 52, 52, false), (1, 0, 0, false)],
    );
    play.set("orc", "weapon = 'spear'");
    assert_moves(&mut play, &[(9, 9, 10, true)]);
}

#[test]
fn from_format_2_a_failed_roll_below_the_minimum_range_means_no_step_back() {
    for code in ["maintain", "open", "user1"] {
        let orc = format!("weapon = 'spear'; travel_odds = 0; travel_code = '{code}'");
        assert_moves(&mut traveller_in_format(1, &orc), &[(9, 9, 10, true)]);
        assert_moves(&mut traveller_in_format(2, &orc), &[(9, 9, 9, false), (9, 11, 11, true)]);
    }
}

#[test]
fn in_format_2_a_spearman_that_made_no_roll_still_steps_back() {
    for orc in ["travel_code = 'close'", "travel_turns = 0"] {
        let mut play = traveller_in_format(2, &format!("weapon = 'spear'; travel_odds = 0; {orc}"));
        assert_moves(&mut play, &[(9, 9, 10, true)]);
    }
}

#[test]
fn no_odds_are_rolled_when_it_is_content() {
    lacks(&traveller("position = 1").turn("wait"), "travel: rolled");
}

#[test]
fn travel_is_rolled_evenly_whatever_the_agility() {
    let mut play = traveller("min_travel_range = 3; agility = 1000");
    let mut moves = Vec::new();
    for _ in 0..90 {
        play.place("orc", 50);
        play.turn("wait");
        moves.push(50 - play.field("orc", "position"));
    }
    assert!(moves.iter().all(|varns| (3..=5).contains(varns)));
    (3..=5).for_each(|varns| {
        about(moves.iter().filter(|&&moved| moved == varns).count(), 90, 1.0 / 3.0)
    });
}

#[test]
fn a_scripts_goal_is_held_to_the_travel_and_the_walls() {
    let mut play = traveller("travel_code = 'user1'");
    for (goal, from, to) in [("53", 50, 53), ("99", 50, 55), ("-9", 3, 0), ("nil", 50, 50)] {
        play.lua(&format!("state.goal = {goal}"));
        assert_moves(&mut play, &[(20, from, to, false)]);
    }
}
