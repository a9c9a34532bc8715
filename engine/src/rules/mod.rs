//! The rules of play. They know no Lua and no English: scripts come in through [`Hooks`], and
//! what happens goes out as facts.

/// Logs a fact: `emit!(cx, Took, actor, item)`.
macro_rules! emit {
    ($cx:expr, $($fact:tt)*) => {{
        if !$cx.log.is_muted {
            $crate::rules::out_of_line(|| $cx.log.record($cx.world, $crate::event::fact!($cx.world, $($fact)*)));
        }
    }};
}

/// Ends an action that cannot be done, with the reason.
macro_rules! refuse {
    ($world:expr, $($fact:tt)*) => {
        return Err($crate::rules::Stop::Refused($crate::rules::out_of_line(|| $crate::event::fact!($world, $($fact)*))))
    };
}

pub mod action;
pub mod ammo;
mod attack;
mod blow;
mod blow_report;
mod containers;
pub mod describe;
pub mod estimate;
pub mod fight;
mod gear;
pub mod harm;
mod hooks;
mod items;
pub mod monster;
pub mod movement;
mod multiplier;
pub mod navigation;
pub mod odds;
pub mod opening;
pub mod orders;
mod people;
mod quests;
pub mod resistance;
pub mod responses;
pub mod round;
mod ruleset;
pub mod score;
mod seats;
mod special;
pub mod spells;
pub mod stacks;
pub mod story;
mod supplies;
mod trade;

pub use crate::model::{Slot, Verb};
pub use action::{Action, Attempt, Cost, Stop};
pub use gear::can_wield;
pub use harm::{Cause, Harm, condition_words};
pub use hooks::{BUILT_IN_MODIFIERS, HandlerResult, Hook, HookEvent, HookSet, Hooks, Modifiers};
pub use items::max_load;
pub use movement::stance;
pub use multiplier::{scale_damage, to_millionths};
pub use odds::{Blow, Step, aim};
pub use ruleset::{PlanCache, expected_blow_damage, planned_action, show_plan};
pub use special::{Stage, moves_of};

use crate::diagnostic::Diagnostic;
use crate::dice::Stream;
use crate::event::Log;
use crate::world::World;

/// The result of a rule. It is an error only if a script fails, and then the turn is rolled back.
pub type Outcome<T = ()> = Result<T, Diagnostic>;

/// The context that every rule takes: the world, the log and the scripts.
pub struct Cx<'a> {
    pub world: &'a mut World,
    pub log: &'a mut Log,
    hooks: &'a dyn Hooks,
    /// The hooks that have a handler.
    handled_hooks: HookSet,
    /// Whether a type of damage, or a `harm` handler, may change a loss of health.
    may_adjust_harm: bool,
    /// Set only by the simulator.
    pub plan_cache: Option<&'a mut PlanCache>,
}

impl<'a> Cx<'a> {
    pub fn new(world: &'a mut World, log: &'a mut Log, hooks: &'a dyn Hooks) -> Self {
        let handled_hooks = hooks.handled_hooks();
        let may_adjust_harm =
            handled_hooks.contains(Hook::Harm) || !world.schema().damage_types.is_empty();
        Self { world, log, hooks, handled_hooks, may_adjust_harm, plan_cache: None }
    }

    #[inline]
    fn dice(&mut self) -> &mut Stream {
        &mut self.world.progress.combat_dice
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.world.progress.ending.is_some()
    }
}

/// Runs `work` without inlining it, so that rare code does not bloat a hot rule.
#[cold]
#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Picks one of `options` uniformly at random.
#[inline]
fn pick<T>(dice: &mut Stream, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
    let first = options.next()?;
    match dice.index(1 + options.clone().count()) {
        0 => Some(first),
        index => options.nth(index - 1),
    }
}

/// Runs `choose` with the combat dice, which are copied out so that it can borrow the world as well.
#[inline]
fn with_dice<T>(world: &mut World, choose: impl FnOnce(&World, &mut Stream) -> T) -> T {
    let mut dice = world.progress.combat_dice.clone();
    let chosen = choose(world, &mut dice);
    world.progress.combat_dice = dice;
    chosen
}
