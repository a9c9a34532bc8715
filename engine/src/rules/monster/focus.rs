//! Whom a monster tracks.

use std::cmp::Ordering;

use crate::dice::Stream;
use crate::model::{Coded, Field, FocusCode, Id, System, Value, key};
use crate::rules::{Cx, Outcome, pick, with_dice};
use crate::world::World;

impl Cx<'_> {
    /// Picks a new focus if it has none or its timer and odds come up. This never takes the turn.
    #[inline(always)]
    pub(in crate::rules) fn reconsider_focus(&mut self, who: Id) -> Outcome {
        let present = self.focus(who);
        if self.world.get(who, key::FOCUS_CODE) == Some(FocusCode::None) {
            self.world.set(who, key::FOCUS, None);
        } else if present.is_none() || self.is_triggered(who, System::Focus) {
            self.choose_focus(who, present)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn choose_focus(&mut self, who: Id, present: Option<Id>) -> Outcome {
        let code = self.world.value(who, Field::FOCUS_CODE);
        let chosen = match FocusCode::of(&code) {
            Some(code) => {
                with_dice(self.world, |world, dice| focus_for_code(code, world, who, dice))
            }
            None => {
                let enemies = Value::list(self.world.opponents(who).map(Value::from));
                self.ask_tactic(who, System::Focus, &code, enemies)?.id().or(present)
            }
        };
        self.world.set(who, key::FOCUS, chosen);
        tell!(self, TraceFocus, who, code, Value::from(chosen));
        Ok(())
    }

    /// Its focus, unless that is dead, gone or no longer an opponent.
    #[inline(always)]
    pub(in crate::rules) fn focus(&self, who: Id) -> Option<Id> {
        self.world.get(who, key::FOCUS).filter(|&focus| self.world.opposes(who, focus))
    }
}

fn focus_for_code(code: FocusCode, world: &World, who: Id, dice: &mut Stream) -> Option<Id> {
    let hardiness = |id| i64::from(world.get(id, key::HARDINESS));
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
