//! SAVE, RESTORE and UNDO.

use proptest::prelude::*;
use varn_engine::{Ending, MemorySaves, Saves};

use crate::reload::{EVERYTHING, busy, commands};
use crate::scripting::YARD;
use crate::support::{MANIFEST, Play, has, property_config};

fn sharing(saves: &MemorySaves, toml: &str, lua: &str) -> Play {
    let mut play = Play::new(toml, lua);
    play.game.set_saves(saves.clone());
    play
}

#[test]
fn a_save_restores_into_an_edited_adventure_where_play_always_wins() {
    let saves = MemorySaves::default();
    let mut play =
        sharing(&saves, &format!("{YARD}[item.hat]\nlocation = 'yard'"), "state.level = 1");
    play.lua("world.orc.position = 9 world.orc.health = 4000 world.hat.location = player world.bow.ammo_count = 15 state.level = 2");
    play.send("save before");

    let edited = YARD
        .replace("position = 1", "position = 2")
        .replace("1d8", "2d8")
        .replace("[weapon.bow]", "[weapon.yew]\nrenamed_from = ['bow']\nmax_ammo_count = 12");
    let mut later = sharing(
        &saves,
        &format!("{edited}[weapon.sling]\nlike = 'yew'\nammo_refill_code = 'half'"),
        "state.level = 7 state.new = 1",
    );
    has(&later.send("restore before"), "this was left out: hat.");
    assert_eq!(
        later.lua("world.orc.position, world.orc.health, world.sword.damage, player.contents"),
        "9  4000  2d8  { world.sword }"
    );
    assert_eq!(
        later.lua("world.yew.ammo_count, world.sling.ammo_count, state"),
        "12  6  { level = 2, new = 1 }"
    );
}

#[test]
fn every_sort_of_value_comes_back() {
    let mut play = Play::new(YARD, "");
    play.lua("local shared = { 0.1, math.huge, 2^53, math.mininteger } state.a = shared state[world.orc] = { shared, [false] = 'é\"\\n' }");
    play.lua("world.sword.damage = '1d7' world.sword.far_damage = 1/3 world.yard.exits.north = nil world.yard.exits.up = { to = 'keep', arrive = 'end' } world.cup.synonyms = { 'mug' }");
    let all = "state, state.a == state[world.orc][1], world.sword.damage, world.sword.far_damage, world.yard.exits, world.cup.synonyms";
    let before = play.lua(all);
    play.send("save. restart. restore");
    assert_eq!(play.lua(all), before);
    has(&before, "true  1d7");
}

#[test]
fn a_bad_save_is_refused_by_name_and_the_game_stays_as_it_was() {
    let mut saves = MemorySaves::default();
    sharing(&saves, &format!("title = 'Elsewhere'\n{YARD}"), "").send("save other");
    let mut play = sharing(&saves, YARD, "");
    play.send("save good. attack");
    let good = String::from_utf8(saves.read("good").unwrap()).unwrap();
    saves.write("cut", &good.as_bytes()[..good.len() - 20]).unwrap();
    saves.write("bent", good.replace("\"seed\":1", "\"seed\":2").as_bytes()).unwrap();
    saves.write("newer", good.replace("\"varn_save\":1", "\"varn_save\":2").as_bytes()).unwrap();
    saves.write("junk", b"\xFF\x00").unwrap();
    let before = play.lua(EVERYTHING);
    for (name, reason) in [
        ("cut", "damaged"),
        ("bent", "damaged"),
        ("newer", "newer Varn"),
        ("junk", "not a Varn save"),
        ("other", "\"Elsewhere\""),
        ("absent", "no save called"),
    ] {
        let reply = play.send(&format!("restore {name}"));
        has(&reply, &format!("\"{name}\""));
        has(&reply, reason);
        assert_eq!(play.lua(EVERYTHING), before);
    }
    play.edit(MANIFEST, "[player]", "renamed_from = 'Elsewhere'\n[player]");
    has(&play.send("restore other"), "Restored");
}

#[test]
fn a_saves_name_is_never_a_path() {
    let saves = MemorySaves::default();
    let mut play = sharing(&saves, YARD, "");
    for name in ["../up", "/tmp/x", "a/b", "a\\b", "..", "a.b", "C:x", "nul", &"x".repeat(41)] {
        has(&play.send(&format!("save {name}")), "cannot name a save");
        has(&play.send(&format!("restore {name}")), "cannot name a save");
    }
    play.send("save Before the Café. save");
    assert_eq!(saves.list().unwrap(), ["before-the-café", "quicksave"]);
}

#[test]
fn the_autosave_keeps_the_last_living_moment() {
    let mut play = Play::new(YARD, "");
    play.send("wait");
    play.game.autosave().unwrap();
    play.lua("player.health = 0");
    play.game.autosave().unwrap();
    play.send("restore autosave");
    assert_eq!((play.game.ending(), play.game.turn()), (None, 1));
}

#[test]
fn undo_goes_back_through_death_and_hundreds_of_turns() {
    let mut play = Play::new(
        YARD,
        "on('turn', function(e) if e.number == 200 then player.health = 0 end end)",
    );
    let start = play.lua(EVERYTHING);
    play.send(&"z. ".repeat(200));
    assert_eq!(play.game.ending(), Some(Ending::Lost));
    play.send("undo");
    assert_eq!((play.game.ending(), play.game.turn()), (None, 199));
    (0..199).for_each(|_| drop(play.send("undo")));
    assert_eq!(play.lua(EVERYTHING), start);
    has(&play.send("undo"), "nothing to undo");
}

proptest! {
    #![proptest_config(property_config(12))]

    #[test]
    fn saving_and_restoring_at_any_turn_gives_the_same_game(seed in 0..1000u64, commands in commands()) {
        let mut play = busy(seed);
        let mut straight = busy(seed);
        for command in commands {
            play.send("save. attack. restore");
            play.send("restore");
            prop_assert_eq!(play.send(command), straight.send(command));
        }
        prop_assert_eq!(play.lua(EVERYTHING), straight.lua(EVERYTHING));
    }

    #[test]
    fn undoing_and_retyping_gives_the_same_game(seed in 0..1000u64, commands in commands()) {
        let mut play = busy(seed);
        let mut straight = busy(seed);
        for command in commands {
            let turn = play.game.turn();
            let expected = straight.send(command);
            prop_assert_eq!(&play.send(command), &expected);
            if play.game.turn() > turn {
                play.send("pray. undo. undo");
                prop_assert_eq!(play.send(command), expected);
            }
        }
        prop_assert_eq!(play.lua(EVERYTHING), straight.lua(EVERYTHING));
    }
}
