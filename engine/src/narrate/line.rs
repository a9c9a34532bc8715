//! One piece of a reply.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::event::Picture;
use crate::model::markup::{EMPHASIS_ENDS, EMPHASIS_STARTS};
use crate::source::{is_plain, printable};

/// A paragraph of output. It holds no control characters but newlines and tabs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Line {
    /// The words, unwrapped.
    pub text: String,
    /// How to show them.
    pub style: Style,
    /// The same words in pieces, if some of them have a style of their own. Otherwise it is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
    /// A picture to show after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
}

/// A piece of a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Span {
    /// Its words, with any spaces around them.
    pub text: String,
    /// How to show them.
    pub style: Style,
}

/// What sort of text a [`Line`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
        let text: String =
            if is_plain(text) { text.into() } else { printable(&text.replace("\r\n", "\n")) };
        if !text.contains([EMPHASIS_STARTS, EMPHASIS_ENDS]) {
            return Self { text, style, spans: Vec::new(), picture: None };
        }
        let mut line = Self { text: String::new(), style, spans: Vec::new(), picture: None };
        let mut depth = 0_usize;
        for piece in text.split_inclusive([EMPHASIS_STARTS, EMPHASIS_ENDS]) {
            line.push(
                if depth > 0 { Style::Emphasis } else { style },
                piece.trim_end_matches([EMPHASIS_STARTS, EMPHASIS_ENDS]),
            );
            depth =
                if piece.ends_with(EMPHASIS_STARTS) { depth + 1 } else { depth.saturating_sub(1) };
        }
        line
    }

    /// Adds another line's words after a space, in their own styles.
    pub(super) fn join(&mut self, other: &Self) {
        self.push(self.style, if self.text.is_empty() { "" } else { " " });
        match other.spans.is_empty() {
            true => self.push(other.style, &other.text),
            false => other.spans.iter().for_each(|span| self.push(span.style, &span.text)),
        }
    }

    fn push(&mut self, style: Style, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.spans.is_empty() && style != self.style && !self.text.is_empty() {
            self.spans.push(Span { text: self.text.clone(), style: self.style });
        }
        match self.spans.last_mut() {
            Some(last) if last.style == style => last.text += text,
            None if style == self.style => {}
            _ => self.spans.push(Span { text: text.into(), style }),
        }
        self.text += text;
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
