//! From files to a model and a Lua state, or to the reasons why not.

use std::sync::Arc;

use crate::diagnostic::{self, Diagnostic, Problem};
use crate::event::Event;
use crate::load;
use crate::model::{Directory, Kinds, Model, kinds};
use crate::script::Script;
use crate::source::{Files, Sources};

/// Finds every mistake in an adventure's files, without playing it.
pub fn check(files: &dyn Files) -> Report {
    match read(files).and_then(|sources| compile(sources, Directory::default())) {
        Ok(compiled) => compiled.report,
        Err(report) => report,
    }
}

/// What loading found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// In the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
    /// How many records were declared.
    pub counts: Counts,
}

/// How many records of each kind an adventure declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Rooms.
    pub rooms: usize,
    /// Monsters; a group counts once.
    pub monsters: usize,
    /// Items, weapons included.
    pub items: usize,
    /// Effects.
    pub effects: usize,
}

impl Report {
    /// How many of the diagnostics stop the adventure from loading.
    pub fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|found| found.is_error()).count()
    }

    /// How many do not.
    pub fn warnings(&self) -> usize {
        self.diagnostics.len() - self.errors()
    }

    pub(crate) fn of(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

pub struct Compiled {
    pub sources: Sources,
    pub model: Arc<Model>,
    pub script: Script,
    /// It holds no errors.
    pub report: Report,
    /// What scripts printed while they loaded.
    pub printed: Vec<Event>,
}

pub fn read(files: &dyn Files) -> Result<Sources, Report> {
    Sources::read(files).map_err(|error| {
        let message = format!("the adventure's folder cannot be read: {error}");
        Report::of(Diagnostic::new(
            Problem::Unreadable,
            message,
            "check that it exists, and its permissions",
        ))
    })
}

/// `directory` holds the ids already in use, which a reload keeps.
pub fn compile(sources: Sources, directory: Directory) -> Result<Compiled, Report> {
    let mut diagnostics = Vec::new();
    let mut declared = load::read_tables(&sources, &mut diagnostics);
    let (script, directory) =
        Script::load(&sources, directory, &mut declared, &mut diagnostics).map_err(Report::of)?;
    let model = load::build(&declared, directory, &mut diagnostics);
    let printed = script.finish_loading(&model, &declared, &mut diagnostics);
    diagnostic::tidy(&mut diagnostics);

    let count = |kinds: Kinds| {
        model
            .iter()
            .filter(|(_, record)| record.kind.is_in(kinds) && record.copy_of.is_none())
            .count()
    };
    let [rooms, monsters, items, effects] =
        [kinds::ROOM, kinds::MONSTER, kinds::ITEM, kinds::EFFECT].map(count);
    let report = Report { diagnostics, counts: Counts { rooms, monsters, items, effects } };
    if report.errors() > 0 {
        return Err(report);
    }
    Ok(Compiled { sources, model: Arc::new(model), script, report, printed })
}
