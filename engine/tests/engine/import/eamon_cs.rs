//! Eamon CS: locations, categories and macros.

use super::*;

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
