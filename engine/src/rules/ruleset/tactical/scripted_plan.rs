//! Converting the plan that a script returns into actions.

use crate::diagnostic::suggest::normalize_name;
use crate::model::{Ap, Key, Model, Value};
use crate::rules::{Action, Verb};

/// Converts one entry of the list that a `tactic.plan` returns. The error is the help to show the
/// author.
pub fn planned_action(model: &Model, entry: &Value) -> Result<Action, &'static str> {
    let name = entry.str().or(entry.at(Key::Int(1)).str()).unwrap_or_default();
    let argument = entry.at(Key::Int(2));
    let argument = &match *argument {
        Value::Number(number) => Value::from(number.round_ties_even() as i32),
        Value::Int(number) => Value::Int(number.clamp(i32::MIN.into(), i32::MAX.into())),
        ref other => other.clone(),
    };
    let ap = match *entry.at("ap") {
        Value::Nil => None,
        Value::Int(points) => Some(Ap::from_points(points as f64)),
        Value::Number(points) => Some(Ap::from_points(points)),
        _ => return Err("`ap` is a number, as in { \"advance\", ap = 2.5 }"),
    };
    let is_move = model.moves.contains_key(&normalize_name(name));
    Ok(match (name, argument) {
        ("advance" | "retreat", Value::Nil | Value::Int(_)) => {
            let verb = if name == "advance" { Verb::Advance } else { Verb::Retreat };
            Action { amount: argument.int(), ap, ..Action::new(verb) }
        }
        ("strike", Value::Nil | Value::Ref(_)) => {
            Action { target: argument.id(), ..Action::new(Verb::Strike) }
        }
        ("ready", &Value::Ref(weapon)) => Action::on(Verb::Ready, weapon),
        ("parry", Value::Int(_)) => Action { amount: argument.int(), ..Action::new(Verb::Parry) },
        ("turn", Value::Nil) => Action::new(Verb::TurnAround),
        ("defend", Value::Nil) => Action::new(Verb::Defend),
        ("flee", Value::Nil) => Action::new(Verb::Flee),
        (_, Value::Nil | Value::Ref(_)) if is_move => Action {
            word: Some(name.to_owned().into()),
            target: argument.id(),
            ..Action::new(Verb::Move)
        },
        _ => {
            return Err(
                "each entry is like { \"advance\", 10 }, { \"retreat\", ap = 2 }, { \"strike\", enemy }, { \"ready\", weapon }, \
                        { \"parry\", 70 }, \"turn\", \"defend\", \"flee\", or a move's name",
            );
        }
    })
}
