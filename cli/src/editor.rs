//! `varn editor`.

use std::io;
use std::path::PathBuf;

use varn_engine::{Files, reference};

use crate::folder::Folder;
use crate::{Failure, output};

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
}

/// These point editors at the generated files. An author may add to them, so they are never replaced.
const SETTINGS: [(&str, &str); 2] = [
    (".luarc.json", include_str!("../template/luarc.json")),
    (".taplo.toml", include_str!("../template/taplo.toml")),
];

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let mut has_failed = false;
    let mut text = String::new();
    for (path, contents) in files_for(&folder) {
        if SETTINGS.iter().any(|setting| setting.0 == path) && folder.has(path) {
            text += &format!("Kept  {path}\n");
        } else if let Err(error) = write(&folder, path, &contents) {
            output::complain(&format!("error: {path} cannot be written: {error}\n"));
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

/// What stock TOML and Lua extensions need to help with this adventure.
pub fn files_for(adventure: &dyn Files) -> Vec<(&'static str, String)> {
    let generated = [
        (".varn/adventure.schema.json", reference::manifest_schema()),
        (".varn/data.schema.json", reference::data_schema()),
        (".varn/varn.lua", reference::lua_stubs()),
        (".varn/world.lua", reference::world_stubs(adventure)),
    ];
    generated.into_iter().chain(SETTINGS.map(|(path, text)| (path, text.into()))).collect()
}
