//! An adventure's files as decoded text, and spans within them.

pub(crate) mod archive;
mod character;
mod edit;
mod encoding;
mod files;
mod lua;
mod misnamed;
mod printable;
mod sheet;
mod span;
mod workbook;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};

use crate::limits::{self, Limit};
pub use character::{Character, WithCharacter};
pub(crate) use edit::Edit;
pub(crate) use encoding::encoding_named;
pub use files::{Files, MemoryFiles};
pub(crate) use lua::{Token, TokenKind, Tokens, rewrite_lua};
pub(crate) use misnamed::{Misnamed, has_export, is_named_as_notes};
pub(crate) use printable::{is_plain, printable};
pub(crate) use sheet::{Cell, CellAddress, Content, Sheet};
pub(crate) use span::Span;
pub(crate) use workbook::{Workbook, WorkbookError, is_workbook, only_sheets};

/// Whether loading looks at this path. Hidden files and editors' swap and backup files are left out.
pub fn is_source(path: &str) -> bool {
    let is_text = ["toml", "lua", "csv"].iter().any(|extension| has_extension(path, extension));
    let is_data_workbook = path.starts_with("data/") && is_workbook(path) && !is_half_saved(path);
    !is_hidden(path) && (is_text || is_data_workbook)
}

/// The media type of a picture that a page can show, going by its name.
pub fn picture_type(path: &str) -> Option<&'static str> {
    const TYPES: [(&str, &str); 6] = [
        ("png", "image/png"),
        ("jpg", "image/jpeg"),
        ("jpeg", "image/jpeg"),
        ("gif", "image/gif"),
        ("webp", "image/webp"),
        ("svg", "image/svg+xml"),
    ];
    TYPES.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, name)| name)
}

/// Whether a spreadsheet writes this file on its way to saving a workbook.
pub(crate) fn is_half_saved(path: &str) -> bool {
    // On macOS, Excel saves by way of a folder such as `items.xlsx.sb-1f2e3d4c-AbCdEf`.
    path.starts_with("data/") && (has_extension(path, "tmp") || path.contains(".xlsx.sb-"))
}

pub(crate) fn is_hidden(path: &str) -> bool {
    // macOS keeps a folder's own icon in `Icon\r`, which Finder does not show.
    path.split('/').any(|part| part.starts_with(['.', '#', '~']) || part == "Icon\r")
}

pub(crate) fn has_extension(path: &str, wanted: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) const MANIFEST: &str = "adventure.toml";

/// A snapshot of an adventure's files, from which a game can restart without reading the disk.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    by_path: BTreeMap<String, Arc<Source>>,
    /// The files that are not read, though they look as if they were meant to be.
    pub misnamed: BTreeMap<String, Misnamed>,
    /// The paths of the transcripts, which are not read.
    pub transcripts: BTreeSet<String>,
    /// The paths of the pictures, which are not read either.
    pub pictures: BTreeSet<String>,
    pub character: Option<Character>,
    /// For the Main Hall: the adventures to choose from, as a TOML list.
    pub adventures: Option<String>,
    /// Opened on first use, which in format 1 never comes. Clones share them.
    workbooks: Arc<OnceLock<Vec<Workbook>>>,
}

impl Sources {
    pub fn read(files: &dyn Files) -> io::Result<Self> {
        let (mut paths, others): (Vec<_>, Vec<_>) =
            files.list()?.into_iter().partition(|path| is_source(path));
        paths.sort();
        let transcripts =
            others.iter().filter(|path| has_extension(path, "transcript")).cloned().collect();
        let is_picture = |path: &&String| picture_type(path).is_some() && !is_hidden(path);
        let pictures = others.iter().filter(is_picture).cloned().collect();
        let misnamed = misnamed::find(others, &paths);
        let manifest_encoding = LazyCell::new(|| encoding::stated_in_manifest(files));
        let mut by_path = BTreeMap::new();
        let mut totals = Totals::default();
        for path in paths {
            let source = Source::read_counted(files, &path, &mut totals, || *manifest_encoding);
            let is_over_limit = matches!(source.read_error, Some(ReadError::OverLimit(..)));
            by_path.insert(path, source);
            if is_over_limit {
                break;
            }
        }
        let character = files.character();
        Ok(Self { by_path, misnamed, transcripts, pictures, character, ..Self::default() })
    }

