//! An adventure's files as text, and places in them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use crate::limits::{self, Limit};

/// The engine's only way to an adventure's files.
///
/// Paths are relative to the adventure's folder and use `/`.
pub trait Files {
    /// Every file's path, in any order.
    fn list(&self) -> io::Result<Vec<String>>;

    /// One file's contents.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

/// An adventure held in memory. Clones share their files, so one can edit what a game reloads.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    pub fn write(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.borrow_mut().insert(path.into(), contents.into());
    }

    /// Deletes a file.
    pub fn remove(&self, path: &str) {
        self.0.borrow_mut().remove(path);
    }
}

impl<P: AsRef<str>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let memory = Self::default();
        files.into_iter().for_each(|(path, contents)| memory.write(path.as_ref(), contents));
        memory
    }
}

impl Files for MemoryFiles {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().keys().cloned().collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Whether loading looks at this path. Hidden files and editors' swap and backup files are left out.
pub fn is_source(path: &str) -> bool {
    !is_hidden(path)
        && ["toml", "lua", "csv"].iter().any(|extension| has_extension(path, extension))
}

pub(crate) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with(['.', '#', '~']))
}

pub(crate) fn has_extension(path: &str, wanted: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) const MANIFEST: &str = "adventure.toml";

/// The files as they stood at one moment, so that a game can start again without the disk.
#[derive(Clone, Default)]
pub(crate) struct Sources(BTreeMap<String, Arc<Source>>);

impl Sources {
    pub fn read(files: &dyn Files) -> io::Result<Self> {
        let mut paths = files.list()?;
        paths.retain(|path| is_source(path));
        paths.sort();
        let (mut sources, mut sizes) = (BTreeMap::new(), Sizes::default());
        for path in paths {
            let source = Source::read_within(files, &path, &mut sizes);
            let is_past_a_limit = matches!(source.flaw, Some(Flaw::Past(..)));
            sources.insert(path, source);
            if is_past_a_limit {
                break;
            }
        }
        Ok(Self(sources))
    }

    pub fn only(files: &dyn Files, path: &str) -> Self {
        Self([(path.into(), Source::read(files, path))].into())
    }

    pub fn get(&self, path: &str) -> Option<&Arc<Source>> {
        self.0.get(path)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.0.values()
    }

    /// The paths of the files that were edited, added or deleted between the two.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let text = |sources: &'a Self, path| {
            sources.get(path).map(|source| (&source.text, source.flaw.is_some()))
        };
        let paths: BTreeSet<&str> =
            self.0.keys().chain(other.0.keys()).map(String::as_str).collect();
        paths.into_iter().filter(|path| text(self, path) != text(other, path)).collect()
    }

    pub fn with_extension(&self, extension: &str) -> impl Iterator<Item = &Arc<Source>> {
        self.iter().filter(move |source| has_extension(&source.path, extension))
    }
}

impl Files for Sources {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.get(path)
            .map(|source| source.text.clone().into())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// One file's text, with no byte-order mark and with `\n` for every line ending.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: String,
    pub text: String,
    pub flaw: Option<Flaw>,
    line_starts: OnceLock<Vec<usize>>,
}

#[derive(Debug)]
pub(crate) enum Flaw {
    Unreadable(String),
    NotUnicode,
    /// With the line that is at fault, if it is one line.
    Past(Limit, Option<usize>),
}

/// How much the files read so far hold.
#[derive(Default)]
struct Sizes {
    files: usize,
    text: usize,
    scripts: usize,
    separators: usize,
}

impl Sizes {
    /// Adds a file, and gives the limit that it goes past.
    fn add(&mut self, path: &str, bytes: &[u8]) -> Option<Flaw> {
        self.files += 1;
        self.text += bytes.len();
        self.scripts += if has_extension(path, "lua") { bytes.len() } else { 0 };
        // A parser spends memory on each of these, far more than on a letter.
        self.separators += bytes
            .iter()
            .filter(|byte| matches!(byte, b'\n' | b'\r' | b'\t' | b',' | b';' | b'.' | b'[' | b'{'))
            .count();
        let amounts = [
            (limits::FILE, bytes.len()),
            (limits::FILES, self.files),
            (limits::TEXT, self.text),
            (limits::SCRIPTS, self.scripts),
            (limits::SEPARATORS, self.separators),
        ];
        amounts
            .into_iter()
            .find(|(limit, amount)| *amount > limit.most)
            .map(|(limit, _)| Flaw::Past(limit, None))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    pub fn of(path: &str, bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            // This is what "CSV" means to a spreadsheet on Windows.
            _ if has_extension(path, "csv") && str::from_utf8(bytes).is_err() => Self::Windows1252,
            _ => Self::Utf8,
        }
    }

