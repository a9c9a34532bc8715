//! Text, dice, timers, questions, endings, and making things happen.

use mlua::Value as LuaValue;

use super::combat::attempt;
use super::{Arguments, Function, Returned, When, lua_values, no_values};
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::dice::Dice;
use crate::event::{Arg, Event, ToArg};
use crate::format::Switch;
use crate::limits;
use crate::load::{check_value, exit_name, mistake_in};
use crate::model::field::Type;
use crate::model::{Coded, Field, Id, Text, Tone, Value, key, kinds, markup};
use crate::narrate::Narrator;
use crate::rules::{Action, Slot, Verb, describe, opening, score};
use crate::script::{
    Script, assignment, budget, convert, failure, handle, inspect, lua_error, own_events, proxy,
};
use crate::world::{Ending, Timer, conditions, reachable, repair};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "say",
        params: &[
            ("text", "string|number|varn.Effect"),
            ("values?", "table<string, any>"),
            ("style?", "varn.Style"),
        ],
        overload: Some("fun(text: string, style: varn.Style)"),
        meaning: "Shows text or an effect. With `values`, the text is a template like a stock message: `say(\"{Who} {who:shiver/shivers}.\", { who = player })`, and from format 2 it can have [markup](../text.md). The style is `plain`, `emphasis`, `good` or `bad`.",
        run: say,
        ..Function::BLANK
    },
    Function {
        name: "print",
        params: &[("...", "any")],
        when: When::Always,
        meaning: "Shows values to the author, tables included. It works anywhere, even where `say` does not.",
        run: print,
        ..Function::BLANK
    },
    Function {
        name: "roll",
        params: &[("dice", "string|integer")],
        returns: &["integer"],
        meaning: "Rolls dice such as `\"2d6+1\"`. It shares a stream with `math.random`, apart from combat's.",
        run: roll,
        ..Function::BLANK
    },
    Function {
        name: "after",
        params: &[("turns", "integer"), ("event", "string"), ("value?", "any")],
        meaning: "Raises an event of your own once that many more turns have ended; with 0, at the end of this one. A copy of `value` arrives as `e.value`. If it holds a record that an edit deletes, the timer goes too.",
        run: after,
        ..Function::BLANK
    },
    Function {
        name: "ask",
        params: &[
            ("question", "string"),
            ("event", "string"),
            ("choices?", "string[]"),
            ("value?", "any"),
        ],
        meaning: "Asks the player, whose next line raises `event` and takes no time. It arrives as `e.answer`. With `choices` the player must pick one, and `e.choice` is its number. Several questions wait their turn.",
        run: ask,
        ..Function::BLANK
    },
    Function {
        name: "game.fire",
        params: &[("event", "string"), ("value?", "any")],
        meaning: "Raises an event of your own at once. Here and in `after` and `ask`, one that has no handler only prints a note.",
        run: fire,
        ..Function::BLANK
    },
    Function {
        name: "game.cancel",
        params: &[("event", "string"), ("value?", "any")],
        meaning: "Stops the timers for an event, or only those with this value.",
        run: cancel,
        ..Function::BLANK
    },
    Function {
        name: "game.win",
        params: &[("text?", "string")],
        meaning: "Ends the game, won.",
        run: |script, args| end_game(script, args, Ending::Won),
        ..Function::BLANK
    },
    Function {
        name: "game.lose",
        params: &[("text?", "string")],
        meaning: "Ends the game, lost.",
        run: |script, args| end_game(script, args, Ending::Lost),
        ..Function::BLANK
    },
    Function {
        name: "game.create",
        params: &[("template", "string|varn.Thing"), ("location?", "string|varn.Record")],
        returns: &["varn.Thing"],
        meaning: "Makes a new monster or item that follows a declared one's fields, through edits too. A monster gets copies of the weapon and belongings that the files give its template.",
        run: create,
        ..Function::BLANK
    },
    Function {
        name: "game.remove",
        params: &[("thing", "string|varn.Thing")],
        meaning: "Takes a monster or an item offstage, as assigning nil to its `location` does.",
        run: remove,
        ..Function::BLANK
    },
    Function {
        name: "game.act",
        params: &[
            ("actor", "string|varn.Creature"),
            ("action", "string"),
            ("fields?", "table<string, any>"),
        ],
        returns: &["boolean", "string?"],
        meaning: "Has someone do an action, by its rules and with its events: `game.act(guard, \"go\", { direction = \"north\" })`. The fields are those of the action's events. Gives `true`, or `false` and the reason. It takes no turn.",
        run: act,
        ..Function::BLANK
    },
    Function {
        name: "game.find",
        params: &[("id", "string")],
        returns: &["varn.Record?"],
        when: When::Asking,
        meaning: "Like `world[id]`, but an unknown id gives nil.",
        run: find,
        ..Function::BLANK
    },
    Function {
        name: "game.ending",
        returns: &["\"won\"|\"lost\"|nil"],
        when: When::Asking,
        meaning: "How the game has ended, or nil while it goes on.",
        run: |script, _| {
            let ending = script.world().progress.ending;
            lua_values(
                script,
                ending.map(|ending| if ending == Ending::Won { "won" } else { "lost" }),
            )
        },
        ..Function::BLANK
    },
    Function {
        name: "game.score",
        returns: &["integer"],
        when: When::Asking,
        meaning: "The points that the player has scored.",
        run: |script, _| lua_values(script, conditions::score(&script.world())),
        ..Function::BLANK
    },
    Function {
        name: "game.award",
        params: &[("points", "integer"), ("reason", "string")],
        returns: &["boolean"],
        meaning: "Adds to the score, once for each `reason`, which SCORE lists: `game.award(5, \"ringing the bell\")`. Gives `true` the first time.",
        run: award,
        ..Function::BLANK
    },
    Function {
        name: "game.turn",
        returns: &["integer"],
        when: When::Asking,
        meaning: "How many turns the player has taken.",
        run: |script, _| lua_values(script, script.world().progress.turn),
        ..Function::BLANK
    },
];

