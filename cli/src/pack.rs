//! `varn pack` and `varn unpack`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use varn_engine::{Files, MemoryFiles};

use crate::disk::{Output, has_extension, read_bounded};
use crate::folder::Folder;
use crate::output::{self, counted};
use crate::{Failure, new};

const PACK: Output = Output { name: "a pack", is_own: is_pack };

#[derive(clap::Args)]
pub struct PackArgs {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The file to write, such as cave.varn
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub struct UnpackArgs {
    /// The pack
    file: PathBuf,
    /// The folder to create [default: the pack's name]
    dir: Option<PathBuf>,
}

pub fn pack(args: &PackArgs) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let shown = output::shown(&args.output);
    PACK.check(&args.output)?;
    let files = Without { folder: &folder, output: fs::canonicalize(&args.output).ok() };
    let bytes = varn_engine::pack(&files).map_err(|report| crate::check::refusal(&report))?;
    PACK.write(&args.output, &bytes)?;
    let (count, size) =
        (counted(varn_engine::unpack(&bytes)?.list()?.len(), "file"), bytes.len().div_ceil(1024));
    Ok(output::print(&format!(
        "Packed {count} into {shown} ({size} KB). Players run:\n\n  varn play {}\n",
        new::as_argument(&shown)
    ))?)
}

pub fn unpack(args: &UnpackArgs) -> Result<(), Failure> {
    let files = open(&args.file)?;
    let dir = args.dir.clone().unwrap_or_else(|| args.file.file_stem().unwrap_or_default().into());
    new::create_adventure(&dir, &files)?;
    Ok(output::print(&format!(
        "Unpacked {} into {}.\n",
        counted(files.list()?.len(), "file"),
        output::shown(&dir)
    ))?)
}

pub fn open(path: &Path) -> Result<MemoryFiles, Failure> {
    let shown = path.display();
    if !path.is_file() {
        return Err(Failure::Usage(format!(
            "{shown} is not a file; name a pack that `varn pack` wrote"
        )));
    }
    let files = read_bounded(path).and_then(|bytes| varn_engine::unpack(&bytes));
    files.map_err(|error| Failure::Other(format!("{shown} cannot be opened: {error}")))
}

/// Whether a path that was typed means a pack: by its name or, since downloads get renamed, by how it starts.
pub fn is_meant(path: &Path) -> bool {
    let starts_as_one = || {
        let mut start = [0; 64];
        fs::File::open(path)
            .and_then(|mut file| io::Read::read_exact(&mut file, &mut start))
            .is_ok()
            && is_pack(&start)
    };
    path.is_file() && (has_extension(path, &["varn"]) || starts_as_one())
}

fn is_pack(bytes: &[u8]) -> bool {
    bytes.get(30..).is_some_and(|name| name.starts_with(b".varn-pack"))
}

/// The folder, less the pack that is being written into it.
struct Without<'a> {
    folder: &'a Folder,
    output: Option<PathBuf>,
}

impl Files for Without<'_> {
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
