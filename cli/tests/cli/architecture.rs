//! What each part of the CLI must not know.

use std::fs;
use std::path::{Path, PathBuf};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The modules that a file declares, in order.
fn modules_of(file: &str) -> Vec<String> {
    let code = fs::read_to_string(source(file)).unwrap();
    code.lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .map(String::from)
        .collect()
}

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

/// The names that follow `prefix` in a module's code, including each of a `{group}`.
fn names_after(prefix: &str, module: &str) -> Vec<String> {
    let code = code_in(&source(module));
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split("};").next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths
        .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    assert_eq!(modules_of("main.rs"), ["output", "failure", "host", "commands"]);
    for (root, folder, prefix) in
        [("main.rs", "", "crate::"), ("host/mod.rs", "host/", "crate::host::")]
    {
        let modules = modules_of(root);
        for (place, module) in modules.iter().enumerate() {
            for used in names_after(prefix, &format!("{folder}{module}")) {
                assert!(modules[..=place].contains(&used), "{folder}{module} uses {used}");
            }
        }
    }
}

#[test]
fn no_subcommand_uses_another() {
    assert!(!code_in(&source("commands")).contains("crate::commands"));
}

/// `super` would get round the two tests above.
#[test]
fn a_sibling_is_named_from_the_root() {
    for folder in ["host", "commands"] {
        for module in modules_of(&format!("{folder}/mod.rs")) {
            let path = source(&format!("{folder}/{module}"));
            let top = if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") };
            let top = fs::read_to_string(top).unwrap();
            let outside_tests = top.split("#[cfg(test)]").next().unwrap();
            assert!(!outside_tests.contains("super::"), "{folder}/{module} uses super");
            assert!(!code_in(&path).contains("super::super"), "{folder}/{module} uses super");
        }
    }
}
