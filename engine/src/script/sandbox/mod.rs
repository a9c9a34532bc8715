//! A Lua that is repeatable, cannot hang, and reaches nothing outside the adventure.

pub mod budget;
mod closers;
mod order;
mod pattern;
mod strings;

use mlua::chunk::ChunkMode;
use mlua::{HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};

pub(super) use closers::Closers;
pub(super) use order::sorted_keys;

use super::{Script, failure};
use crate::limits;

const INSTRUCTIONS_A_CHECK: u32 = 200;

pub fn new_lua() -> mlua::Result<Lua> {
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_memory_limit(limits::MEMORY.most)?;
    Ok(lua)
}

/// Replaces the parts of the stock library that break those promises.
pub fn seal(script: &Script) -> mlua::Result<()> {
    let host = script.host.clone();
    // A global hook, unlike a plain one, also runs in coroutines.
    let trigger = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_A_CHECK);
    script.lua.set_global_hook(trigger, move |lua, _| {
        let script = Script { lua: lua.clone(), host: host.clone() };
        let spent = script.spend(INSTRUCTIONS_A_CHECK.into()).and_then(|()| script.check_time());
        if spent.is_err() {
            script.host.closers.disarm()?;
        }
        spent.map(|()| VmState::Continue)
    })?;

    let engine = script.lua.create_table()?;
    engine.set("metatables", &script.host.closers.metatables)?;
    engine.set("search", script.function(strings::search)?)?;
    engine.set("sorted_keys", script.function(order::sorted_keys)?)?;
    engine.set("spend", script.function(|script, work: f64| script.spend(work as i64))?)?;
    engine.set("caught", script.function(caught)?)?;
    engine.set("is_proxy", script.function(|script, table: Table| script.is_proxy(&table))?)?;
    engine.set("random", script.function(random)?)?;
    let prelude =
        script.lua.load(include_str!("prelude.lua")).set_name(format!("={}", failure::PRELUDE));
    prelude.set_mode(ChunkMode::Text).call(engine)
}

/// Sees each error that a script catches. A limit is raised again, and the engine's own errors become text.
fn caught(script: &Script, error: Value) -> mlua::Result<Value> {
    script.spend(0)?;
    let is_memory = match &error {
        Value::Error(error) => matches!(failure::root_cause(error), mlua::Error::MemoryError(_)),
        Value::String(text) => text == "not enough memory",
        _ => false,
    };
    if is_memory {
        return Err(script.breach(limits::MEMORY, budget::GROWING));
    }
    match error {
        Value::Error(error) => {
            script.lua.create_string(script.diagnose(&error).message()).map(Value::String)
        }
        error => Ok(error),
    }
}

fn random(script: &Script, range: (Option<i64>, Option<i64>)) -> mlua::Result<Value> {
    script.check_may_act("math.random")?;
    let dice = &mut script.world_mut().progress.script_dice;
    let (least, most) = match range {
        (None, _) => return Ok(Value::Number(dice.fraction())),
        (Some(most), None) => (1, most),
        (Some(least), Some(most)) => (least, most),
    };
    if least > most {
        return Err(mlua::Error::runtime(format!(
            "math.random has no number from {least} to {most}"
        )));
    }
    Ok(Value::Integer(dice.wide_between(least, most)))
}

#[cfg(test)]
mod tests;
