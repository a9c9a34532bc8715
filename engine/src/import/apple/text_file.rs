//! An Apple II text file: lines of fields, in sequence or in records of a fixed length.

use super::disk::{Disk, FileType};

const RETURN: u8 = 13;
/// Applesoft cannot input a longer one.
const LONGEST_LINE: usize = 255;

#[derive(Default)]
pub struct TextFile(Vec<u8>);

/// Reads fields one after another, until it comes to a place where nothing was written.
#[derive(Clone)]
pub struct Fields<'a>(&'a [u8]);

impl TextFile {
    pub fn read(disk: &Disk<'_>, name: &str) -> Option<Self> {
        Some(Self(disk.read(name, FileType::Text)?.iter().map(|byte| byte & 0x7F).collect()))
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields(&self.0)
    }

    /// For a file of prose.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let written = self.0.split(|&byte| byte == 0).next().unwrap_or_default();
        written.split(|&byte| byte == RETURN).filter_map(|line| str::from_utf8(line).ok())
    }

    pub fn record(&self, number: usize, length: usize) -> Fields<'_> {
        Fields(self.0.get(number * length..).unwrap_or_default())
    }

    /// Whether a record starts at the beginning of a line, as it would not if its length were another.
    pub fn is_aligned(&self, number: usize, length: usize) -> bool {
        matches!(
            (number * length).checked_sub(1).and_then(|at| self.0.get(at)),
            Some(&(0 | RETURN))
        )
    }
}

impl Iterator for Fields<'_> {
    type Item = String;

    /// The game would stop an unquoted field at a comma, but its author meant the whole line.
    fn next(&mut self) -> Option<String> {
        self.0.first().filter(|&&byte| byte != 0)?;
        let length = self
            .0
            .iter()
            .take(LONGEST_LINE)
            .take_while(|&&byte| byte != 0 && byte != RETURN)
            .count();
        let (line, rest) = self.0.split_at(length);
        self.0 = rest.strip_prefix(&[RETURN]).unwrap_or(rest);
        let line: String = line
            .iter()
            .map(|&byte| char::from(byte))
            .filter(|letter| !letter.is_control())
            .collect();
        let line = line.trim_start();
        Some(
            line.strip_prefix('"')
                .map_or(line, |quoted| quoted.split('"').next().unwrap_or(quoted))
                .into(),
        )
    }
}

impl Fields<'_> {
    /// As many as the next fields are, up to `most`.
    pub fn numbers(&mut self, most: usize) -> Vec<i64> {
        self.take(most).map_while(|field| number(&field)).collect()
    }
}

pub fn number(field: &str) -> Option<i64> {
    const LARGEST: f64 = 1e9;
    let number = field.trim().parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(number.clamp(-LARGEST, LARGEST) as i64)
}
