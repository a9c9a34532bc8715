//! What one more point of each of a record's numbers is worth, all on the same seeds.

use super::error::Error;
use super::request::Request;
use super::rows::{Rows, row};
use super::search::run_with;
use super::trial::Trial;
use super::wording::{percent, printable};
use crate::diagnostic::suggest;
use crate::model::kinds;
use crate::sim::numbers::{self, Number};
use crate::sim::{Adventure, Encounter, Shift};
use crate::world::World;

/// What one more point of each of a record's numbers is worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Weights {
    /// The record's id.
    pub id: String,
    /// The fight as the files have it.
    pub trial: Trial,
    /// The weightiest first.
    pub weights: Vec<Weight>,
    /// The fields that can go neither up nor down unless another does too.
    pub skipped: Vec<String>,
}

/// What one more point of one number is worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Weight {
    /// Its name, such as `agility` or `data.resist`.
    pub field: String,
    /// Its value or, if that can go no higher, one point less.
    pub from: String,
    /// One point more. That is 0.1 for a fraction, and +1 for dice.
    pub to: String,
    /// The win rates at those two values.
    pub shift: Shift,
}

pub struct WeightsPlan {
    encounter: Encounter,
    id: String,
    numbers: Vec<Number>,
}

impl WeightsPlan {
    pub fn new(adventure: &Adventure, request: &Request, id: &str) -> Result<Self, Error> {
        let directory = &adventure.model.directory;
        let wrong = |why: &str| Error::bad_request(printable(&format!("--weights {id}: {why}")));
        let is_declared =
            |&id: &_| adventure.model.record(id).is_some_and(|record| record.is_declared());
        let Some(record) = directory.find(id).filter(is_declared) else {
            let help = suggest::or_else(
                id,
                directory.names_of(kinds::ANY),
                "use a record's id, or `player`",
            );
            return Err(wrong(&format!("there is no `{id}`: {help}")));
        };
        let numbers = numbers::all_of(&World::new(adventure.model.clone(), 0), record);
        if numbers.is_empty() {
            return Err(wrong("it has no numbers; name the player, a monster or a weapon"));
        }
        let encounter = request.encounter(adventure, "--weights")?;
        Ok(Self { encounter, id: id.into(), numbers })
    }

    pub fn expected_trials(&self) -> usize {
        self.numbers.len() + 1
    }

    pub fn run(self, adventure: &Adventure, request: &Request) -> Result<Weights, Error> {
        let Self { encounter, id, numbers } = self;
        let trial = Trial::run(&mut Default::default(), &encounter, request)?;
        let mut weights = Vec::new();
        let mut skipped = Vec::new();
        for number in numbers {
            let value = |points| number.plus(points).show(&adventure.model.directory);
            let run = |points| {
                let setting = format!("{id}.{}={}", number.path, value(points));
                run_with(adventure, request, encounter.room(), vec![setting])
            };
            // With no seed, the adventure did not load with that value.
            let does_not_load = |error: &Error| error.seed.is_none();
            let (points, other) = match run(1) {
                Err(error) if does_not_load(&error) => (-1, run(-1)),
                other => (1, other),
            };
            match other {
                Err(error) if does_not_load(&error) => skipped.push(number.path),
                Err(error) => return Err(error),
                Ok(Some(other)) if other.summary.runs == trial.summary.runs => {
                    let (lower, higher) =
                        if points > 0 { (&trial, &other) } else { (&other, &trial) };
                    weights.push(Weight {
                        from: value(points.min(0)),
                        to: value(points.max(0)),
                        shift: higher.summary.shift_since(&lower.summary),
                        field: number.path,
                    });
                }
                Ok(_) => break,
            }
        }
        weights.sort_by(|a, b| b.shift.change().abs().total_cmp(&a.shift.change().abs()));
        Ok(Weights { id, trial, weights, skipped })
    }
}

impl Weights {
    /// Those that changed the result of any fight.
    pub fn effective(&self) -> impl Iterator<Item = &Weight> {
        self.weights.iter().filter(|weight| weight.shift.margin > 0.0)
    }

    pub(super) fn rows(&self) -> Rows {
        let line = |Weight { field, from, to, shift }: &Weight| {
            let mut cells = vec![printable(field), format!("{from} → {to}"), percent(shift.after)];
            cells.extend(super::wording::shift_cells(shift));
            cells
        };
        let heading = row(["field", "change", "wins", "points", "95% margin", ""]);
        std::iter::once(heading).chain(self.effective().map(line)).collect()
    }

    pub(super) fn conclusions(&self) -> Vec<String> {
        let idle = self.weights.iter().filter(|weight| weight.shift.margin == 0.0);
        let idle: Vec<&str> = idle.map(|weight| weight.field.as_str()).collect();
        let rate = self.trial.summary.win_rate();
        let lines = [
            Some(format!("As it stands, the player wins {}.", percent(rate))),
            (!(0.02..=0.98).contains(&rate)).then(|| {
                "A fight so one-sided hides what a point is worth. Even it out with --set.".into()
            }),
            (!idle.is_empty()).then(|| format!("No effect on any result: {}.", idle.join(", "))),
            (!self.skipped.is_empty())
                .then(|| format!("Cannot be changed alone: {}.", self.skipped.join(", "))),
        ];
        lines.into_iter().flatten().map(|line| printable(&line)).collect()
    }
}
