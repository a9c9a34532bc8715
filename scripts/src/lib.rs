//! The Lua standard library of Varn, embedded so that packages and installs carry it.

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../varn/", $name, ".lua")))),*] };
}

/// Each module's name, as in `require "varn.NAME"`, and its source.
pub const MODULES: &[(&str, &str)] = modules![
    "ammo",
    "conditions",
    "d20",
    "levels",
    "loot",
    "moves",
    "patrol",
    "penalties",
    "scenes",
    "shop",
    "tactics",
    "talk",
    "wander"
];

/// What those modules share, by path under `varn/`. Adventures are not told of these, and they may change.
pub const PRIVATE_MODULES: &[(&str, &str)] = modules![
    "private/bundles",
    "private/conditions/bonuses",
    "private/conditions/checks",
    "private/conditions/definitions",
    "private/conditions/memory",
    "private/conditions/tables",
    "private/conditions/turns",
    "private/dialogue/checks",
    "private/dialogue/play",
    "private/spelling",
    "private/stacks",
    "private/statistics",
    "private/timetables",
    "support"
];
