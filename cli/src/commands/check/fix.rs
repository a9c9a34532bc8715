//! `varn check --fix`.

use std::path::Path;

use varn_engine::Report;
use varn_engine::text::counted;

use crate::failure::Failure;
use crate::host::disk;
use crate::host::target::Target;
use crate::output::{self, printable};

/// Stores each mended file that it can. Returns what is left to mend, and whether all were stored.
pub fn run(target: &Target) -> Result<(Report, bool), Failure> {
    let folder = super::editable(target, "--fix")?;
    let fixed = target.project().fix();
    if fixed.report.diagnostics.iter().any(|found| found.cell_reference().is_some()) {
        output::eprint("Varn never changes a workbook, so mend its cells in your spreadsheet.\n");
    }
    if fixed.files.is_empty() {
        output::eprint("No repair is certain, so nothing was changed.\n\n");
        return Ok((fixed.report, true));
    }
    let mut written = 0;
    let mut repairs = 0;
    let mut refusals = String::new();
    for (path, contents) in &fixed.files {
        let original = &fixed.originals[path];
        let stored = match folder {
            Some(folder) => folder.replace_unchanged(path, original, contents),
            None => disk::replace_unchanged(Path::new(path), original, contents),
        };
        if let Err(error) = stored {
            refusals += &(printable(&format!("error: {path} was not changed: {error}")) + "\n");
            continue;
        }
        written += 1;
        let prefix = printable(path) + ":";
        for repair in fixed.repairs.iter().filter(|repair| repair.starts_with(&prefix)) {
            output::eprint(&format!("{repair}\n"));
            repairs += 1;
        }
    }
    output::eprint(&format!(
        "Made {} in {}.\n{refusals}\n",
        counted(repairs, "repair"),
        counted(written, "file")
    ));
    // The engine's report is of the files as they would be with every repair.
    Ok(if refusals.is_empty() { (fixed.report, true) } else { (target.project().check(), false) })
}
