//! What format 2 adds for telling stories.

mod faults;
mod fights;
mod responses;
mod scripts;
mod stacks;
mod text;
mod verbs;
mod world;

use crate::support::Play;

fn play(toml: &str, lua: &str) -> Play {
    Play::new(&format!("format = 2\n{toml}"), lua)
}

/// Plays a script of `> command` lines, each followed by its whole reply. A reply of `...` is not compared, and one
/// that ends with `...` is only a start.
#[track_caller]
fn expect(game: &mut Play, script: &str) {
    let script: String =
        script.lines().map(|line| format!("\n{}", line.trim_start_matches("        "))).collect();
    for block in script.split("\n> ").skip(1) {
        let (command, wanted) = block.split_once('\n').unwrap_or((block, ""));
        let (reply, wanted) = (game.send(command), wanted.trim_end());
        match wanted.strip_suffix("...") {
            Some(start) => assert!(
                reply.starts_with(start.trim_end()),
                "> {command}\n{reply}\nshould start with\n{start}"
            ),
            None => assert_eq!(reply, wanted, "> {command}"),
        }
    }
}

#[track_caller]
fn check(toml: &str, lua: &str, script: &str) {
    expect(&mut play(toml, lua), script);
}

/// The codes and the words pointed at, of what `varn check` finds.
fn findings(toml: &str) -> Vec<(String, String)> {
    let text = format!("format = 2\n{toml}");
    let report = crate::support::check_part(&crate::support::files(&text, ""));
    let rest_of_line = |found: &varn_engine::Diagnostic| {
        text.lines().nth(found.line() - 1).unwrap().chars().skip(found.column() - 1).collect()
    };
    report.diagnostics.iter().map(|found| (found.code().into(), rest_of_line(found))).collect()
}
