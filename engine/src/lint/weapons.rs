//! Weapons whose ranges, penalties or ammunition make them useless.

use super::Lint;
use super::attack_profile::AttackProfile;
use crate::diagnostic::{Diagnostic, Fix, Problem};
use crate::model::Field;
use crate::model::{Coded, Id, Refill, Value, key, kinds};
use crate::rules::Hook;

/// The lints that look at one record, and so also work on an incomplete adventure.
pub fn check_fields(lint: &Lint<'_>) {
    for id in lint.each(kinds::WEAPON | kinds::CREATURE) {
        check_penalties(lint, &AttackProfile::of(&lint.world, id));
    }
    for weapon in lint.each(kinds::WEAPON).filter(|&id| lint.world.get(id, key::MAX_AMMO_COUNT) > 0)
    {
        check_refill(lint, weapon);
        if lint.world.get(weapon, key::AMMO_RECOVERY_ODDS) == 100 {
            let message =
                format!("`{}` recovers every round, so its count never drops", lint.name(weapon));
            let help =
                "lower the odds; for a weapon that needs no ammunition, set max_ammo_count = 0";
            lint.warn(Problem::EndlessAmmo, weapon, &[Field::AMMO_RECOVERY_ODDS], message, help);
        }
    }
}

pub fn check_use(lint: &Lint<'_>) {
    let mut rooms: Vec<Id> = lint.each(kinds::ROOM).collect();
    let all_rooms_have_fixed_ranges =
        rooms.iter().all(|&room| !lint.scripts.may_change(room, &[Field::LENGTH]));
    // A room without ranges lets any weapon attack, so then no range is too long for the adventure.
    let all_rooms_have_fixed_ranges = all_rooms_have_fixed_ranges
        && rooms.iter().all(|&room| lint.world.features(room).has_ranges);
    rooms.sort_by_key(|&room| -lint.world.get(room, key::LENGTH));
    let longest = rooms.first().copied().filter(|_| all_rooms_have_fixed_ranges);
    for (id, _) in
        lint.model().iter().filter(|&(id, _)| lint.world.is(id, kinds::WEAPON | kinds::MONSTER))
    {
        let wielder =
            if lint.world.is(id, kinds::MONSTER) { Some(id) } else { lint.world.holder(id) };
        if !lint.is_template(id) && !wielder.is_some_and(|who| lint.is_template(who)) {
            check_range(lint, &AttackProfile::of(&lint.world, id), wielder, longest);
        }
    }
    lint.each_in_play(kinds::WEAPON).for_each(|weapon| check_loaded(lint, weapon));
}

fn check_penalties(lint: &Lint<'_>, attack: &AttackProfile) {
    let bands = [
        (attack.fields.close, attack.bands[0], "nearer"),
        (attack.fields.far, attack.bands[2], "farther"),
    ];
    for (fields, _, side) in bands.into_iter().filter(|(_, band, _)| band.is_some()) {
        for field in fields {
            let (what, meant, help) = match lint.world.value(attack.id, field) {
                Value::Int(odds @ 1..) => (
                    "hits more often",
                    Some((-odds).to_string()),
                    format!("a penalty is negative: {} = -{odds}", field.name()),
                ),
                Value::Number(times) if times > 1.0 => (
                    "hits harder",
                    None,
                    "a multiplier below 1 is a penalty: 0.75 takes off a quarter".into(),
                ),
                _ => continue,
            };
            let message =
                format!("`{}` {what} when {side} than its optimal band", lint.name(attack.id));
            let span = lint.span(attack.id, &[field]);
            let is_literal = span.filter(|span| span.text().parse::<i64>().is_ok());
            let fix = is_literal.zip(meant).map(|(span, meant)| Fix::offered(span.clone(), meant));
            lint.report(
                &[attack.id],
                Diagnostic::new(Problem::PenaltyIsBonus, message, help).fixed_by(fix).at(span),
            );
        }
    }
}

