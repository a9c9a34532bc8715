//! A test of the game that is written in a table: `lamp.lit and not has cloak`.

use super::markup::Mistake;

/// It holds if all the tests of any one of its groups do.
#[derive(Debug, PartialEq)]
pub struct Condition<'a>(pub Vec<Vec<Test<'a>>>);

#[derive(Debug, PartialEq)]
pub struct Test<'a> {
    pub is_negated: bool,
    pub subject: Path<'a>,
    pub check: Check<'a>,
}

/// `lamp.lit`, `state.guests.count`, or one word such as `score`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path<'a>(pub &'a str);

#[derive(Debug, PartialEq)]
pub enum Check<'a> {
    /// Anything but nil, `false` and 0.
    IsSet,
    /// The player carries it.
    Has,
    /// It is in the player's room, or is that room.
    Here,
    Is(&'a str),
    Below(f64),
    Above(f64),
}

/// What a condition can read by one word alone.
pub const GAME_VALUES: [&str; 3] = ["score", "turn", "numbers"];

const SIGNS: [char; 5] = ['=', '<', '>', '!', '~'];

impl<'a> Path<'a> {
    /// The first name, and those that follow it.
    pub fn split(self) -> (&'a str, impl Iterator<Item = &'a str> + Clone) {
        let mut names = self.0.split('.');
        (names.next().unwrap_or_default(), names)
    }
}

impl<'a> Condition<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Mistake<'a>> {
        let group = |group: &'a str| group.split(" and ").map(Test::parse).collect();
        text.split(" or ").map(group).collect::<Result<_, _>>().map(Self)
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test<'a>> {
        self.0.iter().flatten()
    }
}

impl<'a> Test<'a> {
    fn parse(whole: &'a str) -> Result<Self, Mistake<'a>> {
        let whole = whole.trim();
        let unclear = || {
            let help = "write it like lamp.lit, not state.warned, has key, here orc or player.gold > 5, and join them with `and` or `or`";
            Mistake::new(whole, format!("`{whole}` is not a condition"), help)
        };
        let text = whole.strip_prefix("not ").map_or(whole, str::trim_start);
        let (subject, rest) = text.split_at(text.find(SIGNS).unwrap_or(text.len()));
        let value = rest.trim_start_matches(SIGNS);
        let sign = &rest[..rest.len() - value.len()];
        let value = value.trim().trim_matches(['"', '\'']);
        let number = || value.parse::<f64>().map_err(|_| unclear());
        let (subject, check) = match (&subject.split_whitespace().collect::<Vec<_>>()[..], sign) {
            (&["has", thing], "") => (thing, Check::Has),
            (&["here", thing], "") => (thing, Check::Here),
            (&[path], "") => (path, Check::IsSet),
            (&[path], "=" | "==" | "!=" | "~=") if !value.is_empty() => (path, Check::Is(value)),
            (&[path], "<" | ">=") => (path, Check::Below(number()?)),
            (&[path], ">" | "<=") => (path, Check::Above(number()?)),
            _ => return Err(unclear()),
        };
        let is_negated = (text.len() < whole.len()) != ["!=", "~=", ">=", "<="].contains(&sign);
        Ok(Self { is_negated, subject: Path(subject), check })
    }
}
