//! Actions. The player, monsters and scripts all act through [`Cx::with_events`].

use super::{Cx, Hook, Outcome, Verdict};
use crate::diagnostic::Diagnostic;
use crate::event::Fact;
use crate::model::{Ap, Field, Id, Ruleset, Text, Value, key, kinds};
use crate::world::World;

/// A part of an [`Action`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Item,
    Target,
    Amount,
    Word,
}

macro_rules! verbs {
    ($($verb:ident $name:literal [$($field:ident: $slot:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Verb { $($verb),* }

        impl Verb {
            pub const ALL: &[Self] = &[$(Self::$verb),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$verb => $name),* }
            }

            /// The parts that it uses, under the names that scripts know them by.
            pub fn slots(self) -> &'static [(&'static str, Slot)] {
                match self { $(Self::$verb => &[$((stringify!($field), Slot::$slot)),*]),* }
            }
        }
    };
}

verbs! {
    Go "go" [direction: Word, to: Target];
    Flee "flee" [direction: Word, to: Target];
    Attack "attack" [target: Target, weapon: Item];
    Approach "approach" [target: Target, distance: Amount];
    Retreat "retreat" [target: Target, distance: Amount];
    Parry "parry" [parry: Amount];
    Cast "cast" [spell: Word, target: Target];
    Wait "wait" [];
    Advance "advance" [target: Target, distance: Amount];
    Strike "strike" [target: Target, weapon: Item];
    TurnAround "turn_around" [];
    Defend "defend" [];
    Move "move" [name: Word, target: Target];
    Examine "examine" [target: Target];
    Get "get" [item: Item];
    Drop "drop" [item: Item];
    Put "put" [item: Item, container: Target, placement: Word];
    Ready "ready" [item: Item];
    Wear "wear" [item: Item];
    Remove "remove" [item: Item];
    Open "open" [item: Item];
    Close "close" [item: Item];
    Light "light" [item: Item];
    Extinguish "extinguish" [item: Item];
    Eat "eat" [item: Item];
    Drink "drink" [item: Item];
    Read "read" [item: Item];
    Use "use" [item: Item, target: Target];
    Free "free" [item: Item];
    Give "give" [item: Item, target: Target, gold: Amount];
    Request "request" [item: Item, target: Target];
    Say "say" [text: Word, target: Target];
    Smile "smile" [target: Target];
}

