//! What it can solve. Each expected walkthrough is the shortest that the rules allow.

use super::{confirmed_win, explored_with, win};
use crate::support::files;

const GATE: &str = r#"
    room.hall.exits = { north = { to = "@exit", door = "gate" }, east = "cellar" }
"#;

#[test]
fn it_lights_a_lamp_to_find_a_key_in_a_chest_in_the_dark() {
    let toml = r#"
        room.cellar = { dark = true, exits.west = "hall" }
        item.gate.key = "key"
        item.lamp = { location = "hall", light = true, fuel = 30 }
        item.chest = { location = "cellar", container = "in", open = false, fixed = true }
        item.key.location = "chest"
    "#;
    let expected = ["light lamp", "east", "open chest", "get key", "west", "open gate", "north"];
    assert_eq!(win(&format!("{GATE}{toml}"), ""), expected);
}

#[test]
fn it_finds_a_hidden_door_smashes_another_and_answers_the_questions_on_the_way_out() {
    let toml = r#"
        room.hall.exits.north = { to = "crypt", door = "panel" }
        room.crypt.exits."the arch" = { to = "@exit", door = "boards", confirm = true }
        item.panel = { hidden = true, open = true }
        item.boards.strength = 3
        weapon.axe = { type = "axe", damage = 1 }
        player.weapon = "axe"
    "#;
    let smash = "smash boards";
    assert_eq!(win(toml, ""), ["examine panel", "north", smash, smash, smash, "go arch", "yes"]);
}

#[test]
fn it_frees_a_captive_for_her_key_and_drops_ballast_to_carry_it() {
    let toml = r#"
        room.cellar.exits.west = "hall"
        item.gate.key = "bar"
        item.anvil = { location = "player", weight = 170 }
        item.ropes = { location = "cellar", captive = "smith" }
        monster.smith = { hardiness = 9, agility = 9, friendliness = "friend" }
        item.bar = { location = "smith", weight = 50 }
    "#;
    let commands = win(&format!("{GATE}{toml}"), "");
    assert_eq!(commands.len(), 7, "{commands:?}");
    assert!(commands.contains(&"drop anvil".into()), "{commands:?}");
}

#[test]
fn it_tells_things_of_one_name_apart() {
    let toml = r#"
        room.cellar.exits.west = "hall"
        item.gate.key = "true_key"
        item.false_key = { name = "key", location = "hall", container = "in" }
        item.true_key = { name = "key", location = "cellar" }
        item.decoy = { name = "key", location = "cellar", position = 0 }
    "#;
    assert_eq!(
        win(&format!("{GATE}{toml}"), ""),
        ["east", "get true key", "west", "open gate", "north"]
    );
}

#[test]
fn it_says_the_words_that_scripts_listen_for_wherever_they_are_kept() {
    let toml = r#"
        room.one = {}
        room.two.data.password = "Old Harry"
        room.three = {}
        room.four = {}
    "#;
    let lua = r#"
        local WORDS = { "alder", "birch", "cedar" }
        on("start", function() state.code = roll "1d9000" end)
        on("after_say", "one", function(e)
          if e.text:lower():find "%f[%a]friend%f[%A]" then player.location = world.two end
        end)
        on("before_say", "two", function(e)
          if e.text:lower() == e.room.data.password:lower() then player.location = world.three end
        end)
        command("dial {number}", function(number)
          if player.room == world.three and number == state.code then ask("Which tree?", "tree") end
        end)
        on("tree", function(e) if e.answer == WORDS[2] then game.win() end end)
    "#;
    let commands = win(toml, lua);
    assert_eq!(commands.len(), 4, "{commands:?}");
}

#[test]
fn it_gives_the_right_thing_to_the_right_person_and_keeps_what_it_needs() {
    let toml = r#"
        room.cellar.exits.west = "hall"
        item.gate.locked = true
        item.fish.location = "cellar"
        item.coin.location = "cellar"
        monster.beggar = { location = "cellar", hardiness = 9, agility = 9, friendliness = "neutral" }
        monster.troll = { location = "hall", hardiness = 900, agility = 9, friendliness = "neutral" }
    "#;
    let lua = r#"
        on("after_give", "beggar", function() state.thanked = true end)
        on("after_give", "troll", function()
          if world.fish.location == world.troll and world.coin.location == world.troll then
            world.gate.locked, world.gate.open = false, true
          end
        end)
    "#;
    let commands = win(&format!("{GATE}{toml}"), lua);
    assert_eq!(commands.len(), 7, "{commands:?}");
}

