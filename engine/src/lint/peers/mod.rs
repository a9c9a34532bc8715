//! Values that are unlike those of similar records, in the ways that slips of the hand make them.

mod columns;
mod groups;
mod sizes;

use super::Lint;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Format;
use crate::model::{Field, Id, Kind, kinds};
use crate::source::Span;

pub fn check(lint: &Lint<'_>) {
    let schema = lint.model().schema();
    for kind in schema.kinds_in(kinds::MONSTER | kinds::ITEM | kinds::CUSTOM) {
        let records: Vec<Id> = lint.each(kind.bit()).collect();
        let written = records.iter().filter_map(|&id| Some(lint.model().record(id)?.written));
        let used = written.reduce(|all, fields| all.union(fields)).unwrap_or_default();
        let groupings = groups::all(lint, kind, &records);
        for field in used.iter() {
            columns::check_dice(lint, field, &records);
        }
        // Of two warnings at one cell the first is kept, and those above are the more exact.
        sizes::check(lint, &records, used, &groupings);
        columns::check_empty_cells(lint, &records, &groupings);
        columns::check_copied_names(lint, &records);
        if kind == Kind::Monster {
            columns::check_lone_peaks(lint, &records);
            columns::check_unarmed(lint, &records, &groupings);
        }
    }
}

fn report(lint: &Lint<'_>, id: Id, field: Field, message: String, advice: &str) {
    let span = lint.cell_or_span(id, field);
    // An `allow` on an heir does not cover its ancestor, which may get the same warning at the same place.
    let ancestor = inherited_from(lint, id, field);
    let whose = ancestor.map(|id| format!(" for `{}`, where it is written", lint.name(id)));
    let allow = how_to_allow("outlier", span) + whose.as_deref().unwrap_or_default();
    let help = format!("{advice}; if it is meant, {allow}");
    let problem = Diagnostic::new(Problem::Outlier, message, help).new_in(Format::Two);
    lint.report(&[id, ancestor.unwrap_or(id)], problem.at(span));
}

fn inherited_from(lint: &Lint<'_>, id: Id, field: Field) -> Option<Id> {
    let origin = lint.subject.origins.of(id).filter(|origin| !origin.owns(field))?;
    lint.model().directory.find(&origin.field_entry(field)?.owner.id)
}

/// How to silence a warning about the record that is written at `span`.
pub fn how_to_allow(code: &str, span: Option<&Span>) -> String {
    match span {
        Some(span) if span.source.is_csv() => format!("put `{code}` in a column called `allow`"),
        _ => format!("add allow = [\"{code}\"]"),
    }
}
