//! A pack on disk.

use std::path::Path;
use std::{fs, io};

use varn_engine::MemoryFiles;

use crate::failure::Failure;
use crate::host::disk::{Output, has_extension, read_bounded};

pub const PACK: Output = Output { name: "a pack", is_own: is_pack };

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
pub fn is_pack_file(path: &Path) -> bool {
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
