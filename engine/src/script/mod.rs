//! Runs an adventure's Lua scripts. This is the only module that uses mlua.
//!
//! While Lua runs, the world is moved into the [`Host`], where callbacks find it. A callback that
//! enters the rules moves it back out, so no borrow is ever alive across a call into Lua.

mod answer;
mod answer_cache;
pub mod api;
mod assignment;
mod convert;
pub mod coverage;
pub mod dispatch;
mod event_object;
mod failure;
mod field_proxy;
mod globals;
mod handle;
mod inspect;
pub mod lint_rules;
mod loading;
pub mod memory;
mod outline;
mod own_events;
mod proxy;
mod question;
pub mod references;
mod sandbox;
pub mod skipping;
pub mod state;
mod typography;

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{AnyUserData, FromLuaMulti, Function, IntoLuaMulti, Lua, Table};

pub use handle::COMPUTED_FIELDS;
pub use memory::{Instrumenter, Memory};
pub use outline::string_literals;
pub use state::Precedence;

use crate::diagnostic::{Diagnostic, Problem};
use crate::event::Log;
use crate::format::Format;
use crate::load::Declared;
use crate::model::{Ap, Directory, Id, Model, System};
use crate::parser::Rule;
use crate::rules::{Cx, HookSet};
use crate::source::{Source, Sources, Span};
use crate::world::World;
use failure::lua_error;
use sandbox::budget;

/// One Lua state, with all that an adventure's scripts registered in it.
pub struct Script {
    lua: Lua,
    host: Rc<Host>,
}

/// The engine's state that callbacks from Lua share.
struct Host {
    sources: Sources,
    /// Every chunk that has been compiled, by path, for placing errors.
    chunks: RefCell<BTreeMap<String, Arc<Source>>>,
    /// The game's world while Lua runs in play. At load, a scratch one that holds ids and `state`.
    world: RefCell<World>,
    log: RefCell<Log>,
    /// Present until loading ends.
    loading: RefCell<Option<loading::Loading>>,
    registry: RefCell<Registry>,
    budget: budget::Budget,
    closers: sandbox::Closers,
    collector: sandbox::Collector,
    serials: sandbox::Serials,
    /// Where `next` has got to in each table, which saves it sorting the keys at every step.
    walks: Table,
    coverage: coverage::Coverage,
    watcher: OnceCell<memory::Watcher>,
    skipping: skipping::Skipping,
    /// The cached result of [`references::may_reach_anything`].
    may_reach_anything: OnceCell<bool>,
    /// A weak set of the events that name a made thing. If a script keeps such an event, the thing
    /// must not be freed.
    events_of_made_things: Table,
    /// The name of the running handler that only answers a question, such as `odds`. Such a handler
    /// may change nothing.
    question: Cell<Option<&'static str>>,
    /// One for `odds` and one for `damage`.
    event_pools: [question::EventPool; 2],
    answers: answer_cache::Answers,
    /// One handle for each id, so that handles compare equal and work as keys.
    handles: RefCell<Vec<Option<AnyUserData>>>,
    proxies: proxy::Proxies,
    /// The names of built-in globals that scripts have taken for their own.
    own_globals: RefCell<BTreeSet<String>>,
    /// What scripts see as `_G`.
    environment: Table,
}

/// The handlers, tactics, moves and commands that scripts registered while loading.
#[derive(Default)]
struct Registry {
    handled_hooks: HookSet,
    /// By [`crate::rules::Hook::index`].
    handlers: BTreeMap<usize, Rc<Vec<Handler>>>,
    own_handlers: BTreeMap<String, Rc<Vec<Handler>>>,
    tactics: BTreeMap<(System, String), Handler>,
    /// Each move's functions, by [`crate::rules::Stage`].
    moves: BTreeMap<String, [Option<Handler>; 3]>,
    commands: Vec<OwnCommand>,
    rules: Rc<Vec<Rule>>,
    help: Vec<(String, String)>,
    lint_rules: Vec<lint_rules::LintRule>,
}

#[derive(Clone)]
struct Handler {
    function: Function,
    /// It runs only for events in which this record takes part.
    subject: Option<Id>,
    span: Option<Span>,
}

struct OwnCommand {
    handler: Handler,
    /// Its cost in a tactical fight, or `None` for a command that takes no turn.
    price: Option<Ap>,
}

impl Script {
    fn new(
        sources: Sources,
        format: Format,
        directory: Directory,
        instrumenter: Option<&Instrumenter>,
    ) -> mlua::Result<Self> {
        let lua = sandbox::new_lua()?;
        let scratch = Model { format, directory: Arc::new(directory), ..Model::default() };
        let host = Host {
            sources,
            chunks: RefCell::default(),
            world: RefCell::new(World::without_records(Arc::new(scratch), 0)),
            log: RefCell::default(),
            loading: RefCell::default(),
            registry: RefCell::default(),
            budget: budget::Budget::default(),
            closers: sandbox::Closers::new(&lua)?,
            collector: sandbox::Collector::default(),
            serials: sandbox::Serials::new(&lua)?,
            walks: sandbox::weak_table(&lua, "k")?,
            coverage: coverage::Coverage::default(),
            watcher: OnceCell::new(),
            skipping: RefCell::default(),
            may_reach_anything: OnceCell::new(),
            events_of_made_things: sandbox::weak_table(&lua, "k")?,
            question: Cell::new(None),
            event_pools: Default::default(),
            answers: Default::default(),
            handles: RefCell::default(),
            proxies: proxy::Proxies::new(&lua)?,
            own_globals: RefCell::default(),
            environment: lua.create_table()?,
        };
        let script = Self { lua, host: Rc::new(host) };
        sandbox::install(&script)?;
        if let Some(instrumenter) = instrumenter {
            memory::install(&script, instrumenter.clone())?;
        }
        proxy::install(&script)?;
        handle::install(&script)?;
        event_object::install(&script)?;
        api::install(&script)?;
        globals::install(&script)?;
        script.host.serials.assign_to_built_ins(&script.lua.globals())?;
        Ok(script)
    }

