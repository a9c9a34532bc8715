//! No line panics, and what is refused takes no time.

use proptest::prelude::*;

use crate::support::{Play, property_config};
use crate::world::hall;

const WORDS: &str = "get take drop put give open close light eat drink wear remove read use free \
    request ask say attack go look x flee parry hint set pick again yes no n s up out all except but \
    it them him me and then in on under from to with of off the a key brass iron box lamp pie monk \
    salt épée hands second 0 2 -1 99999999999 1.5 . , ; \" ' - 。 \u{301} ß";

/// The starts of the replies to what was not understood, or not done.
const REFUSALS: [&str; 10] = [
    "I do not know",
    "I understood",
    "I am not sure",
    "You see no \"",
    "You cannot",
    "You do not",
    "Which do you mean",
    "There is no",
    "Say more",
    "Type a command",
];

fn busy_room() -> Play {
    hall(
        "player.gold = 9
        item.brass_key = { HERE }
        item.iron_key = { HELD }
        item.box = { HERE, container = ['in', 'on', 'under'], key = 'iron_key' }
        item.lamp = { HELD, light = true, fuel = 3 }
        item.pie = { location = 'box', edible = true }
        item.salt = { HERE, name = 'salt and pepper', wear = 'clothing' }
        weapon.epee = { HERE, name = 'épée', type = 'sword', damage = 1 }
        monster.monk = { HERE, NEUTRAL, fights = false }",
    )
}

fn line() -> impl Strategy<Value = String> {
    let words: Vec<&str> = WORDS.split_whitespace().collect();
    let verb = prop::sample::select(words[..27].to_vec());
    let rest = prop::collection::vec(prop::sample::select(words), 0..6);
    prop_oneof![
        4 => (verb, rest.clone()).prop_map(|(verb, rest)| format!("{verb} {}", rest.join(" "))),
        1 => rest.prop_map(|words| words.concat()),
        1 => "(get |say |save |go )?[^/]{0,12}",
    ]
}

proptest! {
    #![proptest_config(property_config(40))]

    #[test]
    fn no_line_panics_or_takes_time_when_refused(lines in prop::collection::vec(line(), 50)) {
        let mut play = busy_room();
        for line in lines {
            let before = play.game.turn();
            let said = play.send(&line);
            prop_assert!(!said.is_empty(), "no reply to {line:?}");
            if said.lines().all(|said| REFUSALS.iter().any(|start| said.starts_with(start))) {
                prop_assert_eq!(play.game.turn(), before, "{}: {}", line, said);
            }
        }
    }
}

#[test]
fn the_longest_lines_are_answered() {
    let mut play = busy_room();
    for filler in ["key ", "key, ", "in ", "to monk ", "all but ", "a, "] {
        for verb in ["put", "give"] {
            let line = format!("{verb} {}frob", filler.repeat(980 / filler.len()));
            assert!(!play.at_once(&line, "").is_empty());
        }
    }
}
