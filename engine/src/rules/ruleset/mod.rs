//! The combat models. Each implements [`Rules`] in its own module, and the rest of the rules call a
//! [`Ruleset`] without knowing which it is. The default bodies suit a model with no battlefield or
//! action points.
//!
//! A new model needs a variant of `Ruleset`, its `Features`, a module here and an arm in `dispatch!`.

mod classic;
mod enhanced;
mod tactical;

pub use tactical::{PlanCache, expected_blow_damage, planned_action, show_plan};

use super::{Action, Attempt, Blow, Cx, Outcome, action};
use crate::model::{Ap, Id, Ruleset, Side};
use crate::world::{Band, World, battlefield};

/// Declares [`Rules`], and for each of its functions a method of [`Ruleset`] that calls the right
/// model's. That is a `match` and not a `dyn`, so that the simulator's inner loop can be inlined.
macro_rules! dispatch {
    ($($(#[$doc:meta])* fn $name:ident$(<$life:lifetime>)?($($arg:ident: $type:ty),* $(,)?) $(-> $result:ty)? $($default:block)? $(;)?)*) => {
        trait Rules {
            $(trait_fn!([$(#[$doc])* fn $name$(<$life>)?($($arg: $type),*) $(-> $result)?] $($default)?);)*
        }

        impl Ruleset {$(
            $(#[$doc])*
            #[inline(always)]
            pub(crate) fn $name$(<$life>)?(self, $($arg: $type),*) $(-> $result)? {
                match self {
                    Self::Classic => classic::Classic::$name($($arg),*),
                    Self::Enhanced => enhanced::Enhanced::$name($($arg),*),
                    Self::Tactical => tactical::Tactical::$name($($arg),*),
                }
            }
        )*}
    };
}

/// Declares one function of [`Rules`], with or without a default body.
macro_rules! trait_fn {
    ([$($signature:tt)*]) => { $($signature)*; };
    ([$($signature:tt)*] $default:block) => {
        #[inline]
        #[allow(unused_variables, reason = "the other models use the parameters")]
        $($signature)* $default
    };
}

dispatch! {
    // A fight's beginning and end. Ask `Ruleset::for_fight`.

    /// Puts everyone where a fight that is about to begin should find them.
    fn take_starting_places(cx: &mut Cx<'_>) {}
    /// Updates the model's data after someone joins or leaves the fight. `initiator` is the side
    /// that has just begun it.
    fn update_combatants(cx: &mut Cx<'_>, initiator: Option<Side>) {}

    // The round. Ask `Ruleset::for_turn`.

    /// Runs what comes before the player's turn in a fight.
    fn before_player_turn(cx: &mut Cx<'_>) -> Outcome {
        Ok(())
    }
    /// Runs what follows the player's turn, in a fight or not.
    fn after_player_turn(cx: &mut Cx<'_>, fight_just_began: bool) -> Outcome;
    /// Prepares a combatant for its turn.
    fn start_turn(world: &mut World, who: Id) {}
    /// Whether someone may act again, after an action that took part of a turn.
    fn can_continue_turn(cx: &Cx<'_>, who: Id) -> bool {
        false
    }
    /// Runs the turn of a monster that has an opponent and has not fled.
    fn monster_turn(cx: &mut Cx<'_>, who: Id) -> Outcome;
    /// Clears what the model keeps about a combatant.
    fn leave_fight(world: &mut World, who: Id) {}

    // Actions. Ask `Ruleset::for_turn`.

    /// Performs an action on the actor's own turn, and charges for it.
    fn act(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        action::perform(cx, actor, action)
    }
    /// Runs `body`, which a script has priced in action points, and charges for it.
    fn pay_for(cx: &mut Cx<'_>, actor: Id, price: Ap, body: impl FnOnce(&mut Cx<'_>) -> Attempt) -> Attempt {
        body(cx)
    }
    /// Whether someone can pay for a special move.
    fn can_afford(world: &World, who: Id, price: Ap) -> bool {
        true
    }
    /// ADVANCE, APPROACH and RETREAT.
    fn move_in_room(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt;
    /// TURN, which reverses the facing.
    fn turn_around(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        refuse!((), NotTactical)
    }
    /// DEFEND.
    fn defend(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        action::wait(cx, actor, action)
    }
    /// The leftmost and rightmost positions that someone can get to, if opponents block the way.
    fn movement_bounds(world: &World, who: Id) -> Option<(i32, i32)> {
        None
    }
    /// How far off a thing can be handled with enemies about, where ranges count.
    fn handling_distance() -> i32 {
        0
    }
    /// Moves someone to a thing that they are about to handle.
    fn walk_up_to(world: &mut World, actor: Id, thing: Id);
    /// Whether a blow comes from behind. Ask the defender's.
    fn is_from_behind(world: &World, blow: &Blow) -> bool {
        false
    }

    // A blow. Ask `World::ruleset`, of the attacker.

    /// Whom a monster's next blow falls on. `previous` is whom the same member last struck this turn,
    /// unless a negative `attacks` asks for a new target each time.
    fn choose_target(cx: &mut Cx<'_>, who: Id, weapon: Option<Id>, previous: Option<Id>) -> Option<Id>;
    /// A blow's distance, and the band of the weapon's range that it falls in.
    fn measure(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> (i32, Band);
    /// The odds after the steps that come between the base odds and the modifiers.
    fn scale_odds(world: &World, blow: &Blow, odds: i32, step: &mut impl FnMut(&str, i32)) -> i32;
    /// Gives `apply` the name and points of each of the model's modifiers to the odds.
    fn odds_modifiers(world: &World, blow: &Blow, apply: impl FnMut(&'static str, i32));
    /// What the distance multiplies the damage by, if it counts.
    fn range_multiplier(world: &World, blow: &Blow) -> Option<f64>;
}

impl Ruleset {
    /// Returns the model that runs someone's turn. It is the room's, except that `tactical` applies
    /// to exactly those who are on a battlefield: others in a tactical room act as under
    /// `enhanced`.
    #[inline]
    pub(crate) fn for_turn(world: &World, who: Id) -> Self {
        match Self::in_progress(world, who) {
            Self::Tactical if !battlefield::is_on_battlefield(world, who) => Self::Enhanced,
            ruleset => ruleset,
        }
    }

    /// The model that runs the fight in the player's room, or would if one began.
    #[inline]
    pub(super) fn for_fight(world: &World) -> Self {
        Self::in_progress(world, Id::PLAYER)
    }

    /// Returns `tactical` for anyone on a battlefield, and otherwise the room's model. A script can
    /// change a room's model in mid-fight, and `tactical` must still clear its battlefield.
    #[inline]
    fn in_progress(world: &World, who: Id) -> Self {
        if battlefield::is_on_battlefield(world, who) { Self::Tactical } else { world.ruleset(who) }
    }
}
