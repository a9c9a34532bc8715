//! What can be inferred about the value of a Lua expression without running it.

use crate::format::Format;
use crate::model::field::{Access, Type};
use crate::model::{Directory, Field, Id, Kind, Kinds, Schema, kinds};
use crate::rules::Hook;
use crate::script::api::{event_field_kinds, event_fields};
use crate::script::{COMPUTED_FIELDS, api};

#[derive(Clone, Copy)]
pub enum Inferred {
    World,
    State,
    Record(Id),
    /// A record of one of these kinds.
    OneOf(Kinds),
    /// A record looked up by a computed id, as in `world[id]`. Some script must spell that id out.
    Named,
    Event(Hook),
    /// A table of functions, such as `game` or `combat`.
    Group(&'static str),
    Api(&'static api::Function),
    /// A module of the standard library, or anything in one.
    Library,
    /// A table that a script made.
    Table,
    Unknown,
}

impl Inferred {
    pub fn global(name: &str) -> Self {
        let group = || {
            api_functions().find_map(|function| {
                function.name.split_once('.').filter(|(group, _)| *group == name)
            })
        };
        match name {
            "world" => Self::World,
            "state" => Self::State,
            "player" => Self::Record(Id::PLAYER),
            _ => group().map_or_else(|| Self::api(name), |(group, _)| Self::Group(group)),
        }
    }

    fn api(name: &str) -> Self {
        api_functions().find(|function| function.name == name).map_or(Self::Unknown, Self::Api)
    }

    /// The value of a handler's parameter. `of` is the API function that the handler is passed to.
    pub fn parameter(
        index: usize,
        of: &str,
        first_string_argument: Option<&str>,
        format: Format,
    ) -> Self {
        match (of, index, first_string_argument) {
            ("on", 0, Some(event)) => Self::Event(
                Hook::in_format(format).find(|hook| hook.name() == event).unwrap_or(Hook::Own),
            ),
            ("tactic.travel", 1, _) | ("move", 0 | 1, _) => Self::OneOf(kinds::CREATURE),
            (_, 0, _) if of.starts_with("tactic.") => Self::OneOf(kinds::MONSTER),
            _ => Self::Unknown,
        }
    }

    pub fn kinds(self, directory: &Directory) -> Option<Kinds> {
        match self {
            Self::Record(id) => directory.kind(id).map(Kind::bit),
            Self::OneOf(kinds) => Some(kinds),
            Self::Named => Some(kinds::ANY),
            _ => None,
        }
    }

    /// The value under a key, or `None` if that key certainly does not exist.
    pub fn member(self, key: Option<&str>, directory: &Directory) -> Option<Self> {
        match (self, key) {
            (Self::World, None) => Some(Self::Named),
            (Self::Library, _) => Some(self),
            (_, None) => Some(Self::Unknown),
            (Self::World, Some(id)) => directory.find(id).map(Self::Record),
            (Self::Group(group), Some(name)) => Some(Self::api(&format!("{group}.{name}"))),
            (Self::Event(hook), Some(name)) => event_fields(hook)
                .contains(&name)
                .then(|| event_field_kinds(name).map_or(Self::Unknown, Self::OneOf)),
            (_, Some(name)) => self
                .kinds(directory)
                .map_or(Some(Self::Unknown), |of| handle_member(&directory.schema, of, name)),
        }
    }
}

pub fn api_functions() -> impl Iterator<Item = &'static api::Function> + Clone {
    api::sections().into_iter().flat_map(|(_, functions)| functions)
}

/// The field of this name that a script can reach on any of these kinds.
pub fn handle_field(schema: &Schema, of: Kinds, name: &str) -> Option<Field> {
    let found = schema.kinds_in(of).find_map(|kind| schema.find(kind, name));
    found.filter(|&field| schema.spec(field).access != Access::Engine)
}

/// The name and description of every field on a handle of one of these kinds.
pub fn handle_fields(schema: &Schema, of: Kinds) -> impl Iterator<Item = (&str, &str)> + Clone {
    let specs = schema.fields().map(|field| schema.spec(field));
    let public = specs.filter(move |spec| spec.kinds & of != 0 && spec.access != Access::Engine);
    let fields = public.map(|spec| (spec.top_name(), spec.meaning));
    let computed = COMPUTED_FIELDS.iter().filter(move |field| field.1 & of != 0);
    fields.chain(computed.map(|field| (field.0, field.3)))
}

fn handle_member(schema: &Schema, of: Kinds, name: &str) -> Option<Inferred> {
    match handle_field(schema, of, name).map(|field| schema.spec(field).ty) {
        Some(Type::Ref(kinds)) => Some(Inferred::OneOf(kinds)),
        Some(_) => Some(Inferred::Unknown),
        None if name == "room" && of & kinds::THING != 0 => Some(Inferred::OneOf(kinds::ROOM)),
        None => handle_fields(schema, of).any(|(own, _)| own == name).then_some(Inferred::Unknown),
    }
}
