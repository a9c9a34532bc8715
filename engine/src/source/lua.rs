//! Lua source as tokens, and inserting code between them.

use std::ops::Range;
use std::sync::Arc;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Token as Lexed, TokenType};

/// Stands in for a backtick while the text is lexed. It is one byte long too, so offsets hold.
const BACKTICK: &str = "\u{1}";

#[derive(Debug, Default)]
pub struct Tokens {
    /// The tokens other than comments and whitespace.
    pub code: Arc<[Token]>,
    pub comments: Vec<Range<usize>>,
    /// Whether the whole text was lexed without an error.
    pub is_valid: bool,
}

#[derive(Debug)]
pub struct Token {
    /// As written, or for a string what stands between its quotes.
    pub text: String,
    pub kind: TokenKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    String,
    Number,
    /// Punctuation, or a reserved word.
    Symbol,
}

impl Tokens {
    /// Lexes the text. It continues after an error, since the text in an editor is often
    /// unfinished.
    pub(super) fn of(text: &str) -> Self {
        match lex(text) {
            LexerResult::Ok(lexed) => Self { is_valid: true, ..Self::from_lexed(&lexed) },
            LexerResult::Recovered(lexed, _) => Self::from_lexed(&lexed),
            LexerResult::Fatal(_) => Self::default(),
        }
    }

    fn from_lexed(lexed: &[Lexed]) -> Self {
        let mut code = Vec::new();
        let mut comments = Vec::new();
        for token in lexed {
            let range = token.start_position().bytes()..token.end_position().bytes();
            let (kind, text) = match token.token_type() {
                TokenType::Whitespace { .. } | TokenType::Shebang { .. } | TokenType::Eof => {
                    continue;
                }
                trivia if trivia.is_trivia() => {
                    comments.push(range);
                    continue;
                }
                TokenType::StringLiteral { literal, .. } => {
                    (TokenKind::String, literal.replace(BACKTICK, "`"))
                }
                TokenType::Identifier { identifier } => (TokenKind::Name, identifier.to_string()),
                TokenType::Number { text } => (TokenKind::Number, text.to_string()),
                other => (TokenKind::Symbol, Lexed::new(other.clone()).to_string()),
            };
            code.push(Token { text, kind, range });
        }
        Self { code: code.into(), comments, is_valid: false }
    }
}

fn lex(text: &str) -> LexerResult<Vec<Lexed>> {
    // The lexer panics at a backtick outside a string, but only reports an error at other stray
    // bytes.
    // It also rejects a form feed or a vertical tab, which Lua treats as a space.
    let text = text.replace('`', BACKTICK).replace(['\x0B', '\x0C'], " ");
    Lexer::new(&text, LuaVersion::lua54()).collect()
}

impl Token {
    pub fn is_string(&self) -> bool {
        self.kind == TokenKind::String
    }

    /// Whether it is this name or symbol, and not a string that holds it.
    pub fn is(&self, text: &str) -> bool {
        !self.is_string() && self.text == text
    }
}

/// Inserts code into a script, and wraps it in a chunk that takes `parameters` and returns the
/// script as a function. That lets inserted code call helpers which are not globals.
///
/// Each insertion is an offset and one line of code, so that error messages keep their line
/// numbers. Returns `None` unless the offsets are in order and on character boundaries.
pub fn rewrite_lua(
    script: &str,
    parameters: &str,
    insertions: impl IntoIterator<Item = (usize, String)>,
) -> Option<String> {
    let mut chunk = format!("local {parameters} = ...; return function(...) ");
    let mut copied = 0;
    for (offset, code) in insertions {
        chunk += script.get(copied..offset)?;
        chunk += &code;
        copied = offset;
    }
    Some(chunk + script.get(copied..)? + "\nend")
}
