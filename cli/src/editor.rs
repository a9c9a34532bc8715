//! `varn editor`.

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
    let mut text = String::new();
    for (path, contents) in files_for(&folder) {
        let is_kept = SETTINGS.iter().any(|setting| setting.0 == path) && folder.has(path);
        if !is_kept {
            folder
                .write(path, contents.as_bytes())
                .map_err(|error| Failure::Other(format!("{path} cannot be written: {error}")))?;
        }
        text += &format!("{} {path}\n", if is_kept { "Kept " } else { "Wrote" });
    }
    Ok(output::print(&text)?)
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
