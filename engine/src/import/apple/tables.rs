//! A disk's records as they are written: names, descriptions and numbers that have yet to be given a meaning.

use super::basic::Program;
use super::layout::{self, Layout, Row, Version};
use super::text_file::{Fields, TextFile, number};
use crate::import::adventure::{Number, Records};

const ARTIFACT_FIELDS: usize = 8;
/// Value, type, weight and location. The rest are often leftovers.
const NEEDED_ARTIFACT_FIELDS: usize = 4;

#[derive(Default)]
pub struct Record {
    pub name: String,
    pub description: String,
    pub numbers: Vec<i64>,
    /// Whether its name or its description was rubbish, and has been left out.
    pub is_garbled: bool,
}

impl Record {
    fn new(name: String, description: String, numbers: Vec<i64>) -> Self {
        let is_garbled = is_rubbish(&name) || is_rubbish(&description);
        let [name, description] =
            [name, description].map(|text| if is_rubbish(&text) { String::new() } else { text });
        Self { name, description, numbers, is_garbled }
    }

    /// Counted from 1, as Eamon's programs do. One that is missing is 0.
    pub fn field(&self, place: usize) -> i64 {
        self.numbers.get(place - 1).copied().unwrap_or(0)
    }
}

#[derive(Default)]
pub struct Tables {
    /// All of them, since exits lead to the damaged ones too.
    pub rooms: Records<Record>,
    pub artifacts: Records<Record>,
    pub effects: Records<Record>,
    pub monsters: Records<Record>,
    /// A sentence for each record that is left out.
    pub skipped: Vec<String>,
}

impl Tables {
    pub fn read(layout: &Layout, programs: &[Program]) -> Self {
        let [_, artifacts, effects, monsters] = layout.counts;
        let mut tables = Self { rooms: rooms(layout, programs), ..Self::default() };
        tables.skipped.extend(layout.missing.iter().map(|name| {
            format!("The disk has no {name}. It may be on the adventure's other disk or side.")
        }));
        let count = |name, count| if layout.missing.contains(&name) { 0 } else { count };
        let (artifacts, monsters) =
            (count(layout::ARTIFACTS, artifacts), count(layout::MONSTERS, monsters));
        let monster_fields = layout.version.monster_fields();
        let (artifacts, monsters) = match layout.version {
            Version::Early => (
                layout::sequence(&layout.artifacts, layout::read_early_artifact)
                    .unwrap_or_default(),
                layout::sequence(&layout.monsters, layout::read_early_monster).unwrap_or_default(),
            ),
            _ => (
                rows(
                    layout,
                    programs,
                    (layout::ARTIFACTS, &layout.artifacts),
                    artifacts,
                    [NEEDED_ARTIFACT_FIELDS, ARTIFACT_FIELDS],
                ),
                rows(
                    layout,
                    programs,
                    (layout::MONSTERS, &layout.monsters),
                    monsters,
                    [monster_fields; 2],
                ),
            ),
        };
        tables.artifacts = tables.sound(layout, ("Artifact", 1), artifacts, NEEDED_ARTIFACT_FIELDS);
        tables.effects = tables.sound(layout, ("Effect", 2), vec![Row::default(); effects], 0);
        tables.monsters = tables.sound(layout, ("Monster", 3), monsters, monster_fields);
        tables
    }

    pub fn all(&self) -> impl Iterator<Item = &Record> {
        [&self.rooms, &self.artifacts, &self.effects, &self.monsters]
            .into_iter()
            .flat_map(Records::values)
    }

    /// Gives each row its description, and leaves out those that are damaged or blank.
    fn sound(
        &mut self,
        layout: &Layout,
        (noun, sort): (&str, usize),
        rows: Vec<Row>,
        needed: usize,
    ) -> Records<Record> {
        let has_letters = |text: &str| text.contains(|letter: char| letter.is_ascii_alphabetic());
        let mut records = Records::new();
        for (place, (name, numbers)) in (1..).zip(rows) {
            let record = Record::new(name, layout.description(sort, place), numbers);
            let label = if has_letters(&record.name) {
                format!("{noun} {place} ({})", record.name.trim())
            } else {
                format!("{noun} {place}")
            };
            let has_statistics = needed > NEEDED_ARTIFACT_FIELDS && record.field(1) > 0;
            if record.numbers.len() < needed && (record.is_garbled || !record.name.is_empty())
                || record.is_garbled && needed == 0
            {
                self.skipped.push(format!("{label} is damaged."));
            } else if record.numbers.len() < needed
                || !(has_letters(&record.name)
                    || has_letters(&record.description)
                    || has_statistics)
            {
                self.skipped.push(format!("{label} is blank."));
            } else {
                records.insert(place as Number, record);
            }
        }
        records
    }
}

/// Damage gives long runs without a space, and signs that the Apple's keyboard could not type.
fn is_rubbish(text: &str) -> bool {
    const LONGEST_WORD: usize = 45;
    let strange = text.matches(['`', '_', '\\', '~', '{', '}', '|', '^', ']', '@']).count();
    let is_word = |run: &str| {
        run.len() <= LONGEST_WORD || run.matches(char::is_alphabetic).count() <= run.len() / 2
    };
    strange > 2 && 25 * strange > text.len() && text.matches(' ').count() < strange
        || !text.split([' ', '-', '.', ',', '/']).all(is_word) && strange > 0
}

fn rows(
    layout: &Layout,
    programs: &[Program],
    file: (&str, &TextFile),
    count: usize,
    [needed, most]: [usize; 2],
) -> Vec<Row> {
    let reads_well = |mut fields: Fields<'_>| {
        fields.next().is_some_and(|name| number(&name).is_none())
            && fields.numbers(needed).len() == needed
    };
    let length = layout.record_length(file, count, programs, reads_well);
    let row = |mut fields: Fields<'_>| (fields.next().unwrap_or_default(), fields.numbers(most));
    (1..=count).map(|record| row(file.1.record(record, length))).collect()
}

/// A room's numbers are its exits, and then its light if that is there.
fn rooms(layout: &Layout, programs: &[Program]) -> Records<Record> {
    let (count, exits) = (layout.counts[0], layout.directions);
    let has_own_name = layout.version == Version::Seven;
    let has_exits = |mut fields: Fields<'_>| {
        (!has_own_name || fields.next().is_some()) && fields.numbers(exits).len() == exits
    };
    let length = layout.record_length((layout::ROOMS, &layout.rooms), count, programs, has_exits);
    let name_length = layout.record_length(
        (layout::ROOM_NAMES, &layout.room_names),
        count,
        programs,
        |mut fields| fields.next().is_some(),
    );
    let room = |place: usize| {
        let mut fields = layout.rooms.record(place, length);
        let name = if has_own_name {
            fields.next()
        } else {
            layout.room_names.record(place, name_length).next()
        };
        (
            place as Number,
            Record::new(
                name.unwrap_or_default(),
                layout.description(0, place),
                fields.numbers(exits + 1),
            ),
        )
    };
    (1..=count).map(room).collect()
}
