//! Small Eamon adventures in both formats, imported and then played.

use std::io::{ErrorKind, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use varn_engine::{Imported, MemoryFiles, check, import};

use crate::support::{Play, describe, has, lacks, property_config};

/// Two rooms, whose database keys are 101 and 102, and then these rows.
fn remastered(rows: &[(&str, Json)]) -> MemoryFiles {
    let row = |model: &str, key: usize, fields: &Json| json!({ "model": format!("adventure.{model}"), "pk": key, "fields": fields });
    let header = json!({ "name": "The Mill", "authors": [7], "intro_text": "Go, **{{name}}**.\r\n---\r\nNow." });
    let mut all = vec![
        row("adventure", 1, &header),
        row("author", 7, &json!({ "name": "Ada Quill" })),
        row("room", 101, &json!({ "room_id": 1, "name": "You are in the mill yard. (N)" })),
        row("room", 102, &json!({ "room_id": 2, "name": "in a loft" })),
    ];
    all.extend(rows.iter().enumerate().map(|(key, (model, fields))| row(model, key, fields)));
    MemoryFiles::from_iter([("mill.json", Json::from(all).to_string())])
}

fn xml(name: &str, value: &Json) -> String {
    match value {
        Json::Array(items) => {
            let items: String = items.iter().map(|item| xml("", item)).collect();
            format!("<SingleArray name='{name}'><Items>{items}</Items></SingleArray>")
        }
        Json::Object(fields) => {
            let fields: String = fields.iter().map(|(name, value)| xml(name, value)).collect();
            format!("<Complex><Properties>{fields}</Properties></Complex>")
        }
        Json::String(text) => format!("<Simple name='{name}' value='{text}' />"),
        _ => format!("<Simple name='{name}' value='{value}' />"),
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    packed.finish().unwrap()
}

/// One room, unless the tables bring their own.
fn eamon_cs(tables: &[(&str, Json)]) -> MemoryFiles {
    let rooms = [("ROOMS", json!([{ "Uid": 1, "Name": "Yard" }]))];
    let file = |(name, records): &(&str, Json)| {
        let items: String = records.as_array().unwrap().iter().map(|it| xml("", it)).collect();
        let records = format!("<Collection name='Records'><Items>{items}</Items></Collection>");
        let root =
            format!("\u{FEFF}<Complex name='Root'><Properties>{records}</Properties></Complex>");
        (format!("{name}.DAT"), gzip(&root))
    };
    rooms.iter().chain(tables).map(file).collect()
}

fn category(sort: &str, fields: &[i64]) -> Json {
    let fields = (1..).zip(fields).map(|(at, &value)| (format!("Field{at}"), json!(value)));
    fields.chain([("Type".into(), json!(sort))]).collect()
}

/// The import, which must check without a word, and a game of it.
#[track_caller]
fn played(source: &MemoryFiles) -> (Imported, Play) {
    let imported = import(source, None).unwrap();
    let files = MemoryFiles::from_iter(imported.files.clone());
    // What the original's program did is missing, and the rules about the game rightly say so.
    let mut found = check(&files).diagnostics;
    found.retain(|found| {
        found.severity() == varn_engine::Severity::Error || found.code() == "ignored-field"
    });
    assert_eq!(describe(&found), "", "{:#?}", imported.files);
    (imported, Play::of(files, 1))
}

fn file<'a>(imported: &'a Imported, path: &str) -> &'a str {
    &imported.files.iter().find(|file| file.0 == path).unwrap().1
}

#[track_caller]
fn holds(play: &mut Play, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(play.lua(condition), "true", "{condition}");
    }
}

