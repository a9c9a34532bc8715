//! Actions. The player, monsters and scripts all act through [`with_events`].

use super::{
    Cx, HandlerResult, Hook, Outcome, attack, containers, describe, gear, items, movement,
    navigation, people, responses, seats, special, spells, stacks, story, supplies,
};
use crate::diagnostic::Diagnostic;
use crate::event::{Event, Fact, fact};
use crate::model::{Ap, Field, Id, Ruleset, Slot, Text, Value, Verb, key, kinds};
use crate::world::{World, light};

/// A verb and its arguments.
#[derive(Clone, Debug)]
pub struct Action {
    pub verb: Verb,
    pub item: Option<Id>,
    pub target: Option<Id>,
    pub amount: Option<i32>,
    pub word: Option<Text>,
    /// How many of a stack, if not all of it.
    pub quantity: Option<i32>,
    /// What a move on the battlefield may cost, given in place of a distance.
    pub ap: Option<Ap>,
    /// Whether the player has already said yes to it.
    pub confirmed: bool,
    /// The weapons that the player has agreed to sell, on the way out.
    pub given_up: Vec<Id>,
}

impl Action {
    pub fn new(verb: Verb) -> Self {
        Self {
            verb,
            item: None,
            target: None,
            amount: None,
            word: None,
            quantity: None,
            ap: None,
            confirmed: false,
            given_up: Vec::new(),
        }
    }

    pub fn on(verb: Verb, item: Id) -> Self {
        Self { item: Some(item), ..Self::new(verb) }
    }

    pub fn at(verb: Verb, target: Id) -> Self {
        Self { target: Some(target), ..Self::new(verb) }
    }

    #[cold]
    fn works_in_the_dark(&self, world: &World) -> bool {
        match self.verb {
            Verb::Go
            | Verb::Flee
            | Verb::Light
            | Verb::Parry
            | Verb::Wait
            | Verb::Defend
            | Verb::TurnAround => true,
            Verb::Use => {
                self.target.is_none() && self.item.is_some_and(|item| world.get(item, key::LIGHT))
            }
            _ => story::works_in_the_dark(world, self),
        }
    }

    /// Whether the player cannot do it for lack of light.
    #[inline(always)]
    pub fn needs_light(&self, world: &World) -> bool {
        !light::is_lit(world, world.here()) && !self.works_in_the_dark(world)
    }

    pub fn event_fields(&self, world: &World, actor: Id) -> Vec<Value> {
        let part = |&(_, slot): &(&str, Slot)| match slot {
            Slot::Item => self.item.into(),
            Slot::Target => self.target.into(),
            Slot::Amount => self.amount.into(),
            Slot::Word => self.word.clone().into(),
        };
        [actor.into(), world.room_of(actor).into()]
            .into_iter()
            .chain(self.verb.slots().iter().map(part))
            .collect()
    }
}

/// How much time an action took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Free,
    /// Some of the AP of a tactical turn.
    Spent,
    Turn,
    /// A turn in which no monster acts, since on entering a room the player acts first.
    Arrival,
}

/// Why an action did not happen. None of these takes time.
pub enum Stop {
    Refused(Fact),
    /// It needs a yes, then a second try with [`Action::confirmed`].
    Confirm(Fact),
    /// It needs one of these added to [`Action::given_up`].
    GiveUp(Fact, Vec<Id>),
    /// A script said no, in its own words.
    Cancelled,
    Fault(Diagnostic),
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

/// The result of trying an action: by default its cost, or else why it did not happen.
pub type Attempt<T = Cost> = Result<T, Stop>;

impl Cx<'_> {
    /// Logs the reason if the attempt was refused. Returns its value if it succeeded.
    #[inline]
    pub fn report_refusal<T>(&mut self, attempt: Attempt<T>) -> Result<Option<T>, Diagnostic> {
        match attempt {
            Ok(done) => return Ok(Some(done)),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::Refused(reason)) => self.log.events.push(Event::Fact(reason)),
            Err(_) => {}
        }
        Ok(None)
    }
}

