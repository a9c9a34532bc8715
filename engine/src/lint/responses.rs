//! Entries of `responses` that no command of the player's can bring up.

use super::Lint;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::how_to_move;
use crate::model::{Field, Id, Side, Slot as Role, Verb, key, kinds};
use crate::parser::{Rule, Slot, built_in_rules};
use crate::rules::{Action, responses, story};

pub fn check(lint: &Lint<'_>) {
    for id in lint.each(kinds::ANY).filter(|&id| lint.is_written(id, Field::RESPONSES)) {
        let node = lint
            .subject
            .origins
            .of(id)
            .filter(|origin| origin.owns(Field::RESPONSES))
            .and_then(|origin| origin.node(Field::RESPONSES));
        for entry in node.and_then(|node| node.entries()).unwrap_or_default() {
            let Some(verb) = Verb::named(entry.name()) else { continue };
            let message = |why: &str| {
                format!(
                    "the response of `{}` to `{}` is never shown, since {why}",
                    lint.name(id),
                    verb.name()
                )
            };
            let problem = match why_unused(lint, id, verb) {
                _ if verb.since() > lint.model().format => Diagnostic::new(
                    Problem::NeedsNewerFormat,
                    message("this format lacks that verb"),
                    how_to_move(verb.since()),
                ),
                Some((why, help)) => Diagnostic::new(Problem::UnusedResponse, message(why), help),
                None => continue,
            };
            lint.report(
                &[id],
                problem.at(entry.key_span.as_ref().or(lint.span(id, &[Field::RESPONSES]))),
            );
        }
    }
}

/// The reason, and the repair.
fn why_unused(lint: &Lint<'_>, id: Id, verb: Verb) -> Option<(&'static str, &'static str)> {
    let world = &lint.world;
    let mut rules = built_in_rules()
        .iter()
        .filter(|rule| rule.verb() == Some(verb) && rule.formats.contains(&world.model.format));
    if world.is(id, kinds::ADVENTURE) {
        return None;
    }
    if world.is(id, kinds::ROOM) {
        let needs_a_thing = |rule: &Rule| rule.slots().any(|slot| slot.role().is_some());
        return match verb {
            Verb::Examine => Some((
                "looking at a room shows its description",
                "put the text in `description`, or in `scenery`",
            )),
            _ if world.has(id, Field::SCENERY) || !rules.all(needs_a_thing) => None,
            _ => Some((
                "that is always done to a thing",
                "give the response to that thing, or give the room `scenery`",
            )),
        };
    }
    let is_creature = world.is(id, kinds::CREATURE);
    let can_name = |slot: Slot| match slot {
        _ if !slot.role().is_some_and(|role| responses::answers_as(verb, role)) => false,
        Slot::Monster => is_creature,
        Slot::Item | Slot::Held | Slot::Garments | Slot::Worn | Slot::Weapon => !is_creature,
        _ => true,
    };
    if !rules.clone().flat_map(Rule::slots).any(can_name) {
        return Some(
            match rules
                .flat_map(Rule::slots)
                .any(|slot| slot.role().is_some_and(|role| responses::answers_as(verb, role)))
            {
                true if is_creature => (
                    "that is only done to items",
                    "remove it, or handle the line with `command` in a script",
                ),
                true => (
                    "that is only done to people",
                    "make it a monster, or handle the line with `command` in a script",
                ),
                false => ("that is not done to a thing", "give the response to the room"),
            },
        );
    }
    let is_enemy = world.get(id, key::FRIENDLINESS).code() == Some(Side::Enemy)
        && !lint.scripts.may_change(id, &[Field::FRIENDLINESS]);
    let is_attack = verb.slots().iter().any(|slot| slot.1 == Role::Target)
        && story::as_attack(world, Id::PLAYER, &Action::at(verb, id)).is_some();
    (is_enemy && (is_attack || matches!(verb, Verb::Attack | Verb::Strike)))
        .then_some(("that starts a blow", "the words for blows go in `fight_text`"))
}
