//! A fixed order for a table's keys. Stock Lua's depends on addresses, and so on the run.

use std::cmp::Ordering;

use mlua::{Table, Value};

use crate::diagnostic::Problem;
use crate::script::{Script, fault};

#[derive(PartialEq, PartialOrd)]
enum Rank {
    /// With the whole number too, since large ones share a float.
    Number(f64, i64),
    Text(Vec<u8>),
    Bool(bool),
    /// Definition order, which no reload or restore disturbs.
    Record(usize, String),
    Unordered,
}

/// Numbers ascending, then text by its bytes, then `false` and `true`, then handles.
pub fn sorted_keys(script: &Script, table: Table) -> mlua::Result<Table> {
    let mut keys = script.keys_of(&table)?;
    script.spend(10 * keys.len() as i64)?;
    let rank = |key: &Value| match key {
        Value::Integer(number) => Rank::Number(*number as f64, *number),
        Value::Number(number) => Rank::Number(*number, 0),
        Value::String(text) => Rank::Text(text.as_bytes().to_vec()),
        Value::Boolean(flag) => Rank::Bool(*flag),
        _ => script.id_of(key).map_or(Rank::Unordered, |id| {
            let world = script.world();
            Rank::Record(world.order(id), world.directory.name(id).into())
        }),
    };
    let mut ranked: Vec<(Rank, Value)> = keys.drain(..).map(|key| (rank(&key), key)).collect();
    if ranked.iter().filter(|(rank, _)| *rank == Rank::Unordered).count() > 1 {
        let help = "use text, numbers or handles as keys, or keep these in a list and use `ipairs`";
        return Err(fault(
            Problem::LuaError,
            "keys that are tables or functions have no repeatable order",
            help,
        ));
    }
    ranked.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    script.lua.create_sequence_from(ranked.into_iter().map(|(_, key)| key))
}
