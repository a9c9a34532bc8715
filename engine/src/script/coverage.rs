//! The handlers that scripts registered, and which of them have run.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Handler, Script};
use crate::model::{Id, System};
use crate::rules::Hook;
use crate::source::{Source, Span};

/// The handlers that have run. Nothing is recorded until [`continue_from`] is called.
#[derive(Default)]
pub(super) struct Coverage(OnceCell<RefCell<BTreeSet<Identity>>>);

/// A handler's function, subject and place of registration. The function alone is not enough, since
/// it may be registered many times.
type Identity = (usize, Option<Id>, Option<usize>);

/// A description of one handler, for use outside this module.
pub struct RegisteredHandler {
    pub trigger: Trigger,
    pub subject: Option<Id>,
    /// Where it was registered.
    pub span: Option<Span>,
    /// The lines of its function, unless that is the standard library's.
    pub code: Option<Arc<Source>>,
    pub has_run: bool,
}

/// What makes a handler run.
pub enum Trigger {
    Event(Hook),
    /// An author's command, by its index in the order of declaration.
    Command(usize),
    /// An author's event, a tactic or a part of a move, as a report names it.
    Named(String),
}

impl Handler {
    fn identity(&self) -> Identity {
        let place = self.span.as_ref().map(|span| span.range().start);
        (self.function.to_pointer().addr(), self.subject, place)
    }
}

#[inline]
pub(super) fn record_run(script: &Script, handler: &Handler) {
    if let Some(run) = script.host.coverage.0.get() {
        run.borrow_mut().insert(handler.identity());
    }
}

fn enable(script: &Script) {
    script.host.coverage.0.get_or_init(RefCell::default);
}

/// Returns how many different handlers have run.
pub fn run_count(script: &Script) -> usize {
    script.host.coverage.0.get().map_or(0, |run| run.borrow().len())
}

/// Starts recording, with the handlers that ran in an earlier Lua state of the same files already
/// marked.
pub fn continue_from(script: &Script, earlier: &Script) {
    enable(script);
    for ((_, own), (_, old)) in handlers(script).iter().zip(handlers(earlier)) {
        if has_run(earlier, &old) {
            record_run(script, own);
        }
    }
}

/// Returns every handler but those that only the simulator runs.
pub fn registered_handlers(script: &Script) -> Vec<RegisteredHandler> {
    handlers(script)
        .into_iter()
        .map(|(trigger, handler)| describe(script, trigger, &handler))
        .collect()
}

fn has_run(script: &Script, handler: &Handler) -> bool {
    script.host.coverage.0.get().is_some_and(|run| run.borrow().contains(&handler.identity()))
}

fn handlers(script: &Script) -> Vec<(Trigger, Handler)> {
    let registry = script.host.registry.borrow();
    let mut all = Vec::new();
    let mut add = |trigger, handler: &Handler| all.push((trigger, handler.clone()));
    for hook in Hook::built_in().filter(|hook| ![Hook::SimStart, Hook::Buttons].contains(hook)) {
        let handlers = registry.handlers.get(&hook.index()).into_iter();
        handlers.flat_map(|all| all.iter()).for_each(|handler| add(Trigger::Event(hook), handler));
    }
    for (number, command) in registry.commands.iter().enumerate() {
        add(Trigger::Command(number), &command.handler);
    }
    for (name, handlers) in &registry.own_handlers {
        handlers.iter().for_each(|handler| add(Trigger::Named(format!("on {name}")), handler));
    }
    for ((system, name), handler) in
        registry.tactics.iter().filter(|(key, _)| key.0 != System::Policy)
    {
        add(Trigger::Named(format!("{} tactic {name}", system.name())), handler);
    }
    for (name, parts) in &registry.moves {
        for (part, handler) in ["refuse", "wants", "run"].into_iter().zip(parts) {
            handler.iter().for_each(|own| add(Trigger::Named(format!("move {name}: {part}")), own));
        }
    }
    all
}

fn describe(script: &Script, trigger: Trigger, handler: &Handler) -> RegisteredHandler {
    RegisteredHandler {
        trigger,
        subject: handler.subject,
        span: handler.span.clone(),
        code: code_of(script, handler),
        has_run: has_run(script, handler),
    }
}

fn code_of(script: &Script, handler: &Handler) -> Option<Arc<Source>> {
    let info = handler.function.info();
    let source = script.host.sources.get(info.source.as_deref()?.strip_prefix('@')?)?;
    let start_of = |line: usize| source.line_starts().get(line).copied();
    let start = start_of(info.line_defined?.saturating_sub(1))?;
    let end = start_of(info.last_line_defined?).unwrap_or(source.text.len());
    Some(Source::new(&source.path, source.text.get(start..end)?))
}
