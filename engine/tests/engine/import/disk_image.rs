//! Builds DOS 3.3 images of made-up Eamon adventures. The command's tests and the fuzzer use this file too.
#![allow(dead_code, reason = "each of those uses a part of it")]

const SECTOR: usize = 256;
const CATALOGUE_TRACK: u8 = 17;
const TOKENS: [(&str, u8); 19] = [
    ("END", 128),
    ("FOR", 129),
    ("NEXT", 130),
    ("DATA", 131),
    ("HOME", 151),
    ("ONERR", 165),
    ("GOTO", 171),
    ("IF", 173),
    ("GOSUB", 176),
    ("RETURN", 177),
    ("REM", 178),
    ("PRINT", 186),
    ("TO", 193),
    ("THEN", 196),
    ("+", 200),
    ("-", 201),
    (">", 207),
    ("=", 208),
    ("<", 209),
];

/// Each file's name, type and contents.
#[derive(Clone, Default)]
pub struct DiskImage(pub Vec<(String, u8, Vec<u8>)>);

impl DiskImage {
    pub fn with(mut self, name: &str, file_type: u8, contents: Vec<u8>) -> Self {
        self.0.retain(|file| file.0 != name);
        self.0.push((name.into(), file_type, contents));
        self
    }

    /// A text file whose records each have their number, and their fields with `|` between.
    pub fn records(self, name: &str, length: usize, records: &[(usize, &str)]) -> Self {
        let mut file = Vec::new();
        for (number, fields) in records {
            let bytes = format!("{fields}|").into_bytes();
            let start = number * length;
            file.resize(file.len().max(start + bytes.len()), 0);
            for (place, byte) in bytes.into_iter().enumerate() {
                file[start + place] = 0x80 | if byte == b'|' { 13 } else { byte };
            }
        }
        self.with(name, 0, file)
    }

    pub fn text(self, name: &str, fields: &str) -> Self {
        self.records(name, 0, &[(0, fields)])
    }

    /// Keywords and operators must have spaces around them.
    pub fn program(self, name: &str, lines: &[(u16, &str)]) -> Self {
        let mut file = vec![0, 0];
        for (number, line) in lines {
            file.extend([1, 8].into_iter().chain(number.to_le_bytes()));
            if let Some(remark) = line.strip_prefix("REM") {
                file.extend([178].iter().chain(remark.as_bytes()));
            } else {
                for (place, part) in line.split('"').enumerate() {
                    let token = |word: &str| {
                        TOKENS.iter().find(|it| it.0 == word).map_or(word.into(), |it| vec![it.1])
                    };
                    file.extend(if place % 2 == 1 {
                        format!("\"{part}\"").into_bytes()
                    } else {
                        part.split(' ').flat_map(token).collect()
                    });
                }
            }
            file.push(0);
        }
        file.extend([0, 0]);
        self.with(name, 2, file)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut image = vec![0; 35 * 16 * SECTOR];
        let at = |track: u8, sector: u8| (16 * usize::from(track) + usize::from(sector)) * SECTOR;
        let table = at(CATALOGUE_TRACK, 0);
        for (offset, byte) in [(1, CATALOGUE_TRACK), (2, 15), (0x27, 122), (0x34, 35), (0x35, 16)] {
            image[table + offset] = byte;
        }
        for sector in 2..=15 {
            image[at(CATALOGUE_TRACK, sector) + 1..][..2]
                .copy_from_slice(&[CATALOGUE_TRACK, sector - 1]);
        }
        let mut free =
            (18..35).chain(3..17).flat_map(|track| (0..16).map(move |sector| [track, sector]));
        for (place, (name, file_type, contents)) in self.0.iter().enumerate() {
            let entry = at(CATALOGUE_TRACK, 15 - (place / 7) as u8) + 11 + 35 * (place % 7);
            image[entry + 2] = *file_type;
            image[entry + 3..][..30].copy_from_slice(
                &format!("{name:30}").bytes().map(|byte| byte | 0x80).collect::<Vec<_>>(),
            );
            let mut link = entry;
            for listed in contents.chunks(122 * SECTOR) {
                let [track, sector] = free.next().unwrap();
                image[link..][..2].copy_from_slice(&[track, sector]);
                let list = at(track, sector);
                link = list + 1;
                // A sector in which nothing was written stays a hole.
                for (pair, data) in listed
                    .chunks(SECTOR)
                    .enumerate()
                    .filter(|(_, data)| data.iter().any(|&byte| byte != 0))
                {
                    let [track, sector] = free.next().unwrap();
                    image[list + 12 + 2 * pair..][..2].copy_from_slice(&[track, sector]);
                    image[at(track, sector)..][..data.len()].copy_from_slice(data);
                }
            }
        }
        image
    }

    /// Two rooms of version 4: a sword and a rat in the cellar, and a way out.
    pub fn cellar() -> Self {
        Self::default()
            .text("EAMON.NAME", "THE DAMP CELLAR")
            .records(
                "EAMON.DESC",
                256,
                &[
                    (0, "2|2|1|1"),
                    (1, "\"YOU ARE ON THE STEPS.\"|AN OLD LINE"),
                    (2, "\"YOU ARE IN THE CELLAR."),
                    (101, "\"IT IS SHARP.\""),
                    (102, "\"THE RAT IS DEAD.\""),
                    (201, "\"SOMETHING DRIPS.\""),
                    (301, "\"YOU SEE A RAT.\""),
                ],
            )
            .records("EAMON.ROOMS", 64, &[(1, "0|0|0|0|-99|2"), (2, "0|0|0|0|1|0")])
            .records("EAMON.ROOM NAMES", 64, &[(1, "ON THE STEPS (U/D)"), (2, "IN THE CELLAR")])
            .records(
                "EAMON.ARTIFACTS",
                128,
                &[(1, "OLD SWORD|30|2|4|2|10|5|1|8"), (2, "DEAD RAT|0|1|2|0")],
            )
            .records("EAMON.MONSTERS", 128, &[(1, "RAT|3|12|0|80|2|2|5|1|0|35|1|3")])
    }
}