    /// The text with its mark and line endings as they are, and whether all of it could be read.
    pub fn decode(self, bytes: &[u8]) -> (String, bool) {
        let encoding = match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
        };
        let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
        let is_clean = !is_malformed && !text.contains('\0');
        (text.into_owned(), is_clean)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => match encoding_rs::WINDOWS_1252.encode(text) {
                (bytes, _, false) => bytes.into_owned(),
                // With a mark, a spreadsheet opens UTF-8 too.
                _ => format!("\u{FEFF}{text}").into(),
            },
        }
    }
}

impl Source {
    pub fn new(path: &str, text: &str) -> Arc<Self> {
        Self::build(path, text, None)
    }

    pub fn read(files: &dyn Files, path: &str) -> Arc<Self> {
        Self::read_within(files, path, &mut Sizes::default())
    }

    fn read_within(files: &dyn Files, path: &str, sizes: &mut Sizes) -> Arc<Self> {
        let bytes = files.read(path).map_err(|error| Flaw::Unreadable(error.to_string()));
        let source = bytes.and_then(|bytes| {
            sizes.add(path, &bytes).map_or_else(|| Ok(Self::decode(path, &bytes)), Err)
        });
        let checked = source.and_then(|source| {
            match source.text.lines().position(|line| line.len() > limits::LINE.most) {
                Some(line) => Err(Flaw::Past(limits::LINE, Some(line + 1))),
                None => Ok(source),
            }
        });
        checked.unwrap_or_else(|flaw| Self::build(path, "", Some(flaw)))
    }

    pub fn decode(path: &str, bytes: &[u8]) -> Arc<Self> {
        let (text, clean) = Encoding::of(path, bytes).decode(bytes);
        Self::build(path, text.trim_start_matches('\u{FEFF}'), (!clean).then_some(Flaw::NotUnicode))
    }

    fn build(path: &str, text: &str, flaw: Option<Flaw>) -> Arc<Self> {
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Arc::new(Self { path: path.to_owned(), text, flaw, line_starts: OnceLock::new() })
    }

    pub fn is_csv(&self) -> bool {
        has_extension(&self.path, "csv")
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.ceil_char_boundary(range.end.max(start).min(self.text.len()));
        Span { source: self.clone(), start: start as u32, end: end as u32 }
    }

    /// A line, counted from 1, without its indentation.
    pub fn line_span(self: &Arc<Self>, line: usize) -> Span {
        let starts = self.line_starts();
        let start = starts[line.clamp(1, starts.len()) - 1];
        let text = self.text[start..].lines().next().unwrap_or("");
        self.span(start + text.len() - text.trim_start().len()..start + text.trim_end().len())
    }

    /// The line that holds a byte, counted from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

/// A stretch of one file.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    pub fn line(&self) -> usize {
        self.source.line_of(self.start as usize)
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        let line_start = self.source.line_starts()[self.line() - 1];
        self.source.text[line_start..self.start as usize].chars().count() + 1
    }

    /// Narrows to the first `needle` inside, if there is one.
    pub fn narrowed_to(self, needle: &str) -> Self {
        match self.text().find(needle).filter(|_| !needle.is_empty()) {
            Some(at) => {
                let start = self.start as usize + at;
                self.source.span(start..start + needle.len())
            }
            None => self,
        }
    }

    /// Narrows to a name that stands in quotes or after a dot, if there is one.
    pub fn narrowed_to_name(self, name: &str) -> Self {
        let written = ['"', '\'', '.'].map(|lead| format!("{lead}{name}"));
        match written.iter().find(|text| !name.is_empty() && self.text().contains(*text)) {
            Some(text) => self.narrowed_to(text).narrowed_to(name),
            None => self,
        }
    }

    /// Orders places by file, then by position.
    pub fn sort_key(&self) -> (&str, u32) {
        (&self.source.path, self.start)
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line())
    }
}

/// Replaces what could steer a terminal, keeping every byte offset.
pub(crate) fn printable(text: &str) -> String {
    if is_plain(text) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\n' | '\t' => c,
        '\0'..='\u{1F}' | '\u{7F}' => '?',
        '\u{80}'..='\u{9F}' => '¿',
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Quickly true of nearly every text that has no control character but newlines.
pub(crate) fn is_plain(text: &str) -> bool {
    // Every control character starts with one of these bytes.
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7F) | (byte == 0xC2);
    !text.bytes().fold(false, |found, byte| found | is_suspect(byte))
}
