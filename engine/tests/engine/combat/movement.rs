//! APPROACH, RETREAT, the short step, and reaching things.

use super::*;

/// The player has a travel of 8, and the orc stands still.
fn facing(player: i64, orc: i64) -> Play {
    let mut play = arena(NO_BLOWS);
    play.set("orc", &format!("fights = false; position = {orc}"));
    play.place("player", player);
    play
}

fn position_after(play: &mut Play, from: i64, line: &str) -> i64 {
    play.place("player", from);
    play.turn(line);
    play.field("player", "position")
}

#[test]
fn travel_is_half_of_agility_within_4_and_15() {
    let mut play = facing(0, 100);
    for (agility, travel) in [(0, 4), (9, 4), (11, 5), (16, 8), (30, 15), (1000, 15)] {
        play.set("player", &format!("agility = {agility}"));
        assert_eq!(position_after(&mut play, 50, "app orc"), 50 + travel);
        assert_eq!(position_after(&mut play, 50, "approach orc 20"), 50 + travel);
        assert_eq!(position_after(&mut play, 50, "ret orc"), 50 - travel);
        assert_eq!(position_after(&mut play, 50, "retreat orc 20"), 50 - travel);
        assert_eq!(position_after(&mut play, 50, "retreat orc 3"), 47);
    }
}

#[test]
fn approach_never_passes_and_by_default_stops_at_an_enemys_optimal_band() {
    let mut play = facing(0, 50);
    play.place("elf", 50);
    play.place("coin", 50);
    for (weapon, from, line, to) in [
        ("sword", 45, "approach orc", 49),
        ("sword", 55, "approach orc 8", 50),
        ("spear", 45, "approach orc", 47),
        ("spear", 47, "approach orc", 50),
        ("bow", 5, "approach orc", 10),
        ("bow", 10, "approach orc", 18),
        ("bow", 5, "approach elf", 13),
        ("sword", 45, "approach coin", 50),
    ] {
        play.set("player", &format!("weapon = '{weapon}'"));
        assert_eq!(position_after(&mut play, from, line), to, "{weapon} from {from}: {line}");
    }
}

#[test]
fn retreat_stops_at_the_wall_and_from_zero_heads_for_the_farther_one() {
    let mut play = facing(0, 0);
    for (orc, from, to) in
        [(9, 3, 0), (90, 97, 100), (0, 0, 8), (49, 49, 57), (51, 51, 43), (50, 50, 42)]
    {
        play.place("orc", orc);
        assert_eq!(position_after(&mut play, from, "retreat orc"), to);
    }
}

#[test]
fn a_move_that_covers_nothing_is_refused() {
    let mut play = facing(0, 5);
    play.place("coin", 0);
    has(&play.free("retreat orc"), "against the wall");
    has(&play.free("approach coin"), "already beside");
    has(&play.free("approach orc 0"), "nowhere");
    assert_eq!(play.field("player", "position"), 0);
}

#[test]
fn nobody_can_retreat_from_what_they_carry() {
    let mut play = facing(20, 25);
    play.set("player", "weapon = 'spear'");
    for line in ["retreat spear", "retreat spear 1"] {
        has(&play.free(line), "You already have the spear.");
    }
    assert_eq!(play.field("player", "position"), 20);
}

#[test]
fn moving_works_outside_a_fight_and_nothing_blocks_it() {
    let mut play = facing(0, 3);
    play.place("coin", 7);
    assert_eq!(position_after(&mut play, 0, "approach coin"), 7);
    play.set("orc", "health = 0");
    assert_eq!(position_after(&mut play, 7, "retreat coin"), 15);
}

