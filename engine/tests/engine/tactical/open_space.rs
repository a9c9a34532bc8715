//! Walls, flanking and special moves.

use super::trials::{Enemies, Ground, granary_wins};
use super::{FIELD, apart};
use crate::check::finds_in;
use crate::support::{MANIFEST, Play, has, lacks};

/// A corridor from 0 to 4 and a wall on the left from 8 to 12, with everyone at even odds.
const HALL: &str = r#"
open_space = true
player = { hardiness = 5000, position = 6, moves = ["tumble", "shove"], weapon = "flail", skills = { club = 0 } }
weapon.flail = { type = "club", damage = "1d4", magic = true, moves = ["round_attack"] }
room.hall = { length = 20, walls = [{ from = 0, to = 4, side = "both" }, { from = 8, to = 12, side = "left" }] }
monster.rat = { location = "hall", position = 7, hardiness = 5000, agility = 16, courage = 200, travel_code = "none" }
monster.other = { like = "rat" }
"#;

fn hall(lua: &str) -> Play {
    Play::new(HALL, &format!("require 'varn.tactics'\n{lua}"))
}

fn at(play: &mut Play, player: i32, rat: i32) {
    play.lua(&format!("player.position = {player} world.rat.position = {rat}"));
}

#[test]
fn each_wall_costs_four_for_the_player_and_monsters_alike() {
    let mut play = hall("");
    for (position, walls) in [(16, 0), (20, 3), (10, 3), (2, 6), (0, 7), (5, 2), (13, 1)] {
        at(&mut play, position, position);
        let odds = 50 - 4 * walls;
        assert_eq!(
            play.lua(
                "combat.walls(player), combat.odds(player, 'rat'), (combat.odds('rat', player))"
            ),
            format!("{walls}  {odds}  {odds}")
        );
    }
    play.lua("world.hall.walls = { { from = 0, to = 9, side = 'right' } } player.position = 0");
    assert_eq!(play.int("combat.walls(player)"), 5);
    play.lua("world.hall.open_ends = true");
    assert_eq!(play.int("combat.walls(player)"), 2);
}

#[test]
fn the_numbers_can_be_changed_and_only_count_with_open_space() {
    let mut play = hall("");
    at(&mut play, 0, 0);
    has(&play.send("/odds rat"), "walls           -28   22");
    play.edit(
        MANIFEST,
        "open_space = true",
        "open_space = true\nwall_odds = -5\nwall_odds_cap = -30",
    );
    assert_eq!(play.int("(combat.odds(player, 'rat'))"), 20);
    for change in ["open_space = true\ncombat = 'classic'", "open_space = false"] {
        let mut play = hall("");
        at(&mut play, 0, 0);
        play.edit(MANIFEST, "open_space = true", change);
        assert_eq!(play.int("(combat.odds(player, 'rat'))"), 50);
    }
    let mut play = Play::new(&format!("open_space = true\n{FIELD}position = 1"), "");
    play.lua("player.position = 0 world.bob.facing = 'left'");
    assert_eq!(play.int("(combat.odds(player, 'bob'))"), 38);
}

#[test]
fn map_draws_the_walls_and_range_and_status_give_their_cost() {
    let mut play = hall("");
    play.game.set_width(22);
    has(&play.send("map"), "#####   #####\n      @A\n#####");
    has(&play.send("range"), "clear of the walls");
    at(&mut play, 10, 11);
    for command in ["range", "status"] {
        has(&play.send(command), "3 walls beside you cost you 12 points");
    }
}

#[test]
fn flanking_needs_both_sides_within_reach_and_a_wall_prevents_it() {
    let mut play = hall("");
    play.lua("world.hall.walls = {} world.other.location = 'hall'");
    for (player, rat, other, is_flanked) in [
        (10, 11, 9, true),
        (10, 11, 11, false),
        (10, 11, 8, false),
        (10, 11, 10, true),
        (10, 10, 10, true),
        (0, 1, 0, false),
        (0, 0, 0, false),
    ] {
        at(&mut play, player, rat);
        play.lua(&format!("world.other.position = {other}"));
        let walls = 4 * play.int("combat.walls('rat')");
        assert_eq!(
            play.int("(combat.odds('rat', player))") + walls,
            if is_flanked { 70 } else { 50 },
            "{player} {rat} {other}"
        );
    }
    let mut play = Play::new(
        &format!(
            "open_space = true\n{FIELD}position = 99\n[monster.cy]\nlike = 'bob'\nlocation = 'field'\nposition = 101"
        ),
        "",
    );
    assert_eq!(play.lua("combat.odds('bob', player), (combat.odds('cy', player))"), "70  70");
}

