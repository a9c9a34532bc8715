//! Decides which sheets of a workbook are tables, and reads each as a CSV file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::csv;
use super::node::{Declaration, Declared};
use crate::diagnostic::suggest::{self, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::model::{Kind, Schema};
use crate::source::{
    MANIFEST, Source, Sources, Workbook, WorkbookError, has_export, is_named_as_notes, is_workbook,
};

const HOW_TO_LEAVE_OUT: &str = "start its name with # to leave it out";

/// Reads an adventure's workbooks. Call it after the other tables, so that an export can be noticed.
pub fn read_all(
    sources: &Sources,
    format: Format,
    declared: &mut Declared,
    found: &mut Vec<Diagnostic>,
) {
    if format.has(Switch::Workbooks) {
        return sources.workbooks().iter().for_each(|book| read(book, declared, found));
    }
    let exports = || sources.with_extension("csv").map(|source| source.path.as_str());
    let unread = sources.iter().filter(|source| is_workbook(&source.path));
    for file in unread.filter(|file| !has_export(&file.path, exports())) {
        let message = format!("{} is not read in format {}", file.path, format.number());
        let help = format!(
            "set `format` to {} at the top of {MANIFEST}, after reading the manual's page on upgrading; or export each sheet as CSV",
            Switch::Workbooks.since().number()
        );
        found.push(Diagnostic::new(Problem::NeedsNewerFormat, message, help).at(&file.span(0..0)));
    }
}

pub fn read(book: &Workbook, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
    let Workbook { file, sheets } = book;
    let sheets = match sheets {
        Ok(sheets) => sheets,
        Err(error) => {
            declared.incomplete = true;
            return found.push(cannot_open(&file.path, error).at(&file.span(0..0)));
        }
    };
    let schema = &declared.schema.clone();
    let format = declared.format();
    let tables: Vec<_> =
        sheets.iter().filter(|sheet| !is_left_out(sheet, schema, format)).collect();
    let own_kind = |sheet: &Source| csv::kind_named(sheet.table_name(), schema, format);
    // The one sheet of `weapons.xlsx` is often still called Sheet1.
    let file_kind = csv::kind_of(&file.path, schema, format)
        .filter(|_| tables.iter().all(|sheet| own_kind(sheet).is_none()));
    let mut originals = Vec::new();
    let mut is_any_used = false;
    for sheet in tables {
        let has_header = has_header(sheet);
        match own_kind(sheet).or(file_kind.filter(|_| has_header)) {
            Some(kind) => originals.extend(read_unless_copy(sheet, kind, declared, found)),
            None if has_header => found.push(report_unnamed(sheet, declared)),
            None => continue,
        }
        is_any_used = true;
    }
    found.extend(report_copies(&originals));
    if !is_any_used && !sheets.iter().all(|sheet| sheet.table_name().starts_with('#')) {
        let message = format!("no sheet of {} is read", file.path);
        let help = "call a sheet weapons, monsters or items, and give it a header with an `id` or a `name` column; or move the workbook out of data/";
        found.push(Diagnostic::new(Problem::IgnoredFile, message, help).at(&file.span(0..0)));
    }
}

fn is_left_out(sheet: &Source, schema: &Schema, format: Format) -> bool {
    let name = sheet.table_name();
    let last_word = name.rsplit([' ', '_', '-']).next().unwrap_or(name);
    // `monster notes` holds notes, but an adventure may declare a kind called `note`.
    let ends_as_notes =
        is_named_as_notes(last_word) && csv::kind_named(last_word, schema, format).is_none();
    name.starts_with('#') || ends_as_notes || is_named_as_notes(name) && !has_header(sheet)
}

/// Whether a row near the top could be a table's header.
fn has_header(source: &Source) -> bool {
    let rows = source.sheet.iter().flat_map(|sheet| &sheet.rows).take(csv::ROWS_ABOVE_HEADER);
    rows.flatten().any(|cell| ["id", "name"].contains(&normalize_name(&cell.text).as_str()))
}

/// Reports a sheet that looks like a table, but whose name gives no kind.
fn report_unnamed(sheet: &Arc<Source>, declared: &mut Declared) -> Diagnostic {
    let name = sheet.table_name();
    let schema = &declared.schema;
    let kinds: Vec<String> =
        schema.kinds_in(csv::KINDS).map(|kind| schema.kind_name(kind).into()).collect();
    let near_kind = name.split([' ', '_', '-']).rev().find_map(|word| {
        suggest::nearest(word.trim_end_matches(['s', 'S']), kinds.iter().map(String::as_str))
    });
    let problem = match near_kind {
        Some(kind) => {
            declared.incomplete = true;
            let message = format!("the name of the sheet `{name}` does not say what it holds");
            let help = format!("did you mean `{kind}`? Rename the sheet, or {HOW_TO_LEAVE_OUT}");
            Diagnostic::new(Problem::CsvLayout, message, help)
        }
        None => {
            let message = format!(
                "the sheet `{name}` is not read, because its name does not say what it holds"
            );
            let help = format!(
                "end its name with weapons, monsters, items or a kind declared as [fields.KIND], or {HOW_TO_LEAVE_OUT}"
            );
            Diagnostic::new(Problem::IgnoredFile, message, help)
        }
    };
    problem.at(&sheet.span(0..0))
}

/// A sheet, and the table that holds the same records.
struct Copied {
    sheet: Arc<Source>,
    original: Arc<Source>,
}

/// Reads a sheet. If it repeats an earlier table, its records and findings are dropped again, since
/// each would be reported twice.
fn read_unless_copy(
    sheet: &Arc<Source>,
    kind: Kind,
    declared: &mut Declared,
    found: &mut Vec<Diagnostic>,
) -> Option<Copied> {
    let (records_before, found_before) = (declared.records.len(), found.len());
    csv::read_as(sheet, kind, declared, found);
    let (earlier, own) = declared.records.split_at(records_before);
    let ids: BTreeSet<&str> = own.iter().map(|record| record.id.as_str()).collect();
    let is_repeated = |table: &&[Declaration]| {
        let of_kind = || table.iter().filter(|record| record.kind == kind);
        let shared = of_kind().filter(|record| ids.contains(record.id.as_str())).count();
        let size = of_kind().count();
        // An export may be out of date. But one or two shared ids are better reported as duplicates.
        shared * 2 > size.min(ids.len()) && (shared > 2 || shared == size.max(ids.len()))
    };
    let mut tables = earlier.chunk_by(|a, b| Arc::ptr_eq(&a.span.source, &b.span.source));
    let original = tables.find(is_repeated)?.first()?.span.source.clone();
    declared.records.truncate(records_before);
    declared.incomplete = true;
    found.truncate(found_before);
    Some(Copied { sheet: sheet.clone(), original })
}

/// One error for all of a workbook's sheets that repeat other tables.
fn report_copies(copies: &[Copied]) -> Option<Diagnostic> {
    let first = copies.first()?;
    let path = &first.sheet.path;
    let describe = |Copied { sheet, original }: &Copied| {
        let other = match &original.sheet {
            Some(other) => format!("the sheet `{}` of {}", other.name, original.path),
            None => original.path.clone(),
        };
        format!("`{}` has the same records as {other}", sheet.table_name())
    };
    let pairs = suggest::join(copies.iter().map(describe).collect(), "and");
    let help = if copies.iter().all(|copy| copy.original.sheet.is_none()) {
        "Varn reads a workbook itself, so it needs no export: keep the workbook or the other files in data/, but not both"
    } else {
        "keep only one: move a workbook out of data/, or start a sheet's name with # to leave it out"
    };
    let message = format!("in {path}, the sheet {pairs}");
    Some(Diagnostic::new(Problem::DuplicateId, message, help).at(&first.sheet.span(0..0)))
}

fn cannot_open(path: &str, error: &WorkbookError) -> Diagnostic {
    let (reason, help) = match error {
        WorkbookError::OverLimit(limit) => {
            let help = "delete the sheets, rows and pictures that the adventure does not need, or keep them in a workbook outside data/";
            return Diagnostic::new(Problem::Limit, format!("{path} goes past {limit}"), help);
        }
        WorkbookError::Unreadable(why) => (why.as_str(), "check its permissions"),
        WorkbookError::Password => ("it has a password", "save it again without the password"),
        WorkbookError::OldExcel => (
            "it is in Excel's old .xls format",
            "open it in your spreadsheet and save it as .xlsx; renaming it is not enough",
        ),
        WorkbookError::NotAWorkbook => (
            "it is not a workbook, whatever its name says",
            "save it from your spreadsheet as .xlsx or .ods; if it is CSV text, end its name in .csv",
        ),
        WorkbookError::Damaged => (
            "it is damaged, or was only partly saved",
            "wait for the save to finish, or open it in your spreadsheet and save it again",
        ),
    };
    Diagnostic::new(Problem::Unreadable, format!("{path} cannot be read: {reason}"), help)
}
