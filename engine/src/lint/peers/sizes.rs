//! A number that is far from what similar records have.
//!
//! Each number is predicted from the medians of up to two groupings, such as tier and then role. A record
//! is reported if it misses its prediction by far more than the rest of the column does. So a regular
//! table is held to a narrow margin, and a varied one to a wide one.

use std::collections::BTreeMap;

use super::groups::{Grouping, SMALLEST_GROUP};
use super::report;
use crate::dice::Dice;
use crate::lint::Lint;
use crate::model::field::Type;
use crate::model::{Directory, Field, FieldSet, Id, Side, Value, key, kinds};

const JUDGED: [Field; 10] = [
    Field::HARDINESS,
    Field::AGILITY,
    Field::ARMOR,
    Field::ATTACKS,
    Field::COURAGE,
    Field::MASS,
    Field::NATURAL_DAMAGE,
    Field::DAMAGE,
    Field::WEIGHT,
    Field::WORTH,
];

/// Added to every number before ratios are taken, so that 0 has one and 1 is not far from 3.
const OFFSET: f64 = 2.0;
/// A grouping counts only if it explains this share of how far its members miss.
const LEAST_GAIN: f64 = 0.25;
/// When groupings are compared, no miss counts as more than this, so that slips do not choose among them.
const MOST_COUNTED_MISS: f64 = 5.0;
/// A column is regular if it has this many values, and nine in ten miss by less than `REGULAR_MISS` times.
const REGULAR_COUNT: usize = 16;
const REGULAR_MISS: f64 = 1.6;
/// In a regular column, a slip misses by this many times, and by `GAP` times more than any other value.
const LEAST_MISS: f64 = 2.2;
const GAP: f64 = 1.45;
/// In any column, a slip may be one digit that makes a miss of this many times, and `DIGIT_GAP` times the usual.
const DIGIT_MISS: f64 = 4.5;
const DIGIT_GAP: f64 = 2.5;
/// A miss of this many times the usual one is a slip whatever its digits, such as grams for kilograms.
const WRONG_UNIT_MISS: f64 = 45.0;

/// One record's number in the column that is being judged.
#[derive(Clone)]
struct Sample<'a> {
    size: f64,
    predicted: f64,
    /// The labels of the groups that the prediction came from, and the field of the first.
    labels: Vec<&'a str>,
    grouped_by: Option<Field>,
}

impl Sample<'_> {
    fn miss(&self) -> f64 {
        ratio(self.size, self.predicted)
    }
}

/// By index into the records. There is none for a record that leaves the field out.
type Column<'a> = Vec<Option<Sample<'a>>>;

pub fn check(lint: &Lint<'_>, records: &[Id], used: FieldSet, groupings: &[Grouping]) {
    let schema = lint.model().schema();
    let is_judged = |field: &Field| match schema.custom(*field) {
        Some(custom) => {
            !custom.is_list
                && matches!(
                    custom.ty,
                    Type::Int(..) | Type::Number(..) | Type::Percent(..) | Type::Dice
                )
        }
        None => JUDGED.contains(field),
    };
    let ordinary = upper_quartiles(lint, records);
    let mut slips = BTreeMap::<usize, Vec<(Field, Option<Field>, String)>>::new();
    for field in used.iter().filter(is_judged) {
        let Some(column) = predict(lint, field, records, groupings) else { continue };
        for (index, sample) in far_from_prediction(lint, field, records, &column) {
            // Nobody types 0 by accident: a net does no damage, and a frog gives no experience.
            if sample.size > OFFSET
                && (sample.grouped_by.is_some()
                    || stands_alone(lint, records[index], field, sample, &ordinary))
            {
                slips.entry(index).or_default().push((
                    field,
                    sample.grouped_by,
                    describe(lint, field, records, &column, index),
                ));
            }
        }
    }
    for (index, slips) in slips {
        let id = records[index];
        let is_shared = |slip: &&(Field, Option<Field>, String)| {
            slips.iter().filter(|other| other.1.is_some() && other.1 == slip.1).count() > 1
        };
        match slips.iter().find(is_shared) {
            // Several odd numbers have one cause: the record is in the wrong group, or is meant to stand out.
            Some((_, Some(group), first)) => {
                let name = schema.name(*group);
                let message = format!("several numbers do not fit this `{name}`; for one, {first}");
                report(lint, id, *group, message, &format!("check its `{name}`"));
            }
            _ => slips.into_iter().for_each(|(field, _, message)| {
                report(
                    lint,
                    id,
                    field,
                    message,
                    "look for a slip, such as a digit too many or too few",
                )
            }),
        }
    }
}

