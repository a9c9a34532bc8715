//! A line of the game's text, wrapped and coloured for a terminal.

use anstyle::AnsiColor;
use varn_engine::{Line, Style};

use super::Screen;

pub fn lay_out(screen: Screen, line: &Line, width: usize) -> String {
    let rows = line.text.split('\n').flat_map(|paragraph| match line.style {
        Style::Fixed => vec![paragraph.into()],
        _ => wrap(paragraph, width),
    });
    // Wrapping adds and removes only spaces and newlines, so the other characters keep their order.
    let mut styles = (line.spans.iter())
        .flat_map(|span| span.text.chars().filter(|c| !matches!(c, ' ' | '\n')).map(|_| span.style))
        .peekable();
    let mut text = String::new();
    for row in rows {
        let mut pieces: Vec<(Style, String)> = Vec::new();
        for letter in row.chars() {
            let style = if letter == ' ' { styles.peek().copied() } else { styles.next() };
            let style = style.unwrap_or(line.style);
            match pieces.last_mut() {
                Some((last, piece)) if *last == style => piece.push(letter),
                _ => pieces.push((style, letter.into())),
            }
        }
        // Each row ends its own colours, since a page may stop after it.
        text.extend(pieces.iter().map(|(style, piece)| screen.paint(look_of(*style), piece)));
        text.push('\n');
    }
    text
}

fn look_of(style: Style) -> anstyle::Style {
    match style {
        Style::Heading => anstyle::Style::new().bold(),
        Style::Emphasis => AnsiColor::Yellow.on_default(),
        Style::Good => AnsiColor::Green.on_default(),
        Style::Bad => AnsiColor::Red.on_default(),
        Style::Note => AnsiColor::Cyan.on_default(),
        _ => anstyle::Style::new(),
    }
}

/// Wraps a paragraph. Continuation rows are indented to its second column if it has one, or else to its first
/// word.
fn wrap(paragraph: &str, width: usize) -> Vec<std::borrow::Cow<'_, str>> {
    let margin = paragraph.len() - paragraph.trim_start_matches(' ').len();
    let last_gap = paragraph
        .rfind("  ")
        .filter(|_| margin > 0)
        .map(|gap| textwrap::core::display_width(&paragraph[..gap + 2]));
    let indent =
        " ".repeat(last_gap.filter(|&column| column < width / 2).unwrap_or(margin.min(width / 2)));
    textwrap::wrap(paragraph, textwrap::Options::new(width - 1).subsequent_indent(&indent))
}
