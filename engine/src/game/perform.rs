//! Carries out a command that the parser has read, short of the turn that follows. Play and the simulator share it.

use crate::event::{Event, Fact, fact};
use crate::format::Switch;
use crate::model::{Id, Msg, Side, Tone, Value, kinds};
use crate::parser::{Command, OwnCommand};
use crate::rules::{
    Action, Attempt, Cost, Cx, HandlerResult, Hook, Outcome, Stop, Verb, action, describe, orders,
    responses, stacks,
};
use crate::script::{Script, dispatch};
use crate::world::battlefield;

#[derive(Default)]
pub struct Performed {
    /// The highest cost among the actions that happened.
    pub cost: Option<Cost>,
    pub unanswered: Option<Unanswered>,
    /// Whether an author's command has passed the line on to [`Command::into_last_meaning`].
    pub is_passed_on: bool,
}

/// An action that waits for the player's word.
pub enum Unanswered {
    Confirm(Action),
    /// Which of these weapons to leave behind.
    GiveUp(Action, Vec<Id>),
}

/// Notes what the command names, for pronouns, and finds any of it that was hidden.
pub fn note_named_things(cx: &mut Cx<'_>, command: &Command) {
    command.remember(cx.world);
    command.things().into_iter().for_each(|thing| describe::reveal(cx, thing));
}

pub fn perform(cx: &mut Cx<'_>, script: &Script, command: &Command) -> Outcome<Performed> {
    let mut performed = Performed::default();
    performed.command(cx, script, command, None)?;
    Ok(performed)
}

impl Performed {
    /// With `only`, it leaves out the other things of a list.
    fn command(
        &mut self,
        cx: &mut Cx<'_>,
        script: &Script,
        command: &Command,
        only: Option<Id>,
    ) -> Outcome {
        match command {
            Command::Act(actions) => {
                for action in actions
                    .iter()
                    .filter(|action| only.is_none() || action.item.or(action.target) == only)
                {
                    let attempt = act(cx, action);
                    if !self.note(cx, action, attempt)? {
                        break;
                    }
                }
            }
            Command::Order(order, actions) => {
                let attempt = orders::give(cx, order, actions);
                self.note(cx, order, attempt)?;
            }
            Command::Own(own) => self.own(cx, script, own, only)?,
            Command::Meta(..) => self.is_passed_on = true,
        }
        Ok(())
    }

    fn own(
        &mut self,
        cx: &mut Cx<'_>,
        script: &Script,
        own: &OwnCommand,
        only: Option<Id>,
    ) -> Outcome {
        let calls = own.calls.iter().enumerate();
        for (place, values) in calls.filter(|call| only.is_none() || first_thing(call.1) == only) {
            let quantity = own.quantities.get(place).copied().flatten();
            let attempt = run_own_on_part(cx, script, own, values, quantity);
            let Some(attempt) = attempt.transpose() else {
                match own.next.as_deref() {
                    Some(Ok(next)) => self.command(
                        cx,
                        script,
                        next,
                        only.or(first_thing(values).filter(|_| own.calls.len() > 1)),
                    )?,
                    // An error about the whole line would not fit one thing of a list.
                    Some(Err(_)) if own.calls.len() == 1 => self.is_passed_on = true,
                    _ => cx.log.events.push(Event::Fact(fact!(cx.world, NothingHappens))),
                }
                cx.log.passed_action = None;
                continue;
            };
            if !self.note(cx, &Action::new(Verb::Wait), attempt)? {
                break;
            }
        }
        Ok(())
    }

    /// Tells why an action did not happen. Returns whether the player can go on to the next.
    fn note(&mut self, cx: &mut Cx<'_>, action: &Action, attempt: Attempt) -> Outcome<bool> {
        match attempt {
            Ok(cost) => {
                self.cost = self.cost.max(Some(cost));
                remind_to_ready(cx, action);
            }
            Err(Stop::Refused(fact)) if fact.msg == Msg::TargetTooFar => {
                tell_too_far(cx, action, fact)
            }
            Err(Stop::Confirm(fact)) => {
                let response = (fact.msg == Msg::ConfirmAttack)
                    .then(|| responses::to_refusal(cx.world, action, &fact))
                    .flatten();
                // What LIGHT asks about a lit lamp is whether to put it out.
                let verb = if action.verb == Verb::Light { Verb::Extinguish } else { action.verb };
                self.unanswered = response
                    .is_none()
                    .then(|| Unanswered::Confirm(Action { verb, ..action.clone() }));
                cx.log.events.push(
                    response.map_or(Event::Fact(fact), |text| Event::Prose(text, Tone::Plain)),
                );
            }
            Err(Stop::GiveUp(fact, options)) => {
                cx.log.events.push(Event::Fact(fact));
                self.unanswered = Some(Unanswered::GiveUp(action.clone(), options));
            }
            refused => drop(cx.report_refusal(refused)?),
        }
        let is_out_of_ap = battlefield::is_on_battlefield(cx.world, Id::PLAYER)
            && battlefield::ap(cx.world, Id::PLAYER).0 == 0;
        Ok(!cx.is_over() && !is_out_of_ap)
    }
}