fn predict<'a>(
    lint: &Lint<'_>,
    field: Field,
    records: &[Id],
    groupings: &'a [Grouping],
) -> Option<Column<'a>> {
    let sizes: Vec<Option<f64>> = records
        .iter()
        .map(|&id| size_of_value(lint.model().record(id)?.written_value(field)?))
        .collect();
    let mut all: Vec<f64> = sizes.iter().flatten().copied().collect();
    // Ratios mean nothing in a column that has negative numbers.
    if all.len() < SMALLEST_GROUP || all.iter().any(|&size| size < OFFSET) {
        return None;
    }
    let predicted = median(&mut all);
    let mut column: Column<'a> = sizes
        .into_iter()
        .map(|size| Some(Sample { size: size?, predicted, labels: Vec::new(), grouped_by: None }))
        .collect();
    for _ in 0..2 {
        let others = groupings.iter().filter(|grouping| grouping.field != field);
        let best = others
            .filter_map(|grouping| Some((gain(&column, grouping)?, grouping)))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, grouping)) = best else { break };
        for group in &grouping.groups {
            let Some(factor) = group_factor(&column, &group.members) else { continue };
            for &index in &group.members {
                if let Some(sample) = &mut column[index] {
                    sample.predicted *= factor;
                    sample.labels.push(&group.label);
                    sample.grouped_by.get_or_insert(grouping.field);
                }
            }
        }
        // If most are in groups, and those differ, a record whose group is too small has nothing to be judged against.
        let grouped = column.iter().flatten().filter(|sample| sample.grouped_by.is_some()).count();
        if 2 * grouped >= all.len() {
            column
                .iter_mut()
                .for_each(|sample| _ = sample.take_if(|sample| sample.grouped_by.is_none()));
        }
    }
    Some(column)
}

/// What a group's predictions should be multiplied by, if it is large enough to tell.
fn group_factor(column: &Column<'_>, members: &[usize]) -> Option<f64> {
    let samples = members.iter().filter_map(|&index| column[index].as_ref());
    let mut factors: Vec<f64> = samples.map(|sample| sample.size / sample.predicted).collect();
    (factors.len() >= SMALLEST_GROUP).then(|| median(&mut factors))
}

/// How much a grouping would reduce the misses, unless that is too little to trust.
fn gain(column: &Column<'_>, grouping: &Grouping) -> Option<f64> {
    let mut before = 0.0;
    let mut after = 0.0;
    for group in &grouping.groups {
        let Some(factor) = group_factor(column, &group.members) else { continue };
        for sample in group.members.iter().filter_map(|&index| column[index].as_ref()) {
            before += sample.miss().min(MOST_COUNTED_MISS) - 1.0;
            after += ratio(sample.size, sample.predicted * factor).min(MOST_COUNTED_MISS) - 1.0;
        }
    }
    Some(before - after).filter(|&gain| gain > LEAST_GAIN * before)
}

fn far_from_prediction<'c, 'a>(
    lint: &Lint<'_>,
    field: Field,
    records: &[Id],
    column: &'c Column<'a>,
) -> Vec<(usize, &'c Sample<'a>)> {
    let mut ranked: Vec<(usize, &Sample<'_>)> = column
        .iter()
        .enumerate()
        .filter_map(|(index, sample)| Some((index, sample.as_ref()?)))
        .collect();
    ranked.sort_by(|a, b| b.1.miss().total_cmp(&a.1.miss()));
    // Up to a tenth of the values may be slips. More than that are the author's way.
    let most_slips = 1 + ranked.len() / 10;
    let miss = |rank: usize| ranked[rank].1.miss();
    let usual = miss(most_slips);
    let is_regular = ranked.len() >= REGULAR_COUNT && usual < REGULAR_MISS;
    let is_at_gap = |&rank: &usize| {
        is_regular
            && miss(rank) >= LEAST_MISS
            && miss(rank) >= GAP * miss(rank + 1)
            && miss(rank + 1) < LEAST_MISS
    };
    let last_before_gap = (0..most_slips).rev().find(is_at_gap);
    let is_digit_slip = |&(index, sample): &(usize, &Sample<'_>)| {
        let value = lint.model().value(records[index], field);
        let is_near = |size: f64| {
            ratio(size, sample.predicted)
                <= if sample.grouped_by.is_some() { 2.0 } else { usual.clamp(1.5, 2.0) }
        };
        sample.miss() >= DIGIT_MISS.max(DIGIT_GAP * usual)
            && one_digit_away(value).into_iter().any(is_near)
            && (sample.grouped_by.is_some() || usual < LEAST_MISS)
            || sample.miss() >= WRONG_UNIT_MISS * usual
            || sample.miss() >= WRONG_UNIT_MISS
                && lint.is_in_table(records[index])
                && with_other_zeros(value).into_iter().any(is_near)
    };
    let top = ranked[..most_slips].iter().enumerate();
    top.filter(|(rank, slip)| Some(*rank) <= last_before_gap || is_digit_slip(slip))
        .map(|(_, slip)| *slip)
        .collect()
}

/// The sizes that a value would have with a digit added at its end, or without one of its digits. In a
/// short number only a 0 or a repeated digit counts, since 18 is seldom a slip for 1 or 8.
fn one_digit_away(value: &Value) -> Vec<f64> {
    let text = value.show(&Directory::default());
    let digits = text.as_bytes();
    let is_long = text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 2);
    let may_be_extra = |&at: &usize| {
        digits[at].is_ascii_digit()
            && (is_long || digits[at] == b'0' || at > 0 && digits[at] == digits[at - 1])
    };
    let shorter =
        (0..digits.len()).filter(may_be_extra).map(|at| [&text[..at], &text[at + 1..]].concat());
    let longer = (text.len() > 1 && value.int().is_some()).then(|| format!("{text}5"));
    let read = |text: String| {
        text.parse().map(Value::Number).ok().or_else(|| Dice::parse(&text).ok().map(Value::from))
    };
    shorter.chain(longer).filter_map(|text| size_of_value(&read(text)?)).collect()
}

