//! Adventures in memory, played through the public API.

use varn_engine::{Diagnostic, Game, MemoryFiles, Reply, Report};

pub const MANIFEST: &str = "adventure.toml";
pub const SCRIPT: &str = "main.lua";

/// An adventure of two files. `adventure.toml` may hold records too.
pub fn files(toml: &str, lua: &str) -> MemoryFiles {
    MemoryFiles::from_iter([(MANIFEST, toml), (SCRIPT, lua)])
}

pub fn example(name: &str) -> MemoryFiles {
    varn_examples::files_of(name).collect()
}

pub fn examples() -> Vec<(&'static str, MemoryFiles)> {
    let names =
        std::collections::BTreeSet::from_iter(varn_examples::FILES.iter().map(|file| file.0));
    assert!(!names.is_empty());
    names.into_iter().map(|name| (name, example(name))).collect()
}

/// Checks part of an adventure, which need not be winnable or have everything on stage.
pub fn check_part(files: &MemoryFiles) -> Report {
    let mut report = varn_engine::check(files);
    let of_the_whole = ["no-way-to-win", "never-on-stage", "unreachable-room", "no-way-back"];
    report.diagnostics.retain(|found| !of_the_whole.contains(&found.code()));
    report
}

pub fn describe(diagnostics: &[Diagnostic]) -> String {
    let line = |found: &Diagnostic| {
        format!(
            "{}:{}:{} {}: {} | {}\n",
            found.file(),
            found.line(),
            found.column(),
            found.code(),
            found.message(),
            found.help()
        )
    };
    diagnostics.iter().map(line).collect()
}

/// A running game. Its methods fail the test on any error that they do not return.
pub struct Play {
    pub game: Game,
    pub files: MemoryFiles,
    pub opening: String,
}

impl Play {
    pub fn new(toml: &str, lua: &str) -> Self {
        Self::seeded(toml, lua, 1)
    }

    pub fn seeded(toml: &str, lua: &str, seed: u64) -> Self {
        Self::of(files(toml, lua), seed)
    }

    pub fn of(files: MemoryFiles, seed: u64) -> Self {
        let (game, opening) = Game::new(files.clone(), seed)
            .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)));
        Self { game, files, opening: clean(&opening) }
    }

    /// Plays a line, and gives the reply's text.
    pub fn send(&mut self, line: &str) -> String {
        clean(&self.game.command(line))
    }

    /// A Lua expression's value as `/lua` shows it, or what a statement said.
    pub fn lua(&mut self, code: &str) -> String {
        self.send(&format!("/lua {code}"))
    }

    pub fn int(&mut self, expression: &str) -> i64 {
        let shown = self.lua(expression);
        shown.parse().unwrap_or_else(|_| panic!("{expression} is {shown}"))
    }

    /// Plays a line that must fail in a script, and gives the one diagnostic.
    pub fn fault(&mut self, line: &str) -> Diagnostic {
        let mut reply = self.game.command(line);
        assert_eq!(reply.diagnostics.len(), 1, "{line}: {}", reply.text());
        reply.diagnostics.remove(0)
    }

    /// Replaces the first `old` in a file, reloads, and gives the receipt.
    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> String {
        clean(&self.try_edit(path, old, new))
    }

    pub fn try_edit(&mut self, path: &str, old: &str, new: &str) -> Reply {
        let text = String::from_utf8(varn_engine::Files::read(&self.files, path).unwrap()).unwrap();
        assert!(text.contains(old), "{path} has no {old}");
        self.files.write(path, text.replacen(old, new, 1));
        self.game.reload().expect("the edit changed nothing")
    }
}

#[track_caller]
fn clean(reply: &Reply) -> String {
    let has_error =
        reply.diagnostics.iter().any(|found| found.severity() == varn_engine::Severity::Error);
    assert!(!has_error, "{}", describe(&reply.diagnostics));
    reply.text().trim_end().into()
}

/// Asserts that a text holds another, and shows it if not.
#[track_caller]
pub fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

/// Seeded, so that a failure repeats.
pub fn property_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
