//! A monster's focus: the opponent that it moves toward and prefers to attack.

use std::cmp::Ordering;

use crate::dice::Stream;
use crate::model::{Coded, Field, FocusCode, Id, System, Value, key};
use crate::rules::{Cx, Outcome, monster, pick, with_dice};
use crate::world::World;

/// Picks a new focus if the monster has none or its focus roll passes. This never takes the turn.
#[inline(always)]
pub(in crate::rules) fn reconsider(cx: &mut Cx<'_>, who: Id) -> Outcome {
    let previous = current(cx, who);
    if cx.world.get(who, key::FOCUS_CODE) == Some(FocusCode::None) {
        cx.world.set(who, key::FOCUS, None);
    } else if previous.is_none() || monster::is_triggered(cx, who, System::Focus) {
        choose_focus(cx, who, previous)?;
    }
    Ok(())
}

#[inline(never)]
fn choose_focus(cx: &mut Cx<'_>, who: Id, previous: Option<Id>) -> Outcome {
    let code = cx.world.value(who, Field::FOCUS_CODE);
    let chosen = match FocusCode::of(&code) {
        Some(code) => with_dice(cx.world, |world, dice| focus_for_code(code, world, who, dice)),
        None => {
            let enemies = Value::list(cx.world.opponents(who).map(Value::from));
            monster::ask_tactic(cx, who, System::Focus, &code, enemies)?.id().or(previous)
        }
    };
    cx.world.set(who, key::FOCUS, chosen);
    emit!(cx, TraceFocus, who, code, Value::from(chosen));
    Ok(())
}

/// Returns a monster's focus, unless that is dead, gone or no longer an opponent.
#[inline(always)]
pub(in crate::rules) fn current(cx: &Cx<'_>, who: Id) -> Option<Id> {
    let focus = cx.world.get(who, key::FOCUS)?;
    cx.world.opposes(who, focus).then_some(focus)
}

fn focus_for_code(code: FocusCode, world: &World, who: Id, dice: &mut Stream) -> Option<Id> {
    let hardiness = |id| i64::from(world.hardiness(id));
    let wounds = |id| i64::from(world.get(id, key::WOUNDS));
    // Shares of health are compared by cross-multiplying, which is exact.
    let by_injury = |a, b| (wounds(a) * hardiness(b)).cmp(&(wounds(b) * hardiness(a)));
    let preference = |&a: &Id, &b: &Id| match code {
        FocusCode::Closest => world.distance(who, a).cmp(&world.distance(who, b)),
        FocusCode::Farthest => world.distance(who, b).cmp(&world.distance(who, a)),
        FocusCode::Weakest => hardiness(a).cmp(&hardiness(b)),
        FocusCode::Strongest => hardiness(b).cmp(&hardiness(a)),
        FocusCode::MostInjured => by_injury(b, a),
        FocusCode::LeastInjured => by_injury(a, b),
        FocusCode::Random | FocusCode::None => Ordering::Equal,
    };
    let best = world.opponents(who).min_by(preference)?;
    pick(dice, world.opponents(who).filter(|other| preference(other, &best).is_eq()))
}
