//! A Lua file cut into tokens, for whatever reads one without running it.

use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Token as Lexed, TokenType};

const BACKTICK: &str = "\u{1}";

#[derive(Default)]
pub struct Tokens {
    /// Without comments or spaces.
    pub code: Vec<Token>,
    pub comments: Vec<Range<usize>>,
}

pub struct Token {
    /// As written, or for a string what stands between its quotes.
    pub text: String,
    pub sort: Sort,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Name,
    String,
    Number,
    /// Punctuation, or a reserved word.
    Symbol,
}

impl Tokens {
    /// It reads on past what it cannot make out, since an editor's text is often unfinished.
    pub fn of(text: &str) -> Self {
        match lex(text) {
            LexerResult::Ok(lexed) | LexerResult::Recovered(lexed, _) => Self::from_lexed(&lexed),
            LexerResult::Fatal(_) => Self::default(),
        }
    }

    /// Only if every part of the text can be made out.
    pub fn of_valid(text: &str) -> Option<Self> {
        if let LexerResult::Ok(lexed) = lex(text) { Some(Self::from_lexed(&lexed)) } else { None }
    }

    fn from_lexed(lexed: &[Lexed]) -> Self {
        let mut tokens = Self::default();
        for token in lexed {
            let range = token.start_position().bytes()..token.end_position().bytes();
            let (sort, text) = match token.token_type() {
                TokenType::Whitespace { .. } | TokenType::Shebang { .. } | TokenType::Eof => {
                    continue;
                }
                trivia if trivia.is_trivia() => {
                    tokens.comments.push(range);
                    continue;
                }
                TokenType::StringLiteral { literal, .. } => {
                    (Sort::String, literal.replace(BACKTICK, "`"))
                }
                TokenType::Identifier { identifier } => (Sort::Name, identifier.to_string()),
                TokenType::Number { text } => (Sort::Number, text.to_string()),
                other => (Sort::Symbol, Lexed::new(other.clone()).to_string()),
            };
            tokens.code.push(Token { text, sort, range });
        }
        tokens
    }
}

fn lex(text: &str) -> LexerResult<Vec<Lexed>> {
    // The lexer panics at a backtick outside a string, so it is shown another stray byte.
    // It does not know that a form feed or a vertical tab is a space.
    let text = text.replace('`', BACKTICK).replace(['\x0B', '\x0C'], " ");
    Lexer::new(&text, LuaVersion::lua54()).collect()
}

impl Token {
    pub fn is_string(&self) -> bool {
        self.sort == Sort::String
    }

    /// Whether it is this name or symbol, and not a string that holds it.
    pub fn is(&self, text: &str) -> bool {
        !self.is_string() && self.text == text
    }
}
