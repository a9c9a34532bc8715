//! What scripts call while they load: records, handlers, tactics, commands and messages.

use std::rc::Rc;

use mlua::Value as LuaValue;

use super::{Arguments, Function, Returned, When, lua_values, no_values};
use crate::diagnostic::suggest::{self, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::load::Entry;
use crate::model::{Id, Kind, System, Text, Value, kinds};
use crate::parser::Rule;
use crate::parser::synonyms::with_synonyms;
use crate::rules::Hook;
use crate::script::convert::MAX_DEPTH;
use crate::script::{Handler, OwnCommand, Script, failure, handle, loading, own_events};
use crate::source::Span;

const LOADING: Function = Function { when: When::Loading, ..Function::BLANK };

macro_rules! record {
    ($name:literal, $kind:ident, $meaning:literal) => {
        Function {
            name: $name,
            params: &[("id", "string")],
            returns: &[concat!(
                "fun(fields: varn.",
                stringify!($kind),
                "Fields): varn.",
                stringify!($kind)
            )],
            meaning: $meaning,
            run: |script, args| record(script, args, Kind::$kind),
            ..LOADING
        }
    };
}

macro_rules! tactic {
    ($name:literal, $system:ident, $type:literal, $meaning:literal) => {
        Function {
            name: $name,
            params: &[("name", "string"), ("choose", $type)],
            meaning: $meaning,
            run: |script, args| tactic(script, args, System::$system),
            ..LOADING
        }
    };
}

pub const FUNCTIONS: &[Function] = &[
    record!(
        "room",
        Room,
        "Declares a room, as in `room \"yard\" { length = 40 }`, with the same fields and checks as a table. Gives its handle."
    ),
    record!("monster", Monster, "Declares a monster."),
    record!("weapon", Weapon, "Declares a weapon."),
    record!("item", Item, "Declares an item."),
    record!(
        "effect",
        Effect,
        "Declares an effect: a piece of text that exits, items and `say` can show."
    ),
    record!("hint", Hint, "Declares a hint."),
    Function {
        since: Format::Two,
        ..record!("quest", Quest, "Declares a quest, for the journal.")
    },
    Function {
        name: "on",
        params: &[
            ("event", "string"),
            ("id?", "string|varn.Record"),
            ("handler", "fun(e: varn.Event): any"),
        ],
        overload: Some("fun(event: string, handler: fun(e: varn.Event): any)"),
        meaning: "Runs `handler` at each such event, in the order registered. With an id, it runs only when that record takes part or is the room where it happens.",
        run: on,
        ..LOADING
    },
    tactic!(
        "tactic.parry",
        Parry,
        "fun(self: varn.Monster): number?",
        "Registers a `parry_code`. It returns a parry, or nil for no change."
    ),
    tactic!(
        "tactic.focus",
        Focus,
        "fun(self: varn.Monster, enemies: varn.Creature[]): varn.Creature?",
        "Registers a `focus_code`. It returns one of `enemies`, or nil for no change."
    ),
    tactic!(
        "tactic.rearm",
        Rearm,
        "fun(self: varn.Monster, weapons: varn.Weapon[]): varn.Weapon?",
        "Registers a `rearm_code`. It returns one of the loaded `weapons` in reach, or nil for no change."
    ),
    tactic!(
        "tactic.travel",
        Travel,
        "fun(self: varn.Monster, focus: varn.Creature): number?",
        "Registers a `travel_code`. It returns the position that it wants, or nil to stay. The engine still applies the odds, turns, travel range and walls."
    ),
    tactic!(
        "tactic.plan",
        Plan,
        "fun(self: varn.Monster, enemies: varn.Creature[]): table?",
        "Registers a `plan`, for `tactical`. It returns the turn's actions, such as `{ { \"advance\", 10 }, { \"strike\", enemy }, \"defend\" }`, or nil to leave it to the planner. The first that the rules refuse ends the plan."
    ),
    tactic!(
        "tactic.policy",
        Policy,
        "fun(self: varn.Player, enemies: varn.Monster[]): string?",
        "Registers a way for the simulator to play, for `varn sim --policy`. It is a question: it returns a command as a player would type it, such as `\"cast heal\"`, or nil to leave this one to the default policy."
    ),
    tactic!(
        "tactic.cast",
        Cast,
        "fun(self: varn.Monster, spells: varn.Spell[]): varn.Spell|table?",
        "Registers a `cast_code`. It returns one of the `spells` that are ready, or `{ spell, target }`, or nil to fight as usual."
    ),
    Function {
        name: "default_rules",
        params: &[("rules", "table")],
        meaning: "Gives new defaults for `[rules]`, as a library may need to. What `adventure.toml` sets still wins.",
        run: default_rules,
        since: Format::Two,
        ..LOADING
    },
    Function {
        name: "spell",
        params: &[("id", "string")],
        returns: &["fun(fields: varn.SpellFields): varn.Spell"],
        meaning: "Declares a spell. Its `run = function(caster, target) … end` does whatever its fields cannot.",
        run: |script, args| record(script, args, Kind::Spell),
        since: Format::Two,
        ..LOADING
    },
    Function {
        name: "move",
        params: &[("name", "string")],
        returns: &["fun(fields: varn.MoveFields)"],
        meaning: "Declares a special move, as in `move \"shove\" { ap = 2, run = function(self, target) … end }`, which `moves` then grants. Its other fields are `needs_space`, `help`, `refuse` (a question: it gives the reason why not, or nil) and `wants` (whether a monster uses it now).",
        run: super::moves::declare,
        ..LOADING
    },
    Function {
        name: "command",
        params: &[
            ("pattern", "string|string[]"),
            ("options?", "{ free?: boolean, help?: string, ap?: number }"),
            ("handler", "fun(...: any): boolean|\"pass\"?"),
        ],
        overload: Some("fun(pattern: string|string[], handler: fun(...: any): boolean|\"pass\"?)"),
        meaning: "Adds a verb, such as `\"pray|kneel\"` or `\"tie {held} to {thing}\"`. The blanks are `{thing}`, `{item}`, `{held}`, `{monster}`, `{number}`, `{text}` and `{exit}`, and `handler` gets them in order. It takes a turn, unless it is `free` or returns `false`; in a `tactical` fight it costs `ap` (3). With `help`, HELP lists it. From format 2, it covers the synonyms of a built-in command that it replaces, runs once for each thing of a list, and can return `\"pass\"` to let the next meaning of the line have it.",
        run: command,
        ..LOADING
    },
    Function {
        name: "message",
        params: &[("key", "string"), ("text", "string|string[]")],
        meaning: "Replaces a stock message, as a `[messages]` table does.",
        run: message,
        ..LOADING
    },
];

fn record(script: &Script, args: &Arguments<'_>, kind: Kind) -> Returned {
    let id = args.text(0)?;
    let place = loading::declaration_span(script, kind.name(), &id);
    loading::update(script, |loading| loading.unfinished.insert(id.clone(), place.0.clone()));
    let function = args.function;
    let finish = move |script: &Script, fields: LuaValue| {
        function.check_when(script)?;
        let mut record = loading::to_declaration(script, kind, id.clone(), place.clone(), &fields)?;
        let id =
            std::sync::Arc::make_mut(&mut script.world_mut().directory).intern(&kind.full_id(&id));
        if kind == Kind::Spell
            && let Some(run) = fields.as_table().and_then(|fields| fields.raw_get("run").ok())
        {
            record.entries.retain(|entry| entry.name() != "run");
            run_on_spell_effect(script, id, run, &record.span)?;
        }
        loading::update(script, |loading| loading.declared.records.push(record));
        handle::of(script, id)
    };
    match args.raw(1) {
        LuaValue::Nil => lua_values(script, script.function(finish)?),
        fields => lua_values(script, finish(script, fields.clone())?),
    }
}

/// Registers a spell's `run` as a handler of its `spell_effect`.
fn run_on_spell_effect(
    script: &Script,
    spell: Id,
    run: mlua::Function,
    span: &Span,
) -> mlua::Result<()> {
    const ADAPTER: &str = "local run = ... return function(e) run(e.caster, e.target) end";
    let function = script.lua.load(ADAPTER).set_name("=spell").call(run)?;
    let handler = Handler { function, subject: Some(spell), span: Some(span.clone()) };
    let registry = &mut *script.host.registry.borrow_mut();
    registry.handled_hooks.insert(Hook::SpellEffect);
    Rc::make_mut(registry.handlers.entry(Hook::SpellEffect.index()).or_default()).push(handler);
    Ok(())
}

fn on(script: &Script, args: &Arguments<'_>) -> Returned {
    let name = args.text(0)?;
    let has_subject = args.values.len() > 2;
    let subject = has_subject.then(|| args.record(1, kinds::ANY)).transpose()?;
    let handler = Handler {
        function: args.function(1 + usize::from(has_subject))?,
        subject,
        span: loading::caller_at(script, &name),
    };
    let format = script.world().model.format;
    let hook = Hook::in_format(format).find(|hook| hook.name() == name);
    if let Some(problem) = hook.is_none().then(|| own_events::check_name(&name, format)).flatten() {
        loading::report(script, problem, &name);
        return no_values();
    }
    let registry = &mut *script.host.registry.borrow_mut();
    let handlers = match hook {
        Some(hook) => {
            registry.handled_hooks.insert(hook);
            registry.handlers.entry(hook.index()).or_default()
        }
        None => registry.own_handlers.entry(name).or_default(),
    };
    Rc::make_mut(handlers).push(handler);
    no_values()
}

fn tactic(script: &Script, args: &Arguments<'_>, system: System) -> Returned {
    let name = args.text(0)?;
    let handler = Handler {
        function: args.function(1)?,
        subject: None,
        span: loading::caller_at(script, &name),
    };
    let key = (system, normalize_name(&name));
    let earlier =
        script.host.registry.borrow().tactics.get(&key).map(|earlier| earlier.span.clone());
    if earlier.is_some() || system.codes().iter().any(|code| normalize_name(code.name) == key.1) {
        let message = format!("there is already a {} code called `{name}`", system.name());
        let problem =
            Diagnostic::new(Problem::DuplicateId, message, "give this tactic another name");
        let first = earlier.flatten();
        loading::report(
            script,
            first
                .iter()
                .fold(problem, |problem, first| problem.also(first, "it is first registered here")),
            &name,
        );
        return no_values();
    }
    loading::update(script, |loading| {
        loading.declared.tactics.insert(key.clone(), Text::new(name))
    });
    script.host.registry.borrow_mut().tactics.insert(key, handler);
    no_values()
}

fn command(script: &Script, args: &Arguments<'_>) -> Returned {
    let written = args.value(0)?;
    let patterns: Vec<&str> = written.members().chain([&written]).filter_map(Value::str).collect();
    if patterns.is_empty() {
        return Err(args.type_error(0, "text, or a list of texts"));
    }
    let has_options = args.values.len() > 2;
    let options = if has_options { args.value(1)? } else { Value::Nil };
    let handler = Handler {
        function: args.function(1 + usize::from(has_options))?,
        subject: None,
        span: failure::caller(script),
    };
    for (key, _) in options.table().into_iter().flatten() {
        let key = key.to_value().show(&script.world().directory);
        if !["free", "help", "ap"].contains(&key.as_str()) {
            let problem = Diagnostic::new(
                Problem::UnknownField,
                format!("a command has no option `{key}`"),
                suggest::or_list(&key, ["free", "help", "ap"]),
            );
            loading::report(script, problem, &key);
        }
    }
    let number = script.host.registry.borrow().commands.len();
    let mut rules = Vec::new();
    for pattern in patterns {
        match Rule::own(pattern, number) {
            Ok(rule) if is_duplicate(script, &rule, &handler) => {
                let problem = Diagnostic::new(
                    Problem::DuplicateId,
                    format!("this file already has a command `{pattern}`"),
                    "only the first would run: join the two",
                );
                loading::report(script, problem, pattern);
            }
            Ok(rule) => rules.push(rule),
            Err(help) => loading::report(
                script,
                Diagnostic::new(
                    Problem::LuaError,
                    format!("`{pattern}` is not a command's pattern"),
                    help,
                ),
                pattern,
            ),
        }
    }
    let usage = rules.first().map(Rule::usage).unwrap_or_default();
    let price =
        (!options.at("free").is_true()).then_some(super::moves::price(script, options.at("ap")));
    let help = options.at("help").str().map(String::from);
    let format = script.world().model.format;
    if format.has(Switch::FullerCommands) {
        rules = rules.into_iter().flat_map(|rule| with_synonyms(rule, format)).collect();
    }
    let mut registry = script.host.registry.borrow_mut();
    registry.commands.push(OwnCommand { handler, price });
    registry.help.extend(help.map(|help| (usage, help)));
    Rc::make_mut(&mut registry.rules).extend(rules);
    no_values()
}

/// Returns whether the same file has already declared this pattern. Another file may have, since
/// that is how one overrides a command.
fn is_duplicate(script: &Script, rule: &Rule, handler: &Handler) -> bool {
    let registry = script.host.registry.borrow();
    let same = registry
        .rules
        .iter()
        .filter(|other| other.parts == rule.parts && other.arguments.is_none());
    let mut earlier = same.filter_map(|other| registry.commands.get(other.own_number()?));
    earlier.any(|command| command.handler.function.info().source == handler.function.info().source)
}

fn default_rules(script: &Script, args: &Arguments<'_>) -> Returned {
    let node =
        loading::to_node(script, args.raw(0), &failure::caller_or_main(script), None, MAX_DEPTH)?;
    let entries =
        node.entries().ok_or_else(|| args.type_error(0, "a table, such as { max_odds = 95 }"))?;
    loading::update(script, |loading| loading.declared.default_rules.extend_from_slice(entries));
    no_values()
}

fn message(script: &Script, args: &Arguments<'_>) -> Returned {
    let key = args.text(0)?;
    let Some(line) = failure::caller(script) else { return no_values() };
    let entry = Entry {
        key: key.as_str().into(),
        key_span: loading::caller_at(script, &key),
        node: loading::to_node(script, args.raw(1), &line, None, MAX_DEPTH)?,
    };
    loading::update(script, |loading| loading.declared.messages.push(entry));
    no_values()
}
