//! The functions that scripts call. Each is declared once, and the manual and editor stubs come from that.

mod arguments;
mod characters;
mod combat;
mod declare;
mod moves;
mod story;
mod tables;

use mlua::{IntoLuaMulti, MultiValue, Table};

use super::{Script, lua_error};
use crate::diagnostic::Problem;
use crate::format::Format;
use crate::model::{Kinds, kinds};
use crate::rules::Hook;
use arguments::Arguments;

pub use super::event_object::modifiers_field;

/// One function of the Lua API, with its documentation.
pub struct Function {
    pub name: &'static str,
    /// Names and LuaLS types. A `?` after the name makes it optional.
    pub params: &'static [(&'static str, &'static str)],
    pub returns: &'static [&'static str],
    /// Another way to call it, as a LuaLS function type.
    pub overload: Option<&'static str>,
    pub when: When,
    /// The first format that has it. Only a new global needs one, since authors choose those names too.
    pub since: Format,
    pub meaning: &'static str,
    run: fn(&Script, &Arguments<'_>) -> Returned,
}

type Returned = mlua::Result<MultiValue>;

/// When a function may be called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    /// At the top level of a script.
    Loading,
    /// In any handler, since it changes nothing.
    Asking,
    /// In any handler but those that only answer a question.
    Acting,
    Always,
}

pub fn sections() -> [(&'static str, &'static [Function]); 5] {
    [
        ("Declaring", declare::FUNCTIONS),
        ("Story", story::FUNCTIONS),
        ("Combat", combat::FUNCTIONS),
        ("Your own tables", tables::FUNCTIONS),
        ("Characters and the Main Hall", characters::FUNCTIONS),
    ]
}

fn all() -> impl Iterator<Item = &'static Function> {
    sections().into_iter().flat_map(|(_, functions)| functions)
}

/// Returns the names after the dot in `combat.odds` and the like.
pub(super) fn member_names() -> Vec<String> {
    all().filter_map(|function| Some(function.name.split_once('.')?.1.into())).collect()
}

/// Returns the format that added a global, if that is later than the first.
pub fn format_that_added(global: &str) -> Option<Format> {
    let functions = all().filter(|function| function.name.split('.').next() == Some(global));
    functions.map(|function| function.since).min().filter(|&since| since > Format::One)
}

pub(super) fn install(script: &Script) -> mlua::Result<()> {
    let globals = script.lua.globals();
    let format = script.world().model.format;
    for function in all().filter(|function| function.since <= format) {
        let body = script.function(move |script, values: MultiValue| {
            function.check_when(script)?;
            (function.run)(script, &Arguments { script, function, values: values.into_vec() })
        })?;
        let Some((group, name)) = function.name.split_once('.') else {
            globals.set(function.name, body)?;
            continue;
        };
        if !globals.contains_key(group)? {
            globals.set(group, script.lua.create_table()?)?;
        }
        globals.get::<Table>(group)?.set(name, body)?;
    }
    Ok(())
}

impl Function {
    const BLANK: Self = Self {
        name: "",
        params: &[],
        returns: &[],
        overload: None,
        when: When::Acting,
        since: Format::One,
        meaning: "",
        run: |_, _| no_values(),
    };

    /// Returns how to call it, such as "combat.odds(attacker, defender)".
    pub fn usage(&self) -> String {
        let param = |(name, _): &(&str, &str)| {
            name.strip_suffix('?').map_or(name.to_string(), |name| format!("[{name}]"))
        };
        format!("{}({})", self.name, self.params.iter().map(param).collect::<Vec<_>>().join(", "))
    }

    fn check_when(&self, script: &Script) -> mlua::Result<()> {
        let what = || format!("`{}`", self.name);
        match self.when {
            When::Loading if !script.is_loading() => {
                let help = "call it at the top level of a script, and use `state` to turn things on and off";
                Err(lua_error(
                    Problem::LuaError,
                    format!("{} only works while scripts load", what()),
                    help,
                ))
            }
            When::Loading | When::Always => Ok(()),
            When::Asking => script.check_in_play(&what()),
            When::Acting => script.check_may_act(&what()),
        }
    }
}

fn no_values() -> Returned {
    Ok(MultiValue::new())
}

fn lua_values(script: &Script, values: impl IntoLuaMulti) -> Returned {
    values.into_lua_multi(&script.lua)
}

pub fn event_fields(hook: Hook) -> Vec<&'static str> {
    hook.fields().into_iter().chain(modifiers_field(hook)).collect()
}

/// Returns the kinds of record that an event's field of this name can hold.
pub fn event_field_kinds(name: &str) -> Option<Kinds> {
    Some(match name {
        "actor" | "attacker" | "defender" | "victim" | "caster" => kinds::CREATURE,
        "weapon" => kinds::WEAPON,
        "item" | "container" => kinds::ITEM,
        "quest" => kinds::QUEST,
        "room" | "from" | "to" => kinds::ROOM,
        "target" => kinds::THING | kinds::ROOM,
        _ => return None,
    })
}
