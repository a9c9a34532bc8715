//! Ammunition: the first fill, spending a round, and running out.

use super::{Cx, Hook, Outcome};
use crate::event::{Arg, Score};
use crate::limits;
use crate::model::{Id, Refill, key};

/// Gives a weapon its starting ammunition, once. It rolls separate dice, so no other roll changes.
pub fn first_fill(cx: &mut Cx<'_>, weapon: Id) -> Outcome {
    let most = cx.world.get(weapon, key::MAX_AMMO_COUNT);
    if most == 0 || cx.world.get(weapon, key::FILLED) {
        return Ok(());
    }
    cx.world.set(weapon, key::FILLED, true);
    let mut dice = cx.world.opening_dice(weapon, "ammunition");
    let count = match cx.world.get(weapon, key::AMMO_REFILL_CODE) {
        Some(Refill::Full) | None => most,
        Some(Refill::Half) => most / 2,
        Some(Refill::Quarter) => most / 4,
        Some(Refill::Random) => dice.die(most),
        Some(Refill::Recovery) => {
            let odds = cx.world.get(weapon, key::AMMO_RECOVERY_ODDS);
            let rolls = most.min(limits::DICE.most as i32);
            let kept = (0..rolls).filter(|_| dice.percent() <= odds).count() as i64;
            (kept * i64::from(most) / i64::from(rolls)) as i32
        }
        Some(Refill::None) => {
            let shared = std::mem::replace(&mut cx.world.progress.script_dice, dice);
            let filled = cx.raise(Hook::Refill, |_| [weapon.into()]);
            cx.world.progress.script_dice = shared;
            return filled.map(drop);
        }
    };
    cx.world.set(weapon, key::AMMO_COUNT, count);
    Ok(())
}

/// Uses up a round, unless the weapon needs none or the round is recovered.
#[inline]
pub(super) fn spend_round(cx: &mut Cx<'_>, who: Id, weapon: Id) {
    if cx.world.uses_ammo(weapon) {
        roll_ammo_loss(cx, who, weapon);
    }
}

#[inline(never)]
fn roll_ammo_loss(cx: &mut Cx<'_>, who: Id, weapon: Id) {
    // A routine's weapon that nobody carries is shared, so it never runs out.
    if cx.world.holder(weapon) == Some(who)
        && cx.dice().percent() > cx.world.get(weapon, key::AMMO_RECOVERY_ODDS)
    {
        cx.world.add(weapon, key::AMMO_COUNT, -1);
        cx.log.score(Score::RoundSpent(who));
    }
}

/// Reports the rounds left, or puts an empty weapon away if no `empty` handler refills it.
#[inline]
pub(super) fn finish_shot(cx: &mut Cx<'_>, who: Id, weapon: Id) -> Outcome {
    // A weapon that broke in this blow has no location.
    let has_rounds = cx.world.uses_ammo(weapon) && cx.world.get(weapon, key::LOCATION).is_some();
    if has_rounds { report_or_put_away(cx, who, weapon) } else { Ok(()) }
}

#[inline(never)]
fn report_or_put_away(cx: &mut Cx<'_>, who: Id, weapon: Id) -> Outcome {
    if !cx.world.is_loaded(weapon) {
        cx.raise(Hook::Empty, |_| [who.into(), weapon.into()])?;
    }
    if !cx.world.is_loaded(weapon) {
        put_away_if_empty(cx, who);
    } else if cx.world.settings().show_ammo_counts {
        let left = cx.world.get(weapon, key::AMMO_COUNT);
        emit!(cx, AmmoCountdown, who, weapon, left, Arg::Rounds(weapon, left));
    }
    Ok(())
}

#[inline]
pub(super) fn put_away_if_empty(cx: &mut Cx<'_>, who: Id) {
    if let Some(weapon) = cx.world.readied(who).filter(|&weapon| !cx.world.is_loaded(weapon)) {
        put_away(cx, who, weapon);
    }
}

#[cold]
fn put_away(cx: &mut Cx<'_>, who: Id, weapon: Id) {
    emit!(cx, OutOfAmmo, who, weapon, Arg::Rounds(weapon, 0));
    cx.world.disarm(who);
}
