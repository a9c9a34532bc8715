//! The page of fields and codes.

use super::table;
use crate::load::describe;
use crate::model::exit::{DIRECTIONS, EXIT_FIELDS};
use crate::model::{
    AttackStyle, CastCode, Code, Field, Kind, NamedPosition, Placement, QuestStatus, Refill,
    Ruleset, Schema, Side, SpellEffect, SpellTarget, System, WeaponType, Wear,
};

pub fn page() -> String {
    let mut page = include_str!("tables.md").to_owned();
    let section =
        |title: &str, lead: &str, body: String| format!("\n## {title}\n\n{lead}\n\n{body}");
    page +=
        &section("The adventure", "At the top of `adventure.toml`.", fields(Kind::Adventure, None));
    page += &section("Rooms", "`[room.id]`.", fields(Kind::Room, None));
    let directions = DIRECTIONS.map(|(long, short)| format!("`{long}` (`{short}`)")).join(", ");
    let lead = format!(
        "Each key of `exits` is a direction, or any other words for a named exit. Its value is a room's id, `\"@exit\"`, \
         or a table of these fields. The directions are {directions}."
    );
    let exit_row = |(name, ty, meaning): (&str, _, &str)| {
        [format!("`{name}`"), describe(ty, Schema::built_in()), meaning.into()]
    };
    page +=
        &section("Exits", &lead, table(["Field", "Takes", "Meaning"], EXIT_FIELDS.map(exit_row)));
    page += &section(
        "Items",
        "`[item.id]`. One item may be several things at once.",
        fields(Kind::Item, None),
    );
    page += &section(
        "Weapons",
        "`[weapon.id]`. A weapon has an item's fields, and these.",
        fields(Kind::Weapon, Some(Kind::Item)),
    );
    page += &section(
        "Monsters",
        "`[monster.id]`. Friends and bystanders are monsters too.",
        fields(Kind::Monster, None),
    );
    let shared = Schema::built_in()
        .fields_of(Kind::Player)
        .filter(|&field| field.is_in_tables() && Kind::Monster.is_in(field.built_in_spec().kinds));
    let shared: Vec<String> = shared
        .filter(|&field| field != Field::LOCATION)
        .map(|field| format!("`{}`", field.name()))
        .collect();
    let lead = format!(
        "`[player]` in `adventure.toml`. It shares {} with monsters, and adds these.",
        shared.join(", ")
    );
    page += &section("The player", &lead, fields(Kind::Player, Some(Kind::Monster)));
    page += &section(
        "Spells",
        "`[spell.id]`. Spells have ids of their own. `blast`, `heal`, `speed` and `power` are there to begin with, and a table of the same id changes one. See [changing the rules](../rules.md).",
        fields(Kind::Spell, None),
    );
    page += &section("Effects", "`[effect.id]`: a piece of text.", fields(Kind::Effect, None));
    page += &section(
        "Quests",
        "`[quest.id]`. See [a score and a journal](../stories.md#a-score-and-a-journal).",
        fields(Kind::Quest, None),
    );
    page += &section("Hints", "`[hint.id]`.", fields(Kind::Hint, None));

    page += "\n## Codes\n\nThe four tactic codes also take `user1` to `user3`, or any other name that a script registers.\n";
    let plain = [
        ("combat", Ruleset::CODES),
        ("type", WeaponType::CODES),
        ("ammo_refill_code", Refill::CODES),
        ("position", NamedPosition::CODES),
        ("friendliness", Side::CODES),
        ("wear", Wear::CODES),
        ("target", SpellTarget::CODES),
        ("effect", SpellEffect::CODES),
        ("cast_code", CastCode::CODES),
        ("container", Placement::CODES),
        ("attack_style", AttackStyle::CODES),
        ("status", QuestStatus::CODES),
    ];
    let tactics = System::CODED.map(|system| (format!("{}_code", system.name()), system.codes()));
    for (field, codes) in
        plain.map(|(field, codes)| (field.to_owned(), codes)).into_iter().chain(tactics)
    {
        let row = |code: &Code| [format!("`{}`", code.name), code.meaning.into()];
        page += &format!("\n{}", table([&format!("`{field}`"), "Meaning"], codes.iter().map(row)));
    }
    page
}

/// A kind's fields, less those listed under another.
fn fields(kind: Kind, except: Option<Kind>) -> String {
    let is_listed = |field: &Field| {
        field.is_in_tables()
            && !except.is_some_and(|other| other.is_in(field.built_in_spec().kinds))
    };
    let row = |field: Field| {
        let spec = field.built_in_spec();
        [
            format!("`{}`", spec.name),
            describe(spec.ty, Schema::built_in()),
            spec.fallback.in_words(),
            spec.meaning.into(),
        ]
    };
    table(
        ["Field", "Takes", "Default", "Meaning"],
        Schema::built_in().fields_of(kind).filter(is_listed).map(row),
    )
}
