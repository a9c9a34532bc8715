//! Fields that the author sets, but that have no effect.

use std::collections::BTreeMap;

use super::Lint;
use super::attack_profile::AttackProfile;
use crate::diagnostic::suggest::join;
use crate::diagnostic::{Diagnostic, Fix, Problem};
use crate::model::Field;
use crate::model::{Coded, Features, Id, Kinds, Ruleset, Value, WeaponType, key, kinds};
use crate::source::{Span, has_extension};
use crate::world::battlefield;

/// Why a field has no effect, and what to do about it other than removing it.
type Reason = (String, String);

/// The lints that look at one record, and so also work on an incomplete adventure.
pub fn check_records(lint: &Lint<'_>) {
    report(lint, Problem::EmptyBand, kinds::WEAPON | kinds::CREATURE, empty_band);
    report(lint, Problem::NeedlessAmmo, kinds::WEAPON, needless_ammo);
    report(lint, Problem::UnreadOdds, kinds::MONSTER, disabled_tactic);
}

pub fn check_models(lint: &Lint<'_>) {
    report(lint, Problem::WrongCombatModel, kinds::ANY, wrong_combat_model);
}

fn empty_band(lint: &Lint<'_>, id: Id, field: Field) -> Option<Reason> {
    let is_close = match field {
        Field::CLOSE_ODDS
        | Field::CLOSE_DAMAGE
        | Field::NATURAL_CLOSE_ODDS
        | Field::NATURAL_CLOSE_DAMAGE => true,
        Field::FAR_ODDS
        | Field::FAR_DAMAGE
        | Field::NATURAL_FAR_ODDS
        | Field::NATURAL_FAR_DAMAGE => false,
        _ => return None,
    };
    let attack = AttackProfile::of(&lint.world, id);
    let value = lint.world.value(id, field);
    let (band, [outer, inner], repair) = match (is_close, attack.fields.ranges) {
        (true, [min, optimal_min, ..]) => (attack.bands[0], [min, optimal_min], optimal_min),
        (false, [.., optimal_max, max]) => (attack.bands[2], [max, optimal_max], max),
    };
    let is_no_penalty = matches!(value, Value::Int(0) | Value::Number(1.0));
    if band.is_some() || is_no_penalty || lint.scripts.may_change(id, &attack.fields.ranges) {
        return None;
    }
    let why = format!(
        "no distance is in its {} band, since {} and {} are both {}",
        if is_close { "close" } else { "far" },
        outer.name(),
        inner.name(),
        lint.world.value(id, outer).int().unwrap_or(0)
    );
    Some((why, format!("raise {}", repair.name())))
}

fn needless_ammo(lint: &Lint<'_>, id: Id, field: Field) -> Option<Reason> {
    let is_set = match (field, lint.world.value(id, field)) {
        (Field::AMMO_TYPE, value) => !value.str()?.eq_ignore_ascii_case("none"),
        (Field::AMMO_RECOVERY_ODDS, odds) => odds.int()? > 0,
        (Field::AMMO_REFILL_CODE, code) => code.str()? != "none",
        _ => false,
    };
    // 60 is a bow's default, which a spreadsheet often repeats in every row.
    let is_bow_default = lint.world.get(id, key::WEAPON_TYPE) == Some(WeaponType::Bow)
        && lint.world.value(id, field).int() == Some(60);
    let has_none = lint.world.get(id, key::MAX_AMMO_COUNT) == 0
        && !lint.scripts.may_change(id, &[Field::MAX_AMMO_COUNT]);
    (is_set && has_none && !is_bow_default).then(|| {
        ("it uses no ammunition, since its max_ammo_count is 0".into(), "set max_ammo_count".into())
    })
}

fn disabled_tactic(lint: &Lint<'_>, id: Id, field: Field) -> Option<Reason> {
    let [code, turns] = match field {
        Field::PARRY_ODDS | Field::PARRY_TURNS => [Field::PARRY_CODE, Field::PARRY_TURNS],
        Field::FOCUS_ODDS | Field::FOCUS_TURNS => [Field::FOCUS_CODE, Field::FOCUS_TURNS],
        Field::REARM_ODDS | Field::REARM_TURNS => [Field::REARM_CODE, Field::REARM_TURNS],
        Field::TRAVEL_ODDS | Field::TRAVEL_TURNS => [Field::TRAVEL_CODE, Field::TRAVEL_TURNS],
        _ => return None,
    };
    if lint.world.value(id, field).int().unwrap_or(0) == 0
        || lint.scripts.may_change(id, &[code, turns])
    {
        return None;
    }
    match lint.world.value(id, code) {
        Value::Code(word) if ["none", "never_varies"].contains(&word.name) => {
            let origin = if lint.is_written(id, code) { "" } else { ", the default" };
            Some((
                format!("its {} is `{}`{origin}", code.name(), word.name),
                format!("choose another {}", code.name()),
            ))
        }
        _ if lint.world.value(id, turns).int() == Some(0) => Some((
            format!("its {} is 0, which means never", turns.name()),
            format!("raise {}", turns.name()),
        )),
        _ => None,
    }
}

