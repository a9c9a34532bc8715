//! How the chance and the damage of one blow come about.

use serde::Serialize;

use super::id_of;
use crate::event::Fact;
use crate::model::Id;
use crate::rules::resistance::{self, DamageType};
use crate::rules::{Blow, Cause, Cx, Harm, Outcome, Stop, aim, harm, odds, scale_damage};
use crate::world::World;

/// One direction of `/odds`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The attacker's `damage_bonus`, which is added to the dice.
    pub damage_bonus: i32,
    /// What then happens to the damage of each type: that of the dice above, then any `extra_damage`.
    pub parts: Vec<DamagePart>,
}

/// The damage of one type within a blow.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DamagePart {
    /// Its dice.
    pub dice: String,
    /// Its type, if it has one.
    pub damage_type: Option<String>,
    /// The `damage_taken` that applies, each named by the id of the creature or garment that has it.
    pub resistances: Vec<Multiplier>,
    /// What the middle roll comes to after every step so far.
    pub typical: i32,
    /// The same, after the `harm` handlers.
    pub wounds: i32,
}

/// Follows a middle roll of each type of damage through armour, resistance and scripts.
fn parts(cx: &mut Cx<'_>, blow: &Blow, multiplier: i64) -> Outcome<Vec<DamagePart>> {
    let source = blow.weapon.unwrap_or(blow.attacker);
    let main =
        (DamageType::of(cx.world, source), blow.dice(cx.world), cx.world.armor(blow.defender));
    let extras = resistance::extra_damage(cx.world, source)
        .into_iter()
        .map(|(damage_type, dice)| (damage_type, dice, 0));
    let mut parts = Vec::new();
    for (damage_type, dice, armor) in [main].into_iter().chain(extras) {
        let world = &*cx.world;
        let through = (scale_damage(dice.doubled_mean() / 2, multiplier) - i64::from(armor))
            .clamp(0, i32::MAX.into()) as i32;
        let typical = resistance::scale(
            world,
            through,
            resistance::product(world, blow.defender, damage_type, Some(source)),
        );
        let each = resistance::multipliers(world, blow.defender, damage_type, Some(source));
        let resistances =
            each.map(|(holder, times)| Multiplier { name: id_of(world, holder), times }).collect();
        let name = damage_type.map(|damage_type| damage_type.name(world).into());
        let cause = Cause::Attack { blow: *blow, is_critical: false };
        let harm = Harm {
            victim: blow.defender,
            attacker: Some(blow.attacker),
            cause,
            damage_type,
            amount: typical,
        };
        let wounds = harm::ask_scripts(cx, harm)?;
        parts.push(DamagePart {
            dice: dice.to_string(),
            damage_type: name,
            resistances,
            typical,
            wounds,
        });
    }
    Ok(parts)
}

/// One step toward the chance to hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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
        weapon: Option<Id>,
        in_words: impl FnOnce(&World, &Fact) -> String,
    ) -> Outcome<Self> {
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
        let multiplier = odds::multiplier(cx, &blow, |name, times| {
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
            dice: cx.world.damage_dice(weapon.unwrap_or(attacker)).to_string(),
            multipliers,
            armor: cx.world.armor(defender),
            damage_bonus: cx.world.damage_bonus(attacker),
            parts: parts(cx, &blow, multiplier)?,
        });
        Ok(odds)
    }
}
