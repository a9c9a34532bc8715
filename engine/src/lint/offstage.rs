//! Items and monsters that have no location, and that nothing brings into the game.

use std::collections::BTreeSet;

use super::Lint;
use crate::diagnostic::Problem;
use crate::model::field::Type;
use crate::model::{Field, Id, Value, key, kinds};

pub fn check(lint: &Lint<'_>) {
    let world = &lint.world;
    let links = |id| {
        [key::BODY, key::CAPTIVE, key::DISGUISES]
            .into_iter()
            .filter_map(move |key| world.get(id, key))
    };
    let mut placed_by_rules: BTreeSet<Id> = lint.each(kinds::THING).flat_map(links).collect();
    placed_by_rules.extend(&lint.model().doors);
    placed_by_rules.extend(
        lint.each(kinds::MONSTER)
            .flat_map(|who| world.get(who, key::ROUTINE).members())
            .filter_map(Value::id),
    );
    // An author's own reference, such as a loot table's item, is there for a script to follow.
    let schema = lint.model().schema();
    for field in schema.fields().filter(|&field| {
        schema.custom(field).is_some_and(|custom| matches!(custom.ty, Type::Ref(_)))
    }) {
        let values = lint.model().iter().map(|(_, record)| record.value(field));
        placed_by_rules
            .extend(values.flat_map(|value| value.members().chain([value])).filter_map(Value::id));
    }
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
            let table = lint.span(id, &[]).filter(|span| span.source.is_csv());
            let catalogue = table.map(|span| format!("; if this table is a list to pick from, put catalogues = [\"{}\"] at the top of adventure.toml", super::catalogues::name_of(&span.source)));
            let help = help.to_owned() + &catalogue.unwrap_or_default();
            lint.warn(Problem::NeverOnStage, id, &[], message, help);
        }
    }
}
