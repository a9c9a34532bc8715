//! What `varn hall` needs of the engine. It serves that command alone, so none of it is promised to other programs.

#![allow(missing_docs, reason = "it is not part of the public API")]

use std::io;

use crate::compile::{self, Report};
use crate::diagnostic::Problem;
use crate::game::{Audience, Game, Reply, save_outline};
use crate::limits;
use crate::load::{csv_writer, toml_top_level};
use crate::model::{Directory, Field, Id, Kind, Schema, Text, Value, key};
use crate::narrate::Line;
use crate::sim::{Adventure, Options, Simulator};
use crate::source::{Character, Files, MANIFEST, Source};
use crate::world::Ending;

pub const MOST_ADVENTURES: usize = limits::ADVENTURES.most;
pub const LARGEST_CHARACTER: usize = limits::CHARACTER.most;

/// An adventure on the Hall's list.
pub struct Offer {
    pub id: String,
    pub title: String,
    pub author: Option<String>,
    pub is_unfinished: bool,
}

impl Offer {
    /// It reads only `adventure.toml`, so that a long list is quick.
    pub fn of_adventure(id: &str, files: &dyn Files) -> Self {
        let settings = toml_top_level(&Source::read(files, MANIFEST), &mut Vec::new());
        let text = |field| {
            let entry = settings
                .iter()
                .find(|it| Schema::built_in().find(Kind::Adventure, it.name()) == Some(field))?;
            Some(Line::plain(entry.node.as_str()?).text)
        };
        Self {
            id: id.into(),
            title: text(Field::TITLE).unwrap_or_else(|| id.into()),
            author: text(Field::AUTHOR),
            is_unfinished: false,
        }
    }

    pub fn of_disk(id: &str, image: &[u8]) -> io::Result<Self> {
        let (title, author) = crate::import::describe_disk(image)?;
        Ok(Self {
            id: id.into(),
            title: title.unwrap_or_else(|| id.into()),
            author,
            is_unfinished: false,
        })
    }

    fn to_value(&self) -> Value {
        let known = [
            ("id", self.id.as_str().into()),
            ("title", self.title.as_str().into()),
            ("unfinished", self.is_unfinished.into()),
        ];
        Value::record(
            known.into_iter().chain(self.author.as_deref().map(|author| ("author", author.into()))),
        )
    }
}

/// What the Hall's script wants done with the adventure of this id.
pub enum Request {
    Assess(String, Recipient),
    Depart(String),
}

/// The event that an assessment is to raise.
pub struct Recipient(Text);

pub fn start(
    files: impl Files + 'static,
    offers: &[Offer],
    seed: u64,
) -> Result<(Game, Reply), Report> {
    let mut sources = compile::read(&files)?;
    let offers = Value::list(offers.iter().map(Offer::to_value));
    sources.adventures = Some(csv_writer::toml(&offers, &Directory::default()));
    Game::from_sources(Box::new(files), sources, seed, Audience::Player)
}

pub fn take_request(hall: &mut Game) -> Option<Request> {
    let request = hall.take_hall_request();
    let id = request.at("id").str()?.into();
    Some(match request.at("event").text() {
        Some(event) => Request::Assess(id, Recipient(event.clone())),
        None => Request::Depart(id),
    })
}

/// The text of the character's file as they are now. There is none while they are being made, or if they have died.
pub fn character(hall: &Game) -> Option<String> {
    let is_ready =
        !hall.world().get(Id::PLAYER, key::AWAITS_INTRO) && hall.ending() != Some(Ending::Lost);
    is_ready.then(|| hall.character_now())
}

/// Whether a save is of this character, just as they are.
pub fn is_save_of(save: &[u8], character: &Character) -> bool {
    save_outline(save)
        .and_then(|save| save.character())
        .is_some_and(|saved| saved.text() == character.text())
}

/// Simulates each of an adventure's fights, and gives the result to the Hall's script. `files` may be the reason
/// why there are none.
pub fn assess(
    hall: &mut Game,
    (id, to): (&str, Recipient),
    files: Result<&dyn Files, &str>,
    options: &Options,
) -> Reply {
    let found = files.map_err(String::from).and_then(|files| measure(files, options));
    let found = found.unwrap_or_else(|reason| vec![("refusal", reason.into())]);
    hall.raise(to.0, Value::record(found.into_iter().chain([("id", id.into())])))
}

fn measure(files: &dyn Files, options: &Options) -> Result<Vec<(&'static str, Value)>, String> {
    let adventure = Adventure::load(files, &[]).map_err(|report| first_error(&report))?;
    let mut simulator = Simulator::default();
    let mut death_rates = Vec::new();
    for encounter in adventure.encounters() {
        // A fight whose script fails is left out, since play would go on past that.
        let summary =
            simulator.simulate(&encounter, options).ok().filter(|summary| summary.runs > 0);
        death_rates.extend(summary.map(|summary| summary.mean(summary.losses)));
    }
    death_rates.sort_by(|a, b| b.total_cmp(a));
    let has_no_end = compile::check(files)
        .diagnostics
        .iter()
        .any(|found| found.problem() == Problem::NoWayToWin);
    Ok(vec![
        ("death_rates", Value::list(death_rates.into_iter().map(Value::Number))),
        ("can_be_won", (!has_no_end).into()),
    ])
}

pub fn first_error(report: &Report) -> String {
    report
        .first_error()
        .map(|found| format!("{found} ({}:{})", found.file(), found.line()))
        .unwrap_or_default()
}
