use super::among;
use crate::support::{has, lacks};
use crate::world::hall;

#[test]
fn a_slip_of_one_letter_gets_a_suggestion_and_no_more() {
    let mut play = among(&["lantern"]);
    for slip in ["lantrn", "lanttern", "lantarn", "lnatern"] {
        play.at_once(&format!("get {slip}"), "Did you mean \"lantern\"?");
    }
    play.at_once("exmaine lantern", "Did you mean \"examine\"?");
    play.at_once("go nroth", "Did you mean \"north\"?");
    lacks(&play.at_once("get lontarn", "lontarn"), "Did you mean");
}

#[test]
fn a_slip_never_suggests_what_is_hidden() {
    let mut play = hall("item.lever = { HERE, hidden = true }");
    lacks(&play.at_once("x levar", "levar"), "lever");
    play.at_once("x lev", "You see no");
}

#[test]
fn the_reply_names_the_word_that_was_the_trouble() {
    let mut play = among(&["brass key"]);
    for (line, word) in [
        ("Frobnicate key", "Frobnicate"),
        ("get the shiny brass key", "shiny"),
        ("put key in bucket", "bucket"),
        ("put bucket", "bucket"),
        ("put key through slot", "through slot"),
        ("inventory quickly", "quickly"),
        ("go sideways", "sideways"),
    ] {
        play.at_once(line, &format!("\"{word}\""));
    }
}

#[test]
fn empty_and_overlong_lines_take_no_time() {
    let mut play = among(&[]);
    for line in ["", " . , ", "?", "\u{301}", "and then"] {
        play.at_once(line, "Type a command");
    }
    play.at_once(&"z. ".repeat(400), "too long");
}

#[test]
fn help_and_settings_take_no_time() {
    let mut play = among(&[]);
    play.at_once("help", "GET, DROP");
    play.at_once("settings", "ShowRanges is false");
    play.at_once("set show ranges on", "ShowRanges is true");
    play.at_once("set colour on", "Type SET");
    let reply = play.game.command("quit. north");
    has(&reply.text(), "Goodbye");
    assert!(reply.quit && play.game.turn() == 0);
}
