//! Stances, and each parry code.

use super::*;

/// An orc that reconsiders its parry every turn, and does not move.
fn fencer(code: &str, initial: i64) -> Play {
    let mut play =
        arena(&format!("{NO_BLOWS} tactic.parry('user1', function() return state.parry end)"));
    play.set("orc", &format!("parry_code = '{code}'; parry = {initial}; parry_odds = 100"));
    play.set("orc", "travel_code = 'none'; position = 1");
    play
}

fn next_parry(play: &mut Play) -> i64 {
    play.turn("wait");
    play.field("orc", "parry")
}

/// Stages each case in turn, and checks the parry that follows.
#[track_caller]
fn assert_parries(code: &str, initial: i64, cases: &[(&str, &str, i64)]) {
    let mut play = fencer(code, initial);
    for &(id, fields, expected) in cases {
        play.set(id, fields);
        assert_eq!(next_parry(&mut play), expected, "{id}: {fields}");
    }
}

#[test]
fn a_new_stance_takes_a_turn_and_a_change_within_one_is_free() {
    let mut play = arena("");
    for (stance, least, most) in [
        ("frenzied", 0, 20),
        ("offensive", 21, 40),
        ("neutral", 41, 60),
        ("defensive", 61, 80),
        ("fortified", 81, 100),
    ] {
        has(&play.turn(&format!("parry {least}")), &format!("stance to {stance} (parry {least})"));
        play.free(&format!("parry {most}"));
        assert_eq!(play.free("parry"), format!("You are {stance} (parry {most})."));
    }
    has(&play.free("parry 101"), "from 0");
    assert_eq!(play.free("parry orc"), "The orc is neutral (parry 50).");
}

#[test]
fn a_monsters_new_stance_is_announced_and_takes_its_turn() {
    let mut play = fencer("progressively_aggressive", 50);
    let within = play.turn("wait");
    has(&within, "orc target: player");
    lacks(&within, "shifts stance");
    let across = play.turn("wait");
    has(&across, "The orc shifts stance to offensive (parry 40).");
    lacks(&across, "orc target");
}

#[test]
fn after_a_fight_a_monsters_parry_returns_and_the_players_stays() {
    let toml = "monster.imp = { like = 'orc', location = 'arena', parry = 10, parry_code = 'alternating', parry_odds = 100 }";
    let mut play = arena_with(toml, "");
    play.turn("parry 75");
    assert_eq!(play.field("imp", "parry"), 90);
    play.set("orc", "health = 0");
    play.set("imp", "friendliness = 'neutral'");
    assert_eq!(["imp", "player"].map(|id| play.field(id, "parry")), [10, 75]);
}

#[test]
fn never_varies_alternating_and_progressively_aggressive() {
    for (code, expected) in [
        ("never_varies", [12; 4]),
        ("alternating", [88, 12, 88, 12]),
        ("progressively_aggressive", [7, 2, 0, 0]),
    ] {
        let mut play = fencer(code, 12);
        assert_eq!([(); 4].map(|()| next_parry(&mut play)), expected);
    }
}

#[test]
fn random_covers_0_to_100() {
    let mut play = fencer("random", 50);
    let seen: BTreeSet<_> = (0..500).map(|_| next_parry(&mut play)).collect();
    assert!(seen.len() > 95 && seen.contains(&0) && seen.contains(&100), "{seen:?}");
}

#[test]
fn offense_to_defense_and_back_follow_the_wounds() {
    let health = ["hardiness = 8", "health = 5", "health = 3", "health = 1"];
    // Eighths of 100 end in a half.
    for (code, initial, parries) in
        [("offense_to_defense", 20, [20, 38, 62, 88]), ("defense_to_offense", 80, [80, 62, 38, 12])]
    {
        assert_parries(code, initial, &[0, 1, 2, 3].map(|i| ("orc", health[i], parries[i])));
    }
}

#[test]
fn trend_to_preferred_mostly_closes_three_tenths_of_the_gap() {
    let mut play = fencer("trend_to_preferred", 50);
    for (from, trend) in [(100, 85), (25, 33), (49, 50), (50, 50)] {
        let mut parries = Vec::new();
        for _ in 0..60 {
            play.lua(&format!("game.act(world.orc, 'parry', {{ parry = {from} }})"));
            parries.push(next_parry(&mut play));
        }
        assert!(parries.iter().all(|parry| (parry - from).abs() <= 20), "{parries:?}");
        assert!(parries.iter().any(|&parry| parry != trend));
        about(parries.iter().filter(|&&parry| parry == trend).count(), 60, 0.805);
    }
}

#[test]
fn mirror_player_and_counter_player() {
    assert_parries(
        "mirror_player",
        50,
        &[("player", "parry = 15", 15), ("player", "parry = 99", 99)],
    );
    assert_parries(
        "counter_player",
        50,
        &[("player", "parry = 15", 85), ("player", "parry = 99", 1)],
    );
}

#[test]
fn crowd_aware_counts_the_acting_members_of_groups() {
    let cases = [
        ("troll", "location = 'arena'", 20),
        ("elf", "location = 'arena'", 30),
        ("elf", "count = 3", 50),
        ("elf", "count = 50", 70),
        ("monk", "location = 'arena'; count = 5", 100),
    ];
    assert_parries("crowd_aware", 20, &cases);
}

#[test]
fn range_dependent_goes_by_the_nearest_opponent() {
    let cases = [
        ("orc", "position = 3", 20),
        ("orc", "position = 4", 50),
        ("orc", "position = 15", 50),
        ("orc", "position = 16", 80),
        ("elf", "location = 'arena'; position = 17", 20),
    ];
    assert_parries("range_dependent", 0, &cases);
}

#[test]
fn coordinated_team_complements_its_allies() {
    let cases = [
        ("player", "parry = 0", 35),
        ("troll", "location = 'arena'; parry = 10", 90),
        ("elf", "friendliness = 'enemy'; location = 'arena'; parry = 15", 88),
    ];
    assert_parries("coordinated_team", 35, &cases);
}

#[test]
fn ability_dependent_flips_without_a_legal_attack() {
    let cases =
        [("orc", "position = 1", 30), ("orc", "position = 3", 70), ("orc", "weapon = 'bow'", 30)];
    assert_parries("ability_dependent", 30, &cases);
}

#[test]
fn environment_dependent_counts_walls_and_darkness() {
    let cases = [
        ("orc", "position = 1", 30),
        ("orc", "position = 0", 45),
        ("orc", "position = 100", 45),
        ("arena", "dark = true", 65),
        ("orc", "position = 99", 50),
    ];
    assert_parries("environment_dependent", 30, &cases);
}

#[test]
fn pack_mentality_copies_a_hardier_ally() {
    let cases = [
        ("orc", "hardiness = 10", 30),
        ("troll", "location = 'arena'; hardiness = 10; parry = 70", 30),
        ("troll", "hardiness = 11", 70),
        ("elf", "friendliness = 'enemy'; location = 'arena'; parry = 5", 5),
    ];
    assert_parries("pack_mentality", 30, &cases);
}

#[test]
fn a_scripts_parry_is_clamped_and_nil_keeps_it() {
    let mut play = fencer("user1", 30);
    for (returned, expected) in [("nil", 30), ("77", 77), ("500", 100), ("-5", 0)] {
        play.lua(&format!("state.parry = {returned}"));
        assert_eq!(next_parry(&mut play), expected);
    }
}
