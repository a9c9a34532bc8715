//! Timetables and the clock in `varn.patrol`.

use super::format_2::{
    assert_explorer_wins, assert_mistakes, told_after_restoring, town, win_rate,
};
use super::watch;
use crate::support::{SCRIPT, has, lacks};

const WHERE: &str = "world.ida.room";

const ERRAND: &str = "state.arrivals = 0
patrol.timetable('ida', {
  { from = 2, room = 'yard', says = 'Unheard.', run = function() state.arrivals = state.arrivals + 1 end },
  { from = 5, room = 'square', says = '{Who} is *back*.' },
}, {})";

#[test]
fn someone_sets_out_on_the_turn_and_arrives_once() {
    let mut play = town(ERRAND);
    assert_eq!(watch(&mut play, WHERE, 2), "square lane");
    lacks(&play.send("wait"), "Unheard.");
    assert_eq!(watch(&mut play, WHERE, 2), "yard lane");
    has(&play.send("wait"), "Ida is back.");
    lacks(&play.send("wait"), "back");
    assert_eq!(watch(&mut play, WHERE, 6), ["square"; 6].join(" "));
    assert_eq!(play.int("state.arrivals"), 1);
}

#[test]
fn a_timetable_of_turns_repeats_and_keeps_its_pace() {
    let mut play = town(&ERRAND.replace("{})", "{ repeats = 6 })"));
    assert_eq!(watch(&mut play, WHERE, 12), ["square lane yard yard lane square"; 2].join(" "));
    assert_eq!(play.int("state.arrivals"), 2);
    let mut play = town(&ERRAND.replace("{})", "{ every = 2 })"));
    assert_eq!(watch(&mut play, WHERE, 8), "square lane lane yard yard lane lane square");
}

const DAILY: &str = "patrol.timetable('ida', { { from = '22:00', room = 'lane' }, { from = '6:00', room = 'square' } }, {})
patrol.clock { starts = '12:00', minutes = 360 }";

#[test]
fn times_of_day_run_past_midnight_and_repeat_unless_told_not_to() {
    // The turns end at 18:00, 0:00, 6:00 and 12:00.
    let mut play = town(DAILY);
    assert_eq!(watch(&mut play, WHERE, 8), ["square lane square square"; 2].join(" "));
    play.send("wait. wait. wait");
    assert_eq!(play.lua("patrol.time() == '06:00' and select(2, patrol.time())"), "4");
    let once = DAILY.replace("{})", "{ repeats = false })");
    assert_eq!(watch(&mut town(&once), WHERE, 7), "square lane square square square square square");
    let tomorrow = once.replace("22:00", "0:00");
    assert_eq!(watch(&mut town(&tomorrow), WHERE, 3), "square lane square");
}

#[test]
fn the_clock_starts_at_nine_and_a_turn_is_a_minute() {
    let mut play = town("");
    play.send("wait. wait");
    has(&play.lua("(patrol.time())"), "09:02");
}

#[test]
fn a_shut_door_or_a_halt_delays_and_a_missed_entry_is_skipped() {
    let mut play = town(ERRAND);
    play.lua("world.gate.open = false");
    assert_eq!(watch(&mut play, WHERE, 4), ["square"; 4].join(" "));
    play.lua("world.gate.open = true");
    assert_eq!(watch(&mut play, WHERE, 2), "square square");
    assert_eq!(play.int("state.arrivals"), 0);

    let mut play = town(ERRAND);
    play.lua("patrol.halt 'ida'");
    assert_eq!(watch(&mut play, WHERE, 2), "square square");
    play.lua("patrol.resume 'ida'");
    assert_eq!(watch(&mut play, WHERE, 2), "lane yard");
}

#[test]
fn a_timetable_comes_through_undo_a_save_and_an_edit() {
    let told = told_after_restoring(
        ERRAND,
        &["wait"; 3],
        &["wait", "/lua state.arrivals", "wait", "wait"],
    );
    has(&told, "\n1\n");
    has(&told, "Ida is back.");
    let mut play = town(ERRAND);
    watch(&mut play, WHERE, 5);
    play.send("wait");
    play.send("undo");
    has(&play.send("wait"), "Ida is back.");
    play.edit(SCRIPT, "{ from = 2", "{ from = 1, room = 'lane' }, { from = 2");
    assert_eq!(play.send("wait"), "You wait.");
}

#[test]
fn the_explorer_and_the_simulator_keep_to_it() {
    assert_explorer_wins(
        &ERRAND.replace("says = '{Who} is *back*.'", "run = function() game.win() end"),
    );
    let lua =
        "patrol.timetable('ida', { { from = 2, room = 'yard', run = function() game.lose() end } })
               on('harm', 'rat', function() return 0 end)";
    let rescue = lua.replace("game.lose()", "game.remove 'rat'");
    assert_eq!((win_rate(lua), win_rate(&rescue)), (0.0, 1.0));
}

#[test]
fn mistakes_get_a_repair() {
    let cases = [
        ("'6pm'", "'19:00'", "", "\"6pm\" is not a time of day"),
        ("'24:00'", "'19:00'", "", "is not a time of day"),
        ("3", "'19:00'", "", "turns and times of day are mixed"),
        ("5", "3", "", "the entry from 3 is out of order"),
        ("'8:00'", "'8:00'", "", "out of order"),
        ("1.5", "3", "", "`from` should be a turn or a time"),
        ("1", "9", "repeats = true", "here 9 or more"),
        ("1", "9", "repeats = 8", "here 9 or more"),
        ("'8:00'", "'9:00'", "repeats = 8", "repeat daily"),
    ];
    for (first, second, options, message) in cases {
        let entries =
            format!("{{ from = {first}, room = 'lane' }}, {{ from = {second}, room = 'yard' }}");
        assert_mistakes(&[(
            &format!("patrol.timetable('ida', {{ {entries} }}, {{ {options} }})"),
            message,
        )]);
    }
    assert_mistakes(&[
        ("patrol.timetable('ida', { { from = 1, room = 'yrad' } })", "did you mean `yard`"),
        (
            "patrol.route('ida', { 'lane', 'yard' }) patrol.timetable('ida', { { from = 1, room = 'yard' } })",
            "keep one",
        ),
        ("patrol.clock {} patrol.clock {}", "already set"),
    ]);
}
