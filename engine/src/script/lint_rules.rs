//! The adventure's own lint rules: registering them, and asking them about its records.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Value as LuaValue};

use super::{
    Handler, Precedence, Script, budget, convert, dispatch, failure, handle, loading, lua_error,
    state,
};
use crate::diagnostic::{Diagnostic, Problem, normalize_code};
use crate::event::Log;
use crate::limits;
use crate::load::declarations::unknown_kind;
use crate::model::{Field, Id};
use crate::rules::{Cx, Outcome};
use crate::source::Span;
use crate::world::World;

const LONGEST_CODE: usize = 60;

/// A rule gets a command's budget for each this many records, so that a large table can be checked
/// and a slow rule cannot take that long over each record.
const RECORDS_A_BUDGET: usize = 1000;

#[derive(Clone)]
pub(super) struct LintRule {
    problem: Problem,
    /// The name of the kind that it checks. With none, it is asked once about the whole adventure.
    kind: Option<String>,
    handler: Handler,
}

/// One warning from a rule.
pub struct RuleFinding {
    pub problem: Problem,
    /// The record and the field to point at. With no record, it is the rule's own line.
    pub record: Option<Id>,
    pub field: Option<Field>,
    pub rule: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

/// A message, the name of a field and a repair, as a rule gives them.
type Said = (LuaValue, LuaValue, LuaValue);

pub(super) fn register(
    script: &Script,
    code: &str,
    kind: Option<String>,
    function: Function,
) -> mlua::Result<()> {
    let spelt = normalize_code(code);
    let is_plain = spelt.chars().all(|c| c.is_alphanumeric() || c == '-');
    if spelt.is_empty() || spelt.len() > LONGEST_CODE || !is_plain {
        let message = format!("`{code}` cannot be a rule's code");
        let help =
            format!("use up to {LONGEST_CODE} letters, digits and hyphens, such as \"tier-cap\"");
        return Err(lua_error(Problem::BadId, message, help));
    }
    let count = script.host.registry.borrow().lint_rules.len() + 1;
    budget::check_limit(script, limits::RULES, count, "let one rule make several checks")?;
    let problem = Problem::Custom(crate::text::intern(&spelt));
    let handler = Handler { function, subject: None, span: loading::caller_at(script, code) };
    script.host.registry.borrow_mut().lint_rules.push(LintRule { problem, kind, handler });
    loading::update(script, |loading| loading.declared.rule_codes.push(problem));
    Ok(())
}

/// Asks every rule about the `records` of its kind, and about the whole adventure if `is_whole`. A rule
/// that fails gives one error in place of its findings.
pub fn run(
    script: &Script,
    world: &mut World,
    records: &[Id],
    is_whole: bool,
) -> Vec<Outcome<Vec<RuleFinding>>> {
    if let Err(error) = state::bind_to_world(script, world, Precedence::Play) {
        return vec![Err(error)];
    }
    let rules = script.host.registry.borrow().lint_rules.clone();
    let ask = || {
        rules
            .iter()
            .filter(|rule| is_whole || rule.kind.is_some())
            .map(|rule| ask(script, rule, records))
            .collect()
    };
    let mut log = Log::default();
    dispatch::in_question(script, "lint", || {
        script.with_lua(&mut Cx::new(world, &mut log, script), ask)
    })
}

fn ask(script: &Script, rule: &LintRule, records: &[Id]) -> Outcome<Vec<RuleFinding>> {
    script.renew_budget();
    let findings = Rc::new(RefCell::new(Vec::new()));
    let warn = warn_function(script, rule, findings.clone())
        .map_err(|error| failure::diagnose(script, &error))?;
    let Some(name) = &rule.kind else {
        call(script, rule, None, &warn, &findings)?;
        return Ok(findings.take());
    };
    let model = script.world().model.clone();
    let line = rule
        .handler
        .span
        .as_ref()
        .map(|span| span.source.line_span(span.line()).narrowed_to_name(name));
    let kind = model
        .schema()
        .kind_named(name)
        .ok_or_else(|| unknown_kind(model.schema(), name).at(&line))?;
    let own = records.iter().filter(|&&id| script.world().is(id, kind.with_subkinds()));
    for (index, &id) in own.enumerate() {
        if index % RECORDS_A_BUDGET == 0 {
            script.renew_budget();
        }
        let record = || handle::of(script, id).map_err(|error| failure::diagnose(script, &error));
        call(script, rule, Some(id), (record()?, &warn), &findings).map_err(|error| {
            error.with_more_help(format!("(The rule was checking `{}`.)", model.directory.name(id)))
        })?;
    }
    Ok(findings.take())
}

/// Calls a rule, and adds what it returns to `findings`.
fn call(
    script: &Script,
    rule: &LintRule,
    record: Option<Id>,
    arguments: impl IntoLuaMulti,
    findings: &RefCell<Vec<RuleFinding>>,
) -> Result<(), Diagnostic> {
    dispatch::enter(script, &rule.handler, || {
        let said: Said = rule.handler.function.call(arguments)?;
        if !matches!(said.0, LuaValue::Nil | LuaValue::Boolean(false)) {
            let finding =
                to_finding(script, rule.problem, rule.handler.span.clone(), record, said)?;
            findings.borrow_mut().push(finding);
        }
        Ok(())
    })
}

fn warn_function(
    script: &Script,
    rule: &LintRule,
    findings: Rc<RefCell<Vec<RuleFinding>>>,
) -> mlua::Result<Function> {
    let problem = rule.problem;
    let span = rule.handler.span.clone();
    script.function(move |script, (record, message, field, help): (LuaValue, _, _, _)| {
        let id = handle::id_of(&record);
        if id.is_none() && !record.is_nil() {
            let message = format!(
                "`warn` takes a record first, but this is {}",
                convert::describe_type(&record)
            );
            return Err(lua_error(
                Problem::WrongType,
                message,
                "call it as warn(record, message, field); the record may be nil",
            ));
        }
        let finding = to_finding(script, problem, span.clone(), id, (message, field, help))?;
        findings.borrow_mut().push(finding);
        Ok(())
    })
}

fn to_finding(
    script: &Script,
    problem: Problem,
    rule: Option<Span>,
    record: Option<Id>,
    (message, field, help): Said,
) -> mlua::Result<RuleFinding> {
    let text = |value: &LuaValue, what: &str| {
        let text = value.as_string().map(|text| text.to_string_lossy()).ok_or_else(|| {
            let message = format!("this rule gave {} as its {what}", convert::describe_type(value));
            lua_error(Problem::WrongType, message, "give a message in quotes, then the field's name, such as \"too strong\", \"damage\"")
        })?;
        budget::count_output(script, text.len()).map(|()| text)
    };
    let message = text(&message, "message")?;
    let help = (!help.is_nil()).then(|| text(&help, "repair")).transpose()?;
    let field = match record.filter(|_| !field.is_nil()) {
        Some(id) => {
            let name = text(&field, "field")?;
            let kind = handle::kind_of(script, id)?;
            Some(
                handle::public_field(script, kind, &name)
                    .ok_or_else(|| handle::no_such_field(script, kind, &name))?,
            )
        }
        None => None,
    };
    Ok(RuleFinding { problem, record, field, rule, message, help })
}
