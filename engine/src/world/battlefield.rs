//! The tactical battlefield: who is on it, which way they face, and what moving costs them.

use smallvec::SmallVec;

use super::World;
use crate::model::{Ap, Facing, Field, Id, Side, defaults, key};
use crate::world::derived::weight;

const RETREAT_SLOWNESS: f64 = 1.35;
/// A margin in metres, much larger than any floating-point error here.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Advance,
    Retreat,
}

/// A combatant's acceleration and top speed. Costs use only arithmetic and square roots, which give
/// the same result on every platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    acceleration: f64,
    top_speed: f64,
}

impl Pace {
    /// The action points needed to move this far from a standstill.
    pub fn cost(self, metres: i32, gait: Gait) -> Ap {
        let distance = f64::from(metres);
        let Self { acceleration, top_speed } = self;
        let seconds = if distance <= top_speed * top_speed / (2.0 * acceleration) {
            (2.0 * distance / acceleration).sqrt()
        } else {
            distance / top_speed + top_speed / (2.0 * acceleration)
        };
        let seconds = if gait == Gait::Retreat { seconds * RETREAT_SLOWNESS } else { seconds };
        Ap::from_points(seconds).max(Ap(i32::from(metres > 0)))
    }

    /// The most whole metres that `ap` buys.
    pub fn range(self, ap: Ap, gait: Gait) -> i32 {
        if ap <= Ap::NONE {
            return 0;
        }
        // The inverse of `cost`, up to the moment at which that would round to the next tenth.
        let Self { acceleration, top_speed } = self;
        let slowness = if gait == Gait::Retreat { RETREAT_SLOWNESS } else { 1.0 };
        let seconds = (ap.points() + 0.05) / slowness;
        let distance = if seconds * acceleration <= top_speed {
            acceleration * seconds * seconds / 2.0
        } else {
            (seconds - top_speed / (2.0 * acceleration)) * top_speed
        };
        // Very near to a whole metre, only `cost` itself can tell which way it rounds.
        let metres = (distance + TOLERANCE) as i32;
        let is_too_far = distance - TOLERANCE < f64::from(metres) && self.cost(metres, gait) > ap;
        metres - i32::from(is_too_far)
    }
}

/// Whether someone has a place in the order of a tactical fight.
#[inline]
pub fn is_on_battlefield(world: &World, who: Id) -> bool {
    world.get(who, key::INITIATIVE).is_some()
}

/// Whether someone now pays for actions in action points, and so has a pace and a facing.
#[inline]
pub fn has_action_points(world: &World, who: Id) -> bool {
    is_on_battlefield(world, who)
}

/// Clears the fields that only apply during a tactical fight.
pub fn leave(world: &mut World, who: Id) {
    if is_on_battlefield(world, who) {
        world.revert(who, Field::FACING);
    }
    for field in [
        Field::INITIATIVE,
        Field::BEGAN_FIGHT,
        Field::LOCAL_NUMBER,
        Field::AP,
        Field::DEFENDING,
        Field::KEEPS_PLACE,
    ] {
        world.revert(who, field);
    }
}

pub fn ap(world: &World, who: Id) -> Ap {
    world.get(who, key::AP).unwrap_or(Ap::NONE)
}

pub fn power(world: &World, who: Id) -> i32 {
    let own = world.get(who, key::POWER).unwrap_or_else(|| world.hardiness(who)).clamp(1, 100);
    super::bonuses::added_to(world, who, Field::POWER, own)
}

pub fn finesse(world: &World, who: Id) -> i32 {
    let own = world.get(who, key::FINESSE).unwrap_or_else(|| world.agility(who)).clamp(1, 100);
    super::bonuses::added_to(world, who, Field::FINESSE, own)
}