fn wrong_combat_model(lint: &Lint<'_>, id: Id, field: Field) -> Option<Reason> {
    let world = &lint.world;
    let is_read: fn(Features) -> bool = match field {
        Field::POWER
            if battlefield::power(world, id) == world.get(id, key::HARDINESS).clamp(1, 100) =>
        {
            return None;
        }
        Field::FINESSE
            if battlefield::finesse(world, id) == world.get(id, key::AGILITY).clamp(1, 100) =>
        {
            return None;
        }
        Field::STRIKE_AP
            if battlefield::strike_cost(world, Some(id))
                == crate::model::defaults::strike_cost(world.get(id, key::WEAPON_TYPE)) =>
        {
            return None;
        }
        Field::POWER
        | Field::FINESSE
        | Field::PERCEPTION
        | Field::MASS
        | Field::FACING
        | Field::PLAN
        | Field::STRIKE_AP => |model| model.has_battlefield,
        Field::MIN_TRAVEL_RANGE | Field::MAX_TRAVEL_RANGE
            if world.get(id, key::MAX_TRAVEL_RANGE) > 0 =>
        {
            |model| model.has_travel_ranges
        }
        Field::WALLS
        | Field::OPEN_ENDS
        | Field::WALL_ODDS
        | Field::WALL_ODDS_CAP
        | Field::FLANK_ODDS => |model| model.has_ranges,
        _ if (Field::NATURAL_MIN_RANGE..=Field::NATURAL_FAR_DAMAGE).contains(&field) => {
            |model| model.has_ranges
        }
        Field::PARRY => |model| model.has_parry,
        _ if (Field::PARRY_CODE..=Field::TRAVEL_TURNS).contains(&field) => |model| model.has_ranges,
        _ => return None,
    };
    if lint.scripts.reads(field) {
        return None;
    }
    if lint.may_use_combat_model(id, is_read) {
        let is_for_open_space = world.is(id, kinds::ROOM | kinds::ADVENTURE);
        let is_off = !world.get(Id::ADVENTURE, key::OPEN_SPACE)
            && !lint.scripts.may_change(Id::ADVENTURE, &[Field::OPEN_SPACE]);
        let why = || {
            (
                "walls only count with open_space".into(),
                "set open_space = true in adventure.toml".into(),
            )
        };
        return (is_for_open_space && is_off).then(why);
    }
    let wanted = Ruleset::ALL.iter().find(|ruleset| is_read(ruleset.features()))?.code().name;
    Some(match if world.is(id, kinds::ROOM) { Some(id) } else { lint.fixed_room(id) } {
        Some(room) => {
            let name = lint.name(room);
            let ruleset = world.ruleset(room).code().name;
            (
                format!("combat in `{name}` is `{ruleset}`"),
                format!("give `{name}` combat = \"{wanted}\""),
            )
        }
        None => (
            format!("no room's combat is `{wanted}`"),
            format!("give a room combat = \"{wanted}\""),
        ),
    })
}

/// Reports each field for which `why_unused` gives a reason, unless a record that inherits it uses
/// it.
fn report(
    lint: &Lint<'_>,
    problem: Problem,
    kinds: Kinds,
    why_unused: fn(&Lint<'_>, Id, Field) -> Option<Reason>,
) {
    let mut reasons = BTreeMap::<(Id, Field), Option<Reason>>::new();
    let mut inherited = Vec::new();
    for id in lint.each_in_play(kinds) {
        let Some(origin) = lint.subject.origins.of(id) else { continue };
        for given in &origin.field_entries {
            // A spreadsheet often spells out the default in every row.
            if lint.world.value(id, given.field)
                == lint.world.schema().spec(given.field).fallback.value()
            {
                continue;
            }
            let is_own = std::ptr::eq(given.owner, origin.declaration);
            match (why_unused(lint, id, given.field), is_own) {
                (Some(why), true) => _ = reasons.insert((id, given.field), Some(why)),
                (None, true) => {}
                (why, false) => inherited.push((given, why)),
            }
        }
    }
    for (given, why) in inherited {
        let Some(owner) = lint.world.directory.find(&given.owner.id) else { continue };
        match why {
            Some(why) if lint.is_template(owner) => {
                _ = reasons.entry((owner, given.field)).or_insert(Some(why))
            }
            Some(_) => {}
            None if lint.is_template(owner) || !reasons.is_empty() => {
                _ = reasons.insert((owner, given.field), None)
            }
            None => {}
        }
    }
    let mut groups = BTreeMap::<(Id, Reason), Vec<Field>>::new();
    for ((id, field), why) in reasons {
        why.into_iter().for_each(|why| groups.entry((id, why)).or_default().push(field));
    }
    for ((id, (why, alternative)), fields) in groups {
        let names = join(fields.iter().map(|field| field.name().into()).collect(), "and");
        let (does, it) = if fields.len() == 1 { ("does", "it") } else { ("do", "them") };
        let message = format!("{names} {does} nothing for `{}`: {why}", lint.name(id));
        let span = lint.span(id, &fields);
        let fix = span
            .filter(|_| fields.len() == 1)
            .and_then(removal)
            .map(|fix| fix.titled(format!("remove {names}")));
        lint.report(
            &[id],
            Diagnostic::new(problem, message, format!("{alternative}, or remove {it}"))
                .fixed_by(fix)
                .at(span),
        );
    }
}

/// Empties a cell, or deletes a line of TOML that holds nothing else.
fn removal(value: &Span) -> Option<Fix> {
    let source = &value.source;
    if source.is_csv() {
        return Some(Fix::offered(value.clone(), ""));
    }
    let line = source.line_span(value.line());
    let is_alone = has_extension(&source.path, "toml")
        && line.text().matches('=').count() == 1
        && line.range().end == value.range().end;
    let start = source.line_starts()[value.line() - 1];
    is_alone.then(|| Fix::offered(source.span(start..line.range().end + 1), ""))
}
