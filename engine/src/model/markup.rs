//! Markup in an author's text, from format 2: `*emphasis*`, `{cycle: a|b}` and `{if lamp.lit: a|b}`.

use std::ops::Range;

use super::condition::{Condition, Path};
use crate::limits;

/// These stand around emphasised words in finished text. Unicode keeps them for such private use.
pub const EMPHASIS_STARTS: char = '\u{FDD0}';
pub const EMPHASIS_ENDS: char = '\u{FDD1}';

#[derive(Debug, PartialEq)]
pub enum Part<'a> {
    /// Words, which may hold a message's placeholders and `{{`.
    Text(&'a str),
    Char(char),
    /// `{lamp.fuel}`.
    Value(Path<'a>),
    /// `source` is the whole of it as written, which tells it from others.
    Varied {
        order: Order,
        source: &'a str,
        options: Vec<Vec<Self>>,
    },
    If {
        condition: Condition<'a>,
        then: Vec<Self>,
        otherwise: Vec<Self>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Each in turn, round and round.
    Cycle,
    /// Any but the one that was shown last.
    Random,
    /// Each once, and then the last for good. One alone is followed by nothing.
    First,
}

pub const ORDERS: [(&str, Order); 3] =
    [("cycle", Order::Cycle), ("random", Order::Random), ("first", Order::First)];

/// A mistake, with the part of the text that it is in.
#[derive(Debug, PartialEq)]
pub struct Mistake<'a> {
    pub text: &'a str,
    pub message: String,
    pub help: String,
}

/// Whether a text is sure to have no markup.
pub fn is_plain(text: &str) -> bool {
    !text.contains(['*', '{'])
}

pub fn parse(text: &str) -> Result<Vec<Part<'_>>, Mistake<'_>> {
    Reader { text, at: 0 }.parts(0)
}

/// Writes text so that it is shown just as it is.
pub fn escaped(text: &str) -> String {
    let braced = text.replace('{', "{{");
    let has_emphasis =
        parse(&braced).is_ok_and(|parts| parts.contains(&Part::Char(EMPHASIS_STARTS)));
    if has_emphasis { braced.replace('*', "{*}") } else { braced }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// Reads to the end of the text or, within braces, of one option.
    fn parts(&mut self, depth: usize) -> Result<Vec<Part<'a>>, Mistake<'a>> {
        let marks: &[char] = if depth == 0 { &['*', '{'] } else { &['*', '{', '|', '}'] };
        let mut parts = Vec::new();
        // The stars that may begin an emphasis, and their place in `parts`.
        let mut opening: Option<(&str, usize)> = None;
        loop {
            let words = self.rest().find(marks).unwrap_or(self.rest().len());
            if words > 0 {
                parts.push(Part::Text(self.take(words)));
            }
            match self.rest().chars().next() {
                Some('{') => parts.push(self.braces(depth)?),
                Some('*') => {
                    let start = self.at;
                    let stars =
                        self.take(self.rest().len() - self.rest().trim_start_matches('*').len());
                    let (opens, closes) = self.sides_of(start..self.at);
                    match opening {
                        Some((first, place)) if closes && first == stars => {
                            parts[place] = Part::Char(EMPHASIS_STARTS);
                            parts.push(Part::Char(EMPHASIS_ENDS));
                            opening = None;
                        }
                        _ => {
                            opening = (opens && stars.len() <= 2)
                                .then_some((stars, parts.len()))
                                .or(opening);
                            parts.push(Part::Text(stars));
                        }
                    }
                }
                _ => return Ok(parts),
            }
        }
    }

    /// Whether stars can begin an emphasis, and whether they can end one. `2*3` and `* * *` do neither.
    fn sides_of(&self, stars: Range<usize>) -> (bool, bool) {
        let before = self.text[..stars.start].chars().next_back().unwrap_or(' ');
        let after = self.text[stars.end..].chars().next().unwrap_or(' ');
        (
            !before.is_alphanumeric() && !after.is_whitespace(),
            !before.is_whitespace() && !after.is_alphanumeric(),
        )
    }

    fn braces(&mut self, depth: usize) -> Result<Part<'a>, Mistake<'a>> {
        let rest = self.rest();
        if rest.starts_with("{{") {
            return Ok(Part::Text(self.take(2)));
        }
        if let Some(mark) = ["{*}", "{|}"].into_iter().find(|mark| rest.starts_with(mark)) {
            return Ok(Part::Text(&self.take(mark.len())[1..2]));
        }
        let head = &rest[1..rest[1..].find([':', '{', '}']).map_or(rest.len(), |end| end + 1)];
        let has_options = rest[1 + head.len()..].starts_with(':');
        let order = ORDERS.iter().find(|order| order.0.eq_ignore_ascii_case(head.trim()));
        let test = head
            .trim_start()
            .split_at_checked(3)
            .filter(|(word, _)| word.eq_ignore_ascii_case("if "));
        match (order, test) {
            (Some(&(_, order)), _) if has_options => {
                let options = self.options(head, depth)?;
                Ok(Part::Varied { order, source: &rest[..rest.len() - self.rest().len()], options })
            }
            (_, Some((_, test))) if has_options => {
                let condition = Condition::parse(test)?;
                let mut options = self.options(head, depth)?.into_iter();
                let (then, otherwise) = (options.next(), options.next());
                if options.next().is_some() {
                    let help =
                        "write one text for yes and one for no, or put another {if …} inside";
                    return Err(Mistake::new(head, "this `if` has more than two texts", help));
                }
                Ok(Part::If {
                    condition,
                    then: then.unwrap_or_default(),
                    otherwise: otherwise.unwrap_or_default(),
                })
            }
            (_, Some(_)) => Err(Mistake::new(
                head,
                "this `if` has no colon",
                "write it like {if lamp.lit: bright|dark}",
            )),
            _ => {
                let end = rest.find('}').ok_or_else(|| Mistake::unclosed(&rest[..=head.len()]))?;
                let whole = self.take(end + 1);
                let is_value =
                    head.contains('.') && !head.contains(' ') && head.len() + 2 == whole.len();
                Ok(if is_value { Part::Value(Path(head)) } else { Part::Text(whole) })
            }
        }
    }

    /// Reads from an opening brace to the one that closes it.
    fn options(&mut self, head: &'a str, depth: usize) -> Result<Vec<Vec<Part<'a>>>, Mistake<'a>> {
        let opening = self.take(head.len() + 2);
        if depth == limits::MARKUP.most {
            return Err(Mistake::new(
                opening,
                format!("this goes past {}", limits::MARKUP),
                "keep it flatter",
            ));
        }
        // One space after the colon is only for the look of it.
        self.at += usize::from(self.rest().starts_with(' '));
        let mut options = Vec::new();
        loop {
            options.push(self.parts(depth + 1)?);
            match self.rest().is_empty() {
                true => return Err(Mistake::unclosed(opening)),
                false if self.take(1) == "}" => return Ok(options),
                false => {}
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        self.at += bytes;
        &self.text[self.at - bytes..self.at]
    }
}

impl<'a> Mistake<'a> {
    pub fn new(text: &'a str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { text, message: message.into(), help: help.into() }
    }

    fn unclosed(opening: &'a str) -> Self {
        Self::new(opening, "this `{` is never closed", "end it with `}`, or write {{ for a brace")
    }
}
