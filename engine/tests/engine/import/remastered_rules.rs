//! Imported records play as Eamon Remastered's own rules have them.

use super::*;

fn row(model: &'static str, mut base: Json, fields: Json) -> (&'static str, Json) {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    (model, base)
}

/// Artifact 1 in the first room, unless `fields` says otherwise.
fn artifact(fields: Json) -> (&'static str, Json) {
    row("artifact", json!({ "artifact_id": 1, "room_id": 1 }), fields)
}

/// Monster 1, a troll in the first room, unless `fields` says otherwise.
fn monster(fields: Json) -> (&'static str, Json) {
    let base =
        json!({ "monster_id": 1, "name": "troll", "hardiness": 10, "agility": 10, "room_id": 1 });
    row("monster", base, fields)
}

/// A club that monster 1 carries.
fn club(number: i64, name: &str, dice: i64, sides: i64) -> (&'static str, Json) {
    artifact(json!({
        "artifact_id": number, "name": name, "type": 2, "weapon_type": 3,
        "dice": dice, "sides": sides, "monster_id": 1,
    }))
}

#[track_caller]
fn play(rows: &[(&str, Json)]) -> Play {
    played(&remastered(rows)).1
}

#[test]
fn food_and_drink_need_no_opening() {
    for (sort, line) in [(9, "eat ration"), (6, "drink ration")] {
        let ration = json!({ "name": "ration", "type": sort, "quantity": 2, "is_open": false });
        let mut play = play(&[artifact(ration)]);
        play.send(line);
        assert_eq!(play.int("world.ration.servings"), 1, "{line}");
    }
}

#[test]
fn an_effect_shows_at_the_first_open_and_only_a_door_can_also_be_read() {
    for (sort, can_be_read) in [(4, false), (8, true)] {
        let mut play = play(&[
            artifact(json!({ "name": "lid", "type": sort, "is_open": false, "effect_id": 1 })),
            ("effect", json!({ "effect_id": 1, "text": "Dust rises." })),
            (
                "roomexit",
                json!({ "room_from": 101, "direction": "n", "room_to": 2, "door_id": (sort == 8).then_some(1) }),
            ),
        ]);
        assert_eq!(play.send("read lid").contains("Dust rises."), can_be_read);
        has(&play.send("open lid"), "Dust rises.");
        let again = play.send("close lid. open lid");
        has(&again, "You open");
        lacks(&again, "Dust rises.");
    }
}

#[test]
fn hardiness_stops_open_only_with_key_0_and_always_allows_smashing() {
    for sort in [4, 8] {
        for (key, opens) in [(json!(null), true), (json!(0), false), (json!(-1), false)] {
            let rows = [artifact(
                json!({ "name": "chest", "type": sort, "is_open": false, "hardiness": 20, "key_id": key }),
            )];
            let mut opener = play(&rows);
            opener.send("open chest");
            holds(&mut opener, &[&format!("world.chest.open == {opens}")]);

            let mut smasher = play(&rows);
            smasher.lua("player.weapon.damage = 20");
            smasher.send("attack chest");
            holds(&mut smasher, &["world.chest.open"]);
        }
    }
}

#[test]
fn a_guard_keeps_any_artifact_while_it_is_in_the_room() {
    let mut play = play(&[
        artifact(json!({ "name": "gem", "type": 1, "guard_id": 1 })),
        artifact(
            json!({ "artifact_id": 2, "name": "urn", "type": 4, "is_open": true, "weight": -999 }),
        ),
        artifact(
            json!({ "artifact_id": 3, "name": "coins", "type": 0, "container_id": 2, "guard_id": 1 }),
        ),
        monster(json!({ "name": "dragon", "friendliness": "neutral" })),
    ]);
    for line in ["get gem", "get coins from urn"] {
        has(&play.send(line), "dragon will not let you");
    }
    play.send("get all");
    holds(&mut play, &["world.gem.location == player.room and world.coins.location == world.urn"]);
    play.lua("world.dragon.location = world.loft");
    play.send("get all");
    holds(&mut play, &["world.gem.location == player and world.coins.location == player"]);
}

#[test]
fn a_lone_monster_readies_its_best_weapon_whatever_its_weapon_id() {
    for weapon_id in [json!(0), json!(null), json!(-1), json!(1), json!(2), json!(3)] {
        // By dice × sides the last two tie, though the cudgel does more on average.
        let mut play = play(&[
            club(1, "stick", 2, 3),
            club(2, "club", 1, 8),
            club(3, "cudgel", 2, 4),
            monster(json!({ "weapon_id": weapon_id })),
        ]);
        holds(&mut play, &["world.troll.weapon == world.club", "#world.troll.contents == 3"]);
    }
}

#[test]
fn the_weapon_that_a_monster_names_is_carried_even_if_it_readies_another() {
    let stick =
        artifact(json!({ "name": "stick", "type": 2, "weapon_type": 3, "dice": 1, "sides": 2 }));
    let mut rows = vec![stick, club(2, "club", 1, 8), monster(json!({ "weapon_id": 1 }))];
    holds(
        &mut play(&rows),
        &["world.troll.weapon == world.club", "world.stick.location == world.troll"],
    );
    rows.push(monster(json!({ "monster_id": 2, "name": "imp", "weapon_id": 1 })));
    holds(
        &mut play(&rows),
        &["world.troll.weapon == world.club", "world.imp.weapon == world.stick"],
    );
}

#[test]
fn a_group_keeps_the_weapon_that_it_names() {
    let rows = [
        club(1, "stick", 1, 2),
        club(2, "club", 1, 8),
        monster(json!({ "count": 2, "weapon_id": 1 })),
    ];
    holds(&mut play(&rows), &["world.troll.weapon == world.stick"]);
}

#[test]
fn weapon_odds_count_in_full_up_to_30_and_have_no_lower_limit() {
    let chance = |weapon_odds: i64| {
        let mace = json!({ "name": "mace", "type": 2, "weapon_type": 3, "dice": 1, "sides": 8, "weapon_odds": weapon_odds });
        let troll = json!({ "weapon_id": 1, "agility": 17, "attack_odds": 66 });
        play(&[artifact(mace), monster(troll)]).int("(combat.odds(world.troll, player))")
    };
    // The troll's 66, less 2 for the player's lead in agility, plus 2 for the player's armour.
    for (weapon_odds, added) in [(0, 0), (20, 20), (-15, -15), (27, 27), (85, 30), (-60, -60)] {
        assert_eq!(chance(weapon_odds), 66 + added, "{weapon_odds}");
    }
}

#[test]
fn get_all_passes_over_what_is_marked_so() {
    let mut play = play(&[
        artifact(json!({ "name": "dead rat", "type": 13, "get_all": false })),
        artifact(json!({ "artifact_id": 2, "name": "gem", "get_all": true })),
    ]);
    play.send("get all");
    holds(&mut play, &["world.dead_rat.location == player.room and world.gem.location == player"]);
    play.send("get dead rat");
    holds(&mut play, &["world.dead_rat.location == player"]);
}
