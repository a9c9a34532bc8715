//! Lists the examples' files, so that a new one is embedded without being named here.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut entries = String::new();
    for example in
        sorted(&env::current_dir()?)?.iter().filter(|path| path.join("adventure.toml").is_file())
    {
        let name = example.file_name().unwrap_or_default().to_string_lossy();
        let mut pending = sorted(example)?;
        while let Some(path) = pending.pop() {
            let inside = path
                .strip_prefix(example)
                .map_err(io::Error::other)?
                .to_string_lossy()
                .replace('\\', "/");
            if inside == "saves" || inside.starts_with('.') {
                continue;
            }
            // Watching the example's own folder would rebuild everything after each autosave.
            println!("cargo::rerun-if-changed={}", path.display());
            if path.is_dir() {
                pending.extend(sorted(&path)?);
            } else if path.extension().is_some_and(|own| {
                ["toml", "csv", "lua", "transcript"].iter().any(|known| own == *known)
            }) {
                entries += &format!("({name:?}, {inside:?}, include_str!({path:?})),\n");
            }
        }
    }
    println!("cargo::rerun-if-changed=lib.rs");
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("files.rs"),
        format!("&[{entries}]"),
    )
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
