//! What happened, as facts with ids and numbers. The narrator makes the sentences.

mod blow;
mod scores;

use std::rc::Rc;

use serde::Serialize;

use crate::model::{Id, Msg, Noun, Text, Tone, Value, Voice, key, kinds, plural_of};
use crate::world::{Sight, World, battlefield, light, things, twins};
pub use blow::BlowReport;
pub use scores::{BlowScore, Score, Scores};

pub enum Event {
    Fact(Fact),
    /// The player has entered or looked at a room.
    Room(Box<RoomListing>),
    /// A tactical fight has begun.
    BattleBegan(Vec<CombatantPlace>),
    /// A blow, from format 2. Its stock fact comes next, and is data that needs no sentence of its own.
    Blow(Box<BlowReport>),
    /// The picture of what has just been described.
    Picture(Box<Picture>),
    /// The author's own words.
    Prose(Text, Tone),
    /// A script's `print`, which is for the author.
    Printed(String),
}

/// A stock message, with a value for each of its placeholders.
#[derive(Clone, Debug)]
pub struct Fact {
    pub msg: Msg,
    /// In the order of [`Msg::params`].
    pub args: Vec<Arg>,
}

/// The value of one placeholder.
#[derive(Clone, Debug)]
pub enum Arg {
    /// A record, with its number of members at the time.
    Thing(Id, i32),
    /// A thing whose name has already been looked up, as in a view.
    Named(Rc<NounPhrase>),
    /// One of a group.
    Member(Id),
    /// One of several monsters with the same name, and its place among them.
    Twin(Id, usize),
    /// A monster in the dark.
    Unseen(Id),
    /// A list, worded as "a, b and c".
    Things(Rc<[Arg]>),
    /// A list, worded as "a, b or c".
    Either(Rc<[Arg]>),
    /// The name for this many of a weapon's rounds, such as "arrows".
    Rounds(Id, i32),
    /// Like `Rounds`, but with the weapon's `ammo_type` already looked up.
    RoundsCalled(Option<Rc<str>>, i32),
    /// A stock message that has no placeholders.
    Phrase(Msg),
    Fact(Rc<Fact>),
    Plain(Value),
}

impl Arg {
    /// The record that it names, if it names one.
    pub fn id(&self) -> Option<Id> {
        match *self {
            Self::Thing(id, _) | Self::Member(id) | Self::Twin(id, _) | Self::Unseen(id) => {
                Some(id)
            }
            _ => None,
        }
    }
}

/// The words that name a thing in a sentence: "a" and "cat", or 3 and "rats".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NounPhrase {
    /// Such as `a`, `the` or `some`. It is empty for a proper name.
    pub article: String,
    /// The name without its article. For a group, it is the plural.
    pub words: String,
    /// More than 1 for a group or a stack.
    pub count: i32,
}

impl NounPhrase {
    pub(crate) fn of(world: &World, id: Id, count: i32) -> Self {
        let Noun { article, name } = noun_of(world, id);
        let words = match count {
            2.. => plural_of(name, world.get(id, key::PLURAL).map(|text| text.as_str())),
            _ => name.into(),
        };
        Self { article: article.into(), words, count }
    }

    /// "the second rat".
    pub(crate) fn of_twin(world: &World, id: Id, place: usize) -> Self {
        let words = format!("{} {}", twins::ordinal(place), noun_of(world, id).name);
        Self { article: "the".into(), words, count: 1 }
    }

    pub(crate) fn is_plural(&self) -> bool {
        self.count > 1 || Noun { article: &self.article, name: &self.words }.is_plural()
    }
}

pub fn noun_of(world: &World, id: Id) -> Noun<'_> {
    let name =
        world.get(id, key::NAME).map(|text| text.as_str()).unwrap_or(world.directory.name(id));
    Noun::new(name, world.get(id, key::ARTICLE).map(|text| text.as_str()))
}

/// What a weapon's rounds are called, if its author has said.
pub fn ammo_type_of(world: &World, weapon: Id) -> Option<&str> {
    world
        .get(weapon, key::AMMO_TYPE)
        .map(|text| text.as_str())
        .filter(|name| !name.eq_ignore_ascii_case("none"))
}

/// A room as it was when the player looked. The turn may change it before it is narrated.
pub struct RoomListing {
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub picture: Option<Picture>,
    pub is_lit: bool,
    pub shows_distance: bool,
    /// Monsters and then items, each with its distance from the player.
    pub things: Vec<(Arg, i32)>,
    pub exits: Vec<Text>,
}

impl RoomListing {
    pub fn of(world: &World, sight: Sight, description: Option<Text>) -> Self {
        let is_in_full = description.is_some() || world.get(sight.room, key::DESCRIPTION).is_none();
        let things = sight.monsters.into_iter().chain(sight.items);
        Self {
            name: sight.name,
            picture: Picture::of(world, sight.room).filter(|_| sight.is_lit && is_in_full),
            description,
            is_lit: sight.is_lit,
            shows_distance: world.features(sight.room).has_ranges,
            things: things.map(|id| (id.to_arg(world), world.distance(Id::PLAYER, id))).collect(),
            exits: sight.exits.into_iter().map(|exit| exit.name).collect(),
        }
    }
}

/// The `picture` of a room or a thing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Picture {
    /// Its file, inside the adventure.
    pub path: String,
    /// The name of what it shows.
    pub name: String,
}

impl Picture {
    pub(crate) fn of(world: &World, id: Id) -> Option<Self> {
        let path = world.get(id, key::PICTURE).filter(|path| !path.is_empty())?;
        Some(Self { path: path.to_string(), name: world.text(id, key::NAME).into() })
    }
}

