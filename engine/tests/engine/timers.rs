//! Timers, against a plain list that counts each one down.

use proptest::prelude::*;

use crate::support::{Play, property_config};

const SCRIPT: &str = "on('ring', function(e) say('Ring ' .. e.value) end)
    command('wind {number} for {number}', function(name, turns) after(turns, 'ring', name) end)";

proptest! {
    #![proptest_config(property_config(16))]

    #[test]
    fn they_ring_when_due_and_oldest_first(steps in prop::collection::vec((0..6, 1..5u32, 1..4u32), 1..40)) {
        let mut play = Play::new("room.hall = {}", SCRIPT);
        let mut waiting: Vec<(u32, u32)> = Vec::new();
        for (step, name, turns) in steps {
            let line = match step {
                0 => {
                    play.lua(&format!("after({turns}, 'ring', {name})"));
                    waiting.push((name, turns));
                    continue;
                }
                1 => {
                    play.lua(&format!("game.cancel('ring', {name})"));
                    waiting.retain(|timer| timer.0 != name);
                    continue;
                }
                // The turn in which a timer is set does not count.
                2 => {
                    waiting.push((name, turns + 1));
                    format!("wind {name} for {turns}")
                }
                3 => "save. restore. wait".into(),
                _ => "wait".into(),
            };
            waiting.iter_mut().for_each(|timer| timer.1 -= 1);
            let due: Vec<String> =
                waiting.extract_if(.., |timer| timer.1 == 0).map(|timer| format!("Ring {}", timer.0)).collect();
            for _ in 0..2 {
                let reply = play.send(&line);
                prop_assert_eq!(reply.lines().filter(|line| line.starts_with("Ring")).collect::<Vec<_>>(), due.clone());
                play.send("undo");
            }
            play.send(&line);
        }
    }
}
