//! Special moves, which scripts declare and weapons or creatures grant.

use super::{Action, Attempt, Cost, Cx, Outcome, Stop, Verb};
use crate::diagnostic::suggest::squash;
use crate::model::{Field, Id, Ruleset, SpecialMove, Text, Value, key};
use crate::world::World;

/// The three functions that make up a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Refuse,
    Wants,
    Run,
}

/// The moves of someone's readied weapon, then its own.
pub fn moves_of(world: &World, who: Id) -> Vec<Text> {
    let granters = world.readied(who).into_iter().chain([who]);
    granters
        .flat_map(|id| world.get(id, key::MOVES).members().filter_map(Value::text).cloned())
        .collect()
}

impl Cx<'_> {
    pub(super) fn special_named(&self, action: &Action) -> Option<SpecialMove> {
        self.world.model.moves.get(&squash(action.word.as_ref()?)).cloned()
    }

    pub(super) fn special(&mut self, actor: Id, action: &Action) -> Attempt {
        let (special, target) = self.check_special(actor, action)?;
        self.with_events(actor, &Action { target: Some(target), ..action.clone() }, |cx| {
            cx.hooks.special(cx, (&special.name, Stage::Run), actor, target)?;
            Ok(Cost::Turn)
        })
    }

    fn check_special(&mut self, actor: Id, action: &Action) -> Attempt<(SpecialMove, Id)> {
        let spoken = action.word.as_ref().map(|name| name.replace('_', " ")).unwrap_or_default();
        let Some(special) = self
            .special_named(action)
            .filter(|special| moves_of(self.world, actor).contains(&special.name))
        else {
            refuse!(self.world, MoveNotKnown, spoken);
        };
        if !self.world.features(actor).has_special_moves {
            refuse!(self.world, NotEnhanced);
        }
        let target = self.target_or_nearest(actor, action)?;
        if !self.world.opposes(actor, target) {
            refuse!(self.world, NotAnEnemy, target);
        }
        if special.needs_space
            && self.world.has_open_space(actor)
            && self.world.walls_beside(actor) > 0
        {
            refuse!(self.world, MoveNeedsSpace, spoken);
        }
        match self.hooks.special(self, (&special.name, Stage::Refuse), actor, target)? {
            Value::Text(reason) => refuse!(self.world, MoveRefused, reason),
            _ => Ok((special, target)),
        }
    }

    #[inline(always)]
    pub(super) fn has_moves(&self, who: Id) -> bool {
        let grants = |id| self.world.has(id, Field::MOVES);
        grants(who) || self.world.readied(who).is_some_and(grants)
    }

    /// The first of a monster's moves that it can make and wants to.
    #[inline(never)]
    pub(super) fn wanted_special(
        &mut self,
        who: Id,
        target: Option<Id>,
    ) -> Outcome<Option<Action>> {
        for name in moves_of(self.world, who) {
            let action = Action { word: Some(name), target, ..Action::new(Verb::Move) };
            let (special, target) = match self.check_special(who, &action) {
                Ok(allowed) => allowed,
                Err(Stop::Fault(fault)) => return Err(fault),
                Err(_) => continue,
            };
            let is_affordable =
                Ruleset::for_turn(self.world, who).can_afford(self.world, who, special.ap);
            if is_affordable
                && self.hooks.special(self, (&special.name, Stage::Wants), who, target)?.is_true()
            {
                tell!(self, TraceMove, who, special.name);
                return Ok(Some(action));
            }
        }
        Ok(None)
    }
}
