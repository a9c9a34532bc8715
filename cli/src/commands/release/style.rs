//! An author's `style.css`, made so that it fetches nothing.
//!
//! The page's content security policy would block a fetch anyway. This puts the adventure's own fonts and
//! pictures into the sheet, and tells the author what will not work.

use std::ops::Range;

use cssparser::{ParseError, Parser, ParserInput, Token};
use percent_encoding::percent_decode_str;
use varn_engine::Files;

use super::contents::data_url;

pub const STYLE: &str = "style.css";
const FONTS: [&str; 4] = ["woff2", "woff", "ttf", "otf"];
const MOST_NESTING: usize = 50;

#[derive(Default)]
pub struct Embedded {
    pub text: String,
    /// The adventure's files that are now inside it.
    pub files: Vec<String>,
    pub cautions: Vec<String>,
}

/// Something in a sheet that names a file.
struct Reference {
    range: Range<usize>,
    line: u32,
    /// There is none for `@import`.
    address: Option<String>,
}

pub fn embed(sheet: &[u8], files: &dyn Files) -> Embedded {
    let (sheet, ..) = encoding_rs::UTF_8.decode(sheet);
    // HTML changes these in a `style` element, and the sheet's hash must be of what the browser has.
    let sheet = sheet.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{FFFD}");
    let mut references = Vec::new();
    find_references(&mut Parser::new(&mut ParserInput::new(&sheet)), false, 0, &mut references);
    let own_files = files.list().unwrap_or_default();
    let mut embedded = Embedded::default();
    let mut copied = 0;
    for Reference { range, line, address } in references {
        let path = address.as_deref().map(|address| {
            percent_decode_str(address.trim_start_matches("./")).decode_utf8_lossy().into_owned()
        });
        let own = path.filter(|path| own_files.contains(path));
        let inlined = own
            .and_then(|path| Some((data_url(&media_type(&path)?, &files.read(&path).ok()?), path)));
        embedded.text += &sheet[copied..range.start];
        copied = range.end;
        match (inlined, address) {
            (Some((url, path)), _) => {
                embedded.text += &format!("url({url})");
                embedded.files.push(path);
            }
            (None, Some(address)) => {
                embedded.text += "url(data:,)";
                embedded.cautions.push(format!(
                    "{STYLE}:{line}: {address} is left out. A page fetches nothing: name a picture or a font in the adventure's folder."
                ));
            }
            (None, None) => embedded.cautions.push(format!(
                "{STYLE}:{line}: @import is left out. A page fetches nothing: copy those rules into this file."
            )),
        }
    }
    // In a string or a comment, which is where it can stand, this means the same and cannot end the element.
    embedded.text = (embedded.text + &sheet[copied..]).replace("</", "<\\/");
    embedded
}

fn media_type(path: &str) -> Option<String> {
    let extension = path.rsplit_once('.')?.1.to_lowercase();
    let font = || FONTS.contains(&extension.as_str()).then(|| format!("font/{extension}"));
    varn_engine::picture_type(path).map(String::from).or_else(font)
}

/// `strings_are_addresses` holds directly inside `image-set()`.
fn find_references(
    parser: &mut Parser<'_, '_>,
    strings_are_addresses: bool,
    depth: usize,
    found: &mut Vec<Reference>,
) {
    loop {
        parser.skip_whitespace();
        let (start, line) =
            (parser.position().byte_index(), parser.current_source_location().line + 1);
        let Ok(token) = parser.next().cloned() else { return };
        let address = match token {
            Token::UnquotedUrl(address) => Some(address.to_string()),
            Token::QuotedString(address) if strings_are_addresses => Some(address.to_string()),
            Token::Function(name) if name.eq_ignore_ascii_case("url") => {
                let read = parser.parse_nested_block(|inner| {
                    Ok::<_, ParseError<'_, ()>>(inner.expect_string()?.to_string())
                });
                Some(read.unwrap_or_default())
            }
            Token::AtKeyword(name) if name.eq_ignore_ascii_case("import") => {
                while parser.next().is_ok_and(|token| *token != Token::Semicolon) {}
                None
            }
            Token::Function(_) | Token::CurlyBracketBlock | Token::ParenthesisBlock
                if depth < MOST_NESTING =>
            {
                let is_set = matches!(token, Token::Function(name) if name.to_lowercase().ends_with("image-set"));
                let _ = parser.parse_nested_block(|inner| {
                    find_references(inner, is_set, depth + 1, found);
                    Ok::<_, ParseError<'_, ()>>(())
                });
                continue;
            }
            _ => continue,
        };
        if !address.as_ref().is_some_and(|it| it.starts_with("data:") || it.starts_with('#')) {
            found.push(Reference { range: start..parser.position().byte_index(), line, address });
        }
    }
}
