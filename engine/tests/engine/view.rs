//! The game as data, and that it tells a player no more than the text does.

use serde_json::{Value, json};

use crate::support::{MANIFEST, Play};

const CELLAR: &str = "
player = { hardiness = 20, weapon = 'bow', position = 1 }
[room.hall]
length = 12
exits = { north = 'crypt', down = { to = 'crypt', door = 'hatch' }, out = '@exit' }
[room.crypt]
dark = true
exits = { south = 'hall' }
[item]
hatch = { hidden = true }
chest = { location = 'hall', position = 4, container = 'in', open = false, fixed = true }
gem = { location = 'chest' }
table = { location = 'hall', container = 'on', fixed = true }
cup = { location = 'table' }
moss = { location = 'hall', listed = false }
bone = { location = 'crypt' }
[weapon.bow]
type = 'bow'
damage = '1d6'
[monster]
cat = { location = 'hall', position = 11, hardiness = 30, agility = 10, friendliness = 'neutral', courage = 200 }
ghoul = { location = 'crypt', position = 0, hardiness = 9, agility = 9, courage = 200 }
";

fn data(value: impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

fn noun(words: &str) -> Value {
    json!({ "article": "a", "words": words, "count": 1 })
}

fn all(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap().into()).collect()
}

#[test]
fn a_scene_has_what_the_player_can_see_and_the_authors_has_the_rest() {
    let mut play = Play::new(CELLAR, "");
    let scene = data(play.game.scene());
    let room =
        json!({ "id": "hall", "name": "hall", "length": 12, "dark": false, "combat": "enhanced" });
    assert_eq!(scene["room"], room);
    assert_eq!(scene["exits"], json!([{ "name": "north" }, { "name": "out" }]));
    assert_eq!(all(&scene["things"], "id"), ["chest", "table", "cup"]);
    assert_eq!(
        scene["things"][2],
        json!({ "id": "cup", "name": "cup", "noun": noun("cup"), "position": 6, "depth": 1, "container": "table" })
    );
    let cat = json!({ "id": "cat", "name": "cat", "noun": noun("cat"), "position": 11, "side": "neutral", "count": 1, "condition": "unhurt" });
    assert_eq!(scene["combatants"], json!([cat]));
    let reach = json!({ "min_range": 3, "optimal_min": 10, "optimal_max": 40, "max_range": 60 });
    let player = json!({ "health": 20, "hardiness": 20, "position": 1, "gold": 0, "weapon": "bow", "reach": reach });
    assert_eq!(scene["player"], player);
    let bow = json!({
        "id": "bow", "name": "bow", "noun": noun("bow"), "readied": true, "worn": false, "lit": false,
        "ammo": 20, "ammo_type": "arrow", "depth": 0, "on_top": false,
    });
    assert_eq!(scene["inventory"], json!([bow]));

    let authors = data(play.game.authors_scene());
    assert_eq!(all(&authors["things"], "id"), ["chest", "gem", "table", "cup", "moss", "hatch"]);
    assert_eq!(
        (authors["exits"].as_array().unwrap().len(), &authors["combatants"][0]["health"]),
        (3, &json!(30))
    );

    play.send("open chest");
    assert_eq!(all(&data(play.game.scene())["things"], "id"), ["chest", "gem", "table", "cup"]);
}

#[test]
fn in_the_dark_nothing_is_named() {
    let mut play = Play::new(CELLAR, "");
    play.send("north");
    let reply = play.game.command("wait");
    let frame = data(play.game.frame(&reply));
    assert_eq!(
        (&frame["scene"]["room"]["name"], &frame["scene"]["room"]["dark"]),
        (&json!("Darkness"), &json!(true))
    );
    assert!(reply.events.iter().any(|event| event.details.get("attacker") == Some(&Value::Null)));
    for secret in ["ghoul", "bone", "south"] {
        assert!(!frame.to_string().contains(secret), "{frame}");
    }
    assert_eq!(all(&data(play.game.map())["rooms"], "id"), ["hall"]);
    assert_eq!(all(&data(play.game.authors_map())["rooms"], "id"), ["hall", "crypt"]);
}

