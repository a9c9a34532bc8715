//! The combat primitives, which are the ones that the engine itself uses.

use mlua::Value as LuaValue;

use super::{Arguments, Function, Returned, When, lua_values, no_values};
use crate::load::check_value;
use crate::model::field::Type;
use crate::model::{Field, Id, Kind, Value, kinds};
use crate::narrate::Narrator;
use crate::rules::resistance::DamageType;
use crate::rules::{Action, Cause, Harm, Stop, Verb, action, aim, harm, odds};
use crate::script::{Script, budget, convert, handle};
use crate::world::{Gait, battlefield, bonuses, space};

const WHO: (&str, &str) = ("who", "string|varn.Creature");
const ATTACKER: (&str, &str) = ("attacker", "string|varn.Creature");
const DEFENDER: (&str, &str) = ("defender", "string|varn.Creature");
const MOVE: Function = Function {
    params: &[WHO, ("target", "string|varn.Thing"), ("varns?", "number")],
    returns: &["boolean", "string?"],
    ..Function::BLANK
};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "combat.odds",
        params: &[ATTACKER, DEFENDER],
        returns: &["integer?", "{ name: string, change: integer, odds: integer }[]|string"],
        when: When::Asking,
        meaning: "The chance to hit and its steps, each with a `name`, its `change` and the `odds` after it. Or nil, and why the attack cannot be made.",
        run: odds,
        ..Function::BLANK
    },
    Function {
        name: "combat.distance",
        params: &[("a", "string|varn.Thing"), ("b", "string|varn.Thing")],
        returns: &["integer?"],
        when: When::Asking,
        meaning: "The varns between two things, or nil if they are not in one room.",
        run: distance,
        ..Function::BLANK
    },
    Function {
        name: "combat.enemies",
        params: &[WHO],
        returns: &["varn.Creature[]"],
        when: When::Asking,
        meaning: "Its living opponents in the room, in definition order.",
        run: |script, args| {
            list_creatures(script, args, |world, who| world.opponents(who).collect())
        },
        ..Function::BLANK
    },
    Function {
        name: "combat.allies",
        params: &[WHO],
        returns: &["varn.Creature[]"],
        when: When::Asking,
        meaning: "The others on its side in the room.",
        run: |script, args| list_creatures(script, args, |world, who| world.allies(who).collect()),
        ..Function::BLANK
    },
    Function {
        name: "combat.walls",
        params: &[WHO],
        returns: &["integer"],
        when: When::Asking,
        meaning: "How many of the eight cells around it are wall. They only cost anything with `open_space`.",
        run: walls,
        ..Function::BLANK
    },
    Function {
        name: "combat.move_cost",
        params: &[WHO, ("metres", "number"), ("gait?", "\"advance\"|\"retreat\"")],
        returns: &["number"],
        when: When::Asking,
        meaning: "The AP that such a move would cost it under `tactical`.",
        run: move_cost,
        ..Function::BLANK
    },
    Function {
        name: "combat.round",
        returns: &["integer"],
        when: When::Asking,
        meaning: "The present fight's round, from 1; 0 when none has begun.",
        run: |script, _| {
            let world = script.world();
            lua_values(
                script,
                world.progress.round.max(world.has(Id::PLAYER, Field::FIGHTING_IN).into()),
            )
        },
        ..Function::BLANK
    },
    Function {
        name: "combat.skip_round",
        meaning: "No monster acts after the player's present turn or, if that has ended, after the next. Timers and `turn` handlers still run.",
        run: |script, _| {
            script.world_mut().progress.skips_round = true;
            super::no_values()
        },
        ..Function::BLANK
    },
    Function {
        name: "combat.attack",
        params: &[ATTACKER, DEFENDER],
        returns: &["boolean", "string?"],
        meaning: "An attack with the readied weapon, with all its rolls and events. Gives `true` if it was made, hit or miss, or `false` and the reason.",
        run: |script, args| {
            attempt(
                script,
                args.record(0, kinds::CREATURE)?,
                Action::at(Verb::Attack, args.record(1, kinds::THING)?),
            )
        },
        ..Function::BLANK
    },
    Function {
        name: "combat.damage",
        params: &[
            WHO,
            ("amount", "number"),
            ("attacker?", "string|varn.Creature"),
            ("type?", "string"),
        ],
        meaning: "Wounds someone, whatever their armour. It can kill. With a type of damage, `damage_taken` counts.",
        run: damage,
        ..Function::BLANK
    },
    Function {
        name: "combat.damage_area",
        params: &[
            ("centre", "string|varn.Thing"),
            ("radius", "number"),
            ("amount", "number"),
            ("attacker?", "string|varn.Creature"),
            ("type?", "string"),
        ],
        returns: &["varn.Creature[]"],
        meaning: "The same, for all but the attacker within `radius` varns of `centre`, and for each member of a group. Under `classic` it reaches a creature's side, or all around a thing. Gives whom it reached.",
        run: damage_area,
        ..Function::BLANK
    },
    Function {
        name: "combat.stat",
        params: &[WHO, ("field", "string")],
        returns: &["integer"],
        when: When::Asking,
        meaning: "A whole-number field with all its `bonuses` added. An empty one counts as 0.",
        run: stat,
        ..Function::BLANK
    },
    Function {
        name: "game.spell",
        params: &[("id", "string")],
        returns: &["varn.Spell"],
        when: When::Always,
        meaning: "A spell's handle. Spells have ids of their own, outside `world`.",
        run: |script, args| {
            lua_values(
                script,
                handle::of(
                    script,
                    handle::id_named(script, &Kind::Spell.full_id(&args.text(0)?))?,
                )?,
            )
        },
        ..Function::BLANK
    },
    Function {
        name: "combat.heal",
        params: &[WHO, ("amount", "number")],
        returns: &["integer"],
        meaning: "Removes wounds from the living, and gives how many.",
        run: heal,
        ..Function::BLANK
    },
    Function {
        name: "combat.approach",
        meaning: "Moves toward a target, within the mover's travel range. Gives `true`, or `false` and the reason.",
        run: |script, args| move_creature(script, args, Verb::Approach),
        ..MOVE
    },
    Function {
        name: "combat.retreat",
        meaning: "Moves away from a target, and stops at the wall.",
        run: |script, args| move_creature(script, args, Verb::Retreat),
        ..MOVE
    },
    Function {
        name: "combat.ready",
        params: &[WHO, ("weapon", "string|varn.Weapon")],
        returns: &["boolean", "string?"],
        meaning: "Readies a loaded weapon that is carried or in reach. Gives `true`, or `false` and the reason.",
        run: |script, args| {
            attempt(
                script,
                args.record(0, kinds::CREATURE)?,
                Action::on(Verb::Ready, args.record(1, kinds::WEAPON)?),
            )
        },
        ..Function::BLANK
    },
];

