//! Runs an adventure's scripts for the first time, and collects what they declare.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::Value as LuaValue;

use super::convert::{self, MAX_DEPTH, too_deep};
use super::outline::Outline;
use super::{Instrumenter, Script, budget, failure, globals, own_events, proxy};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::event::Event;
use crate::format::Format;
use crate::load::{Declaration, Declared, Entry, Node, Shape, UnknownIds};
use crate::model::{Directory, Id, Key, Kind, Model, kinds};
use crate::source::{Source, Sources, Span};

pub(super) const MAIN: &str = "main.lua";

#[derive(Default)]
pub struct Loading {
    pub declared: Declared,
    pub found: Vec<Diagnostic>,
    /// Ids that scripts have named, to be checked once every record is known.
    mentions: BTreeMap<Id, Vec<Option<Span>>>,
    /// `weapon "wand"` calls whose table has not come yet.
    pub unfinished: BTreeMap<String, Span>,
    outlines: BTreeMap<String, Rc<Outline>>,
    failed: bool,
}

impl Script {
    /// Runs `main.lua`. Its records and tactics are added to `declared`, and the ids that it named
    /// to the returned directory.
    pub fn load(
        sources: &Sources,
        format: Format,
        directory: Directory,
        instrumenter: Option<&Instrumenter>,
        declared: &mut Declared,
        found: &mut Vec<Diagnostic>,
    ) -> Result<(Self, Directory), Diagnostic> {
        let script =
            Self::new(sources.clone(), format, directory, instrumenter).map_err(|error| {
                Diagnostic::new(
                    Problem::LuaError,
                    format!("Lua could not start: {error}"),
                    "free some memory",
                )
            })?;
        script
            .host
            .loading
            .replace(Some(Loading { declared: std::mem::take(declared), ..Loading::default() }));
        let mut errors = Vec::new();
        // Every file is compiled, so that one run reports the syntax errors of all.
        for source in sources.with_extension("lua").filter(|source| source.read_error.is_none()) {
            let ran = match source.path == MAIN {
                true => globals::compile(&script, source).and_then(|chunk| chunk.call(())),
                false if cfg!(feature = "play-only") => Ok(()),
                false => globals::compile_as_written(&script, source).map(drop),
            };
            errors.extend(
                ran.err().map(|error| failure::diagnose(&script, &error).at(&source.line_span(1))),
            );
            script.renew_budget();
        }
        let literals = if errors.is_empty() { Vec::new() } else { literals(&script) };
        update(&script, |loading| {
            loading.failed = !errors.is_empty();
            loading.declared.has_broken_script = loading.failed;
            loading.declared.scripts.extend(sources.get(MAIN).map(|main| (main.clone(), false)));
            // A script that failed may have been about to declare any string in it, so none of those
            // is reported as an unknown id.
            loading.declared.maybe_declared.extend(
                literals.iter().flat_map(|literal| [literal.clone(), normalize_name(literal)]),
            );
            for (id, span) in
                std::mem::take(&mut loading.unfinished).into_iter().filter(|_| !loading.failed)
            {
                let help = "follow the id with its fields in braces: { … }";
                found.push(
                    Diagnostic::new(
                        Problem::LuaError,
                        format!("`{id}` has no table of fields"),
                        help,
                    )
                    .at(&span),
                );
                loading.declared.maybe_declared.insert(id);
            }
            found.append(&mut errors);
            found.append(&mut loading.found);
            *declared = std::mem::take(&mut loading.declared);
        });
        let directory = (*script.world().directory).clone();
        Ok((script, directory))
    }

    /// Checks the names that scripts used, freezes the globals, and returns what they printed.
    pub fn finish_loading(
        &self,
        model: &Model,
        declared: &Declared,
        found: &mut Vec<Diagnostic>,
    ) -> Vec<Event> {
        if update(self, |loading| !loading.failed) == Some(true) {
            found.extend(own_events::check_unmatched(self));
        }
        let loading = self.host.loading.take().unwrap_or_default();
        self.add_spell_rules(model);
        let mut unknown = UnknownIds::default();
        for (id, spans) in &loading.mentions {
            let name = model.directory.name(*id);
            if model.record(*id).is_none() && !declared.may_declare(name) {
                found.extend(
                    spans
                        .iter()
                        .map(|span| unknown.report(&model.directory, kinds::ANY, name).at(span)),
                );
            }
        }
        self.host.log.take().events
    }
}

/// Calls `change` on the loading state, or returns `None` if loading has ended.
pub(super) fn update<T>(script: &Script, change: impl FnOnce(&mut Loading) -> T) -> Option<T> {
    script.host.loading.borrow_mut().as_mut().map(change)
}

