//! Visiting characters, and what the Main Hall's script can ask of `varn hall`.

use super::story::event_name;
use super::{Arguments, Function, Returned, When, lua_values, no_values};
use crate::model::{Field, Id, Value};
use crate::script::{Script, convert};

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "game.has_character",
        returns: &["boolean"],
        when: When::Asking,
        meaning: "Whether the player is a [character from elsewhere](../characters.md).",
        run: |script, _| lua_values(script, script.world().model.has_character()),
        ..Function::BLANK
    },
    Function {
        name: "game.adventures",
        returns: &["{ id: string, title: string, author: string?, unfinished: boolean }[]"],
        when: When::Asking,
        meaning: "The adventures that `varn hall` offers, each with its `id`, `title`, `author`, and whether the character has left it `unfinished`. Anywhere else there are none.",
        run: adventures,
        ..Function::BLANK
    },
    Function {
        name: "game.assess",
        params: &[("id", "string"), ("event", "string")],
        meaning: "Has `varn hall` simulate that adventure's fights with the player as they are now, and then raise `event` with [the result](../characters.md#a-hall-of-your-own).",
        run: |script, args| request(script, args, event_name(script, args, 1)?.into()),
        ..Function::BLANK
    },
    Function {
        name: "game.depart",
        params: &[("id", "string")],
        meaning: "Has `varn hall` send the player on that adventure, once this command is over.",
        run: |script, args| request(script, args, Value::Nil),
        ..Function::BLANK
    },
];

fn adventures(script: &Script, _: &Arguments<'_>) -> Returned {
    let adventures = Value::list(script.world().model.adventures.members().cloned());
    script.spend(adventures.members().count() as i64)?;
    lua_values(script, convert::to_lua(script, &adventures)?)
}

fn request(script: &Script, args: &Arguments<'_>, event: Value) -> Returned {
    let id = Value::from(args.text(0)?);
    if script.world().model.adventures.members().all(|adventure| *adventure.at("id") != id) {
        return Err(args.type_error(0, "the `id` of one of `game.adventures()`"));
    }
    script.world_mut().set_value(
        Id::ADVENTURE,
        Field::HALL_REQUEST,
        Value::record([("id", id), ("event", event)]),
    );
    no_values()
}
