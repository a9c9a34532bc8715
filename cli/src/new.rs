//! `varn new`.

use std::path::PathBuf;

use toml_writer::ToTomlValue;

use crate::{Failure, folder, output};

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
    let stubs = varn_engine::reference::lua_stubs();
    let generated = [
        ("adventure.toml", manifest.as_str()),
        (".varn/varn.lua", &stubs),
        (".luarc.json", include_str!("../template/luarc.json")),
        (".gitignore", "saves/\n"),
    ];
    let copied = template![
        "data/rooms.toml",
        "data/weapons.toml",
        "data/monsters.toml",
        "main.lua",
        "tests/win.transcript"
    ];
    folder::create(&args.dir, generated.into_iter().chain(copied))?;
    let shown = args.dir.display().to_string();
    let quoted = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
    Ok(output::print(&format!(
        "Created {shown}. Play it, and edit its files while it runs:\n\n  varn play {quoted}\n"
    ))?)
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