fn say(script: &Script, args: &Arguments<'_>) -> Returned {
    if let Some(effect) =
        handle::id_of(args.raw(0)).filter(|&id| script.world().is(id, kinds::EFFECT))
    {
        script.with_rules(|cx| describe::show_effect(cx, effect));
        return no_values();
    }
    let mut text = convert::to_text(script, args.raw(0))
        .map_err(|_| args.type_error(0, "text or an effect"))?;
    if !matches!(args.raw(1), LuaValue::Nil | LuaValue::String(_) | LuaValue::Table(_)) {
        return Err(args.type_error(1, "a table of values or a style (join text with `..`)"));
    }
    let style = args.value(if args.raw(1).is_string() { 1 } else { 2 })?;
    let values = if args.raw(1).is_table() { args.value(1)? } else { Value::Nil };
    let world = script.world();
    let tone = (!style.is_nil()).then(|| {
        check_value(
            &world.directory,
            &world.model.tactics,
            ("style", Type::Code(Tone::CODES)),
            &style,
        )
    });
    let tone = tone.transpose().map_err(mlua::Error::external)?.as_ref().and_then(Tone::of);
    if let Some(values) = values.table() {
        let arg = |value: &Value| {
            value.id().map_or_else(|| Arg::Plain(value.clone()), |id| id.to_arg(&world))
        };
        let named: Vec<_> = values
            .iter()
            .map(|(key, value)| (key.to_value().show(&world.directory), arg(value)))
            .collect();
        if world.model.format.has(Switch::Markup) && !markup::is_plain(&text) {
            let names: Vec<&str> =
                named.iter().map(|value| value.0.as_str()).chain(["player"]).collect();
            mistake_in(&world.directory, &text, &names)
                .map_or(Ok(()), |slip| note_for_author(script, slip))?;
        }
        text = Narrator::new(&world).own_template(&text, &named);
    }
    output(script, text.len(), Event::Prose(text.into(), tone.unwrap_or(Tone::Plain)))?;
    no_values()
}

fn print(script: &Script, args: &Arguments<'_>) -> Returned {
    let text = args
        .values
        .iter()
        .map(|value| inspect::show(script, value, 0))
        .collect::<mlua::Result<Vec<_>>>()?
        .join("  ");
    output(script, text.len(), Event::Printed(text))?;
    no_values()
}

/// Logs an event that shows `bytes` of text, if the limit on output allows it.
fn output(script: &Script, bytes: usize, event: Event) -> mlua::Result<()> {
    budget::count_output(script, bytes)?;
    script.host.log.borrow_mut().events.push(event);
    Ok(())
}

