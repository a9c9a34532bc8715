//! Checks a room's `walls`.

use super::convert::Converter;
use super::node::{Node, Shape};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::field::Type;
use crate::model::{Value, WallSide};

const METRE: Type = Type::Int(0, 10_000);
pub const WALL_FIELDS: [(&str, Type); 3] =
    [("from", METRE), ("to", METRE), ("side", Type::Code(WallSide::CODES))];

impl Converter<'_> {
    pub(super) fn walls(&mut self, node: &Node) -> Option<Value> {
        let Shape::List(walls) = &node.shape else {
            return self.wrong_type("walls", Type::Walls, node);
        };
        let walls: Vec<Option<Value>> = walls.iter().map(|wall| self.wall(wall)).collect();
        walls.into_iter().collect::<Option<Vec<_>>>().map(Value::list)
    }

    fn wall(&mut self, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type("walls", Type::Walls, node);
        };
        let mut fields = Vec::new();
        for entry in entries {
            let Some(&(name, ty)) =
                WALL_FIELDS.iter().find(|field| field.0 == normalize_name(entry.name()))
            else {
                let message = format!("a wall has no field `{}`", entry.name());
                let names = WALL_FIELDS.map(|field| field.0);
                let problem =
                    Diagnostic::not_one_of(Problem::UnknownField, message, entry.name(), names);
                return self.fail(problem.at(&entry.key_span), node);
            };
            fields.push((name, self.convert(name, ty, &entry.node)?));
        }
        let wall = Value::record(fields);
        let (problem, message, help) = match (wall.at("from").int(), wall.at("to").int()) {
            (Some(from), Some(to)) if from <= to => return Some(wall),
            (Some(_), Some(_)) => {
                (Problem::RangeOrder, "this wall ends before it starts", "swap `from` and `to`")
            }
            _ => (
                Problem::MissingField,
                "a wall needs both `from` and `to`",
                "write it like { from = 0, to = 9 }",
            ),
        };
        self.fail(Diagnostic::new(problem, message, help), node)
    }
}
