//! Serial numbers for tables, functions and coroutines, by which they are ordered as keys.
//!
//! Lua keeps no record of when an object was made, so a script is compiled with a call around each
//! constructor and function. Only the order of two numbers is ever used, and it never changes.
//! The same rewriting gives `^` a result that does not depend on the machine.

use std::cell::Cell;

use mlua::{Function, Lua, Table, Value};

use crate::script::{Script, globals};
use crate::source::{Source, Token, TokenKind, rewrite_lua};

/// How many instructions one inserted call takes.
const INSTRUCTIONS_PER_SERIAL: i64 = 11;

pub struct Serials {
    /// From each object to its number. Entry 1 is the last number given.
    pub table: Table,
    pub(super) number: Function,
    number_field: Function,
    /// The last serial at the previous `take_instructions`, plus those that the engine has assigned
    /// since. Any beyond this were assigned by scripts.
    counted: Cell<i64>,
}

impl Serials {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let (table, number, number_field) =
            super::prelude_chunk(lua, include_str!("prelude/serials.lua")).call(())?;
        Ok(Self { table, number, number_field, counted: Cell::new(0) })
    }

    pub fn of(&self, object: &Value) -> mlua::Result<Option<i64>> {
        self.table.raw_get(object)
    }

    /// Numbers an object that the engine has just made.
    pub fn assign(&self, object: impl mlua::IntoLua) -> mlua::Result<()> {
        self.table.raw_set(object, self.next()?)
    }

    /// Returns a number that no object has had.
    pub fn next(&self) -> mlua::Result<i64> {
        let serial = self.table.raw_get::<i64>(1)? + 1;
        self.counted.set(self.counted.get() + 1);
        self.table.raw_set(1, serial).map(|()| serial)
    }

    /// Returns how many instructions scripts have spent on numbering since the last call.
    pub fn take_instructions(&self) -> mlua::Result<i64> {
        let last: i64 = self.table.raw_get(1)?;
        Ok((last - self.counted.replace(last)) * INSTRUCTIONS_PER_SERIAL)
    }

    /// Numbers the globals and the libraries' functions, in the order of their names.
    pub fn assign_to_built_ins(&self, globals: &Table) -> mlua::Result<()> {
        let mut all = Vec::new();
        globals.for_each(|name: String, value: Value| {
            if let Some(library) = value.as_table() {
                library.for_each(|member: String, value: Value| {
                    all.push((format!("{name}.{member}"), value));
                    Ok(())
                })?;
            }
            all.push((name, value));
            Ok(())
        })?;
        all.retain(|(_, value)| value.is_function() || value.is_table());
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all.into_iter().try_for_each(|(_, object)| self.assign(object))
    }
}

/// Compiles a script so that it numbers what it makes. Its lines keep their numbers.
pub fn compile_numbered(script: &Script, source: &Source) -> Option<Function> {
    // The rewritten `^` would show a script's own `__pow` an operand that the author never wrote.
    let mut scripts = script.host.sources.with_extension("lua");
    let has_power = source.text.contains('^') && !scripts.any(|it| it.text.contains("__pow"));
    let power = has_power.then(|| super::maths::power_operand(&script.lua)).transpose().ok()?;
    let text = with_numbering(source, has_power)?;
    let chunk = globals::compile_text(script, &source.path, &text).ok()?;
    chunk.call((&script.host.serials.number, &script.host.serials.number_field, power)).ok()
}

/// Returns a chunk that takes the two numbering functions and the operand for `^`, and returns the
/// script. `source` must be valid Lua.
fn with_numbering(source: &Source, has_power: bool) -> Option<String> {
    let text = &source.text;
    let tokens = Some(source.lua_tokens()).filter(|tokens| tokens.is_valid)?;
    let name = (0..10).map(|n| format!("varn_serial{n}")).find(|name| !text.contains(name))?;
    let mut insertions = insertions(&tokens.code, &name)?;
    let powers = tokens.code.iter().filter(|token| has_power && token.is("^"));
    insertions.extend(powers.map(|token| (token.range.start, format!("^{name}_power"))));
    insertions.sort_by_key(|&(offset, _)| offset);
    rewrite_lua(text, &format!("{name}, {name}_field, {name}_power"), insertions)
}

/// Returns the texts to insert, each with its offset, in order. `number` is the numbering
/// function's name.
fn insertions(tokens: &[Token], number: &str) -> Option<Vec<(usize, String)>> {
    let mut insertions = Vec::new();
    // For each open block or constructor, what to put after its end.
    let mut endings: Vec<Ending> = Vec::new();
    for (at, token) in
        tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Symbol)
    {
        let before = tokens[..at].last();
        let after = &tokens[at + 1..];
        let is_before_bracket = after.first().is_some_and(|next| next.is("("));
        match token.text.as_str() {
            "{" if before.is_some_and(can_be_called) => {
                insertions.push((token.range.start, format!("({number}(")));
                endings.push(Ending::Text("))".into()));
            }
            "{" | "function" if token.is("{") || is_before_bracket => {
                insertions.push((token.range.start, format!(" {number}(")));
                endings.push(Ending::Expression);
            }
            "function" => endings.push(Ending::Text(number_named_function(after, number)?)),
            "if" | "do" => endings.push(Ending::Nothing),
            "}" | "end" => insertions.extend(
                match endings.pop()? {
                    Ending::Nothing => None,
                    Ending::Text(text) => Some(text),
                    // The bracket begins the next statement, and must not be taken for a call.
                    Ending::Expression if is_before_bracket => Some(");".into()),
                    Ending::Expression => Some(")".into()),
                }
                .map(|text| (token.range.end, text)),
            ),
            _ => {}
        }
    }
    Some(insertions)
}

enum Ending {
    Nothing,
    Expression,
    Text(String),
}

/// Whether a constructor after this token is the argument of a call, as in `room "hall" { … }`.
fn can_be_called(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Name | TokenKind::String)
        || [")", "]", "}"].iter().any(|end| token.is(end))
}

/// Returns the statement to follow `function a.b:c() … end`, given the tokens after `function`.
fn number_named_function(tokens: &[Token], number: &str) -> Option<String> {
    let mut names = tokens.iter().take_while(|token| !token.is("(")).step_by(2);
    let root = &names.next()?.text;
    let fields: String = names.map(|name| format!(", \"{}\"", name.text)).collect();
    Some(format!(" {number}_field({root}{fields});"))
}
