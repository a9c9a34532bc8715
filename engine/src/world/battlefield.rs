//! The tactical battlefield: who is on it, which way they face, and what moving costs them.

use super::World;
use crate::model::{Ap, Facing, Field, Id, Side, defaults, key};

const RETREAT_SLOWNESS: f64 = 1.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Advance,
    Retreat,
}

/// How someone gets moving. Square roots are exact on every platform, so costs are too.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    acceleration: f64,
    top_speed: f64,
}

impl Pace {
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
        let mut affordable = 0;
        let mut too_far = (self.top_speed * (ap.points() + 0.1)) as i32 + 1;
        while too_far - affordable > 1 {
            let middle = (affordable + too_far) / 2;
            if self.cost(middle, gait) <= ap { affordable = middle } else { too_far = middle }
        }
        affordable
    }
}

impl World {
    /// Whether someone has a place in the order of a tactical fight.
    #[inline]
    pub fn is_on_battlefield(&self, who: Id) -> bool {
        self.get(who, key::INITIATIVE).is_some()
    }

    /// Whether someone now pays for actions in action points, and so has a pace and a facing.
    #[inline]
    pub fn has_action_points(&self, who: Id) -> bool {
        self.is_on_battlefield(who)
    }

    pub fn leave_battlefield(&mut self, who: Id) {
        if self.is_on_battlefield(who) {
            self.revert(who, Field::FACING);
        }
        for field in [
            Field::INITIATIVE,
            Field::BEGAN_FIGHT,
            Field::LOCAL_NUMBER,
            Field::AP,
            Field::DEFENDING,
            Field::KEEPS_PLACE,
        ] {
            self.revert(who, field);
        }
    }

    pub fn ap(&self, who: Id) -> Ap {
        self.get(who, key::AP).unwrap_or(Ap::NONE)
    }

    pub fn power(&self, who: Id) -> i32 {
        self.get(who, key::POWER).unwrap_or_else(|| self.get(who, key::HARDINESS)).clamp(1, 100)
    }

    pub fn finesse(&self, who: Id) -> i32 {
        self.get(who, key::FINESSE).unwrap_or_else(|| self.agility(who)).clamp(1, 100)
    }

    pub fn pace(&self, who: Id) -> Pace {
        let lightness = 70.0 / (f64::from(self.get(who, key::MASS)) + self.load(who) as f64 / 2.0);
        let power = f64::from(self.power(who));
        let finesse = f64::from(self.finesse(who));
        Pace {
            acceleration: (3.0 + finesse / 10.0) * lightness,
            top_speed: (5.0 + 0.07 * power) * lightness.sqrt(),
        }
    }

    pub fn strike_cost(&self, weapon: Option<Id>) -> Ap {
        let Some(weapon) = weapon else { return Ap(20) };
        let by_type = || defaults::strike_cost(self.get(weapon, key::WEAPON_TYPE));
        self.get(weapon, key::STRIKE_AP).unwrap_or_else(by_type)
    }

    /// 1 to the right, or -1 to the left.
    pub fn facing(&self, who: Id) -> i32 {
        if self.get(who, key::FACING) == Some(Facing::Left) { -1 } else { 1 }
    }

    pub fn is_behind(&self, other: Id, who: Id) -> bool {
        (self.position(other) - self.position(who)) * self.facing(who) < 0
    }

    /// The positions that someone can get to: inside the room, and 1 m short of any opponent.
    pub fn lane(&self, who: Id) -> (i32, i32) {
        let here = self.position(who);
        let mut left = None;
        let mut right = None;
        for position in self.opponents(who).map(|other| self.position(other)) {
            if position < here && left.is_none_or(|nearest| position > nearest) {
                left = Some(position);
            } else if position > here && right.is_none_or(|nearest| position < nearest) {
                right = Some(position);
            }
        }
        let left = left.map_or(0, |position| position + 1);
        let right = right.map_or(self.length_around(who), |position| position - 1);
        (left, right)
    }

    /// "p1" or "c2".
    pub fn local_id(&self, who: Id) -> Option<String> {
        let number = self.get(who, key::LOCAL_NUMBER).filter(|_| self.is_on_battlefield(who))?;
        Some(format!("{}{number}", if self.side(who) == Side::Enemy { 'c' } else { 'p' }))
    }

    /// Everyone on the battlefield, in the order in which they act.
    pub fn turn_order(&self) -> Vec<Id> {
        let mut order = self.creatures(self.here()).to_vec();
        order.retain(|&who| self.is_on_battlefield(who));
        order.sort_by_key(|&who| {
            let initiative = self.get(who, key::INITIATIVE).unwrap_or(0);
            let finesse = self.finesse(who);
            (-initiative, -finesse, !self.get(who, key::BEGAN_FIGHT), self.directory.name(who))
        });
        order
    }
}
