//! Points an author who has forgotten a `require` to the library module that declares a field or a kind.

use crate::diagnostic::Diagnostic;

/// A line of Lua, and the most telling of the names that it declares.
const DECLARED: [(&str, &[&str]); 5] = [
    ("require \"varn.d20\"", &["armor_class", "to_hit", "save_dc", "half_on_save", "recharge_on"]),
    ("require(\"varn.conditions\").use_tables()", &["condition", "inflicts", "cures", "immune_to"]),
    ("require(\"varn.ammo\").use_items()", &["rounds", "salvage_odds"]),
    ("require \"varn.levels\"", &["level", "experience"]),
    ("require \"varn.loot\"", &["loot", "drops"]),
];

/// Adds that line to the error about an unknown name, if the library has the name.
pub fn with_library_help(problem: Diagnostic, name: &str) -> Diagnostic {
    match DECLARED.iter().find(|(_, names)| names.contains(&name)) {
        Some((line, _)) => {
            problem.with_more_help(format!("For the library's `{name}`, put {line} in main.lua"))
        }
        None => problem,
    }
}
