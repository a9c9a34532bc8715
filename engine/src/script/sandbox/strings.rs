//! The one search from which the prelude builds `find`, `match`, `gmatch` and `gsub`.

use mlua::{IntoLua, LuaString, MultiValue, Value};

use super::pattern::{Capture, Failure, Matcher};
use crate::script::Script;

/// `search(subject, pattern, from, mode, not_ending_at)` gives the first and last index of the
/// next match, then its captures. The mode is "plain", "anchored" or "free".
pub fn search(
    script: &Script,
    (subject, pattern, from, mode, not_ending_at): (
        LuaString,
        LuaString,
        u64,
        LuaString,
        Option<usize>,
    ),
) -> mlua::Result<MultiValue> {
    let subject = subject.as_bytes();
    let pattern = pattern.as_bytes();
    let budget = script.host.budget.left();
    let mut matcher = Matcher::new(&subject, &pattern, budget);
    let first = usize::try_from(from.saturating_sub(1)).unwrap_or(usize::MAX);
    let last = if mode == "anchored" { first.min(subject.len()) } else { subject.len() };
    let is_plain = mode == "plain";
    let mut found = Ok(None);
    for start in first..=last {
        let end = if is_plain {
            matcher.steps_left -= 1 + pattern.len() as i64 / 64;
            let end = subject[start..].starts_with(&pattern).then_some(start + pattern.len());
            if matcher.steps_left < 0 { Err(Failure::OutOfSteps) } else { Ok(end) }
        } else {
            matcher.match_at(start)
        };
        found =
            end.map(|end| end.filter(|&end| Some(end) != not_ending_at).map(|end| (start, end)));
        if found != Ok(None) {
            break;
        }
    }
    script.spend(budget - matcher.steps_left)?;
    let (start, end) = match found {
        Ok(Some(range)) => range,
        Ok(None) | Err(Failure::OutOfSteps) => return Ok(MultiValue::new()),
        Err(Failure::Malformed(why)) => return Err(mlua::Error::runtime(why)),
    };
    let capture = |capture: &Capture| match *capture {
        Capture::Position(at) => (at + 1).into_lua(&script.lua),
        Capture::Closed(start, end) => {
            script.lua.create_string(&subject[start..end]).map(Value::String)
        }
        Capture::Open(_) => Err(mlua::Error::runtime("the pattern has a ( with no )")),
    };
    let bounds = [start + 1, end].map(|index| index.into_lua(&script.lua));
    bounds.into_iter().chain(matcher.captures.iter().map(capture)).collect()
}
