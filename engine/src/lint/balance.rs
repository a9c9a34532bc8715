//! Monsters that the player cannot hurt, or that can kill the player in one blow.

use super::attack_profile::AttackProfile;
use super::{Lint, Reachability};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id, RearmCode, key, kinds};
use crate::rules::Hook;
use crate::rules::monster::routine;

pub fn check(lint: &Lint<'_>, reachable: &Reachability) {
    let world = &lint.world;
    let is_obtainable = |&weapon: &Id| reachable.reaches(weapon) && !world.get(weapon, key::FIXED);
    let weapons = lint
        .model()
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| world.is(id, kinds::WEAPON))
        .filter(is_obtainable);
    let companions = lint
        .each(kinds::MONSTER)
        .filter(|&who| reachable.reaches(who) && lint.can_attack(who) && !lint.may_be_enemy(who));
    let mut player_attacks: Vec<AttackProfile> = weapons
        .chain(companions)
        .chain([Id::PLAYER])
        .map(|id| AttackProfile::of(world, id))
        .collect();
    player_attacks.sort_by_key(|attack| -attack.max_damage(true));
    let damage_may_change = player_attacks.iter().any(|attack| {
        lint.scripts.may_change(attack.id, &[attack.fields.damage])
            || lint.scripts.has_handler(Hook::Damage, [attack.id])
    });
    let spells =
        lint.model().spells.iter().filter(|spell| world.has(spell.record, Field::SPELL_DAMAGE));
    let mut abilities = spells.map(|spell| spell.ability);
    let can_pass_armor =
        abilities.any(|field| {
            world.value(Id::PLAYER, field).int() > Some(0)
                || lint.scripts.may_change(Id::PLAYER, &[field])
        }) || player_attacks.iter().any(|attack| world.has(attack.id, Field::EXTRA_DAMAGE))
            || lint.scripts.may_change(Id::PLAYER, &[Field::DAMAGE_BONUS]);
    for who in lint
        .each_in_play(kinds::MONSTER)
        .filter(|&who| lint.may_be_enemy(who) && reachable.reaches(who))
    {
        if !damage_may_change && !can_pass_armor {
            check_armor(lint, who, &player_attacks);
        }
        check_one_blow_kill(lint, who);
    }
}

/// `player_attacks` is sorted with the strongest first.
fn check_armor(lint: &Lint<'_>, who: Id, player_attacks: &[AttackProfile]) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let Some(best) = player_attacks.iter().find(|attack| !world.carries(who, attack.id)) else {
        return;
    };
    let armor = world.armor(who);
    let most = best.max_damage(lint.may_use_range(who)) + i64::from(world.damage_bonus(Id::PLAYER));
    let is_scripted = scripts.may_change(who, &[Field::ARMOR, Field::FRIENDLINESS])
        || scripts.has_handler(Hook::Damage, [Some(who), world.room_of(who)].into_iter().flatten())
        // A script that names this monster may offer another way to defeat it.
        || scripts.names(who) && (scripts.may_remove() || scripts.may_change(who, &[Field::LOCATION]));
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
        lint.warn(Problem::ImpenetrableArmor, who, &[Field::ARMOR], message, help);
    }
}

fn check_one_blow_kill(lint: &Lint<'_>, who: Id) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let has_range = lint.may_use_range(who);
    let uses_spares = world.members(who) > 1
        || has_range && world.get(who, key::REARM_CODE) != Some(RearmCode::None);
    let spares =
        world.items(who).iter().filter(|&&item| uses_spares && world.is(item, kinds::WEAPON));
    let routine = routine::weapons(world, who);
    let attacks = spares
        .chain(&routine)
        .map(|&weapon| AttackProfile::of(world, weapon))
        .chain([AttackProfile::readied_by(world, who)]);
    let Some(strongest) = attacks.max_by_key(|attack| attack.max_damage(has_range)) else { return };
    let hardiness = world.get(Id::PLAYER, key::HARDINESS);
    let most = strongest.max_damage(has_range)
        + i64::from(world.damage_bonus(who) - world.armor(Id::PLAYER));
    if most < hardiness.into() || !lint.can_attack(who) {
        return;
    }
    let parties =
        [Some(Id::PLAYER), Some(who), Some(world.original(strongest.id)), world.room_of(who)]
            .into_iter()
            .flatten();
    let is_scripted = scripts.may_change(Id::PLAYER, &[Field::HARDINESS, Field::ARMOR])
        || scripts.may_change(world.original(strongest.id), &[strongest.fields.damage])
        || scripts.has_handler(Hook::BeforeDeath, [Id::PLAYER])
        || scripts.has_handler(Hook::Damage, parties);
    if !is_scripted {
        let weapon = if strongest.id == who {
            String::new()
        } else {
            format!(" with `{}`", lint.name(strongest.id))
        };
        let message = format!(
            "`{}` can kill the unhurt player in one ordinary blow: {}{weapon} does up to {most} through the player's armour, against hardiness {hardiness}",
            lint.name(who),
            strongest.dice
        );
        let help = "lower the damage, or raise the player's hardiness or armour; `varn sim` shows how often it matters";
        let span = lint
            .span(who, &[if strongest.id == who { Field::NATURAL_DAMAGE } else { Field::WEAPON }]);
        lint.report(
            &[who, strongest.id],
            Diagnostic::new(Problem::OneBlowKill, message, help).at(span),
        );
    }
}