#[inline(always)]
pub(super) fn check_can_act(cx: &Cx<'_>, actor: Id, action: &Action) -> Attempt<()> {
    let world = &*cx.world;
    if !world.together(actor, actor) {
        refuse!(world, CannotAct, actor);
    }
    if actor == Id::PLAYER && action.needs_light(world) {
        refuse!(world, TooDark);
    }
    Ok(())
}

/// Performs an action on the actor's own turn, and charges what the combat model asks for it.
#[inline(always)]
pub fn act(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    Ruleset::for_turn(cx.world, actor).act(cx, actor, action)
}

/// Performs an action without charging action points, as a script's actions are performed.
#[inline(always)]
pub fn perform(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    check_can_act(cx, actor, action)?;
    if action.verb == Verb::Attack {
        attack::perform(cx, actor, action)
    } else {
        perform_other(cx, actor, action)
    }
}

#[inline(never)]
fn perform_other(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let ruleset = Ruleset::for_turn(cx.world, actor);
    match action.verb {
        Verb::Go => navigation::go(cx, actor, action),
        Verb::Flee => navigation::flee(cx, actor, action),
        Verb::Strike => with_events(cx, actor, action, |cx| {
            attack::perform(cx, actor, &Action { verb: Verb::Attack, ..action.clone() })
        }),
        Verb::Advance | Verb::Approach | Verb::Retreat => {
            seats::get_out_to_walk(cx, actor)?;
            ruleset.move_in_room(cx, actor, action)
        }
        Verb::TurnAround => ruleset.turn_around(cx, actor, action),
        Verb::Move => special::perform(cx, actor, action),
        Verb::Parry => movement::change_parry(cx, actor, action.amount.unwrap_or(50)),
        Verb::Cast => spells::cast(cx, actor, action),
        Verb::Defend => ruleset.defend(cx, actor, action),
        Verb::Wait => wait(cx, actor, action),
        Verb::Say | Verb::Smile => {
            with_events(cx, actor, action, |cx| people::say_or_smile(cx, actor, action))
        }
        Verb::Request if action.target.is_none() => {
            let holder = action
                .item
                .and_then(|item| cx.world.holder(item))
                .filter(|&holder| holder != actor);
            stacks::with_part(cx, &Action { target: holder, ..action.clone() }, |cx, action| {
                perform_on_thing(cx, actor, action)
            })
        }
        Verb::Get
            if action.target.is_some_and(|from| people::is_asked_for_it(cx.world, actor, from)) =>
        {
            perform(cx, actor, &Action { verb: Verb::Request, ..action.clone() })
        }
        Verb::Ready if action.item.is_some_and(|item| gear::is_worn_instead(cx.world, item)) => {
            perform(cx, actor, &Action { verb: Verb::Wear, ..action.clone() })
        }
        verb if verb.story().is_some() => story::perform(cx, actor, action),
        _ => stacks::with_part(cx, action, |cx, action| perform_on_thing(cx, actor, action)),
    }
}

pub(super) fn wait(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    with_events(cx, actor, action, |cx| {
        emit!(cx, Waited, actor);
        Ok(Cost::Turn)
    })
}

