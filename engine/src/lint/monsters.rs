//! Monsters whose tactics cannot work.

use super::attack_profile::AttackProfile;
use super::{Lint, Reachability};
use crate::diagnostic::Problem;
use crate::dice::round;
use crate::format::Switch;
use crate::model::defaults::battlefield_position;
use crate::model::exit::resolve_position;
use crate::model::{
    Coded, Features, Field, FocusCode, Id, NamedPosition, RearmCode, TravelCode, key, kinds,
};

const TRAVEL: [Field; 6] = [
    Field::TRAVEL_CODE,
    Field::TRAVEL_TURNS,
    Field::TRAVEL_ODDS,
    Field::MAX_TRAVEL_RANGE,
    Field::MIN_TRAVEL_RANGE,
    Field::FOCUS_CODE,
];

/// The lints that look at one record, and so also work on an incomplete adventure.
pub fn check_codes(lint: &Lint<'_>) {
    for who in lint.each_in_play(kinds::MONSTER).filter(|&who| lint.may_use_range(who)) {
        check_focus(lint, who);
    }
}

pub fn check_fights(lint: &Lint<'_>, reachable: &Reachability) {
    for who in lint
        .each_in_play(kinds::MONSTER)
        .filter(|&who| lint.may_use_range(who) && lint.can_attack(who))
    {
        // A plan replaces the monster's tactic codes, so they are not checked.
        if lint.world.has(who, Field::PLAN) {
            continue;
        }
        if !lint.scripts.may_change(who, &[Field::WEAPON, Field::REARM_CODE]) {
            check_spares(lint, who);
        }
        let is_caster = lint.world.fight_data(who).derived.traits.has_spells;
        if lint.may_be_enemy(who) && !is_caster && !lint.scripts.may_change(who, &TRAVEL) {
            check_reach(lint, reachable, who);
            check_chase(lint, who);
        }
    }
}

fn check_focus(lint: &Lint<'_>, who: Id) {
    let world = &lint.world;
    let name = lint.name(who);
    let odds = world.get(who, key::FOCUS_ODDS);
    match world.get(who, key::FOCUS_CODE) {
        Some(FocusCode::None) if !lint.scripts.may_change(who, &[Field::FOCUS_CODE]) => {
            let travel = world.value(who, Field::TRAVEL_CODE);
            let travels = lint.is_written(who, Field::TRAVEL_CODE)
                && TravelCode::of(&travel) != Some(TravelCode::None);
            let rearms = world.get(who, key::REARM_CODE) == Some(RearmCode::BestForRange);
            for (field, never) in [
                (Field::TRAVEL_CODE, travels.then_some("moves")),
                (Field::REARM_CODE, rearms.then_some("changes weapon")),
            ] {
                let Some(never) = never else { continue };
                let code = world.value(who, field).show(&world.directory);
                let message = format!(
                    "`{name}` never {never}: `{code}` goes by its focus, and its focus_code is `none`"
                );
                let help = format!(
                    "give it a focus_code such as `closest`, or make its {} `none`",
                    field.name()
                );
                lint.warn(Problem::NeedsFocus, who, &[field, Field::FOCUS_CODE], message, help);
            }
        }
        // These codes pick the same target every time, so the monster cannot switch back and forth.
        Some(FocusCode::None | FocusCode::Weakest | FocusCode::Strongest) | None => {}
        Some(_) if world.get(who, key::FOCUS_TURNS) == 1 && odds > 50 => {
            let message = format!(
                "`{name}` picks its target afresh on {odds}% of its turns, and may dither between two"
            );
            let help = "raise focus_turns (the default is 5), or lower focus_odds (30)";
            lint.warn(
                Problem::RestlessFocus,
                who,
                &[Field::FOCUS_TURNS, Field::FOCUS_ODDS],
                message,
                help,
            );
        }
        Some(_) => {}
    }
}

