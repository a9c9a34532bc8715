//! The planner allows for walls, flanking and the room's ends.

use super::*;

const STILL: &str = "travel_code = 'none'\n";
const CORRIDOR: &str = "open_space = true\nroom.hall.walls = [{ from = 0, to = 9 }]";

#[test]
fn the_player_shoots_from_beyond_a_corridor_and_an_enemy_does_not_bother() {
    // One shot is all that a turn buys, and 11 is the first position with no wall beside it.
    let slow_bow = "world.bow.strike_ap = 4 ";
    for (format, more, leaves) in [(2, CORRIDOR, true), (1, CORRIDOR, false), (2, "", false)] {
        let setup = Setup { format, positions: [8, 28], orc: STILL, more, ..TACTICAL };
        let mut play = setup.after(&format!("{slow_bow}{}", arm("player", &["bow"])));
        assert_eq!(turns(&mut play, "attack", 2, "player"), ["bow"; 2]);
        assert_eq!(play.int("player.position") >= 11, leaves, "format {format} {more}");
    }
    let setup = Setup {
        length: 45,
        positions: [44, 8],
        orc: "travel_odds = 100",
        more: CORRIDOR,
        ..TACTICAL
    };
    let mut play = setup.after(&format!("{slow_bow}{}", arm("orc", &["bow"])));
    assert_eq!(turns(&mut play, "defend", 2, "orc"), ["bow"; 2]);
    assert!(play.int("world.orc.position") <= 8);
}

#[test]
fn an_archer_stops_short_of_the_end_wall() {
    // The wall at position 0 would cost 12 points, and at 1 it costs nothing.
    for (format, position) in [(1, 0), (2, 1)] {
        let setup =
            Setup { format, positions: [6, 7], orc: STILL, more: "open_space = true", ..TACTICAL };
        let weapons = format!(
            "world.bow.optimal_min = 8 world.bow.close_odds = -5 {}",
            arm("player", &["bow"])
        );
        let mut play = setup.after(&weapons);
        turns(&mut play, "attack", 3, "player");
        assert_eq!(play.int("player.position"), position, "format {format}");
    }
}

#[test]
fn of_two_equal_enemies_it_strikes_the_one_that_a_friend_flanks() {
    let more = "open_space = true
        monster.rat = { like = 'model', location = 'hall', position = 13, travel_code = 'none' }
        monster.elf = { like = 'rat', location = 'hall', position = 14, friendliness = 'friend' }";
    let lua = "on('after_attack', function(e) if e.actor == player then state.target = e.target.id end end)";
    for (format, target) in [(1, "orc"), (2, "rat")] {
        let setup = Setup { format, positions: [10, 12], orc: STILL, more, lua, ..TACTICAL };
        let mut play = setup.after(&arm("player", &["spear"]));
        play.send("attack");
        assert_eq!(play.lua("state.target"), target, "format {format}");
    }
}

#[test]
fn an_archer_saves_the_space_that_it_needs_for_its_next_shot() {
    // Backing off all 4 m gains 5 points of odds once. Backing off 2 m twice gains a shot.
    let bow = "world.bow.optimal_min = 5 world.bow.close_odds = -5 ";
    for (format, position) in [(1, 0), (2, 2)] {
        let setup = Setup { format, positions: [4, 5], ..TACTICAL };
        let mut play = setup.after(&format!("{bow}{}", arm("player", &["bow"])));
        assert_eq!(turns(&mut play, "attack", 1, "player"), ["bow"]);
        assert_eq!(play.int("player.position"), position, "format {format}");
    }
}

#[test]
fn it_steps_away_from_a_weak_enemy_that_lets_a_strong_one_flank_it() {
    // The step costs 3 points of defence against the orc, and saves the 20 for being flanked.
    let more = "open_space = true
        weapon.ballista = { like = 'bow', damage = '20d9' }
        monster.rat = { like = 'model', location = 'hall', position = 9, travel_code = 'none', natural_damage = '1d1' }";
    let orc = &format!("{STILL}weapon = 'ballista'");
    for (format, position) in [(1, 10), (2, 11)] {
        let setup = Setup { format, positions: [10, 25], orc, more, ..TACTICAL };
        let mut play = setup.after(&format!("world.bow.strike_ap = 4 {}", arm("player", &["bow"])));
        play.send("attack orc");
        assert_eq!(play.int("player.position"), position, "format {format}");
    }
}
