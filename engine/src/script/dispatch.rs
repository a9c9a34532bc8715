//! Calls from the rules into Lua: handlers, tactics and the author's commands.

use std::rc::Rc;

use mlua::{IntoLuaMulti, MultiValue, Value as LuaValue};

use super::{Handler, Script, budget, fault};
use crate::diagnostic::suggest::squash;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Id, System, Text, Value};
use crate::rules::{Cost, Cx, Hook, HookSet, Hooks, Modifiers, Occasion, Outcome, Verdict};
use crate::world::World;

impl Hooks for Script {
    fn heard(&self) -> HookSet {
        self.host.registry.borrow().heard
    }

    fn fire(&self, cx: &mut Cx<'_>, occasion: Occasion) -> Outcome<Verdict> {
        let can_cancel = occasion.hook.can_cancel();
        self.each_handler(cx, occasion, None, |returned, _| {
            Ok(match returned {
                LuaValue::Boolean(false) if can_cancel => Verdict::Cancel,
                LuaValue::String(word) if can_cancel && word == "done" => Verdict::Done,
                _ => Verdict::Proceed,
            })
        })
    }

    fn adjust(&self, cx: &mut Cx<'_>, occasion: Occasion, start: Modifiers) -> Outcome<Modifiers> {
        let hook = occasion.hook;
        let table = self.lua.create_table_from(
            start.iter().map(|(name, amount)| (name.as_str(), whole_if_possible(*amount))),
        );
        let table = table.map_err(|error| self.diagnose(&error))?;
        let mut adjusted = start;
        self.asking(hook, || {
            self.each_handler(cx, occasion, Some(&table), |_, _| {
                adjusted = read_modifiers(hook, &table)?;
                Ok(Verdict::Proceed)
            })
        })?;
        Ok(adjusted)
    }

    fn describe(&self, cx: &mut Cx<'_>, occasion: Occasion) -> Outcome<Option<Text>> {
        let mut text = occasion.fields.last().and_then(|(_, text)| text.text().cloned());
        self.asking(Hook::Describe, || {
            self.each_handler(cx, occasion, None, |returned, event| {
                match returned {
                    LuaValue::Nil => {}
                    LuaValue::String(words) => text = Some(words.to_string_lossy().into()),
                    other => {
                        return Err(wrong_answer(
                            "`describe`",
                            &other,
                            "text, or nothing to leave it as it is",
                        ));
                    }
                }
                self.set_event_text(event, text.clone())?;
                Ok(Verdict::Proceed)
            })
        })?;
        Ok(text)
    }

    fn tactic(
        &self,
        cx: &mut Cx<'_>,
        (system, name): (System, &str),
        who: Id,
        given: Value,
    ) -> Outcome<Value> {
        let tactic = self.host.registry.borrow().tactics.get(&(system, squash(name))).cloned();
        let Some(tactic) = tactic else { return Ok(Value::Nil) };
        let what = format!("the {} tactic `{name}`", system.name());
        self.lend(cx, || {
            self.call(
                &tactic,
                || Ok((self.handle(who)?, self.to_lua(&given)?)),
                |returned| {
                    let chosen = Value::from(self.id_of(&returned));
                    match (system, &returned) {
                        (_, LuaValue::Nil | LuaValue::Boolean(false)) => Ok(Value::Nil),
                        (System::Parry | System::Travel, LuaValue::Integer(number)) => {
                            Ok(nearest_whole(*number as f64))
                        }
                        (System::Parry | System::Travel, LuaValue::Number(number))
                            if !number.is_nan() =>
                        {
                            Ok(nearest_whole(*number))
                        }
                        (System::Parry, _) => {
                            Err(wrong_answer(&what, &returned, "a parry from 0 to 100, or nil"))
                        }
                        (System::Travel, _) => Err(wrong_answer(
                            &what,
                            &returned,
                            "a position, such as focus.position, or nil",
                        )),
                        _ if given.members().any(|option| *option == chosen) => Ok(chosen),
                        _ => Err(wrong_answer(
                            &what,
                            &returned,
                            "one of the handles in its second argument, or nil",
                        )),
                    }
                },
            )
        })
    }
}

impl Script {
    pub fn run_command(
        &self,
        cx: &mut Cx<'_>,
        number: usize,
        values: &[Value],
    ) -> Outcome<Option<Cost>> {
        let command = self
            .host
            .registry
            .borrow()
            .commands
            .get(number)
            .map(|own| (own.handler.clone(), own.is_free));
        let Some((handler, is_free)) = command else { return Ok(None) };
        let cost = if is_free { Cost::Free } else { Cost::Turn };
        self.lend(cx, || {
            let arguments = || {
                values.iter().map(|value| self.to_lua(value)).collect::<mlua::Result<MultiValue>>()
            };
            self.call(&handler, arguments, |returned| {
                Ok((returned != LuaValue::Boolean(false)).then_some(cost))
            })
        })
    }

