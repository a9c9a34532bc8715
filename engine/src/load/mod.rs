//! From files to the model. It goes on after an error, so that one run reports them all.

pub mod character;
mod convert;
mod csv;
pub mod declarations;
mod draft;
mod drafts;
mod encoding;
mod exits;
mod generated;
mod ignored_files;
mod inherit;
mod keyed;
mod library_names;
mod link;
mod messages;
mod node;
mod numbers;
mod offers;
mod origin;
mod places;
mod prose;
mod routes;
mod sizes;
mod spells;
mod tables;
mod toml_errors;
mod toml_file;
mod toml_recovery;
mod type_help;
mod unknown_ids;
mod validate;
mod walls;
mod weapon_types;
mod workbooks;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use convert::check_value;
pub use csv::{cell_at as csv_cell_at, edit as csv_edit, id_from_name, writer as csv_writer};
pub use exits::{exit_name, exit_span};
pub use ignored_files::check as check_ignored_files;
pub use node::{Declaration, Declared, Entry, Node, Shape};
pub use origin::{Origin, Origins};
pub use prose::{FIELDS as PROSE_FIELDS, mistake_in};
pub use routes::ROUTE_FIELDS;
pub use tables::{Tables, read_alone};
pub use toml_file::{parse_value as parse_toml_value, top_level as toml_top_level};
pub use type_help::describe;
pub use unknown_ids::{UnknownIds, unknown_id};
pub use walls::WALL_FIELDS;
pub use weapon_types::WEAPON_TYPE;

use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::model::{Directory, Field, Id, Kind, Model, Record, Summary, key};
use crate::source::{MANIFEST, Span};
use convert::{Converter, NONE};
use draft::Draft;
use drafts::Drafts;

/// Checks the declarations and builds the model. Also returns where each value was written. The
/// model can be played only if no error was found.
pub fn build<'a>(
    declared: &'a Declared,
    mut directory: Directory,
    found: &mut Vec<Diagnostic>,
) -> (Model, Origins<'a>) {
    static IMPLICIT: LazyLock<[Declaration; 2]> = LazyLock::new(|| {
        [Kind::Player, Kind::Adventure].map(|kind| Declaration {
            kind,
            id: kind.name().into(),
            span: Span::in_file(MANIFEST),
            entries: Vec::new(),
            empty_cells: Vec::new(),
            is_partial: false,
        })
    });
    let is_missing =
        |stock: &&Declaration| declared.records.iter().all(|record| record.kind != stock.kind);
    let mut declarations: Vec<_> =
        IMPLICIT.iter().filter(is_missing).chain(&declared.records).collect();
    if let Some(surplus) =
        declarations.get(limits::RECORDS.most + IMPLICIT.len() + spells::STOCK_COUNT)
    {
        let message = format!("`{}` goes past {}", surplus.id, limits::RECORDS);
        found.push(
            Diagnostic::new(Problem::Limit, message, "make like things in play, with game.create")
                .at(&surplus.span),
        );
        declarations = IMPLICIT.iter().collect();
    }
    directory.schema = declared.schema.clone();
    let ids = register(&declarations, &mut directory, found);

    let mut converter = Converter::at_load(&directory, declared);
    let mut drafts = Drafts::new();
    for (declaration, id) in declarations.into_iter().zip(ids) {
        // A record whose id was refused is still read, to report the mistakes in its fields.
        let draft =
            Draft::read(id.unwrap_or(Id::ADVENTURE), declaration, &declared.schema, &mut converter);
        if id.is_some() {
            drafts.push(draft);
        }
    }
    declarations::apply_defaults(declared, &mut converter, &mut drafts);
    let weapon_types = weapon_types::read(declared, &mut converter);
    prose::check(&drafts, &mut converter);
    let messages = messages::read(&declared.messages, &mut converter);
    found.append(&mut converter.found);

    inherit::resolve(&mut drafts, declared.format(), found);
    weapon_types::apply(&weapon_types, &mut drafts);
    sizes::check_inherited(&mut drafts, found);
    let doors = link::doors(&drafts);
    link::fill_defaults(&mut drafts, &doors);
    let spells = spells::finish(&mut drafts);
    drafts
        .all
        .iter()
        .for_each(|draft| validate::record(draft, declared.character_prefix.as_deref(), found));
    link::assign_weapons(&mut drafts, &mut directory, found);
    places::check(&drafts, found);
    places::break_cycles(&mut drafts, found);
    sizes::check_depth(&mut drafts, found);
    sizes::check_counts_per_place(&mut drafts, found);
    if !declared.incomplete {
        validate::slots(&drafts, found);
        check_start(&drafts, found);
    }

    let format = declared.format();
    let mut records = vec![None; directory.len()];
    let order = drafts.all.iter().map(|draft| draft.id).collect();
    let mut origins = Origins::for_ids(directory.len());
    for Draft { id, origin, values, written, copy_of, .. } in drafts.all {
        let kind = origin.declaration.kind;
        origins.insert(id, origin);
        records[id.index()] = Some(Record {
            kind,
            schema: declared.schema.clone(),
            values: values.into(),
            written,
            copy_of,
            is_generated: false,
        });
    }
    let tactics = declared.tactics.clone();
    let rule_codes = declared.rule_codes.clone();
    let moves = declared.moves.clone();
    let directory = Arc::new(directory);
    let mut model = Model {
        format,
        directory,
        records,
        order,
        tactics,
        rule_codes,
        moves,
        messages,
        spells,
        doors,
        ..Model::default()
    };
    generated::add(&mut model);
    model.summary = Summary::of(&model);
    (model, origins)
}

