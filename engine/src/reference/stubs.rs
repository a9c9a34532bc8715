//! Type definitions for lua-language-server.

use std::collections::BTreeSet;

use crate::model::field::{Access, Fallback, Type};
use crate::model::{Code, CustomField, Field, Kind, Kinds, Schema, Tone, kinds};
use crate::project::Project;
use crate::rules::Hook;
use crate::script::{COMPUTED_FIELDS, api};
use crate::source::Files;

/// Varn's Lua API as a LuaLS definition file.
pub fn lua_stubs() -> String {
    let mut lines = vec![
        "---@meta\n-- Varn's Lua API, for editors. Generated: edits here are lost.\n".to_owned(),
    ];
    lines.push(format!("---@alias varn.Style {}", words(Tone::CODES)));
    for (alias, of) in
        [("Creature", kinds::CREATURE), ("Thing", kinds::THING), ("Record", kinds::ANY)]
    {
        lines.push(format!("---@alias varn.{alias} {}", classes(of)));
    }
    lines.push(
        "\n---@class varn.Exit\n---@field to? varn.Room|string\n---@field [string] any".into(),
    );
    Kind::built_in(kinds::ANY).for_each(|kind| lines.extend(handle_class(kind)));
    Kind::DECLARED.into_iter().for_each(|kind| lines.extend(declaration_class(kind)));
    lines.push("\n---@class varn.MoveFields\n---@field ap? number\n---@field needs_space? boolean\n---@field help? string".into());
    let stages = [("refuse?", ": string?"), ("wants?", ": boolean?"), ("run", "")];
    lines.extend(stages.map(|(name, gives)| {
        format!("---@field {name} fun(self: varn.Creature, target: varn.Creature){gives}")
    }));
    lines.extend(event_class());
    lines.push("\nworld = {}\n\n---@type table<any, any>\nstate = {}\n\n---@type varn.Player\nplayer = nil".into());
    let functions = || {
        api::sections()
            .into_iter()
            .flat_map(|(_, functions)| functions)
            .filter(|function| function.name != "print")
    };
    let groups: BTreeSet<&str> =
        functions().filter_map(|function| Some(function.name.split_once('.')?.0)).collect();
    lines.extend(groups.into_iter().map(|group| format!("\n{group} = {{}}")));
    functions().for_each(|function| lines.extend(definition(function)));
    lines.join("\n") + "\n"
}

/// An adventure's ids and declared fields as a LuaLS definition file. An id added later is not flagged as unknown.
pub fn world_stubs(files: &dyn Files) -> String {
    let lines = Project::adventure(files).inspect(|loaded| {
        let model = loaded.subject.model;
        let records = model
            .iter()
            .map(|(id, record)| (model.directory.name(id), record.kind))
            .filter(|(id, _)| id.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)));
        records
            .map(|(id, kind)| {
                format!("\n---@type {}\nworld[\"{id}\"] = nil\n", own_class(model.schema(), kind))
            })
            .collect::<String>()
            + &custom_fields(model.schema())
    });
    format!(
        "---@meta\n-- This adventure's ids, for editors. `varn editor` writes it again.\n{}",
        lines.unwrap_or_default()
    )
}

fn class(kind: Kind) -> String {
    format!("varn.{}", crate::text::capitalised(kind.name()))
}

fn own_class(schema: &Schema, kind: Kind) -> String {
    match kind {
        Kind::Custom(_) => format!("varn.own.{}", schema.kind_name(kind)),
        _ => class(kind),
    }
}

/// Adds the adventure's declared fields to the classes of its handles.
fn custom_fields(schema: &Schema) -> String {
    let mut text = String::new();
    for kind in schema.kinds_in(kinds::ANY) {
        let line = |custom: &CustomField| {
            let ty = match custom.ty {
                Type::Ref(_) | Type::OneOf(_) => "any".into(),
                ty => scalar(ty),
            };
            let name = custom.name.replace([' ', '-'], "_");
            let help = custom.help.replace(char::is_control, " ");
            format!("---@field {name} {ty}{} {help}\n", if custom.is_list { "[]" } else { "" })
        };
        let lines: String = schema
            .declared_fields(kind)
            .filter_map(|field| schema.custom(field))
            .map(line)
            .collect();
        if let Kind::Custom(_) = kind {
            let shared = "---@field id string\n---@field kind string\n---@field name string\n---@field description string?\n---@field data table";
            text += &format!("\n---@class {}\n{shared}\n{lines}", own_class(schema, kind));
        } else if !lines.is_empty() {
            text += &format!("\n---@class {}\n{lines}", class(kind));
        }
    }
    text
}

fn classes(of: Kinds) -> String {
    Kind::built_in(of).map(class).collect::<Vec<_>>().join("|")
}

fn words(codes: &[Code]) -> String {
    codes.iter().map(|code| format!("\"{}\"", code.name)).collect::<Vec<_>>().join("|")
}

