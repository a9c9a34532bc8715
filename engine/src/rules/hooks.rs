//! The events that scripts can handle. The manual's list of events is generated from here.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{Blow, Cx, Outcome, Stage, Verb};
use crate::format::{Format, since};
use crate::model::{Id, NIL, System, Text, Value};
use crate::world::World;

/// Scripts, as the rules see them. Any of these may call back into the rules.
pub trait Hooks {
    /// Returns the hooks that have a handler. The rules raise no others.
    fn handled_hooks(&self) -> HookSet;

    fn fire(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<HandlerResult>;

    /// Raises an event that has [`Hook::answers`]. Returns it as the handlers left it, or `None` if one cancelled it.
    fn ask(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<Option<HookEvent>>;

    /// Asks `odds` or `damage` to change a blow's list of named numbers.
    fn adjust(&self, cx: &mut Cx<'_>, hook: Hook, blow: &Blow, numbers: &mut Modifiers) -> Outcome;

    /// Asks `describe` for the text to show.
    fn describe(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<Option<Text>>;

    /// Runs a named tactic. `given` is its second argument; a choice from a list is checked against it.
    fn tactic(
        &self,
        cx: &mut Cx<'_>,
        tactic: (System, &str),
        who: Id,
        given: Value,
    ) -> Outcome<Value>;

    /// Runs one of a special move's functions. One that the move lacks gives nil.
    fn special(&self, cx: &mut Cx<'_>, part: (&str, Stage), who: Id, target: Id) -> Outcome<Value>;
}

pub type Modifiers = SmallVec<[(Cow<'static, str>, f64); 4]>;

/// The engine's own modifiers to the odds, in the order in which they are shown.
pub const BUILT_IN_MODIFIERS: [&str; 4] = ["range", "walls", "flanked", "defending"];

/// What an event's handlers decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerResult {
    Proceed,
    /// The action does not happen, and takes no time.
    Cancel,
    /// The script performed the action itself, which takes the turn.
    Done,
}

/// A raised hook, with the fields that its handlers receive.
pub struct HookEvent {
    pub hook: Hook,
    /// The name of an author's own event.
    pub name: Option<Text>,
    pub fields: Vec<(&'static str, Value)>,
}

impl HookEvent {
    pub fn get(&self, name: &str) -> &Value {
        self.fields.iter().find(|(own, _)| *own == name).map_or(&NIL, |(_, value)| value)
    }

    /// The `before_any` or `after_any` that goes with an action's own event.
    pub fn for_any_action(&self) -> Option<Self> {
        let (hook, verb) = match self.hook {
            Hook::Before(verb) => (Hook::BeforeAny, verb),
            Hook::After(verb) => (Hook::AfterAny, verb),
            _ => return None,
        };
        let either = |names: [&str; 2]| {
            names
                .map(|name| self.get(name))
                .into_iter()
                .find(|value| !value.is_nil())
                .cloned()
                .into()
        };
        let [actor, room, direction, text] =
            ["actor", "room", "direction", "text"].map(|name| self.get(name).clone());
        Some(hook.with([
            actor,
            room,
            verb.name().into(),
            either(["item", "weapon"]),
            either(["target", "container"]),
            direction,
            text,
        ]))
    }
}

macro_rules! hooks {
    ($($hook:ident $name:literal [$($field:ident),*] $meaning:literal $(since $since:literal)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Hook { $($hook,)* Own, Before(Verb), After(Verb) }

        enum Plain { $($hook,)* Own }

        impl Hook {
            pub const PLAIN: &[Self] = &[$(Self::$hook),*];

            pub fn name(self) -> String {
                match self {
                    $(Self::$hook => $name.into(),)*
                    Self::Own => "an event of your own".into(),
                    Self::Before(verb) => format!("before_{}", verb.name()),
                    Self::After(verb) => format!("after_{}", verb.name()),
                }
            }

            pub fn fields(self) -> Vec<&'static str> {
                match self {
                    $(Self::$hook => vec![$(stringify!($field)),*],)*
                    Self::Own => vec!["value", "answer", "choice"],
                    Self::Before(verb) | Self::After(verb) => {
                        ["actor", "room"].into_iter().chain(verb.slots().iter().map(|slot| slot.0)).collect()
                    }
                }
            }

            /// The first format that has it. Before that, its name is free for an author's own event.
            pub fn since(self) -> Format {
                match self {
                    $(Self::$hook => since!($($since)?),)*
                    Self::Before(verb) | Self::After(verb) => verb.since(),
                    Self::Own => Format::One,
                }
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    $(Self::$hook => $meaning,)*
                    _ => "",
                }
            }

            #[inline]
            pub fn index(self) -> usize {
                let own = Plain::Own as usize;
                match self {
                    $(Self::$hook => Plain::$hook as usize,)*
                    Self::Own => own,
                    Self::Before(verb) => own + 1 + 2 * verb as usize,
                    Self::After(verb) => own + 2 + 2 * verb as usize,
                }
            }
        }
    };
}

hooks! {
    Start "start" [] "A new game, before the first room is shown. Never on reload or restore.";
    SimStart "sim_start" [room] "Only in the simulator, after `start`. Give the player what they would have gathered on the way to `room`.";
    Refill "refill" [item] "The first fill of a weapon whose refill code is `none`.";
    Turn "turn" [room, number] "The end of each turn, after the monsters and the timers.";
    Ending "ending" [won] "The game has been won or lost.";
    FightStart "fight_start" [room] "The player and an enemy now share a room.";
    FightEnd "fight_end" [room, won] "That is over. `won` is true if the player is alive and still there.";
    TurnStart "turn_start" [actor, room] "In a fight, the player's or a monster's own turn begins. From format 2, return `false` to make a monster lose it.";
    TurnEnd "turn_end" [actor, room] "That turn has ended.";
    Odds "odds" [attacker, defender, weapon, distance, range, room] "A question: add to or change `e.modifiers`, each a number of points.";
    Damage "damage" [attacker, defender, weapon, distance, range, room] "A question: add to or change `e.multipliers`.";
    Hit "hit" [attacker, defender, weapon, distance, range, room, damage, critical] "A blow has landed, and its wounds are dealt.";
    Miss "miss" [attacker, defender, weapon, distance, range, room, damage, fumble] "A blow has missed.";
    Empty "empty" [actor, item] "A weapon has spent its last round. Refill it here and it stays readied.";
    Wounded "wounded" [victim, attacker, damage, room] "Someone took damage, from any cause, and lives.";
    BeforeDeath "before_death" [victim, attacker, room] "Someone, or the last of a group, is about to die. Return `false` to spare it with 1 health.";
    Death "death" [victim, attacker, room] "Someone, or the last of a group, has died.";
    Power "power" [room] "The Power spell has worked. A handler replaces the stock oddity.";
    Leave "leave" [room, to] "The player is on the way out of a room.";
    Enter "enter" [room, from] "The player has arrived, and the room has been shown.";
    Sight "sight" [target] "The player has seen a room, a monster or an item for the first time.";
    Describe "describe" [target, text] "A question: return text to show in place of `e.text`.";
    Blow "blow" [attacker, defender, weapon, distance, range, room] "A blow is about to be rolled. Return `false` to cancel it, or another creature to take it." since 2;
    BaseOdds "base_odds" [attacker, defender, weapon, distance, range, room, stock_odds, critical_odds, odds] "A question: return the chance to hit, in place of the formula's `e.stock_odds`. Stances, modifiers and limits follow. It may also set `e.critical_odds`." since 2;
    Critical "critical" [attacker, defender, weapon, distance, range, room, dice, type, amount] "A critical hit: return what `e.dice` come to, in place of the stock effects. It is raised again for each of `extra_damage`. Armour and resistance follow." since 2;
    Fumble "fumble" [attacker, defender, weapon, distance, range, room] "A fumble. Return `false` to make it a plain miss, with any effects of your own." since 2;
    Harm "harm" [victim, attacker, cause, type, weapon, spell, amount] "A question, before any loss of health and after `damage_taken`: set `e.amount`, or return a new one. `cause` is `attack`, `fumble`, `spell`, `poison` or `script`." since 2;
    MemberDeath "member_death" [victim, attacker, room, left] "One of a group has died, and `left` remain. The last raises `death`." since 2;
    SpellHit "spell_hit" [caster, spell, target, room, multiplier] "A spell that has worked reaches one target. Return `false` if it resists, or a multiplier for the damage, such as 0.5." since 2;
    SpellEffect "spell_effect" [caster, spell, target, room, damage, duration, multiplier] "A spell has done its damage and healing to one target. Do the rest here. `multiplier` is what `spell_hit` gave, or 1." since 2;
    BeforeIntro "before_intro" [] "A new game, after the title. The intro and `start` wait until what is asked here has been answered." since 2;
    BeforeAny "before_any" [actor, room, action, item, target, direction, text] "Before each action's own `before_` event, and like it. It also sees the player's own commands, with their first word as `action`, and what the player tries in the dark." since 2;
    AfterAny "after_any" [actor, room, action, item, target, direction, text] "Before each action's own `after_` event, and after the player's own commands." since 2;
    Quest "quest" [quest, status] "A quest's `status` has changed, and the player has been told." since 2;
    Status "status" [actor, lines] "A question: return a line to add to STATUS." since 2;
    Buttons "buttons" [target, commands] "A question: return a command, or a list of them, for a web page to offer as buttons for a thing or the room. Each is text, or a table with `command` and `label`." since 2;
    TreasureSold "treasure_sold" [gold, items] "The player has left by `@exit`, and the list of `items` has been sold for `gold`, which may be 0. The game is won after this." since 2;
    UnknownThing "unknown_thing" [room, action, text] "The player has tried an action on words that name nothing here. `text` has them in small letters, without `the`. Return `false` or `\"done\"`, as a `before_` handler does, to answer in place of the parser." since 2;
}

impl Hook {
    /// One more than the highest [`Hook::index`].
    const COUNT: usize = Self::PLAIN.len() + 1 + 2 * Verb::ALL.len();

    pub fn built_in() -> impl Iterator<Item = Self> {
        let actions = Verb::ALL.iter().flat_map(|&verb| [Self::Before(verb), Self::After(verb)]);
        Self::PLAIN.iter().copied().chain(actions)
    }

    pub fn can_cancel(self) -> bool {
        matches!(
            self,
            Self::Before(_)
                | Self::BeforeAny
                | Self::BeforeDeath
                | Self::Blow
                | Self::Fumble
                | Self::SpellHit
                | Self::UnknownThing
        )
    }

    pub fn in_format(format: Format) -> impl Iterator<Item = Self> {
        Self::built_in().filter(move |hook| hook.since() <= format)
    }

    /// The fields that a handler may assign. A value that it returns goes to the first.
    pub fn answers(self) -> &'static [&'static str] {
        match self {
            Self::Blow => &["defender"],
            Self::BaseOdds => &["odds", "critical_odds"],
            Self::Critical | Self::Harm => &["amount"],
            Self::SpellHit => &["multiplier"],
            Self::Status => &["lines"],
            Self::Buttons => &["commands"],
            _ => &[],
        }
    }

    /// Pairs values with the event's field names, in order.
    pub fn with(self, values: impl IntoIterator<Item = Value>) -> HookEvent {
        let values = values.into_iter().chain(std::iter::repeat(Value::Nil));
        HookEvent {
            hook: self,
            name: None,
            fields: self.fields().into_iter().zip(values).collect(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct HookSet([u64; Hook::COUNT.div_ceil(64)]);

impl HookSet {
    /// With `before_any` or `after_any`, each action's own event must be raised too.
    pub fn insert(&mut self, hook: Hook) {
        match hook {
            Hook::BeforeAny => Verb::ALL.iter().for_each(|&verb| self.insert(Hook::Before(verb))),
            Hook::AfterAny => Verb::ALL.iter().for_each(|&verb| self.insert(Hook::After(verb))),
            _ => {}
        }
        self.0[hook.index() / 64] |= 1 << (hook.index() % 64);
    }

    #[inline]
    pub fn contains(&self, hook: Hook) -> bool {
        self.0[hook.index() / 64] >> (hook.index() % 64) & 1 == 1
    }
}

impl Cx<'_> {
    #[inline]
    pub fn has_handler(&self, hook: Hook) -> bool {
        self.handled_hooks.contains(hook)
    }

    /// Raises an event. Its fields are only computed if it has a handler.
    #[inline]
    pub fn raise<I: IntoIterator<Item = Value>>(
        &mut self,
        hook: Hook,
        values: impl FnOnce(&World) -> I,
    ) -> Outcome<HandlerResult> {
        if !self.has_handler(hook) {
            return Ok(HandlerResult::Proceed);
        }
        self.fire(hook, values)
    }

    #[cold]
    #[inline(never)]
    fn fire<I: IntoIterator<Item = Value>>(
        &mut self,
        hook: Hook,
        values: impl FnOnce(&World) -> I,
    ) -> Outcome<HandlerResult> {
        let hook_event = hook.with(values(self.world));
        self.hooks.fire(self, hook_event)
    }

    /// As [`Hooks::ask`], with the event's values in order.
    pub fn ask(
        &mut self,
        hook: Hook,
        values: impl IntoIterator<Item = Value>,
    ) -> Outcome<Option<HookEvent>> {
        self.hooks.ask(self, hook.with(values))
    }

    /// Raises an event that the author named.
    pub fn raise_own(&mut self, name: Text, values: impl IntoIterator<Item = Value>) -> Outcome {
        let hook_event = HookEvent { name: Some(name), ..Hook::Own.with(values) };
        self.hooks.fire(self, hook_event).map(drop)
    }
}