/// Performs an action for a script, which is never asked to confirm.
pub(super) fn attempt(script: &Script, actor: Id, action: Action) -> Returned {
    script.spend(20 * budget::CALL)?;
    match script.with_rules(|cx| action::perform(cx, actor, &Action { confirmed: true, ..action }))
    {
        Ok(_) => lua_values(script, true),
        Err(stop) => lua_values(script, (false, refusal_text(script, stop)?)),
    }
}

fn refusal_text(script: &Script, stop: Stop) -> mlua::Result<String> {
    match stop {
        Stop::Refused(fact) | Stop::Confirm(fact) | Stop::GiveUp(fact, _) => {
            Ok(Narrator::new(&script.world()).fact(&fact))
        }
        Stop::Cancelled => Ok("It was cancelled.".into()),
        Stop::Fault(fault) => Err(mlua::Error::external(fault)),
    }
}

fn odds(script: &Script, args: &Arguments<'_>) -> Returned {
    let attacker = args.record(0, kinds::CREATURE)?;
    let defender = args.record(1, kinds::CREATURE)?;
    script.spend(20 * budget::CALL)?;
    let planned = script.with_rules(|cx| {
        let blow = aim(cx.world, attacker, defender, cx.world.readied(attacker))?;
        Ok(odds::steps(cx, &blow)?)
    });
    match planned {
        Ok((chance, steps)) => {
            let step = |step: crate::rules::Step| {
                Value::record([
                    ("name", step.name.into()),
                    ("change", step.change.into()),
                    ("odds", step.odds.into()),
                ])
            };
            lua_values(
                script,
                (chance, convert::to_lua(script, &Value::list(steps.into_iter().map(step)))?),
            )
        }
        Err(stop) => lua_values(script, (LuaValue::Nil, refusal_text(script, stop)?)),
    }
}

fn distance(script: &Script, args: &Arguments<'_>) -> Returned {
    let a = args.record(0, kinds::THING)?;
    let b = args.record(1, kinds::THING)?;
    let world = script.world();
    let share_a_room = world.room_of(a).is_some() && world.room_of(a) == world.room_of(b);
    lua_values(script, share_a_room.then(|| world.distance(a, b)))
}