fn roll(script: &Script, args: &Arguments<'_>) -> Returned {
    let text = convert::to_text(script, args.raw(0))
        .map_err(|_| args.type_error(0, "dice, such as \"2d6\""))?;
    if !args.raw(1).is_nil() {
        return Err(args.type_error(1, "left out: write the dice as one text, such as \"2d6\""));
    }
    let dice = Dice::parse(&text).map_err(mlua::Error::external)?;
    script.spend(dice.count.into())?;
    let rolled = script.world_mut().progress.script_dice.roll(dice);
    lua_values(script, rolled)
}

/// Reads the name of an author's event. One with no handler prints a note and is not an error,
/// since a handler may yet be added.
pub(super) fn event_name(
    script: &Script,
    args: &Arguments<'_>,
    index: usize,
) -> mlua::Result<Text> {
    let name = args.text(index)?;
    if !script.host.registry.borrow().own_handlers.contains_key(&name) {
        own_events::check_name(&name, script.world().model.format)
            .map_or(Ok(()), |problem| Err(mlua::Error::external(problem)))?;
        note_for_author(script, own_events::no_handler_warning(script, &name))?;
    }
    Ok(name.into())
}

/// Tells the author of a likely slip at the calling line, and lets the script go on.
fn note_for_author(script: &Script, slip: Diagnostic) -> mlua::Result<()> {
    let slip = slip.at(&failure::caller(script));
    let note = slip.in_words_with_place();
    output(script, note.len(), Event::Printed(note))
}

fn after(script: &Script, args: &Arguments<'_>) -> Returned {
    let timer = Timer {
        turns_left: args.number(0)? as u32,
        event: event_name(script, args, 1)?,
        value: args.value(2)?,
    };
    let help = "look for a handler that sets more timers than it uses up";
    budget::check_limit(script, limits::TIMERS, script.world().progress.timers.len() + 1, help)?;
    let weight = timer.event.len() + timer.value.heap_bytes();
    script.world_mut().progress.timers.set(timer);
    budget::count_stored(script, weight)?;
    no_values()
}

fn cancel(script: &Script, args: &Arguments<'_>) -> Returned {
    let event = event_name(script, args, 0)?;
    let value = args.value(1)?;
    script.spend(script.world().progress.timers.len() as i64)?;
    let timers = &mut script.world_mut().progress.timers;
    timers.cancel(|own, given| *own == event && (value.is_nil() || *given == value));
    no_values()
}

fn fire(script: &Script, args: &Arguments<'_>) -> Returned {
    let event = event_name(script, args, 0)?;
    let value = args.value(1)?;
    script.with_rules(|cx| cx.raise_own(event, [value])).map_err(mlua::Error::external)?;
    no_values()
}

fn ask(script: &Script, args: &Arguments<'_>) -> Returned {
    let choices = args.value(2)?;
    let is_list_of_texts =
        choices.table().is_some_and(|list| !list.is_empty() && crate::model::is_list(list))
            && choices.members().all(|choice| choice.text().is_some());
    if !choices.is_nil() && !is_list_of_texts {
        return Err(args.type_error(2, "a list of texts"));
    }
    let question = [
        ("text", args.text(0)?.into()),
        ("event", event_name(script, args, 1)?.into()),
        ("choices", choices),
        ("value", args.value(3)?),
    ];
    let waiting = script.world().get(Id::PLAYER, key::ASKED).clone();
    let asked =
        enqueue(&waiting, Value::record(question), limits::QUESTIONS.most).ok_or_else(|| {
            budget::exceed(
                script,
                limits::QUESTIONS,
                "ask the next one from the handler of the last",
            )
        })?;
    let weight = asked.heap_bytes();
    budget::count_output(script, asked.at("text").heap_bytes() + asked.at("choices").heap_bytes())?;
    script.world_mut().set(Id::PLAYER, key::ASKED, asked);
    budget::count_stored(script, weight)?;
    no_values()
}

/// Appends a question to those that are waiting, which are linked by `then`. Returns `None` if that
/// would exceed `capacity`.
fn enqueue(waiting: &Value, question: Value, capacity: usize) -> Option<Value> {
    let (Some(first), left) = (waiting.table(), capacity.checked_sub(1)?) else {
        return Some(question);
    };
    let mut first = first.clone();
    first.insert("then".into(), enqueue(waiting.at("then"), question, left)?);
    Some(Value::Table(first.into()))
}

