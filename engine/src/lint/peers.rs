//! A number that is unlike those of similar records, in the way that a slip of the hand makes it.
//!
//! Records are similar if they share a `type`, a `like`, or the value of one of the author's own
//! columns, such as a tier. Of those, the one that best predicts the number is used.

use std::collections::BTreeMap;

use super::Lint;
use crate::diagnostic::{Diagnostic, Problem};
use crate::dice::Dice;
use crate::format::Format;
use crate::model::field::Type;
use crate::model::{Directory, Field, Id, Key, Kind, Side, Value, key, kinds};

const JUDGED: [Field; 5] =
    [Field::HARDINESS, Field::AGILITY, Field::ARMOR, Field::NATURAL_DAMAGE, Field::DAMAGE];

/// The fewest records in a group that a number is judged against, itself included.
const SMALLEST_GROUP: usize = 4;
/// A slip is at least this many times the median of its peers.
const MEDIAN_FACTOR: f64 = 5.0;
/// It is also at least this many times the top of their usual range.
const EDGE_FACTOR: f64 = 2.5;
/// And it differs from that by at least this much, since 1 and 6 are both small.
const LEAST_GAP: f64 = 12.0;
/// Peers whose usual range is wider than this many times prove nothing.
const WIDEST_RANGE: f64 = 6.0;
/// A grouping counts only if it explains this share of how its members differ from the rest.
const LEAST_GAIN: f64 = 0.25;
/// What was meant may lie this many times beyond the usual range.
const LEEWAY: f64 = 1.4;
/// The sides of the dice that people own.
const USUAL_SIDES: [&str; 6] = ["4", "6", "8", "10", "12", "20"];

/// One way to sort the records of a kind into groups.
struct Grouping {
    /// The field that decides, if one does, and its name as the author would write it.
    field: Option<Field>,
    name: String,
    /// Each group's value, and its members as indices into the records.
    groups: Vec<(String, Vec<usize>)>,
}

pub fn check(lint: &Lint<'_>) {
    let schema = lint.model().schema();
    for kind in schema.kinds_in(kinds::MONSTER | kinds::ITEM | kinds::CUSTOM) {
        let records: Vec<Id> = lint.each(kind.bit()).collect();
        let is_judged = |field: &Field| match schema.custom(*field) {
            Some(custom) => {
                !custom.is_list
                    && matches!(custom.ty, Type::Int(..) | Type::Number(..) | Type::Dice)
            }
            None => JUDGED.contains(field),
        };
        let groupings = groupings(lint, kind, &records);
        let ordinary = upper_quartiles(lint, &records);
        for field in schema.fields_of(kind).filter(is_judged) {
            check_missing_d(lint, field, &records);
            check_sizes(lint, kind, field, &records, &groupings, &ordinary);
        }
    }
}

/// `18` for `1d8`, in a column that is nearly all dice.
fn check_missing_d(lint: &Lint<'_>, field: Field, records: &[Id]) {
    let written = records
        .iter()
        .filter_map(|&id| Some((id, lint.model().record(id)?.written_value(field)?.dice()?)));
    let (fixed, rolled): (Vec<_>, Vec<_>) = written.partition(|(_, dice)| dice.count == 0);
    if rolled.len() < 2 * fixed.len() {
        return;
    }
    for (id, dice) in fixed {
        let digits = dice.bonus.to_string();
        if let Some((count, sides)) =
            digits.split_at_checked(1).filter(|(_, sides)| USUAL_SIDES.contains(sides))
        {
            let name = lint.model().schema().name(field);
            let message = format!(
                "`{}` has {name} {digits}, a fixed number, where others have dice",
                lint.name(id)
            );
            report(lint, id, field, message, &format!("did you mean `{count}d{sides}`? If not"));
        }
    }
}

