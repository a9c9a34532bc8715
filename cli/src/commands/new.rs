//! `varn new`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use toml_writer::ToTomlValue;
use varn_engine::text::capitalised;
use varn_engine::{Files, MemoryFiles};

use crate::failure::Failure;
use crate::host::folder::MANIFEST as MANIFEST_PATH;
use crate::host::scaffold;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to create
    dir: PathBuf,
    /// Start from one of the examples
    #[arg(long, value_name = "EXAMPLE", value_parser = examples())]
    from: Option<String>,
}

fn examples() -> PossibleValuesParser {
    PossibleValuesParser::new(BTreeSet::from_iter(varn_examples::FILES.iter().map(|file| file.0)))
}

const MANIFEST: &str = include_str!("../../template/adventure.toml");
const TEMPLATE_TITLE: &str = "\"The Cave\"";

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../template/", $path)))),*] };
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = match &args.from {
        Some(example) => varn_examples::files_of(example).collect(),
        None => from_template(&args.dir)?,
    };
    add_ifid(&files)?;
    scaffold::create_adventure(&args.dir, &files)?;
    let shown = output::display_path(&args.dir);
    let quoted = output::as_argument(&shown);
    Ok(output::print(&format!(
        "Created {shown}. Play it in a browser or in the terminal, and edit its files while it runs:\n\n  varn studio {quoted}\n  varn play {quoted}\n"
    ))?)
}

fn from_template(dir: &Path) -> io::Result<MemoryFiles> {
    let name =
        std::path::absolute(dir)?.file_name().map(|name| name.to_string_lossy().into_owned());
    let files = MemoryFiles::from_iter(template![
        "data/rooms.toml",
        "data/weapons.toml",
        "data/monsters.toml",
        "main.lua",
        "tests/win.transcript"
    ]);
    files.write(
        MANIFEST_PATH,
        MANIFEST.replace(TEMPLATE_TITLE, &title(&name.unwrap_or_default()).to_toml_value()),
    );
    Ok(files)
}

/// Each new adventure gets an IFID of its own, so that it never shares saves with another of its title.
fn add_ifid(files: &MemoryFiles) -> io::Result<()> {
    let manifest = String::from_utf8_lossy(&files.read(MANIFEST_PATH)?).into_owned();
    let ifid = uuid::Uuid::new_v4().to_string().to_uppercase();
    let line =
        format!("\nifid = \"{ifid}\"  # players' saves belong to this, so leave it as it is");
    files.write(MANIFEST_PATH, manifest.replacen("\ntitle = ", &format!("{line}\ntitle = "), 1));
    Ok(())
}

/// "old_mill" becomes "Old Mill".
fn title(folder_name: &str) -> String {
    let words = folder_name.split(['_', '-', ' ']).filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(capitalised).collect();
    if words.is_empty() { "Untitled".into() } else { words.join(" ") }
}
