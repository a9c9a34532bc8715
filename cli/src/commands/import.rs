//! `varn import`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use varn_engine::Files;

use crate::failure::Failure;
use crate::host::disk::read_bounded;
use crate::host::folder::Folder;
use crate::host::scaffold;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// An Apple II disk image, an Eamon Remastered JSON file, or the folder of an Eamon CS adventure
    source: PathBuf,
    /// The folder to create
    dir: PathBuf,
    /// classic, enhanced or tactical [default: classic, unless the source has positions]
    #[arg(long, value_name = "MODEL")]
    combat: Option<String>,
    /// Leave a disk's text in capitals
    #[arg(long)]
    keep_case: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let source = output::display_path(&args.source);
    let shown = output::display_path(&args.dir);
    if !args.source.exists() {
        return Err(Failure::Usage(format!("{source} does not exist")));
    }
    let import =
        if args.keep_case { varn_engine::import_keeping_case } else { varn_engine::import };
    let imported = import(&Source(&args.source), args.combat.as_deref()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::InvalidInput => Failure::Usage(error.to_string()),
            _ => Failure::Other(format!("{source} cannot be imported: {error}")),
        }
    })?;
    let files = imported.files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
    scaffold::create_adventure(&args.dir, &files.collect())?;
    let quoted = output::as_argument(&shown);
    Ok(output::print(&format!(
        "{}\nCreated {shown}, with this report as IMPORT.md. Play it:\n\n  varn play {quoted}\n",
        imported.report
    ))?)
}

/// One file, or the `.DAT` files of a folder.
struct Source<'a>(&'a Path);

impl Files for Source<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        let is_table = |name: &String| name.to_lowercase().ends_with(".dat");
        if !self.0.is_dir() {
            let name = self.0.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if is_table(&name) {
                return Err(io::Error::other("it is one table; name the folder that holds it"));
            }
            return Ok(vec![name]);
        }
        let entries = fs::read_dir(self.0)?.flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        Ok(names.filter(is_table).collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        if self.0.is_dir() {
            Folder { root: self.0.into() }.read(name)
        } else {
            read_bounded(self.0)
        }
    }
}
