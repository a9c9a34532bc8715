//! Asking `odds` and `damage`, which happens on every blow and so builds as little as it can.

use std::cell::RefCell;

use mlua::{LuaString, Table, Value as LuaValue};

use super::answers::{self, Answer, Parties};
use super::event_object::{cannot_assign, no_such_field, numbers_name, shown};
use super::{Handler, Script, dispatch, failure, fault, handle, memory, skipping};
use crate::diagnostic::Problem;

use crate::rules::{BUILT_IN_MODIFIERS, Blow, Cx, Hook, Modifiers, Outcome};
use crate::world::{Band, World};

/// Past this many, a form that is not in use is filled in for other combatants.
const MOST_FORMS: usize = 24;

/// The forms of one question that are not in use. A handler may ask a question of its own.
pub type SpareForms = RefCell<Vec<Box<Form>>>;

/// An event, which is kept for the next blow between the same parties.
pub struct Form {
    /// Empty, so that assigning to it is noticed. Reads fall through to `fields`.
    event: Table,
    fields: Table,
    /// Where its handlers answer.
    numbers: Table,
    built_in_names: [LuaString; 4],
    parties: Parties,
    range: Option<(i32, Band)>,
}

pub(super) fn ask_about(
    script: &Script,
    cx: &mut Cx<'_>,
    hook: Hook,
    blow: &Blow,
    numbers: &mut Modifiers,
) -> Outcome {
    let parties = [Some(blow.attacker), Some(blow.defender), blow.weapon, blow.room(cx.world)];
    if answers::repeat_answer(script, hook, (parties, blow.distance, blow.band), numbers) {
        return Ok(());
    }
    let asked = numbers.clone();
    let budget = &script.host.budget;
    let calls_before = budget.calls.get();
    let left_before = budget.left();
    run_handlers(script, cx, hook, (blow, parties), numbers)?;
    // A handler that was skipped for failing must fail again.
    let is_repeatable = memory::is_as_loaded(script) && script.host.skipping.borrow().is_none();
    if is_repeatable && budget.calls.get() == calls_before {
        let answer = Answer { asked, answered: numbers.clone(), cost: left_before - budget.left() };
        answers::keep_answer(script, hook, (parties, blow.distance, blow.band), answer);
    }
    Ok(())
}

fn run_handlers(
    script: &Script,
    cx: &mut Cx<'_>,
    hook: Hook,
    (blow, parties): (&Blow, Parties),
    numbers: &mut Modifiers,
) -> Outcome {
    let Some(handlers) = script.host.registry.borrow().handlers.get(&hook.index()).cloned() else {
        return Ok(());
    };
    let concerns =
        |world: &World, handler: &Handler| handler.concerns(world, parties.into_iter().flatten());
    if !handlers.iter().any(|handler| concerns(cx.world, handler)) {
        return Ok(());
    }
    let form = filled_form(script, hook, (blow, parties), numbers)
        .map_err(|error| failure::diagnose(script, &error))?;
    let ask = || {
        handlers.iter().filter(|handler| concerns(&script.world(), handler)).try_for_each(
            |handler| {
                let asked = skipping::enter_or_skip(script, handler, || {
                    handler.function.call::<()>(&form.event)?;
                    // What was read before the mistake depends on Lua's order, so none of it counts.
                    read_modifiers(hook, &form, numbers).inspect_err(|_| numbers.clear())
                });
                asked.map(drop)
            },
        )
    };
    let question = if hook == Hook::Odds { "odds" } else { "damage" };
    let asked = dispatch::asking(script, question, || script.lend(cx, ask));
    spare_forms(script, hook).borrow_mut().push(form);
    asked
}

fn spare_forms(script: &Script, hook: Hook) -> &SpareForms {
    &script.host.spare_forms[usize::from(hook == Hook::Damage)]
}

