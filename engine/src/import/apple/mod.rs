//! Reads an Eamon adventure from the image of an Apple II disk.

mod artifacts;
mod basic;
mod casing;
mod disk;
mod english;
mod intro;
mod layout;
mod mentions;
mod monsters;
mod names;
mod reflow;
mod rooms;
mod tables;
mod text_file;

use std::collections::BTreeSet;
use std::io;

use super::adventure::{Adventure, Common, Effect, Original};
use super::{Case, articles, ids, invalid};
use crate::source::has_extension;
use basic::Program;
use casing::Casing;
use disk::Disk;
use layout::{Layout, Version};
use mentions::{Mentions, Subject};
use reflow::Reflow;
use tables::{Record, Tables};

const GARBLED: &str = "its name or its description is damaged, and is left out";

/// Whether a file is meant as a disk image: by its name or, since downloads get renamed, by what it holds.
pub fn is_disk(path: &str, contents: &[u8]) -> bool {
    let is_named = ["do", "dsk", "po", "2mg", "woz", "nib"]
        .iter()
        .any(|extension| has_extension(path, extension));
    is_named || contents.len() == disk::SIZE && contents.contains(&0)
}

/// Its title and author, if it states them.
pub fn describe(image: &[u8]) -> io::Result<(Option<String>, Option<String>)> {
    let disk = Disk::open(image).map_err(invalid)?;
    let title = Layout::read(&disk).map_err(invalid)?.title;
    let casing = Casing(Some(BTreeSet::new()));
    let author = intro::author(&Program::read_all(&disk), &title).map(|name| casing.title(&name));
    Ok((Some(casing.title(&title)).filter(|title| !title.is_empty()), author))
}

pub fn read(image: &[u8], case: Case) -> io::Result<Adventure> {
    let disk = Disk::open(image).map_err(invalid)?;
    let layout = Layout::read(&disk).map_err(invalid)?;
    let programs = Program::read_all(&disk);
    let tables = Tables::read(&layout, &programs);
    let paths = listing_paths(&programs);
    let mentions = Mentions::find(
        programs.iter().zip(&paths).filter(|(it, _)| it.is_game()),
        layout.version,
        &tables,
    );

    let descriptions: Vec<&str> = tables.all().map(|record| record.description.as_str()).collect();
    let reflow = Reflow::new(&descriptions);
    let intro = intro::read(&disk, &programs, &layout.title, &reflow);
    let texts: Vec<String> =
        descriptions.iter().map(|text| reflow.unwrap(text)).chain(intro.clone()).collect();
    let creatures: Vec<&str> =
        tables.monsters.values().map(|monster| monster.name.as_str()).collect();
    let casing = Casing((case == Case::Sentence).then(|| names::find(&texts, &creatures)));

    let reader = Reader { layout: &layout, tables: &tables, mentions: &mentions, reflow, casing };
    let mut adventure = reader.adventure();
    adventure.intro = intro
        .iter()
        .map(|text| reader.casing.sentences(text).replace(intro::PLAYER, "{player}"))
        .collect();
    if intro.is_empty() {
        adventure.common.note_change("no intro could be read, though its BASIC may print one");
    }
    adventure.author = intro::author(&programs, &layout.title)
        .map(|name| reader.casing.title(&name))
        .unwrap_or_default();
    adventure.start =
        mentions::start_room(&programs).filter(|room| tables.rooms.contains_key(room));
    adventure.original = Some(Original {
        listings: paths.into_iter().zip(programs.iter().map(Program::listing)).collect(),
        has_game: programs.iter().any(Program::is_game),
        mentions: mentions.of_records(),
        endings: mentions.of(Subject::Ending),
    });
    if creatures.iter().any(|name| name.contains(char::is_lowercase)) {
        articles::infer(&mut adventure);
    }
    Ok(adventure)
}

fn listing_paths(programs: &[Program]) -> Vec<String> {
    let mut paths = Vec::new();
    for program in programs {
        let stem = ids::words(&program.name).join("-");
        let stem = if crate::pack::is_portable_name(&stem) && !stem.is_empty() {
            stem
        } else {
            "program".into()
        };
        let path = |number| {
            if number == 1 {
                format!("basic/{stem}.txt")
            } else {
                format!("basic/{stem}-{number}.txt")
            }
        };
        paths.extend((1..).map(path).find(|path| !paths.contains(path)));
    }
    paths
}

struct Reader<'a> {
    layout: &'a Layout,
    tables: &'a Tables,
    mentions: &'a Mentions,
    reflow: Reflow,
    casing: Casing,
}

impl Reader<'_> {
    fn adventure(&self) -> Adventure {
        let Tables { rooms, artifacts, effects, monsters, skipped } = self.tables;
        let effect = |record: &Record| Effect {
            common: Common { description: self.prose(&record.description), ..Common::default() },
            ..Effect::default()
        };
        Adventure {
            system: self.version().system(),
            common: Common { name: self.casing.title(&self.layout.title), ..Common::default() },
            rooms: rooms.iter().map(|(&number, it)| (number, self.room(number, it))).collect(),
            artifacts: artifacts.iter().map(|(&number, it)| (number, self.artifact(it))).collect(),
            effects: effects.iter().map(|(&number, it)| (number, effect(it))).collect(),
            monsters: monsters
                .iter()
                .map(|(&number, it)| (number, self.monster(number, it)))
                .collect(),
            skipped: skipped.clone(),
            ..Adventure::default()
        }
    }

    fn version(&self) -> Version {
        self.layout.version
    }

    fn prose(&self, raw: &str) -> String {
        self.casing.sentences(&self.reflow.unwrap(raw))
    }

    fn common(&self, record: &Record, name: String) -> Common {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut common = Common {
            name: name.trim_end_matches(['#', ' ', '.']).into(),
            description: self.prose(&record.description),
            ..Common::default()
        };
        // "Guard1" is one of several guards.
        let stem = common.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if stem.len() > 2
            && stem.len() < common.name.len()
            && stem.chars().rev().take(3).all(char::is_alphabetic)
        {
            common.name.insert(stem.len(), ' ');
        }
        if record.is_garbled {
            common.note_change(GARBLED);
        }
        if !name.contains(char::is_alphanumeric) {
            common.name.clear();
            common.note_change("it had no name that a player could type");
        }
        common
    }
}
