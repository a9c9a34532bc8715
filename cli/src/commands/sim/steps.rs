//! Loading, studying and reporting, which a single run and `--watch` share.

use std::path::Path;

use varn_engine::sim::Adventure;
use varn_engine::sim::study::{Error, Findings, Request, Study};
use varn_engine::{Diagnostic, Files, WithCharacter};

use super::args::{Args, Format};
use crate::failure::Failure;
use crate::host::character;
use crate::host::disk::{Output, has_extension};
use crate::host::progress;
use crate::output::{self, Screen};

pub const PAGE: Output = Output { name: "a page that `varn sim` wrote", is_own: is_page };

pub fn load(args: &Args, files: &(impl Files + Clone)) -> Result<Adventure, Failure> {
    let files = &WithCharacter(files.clone(), character::read(args.character.as_deref())?);
    let overrides: Vec<&str> = args.set.iter().map(String::as_str).collect();
    Adventure::load(files, &overrides).map_err(|report| {
        let loads_without_them = !overrides.is_empty() && Adventure::load(files, &[]).is_ok();
        if !loads_without_them {
            return Failure::from_report(&report);
        }
        output::eprint(&Screen::stderr().diagnostics(&report.diagnostics));
        Failure::Usage("the adventure does not load with this --set".into())
    })
}

/// Also gives the request that the flags made.
pub fn study(args: &Args, files: &(impl Files + Clone)) -> Result<(Findings, Request), Failure> {
    let adventure = load(args, files)?;
    let request = args.request(&adventure, files)?;
    let fought = request.options.progress.clone();
    let study = Study::new(&adventure, request.clone()).map_err(failure)?;
    let findings = progress::with_bar(&fought, study.expected_fights(), || study.run());
    Ok((findings.map_err(failure)?, request))
}

pub fn print(args: &Args, findings: &Findings, request: &Request) -> std::io::Result<()> {
    output::print(&match args.format {
        Format::Human => output::study::report(findings, &request.options),
        Format::Json => format!("{}\n", findings.to_json()),
        Format::Csv => findings.to_csv(),
        Format::Markdown => findings.to_markdown(),
    })
}

pub fn write_page(args: &Args, findings: &Findings) -> Result<(), Failure> {
    args.html.as_ref().map_or(Ok(()), |path| PAGE.write_and_announce(path, &findings.to_html()))
}

/// Shows the error's diagnostics, and leaves its message to be shown last.
pub fn failure(error: Error) -> Failure {
    output::eprint(&Screen::stderr().diagnostics(&error.diagnostics));
    if error.seed.is_some() { Failure::Other(error.message) } else { Failure::Usage(error.message) }
}

pub fn bad_route(diagnostic: Diagnostic) -> Failure {
    // Only a mistake inside a transcript has a line to show.
    if !has_extension(Path::new(diagnostic.file()), &["transcript"]) {
        return failure(diagnostic.into());
    }
    output::eprint(&Screen::stderr().diagnostics(&[diagnostic]));
    Failure::Usage("this transcript cannot be followed".into())
}

fn is_page(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.starts_with("<!doctype html>") && text.contains(": simulated fights</title>")
}
