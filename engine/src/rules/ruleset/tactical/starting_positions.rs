//! Where everyone stands when a tactical fight begins.

use crate::model::defaults::battlefield_position;
use crate::model::{Field, Id, NamedPosition, Side, Value, key};
use crate::rules::{Cx, fight};
use crate::world::World;

/// Moves each combatant to its declared position or, with none, to its side's end of the
/// battlefield.
pub(super) fn place_combatants(cx: &mut Cx<'_>) {
    let length = cx.world.length_around(Id::PLAYER);
    for who in fight::combatants(cx) {
        let declared = declared_position(cx.world, who);
        match declared {
            _ if cx.world.get(who, key::KEEPS_PLACE) => {}
            Some(Value::Code(code)) if code == NamedPosition::Random.code() => {}
            Some(_) => cx.world.revert(who, Field::POSITION),
            None => {
                let is_enemy = cx.world.side(who) == Side::Enemy;
                cx.world.force_set(who, Field::POSITION, battlefield_position(is_enemy, length));
            }
        }
    }
}

/// Returns the position in someone's record, if that is for this room. The player's applies only on
/// the first turn.
fn declared_position(world: &World, who: Id) -> Option<Value> {
    let is_home = world.file_value(who, Field::LOCATION).id() == world.get(who, key::LOCATION)
        && (who != Id::PLAYER || world.progress.turn == 0);
    world
        .model
        .record(world.template(who).unwrap_or(who))?
        .written_value(Field::POSITION)
        .filter(|_| is_home)
        .cloned()
}