#[test]
fn status_range_and_the_floor_are_data() {
    let walls = "length = 12\nwalls = [{ from = 0, to = 3, side = 'left' }]";
    let mut play =
        Play::new(&format!("open_space = true{}", CELLAR.replace("length = 12", walls)), "");
    let scene = data(play.game.scene());
    let wall = json!({ "from": 0, "to": 3, "left": true, "right": false });
    assert_eq!(scene["floor"], json!({ "length": 12, "end_walls": true, "side_walls": [wall] }));
    let status = &scene["status"];
    assert_eq!(status["damage"], "1d6");
    assert_eq!(status["parry"], json!({ "value": 50, "stance": "neutral" }));
    assert_eq!(status["surroundings"]["walls"], 3);

    play.lua("world.cat.position = 3");
    let reply = play.game.command("range");
    let targets = &data(play.game.frame(&reply))["ranges"][0]["targets"];
    assert_eq!(all(targets, "id"), ["cat", "chest", "table"]);
    let bow = json!({ "id": "bow", "noun": noun("bow"), "readied": true, "status": "range_too_close", "approach": -8 });
    assert_eq!(targets[0]["weapons"], json!([bow]));
    assert_eq!(targets[0]["band"], "band_close_by");
}

#[test]
fn a_battlefield_in_the_dark_gives_the_order_but_not_who_or_where() {
    let tables = format!("combat = 'tactical'{CELLAR}");
    let mut play = Play::new(&tables.replace("hardiness = 20", "hardiness = 200"), "");
    assert!(play.game.scene().battlefield.is_none());
    play.send("north");
    let scene = play.game.scene();
    assert!(scene.floor.is_none() && !data(&scene).to_string().contains("ghoul"));
    let mut fighters = scene.battlefield.unwrap().fighters;
    fighters.sort_by(|a, b| a.local_id.cmp(&b.local_id));
    let known: Vec<_> = fighters.iter().map(|it| (&*it.local_id, it.in_sight.is_some())).collect();
    assert_eq!(known, [("c1", false), ("p1", true)]);
}

#[test]
fn a_map_joins_the_rooms_that_have_been_seen() {
    let mut play = Play::new(&CELLAR.replace("dark = true", ""), "");
    assert_eq!(data(play.game.map())["rooms"][0]["exits"][0], json!({ "name": "north" }));
    play.send("north");
    assert_eq!(
        data(play.game.map())["rooms"][0]["exits"][0],
        json!({ "name": "north", "to": "crypt" })
    );
}

#[test]
fn the_events_of_a_fight_add_up_to_its_wounds() {
    let mut play = Play::new(CELLAR, "");
    play.lua("world.cat.hardiness = 5000 world.cat.friendliness = 'enemy' world.cat.travel_code = 'none'");
    let events: Vec<_> = (0..12).flat_map(|_| play.game.command("attack cat").events).collect();
    let hits = events.iter().filter(|event| event.kind == "hit");
    let dealt: i64 = hits
        .inspect(|hit| {
            assert_eq!(
                (&hit.details["attacker"], &hit.details["weapon"]),
                (&json!("player"), &json!("bow"))
            )
        })
        .map(|hit| hit.details["damage"].as_i64().unwrap())
        .sum();
    assert!(dealt > 0);
    assert_eq!(5000 - dealt, play.int("world.cat.health"));
    assert_eq!(play.game.command("xyzzy").events[0].kind, "unknown_verb");
    assert_eq!(
        data(play.game.command("save").events),
        json!([{ "kind": "saved", "name": "quicksave" }])
    );
}

#[test]
fn odds_and_receipts_are_data_too() {
    let mut play = Play::new(CELLAR, "on('damage', function(e) e.multipliers.keen = 1.5 end)");
    let odds = data(play.game.command("/odds cat").odds);
    let attack = &odds[0]["attack"];
    assert_eq!(
        (&attack["distance"], &attack["range"], &attack["dice"]),
        (&json!(10), &json!("optimal"), &json!("1d6"))
    );
    assert_eq!(attack["multipliers"], json!([{ "name": "keen", "times": 1.5 }]));
    assert_eq!(attack["steps"].as_array().unwrap().last().unwrap()["odds"], attack["chance"]);
    assert!(
        odds[1]["attack"].is_null()
            && odds[1]["refusal"].as_str().unwrap().contains("Out of range")
    );

    play.lua("world.bow.ammo_count = 3");
    let receipts = data(play.try_edit(MANIFEST, "'1d6'", "'2d6'").receipts);
    let edited = json!({
        "kind": "edited", "id": "bow", "renamed_from": null, "wounds": 0, "dead": false,
        "fields": [{ "field": "damage", "before": "1d6", "after": "2d6" }],
        "kept": [{ "field": "ammo_count", "value": "3", "in_file": "20" }],
    });
    assert_eq!(receipts, json!([{ "files": [MANIFEST], "changes": [edited] }]));
}
