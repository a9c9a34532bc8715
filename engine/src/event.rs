//! What happened, as facts with ids and numbers. The narrator makes the sentences.

use std::rc::Rc;

use crate::model::{Field, Id, Msg, Text, Tone, Value, Voice, kinds};
use crate::world::{Band, World};

pub enum Event {
    Fact(Fact),
    View(Box<View>),
    /// A tactical fight has begun.
    Muster(Vec<Stand>),
    /// The author's own words.
    Prose(Text, Tone),
    /// A script's `print`, which is for the author.
    Printed(String),
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub msg: Msg,
    /// In the order of [`Msg::params`].
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug)]
pub enum Arg {
    /// A record, with its number of members at the time.
    Thing(Id, i32),
    /// One of a group.
    Member(Id),
    /// A monster in the dark.
    Unseen(Id),
    /// "a, b and c".
    Things(Rc<[Arg]>),
    /// "a, b or c".
    Either(Rc<[Arg]>),
    /// What this many of a weapon's rounds are called.
    Rounds(Id, i32),
    Phrase(Msg),
    Fact(Rc<Fact>),
    Plain(Value),
}

/// A room as it was when the player looked.
pub struct View {
    pub name: Option<Text>,
    pub description: Option<Text>,
    pub is_lit: bool,
    pub shows_distance: bool,
    pub things: Vec<(Arg, i32)>,
    pub exits: Vec<Text>,
}

/// One combatant's place on the battlefield.
#[derive(Clone)]
pub struct Stand {
    pub who: Arg,
    pub local_id: String,
    pub position: i32,
    pub facing: i32,
    pub initiative: i32,
}

impl Stand {
    /// Everyone, in the order of play.
    pub fn all(world: &World) -> Vec<Self> {
        let stand = |who: Id| Self {
            who: who.to_arg(world),
            local_id: world.local_id(who).unwrap_or_default(),
            position: world.position(who),
            facing: world.facing(who),
            initiative: world.int(who, Field::Initiative),
        };
        world.turn_order().into_iter().map(stand).collect()
    }
}

/// What the simulator counts, where play would narrate.
#[derive(Clone, Copy)]
pub enum Score {
    Blow {
        attacker: Id,
        weapon: Option<Id>,
        distance: i32,
        band: Band,
        /// With none, it missed.
        damage: Option<i32>,
    },
    RoundSpent(Id),
    /// The damage of the player's spell.
    Blast(i32),
    /// What a script took from someone's health.
    ScriptDamage {
        attacker: Option<Id>,
        victim: Id,
        damage: i32,
    },
    /// The rules refused what a policy in Lua asked for.
    Refused,
    Turn {
        who: Id,
        was_idle: bool,
    },
}

#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    /// Nobody will narrate, so the rules keep `scores` and build no facts.
    pub is_muted: bool,
    pub scores: Vec<Score>,
    /// Counts every action but waiting and defending, so that the simulator can tell an idle turn.
    pub deeds: u32,
    /// Bytes copied out of effects, which may be chained and repeated without end.
    pub effect_bytes: usize,
}

impl Log {
    #[inline]
    pub fn score(&mut self, score: Score) {
        if self.is_muted {
            self.scores.push(score);
        }
    }

    /// Keeps a fact, unless it is about a monster that is out of the player's room.
    pub fn record(&mut self, world: &World, fact: Fact) {
        let is_elsewhere = match fact.args.first() {
            Some(&(Arg::Thing(who, _) | Arg::Member(who))) if world.is(who, kinds::MONSTER) => {
                world.room_of(who) != Some(world.here())
            }
            _ => false,
        };
        if !is_elsewhere || fact.msg.voice() == Voice::Trace {
            self.events.push(Event::Fact(fact));
        }
    }
}

/// Stands for one member when the id is a group's.
#[derive(Clone, Copy)]
pub struct One(pub Id);

pub trait ToArg {
    fn to_arg(self, world: &World) -> Arg;
}

impl ToArg for Id {
    fn to_arg(self, world: &World) -> Arg {
        let is_here = || world.link(self, Field::Location) == Some(world.here());
        if world.is(self, kinds::MONSTER) && is_here() && !world.is_lit(world.here()) {
            return Arg::Unseen(self);
        }
        Arg::Thing(self, world.members(self))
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

/// `fact!(world, Took, actor, item)`.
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
