//! One piece of a reply.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::source::{is_plain, printable};

/// A paragraph of output. It holds no control characters but newlines and tabs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The words, unwrapped.
    pub text: String,
    /// How to show them.
    pub style: Style,
}

/// What sort of text a [`Line`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// Ordinary prose.
    Plain,
    /// A title or a room's name.
    Heading,
    /// Prose that stands out.
    Emphasis,
    /// Good news.
    Good,
    /// Bad news.
    Bad,
    /// Meant for the author: receipts, traces and the answers to `/` commands.
    Note,
    /// Laid out in columns, so it must not be wrapped.
    Fixed,
}

impl Line {
    /// A line of a front end's own, to show among the game's. Control characters are made harmless.
    pub fn new(style: Style, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        Self {
            text: if is_plain(text) { text.into() } else { printable(&text.replace("\r\n", "\n")) },
            style,
        }
    }

    pub(crate) fn plain(text: impl AsRef<str>) -> Self {
        Self::new(Style::Plain, text)
    }

    pub(crate) fn note(text: impl AsRef<str>) -> Self {
        Self::new(Style::Note, text)
    }
}

/// Pads to a width in columns, which is not the number of characters in every script.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// As much of a text as fits on one line of this width.
pub fn clipped(text: &str, width: usize) -> String {
    let mut text = text.replace(['\n', '\t'], " ");
    while text.width() > width && text.pop().is_some() {}
    text.trim_end().into()
}
