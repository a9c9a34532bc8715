//! Special moves, which scripts declare and weapons or creatures grant.

use super::{Action, Attempt, Cost, Cx, Outcome, Stop, Verb, action, attack};
use crate::diagnostic::suggest::normalize_name;
use crate::model::{Field, Id, Ruleset, SpecialMove, Text, Value, key};
use crate::world::{World, space};

/// The three functions that make up a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Refuse,
    Wants,
    Run,
}

pub(super) fn perform(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let (special, target) = check_usable(cx, actor, action)?;
    action::with_events(cx, actor, &Action { target: Some(target), ..action.clone() }, |cx| {
        cx.hooks.special(cx, (&special.name, Stage::Run), actor, target)?;
        Ok(Cost::Turn)
    })
}

/// Returns the moves of someone's readied weapon, then their own.
pub fn moves_of(world: &World, who: Id) -> Vec<Text> {
    let granters = world.readied(who).into_iter().chain([who]);
    granters
        .flat_map(|id| world.get(id, key::MOVES).members().filter_map(Value::text).cloned())
        .collect()
}

pub(super) fn named_by(cx: &Cx<'_>, action: &Action) -> Option<SpecialMove> {
    cx.world.model.moves.get(&normalize_name(action.word.as_ref()?)).cloned()
}

fn check_usable(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt<(SpecialMove, Id)> {
    let spoken = action.word.as_ref().map(|name| name.replace('_', " ")).unwrap_or_default();
    let Some(special) =
        named_by(cx, action).filter(|special| moves_of(cx.world, actor).contains(&special.name))
    else {
        refuse!(cx.world, MoveNotKnown, spoken);
    };
    if !cx.world.features(actor).has_special_moves {
        refuse!(cx.world, NotEnhanced);
    }
    let target = attack::target_or_nearest(cx, actor, action)?;
    if !cx.world.opposes(actor, target) {
        refuse!(cx.world, NotAnEnemy, target);
    }
    if special.needs_space
        && space::has_open_space(cx.world, actor)
        && space::walls_beside(cx.world, actor) > 0
    {
        refuse!(cx.world, MoveNeedsSpace, spoken);
    }
    match cx.hooks.special(cx, (&special.name, Stage::Refuse), actor, target)? {
        Value::Text(reason) => refuse!(cx.world, MoveRefused, reason),
        _ => Ok((special, target)),
    }
}

#[inline(always)]
pub(super) fn has_moves(cx: &Cx<'_>, who: Id) -> bool {
    let grants = |id| cx.world.has(id, Field::MOVES);
    grants(who) || cx.world.readied(who).is_some_and(grants)
}

/// Returns the first of a monster's moves that it can make and wants to.
#[inline(never)]
pub(super) fn choose(cx: &mut Cx<'_>, who: Id, target: Option<Id>) -> Outcome<Option<Action>> {
    for name in moves_of(cx.world, who) {
        let action = Action { word: Some(name), target, ..Action::new(Verb::Move) };
        let (special, target) = match check_usable(cx, who, &action) {
            Ok(allowed) => allowed,
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(_) => continue,
        };
        let is_affordable = Ruleset::for_turn(cx.world, who).can_afford(cx.world, who, special.ap);
        if is_affordable
            && cx.hooks.special(cx, (&special.name, Stage::Wants), who, target)?.is_true()
        {
            emit!(cx, TraceMove, who, special.name);
            return Ok(Some(action));
        }
    }
    Ok(None)
}
