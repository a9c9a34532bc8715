//! The scripts' globals, which freeze when loading ends, and `require`.

use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Table, Value as LuaValue};

use super::proxy::{self, Backing};
use super::sandbox::serials;
use super::{Script, api, handle, loading, lua_error, memory};
use crate::diagnostic::{Problem, suggest};
use crate::model::Id;
use crate::source::Source;

const LIBRARY_PREFIX: &str = "varn.";

impl Script {
    /// Returns each global's name, with its members if it is one of Lua's or Varn's libraries.
    pub fn globals(&self) -> BTreeMap<String, Vec<String>> {
        const LIBRARIES: [&str; 9] =
            ["combat", "coroutine", "dice", "game", "math", "string", "table", "tactic", "utf8"];
        let members = |name: &str| {
            let library = self.lua.globals().raw_get::<Table>(name).ok().filter(|_| {
                LIBRARIES.contains(&name) && !self.host.own_globals.borrow().contains(name)
            });
            library.as_ref().map(names_in).unwrap_or_default()
        };
        names(self).into_iter().map(|name| (name.clone(), members(&name))).collect()
    }
}

/// Sets up the globals. Scripts see an empty table in front of the real ones, so that every
/// assignment goes through `__newindex`.
pub(super) fn install(script: &Script) -> mlua::Result<()> {
    let globals = script.lua.globals();
    let environment = &script.host.environment;
    let state = script.world().state.clone();
    globals.set("state", proxy::of(script, Backing::State(state))?)?;
    globals.set("world", proxy::of(script, Backing::Records)?)?;
    globals.set("player", handle::of(script, Id::PLAYER)?)?;
    globals.set("_G", environment)?;
    let loaded = script.lua.create_table()?;
    globals.set(
        "require",
        script.function(move |script, name: String| require(script, &loaded, &name))?,
    )?;

    // Authors may have used the name of a later global for something of their own, which then wins.
    let mut reserved = names(script);
    reserved.retain(|name| api::format_that_added(name).is_none());
    let assign = move |script: &Script, (_, key, value): (Table, LuaValue, LuaValue)| {
        let name = proxy::text_key(script, &key)?;
        let (message, help) = match (reserved.contains(&name), script.is_loading()) {
            (false, true) => {
                if api::format_that_added(&name).is_some() {
                    script.host.own_globals.borrow_mut().insert(name);
                }
                return script.lua.globals().raw_set(key, value);
            }
            (true, _) if name == "state" => (
                "`state` cannot be replaced".into(),
                "assign its entries, as in state.count = 0".into(),
            ),
            (true, _) => (
                format!("`{name}` is built in, and cannot be replaced"),
                "choose another name, or put `local` in front".into(),
            ),
            (false, false) => (
                format!("the global `{name}` cannot be assigned once loading has ended"),
                format!(
                    "write state.{name} to keep it through saves and reloads, or put `local` in front"
                ),
            ),
        };
        Err(lua_error(Problem::FrozenGlobal, message, help))
    };
    let meta = script.lua.create_table()?;
    meta.set("__index", globals)?;
    meta.set("__newindex", script.function(assign)?)?;
    meta.set("__metatable", false)?;
    environment.set_metatable(Some(meta))?;
    proxy::make_proxy(script, environment, Backing::Globals)
}

pub(super) fn names(script: &Script) -> Vec<String> {
    names_in(&script.lua.globals())
}

/// Compiles a script with serial numbering, and with instrumentation if scripts are watched. If the
/// numbered form does not compile, as at one of Lua's limits, the script runs without it.
pub(super) fn compile(script: &Script, source: &Arc<Source>) -> mlua::Result<Function> {
    let as_written = compile_as_written(script, source)?;
    memory::compile_watched(script, source, |code| match serials::compile_numbered(script, code) {
        Some(numbered) => Ok(numbered),
        None if Arc::ptr_eq(code, source) => Ok(as_written),
        None => compile_text(script, &code.path, &code.text),
    })
}

pub(super) fn compile_as_written(script: &Script, source: &Arc<Source>) -> mlua::Result<Function> {
    script.host.chunks.borrow_mut().insert(source.path.clone(), source.clone());
    compile_text(script, &source.path, &source.text)
}

/// Compiles source text in the scripts' environment. Bytecode is refused.
pub(super) fn compile_text(script: &Script, path: &str, text: &str) -> mlua::Result<Function> {
    let chunk = script.lua.load(text).set_name(format!("@{path}")).set_mode(ChunkMode::Text);
    chunk.set_environment(script.host.environment.clone()).into_function()
}

fn require(script: &Script, loaded: &Table, name: &str) -> mlua::Result<LuaValue> {
    let source = module(script, name)?;
    let path = source.path.as_str();
    match loaded.raw_get(path)? {
        LuaValue::Nil => {}
        LuaValue::Table(marker) if marker == *loaded => {
            let help = "move what they share into a third file";
            return Err(lua_error(
                Problem::LuaError,
                format!("`{name}` and this file require each other"),
                help,
            ));
        }
        module => return Ok(module),
    }
    if !script.is_loading() && script.host.sources.get(path).is_some() {
        let message = format!("`{name}` is first required after loading has ended");
        return Err(lua_error(Problem::LuaError, message, "require it at the top of the file"));
    }
    // No rollback unloads a module that is first required in play.
    memory::report_current_line(script);
    // The table itself marks a module that is still loading, to detect cycles.
    loaded.raw_set(path, loaded)?;
    let entry = (source.clone(), name.starts_with(LIBRARY_PREFIX));
    loading::update(script, |loading| loading.declared.scripts.push(entry));
    let module = compile(script, &source).and_then(|chunk| chunk.call((name, path)));
    let module = module
        .map(|module: LuaValue| if module.is_nil() { LuaValue::Boolean(true) } else { module });
    loaded.raw_set(path, module.as_ref().ok())?;
    module
}

/// Finds a module's source. Only the standard library and the files that were read with the
/// adventure are searched, so no name leads outside it.
fn module(script: &Script, name: &str) -> mlua::Result<Arc<Source>> {
    let stem = name.replace('.', "/");
    let sources = &script.host.sources;
    let path = format!("{stem}.lua");
    let found = match name.strip_prefix(LIBRARY_PREFIX) {
        Some(part) => varn_scripts::MODULES
            .iter()
            .chain(varn_scripts::PRIVATE_MODULES)
            .find(|(own, _)| *own == part.replace('.', "/"))
            .map(|(_, text)| Source::new(&path, text)),
        None => sources.get(&path).or_else(|| sources.get(&format!("{stem}/init.lua"))).cloned(),
    };
    found.ok_or_else(|| {
        let library =
            varn_scripts::MODULES.iter().map(|(part, _)| format!("{LIBRARY_PREFIX}{part}"));
        let own = sources.with_extension("lua").map(|source| {
            let stem = &source.path[..source.path.len() - 4];
            stem.strip_suffix("/init").unwrap_or(stem).replace('/', ".")
        });
        let known: Vec<String> = library.chain(own).collect();
        let help = suggest::or_else(
            name,
            known.iter().map(String::as_str),
            "require \"a.b\" loads a/b.lua or a/b/init.lua from the adventure's folder",
        );
        let help = match name.starts_with("tests.") {
            true => format!("{help}; and note that a pack leaves out tests/"),
            false => help,
        };
        lua_error(Problem::LuaError, format!("there is no script `{name}`"), help)
    })
}

fn names_in(table: &Table) -> Vec<String> {
    let mut names: Vec<String> =
        table.pairs::<String, LuaValue>().filter_map(|pair| Some(pair.ok()?.0)).collect();
    names.sort();
    names
}
