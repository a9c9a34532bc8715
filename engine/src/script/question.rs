//! Runs the `odds` and `damage` handlers. They run on every blow, so their event tables are reused.

use std::cell::RefCell;

use mlua::{LuaString, Table, Value as LuaValue};

use super::answer_cache::{self, Answer, Parties, slot};
use super::event_object::{cannot_assign, describe, modifiers_field, no_such_field};
use super::{Handler, Script, convert, dispatch, failure, handle, lua_error, memory, skipping};
use crate::diagnostic::Problem;
use crate::rules::{BUILT_IN_MODIFIERS, Blow, Cx, Hook, Modifiers, Outcome};
use crate::world::{Band, World};

/// Once a pool is this large, its oldest event is refilled for other combatants.
const MAX_POOLED_EVENTS: usize = 24;

/// The events that are not in use. One in use is taken out, since its handler may cause another
/// question.
pub type EventPool = RefCell<Vec<Box<PooledEvent>>>;

/// The Lua tables of an event, which are kept for the next blow between the same parties.
pub struct PooledEvent {
    /// Empty, so that assigning to it is noticed. Reads fall through to `fields`.
    event: Table,
    fields: Table,
    /// `e.modifiers` or `e.multipliers`, which the handlers fill in.
    modifiers: Table,
    built_in_names: [LuaString; 4],
    parties: Parties,
    range: Option<(i32, Band)>,
}

/// Lets the handlers change a blow's modifiers, or reuses their answer from an identical blow.
pub(super) fn ask_for_modifiers(
    script: &Script,
    cx: &mut Cx<'_>,
    hook: Hook,
    blow: &Blow,
    modifiers: &mut Modifiers,
) -> Outcome {
    let parties = [Some(blow.attacker), Some(blow.defender), blow.weapon, blow.room(cx.world)];
    if answer_cache::reuse(script, hook, (parties, blow.distance, blow.band), modifiers) {
        return Ok(());
    }
    let asked = modifiers.clone();
    let budget = &script.host.budget;
    let calls_before = budget.calls.get();
    let left_before = budget.left();
    run_handlers(script, cx, hook, (blow, parties), modifiers)?;
    // A handler that was skipped for failing must fail again.
    let is_repeatable = memory::is_as_loaded(script) && script.host.skipping.borrow().is_none();
    if is_repeatable && budget.calls.get() == calls_before {
        let answer =
            Answer { asked, answered: modifiers.clone(), cost: left_before - budget.left() };
        answer_cache::insert(script, hook, (parties, blow.distance, blow.band), answer);
    }
    Ok(())
}

fn run_handlers(
    script: &Script,
    cx: &mut Cx<'_>,
    hook: Hook,
    (blow, parties): (&Blow, Parties),
    modifiers: &mut Modifiers,
) -> Outcome {
    let Some(handlers) = script.host.registry.borrow().handlers.get(&hook.index()).cloned() else {
        return Ok(());
    };
    let concerns =
        |world: &World, handler: &Handler| handler.concerns(world, parties.into_iter().flatten());
    if !handlers.iter().any(|handler| concerns(cx.world, handler)) {
        return Ok(());
    }
    let pooled = prepare_event(script, hook, (blow, parties), modifiers)
        .map_err(|error| failure::diagnose(script, &error))?;
    let ask = || {
        handlers.iter().filter(|handler| concerns(&script.world(), handler)).try_for_each(
            |handler| {
                let asked = skipping::enter_or_skip(script, handler, || {
                    handler.function.call::<()>(&pooled.event)?;
                    // Which entries were read before a bad one depends on Lua's hash order, so all
                    // are dropped.
                    read_modifiers(hook, &pooled, modifiers).inspect_err(|_| modifiers.clear())
                });
                asked.map(drop)
            },
        )
    };
    let question = if hook == Hook::Odds { "odds" } else { "damage" };
    let asked = dispatch::in_question(script, question, || script.with_lua(cx, ask));
    event_pool(script, hook).borrow_mut().push(pooled);
    asked
}

fn event_pool(script: &Script, hook: Hook) -> &EventPool {
    &script.host.event_pools[slot(hook)]
}

