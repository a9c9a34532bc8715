//! The numbers that bear on a fight, each with a range worth drawing a curve over.

use serde::Serialize;

use crate::dice::Dice;
use crate::game::Game;
use crate::model::field::Type;
use crate::model::{Field, Id, Key, Value, key, kinds};
use crate::sim::study::{Error, swept_values};
use crate::sim::{Adventure, numbers_of, type_of};
use crate::world::World;

/// These are numbers, but no fight depends on them.
const IDLE: [Field; 13] = [
    Field::GOLD,
    Field::WORTH,
    Field::WEIGHT,
    Field::POINTS,
    Field::QUANTITY,
    Field::CHARISMA,
    Field::INTELLECT,
    Field::SERVINGS,
    Field::FUEL,
    Field::HEALS,
    Field::HARMS,
    Field::CAPACITY,
    Field::MAX_ITEMS,
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Variable {
    pub id: String,
    pub field: String,
    pub value: String,
    /// As `--sweep` takes it, such as `4..24`.
    pub range: String,
}

/// The files that a game is playing.
pub fn adventure_of(game: &Game) -> Adventure {
    Adventure::of(game)
}

pub fn route_names(adventure: &Adventure) -> Vec<String> {
    let routes = adventure
        .model()
        .get(Id::ADVENTURE, key::ROUTES)
        .table()
        .into_iter()
        .flat_map(|it| it.keys());
    routes
        .filter_map(|name| if let Key::Text(name) = name { Some(name.to_string()) } else { None })
        .collect()
}

/// The values of `ID.FIELD=RANGE`.
pub fn values_in(adventure: &Adventure, setting: &str) -> Result<Vec<String>, Error> {
    swept_values(setting, adventure)
}

/// The numbers of these fighters, and of the weapons that they carry. Those most often tuned come first.
pub fn variables(adventure: &Adventure, fighters: &[String]) -> Vec<Variable> {
    let model = adventure.model();
    let world = World::new(model.clone(), 0);
    let mut ids = Vec::new();
    for who in
        fighters.iter().filter_map(|id| model.directory.find(id)).filter(|&id| world.exists(id))
    {
        let weapons = world.items(who).iter().filter(|&&item| world.is(item, kinds::WEAPON));
        for id in [who].iter().chain(weapons).map(|&id| world.original(id)) {
            ids.extend((!ids.contains(&id)).then_some(id));
        }
    }
    let of_one = |&id: &Id| {
        let mut numbers = numbers_of(&world, id);
        numbers.retain(|number| IDLE.iter().all(|field| field.name() != number.path));
        numbers.into_iter().map(move |number| Variable {
            id: model.directory.name(id).into(),
            value: number.value.show(&model.directory),
            range: range_around(&number.value, type_of(model, id, &number.path)),
            field: number.path,
        })
    };
    let mut all: Vec<Variable> = ids.iter().flat_map(of_one).collect();
    all.sort_by_key(|it| !["hardiness", "damage"].contains(&it.field.as_str()));
    all
}

/// From about a quarter of the value to about twice it, within what its field takes.
fn range_around(value: &Value, ty: Option<Type>) -> String {
    match (value, ty) {
        (&Value::Dice(dice), _) => {
            let reach = (dice.doubled_mean() / 2).clamp(4, 1_000_000) as i32;
            let ends = [dice.bonus.saturating_sub(reach / 2), dice.bonus.saturating_add(reach)];
            // A range of dice is of the one number in which its ends differ.
            let with = |bonus: i32| format!("{}+{}", Dice { bonus: 0, ..dice }, bonus.max(0));
            format!("{}..{}", with(ends[0]), with(ends[1].max(4)))
        }
        (_, Some(Type::Int(0, 100) | Type::Percent(0.0, 100.0))) => "0..100".into(),
        (&Value::Int(now), ty) => {
            let (least, most) = match ty {
                Some(Type::Int(least, most) | Type::IntOr(least, most, _)) => {
                    (least.into(), most.into())
                }
                _ => (now.min(0), i64::MAX),
            };
            let reach = now.saturating_abs().max(if least < 0 { 20 } else { 6 });
            format!(
                "{}..{}",
                now.saturating_sub(reach / 4 * 3).max(least),
                now.saturating_add(reach).min(most)
            )
        }
        _ => format!("0..{}", (2.0 * value.as_f64().unwrap_or(1.0)).ceil().max(2.0)),
    }
}
