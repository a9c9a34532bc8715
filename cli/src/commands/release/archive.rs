//! A release as a zip, which is what itch.io and IFComp take.

use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipArchive, ZipWriter};

use super::contents::{Contents, Picture};
use super::{ifiction, page};
use crate::host::saves::file_stem;

const INDEX: &str = "index.html";

/// `address` is that of the folder in which it will be unpacked, or empty.
pub fn write(contents: &Contents, address: &str) -> io::Result<Vec<u8>> {
    let cover = contents.cover().map(|cover| (format!("cover.{}", extension_of(cover)), cover));
    let page = page::write(contents, cover.as_ref().map(|(name, _)| format!("{address}{name}")))?;
    let record = ifiction::record(contents);
    let stem = file_stem(&contents.about.title);
    let files = [
        (INDEX.into(), page.as_bytes()),
        (format!("{stem}.iFiction"), record.as_bytes()),
        (format!("{stem}.varn"), &contents.whole_pack),
    ];
    // With no dates, the same adventure gives the same bytes.
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.into_iter().chain(cover.map(|(name, it)| (name, &it.bytes[..]))) {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn extension_of(picture: &Picture) -> &'static str {
    match picture.media_type.trim_start_matches("image/") {
        "jpeg" => "jpg",
        other => other,
    }
}

pub fn is_own(bytes: &[u8]) -> bool {
    let mut start = Vec::new();
    let mut read = || {
        ZipArchive::new(Cursor::new(bytes))
            .ok()?
            .by_name(INDEX)
            .ok()?
            .take(1000)
            .read_to_end(&mut start)
            .ok()
    };
    read().is_some() && page::is_own(&start)
}