#[test]
fn it_leaves_a_thing_where_a_script_will_look_for_it_later() {
    let toml = r#"
        room.cellar.exits.west = "hall"
        item.gate.open = true
        item.stone.location = "hall"
    "#;
    let lua = r#"
        on("before_go", "hall", function(e)
          if e.direction == "north" then return world.stone.location == world.cellar end
        end)
    "#;
    assert_eq!(
        win(&format!("{GATE}{toml}"), lua),
        ["get stone", "east", "drop stone", "west", "north"]
    );
}

#[test]
fn it_repeats_itself_waits_for_timers_and_pulls_levers_in_order() {
    let toml = r#"
        room.hall = {}
        item.red = { location = "hall", fixed = true }
        item.green = { location = "hall", fixed = true }
        item.blue = { location = "hall", fixed = true }
    "#;
    let lua = r#"
        local ORDER = { "blue", "red", "blue", "green" }
        command("pull {item}", function(lever)
          local step = (state.step or 0) + 1
          state.step = lever.id == ORDER[step] and step or nil
          if state.step == #ORDER then after(3, "drawn") end
        end)
        on("drawn", function() state.drawn = true end)
        command("knock", function()
          if not state.drawn then return false end
          state.knocks = (state.knocks or 0) + 1
          if state.knocks == 5 then game.win() end
        end)
    "#;
    let found = explored_with(&files(toml, lua), 1, 10_000);
    assert_eq!(confirmed_win(files(toml, lua), &found).len(), 4 + 3 + 5);
}

#[test]
fn it_does_what_only_a_turn_handler_watches_for() {
    let toml = r#"
        room.hall = {}
        item.shutter = { location = "hall", open = true, fixed = true }
    "#;
    let lua = r#"on("turn", function() if not world.shutter.open then game.win() end end)"#;
    assert_eq!(win(toml, lua), ["close shutter"]);
}

#[test]
fn it_opens_again_a_door_that_locks_behind_it() {
    let toml = r#"
        room.hall.exits = { north = { to = "@exit", door = "gate" }, east = { to = "cell", door = "grille" } }
        room.cell.exits.west = { to = "hall", door = "grille" }
        item.grille.key = "pin"
        item.pin.location = "player"
        item.gate.key = "key"
        item.key.location = "cell"
    "#;
    let lua = r#"on("enter", function() world.grille.open, world.grille.locked = false, true end)"#;
    let expected = ["open grille", "east", "get key", "open grille", "west", "open gate", "north"];
    let mut commands = win(toml, lua);
    commands[2..4].sort();
    assert_eq!(commands, expected);
}

#[test]
fn it_keeps_a_way_with_no_return_for_last() {
    let toml = r#"
        room.hall.exits = { down = "pit", east = "shed" }
        room.shed.exits.west = "hall"
        room.pit.exits.north = { to = "@exit", door = "grate" }
        item.grate.key = "key"
        item.key.location = "shed"
    "#;
    assert_eq!(win(toml, ""), ["east", "get key", "west", "down", "open grate", "north"]);
}

#[test]
fn it_wins_a_fight_under_each_model_and_takes_the_key_from_the_fallen() {
    for model in ["classic", "enhanced", "tactical"] {
        let toml = format!(
            r#"
            combat = "{model}"{GATE}
            room.cellar = {{ length = 30, exits.west = "hall" }}
            item.gate.key = "key"
            item.key.location = "ogre"
            weapon.sword = {{ type = "sword", damage = "2d6", location = "hall" }}
            monster.ogre = {{ location = "cellar", hardiness = 40, agility = 16, armor = 2, courage = 200 }}
            "#
        );
        let commands = win(&toml, "");
        assert!(commands.contains(&"ready sword".into()), "{model}: {commands:?}");
    }
}

#[test]
fn it_runs_past_what_it_cannot_beat() {
    let toml = r#"
        room.hall.exits.north = "lair"
        room.lair.exits = { south = "hall", north = "ledge" }
        room.ledge.exits = { south = "lair", up = "@exit" }
        monster.wyrm = { location = "lair", hardiness = 9000, agility = 9, armor = 99, courage = 200, pursues = false }
    "#;
    assert_eq!(win(toml, ""), ["north", "flee north", "up"]);
}

#[test]
fn it_finds_the_trick_that_turns_a_fight() {
    let toml = r#"
        room.hall.exits.north = "lair"
        room.lair.exits.south = "hall"
        item.salt.location = "hall"
        monster.slug = { location = "lair", hardiness = 9000, agility = 1, armor = 99, courage = 200 }
    "#;
    let lua = r#"
        command("throw {held} at {monster}", function(thing, who)
          if thing ~= world.salt then return false end
          game.remove(thing)
          who.hardiness, who.armor = 3, 0
        end)
        on("death", "slug", function(e) if e.victim == world.slug then game.win() end end)
    "#;
    assert!(win(toml, lua).contains(&"throw salt at slug".into()));
}