fn groupings(lint: &Lint<'_>, kind: Kind, records: &[Id]) -> Vec<Grouping> {
    let schema = lint.model().schema();
    let model = lint.model();
    let by = |field, name: &str, value_of: &dyn Fn(Id) -> Value| {
        let mut groups = BTreeMap::<GroupKey, Vec<usize>>::new();
        for (index, &id) in records.iter().enumerate() {
            if let Some(key) = GroupKey::of(&value_of(id)) {
                groups.entry(key).or_default().push(index);
            }
        }
        let groups = groups.into_values().filter(|members| members.len() >= SMALLEST_GROUP);
        let groups =
            groups.map(|members| (value_of(records[members[0]]).show(&model.directory), members));
        Grouping { field, name: name.into(), groups: groups.collect() }
    };
    let fields =
        schema.fields_of(kind).filter(|&field| !field.is_built_in() || field == Field::WEAPON_TYPE);
    let mut all: Vec<Grouping> = fields
        .map(|field| by(Some(field), schema.name(field), &|id| model.value(id, field).clone()))
        .collect();
    let family =
        |id: Id| model.get(id, key::LIKE).or(lint.parents.contains(&id).then_some(id)).into();
    all.push(by(Some(Field::LIKE), "like", &family));
    // The first record stands for all, since a table gives every row the same columns.
    let data = records.iter().find_map(|&id| model.get(id, key::DATA).table());
    for key in data.into_iter().flat_map(|table| table.keys()).take(16) {
        let name = format!("data.{}", key.to_value().show(&model.directory));
        all.push(by(Some(Field::DATA), &name, &|id| {
            model.get(id, key::DATA).at(key.clone()).clone()
        }));
    }
    all.retain(|grouping| !grouping.groups.is_empty());
    all
}

/// A value that records can be grouped by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum GroupKey {
    Plain(Key),
    Fraction(u64),
    Code(&'static str),
}

impl GroupKey {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self::Fraction(number.to_bits())),
            Value::Code(code) => Some(Self::Code(code.name)),
            _ => Key::from_value(value).map(Self::Plain),
        }
    }
}

fn check_sizes(
    lint: &Lint<'_>,
    kind: Kind,
    field: Field,
    records: &[Id],
    groupings: &[Grouping],
    ordinary: &[i64; 3],
) {
    let size = |&id: &Id| size_of_value(lint.model().record(id)?.written_value(field)?);
    let sizes: Vec<Option<f64>> =
        records.iter().map(|id| size(id).filter(|&size| size > 0.0)).collect();
    let mut ranked: Vec<usize> =
        (0..records.len()).filter(|&index| sizes[index].is_some()).collect();
    if ranked.len() < SMALLEST_GROUP {
        return;
    }
    let size_of = |index: usize| sizes[index].unwrap_or(0.0);
    let rank = |members: &mut Vec<usize>| {
        members.retain(|&index| sizes[index].is_some());
        members.sort_unstable_by(|&a, &b| size_of(a).total_cmp(&size_of(b)));
    };
    rank(&mut ranked);
    let everyone = Peers { members: ranked, shared: None };
    let ranked_groups = |grouping: &Grouping| {
        let groups = grouping.groups.iter().map(|(value, members)| {
            let mut members = members.clone();
            rank(&mut members);
            Peers { members, shared: Some(format!("{} {value}", grouping.name)) }
        });
        groups.filter(|peers| peers.members.len() >= SMALLEST_GROUP).collect::<Vec<_>>()
    };
    // How much nearer a grouping's medians are to its members than the median of all is.
    let miss = |index: usize, peers: &Peers| {
        let ratio = size_of(index) / size_of(peers.median());
        ratio.max(1.0 / ratio).min(MEDIAN_FACTOR)
    };
    let gain = |groups: &[Peers]| -> f64 {
        let members =
            groups.iter().flat_map(|peers| peers.members.iter().map(move |&index| (index, peers)));
        members.map(|(index, peers)| miss(index, &everyone) - miss(index, peers)).sum()
    };
    let candidates =
        groupings.iter().filter(|grouping| grouping.field != Some(field)).map(ranked_groups);
    let best = candidates.map(|groups| (gain(&groups), groups)).max_by(|a, b| a.0.total_cmp(&b.0));
    let spread: f64 = everyone.members.iter().map(|&index| miss(index, &everyone) - 1.0).sum();
    let is_telling = |(gain, groups): &(f64, Vec<Peers>)| {
        let grouped: usize = groups.iter().map(|peers| peers.members.len()).sum();
        *gain >= LEAST_GAIN * spread * grouped as f64 / everyone.members.len() as f64
    };
    let groups = best.filter(is_telling).map(|(_, groups)| groups).unwrap_or_default();
    let mut is_grouped = vec![false; records.len()];
    groups.iter().flat_map(|peers| &peers.members).for_each(|&index| is_grouped[index] = true);

    let show =
        |index: usize| lint.model().value(records[index], field).show(&lint.model().directory);
    for peers in groups.iter().chain([&everyone]) {
        for &index in
            peers.members.iter().filter(|&&index| peers.shared.is_some() || !is_grouped[index])
        {
            let id = records[index];
            let (low, high) = peers.usual_range(size_of(index) > size_of(peers.median()));
            let [size, low_size, median, high_size] =
                [index, low, peers.median(), high].map(size_of);
            let is_high = size >= MEDIAN_FACTOR * median
                && size >= EDGE_FACTOR * high_size
                && size >= high_size + LEAST_GAP;
            let is_low = size * MEDIAN_FACTOR <= median
                && size * EDGE_FACTOR <= low_size
                && size + LEAST_GAP <= low_size;
            if !(is_high || is_low)
                || lint.world.get(id, key::MAGIC)
                || high_size > WIDEST_RANGE * low_size
            {
                continue;
            }
            let is_usual = |size: f64| (low_size / LEEWAY..=high_size * LEEWAY).contains(&size);
            let (is_slip, advice) = match peers.shared {
                // With nothing to say which records are alike, an odd number may be the adventure's dragon or its rat.
                None if is_low || !is_otherwise_ordinary(lint, id, field, ordinary) => continue,
                _ if is_low => (
                    is_usual(10.0 * size) && high_size <= EDGE_FACTOR * low_size,
                    "look for a missing digit; if it is meant",
                ),
                _ => (
                    without_a_digit(lint.model().value(id, field)).into_iter().any(is_usual),
                    "look for a digit too many; if it is meant",
                ),
            };
            if !is_slip {
                continue;
            }
            let schema = lint.model().schema();
            let shared =
                peers.shared.as_ref().map(|shared| format!(" with {shared}")).unwrap_or_default();
            let usual = if low_size == high_size {
                show(low)
            } else {
                format!("{} to {}", show(low), show(high))
            };
            let message = format!(
                "`{}` has {} {}, where each other {}{shared} has about {usual}",
                lint.name(id),
                schema.name(field),
                show(index),
                schema.kind_name(kind),
            );
            report(lint, id, field, message, advice);
        }
    }
}

