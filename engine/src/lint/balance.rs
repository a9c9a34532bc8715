//! Fights that are decided before they start.

use super::arms::Arm;
use super::{Access, Lint};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Coded, Field, Id, RearmCode, kinds};
use crate::rules::Hook;

pub fn check(lint: &Lint<'_>, access: &Access) {
    let world = &lint.world;
    let can_be_had = |&weapon: &Id| access.reaches(weapon) && !world.flag(weapon, Field::Fixed);
    let weapons = lint
        .model()
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| world.is(id, kinds::WEAPON))
        .filter(can_be_had);
    let companions = lint
        .each(kinds::MONSTER)
        .filter(|&who| access.reaches(who) && lint.strikes(who) && !lint.may_be_enemy(who));
    let mut arsenal: Vec<Arm> =
        weapons.chain(companions).chain([Id::PLAYER]).map(|id| Arm::of(world, id)).collect();
    arsenal.sort_by_key(|arm| -arm.most(true));
    let may_grow = arsenal.iter().any(|arm| {
        lint.scripts.may_change(arm.id, &[arm.fields.damage])
            || lint.scripts.hears(Hook::Damage, [arm.id])
    });
    let knows_blast = world.int(Id::PLAYER, Field::BlastAbility) > 0
        || lint.scripts.may_change(Id::PLAYER, &[Field::BlastAbility]);
    for who in lint
        .each_in_play(kinds::MONSTER)
        .filter(|&who| lint.may_be_enemy(who) && access.reaches(who))
    {
        if !may_grow && !knows_blast {
            check_armor(lint, who, &arsenal);
        }
        check_blow(lint, who);
    }
}

/// `arsenal` has the strongest first.
fn check_armor(lint: &Lint<'_>, who: Id, arsenal: &[Arm]) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let Some(best) = arsenal.iter().find(|arm| !world.carries(who, arm.id)) else { return };
    let armor = world.armor(who);
    let most = best.most(lint.may_use_range(who));
    let is_scripted = scripts.may_change(who, &[Field::Armor, Field::Friendliness])
        || scripts.hears(Hook::Damage, [Some(who), world.room_of(who)].into_iter().flatten())
        // A script that knows this monster may be the way to beat it.
        || scripts.names(who) && (scripts.may_remove() || scripts.may_change(who, &[Field::Location]));
    if armor > 0 && most <= armor.into() && !is_scripted {
        let weapon = if best.id == Id::PLAYER {
            "the player's bare hands do".into()
        } else {
            format!("the strongest on the player's side, `{}`, does", lint.name(best.id))
        };
        let message = format!(
            "only a critical hit can hurt `{}`: its armour stops {armor}, and {weapon} at most {most}",
            lint.name(who)
        );
        let help = "lower its armor, or put a stronger weapon where the player can get it";
        lint.warn(Problem::ImpenetrableArmor, who, &[Field::Armor], message, help);
    }
}

fn check_blow(lint: &Lint<'_>, who: Id) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let has_range = lint.may_use_range(who);
    let uses_spares = world.members(who) > 1
        || has_range && RearmCode::of(world.get(who, Field::RearmCode)) != Some(RearmCode::None);
    let spares =
        world.items(who).iter().filter(|&&item| uses_spares && world.is(item, kinds::WEAPON));
    let arms = spares.map(|&weapon| Arm::of(world, weapon)).chain([Arm::in_hand(world, who)]);
    let Some(worst) = arms.max_by_key(|arm| arm.most(has_range)) else { return };
    let hardiness = world.int(Id::PLAYER, Field::Hardiness);
    let most = worst.most(has_range) - i64::from(world.armor(Id::PLAYER));
    if most < hardiness.into() || !lint.strikes(who) {
        return;
    }
    let parties = [Some(Id::PLAYER), Some(who), Some(world.original(worst.id)), world.room_of(who)]
        .into_iter()
        .flatten();
    let is_scripted = scripts.may_change(Id::PLAYER, &[Field::Hardiness, Field::Armor])
        || scripts.may_change(world.original(worst.id), &[worst.fields.damage])
        || scripts.hears(Hook::BeforeDeath, [Id::PLAYER])
        || scripts.hears(Hook::Damage, parties);
    if !is_scripted {
        let weapon = if worst.id == who {
            String::new()
        } else {
            format!(" with `{}`", lint.name(worst.id))
        };
        let message = format!(
            "`{}` can kill the unhurt player in one ordinary blow: {}{weapon} does up to {most} through the player's armour, against hardiness {hardiness}",
            lint.name(who),
            worst.dice
        );
        let help = "lower the damage, or raise the player's hardiness or armour; `varn sim` shows how often it matters";
        let span =
            lint.span(who, &[if worst.id == who { Field::NaturalDamage } else { Field::Weapon }]);
        lint.report(
            &[who, worst.id],
            Diagnostic::new(Problem::OneBlowKill, message, help).at(span),
        );
    }
}