fn check_spares(lint: &Lint<'_>, who: Id) {
    let world = &lint.world;
    let name = lint.name(who);
    let readied = world.readied(who);
    let code = world.get(who, key::REARM_CODE);
    let floor = world.room_of(who).map_or(&[][..], |room| world.items(room));
    let is_spare = |&&item: &&Id| world.is(item, kinds::WEAPON) && Some(item) != readied;
    let carried = || world.items(who).iter().filter(is_spare);
    let is_sidearm = |&weapon: &Id| world.reach(who, Some(weapon)).min <= 1;
    let attack = AttackProfile::readied_by(world, who);
    let has_floor_weapon = || floor.iter().any(|item| is_spare(&item));
    let may_switch_weapon = code.is_some_and(|code| code != RearmCode::None);
    let stays_unarmed = readied.is_none() && !world.model.format.has(Switch::UnarmedFetchWeapons);
    if may_switch_weapon && (stays_unarmed || carried().next().is_none() && !has_floor_weapon()) {
        // Only enemies are reported, since the player can give a companion another weapon.
        if lint.may_be_enemy(who) && !lint.scripts.uses(who) {
            let code = world.value(who, Field::REARM_CODE).show(&world.directory);
            let (has, help) = match readied {
                Some(_) => (
                    "only one weapon",
                    format!("give another weapon location = \"{name}\", or remove rearm_code"),
                ),
                None => {
                    ("no weapon readied", "name one in its `weapon`, or remove rearm_code".into())
                }
            };
            let message = format!("`{name}` has {has}, so `{code}` has nothing to choose between");
            lint.warn(Problem::NothingToRearm, who, &[Field::REARM_CODE], message, help);
        }
    } else if attack.reach.min > 1 && code.is_some() && lint.may_be_enemy(who) {
        let draws = matches!(code, Some(RearmCode::BestForRange | RearmCode::Random));
        let help = match carried().find(|weapon| is_sidearm(weapon)) {
            _ if readied.is_none() => {
                "lower natural_min_range, or give it a bow and a blade instead".into()
            }
            Some(_) if draws || world.members(who) > 1 => return,
            Some(&spare) => format!(
                "set rearm_code = \"best_for_range\", so that it draws `{}`",
                lint.name(spare)
            ),
            None if draws && floor.iter().filter(is_spare).any(is_sidearm) => return,
            None => format!(
                "give a blade location = \"{name}\", and set rearm_code = \"best_for_range\""
            ),
        };
        let fault = match world.model.format.has(Switch::CorneredFightBack) {
            true => "has no weapon for",
            false => "cannot attack",
        };
        let message = format!("`{name}` {fault} anyone nearer than {} varns", attack.reach.min);
        lint.warn(
            Problem::NoSidearm,
            who,
            &[Field::WEAPON, Field::NATURAL_MIN_RANGE],
            message,
            help,
        );
    }
}

/// The field that stops the monster from ever moving, and a phrase about it for the message.
fn why_immobile(lint: &Lint<'_>, who: Id, features: Features) -> Option<(Field, String)> {
    let world = &lint.world;
    let is_zero = |field| world.value(who, field).int() == Some(0);
    let field = match () {
        () if world.get(who, key::TRAVEL_CODE) == Some(TravelCode::None) => Field::TRAVEL_CODE,
        () if is_zero(Field::TRAVEL_TURNS) => Field::TRAVEL_TURNS,
        () if is_zero(Field::TRAVEL_ODDS) => Field::TRAVEL_ODDS,
        () if is_zero(Field::MAX_TRAVEL_RANGE) && features.has_travel_ranges => {
            Field::MAX_TRAVEL_RANGE
        }
        () => return None,
    };
    Some((
        field,
        format!("its {} is {}", field.name(), world.value(who, field).show(&world.directory)),
    ))
}

