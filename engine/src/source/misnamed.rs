//! Files that were probably meant to be loaded, but have the wrong extension.

use std::collections::BTreeMap;

use super::{has_extension, is_half_saved, is_hidden, is_workbook};

#[derive(Clone, Copy)]
pub enum Misnamed {
    /// As in `weapons.csv.txt`, which Notepad makes of `weapons.csv`.
    ExtraEnding,
    /// As in `main.lua.rtf`, which TextEdit makes of `main.lua`.
    RichText,
    /// As in `data/items.txt`.
    WrongEnding,
    /// As in `data/items.xls`, when there is no export of it.
    OtherSpreadsheet,
    /// As in `data/items.json`, when there is no export of it.
    OtherFormat,
}

/// Which of the `unread` paths are misnamed. Extensions such as `.bak` disable a file on purpose.
pub fn find(unread: Vec<String>, sources: &[String]) -> BTreeMap<String, Misnamed> {
    let visible = unread.into_iter().filter(|path| !is_hidden(path) && !is_half_saved(path));
    visible.filter_map(|path| classify(&path, sources).map(|how| (path, how))).collect()
}

fn classify(path: &str, sources: &[String]) -> Option<Misnamed> {
    let name = file_name(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let has_varn_extension =
        [".toml", ".csv", ".lua", ".transcript"].iter().any(|own| stem.ends_with(own));
    if has_varn_extension && extension == "txt" {
        return Some(Misnamed::ExtraEnding);
    }
    if has_varn_extension && extension == "rtf" {
        return Some(Misnamed::RichText);
    }
    if !path.starts_with("data/") {
        return None;
    }
    if ["tsv", "tml", "cvs"].contains(&extension) {
        return Some(Misnamed::WrongEnding);
    }
    if is_named_as_notes(stem) {
        return None;
    }
    let is_unexported = || !has_export(path, sources.iter().map(String::as_str));
    if ["xls", "xlsm", "xlsb", "fods", "numbers"].contains(&extension) {
        return is_unexported().then_some(Misnamed::OtherSpreadsheet);
    }
    kind_in(stem)?;
    match extension {
        "" | "txt" | "tab" => Some(Misnamed::WrongEnding),
        "json" | "yaml" | "yml" | "rtf" => is_unexported().then_some(Misnamed::OtherFormat),
        _ => None,
    }
}

/// Whether one of `sources` seems, by its name, to have been exported from the file at `path`. That
/// file is then the author's working copy, and not a mistake.
pub fn has_export<'a>(path: &str, sources: impl Iterator<Item = &'a str>) -> bool {
    let name = file_name(path);
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let mut others = sources.filter(|source| source.starts_with("data/") && *source != path);
    match kind_in(stem) {
        Some(kind) => others.any(|source| file_name(source).contains(kind)),
        // Each sheet of `bestiary.xls` is exported under a name of its own.
        None => others.any(|source| has_extension(source, "csv") || is_workbook(source)),
    }
}

/// Whether it is a name such as `monster_notes`.
pub fn is_named_as_notes(name: &str) -> bool {
    words(&name.to_lowercase()).any(|word| ["note", "idea", "todo", "readme"].contains(&word))
}

fn kind_in(stem: &str) -> Option<&'static str> {
    ["weapon", "monster", "item", "room"].into_iter().find(|kind| words(stem).any(|it| it == *kind))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_end_matches('s'))
}

fn file_name(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_lowercase()
}
