//! Finds where things are written in a Lua file, so that a message can point at a field.

use std::ops::Range;
use std::sync::Arc;

use crate::source::{Source, Token};

/// A file's tokens, without comments or spaces.
pub struct Outline {
    tokens: Arc<[Token]>,
}

/// One entry of a table constructor.
pub struct TableEntry {
    pub name: Option<String>,
    pub key: Range<usize>,
    pub value: Range<usize>,
    /// The token that opens its value, if that is a constructor too.
    pub table: Option<usize>,
}

impl Outline {
    pub fn new(source: &Source) -> Self {
        Self { tokens: source.lua_tokens().code.clone() }
    }

    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter(|token| token.is_string()).map(|token| token.text.as_str())
    }

    /// Returns each event name that is a literal argument of `after`, `ask` or `game.fire`, with
    /// its range.
    pub fn raised_events(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let follows_dot = |at: usize| at > 0 && (self.is(at - 1, ".") || self.is(at - 1, ":"));
        let name_at = move |at: usize| match self.is(at + 1, "(") {
            true if (self.is(at, "after") || self.is(at, "ask")) && !follows_dot(at) => {
                Some(self.value_end(at + 2)).filter(|&end| self.is(end, ",")).map(|comma| comma + 1)
            }
            has_bracket => (at > 1 && self.is(at - 2, "game") && self.is(at, "fire"))
                .then(|| at + 1 + usize::from(has_bracket)),
        };
        let names = (0..self.tokens.len()).filter_map(name_at).filter(|&at| !self.is(at + 1, ".."));
        names
            .filter_map(|at| self.tokens.get(at))
            .filter(|token| token.is_string())
            .map(|token| (token.text.as_str(), token.range.clone()))
    }

    /// Finds a `kind "id" {` that starts within `line`. Returns the id's range, and the index of
    /// the token that opens the table.
    pub fn declaration(
        &self,
        line: Range<usize>,
        kind: &str,
        id: &str,
    ) -> Option<(Range<usize>, Option<usize>)> {
        let first = self.tokens.partition_point(|token| token.range.start < line.start);
        let calls = (first..self.tokens.len())
            .take_while(|&at| self.tokens[at].range.start < line.end)
            .filter(|&at| self.is(at, kind));
        let argument = |call: usize| call + 1 + usize::from(self.is(call + 1, "("));
        let is_literal = |call: &usize| {
            self.tokens
                .get(argument(*call))
                .is_some_and(|token| token.is_string() && token.text == id)
        };
        let call = calls.clone().find(is_literal).or(calls.clone().next())?;
        let id_end = if self.is(call + 1, "(") { self.value_end(call + 2) + 1 } else { call + 2 };
        let table = [id_end, id_end + 1]
            .into_iter()
            .find(|&at| self.is(at, "{") && (at == id_end || self.is(id_end, "(")));
        Some((
            self.tokens.get(if is_literal(&call) { argument(call) } else { call })?.range.clone(),
            table,
        ))
    }

    /// Returns the entries of the constructor that opens at token `open`.
    pub fn entries(&self, open: usize) -> Vec<TableEntry> {
        let mut entries = Vec::new();
        let mut at = open + 1;
        while at < self.tokens.len() && !self.is(at, "}") {
            let key = if self.is(at, "[") && self.is(at + 2, "]") {
                Some((at + 1, at + 4))
            } else {
                self.is(at + 1, "=").then_some((at, at + 2))
            };
            let start = key.map_or(at, |(_, start)| start);
            let end = self.value_end(start);
            let (Some(first), Some(last)) =
                (self.tokens.get(start), self.tokens.get(end.max(start + 1) - 1))
            else {
                break;
            };
            entries.push(TableEntry {
                name: key.map(|(key, _)| self.tokens[key].text.clone()),
                key: self.tokens[key.map_or(at, |(key, _)| key)].range.clone(),
                value: first.range.start..last.range.end,
                table: self.is(start, "{").then_some(start),
            });
            at = if self.is(end, "}") { end } else { end + 1 };
        }
        entries
    }

    /// Returns the index of the comma or closing bracket after the expression at `start`.
    fn value_end(&self, start: usize) -> usize {
        let mut depth = 0;
        for (at, token) in
            self.tokens.iter().enumerate().skip(start).filter(|(_, token)| !token.is_string())
        {
            match token.text.as_str() {
                "{" | "(" | "[" | "function" | "if" | "do" => depth += 1,
                "}" | ")" | "]" | "end" | "," | ";" if depth == 0 => return at,
                "}" | ")" | "]" | "end" => depth -= 1,
                _ => {}
            }
        }
        self.tokens.len()
    }

    fn is(&self, at: usize, text: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(text))
    }
}

/// Returns the string literals in some Lua.
pub fn string_literals(code: &Source) -> Vec<String> {
    Outline::new(code).strings().map(String::from).collect()
}
