//! The example adventures of Varn, embedded so that packages and installs carry them.

/// Each text file's example, its path inside that, and its text.
pub const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The same for workbooks, with their bytes.
const WORKBOOKS: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/workbooks.rs"));

/// The path and contents of every file of one example, workbooks included.
pub fn files_of(example: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let texts = FILES.iter().map(|&(name, path, text)| (name, path, text.as_bytes()));
    let all = texts.chain(WORKBOOKS.iter().copied());
    all.filter(move |file| file.0 == example).map(|(_, path, contents)| (path, contents))
}