/// Reports a mistake and lets the script go on, so that one run finds the others too.
pub(super) fn report(script: &Script, found: Diagnostic, word: &str) {
    let found = found.at(&caller_at(script, word));
    update(script, |loading| loading.found.push(found));
}

/// Returns the span of `name` within the running line.
pub(super) fn caller_at(script: &Script, name: &str) -> Option<Span> {
    Some(failure::caller(script)?.narrowed_to_name(name))
}

/// Returns the id for a name that may not be declared yet, and records the use to check later.
pub(super) fn intern_mention(script: &Script, name: &str) -> Id {
    let id = Arc::make_mut(&mut script.world_mut().directory).intern(name);
    let span = caller_at(script, name);
    update(script, |loading| loading.mentions.entry(id).or_default().push(span));
    id
}

/// Returns where `kind "id"` is being called, and the token that opens its table if that is written
/// there.
pub(super) fn declaration_span(script: &Script, kind: &str, id: &str) -> (Span, Option<usize>) {
    let line = failure::caller_or_main(script);
    let written = outline(script, &line.source).declaration(line.range(), kind, id);
    written.map_or((line.clone(), None), |(id, table)| (line.source.span(id), table))
}

/// Converts a table of fields. If it is no such table, that is reported and the record has none.
pub(super) fn to_declaration(
    script: &Script,
    kind: Kind,
    id: String,
    (span, table): (Span, Option<usize>),
    fields: &LuaValue,
) -> mlua::Result<Declaration> {
    let node = to_node(script, fields, &span, table, MAX_DEPTH)?;
    let entries = node.entries().map(<[Entry]>::to_vec);
    update(script, |loading| {
        loading.unfinished.remove(&id);
        if entries.is_none() {
            let message =
                format!("`{id}` should be a table of named fields, but it is {}", node.type_name());
            loading.found.push(
                Diagnostic::new(Problem::WrongType, message, "write { field = value, … }")
                    .at(&span),
            );
        }
    });
    Ok(Declaration {
        kind,
        id,
        span,
        empty_cells: Vec::new(),
        is_partial: entries.is_none(),
        entries: entries.unwrap_or_default(),
    })
}

/// Converts a Lua value to the loader's tree. `span` is the best location known so far, and `table`
/// is the token that opens the constructor there, if it is literal.
pub(super) fn to_node(
    script: &Script,
    value: &LuaValue,
    span: &Span,
    table: Option<usize>,
    depth: usize,
) -> mlua::Result<Node> {
    script.spend(budget::CALL)?;
    let LuaValue::Table(fields) = value else {
        let foreign =
            if value.is_function() { "a function" } else { "something that cannot be saved" };
        return Ok(Node {
            shape: convert::to_value(script, value).map_or(Shape::Foreign(foreign), Shape::Plain),
            span: Some(span.clone()),
        });
    };
    let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
    let written = table.map(|open| outline(script, &span.source).entries(open)).unwrap_or_default();
    let (named, listed): (Vec<_>, Vec<_>) = written.iter().partition(|entry| entry.name.is_some());
    let mut entries = BTreeMap::new();
    for lua_key in proxy::keys_of(script, fields)? {
        let key = convert::to_key(script, &lua_key)?;
        let place = match &key {
            Key::Text(name) => named.iter().rfind(|entry| entry.name.as_ref() == Some(name)),
            Key::Int(place) => {
                usize::try_from(place.saturating_sub(1)).ok().and_then(|index| listed.get(index))
            }
            _ => None,
        };
        let [key_span, value_span] = place.map_or([span.clone(), span.clone()], |place| {
            [&place.key, &place.value].map(|range| span.source.span(range.clone()))
        });
        let node = to_node(
            script,
            &proxy::entry_of(script, fields, &lua_key)?,
            &value_span,
            place.and_then(|place| place.table),
            depth,
        )?;
        entries.insert(key.clone(), Entry { key, key_span: Some(key_span), node });
    }
    let shape = match crate::model::is_list(&entries) {
        true => Shape::List(entries.into_values().map(|entry| entry.node).collect()),
        false => Shape::Table(entries.into_values().collect()),
    };
    Ok(Node { shape, span: Some(span.clone()) })
}

pub(super) fn outline(script: &Script, source: &Source) -> Rc<Outline> {
    let build = || Rc::new(Outline::new(source));
    update(script, |loading| {
        loading.outlines.entry(source.path.clone()).or_insert_with(build).clone()
    })
    .unwrap_or_else(build)
}

/// Returns every string literal in the scripts that were loaded.
pub(super) fn literals(script: &Script) -> Vec<String> {
    let chunks: Vec<Arc<Source>> = script.host.chunks.borrow().values().cloned().collect();
    chunks
        .iter()
        .flat_map(|source| outline(script, source).strings().map(String::from).collect::<Vec<_>>())
        .collect()
}
