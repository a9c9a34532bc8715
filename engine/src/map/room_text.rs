//! The words in a room's box, cut to fit it.

use unicode_width::UnicodeWidthChar;

use super::graph::{Monster, Room};
use crate::model::Side;

pub const WIDTH: i32 = 156;
pub const PADDING: i32 = 8;
pub const LINE_HEIGHT: i32 = 14;
/// Ids are in smaller and lighter type, so more of one fits.
const ID_WIDTH: i32 = WIDTH + 24;
const MAX_NAME_LINES: usize = 4;
const MAX_MONSTERS: usize = 5;

/// One line of a box.
pub struct Row {
    pub text: String,
    /// Its CSS class in the SVG.
    pub class: &'static str,
    /// The room that it leads to.
    pub target: Option<usize>,
}

pub fn rows(room: &Room, index: usize) -> Vec<Row> {
    let row = |text, class| Row { text, class, target: None };
    let mut rows = vec![row(clipped(&format!("{} {}", index + 1, room.id), ID_WIDTH), "id")];
    rows.extend(wrapped(&room.name).into_iter().map(|line| row(line, "name")));
    let shown = if room.monsters.len() > MAX_MONSTERS { MAX_MONSTERS - 1 } else { MAX_MONSTERS };
    let line = |monster: &Monster| row(clipped(&monster.label(), WIDTH), side_class(monster.side));
    rows.extend(room.monsters.iter().take(shown).map(line));
    if room.monsters.len() > shown {
        rows.push(row(format!("and {} more", room.monsters.len() - shown), "neutral"));
    }
    rows
}

pub fn side_class(side: Option<Side>) -> &'static str {
    match side {
        Some(Side::Enemy) => "enemy",
        Some(Side::Neutral) => "neutral",
        Some(Side::Friend) => "friend",
        None => "chance",
    }
}

/// An overestimate of the text's width in pixels, since the viewer's font is not known.
pub fn width_of(text: &str) -> i32 {
    let tenths = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | ':' | '/' => 36,
        'f' | 'r' | 't' | '(' | ')' | '-' => 46,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 110,
        'a'..='z' | '0'..='9' | '_' => 70,
        _ => [0, 88, 125][letter.width().unwrap_or(0).min(2)],
    };
    text.chars().map(tenths).fold(0, i32::saturating_add) / 10
}

/// The longest beginning of a text that fits a width.
fn prefix_that_fits(text: &str, width: i32) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| width_of(&text[..end]) <= width).last().unwrap_or(0)]
}

pub fn clipped(text: &str, box_width: i32) -> String {
    let width = box_width - 2 * PADDING;
    match width_of(text) <= width {
        true => text.into(),
        false => format!("{}…", prefix_that_fits(text, width - width_of("…")).trim_end()),
    }
}

fn wrapped(mut text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() + 1 < MAX_NAME_LINES && width_of(text) > WIDTH - 2 * PADDING {
        let line = prefix_that_fits(text, WIDTH - 2 * PADDING);
        let ends_a_word = text[line.len()..].starts_with(' ');
        let end = line.rfind(' ').filter(|_| !ends_a_word).unwrap_or(line.len());
        lines.push(text[..end].into());
        text = text[end..].trim_start();
    }
    lines.push(clipped(text, WIDTH));
    lines
}
