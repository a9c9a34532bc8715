//! Which version of Eamon's files a disk has, and how their records lie.

use super::basic::Program;
use super::disk::{Disk, FileType};
use super::text_file::{Fields, TextFile, number};

pub const DESCRIPTIONS: &str = "EAMON.DESC";
pub const ROOMS: &str = "EAMON.ROOMS";
pub const ROOM_NAMES: &str = "EAMON.ROOM NAMES";
pub const ARTIFACTS: &str = "EAMON.ARTIFACTS";
pub const MONSTERS: &str = "EAMON.MONSTERS";
/// Version 7 has room for 200 of each, and no disk for this many.
const MOST_RECORDS: i64 = 999;
const LENGTHS: std::ops::RangeInclusive<usize> = 12..=256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Artifacts and monsters lie one straight after another.
    Early,
    /// Version 5 has the same data.
    Four,
    Six,
    Seven,
}

impl Version {
    pub fn system(self) -> &'static str {
        match self {
            Self::Early => "an Apple II disk of early Eamon",
            Self::Four => "an Apple II disk of Eamon 4 or 5",
            Self::Six => "an Apple II disk of Eamon 6",
            Self::Seven => "an Apple II disk of Eamon 7",
        }
    }

    /// How many records of `EAMON.DESC` are set aside for each of rooms, artifacts, effects and monsters.
    pub fn descriptions_of_each(self) -> usize {
        if self == Self::Seven { 200 } else { 100 }
    }

    pub fn monster_fields(self) -> usize {
        if self == Self::Seven { 11 } else { 12 }
    }
}

pub struct Layout {
    pub version: Version,
    pub title: String,
    pub directions: usize,
    /// Of rooms, artifacts, effects and monsters.
    pub counts: [usize; 4],
    pub descriptions: TextFile,
    pub rooms: TextFile,
    pub room_names: TextFile,
    pub artifacts: TextFile,
    pub monsters: TextFile,
    /// The files of artifacts or monsters that the disk lacks.
    pub missing: Vec<&'static str>,
    /// Version 7's record lengths, of rooms, monsters and artifacts.
    stated_lengths: Vec<i64>,
}

impl Layout {
    /// The error is a clause that says what the disk lacks.
    pub fn read(disk: &Disk<'_>) -> Result<Self, String> {
        let file = |name| TextFile::read(disk, name);
        let (Some(descriptions), Some(rooms)) = (file(DESCRIPTIONS), file(ROOMS)) else {
            let is_eamon = [FileType::Text, FileType::Applesoft]
                .into_iter()
                .flat_map(|sort| disk.names(sort))
                .any(|name| name.contains("EAMON") || name == "MAIN PGM");
            return Err(match is_eamon {
                true => format!(
                    "it has no data files ({DESCRIPTIONS} and {ROOMS}); they may be on the adventure's other disk or side"
                ),
                false => {
                    "it is a DOS 3.3 disk, but not an Eamon adventure: it has none of Eamon's files"
                        .into()
                }
            });
        };
        let label: Vec<String> = file("EAMON.NAME")
            .unwrap_or_default()
            .fields()
            .take(3)
            .map(|line| line.trim().into())
            .collect();
        let [title, directions, stated] =
            [0, 1, 2].map(|line| label.get(line).map_or("", String::as_str));
        let [artifacts, monsters] =
            [ARTIFACTS, MONSTERS].map(|name| file(name).unwrap_or_default());
        let room_names = file(ROOM_NAMES);
        let header = descriptions.fields().numbers(7);
        let sequential =
            sequence(&artifacts, read_early_artifact).zip(sequence(&monsters, read_early_monster));
        let version = match () {
            () if header.len() == 7 && room_names.is_none() => Version::Seven,
            () if sequential.is_some() => Version::Early,
            () if ["6", "10"].contains(&directions) && stated.split('.').next() == Some("6") => {
                Version::Six
            }
            () => Version::Four,
        };
        let mut counts = header.get(..4).and_then(|counts| <[i64; 4]>::try_from(counts).ok());
        if let (Version::Early, Some((artifacts, monsters))) = (version, sequential) {
            let written_effects = (201..300)
                .take_while(|&record| descriptions.record(record, 256).next().is_some())
                .count();
            let [room_count, _, effects, _] = counts.unwrap_or([
                rooms.fields().numbers(1).pop().unwrap_or(0),
                0,
                written_effects as i64,
                0,
            ]);
            counts = Some([room_count, artifacts.len() as i64, effects, monsters.len() as i64]);
        }
        let counts = counts.filter(|counts| {
            counts[0] > 0 && counts.iter().all(|count| (0..=MOST_RECORDS).contains(count))
        });
        let counts = counts.ok_or(format!("{DESCRIPTIONS} does not start with the numbers of its records, so it is damaged or in a format of its own"))?;
        Ok(Self {
            version,
            title: title.into(),
            directions: if directions == "10" { 10 } else { 6 },
            counts: counts.map(|count| count as usize),
            stated_lengths: header
                .get(4..)
                .filter(|_| version == Version::Seven)
                .unwrap_or_default()
                .into(),
            descriptions,
            rooms,
            room_names: room_names.unwrap_or_default(),
            artifacts,
            monsters,
            missing: [ARTIFACTS, MONSTERS]
                .into_iter()
                .filter(|name| file(name).is_none())
                .collect(),
        })
    }

