//! Scripts that step in: `before_any`, and commands that replace built-in ones.

use super::check;

#[test]
fn a_command_covers_the_synonyms_of_what_it_replaces_and_can_pass() {
    check(
        r#"
        room.hall = {}
        item.altar = { location = "hall", container = "on", fixed = true }
        item.idol.location = "altar"
        item.cup.location = "hall"
        "#,
        r#"
        command("get {item}", function(thing)
          if thing ~= world.idol then return "pass" end
          say "It will not budge."
        end)
        command("pull cord", function() say "Ding." end)
        command("inventory", { free = true }, function() say "Rummaging."; return "pass" end)
        command("frob", function() return "pass" end)
        "#,
        "
        > take idol
        It will not budge.
        > pick the idol up
        It will not budge.
        > take idol from altar
        It will not budge.
        > grab all
        You take the cup.
        It will not budge.
        > yank on the cord
        Ding.
        > i
        Rummaging.
        You are carrying:
        ...
        > frob
        Nothing happens.
        ",
    );
}

#[test]
fn prepositions_are_alike_and_never_called_missing_things() {
    check(
        r#"
        room.hall = {}
        item.rag.location = "player"
        item.lamp.location = "hall"
        "#,
        r#"
        command("rub {held} on {thing}", function(rag, thing) say(rag.id .. " shines " .. thing.id) end)
        command("shake {thing}", function() say "It rattles." end)
        "#,
        r#"
        > rub rag onto lamp
        rag shines lamp
        > rub lamp with rag
        rag shines lamp
        > shake lamp with rag
        I understood "shake lamp", but not "with rag".
        > shake unicorn with rag
        You see no "unicorn" here.
        "#,
    );
}

#[test]
fn an_own_verb_takes_all_pronouns_and_questions() {
    check(
        r#"
        room.hall = {}
        item.red_cup.location = "player"
        item.blue_cup.location = "player"
        item.font = { location = "hall", fixed = true }
        "#,
        r#"
        command("bless {held} at {thing}", function(cup, place) say(cup.id .. " at " .. place.id) end)
        "#,
        "
        > bless all at font
        red_cup at font
        blue_cup at font
        > /lua game.turn()
        1
        > bless them at font
        red_cup at font
        blue_cup at font
        > bless cup
        Which do you mean, the red cup or the blue cup?
        > blue
        Bless cup at what?
        > font
        blue_cup at font
        > bless it at font
        blue_cup at font
        ",
    );
}

#[test]
fn before_any_sees_every_action_even_in_the_dark() {
    check(
        r#"
        room.hall = { dark = true, exits.north = "yard" }
        room.yard = {}
        item.stone.location = "player"
        "#,
        r#"
        on("before_any", function(e)
          say(e.action .. " " .. tostring(e.direction or e.item or e.target))
          if e.action == "jump" then return false end
        end)
        on("after_any", function(e) say("did " .. e.action) end)
        on("before_jump", function() say "unreached" end)
        command("frob {thing}", function() say "Frobbed." end)
        "#,
        "
        > drop stone
        drop stone
        It is too dark for that.
        > jump
        jump nil
        > frob stone
        frob stone
        Frobbed.
        did frob
        > n
        go north
        Yard
        did go
        ",
    );
}

#[test]
fn a_synonym_never_drops_the_first_thing_named_and_say_knows_the_player() {
    check(
        r#"
        player.name = "Ash"
        room.hall = {}
        monster.bob = { location = "hall", hardiness = 5, agility = 5, friendliness = "neutral", responses.ask = "Bob shrugs." }
        "#,
        r#"command("ask about {text}", function(topic) say("{Player} wonders about {topic}.", { topic = topic }) end)"#,
        "
        > ask about rain
        Ash wonders about rain.
        > ask bob about rain
        Bob shrugs.
        ",
    );
}

#[test]
fn an_own_verb_is_given_as_much_of_a_stack_as_was_named() {
    check(
        r#"
        room.hall = {}
        item.arrow = { location = "player", quantity = 12 }
        "#,
        r#"
        command("snap {held}", function(part) say(part.quantity); game.remove(part) end)
        command("drop {held}", function(part) say(part.quantity); return "pass" end)
        "#,
        "
        > snap 2 arrows
        2
        > snap arrow
        1
        > drop 4 arrows
        4
        You drop the four arrows.
        > snap arrows
        5
        ",
    );
}

#[test]
fn before_any_sees_a_passed_line_once() {
    check(
        "room.hall = {}\nitem.cup.location = 'hall'",
        r#"
        on("before_any", function(e) say(e.action) end)
        command("get {item}", function() return "pass" end)
        "#,
        "
        > take cup
        get
        You take the cup.
        > drop cup
        drop
        You drop the cup.
        ",
    );
}

#[test]
fn a_slip_in_a_script_s_markup_is_told_to_the_author_at_its_line() {
    let mut game = super::play(
        "room.hall = {}",
        "command('hum', function()\n say('{cycel: a|b}', {})\n end)\n\
         command('buzz', function() say('{if loud: BUZZ|buzz}', { loud = nil }) end)",
    );
    crate::support::has(&game.send("hum"), "main.lua:2: `{cycel: a|b}` means nothing");
    assert_eq!(game.send("buzz"), "buzz");
}
