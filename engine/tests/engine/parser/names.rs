use super::{among, gets};
use crate::world::hall;

#[test]
fn articles_case_and_spacing_do_not_matter() {
    let mut play = among(&["apple"]);
    for line in [
        "get the apple",
        "GET AN APPLE",
        "  take \t some   Apple! ",
        "pick up a apple",
        "pick the apple up",
    ] {
        gets(&mut play, line, &[0]);
    }
}

#[test]
fn any_words_of_a_name_will_do_and_so_will_a_beginning_or_an_end() {
    let mut play = among(&["old brass key", "iron key", "TrollsFire"]);
    for words in ["brass key", "old key", "brass", "bra k"] {
        gets(&mut play, &format!("get {words}"), &[0]);
    }
    for words in ["troll", "fire", "trolls fire"] {
        gets(&mut play, &format!("get {words}"), &[2]);
    }
    play.at_once("get old iron key", "You see no \"old iron key\"");
}

#[test]
fn synonyms_name_a_thing_and_mix_with_its_adjectives() {
    let mut play = hall("item.t0 = { HERE, name = 'brass lantern', synonyms = ['lamp'] }");
    gets(&mut play, "get lamp", &[0]);
    gets(&mut play, "grab brass lamp", &[0]);
}

#[test]
fn an_exact_name_beats_a_longer_one() {
    let mut play = among(&["key ring", "keystone", "rusty key", "key"]);
    gets(&mut play, "get key", &[3]);
    gets(&mut play, "get key ring", &[0]);
    gets(&mut play, "get key, key ring", &[0, 3]);
}

#[test]
fn accents_apostrophes_and_hyphens_may_be_typed_or_left_out() {
    let mut play = among(&["épée", "miner's pick", "fire-axe", "Straße map"]);
    let spellings = [
        &["épée", "EPEE", "e\u{301}pe\u{301}e"][..],
        &["miner's pick", "miner’s pick", "miners pick", "miner pick"],
        &["fire-axe", "fire axe", "fireaxe", "axe"],
        &["straße", "strasse map"],
    ];
    for (place, spellings) in spellings.iter().enumerate() {
        spellings.iter().for_each(|name| gets(&mut play, &format!("get {name}"), &[place]));
    }
}

#[test]
fn names_in_other_scripts_work() {
    let mut play = among(&["ржавый меч", "魔法の剣", "ξίφος", "سيف", "검"]);
    for (place, name) in ["МЕЧ", "魔法の剣", "ΞΙΦΟΣ", "سيف", "검"].iter().enumerate()
    {
        gets(&mut play, &format!("get {name}"), &[place]);
    }
}

#[test]
fn names_may_hold_the_parsers_own_words() {
    let names = [
        "salt and pepper",
        "salt",
        "Mr. West",
        "now and then",
        "all seeing eye",
        "letter from home",
        "hit and run",
    ];
    let mut play = among(&names);
    for (place, name) in names.iter().enumerate() {
        gets(&mut play, &format!("get {name}"), &[place]);
    }
    gets(&mut play, "get salt and salt and pepper", &[0, 1]);
    let mut play = hall(
        "item.ship = { HELD, name = 'ship in a bottle' }\nitem.box = { HERE, name = 'jack in the box', container = 'in' }",
    );
    play.does("put ship in a bottle in jack in the box", "You put");
    assert_eq!(play.place_of("ship"), "box");
}

#[test]
fn the_verb_settles_which_is_meant_where_it_can() {
    let mut play = hall(
        "item.a = { HELD, name = 'red apple' }\nitem.b = { HERE, name = 'wax apple' }\nitem.c = { HELD, name = 'ripe pear', edible = true }\nitem.d = { HELD, name = 'wax pear' }",
    );
    play.does("get apple", "wax apple");
    play.does("eat pear", "ripe pear");
}

#[test]
fn things_with_one_name_need_no_question_and_can_be_counted() {
    let mut play = among(&["coin", "coin"]);
    gets(&mut play, "get coin", &[0]);
    gets(&mut play, "get second coin", &[1]);
    gets(&mut play, "get coin 2", &[1]);
}

#[test]
fn a_verb_may_be_shortened_while_it_stays_clear() {
    let mut play = among(&["vase"]);
    play.does("exa vase", "nothing special");
    play.at_once("inv", "carrying nothing");
    play.at_once("dr vase", "\"dr\" could be DRINK or DROP");
    play.does("nor", "Yard");
}

#[test]
fn tab_offers_verbs_and_what_is_in_sight_and_no_secrets() {
    let play = crate::world::scripted(
        "item.a = { HERE, name = 'the épée', synonyms = 'foil' }
        item.b = { HELD, name = 'ржавый' }
        item.niche = { HERE, hidden = true, container = 'on' }
        item.idol.location = 'niche'
        item.far.location = 'yard'
        monster.monk = { HERE, NEUTRAL }",
        "command('pray', function() end)",
    );
    let words = play.game.vocabulary();
    assert_eq!(words.nouns, ["epee", "foil", "monk", "north", "épée", "ржавый"]);
    for verb in ["examine", "north", "pray", "/odds"] {
        assert!(words.verbs.iter().any(|offered| offered == verb), "{verb}");
    }
}
