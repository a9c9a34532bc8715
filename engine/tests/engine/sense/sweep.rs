//! General properties, over many small fights.

use proptest::prelude::*;

use super::*;
use crate::support::property_config;

const ROUNDS: usize = 12;

fn of<T: Clone + std::fmt::Debug + 'static>(options: &[T]) -> impl Strategy<Value = T> + use<T> {
    prop::sample::select(options.to_vec())
}

/// One to three weapons in any order, and the Lua that gives them their dice.
fn kit() -> impl Strategy<Value = (Vec<&'static str>, String)> {
    let weapons = prop::sample::subsequence(vec!["axe", "spear", "sword", "bow"], 1..=3);
    let with_bow = (weapons, any::<bool>()).prop_map(|(mut weapons, has_bow)| {
        weapons.extend((has_bow && !weapons.contains(&"bow")).then_some("bow"));
        weapons
    });
    (with_bow.prop_shuffle(), prop::collection::vec(of(&["1d4", "1d6", "1d8", "2d6"]), 4)).prop_map(
        |(weapons, dice)| {
            let set = |(weapon, dice)| format!("world.{weapon}.damage = '{dice}' ");
            let lua = weapons.iter().zip(dice).map(set).collect();
            (weapons, lua)
        },
    )
}

/// A room's length, two different positions in it, and its walls.
fn room() -> impl Strategy<Value = (i32, [i32; 2], String)> {
    of(&[2, 4, 6, 10, 20, 40]).prop_flat_map(|length| {
        (0..=length, 1..=length, prop::option::of(0..=length)).prop_map(move |(at, apart, wall)| {
            let walls = wall.map_or(String::new(), |to| {
                format!("open_space = true\nroom.hall.walls = [{{ from = 0, to = {to} }}]\n")
            });
            (length, [at, (at + apart) % (length + 1)], walls)
        })
    })
}

/// Whether a weapon is taken up again within two turns of being put away.
fn changes_back(first: &str, done: &[String]) -> bool {
    let mut held = vec![(0, first)];
    for (round, turn) in done.iter().enumerate() {
        held.extend(turn.split(' ').filter_map(|act| Some((round, act.strip_prefix('+')?))));
    }
    held.windows(3).any(|three| three[0].1 == three[2].1 && three[2].0 - three[1].0 <= 2)
}

fn strikes(turn: &str) -> bool {
    turn.split(' ').any(|act| act != "-" && !act.starts_with('+'))
}

proptest! {
    #![proptest_config(property_config(60))]

    /// The player stands still, so nothing gives cause for a change back.
    #[test]
    fn a_monster_settles_on_a_weapon_and_strikes(
        combat in of(&["enhanced", "tactical"]),
        (weapons, dice) in kit(),
        (length, positions, more) in room(),
        rearm in of(&["best_for_range", "best_for_range", "strongest", "none"]),
        travel in of(&["maintain", "maintain", "close"]),
        seed in 0..1000u64,
    ) {
        let held = weapons[weapons.len() - 1];
        // A failed travel roll can cost it a turn.
        let odds = if combat == "tactical" { 100 } else { 70 };
        let orc = &format!(
            "weapon = '{held}'\nrearm_code = '{rearm}'\ntravel_code = '{travel}'\ntravel_odds = {odds}"
        );
        let setup = Setup { combat, length, positions, orc, more: &more, seed, ..ENHANCED };
        let mut play = setup.after(&format!("{dice}{}", arm("orc", &weapons)));
        let done = turns(&mut play, "wait", 2 * ROUNDS, "orc");
        prop_assert!(!changes_back(held, &done), "{done:?}");
        prop_assert!(done.concat().matches('+').count() <= 2, "{done:?}");
        // Under `enhanced` the rules have an archer idle if it may not change weapon.
        if combat == "tactical" {
            prop_assert!(done[3..].iter().all(|turn| strikes(turn)), "{done:?}");
        } else if rearm != "none" {
            prop_assert!(done[ROUNDS..].iter().any(|turn| strikes(turn)), "{done:?}");
        }
    }

    /// The enemy fights back, with one weapon or none.
    #[test]
    fn attack_strikes_every_turn_and_never_changes_back(
        (weapons, dice) in kit(),
        (length, positions, more) in room(),
        theirs in of(&["", "weapon = 'maul'", "weapon = 'pike'", "weapon = 'sling'"]),
        travel in of(&["maintain", "maintain", "close", "none"]),
        seed in 0..1000u64,
    ) {
        let has_walls = !more.is_empty();
        let more = &format!("{more}weapon.pike.like = 'spear'\nweapon.sling.like = 'bow'");
        let orc = &format!("{theirs}\ntravel_code = '{travel}'");
        let setup = Setup { length, positions, orc, more, seed, ..TACTICAL };
        let mut play = setup.after(&format!("{dice}{}", arm("player", &weapons)));
        let done = turns(&mut play, "attack", ROUNDS, "player");
        // The first change may be to a bow, for a shot at an enemy that then arrives.
        let first = done[0].strip_prefix('+').and_then(|turn| turn.split(' ').next());
        let held = first.unwrap_or(weapons[weapons.len() - 1]);
        // An enemy that goes in and out of a corridor gives cause.
        let rest = &done[usize::from(first.is_some())..];
        prop_assert!(has_walls || !changes_back(held, rest), "{done:?}");
        prop_assert!(done.concat().matches('+').count() <= 3, "{done:?}");
        prop_assert!(done[2..].iter().all(|turn| strikes(turn)), "{done:?}");
    }
}
