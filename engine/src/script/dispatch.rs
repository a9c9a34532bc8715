//! Calls from the rules into Lua: handlers, tactics and the author's commands.

use std::rc::Rc;

use mlua::{IntoLuaMulti, MultiValue, Value as LuaValue};

use super::convert::{self, describe_type};
use super::{
    Handler, Script, budget, coverage, event_object, failure, handle, lua_error, memory, question,
    skipping,
};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Switch;
use crate::limits;
use crate::model::{Id, Key, Ruleset, System, Text, Value, is_list};
use crate::rules::{
    Attempt, Blow, Cost, Cx, HandlerResult, Hook, HookEvent, HookSet, Hooks, Modifiers, Outcome,
    Stage, Stop, planned_action,
};
use crate::source::Span;
use crate::world::World;

impl Hooks for Script {
    fn handled_hooks(&self) -> HookSet {
        self.host.registry.borrow().handled_hooks
    }

    fn fire(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<HandlerResult> {
        let is_same = |passed: &mut Text| hook_event.get("action").text() == Some(passed);
        if hook_event.hook == Hook::BeforeAny && cx.log.passed_action.take_if(is_same).is_some() {
            return Ok(HandlerResult::Proceed);
        }
        let handles = |event: &HookEvent| self.handled_hooks().contains(event.hook);
        let has_any = [Hook::BeforeAny, Hook::AfterAny]
            .iter()
            .any(|&hook| self.handled_hooks().contains(hook));
        if let Some(any) = has_any.then(|| hook_event.for_any_action()).flatten().filter(handles) {
            match self.fire(cx, any)? {
                HandlerResult::Proceed => {}
                verdict => return Ok(verdict),
            }
        }
        let can_cancel = hook_event.hook.can_cancel()
            || hook_event.hook == Hook::TurnStart
                && cx.world.model.format.has(Switch::TurnStartCancels);
        run_handlers(self, cx, hook_event, |returned, _| {
            Ok(match returned {
                LuaValue::Boolean(false) if can_cancel => HandlerResult::Cancel,
                LuaValue::String(word) if can_cancel && word == "done" => HandlerResult::Done,
                _ => HandlerResult::Proceed,
            })
        })
    }

    fn ask(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<Option<HookEvent>> {
        super::answer::ask(self, cx, hook_event)
    }

    fn adjust(&self, cx: &mut Cx<'_>, hook: Hook, blow: &Blow, numbers: &mut Modifiers) -> Outcome {
        question::ask_for_modifiers(self, cx, hook, blow, numbers)
    }

    fn describe(&self, cx: &mut Cx<'_>, hook_event: HookEvent) -> Outcome<Option<Text>> {
        let mut text = hook_event.fields.last().and_then(|(_, text)| text.text().cloned());
        in_question(self, "describe", || {
            run_handlers(self, cx, hook_event, |returned, event| {
                match returned {
                    LuaValue::Nil => {}
                    LuaValue::String(_) => text = Some(convert::to_text(self, &returned)?.into()),
                    other => {
                        return Err(bad_return(
                            "`describe`",
                            &other,
                            "text, or nothing to leave it as it is",
                        ));
                    }
                }
                event_object::set_text(event, text.clone())?;
                Ok(HandlerResult::Proceed)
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
        let tactic =
            self.host.registry.borrow().tactics.get(&(system, normalize_name(name))).cloned();
        let Some(tactic) = tactic else { return Ok(Value::Nil) };
        self.with_lua(cx, || {
            call(
                self,
                &tactic,
                || Ok((handle::of(self, who)?, convert::to_lua(self, &given)?)),
                |returned| read_tactic_result(self, (system, name), &given, returned),
            )
        })
    }

    fn special(
        &self,
        cx: &mut Cx<'_>,
        (name, stage): (&str, Stage),
        who: Id,
        target: Id,
    ) -> Outcome<Value> {
        let part = self
            .host
            .registry
            .borrow()
            .moves
            .get(&normalize_name(name))
            .and_then(|parts| parts[stage as usize].clone());
        let Some(part) = part else { return Ok(Value::Nil) };
        let mut run = || {
            self.with_lua(cx, || {
                call(
                    self,
                    &part,
                    || Ok((handle::of(self, who)?, handle::of(self, target)?)),
                    |returned| match (stage, &returned) {
                        (Stage::Run, _) | (_, LuaValue::Nil | LuaValue::Boolean(false)) => {
                            Ok(Value::Nil)
                        }
                        (Stage::Wants, _) => Ok(true.into()),
                        (Stage::Refuse, LuaValue::String(_)) => convert::to_value(self, &returned),
                        (Stage::Refuse, _) => Err(bad_return(
                            "`refuse`",
                            &returned,
                            "the reason as text, or nil to allow the move",
                        )),
                    },
                )
            })
        };
        if stage == Stage::Refuse { in_question(self, "refuse", run) } else { run() }
    }
}

/// Checks what a tactic returned, and converts it. `options` is what it was given to choose from.
fn read_tactic_result(
    script: &Script,
    (system, name): (System, &str),
    options: &Value,
    returned: LuaValue,
) -> mlua::Result<Value> {
    let what = || format!("the {} tactic `{name}`", system.name());
    let chosen = Value::from(handle::id_of(&returned));
    match (system, &returned) {
        (_, LuaValue::Nil | LuaValue::Boolean(false)) => Ok(Value::Nil),
        (System::Parry | System::Travel, LuaValue::Integer(number)) => {
            Ok(round_to_int(*number as f64))
        }
        (System::Parry | System::Travel, LuaValue::Number(number)) if !number.is_nan() => {
            Ok(round_to_int(*number))
        }
        (System::Parry, _) => Err(bad_return(&what(), &returned, "a parry from 0 to 100, or nil")),
        (System::Travel, _) => {
            Err(bad_return(&what(), &returned, "a position, such as focus.position, or nil"))
        }
        (System::Policy, LuaValue::String(_)) => convert::to_value(script, &returned),
        (System::Policy, _) => {
            Err(bad_return(&what(), &returned, "a command as text, such as \"cast heal\", or nil"))
        }
        (System::Cast, _) => {
            let answer = convert::to_value(script, &returned)?;
            let [spell, target] = match answer.table() {
                Some(_) => [1, 2].map(|place| answer.at(Key::Int(place)).clone()),
                None => [answer, Value::Nil],
            };
            let is_valid = options.members().any(|option| *option == spell)
                && (target.is_nil() || target.id().is_some());
            let wanted = "one of the spells in its second argument, or { spell, target }, or nil";
            is_valid
                .then(|| Value::record([("spell", spell), ("target", target)]))
                .ok_or_else(|| bad_return(&what(), &returned, wanted))
        }
        (System::Plan, _) => checked_plan(script, &what(), &returned),
        _ if options.members().any(|option| *option == chosen) => Ok(chosen),
        _ => {
            Err(bad_return(&what(), &returned, "one of the handles in its second argument, or nil"))
        }
    }
}

fn checked_plan(script: &Script, what: &str, returned: &LuaValue) -> mlua::Result<Value> {
    let plan = convert::to_value(script, returned)?;
    if !plan.table().is_some_and(is_list) {
        return Err(bad_return(
            what,
            returned,
            "a list of actions, or nil to leave it to the planner",
        ));
    }
    for (number, entry) in (1..).zip(plan.members()) {
        let message = || format!("action {number} from {what} is not one");
        planned_action(&script.world().model, entry)
            .map_err(|help| lua_error(Problem::LuaError, message(), help))?;
    }
    Ok(plan)
}

/// Returns the command that a simulator policy written in Lua chooses now.
pub fn ask_policy(script: &Script, cx: &mut Cx<'_>, name: &str) -> Outcome<Option<Text>> {
    let enemies = Value::list(cx.world.opponents(Id::PLAYER).map(Value::from));
    let ask = || script.tactic(cx, (System::Policy, name), Id::PLAYER, enemies);
    Ok(in_question(script, "policy", ask)?.text().cloned())
}

/// Returns where a simulator policy was registered.
pub fn policy_span(script: &Script, name: &str) -> Option<Span> {
    script.host.registry.borrow().tactics.get(&(System::Policy, normalize_name(name)))?.span.clone()
}

pub fn takes_time(script: &Script, command: usize) -> bool {
    script.host.registry.borrow().commands.get(command).is_some_and(|own| own.price.is_some())
}

/// Runs an author's command, which on the battlefield is paid for in AP. Returns `None` if it passes the line on.
pub fn run_command(
    script: &Script,
    cx: &mut Cx<'_>,
    number: usize,
    values: &[Value],
) -> Attempt<Option<Cost>> {
    let command = script
        .host
        .registry
        .borrow()
        .commands
        .get(number)
        .map(|own| (own.handler.clone(), own.price));
    let (handler, price) = command.ok_or(Stop::Cancelled)?;
    let can_pass = cx.world.model.format.has(Switch::FullerCommands);
    let mut has_passed = false;
    let paid = Ruleset::for_turn(cx.world, Id::PLAYER).pay_for(
        cx,
        Id::PLAYER,
        price.unwrap_or_default(),
        |cx| {
            let arguments = || {
                values
                    .iter()
                    .map(|value| convert::to_lua(script, value))
                    .collect::<mlua::Result<MultiValue>>()
            };
            match script.with_lua(cx, || call(script, &handler, arguments, Ok))? {
                LuaValue::String(word)
                    if can_pass && word.as_bytes().eq_ignore_ascii_case(b"pass") =>
                {
                    has_passed = true;
                    Err(Stop::Cancelled)
                }
                LuaValue::Boolean(false) => Err(Stop::Cancelled),
                _ => Ok(if price.is_some() { Cost::Turn } else { Cost::Free }),
            }
        },
    );
    if has_passed { Ok(None) } else { paid.map(Some) }
}

/// Runs an event's handlers in the order registered, until `read_result` gives a verdict other than
/// `Proceed`.
pub(super) fn run_handlers(
    script: &Script,
    cx: &mut Cx<'_>,
    hook_event: HookEvent,
    mut read_result: impl FnMut(LuaValue, &mlua::AnyUserData) -> mlua::Result<HandlerResult>,
) -> Outcome<HandlerResult> {
    let registered = handlers_of(script, &hook_event);
    let parties = hook_event.fields.iter().filter(|(name, _)| !["to", "from"].contains(name));
    let parties = parties.filter_map(|(_, value)| value.id());
    let handlers: Vec<&Handler> =
        registered.iter().filter(|handler| handler.concerns(cx.world, parties.clone())).collect();
    if handlers.is_empty() {
        return Ok(HandlerResult::Proceed);
    }
    script.with_lua(cx, || {
        let event = event_object::create(script, hook_event)
            .map_err(|error| failure::diagnose(script, &error))?;
        for handler in handlers {
            let verdict =
                call(script, handler, || Ok(&event), |returned| read_result(returned, &event))?;
            if verdict != HandlerResult::Proceed {
                return Ok(verdict);
            }
        }
        Ok(HandlerResult::Proceed)
    })
}

fn handlers_of(script: &Script, hook_event: &HookEvent) -> Rc<Vec<Handler>> {
    let registry = script.host.registry.borrow();
    let handlers = match &hook_event.name {
        Some(name) => registry.own_handlers.get(name.as_str()),
        None => registry.handlers.get(&hook_event.hook.index()),
    };
    handlers.cloned().unwrap_or_default()
}

/// Calls a handler, and passes its result to `read`. A skipped handler counts as returning nil.
fn call<A: IntoLuaMulti, T>(
    script: &Script,
    handler: &Handler,
    arguments: impl FnOnce() -> mlua::Result<A>,
    mut read: impl FnMut(LuaValue) -> mlua::Result<T>,
) -> Result<T, Diagnostic> {
    let run = || handler.function.call(arguments()?).and_then(&mut read);
    match skipping::enter_or_skip(script, handler, run)? {
        Some(done) => Ok(done),
        None => read(LuaValue::Nil).map_err(|error| failure::diagnose(script, &error)),
    }
}

/// Makes one call into Lua, within the limit on nested events. An error with no line of its own is
/// placed where the handler was registered.
pub(super) fn enter<T>(
    script: &Script,
    handler: &Handler,
    run: impl FnOnce() -> mlua::Result<T>,
) -> Outcome<T> {
    coverage::record_run(script, handler);
    memory::mark_lua_as_run(script);
    let depth = &script.host.budget.depth;
    depth.set(depth.get() + 1);
    let result = budget::check_limit(
        script,
        limits::EVENTS,
        depth.get(),
        "look for handlers that set each other off",
    )
    .and_then(|()| script.spend(budget::CALL))
    .and_then(|()| run());
    depth.set(depth.get() - 1);
    result.map_err(|error| failure::diagnose(script, &error).at(&handler.span))
}

/// Runs `ask` with scripts forbidden to change anything. `question` names the handler in errors.
pub(super) fn in_question<T>(
    script: &Script,
    question: &'static str,
    ask: impl FnOnce() -> T,
) -> T {
    let outer = script.host.question.replace(Some(question));
    let answer = ask();
    script.host.question.set(outer);
    answer
}

impl Handler {
    /// Returns whether the handler applies to an event between `parties`. A handler for one record
    /// also applies to its copies, and to things made from it.
    pub(super) fn concerns(&self, world: &World, mut parties: impl Iterator<Item = Id>) -> bool {
        self.subject
            .is_none_or(|subject| parties.any(|id| id == subject || world.original(id) == subject))
    }
}

fn bad_return(who: &str, returned: &LuaValue, wanted: &str) -> mlua::Error {
    let found = if returned.is_userdata() {
        "a record that it may not choose".into()
    } else {
        describe_type(returned)
    };
    lua_error(Problem::LuaError, format!("{who} returned {found}"), format!("return {wanted}"))
}

fn round_to_int(number: f64) -> Value {
    (number.round_ties_even() as i32).into()
}
