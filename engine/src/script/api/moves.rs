//! Declares a special move: `move "name" { … }`.

use std::rc::Rc;

use mlua::{Table, Value as LuaValue};

use super::{Arguments, Returned, lua_values};
use crate::diagnostic::suggest::{self, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Ap, SpecialMove, System, Text, Value};
use crate::parser::Rule;
use crate::script::{Handler, Script, convert, loading, proxy};

/// A move's functions in the order of [`crate::rules::Stage`], then its other fields.
const FIELDS: [&str; 6] = ["refuse", "wants", "run", "needs_space", "ap", "help"];
const DEFAULT_PRICE: Ap = Ap(30);

pub fn declare(script: &Script, args: &Arguments<'_>) -> Returned {
    let name = args.text(0)?;
    let function = args.function;
    lua_values(
        script,
        script.function(move |script, fields: Table| {
            function.check_when(script)?;
            register(script, &name, &fields)
        })?,
    )
}

/// Reads the `ap` of a move or a command, and reports one that does not fit in a turn.
pub fn price(script: &Script, written: &Value) -> Ap {
    let price = match *written {
        Value::Nil => return DEFAULT_PRICE,
        Value::Int(points) => Ap::from_points(points as f64),
        _ => Ap::of(written),
    };
    if !price.fits_a_turn() {
        loading::report(
            script,
            Diagnostic::new(
                Problem::OutOfRange,
                "`ap` must fit in one turn",
                "use a number from 0.1 to 6.0",
            ),
            "",
        );
    }
    price
}

fn register(script: &Script, name: &str, fields: &Table) -> mlua::Result<()> {
    let report = |problem, message: String, help: &str| {
        loading::report(script, Diagnostic::new(problem, message, help), name)
    };
    let mut is_valid = true;
    for key in proxy::keys_of(script, fields)? {
        let value = fields.raw_get::<LuaValue>(&key)?;
        let key = proxy::text_key(script, &key)?;
        match FIELDS.iter().position(|field| *field == key) {
            None => report(
                Problem::UnknownField,
                format!("a move has no field `{key}`"),
                &suggest::or_list(&key, FIELDS),
            ),
            Some(..3) if !value.is_function() => report(
                Problem::WrongType,
                format!("`{key}` must be a function"),
                "write function(self, target) … end",
            ),
            Some(3) if !value.is_boolean() => report(
                Problem::WrongType,
                "`needs_space` takes true or false".into(),
                "write needs_space = true",
            ),
            Some(_) => continue,
        }
        is_valid = false;
    }
    let parts = [0, 1, 2].map(|index| {
        let function = fields.raw_get(FIELDS[index]).ok()?;
        Some(Handler { function, subject: None, span: loading::caller_at(script, name) })
    });
    if parts[2].is_none() && is_valid {
        report(
            Problem::MissingField,
            format!("the move `{name}` has no `run`"),
            "add run = function(self, target) … end",
        );
    }
    let key = normalize_name(name);
    let text = Text::new(name.into());
    if script.host.registry.borrow_mut().moves.insert(key.clone(), parts).is_some() {
        report(
            Problem::DuplicateId,
            format!("there is already a move called `{name}`"),
            "give this one another name",
        );
    }
    let plain = |field| convert::to_value(script, &fields.raw_get(field)?);
    let special = SpecialMove {
        name: text.clone(),
        needs_space: plain("needs_space")?.is_true(),
        ap: price(script, &plain("ap")?),
    };
    loading::update(script, |loading| {
        loading.declared.tactics.insert((System::Move, key.clone()), text.clone());
        loading.declared.moves.insert(key, special);
    });
    let rules = Rule::special(&text);
    if rules.is_empty() {
        report(
            Problem::BadId,
            format!("`{name}` cannot name a move"),
            "use words that a player can type, such as \"round_attack\"",
        );
    }
    let help = plain("help")?.str().map(String::from);
    let mut registry = script.host.registry.borrow_mut();
    registry.help.extend(rules.first().map(Rule::usage).zip(help));
    Rc::make_mut(&mut registry.rules).extend(rules);
    Ok(())
}
