//! The small template language of stock messages.

/// How a stock message is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Plain,
    Good,
    Bad,
    /// Said to the author, by `/trace`. These cannot be replaced.
    Trace,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Literal(&'a str),
    /// `{item}`, `{Item}`, `{an item}` or `{bare item}`.
    Slot {
        name: &'a str,
        form: &'a str,
        capital: bool,
    },
    /// `{actor:take/takes}`. It gives `many` for "you", several things or a number other than 1.
    Agree {
        name: &'a str,
        many: &'a str,
        one: &'a str,
    },
}

/// Splits a template into pieces. `{{` and an unclosed `{` are both a literal brace.
pub fn pieces(template: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        pieces.push(Piece::Literal(before));
        match after.split_once('}').filter(|_| !after.starts_with('{')) {
            Some((inside, after)) => {
                pieces.push(placeholder(inside));
                rest = after;
            }
            None => {
                pieces.push(Piece::Literal("{"));
                rest = after.strip_prefix('{').unwrap_or(after);
            }
        }
    }
    pieces.push(Piece::Literal(rest));
    pieces
}

fn placeholder(inside: &str) -> Piece<'_> {
    if let Some((name, words)) = inside.split_once(':') {
        let (many, one) = words.split_once('/').unwrap_or((words, words));
        return Piece::Agree { name, many, one };
    }
    let (form, name) = inside.split_once(' ').unwrap_or(("", inside));
    Piece::Slot { name, form, capital: inside.starts_with(char::is_uppercase) }
}