/// Gives each declaration its id, unless the name is taken.
fn register(
    declarations: &[&Declaration],
    directory: &mut Directory,
    found: &mut Vec<Diagnostic>,
) -> Vec<Option<Id>> {
    let mut first_spans = BTreeMap::<Id, &Span>::new();
    let mut ids = Vec::new();
    for declaration in declarations {
        let Declaration { kind, id: name, span, .. } = declaration;
        let is_reserved = [NONE, "player", "adventure"].contains(&name.as_str())
            && !matches!(kind, Kind::Player | Kind::Adventure);
        let is_allowed = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        if is_reserved {
            let help = format!("choose another, such as `the_{name}`");
            found.push(
                Diagnostic::new(Problem::BadId, format!("the id `{name}` is reserved"), help)
                    .at(span),
            );
            ids.push(None);
            continue;
        }
        if name.is_empty() || !name.chars().all(is_allowed) {
            let help = "an id is letters, digits, `_` and `-`; put what the player reads in `name`";
            found.push(
                Diagnostic::new(Problem::BadId, format!("`{name}` cannot be an id"), help).at(span),
            );
        }
        if name.chars().count() > limits::NAME.most {
            let message = format!("this id goes past {}", limits::NAME);
            found.push(Diagnostic::new(Problem::Limit, message, "shorten it").at(span));
        }
        let id = directory.intern(&kind.full_id(name));
        if let Some(first) = first_spans.get(&id) {
            let message = format!("the id `{name}` is used twice, here and at {first}");
            let help = "rename one of them; all kinds of record share one set of ids";
            let problem = Diagnostic::new(Problem::DuplicateId, message, help).at(span);
            found.push(problem.also(first, format!("`{name}` is first used here")));
            ids.push(None);
        } else {
            first_spans.insert(id, span);
            directory.set_kind(id, Some(*kind));
            ids.push(Some(id));
        }
    }
    ids
}

fn check_start(drafts: &Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let Some(adventure) = drafts.get(Id::ADVENTURE) else { return };
    // Another error may be why the rooms are missing.
    if adventure.get(key::START).is_none() && !found.iter().any(Diagnostic::is_error) {
        let help = "add a room, such as [room.hall], and name it with start = \"hall\"";
        let problem = Diagnostic::new(Problem::MissingField, "there is no room to start in", help);
        found.push(problem.at(adventure.span(Field::START)));
    }
}
