//! What players get of an adventure: only the files that play reads, and what is known about it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Game, ifid};
use crate::compile::{self, Loaded, Report};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id};
use crate::narrate::Line;
use crate::source::{
    Files, MANIFEST, MemoryFiles, Sources, Span, Workbook, has_extension, only_sheets,
};
use crate::view::Receipt;

/// An adventure that has been checked, without its tests, notes and drafts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// What a catalogue would say of it.
    pub about: About,
    /// The tables and scripts that play reads.
    pub sources: MemoryFiles,
    /// The paths of the pictures that records and scripts name, the cover among them.
    pub pictures: Vec<String>,
    /// The start of the opening, as far as it is the same for every player.
    pub opening: Vec<Line>,
    /// What `varn check` warns of.
    pub warnings: Vec<Diagnostic>,
}

/// An adventure's description of itself.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct About {
    /// Its `title`.
    pub title: String,
    /// Its `author`.
    pub author: Option<String>,
    /// Its `headline`.
    pub headline: Option<String>,
    /// Its `blurb`.
    pub blurb: Option<String>,
    /// The path of its `cover`.
    pub cover: Option<String>,
    /// The `ifid` that it states or is given, in capitals.
    pub ifid: String,
    /// Whether it states one.
    pub states_ifid: bool,
    /// Its `visitors`.
    pub takes_visitors: bool,
}

impl Game {
    /// The adventure's description of itself.
    pub fn about(&self) -> About {
        let model = &self.world.model;
        let text = |field| {
            let value = model.value(Id::ADVENTURE, field);
            Some(Line::plain(value.str()?.trim()).text).filter(|text| !text.is_empty())
        };
        About {
            title: Line::plain(model.title()).text,
            author: text(Field::AUTHOR),
            headline: text(Field::HEADLINE),
            blurb: text(Field::BLURB),
            cover: text(Field::COVER),
            ifid: self.save_folders().into_iter().next().unwrap_or_default().to_uppercase(),
            states_ifid: ifid::stated(model).is_some(),
            takes_visitors: model.value(Id::ADVENTURE, Field::VISITORS).is_true(),
        }
    }
}

impl Release {
    /// Checks an adventure, and picks out what play needs. A missing picture is an error here.
    pub fn of(files: &dyn Files) -> Result<Self, Report> {
        let all = compile::read(files)?;
        let (used, mut report) = compile::inspect(&all, |loaded| {
            (Used::of(&loaded, &all), loaded.report_with_denials())
        })?;
        let missing =
            report.diagnostics.iter_mut().filter(|it| it.problem() == Problem::MissingPicture);
        missing.for_each(Diagnostic::deny);
        if report.errors() > 0 {
            return Err(report);
        }
        let sources = MemoryFiles::default();
        for path in used.sources {
            sources.write(&path, files.read(&path).map_err(compile::unreadable)?);
        }
        let (game, opening) = Game::for_players(sources.clone(), 0)?;
        for book in all.opened_workbooks() {
            leave_out_notes(book, &used.sheets, &sources, &game)?;
        }
        let mut lines = opening.lines;
        for seed in 1..SEEDS {
            let (_, other) = Game::for_players(sources.clone(), seed)?;
            lines.truncate(lines.iter().zip(&other.lines).take_while(|(a, b)| a == b).count());
        }
        Ok(Self {
            about: game.about(),
            sources,
            pictures: used.pictures.into_iter().collect(),
            opening: lines,
            warnings: report.diagnostics,
        })
    }

    /// Its sources as a pack, with these other files.
    pub fn pack(
        &self,
        others: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Vec<u8>, Report> {
        let files = MemoryFiles::from_iter(others);
        for path in self.sources.list().map_err(compile::unreadable)? {
            files.write(&path, self.sources.read(&path).map_err(compile::unreadable)?);
        }
        crate::pack::pack_unchecked(&files)
    }
}

/// How many games must agree on a line of the opening.
const SEEDS: u64 = 8;

struct Used {
    sources: BTreeSet<String>,
    /// Each workbook's path, with the name of a sheet that holds records.
    sheets: BTreeSet<(String, String)>,
    pictures: BTreeSet<String>,
}

impl Used {
    fn of(loaded: &Loaded<'_>, all: &Sources) -> Self {
        let (declared, model) = (loaded.subject.declared, loaded.subject.model);
        let scripts = declared.scripts.iter().filter(|(_, is_library)| !is_library);
        let scripts: Vec<_> = scripts.map(|(script, _)| script).collect();
        let tables = all.iter().map(|source| source.path.as_str()).filter(|path| {
            let is_text = has_extension(path, "toml") || has_extension(path, "csv");
            *path == MANIFEST || path.starts_with("data/") && is_text
        });
        let sheets = declared.records.iter().filter_map(|record| {
            let source = &record.span.source;
            Some((source.path.clone(), source.sheet.as_ref()?.name.clone()))
        });
        let sheets: BTreeSet<_> = sheets.collect();
        let others = scripts.iter().map(|script| &script.path).chain(sheets.iter().map(|it| &it.0));
        let sources = tables.map(String::from).chain(others.cloned()).collect();

        // A script may give a record another picture, which it names or takes from a table.
        let tokens = scripts.iter().flat_map(|script| script.lua_tokens().code.iter());
        let mut named: BTreeSet<String> =
            tokens.filter(|token| token.is_string()).map(|token| token.text.clone()).collect();
        for (id, _) in model.iter() {
            let field = if id == Id::ADVENTURE { Field::COVER } else { Field::PICTURE };
            named.extend(model.value(id, field).str().map(String::from));
            let data = model.value(id, Field::DATA);
            let values = data.table().into_iter().flat_map(|table| table.values());
            named.extend(values.filter_map(|value| value.str().map(String::from)));
        }
        Self { sources, sheets, pictures: all.pictures.intersection(&named).cloned().collect() }
    }
}

/// Writes a workbook again with only its tables, and makes sure that the game is still the same.
fn leave_out_notes(
    book: &Workbook,
    used: &BTreeSet<(String, String)>,
    sources: &MemoryFiles,
    original: &Game,
) -> Result<(), Report> {
    let path = &book.file.path;
    let sheets = book.sheets.iter().flatten().filter_map(|source| source.sheet.as_ref());
    let (tables, notes): (Vec<_>, Vec<_>) =
        sheets.partition(|sheet| used.contains(&(path.clone(), sheet.name.clone())));
    if tables.is_empty() || notes.is_empty() {
        return Ok(());
    }
    let is_same = || {
        sources.write(path, only_sheets(&tables).ok()?);
        let (game, _) = Game::for_players(sources.clone(), 0).ok()?;
        Receipt::of(&[], &original.world, &game.world).changes.is_empty().then_some(())
    };
    is_same().ok_or_else(|| {
        let message =
            format!("the sheet `{}` of {path} cannot be left out of the release", notes[0].name);
        let help = "move the sheets that are not tables to a workbook outside data/";
        Report::of(Diagnostic::new(Problem::Unreadable, message, help).at(&Span::in_file(path)))
    })
}