#[test]
fn a_short_step_ends_at_zero_and_covers_a_fifth_of_travel() {
    let mut play = facing(0, 50);
    for (agility, longest) in [(8, 1), (14, 1), (16, 2), (24, 2), (26, 3)] {
        play.set("player", &format!("agility = {agility}; position = {}", 50 - longest));
        play.free("approach orc 9");
        assert_eq!(play.field("player", "position"), 50);
        play.turn("wait");
        assert_eq!(position_after(&mut play, 49 - longest, "approach orc 9"), 50);
        assert_eq!(position_after(&mut play, 48, "approach orc 1"), 49);
    }
}

#[test]
fn only_one_short_step_a_turn_is_free() {
    let mut play = facing(0, 50);
    play.place("coin", 1);
    play.place("axe", 2);
    play.free("approach coin");
    play.turn("approach axe");
    play.free("approach coin");
}

#[test]
fn a_step_back_to_one_is_free_only_with_a_minimum_range_of_one() {
    let mut play = facing(50, 50);
    play.set("player", "weapon = 'spear'");
    play.free("retreat orc 1");
    assert_eq!(play.field("player", "position"), 49);
    play.turn("wait");
    assert_eq!(position_after(&mut play, 50, "retreat orc 2"), 48);
    play.set("player", "weapon = 'sword'");
    assert_eq!(position_after(&mut play, 50, "retreat orc 1"), 49);
}

#[test]
fn a_spear_attack_takes_the_step_back_unasked_if_it_is_unspent() {
    let mut play = arena("");
    play.set("orc", "fights = false");
    play.set("player", "weapon = 'spear'");
    has(&play.turn("attack orc"), "You take a step back.\n  · player attacks orc");
    assert_eq!(play.field("player", "position"), 1);
    play.free("approach orc");
    has(&play.free("attack orc"), "Too close");
}

#[test]
fn with_enemies_present_only_things_at_zero_can_be_handled() {
    let chest = "item.chest = { container = 'in', open = false, text = 'Mine.', location = 'arena', position = 1 }";
    let mut play = arena_with(chest, NO_BLOWS);
    play.set("coin", "location = player");
    play.place("elf", 1);
    for line in ["get chest", "read chest", "open chest", "put coin in chest", "give coin to elf"] {
        has(&play.free(line), "1 varn away");
    }
    play.turn("examine chest");
    assert_eq!(play.field("player", "position"), 0);
    play.free("approach chest");
    has(&play.turn("open chest"), "You open");
}

#[test]
fn without_enemies_handling_walks_there_and_dropping_leaves_it_there() {
    let mut play = facing(0, 0);
    play.set("orc", "friendliness = 'neutral'");
    play.place("coin", 90);
    play.turn("get coin");
    assert_eq!(play.field("player", "position"), 90);
    play.turn("approach orc");
    assert_eq!(play.field("coin", "position"), 82);
    play.send("drop coin. approach orc");
    assert_eq!(["coin", "player"].map(|id| play.field(id, "position")), [82, 74]);
}

#[test]
fn an_exit_says_where_its_takers_arrive() {
    let mut play = facing(0, 0);
    play.set("orc", "health = 0");
    for (arrive, position) in [("nil", 0), ("7", 7), ("'middle'", 15), ("'end'", 30)] {
        play.set("arena", &format!("exits = {{ north = {{ to = 'yard', arrive = {arrive} }} }}"));
        play.place("player", 20);
        play.turn("north");
        assert_eq!(play.field("player", "position"), position);
    }
}

#[test]
fn a_door_that_stands_in_a_longer_room_draws_nobody_out_of_this_one() {
    let toml = "room.closet = { length = 4, exits.north = { to = 'hall', door = 'gate' } }
        room.hall = { length = 100 }
        item.gate = { location = 'hall', strength = 1000 }";
    for line in ["approach gate", "attack gate", "open gate"] {
        let mut play = Play::new(toml, "");
        play.set("gate", &format!("locked = {}", line != "open gate"));
        play.send(line);
        assert!(play.field("player", "position") <= 4, "{line}");
        has(&play.send("map"), "1=Gate");
    }
}