    pub fn with_character(&self, character: Option<Character>) -> Self {
        Self { character, ..self.clone() }
    }

    pub fn only(files: &dyn Files, path: &str) -> Self {
        Self { by_path: [(path.into(), Source::read(files, path))].into(), ..Self::default() }
    }

    pub fn get(&self, path: &str) -> Option<&Arc<Source>> {
        self.by_path.get(path)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.by_path.values()
    }

    pub fn workbooks(&self) -> &[Workbook] {
        self.workbooks.get_or_init(|| Workbook::open_all(self.iter()))
    }

    /// The workbooks, if loading has opened them.
    pub fn opened_workbooks(&self) -> &[Workbook] {
        self.workbooks.get().map_or(&[], Vec::as_slice)
    }

    /// The sheets of the workbooks, if those have been opened.
    pub fn opened_sheets(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.opened_workbooks().iter().flat_map(|book| book.sheets.iter().flatten())
    }

    /// The paths of the files that were edited, added or deleted between the two.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        // What is inside a workbook matters only to an adventure that reads it.
        let reads_workbooks = [self, other].iter().any(|it| it.workbooks.get().is_some());
        let state = |sources: &'a Self, path| {
            let workbook = sources.get(path).and_then(|source| source.workbook_bytes());
            let text = sources.get(path).map(|source| (&source.text, source.read_error.is_some()));
            (text, workbook.filter(|_| reads_workbooks), sources.misnamed.contains_key(path))
        };
        let paths: BTreeSet<&str> = [self, other]
            .into_iter()
            .flat_map(|sources| sources.by_path.keys().chain(sources.misnamed.keys()))
            .map(String::as_str)
            .collect();
        paths.into_iter().filter(|path| state(self, path) != state(other, path)).collect()
    }

    /// Whether a script names a record, as `"id"` or `world.id`.
    pub fn has_script_naming(&self, id: &str) -> bool {
        self.with_extension("lua").any(|script| {
            let tokens = &script.lua_tokens().code;
            let is_it = |at: usize| tokens[at].is_string() || at > 1 && tokens[at - 2].is("world");
            (0..tokens.len()).any(|at| tokens[at].text == id && is_it(at))
        })
    }

    pub fn with_extension(&self, extension: &str) -> impl Iterator<Item = &Arc<Source>> {
        self.iter().filter(move |source| has_extension(&source.path, extension))
    }
}

impl Files for Sources {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.by_path.keys().cloned().collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let source = self.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(source.workbook_bytes().unwrap_or(source.text.as_bytes()).into())
    }

    fn character(&self) -> Option<Character> {
        self.character.clone()
    }
}

/// The text of one file or one sheet, with no byte-order mark and with `\n` for every line ending.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: String,
    pub text: String,
    pub read_error: Option<ReadError>,
    /// The encoding that the file was decoded from.
    pub encoding: &'static Encoding,
    /// Whether the encoding is a guess, because neither the file nor `adventure.toml` states one.
    pub is_encoding_assumed: bool,
    /// The cells behind the text, if this is a sheet of the workbook at `path`.
    pub sheet: Option<Sheet>,
    /// The bytes of a workbook, which has no text of its own. An error in reading them is reported
    /// only if the workbook is opened.
    workbook: Option<Result<Vec<u8>, WorkbookError>>,
    line_starts: OnceLock<Vec<usize>>,
    lua_tokens: OnceLock<Tokens>,
}

/// Why a file's text cannot be used.
#[derive(Debug)]
pub(crate) enum ReadError {
    Unreadable(String),
    /// Its bytes are not text in its encoding.
    Malformed,
    /// It exceeds a limit. If a line is too long, this also holds the line's number.
    OverLimit(Limit, Option<usize>),
}

/// Running totals over the files read so far, to check against the limits.
#[derive(Default)]
struct Totals {
    files: usize,
    text: usize,
    scripts: usize,
    separators: usize,
    workbooks: usize,
}

