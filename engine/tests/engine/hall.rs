//! The Main Hall's rules, and what its script can ask of its host.

use varn_engine::hall::{self, Offer, Request};
use varn_engine::sim::Options;
use varn_engine::{Character, Files, Game, WithCharacter};

use crate::support::{Play, example, files, has};

fn with_character(character: &str, seed: u64) -> Play {
    let files = example("main-hall");
    let visited =
        WithCharacter(files.clone(), Some(Character::new("a.toml", character.as_bytes())));
    Play { game: Game::new(visited, seed).unwrap().0, files, opening: String::new() }
}

#[test]
fn a_new_character_is_rolled_within_the_rules() {
    let mut game = Play::of(example("main-hall"), 1);
    game.send("Ada");
    let mut asked = game.send("female");
    for _ in 0..30 {
        assert_eq!(hall::character(&game.game), None);
        let rolled: Vec<i32> =
            asked.split([' ', ',', '.']).filter_map(|word| word.parse().ok()).collect();
        let [hardiness, agility, charisma] = rolled[..3] else { panic!("{asked}") };
        assert!(
            (15..=21).contains(&hardiness)
                && (12..=21).contains(&agility)
                && hardiness + agility + charisma >= 42
        );
        asked = game.send("no");
    }
    game.send("yes");
    let file = hall::character(&game.game).unwrap();
    [
        "name = \"Ada\"",
        "gold = 200",
        "axe = 5, bow = -10, club = 20, spear = 10, sword = 0",
        "sex = \"female\"",
    ]
    .iter()
    .for_each(|line| has(&file, line));
}

#[test]
fn magic_weapons_are_priced_by_their_damage_and_odds() {
    for seed in 0..10 {
        let mut game = with_character("[player]", seed);
        for count in 1..=3 {
            let [most, complexity, value] = ["dice.max(it.damage)", "it.complexity", "it.value"]
                .map(|what| {
                    game.int(&format!("local it = world['magic_weapon#{count}']; say({what})"))
                });
            assert!(
                (10 - 2 * count..=16 - 2 * count).contains(&(most / count))
                    && (-5..=25).contains(&(complexity / 2))
            );
            assert_eq!(value, 5 * ((most * most * most).isqrt() + complexity / 2));
        }
    }
}

#[test]
fn lessons_potions_and_the_bank_cost_what_the_rules_say() {
    let mut game = with_character(
        "[player]\ngold = 10000\nagility = 17\nspells = { blast = 60, speed = 91 }",
        1,
    );
    has(&game.send("learn heal"), "not here");
    game.send("up. learn heal. learn blast");
    assert!((26..=75).contains(&game.int("player.spells.heal")));
    // 60, and a quarter of the 40 that are left, and 1 to 20.
    assert!((71..=90).contains(&game.int("player.spells.blast")));
    has(&game.send("learn speed"), "no more to teach");
    // 17 cubed is 4,913.
    game.send("down. west. improve agility");
    assert_eq!(
        (game.int("player.agility"), game.int("player.gold")),
        (18, 10_000 - 500 - 1000 - 4900)
    );
    has(&game.send("improve agility"), "That costs 5800 gold, and you have 3600.");
    has(&game.send("east. east. deposit 3601"), "The most that you can deposit is 3600.");
    has(&game.send("deposit all. withdraw 600"), "3000 gold in the bank, and 600 in hand");
    has(&game.send("withdraw -5"), "Give a whole sum");
}

#[test]
fn the_script_gets_a_list_hears_the_danger_and_returns_a_choice() {
    let pit = files(
        "title = 'The {Pit}'\ncombat = 'classic'\n[room.pit]\n[monster.ogre]\nlocation = 'pit'\nhardiness = 900\nagility = 30\ncourage = 200\nnatural_damage = '9d9'",
        "",
    );
    let visited = WithCharacter(example("main-hall"), Some(Character::new("a.toml", b"[player]")));
    let (mut game, _) = hall::start(visited, &[Offer::of_adventure("pit", &pit)], 1).unwrap();
    has(&game.command("adventures").text(), "1. The {Pit}\n");
    game.command("embark pit");
    let Some(Request::Assess(id, recipient)) = hall::take_request(&mut game) else {
        panic!("nothing was to be assessed")
    };
    let mut options = Options::default();
    options.runs = 20;
    let told = hall::assess(&mut game, (&id, recipient), Ok(&pit as &dyn Files), &options).text();
    has(&told, "would kill you 100 times in 100");
    has(&told, "nobody has found a way out");
    assert!(hall::take_request(&mut game).is_none());
    game.command("yes");
    assert!(matches!(hall::take_request(&mut game), Some(Request::Depart(id)) if id == "pit"));
    has(
        Play::new("[room.a]", "").fault("/lua game.depart('../elsewhere')").message(),
        "game.adventures()",
    );
}
