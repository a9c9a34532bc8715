//! What an editor is told: completions, meanings, definitions and references.

use varn_engine::editor::{Analysis, Place, Position};
use varn_engine::{MemoryFiles, Project};

use crate::support::has;

const WORLD: &str = "[room.hall]\nexits = { n = { to = 'yard' } }\n[room.yard]\n[monster.orc]\nhardiness = 9\nagility = 9\nweapon = 'axe'\ntravel_code = 'shy'";
const SCRIPT: &str = "item 'gem' { location = 'orc' }\ntactic.travel('shy', function() end)\non('death', 'orc', function() say(world.orc.name) say 'orc' end)\n";

/// The analysis with this text added to a file, and where its `‸` is.
fn at(file: &str, marked: &str) -> (Analysis, Position) {
    let files = MemoryFiles::from_iter([
        ("adventure.toml", ""),
        ("data/world.toml", WORLD),
        ("data/weapons.csv", "id,type,damage\naxe,axe,1d6\n"),
        ("main.lua", SCRIPT),
    ]);
    let text = String::from_utf8(varn_engine::Files::read(&files, file).unwrap_or_default())
        .unwrap()
        + marked;
    let before = text.split_once('‸').unwrap().0;
    files.write(file, text.replace('‸', ""));
    let position = Position {
        line: before.matches('\n').count(),
        column: before.rsplit('\n').next().unwrap().encode_utf16().count(),
    };
    (Analysis::new(Project::adventure(&files)), position)
}

#[test]
fn completion_offers_what_fits_and_not_what_does_not() {
    let toml = "data/new.toml";
    let lua = "main.lua";
    for (file, marked, fits, misfit) in [
        (toml, "[wea‸", "weapon", "damage"),
        (toml, "[weapon.a]\nmin‸", "min_range", "hardiness"),
        (toml, "[weapon.a]\ndescription = '''\n[room.x]\n'''\n‸\n[room.b]", "damage", "exits"),
        (toml, "[weapon.a]\ntype = ‸", "\"spear\"", "spear"),
        (toml, "[weapon.a]\ntype = \"s‸\"", "spear", "\"spear\""),
        (toml, "[weapon.a]\nmagic = ‸", "true", "\"true\""),
        (toml, "[monster.a]\nweapon = '‸", "axe", "gem"),
        (toml, "[monster.a]\ntravel_code = '‸'", "shy", "closest"),
        (toml, "[item.a]\nallow = ['outlier', '‸']", "same-name", "bad-dice"),
        (toml, "[room.a]\nexits = { up = 'hall', ‸ }", "down", "to"),
        (toml, "[room.a]\nexits = { up = { to = 'hall', door = '‸' } }", "gem", "hall"),
        (toml, "[room.a.exits]\nup = '‸'", "@exit", "orc"),
        (toml, "[room.a]\nexits.up.‸", "one_way", "down"),
        ("adventure.toml", "start = '‸'", "yard", "orc"),
        ("adventure.toml", "[player]\nskills.‸", "bow", "heal"),
        ("adventure.toml", "[lints]\n‸", "no-way-back", "title"),
        ("data/monsters.csv", "id;Hardiness;ag‸", "agility", "damage"),
        ("data/monsters.csv", "id;name;Weapon\nrat;\"a;b\";‸\n", "axe", "orc"),
        ("data/weapons.csv", "pike,sp‸,1d6", "spear", "\"spear\""),
        (lua, "on('turn', function()\n  say(world.‸\nend)", "gem", "say"),
        (lua, "on('turn', function() print(world.orc.weapon.‸) end)", "max_range", "hardiness"),
        (lua, "on('odds', function(event) event.‸ end)", "modifiers", "victim"),
        (lua, "on('odds', function(e) e.attacker.he‸ end)", "health", "damage"),
        (lua, "on(\"before_‸", "before_get", "orc"),
        (lua, "on('death', '‸', function() end)", "orc", "death"),
        (lua, "on('turn', function() combat.‸ end)", "distance", "win"),
        (lua, "on('turn', function() world.orc.friendliness = '‸' end)", "neutral", "orc"),
        (lua, "weapon 'pike' { damage = 3, ‸ }", "min_range", "say"),
        (lua, "weapon 'pike' { type = '‸' }", "spear", "damage"),
        (lua, "room 'cave' { exits = { north = '‸' } }", "yard", "orc"),
        (lua, "comm‸", "command", "orc"),
    ] {
        let (analysis, position) = at(file, marked);
        let offered: Vec<String> =
            analysis.completions(file, position).into_iter().map(|word| word.text).collect();
        assert!(
            offered.iter().any(|word| word == fits) && offered.iter().all(|word| word != misfit),
            "{marked}: {offered:?}"
        );
    }
    for (file, marked) in [
        (toml, "[weapon.a]\n# ‸"),
        (toml, "[weapon.a]\nname = '‸'"),
        (lua, "-- world.‸"),
        (lua, "say 'Hello.‸'"),
    ] {
        let (analysis, position) = at(file, marked);
        assert!(analysis.completions(file, position).is_empty(), "{marked}");
    }
}

