//! A reload's receipt as text.

use super::Line;
use crate::source::has_extension;
use crate::view::{Change, FieldChange, KeptField, Receipt};

const MOST_LINES: usize = 12;
const MOST_FILES: usize = 4;
/// A value longer than this is only said to have changed.
const LONGEST_VALUE: usize = 32;

pub fn receipt(Receipt { files, changes }: &Receipt) -> Vec<Line> {
    let mut lines: Vec<String> = changes.iter().flat_map(change).collect();
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES - 1).len();
        lines.push(format!("and {more} more"));
    }
    let subject = match files.len() {
        0 => "the last good version".into(),
        1..=MOST_FILES => files.join(", "),
        count => format!("{count} files"),
    };
    let has_script = files.iter().any(|path| has_extension(path, "lua"));
    let remark = if lines.is_empty() && !has_script { ": no change to the game" } else { "" };
    let lines = lines.into_iter().map(|line| format!("  {line}"));
    std::iter::once(format!("Reloaded {subject}{remark}")).chain(lines).map(Line::note).collect()
}

/// At most two lines: what was retyped, then what play kept.
fn change(change: &Change) -> Vec<String> {
    match change {
        Change::Added { id, record } => vec![format!("{id}: new {record}")],
        Change::Deleted { id, record } => vec![format!("{id}: {record} deleted")],
        Change::Registered { name, system, tactic } => {
            vec![format!("{name}: new {system}{}", if *tactic { " tactic" } else { "" })]
        }
        Change::Messages => vec!["messages: changed".into()],
        Change::Edited { id, renamed_from, fields, kept, wounds, dead } => {
            let rename = renamed_from.iter().map(|old| format!("renamed from {old}"));
            let retyped: Vec<String> = rename.chain(fields.iter().map(retyped_field)).collect();
            let wounds = (*wounds > 0).then(|| format!("wounds {wounds}"));
            let kept: Vec<String> = match dead {
                true => vec!["its death".into()],
                false => kept.iter().map(kept_field).chain(wounds).collect(),
            };
            let kept = (!kept.is_empty()).then(|| format!("{id}: play kept {}", kept.join(", ")));
            std::iter::once(format!("{id}: {}", retyped.join(", "))).chain(kept).collect()
        }
    }
}

fn retyped_field(FieldChange { field, before, after }: &FieldChange) -> String {
    match is_short(before) && is_short(after) {
        true => format!("{field} {before} → {after}"),
        false => format!("{field} changed"),
    }
}

fn kept_field(KeptField { field, value, in_file }: &KeptField) -> String {
    match is_short(value) && is_short(in_file) {
        true => format!("{field} {value} (file: {in_file})"),
        false => format!("its changes to {field}"),
    }
}

fn is_short(value: &str) -> bool {
    value.chars().count() <= LONGEST_VALUE && !value.contains('\n')
}
