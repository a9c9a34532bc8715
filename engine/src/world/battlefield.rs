//! The tactical battlefield: who is on it, which way they face, and what moving costs them.

use super::World;
use crate::model::{Ap, Coded, Facing, Field, Id, Side, defaults};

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
    #[inline(always)]
    pub fn is_on_battlefield(&self, who: Id) -> bool {
        self.has(who, Field::Initiative)
    }

    /// Whether someone now pays for actions in action points, and so has a pace and a facing.
    #[inline]
    pub fn has_action_points(&self, who: Id) -> bool {
        self.is_on_battlefield(who)
    }

    pub fn leave_battlefield(&mut self, who: Id) {
        use Field::*;
        if self.is_on_battlefield(who) {
            self.revert(who, Facing);
        }
        for field in [Initiative, BeganFight, LocalNumber, Ap, Defending, KeepsPlace] {
            self.revert(who, field);
        }
    }

    pub fn ap(&self, who: Id) -> Ap {
        Ap::of(self.get(who, Field::Ap))
    }

    /// `power` or `finesse`, which follow hardiness and agility unless they are set.
    pub fn athletics(&self, who: Id, field: Field) -> i32 {
        let follows = || {
            if field == Field::Power { self.int(who, Field::Hardiness) } else { self.agility(who) }
        };
        self.get(who, field).int().unwrap_or_else(follows).clamp(1, 100)
    }

    pub fn pace(&self, who: Id) -> Pace {
        let lightness =
            70.0 / (f64::from(self.int(who, Field::Mass)) + self.load(who) as f64 / 2.0);
        let [power, finesse] =
            [Field::Power, Field::Finesse].map(|field| f64::from(self.athletics(who, field)));
        Pace {
            acceleration: (3.0 + finesse / 10.0) * lightness,
            top_speed: (5.0 + 0.07 * power) * lightness.sqrt(),
        }
    }

    pub fn strike_cost(&self, weapon: Option<Id>) -> Ap {
        let Some(weapon) = weapon else { return Ap(20) };
        match self.has(weapon, Field::StrikeAp) {
            true => Ap::of(self.get(weapon, Field::StrikeAp)),
            false => defaults::strike_cost(self.get(weapon, Field::WeaponType)),
        }
    }

    /// 1 to the right, or -1 to the left.
    pub fn facing(&self, who: Id) -> i32 {
        if Facing::of(self.get(who, Field::Facing)) == Some(Facing::Left) { -1 } else { 1 }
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
        let number =
            self.get(who, Field::LocalNumber).int().filter(|_| self.is_on_battlefield(who))?;
        Some(format!("{}{number}", if self.side(who) == Side::Enemy { 'c' } else { 'p' }))
    }

    /// Everyone on the battlefield, in the order in which they act.
    pub fn turn_order(&self) -> Vec<Id> {
        let mut order = self.creatures(self.here()).to_vec();
        order.retain(|&who| self.is_on_battlefield(who));
        order.sort_by_key(|&who| {
            let initiative = self.int(who, Field::Initiative);
            let finesse = self.athletics(who, Field::Finesse);
            (-initiative, -finesse, !self.flag(who, Field::BeganFight), self.directory.name(who))
        });
        order
    }
}
