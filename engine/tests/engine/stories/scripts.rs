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
