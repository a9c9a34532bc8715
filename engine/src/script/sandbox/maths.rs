//! The functions of `math` that C libraries round differently, rounded correctly on every machine.

use mlua::{Function, Lua, Table};

type OfOne = (&'static str, fn(f64) -> f64);

const OF_ONE: [OfOne; 12] = [
    ("acos", pxfm::f_acos),
    ("asin", pxfm::f_asin),
    ("cos", pxfm::f_cos),
    ("cosh", pxfm::f_cosh),
    ("exp", pxfm::f_exp),
    ("log", pxfm::f_log),
    ("log10", pxfm::f_log10),
    ("log2", pxfm::f_log2),
    ("sin", pxfm::f_sin),
    ("sinh", pxfm::f_sinh),
    ("tan", pxfm::f_tan),
    ("tanh", pxfm::f_tanh),
];

/// They are not the engine's usual callbacks, which count as reading the world.
pub fn functions(lua: &Lua) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for (name, function) in OF_ONE {
        table.set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    table.set("atan2", lua.create_function(|_, (y, x)| Ok(pxfm::f_atan2(y, x)))?)?;
    table.set("pow", pow(lua)?)?;
    Ok(table)
}

/// The table that is put in the middle of each `^`.
pub fn power_operand(lua: &Lua) -> mlua::Result<Table> {
    super::prelude_chunk(lua, include_str!("prelude/power.lua")).call(pow(lua)?)
}

fn pow(lua: &Lua) -> mlua::Result<Function> {
    lua.create_function(|_, (base, exponent)| Ok(pxfm::f_pow(base, exponent)))
}
