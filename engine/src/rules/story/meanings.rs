//! Story verbs that mean another action when the thing suits that: TURN ON a lamp, or KICK an orc.

use crate::model::exit::Exit;
use crate::model::{Coded, Field, Id, Placement, Text, head_of, key, kinds};
use crate::rules::{Action, Verb};
use crate::world::{World, exits, things};

const STAIRS: [&str; 6] = ["stair", "stairs", "staircase", "stairway", "steps", "ladder"];

/// The attack that an action amounts to. It has that attack's events and price in place of its own.
pub fn as_attack(world: &World, actor: Id, action: &Action) -> Option<Action> {
    let target = action.target.filter(|&target| target != actor)?;
    let is_creature = world.is(target, kinds::CREATURE);
    let is_smashable = world.has(target, Field::STRENGTH) && !world.get(target, key::SMASHED);
    let named_weapon = action.item.filter(|&item| world.is(item, kinds::WEAPON));
    let weapon = match action.verb {
        Verb::Kick if is_creature || is_smashable => Some(actor),
        Verb::Break | Verb::Cut if is_creature || is_smashable => named_weapon,
        Verb::Pry if is_smashable && world.get(target, key::LOCKED) => named_weapon,
        Verb::Throw if is_creature => {
            Some(named_weapon.filter(|&weapon| world.get(weapon, key::THROWN))?)
        }
        _ => return None,
    };
    Some(Action { item: weapon, confirmed: action.confirmed, ..Action::at(Verb::Attack, target) })
}

/// The action that does the work, between this one's own events.
pub(super) fn as_other_action(world: &World, action: &Action) -> Option<Action> {
    way_meant(world, action).or_else(|| handling_meant(world, action))
}

fn way_meant(world: &World, action: &Action) -> Option<Action> {
    let is_seat = action.target.is_some_and(|target| world.get(target, key::ENTERABLE));
    let is_stair = |target: Id| STAIRS.contains(&head_of(world.text(target, key::NAME)));
    let ways: &[&str] = match (action.verb, action.word.as_ref().map(|word| word.as_str())) {
        _ if is_seat => return None,
        (Verb::Climb, Some("up")) => &["up"],
        (Verb::Climb, Some("down")) => &["down"],
        (Verb::Climb, _) if action.target.is_none_or(is_stair) => &["up", "down"],
        (Verb::Exit, _) if action.target.is_none_or(|target| things::is_scenery(world, target)) => {
            &["out"]
        }
        (Verb::Enter, _)
            if action.target.is_none_or(|target| things::is_scenery(world, target)) =>
        {
            &["in"]
        }
        _ => return None,
    };
    let known = exits::known(world, world.here());
    let named = ways.iter().find_map(|way| known.iter().find(|exit| *exit.name == *way));
    let scenery = action
        .target
        .filter(|&target| action.verb != Verb::Exit && things::is_scenery(world, target));
    let exit = named.or_else(|| way_described(world, scenery?, &known))?;
    Some(Action { verb: Verb::Go, target: None, word: Some(exit.name.clone()), ..action.clone() })
}

/// The one exit that the room's description names in the same clause as this scenery, as in "the inn is east".
fn way_described<'e>(world: &World, scenery: Id, exits: &'e [Exit]) -> Option<&'e Exit> {
    let name = head_of(world.text(scenery, key::NAME)).to_lowercase();
    let description =
        world.text(world.here(), key::DESCRIPTION).to_lowercase().replace(" and ", ",");
    description.split(['.', ',', ';', ':']).find_map(|clause| {
        let has = |wanted: &str| {
            clause.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == wanted)
        };
        let mut ways = exits.iter().filter(|exit| {
            has(&name) && !["in", "out"].contains(&exit.name.as_str()) && has(&exit.name)
        });
        ways.next().filter(|_| ways.next().is_none())
    })
}

fn handling_meant(world: &World, action: &Action) -> Option<Action> {
    let thing = action.target.or(action.item)?;
    let is_light = world.get(thing, key::LIGHT);
    let is_on = if is_light {
        Some(world.get(thing, key::LIT))
    } else {
        world.get(thing, key::SWITCHED_ON)
    };
    let takes_things_in = world
        .get(thing, key::CONTAINER)
        .members()
        .any(|way| Placement::of(way) == Some(Placement::In));
    let is_loose = action.item.is_some_and(|item| item != thing && !world.get(item, key::FIXED));
    let on_thing = |verb| Some(Action { confirmed: true, ..Action::on(verb, thing) });
    match action.verb {
        Verb::SwitchOn | Verb::Burn if is_light => on_thing(Verb::Light),
        Verb::SwitchOff if is_light => on_thing(Verb::Extinguish),
        Verb::Push | Verb::Pull | Verb::Turn if is_light => None,
        Verb::Switch | Verb::Push | Verb::Pull | Verb::Turn => {
            Some(Action::at(if is_on? { Verb::SwitchOff } else { Verb::SwitchOn }, thing))
        }
        Verb::Untie | Verb::Cut | Verb::Unlock if world.has(thing, Field::CAPTIVE) => {
            on_thing(Verb::Free)
        }
        Verb::Pry if things::is_shut(world, thing) => on_thing(Verb::Open),
        Verb::Consult if world.has(thing, Field::WRITING) => on_thing(Verb::Read),
        Verb::Steal if world.is(thing, kinds::ITEM) => on_thing(Verb::Get),
        Verb::Pour if action.item.is_some_and(|item| !world.items(item).is_empty()) => {
            Some(Action { verb: Verb::Empty, ..action.clone() })
        }
        Verb::Pour | Verb::Fill | Verb::Throw if takes_things_in && is_loose => {
            Some(Action { verb: Verb::Put, word: Some(Text::new("in".into())), ..action.clone() })
        }
        _ => None,
    }
}