/// The sizes that a whole number would have with two or three zeros more, or fewer.
fn with_other_zeros(value: &Value) -> Vec<f64> {
    let number = f64::from(value.int().unwrap_or(0));
    let fewer = [100.0, 1000.0]
        .into_iter()
        .filter(|factor| number % factor == 0.0)
        .map(|factor| number / factor);
    fewer.chain([number * 100.0, number * 1000.0]).map(|size| OFFSET + size).collect()
}

fn describe(
    lint: &Lint<'_>,
    field: Field,
    records: &[Id],
    column: &Column<'_>,
    index: usize,
) -> String {
    let model = lint.model();
    let show = |index: usize| model.value(records[index], field).show(&model.directory);
    let (predicted, labels) =
        column[index].as_ref().map_or((0.0, &[][..]), |sample| (sample.predicted, &sample.labels));
    let distances = column
        .iter()
        .enumerate()
        .filter_map(|(other, sample)| Some((ratio(sample.as_ref()?.size, predicted), other)));
    let typical = distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(index, |(_, other)| other);
    let shared =
        if labels.is_empty() { String::new() } else { format!(" with {}", labels.join(" and ")) };
    format!(
        "`{}` has {} {}, where others{shared} have about {}",
        lint.name(records[index]),
        model.schema().name(field),
        show(index),
        show(typical)
    )
}

/// Whether an odd number is worth reporting when nothing says which records are alike. It may belong to
/// the adventure's dragon, its rat or its treasure.
fn stands_alone(
    lint: &Lint<'_>,
    id: Id,
    field: Field,
    sample: &Sample<'_>,
    ordinary: &[i64; 3],
) -> bool {
    let own = strengths(lint, id);
    // Agility counts only up to 30, so no monster needs a great deal of it.
    let is_ordinary = |which: usize| {
        field == Field::AGILITY || STRENGTHS[which] == field || own[which] <= ordinary[which]
    };
    let is_plain_enemy =
        || lint.world.side(id) == Side::Enemy && (0..STRENGTHS.len()).all(is_ordinary);
    sample.size > sample.predicted
        && match field {
            _ if !field.is_built_in()
                || field == Field::MASS
                || !lint.world.is(id, kinds::MONSTER) =>
            {
                lint.is_in_table(id) && sample.miss() >= WRONG_UNIT_MISS
            }
            _ => sample.miss() >= DIGIT_MISS && is_plain_enemy(),
        }
}

/// What makes a monster great, in the order of [`strengths`].
const STRENGTHS: [Field; 3] = [Field::HARDINESS, Field::ARMOR, Field::NATURAL_DAMAGE];

fn strengths(lint: &Lint<'_>, id: Id) -> [i64; 3] {
    let world = &lint.world;
    let damage = world.damage_dice(world.readied(id).unwrap_or(id)).doubled_mean();
    [world.get(id, key::HARDINESS).into(), world.get(id, key::ARMOR).into(), damage]
}

fn upper_quartiles(lint: &Lint<'_>, records: &[Id]) -> [i64; 3] {
    let all: Vec<[i64; 3]> = records.iter().map(|&id| strengths(lint, id)).collect();
    std::array::from_fn(|which| {
        let mut values: Vec<i64> = all.iter().map(|strengths| strengths[which]).collect();
        values.sort_unstable();
        values.get(values.len() * 3 / 4).copied().unwrap_or(0)
    })
}

fn size_of_value(value: &Value) -> Option<f64> {
    Some(
        OFFSET
            + value
                .dice()
                .map(|dice| dice.doubled_mean() as f64 / 2.0)
                .or_else(|| value.as_f64())?,
    )
}

/// The larger over the smaller.
fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b)
}

/// There must be at least one value.
fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by((values.len() - 1) / 2, f64::total_cmp).1
}
