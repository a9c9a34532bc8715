//! `varn editor`.

use std::io;
use std::path::PathBuf;

use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::scaffold;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let mut has_failed = false;
    let mut text = String::new();
    for (path, contents) in scaffold::editor_files(&folder) {
        if scaffold::EDITOR_SETTINGS.iter().any(|setting| setting.0 == path) && folder.has(path) {
            text += &format!("Kept  {path}\n");
        } else if let Err(error) = write(&folder, path, &contents) {
            output::eprint(&format!("error: {path} cannot be written: {error}\n"));
            has_failed = true;
        } else {
            text += &format!("Wrote {path}\n");
        }
    }
    let shown = output::print(&text);
    if has_failed { Err(Failure::Findings) } else { Ok(shown?) }
}

fn write(folder: &Folder, path: &str, contents: &str) -> io::Result<()> {
    if folder.is_linked(path) {
        return Err(io::Error::other("it is behind a link, which may lead to a file of yours"));
    }
    folder.write(path, contents.as_bytes())
}
