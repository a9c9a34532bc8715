//! A script that fails on every turn does not stop a player's game.

use varn_engine::Game;

use crate::support::{Play, files, has, lacks};

const ROOMS: &str = "
room.hall = { exits = { north = 'den' } }
room.den = { exits = { south = 'hall' } }
monster.rat = { location = 'den', hardiness = 500, agility = 10, courage = 200 }
player = { hardiness = 5000 }
";
const CLOCK: &str = "on('turn', function(e) say('Tick ' .. e.number .. (state.spoilt or '')) end)";

#[test]
fn whatever_fails_after_a_command_is_left_out_and_told_once() {
    let fail = "state.spoilt = '!' say 'Spoilt.' error 'broken'";
    let scripts = [
        format!("on('start', function() after(1, 'pace') end) on('pace', function() {fail} end)"),
        format!("on('turn', function() {fail} end)"),
        format!("on('turn_start', function() {fail} end)"),
        format!("on('turn', function() game.fire 'inner' end) on('inner', function() {fail} end)"),
        "on('odds', function() error 'broken' end)".into(),
        "on('turn', function() while true do end end)".into(),
    ];
    for script in scripts {
        let (mut game, _) =
            Game::for_players(files(ROOMS, &format!("{script}\n{CLOCK}")), 1).unwrap();
        let replies = ["north", "wait", "wait", "wait"].map(|line| game.command(line));
        let text: String = replies.iter().map(|reply| reply.text()).collect();
        assert_eq!(game.turn(), 4, "{script}");
        (1..=4).for_each(|turn| has(&text, &format!("Tick {turn}\n")));
        lacks(&text, "Spoilt");
        assert_eq!(text.matches("A script failed at main.lua:1.").count(), 1, "{text}");
        assert_eq!(replies.iter().map(|reply| reply.diagnostics.len()).sum::<usize>(), 1);
    }
}

#[test]
fn a_failure_in_the_players_own_action_still_refuses_it() {
    let guard = "on('before_go', function() error 'broken' end)";
    let (mut game, _) = Game::for_players(files(ROOMS, guard), 1).unwrap();
    has(&game.command("north").text(), "rolled back");
    assert_eq!(game.turn(), 0);
}

#[test]
fn an_author_gets_the_turn_back_to_try_again() {
    let mut play = Play::new(ROOMS, "on('turn', function() error 'broken' end)");
    assert_eq!(play.fault("wait").message(), "broken");
    assert_eq!(play.game.turn(), 0);
}