#[test]
fn a_remastered_adventure_plays_to_its_end() {
    let (imported, mut play) = played(&remastered(&[
        ("roomexit", json!({ "room_from": 101, "direction": "u", "room_to": 2, "door_id": 1 })),
        ("roomexit", json!({ "room_from": 102, "direction": "n", "room_to": -999 })),
        (
            "artifact",
            json!({ "artifact_id": 1, "name": "hatch", "type": 8, "room_id": 1, "key_id": 2 }),
        ),
        ("artifact", json!({ "artifact_id": 2, "name": "key", "type": 1, "container_id": 3 })),
        (
            "artifact",
            json!({ "artifact_id": 3, "name": "bin", "type": 4, "room_id": 1, "weight": -999 }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 4, "name": "ropes", "type": 10, "room_id": 2, "monster_id": 1 }),
        ),
        (
            "monster",
            json!({ "monster_id": 1, "name": "Wren", "hardiness": 5, "friendliness": "friend" }),
        ),
    ]));
    has(&play.opening, "Ada Quill");
    lacks(&play.opening, "{");
    lacks(&play.opening, "**");
    has(file(&imported, "adventure.toml"), "combat = \"classic\"");
    has(&imported.report, "2 rooms, 4 items, 1 monster");
    play.send("open hatch. up. get bin");
    holds(
        &mut play,
        &["player.room == world.mill_yard", "world.bin.fixed", "player.hardiness == 22"],
    );
    for line in ["open bin", "get key", "open hatch", "up", "free ropes"] {
        play.send(line);
    }
    holds(&mut play, &["world.wren.room == world.loft", "world.leather_armor.worn"]);
    has(&play.send("north"), "?");
    play.send("yes");
    assert_eq!(play.game.ending(), Some(varn_engine::Ending::Won));
}

#[test]
fn remastered_fields_keep_their_meaning() {
    let (_, mut play) = played(&remastered(&[
        (
            "artifact",
            json!({ "artifact_id": 1, "name": "pike", "type": 3, "weapon_type": 4, "dice": 2, "sides": 5, "hands": 2, "room_id": 2 }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 2, "name": "pike", "type": 2, "weapon_type": 4, "dice": 1, "sides": 5 }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 3, "name": "brew", "type": 6, "dice": -2, "sides": 6, "quantity": 3, "is_open": false }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 4, "name": "lamp", "type": 5, "quantity": -1, "monster_id": 0, "data": "{\"oil\": 2}" }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 5, "name": "helm", "type": 11, "armor_type": 2, "armor_class": 1 }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 6, "name": "sack", "type": 12, "monster_id": 1, "effect_id": 1, "num_effects": 1 }),
        ),
        (
            "effect",
            json!({ "effect_id": 1, "text": "It <b>stirs</b>", "next_inline": 2, "style": "danger" }),
        ),
        ("effect", json!({ "effect_id": 2, "text": "&amp; says <OPEN UP>." })),
        (
            "monster",
            json!({ "monster_id": 1, "name": "Imp", "count": 2, "hardiness": 4, "weapon_id": 1, "attack_odds": 35, "friendliness": "random", "friend_odds": 0 }),
        ),
    ]));
    holds(
        &mut play,
        &[
            "world.pike.location == world.imp and world.pike_2.location == world.imp",
            "world.pike.magic and world.pike.type == 'spear' and world.pike.damage == '2d5'",
            "world.brew.harms == '2d6' and world.brew.servings == 3 and world.brew.open == false",
            "world.lamp.fuel == 'endless' and world.lamp.location == player and world.lamp.data.oil == 2",
            "world.helm.wear == 'clothing' and world.helm.armor == 1",
            "world.sack.disguises == world.imp and world.sack.location == nil",
            "world.imp.attack_bonus == -15 and world.imp.article == 'an'",
        ],
    );
    has(&play.lua("say(world.sack_text)"), "It stirs & says <OPEN UP>.");
}

