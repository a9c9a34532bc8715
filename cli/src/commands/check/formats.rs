//! A report for people, editors, programs or GitHub.

use std::path::Path;

use serde_json::json;
use varn_engine::{Diagnostic, Report};

use crate::output::{self, Screen, summary};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// With the source line and the repair
    #[default]
    Human,
    /// A line for each finding, as file:line:column
    Short,
    /// One object on one line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// `folder` leads from the current one to the adventure.
pub fn show(report: &Report, format: Format, folder: &Path) -> std::io::Result<()> {
    let lines = |line: &dyn Fn(&Diagnostic) -> String| {
        output::print(&report.diagnostics.iter().map(line).collect::<String>())?;
        output::eprint(&summary(report));
        Ok(())
    };
    match format {
        Format::Human => {
            output::print(&(Screen::stdout().diagnostics(&report.diagnostics) + &summary(report)))?;
            // An adventure's own rules have no page.
            let has_page =
                |found: &&Diagnostic| varn_engine::reference::explain(found.code()).is_ok();
            if let Some(found) = report.diagnostics.iter().find(has_page) {
                output::eprint(&format!("`varn explain {}` tells more.\n", found.code()));
            }
            Ok(())
        }
        Format::Short => lines(&output::one_line),
        Format::Github => lines(&|found| annotation(found, folder)),
        Format::Json => output::print(&format!("{}\n", to_json(report))),
    }
}

fn annotation(found: &Diagnostic, folder: &Path) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = folder.join(found.file()).to_string_lossy().replace('\\', "/");
    format!(
        "::{} file={},line={},col={},title={}::{}\n",
        output::severity(found),
        data(&file).replace(':', "%3A").replace(',', "%2C"),
        found.line(),
        found.column(),
        found.code(),
        data(&format!("{}\nhelp: {}", output::message_with_cell(found), found.help())),
    )
}

fn to_json(report: &Report) -> serde_json::Value {
    let counts = report.counts;
    json!({
        "errors": report.errors(),
        "warnings": report.warnings(),
        "counts": { "rooms": counts.rooms, "monsters": counts.monsters, "items": counts.items, "effects": counts.effects },
        "diagnostics": report.diagnostics,
    })
}