fn end_game(script: &Script, args: &Arguments<'_>, ending: Ending) -> Returned {
    let text = args.optional(0, |index| args.text(index))?;
    script.with_rules(|cx| {
        describe::show_prose(cx, text.map(Text::new), Tone::Plain);
        cx.world.progress.ending.get_or_insert(ending);
    });
    no_values()
}

fn award(script: &Script, args: &Arguments<'_>) -> Returned {
    let points = args.value(0)?.int().filter(|_| args.raw(0).as_i32().is_some());
    let points = points.ok_or_else(|| args.type_error(0, "a whole number"))?;
    let reason = args.text(1)?;
    let is_new = script.with_rules(|cx| score::award(cx, reason.as_str().into(), points));
    budget::count_stored(script, if is_new { reason.len() } else { 0 })?;
    lua_values(script, is_new)
}

fn create(script: &Script, args: &Arguments<'_>) -> Returned {
    let template = args.record(0, kinds::MONSTER | kinds::ITEM)?;
    let place = args.optional(1, |index| args.record(index, kinds::ROOM | kinds::THING))?;
    if place.is_some_and(|place| !repair::can_hold_kind(&script.world(), place, template)) {
        return Err(args.type_error(1, "a room, a container, or a creature for an item"));
    }
    script.spend(200 * budget::CALL)?;
    let made = script
        .with_rules(|cx| opening::make(cx, template, place))
        .map_err(mlua::Error::external)?;
    let help = "bring back what you have taken offstage, in place of making more";
    budget::check_limit(script, limits::MADE, reachable::made_count(&script.world()), help)?;
    assignment::check_capacity(script, made)?;
    lua_values(script, handle::of(script, made)?)
}

fn remove(script: &Script, args: &Arguments<'_>) -> Returned {
    assignment::write_field(
        script,
        args.record(0, kinds::MONSTER | kinds::ITEM)?,
        Field::LOCATION,
        Value::Nil,
    )?;
    no_values()
}

fn find(script: &Script, args: &Arguments<'_>) -> Returned {
    let id = args.text(0)?;
    let found = script.world().directory.find(&id);
    lua_values(script, convert::to_lua(script, &found.into())?)
}

fn act(script: &Script, args: &Arguments<'_>) -> Returned {
    let actor = args.record(0, kinds::CREATURE)?;
    let name = args.text(1)?;
    let verbs = Verb::in_format(script.world().model.format);
    let verb = verbs.clone().find(|verb| verb.name() == name).ok_or_else(|| {
        let help = match Verb::named(&name) {
            Some(later) => crate::format::how_to_move(later.since()),
            None => suggest::or_else(
                &name,
                verbs.map(Verb::name),
                "the Lua reference lists the actions",
            ),
        };
        lua_error(Problem::UnknownCode, format!("`{name}` is not an action"), help)
    })?;
    let mut action = Action::new(verb);
    let fields = args.optional(2, |index| {
        args.raw(index).as_table().ok_or_else(|| args.type_error(index, "a table"))
    })?;
    for key in fields.map(|fields| proxy::keys_of(script, fields)).transpose()?.unwrap_or_default()
    {
        let value =
            fields.map_or(Ok(LuaValue::Nil), |fields| proxy::entry_of(script, fields, &key))?;
        let key = proxy::text_key(script, &key)?;
        let slots = verb.slots().iter().filter(|slot| slot.0 != "to");
        let Some(&(_, slot)) = slots.clone().find(|slot| slot.0 == key) else {
            let help = suggest::or_list(&key, slots.map(|slot| slot.0));
            return Err(lua_error(
                Problem::UnknownField,
                format!("the action `{name}` has no field `{key}`"),
                help,
            ));
        };
        let wrong = |wanted| {
            lua_error(
                Problem::WrongType,
                format!("`{key}` must be {wanted}"),
                format!("call it as {}", args.function.usage()),
            )
        };
        let thing =
            || args.record_in(&value, kinds::THING)?.ok_or_else(|| wrong("a monster or an item"));
        match slot {
            Slot::Item => action.item = Some(thing()?),
            Slot::Target => action.target = Some(thing()?),
            Slot::Amount => {
                action.amount = Some(value.as_i32().ok_or_else(|| wrong("a whole number"))?)
            }
            Slot::Word if key == "direction" => {
                action.word = Some(exit_name(&convert::to_text(script, &value)?).into())
            }
            Slot::Word => action.word = Some(convert::to_text(script, &value)?.into()),
        }
    }
    attempt(script, actor, action)
}
