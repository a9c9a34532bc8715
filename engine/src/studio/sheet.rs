//! The records of one kind as a grid, with where each value comes from and what is wrong with it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Checked;
use crate::compile::{self, Loaded, Report};
use crate::diagnostic::Diagnostic;
use crate::dice::fingerprint;
use crate::load::{Origin, csv_edit, describe};
use crate::model::field::{Fallback, Type};
use crate::model::{Field, Kind, Schema, kinds};
use crate::project::effective_value;
use crate::source::{Files, Sources, Span, has_extension};
use crate::world::World;

/// These have a column even if no record writes them.
const BASIC: [Field; 6] = [
    Field::HARDINESS,
    Field::AGILITY,
    Field::ARMOR,
    Field::COURAGE,
    Field::COMPLEXITY,
    Field::MAX_RANGE,
];
/// These are long, so they come last.
const WORDY: [Field; 5] =
    [Field::DESCRIPTION, Field::SYNONYMS, Field::RESPONSES, Field::FIGHT_TEXT, Field::WRITING];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    /// Every kind that has a grid.
    pub kinds: Vec<String>,
    pub kind: String,
    /// Tells this version of the files from any other.
    pub stamp: String,
    pub columns: Vec<SheetColumn>,
    pub rows: Vec<SheetRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetColumn {
    pub name: String,
    pub meaning: String,
    /// What it takes, in words.
    pub takes: String,
    pub choices: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetRow {
    pub id: String,
    /// Where it is written.
    pub place: String,
    /// Whether that is in a script or a workbook.
    pub is_read_only: bool,
    /// Those that belong to no cell.
    pub findings: Vec<Diagnostic>,
    pub cells: Vec<SheetCell>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetCell {
    pub text: String,
    /// Where it is written, unless it is a default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The id of the record that it is inherited from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Diagnostic>,
}

/// Tells the present version of the files from any other.
pub fn stamp(files: &dyn Files) -> Result<String, Report> {
    compile::read(files).map(|sources| stamp_of(&sources))
}

pub(super) fn stamp_of(sources: &Sources) -> String {
    let parts = sources.iter().flat_map(|source| [source.path.as_bytes(), source.text.as_bytes()]);
    let prints: Vec<u8> = parts.flat_map(|part| fingerprint(part).to_le_bytes()).collect();
    format!("{:016x}", fingerprint(&prints))
}

pub(super) fn is_editable(span: &Span) -> bool {
    ["toml", "csv"].iter().any(|extension| has_extension(&span.source.path, extension))
}

/// The grid of a kind, or else of the monsters. Unless `is_whole`, it leaves out the fields that no
/// record writes. An adventure with errors has a grid too.
/// Its findings are those that are `known`, if the files have not changed since.
pub fn sheet(
    files: &dyn Files,
    kind: &str,
    is_whole: bool,
    known: &Checked,
) -> Result<Sheet, Report> {
    let sources = compile::read(files)?;
    let stamp = stamp_of(&sources);
    let diagnostics = match stamp == known.stamp {
        true => known.diagnostics.clone(),
        false => compile::inspect(&sources, |loaded| loaded.report_with_denials().diagnostics)?,
    };
    compile::inspect_unlinted(&sources, |loaded| {
        build(&loaded, kind, is_whole, Checked { stamp, diagnostics })
    })
}

fn build(
    loaded: &Loaded<'_>,
    wanted: &str,
    is_whole: bool,
    Checked { stamp, diagnostics }: Checked,
) -> Sheet {
    let (model, origins) = (loaded.subject.model, loaded.subject.origins);
    let mut findings = Findings::new(diagnostics);
    let world = World::new(model.clone(), 0);
    let schema = model.schema();
    let records = |kind| {
        let own =
            model.iter().filter(move |(_, record)| record.kind == kind && record.is_declared());
        own.filter_map(|(id, _)| Some((id, origins.of(id)?)))
    };
    let others = schema
        .kinds_in(kinds::SPELL | kinds::CUSTOM)
        .filter(|&kind| records(kind).next().is_some());
    let all: Vec<Kind> =
        [Kind::Monster, Kind::Weapon, Kind::Item, Kind::Player].into_iter().chain(others).collect();
    let kind =
        all.iter().copied().find(|&kind| schema.kind_name(kind) == wanted).unwrap_or(Kind::Monster);
    let is_wanted = |&field: &Field| {
        is_whole
            || BASIC.contains(&field)
            || matches!(schema.spec(field).fallback, Fallback::Required)
            || schema.declared_fields(kind).any(|declared| declared == field)
            || records(kind).any(|(_, origin)| origin.field_entry(field).is_some())
    };
    let mut fields: Vec<Field> =
        schema.fields_of(kind).filter(|it| it.is_in_tables()).filter(is_wanted).collect();
    fields.sort_by_key(|&field| column_order(schema, field));
    let rows = records(kind).map(|(id, origin)| {
        let cell = |&field: &Field| {
            let entry = origin.field_entry(field);
            let own =
                entry.filter(|_| origin.owns(field)).and_then(|it| it.entry.node.span.as_ref());
            SheetCell {
                text: csv_edit::as_typed(
                    &effective_value(&world, id, origin, field),
                    field,
                    &world.directory,
                ),
                place: entry.map(|_| origin.span(field).to_string()),
                from: entry.filter(|_| !origin.owns(field)).map(|it| it.owner.id.clone()),
                findings: findings.take(own.or(origin.declaration.empty_cell(field))),
            }
        };
        SheetRow {
            cells: fields.iter().map(cell).collect(),
            id: model.directory.name(id).into(),
            place: origin.declaration.span.to_string(),
            is_read_only: !is_editable(&origin.declaration.span),
            findings: findings.take_rest_of(origin),
        }
    });
    Sheet {
        rows: rows.collect(),
        kinds: all.iter().map(|&kind| schema.kind_name(kind).into()).collect(),
        kind: schema.kind_name(kind).into(),
        stamp,
        columns: fields.iter().map(|&field| column(schema, field)).collect(),
    }
}

/// The numbers of fights first, since balancing is what a grid is mostly for.
fn column_order(schema: &Schema, field: Field) -> u8 {
    let is_of_things = field.is_built_in() && Kind::Item.is_in(schema.spec(field).kinds);
    match schema.spec(field).fallback {
        _ if WORDY.contains(&field) => 4,
        Fallback::Required => 0,
        _ if BASIC.contains(&field) => 1,
        _ => 2 + u8::from(is_of_things),
    }
}

fn column(schema: &Schema, field: Field) -> SheetColumn {
    let spec = schema.spec(field);
    let choices = match spec.ty {
        Type::Bool => vec!["true".into(), "false".into()],
        Type::Code(codes) | Type::IntOr(_, _, codes) => {
            codes.iter().map(|it| it.name.into()).collect()
        }
        Type::OneOf(own) => {
            schema.choices(own).iter().map(|it| it.show(&Default::default())).collect()
        }
        _ => Vec::new(),
    };
    SheetColumn {
        name: spec.name.into(),
        meaning: spec.meaning.into(),
        takes: describe(spec.ty, schema),
        choices,
    }
}

/// Diagnostics by file and offset.
struct Findings(BTreeMap<(String, usize), Vec<Diagnostic>>);

impl Findings {
    fn new(diagnostics: Vec<Diagnostic>) -> Self {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for found in diagnostics {
            let place = found.span().map(|span| (span.sort_key().0.to_owned(), span.range().start));
            all.entry(place.unwrap_or_default()).or_default().push(found);
        }
        Self(all)
    }

    fn take(&mut self, span: Option<&Span>) -> Vec<Diagnostic> {
        let Some(span) = span.filter(|_| !self.0.is_empty()) else { return Vec::new() };
        let (file, range) = (span.sort_key().0.to_owned(), span.range());
        let inside = (file.clone(), range.start)..(file, range.end.max(range.start + 1));
        self.0.extract_if(inside, |_, _| true).flat_map(|(_, found)| found).collect()
    }

    fn take_rest_of(&mut self, origin: &Origin<'_>) -> Vec<Diagnostic> {
        let entries = origin.declaration.entries.iter();
        let spans = entries.flat_map(|entry| [&entry.key_span, &entry.node.span]).flatten();
        spans.chain([&origin.declaration.span]).flat_map(|span| self.take(Some(span))).collect()
    }
}
