//! Wounds, healing and death. Every loss of health is a [`Harm`] given to [`deal`].

use super::resistance::{self, DamageType};
use super::{Blow, Cx, HandlerResult, Hook, Outcome, blow_report, items, score, stacks};
use crate::event::{One, Score};
use crate::format::Switch;
use crate::model::{Field, Id, Msg, Side, Value, key, kinds};
use crate::world::{Ending, World};

/// A loss of health that is about to happen.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub victim: Id,
    pub attacker: Option<Id>,
    pub cause: Cause,
    pub damage_type: Option<DamageType>,
    /// After armour, for the causes that armour stops, and before resistance.
    pub amount: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// A blow that has hit.
    Attack {
        blow: Blow,
        is_critical: bool,
    },
    /// A fumbled blow that has hit the one who struck it.
    Fumble {
        weapon: Id,
    },
    Spell(Id),
    /// Food or drink that `harms`.
    Poison,
    /// `combat.damage`.
    Script,
    /// A script has assigned a lower `health`. Unless that kills, it has no message and no event.
    Assignment,
}

impl Harm {
    /// The weapon, the spell, or the creature that struck with no weapon.
    fn source(&self) -> Option<Id> {
        match self.cause {
            Cause::Attack { blow, .. } => blow.weapon.or(self.attacker),
            Cause::Fumble { weapon: source } | Cause::Spell(source) => Some(source),
            Cause::Poison | Cause::Script | Cause::Assignment => None,
        }
    }
}

/// Adjusts, scores, announces and applies a harm, and returns what it came to. This is the only way to
/// lose health.
#[inline(always)]
pub fn deal(cx: &mut Cx<'_>, harm: Harm) -> Outcome<i32> {
    deal_with_extras(cx, harm, &[])
}

/// As [`deal`], with amounts of other types that arrive in the same moment.
#[inline(always)]
pub(super) fn deal_with_extras(
    cx: &mut Cx<'_>,
    mut harm: Harm,
    extras: &[(Option<DamageType>, i32)],
) -> Outcome<i32> {
    if cx.may_adjust_harm {
        harm.amount = adjust_all(cx, harm, extras)?;
    }
    score_harm(cx, &harm);
    if !cx.log.is_muted {
        announce_harm(cx, harm);
    }
    apply_harm(cx, &harm).map(|()| harm.amount)
}

#[inline(never)]
fn adjust_all(cx: &mut Cx<'_>, harm: Harm, extras: &[(Option<DamageType>, i32)]) -> Outcome<i32> {
    let mut total = 0_i32;
    for &(damage_type, amount) in [(harm.damage_type, harm.amount)].iter().chain(extras) {
        let times = resistance::product(cx.world, harm.victim, damage_type, harm.source());
        if let Some(name) = damage_type.filter(|_| amount > 0 && times != 1.0) {
            let victim = One(harm.victim);
            match times {
                0.0 => emit!(cx, Immune, victim, name.name(cx.world)),
                ..1.0 => emit!(cx, Resists, victim, name.name(cx.world)),
                _ => emit!(cx, Vulnerable, victim, name.name(cx.world)),
            }
        }
        let amount = resistance::scale(cx.world, amount, times);
        total = total.saturating_add(ask_scripts(cx, Harm { damage_type, amount, ..harm })?);
    }
    Ok(total)
}

/// Returns the amount as the `harm` handlers leave it.
pub fn ask_scripts(cx: &mut Cx<'_>, harm: Harm) -> Outcome<i32> {
    if !cx.has_handler(Hook::Harm) || harm.amount <= 0 || cx.world.health(harm.victim) == 0 {
        return Ok(harm.amount);
    }
    let cause = match harm.cause {
        Cause::Attack { .. } => "attack",
        Cause::Fumble { .. } => "fumble",
        Cause::Spell(_) => "spell",
        Cause::Poison => "poison",
        Cause::Script | Cause::Assignment => "script",
    };
    let source = |kinds| harm.source().filter(|&source| cx.world.is(source, kinds)).into();
    let damage_type = harm.damage_type.map(|damage_type| damage_type.name(cx.world));
    let fields = [
        harm.victim.into(),
        harm.attacker.into(),
        cause.into(),
        damage_type.into(),
        source(kinds::WEAPON),
        source(kinds::SPELL),
        harm.amount.into(),
    ];
    let answer = cx.ask(Hook::Harm, fields)?;
    Ok(answer
        .and_then(|event| event.get("amount").int())
        .map_or(harm.amount, |amount| amount.max(0)))
}

