//! `varn check`.

mod formats;

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;

use varn_engine::{Files, Report};

use crate::Failure;
use crate::folder::write_atomically;
use crate::output::{self, Screen, counted};
use crate::target::Target;
use crate::watch::{POLL, Watch};
use formats::{Format, summary};

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder, or one TOML or CSV table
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
    let target = Target::open(&args.path)?;
    if args.watch {
        return watch(&target, args);
    }
    let report = if args.fix { fix(&target)? } else { target.project().check() };
    let shown = show(&report, &target, args);
    if report.errors() > 0 || args.deny_warnings && report.warnings() > 0 {
        return Err(Failure::Findings);
    }
    Ok(shown?)
}

/// Shows why another command cannot use the adventure.
pub fn refusal(report: &Report) -> Failure {
    let errors = report.diagnostics.iter().filter(|found| output::is_error(found));
    output::complain(
        &(Screen::stderr().diagnostics(&errors.cloned().collect::<Vec<_>>()) + &summary(report)),
    );
    Failure::Findings
}

fn fix(target: &Target) -> Result<Report, Failure> {
    let fixed = target.project().fix();
    for (path, contents) in &fixed.files {
        let store = || {
            let file = fs::canonicalize(target.folder.root.join(path))?;
            let permissions = fs::metadata(&file)?.permissions();
            if permissions.readonly() {
                return Err(std::io::ErrorKind::PermissionDenied.into());
            }
            write_atomically(&file, contents).and_then(|()| fs::set_permissions(&file, permissions))
        };
        store().map_err(|error| {
            Failure::Other(format!("{} cannot be mended: {error}", path.escape_debug()))
        })?;
    }
    output::complain(&fixed.repairs.iter().map(|repair| format!("{repair}\n")).collect::<String>());
    output::complain(&match fixed.files.len() {
        0 => "No repair is certain, so nothing was changed.\n\n".into(),
        files => format!(
            "Made {} in {}.\n\n",
            counted(fixed.repairs.len(), "repair"),
            counted(files, "file")
        ),
    });
    Ok(fixed.report)
}

fn watch(target: &Target, args: &Args) -> Result<(), Failure> {
    let (sender, signals) = mpsc::channel();
    // A lone table may lie in a folder of any size, so only the file itself is looked at.
    let mut watch = target.table.is_none().then(|| Watch::new(&target.folder, sender.clone()));
    let mut checked = None;
    loop {
        let paths = target
            .table
            .clone()
            .map_or_else(|| target.folder.list().unwrap_or_default(), |table| vec![table]);
        let paths =
            paths.into_iter().filter(|path| target.table.is_some() || varn_engine::is_source(path));
        let contents: Vec<_> = paths.map(|path| (target.folder.read(&path).ok(), path)).collect();
        // One save sends several events.
        if checked.as_ref() != Some(&contents) {
            show(&target.project().check(), target, args)?;
            output::complain("Watching for changes. Ctrl-C stops.\n\n");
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
    let folder = target.folder.root.strip_prefix(&here).unwrap_or(&target.folder.root);
    formats::show(report, args.format, folder)
}
