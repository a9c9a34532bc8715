//! Spells that are known and cannot be cast, or that do less than they say.

use super::Lint;
use crate::diagnostic::Problem;
use crate::model::field::Type;
use crate::model::{Field, Id, Spell, SpellTarget, TravelCode, key, kinds};
use crate::rules::Hook;
use crate::rules::spells::ability;

pub fn check(lint: &Lint<'_>) {
    let world = &lint.world;
    let has_conditions =
        lint.subject.declared.scripts.iter().any(|(script, _)| script.path.contains("conditions"));
    for spell in &lint.model().spells {
        if world.has(spell.record, Field::CONDITION)
            && !has_conditions
            && !lint.scripts.has_handler(Hook::SpellEffect, [spell.record])
        {
            let message = format!("nothing gives the condition of `{}`", spell.key);
            let help = "put require(\"varn.conditions\").use_tables() in main.lua";
            lint.warn(Problem::IgnoredField, spell.record, &[Field::CONDITION], message, help);
        }
        for who in
            lint.each_in_play(kinds::CREATURE).filter(|&who| ability::full(world, who, spell) > 0)
        {
            if let Some((why, help)) =
                too_costly(lint, who, spell).or_else(|| out_of_reach(lint, who, spell))
            {
                let message = format!("`{}` cannot cast `{}`: {why}", lint.name(who), spell.key);
                lint.warn(Problem::UncastableSpell, who, &[spell.ability], message, help);
            }
        }
    }
}

fn too_costly(lint: &Lint<'_>, who: Id, spell: &Spell) -> Option<(String, String)> {
    let world = &lint.world;
    ability::costs(world, who, spell).into_iter().find_map(|(name, field, cost)| {
        let Some(field) = field else {
            let kind = world.schema().kind_name(world.kind(who)?);
            return Some((
                format!("it has no `{name}`"),
                format!("declare `{name}` under [fields.{kind}] too"),
            ));
        };
        let most = match world.schema().spec(field).ty {
            // The player may find gold, and a script may give anything that the declaration allows.
            Type::Int(_, most)
                if field == Field::GOLD || lint.scripts.may_change(who, &[field]) =>
            {
                most
            }
            _ => world.value(who, field).int().unwrap_or(0),
        };
        (most < cost).then(|| {
            (
                format!("that costs {cost} {name}, and it never has more than {most}"),
                format!("give it more {name}, or lower the `cost`"),
            )
        })
    })
}

fn out_of_reach(lint: &Lint<'_>, who: Id, spell: &Spell) -> Option<(String, String)> {
    let world = &lint.world;
    let is_hostile = world.get(spell.record, key::SPELL_TARGET) == Some(SpellTarget::Enemy);
    let range = world.get(spell.record, key::SPELL_RANGE).filter(|_| is_hostile)?;
    let kept = world.reach(who, world.readied(who)).optimal_min;
    let keeps_away = world.get(who, key::TRAVEL_CODE) == Some(TravelCode::Maintain)
        && !lint.scripts.may_change(who, &[Field::TRAVEL_CODE, Field::WEAPON]);
    let why = match range {
        0 if !lint.may_use_combat_model(who, |features| !features.has_battlefield) => {
            "its range is 0, and opponents stay 1 apart under `tactical`".into()
        }
        _ if keeps_away && range < kept && lint.may_use_range(who) => {
            format!("its range is {range}, and the monster keeps {kept} away to use its weapon")
        }
        _ => return None,
    };
    Some((why, "raise the spell's `range`, or let the caster come closer".into()))
}