#[test]
fn round_attack_strikes_all_in_the_band_and_is_refused_beside_a_wall() {
    let mut play = hall(
        "on('before_attack', function(e) if e.actor == player then say('At ' .. e.target.id) return false end end)",
    );
    assert_eq!(
        (
            play.send("/lua player.position = 7").as_str(),
            play.send("round attack").as_str(),
            play.game.turn()
        ),
        ("", "There is no room for a round attack beside a wall.", 0)
    );
    at(&mut play, 16, 17);
    play.lua("world.other.location = 'hall' world.other.position = 15 game.create('rat', 'hall').position = 18");
    let reply = play.send("round attack");
    has(&reply, "At rat\nAt other\n");
    lacks(&reply, "rat#");
    assert_eq!(play.game.turn(), 1);
    has(&play.send("drop flail. round_attack"), "Neither you nor your weapon");
}

#[test]
fn tumble_and_shove_move_people_within_the_walls() {
    let mut play = hall("");
    play.send("tumble rat");
    assert_eq!(play.int("player.position"), 8);
    play.send("shove");
    assert_eq!(play.int("world.rat.position"), 4);
    has(&play.send("shove"), "within 1 varn");
    at(&mut play, 18, 19);
    play.send("shove");
    at(&mut play, 19, 20);
    has(&play.send("shove"), "nowhere to push");
    has(&play.send("tumble"), "no room");

    let mut play = apart(
        1,
        "",
        "require 'varn.moves' on('start', function() player.moves = { 'tumble' } end)",
    );
    play.send("tumble c1");
    assert_eq!(
        play.lua("player.position, player.facing, player.ap, (combat.odds(player, 'bob'))"),
        "102  left  3.0  70"
    );
}

#[test]
fn monsters_use_their_moves_and_a_pack_surrounds_under_both_models() {
    let mut play = hall("");
    play.lua("world.rat.moves = { 'shove' }");
    at(&mut play, 18, 17);
    has(&play.send("wait"), "The rat shoves you back 2 varns.");
    for model in ["enhanced", "tactical"] {
        let toml = HALL
            .replace("\"none\"", "'surround'")
            .replace("like = \"rat\"", "like = 'rat', location = 'hall'");
        let mut play = Play::new(&format!("combat = '{model}'\n{toml}"), "require 'varn.tactics'");
        play.send("wait. wait");
        assert_eq!(
            play.lua("world.rat.position + world.other.position, combat.distance('rat', 'other')"),
            "12  2",
            "{model}"
        );
        has(&play.send("status"), "You are flanked");
    }
}

#[test]
fn a_move_is_checked_as_it_is_declared() {
    finds_in("", "move '‸lunge' { ap = 1 }", "missing-field", "run = function");
    finds_in("", "move '‸lunge' { rnu = print }", "unknown-field", "`run`?");
    finds_in("", "‸move 'lunge' { ap = 7, run = print }", "out-of-range", "6.0");
    finds_in("[player]\nmoves = ‸'tumbel'", "require 'varn.moves'", "unknown-move", "`tumble`?");
}

#[test]
fn the_wall_pays_against_a_pack_and_the_open_floor_against_one() {
    let wins = |enemies, ground| granary_wins(enemies, ground, 120);
    assert!(wins(Enemies::Pack, Ground::Wall) > wins(Enemies::Pack, Ground::Floor));
    assert!(wins(Enemies::Pack, Ground::FloorWithRoundAttack) > wins(Enemies::Pack, Ground::Floor));
    assert!(wins(Enemies::Single, Ground::Floor) > wins(Enemies::Single, Ground::Wall));
}
