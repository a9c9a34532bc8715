//! The bare loop: the same duel with only the hit roll, the damage dice and armour.

use std::hint::black_box;

use rand::RngExt;
use rand_pcg::Pcg32;

#[derive(Clone, Copy)]
struct Duellist {
    health: i32,
    odds: i32,
    dice: i32,
    sides: i32,
    armor: i32,
}

/// Gives the blows struck.
pub fn duels(count: u64) -> u64 {
    let player = Duellist { health: 24, odds: 54, dice: 1, sides: 8, armor: 1 };
    let fresh = black_box([player, Duellist { odds: 46, ..player }]);
    let mut dice = Pcg32::new(black_box(1), 1);
    let mut blows = 0;
    for _ in 0..count {
        let [mut attacker, mut defender] = fresh;
        while attacker.health > 0 {
            blows += 1;
            if dice.random_range(1..=100) <= attacker.odds {
                let rolled: i32 =
                    (0..attacker.dice).map(|_| dice.random_range(1..=attacker.sides)).sum();
                defender.health -= (rolled - defender.armor).max(0);
            }
            (attacker, defender) = (defender, attacker);
        }
    }
    blows
}
