//! A weapon's value that looks like a slip of the fingers beside its peers'.

use super::Lint;
use crate::diagnostic::Problem;
use crate::model::{Coded, Field, Id, Value, WeaponType, kinds};

const FEWEST_PEERS: usize = 3;
/// A slip is this many times the median, and this many times the highest of the rest.
const OVER_THE_MEDIAN: i64 = 6;
const OVER_THE_REST: i64 = 3;

pub fn check(lint: &Lint<'_>) {
    let weapons = || lint.each(kinds::WEAPON);
    compare(lint, Field::Damage, "weapons", weapons());
    for &sort in WeaponType::ALL {
        let peers = weapons()
            .filter(|&id| WeaponType::of(lint.world.get(id, Field::WeaponType)) == Some(sort));
        let plural = format!("{}s", sort.code().name);
        for field in [Field::MaxAmmoCount, Field::MaxRange] {
            // A throwing axe among ordinary ones is no slip.
            compare(
                lint,
                field,
                &plural,
                peers.clone().filter(|&id| lint.world.int(id, field) > 3),
            );
        }
    }
}

fn compare(lint: &Lint<'_>, field: Field, peers: &str, weapons: impl Iterator<Item = Id>) {
    let size = |id| match *lint.world.get(id, field) {
        Value::Dice(dice) => dice.doubled_mean().max(1),
        ref other => other.int().unwrap_or(0).into(),
    };
    let mut ranked: Vec<(i64, Id)> = weapons.map(|id| (size(id), id)).collect();
    ranked.sort();
    // More than a few, and they are a class of their own.
    let first = (ranked.len() - (ranked.len() / 10).max(1).min(ranked.len())).max(FEWEST_PEERS);
    let is_leap = |&at: &usize| {
        ranked[at].0 >= OVER_THE_REST * ranked[at - 1].0
            && ranked[at].0 >= OVER_THE_MEDIAN * ranked[at / 2].0
    };
    let Some(leap) = (first..ranked.len()).find(is_leap) else { return };
    let show = |id| lint.world.get(id, field).show(&lint.world.directory);
    let usual = show(ranked[leap / 2].1);
    let highest = show(ranked[leap - 1].1);
    for &(_, id) in ranked[leap..].iter().filter(|&&(_, id)| !lint.world.flag(id, Field::Magic)) {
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
        let help = "look for a digit too many; if it is meant, add allow = [\"outlier\"]";
        lint.warn(Problem::Outlier, id, &[field], message, help);
    }
}
