//! Lists the examples' files, so that a new one is embedded without being named here.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut entries = String::new();
    let mut workbooks = String::new();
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
            // A spreadsheet keeps a lock file beside a workbook that is open.
            if inside == "saves" || inside.split('/').any(|part| part.starts_with(['.', '~'])) {
                continue;
            }
            // Watching the example's own folder would rebuild everything after each autosave.
            println!("cargo::rerun-if-changed={}", path.display());
            let is_one_of = |known: &[&str]| {
                path.extension().is_some_and(|own| known.iter().any(|known| own == *known))
            };
            if path.is_dir() {
                pending.extend(sorted(&path)?);
            } else if is_one_of(&["toml", "csv", "lua", "transcript"]) {
                entries += &format!("({name:?}, {inside:?}, include_str!({path:?})),\n");
            } else if is_one_of(&["xlsx", "ods"]) {
                workbooks += &format!("({name:?}, {inside:?}, include_bytes!({path:?})),\n");
            }
        }
    }
    println!("cargo::rerun-if-changed=lib.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("files.rs"), format!("&[{entries}]"))?;
    fs::write(out.join("workbooks.rs"), format!("&[{workbooks}]"))
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
