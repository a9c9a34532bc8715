//! Resistances that stop everything, or that stop nothing.

use std::collections::BTreeSet;

use super::attack_profile::AttackProfile;
use super::{Lint, Reachability};
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::Node;
use crate::model::{Field, Id, Spell, Value, key, kinds};
use crate::rules::Hook;
use crate::rules::resistance::{self, DamageType};
use crate::rules::spells::ability;

pub fn check(lint: &Lint<'_>, reachable: &Reachability) {
    if !lint.model().schema().damage_types.is_empty() {
        check_invulnerable(lint, reachable);
        check_never_dealt(lint);
    }
}

fn check_invulnerable(lint: &Lint<'_>, reachable: &Reachability) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let weapons = lint
        .model()
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| world.is(id, kinds::WEAPON) && reachable.reaches(id));
    let companions =
        lint.each(kinds::MONSTER).filter(|&who| reachable.reaches(who) && !lint.may_be_enemy(who));
    let side: Vec<Id> = companions.chain([Id::PLAYER]).collect();
    let is_known = |spell: &&Spell| {
        side.iter().any(|&who| {
            ability::full(world, who, spell) > 0 || scripts.may_change(who, &[spell.ability])
        })
    };
    let spells = lint.model().spells.iter().filter(is_known).map(|spell| spell.record);
    let routines =
        side.iter().flat_map(|&who| world.get(who, key::ROUTINE).members().filter_map(Value::id));
    let sources: Vec<Id> =
        weapons.chain(spells).chain(routines).chain(side.iter().copied()).collect();
    let enemies = lint
        .each_in_play(kinds::MONSTER)
        .filter(|&who| lint.may_be_enemy(who) && reachable.reaches(who));
    for who in enemies.filter(|&who| world.has(who, Field::DAMAGE_TAKEN)) {
        // A script that names the monster may be the way to defeat it.
        let is_scripted = scripts.names(who) || scripts.may_change(who, &[Field::DAMAGE_TAKEN]);
        if !is_scripted
            && !sources
                .iter()
                .any(|&source| !world.carries(who, source) && can_hurt(lint, source, who))
        {
            let message = format!(
                "nothing that the player can get hurts `{}` with an ordinary hit",
                lint.name(who)
            );
            let help = "put a weapon or a spell of another type where the player can get it, or raise a multiplier above 0";
            lint.warn(Problem::Invulnerable, who, &[Field::DAMAGE_TAKEN], message, help);
        }
    }
}

fn can_hurt(lint: &Lint<'_>, source: Id, victim: Id) -> bool {
    let world = &lint.world;
    let is_taken =
        |damage_type| resistance::product(world, victim, damage_type, Some(source)) > 0.0;
    let gets_through = match world.is(source, kinds::SPELL) {
        true => world.has(source, Field::SPELL_DAMAGE),
        false => {
            AttackProfile::of(world, source).max_damage(true)
                + i64::from(world.damage_bonus(Id::PLAYER))
                > world.armor(victim).into()
        }
    };
    gets_through && is_taken(DamageType::of(world, source))
        || resistance::extra_damage(world, source)
            .into_iter()
            .any(|(damage_type, _)| is_taken(damage_type))
        || lint.scripts.may_change(source, &[Field::DAMAGE_TYPE, Field::EXTRA_DAMAGE, Field::MAGIC])
        || lint.scripts.has_handler(Hook::Hit, [source]) && lint.scripts.names(source)
}

fn check_never_dealt(lint: &Lint<'_>) {
    let world = &lint.world;
    let mut dealt = BTreeSet::new();
    for (id, _) in lint.model().iter() {
        let types =
            resistance::extra_damage(world, id).into_iter().map(|(damage_type, _)| damage_type);
        dealt.extend(
            types
                .chain([DamageType::of(world, id)])
                .flatten()
                .map(|damage_type| damage_type.name(world)),
        );
    }
    for id in lint.each_in_play(kinds::CREATURE | kinds::ITEM) {
        let node = lint.subject.origins.of(id).and_then(|origin| origin.node(Field::DAMAGE_TAKEN));
        for entry in node.and_then(Node::entries).unwrap_or_default() {
            let name = entry.name();
            let is_dealt = dealt.iter().any(|own| own.eq_ignore_ascii_case(name));
            // One warning for each type is enough.
            if !is_dealt && lint.scripts.string_count(name) == 0 && dealt.insert(name) {
                let message = format!(
                    "`{}` has a multiplier for {name}, but nothing deals {name}",
                    lint.name(id)
                );
                let help =
                    format!("give a weapon or a spell damage_type = \"{name}\", or remove this");
                lint.report(
                    &[id],
                    Diagnostic::new(Problem::TypeNeverDealt, message, help).at(&entry.node.span),
                );
            }
        }
    }
}