#[test]
fn what_cannot_come_over_is_reported_and_its_outlines_are_valid_lua() {
    let (imported, play) = played(&remastered(&[
        ("roomexit", json!({ "room_from": 101, "direction": "e", "room_to": -7 })),
        (
            "artifact",
            json!({ "artifact_id": 1, "name": "None", "type": 2, "weapon_type": 0, "dice": 0, "sides": 0 }),
        ),
        (
            "artifact",
            json!({ "artifact_id": 2, "name": "safe", "type": 4, "key_id": -1, "room_id": 77 }),
        ),
        ("monster", json!({ "monster_id": 1, "name": "Player", "hardiness": 0, "courage": 5000 })),
    ]));
    for part in ["special exit -7", "hardiness was 0", "room 77", "no exit leaves"] {
        has(&imported.report, part);
        has(file(&imported, "main.lua"), part);
    }
    for part in ["damage was 0d0", "type was 0"] {
        has(&imported.report, part);
        has(file(&imported, "data/weapons.toml"), part);
    }
    has(&imported.report, "courage was 5000");
    let lines = file(&imported, "main.lua").lines().filter_map(|line| line.strip_prefix("-- "));
    let is_code = |line: &&str| ["on(", "  ", "end)"].iter().any(|start| line.starts_with(start));
    play.files.write("main.lua", lines.filter(is_code).collect::<Vec<_>>().join("\n"));
    has(&Play::of(play.files, 1).send("east"), "...");
}

#[test]
fn distinctions_that_varn_does_not_draw_are_kept_or_reported() {
    let (imported, mut play) = played(&remastered(&[
        ("hint", json!({ "index": 1, "question": "Where" })),
        ("hintanswer", json!({ "hint": 0, "index": 1, "answer": "Near." })),
        ("hintanswer", json!({ "hint": 0, "index": 2, "answer": "North.", "spoiler": true })),
        ("roomexit", json!({ "room_from": 101, "direction": "n", "room_to": -998 })),
        ("effect", json!({ "effect_id": 1, "text": "Boom.", "style": "danger" })),
        ("monster", json!({ "monster_id": 1, "name": "rat", "hardiness": 3, "combat_code": -1 })),
    ]));
    for part in ["no farewell", "`combat_code`", "`spoilers`", "`style`"] {
        has(&imported.report, part);
    }
    let written: String = imported.files.iter().map(|file| file.1.as_str()).collect();
    has(&written, "spoilers = [false, true]");
    has(&written, "style = \"danger\"");
    holds(&mut play, &["world.rat.data.combat_code == -1"]);

    let rat = json!([{ "Uid": 1, "Name": "rat", "Hardiness": 3, "CombatCode": "Attacks" }]);
    let (_, mut play) = played(&eamon_cs(&[("MONSTERS", rat)]));
    holds(&mut play, &["world.rat.data.combat_code == 1"]);
}

#[test]
fn a_doors_faces_become_one_or_open_together() {
    for (far_name, items) in [("gate", 3), ("grille", 4)] {
        let (_, mut play) = played(&remastered(&[
            ("roomexit", json!({ "room_from": 101, "direction": "n", "room_to": 2, "door_id": 1 })),
            ("roomexit", json!({ "room_from": 102, "direction": "s", "room_to": 1, "door_id": 2 })),
            (
                "artifact",
                json!({ "artifact_id": 1, "name": "gate", "type": 8, "room_id": 1, "linked_door_id": 2 }),
            ),
            (
                "artifact",
                json!({ "artifact_id": 2, "name": far_name, "type": 8, "room_id": 2, "linked_door_id": 1 }),
            ),
        ]));
        assert_eq!(check(&play.files).counts.items, items);
        for (line, room) in [("n", "mill_yard"), ("open gate. n", "loft"), ("s", "mill_yard")] {
            play.send(line);
            holds(&mut play, &[&format!("player.room == world.{room}")]);
        }
    }
}

