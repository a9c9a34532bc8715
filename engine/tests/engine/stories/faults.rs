//! Naming things, the dark, and the order of events.

use super::{check, expect, play};
use crate::support::{Play, has, lacks};

#[test]
fn a_preposition_or_a_number_finds_nothing_hidden() {
    check(
        r#"
        room.hall = {}
        item.niche = { name = "niche under stairs", location = "hall", hidden = true }
        item.trap = { name = "trapdoor #1", location = "hall", hidden = true }
        "#,
        "",
        r#"
        > look under
        Look under what?
        > x 1
        You see no "1" here.
        > /lua world.niche.hidden and world.trap.hidden
        true
        > x niche
        You have found ...
        "#,
    );
}

#[test]
fn the_whole_name_of_a_thing_seen_elsewhere_means_that_thing() {
    check(
        r#"
        room.hall.exits.north = "yard"
        room.yard = {}
        item.ring.location = "hall"
        item.sword.location = "hall"
        item.key.location = "hall"
        item.string.location = "player"
        item.sword_belt.location = "player"
        item.iron_key.location = "player"
        "#,
        "",
        "
        > north
        ...
        > drop ring
        The ring is not here.
        > drop sword
        The sword is not here.
        > drop key
        You drop the iron key.
        > drop belt
        You drop the sword belt.
        ",
    );
}

#[test]
fn a_plural_names_each_of_them() {
    check(
        r#"
        room.hall = {}
        item.a = { name = "coin", location = "hall" }
        item.b = { name = "coin", location = "hall" }
        item.c = { name = "box", location = "hall" }
        item.d = { name = "red knife", location = "hall" }
        "#,
        "",
        "
        > get coins
        You take the coin.
        You take the coin.
        > get all boxes
        You take the box.
        > get red knives
        You take the red knife.
        > drop 3 coins
        You can find only two coins.
        > drop one coin
        You drop the coin.
        ",
    );
}

#[test]
fn like_things_are_counted_and_like_monsters_told_apart() {
    check(
        r#"
        room.hall = {}
        item.a = { name = "coin", location = "hall" }
        item.b = { name = "coin", location = "hall" }
        monster.c = { name = "rat", location = "hall", hardiness = 5, agility = 5, friendliness = "neutral", position = 6 }
        monster.d = { name = "rat", location = "hall", hardiness = 5, agility = 5, friendliness = "neutral", position = 4 }
        "#,
        "",
        "
        > look
        Hall
        Nearby, you see two rats and two coins.
        > range second rat
        + The second rat is nearby at 4 varns.
        ...
        > range first rat
        + The first rat is nearby at 6 varns.
        ...
        > get all
        ...
        > i
        You are carrying:
          two coins
        ...
        ",
    );
}

#[test]
fn a_word_of_the_description_is_never_denied() {
    check(
        r#"
        room.hall = { description = "A faded tapestry covers the walls.", exits."rope ladder" = "hall" }
        item.wallet = { location = "hall", description = "It has a brass clasp." }
        "#,
        "",
        r#"
        > x tapestry
        That is there, but it plays no part in this.
        > get the old tapestries
        You can safely leave that be.
        > x wall
        That is only part of the scene.
        > push clasp
        That is there, but it plays no part in this.
        > x ladder
        That way lies hall.
        > x faded unicorn
        You see no "unicorn" here.
        "#,
    );
}

#[test]
fn it_is_one_thing_and_them_is_the_last_several() {
    check(
        r#"
        room.hall = {}
        item.rope.location = "hall"
        item.lamp.location = "hall"
        "#,
        "",
        "
        > get all
        ...
        > drop it
        Which do you mean, the rope or the lamp?
        > lamp
        You drop the lamp.
        > get lamp and rope
        ...
        > x rope
        ...
        > drop them
        You drop the lamp.
        You drop the rope.
        ",
    );
}

#[test]
fn a_thing_is_not_put_in_itself() {
    check(
        r#"
        room.hall = {}
        item.water_bowl = { location = "player", container = "in" }
        item.cold_water.location = "player"
        "#,
        "",
        "
        > put water in bowl
        You put the cold water in the water bowl.
        ",
    );
}

#[test]
fn lights_are_turned_on_and_lit_with_a_flame() {
    check(
        r#"
        room.hall = {}
        item.lamp = { location = "player", light = true }
        item.candle = { location = "hall", light = true }
        "#,
        "",
        "
        > light candle with lamp
        The lamp is not lit.
        > turn on lamp
        You light the lamp.
        > switch lamp on
        The lamp is already lit.
        > turn lamp off
        The lamp goes out.
        > switch on lamp
        You light the lamp.
        > light candle with lamp
        ...
        > /lua world.candle.lit
        true
        ",
    );
}

#[test]
fn taking_from_a_friend_is_a_request() {
    check(
        r#"
        room.hall = {}
        monster.guard = { location = "hall", hardiness = 9, agility = 9, friendliness = "friend" }
        item.key.location = "guard"
        "#,
        "",
        "
        > take key from guard
        The guard gives the key to you.
        ",
    );
}

#[test]
fn wear_and_remove_take_lists() {
    check(
        r#"
        room.hall = {}
        item.hat = { location = "player", wear = "clothing" }
        item.cloak = { location = "player", wear = "clothing" }
        item.rock.location = "player"
        "#,
        "",
        "
        > wear all
        You put on the hat.
        You put on the cloak.
        > remove all
        You take off the hat.
        You take off the cloak.
        > put hat and cloak on
        You put on the hat.
        You put on the cloak.
        > take off all but hat
        You take off the cloak.
        ",
    );
}

