//! `varn unpack`.

use std::path::PathBuf;

use varn_engine::Files;
use varn_engine::text::counted;

use crate::failure::Failure;
use crate::host::{pack, scaffold};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The pack
    file: PathBuf,
    /// The folder to create [default: the pack's name]
    dir: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let files = pack::open(&args.file)?;
    let dir = args.dir.clone().unwrap_or_else(|| args.file.file_stem().unwrap_or_default().into());
    scaffold::create_adventure(&dir, &files)?;
    Ok(output::print(&format!(
        "Unpacked {} into {}.\n",
        counted(files.list()?.len(), "file"),
        output::display_path(&dir)
    ))?)
}