    /// Makes a fresh Lua state for files that have already loaded as `model`. With an instrumenter,
    /// its scripts are watched for [`Script::take_memory`].
    pub fn load_again(
        sources: &Sources,
        model: &Model,
        instrumenter: Option<&Instrumenter>,
    ) -> Result<Self, Diagnostic> {
        let directory = model.directory.emptied();
        let mut found = Vec::new();
        let (script, _) = Self::load(
            sources,
            model.format,
            directory,
            instrumenter,
            &mut Declared::default(),
            &mut found,
        )?;
        script.host.loading.take();
        script.add_spell_rules(model);
        script.host.log.take();
        script.take_memory();
        found.into_iter().find(Diagnostic::is_error).map_or(Ok(script), Err)
    }

    /// Returns whether no Lua can run in a fight.
    pub fn has_no_fight_handlers(&self) -> bool {
        let registry = self.host.registry.borrow();
        registry.handlers.is_empty()
            && registry.own_handlers.is_empty()
            && registry.tactics.is_empty()
            && registry.moves.is_empty()
    }

    /// Resets the limits, as each command and each load does.
    pub fn renew_budget(&self) {
        self.host.budget.renew();
        self.host.closers.rearm();
        // No command may depend on where an earlier one stopped. Clearing needs no memory.
        if !self.host.walks.is_empty() {
            let _ = self.host.walks.clear();
        }
    }

    /// Returns the patterns of the author's commands.
    pub fn rules(&self) -> Rc<Vec<Rule>> {
        self.host.registry.borrow().rules.clone()
    }

    /// Returns the usage and help text of each of the author's commands and moves that has one.
    pub fn command_help(&self) -> Vec<(String, String)> {
        self.host.registry.borrow().help.clone()
    }

    /// Returns the author's own scripts that were loaded, without the standard library.
    pub fn author_sources(&self) -> Vec<Arc<Source>> {
        let chunks = self.host.chunks.borrow();
        chunks.keys().filter_map(|path| self.host.sources.get(path).cloned()).collect()
    }

    /// Lets the player cast the adventure's own spells. These come after the author's commands, which win.
    fn add_spell_rules(&self, model: &Model) {
        Rc::make_mut(&mut self.host.registry.borrow_mut().rules).extend(Rule::for_spells(model));
    }

    fn world(&self) -> Ref<'_, World> {
        self.host.world.borrow()
    }

    fn world_mut(&self) -> RefMut<'_, World> {
        self.host.world.borrow_mut()
    }

    /// Makes a Lua function from [`Self::callback`].
    fn function<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        body: impl Fn(&Self, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<Function> {
        self.lua.create_function(self.callback(body))
    }

    /// Wraps `body` so that it receives the script, and each call is charged to the budget.
    fn callback<A, R, F: Fn(&Self, A) -> mlua::Result<R> + 'static>(
        &self,
        body: F,
    ) -> impl Fn(&Lua, A) -> mlua::Result<R> + use<A, R, F> {
        let host = self.host.clone();
        move |lua, args| {
            let script = Self { lua: lua.clone(), host: host.clone() };
            host.budget.calls.update(|calls| calls + 1);
            script.spend(budget::CALL)?;
            body(&script, args)
        }
    }

    /// Moves the world and the log into the host while `run` calls Lua.
    fn with_lua<T>(&self, cx: &mut Cx<'_>, run: impl FnOnce() -> T) -> T {
        let swap = |cx: &mut Cx<'_>| {
            std::mem::swap(cx.world, &mut *self.world_mut());
            std::mem::swap(cx.log, &mut *self.host.log.borrow_mut());
        };
        swap(cx);
        let result = run();
        swap(cx);
        result
    }

    /// Moves the world and the log out of the host while `run` calls the rules.
    fn with_rules<T>(&self, run: impl FnOnce(&mut Cx<'_>) -> T) -> T {
        let placeholder = self.world().placeholder();
        let mut world = self.host.world.replace(placeholder);
        let mut log = self.host.log.take();
        let result = run(&mut Cx::new(&mut world, &mut log, self));
        self.host.world.replace(world);
        self.host.log.replace(log);
        result
    }

    fn is_loading(&self) -> bool {
        self.host.loading.borrow().is_some()
    }

    fn check_in_play(&self, what: &str) -> mlua::Result<()> {
        if self.is_loading() {
            let help = "move it into a handler, such as on(\"start\", function() … end)";
            return Err(lua_error(
                Problem::LuaError,
                format!("{what} needs a running game, and scripts are still loading"),
                help,
            ));
        }
        Ok(())
    }

    fn check_not_in_question(&self, what: &str) -> mlua::Result<()> {
        let Some(question) = self.host.question.get() else { return Ok(()) };
        let message = format!("{what} is not allowed while `{question}` is being answered");
        let help = match question {
            "lint" => {
                "a rule only reads the tables: return a message, and use dice.mean or dice.max in place of a roll"
            }
            _ => {
                "this handler is asked more often than things happen; put effects in `hit`, `miss` or `turn`"
            }
        };
        Err(lua_error(Problem::ImpureHandler, message, help))
    }

    /// Fails unless a script may now change the world, show text or roll dice.
    fn check_may_act(&self, what: &str) -> mlua::Result<()> {
        self.check_in_play(what)?;
        self.check_not_in_question(what)?;
        budget::count_output(self, 0)
    }
}
