//! What happened, with ids and numbers in place of sentences.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{id_of, key_of};
use crate::event::{Arg, Fact};
use crate::model::Value;
use crate::model::markup::{EMPHASIS_ENDS, EMPHASIS_STARTS};
use crate::world::World;

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "{ kind: string; [detail: string]: unknown }"))]
#[non_exhaustive]
pub struct Event {
    /// The key of the stock message that tells of it, such as `hit`.
    pub kind: &'static str,
    /// That message's placeholders. A record is given by its id, and a monster in the dark as null.
    #[serde(flatten)]
    pub details: Map<String, Json>,
}

impl Event {
    pub(crate) fn of(world: &World, fact: &Fact) -> Self {
        let details = fact.msg.params().iter().zip(&fact.args);
        let details = details.map(|(&name, arg)| (name.into(), detail(world, arg))).collect();
        Self { kind: key_of(fact.msg), details }
    }
}

fn detail(world: &World, arg: &Arg) -> Json {
    match arg {
        Arg::Thing(id, _) | Arg::Member(id) | Arg::Twin(id, _) | Arg::Rounds(id, _) => {
            id_of(world, *id).into()
        }
        Arg::Unseen(_) | Arg::Plain(Value::Nil) => Json::Null,
        Arg::Things(args) | Arg::Either(args) => {
            args.iter().map(|arg| detail(world, arg)).collect()
        }
        Arg::Named(noun) => noun.words.as_str().into(),
        Arg::RoundsCalled(name, _) => name.as_deref().into(),
        Arg::Phrase(msg) => key_of(*msg).into(),
        Arg::Fact(fact) => {
            let Event { kind, mut details } = Event::of(world, fact);
            details.insert("kind".into(), kind.into());
            details.into()
        }
        Arg::Plain(Value::Bool(flag)) => (*flag).into(),
        Arg::Plain(Value::Int(number)) => (*number).into(),
        Arg::Plain(Value::Number(number)) => (*number).into(),
        Arg::Plain(value) => {
            value.show(&world.directory).replace([EMPHASIS_STARTS, EMPHASIS_ENDS], "").into()
        }
    }
}
