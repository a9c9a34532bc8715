//! What a web page is given to tap and to draw.

use varn_engine::map::GridCache;
use varn_engine::view::{Button, Buttons, Menu};
use varn_engine::{Game, Reply};

use crate::support::{Play, examples, has};

fn buttons(game: &mut Game) -> Buttons {
    game.page_frame(&mut Reply::default()).buttons.unwrap()
}

fn commands(buttons: &[Button]) -> Vec<&str> {
    buttons.iter().map(|button| button.command.as_str()).collect()
}

fn labels(menus: &[Menu]) -> Vec<&str> {
    menus.iter().map(|menu| menu.label.as_str()).collect()
}

const HALL: &str = r#"format = 2
[room.hall]
description = "A fountain plays under a cracked ceiling, by a curtain."
scenery = { ceiling = "Cracked.", floor = "Never mentioned." }
exits = { north = "vault", stairs = "vault" }
[room.vault]
dark = true
[item]
lever = { location = "hall", fixed = true, responses = { pull = "A door opens." } }
stump = { location = "hall", fixed = true }
fountain = { location = "hall", fixed = true, listed = false, drinkable = true }
curtain = { location = "hall", embedded = true }
gem = { location = "hall", hidden = true }
lamp = { location = "player", light = true }
"#;

#[test]
fn buttons_go_by_what_things_are_and_give_no_puzzle_away() {
    let mut play = Play::new(HALL, "command('twist {item}', function() end)");
    let shown = buttons(&mut play.game);
    assert_eq!(commands(&shown.exits), ["north", "go stairs"]);
    assert_eq!(labels(&shown.things), ["lever", "stump"]);
    assert_eq!(commands(&shown.things[0].buttons), ["examine lever"]);
    assert_eq!(labels(&shown.scenery), ["fountain", "ceiling"]);
    assert_eq!(commands(&shown.scenery[0].buttons), ["examine fountain", "drink fountain"]);
    assert_eq!(commands(&shown.carried[0].buttons), ["examine lamp", "light lamp", "drop lamp"]);

    play.send("north");
    let dark = buttons(&mut play.game);
    assert!(commands(&dark.exits).contains(&"southwest") && dark.scenery.is_empty());
}

#[test]
fn each_of_two_like_monsters_has_its_own_buttons_in_both_formats() {
    for format in [1, 2] {
        let rats = "name = 'rat', location = 'den', hardiness = 99, agility = 1, friendliness = 'enemy', fights = false";
        let tables = format!(
            "format = {format}\nroom.den = {{}}\nmonster.a = {{ {rats}, position = 1 }}\nmonster.b = {{ {rats}, position = 0 }}"
        );
        for place in 0..2 {
            let mut play = Play::new(
                &tables,
                "on('before_attack', function(e) say(e.target.id) return false end)",
            );
            let menu = buttons(&mut play.game).people.remove(place);
            assert_eq!(play.send(&menu.buttons[0].command), menu.id);
        }
    }
}

#[test]
fn no_button_of_an_example_is_misread_or_changes_the_game_by_being_offered() {
    for (name, files) in examples() {
        let (mut game, _) = Game::for_players(files.clone(), 3).unwrap();
        let (mut unasked, _) = Game::for_players(files, 3).unwrap();
        for step in 0..120_usize {
            let shown = buttons(&mut game);
            let menus = [shown.people, shown.things, shown.scenery, shown.carried].concat();
            let mut all = [shown.answers, shown.fight, shown.exits].concat();
            if step % 3 > 0 || all.is_empty() {
                all.extend(menus.into_iter().flat_map(|menu| menu.buttons).chain(shown.general));
            }
            let command = all.get(step * 7919 % all.len().max(1)).map_or("yes", |it| &it.command);
            let reply = game.command(command);
            let misread = ["unknown_verb", "not_seen", "extra_words", "no_such_way", "incomplete"];
            assert!(
                !reply.events.iter().any(|it| misread.contains(&it.kind)),
                "{name}: {command}: {}",
                reply.text()
            );
            assert_eq!(reply.text(), unasked.command(command).text(), "{name}: {command}");
        }
    }
}

#[test]
fn a_script_adds_buttons_and_its_mistake_is_told_once() {
    let script = "on('buttons', 'lever', function() return { 'pull lever', { command = 'kick lever', label = 'Kick' } } end)
        on('buttons', 'hall', function() return 7 end)";
    let mut play = Play::new(HALL, script);
    let mut reply = Reply::default();
    let shown = play.game.page_frame(&mut reply).buttons.unwrap();
    let labels: Vec<_> = shown.things[0].buttons.iter().map(|it| it.label.as_str()).collect();
    assert_eq!(labels, ["Examine", "Pull lever", "Kick"]);
    has(reply.diagnostics[0].message(), "`buttons` needs a command");
    assert!(play.game.page_frame(&mut Reply::default()).frame.diagnostics.is_empty());
}

#[test]
fn the_players_map_grows_with_the_rooms_seen() {
    let tables =
        "room.a.exits = { north = 'b' }\nroom.b.exits = { south = 'a', east = 'c' }\nroom.c = {}
        monster.orc = { location = 'c', hardiness = 5, agility = 5, friendliness = 'enemy' }";
    let mut play = Play::new(tables, "");
    let mut cache = GridCache::default();
    let cells =
        |grid: &varn_engine::map::Grid| grid.rooms.iter().map(|it| it.cell).collect::<Vec<_>>();
    assert_eq!(cells(cache.for_player(&play.game)), [[0, 0]]);
    play.send("north");
    let grid = cache.for_player(&play.game);
    assert_eq!(cells(grid), [[0, 1], [0, 0]]);
    assert_eq!(grid.links.iter().map(|it| it.to).collect::<Vec<_>>(), [Some(1), None]);
    assert_eq!(cache.for_author(&play.game).rooms[2].monsters, [("orc".into(), Some("enemy"))]);
}
