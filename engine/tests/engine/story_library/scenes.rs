//! `varn.scenes`.

use varn_engine::Game;

use super::format_2::{
    assert_explorer_wins, assert_mistakes, problems, told_after_restoring, town, town_files,
    win_rate,
};
use crate::support::{Play, SCRIPT, describe, has, lacks};

const STORM: &str = "
scenes.define('calm', { after = 'storm', at_start = 'Birds.' })
scenes.define('storm', {
  when = function() return state.is_cloudy end,
  at_start = 'Thunder.', each_turn = '{cycle: Rain.|Hail.}', at_end = 'It clears.', turns = 3,
  endings = { { name = 'sheltered', when = function() return player.room == world.lane end, text = 'Dry.' } },
})
scenes.define('cold', { after = 'storm', after_ending = 'ended', at_start = 'You sneeze.' })
command('dare', function() state.is_cloudy = true end)";

/// What scenes say at each of so many turns.
fn wait(play: &mut Play, turns: usize) -> Vec<String> {
    let said = |_| play.send("wait").replace("You wait.", "").trim().replace('\n', " ");
    (0..turns).map(said).collect()
}

fn status(play: &mut Play, scene: &str) -> [String; 4] {
    ["is_happening", "has_happened", "turns", "ending"].map(|query| {
        play.lua(&format!(
            "tostring(scenes.{query} '{scene}') == 'nil' and 0 or scenes.{query} '{scene}'"
        ))
        .replace('"', "")
    })
}

#[test]
fn a_scene_begins_runs_ends_and_is_followed_by_others() {
    assert_eq!(problems(STORM), "");
    let mut play = town(STORM);
    assert_eq!(wait(&mut play, 1), [""]);
    assert_eq!(status(&mut play, "storm"), ["false", "false", "0", "0"]);
    assert_eq!(play.send("dare"), "Thunder.");
    assert_eq!(wait(&mut play, 2), ["Rain.", "Hail."]);
    assert_eq!(status(&mut play, "storm"), ["true", "true", "2", "0"]);
    assert_eq!(wait(&mut play, 3), ["It clears. Birds. You sneeze.", "", ""]);
    assert_eq!(status(&mut play, "storm"), ["false", "true", "3", "ended"]);
}

#[test]
fn a_named_ending_has_its_own_text_and_its_own_followers() {
    let mut play = town(STORM);
    play.send("dare");
    assert!(play.send("north").ends_with("Dry.\nIt clears.\nBirds."));
    assert_eq!(status(&mut play, "storm"), ["false", "true", "1", "sheltered"]);
    assert_eq!(play.lua("scenes.has_happened 'cold'"), "false");
}

#[test]
fn recurring_scenes_take_turns_and_cannot_loop_within_a_turn() {
    let mut play = town(
        "scenes.define('dawn', { turns = 1, at_start = 'Dawn.' })
         scenes.define('day', { after = { 'dawn', 'night' }, recurring = true, turns = 2, at_start = 'Day.' })
         scenes.define('night', { after = 'day', recurring = true, turns = 1, at_start = 'Night.' })",
    );
    has(&play.opening, "Dawn.");
    assert_eq!(wait(&mut play, 7), ["Day.", "", "Night.", "Day.", "", "Night.", "Day."]);
    let mut play = town(
        "scenes.define('drip', { recurring = true, ends_when = function() return true end, at_end = 'Drip.' })",
    );
    assert_eq!(wait(&mut play, 2), ["Drip.", "Drip."]);
}

#[test]
fn a_script_starts_and_finishes_a_scene() {
    let mut play =
        town(&STORM.replace("when = function() return state.is_cloudy end", "scripted = true"));
    assert_eq!(play.send("dare"), "");
    assert_eq!(play.lua("scenes.finish 'storm'"), "false");
    has(&play.lua("scenes.start 'storm'"), "Thunder.");
    has(&play.lua("scenes.finish('storm', 'sheltered')"), "Dry.\nIt clears.\nBirds.");
    assert_eq!(play.lua("scenes.start 'storm'"), "false");
    has(
        play.fault("/lua scenes.finish('storm', 'shelterd')").message(),
        "did you mean `sheltered`?",
    );
    has(play.fault("/lua scenes.turns 'strom'").message(), "did you mean `storm`?");
}

#[test]
fn a_scene_can_begin_as_a_dialogue_ends() {
    let mut play = town(&format!(
        "{STORM} talk.with('ida', {{ dialogue = {{ start = {{ choices = {{
           {{ text = 'Fine day.', run = function() state.is_cloudy = true end, to = 'end' }} }} }} }} }})"
    ));
    play.send("talk to ida");
    assert_eq!(play.send("1"), "Thunder.");
}

#[test]
fn no_scene_follows_the_end_of_the_game() {
    let mut play = town(&STORM.replace("'It clears.'", "function() game.lose 'Drowned.' end"));
    play.send("dare");
    let last = wait(&mut play, 3).pop().unwrap();
    has(&last, "Drowned.");
    lacks(&last, "Birds.");
}

#[test]
fn a_scene_comes_through_undo_a_save_and_an_edit() {
    let told = told_after_restoring(STORM, &["dare", "wait"], &["wait", "wait"]);
    assert_eq!(told, "You wait.\nHail.\nYou wait.\nIt clears.\nBirds.\nYou sneeze.");
    let mut play = town(STORM);
    play.send("dare");
    wait(&mut play, 3);
    play.send("undo");
    assert_eq!(status(&mut play, "storm"), ["true", "true", "2", "0"]);
    play.edit(SCRIPT, "turns = 3", "turns = 4");
    assert_eq!(wait(&mut play, 2), ["Rain.", "It clears. Birds. You sneeze."]);
}

#[test]
fn the_explorer_waits_for_a_scene_to_end() {
    assert_explorer_wins(&STORM.replace("'You sneeze.'", "function() game.win() end"));
}

#[test]
fn each_simulated_fight_has_the_scene_afresh() {
    let lua =
        "scenes.define('flood', { when = function() return player.room == world.pit end, turns = 2,
                 at_end = function() game.lose() end })
               on('harm', 'rat', function() return 0 end)";
    let rescue = lua.replace("game.lose()", "game.remove 'rat'");
    assert_eq!((win_rate(lua), win_rate(&rescue)), (0.0, 1.0));
}

#[test]
fn mistakes_get_a_repair() {
    assert_mistakes(&[
        ("scenes.define('a', { every_turn = 'x' })", "has no option `every_turn`"),
        ("scenes.define('a', {}) scenes.define('a', {})", "two scenes are called `a`"),
        ("scenes.define('a', { after_ending = 'won' })", "no `after`"),
        ("scenes.define('a', { scripted = true, after = 'a' })", "would never count"),
        ("scenes.define('a', { endings = { { text = 'x' } } })", "`name` should be text"),
        ("scenes.define('a', { endings = { { name = 'x' }, { name = 'x' } } })", "two endings"),
    ]);
    has(&problems(&STORM.replace("'ended'", "'shelterd'")), "did you mean `sheltered`?");
    let misspelt = STORM.replacen("after = 'storm'", "after = 'strom'", 1);
    has(&problems(&misspelt), "did you mean `storm`?");
    let (_, opening) = Game::new(town_files(&misspelt), 1).ok().unwrap();
    has(&describe(&opening.diagnostics), "no scene is called that");
}
