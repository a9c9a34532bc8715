//! The Lua standard library of Varn, embedded so that packages and installs carry it.

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../varn/", $name, ".lua")))),*] };
}

/// Each module's name, as in `require "varn.NAME"`, and its source.
pub const MODULES: &[(&str, &str)] = modules![
    "ammo",
    "ammo_items",
    "condition_bonuses",
    "condition_checks",
    "condition_memory",
    "condition_stock",
    "condition_tables",
    "condition_turns",
    "conditions",
    "d20",
    "levels",
    "loot",
    "moves",
    "patrol",
    "penalties",
    "shop",
    "spelling",
    "statistics",
    "support",
    "tactics",
    "talk",
    "wander"
];