/// Who is reached by something that spreads `radius` varns around `centre`. Where there are no
/// distances, that is everyone on the centre's side.
pub fn creatures_around(world: &World, centre: Id, radius: i32) -> Vec<Id> {
    let has_ranges = world.features(centre).has_ranges;
    let is_reached = |&other: &Id| match has_ranges {
        true => world.distance(centre, other) <= radius,
        false => !world.is(centre, kinds::CREATURE) || world.side(other) == world.side(centre),
    };
    let present = world.room_of(centre).map_or(&[][..], |room| world.creatures(room));
    present.iter().copied().filter(|&other| world.health(other) > 0).filter(is_reached).collect()
}

/// Counts the damage for the simulator, which leaves out fumbles and poison.
#[inline(always)]
fn score_harm(cx: &mut Cx<'_>, harm: &Harm) {
    let &Harm { victim, attacker, amount, .. } = harm;
    match harm.cause {
        Cause::Attack { blow, .. } => cx.log.score(blow.score(Some(amount))),
        Cause::Spell(_) => {
            cx.log.score(Score::Spell { caster: attacker.unwrap_or(victim), damage: amount })
        }
        Cause::Script | Cause::Assignment => {
            let world = &*cx.world;
            let is_in_fight =
                world.together(victim, Id::PLAYER) && world.side(victim) != Side::Neutral;
            if amount > 0 && is_in_fight && world.health(victim) > 0 {
                cx.log.score(Score::ScriptDamage { attacker, victim, damage: amount });
            }
        }
        Cause::Fumble { .. } | Cause::Poison => {}
    }
}

/// Tells how much damage was done, for the causes that have a message with the amount.
#[inline(never)]
fn announce_harm(cx: &mut Cx<'_>, harm: Harm) {
    let victim = One(harm.victim);
    match harm.cause {
        Cause::Attack { blow, is_critical } => {
            let attacker = One(blow.attacker);
            if is_critical {
                emit!(cx, Critical, attacker);
            }
            let fact = if harm.amount == 0 {
                Msg::Absorbed
            } else {
                blow.weapon.map_or(Msg::HitUnarmed, |_| Msg::Hit)
            };
            blow_report::log(cx, &blow, fact, Some((harm.amount, is_critical)));
            match (harm.amount, blow.weapon) {
                (0, _) => emit!(cx, Absorbed, attacker, victim),
                (amount, Some(weapon)) => emit!(cx, Hit, attacker, victim, weapon, amount),
                (amount, None) => emit!(cx, HitUnarmed, attacker, victim, amount),
            }
        }
        Cause::Fumble { .. } => emit!(cx, HitSelf, victim, harm.amount),
        Cause::Spell(spell) => match cx.world.text(spell, key::NAME) {
            "blast" if harm.attacker == Some(Id::PLAYER) => emit!(cx, Blasted, victim, harm.amount),
            name => emit!(cx, SpellStrikes, name, victim, harm.amount),
        },
        Cause::Poison | Cause::Script | Cause::Assignment => {}
    }
}

#[inline(always)]
fn apply_harm(cx: &mut Cx<'_>, harm: &Harm) -> Outcome {
    let &Harm { victim, attacker, cause, amount, .. } = harm;
    let health = cx.world.health(victim);
    if amount <= 0 || health <= 0 {
        return Ok(());
    }
    if amount >= health {
        return apply_lethal_harm(cx, victim, attacker, amount);
    }
    cx.world.add(victim, key::WOUNDS, amount);
    if matches!(cause, Cause::Assignment) {
        return Ok(());
    }
    emit!(cx, Condition, One(victim), condition_words(cx.world, victim));
    cx.raise(Hook::Wounded, move |world| {
        [victim.into(), attacker.into(), amount.into(), world.room_of(victim).into()]
    })
    .map(drop)
}

