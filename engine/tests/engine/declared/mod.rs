//! The fields, kinds and lint rules that an adventure declares.

mod fields;
mod peers;
mod playing;
mod rules;

use varn_engine::{Diagnostic, MemoryFiles};

use crate::support::{MANIFEST, SCRIPT, check_part, describe};

const DECLARATIONS: &str = r#"
format = 2
[room.hall]
[fields.monster]
tier = { type = "integer", min = 1, max = 3, required = true, help = "How deep it lives." }
element = { one_of = ["fire", "cold"], default = "fire" }
drops = { type = "id", kind = "loot", list = true }
boss = { type = "boolean" }
cr = { type = "number", min = 0 }
fears = { one_of = ["light", "iron, cold"], list = true }
[fields.loot]
chance = { type = "percent" }
worth = { type = "dice" }
"#;

const MONSTERS: &str = "data/monsters.csv";
const HEADER: &str = "id,like,location,hardiness,agility,Tier,Element,Drops,Boss,CR,Fears\n";

/// `DECLARATIONS` with `more` after them, these rows of monsters, two sorts of loot, and a script.
fn bestiary(more: &str, rows: &str, lua: &str) -> MemoryFiles {
    MemoryFiles::from_iter([
        (MANIFEST, format!("{DECLARATIONS}{more}")),
        (MONSTERS, format!("{HEADER}{rows}")),
        ("data/loot.csv", "name,chance,worth\nGem,2.5%,2d6\nOld Coin,70,3\n".into()),
        (SCRIPT, lua.into()),
    ])
}

#[track_caller]
fn only_finding(files: &MemoryFiles) -> Diagnostic {
    let mut found = check_part(files).diagnostics;
    assert_eq!(found.len(), 1, "{}", describe(&found));
    found.remove(0)
}

#[track_caller]
fn assert_clean(files: &MemoryFiles) {
    assert_eq!(describe(&check_part(files).diagnostics), "");
}

/// The text from a finding's place to the end of its cell or line.
fn text_at(files: &MemoryFiles, found: &Diagnostic) -> String {
    let text = String::from_utf8(varn_engine::Files::read(files, found.file()).unwrap()).unwrap();
    let line = text.lines().nth(found.line() - 1).unwrap();
    line.chars().skip(found.column() - 1).take_while(|&c| c != ',').collect()
}
