//! A character who visits an adventure, and what they leave it with.

use varn_engine::sim::{Adventure, Options};
use varn_engine::{Character, Game, MemoryFiles, MemorySaves, WithCharacter, replay_transcript};

use crate::support::{MANIFEST, Play, describe, files, has, lacks};

const ADA: &str = "format = 1
[player]
name = 'Ada'
hardiness = 31
gold = 7
skills = { axe = 40 }
spells = { heal = 55 }
weapon = 'sword'
[weapon.sword]
name = 'family axe'
type = 'axe'
damage = '2d5'
[item.mail]
wear = 'chain'
worn = true
";

const YARD: &str = "format = 2
[player]
hardiness = 12
attack_bonus = 30
spells.blast = 90
weapon = 'sword'
[room.yard]
exits.out = '@exit'
[weapon.sword]
type = 'sword'
damage = '1d8'
[item.jerkin]
wear = 'leather'
worn = true
location = 'player'
[item.letter]
location = 'player'
";

fn visited(files: &MemoryFiles, character: &str) -> WithCharacter<MemoryFiles> {
    WithCharacter(files.clone(), Some(Character::new("ada.toml", character.as_bytes())))
}

fn visit(toml: &str, lua: &str, character: &str) -> Play {
    let files = files(toml, lua);
    let (game, opening) = Game::new(visited(&files, character), 1)
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)));
    Play { game, files, opening: opening.text() }
}

fn refusal(toml: &str, character: &str) -> String {
    describe(&Game::new(visited(&files(toml, ""), character), 1).err().unwrap().diagnostics)
}

fn leave(game: &mut Play) -> String {
    game.send("out");
    game.game.surviving_character().unwrap()
}

#[test]
fn a_character_takes_the_place_of_the_players_statistics_and_arms_in_either_format() {
    for yard in [YARD, YARD.trim_start_matches("format = 2")] {
        let mut game = visit(yard, "", ADA);
        let values = "player.hardiness, player.agility, player.attack_bonus, player.gold, player.skills.axe, player.spells.heal, player.spells.blast";
        assert_eq!(
            game.lua(&format!("say(table.concat({{ {values} }}, ' '))")),
            "31 16 0 7 40 55 0"
        );
        let carried = game.send("inventory");
        ["family axe (readied)", "mail (worn)", "letter"]
            .iter()
            .for_each(|thing| has(&carried, thing));
        ["sword", "jerkin"].iter().for_each(|thing| lacks(&carried, thing));
        assert_eq!(game.lua("world.sword.damage == '1d8' and game.has_character()"), "true");
    }
}

#[test]
fn a_starting_weapon_that_a_script_names_is_lent_and_so_is_the_adventures_own_spell() {
    let yard = YARD.replace("spells.blast", "spells.sleet") + "[spell.sleet]\ndamage = '1d4'";
    let mut game = visit(&yard, "on('after_ready', 'sword', function() end)", ADA);
    assert_eq!(game.lua("world.sword.location == player and player.weapon ~= world.sword"), "true");
    assert_eq!(game.int("player.spells.sleet"), 90);
    let after = leave(&mut game);
    ["1d8", "sleet"].iter().for_each(|lent| lacks(&after, lent));
}

#[test]
fn they_leave_with_what_they_learned_and_kept_and_only_alive() {
    let loot = "[weapon.pike]\ntype = 'spear'\ndamage = '1d9'\nlocation = 'yard'\n[item.purse]\nvalue = 50\nmoney = true\nlocation = 'yard'\n[item.key]\nlocation = 'yard'";
    let mut game = visit(&format!("{YARD}{loot}"), "", ADA);
    game.send("get all");
    game.lua("player.skills.axe = 44; player.hardiness = 32; player.health = 3; player.attack_bonus = -50");
    assert_eq!(game.game.surviving_character(), None);
    let after = leave(&mut game);
    lacks(&after, "key");
    let mut next = visit("[room.moor]", "", &after);
    let values = "player.name, player.health, player.skills.axe, player.gold, player.attack_bonus, player.weapon.damage, #player.contents";
    assert_eq!(
        next.lua(&format!("say(table.concat({{ {values} }}, ' '))")),
        "Ada 32 44 57 0 2d5 3"
    );

    game.send("undo");
    game.lua("player.health = 0");
    assert_eq!(game.game.surviving_character(), None);
}

