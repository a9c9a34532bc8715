//! `varn pack`.

use std::path::PathBuf;
use std::{fs, io};

use varn_engine::Files;
use varn_engine::text::counted;

use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::pack::PACK;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write, such as cave.varn
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let shown = output::display_path(&args.output);
    PACK.check(&args.output)?;
    let files =
        FolderWithoutOutput { folder: &folder, output: fs::canonicalize(&args.output).ok() };
    let bytes = varn_engine::pack(&files).map_err(|report| Failure::from_report(&report))?;
    PACK.write(&args.output, &bytes)?;
    let count = counted(varn_engine::unpack(&bytes)?.list()?.len(), "file");
    let size = bytes.len().div_ceil(1024);
    Ok(output::print(&format!(
        "Packed {count} into {shown} ({size} KB). Players run:\n\n  varn play {}\n",
        output::as_argument(&shown)
    ))?)
}

/// The folder, less the pack that is being written into it.
struct FolderWithoutOutput<'a> {
    folder: &'a Folder,
    output: Option<PathBuf>,
}

impl Files for FolderWithoutOutput<'_> {
    fn list(&self) -> io::Result<Vec<String>> {
        let mut paths = self.folder.list()?;
        paths.retain(|path| {
            self.output.is_none()
                || fs::canonicalize(self.folder.root.join(path)).ok() != self.output
        });
        Ok(paths)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.folder.read(path)
    }
}
