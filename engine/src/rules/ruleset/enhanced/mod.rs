//! The enhanced model: the classic round, with positions, ranges, parry and monsters' tactics.

mod advance;
mod travel;

use self::travel::Travel;
use super::Rules;
use super::classic::Classic;
use crate::dice::{Stream, round};
use crate::format::Switch;
use crate::model::{FieldKey, FieldType, Id, Ruleset, key};
use crate::rules::monster::{self, cornered, focus, parry, rearm, targets, took_turn};
use crate::rules::{Action, Attempt, Blow, Cx, Outcome, action, pick, special, with_dice};
use crate::world::{Band, World, space};

/// The percentage of blows that go to a monster's focus, when that is in its optimal band.
const FOCUS_PREFERENCE: i32 = 66;

pub struct Enhanced;

impl Rules for Enhanced {
    #[inline]
    fn after_player_turn(cx: &mut Cx<'_>, fight_just_began: bool) -> Outcome {
        Classic::after_player_turn(cx, fight_just_began)
    }

    /// Parry, a lost weapon, focus, rearming, a special move, travel and the attack, until one takes the turn.
    #[inline(never)]
    fn monster_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
        if parry::reconsider(cx, who)?
            || !monster::is_fighting(cx, who)
            || rearm::recover_weapon(cx, who)?
            || !monster::is_fighting(cx, who)
        {
            return Ok(());
        }
        focus::reconsider(cx, who)?;
        if !monster::is_fighting(cx, who)
            || rearm::reconsider_weapon(cx, who)?
            || !monster::is_fighting(cx, who)
        {
            return Ok(());
        }
        if special::has_moves(cx, who)
            && let Some(special) = special::choose(cx, who, focus::current(cx, who))?
            && took_turn(action::perform(cx, who, &special))?
        {
            return Ok(());
        }
        let weapon = cornered::weapon_to_use(cx, who);
        let is_cornered = weapon != cx.world.readied(who);
        match travel::reconsider_position(cx, who, weapon)? {
            Travel::TookTurn => Ok(()),
            _ if is_cornered => targets::strike_unarmed(cx, who, None),
            Travel::ShortStep => targets::strike_with_all_members(cx, who, None),
            Travel::FailedRoll if cx.world.model.format.has(Switch::FailedTravelIdles) => {
                targets::strike_with_all_members(cx, who, None)
            }
            Travel::FailedRoll | Travel::Stayed => advance::step_back_and_attack(cx, who),
        }
    }

    fn move_in_room(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
        advance::approach_or_retreat(cx, actor, action)
    }

    fn walk_up_to(world: &mut World, actor: Id, thing: Id) {
        world.set(actor, key::POSITION, world.position(thing).min(world.length_around(actor)));
    }

    /// Chosen afresh for each blow, in tiers: its focus, anyone in the optimal band, anyone in range.
    #[inline(always)]
    fn choose_target(cx: &mut Cx<'_>, who: Id, weapon: Option<Id>, _: Option<Id>) -> Option<Id> {
        let is_optimal =
            |&other: &Id| Self::measure(cx.world, who, other, weapon).1 == Band::Optimal;
        let focus = focus::current(cx, who).filter(is_optimal);
        let (tier, target) = match focus {
            Some(_) if cx.dice().percent() <= FOCUS_PREFERENCE => (1, focus),
            _ => with_dice(cx.world, |world, dice| pick_in_range(world, dice, who, weapon)),
        };
        match target {
            Some(target) => emit!(cx, TraceTier, who, target, tier),
            None => emit!(cx, TraceIdles, who),
        }
        target
    }

    #[inline(always)]
    fn measure(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> (i32, Band) {
        let distance = world.distance(attacker, defender);
        (distance, world.reach(attacker, weapon).band(distance))
    }

    /// Each side's parry scales the odds, by 1.2 at parry 0 down to 0.8 at parry 100.
    #[inline]
    fn scale_odds(world: &World, blow: &Blow, odds: i32, step: &mut impl FnMut(&str, i32)) -> i32 {
        let openness = |who| 300 - world.get(who, key::PARRY);
        let odds = round(odds * openness(blow.attacker) * openness(blow.defender), 62_500);
        step("parry", odds);
        let least = world.get(Id::ADVENTURE, key::MIN_ODDS);
        if odds < least {
            step("floor", least);
        }
        odds.max(least)
    }

    #[inline(always)]
    fn odds_modifiers(world: &World, blow: &Blow, mut apply: impl FnMut(&'static str, i32)) {
        let &Blow { attacker, defender, .. } = blow;
        apply("range", range_odds(world, blow));
        let has_walls = space::has_open_space(world, attacker);
        if has_walls {
            apply("walls", space::wall_odds(world, attacker));
        }
        if Ruleset::for_turn(world, defender).is_from_behind(world, blow)
            || has_walls && space::is_surrounded(world, defender)
        {
            apply("flanked", world.get(Id::ADVENTURE, key::FLANK_ODDS));
        }
        if let defending @ 1.. = world.get(defender, key::DEFENDING) {
            apply("defending", -defending);
        }
    }

    #[inline]
    fn range_multiplier(world: &World, blow: &Blow) -> Option<f64> {
        Some(match blow.band {
            Band::Close => weapon_field(world, blow, key::CLOSE_DAMAGE, key::NATURAL_CLOSE_DAMAGE),
            Band::Far => weapon_field(world, blow, key::FAR_DAMAGE, key::NATURAL_FAR_DAMAGE),
            _ => 1.0,
        })
    }
}

/// Anyone in the optimal band, or else anyone in range, with the number of that tier.
#[inline(never)]
fn pick_in_range(
    world: &World,
    dice: &mut Stream,
    who: Id,
    weapon: Option<Id>,
) -> (i32, Option<Id>) {
    let reach = world.reach(who, weapon);
    let position = world.position(who);
    let band = |other| reach.band((world.position(other) - position).abs());
    match pick(dice, world.opponents(who).filter(|&other| band(other) == Band::Optimal)) {
        None => (
            3,
            pick(
                dice,
                world
                    .opponents(who)
                    .filter(|&other| matches!(band(other), Band::Close | Band::Far)),
            ),
        ),
        target => (2, target),
    }
}

#[inline]
fn range_odds(world: &World, blow: &Blow) -> i32 {
    match blow.band {
        Band::Close => weapon_field(world, blow, key::CLOSE_ODDS, key::NATURAL_CLOSE_ODDS),
        Band::Far => weapon_field(world, blow, key::FAR_ODDS, key::NATURAL_FAR_ODDS),
        _ => 0,
    }
}

/// A field of the blow's weapon, or with none the attacker's `natural` counterpart of it.
fn weapon_field<'w, T: FieldType>(
    world: &'w World,
    blow: &Blow,
    key: FieldKey<T>,
    natural: FieldKey<T>,
) -> T::Read<'w> {
    match blow.weapon {
        Some(weapon) => world.get(weapon, key),
        None => world.get(blow.attacker, natural),
    }
}
