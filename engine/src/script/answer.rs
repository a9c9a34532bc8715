//! Events whose handlers give an answer, by returning it or by assigning to a field of the event.

use mlua::{AnyUserData, Value as LuaValue};

use super::{Script, convert, dispatch, event_object, handle, lua_error};
use crate::diagnostic::Problem;
use crate::model::{Value, is_list, kinds};
use crate::rules::{Cx, HandlerResult, Hook, HookEvent, Outcome};

const LARGEST: f64 = 1e9;

/// Implements [`crate::rules::Hooks::ask`].
pub(super) fn ask(
    script: &Script,
    cx: &mut Cx<'_>,
    mut hook_event: HookEvent,
) -> Outcome<Option<HookEvent>> {
    let hook = hook_event.hook;
    let mut answered = None;
    let mut run = |event| {
        dispatch::run_handlers(script, cx, event, |returned, event| {
            match returned {
                LuaValue::Boolean(false) if hook.can_cancel() => return Ok(HandlerResult::Cancel),
                LuaValue::Nil | LuaValue::Boolean(_) => {}
                value => assign(
                    script,
                    event,
                    hook.answers().first().copied().unwrap_or_default(),
                    &value,
                )?,
            }
            answered = Some(event_object::field_values(event)?);
            Ok(HandlerResult::Proceed)
        })
    };
    let event = HookEvent { hook, name: None, fields: hook_event.fields.clone() };
    let result = match hook {
        Hook::BaseOdds => dispatch::in_question(script, "base_odds", || run(event)),
        Hook::Harm => dispatch::in_question(script, "harm", || run(event)),
        Hook::Status => dispatch::in_question(script, "status", || run(event)),
        Hook::Buttons => dispatch::in_question(script, "buttons", || run(event)),
        _ => run(event),
    }?;
    hook_event
        .fields
        .iter_mut()
        .zip(answered.into_iter().flatten())
        .for_each(|(field, value)| field.1 = value);
    Ok((result == HandlerResult::Proceed).then_some(hook_event))
}

/// Implements `e.key = value`.
pub(super) fn assign(
    script: &Script,
    event: &AnyUserData,
    key: &str,
    value: &LuaValue,
) -> mlua::Result<()> {
    let (hook, old) = event_object::field(event, key)?;
    if !hook.answers().contains(&key) {
        return Err(event_object::cannot_assign(key));
    }
    let number = value
        .as_number()
        .or(value.as_integer().map(|number| number as f64))
        .filter(|number| number.abs() <= LARGEST);
    let (checked, wanted) = match key {
        "defender" => (
            handle::id_of(value)
                .filter(|&id| script.world().is(id, kinds::CREATURE))
                .map(Value::from),
            "a creature",
        ),
        "lines" if value.is_string() => {
            let line = convert::to_value(script, value)?;
            (Some(Value::list(old.unwrap_or_default().members().cloned().chain([line]))), "")
        }
        "lines" => (None, "a line of text"),
        "commands" => {
            let added = buttons_in(&convert::to_value(script, value)?);
            let all = |added| Value::list(old.unwrap_or_default().members().cloned().chain(added));
            (added.map(all), "a command, a table with `command` and `label`, or a list of those")
        }
        "multiplier" => {
            (number.filter(|number| *number >= 0.0).map(Value::Number), "a number, 0 or more")
        }
        _ => (number.map(|number| Value::Int(number.round_ties_even() as i64)), "a number"),
    };
    let checked = checked.ok_or_else(|| {
        let message = format!(
            "`{}` needs {wanted} as its answer, but this is {}",
            hook.name(),
            convert::describe_type(value)
        );
        lua_error(
            Problem::WrongType,
            message,
            format!("give {wanted}, or nothing to leave it as it is"),
        )
    })?;
    event_object::set_field(event, key, checked)
}

/// The buttons that a handler has returned, unless it is something else.
fn buttons_in(value: &Value) -> Option<Vec<Value>> {
    let is_button = |value: &Value| {
        let label = value.at("label");
        value.str().is_some()
            || value.at("command").str().is_some() && (label.is_nil() || label.str().is_some())
    };
    if is_button(value) {
        return Some(vec![value.clone()]);
    }
    let list: Vec<Value> = value.members().cloned().collect();
    (value.table().is_some_and(|table| is_list(table) || table.is_empty())
        && list.iter().all(is_button))
    .then_some(list)
}
