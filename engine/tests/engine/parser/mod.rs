//! What the parser forgives, asks and refuses.

mod any_text;
mod lines;
mod mistakes;
mod names;
mod questions;
mod several;

use crate::support::Play;
use crate::world::hall;

/// A hall with an item of each name. Their ids are `t0`, `t1` and so on.
fn among(names: &[&str]) -> Play {
    let item = |(place, name)| format!("item.t{place} = {{ HERE, name = \"{name}\" }}\n");
    hall(&names.iter().enumerate().map(item).collect::<String>())
}

/// Asserts which of [`among`]'s items a line picks up, and undoes it.
#[track_caller]
fn gets(play: &mut Play, line: &str, places: &[usize]) {
    let said = play.does(line, "");
    let held = play.lua(
        "local ids = '' for _, it in ipairs(player.contents) do ids = ids .. it.id end print(ids)",
    );
    assert_eq!(
        held,
        places.iter().map(|place| format!("t{place}")).collect::<String>(),
        "{line}: {said}"
    );
    play.send("undo");
}
