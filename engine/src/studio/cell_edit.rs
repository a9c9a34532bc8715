//! Writes one value into the file where it belongs, and changes no other byte.

use std::collections::BTreeSet;
use std::io;

use serde::Deserialize;

use super::sheet::{is_editable, stamp_of};
use super::toml_edit;
use crate::compile::{self, Loaded, Report};
use crate::diagnostic::Diagnostic;
use crate::load::{Declaration, csv_edit, csv_writer};
use crate::model::field::Type;
use crate::model::{Id, Kind, Value};
use crate::source::{Edit, Files, MANIFEST, Source, Sources};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellEdit {
    pub id: String,
    /// A field, or an entry of one, such as `damage_taken.fire`.
    pub field: String,
    /// As it would be typed into a spreadsheet. With nothing, the record no longer sets the field.
    pub text: String,
    /// That of the files in which the author saw the old value.
    pub stamp: String,
}

pub struct EditedFile {
    pub path: String,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// Works out the new contents of the file, for the caller to store. The error says why the edit is refused.
pub fn edit_cell(files: &dyn Files, edit: &CellEdit) -> Result<EditedFile, String> {
    let sources = compile::read(files).map_err(first_error)?;
    if stamp_of(&sources) != edit.stamp {
        return Err("The files have changed since you began, so nothing was written. Look at the new value, and try again.".into());
    }
    let (planned, known) = compile::inspect(&sources, |loaded| {
        (
            plan(&loaded, &sources, edit),
            errors_in(&loaded.report()).map(identity).collect::<BTreeSet<_>>(),
        )
    })
    .map_err(first_error)?;
    let (source, edits) = planned?;
    let path = source.path.clone();
    let before = files.read(&path).map_err(|error| format!("{path} cannot be read: {error}."))?;
    let after = source.edited_bytes(&before, &edits).ok_or_else(|| {
        format!("That cannot be written in the encoding of {path}, or the file has just changed. Nothing was written.")
    })?;
    let edited = EditedFile { path, before, after };
    let sources = compile::read(&WithEdit { files, edited: &edited }).map_err(first_error)?;
    let refusal = compile::inspect(&sources, |loaded| {
        let is_kept = loaded
            .subject
            .model
            .directory
            .find(&edit.id)
            .is_some_and(|id| loaded.subject.model.record(id).is_some());
        let report = loaded.report();
        let added = errors_in(&report).find(|found| !known.contains(&identity(found)));
        let renamed = || {
            format!(
                "That would change the id `{}`, which comes from the name. Add an `id` column first.",
                edit.id
            )
        };
        added.map(Diagnostic::in_words).or_else(|| (!is_kept).then(renamed))
    });
    refusal.map_err(first_error)?.map_or(Ok(edited), Err)
}

fn errors_in(report: &Report) -> impl Iterator<Item = &Diagnostic> {
    report.diagnostics.iter().filter(|found| found.is_error())
}

/// Its line is left out, since the edit may move that.
fn identity(found: &Diagnostic) -> (String, String) {
    (found.file().into(), found.message().into())
}

fn first_error(report: Report) -> String {
    report.first_error().map(Diagnostic::in_words).unwrap_or_default()
}

fn plan(
    loaded: &Loaded<'_>,
    sources: &Sources,
    edit: &CellEdit,
) -> Result<(std::sync::Arc<Source>, Vec<Edit>), String> {
    let model = loaded.subject.model;
    let (schema, directory) = (model.schema(), &model.directory);
    let missing = || format!("There is no `{}.{}` to change.", edit.id, edit.field);
    let id = directory.find(&edit.id).ok_or_else(missing)?;
    let kind = directory.kind(id).ok_or_else(missing)?;
    let (field, ty) = match schema.find(kind, &edit.field).filter(|field| field.is_in_tables()) {
        Some(field) => (Some(field), schema.spec(field).ty),
        None => (
            None,
            crate::sim::type_of(model, id, &edit.field).map(|_| Type::Free).ok_or_else(missing)?,
        ),
    };
    let text = edit.text.trim();
    let value = match text {
        "" => Value::Nil,
        _ => csv_edit::read_typed(text, ty, schema).map_err(|found| found.in_words())?,
    };
    let declared = &loaded.subject.declared.records;
    let is_it = |record: &&Declaration| record.kind == kind && kind.full_id(&record.id) == edit.id;
    let Some(record) =
        declared.iter().find(is_it).filter(|record| !record.span.source.path.is_empty())
    else {
        let manifest = sources.get(MANIFEST).filter(|_| id == Id::PLAYER).ok_or_else(missing)?;
        let edits =
            toml_edit::add_table(manifest, Kind::Player.name(), &edit.field, &value, directory);
        return Ok((manifest.clone(), edits));
    };
    if !is_editable(&record.span) {
        return Err(format!("`{}` is written at {}. Change it there.", edit.id, record.span));
    }
    let source = &record.span.source;
    let edits = match source.is_csv() {
        true => {
            let cell = field
                .map_or_else(|| text.into(), |field| csv_writer::cell(&value, field, directory));
            csv_edit::set(record, schema, &edit.field, &cell)
        }
        false => toml_edit::set(record, schema, &edit.field, &value, directory),
    };
    let in_pieces = || {
        format!(
            "`{}` is written in several places near {}. Change it there.",
            edit.field, record.span
        )
    };
    Ok((source.clone(), edits.ok_or_else(in_pieces)?))
}

struct WithEdit<'a> {
    files: &'a dyn Files,
    edited: &'a EditedFile,
}

impl Files for WithEdit<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        self.files.list()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == self.edited.path { Ok(self.edited.after.clone()) } else { self.files.read(path) }
    }
}
