//! Runs a line of code for `/lua`, and formats Lua values for the author.

use mlua::{MultiValue, Table, Value as LuaValue};

use super::{Script, budget, convert, failure, globals, handle, proxy};
use crate::model::Id;
use crate::rules::{Cx, Outcome};
use crate::source::Source;

const PATH: &str = "/lua";
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 100;

impl Script {
    /// Runs an expression or a statement, and returns each value as text.
    pub fn evaluate(&self, cx: &mut Cx<'_>, code: &str) -> Outcome<Vec<String>> {
        let typed = Source::new(PATH, code);
        let chunk = globals::compile(self, &Source::new(PATH, &format!("return {code}")))
            .or_else(|_| globals::compile(self, &typed));
        self.host.chunks.borrow_mut().insert(PATH.into(), typed.clone());
        self.with_lua(cx, || {
            let values = chunk.and_then(|chunk| chunk.call::<MultiValue>(()));
            let shown =
                values.and_then(|values| values.iter().map(|value| show(self, value, 0)).collect());
            shown.map_err(|error| failure::diagnose(self, &error).at(&typed.line_span(1)))
        })
    }
}

/// Formats a value that is `depth` tables deep. Strings are quoted unless `depth` is 0.
pub(super) fn show(script: &Script, value: &LuaValue, depth: usize) -> mlua::Result<String> {
    script.spend(budget::CALL)?;
    value.as_string().map_or(Ok(()), |text| budget::spend_on_text(script, text))?;
    Ok(match (value, handle::id_of(value)) {
        (_, Some(Id::PLAYER)) => "player".into(),
        (_, Some(id)) => format!("world.{}", script.world().directory.name(id)),
        (LuaValue::String(text), _) if depth > 0 => format!("{:?}", text.to_string_lossy()),
        (LuaValue::Table(_), _) if depth == MAX_DEPTH => "{ … }".into(),
        (LuaValue::Table(table), _) => show_table(script, table, depth)?,
        _ => convert::to_text(
            script,
            &script.lua.globals().get::<mlua::Function>("tostring")?.call(value)?,
        )?,
    })
}

fn show_table(script: &Script, table: &Table, depth: usize) -> mlua::Result<String> {
    let (keys, _) = super::sandbox::sorted_keys(script, (table.clone(), LuaValue::Nil))?;
    let mut parts = Vec::new();
    for (place, key) in (1..).zip(keys.sequence_values::<LuaValue>()).take(MAX_ENTRIES) {
        let key = key?;
        let value = show(script, &proxy::entry_of(script, table, &key)?, depth + 1)?;
        parts.push(match &key {
            LuaValue::Integer(index) if *index == place => value,
            LuaValue::String(_) => format!("{} = {value}", convert::to_text(script, &key)?),
            _ => format!("[{}] = {value}", show(script, &key, MAX_DEPTH)?),
        });
    }
    parts.extend((keys.raw_len() > MAX_ENTRIES).then(|| "…".into()));
    Ok(if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) })
}
