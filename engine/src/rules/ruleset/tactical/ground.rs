//! What the room does to a plan: its walls, its ends, and who can be flanked in it.

use crate::format::Switch;
use crate::model::{Id, Side, key};
use crate::world::{Reach, World, battlefield, space};

/// The room as the planner sees it. Positions are relative to the planner. The default has no
/// effect on any plan.
#[derive(Clone, Default, PartialEq)]
pub struct Ground {
    /// Whether the ends of the lane limit next turn's retreats.
    pub has_ends: bool,
    /// Whether opponents on both sides flank someone.
    pub has_open_space: bool,
    /// Each position at which the `walls` modifier changes, in order, with its new value.
    wall_odds: Vec<(i32, i32)>,
}

impl Ground {
    /// Describes the room between two positions.
    #[inline]
    pub fn around(world: &World, who: Id, span: impl FnOnce() -> (i32, i32)) -> Self {
        if !world.model.format.has(Switch::PlannerUsesGround) {
            return Self::default();
        }
        let has_open_space = space::has_open_space(world, who);
        // Enemies do not avoid walls, so that the player can drive them against one.
        let avoids_walls = has_open_space && world.side(who) != Side::Enemy;
        let wall_odds = if avoids_walls { wall_changes(world, who, span()) } else { Vec::new() };
        Self { has_ends: true, has_open_space, wall_odds }
    }

    /// What an attacker's odds gain by moving from one position to another.
    #[inline]
    pub fn gain(&self, from: i32, to: i32) -> i32 {
        let at = |position| {
            let after = self.wall_odds.partition_point(|&(start, _)| start <= position);
            self.wall_odds[after.saturating_sub(1)].1
        };
        if self.wall_odds.is_empty() { 0 } else { at(to) - at(from) }
    }

    /// The positions on either side of each change in the `walls` modifier.
    pub fn wall_edges(&self) -> impl Iterator<Item = i32> {
        self.wall_odds.iter().skip(1).flat_map(|&(start, _)| [start - 1, start])
    }

    /// How far an enemy can back away from the planner. More than it wants is left out, for the
    /// sake of the plan cache.
    #[inline]
    pub fn space_behind(&self, world: &World, who: Id, enemy: Id, reach: Reach) -> i32 {
        if !self.has_ends || reach.optimal_min <= 1 {
            return i32::MAX;
        }
        let (left, right) = battlefield::movement_bounds(world, enemy);
        let there = world.position(enemy);
        let space = if there > world.position(who) { right - there } else { there - left };
        space.min(reach.optimal_min)
    }

    /// What the planner's blows on an enemy gain because it has its back turned, or because an
    /// ally holds its other side.
    #[inline]
    pub fn flank_odds(&self, world: &World, who: Id, enemy: Id) -> i32 {
        let holds_other_side = |ally| {
            let offset = world.position(ally) - world.position(enemy);
            offset.signum() == (world.position(enemy) - world.position(who)).signum()
                && (ally == Id::PLAYER || world.get(ally, key::FIGHTS))
                && world.reach(ally, world.readied(ally)).allows(offset.abs())
        };
        let is_flanked = self.has_open_space
            && (battlefield::is_behind(world, who, enemy)
                || world.allies(who).any(holds_other_side));
        if is_flanked { world.get(Id::ADVENTURE, key::FLANK_ODDS) } else { 0 }
    }
}

#[inline(never)]
fn wall_changes(world: &World, who: Id, (left, right): (i32, i32)) -> Vec<(i32, i32)> {
    let room = world.here();
    let origin = world.position(who);
    let span = origin + left..=origin + right;
    // A wall counts from one position before it starts until one after it ends.
    let limits = space::walls(world, room).flat_map(|(wall, _)| [*wall.start(), *wall.end() + 1]);
    let mut starts: Vec<i32> = limits
        .flat_map(|limit| limit - 1..=limit + 1)
        .chain([*span.start(), 1, world.length_around(who)])
        .filter(|position| span.contains(position))
        .collect();
    starts.sort_unstable();
    starts.dedup();
    let change = |start| (start - origin, space::wall_odds_at(world, room, start));
    let mut changes: Vec<_> = starts.into_iter().map(change).collect();
    changes.dedup_by_key(|&mut (_, odds)| odds);
    changes
}