#[test]
fn hover_gives_a_fields_meaning_and_default_and_a_records_values() {
    for (file, marked, said) in [
        (
            "data/new.toml",
            "[weapon.a]\nFar‸Odds = -5",
            "Default: `-10`.\n\nAdded to the odds beyond the optimal band.",
        ),
        ("data/new.toml", "[monster.a]\nNw‸MaxRange = 2", "natural_max_range"),
        ("data/new.toml", "[monster.a]\ntravel_code = 'op‸en'", "as far off as it can"),
        ("data/new.toml", "[weapon.a]\nlike = 'a‸xe'", "damage = 1d6"),
        ("data/monsters.csv", "id,Travel o‸dds", "moves when it wants to"),
        ("main.lua", "on('turn', function() player.par‸ry = 1 end)", "Default: `50`"),
        (
            "main.lua",
            "on('turn', function() combat.he‸al(player, 1) end)",
            "combat.heal(who, amount)",
        ),
        ("main.lua", "on('mi‸ss', function() end)", "fumble"),
    ] {
        let (analysis, position) = at(file, marked);
        has(&analysis.hover(file, position).unwrap_or_default(), said);
    }
}

#[test]
fn ids_and_tactics_are_followed_across_all_three_sorts_of_file() {
    let show = |place: Place| {
        format!("{}:{}:{}-{}", place.file, place.start.line, place.start.column, place.end.column)
    };
    let definition = |file, marked| {
        let (analysis, position) = at(file, marked);
        analysis.definition(file, position).map(show)
    };
    assert_eq!(
        definition("data/new.toml", "[monster.a]\nweapon = 'ax‸e'").unwrap(),
        "data/weapons.csv:1:0-3"
    );
    assert_eq!(
        definition("data/items.csv", "id,name,location\nb,🗡é,‸orc").unwrap(),
        "data/world.toml:3:9-12"
    );
    assert_eq!(
        definition("data/new.toml", "[monster.a]\ntravel_code = 'S‸hy'").unwrap(),
        "main.lua:1:15-18"
    );
    // The script does not even parse just now.
    assert_eq!(definition("main.lua", "print(world.ge‸m").unwrap(), "main.lua:0:6-9");
    assert_eq!(definition("data/new.toml", "[item.a]\nname = 'o‸rc'"), None);

    let (analysis, position) = at("data/items.csv", "id,name,location\nb,🗡é,or‸c");
    let references: Vec<String> =
        analysis.references("data/items.csv", position).into_iter().map(show).collect();
    assert_eq!(
        references,
        ["data/items.csv:1:6-9", "main.lua:0:25-28", "main.lua:2:13-16", "main.lua:2:40-43"]
    );
}