fn check_reach(lint: &Lint<'_>, reachable: &Reachability, who: Id) {
    let world = &lint.world;
    let name = lint.name(who);
    let Some(room) =
        lint.fixed_room(who).filter(|&room| world.get(who, key::LOCATION) == Some(room))
    else {
        return;
    };
    let features = world.features(room);
    let length = world.get(room, key::LENGTH);
    let attack = AttackProfile::readied_by(world, who);
    if features.has_battlefield && attack.reach.max == 0 {
        let message = format!(
            "`{name}` can never attack: its range ends at 0, and on a battlefield opponents keep 1 m apart"
        );
        let help = format!("raise {} to 1", attack.fields.ranges[3].name());
        return lint.warn(
            Problem::CannotAttack,
            who,
            &[Field::WEAPON, Field::NATURAL_MAX_RANGE],
            message,
            help,
        );
    }
    let Some((field, why)) = why_immobile(lint, who, features) else { return };
    // Setting both codes to `none` is how an author declares an ambusher, such as a mimic.
    let is_ambusher =
        field == Field::TRAVEL_CODE && world.get(who, key::FOCUS_CODE) == Some(FocusCode::None);
    if is_ambusher
        || lint.scripts.may_change(who, &[Field::POSITION])
        || lint.scripts.may_change(Id::PLAYER, &[Field::POSITION])
    {
        return;
    }
    let place = |position: &crate::model::Value, is_enemy| match NamedPosition::of(position) {
        Some(NamedPosition::Random) => None,
        _ if position.is_nil() && features.has_battlefield => {
            Some(battlefield_position(is_enemy, length))
        }
        _ => Some(resolve_position(position, length)),
    };
    let own = if lint.is_written(who, Field::POSITION) || !features.has_battlefield {
        &world.value(who, Field::POSITION)
    } else {
        &crate::model::NIL
    };
    let distances: Option<Vec<i32>> = reachable
        .arrivals(room)
        .iter()
        .map(|arrival| Some((place(arrival, false)? - place(own, true)?).abs()))
        .collect();
    let may_rearm = world.get(who, key::REARM_CODE) != Some(RearmCode::None);
    let spares =
        world.items(who).iter().filter(|&&item| may_rearm && world.is(item, kinds::WEAPON));
    let reaches: Vec<_> =
        spares.map(|&weapon| world.reach(who, Some(weapon))).chain([attack.reach]).collect();
    let is_out_of_range = |&distance: &i32| reaches.iter().all(|reach| !reach.allows(distance));
    let Some(distance) = distances
        .filter(|all| all.iter().all(is_out_of_range))
        .and_then(|all| all.into_iter().min())
    else {
        return;
    };
    let message = format!(
        "`{name}` never moves, since {why}, and the player arrives {distance} varns away, outside its range of {} to {}",
        attack.reach.min, attack.reach.max
    );
    let help = "let it travel, or move it or extend its range; if it is meant to lie in wait, make both travel_code and focus_code `none`";
    lint.warn(Problem::CannotAttack, who, &[field], message, help);
}

fn check_chase(lint: &Lint<'_>, who: Id) {
    let world = &lint.world;
    let Some(room) = lint.fixed_room(who).filter(|&room| world.features(room).has_travel_ranges)
    else {
        return;
    };
    let keeps_away = match world.get(who, key::TRAVEL_CODE) {
        Some(TravelCode::Open) => true,
        Some(TravelCode::Maintain) => AttackProfile::readied_by(world, who).reach.optimal_min > 1,
        _ => false,
    };
    let has_focus = world.get(who, key::FOCUS_CODE) != Some(FocusCode::None);
    let moves_every_turn = world.travel_odds(who) == 100 && world.get(who, key::TRAVEL_TURNS) == 1;
    let least = world.get(who, key::MIN_TRAVEL_RANGE);
    let most = world.get(who, key::MAX_TRAVEL_RANGE);
    let pace = world.player_travel();
    // In a shorter room, a player in the middle can step and strike to either end in one turn.
    let has_space = world.get(room, key::LENGTH) > 2 * round(pace, 5).max(1);
    if keeps_away && has_focus && moves_every_turn && least + most >= 2 * pace && has_space {
        let message = format!(
            "the player cannot catch `{}`: it moves {least} to {most} varns on every turn, to the player's {pace}, and wraps around when cornered",
            lint.name(who)
        );
        let help = "lower travel_odds, to 70 for instance, so that it sometimes stands";
        lint.warn(
            Problem::EndlessChase,
            who,
            &[Field::TRAVEL_ODDS, Field::MAX_TRAVEL_RANGE],
            message,
            help,
        );
    }
}
