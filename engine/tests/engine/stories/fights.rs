//! The words of a fight.

use varn_engine::Game;

use super::play;
use crate::support::{files, has, lacks};

/// Nobody misses, and no hit is critical.
const SURE: &str = r#"
    rules = { min_odds = 100, max_odds = 100, critical_odds = 0 }
    player = { hardiness = 1000, natural_damage = 1 }
    room.pit.length = 50
"#;

fn monster(id: &str, fields: &str) -> String {
    format!(
        "monster.{id} = {{ location = 'pit', hardiness = 500, agility = 5, courage = 200, {fields} }}\n"
    )
}

#[test]
fn a_round_is_one_paragraph_whose_words_suit_the_attacker_and_do_not_repeat() {
    let mut game =
        play(&(SURE.to_owned() + &monster("grey_wolf", "position = 0, natural_damage = 1")), "");
    let mut last = String::new();
    for _ in 0..20 {
        let reply = game.send("attack");
        assert_eq!(reply.lines().count(), 1, "{reply}");
        let bite = reply.split(". ").find(|sentence| sentence.contains(" you")).unwrap().to_owned();
        assert!(
            ["bites", "nips", "teeth", "tooth", "bite"].iter().any(|word| bite.contains(word)),
            "{bite}"
        );
        assert_ne!(bite, std::mem::replace(&mut last, bite.clone()));
    }
}

#[test]
fn words_follow_the_weapon_the_range_and_the_force() {
    let archer = |position| {
        let toml =
            SURE.to_owned() + "weapon.bow = { type = 'bow', damage = 400, far_damage = 1 }\n";
        play(
            &(toml
                + &monster(
                    "archer",
                    &format!("position = {position}, weapon = 'bow', travel_code = 'none'"),
                )),
            "",
        )
        .send("wait")
    };
    has(&archer(20), "an arrow");
    assert!(
        ["From far off, the archer", "At long range, the archer"]
            .iter()
            .any(|start| archer(50).contains(start))
    );
    let texts =
        "fight_text = { light = 'Tap.', hit = 'Hit.', heavy = 'Crash!', kill = 'The end.' }";
    for (damage, wanted) in
        [("200", "Hit (200)."), ("400", "Crash (400)!"), ("1000", "The end (1000).")]
    {
        has(
            &play(
                &(SURE.to_owned()
                    + &monster(
                        "ogre",
                        &format!("position = 0, natural_damage = {damage}, {texts}"),
                    )),
                "",
            )
            .send("wait"),
            wanted,
        );
    }
    let mut game = play(
        &(SURE.to_owned()
            + &monster("ogre", &format!("position = 0, natural_damage = '1d10', {texts}"))),
        "",
    );
    for _ in 0..20 {
        let reply = game.game.command("wait");
        let damage = reply.events.iter().find(|event| event.kind == "hit_unarmed").unwrap().details
            ["damage"]
            .as_i64()
            .unwrap();
        has(&reply.text(), if damage <= 5 { "Tap (" } else { "Hit (" });
    }
}

#[test]
fn like_blows_are_one_sentence_and_each_is_still_an_event() {
    let mut game = play(
        &(SURE.to_owned() + &monster("rat", "position = 0, count = 3, natural_damage = 2")),
        "",
    );
    let reply = game.game.command("wait");
    assert_eq!(reply.events.iter().filter(|event| event.kind == "hit_unarmed").count(), 3);
    let text = reply.text();
    assert!(
        text.starts_with("You wait.\nThe rats ")
            && text.contains(" three times, and ")
            && text.contains(" every time (2, 2, 2)."),
        "{text}"
    );
}

#[test]
fn numbers_are_shown_to_authors_and_to_players_who_ask() {
    let toml = format!("format = 2\n{SURE}{}", monster("orc", "position = 0, natural_damage = 7"));
    let (mut game, _) = Game::for_players(files(&toml, ""), 1).unwrap();
    lacks(&game.command("wait").text(), "7");
    game.command("set shownumbers on");
    has(&game.command("wait").text(), "(7)");
    let (mut game, _) = Game::new(files(&toml, ""), 1).unwrap();
    has(&game.command("wait").text(), "(7)");
}

#[test]
fn resistance_is_told_after_the_blow_and_a_reworded_message_still_counts() {
    let toml = format!(
        "damage_types = ['fire']\n{SURE}{}",
        monster("imp", "position = 0, fights = false, damage_taken.fire = 2")
    )
    .replace("natural_damage = 1", "natural_damage = 1, natural_damage_type = 'fire'");
    has(&play(&toml, "").send("attack"), "(2). The imp is vulnerable to fire.");
    has(
        &play(&format!("messages.hit_unarmed = 'Pow.'\n{toml}"), "").send("attack"),
        "Pow. The imp is vulnerable to fire.",
    );
}

/// The same fight in both formats, so the words have taken nothing from the dice.
#[test]
fn the_words_change_no_roll() {
    let toml = "combat = 'classic'\nplayer.hardiness = 300\nroom.pit = {}\n".to_owned()
        + &monster("wolf", "attacks = 2");
    let wounds = |format: i32| {
        let mut game = crate::support::Play::new(&format!("format = {format}\n{toml}"), "");
        (0..30).map(|_| game.game.command("attack").events).collect::<Vec<_>>()
    };
    assert_eq!(wounds(1), wounds(2));
}

#[test]
fn a_name_is_not_said_over_and_over() {
    let texts = "fight_text.hit = '{Attacker} hits {defender}.'";
    let toml = SURE.replace(
        "natural_damage = 1",
        "natural_damage = 200, fight_text.hit = 'You hit {defender}.'",
    );
    let round = |fields: &str| {
        play(
            &(toml.clone()
                + &monster("hag", &format!("position = 0, natural_damage = 1, {texts}, {fields}"))),
            "",
        )
        .send("attack")
    };
    for (fields, subject) in [("pronoun = 'she'", "she"), ("", "the hag")] {
        let round = round(fields).replace(" now,", ",");
        assert!(
            round.starts_with("You hit the hag (200). ")
                && round.contains(&format!(", {subject} hits you (1).")),
            "{round}"
        );
    }
}