#[test]
fn a_weapon_that_leans_on_its_adventure_comes_out_plain_and_the_player_is_told() {
    let forge = "format = 2\ndamage_types = ['fire']\n[room.forge]\nexits.out = '@exit'\n[fields.weapon]\ntier = { type = 'integer' }
        [weapon_type.crossbow]\ntype = 'bow'\nmax_range = 80
        [weapon]
        arbalest = { type = 'crossbow', damage = '1d10', location = 'forge' }
        brand = { type = 'sword', damage = '1d6', extra_damage = { fire = '1d4' }, tier = 2, location = 'forge', description = 'It *glows* {{a little}.' }
        club = { type = 'club', damage = '1d4', location = 'forge' }
        dirk = { type = 'sword', damage = '1d3', location = 'forge' }";
    let mut game = visit(forge, "on('hit', 'dirk', function() end)", "[player]");
    game.send("get all");
    game.lua("player.skills.crossbow = 12");
    let told = game.send("out");
    ["arbalest", "brand", "dirk"]
        .iter()
        .for_each(|name| has(&told, &format!("keeps \"{name}\" as a plain weapon")));
    lacks(&told, "club");
    let after = game.game.surviving_character().unwrap();
    for format in ["format = 1", "format = 2"] {
        let mut next = visit(&format!("{format}\n[room.moor]\nexits.out = '@exit'"), "", &after);
        has(&next.opening, "no use for skills.crossbow");
        has(&next.send("examine brand"), "It glows {a little}.");
        assert_eq!(
            next.lua(
                "world['own-arbalest'].type == 'bow' and world['own-arbalest'].max_range == 80"
            ),
            "true"
        );
        assert_eq!(leave(&mut next), after);
    }
}

#[test]
fn scripts_read_and_add_to_what_a_character_remembers() {
    let first = "on('ending', function() player.memory.mill = { freed = true, ally = world.letter, fees = { 2, 3 }, doors = { [7] = 'open', ['7'] = 'twice', ['07'] = 'text' } } end)";
    let after = leave(&mut visit(YARD, first, &format!("{ADA}[player.memory]\nvisits = 4")));
    let mut next =
        visit("[player]\nmemory = { visits = 0, oath = 'none' }\n[room.moor]", "", &after);
    let memory = "m.visits == 4 and m.oath == 'none' and m.mill.freed and m.mill.ally == 'letter' and m.mill.fees[2] == 3 and m.mill.doors[7] == 'open' and m.mill.doors['07'] == 'text'";
    assert_eq!(next.lua(&format!("local m = player.memory; say(tostring({memory}))")), "true");
}

#[test]
fn lent_weapons_are_not_counted_and_keepsakes_and_worn_charms_are_not_sold() {
    let spares: String =
        (1..4).map(|n| format!("[weapon.club{n}]\ntype = 'club'\ndamage = '1d4'\n")).collect();
    let ada = format!("{ADA}{spares}[item.locket]\n[item.pearl]\nvalue = 9");
    let yard = format!(
        "{YARD}[item.ring]\nwear = 'clothing'\nbonuses = {{ agility = 1 }}\nvalue = 5\nlocation = 'yard'"
    );
    let mut game = visit(&yard, "on('after_ready', 'sword', function() end)", &ada);
    game.send("get ring. wear ring");
    let after = leave(&mut game);
    ["[item.locket]", "[item.ring]", "[weapon.club3]"].iter().for_each(|it| has(&after, it));
    lacks(&after, "pearl");
}