fn handle_class(kind: Kind) -> Vec<String> {
    let mut lines = vec![format!("\n---@class {}", class(kind))];
    let computed = COMPUTED_FIELDS.iter().filter(|field| kind.is_in(field.1));
    lines.extend(computed.map(|(name, _, ty, meaning)| format!("---@field {name} {ty} {meaning}")));
    for field in Schema::built_in()
        .fields_of(kind)
        .filter(|field| field.built_in_spec().access != Access::Engine)
    {
        let spec = field.built_in_spec();
        let optional = if matches!(spec.fallback, Fallback::Unset) { "?" } else { "" };
        let ty = match spec.ty {
            _ if kind == Kind::Adventure && field.group().is_some() => "table<string, any>".into(),
            _ if field.group().is_some() => "table<string, integer>".into(),
            _ if field == Field::POSITION => "integer".into(),
            Type::Ref(of) => format!("{}{optional}", classes(of)),
            Type::Refs(of) => format!("({})[]", classes(of)),
            Type::Texts | Type::Codes(_) | Type::Moves => "string[]".into(),
            Type::Walls => "table[]".into(),
            Type::Interval => "number[]?".into(),
            Type::Exits => "table<string, any>".into(),
            Type::Free | Type::Levels | Type::Routes | Type::Keyed(_) => "table".into(),
            ty => format!("{}{optional}", scalar(ty)),
        };
        lines.push(
            format!(
                "---@field {} {ty} {}",
                spec.top_name(),
                if field.group().is_some() { "" } else { spec.meaning }
            )
            .trim_end()
            .into(),
        );
    }
    lines.dedup();
    lines
}

/// Every field is optional, since `like` may supply a required one.
fn declaration_class(kind: Kind) -> Vec<String> {
    let field = |field: Field| {
        let ty = match field.built_in_spec().ty {
            Type::Ref(of) => format!("string|{}", classes(of)),
            Type::Texts | Type::Codes(_) | Type::Refs(_) | Type::Moves | Type::Walls => {
                "string|table".into()
            }
            Type::Exits => "table<string, string|varn.Room|varn.Exit>".into(),
            Type::Free | Type::Keyed(_) => "table".into(),
            _ if field.group().is_some() => {
                return format!(
                    "---@field {}? table<string, integer>",
                    field.built_in_spec().top_name()
                );
            }
            Type::Interval => "number[]".into(),
            Type::Dice => "string|integer".into(),
            ty => scalar(ty),
        };
        format!("---@field {}? {ty} {}", field.name(), field.built_in_spec().meaning)
    };
    let fields = Schema::built_in().fields_of(kind).filter(|field| field.is_in_tables()).map(field);
    let run = (kind == Kind::Spell).then(|| "---@field run? fun(caster: varn.Creature, target: varn.Creature) Anything else that it does.".into());
    let mut lines: Vec<String> = std::iter::once(format!("\n---@class {}Fields", class(kind)))
        .chain(fields)
        .chain(run)
        .collect();
    lines.dedup();
    lines
}

fn scalar(ty: Type) -> String {
    match ty {
        Type::Bool => "boolean".into(),
        Type::Int(..) => "integer".into(),
        Type::IntOr(_, _, codes) => format!("integer|{}", words(codes)),
        _ if ty.takes_fractions() => "number".into(),
        Type::Code(codes) => words(codes),
        _ => "string".into(),
    }
}

/// One class serves all events, since an event's fields depend on the name given to `on`.
fn event_class() -> Vec<String> {
    let hooks = Hook::built_in().chain([Hook::Own]);
    let names: BTreeSet<&str> = hooks.flat_map(api::event_fields).collect();
    let field = |name: &str| {
        let records = api::event_field_kinds(name).map_or("any".into(), classes);
        let ty = match name {
            "weapon" => "varn.Weapon?",
            "target" => "any",
            "modifiers" | "multipliers" => "table<string, number>",
            "distance" | "damage" | "number" | "parry" | "gold" | "choice" => "integer",
            "critical" | "fumble" | "won" => "boolean",
            "range" | "direction" | "spell" | "text" | "answer" | "placement" => "string",
            _ => &records,
        };
        format!("---@field {name} {ty}")
    };
    std::iter::once("\n---@class varn.Event".into()).chain(names.into_iter().map(field)).collect()
}

fn definition(function: &api::Function) -> Vec<String> {
    let mut lines = vec![format!("\n---{}", function.meaning)];
    lines.extend(function.params.iter().map(|(name, ty)| format!("---@param {name} {ty}")));
    lines.extend(function.returns.iter().map(|ty| format!("---@return {ty}")));
    lines.extend(function.overload.map(|overload| format!("---@overload {overload}")));
    let params: Vec<&str> =
        function.params.iter().map(|(name, _)| name.trim_end_matches('?')).collect();
    lines.push(format!("function {}({}) end", function.name, params.join(", ")));
    lines
}
