//! What scripts use to extend the tables and to check them: fields, kinds, rules, and measures for rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlua::Value as LuaValue;

use super::{Arguments, Function, Returned, When, lua_values, no_values};
use crate::dice::Dice;
use crate::format::Format;
use crate::load::Entry;
use crate::load::declarations::unknown_kind;
use crate::model::exit::Destination;
use crate::model::{Id, Kind, Schema, Value, kinds};
use crate::rules::estimate;
use crate::script::convert::{self, MAX_DEPTH};
use crate::script::{Script, failure, handle, lint_rules, loading};
use crate::world::{exits, unrolled_rooms};

const DECLARING: Function = Function { when: When::Loading, since: Format::Two, ..Function::BLANK };
const OF_DICE: Function = Function {
    params: &[("dice", "string|integer")],
    returns: &["integer"],
    when: When::Always,
    since: Format::Two,
    ..Function::BLANK
};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "fields",
        params: &[("kind", "string")],
        returns: &["fun(declarations: table<string, table>)"],
        meaning: "Declares fields, or a new kind, as `[fields.KIND]` does: `fields \"monster\" { tier = { type = \"integer\" } }`.",
        run: fields,
        ..DECLARING
    },
    Function {
        name: "record",
        params: &[("kind", "string"), ("id", "string"), ("fields", "table")],
        returns: &["any"],
        meaning: "Declares a record of any kind, your own included. Gives its handle.",
        run: record,
        ..DECLARING
    },
    Function {
        name: "lint",
        params: &[
            ("code", "string"),
            ("kind?", "string"),
            (
                "rule",
                "fun(record: any, warn: fun(record: any, message: string, field?: string, help?: string)): string?, string?, string?",
            ),
        ],
        overload: Some(
            "fun(code: string, rule: fun(warn: fun(record: any, message: string, field?: string, help?: string)): string?)",
        ),
        meaning: "Adds a warning to `varn check`. `rule` is a question about each record of the kind: it returns nothing, or a message, then the field to point at, then the repair. With no kind it is asked once, and is given `warn(record, message, field, help)` to call.",
        run: lint,
        ..DECLARING
    },
    Function {
        name: "game.all",
        params: &[("kind", "string")],
        returns: &["any[]"],
        when: When::Asking,
        meaning: "Every declared record of a kind, such as `\"monster\"` or `\"loot\"`, in the order written. Items include weapons.",
        run: all,
        ..Function::BLANK
    },
    Function {
        name: "game.reachable",
        params: &[("from?", "string|varn.Room")],
        returns: &["varn.Room[]"],
        when: When::Asking,
        meaning: "The rooms that exits lead to from a room, or from the player's, the nearest first and itself included. Doors count as open.",
        run: reachable,
        ..Function::BLANK
    },
    Function {
        name: "combat.expected_damage",
        params: &[
            ("attacker", "string|varn.Creature"),
            ("defender", "string|varn.Creature"),
            ("weapon?", "string|varn.Weapon"),
        ],
        returns: &["number"],
        when: When::Asking,
        meaning: "The mean damage of a round at the best range, wherever the two are. It counts the odds, armour, resistance, each blow and a group's members, but not criticals, or handlers other than `base_odds`.",
        run: expected_damage,
        ..Function::BLANK
    },
    Function {
        name: "dice.min",
        meaning: "The least that dice can roll.",
        run: |script, args| lua_values(script, dice(args)?.least()),
        ..OF_DICE
    },
    Function {
        name: "dice.max",
        meaning: "The most that dice can roll.",
        run: |script, args| lua_values(script, dice(args)?.most()),
        ..OF_DICE
    },
    Function {
        name: "dice.mean",
        returns: &["number"],
        meaning: "What dice roll on average.",
        run: |script, args| lua_values(script, dice(args)?.doubled_mean() as f64 / 2.0),
        ..OF_DICE
    },
];