/// One combatant's place on the battlefield.
#[derive(Clone)]
pub struct CombatantPlace {
    pub who: Arg,
    pub local_id: String,
    pub position: i32,
    pub facing: i32,
    pub initiative: i32,
}

impl CombatantPlace {
    /// The place of every combatant, in turn order.
    pub fn all(world: &World) -> Vec<Self> {
        let place = |who: Id| Self {
            who: who.to_arg(world),
            local_id: battlefield::local_id(world, who).unwrap_or_default(),
            position: world.position(who),
            facing: battlefield::facing(world, who),
            initiative: world.get(who, key::INITIATIVE).unwrap_or(0),
        };
        battlefield::turn_order(world).into_iter().map(place).collect()
    }
}

/// Collects the events of a command.
#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    /// Set in simulated fights, which nobody narrates. The rules then build no facts.
    pub is_muted: bool,
    /// The statistics of a simulated fight. It is `None` in play.
    pub scores: Option<Box<Scores>>,
    /// Counts every action but waiting and defending, so that the simulator can tell an idle turn.
    pub action_count: u32,
    /// The bytes of effect text shown so far. They are limited, since effects can be chained and
    /// repeated without end.
    pub effect_bytes: usize,
    /// Whether a script has moved the player to another room during this command.
    pub has_teleported: bool,
    /// Whether the monsters lose the round that follows this command.
    pub is_round_skipped: bool,
    /// The name of an author's command that has passed the line on. `before_any` has already seen that action.
    pub passed_action: Option<Text>,
    /// The parts of stacks that actions are working on, the outermost first.
    pub stack_parts: Vec<Id>,
    /// An item that is being picked up only because another action needs it in hand.
    pub taken_in_passing: Option<Id>,
}

impl Log {
    #[inline(always)]
    pub fn score(&mut self, score: Score) {
        if let Some(scores) = &mut self.scores {
            scores.add(score);
        }
    }

    /// Moves the events from `first` on to just before the last death, so that a cause comes before its effect.
    pub fn move_before_death(&mut self, victim: Id, first: usize) {
        let is_death = |event: &Event| {
            matches!(event, Event::Fact(fact)
            if fact.msg == Msg::PlayerDied || fact.msg == Msg::Died && fact.args[0].id() == Some(victim))
        };
        let is_cause = |event: &Event| {
            matches!(event, Event::Fact(fact)
            if matches!(fact.msg, Msg::Hit | Msg::HitUnarmed | Msg::Absorbed | Msg::Blasted | Msg::SpellStrikes))
        };
        let earlier = self.events.get(..first).unwrap_or_default();
        if let Some(death) = earlier
            .iter()
            .rposition(|event| is_death(event) || is_cause(event))
            .filter(|&at| is_death(&earlier[at]))
        {
            self.events[death..].rotate_left(first - death);
        }
    }

    /// Keeps a fact, unless it is about a monster that is out of the player's room.
    pub fn record(&mut self, world: &World, fact: Fact) {
        let is_elsewhere = match fact.args.first() {
            Some(&(Arg::Thing(who, _) | Arg::Member(who) | Arg::Twin(who, _)))
                if world.is(who, kinds::MONSTER) =>
            {
                world.room_of(who) != Some(world.here())
            }
            _ => false,
        };
        if !is_elsewhere || fact.msg.voice() == Voice::Trace {
            self.events.push(Event::Fact(fact));
        }
    }
}

/// A message argument that names a single member if the id is a group's.
#[derive(Clone, Copy)]
pub struct One(pub Id);

pub trait ToArg {
    fn to_arg(self, world: &World) -> Arg;
}

impl ToArg for Id {
    fn to_arg(self, world: &World) -> Arg {
        let is_here = || world.get(self, key::LOCATION) == Some(world.here());
        if world.is(self, kinds::MONSTER) && is_here() && !light::is_lit(world, world.here()) {
            return Arg::Unseen(self);
        }
        twins::place_of(world, self).map_or_else(
            || Arg::Thing(self, things::number(world, self)),
            |place| Arg::Twin(self, place),
        )
    }
}

impl ToArg for One {
    fn to_arg(self, world: &World) -> Arg {
        match self.0.to_arg(world) {
            Arg::Thing(id, 2..) => Arg::Member(id),
            arg => arg,
        }
    }
}

impl ToArg for &[Id] {
    fn to_arg(self, world: &World) -> Arg {
        Arg::Things(self.iter().map(|id| id.to_arg(world)).collect())
    }
}

impl ToArg for &NounPhrase {
    fn to_arg(self, _: &World) -> Arg {
        Arg::Named(Rc::new(self.clone()))
    }
}

impl ToArg for Msg {
    fn to_arg(self, _: &World) -> Arg {
        Arg::Phrase(self)
    }
}

impl ToArg for Arg {
    fn to_arg(self, _: &World) -> Arg {
        self
    }
}

macro_rules! plain_args {
    ($($type:ty),*) => {$(
        impl ToArg for $type {
            fn to_arg(self, _: &World) -> Arg { Arg::Plain(self.into()) }
        }
    )*};
}

plain_args!(i32, Value, Text, String, &str, crate::dice::Dice);

/// Builds a [`Fact`] from a message and its arguments: `fact!(world, Took, actor, item)`.
macro_rules! fact {
    ($world:expr, $msg:ident $(, $arg:expr)* $(,)?) => {{
        // Too few or too many arguments for the message's placeholders do not compile.
        const { assert!($crate::model::Msg::$msg.params().len() == <[&str]>::len(&[$(stringify!($arg)),*])) };
        $crate::event::Fact {
            msg: $crate::model::Msg::$msg,
            args: vec![$($crate::event::ToArg::to_arg($arg, &$world)),*],
        }
    }};
}
pub(crate) use fact;
