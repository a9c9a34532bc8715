//! The files of a DOS 3.3 disk image.

use std::collections::{BTreeMap, BTreeSet};

const TRACKS: usize = 35;
const SECTORS: usize = 16;
const SECTOR: usize = 256;
pub const SIZE: usize = TRACKS * SECTORS * SECTOR;

const VOLUME_TABLE: Address = (17, 0);
const FIRST_ENTRY: usize = 11;
const ENTRY: usize = 35;
const FIRST_PAIR: usize = 12;
const DELETED: u8 = 255;
/// A catalogue on one track holds no more.
const MOST_FILES: usize = 105;
/// Each lists 122 sectors. Eamon's longest files, which are mostly holes, have seven.
const MOST_LISTS: usize = 16;

/// A track and a sector.
type Address = (u8, u8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Text,
    Applesoft,
    Other,
}

pub struct Disk<'a> {
    sectors: Sectors<'a>,
    /// By name, with the address of the first list of its sectors.
    files: BTreeMap<String, (FileType, Address)>,
}

#[derive(Clone, Copy)]
struct Sectors<'a> {
    image: &'a [u8],
    /// Whether each track's sectors are in the order of a `.po` file.
    is_prodos_order: bool,
}

impl<'a> Disk<'a> {
    /// The error is a clause that says what the image is instead.
    pub fn open(image: &'a [u8]) -> Result<Self, String> {
        let orders = [true, false].map(|is_prodos_order| Sectors { image, is_prodos_order });
        let convert = "convert it to a .do or .dsk image, with a tool such as CiderPress";
        if image.starts_with(b"2IMG") || image.starts_with(b"WOZ") {
            return Err(format!("it is a 2MG or WOZ image; {convert}"));
        } else if image.starts_with(b"PK") || image.starts_with(&[0x1F, 0x8B]) {
            return Err("it is compressed; unpack it first".into());
        } else if orders.iter().any(Sectors::holds_prodos) {
            return Err("it is a ProDOS disk, and Varn reads only DOS 3.3 ones; look for the adventure's DOS 3.3 edition".into());
        } else if image.len() < SIZE {
            return Err(format!(
                "it is truncated: it has {} bytes, and a disk image has {SIZE}; get it again",
                image.len()
            ));
        }
        // In the wrong order, the catalogue's second sector leads to its last.
        let sectors = orders.into_iter().max_by_key(|order| order.catalogue().len());
        let sectors = sectors
            .filter(|it| !it.catalogue().is_empty())
            .ok_or("it is not a DOS 3.3 disk image, since it has no catalogue")?;
        let catalogue = sectors.catalogue();
        let entries = catalogue.iter().flat_map(|sector| sector[FIRST_ENTRY..].chunks_exact(ENTRY));
        let mut files = BTreeMap::new();
        for entry in entries.filter(|entry| ![0, DELETED].contains(&entry[0])).take(MOST_FILES) {
            let name: String = entry[3..33]
                .iter()
                .map(|byte| char::from(byte & 0x7F))
                .filter(|letter| !letter.is_control())
                .collect();
            let file_type = match entry[2] & 0x7F {
                0 => FileType::Text,
                2 => FileType::Applesoft,
                _ => FileType::Other,
            };
            files.entry(name.trim().to_uppercase()).or_insert((file_type, (entry[0], entry[1])));
        }
        Ok(Self { sectors, files })
    }

    pub fn names(&self, wanted: FileType) -> impl Iterator<Item = &str> {
        self.files.iter().filter(move |(_, (own, _))| *own == wanted).map(|(name, _)| name.as_str())
    }

    /// A hole reads as zeros, and so does a sector that is not on the disk.
    pub fn read(&self, name: &str, wanted: FileType) -> Option<Vec<u8>> {
        let &(_, first) = self.files.get(name).filter(|(own, _)| *own == wanted)?;
        let lists = self.sectors.chain(first);
        let pairs =
            lists.iter().take(MOST_LISTS).flat_map(|list| list[FIRST_PAIR..].chunks_exact(2));
        let sectors =
            pairs.map(|pair| self.sectors.get((pair[0], pair[1])).filter(|_| pair[0] != 0));
        Some(sectors.map(|sector| sector.unwrap_or(&[0; SECTOR])).collect::<Vec<_>>().concat())
    }
}

impl<'a> Sectors<'a> {
    fn get(&self, (track, sector): Address) -> Option<&'a [u8]> {
        let (track, sector) = (usize::from(track), usize::from(sector));
        let place = if self.is_prodos_order && (1..SECTORS - 1).contains(&sector) {
            SECTORS - 1 - sector
        } else {
            sector
        };
        let start = (SECTORS * track + place) * SECTOR;
        self.image.get(start..start + SECTOR).filter(|_| sector < SECTORS)
    }

    /// Sectors that each name the next in their bytes 1 and 2.
    fn chain(&self, first: Address) -> Vec<&'a [u8]> {
        let mut visited = BTreeSet::new();
        let mut read = |address: Address| {
            self.get(address).filter(|_| address.0 != 0 && visited.insert(address))
        };
        std::iter::successors(read(first), |sector| read((sector[1], sector[2]))).collect()
    }

    fn catalogue(&self) -> Vec<&'a [u8]> {
        const PAIRS_IN_A_LIST: usize = 0x27;
        const SECTORS_IN_A_TRACK: usize = 0x35;
        let table = self.get(VOLUME_TABLE).filter(|table| {
            table[PAIRS_IN_A_LIST] == 122 && usize::from(table[SECTORS_IN_A_TRACK]) == SECTORS
        });
        table.map(|table| self.chain((table[1], table[2]))).unwrap_or_default()
    }

    /// Whether block 2 is the head of a volume directory, with its 13 entries of 39 bytes.
    fn holds_prodos(&self) -> bool {
        self.get((0, 11)).is_some_and(|block| {
            block[..2] == [0, 0] && block[4] >> 4 == 0xF && block[0x23..0x25] == [39, 13]
        })
    }
}