fn walls(script: &Script, args: &Arguments<'_>) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let walls = space::walls_beside(&script.world(), who);
    lua_values(script, walls)
}

fn move_cost(script: &Script, args: &Arguments<'_>) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let metres = args.number(1)?;
    let gait = match args.optional(2, |index| args.text(index))?.as_deref() {
        None | Some("advance") => Gait::Advance,
        Some("retreat") => Gait::Retreat,
        Some(_) => return Err(args.type_error(2, "\"advance\" or \"retreat\"")),
    };
    let cost = battlefield::pace(&script.world(), who).cost(metres, gait);
    lua_values(script, cost.points())
}

fn list_creatures(
    script: &Script,
    args: &Arguments<'_>,
    list: fn(&crate::world::World, Id) -> Vec<Id>,
) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let others = list(&script.world(), who);
    script.spend(others.len() as i64)?;
    lua_values(script, convert::to_lua(script, &Value::list(others.into_iter().map(Value::from)))?)
}

fn damage_type(
    script: &Script,
    args: &Arguments<'_>,
    index: usize,
) -> mlua::Result<Option<DamageType>> {
    let Some(name) = args.optional(index, |index| args.text(index))? else { return Ok(None) };
    let world = script.world();
    let checked = check_value(
        &world.directory,
        &world.model.tactics,
        ("type", Type::DamageType),
        &name.into(),
    )
    .map_err(mlua::Error::external)?;
    Ok(checked.str().and_then(|name| DamageType::named(&world, name)))
}

fn damage_area(script: &Script, args: &Arguments<'_>) -> Returned {
    let centre = args.record(0, kinds::THING)?;
    let radius = args.number(1)?;
    let amount = args.number(2)?;
    let attacker = args.optional(3, |index| args.record(index, kinds::CREATURE))?;
    let damage_type = damage_type(script, args, 4)?;
    let mut reached = harm::creatures_around(&script.world(), centre, radius);
    reached.retain(|&victim| Some(victim) != attacker);
    for &victim in &reached {
        let members = script.world().members(victim);
        script.spend(i64::from(members) * budget::CALL)?;
        let harm = Harm { victim, attacker, cause: Cause::Script, damage_type, amount };
        script
            .with_rules(|cx| (0..members).try_for_each(|_| harm::deal(cx, harm).map(drop)))
            .map_err(mlua::Error::external)?;
    }
    lua_values(script, convert::to_lua(script, &Value::list(reached.into_iter().map(Value::from)))?)
}

fn stat(script: &Script, args: &Arguments<'_>) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let name = args.text(1)?;
    let kind = handle::kind_of(script, who)?;
    let field = handle::public_field(script, kind, &name)
        .ok_or_else(|| handle::no_such_field(script, kind, &name))?;
    let world = script.world();
    if !matches!(world.schema().spec(field).ty, Type::Int(..)) {
        return Err(args.type_error(1, "the name of a field that holds a whole number"));
    }
    let value = match field {
        Field::AGILITY => world.agility(who),
        Field::ARMOR => world.armor(who),
        Field::ATTACKS => world.attacks(who),
        Field::POWER => battlefield::power(&world, who),
        Field::FINESSE => battlefield::finesse(&world, who),
        _ => bonuses::added_to(&world, who, field, world.value(who, field).int().unwrap_or(0)),
    };
    lua_values(script, value)
}

fn damage(script: &Script, args: &Arguments<'_>) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let amount = args.number(1)?;
    let attacker = args.optional(2, |index| args.record(index, kinds::CREATURE))?;
    let harm = Harm {
        victim: who,
        attacker,
        cause: Cause::Script,
        damage_type: damage_type(script, args, 3)?,
        amount,
    };
    script.with_rules(|cx| harm::deal(cx, harm)).map_err(mlua::Error::external)?;
    no_values()
}

fn heal(script: &Script, args: &Arguments<'_>) -> Returned {
    let who = args.record(0, kinds::CREATURE)?;
    let amount = args.number(1)?;
    lua_values(script, script.with_rules(|cx| harm::heal(cx, who, amount)))
}

fn move_creature(script: &Script, args: &Arguments<'_>, verb: Verb) -> Returned {
    let amount = args.optional(2, |index| args.number(index))?;
    attempt(
        script,
        args.record(0, kinds::CREATURE)?,
        Action { amount, ..Action::at(verb, args.record(1, kinds::THING)?) },
    )
}
