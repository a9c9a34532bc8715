//! Items and monsters that have no location, and that nothing brings into the game.

use std::collections::BTreeSet;

use super::Lint;
use crate::diagnostic::Problem;
use crate::model::{Field, Id, key, kinds};

pub fn check(lint: &Lint<'_>) {
    let world = &lint.world;
    let links = |id| {
        [key::BODY, key::CAPTIVE, key::DISGUISES]
            .into_iter()
            .filter_map(move |key| world.get(id, key))
    };
    let mut placed_by_rules: BTreeSet<Id> = lint.each(kinds::THING).flat_map(links).collect();
    placed_by_rules.extend(&lint.model().doors);
    for id in lint.each_in_play(kinds::ITEM | kinds::MONSTER) {
        // A written location is never reported: "none" is deliberate, and an invalid one has its
        // own message.
        let has_place = world.has(id, Field::LOCATION) || lint.is_written(id, Field::LOCATION);
        if !has_place && !placed_by_rules.contains(&id) && !lint.scripts.uses(id) {
            let message =
                format!("`{}` has no location, and nothing brings it into the game", lint.name(id));
            let help = match world.is(id, kinds::WEAPON) {
                true => "give it a `location`, or make it someone's `weapon`",
                false => "give it a `location`, or have a script give it one",
            };
            lint.warn(Problem::NeverOnStage, id, &[], message, help);
        }
    }
}
