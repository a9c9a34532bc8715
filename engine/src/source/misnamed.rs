//! Files that were probably meant to be loaded, but have the wrong extension.

use std::collections::BTreeMap;

use super::is_hidden;

#[derive(Clone, Copy)]
pub enum Misnamed {
    /// As in `weapons.csv.txt`, which Notepad makes of `weapons.csv`.
    ExtraEnding,
    /// As in `main.lua.rtf`, which TextEdit makes of `main.lua`.
    RichText,
    /// As in `data/items.txt`.
    WrongEnding,
    /// As in `data/items.xlsx`, when there is no export of it.
    OtherFormat,
}

/// Which of the `unread` paths are misnamed. Extensions such as `.bak` disable a file on purpose.
pub fn find(unread: Vec<String>, sources: &[String]) -> BTreeMap<String, Misnamed> {
    let visible = unread.into_iter().filter(|path| !is_hidden(path));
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
    let words = || stem.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_end_matches('s'));
    let kind = ["weapon", "monster", "item", "room"]
        .into_iter()
        .find(|kind| words().any(|word| word == *kind))?;
    // Such as `monster_notes.txt`.
    if words().any(|word| ["note", "idea", "todo", "readme"].contains(&word)) {
        return None;
    }
    let is_export =
        |source: &String| source.starts_with("data/") && file_name(source).contains(kind);
    match extension {
        "" | "txt" | "tab" => Some(Misnamed::WrongEnding),
        // A spreadsheet that has been exported is the author's working copy, and not a mistake.
        "xls" | "xlsx" | "ods" | "numbers" | "json" | "yaml" | "yml" | "rtf" => {
            (!sources.iter().any(is_export)).then_some(Misnamed::OtherFormat)
        }
        _ => None,
    }
}

fn file_name(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_lowercase()
}