    /// Runs an event's handlers in the order registered, until `judge` says to stop.
    fn each_handler(
        &self,
        cx: &mut Cx<'_>,
        occasion: Occasion,
        numbers: Option<&mlua::Table>,
        mut judge: impl FnMut(LuaValue, &mlua::AnyUserData) -> mlua::Result<Verdict>,
    ) -> Outcome<Verdict> {
        let registered = self.handlers_of(&occasion);
        let handlers: Vec<&Handler> =
            registered.iter().filter(|handler| concerns(cx.world, handler, &occasion)).collect();
        if handlers.is_empty() {
            return Ok(Verdict::Proceed);
        }
        self.lend(cx, || {
            let event =
                self.event_object(occasion, numbers).map_err(|error| self.diagnose(&error))?;
            for handler in handlers {
                let verdict =
                    self.call(handler, || Ok(&event), |returned| judge(returned, &event))?;
                if verdict != Verdict::Proceed {
                    return Ok(verdict);
                }
            }
            Ok(Verdict::Proceed)
        })
    }

    fn handlers_of(&self, occasion: &Occasion) -> Rc<Vec<Handler>> {
        let registry = self.host.registry.borrow();
        let handlers = match &occasion.name {
            Some(name) => registry.own_handlers.get(name.as_str()),
            None => registry.handlers.get(&occasion.hook.index()),
        };
        handlers.cloned().unwrap_or_default()
    }

    /// One call into Lua. An error with no line of its own is put where the handler was registered.
    fn call<A: IntoLuaMulti, T>(
        &self,
        handler: &Handler,
        arguments: impl FnOnce() -> mlua::Result<A>,
        read: impl FnOnce(LuaValue) -> mlua::Result<T>,
    ) -> Result<T, Diagnostic> {
        let depth = &self.host.budget.depth;
        depth.set(depth.get() + 1);
        let result = if depth.get() > budget::DEPTH {
            let message = format!(
                "this script ran past the limit of {} events inside each other",
                budget::DEPTH
            );
            Err(self.breach(message, "look for handlers that set each other off"))
        } else {
            self.spend(budget::CALL)
                .and_then(|()| handler.function.call(arguments()?))
                .and_then(read)
        };
        depth.set(depth.get() - 1);
        result.map_err(|error| self.diagnose(&error).at(&handler.span))
    }

    fn asking<T>(&self, hook: Hook, ask: impl FnOnce() -> T) -> T {
        let outer = self.host.question.replace(Some(hook));
        let answer = ask();
        self.host.question.set(outer);
        answer
    }
}

/// A handler for one record also hears of its copies, and of things made from it.
fn concerns(world: &World, handler: &Handler, occasion: &Occasion) -> bool {
    let Some(subject) = handler.subject else { return true };
    let parties = occasion.fields.iter().filter(|(name, _)| !["to", "from"].contains(name));
    parties
        .filter_map(|(_, value)| value.id())
        .any(|id| id == subject || world.original(id) == subject)
}

/// The built-in `range` first, then the scripts' by name.
fn read_modifiers(hook: Hook, table: &mlua::Table) -> mlua::Result<Modifiers> {
    let mut modifiers = Modifiers::new();
    table.for_each(|name: LuaValue, amount: LuaValue| {
        let number = amount.as_number().or(amount.as_integer().map(|number| number as f64));
        let is_valid = |number: &f64| number.is_finite() && (hook == Hook::Odds || *number >= 0.0);
        match (name.as_string(), number.filter(is_valid)) {
            (Some(name), Some(number)) => modifiers.push((name.to_string_lossy(), number)),
            _ if hook == Hook::Odds => return Err(bad_modifier("modifiers", "fog = -15")),
            _ => return Err(bad_modifier("multipliers", "enchanted = 1.5, never below 0")),
        }
        Ok(())
    })?;
    modifiers.sort_by(|(a, _), (b, _)| (a != "range", a).cmp(&(b != "range", b)));
    Ok(modifiers)
}

fn bad_modifier(table: &str, such_as: &str) -> mlua::Error {
    let message = format!("this handler put something other than a named number in `e.{table}`");
    fault(Problem::LuaError, message, format!("write it like e.{table}.{such_as}"))
}

fn wrong_answer(who: &str, returned: &LuaValue, wanted: &str) -> mlua::Error {
    let sort = if returned.is_userdata() {
        "a record that it may not choose".into()
    } else {
        format!("a {}", returned.type_name())
    };
    fault(Problem::LuaError, format!("{who} returned {sort}"), format!("return {wanted}"))
}

fn nearest_whole(number: f64) -> Value {
    (number.round_ties_even() as i32).into()
}

pub(super) fn whole_if_possible(number: f64) -> LuaValue {
    if number.fract() == 0.0 { LuaValue::Integer(number as i64) } else { LuaValue::Number(number) }
}
