use std::collections::BTreeSet;

use super::hall;
use crate::support::{Play, lacks};
use varn_engine::Ending;

fn porch(things: &str) -> Play {
    hall(&format!("room.hall.exits.out = {{ to = '@exit', confirm = true }}\n{things}"))
}

#[test]
fn leaving_asks_first_and_ends_the_game() {
    let mut play = porch("");
    play.at_once("out", "Leave the adventure?");
    play.at_once("no", "Very well");
    assert_eq!(play.game.ending(), None);
    play.send("out");
    play.does("yes", "You have won");
    assert_eq!(play.game.ending(), Some(Ending::Won));
    play.at_once("north", "The game is over");
}

#[test]
fn treasure_sells_at_the_haggled_rate() {
    for charisma in [1, 12, 24] {
        let toml = format!(
            "player.charisma = {charisma}
            room.hall.exits.out = '@exit'
            item.gem = {{ location = 'player', value = 1000 }}"
        );
        let price = |roll: i32| {
            let charm = (charisma + roll - 6).clamp(1, 24);
            (1000.0 / (0.70 + 0.60 * f64::from(24 - charm) / 23.0) + 0.5).floor() as i64
        };
        let paid = |seed| {
            let mut play = Play::seeded(&toml, "", seed);
            play.send("out");
            play.int("player.gold")
        };
        let (possible, paid): (BTreeSet<_>, BTreeSet<_>) =
            ((1..=11).map(price).collect(), (0..12).map(paid).collect());
        assert!(paid.is_subset(&possible) && paid.len() > 2, "{paid:?} of {possible:?}");
    }
}

#[test]
fn money_pays_face_value_and_worn_armour_and_weapons_are_kept() {
    let mut play = porch(
        "player.gold = 5
        item.sack = { HELD, container = 'in', open = false }
        item.coins = { location = 'sack', money = true, value = 123 }
        weapon.axe = { location = 'sack', type = 'axe', damage = 1, value = 50 }
        item.mail = { HELD, wear = 'chain', worn = true, value = 50 }
        item.targe = { HELD, wear = 'shield', worn = true, value = 50 }
        item.jerkin = { HELD, wear = 'leather' }
        item.hat = { HELD, wear = 'clothing', worn = true }",
    );
    play.send("out");
    play.does("y", "brings 123 gold, and you now have 128");
    assert_eq!(["axe", "mail", "targe"].map(|id| play.place_of(id)), ["player"; 3]);
    assert_eq!(["coins", "jerkin", "hat"].map(|id| play.place_of(id)), ["nil"; 3]);
}

#[test]
fn the_player_chooses_which_weapons_to_sell_down_to_four() {
    let names = ["axe", "club", "dirk", "flail", "mace", "pike"];
    let weapon =
        |name| format!("weapon.{name} = {{ HELD, type = 'axe', damage = 1, value = 10 }}\n");
    let mut play = porch(&names.map(weapon).concat());
    play.send("out");
    play.at_once("yes", "6. pike");
    play.at_once("7", "from 1 to 6");
    lacks(&play.at_once("dirk", "5. pike"), "dirk");
    play.does("1", "The axe fetches");
    assert_eq!(
        names.map(|id| play.place_of(id) == "player"),
        [false, true, false, true, true, true]
    );
}

#[test]
fn an_adventure_can_do_without_the_sale() {
    let mut play = porch("sell_treasure = false\nitem.gem = { HELD, value = 100 }");
    play.send("out");
    lacks(&play.does("yes", "You have won"), "gold");
    assert_eq!(play.place_of("gem"), "player");
}
