//! The `e` that a handler receives. Unlike a table, it reports a misspelt field.

use mlua::{AnyUserData, LuaString, MetaMethod, UserDataMethods, Value as LuaValue};

use super::{Script, convert, lua_error};
use crate::diagnostic::{Problem, suggest};
use crate::model::{Text, Value};
use crate::rules::{Hook, HookEvent};
use crate::world::reachable;

struct EventObject(HookEvent);

/// Returns the field of the event that `odds` or `damage` handlers fill in.
pub fn modifiers_field(hook: Hook) -> Option<&'static str> {
    match hook {
        Hook::Odds => Some("modifiers"),
        Hook::Damage => Some("multipliers"),
        _ => None,
    }
}

pub(super) fn install(script: &Script) -> mlua::Result<()> {
    let read = script.callback(|script, (event, key): (AnyUserData, LuaString)| {
        event_field(script, &event, &key.to_str()?)
    });
    let write = script.callback(|script, (event, key, value): (AnyUserData, String, LuaValue)| {
        super::answer::assign(script, &event, &key, &value)
    });
    script.lua.register_userdata_type::<EventObject>(|registry| {
        registry.add_meta_function(MetaMethod::Index, read);
        registry.add_meta_function(MetaMethod::NewIndex, write);
        registry.add_meta_method(MetaMethod::ToString, |_, event, ()| Ok(describe(event.0.hook)));
    })
}

pub(super) fn create(script: &Script, hook_event: HookEvent) -> mlua::Result<AnyUserData> {
    let world = script.world();
    let is_made = |id| world.template(id).is_some();
    let names_made_thing = reachable::made_count(&world) > 0
        && hook_event.fields.iter().any(|(_, value)| value.mentions(&is_made));
    let event = script.lua.create_any_userdata(EventObject(hook_event))?;
    if names_made_thing {
        script.host.events_of_made_things.raw_set(&event, true)?;
    }
    Ok(event)
}

pub(super) fn field_values(event: &AnyUserData) -> mlua::Result<Vec<Value>> {
    event.borrow_scoped(|EventObject(hook_event): &EventObject| {
        hook_event.fields.iter().map(|(_, value)| value.clone()).collect()
    })
}

/// Replaces the text of a `describe` event, so that each handler sees the previous one's result.
pub(super) fn set_text(event: &AnyUserData, text: Option<Text>) -> mlua::Result<()> {
    event.borrow_mut_scoped(|event: &mut EventObject| {
        if let Some((_, value)) = event.0.fields.last_mut() {
            *value = text.into();
        }
    })
}

fn event_field(script: &Script, event: &AnyUserData, key: &str) -> mlua::Result<LuaValue> {
    let (hook, value) = field(event, key)?;
    convert::to_lua(script, &value.ok_or_else(|| no_such_field(hook, key))?)
}

/// Returns an event's hook, and its field of this name if it has one.
pub(super) fn field(event: &AnyUserData, key: &str) -> mlua::Result<(Hook, Option<Value>)> {
    event.borrow_scoped(|EventObject(event): &EventObject| {
        (
            event.hook,
            event.fields.iter().find(|(name, _)| *name == key).map(|(_, value)| value.clone()),
        )
    })
}

pub(super) fn set_field(event: &AnyUserData, key: &str, value: Value) -> mlua::Result<()> {
    event.borrow_mut_scoped(|EventObject(event): &mut EventObject| {
        if let Some(field) = event.fields.iter_mut().find(|(name, _)| *name == key) {
            field.1 = value;
        }
    })
}

/// Returns what `tostring` gives for an event.
pub fn describe(hook: Hook) -> String {
    format!("event with {}", hook.fields().join(", "))
}

pub fn cannot_assign(key: &str) -> mlua::Error {
    let help =
        "change the records that it names, or the entries of `e.modifiers` and `e.multipliers`";
    lua_error(Problem::LuaError, format!("`e.{key}` cannot be assigned"), help)
}

pub fn no_such_field(hook: Hook, key: &str) -> mlua::Error {
    let known = super::api::event_fields(hook);
    let help =
        if known.is_empty() { "it has no fields".into() } else { suggest::or_list(key, known) };
    lua_error(Problem::UnknownField, format!("this event has no field `{key}`"), help)
}
