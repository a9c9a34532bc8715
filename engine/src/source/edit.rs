//! Changing part of a file, and keeping its encoding, its byte-order mark and its line endings.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::Source;

/// New text for a range of [`Source::text`].
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Source {
    /// Applies `edits`, which are in order, to the bytes that this source was decoded from.
    /// Returns `None` if the encoding cannot represent the new text, or would alter other bytes.
    pub fn edited_bytes(&self, original: &[u8], edits: &[Edit]) -> Option<Vec<u8>> {
        if self.encode(&self.edited_text(original, &[]))? != original {
            return None;
        }
        self.encode(&self.edited_text(original, edits))
    }

    /// Like [`Self::edited_bytes`], but returns the text without encoding it.
    pub fn edited_text(&self, original: &[u8], edits: &[Edit]) -> String {
        let (raw, _) = self.encoding.decode_without_bom_handling(original);
        let (body, _) = self.encoding.decode_with_bom_removal(original);
        // The offsets in `self.text` of each `\n` that was `\r\n` in the file.
        let crlf_offsets: Vec<usize> =
            body.match_indices("\r\n").enumerate().map(|(before, (at, _))| at - before).collect();
        let raw_offset =
            |at: usize| raw.len() - body.len() + at + crlf_offsets.partition_point(|&end| end < at);
        let mut text = String::new();
        let mut copied = 0;
        for edit in edits {
            let start = raw_offset(edit.range.start);
            let ending = first_line_ending(&raw[start..]).or_else(|| first_line_ending(&raw));
            text += &raw[copied..start];
            text += &edit.text.replace('\n', ending.unwrap_or("\n"));
            copied = raw_offset(edit.range.end);
        }
        text + &raw[copied..]
    }

    fn encode(&self, text: &str) -> Option<Vec<u8>> {
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, has_unmappable) = self.encoding.encode(text);
        (!has_unmappable).then(|| bytes.into_owned())
    }
}

fn first_line_ending(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\r", "\n"].into_iter().find(|ending| rest.starts_with(ending))
}
