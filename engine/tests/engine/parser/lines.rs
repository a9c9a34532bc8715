use super::among;
use crate::support::lacks;
use crate::world::{hall, scripted};

#[test]
fn commands_are_joined_by_punctuation_or_words() {
    for joint in [". ", ".", "; ", ", ", " and ", " then ", ", and then ", " also "] {
        let mut play = among(&["vase"]);
        play.takes_turns(3, &["get vase", "north", "drop it"].join(joint), "");
        assert_eq!(play.place_of("t0"), "yard", "{joint}");
    }
}

#[test]
fn a_short_command_is_not_swallowed_by_the_name_before_it() {
    for line in ["get net. n", "get net, n", "get net and n", "get all except nail, n"] {
        let mut play = among(&["net", "nail"]);
        lacks(&play.takes_turns(2, line, "Yard"), "nail");
    }
    let mut play = hall("item.torch = { HERE, light = true, synonyms = 'light' }");
    play.takes_turns(2, "get torch and light torch", "You light");
}

#[test]
fn each_command_sees_what_the_one_before_it_did() {
    let mut play = hall("item.gem.location = 'yard'");
    play.takes_turns(2, "n and get gem", "You take the gem");
}

#[test]
fn the_rest_of_a_line_is_dropped_after_a_mistake_or_a_refusal() {
    let mut play = among(&["vase"]);
    play.does("get vase. frob. north", "frob");
    play.at_once("west. north", "cannot go");
}

#[test]
fn again_repeats_the_last_command_that_was_understood() {
    let mut play = among(&["vase"]);
    play.at_once("again", "no command to repeat");
    play.send("wait. x vase");
    play.send("frob");
    play.takes_turns(2, "g. again", "about the vase");
}

#[test]
fn an_authors_verb_gets_the_same_help() {
    let mut play = scripted(
        "item.rope = { HELD }\nitem.post = { HERE }",
        "command('tie {held} to {thing}', function(a, b) say(a.id .. '+' .. b.id) end)",
    );
    play.does("tie the ro to post", "rope+post");
    play.at_once("tie post to rope", "You do not have the post");
    play.at_once("tye rope", "Did you mean \"tie\"?");
    play.at_once("tie rope", "Tie rope to what?");
    play.does("post", "rope+post");
}
