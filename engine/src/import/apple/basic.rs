//! Applesoft programs, read into tokens and listed as text. None is ever run.

use std::fmt;

use super::disk::{self, Disk, FileType};

/// Those of the bytes from 128 on.
const KEYWORDS: &str = "END FOR NEXT DATA INPUT DEL DIM READ GR TEXT PR# IN# CALL PLOT HLIN VLIN HGR2 HGR HCOLOR= HPLOT DRAW \
    XDRAW HTAB HOME ROT= SCALE= SHLOAD TRACE NOTRACE NORMAL INVERSE FLASH COLOR= POP VTAB HIMEM: LOMEM: ONERR RESUME RECALL \
    STORE SPEED= LET GOTO RUN IF RESTORE & GOSUB RETURN REM STOP ON WAIT LOAD SAVE DEF POKE PRINT CONT LIST CLEAR GET NEW TAB( TO \
    FN SPC( THEN AT NOT STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE SCRN( PDL POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN \
    STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$";
/// The machine has no more memory.
const LONGEST_PROGRAM: usize = 1 << 16;
/// Twice what Applesoft lets anyone type. A longer line is damage.
const LONGEST_LINE: usize = 512;

pub struct Program {
    pub name: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub number: u16,
    pub tokens: Vec<Token>,
}

#[derive(Clone, PartialEq)]
pub enum Token {
    /// A keyword, an operator or a mark of punctuation.
    Word(&'static str),
    Variable(String),
    /// As it is written.
    Number(String),
    Text(String),
    /// What follows REM or DATA, or a byte that means nothing.
    Raw(String),
}

impl Program {
    pub fn read_all(disk: &Disk<'_>) -> Vec<Self> {
        let read = |name: &str| {
            Some(Self { name: name.into(), lines: lines(&disk.read(name, FileType::Applesoft)?) })
        };
        // Files can only come to more than the disk holds by sharing its sectors.
        let mut total = 0;
        let fits = |program: &Self| {
            total += program.lines.len() + program.tokens().count();
            total <= disk::SIZE
        };
        disk.names(FileType::Applesoft).filter_map(read).take_while(fits).collect()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.lines.iter().flat_map(|line| &line.tokens)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.tokens().filter_map(Token::text)
    }

    /// Whether it is a game, as against an introduction or a utility.
    pub fn is_game(&self) -> bool {
        let has_array = |names: [&str; 2]| {
            self.tokens()
                .any(|token| token.variable().is_some_and(|name| names.contains(&name.as_str())))
        };
        has_array(["AD%", "A%"]) && has_array(["MD%", "M%"])
    }

    /// The place among its lines of the one that a jump to this number reaches.
    pub fn place_of(&self, number: i64) -> Option<usize> {
        self.lines.binary_search_by_key(&number, |line| line.number.into()).ok()
    }

    pub fn listing(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }
}

impl Line {
    pub fn statements(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens.split(|token| token.is(":"))
    }

    /// The statements before the first IF, which always run.
    pub fn unconditional(&self) -> impl Iterator<Item = &[Token]> {
        self.statements()
            .take_while(|statement| !statement.first().is_some_and(|token| token.is("IF")))
    }