pub fn pace(world: &World, who: Id) -> Pace {
    let lightness =
        70.0 / (f64::from(world.get(who, key::MASS)) + weight::load(world, who) as f64 / 2.0);
    let power = f64::from(power(world, who));
    let finesse = f64::from(finesse(world, who));
    Pace {
        acceleration: (3.0 + finesse / 10.0) * lightness,
        top_speed: (5.0 + 0.07 * power) * lightness.sqrt(),
    }
}

pub fn strike_cost(world: &World, weapon: Option<Id>) -> Ap {
    let Some(weapon) = weapon else { return Ap(20) };
    let by_type = || defaults::strike_cost(world.get(weapon, key::WEAPON_TYPE));
    world.get(weapon, key::STRIKE_AP).unwrap_or_else(by_type)
}

/// The direction that someone faces: 1 for right, or -1 for left.
pub fn facing(world: &World, who: Id) -> i32 {
    if world.get(who, key::FACING) == Some(Facing::Left) { -1 } else { 1 }
}

pub fn is_behind(world: &World, other: Id, who: Id) -> bool {
    (world.position(other) - world.position(who)) * facing(world, who) < 0
}

/// The lowest and highest positions that someone can move to: inside the room, and 1 m short of any
/// opponent.
pub fn movement_bounds(world: &World, who: Id) -> (i32, i32) {
    let here = world.position(who);
    let mut left = 0;
    let mut right = i32::MAX;
    for position in world.opponents(who).map(|other| world.position(other)) {
        if position < here {
            left = left.max(position + 1);
        } else if position > here {
            right = right.min(position - 1);
        }
    }
    (left, if right == i32::MAX { world.length_around(who) } else { right })
}

/// A combatant's short label on the battlefield, such as "p1", or "c2" for an enemy.
pub fn local_id(world: &World, who: Id) -> Option<String> {
    let number = world.get(who, key::LOCAL_NUMBER).filter(|_| is_on_battlefield(world, who))?;
    Some(format!("{}{number}", if world.side(who) == Side::Enemy { 'c' } else { 'p' }))
}

/// Everyone on the battlefield, in the order in which they act.
pub fn turn_order(world: &World) -> SmallVec<[Id; 8]> {
    let present = world.creatures(world.here()).iter().copied();
    let mut order: SmallVec<[Id; 8]> =
        present.filter(|&who| is_on_battlefield(world, who)).collect();
    let initiative = |who| world.get(who, key::INITIATIVE);
    let tie_break =
        |who| (-finesse(world, who), !world.get(who, key::BEGAN_FIGHT), world.directory.name(who));
    order.sort_by(|&a, &b| {
        initiative(b).cmp(&initiative(a)).then_with(|| tie_break(a).cmp(&tie_break(b)))
    });
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;

    #[test]
    fn range_is_the_farthest_move_that_can_be_paid_for() {
        let mut dice = Stream::new(1, "test");
        for trial in 0..4000 {
            // Round numbers put the end of a move exactly between two tenths.
            let lightness =
                if trial % 2 == 0 { 1.0 } else { 70.0 / f64::from(dice.between(1, 400)) };
            let pace = Pace {
                acceleration: f64::from(dice.between(31, 130)) / 10.0 * lightness,
                top_speed: f64::from(dice.between(50, 120)) / 10.0 * lightness.sqrt(),
            };
            let ap = Ap(dice.between(-5, 60));
            for gait in [Gait::Advance, Gait::Retreat] {
                let affordable = (1..).take_while(|&metres| pace.cost(metres, gait) <= ap).count();
                assert_eq!(pace.range(ap, gait) as usize, affordable, "{pace:?} {ap:?} {gait:?}");
            }
        }
    }

    #[test]
    fn points_round_to_the_even_tenth() {
        for hundredths in -2000..2000 {
            let points = f64::from(hundredths) / 100.0;
            assert_eq!(Ap::from_points(points).0, (points * 10.0).round_ties_even() as i32);
        }
        assert_eq!(
            [1e300, -1e300, f64::NAN].map(|points| Ap::from_points(points).0),
            [i32::MAX, i32::MIN, 0]
        );
    }
}
