//! Writes the TypeScript types of the data that web pages draw, so that the two cannot drift.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::studio;

const HEADING: &str =
    "// Generated from the engine's types by `VARN_BLESS=1 cargo test typescript`.\n";

/// The declaration of each type that has been visited, and of those that it uses.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("\nexport {}\n", T::decl(&self.config));
            if self.by_name.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_front_ends_types_are_current() -> std::io::Result<()> {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    all.visit::<crate::game::PageFrame<'static>>();
    all.visit::<crate::game::About>();
    all.visit::<crate::map::Grid>();
    all.visit::<(studio::FightView, studio::Inspection, studio::Located, studio::Sheet)>();
    all.visit::<(studio::BranchSummary, studio::StepView, studio::CellEdit, studio::Variable)>();
    let text: String = [HEADING.into()].into_iter().chain(all.by_name.into_values()).collect();
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/src/generated/engine.ts");
    if std::env::var_os("VARN_BLESS").is_some() {
        std::fs::write(path, &text)?;
    }
    assert!(std::fs::read_to_string(path)? == text, "{path} is stale");
    Ok(())
}