/// A player who picks up a dropped weapon expects to be fighting with it again.
fn remind_to_ready(cx: &mut Cx<'_>, action: &Action) {
    let world = &*cx.world;
    let is_needed = action.verb == Verb::Get
        && world.model.format.has(Switch::FullerParser)
        && world.is_opposed(Id::PLAYER)
        && world.readied(Id::PLAYER).is_none();
    let is_held_weapon =
        |&item: &Id| world.is(item, kinds::WEAPON) && world.holder(item) == Some(Id::PLAYER);
    if let Some(weapon) = action.item.filter(|_| is_needed).filter(is_held_weapon) {
        cx.log.events.push(Event::Fact(fact!(cx.world, NotYetReadied, weapon)));
    }
}

/// It would be no use to come into range of a bystander whom a response protects.
fn tell_too_far(cx: &mut Cx<'_>, action: &Action, refusal: Fact) {
    let is_bystander =
        |target| cx.world.is(target, kinds::MONSTER) && cx.world.side(target) != Side::Enemy;
    let response = action
        .target
        .filter(|&target| is_bystander(target))
        .and_then(|_| responses::to_refusal(cx.world, action, &refusal));
    if let Some(text) = response {
        return cx.log.events.push(Event::Prose(text, Tone::Plain));
    }
    cx.log.events.push(Event::Fact(refusal));
    if cx.world.model.format.has(Switch::FullerParser) {
        cx.log.events.push(Event::Fact(fact!(cx.world, CouldApproach)));
    }
}

/// The dark refuses an action before its own event, but `before_any` is still told of the attempt.
fn act(cx: &mut Cx<'_>, action: &Action) -> Attempt {
    if cx.has_handler(Hook::BeforeAny) && action.needs_light(cx.world) {
        let own = Hook::Before(action.verb).with(action.event_fields(cx.world, Id::PLAYER));
        let fields =
            own.for_any_action().into_iter().flat_map(|event| event.fields).map(|field| field.1);
        if let Some(cost) = raise_before_any(cx, fields)? {
            return Ok(cost);
        }
    }
    action::act(cx, Id::PLAYER, action)
}

/// Returns a cost if a handler has stood in for the action.
fn raise_before_any(
    cx: &mut Cx<'_>,
    fields: impl IntoIterator<Item = Value>,
) -> Attempt<Option<Cost>> {
    match cx.raise(Hook::BeforeAny, |_| fields)? {
        HandlerResult::Proceed => Ok(None),
        HandlerResult::Done => Ok(Some(Cost::Turn)),
        HandlerResult::Cancel => Err(Stop::Cancelled),
    }
}

fn first_thing(values: &[Value]) -> Option<Id> {
    values.iter().find_map(Value::id)
}

/// With a `quantity`, the handler's first thing is that many of the stack.
fn run_own_on_part(
    cx: &mut Cx<'_>,
    script: &Script,
    own: &OwnCommand,
    values: &[Value],
    quantity: Option<i32>,
) -> Attempt<Option<Cost>> {
    let Some((stack, quantity)) = first_thing(values).zip(quantity) else {
        return run_own(cx, script, own, values);
    };
    stacks::with_part_of(cx, stack, quantity, |cx, part| {
        let mut values = values.to_vec();
        if let Some(first) = values.iter_mut().find(|value| value.id().is_some()) {
            *first = part.into();
        }
        run_own(cx, script, own, &values)
    })
}

/// Returns `None` if the handler has passed. A command that takes no time is no action, and raises no event.
fn run_own(
    cx: &mut Cx<'_>,
    script: &Script,
    own: &OwnCommand,
    values: &[Value],
) -> Attempt<Option<Cost>> {
    if !dispatch::takes_time(script, own.number) {
        return dispatch::run_command(script, cx, own.number, values);
    }
    let things: Vec<Id> = values.iter().filter_map(Value::id).collect();
    let (item, target) = match things[..] {
        [first, second, ..] if cx.world.is(first, kinds::ITEM) => (Some(first), Some(second)),
        [first, second, ..] => {
            (Some(second).filter(|&second| cx.world.is(second, kinds::ITEM)), Some(first))
        }
        _ => (None, things.first().copied()),
    };
    let text = values.iter().find_map(Value::text).cloned();
    let fields = [
        Id::PLAYER.into(),
        cx.world.here().into(),
        own.name.clone().into(),
        item.into(),
        target.into(),
        Value::Nil,
        text.into(),
    ];
    if let Some(cost) = raise_before_any(cx, fields.clone())? {
        return Ok(Some(cost));
    }
    let cost = dispatch::run_command(script, cx, own.number, values)?;
    if cost.is_some() {
        cx.raise(Hook::AfterAny, |_| fields)?;
    } else {
        cx.log.passed_action = Some(own.name.clone());
    }
    Ok(cost)
}
