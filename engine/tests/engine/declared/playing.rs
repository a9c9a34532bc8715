//! Declared fields in a running game, and in an editor.

use varn_engine::editor::{Analysis, Position};
use varn_engine::sim::Adventure;
use varn_engine::{MemorySaves, Project};

use super::{MONSTERS, bestiary};
use crate::support::{MANIFEST, Play, has, lacks};

const ORC: &str = "orc,,,9,9,1,,gem,,,\n";

fn start() -> Play {
    Play::of(bestiary("", ORC, ""), 1)
}

#[test]
fn a_script_writes_them_with_the_same_checks_and_undo_takes_it_back() {
    let lua = "command('grow', function() world.orc.tier = 3; table.insert(world.orc.drops, 'old_coin'); world.gem.chance = 0.5 end)";
    let mut play = Play::of(bestiary("", ORC, lua), 1);
    let all = "world.orc.tier .. ' ' .. #world.orc.drops .. ' ' .. world.gem.chance";
    play.send("grow");
    assert_eq!(play.lua(all), "3 2 0.5");
    play.send("undo");
    assert_eq!(play.lua(all), "1 1 2.5");
    assert_eq!(play.fault("/lua world.orc.tier = 4").code(), "out-of-range");
    has(play.fault("/lua world.orc.element = 'colt'").help(), "`cold`");
    has(play.fault("/lua return world.orc.teir").help(), "`tier`");
    has(play.fault("/lua return game.all('lot')").help(), "`loot`");
}

#[test]
fn what_play_wrote_follows_its_field_when_others_are_declared_or_removed() {
    let mut play = start();
    play.lua(
        "world.orc.tier = 3; world.orc.element = 'cold'; world.orc.cr = 5; world.gem.chance = 9",
    );
    let receipt = play.edit(
        MANIFEST,
        "[fields.monster]",
        "[fields.trap]\n[fields.monster]\nfirst = { type = 'text' }",
    );
    lacks(&receipt, "orc");
    assert_eq!(
        play.lua(
            "world.orc.tier .. world.orc.element .. world.gem.chance .. tostring(world.orc.first)"
        ),
        "3cold9nil"
    );
    // A value that the new declaration refuses goes back to the file's.
    play.edit(MANIFEST, "max = 3", "max = 2");
    assert_eq!(play.int("world.orc.tier"), 1);
    play.edit(MANIFEST, "first = { type = 'text' }", "");
    play.edit(MANIFEST, "boss =", "last = { type = 'integer' }\nboss =");
    assert_eq!(play.lua("world.orc.cr .. tostring(world.orc.last)"), "5nil");
}

#[test]
fn an_edit_wins_and_is_in_the_receipt() {
    let mut play = start();
    play.lua("world.orc.tier = 3");
    has(&play.edit(MONSTERS, "9,9,1", "9,9,2"), "orc: tier 1 → 2");
    assert_eq!(play.int("world.orc.tier"), 2);
    has(&play.edit("data/loot.csv", "2d6", "3d6"), "gem: worth 2d6 → 3d6");
    play.edit(MANIFEST, "default = \"fire\"", "default = \"cold\"");
    assert_eq!(play.lua("world.orc.element"), "cold");
}

#[test]
fn a_save_keeps_them_by_name() {
    let saves = MemorySaves::default();
    let mut play = start();
    play.game.set_saves(saves.clone());
    play.lua("world.orc.element = 'cold'; world.orc.fears = { 'light' }; world.gem.worth = '9d9'; world.orc.cr = 0.5");
    play.send("save here");
    let files = bestiary("", ORC, "fields 'monster' { extra = { type = 'text' } }");
    let mut later = Play::of(files, 2);
    later.game.set_saves(saves);
    later.send("restore here");
    assert_eq!(
        later.lua("world.orc.element .. world.orc.fears[1] .. world.gem.worth .. world.orc.cr"),
        "coldlight9d90.5"
    );
}

#[test]
fn the_simulator_sets_them_and_rolls_them_back() {
    let lua = "on('fight_start', function() (world.orc.tier == 2 and world.orc or player).health = 0; world.orc.tier = 3 end)";
    let files = bestiary("", "orc,,hall,9,9,1,,,,,\n", lua);
    let wins = |overrides: &[&str]| {
        let mut options = varn_engine::sim::Options::default();
        options.runs = 5;
        Adventure::load(&files, overrides)
            .unwrap()
            .encounter("hall")
            .unwrap()
            .simulate(&options)
            .unwrap()
            .wins
    };
    assert_eq!([wins(&[]), wins(&["orc.tier=2"])], [0, 5]);
    assert!(Adventure::load(&files, &[]).unwrap().takes_fractions("orc.cr"));
}

#[test]
fn an_editor_completes_them() {
    let files = bestiary(
        "[monster.imp]\nelement = \"\"\n\n[loot.ring]\n\n[fields.item]\nsize = { type = \"\" }",
        ORC,
        "",
    );
    let analysis = Analysis::new(Project::adventure(&files));
    let labels = |file: &str, line, column| -> Vec<String> {
        analysis
            .completions(file, Position { line, column })
            .into_iter()
            .map(|word| word.label)
            .collect()
    };
    assert_eq!(labels(MANIFEST, 14, 11), ["fire", "cold"]);
    assert!(labels(MANIFEST, 15, 0).contains(&"tier".into()));
    assert!(labels(MANIFEST, 17, 0).contains(&"chance".into()));
    assert!(labels(MANIFEST, 19, 17).contains(&"percent".into()));
    assert_eq!(labels(MONSTERS, 1, 13), ["ring", "gem", "old_coin"]);
}
