//! From files to a model and a Lua state, or to the reasons why not.

use std::io;
use std::sync::Arc;

use crate::diagnostic::{self, Diagnostic, Problem};
use crate::event::Event;
use crate::format::Format;
use crate::lint::{self, Subject};
use crate::load::{self, Declared};
use crate::model::{Directory, Kinds, Model, kinds};
use crate::script::Script;
use crate::source::{Files, MANIFEST, Source, Sources};

/// Finds every mistake in an adventure's files, without playing it.
pub fn check(files: &dyn Files) -> Report {
    read(files)
        .and_then(|sources| inspect(&sources, |loaded| loaded.report_with_denials()))
        .unwrap_or_else(|report| report)
}

/// What loading found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// In the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
    /// How many records were declared.
    pub counts: Counts,
    format: Format,
}

/// How many records of each kind an adventure declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The number of rooms.
    pub rooms: usize,
    /// The number of monsters. A group counts once.
    pub monsters: usize,
    /// The number of items, weapons included.
    pub items: usize,
    /// The number of effects.
    pub effects: usize,
}

impl Report {
    /// How many of the diagnostics stop the adventure from loading.
    pub fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|found| found.is_error()).count()
    }

    #[doc(hidden)]
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|found| found.is_error())
    }

    /// How many of the diagnostics are warnings.
    pub fn warnings(&self) -> usize {
        self.diagnostics.len() - self.errors()
    }

    /// How many of the warnings `--deny-warnings` fails on: those that the adventure's format
    /// already had, so that a newer Varn never fails an adventure that passed.
    pub fn deniable_warnings(&self) -> usize {
        let warnings = self.diagnostics.iter().filter(|found| !found.is_error());
        warnings.filter(|found| found.since() <= self.format).count()
    }

    pub(crate) fn of(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::default() }
    }
}

/// An adventure that loaded without errors, ready to play.
pub struct Compiled {
    pub sources: Sources,
    pub model: Arc<Model>,
    pub script: Script,
    /// The warnings and counts. It never holds an error.
    pub report: Report,
    /// What scripts printed while they loaded.
    pub printed: Vec<Event>,
}

pub fn read(files: &dyn Files) -> Result<Sources, Report> {
    Sources::read(files).map_err(unreadable)
}

pub fn unreadable(error: io::Error) -> Report {
    let help = match error.kind() {
        io::ErrorKind::InvalidData => {
            "an adventure is what its own folder holds: copy in what it needs, and move out the rest"
        }
        _ => "check that it exists, and its permissions",
    };
    Report::of(Diagnostic::new(
        Problem::Unreadable,
        format!("the adventure's folder cannot be read: {error}"),
        help,
    ))
}

/// Loads an adventure for play, without linting it. `directory` holds the ids already in use, which
/// a reload keeps.
pub fn compile(sources: Sources, directory: Directory) -> Result<Compiled, Report> {
    compile_with(sources, directory, |_, _| {}, |_| {})
}

/// As [`compile`], with the linter's warnings too.
pub fn compile_with_warnings(sources: Sources, directory: Directory) -> Result<Compiled, Report> {
    compile_with(sources, directory, |_, _| {}, |loaded| loaded.lint())
}

/// As [`compile`], but `amend` may change the declarations before they are checked.
pub fn compile_amended(sources: Sources, amend: impl Amend) -> Result<Compiled, Report> {
    compile_with(sources, Directory::default(), amend, |_| {})
}

pub trait Amend: FnOnce(&mut Declared, &mut Vec<Diagnostic>) {}

impl<F: FnOnce(&mut Declared, &mut Vec<Diagnostic>)> Amend for F {}