#[test]
fn an_adventures_own_names_and_fields_do_not_get_in_a_visitors_way() {
    let toml = "format = 2\n[room.yard]\nexits.out = '@exit'
        [fields.player]\ngold = { type = 'text', default = 'none' }\nmemory = { type = 'integer', default = 3 }
        [fields.weapon]\ntier = { type = 'integer', min = 1, required = true }\nmaker = { type = 'text', required = true }
        [weapon.own-sword]\ntype = 'sword'\ndamage = '1d9'\ntier = 4\nmaker = 'Io'\nlocation = 'yard'";
    let mut game = visit(toml, "", &format!("{ADA}[player.memory]\nvisits = 4"));
    assert_eq!(
        game.lua(
            "player.gold .. player.memory .. player.weapon.tier .. tostring(player.weapon.maker)"
        ),
        "none31nil"
    );
    game.send("get own-sword");
    let mut next = visit("[room.moor]", "", &leave(&mut game));
    assert_eq!(
        next.lua("player.gold .. player.memory.visits .. player.weapon.damage .. #player.contents"),
        "742d53"
    );
}

#[test]
fn a_mistake_in_the_file_is_shown_at_its_line() {
    for (character, expected) in [
        ("[player]\nhardness = 3", "ada.toml:2:1 unknown-field"),
        ("[player]\nhardiness = -3", "ada.toml:2:13 out-of-range"),
        (
            "[player]\nweapon = 'axx'\n[weapon.axe]\ntype = 'axe'\ndamage = '1d6'",
            "the character has no `axx` | did you mean `axe`?",
        ),
        ("[player]\nlocation = 'yard'", "a character has no `location`"),
        ("format = 2\n[player]", "ada.toml:1:10 newer-format"),
        ("[player]\n[room.den]", "a character's file has no `room`"),
        ("[player\n", "ada.toml:1:"),
        ("", "it has no [player]"),
    ] {
        has(&refusal(YARD, character), expected);
    }
    has(
        &refusal(&format!("visitors = false\n{YARD}"), ADA),
        "adventure.toml:1:12 field-conflict: this adventure takes no visiting characters",
    );
}

#[test]
fn a_save_remembers_whose_it_is() {
    let saves = MemorySaves::default();
    let with_saves = |mut game: Play| {
        game.game.set_saves(saves.clone());
        game
    };
    with_saves(visit(YARD, "", ADA)).send("drop mail. save ada");
    let mut nobody = with_saves(Play::new(YARD, ""));
    nobody.send("save plain");
    has(&nobody.send("restore ada"), "This game is played as Ada.");
    assert_eq!(nobody.int("player.hardiness"), 31);
    nobody.send("undo");
    assert_eq!(nobody.int("player.hardiness"), 12);

    let mut bob = with_saves(visit(YARD, "", "[player]\nname = 'Bob'"));
    has(&bob.send("restore ada"), "it was played as Ada, and not as Bob");
    has(&bob.send("restore plain"), "it was not played as Bob");

    let mut older = with_saves(visit(YARD, "", &ADA.replace("31", "40")));
    has(&older.send("restore ada"), "as they were when it began");
    older.edit(MANIFEST, "1d8", "1d9");
    assert_eq!(older.int("player.hardiness"), 31);
    older.send("restart");
    assert_eq!(older.int("player.hardiness"), 40);
}

#[test]
fn a_transcript_of_a_character_replays_without_their_file() {
    let mut game = visit(YARD, "", ADA);
    game.send("status");
    let recorded = game.game.command("/record t").recording.unwrap().text;
    for transcript in [game.game.transcript(), recorded] {
        has(&transcript, "31");
        game.files.write("t.transcript", transcript);
        assert!(replay_transcript(&game.files, "t.transcript").unwrap().differences.is_empty());
    }
}

#[test]
fn the_simulator_fights_as_the_character() {
    // One of the ogre's blows kills the default player, and five thousand would not kill the other.
    let den = files(
        "combat = 'classic'\n[room.den]\n[monster.ogre]\nlocation = 'den'\nhardiness = 30\nagility = 30\ncourage = 200\nnatural_damage = '1d1+19'",
        "",
    );
    let win_rate = |character| {
        let mut options = Options::default();
        options.runs = 50;
        Adventure::load(&visited(&den, character), &[])
            .unwrap()
            .encounter("den")
            .unwrap()
            .simulate(&options)
            .unwrap()
            .win_rate()
    };
    assert_eq!(
        (
            win_rate("[player]"),
            win_rate("[player]\nhardiness = 100000\nagility = 30\nnatural_damage = '9d9'")
        ),
        (0.0, 1.0)
    );
}