/// Runs `body` between the action's `before_` and `after_` events. If `body` refuses, its changes
/// are rolled back.
#[inline]
pub(super) fn with_events(
    cx: &mut Cx<'_>,
    actor: Id,
    action: &Action,
    body: impl FnOnce(&mut Cx<'_>) -> Attempt,
) -> Attempt {
    if cx.has_handler(Hook::Before(action.verb))
        && let Some(cost) = raise_before(cx, actor, action)?
    {
        return Ok(cost);
    }
    let mark = cx.world.mark();
    let events_before = cx.log.events.len();
    let done = body(cx);
    if let Err(Stop::Refused(_)) = done {
        cx.world.roll_back(mark);
        cx.log.events.truncate(events_before);
    }
    let cost = match !cx.log.is_muted && actor == Id::PLAYER {
        true => responses::apply(cx, action, events_before, done)?,
        false => done?,
    };
    finish_action(cx, actor, action.verb, || action.clone())?;
    Ok(cost)
}

/// Counts an action that has happened, and raises its `after_` event.
#[inline]
pub(super) fn finish_action(
    cx: &mut Cx<'_>,
    actor: Id,
    verb: Verb,
    action: impl FnOnce() -> Action,
) -> Outcome {
    let is_active = !matches!(verb, Verb::Wait | Verb::Defend);
    cx.log.action_count = cx.log.action_count.wrapping_add(is_active.into());
    cx.raise(Hook::After(verb), move |world| action().event_fields(world, actor)).map(drop)
}

/// Raises the action's `before_` event. Returns a cost if the action must not go on to run.
#[inline(never)]
fn raise_before(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt<Option<Cost>> {
    let room = cx.world.room_of(actor);
    let was_over = cx.is_over();
    match cx.raise(Hook::Before(action.verb), |world| action.event_fields(world, actor))? {
        HandlerResult::Cancel => Err(Stop::Cancelled),
        // The handler may have ended the game, or killed or moved the actor.
        HandlerResult::Proceed if cx.is_over() == was_over && cx.world.room_of(actor) == room => {
            Ok(None)
        }
        HandlerResult::Proceed | HandlerResult::Done => Ok(Some(Cost::Turn)),
    }
}

/// Performs an action that handles or examines a thing, after checking that it is in reach.
fn perform_on_thing(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    let touched = if action.verb == Verb::Examine { None } else { action.item.or(action.target) };
    for thing in touched.into_iter().chain(action.target.filter(|_| touched.is_some())) {
        movement::check_reach(cx, actor, thing, action.verb)?;
    }
    if action.verb == Verb::Light
        && actor == Id::PLAYER
        && !action.confirmed
        && let Some(item) = action.item.filter(|&item| cx.world.get(item, key::LIT))
    {
        return Err(Stop::Confirm(fact!(cx.world, OfferToPutOut, item)));
    }
    with_events(cx, actor, action, |cx| {
        let Some(thing) = action.item.or(action.target) else {
            return match (action.verb, action.amount) {
                (Verb::Drop, Some(gold)) => stacks::drop_gold(cx, actor, gold),
                _ => refuse!(cx.world, NothingHappens),
            };
        };
        if touched.is_some() {
            movement::walk_up(cx, actor, thing, action.verb)?;
        }
        let keeps_disguise = action.verb == Verb::Drop
            || matches!(action.verb, Verb::Put | Verb::Give) && cx.world.carries(actor, thing);
        if cx.world.has(thing, Field::DISGUISES) && !keeps_disguise {
            people::unmask(cx, thing);
            return Ok(Cost::Turn);
        }
        if action.item.is_some_and(|item| !cx.world.is(item, kinds::ITEM)) {
            refuse!(cx.world, NotAnItem, thing);
        }
        apply_verb_to_thing(cx, actor, thing, action).map(|()| Cost::Turn)
    })
}

fn apply_verb_to_thing(cx: &mut Cx<'_>, actor: Id, thing: Id, action: &Action) -> Attempt<()> {
    match action.verb {
        Verb::Examine => Ok(describe::examine(cx, thing)?),
        Verb::Get => items::get_item(cx, actor, thing),
        Verb::Drop => items::drop_item(cx, actor, thing),
        Verb::Put => containers::put(cx, actor, thing, action),
        Verb::Ready => gear::ready(cx, actor, thing),
        Verb::Wear => gear::wear(cx, actor, thing),
        Verb::Remove => gear::remove(cx, actor, thing),
        Verb::Open => containers::open(cx, actor, thing, action.target),
        Verb::Close => containers::close(cx, actor, thing),
        Verb::Light => supplies::light(cx, actor, thing, action.target),
        Verb::Extinguish => supplies::extinguish(cx, thing),
        Verb::Eat | Verb::Drink => supplies::consume(cx, actor, thing, action.verb),
        Verb::Read => items::read(cx, thing),
        Verb::Free => people::free(cx, actor, thing),
        Verb::Give => people::give(cx, actor, action),
        Verb::Request => people::request(cx, actor, thing, action.target),
        _ => items::use_item(cx, actor, thing, action),
    }
}
