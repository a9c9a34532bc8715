//! Warnings about files that look meant to be read, and are not.

use std::collections::BTreeSet;

use super::node::Declared;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::source::{Misnamed, Sources, Span};

const MAIN: &str = "main.lua";

/// Warns of misnamed files and unused scripts. Call it after the scripts have run, when it is known
/// which were required.
pub fn check(sources: &Sources, declared: &Declared, found: &mut Vec<Diagnostic>) {
    let format = declared.format();
    found.extend(sources.misnamed.iter().map(|(path, &how)| misnamed(path, how, format)));
    if !declared.has_broken_script {
        found.extend(unused_scripts(sources, declared));
    }
}

fn misnamed(path: &str, how: Misnamed, format: Format) -> Diagnostic {
    let help = match how {
        Misnamed::ExtraEnding => {
            let meant = path.rsplit_once('.').map_or(path, |(meant, _)| meant);
            format!("rename it to {meant}; your system may be hiding the last ending")
        }
        Misnamed::RichText => "save it as plain text, without the ending .rtf".into(),
        Misnamed::WrongEnding => {
            "end its name in .csv for a table (tabs are fine) or .toml, or move it out of data/"
                .into()
        }
        Misnamed::OtherSpreadsheet if format.has(Switch::Workbooks) => {
            "save it as .xlsx or .ods, or move it out of data/".into()
        }
        Misnamed::OtherSpreadsheet | Misnamed::OtherFormat => {
            "export it as CSV or write it as TOML, or move it out of data/".into()
        }
    };
    warning(path, format!("{path} is not read, because of how its name ends"), &help)
}

fn unused_scripts(sources: &Sources, declared: &Declared) -> Vec<Diagnostic> {
    let run: BTreeSet<&str> =
        declared.scripts.iter().map(|(script, _)| script.path.as_str()).collect();
    let unused: Vec<&str> = sources
        .with_extension("lua")
        .map(|script| script.path.as_str())
        .filter(|path| !run.contains(path) && !path.starts_with("tests/"))
        .collect();
    let never_runs = |path: &str, help: &str| warning(path, format!("{path} is never run"), help);
    let is_called_main =
        |path: &&str| path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(MAIN));
    if sources.get(MAIN).is_none() {
        // One warning is enough: the other scripts may be waiting for this one to require them.
        let likeliest = unused.iter().copied().find(is_called_main).or(unused.first().copied());
        let help = "scripts start from main.lua, in small letters, beside adventure.toml: \
                    rename this file, or require it from there";
        return likeliest.map(|path| never_runs(path, help)).into_iter().collect();
    }
    // In other folders, an unused script may just be part of a library.
    let looks_loaded = |path: &&str| path.starts_with("data/") || path.eq_ignore_ascii_case(MAIN);
    let help = "only main.lua runs by itself: require this file from there, or move its code there";
    unused.into_iter().filter(looks_loaded).map(|path| never_runs(path, help)).collect()
}

fn warning(path: &str, message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::IgnoredFile, message, help).at(&Span::in_file(path))
}