#[test]
fn eamon_cs_locations_and_categories_keep_their_meaning() {
    let thing = |number: i64, name: &str, location: i64, sort: &str, fields: &[i64]| json!({ "Uid": number, "Name": name, "Location": location, "Categories": [category(sort, fields)] });
    let (imported, mut play) = played(&eamon_cs(&[
        (
            "ROOMS",
            json!([{ "Uid": 1, "Name": "Yard", "Dirs": [0, 1001, -999] }, { "Uid": 2, "Name": "Crypt", "LightLvl": "Dark" }]),
        ),
        (
            "MONSTERS",
            json!([{ "Uid": 1, "Name": "ox", "Hardiness": 9, "Friendliness": "Neutral", "Parry": 0, "ParryOdds": 0, "ParryCode": "NeverVaries" }]),
        ),
        (
            "ARTIFACTS",
            json!([
                thing(1, "slab", 5001, "DoorGate", &[2, 0, 0, 1]),
                thing(2, "crate", 1, "InContainer", &[0, 1012, 30, 2]),
                thing(3, "rug", 1, "UnderContainer", &[0, 0, 5, 1]),
                thing(4, "bread", 3003, "Edible", &[-3, 9999, 1]),
                thing(5, "yoke", -1001, "Wearable", &[10]),
                thing(6, "bow", -2, "Weapon", &[0, 2, 1, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
                thing(7, "orb", 7001, "Treasure", &[]),
                { "Uid": 8, "Name": "ruby", "IsPlural": "True", "PluralType": "Yies", "Location": -1 },
            ]),
        ),
    ]));
    holds(
        &mut play,
        &[
            "world.slab.hidden and world.slab.open and world.crypt.dark",
            "world.crate.locked and world.crate.strength == 12 and world.crate.max_items == 2",
            "world.bread.placement == 'under' and world.bread.servings == 'endless'",
            "world.yoke.worn and world.yoke.location == world.ox and world.yoke.armor == 7",
            "world.bow.location == world.ox and world.bow.max_range == 60 and world.bow.hands == 2",
            "world.ox.parry == 50 and world.orb.location == nil and world.rubies.location == player",
        ],
    );
    has(&imported.report, "7001");
    has(&imported.report, "only its name finds");
    play.send("examine slab. north");
    holds(&mut play, &["player.room == world.crypt"]);
}

#[test]
fn positions_make_an_import_enhanced_unless_the_author_says_otherwise() {
    let sling =
        category("Weapon", &[0, 2, 1, 4, 1, 0, 3, 8, 10, 0, 2, 70, 30, 80, -5, 100, -15, 50]);
    let source = eamon_cs(&[
        (
            "ROOMS",
            json!([{ "Uid": 1, "Name": "Yard", "MaxCoord": 30, "Dirs": [0, 1], "DirCoords": [0, 99] }]),
        ),
        ("ARTIFACTS", json!([{ "Uid": 1, "Name": "sling", "Categories": [sling] }])),
        (
            "MONSTERS",
            json!([{
                "Uid": 1, "Name": "ox", "Hardiness": 9, "Location": 1, "Coord": 25, "Parry": 70,
                "ParryCode": "CrowdAware", "TravelCode": "User1", "NwOptimalMax": 2, "NwMaxRange": 4,
            }]),
        ),
    ]);
    let (imported, mut play) = played(&source);
    has(file(&imported, "adventure.toml"), "combat = \"enhanced\"");
    has(file(&imported, "main.lua"), "tactic.travel");
    holds(
        &mut play,
        &[
            "world.ox.position == 25 and world.ox.parry == 70 and world.ox.natural_max_range == 4",
            "world.ox.parry_code == 'crowd_aware'",
            "world.sling.ammo_count == 3 and world.sling.far_damage == 0.5",
            "world.sling.optimal_max == 70 and world.sling.max_range == 80",
        ],
    );
    has(file(&import(&source, Some("classic")).unwrap(), "adventure.toml"), "combat = \"classic\"");
    assert_eq!(import(&source, Some("chess")).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn macros_are_expanded_within_bounds() {
    let doubling = (10..70)
        .map(|number| json!({ "Uid": number, "Desc": format!("ha**{0:03}**{0:03} ", number + 1) }));
    let chain = [
        json!({ "Uid": 1, "Desc": "and mud.*002" }),
        json!({ "Uid": 2, "Desc": "Rain.@@004*001" }),
    ];
    let (imported, mut play) = played(&eamon_cs(&[
        (
            "ROOMS",
            json!([{ "Uid": 1, "Name": "Yard", "Desc": "Straw **001" }, { "Uid": 2, "Desc": "*010" }]),
        ),
        ("EFFECTS", chain.into_iter().chain(doubling).collect()),
        (
            "HINTS",
            json!([{ "Uid": 1, "Question": "Mud?", "NumAnswers": 1, "Answers": ["Wade *900", "x"] }]),
        ),
    ]));
    holds(&mut play, &["world.yard.description == 'Straw and mud.\\n\\nRain.'"]);
    for part in ["@004", "effect 900", "too long", "back to itself"] {
        has(&imported.report, part);
    }
}

#[test]
fn damaged_and_foreign_sources_are_refused() {
    let whole = gzip("<Complex></Complex>");
    for (name, bytes, reason) in [
        ("a.json", b"[{\"model\": \"adv".to_vec(), "cut short"),
        ("a.json", b"{}".to_vec(), "not Eamon Remastered"),
        ("a.json", b"[1]".to_vec(), "no Eamon Remastered adventure"),
        ("ROOMS.DAT", b"text".to_vec(), "not gzip"),
        ("ROOMS.DAT", whole[..15].to_vec(), "cut short"),
        ("ROOMS.DAT", whole, "no records"),
        ("ROOMS.DAT", gzip(&"<a>".repeat(100_000)), "too deeply"),
        ("ROOMS.DAT", gzip(&" ".repeat(33 << 20)), "32 MB"),
    ] {
        let error = import(&MemoryFiles::from_iter([(name, bytes)]), None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        has(&error.to_string(), reason);
    }
}

/// A row whose fields are missing, or name records that may not exist.
fn tangled(model: &'static str, keys: &'static str) -> impl Strategy<Value = (&'static str, Json)> {
    let value = prop_oneof![6 => -1..5_i64, 2 => 0..17_i64, 1 => any::<i64>()];
    let values = prop::collection::vec(prop::option::of(value), keys.split(' ').count());
    values.prop_map(move |values| (model, keys.split(' ').zip(values).collect()))
}

proptest! {
    #![proptest_config(property_config(96))]

    #[test]
    fn any_tangle_of_records_loads_with_none_lost(rows in prop::collection::vec(prop_oneof![
        tangled("artifact", "artifact_id type room_id monster_id container_id key_id is_open is_worn dice sides weight value quantity hardiness effect_id guard_id linked_door_id"),
        tangled("monster", "monster_id room_id container_id weapon_id count hardiness agility weapon_dice weapon_sides attack_odds"),
        tangled("effect", "effect_id next next_inline"),
    ], 0..24)) {
        let counts = check(&played(&remastered(&rows)).1.files).counts;
        let given = |model| rows.iter().filter(|row| row.0 == model).count();
        assert_eq!(
            [counts.items - 2, counts.monsters, counts.effects],
            ["artifact", "monster", "effect"].map(given)
        );
    }

    #[test]
    fn text_stays_text(text in "x([\"'\\\\\n\u{1b}#é\\]-]|word | ){0,120}") {
        let (imported, _) = played(&remastered(&[
            ("artifact", json!({ "name": text, "synonyms": text, "data": text })),
            ("monster", json!({ "name": text, "friendliness": text })),
            ("effect", json!({ "text": text })),
        ]));
        assert!(imported.files.iter().all(|file| !file.1.contains('\u{1b}')));
        let effects: toml::Table = file(&imported, "data/effects.toml").parse().unwrap();
        let read = effects["effect"].as_table().unwrap().values().next().unwrap()["text"].as_str();
        let visible = |text: &str| text.replace([' ', '\n', '\u{1b}'], "");
        assert_eq!(visible(read.unwrap()), visible(&text));
    }
}