#[derive(Clone, Debug)]
pub struct Action {
    pub verb: Verb,
    pub item: Option<Id>,
    pub target: Option<Id>,
    pub amount: Option<i32>,
    pub word: Option<Text>,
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
            _ => false,
        }
    }

    pub(super) fn event_fields(&self, world: &World, actor: Id) -> Vec<Value> {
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

pub type Attempt<T = Cost> = Result<T, Stop>;

impl Cx<'_> {
    /// What an attempt gave, if it happened. A refusal is told to the player.
    #[inline]
    pub fn unless_stopped<T>(&mut self, attempt: Attempt<T>) -> Result<Option<T>, Diagnostic> {
        match attempt {
            Ok(done) => return Ok(Some(done)),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::Refused(reason)) => self.log.events.push(crate::event::Event::Fact(reason)),
            Err(_) => {}
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn check_can_act(&self, actor: Id, action: &Action) -> Attempt<()> {
        let world = &*self.world;
        if !world.together(actor, actor) {
            refuse!(world, CannotAct, actor);
        }
        if actor == Id::PLAYER && !world.is_lit(world.here()) && !action.works_in_the_dark(world) {
            refuse!(world, TooDark);
        }
        Ok(())
    }

    /// An action on someone's own turn, at the price that the combat model puts on it.
    #[inline(always)]
    pub fn act(&mut self, actor: Id, action: &Action) -> Attempt {
        Ruleset::for_turn(self.world, actor).act(self, actor, action)
    }

    /// An action at no price in action points, which is how a script's are done.
    #[inline(always)]
    pub fn perform(&mut self, actor: Id, action: &Action) -> Attempt {
        self.check_can_act(actor, action)?;
        if action.verb == Verb::Attack {
            self.attack(actor, action)
        } else {
            self.perform_other(actor, action)
        }
    }

    #[inline(never)]
    fn perform_other(&mut self, actor: Id, action: &Action) -> Attempt {
        let ruleset = Ruleset::for_turn(self.world, actor);
        match action.verb {
            Verb::Go => self.go(actor, action),
            Verb::Flee => self.flee(actor, action),
            Verb::Strike => self.with_events(actor, action, |cx| {
                cx.attack(actor, &Action { verb: Verb::Attack, ..action.clone() })
            }),
            Verb::Advance | Verb::Approach | Verb::Retreat => {
                ruleset.move_in_room(self, actor, action)
            }
            Verb::TurnAround => ruleset.turn_around(self, actor, action),
            Verb::Move => self.special(actor, action),
            Verb::Parry => self.change_parry(actor, action.amount.unwrap_or(50)),
            Verb::Cast => self.cast(actor, action),
            Verb::Defend => ruleset.defend(self, actor, action),
            Verb::Wait => self.wait(actor, action),
            Verb::Say | Verb::Smile => {
                self.with_events(actor, action, |cx| cx.say_or_smile(actor, action))
            }
            Verb::Request if action.target.is_none() => {
                let holder = action
                    .item
                    .and_then(|item| self.world.holder(item))
                    .filter(|&holder| holder != actor);
                self.handle(actor, &Action { target: holder, ..action.clone() })
            }
            _ => self.handle(actor, action),
        }
    }

    pub(super) fn wait(&mut self, actor: Id, action: &Action) -> Attempt {
        self.with_events(actor, action, |cx| {
            tell!(cx, Waited, actor);
            Ok(Cost::Turn)
        })
    }

    /// Does `deed` between the action's `before_` and `after_` events. A refusal leaves no trace.
    #[inline]
    pub(super) fn with_events(
        &mut self,
        actor: Id,
        action: &Action,
        deed: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
        if self.hears(Hook::Before(action.verb))
            && let Some(cost) = self.raise_before(actor, action)?
        {
            return Ok(cost);
        }
        let mark = self.world.mark();
        let told = self.log.events.len();
        let done = deed(self);
        if let Err(Stop::Refused(_)) = done {
            self.world.roll_back(mark);
            self.log.events.truncate(told);
        }
        let cost = done?;
        self.finish_action(actor, action.verb, || action.clone())?;
        Ok(cost)
    }

    /// Counts an action that has happened, and raises its `after_` event.
    #[inline]
    pub(super) fn finish_action(
        &mut self,
        actor: Id,
        verb: Verb,
        action: impl FnOnce() -> Action,
    ) -> Outcome {
        let is_deed = !matches!(verb, Verb::Wait | Verb::Defend);
        self.log.deeds = self.log.deeds.wrapping_add(is_deed.into());
        self.raise(Hook::After(verb), move |world| action().event_fields(world, actor)).map(drop)
    }

    /// Gives the cost, if a handler has left nothing to do.
    #[inline(never)]
    fn raise_before(&mut self, actor: Id, action: &Action) -> Attempt<Option<Cost>> {
        let room = self.world.room_of(actor);
        let was_over = self.is_over();
        match self.raise(Hook::Before(action.verb), |world| action.event_fields(world, actor))? {
            Verdict::Cancel => Err(Stop::Cancelled),
            // The handler may have ended the game, or killed or moved the actor.
            Verdict::Proceed if self.is_over() == was_over && self.world.room_of(actor) == room => {
                Ok(None)
            }
            Verdict::Proceed | Verdict::Done => Ok(Some(Cost::Turn)),
        }
    }

    /// The actions that handle or examine a thing.
    fn handle(&mut self, actor: Id, action: &Action) -> Attempt {
        let touched =
            if action.verb == Verb::Examine { None } else { action.item.or(action.target) };
        for thing in touched.into_iter().chain(action.target.filter(|_| touched.is_some())) {
            self.check_reach(actor, thing, action.verb)?;
        }
        if action.verb == Verb::Light
            && actor == Id::PLAYER
            && !action.confirmed
            && let Some(item) = action.item.filter(|&item| self.world.get(item, key::LIT))
        {
            return Err(Stop::Confirm(crate::event::fact!(self.world, OfferToPutOut, item)));
        }
        self.with_events(actor, action, |cx| {
            let Some(thing) = action.item.or(action.target) else {
                refuse!(cx.world, NothingHappens)
            };
            if touched.is_some() {
                cx.walk_up(actor, thing, action.verb)?;
            }
            let leaves_it_be = action.verb == Verb::Drop
                || matches!(action.verb, Verb::Put | Verb::Give) && cx.world.carries(actor, thing);
            if cx.world.has(thing, Field::DISGUISES) && !leaves_it_be {
                cx.unmask(thing);
                return Ok(Cost::Turn);
            }
            if action.item.is_some_and(|item| !cx.world.is(item, kinds::ITEM)) {
                refuse!(cx.world, NotAnItem, thing);
            }
            cx.handle_thing(actor, thing, action).map(|()| Cost::Turn)
        })
    }

    fn handle_thing(&mut self, actor: Id, thing: Id, action: &Action) -> Attempt<()> {
        match action.verb {
            Verb::Examine => Ok(self.examine(thing)?),
            Verb::Get => self.get(actor, thing),
            Verb::Drop => self.drop(actor, thing),
            Verb::Put => self.put(actor, thing, action),
            Verb::Ready => self.ready(actor, thing),
            Verb::Wear => self.wear(actor, thing),
            Verb::Remove => self.remove(actor, thing),
            Verb::Open => self.open(actor, thing, action.target),
            Verb::Close => self.close(actor, thing),
            Verb::Light => self.light(actor, thing),
            Verb::Extinguish => self.extinguish(thing),
            Verb::Eat | Verb::Drink => self.consume(actor, thing, action.verb),
            Verb::Read => self.read(thing),
            Verb::Free => self.free(actor, thing),
            Verb::Give => self.give(actor, action),
            Verb::Request => self.request(actor, thing, action.target),
            _ => self.use_item(actor, thing, action),
        }
    }
}