fn check_refill(lint: &Lint<'_>, weapon: Id) {
    let most = lint.world.get(weapon, key::MAX_AMMO_COUNT);
    let code = lint.world.value(weapon, Field::AMMO_REFILL_CODE);
    let (why, field, help) = match Refill::of(&code) {
        Some(Refill::Half) if most < 2 => (
            format!("half of {most} rounds down to 0"),
            Field::MAX_AMMO_COUNT,
            "raise max_ammo_count to 2 or more",
        ),
        Some(Refill::Quarter) if most < 4 => (
            format!("a quarter of {most} rounds down to 0"),
            Field::MAX_AMMO_COUNT,
            "raise max_ammo_count to 4 or more",
        ),
        Some(Refill::Recovery) if lint.world.get(weapon, key::AMMO_RECOVERY_ODDS) == 0 => (
            "`recovery` finds no round at odds of 0".into(),
            Field::AMMO_RECOVERY_ODDS,
            "set ammo_recovery_odds",
        ),
        _ => return,
    };
    let message = format!("`{}` starts empty: {why}", lint.name(weapon));
    lint.warn(
        Problem::EmptyRefill,
        weapon,
        &[Field::AMMO_REFILL_CODE, field],
        message,
        format!("{help}, or use `full`"),
    );
}

fn check_loaded(lint: &Lint<'_>, weapon: Id) {
    let world = &lint.world;
    let is_empty = world.get(weapon, key::AMMO_REFILL_CODE) == Some(Refill::None)
        && world.get(weapon, key::MAX_AMMO_COUNT) > 0
        && world.get(weapon, key::AMMO_COUNT) == 0;
    // A script may fill it. The standard library's quivers, for one, load any weapon that fits.
    let may_be_filled = lint.scripts.may_change(weapon, &[Field::AMMO_COUNT])
        || lint.scripts.has_handler(Hook::Refill, [weapon])
        || lint.scripts.has_handler(Hook::Empty, [weapon]);
    if is_empty && !may_be_filled && lint.may_use_range(weapon) {
        let name = lint.name(weapon);
        let message = format!("`{name}` starts with no rounds, and no script gives it any");
        let help = format!(
            "raise ammo_count, choose another ammo_refill_code, or fill it in on(\"refill\", \"{name}\", …)"
        );
        lint.warn(
            Problem::NeverLoaded,
            weapon,
            &[Field::AMMO_COUNT, Field::AMMO_REFILL_CODE],
            message,
            help,
        );
    }
}

fn check_range(lint: &Lint<'_>, attack: &AttackProfile, wielder: Option<Id>, longest: Option<Id>) {
    let world = &lint.world;
    let is_short = |&room: &Id| {
        world.features(room).has_ranges && world.get(room, key::LENGTH) < attack.reach.optimal_min
    };
    let fixed_room =
        wielder.filter(|&who| lint.can_attack(who)).and_then(|who| lint.fixed_room(who));
    let Some(room) = longest.filter(is_short).or(fixed_room.filter(is_short)) else { return };
    if lint.scripts.may_change(world.original(attack.id), &attack.fields.ranges) {
        return;
    }
    let length = world.get(room, key::LENGTH);
    let (field, outcome, needed) = match attack.reach.min > length {
        true => (attack.fields.ranges[0], "can never attack", attack.reach.min),
        false => {
            (attack.fields.ranges[1], "is never in its optimal band", attack.reach.optimal_min)
        }
    };
    let name = lint.name(attack.id);
    let room_name = lint.name(room);
    let help = format!(
        "lower {} to {length} or less, or give `{room_name}` a greater `length`",
        field.name()
    );
    let limit = format!("its {} is {needed}", field.name());
    match wielder.filter(|_| longest.filter(is_short).is_none()) {
        None => {
            let message = format!(
                "`{name}` {outcome}: {limit}, and the longest room, `{room_name}`, is {length} varns"
            );
            lint.warn(
                Problem::RangeBeyondRoom,
                attack.id,
                &[field, Field::WEAPON_TYPE],
                message,
                help,
            );
        }
        Some(who) => {
            let subject = if who == attack.id {
                format!("`{name}`")
            } else {
                format!("`{name}`, which `{}` carries,", lint.name(who))
            };
            let message = format!(
                "{subject} {outcome} in `{room_name}`: {limit}, and the room is {length} varns"
            );
            let is_readied = world.readied(who) == Some(attack.id);
            let span = if is_readied {
                lint.span(who, &[Field::WEAPON])
            } else {
                lint.span(attack.id, &[field, Field::LOCATION])
            };
            lint.report(
                &[who, attack.id],
                Diagnostic::new(Problem::RangeBeyondRoom, message, help).at(span),
            );
        }
    }
}
