//! `varn new`.

use std::path::{Path, PathBuf};

use toml_writer::ToTomlValue;
use varn_engine::MemoryFiles;

use crate::{Failure, editor, folder, output};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to create
    dir: PathBuf,
}

const MANIFEST: &str = include_str!("../template/adventure.toml");
const TEMPLATE_TITLE: &str = "\"The Cave\"";

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../template/", $path)))),*] };
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let name =
        std::path::absolute(&args.dir)?.file_name().map(|name| name.to_string_lossy().into_owned());
    let manifest =
        MANIFEST.replace(TEMPLATE_TITLE, &title(&name.unwrap_or_default()).to_toml_value());

    let copied = template![
        "data/rooms.toml",
        "data/weapons.toml",
        "data/monsters.toml",
        "main.lua",
        "tests/win.transcript"
    ];
    create_adventure(&args.dir, &[&[("adventure.toml", manifest.as_str())], &copied[..]].concat())?;
    let shown = args.dir.display().to_string();
    let quoted = as_argument(&shown);
    Ok(output::print(&format!(
        "Created {shown}. Play it, and edit its files while it runs:\n\n  varn play {quoted}\n"
    ))?)
}

/// Makes a folder of these files, with the settings that editors and git want beside them.
pub fn create_adventure(dir: &Path, files: &[(&str, &str)]) -> Result<(), Failure> {
    let generated = editor::files_for(&MemoryFiles::from_iter(files.iter().copied()));
    let generated = generated.iter().map(|(path, text)| (*path, text.as_str()));
    folder::create(dir, files.iter().copied().chain(generated).chain([(".gitignore", "saves/\n")]))
}

/// A path as it would be typed after `varn play`.
pub fn as_argument(path: &str) -> String {
    if path.contains(' ') { format!("\"{path}\"") } else { path.into() }
}

/// "old_mill" becomes "Old Mill".
fn title(folder_name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect::<String>())
    };
    let words: Vec<String> = folder_name.split(['_', '-', ' ']).filter_map(capitalised).collect();
    if words.is_empty() { "Untitled".into() } else { words.join(" ") }
}
