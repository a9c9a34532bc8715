//! The page of Lua functions and events.

use super::table;
use crate::format::Format;
use crate::model::field::Access;
use crate::model::{Field, Kind, Kinds, kinds};
use crate::rules::{Hook, Verb};
use crate::script::COMPUTED_FIELDS;
use crate::script::api::{self, When};

pub fn page() -> String {
    let mut page = include_str!("lua.md").to_owned();
    page += "\n## Handles\n\nA handle reads and writes its record's [fields](tables.md), with the same checks as a table. \
             References read as handles and take a handle or an id; dice and codes read as text. Assigning nil clears a field, \
             or restores the file's value if the field cannot be empty. In text, a handle stands for its name. \
             Handles also have these:\n\n";
    let in_play = Field::BUILT_IN
        .iter()
        .map(|field| field.built_in_spec())
        .filter(|spec| spec.access == Access::Play);
    let extras = COMPUTED_FIELDS.map(|(name, kinds, _, meaning)| (name, kinds, meaning));
    let extras =
        extras.into_iter().chain(in_play.map(|spec| (spec.name, spec.kinds, spec.meaning)));
    page += &table(
        ["Field", "On", "Meaning"],
        extras.map(|(name, kinds, meaning)| [format!("`{name}`"), owners(kinds), meaning.into()]),
    );

    for (title, functions) in api::sections() {
        let row = |function: &api::Function| {
            let when = match function.when {
                When::Loading => "at load",
                When::Asking => "any handler",
                When::Acting => "not in questions",
                When::Always => "anywhere",
            };
            let since = match function.since {
                Format::One => String::new(),
                since => format!(" From format {}.", since.number()),
            };
            [format!("`{}`", function.usage()), when.into(), format!("{}{since}", function.meaning)]
        };
        page += &format!(
            "\n## {title}\n\n{}",
            table(["Function", "Works", "Meaning"], functions.iter().map(row))
        );
    }

    page += "\n## Events\n\nSome events are questions: their handlers work out an answer, such as the odds of a blow. Varn also asks them when nothing is happening, as when you type `/odds`. So those handlers cannot change the world, \
             speak or roll dice. `e.range` is `close`, `optimal` or `far`; under `classic` it is `optimal` and `e.distance` is 0. \
             `e.weapon` is nil for natural weapons. The built-in entry of `e.multipliers` is `range`. `e.modifiers` has that, and `walls`, `flanked` and `defending` where they apply.\n\n";
    let event_row =
        |&hook: &Hook| [format!("`{}`", hook.name()), fields_of(hook), hook.meaning().into()];
    page += &table(["Event", "Fields of `e`", "When"], Hook::PLAIN.iter().map(event_row));
    page += &format!("\nAn event of your own has {}.\n", fields_of(Hook::Own));

    page += "\n### Actions\n\nEach action raises `before_NAME` and `after_NAME`, whether the player, a monster or a script does it. \
             `before_` comes once the thing is in reach, and before the action's own rules are tried. Its handler may return `false` \
             to cancel the action, which then takes no time, or `\"done\"` to stand in for it and take the turn. \
             `after_` comes only if the action worked. Fleeing raises `go` as well as `flee`. The actions from `search` on need format 2.\n\n";
    page += &table(
        ["Action", "Fields of `e`"],
        Verb::ALL.iter().map(|&verb| [format!("`{}`", verb.name()), fields_of(Hook::Before(verb))]),
    );

    page
}

fn owners(of: Kinds) -> String {
    if of == kinds::ANY {
        "all".into()
    } else {
        Kind::built_in(of).map(Kind::name).collect::<Vec<_>>().join(", ")
    }
}

fn fields_of(hook: Hook) -> String {
    hook.fields()
        .into_iter()
        .chain(api::modifiers_field(hook))
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ")
}
