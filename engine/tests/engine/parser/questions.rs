use super::{among, gets};
use crate::support::{Play, lacks};
use crate::world::{hall, scripted};

fn keys() -> Play {
    among(&["big brass key", "big iron key", "small key"])
}

#[test]
fn which_do_you_mean_is_answered_by_words_or_by_place() {
    let mut play = keys();
    for answer in ["iron", "the iron one", "iron key", "2", "second", "get iron key"] {
        play.at_once(
            "get key",
            "Which do you mean, the big brass key, the big iron key or the small key?",
        );
        gets(&mut play, answer, &[1]);
    }
}

#[test]
fn an_answer_that_does_not_settle_it_is_asked_about_again() {
    let mut play = keys();
    play.send("get key");
    play.at_once("9", "Which do you mean");
    lacks(&play.at_once("big", "Which do you mean"), "small");
    gets(&mut play, "2", &[1]);
}

#[test]
fn a_new_command_drops_the_question_but_saving_does_not() {
    let mut play = keys();
    play.send("get key");
    play.at_once("s", "cannot go that way");
    play.at_once("iron", "do not know the verb");
    play.send("get key");
    play.at_once("save", "Saved");
    gets(&mut play, "iron", &[1]);
}

#[test]
fn the_rest_of_the_line_waits_for_the_answer() {
    let mut play = keys();
    play.at_once("get key then north", "Which");
    play.takes_turns(2, "small", "Yard");
}

#[test]
fn again_remembers_the_answer_even_through_a_save() {
    let mut play = keys();
    play.send("x key");
    play.send("iron");
    play.send("save. restore");
    play.does("again", "about the big iron key");
}

#[test]
fn one_word_for_two_objects_is_asked_about_twice() {
    let mut play = hall(
        "item.red_box = { HELD, container = 'in' }\nitem.tin_box = { HELD, container = 'in' }",
    );
    play.send("put box in box");
    play.at_once("tin", "Which do you mean");
    play.does("red", "You put the red box in the tin box");
}

#[test]
fn a_question_gives_away_nothing_hidden() {
    let mut play = hall("item.oak_door = { HERE }\nitem.secret_door = { HERE, hidden = true }");
    lacks(&play.does("x door", "oak door"), "secret");
}

#[test]
fn a_missing_object_is_asked_for() {
    let mut play = among(&["vase", "map", "net"]);
    for (answer, place) in [("vase", 0), ("a vase", 0), ("map", 1), ("get net", 2)] {
        play.at_once("get", "Get what?");
        gets(&mut play, answer, &[place]);
    }
    play.at_once("pick up", "Pick up what?");
    play.at_once("anvil", "You see no \"anvil\"");
    play.at_once("look at", "Look at what?");
    play.does("n", "Yard");
    play.at_once("go", "Go where?");
    play.does("south", "Hall");
    play.at_once("say", "Say what?");
    play.does("open sesame", "\"open sesame\"");
}

#[test]
fn a_command_can_be_built_up_a_part_at_a_time() {
    let mut play = hall(
        "item.tin_cup = { HELD }\nitem.desk = { HERE, container = ['in', 'on'] }\nmonster.monk = { HERE, FRIEND }",
    );
    play.at_once("put", "Put what?");
    play.at_once("cup", "Put cup in what?");
    play.does("on the desk", "on the desk");
    play.at_once("give monk", "Give monk what?");
    play.at_once("give tin cup", "Give tin cup to whom?");
    play.takes_turns(2, "monk then north", "to the monk");
}

#[test]
fn questions_and_answers_replay_to_the_same_game() {
    let mut play = keys();
    for line in ["get", "key", "big", "iron", "say", "north", "north", "drop", "it"] {
        play.send(line);
    }
    play.send("/replay");
    assert_eq!((play.game.turn(), play.place_of("t1")), (4, "yard".into()));
}

#[test]
fn a_scripts_choice_may_start_with_save() {
    let mut play = scripted(
        "",
        "on('start', function() ask('Well?', 'chose', { 'Save the cat', 'Run' }) end)
        on('chose', function(e) say('Choice ' .. e.choice) end)",
    );
    play.at_once("save", "Saved");
    play.at_once("save the cat", "Choice 1");
}
