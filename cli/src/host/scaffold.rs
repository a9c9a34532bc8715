//! Making an adventure's folder, and the files that editors read in it.

use std::path::Path;

use varn_engine::{Files, MemoryFiles, reference};

use crate::failure::Failure;
use crate::host::disk;

/// These point editors at the generated files. An author may add to them, so they are never replaced.
pub const EDITOR_SETTINGS: [(&str, &str); 2] = [
    (".luarc.json", include_str!("../../template/luarc.json")),
    (".taplo.toml", include_str!("../../template/taplo.toml")),
];

/// Makes a folder of these files, with the settings that editors and git want beside them.
pub fn create_adventure(dir: &Path, files: &MemoryFiles) -> Result<(), Failure> {
    let mut all = Vec::new();
    for path in files.list()? {
        let contents = files.read(&path)?;
        all.push((path, contents));
    }
    let settings = editor_files(files).into_iter().chain([(".gitignore", "saves/\n".into())]);
    all.extend(settings.map(|(path, text)| (path.into(), text.into())));
    disk::create(dir, all)
}

/// What stock TOML and Lua extensions need to help with this adventure.
pub fn editor_files(adventure: &dyn Files) -> Vec<(&'static str, String)> {
    let [manifest_schema, data_schema] = reference::schemas_for(adventure);
    let generated = [
        (".varn/adventure.schema.json", manifest_schema),
        (".varn/data.schema.json", data_schema),
        (".varn/varn.lua", reference::lua_stubs()),
        (".varn/world.lua", reference::world_stubs(adventure)),
    ];
    generated.into_iter().chain(EDITOR_SETTINGS.map(|(path, text)| (path, text.into()))).collect()
}
