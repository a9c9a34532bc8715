//! The Lua sandbox: scripts are deterministic, cannot hang, and cannot reach outside the adventure.

pub mod budget;
mod closers;
mod collector;
mod maths;
mod order;
mod pattern;
pub mod serials;
mod strings;

use mlua::chunk::{Chunk, ChunkMode};
use mlua::{HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};

pub(super) use closers::Closers;
pub(super) use collector::Collector;
pub(super) use order::sorted_keys;
pub(super) use serials::Serials;

use super::{Script, failure};
use crate::limits;

const INSTRUCTIONS_PER_CHECK: u32 = 200;

/// Runs before any author's script, and replaces the stock functions that could hang or vary.
/// A file captures the stock functions that it calls, so it must run before any file that replaces
/// them.
const PRELUDE: [&str; 7] = [
    include_str!("prelude/errors.lua"),
    include_str!("prelude/iteration.lua"),
    include_str!("prelude/text.lua"),
    include_str!("prelude/patterns.lua"),
    include_str!("prelude/tables.lua"),
    include_str!("prelude/maths.lua"),
    include_str!("prelude/base.lua"),
];

pub fn new_lua() -> mlua::Result<Lua> {
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_memory_limit(limits::MEMORY.most)?;
    Ok(lua)
}

/// Installs the instruction hook, and replaces the stock functions that could hang or vary between
/// runs.
pub fn install(script: &Script) -> mlua::Result<()> {
    let host = script.host.clone();
    // A global hook, unlike a plain one, also runs in coroutines.
    let trigger = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK);
    script.lua.set_global_hook(trigger, move |lua, _| {
        let script = Script { lua: lua.clone(), host: host.clone() };
        // The script is not charged for the calls that `serials` inserts. It still pays a tenth of
        // each interval, so that a loop which only makes tables reaches the limit.
        let script_instructions =
            i64::from(INSTRUCTIONS_PER_CHECK) - host.serials.take_instructions()?;
        let spent = script
            .spend(script_instructions.max(i64::from(INSTRUCTIONS_PER_CHECK) / 10))
            .and_then(|()| budget::check_time(&script))
            .and_then(|()| host.collector.collect_if_due(lua, &host.closers.metatables));
        if spent.is_err() {
            script.host.closers.disarm()?;
        }
        spent.map(|()| VmState::Continue)
    })?;

    let engine = script.lua.create_table()?;
    engine.set("metatables", &script.host.closers.metatables)?;
    engine.set("proxies", &script.host.proxies.backings)?;
    engine.set("walks", &script.host.walks)?;
    engine.set("number", &script.host.serials.number)?;
    engine.set("maths", maths::functions(&script.lua)?)?;
    engine.set("search", script.function(strings::search)?)?;
    engine.set("sorted_keys", script.function(order::sorted_keys)?)?;
    engine.set("next_in_proxy", script.function(order::next_in_proxy)?)?;
    engine.set("raw_entry", script.function(crate::script::proxy::raw_entry)?)?;
    engine.set("metafield", script.function(metafield)?)?;
    engine.set("spend", script.function(|script, work: f64| script.spend(work as i64))?)?;
    engine.set("caught", script.function(filter_caught_error)?)?;
    engine.set("random", script.function(random)?)?;
    let take_over = |script: &Script, ()| {
        script.host.collector.take_over(&script.lua);
        Ok(())
    };
    engine.set("take_over_collection", script.function(take_over)?)?;
    let checks: Table =
        prelude_chunk(&script.lua, include_str!("prelude/arguments.lua")).call(())?;
    PRELUDE.iter().try_for_each(|text| prelude_chunk(&script.lua, text).call((&engine, &checks)))
}

pub(super) fn prelude_chunk<'a>(lua: &Lua, text: &'a str) -> Chunk<'a> {
    lua.load(text).set_name(format!("={}", failure::PRELUDE)).set_mode(ChunkMode::Text)
}

/// Makes a weak table for the engine's own use. `mode` is "k" for weak keys, or "v" for weak
/// values.
pub fn weak_table(lua: &Lua, mode: &str) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([("__mode", mode)])?)).map(|()| table)
}

/// Returns a field of a table's real metatable, which `__metatable` may hide from `getmetatable`.
pub(super) fn metafield(
    _: &Script,
    (value, name): (Value, mlua::LuaString),
) -> mlua::Result<Value> {
    value.as_table().and_then(Table::metatable).map_or(Ok(Value::Nil), |meta| meta.raw_get(name))
}

/// Called with each error that a script catches. It raises an exceeded limit again, so that it
/// cannot be caught, and turns the engine's errors into strings.
fn filter_caught_error(script: &Script, error: Value) -> mlua::Result<Value> {
    script.spend(0)?;
    let is_memory = match &error {
        Value::Error(error) => matches!(failure::root_cause(error), mlua::Error::MemoryError(_)),
        Value::String(text) => text == "not enough memory",
        _ => false,
    };
    if is_memory {
        return Err(budget::exceed(script, limits::MEMORY, budget::ENDLESS_GROWTH_HELP));
    }
    match error {
        Value::Error(error) => {
            script.lua.create_string(failure::diagnose(script, &error).message()).map(Value::String)
        }
        Value::String(text) => {
            script.lua.create_string(without_prelude_location(&text.as_bytes())).map(Value::String)
        }
        error => Ok(error),
    }
}

/// Removes a leading `file:line:` that points into the prelude, which would mean nothing to an
/// author.
fn without_prelude_location(message: &[u8]) -> &[u8] {
    let rest = message.strip_prefix(failure::PRELUDE.as_bytes());
    rest.and_then(|rest| rest.splitn(2, |&byte| byte == b' ').nth(1)).unwrap_or(message)
}

fn random(script: &Script, range: (Option<i64>, Option<i64>)) -> mlua::Result<Value> {
    script.check_may_act("math.random")?;
    let dice = &mut script.world_mut().progress.script_dice;
    let (Some(least), Some(most)) = range else { return Ok(Value::Number(dice.fraction())) };
    if least > most {
        return Err(mlua::Error::runtime(format!(
            "math.random has no number from {least} to {most}"
        )));
    }
    Ok(Value::Integer(dice.wide_between(least, most)))
}

#[cfg(test)]
mod tests;