#[test]
fn go_to_a_thing_approaches_it() {
    check(
        r#"
        room.hall = {}
        item.statue = { location = "hall", fixed = true }
        "#,
        "",
        "
        > go to statue
        ...
        > /lua player.position
        5
        ",
    );
}

#[test]
fn only_a_slip_gets_a_suggestion() {
    check(
        r#"
        room.hall = {}
        item.door.location = "hall"
        "#,
        "",
        r#"
        > lock door
        The door has no lock.
        > fill door
        The door has no need of filling just now.
        > cool door
        I do not know the verb "cool".
        > book
        I do not know the verb "book".
        > lokk
        I do not know the verb "lokk". Did you mean "look"?
        > lisetn
        I do not know the verb "lisetn". Did you mean "listen"?
        > advnce
        I do not know the verb "advnce".
        > door
        Say what to do with it, as in EXAMINE door.
        "#,
    );
}

#[test]
fn the_player_is_told_when_the_room_goes_dark() {
    check(
        r#"
        room.cave.dark = true
        item.box = { location = "cave", container = "in", open = true }
        item.orb = { location = "box", light = true, lit = true }
        item.match = { location = "player", light = true, fuel = 1 }
        "#,
        "",
        "
        > x match
        ...
        > close box
        You close the box.
        It is now too dark to see.
        > light match
        You light the match.
        Cave
        Here, you see a box.
        The match has burnt out.
        It is now too dark to see.
        ",
    );
}

#[test]
fn light_from_any_cause_shows_the_room() {
    check(
        r#"
        room.cave = { dark = true, description = "Bats." }
        room.ledge.exits.down = "cave"
        monster.miner = { location = "ledge", hardiness = 5, agility = 5, friendliness = "neutral" }
        item.lamp = { location = "miner", light = true, lit = true }
        "#,
        r#"
        command("pray", function() world.cave.dark = not world.cave.dark end)
        command("call", function() game.act(world.miner, "go", { direction = "down" }) end)
        on("sight", "cave", function() say "The bats wake." end)
        "#,
        "
        > pray
        Cave
        Bats.
        The bats wake.
        > pray
        It is now too dark to see.
        > call
        A miner arrives.
        Cave
        ...
        ",
    );
}

#[test]
fn no_monster_acts_in_the_turn_that_a_script_moves_the_player() {
    check(
        r#"
        combat = "classic"
        room.hall = {}
        room.den = {}
        monster.orc = { location = "den", hardiness = 9, agility = 30, courage = 200 }
        "#,
        r#"
        command("pray", function() player.location = world.den end)
        on("before_attack", function() state.attacked = true end)
        "#,
        "
        > pray
        Den
        You see an orc.
        > /lua state.attacked
        nil
        > wait
        ...
        > /lua state.attacked
        true
        ",
    );
}

#[test]
fn the_dead_drop_their_gold() {
    check(
        r#"
        room.hall = {}
        monster.orc = { location = "hall", hardiness = 5, agility = 5, gold = 50 }
        "#,
        "",
        "
        > /lua combat.damage(world.orc, 9)
        ...
        > look
        Hall
        Nearby, you see 50 gold coins.
        > get all
        You take the 50 gold coins.
        That is 50 gold for your purse.
        > /lua player.gold
        50
        > undo
        ...
        > /lua player.gold
        0
        ",
    );
}

#[test]
fn a_hit_handlers_text_comes_between_the_blow_and_the_death() {
    let toml = r#"
        player = { weapon = "sword", attack_bonus = 100 }
        rules = { max_odds = 100, critical_odds = 0 }
        room.hall = {}
        weapon.sword = { type = "sword", damage = 9, fight_text.hit = "You hit." }
        monster.orc = { location = "hall", position = 0, hardiness = 5, agility = 0, fights = false, fight_text.death = "It dies." }
    "#;
    let lua = r#"on("hit", function() say "Frost spreads." end) on("death", function() say "Silence." end)"#;
    has(&play(toml, lua).send("attack"), "You hit (9). Frost spreads. It dies. Silence.");
}

#[test]
fn a_fumbled_drop_asks_the_handlers_of_drop() {
    let toml = r#"
        format = 2
        player = { weapon = "sword", hardiness = 1000 }
        rules = { min_odds = 0, max_odds = 0, fumble_odds = 100 }
        room.hall = {}
        weapon.sword = { type = "sword", damage = 1, magic = true }
        monster.orc = { location = "hall", position = 0, hardiness = 9, agility = 9, fights = false, courage = 200 }
    "#;
    let mut game = Play::new(
        toml,
        r#"on("before_drop", "sword", function() state.asked = true return false end)"#,
    );
    // Two fumbles in five drop the weapon.
    (0..30).for_each(|_| lacks(&game.send("attack"), "drop"));
    expect(&mut game, "> /lua state.asked and player.weapon == world.sword\ntrue");
}

#[test]
fn format_1_keeps_its_words() {
    let mut game = Play::new(
        "room.hall.description = 'A *big* {cycle: a|b} tapestry.'\nitem.lamp.location = 'hall'",
        "",
    );
    has(&game.opening, "A *big* {cycle: a|b} tapestry.");
    expect(
        &mut game,
        "> push lamp\nI do not know the verb \"push\".\n> x tapestry\nYou see no \"tapestry\" here.\n> search lamp\nYou see nothing special about the lamp.",
    );
}
