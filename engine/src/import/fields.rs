//! A source record's fields, any of which may be missing, null or of an unexpected type.

use serde_json::Value as Json;

use super::adventure::Number;
use super::text;

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Json);

impl<'a> Fields<'a> {
    pub fn int(self, key: &str) -> Option<i64> {
        as_integer(&self.0[key])
    }

    pub fn nonzero(self, key: &str) -> Option<i64> {
        self.int(key).filter(|&number| number != 0)
    }

    /// A reference to another record.
    pub fn link(self, key: &str) -> Option<Number> {
        self.int(key).filter(|&number| number > 0)
    }

    pub fn flag(self, key: &str) -> Option<bool> {
        match self.word(key).as_str() {
            "true" => Some(true),
            "false" => Some(false),
            _ => self.0[key].as_bool().or(self.int(key).map(|number| number != 0)),
        }
    }

    pub fn is(self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    pub fn raw(self, key: &str) -> &'a str {
        self.0[key].as_str().unwrap_or_default()
    }

    pub fn line(self, key: &str) -> String {
        text::line(self.raw(key))
    }

    pub fn non_empty(self, key: &str) -> Option<String> {
        Some(self.line(key)).filter(|line| !line.is_empty())
    }

    pub fn word(self, key: &str) -> String {
        self.line(key).to_lowercase()
    }

    pub fn list(self, key: &str) -> &'a [Json] {
        self.0[key].as_array().map_or(&[], Vec::as_slice)
    }

    /// An enum's number, whether it is written as one or as one of these names.
    pub fn numbered(self, key: &str, names: &[&str]) -> Option<i64> {
        let word = self.word(key);
        let named = names.iter().position(|name| name.eq_ignore_ascii_case(&word));
        named.map(|place| place as i64).or(self.int(key))
    }
}

/// Kept within 32 bits, so that sums cannot overflow.
pub fn as_integer(value: &Json) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(i64::from(number as i32))
}
