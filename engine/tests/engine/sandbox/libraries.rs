//! Lua that was written elsewhere: packages, classes, and text pasted from a word processor.

use crate::support::{Play, files, has};

#[test]
fn require_finds_a_folders_init_file_and_gives_it_its_name() {
    let files = files("[room.yard]", "pack, both = require 'lib.pack', require 'both'");
    files.write(
        "lib/pack/init.lua",
        "local name, path = ... return { name, path, require(name .. '.part') }",
    );
    files.write("lib/pack/part.lua", "return (...)");
    files.write("both.lua", "return 'file'");
    files.write("both/init.lua", "return 'folder'");
    let mut play = Play::of(files, 1);
    assert_eq!(
        play.lua("table.concat(pack, ' '), both"),
        "lib.pack lib/pack/init.lua lib.pack.part  file"
    );
    has(play.fault("/lua require 'lib.pakc'").help(), "`lib.pack`");
}

#[test]
fn a_class_can_keep_its_subclasses_in_a_weak_set() {
    let script = "
        local function class(name, parent)
          local made = { name = name, children = setmetatable({}, { __mode = 'k' }) }
          if parent then parent.children[made] = true end
          return setmetatable(made, { __index = parent })
        end
        animal = class 'animal'
        for _, name in ipairs { 'wolf', 'bat', 'rat' } do class(name, animal) end";
    let code =
        "local s = '' for child in pairs(animal.children) do s = s .. child.name end return s";
    assert_eq!(Play::new("[room.yard]", script).lua(code), "wolfbatrat");
}

#[test]
fn a_typographic_character_is_named_at_its_column() {
    for (line, column, message) in [
        ("on(\"start\", function() say “Hello.” end)", 28, "curly quote “"),
        ("local a, b = 'é’', ‘it's’", 20, "curly quote ‘"),
        ("on(\"start\", function() say \"“Hi,” I say.” end)", 41, "curly quote ”"),
        ("local\u{A0}a = 1", 6, "no-break space"),
        ("local a\u{200B} = 1", 8, "invisible character"),
        ("local a = 2 – 1", 13, "long dash –"),
        ("local a = 'b' … 'c'", 15, "ellipsis"),
        ("local épée = 1", 7, "é (U+00E9)"),
    ] {
        let report =
            varn_engine::check(&files("[room.yard]", &format!("-- “Fine” here.\n{line}\n")));
        let found = report.diagnostics.iter().find(|found| found.code() == "lua-syntax").unwrap();
        has(found.message(), message);
        assert_eq!((found.line(), found.column()), (2, column), "{line}");
    }
}