/// Takes an event from the pool, or makes one, and fills it in for this blow.
fn prepare_event(
    script: &Script,
    hook: Hook,
    (blow, parties): (&Blow, Parties),
    start: &Modifiers,
) -> mlua::Result<Box<PooledEvent>> {
    let spare = {
        let mut pool = event_pool(script, hook).borrow_mut();
        let same_parties = pool.iter().position(|pooled| pooled.parties == parties);
        same_parties
            .or((pool.len() >= MAX_POOLED_EVENTS).then_some(0))
            .map(|index| pool.remove(index))
    };
    let mut pooled = spare.map_or_else(|| new_event(script, hook), Ok)?;
    if pooled.parties != parties {
        for (name, party) in ["attacker", "defender", "weapon", "room"].into_iter().zip(parties) {
            pooled.fields.raw_set(name, party.map(|id| handle::of(script, id)).transpose()?)?;
        }
        pooled.parties = parties;
    }
    if pooled.range.replace((blow.distance, blow.band)) != Some((blow.distance, blow.band)) {
        pooled.fields.raw_set("distance", blow.distance)?;
        pooled.fields.raw_set("range", blow.range_name())?;
    }
    pooled.modifiers.clear()?;
    for (name, amount) in start {
        let name = &pooled.built_in_names[rank(name)];
        match *amount as i64 {
            whole if whole as f64 == *amount => pooled.modifiers.raw_set(name, whole)?,
            _ => pooled.modifiers.raw_set(name, *amount)?,
        }
    }
    Ok(pooled)
}

fn new_event(script: &Script, hook: Hook) -> mlua::Result<Box<PooledEvent>> {
    let lua = &script.lua;
    let event = lua.create_table()?;
    let fields = lua.create_table()?;
    let modifiers = lua.create_table()?;
    let missing = script.function(move |script, (_, key): (Table, LuaValue)| {
        let key = convert::to_text(script, &key)?;
        if hook.fields().contains(&key.as_str()) {
            Ok(LuaValue::Nil)
        } else {
            Err(no_such_field(hook, &key))
        }
    })?;
    memory::exempt_scratch_table(script, &modifiers)?;
    fields.raw_set(modifiers_field(hook), &modifiers)?;
    fields.set_metatable(Some(lua.create_table_from([("__index", missing)])?))?;
    let meta = lua.create_table_from([("__index", &fields)])?;
    let assign = |_: &Script, (_, key): (Table, String)| Err::<(), _>(cannot_assign(&key));
    meta.set("__newindex", script.function(assign)?)?;
    meta.set("__tostring", script.function(move |_, ()| Ok(describe(hook)))?)?;
    meta.set("__metatable", false)?;
    event.set_metatable(Some(meta))?;
    let [range, walls, flanked, defending] = BUILT_IN_MODIFIERS.map(|name| lua.create_string(name));
    let built_in_names = [range?, walls?, flanked?, defending?];
    Ok(Box::new(PooledEvent {
        event,
        fields,
        modifiers,
        built_in_names,
        parties: [None; 4],
        range: None,
    }))
}

/// Returns a modifier's sort position. The built-in ones come first, in their own order.
fn rank(name: &str) -> usize {
    BUILT_IN_MODIFIERS.iter().position(|own| *own == name).unwrap_or(BUILT_IN_MODIFIERS.len())
}

/// Reads back what the handlers left: the built-in modifiers first, then the scripts' by name.
fn read_modifiers(hook: Hook, pooled: &PooledEvent, modifiers: &mut Modifiers) -> mlua::Result<()> {
    modifiers.clear();
    let read = pooled.modifiers.for_each(|name: String, amount: LuaValue| {
        let number = amount.as_number().or(amount.as_integer().map(|number| number as f64));
        let is_valid = |number: &f64| number.is_finite() && (hook == Hook::Odds || *number >= 0.0);
        // A key that is a number arrives as text too.
        let is_name = !name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            || name.parse::<f64>().is_err();
        modifiers.push((
            name.into(),
            number.filter(is_valid).filter(|_| is_name).ok_or_else(|| bad_modifier(hook))?,
        ));
        Ok(())
    });
    read.map_err(|_| bad_modifier(hook))?;
    modifiers.sort_unstable_by(|(a, _), (b, _)| (rank(a), a).cmp(&(rank(b), b)));
    Ok(())
}

fn bad_modifier(hook: Hook) -> mlua::Error {
    let table = modifiers_field(hook).unwrap_or_default();
    let such_as = if hook == Hook::Odds { "fog = -15" } else { "enchanted = 1.5, never below 0" };
    let message = format!("this handler put something other than a named number in `e.{table}`");
    lua_error(Problem::LuaError, message, format!("write it like e.{table}.{such_as}"))
}
