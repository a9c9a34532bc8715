//! Which of a record's values are numbers that a study can vary, and by how much.

use crate::dice::Dice;
use crate::model::field::{Keyed, Type};
use crate::model::{Field, Id, Key, Model, Value};
use crate::world::{World, battlefield};

/// What sort of number a field takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Whole,
    Fraction,
    /// An entry of `data` that is not a fraction now, but could be.
    Either,
}

/// A number, dice included, under its path in an override: `hardiness`, `data.resist`.
pub struct Number {
    pub path: String,
    pub value: Value,
    /// What one point adds to it, if it is a fraction.
    point: f64,
}

/// The grain of `ID.FIELD`, if that is a number.
pub fn grain(model: &Model, path: &str) -> Option<Grain> {
    let (id, path) = crate::model::split_id(path)?;
    let (ty, value) = look_up(model, model.directory.find(id.trim())?, path.trim())?;
    grain_of(ty, value)
}

fn grain_of(ty: Type, value: &Value) -> Option<Grain> {
    match (ty, value) {
        (Type::Int(..) | Type::IntOr(..) | Type::Dice, _) => Some(Grain::Whole),
        (Type::Keyed(Keyed::Resistances), _) => Some(Grain::Fraction),
        (Type::Keyed(_), _) => Some(Grain::Whole),
        _ if ty.takes_fractions() => Some(Grain::Fraction),
        (Type::Free, Value::Number(_)) => Some(Grain::Fraction),
        (Type::Free, _) => Some(Grain::Either),
        _ => None,
    }
}

/// The type and value of a field, or of an entry inside a table, such as `data.resist` or `damage_taken.fire`.
pub fn look_up<'a>(model: &'a Model, id: Id, path: &str) -> Option<(Type, &'a Value)> {
    let schema = model.schema();
    let kind = model.directory.kind(id)?;
    if let Some(field) = schema.find(kind, path) {
        return Some((schema.spec(field).ty, model.value(id, field)));
    }
    let mut keys = path.split('.');
    let field = schema.find(kind, keys.next()?)?;
    let value = keys.fold(model.value(id, field), |table, key| table.at(key));
    let ty = schema.spec(field).ty;
    matches!(ty, Type::Free | Type::Keyed(_)).then_some((ty, value))
}

pub fn type_of(model: &Model, id: Id, path: &str) -> Option<Type> {
    look_up(model, id, path).map(|(ty, _)| ty)
}

/// Every number that the files give a record, or could give it in place of a default.
pub fn all_of(world: &World, id: Id) -> Vec<Number> {
    let schema = world.schema();
    let fields = world.kind(id).into_iter().flat_map(|kind| schema.fields_of(kind));
    let mut numbers = Vec::new();
    for field in fields.filter(|&field| field != Field::FORMAT) {
        let spec = schema.spec(field);
        let value = match (field, world.model.value(id, field)) {
            (Field::POWER, _) => battlefield::power(world, id).into(),
            (Field::FINESSE, _) => battlefield::finesse(world, id).into(),
            (Field::STRIKE_AP, _) => battlefield::strike_cost(world, Some(id)).into(),
            (Field::TRAVEL_ODDS, _) => world.travel_odds(id).into(),
            (Field::WEAPON_ATTACK_BONUS, Value::Nil) => 0.into(),
            (_, value) => value.clone(),
        };
        // A spell at 0 is unknown. At 1 its caster would waste turns on it, which is no measure of a point.
        if schema.group(field).is_some_and(|(group, _)| group == "spells") && value.int() == Some(0)
        {
            continue;
        }
        if (!field.is_built_in() || field.is_in_tables()) && grain_of(spec.ty, &value).is_some() {
            let point = if matches!(spec.ty, Type::Percent(..)) { 1.0 } else { 0.1 };
            collect(Number { path: spec.name.into(), value, point }, &mut numbers);
        }
    }
    numbers
}

fn collect(number: Number, numbers: &mut Vec<Number>) {
    match &number.value {
        Value::Int(_) | Value::Number(_) | Value::Dice(_) => numbers.push(number),
        Value::Table(table) => {
            for (key, inner) in table.iter() {
                // An override cannot name any other key.
                if let Key::Text(key) = key
                    && !key.contains(['.', '='])
                {
                    let path = format!("{}.{key}", number.path);
                    collect(Number { path, value: inner.clone(), point: number.point }, numbers);
                }
            }
        }
        _ => {}
    }
}

impl Number {
    /// The value after this many points are added. A fraction's point is 0.1, unless it is a percentage.
    pub fn plus(&self, points: i32) -> Value {
        match self.value {
            Value::Int(number) => Value::Int(number.saturating_add(points.into())),
            Value::Number(number) => {
                Value::Number(((number + f64::from(points) * self.point) * 1e6).round() / 1e6)
            }
            Value::Dice(dice) => Dice { bonus: dice.bonus.saturating_add(points), ..dice }.into(),
            _ => self.value.clone(),
        }
    }
}
