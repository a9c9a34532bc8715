//! The player's score. Each record, and each reason that a script gives, scores once.

use super::Cx;
use crate::model::{Field, Id, Key, key};

/// Scores a record's `points`, if it has any.
#[inline]
pub(super) fn award_for(cx: &mut Cx<'_>, id: Id) {
    if let Some(points) = cx.world.get(id, key::POINTS) {
        award(cx, Key::Ref(cx.world.original(id)), points);
    }
}

/// Returns whether this is the first time.
#[cold]
pub fn award(cx: &mut Cx<'_>, reason: Key, points: i32) -> bool {
    let is_new = cx.world.get(Id::PLAYER, key::AWARDS).at(reason.clone()).is_nil();
    if is_new {
        cx.world.set_key(Id::PLAYER, Field::AWARDS, reason, &points.into());
        match points {
            1.. => emit!(cx, ScoreRose, points),
            0 => {}
            _ => emit!(cx, ScoreFell, points.saturating_neg()),
        }
    }
    is_new
}