    /// What stands between each IF and its THEN.
    pub fn conditions(&self) -> impl Iterator<Item = &[Token]> {
        let after_each_if = self.tokens.split(|token| token.is("IF")).skip(1);
        after_each_if
            .filter_map(|rest| rest.split(|token| token.is("THEN") || token.is("GOTO")).next())
    }
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if *own == word)
    }

    /// A variable's name as Applesoft sees it: two letters at most, and any `%` or `$`.
    pub fn variable(&self) -> Option<String> {
        let Self::Variable(name) = self else { return None };
        let letters = name.trim_end_matches(['%', '$']);
        Some(letters.chars().take(2).chain(name[letters.len()..].chars()).collect())
    }

    pub fn number(&self) -> Option<i64> {
        if let Self::Number(digits) = self {
            digits.parse::<i32>().ok().map(i64::from)
        } else {
            None
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// A damaged program gives the lines before the damage.
fn lines(file: &[u8]) -> Vec<Line> {
    let keywords: Vec<&str> = KEYWORDS.split(' ').collect();
    let mut lines = Vec::new();
    let mut rest = file.get(2..file.len().min(LONGEST_PROGRAM)).unwrap_or_default();
    while let [link_low, link_high, low, high, after @ ..] = rest
        && link_low | link_high != 0
        && let Some(length) = after.iter().take(LONGEST_LINE).position(|&byte| byte == 0)
    {
        lines.push(Line {
            number: u16::from_le_bytes([*low, *high]),
            tokens: tokens(&after[..length], &keywords),
        });
        rest = &after[length + 1..];
    }
    lines
}

fn tokens(mut bytes: &[u8], keywords: &[&'static str]) -> Vec<Token> {
    const MARKS: [&str; 5] = [":", ";", ",", "(", ")"];
    let mut tokens: Vec<Token> = Vec::new();
    let plain = |bytes: &[u8]| bytes.iter().map(|byte| char::from(byte & 0x7F)).collect::<String>();
    while let [first, after @ ..] = bytes {
        let run = |is_part: fn(&u8) -> bool| bytes.iter().take_while(|byte| is_part(byte)).count();
        let (token, length) = match (tokens.last(), first) {
            (Some(Token::Word("REM")), _) => (Token::Raw(plain(bytes)), bytes.len()),
            (Some(Token::Word("DATA")), _) if *first != b':' => {
                let mut is_quoted = false;
                let is_data = |byte: &&u8| {
                    is_quoted ^= **byte == b'"';
                    is_quoted || **byte != b':'
                };
                let length = bytes.iter().take_while(is_data).count();
                (Token::Raw(plain(&bytes[..length])), length)
            }
            (_, b'"') => {
                let length = after.iter().take_while(|&&byte| byte != b'"').count();
                (Token::Text(plain(&after[..length])), bytes.len().min(length + 2))
            }
            (_, b'0'..=b'9' | b'.') => {
                let length = run(|byte| byte.is_ascii_digit() || *byte == b'.');
                (Token::Number(plain(&bytes[..length])), length)
            }
            (_, b'A'..=b'Z') => {
                let letters = run(u8::is_ascii_alphanumeric);
                let length = letters + usize::from(matches!(bytes.get(letters), Some(b'%' | b'$')));
                (Token::Variable(plain(&bytes[..length])), length)
            }
            _ => {
                let keyword = first
                    .checked_sub(128)
                    .and_then(|place| keywords.get(usize::from(place)).copied());
                let word =
                    keyword.or_else(|| MARKS.into_iter().find(|mark| mark.as_bytes() == [*first]));
                (word.map_or_else(|| Token::Raw(plain(&[*first])), Token::Word), 1)
            }
        };
        match (tokens.last_mut(), token) {
            (Some(Token::Word(last @ "<")), Token::Word(">")) => *last = "<>",
            (Some(Token::Word(last @ "<")), Token::Word("=")) => *last = "<=",
            (Some(Token::Word(last @ ">")), Token::Word("=")) => *last = ">=",
            (_, token) => tokens.push(token),
        }
        bytes = &bytes[length..];
    }
    tokens
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.number.to_string();
        let mut is_joined = false;
        let mut last: Option<&Token> = None;
        for token in &self.tokens {
            let follows_a_value =
                last.is_some_and(|it| !matches!(it, Token::Word(word) if *word != ")"));
            let is_close = [":", ";", ",", ")"].iter().any(|mark| token.is(mark))
                || token.is("(") && follows_a_value;
            text += if is_joined || is_close { "" } else { " " };
            match token {
                Token::Word(word) => text += word,
                Token::Text(own) => text += &format!("\"{own}\""),
                Token::Variable(own) | Token::Number(own) | Token::Raw(own) => {
                    text += own.trim_matches(' ')
                }
            }
            is_joined = matches!(token, Token::Word(word) if word.ends_with(['(', ',']))
                || token.is("-") && !follows_a_value;
            last = Some(token);
        }
        // As ^G for the bell, so that showing the listing does nothing to a terminal.
        let shown = |letter: char| {
            if letter.is_control() {
                format!("^{}", char::from(letter as u8 ^ 0x40))
            } else {
                letter.into()
            }
        };
        f.write_str(&text.chars().map(shown).collect::<String>())
    }
}