fn compile_with(
    sources: Sources,
    directory: Directory,
    amend: impl Amend,
    after_load: impl FnOnce(&mut Loaded<'_>),
) -> Result<Compiled, Report> {
    let (script, printed, (model, report)) = load(&sources, directory, amend, |mut loaded| {
        after_load(&mut loaded);
        (loaded.subject.model.clone(), loaded.report())
    })?;
    if report.errors() > 0 {
        return Err(report);
    }
    Ok(Compiled { sources, model, script, report, printed })
}

/// Loads and lints an adventure, even one with errors, and passes the result to `look`.
pub fn inspect<T>(sources: &Sources, look: impl FnOnce(Loaded<'_>) -> T) -> Result<T, Report> {
    let linted = |mut loaded: Loaded<'_>| {
        loaded.lint();
        look(loaded)
    };
    load(sources, Directory::default(), |_, _| {}, linted).map(|(.., result)| result)
}

/// As [`inspect`], without the linter, which takes most of the time.
pub fn inspect_unlinted<T>(
    sources: &Sources,
    look: impl FnOnce(Loaded<'_>) -> T,
) -> Result<T, Report> {
    load(sources, Directory::default(), |_, _| {}, look).map(|(.., result)| result)
}

/// As [`inspect`], for one table alone.
pub fn inspect_table<T>(files: &dyn Files, path: &str, look: impl FnOnce(Loaded<'_>) -> T) -> T {
    let mut found = Vec::new();
    let declared =
        load::read_alone(&Source::read(files, path), &Source::read(files, MANIFEST), &mut found);
    let (model, origins) = load::build(&declared, Directory::default(), &mut found);
    let subject = Subject {
        model: &Arc::new(model),
        declared: &declared,
        origins: &origins,
        globals: None,
        sources: None,
    };
    let mut loaded = Loaded { subject, found };
    loaded.lint();
    look(loaded)
}

fn load<T>(
    sources: &Sources,
    directory: Directory,
    amend: impl Amend,
    look: impl FnOnce(Loaded<'_>) -> T,
) -> Result<(Script, Vec<Event>, T), Report> {
    let mut found = Vec::new();
    let mut declared = Declared::default();
    let tables = load::Tables::parse(sources, &mut declared, &mut found);
    let previous_schema = directory.schema.clone();
    let (script, directory) =
        Script::load(sources, tables.format(), directory, None, &mut declared, &mut found)
            .map_err(Report::of)?;
    tables.read(&previous_schema, &mut declared, &mut found);
    load::check_ignored_files(sources, &declared, &mut found);
    load::character::add(sources, &mut declared, &mut found);
    amend(&mut declared, &mut found);
    let (mut model, origins) = load::build(&declared, directory, &mut found);
    model.character_prefix.clone_from(&declared.character_prefix);
    model.adventures =
        sources.adventures.as_deref().and_then(load::parse_toml_value).unwrap_or_default();
    let printed = script.finish_loading(&model, &declared, &mut found);
    let subject = Subject {
        model: &Arc::new(model),
        declared: &declared,
        origins: &origins,
        globals: Some(script.globals()),
        sources: Some(sources),
    };
    let result = look(Loaded { subject, found });
    Ok((script, printed, result))
}

/// A loaded adventure, which may have errors, with the diagnostics found so far.
pub struct Loaded<'a> {
    pub subject: Subject<'a>,
    found: Vec<Diagnostic>,
}

impl Loaded<'_> {
    fn lint(&mut self) {
        if !cfg!(feature = "play-only") {
            lint::run(&self.subject, &mut self.found);
        }
    }

    /// The report, with the warnings that `[lints]` denies turned into errors. Play uses
    /// [`Self::report`], so that no warning stops it.
    pub fn report_with_denials(mut self) -> Report {
        lint::deny(self.subject.model, &mut self.found);
        self.report()
    }

    pub fn report(self) -> Report {
        let model = self.subject.model;
        let mut diagnostics = self.found;
        diagnostic::sort_and_dedup(&mut diagnostics);
        let count = |kinds: Kinds| {
            model
                .iter()
                .filter(|(_, record)| record.kind.is_in(kinds) && record.is_declared())
                .count()
        };
        let [rooms, monsters, items, effects] =
            [kinds::ROOM, kinds::MONSTER, kinds::ITEM, kinds::EFFECT].map(count);
        let counts = Counts { rooms, monsters, items, effects };
        Report { diagnostics, counts, format: model.format }
    }
}
