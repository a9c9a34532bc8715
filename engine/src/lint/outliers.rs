//! A weapon's value that is so much higher than other weapons' that it is probably a typo.

use super::Lint;
use crate::diagnostic::Problem;
use crate::model::{Coded, Field, Id, Value, WeaponType, key, kinds};

const MIN_PEERS: usize = 3;
/// An outlier is at least this many times the median.
const MEDIAN_FACTOR: i64 = 6;
/// It is also at least this many times the next highest value.
const NEXT_HIGHEST_FACTOR: i64 = 3;

pub fn check(lint: &Lint<'_>) {
    let weapons = || lint.each(kinds::WEAPON);
    compare(lint, Field::DAMAGE, "weapons", weapons());
    for &weapon_type in WeaponType::ALL {
        let peers =
            weapons().filter(|&id| lint.world.get(id, key::WEAPON_TYPE) == Some(weapon_type));
        let plural = format!("{}s", weapon_type.code().name);
        for field in [Field::MAX_AMMO_COUNT, Field::MAX_RANGE] {
            // Melee values are left out, or a throwing axe would be an outlier among ordinary axes.
            compare(
                lint,
                field,
                &plural,
                peers.clone().filter(|&id| lint.world.value(id, field).int() > Some(3)),
            );
        }
    }
}

fn compare(lint: &Lint<'_>, field: Field, peers: &str, weapons: impl Iterator<Item = Id>) {
    let size = |id| match lint.world.value(id, field) {
        Value::Dice(dice) => dice.doubled_mean().max(1),
        other => other.int().unwrap_or(0).into(),
    };
    let mut ranked: Vec<(i64, Id)> = weapons.map(|id| (size(id), id)).collect();
    ranked.sort();
    // Only the top tenth can be outliers. More high values than that are probably deliberate.
    let first = (ranked.len() - (ranked.len() / 10).max(1).min(ranked.len())).max(MIN_PEERS);
    let is_first_outlier = |&at: &usize| {
        ranked[at].0 >= NEXT_HIGHEST_FACTOR * ranked[at - 1].0
            && ranked[at].0 >= MEDIAN_FACTOR * ranked[at / 2].0
    };
    let Some(first_outlier) = (first..ranked.len()).find(is_first_outlier) else { return };
    let show = |id| lint.world.value(id, field).show(&lint.world.directory);
    let usual = show(ranked[first_outlier / 2].1);
    let highest = show(ranked[first_outlier - 1].1);
    for &(_, id) in
        ranked[first_outlier..].iter().filter(|&&(_, id)| !lint.world.get(id, key::MAGIC))
    {
        let rest = if usual == highest {
            format!("have no more than {usual}")
        } else {
            format!("have about {usual}, and at most {highest}")
        };
        let message = format!(
            "`{}` has {} {}, where the other {peers} {rest}",
            lint.name(id),
            field.name(),
            show(id)
        );
        let allow = super::peers::how_to_allow("outlier", lint.span(id, &[field]));
        let help = format!("look for a digit too many; if it is meant, {allow}");
        lint.warn(Problem::Outlier, id, &[field], message, help);
    }
}