fn filled_form(
    script: &Script,
    hook: Hook,
    (blow, parties): (&Blow, Parties),
    start: &Modifiers,
) -> mlua::Result<Box<Form>> {
    let spare = {
        let mut forms = spare_forms(script, hook).borrow_mut();
        let alike = forms.iter().position(|form| form.parties == parties);
        alike.or((forms.len() >= MOST_FORMS).then_some(0)).map(|place| forms.remove(place))
    };
    let mut form = spare.map_or_else(|| new_form(script, hook), Ok)?;
    if form.parties != parties {
        for (name, party) in ["attacker", "defender", "weapon", "room"].into_iter().zip(parties) {
            form.fields.raw_set(name, party.map(|id| handle::of(script, id)).transpose()?)?;
        }
        form.parties = parties;
    }
    if form.range.replace((blow.distance, blow.band)) != Some((blow.distance, blow.band)) {
        form.fields.raw_set("distance", blow.distance)?;
        form.fields.raw_set("range", blow.range_name())?;
    }
    form.numbers.clear()?;
    for (name, amount) in start {
        let name = &form.built_in_names[rank(name)];
        match *amount as i64 {
            whole if whole as f64 == *amount => form.numbers.raw_set(name, whole)?,
            _ => form.numbers.raw_set(name, *amount)?,
        }
    }
    Ok(form)
}

fn new_form(script: &Script, hook: Hook) -> mlua::Result<Box<Form>> {
    let lua = &script.lua;
    let event = lua.create_table()?;
    let fields = lua.create_table()?;
    let numbers = lua.create_table()?;
    let missing = script.function(move |script, (_, key): (Table, LuaValue)| {
        let key = handle::text_of(script, &key)?;
        if hook.fields().contains(&key.as_str()) {
            Ok(LuaValue::Nil)
        } else {
            Err(no_such_field(hook, &key))
        }
    })?;
    memory::note_scratch(script, &numbers)?;
    fields.raw_set(numbers_name(hook), &numbers)?;
    fields.set_metatable(Some(lua.create_table_from([("__index", missing)])?))?;
    let meta = lua.create_table_from([("__index", &fields)])?;
    let assign = |_: &Script, (_, key): (Table, String)| Err::<(), _>(cannot_assign(&key));
    meta.set("__newindex", script.function(assign)?)?;
    meta.set("__tostring", script.function(move |_, ()| Ok(shown(hook)))?)?;
    meta.set("__metatable", false)?;
    event.set_metatable(Some(meta))?;
    let [range, walls, flanked, defending] = BUILT_IN_MODIFIERS.map(|name| lua.create_string(name));
    let built_in_names = [range?, walls?, flanked?, defending?];
    Ok(Box::new(Form { event, fields, numbers, built_in_names, parties: [None; 4], range: None }))
}

/// A built-in modifier's place among those, which all others come after.
fn rank(name: &str) -> usize {
    BUILT_IN_MODIFIERS.iter().position(|own| *own == name).unwrap_or(BUILT_IN_MODIFIERS.len())
}

/// The built-in ones first, then the scripts' by name.
fn read_modifiers(hook: Hook, form: &Form, modifiers: &mut Modifiers) -> mlua::Result<()> {
    modifiers.clear();
    let read = form.numbers.for_each(|name: String, amount: LuaValue| {
        let number = amount.as_number().or(amount.as_integer().map(|number| number as f64));
        let is_valid = |number: &f64| number.is_finite() && (hook == Hook::Odds || *number >= 0.0);
        // A key that is a number arrives as text too.
        let is_name = !name.starts_with(|c: char| c.is_ascii_digit() || c == '-')
            || name.parse::<f64>().is_err();
        modifiers.push((
            name.into(),
            number.filter(is_valid).filter(|_| is_name).ok_or_else(|| bad_modifier(hook))?,
        ));
        Ok(())
    });
    read.map_err(|_| bad_modifier(hook))?;
    modifiers.sort_unstable_by(|(a, _), (b, _)| (rank(a), a).cmp(&(rank(b), b)));
    Ok(())
}

fn bad_modifier(hook: Hook) -> mlua::Error {
    let table = numbers_name(hook).unwrap_or_default();
    let such_as = if hook == Hook::Odds { "fog = -15" } else { "enchanted = 1.5, never below 0" };
    let message = format!("this handler put something other than a named number in `e.{table}`");
    fault(Problem::LuaError, message, format!("write it like e.{table}.{such_as}"))
}
