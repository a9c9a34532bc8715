//! What each layer of the engine must not know.

use std::fs;
use std::path::Path;

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path)
            .or_else(|_| fs::read_to_string(path.with_extension("rs")))
            .unwrap(),
    }
}

#[test]
fn each_module_uses_only_those_before_it_and_none_reaches_outside() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let modules: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        // That one is a test, which writes a file.
        .filter(|module| *module != "typescript")
        .collect();
    assert_eq!((modules[0], modules.contains(&"rules")), ("limits", true));
    for (place, module) in modules.iter().enumerate() {
        let code = code_in(&source.join(module));
        for used in code
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next())
        {
            assert!(modules[..=place].contains(&used), "{module} uses {used}");
        }
        for outside in ["std::fs", "std::env", "std::process", "println!"] {
            assert!(!code.contains(outside), "{module} uses {outside}");
        }
        // The sandbox's limit in seconds is the one use of a clock.
        for own in ["mlua", "std::time"] {
            assert!(*module == "script" || !code.contains(own), "{module} uses {own}");
        }
    }
}
