//! `varn check`.

mod fix;
mod formats;

use std::path::PathBuf;
use std::sync::mpsc;

use varn_engine::Report;

use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::target::Target;
use crate::host::watch::{POLL, Watch};
use crate::output;
use formats::Format;

#[derive(clap::Args)]
pub struct Args {
    /// An adventure's folder, a pack, or one TOML file, CSV file or workbook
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
    /// First make the repairs that are certain
    #[arg(long, conflicts_with = "watch")]
    fix: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let target = Target::adventure_or_table(&args.path)?;
    if args.watch {
        return watch(&target, args);
    }
    let (mut report, is_complete) =
        if args.fix { fix::run(&target)? } else { (target.project().check(), true) };
    if target.is_pack() {
        // A pack never holds transcripts, so none is missing from it.
        report.diagnostics.retain(|found| found.code() != "missing-transcript");
    }
    let shown = show(&report, &target, args);
    if !is_complete || report.errors() > 0 || args.deny_warnings && report.deniable_warnings() > 0 {
        return Err(Failure::Findings);
    }
    Ok(shown?)
}

/// The folder that `flag` works on, or `None` for a lone table. A pack is an error, since it cannot be edited.
fn editable<'a>(target: &'a Target, flag: &str) -> Result<Option<&'a Folder>, Failure> {
    if matches!(target, Target::Table(_)) { Ok(None) } else { target.folder(flag).map(Some) }
}

fn watch(target: &Target, args: &Args) -> Result<(), Failure> {
    let (sender, signals) = mpsc::channel();
    // A lone table may lie in a folder of any size, so only the file itself is looked at.
    let mut watch = editable(target, "--watch")?.map(|folder| Watch::new(folder, sender.clone()));
    let mut checked = None;
    loop {
        let contents = crate::host::watch::contents(target);
        if checked.as_ref() != Some(&contents) {
            show(&target.project().check(), target, args)?;
            output::eprint("Watching for changes. Ctrl-C stops.\n\n");
            checked = Some(contents);
        }
        match &mut watch {
            Some(watch) => _ = watch.next(&signals),
            None => std::thread::sleep(POLL),
        }
    }
}

fn show(report: &Report, target: &Target, args: &Args) -> std::io::Result<()> {
    let here = std::env::current_dir()?;
    let root = if let Target::Folder(folder) = target { folder.root.as_path() } else { &here };
    let folder = root.strip_prefix(&here).unwrap_or(root);
    formats::show(report, args.format, folder)
}