fn fields(script: &Script, args: &Arguments<'_>) -> Returned {
    let kind = args.text(0)?;
    let (span, table) = loading::declaration_span(script, "fields", &kind);
    loading::update(script, |loading| loading.unfinished.insert(kind.clone(), span.clone()));
    let function = args.function;
    let finish = move |script: &Script, declarations: LuaValue| {
        function.check_when(script)?;
        let node = loading::to_node(script, &declarations, &span, table, MAX_DEPTH)?;
        let entry = Entry { key: kind.as_str().into(), key_span: Some(span.clone()), node };
        loading::update(script, |loading| {
            loading.unfinished.remove(&kind);
            loading.declared.field_tables.push(entry);
        });
        Ok(())
    };
    match args.raw(1) {
        LuaValue::Nil => lua_values(script, script.function(finish)?),
        declarations => lua_values(script, finish(script, declarations.clone())?),
    }
}

fn record(script: &Script, args: &Arguments<'_>) -> Returned {
    let kind = args.text(0)?;
    let id = args.text(1)?;
    let full_id = Schema::built_in().kind_named(&kind).map_or(id.clone(), |kind| kind.full_id(&id));
    let span = (failure::caller_or_main(script), None);
    // The schema is not built yet, so the loader puts the real kind in place of this one.
    let record = loading::to_declaration(script, Kind::Custom(0), id.clone(), span, args.raw(2))?;
    loading::update(script, |loading| loading.declared.records_of_named_kinds.push((kind, record)));
    let id = Arc::make_mut(&mut script.world_mut().directory).intern(&full_id);
    lua_values(script, handle::of(script, id)?)
}

fn lint(script: &Script, args: &Arguments<'_>) -> Returned {
    let code = args.text(0)?;
    let kind = (!args.raw(1).is_function()).then(|| args.text(1)).transpose()?;
    let function = args.function(1 + usize::from(kind.is_some()))?;
    lint_rules::register(script, &code, kind, function)?;
    no_values()
}

fn all(script: &Script, args: &Arguments<'_>) -> Returned {
    let name = args.text(0)?;
    let model = script.world().model.clone();
    let kind = model.schema().kind_named(&name);
    let kind = kind.ok_or_else(|| mlua::Error::external(unknown_kind(model.schema(), &name)))?;
    script.spend(model.order.len() as i64)?;
    list(script, model.declared(kind.with_subkinds()))
}

fn reachable(script: &Script, args: &Arguments<'_>) -> Returned {
    let from = args.optional(0, |index| args.record(index, kinds::ROOM))?;
    let mut rooms = vec![from.unwrap_or_else(|| script.world().here())];
    let mut seen = BTreeSet::from([rooms[0]]);
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        unrolled_rooms::note_access(&script.world(), room);
        let exits = exits::all(&script.world(), room);
        script.spend(10 * (1 + exits.len() as i64))?;
        let beyond = exits.into_iter().filter_map(|exit| match exit.to {
            Destination::Room(room) => Some(room),
            _ => None,
        });
        rooms.extend(beyond.filter(|&room| seen.insert(room)));
        next += 1;
    }
    list(script, rooms.into_iter())
}

fn list(script: &Script, ids: impl Iterator<Item = Id>) -> Returned {
    lua_values(script, convert::to_lua(script, &Value::list(ids.map(Value::from)))?)
}

fn expected_damage(script: &Script, args: &Arguments<'_>) -> Returned {
    let attacker = args.record(0, kinds::CREATURE)?;
    let defender = args.record(1, kinds::CREATURE)?;
    let weapon = args.optional(2, |index| args.record(index, kinds::WEAPON))?;
    let work: i64 = {
        let world = script.world();
        let weapons = estimate::blows_a_round(&world, attacker, weapon).into_iter();
        weapons
            .map(|(weapon, _)| {
                estimate::work(
                    world.damage_dice(weapon.unwrap_or(attacker)),
                    world.armor(defender) - world.damage_bonus(attacker),
                )
            })
            .sum()
    };
    script.spend(work)?;
    let damage = script
        .with_rules(|cx| estimate::damage_a_round(cx, attacker, defender, weapon, None))
        .map_err(mlua::Error::external)?;
    lua_values(script, damage)
}

fn dice(args: &Arguments<'_>) -> mlua::Result<Dice> {
    let text = match args.raw(0) {
        LuaValue::Integer(number) => number.to_string(),
        LuaValue::String(_) => args.text(0)?,
        _ => return Err(args.type_error(0, "dice, such as \"2d6\"")),
    };
    Dice::parse(&text).map_err(mlua::Error::external)
}