/// Records that are alike, as indices in order of the number that is being judged.
struct Peers {
    members: Vec<usize>,
    /// What they share, such as "tier 1". With none, they are all the records of their kind.
    shared: Option<String>,
}

impl Peers {
    fn median(&self) -> usize {
        self.members[(self.members.len() - 1) / 2]
    }

    /// The lowest and highest members, leaving out a tenth at each end, which may be slips too, and one
    /// more at the end where the judged member is.
    fn usual_range(&self, is_judged_high: bool) -> (usize, usize) {
        let tenth = self.members.len() / 10;
        let last = self.members.len() - 1;
        (
            self.members[tenth + usize::from(!is_judged_high)],
            self.members[last - tenth - usize::from(is_judged_high)],
        )
    }
}

fn size_of_value(value: &Value) -> Option<f64> {
    value.dice().map(|dice| dice.doubled_mean() as f64 / 2.0).or_else(|| value.as_f64())
}

/// The sizes that a value would have without one of its digits. In a short number only a 0 or a
/// repeated digit counts, since 18 is too often meant to be taken for a slip of 1 or 8.
fn without_a_digit(value: &Value) -> Vec<f64> {
    let text = value.show(&Directory::default());
    let digits = text.as_bytes();
    let is_long = text.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 2);
    let may_be_extra = |&at: &usize| {
        digits[at].is_ascii_digit()
            && (is_long || digits[at] == b'0' || at > 0 && digits[at] == digits[at - 1])
    };
    let shorter =
        (0..digits.len()).filter(may_be_extra).map(|at| [&text[..at], &text[at + 1..]].concat());
    shorter
        .filter_map(|text| {
            text.parse().ok().or_else(|| size_of_value(&Dice::parse(&text).ok()?.into()))
        })
        .collect()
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

/// Whether a record is an enemy whose other numbers are no greater than `ordinary`.
fn is_otherwise_ordinary(lint: &Lint<'_>, id: Id, field: Field, ordinary: &[i64; 3]) -> bool {
    let own = strengths(lint, id);
    // Agility counts only up to 30, so no monster needs a great deal of it.
    let is_ordinary = |which: usize| {
        field == Field::AGILITY || STRENGTHS[which] == field || own[which] <= ordinary[which]
    };
    // Authors often make a bystander hard to kill.
    lint.world.is(id, kinds::MONSTER)
        && lint.world.side(id) == Side::Enemy
        && (0..STRENGTHS.len()).all(is_ordinary)
}

fn report(lint: &Lint<'_>, id: Id, field: Field, message: String, advice: &str) {
    let help = format!("{advice}, add allow = [\"outlier\"]");
    let problem = Diagnostic::new(Problem::Outlier, message, help).new_in(Format::Two);
    lint.report(&[id], problem.at(lint.span(id, &[field])));
}
