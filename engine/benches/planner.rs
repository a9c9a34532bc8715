//! How the planner fares against walking up and striking, what a plan costs, and where walls pay.
//!
//! `cargo bench --bench planner`. The tests play the same fights on fewer seeds.
#![allow(clippy::unwrap_used, reason = "a broken trial should stop the benchmark")]

use std::time::Instant;

#[path = "../tests/engine/tactical/trials.rs"]
mod trials;

use trials::{Enemies, Ground, MATCHUPS, Policy};

const FIGHTS: u64 = 2000;

fn main() {
    println!("Wins in {FIGHTS} fights each, against monsters that plan:");
    for (name, tables) in MATCHUPS {
        let [plain, planned] = [Policy::WalkUp, Policy::Planner]
            .map(|policy| trials::duel_wins(tables, policy, FIGHTS));
        println!("  {name}: walking up {plain:.1}%, planner {planned:.1}%");
    }
    println!("Wins in {FIGHTS} fights each, in the warrens' granary:");
    for enemies in [Enemies::Pack, Enemies::Single] {
        let grounds = [Ground::Wall, Ground::Floor, Ground::FloorWithRoundAttack];
        let [wall, floor, swinging] =
            grounds.map(|ground| trials::granary_wins(enemies, ground, FIGHTS));
        println!(
            "  {enemies:?}: at the wall {wall:.1}%, in the open {floor:.1}%, there with round attacks {swinging:.1}%"
        );
    }
    let mut game = trials::crowded_field(1);
    let [plan, bare] = ["plan", "parry"].map(|command| {
        let began = Instant::now();
        (0..2000).for_each(|_| drop(game.command(command)));
        began.elapsed() / 2000
    });
    println!(
        "PLAN among twelve combatants: {plan:.0?}, {:.1} times a command that only asks ({bare:.0?})",
        plan.div_duration_f64(bare)
    );
}
