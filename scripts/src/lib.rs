//! The Lua standard library of Varn, embedded so that packages and installs carry it.

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../varn/", $name, ".lua")))),*] };
}

/// Each module's name, as in `require "varn.NAME"`, and its source.
pub const MODULES: &[(&str, &str)] = modules![
    "ammo",
    "conditions",
    "moves",
    "patrol",
    "penalties",
    "shop",
    "support",
    "tactics",
    "talk",
    "wander"
];
