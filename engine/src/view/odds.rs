//! How the chance and the damage of one blow come about.

use serde::Serialize;

use super::id_of;
use crate::event::Fact;
use crate::model::Id;
use crate::rules::{Cx, Outcome, Stop, aim, odds};
use crate::world::World;

/// One direction of `/odds`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The id of whoever would strike.
    pub attacker: String,
    /// The id of whoever would be struck.
    pub defender: String,
    /// The id of the readied weapon. With none, it is natural weapons.
    pub weapon: Option<String>,
    /// The blow, if it can be struck.
    pub attack: Option<Attack>,
    /// Why it cannot, in words.
    pub refusal: Option<String>,
}

/// A blow that can be struck.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Attack {
    /// The chance to hit, in per cent.
    pub chance: i32,
    /// In varns, where range counts.
    pub distance: Option<i32>,
    /// `close`, `optimal` or `far`.
    pub range: &'static str,
    /// How the chance was reached, in order.
    pub steps: Vec<OddsStep>,
    /// The damage dice.
    pub dice: String,
    /// What the dice are multiplied by, leaving out any that is 1.
    pub multipliers: Vec<Multiplier>,
    /// What the defender's armour then takes off.
    pub armor: i32,
}

/// One step toward the chance to hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsStep {
    /// Its reason. The first is `start`.
    pub name: String,
    /// What it adds.
    pub change: i32,
    /// The chance after it.
    pub odds: i32,
}

/// One factor of a blow's damage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Multiplier {
    /// Its reason.
    pub name: String,
    /// The factor.
    pub times: f64,
}

impl Odds {
    /// `in_words` tells why a blow is refused.
    pub(crate) fn of(
        cx: &mut Cx<'_>,
        attacker: Id,
        defender: Id,
        in_words: impl FnOnce(&World, &Fact) -> String,
    ) -> Outcome<Self> {
        let weapon = cx.world.readied(attacker);
        let mut odds = Self {
            attacker: id_of(cx.world, attacker),
            defender: id_of(cx.world, defender),
            weapon: weapon.map(|weapon| id_of(cx.world, weapon)),
            attack: None,
            refusal: None,
        };
        let blow = match aim(cx.world, attacker, defender, weapon) {
            Ok(blow) => blow,
            Err(Stop::Refused(reason)) => {
                return Ok(Self { refusal: Some(in_words(cx.world, &reason)), ..odds });
            }
            Err(_) => return Ok(odds),
        };
        let (chance, steps) = odds::steps(cx, &blow)?;
        let steps = steps.into_iter();
        let mut multipliers = Vec::new();
        odds::multiplier(cx, &blow, |name, times| {
            // The rules round to millionths, so 1 - 0.9 is shown as the 0.1 that counts.
            let times = (times * 1e6).round() / 1e6;
            multipliers.extend((times != 1.0).then(|| Multiplier { name: name.into(), times }));
        })?;
        odds.attack = Some(Attack {
            chance,
            distance: cx.world.features(attacker).has_ranges.then_some(blow.distance),
            range: blow.range_name(),
            steps: steps
                .map(|it| OddsStep { name: it.name, change: it.change, odds: it.odds })
                .collect(),
            dice: blow.dice(cx.world).to_string(),
            multipliers,
            armor: cx.world.armor(defender),
        });
        Ok(odds)
    }
}