    /// The text of a room, an artifact, an effect or a monster, by the place of that sort in `counts`.
    pub fn description(&self, sort: usize, number: usize) -> String {
        let length = if self.version == Version::Seven { 242 } else { 256 };
        self.descriptions
            .record(sort * self.version.descriptions_of_each() + number, length)
            .next()
            .unwrap_or_default()
    }

    /// A file does not record the length of its records. Of the lengths that the disk states, the usual one and
    /// then any other, this is the first with which the most records read well.
    pub fn record_length(
        &self,
        (name, file): (&str, &TextFile),
        count: usize,
        programs: &[Program],
        reads_well: impl Fn(Fields<'_>) -> bool,
    ) -> usize {
        let stated = [ROOMS, MONSTERS, ARTIFACTS]
            .iter()
            .position(|own| *own == name)
            .and_then(|place| self.stated_lengths.get(place));
        let opened = programs.iter().flat_map(Program::texts).filter_map(|text| {
            let options = text.split_once(name)?.1.split(',').skip(1);
            options.map(str::trim).find_map(|option| number(option.strip_prefix('L')?))
        });
        let usual = if [ROOMS, ROOM_NAMES].contains(&name) { 64 } else { 128 };
        let likely = stated
            .copied()
            .into_iter()
            .chain(opened.take(LENGTHS.count()))
            .filter_map(|length| usize::try_from(length).ok());
        let mut best = (0, usual);
        for length in likely.chain([usual]).chain(LENGTHS).filter(|length| LENGTHS.contains(length))
        {
            let good = (1..=count)
                .filter(|&record| {
                    file.is_aligned(record, length) && reads_well(file.record(record, length))
                })
                .count();
            best = if good > best.0 { (good, length) } else { best };
            if good == count {
                break;
            }
        }
        best.1
    }
}

/// A name and the numbers that follow it.
pub type Row = (String, Vec<i64>);

/// The records of a file that starts with their count, if they all read cleanly.
pub fn sequence(file: &TextFile, read: fn(&mut Fields<'_>) -> Option<Row>) -> Option<Vec<Row>> {
    let mut fields = file.fields();
    let count = fields.numbers(1).pop().filter(|count| (1..=MOST_RECORDS).contains(count))?;
    (0..count).map(|_| read(&mut fields)).collect()
}

pub fn read_early_artifact(fields: &mut Fields<'_>) -> Option<Row> {
    let (name, mut numbers) = (fields.next()?, fields.numbers(4));
    let wanted = if *numbers.get(1)? > 1 { 8 } else { 4 };
    numbers.extend(fields.numbers(wanted - 4));
    (numbers.len() == wanted).then_some((name, numbers))
}

pub fn read_early_monster(fields: &mut Fields<'_>) -> Option<Row> {
    let wanted = Version::Early.monster_fields();
    Some((fields.next()?, fields.numbers(wanted))).filter(|(_, numbers)| numbers.len() == wanted)
}