impl Totals {
    /// Adds a file to the totals. Returns the first limit that is exceeded, if any.
    fn add(&mut self, path: &str, bytes: &[u8]) -> Option<ReadError> {
        self.files += 1;
        self.text += bytes.len();
        self.scripts += if has_extension(path, "lua") { bytes.len() } else { 0 };
        // Each of these starts a new value, which costs a parser far more memory than a letter
        // does.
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
            .map(|(limit, _)| ReadError::OverLimit(limit, None))
    }
}

impl Source {
    pub fn new(path: &str, text: &str) -> Arc<Self> {
        Arc::new(Self::build(path, text, None))
    }

    pub fn read(files: &dyn Files, path: &str) -> Arc<Self> {
        let manifest_encoding = || encoding::stated_in_manifest(files);
        Self::read_counted(files, path, &mut Totals::default(), manifest_encoding)
    }

    fn read_counted(
        files: &dyn Files,
        path: &str,
        totals: &mut Totals,
        manifest_encoding: impl FnOnce() -> Option<&'static Encoding>,
    ) -> Arc<Self> {
        if is_workbook(path) {
            let workbook = Some(workbook::read_bytes(files, path, &mut totals.workbooks));
            return Arc::new(Self { workbook, ..Self::build(path, "", None) });
        }
        let bytes = files.read(path).map_err(|error| ReadError::Unreadable(error.to_string()));
        let source = bytes.and_then(|bytes| match totals.add(path, &bytes) {
            Some(read_error) => Err(read_error),
            None => Ok(Self::decode_with(path, &bytes, manifest_encoding)),
        });
        let checked = source.and_then(|source| {
            match source.text.lines().position(|line| line.len() > limits::LINE.most) {
                Some(line) => Err(ReadError::OverLimit(limits::LINE, Some(line + 1))),
                None => Ok(source),
            }
        });
        checked.unwrap_or_else(|read_error| Arc::new(Self::build(path, "", Some(read_error))))
    }

    pub fn decode(path: &str, bytes: &[u8]) -> Arc<Self> {
        Self::decode_with(path, bytes, || None)
    }

    /// Decodes a file. `manifest_encoding` applies only to a CSV file that is not valid UTF-8, so
    /// that an adventure can mix UTF-8 files with files in the stated encoding.
    fn decode_with(
        path: &str,
        bytes: &[u8],
        manifest_encoding: impl FnOnce() -> Option<&'static Encoding>,
    ) -> Arc<Self> {
        let is_legacy = has_extension(path, "csv") && str::from_utf8(bytes).is_err();
        let known = if is_legacy { manifest_encoding() } else { Some(UTF_8) };
        // `decode` removes a byte-order mark, and prefers the encoding that the mark names.
        let (text, encoding, is_malformed) = known.unwrap_or(encoding::ASSUMED).decode(bytes);
        let read_error = (is_malformed || text.contains('\0')).then_some(ReadError::Malformed);
        Arc::new(Self {
            encoding,
            is_encoding_assumed: known.is_none() && encoding == encoding::ASSUMED,
            ..Self::build(path, &text, read_error)
        })
    }

    fn build(path: &str, text: &str, read_error: Option<ReadError>) -> Self {
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        Self {
            path: path.to_owned(),
            text,
            read_error,
            encoding: UTF_8,
            is_encoding_assumed: false,
            sheet: None,
            workbook: None,
            line_starts: OnceLock::new(),
            lua_tokens: OnceLock::new(),
        }
    }

    /// Whether it is a CSV file, or a sheet, which is read as one.
    pub fn is_csv(&self) -> bool {
        self.sheet.is_some() || has_extension(&self.path, "csv")
    }

    /// The name that says what a table holds: a sheet's own, or else the file's path.
    pub fn table_name(&self) -> &str {
        self.sheet.as_ref().map_or(&self.path, |sheet| &sheet.name)
    }

    fn workbook_bytes(&self) -> Option<&[u8]> {
        self.workbook.as_ref()?.as_deref().ok()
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

    /// The text lexed as Lua. The compiler, the loader and the linter share this one result.
    pub fn lua_tokens(&self) -> &Tokens {
        self.lua_tokens.get_or_init(|| Tokens::of(&self.text))
    }

    pub fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}
