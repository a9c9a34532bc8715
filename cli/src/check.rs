//! `varn check`.

use std::path::PathBuf;
use std::sync::mpsc;

use serde_json::json;
use varn_engine::{Diagnostic, Files, Report};

use crate::Failure;
use crate::folder::Folder;
use crate::output::{self, Screen, counted};
use crate::watch::Watch;

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// How to show what is found
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// With the source line and the repair
    #[default]
    Human,
    /// A line for each finding, as file:line:column
    Short,
    /// One object on one line
    Json,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    if args.watch {
        return watch(&folder, args.format);
    }
    let report = varn_engine::check(&folder);
    let shown = show(&report, args.format);
    if report.errors() > 0 || args.deny_warnings && report.warnings() > 0 {
        return Err(Failure::Findings);
    }
    Ok(shown?)
}

fn watch(folder: &Folder, format: Format) -> Result<(), Failure> {
    let (sender, signals) = mpsc::channel();
    let mut watch = Watch::new(folder, sender.clone());
    let mut checked = None;
    loop {
        let paths = folder
            .list()
            .unwrap_or_default()
            .into_iter()
            .filter(|path| varn_engine::is_source(path));
        let contents: Vec<_> = paths.map(|path| (folder.read(&path).ok(), path)).collect();
        // One save sends several events.
        if checked.as_ref() != Some(&contents) {
            show(&varn_engine::check(folder), format)?;
            output::complain("Watching for changes. Ctrl-C stops.\n\n");
            checked = Some(contents);
        }
        watch.next(&signals);
    }
}

fn show(report: &Report, format: Format) -> std::io::Result<()> {
    match format {
        Format::Human => {
            output::print(&(Screen::stdout().diagnostics(&report.diagnostics) + &summary(report)))
        }
        Format::Short => {
            output::print(&report.diagnostics.iter().map(output::short).collect::<String>())?;
            output::complain(&summary(report));
            Ok(())
        }
        Format::Json => output::print(&format!("{}\n", to_json(report))),
    }
}

/// Shows why another command cannot use the adventure.
pub fn refusal(report: &Report) -> Failure {
    output::complain(&(Screen::stderr().diagnostics(&report.diagnostics) + &summary(report)));
    Failure::Findings
}

fn summary(report: &Report) -> String {
    let counts = report.counts;
    let records = [
        (counts.rooms, "room"),
        (counts.monsters, "monster"),
        (counts.items, "item"),
        (counts.effects, "effect"),
    ];
    let records = records.map(|(count, noun)| counted(count, noun)).join(", ");
    match (report.errors(), report.warnings()) {
        (0, 0) => format!("All is well: {records}.\n"),
        (errors, warnings) => format!(
            "{} and {} in {records}.\n",
            counted(errors, "error"),
            counted(warnings, "warning")
        ),
    }
}

fn to_json(report: &Report) -> serde_json::Value {
    let finding = |found: &Diagnostic| {
        json!({
            "code": found.code(),
            "severity": output::severity(found),
            "message": found.message(),
            "file": found.file(),
            "line": found.line(),
            "column": found.column(),
            "help": found.help(),
        })
    };
    let counts = report.counts;
    json!({
        "errors": report.errors(),
        "warnings": report.warnings(),
        "counts": { "rooms": counts.rooms, "monsters": counts.monsters, "items": counts.items, "effects": counts.effects },
        "diagnostics": report.diagnostics.iter().map(finding).collect::<Vec<_>>(),
    })
}
