//! A monster readies a weapon, and remembers those that a script has refused it.

use crate::format::Switch;
use crate::model::{Field, Id, Value, key};
use crate::rules::{Action, Attempt, Cx, Stop, Verb, action};
use crate::world::World;

/// Makes a monster ready a weapon on its own turn. If a script prevents that, it does not try that
/// weapon again in this fight.
pub(in crate::rules) fn ready(cx: &mut Cx<'_>, who: Id, weapon: Id) -> Attempt {
    let attempt = action::act(cx, who, &Action::on(Verb::Ready, weapon));
    note_refusal(cx.world, who, weapon, &attempt);
    attempt
}

pub(super) fn note_refusal(world: &mut World, who: Id, weapon: Id, attempt: &Attempt) {
    if matches!(attempt, Ok(_) | Err(Stop::Cancelled))
        && world.readied(who) != Some(weapon)
        && world.is_opposed(who)
        && world.model.format.has(Switch::UnarmedFetchWeapons)
    {
        let earlier = world.get(who, key::REFUSED_WEAPONS).members().cloned();
        let refused = Value::list(earlier.chain([weapon.into()]));
        world.set_value(who, Field::REFUSED_WEAPONS, refused);
    }
}

pub(in crate::rules) fn was_refused(world: &World, who: Id, weapon: Id) -> bool {
    world.get(who, key::REFUSED_WEAPONS).members().any(|refused| refused.id() == Some(weapon))
}
