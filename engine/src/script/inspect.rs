//! `/lua`: running a line of the author's code and showing what it gives.

use mlua::{MultiValue, Table, Value as LuaValue};

use super::{Script, failure, globals, handle, proxy};
use crate::model::Id;
use crate::rules::{Cx, Outcome};
use crate::script::sandbox::budget;
use crate::source::Source;

const PATH: &str = "/lua";
const DEEPEST: usize = 4;
const MOST_ENTRIES: usize = 100;

impl Script {
    /// Runs an expression or a statement, and gives each value as text.
    pub fn evaluate(&self, cx: &mut Cx<'_>, code: &str) -> Outcome<Vec<String>> {
        let typed = Source::new(PATH, code);
        let chunk = globals::compile(self, &Source::new(PATH, &format!("return {code}")))
            .or_else(|_| globals::compile(self, &typed));
        self.host.chunks.borrow_mut().insert(PATH.into(), typed.clone());
        self.lend(cx, || {
            let values = chunk.and_then(|chunk| chunk.call::<MultiValue>(()));
            let shown =
                values.and_then(|values| values.iter().map(|value| show(self, value, 0)).collect());
            shown.map_err(|error| failure::diagnose(self, &error).at(&typed.line_span(1)))
        })
    }
}

pub(super) fn show(script: &Script, value: &LuaValue, depth: usize) -> mlua::Result<String> {
    script.spend(super::budget::CALL)?;
    value.as_string().map_or(Ok(()), |text| budget::spend_on_text(script, text))?;
    Ok(match (value, handle::id_of(value)) {
        (_, Some(Id::PLAYER)) => "player".into(),
        (_, Some(id)) => format!("world.{}", script.world().directory.name(id)),
        (LuaValue::String(text), _) if depth > 0 => format!("{:?}", text.to_string_lossy()),
        (LuaValue::Table(_), _) if depth == DEEPEST => "{ … }".into(),
        (LuaValue::Table(table), _) => show_table(script, table, depth)?,
        _ => handle::text_of(
            script,
            &script.lua.globals().get::<mlua::Function>("tostring")?.call(value)?,
        )?,
    })
}

fn show_table(script: &Script, table: &Table, depth: usize) -> mlua::Result<String> {
    let (keys, _) = super::sandbox::sorted_keys(script, (table.clone(), LuaValue::Nil))?;
    let mut parts = Vec::new();
    for (place, key) in (1..).zip(keys.sequence_values::<LuaValue>()).take(MOST_ENTRIES) {
        let key = key?;
        let value = show(script, &proxy::entry_of(script, table, &key)?, depth + 1)?;
        parts.push(match &key {
            LuaValue::Integer(index) if *index == place => value,
            LuaValue::String(_) => format!("{} = {value}", handle::text_of(script, &key)?),
            _ => format!("[{}] = {value}", show(script, &key, DEEPEST)?),
        });
    }
    parts.extend((keys.raw_len() > MOST_ENTRIES).then(|| "…".into()));
    Ok(if parts.is_empty() { "{}".into() } else { format!("{{ {} }}", parts.join(", ")) })
}
