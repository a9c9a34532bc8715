//! Eamon Remastered: each kind of record, and what the report says of it.

use super::*;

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
            "world.brew.harms == '2d6' and world.brew.servings == 3 and world.brew.open == nil",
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
fn imported_text_is_never_read_as_markup() {
    let text = "Runes: {cycle: a|b} {if x: y} {lamp.fuel} {";
    let (_, mut play) = played(&remastered(&[(
        "artifact",
        json!({ "artifact_id": 1, "name": "stone", "type": 1, "room_id": 1, "description": text }),
    )]));
    has(&play.send("examine stone"), text);
}