/// Kills the victim or one of its group, unless a script spares it.
#[inline(never)]
fn apply_lethal_harm(cx: &mut Cx<'_>, victim: Id, attacker: Option<Id>, amount: i32) -> Outcome {
    let room = cx.world.room_of(victim);
    if cx.world.members(victim) > 1 {
        emit!(cx, Died, One(victim));
        remove_members(cx, victim, 1);
        cx.raise(Hook::MemberDeath, |world| {
            [victim.into(), attacker.into(), room.into(), world.members(victim).into()]
        })?;
    } else {
        cx.world.add(victim, key::WOUNDS, cx.world.health(victim) - 1);
        let who = |_: &World| [victim.into(), attacker.into(), room.into()];
        if cx.raise(Hook::BeforeDeath, who)? == HandlerResult::Proceed {
            if cx.world.health(victim) > 0 {
                let position = cx.world.position(victim);
                die(cx, victim);
                cx.raise(Hook::Death, who)?;
                if cx.world.get(victim, key::GOLD) > 0 {
                    stacks::spill_purse(cx, victim, room, position);
                }
                score::award_for(cx, victim);
            }
            return Ok(());
        }
    }
    cx.raise(Hook::Wounded, |_| [victim.into(), attacker.into(), amount.into(), room.into()])
        .map(drop)
}

/// Raises the event that follows a blow or a spell. If that has killed `victim`, what the handlers say is told first.
#[inline(never)]
pub(super) fn raise_about(
    cx: &mut Cx<'_>,
    hook: Hook,
    victim: Id,
    fields: impl IntoIterator<Item = Value>,
) -> Outcome {
    let first = cx.log.events.len();
    cx.raise(hook, |_| fields)?;
    if cx.world.model.format.has(Switch::FightsInProse) {
        cx.log.move_before_death(victim, first);
    }
    Ok(())
}

/// Heals someone who is alive, and returns the wounds removed.
pub fn heal(cx: &mut Cx<'_>, who: Id, amount: i32) -> i32 {
    let health = cx.world.health(who);
    let wounds = if health == 0 { 0 } else { cx.world.hardiness(who) - health };
    let healed = amount.clamp(0, wounds);
    if healed > 0 {
        cx.world.set(who, key::WOUNDS, wounds - healed);
        emit!(cx, Healed, One(who), healed, condition_words(cx.world, who));
    }
    healed
}

/// Removes members from a group. Its wounds are cleared, since they were a removed member's.
pub(super) fn remove_members(cx: &mut Cx<'_>, group: Id, lost: i32) {
    cx.world.add(group, key::COUNT, -lost);
    cx.world.set(group, key::WOUNDS, 0);
    cx.world.set(group, key::THINNED, true);
}

fn die(cx: &mut Cx<'_>, victim: Id) {
    cx.world.add(victim, key::WOUNDS, 1);
    cx.world.set(victim, key::DEAD, true);
    if victim == Id::PLAYER {
        emit!(cx, PlayerDied);
        cx.world.progress.ending.get_or_insert(Ending::Lost);
        return;
    }
    emit!(cx, Died, victim);
    while let Some(&item) = cx.world.items(victim).first() {
        items::set_down(cx, item, victim);
    }
    if let Some(body) = cx.world.get(victim, key::BODY) {
        // Monsters that are `like` each other share one record for a body.
        let body = if cx.world.has(body, Field::LOCATION) { cx.world.create(body) } else { body };
        items::set_down(cx, body, victim);
    }
    cx.world.relocate(victim, None);
}

/// Returns the message that says how hurt someone looks.
pub fn condition_words(world: &World, who: Id) -> Msg {
    use Msg::*;
    [Unhurt, Scratched, Hurt, Wounded, BadlyWounded, NearDeath][world.condition(who)]
}
