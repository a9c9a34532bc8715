//! Reads a transcript's text into blocks: each game's opening, and each command.

use std::sync::Arc;

use super::storage::Setup;
use crate::diagnostic::{Diagnostic, Problem};
use crate::game::Audience;
use crate::source::{Character, Source};

/// Format 2 has lines that start with `!`, which say how the game was played.
const FORMAT: u64 = 2;
/// The game was a release or a pack, which shows less than a folder and has no author's commands.
const AS_PLAYER: &str = "! player";
/// With a seed: the tester opened the game again.
const NEW_GAME: &str = "! new game";
/// With the name and text of a file: the game that has just begun is played as that character.
const CHARACTER: &str = "! character";

pub struct Transcript {
    pub source: Arc<Source>,
    pub audience: Audience,
    /// The first is an opening.
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Block {
    pub line: usize,
    pub action: Action,
    pub setup: Vec<Setup>,
    /// Each line of it with its number.
    pub output: Vec<(usize, String)>,
    /// The line under which its output belongs.
    pub(super) output_follows: usize,
    pub(super) assertions: Vec<(usize, String)>,
}

#[derive(Clone)]
pub enum Action {
    /// A game starts, with this seed and character.
    Begin(u64, Option<Character>),
    Command(String),
}

impl Block {
    pub fn new(line: usize, action: Action, setup: Vec<Setup>) -> Self {
        let (output, assertions) = Default::default();
        Self { line, action, setup, output, output_follows: line, assertions }
    }

    /// Writes what stands above its output.
    pub fn heading(&self) -> String {
        let setup: String = self.setup.iter().map(|setup| format!("{setup}\n")).collect();
        match &self.action {
            Action::Begin(seed, character) => {
                format!("\n{NEW_GAME} {seed}\n{}\n", character_line(character))
            }
            Action::Command(line) => format!("\n{setup}{}\n", format!("> {line}").trim_end()),
        }
    }

    /// The same for the first opening, above which the header stands.
    pub fn first_heading(&self, audience: Audience) -> String {
        let Action::Begin(seed, character) = &self.action else { return self.heading() };
        let player =
            if audience == Audience::Player { format!("{AS_PLAYER}\n") } else { String::new() };
        format!("format {FORMAT}\nseed {seed}\n{player}{}\n", character_line(character))
    }

    pub fn command(&self) -> Option<&str> {
        if let Action::Command(command) = &self.action { Some(command) } else { None }
    }
}

impl Transcript {
    pub fn read(source: Arc<Source>) -> Result<Self, Diagnostic> {
        let Header { format, seed, lines } = read_header(&source)?;
        let mut audience = Audience::Author;
        let mut blocks = Vec::new();
        let mut block = Block::new(lines, Action::Begin(seed, None), Vec::new());
        let mut setup = Vec::new();
        for (number, line) in (1..).zip(source.text.lines()).skip(lines) {
            let line = line.trim_end();
            let is_instruction = format > 1 && line.starts_with('!');
            let new_seed = line.strip_prefix(NEW_GAME).and_then(|seed| seed.trim().parse().ok());
            let action = match line.strip_prefix('>') {
                Some(command) => Some(Action::Command(command.trim().into())),
                None => new_seed.filter(|_| is_instruction).map(|seed| Action::Begin(seed, None)),
            };
            let is_next_to_start = block.command().is_none() && number == block.output_follows + 1;
            if let Some(action) = action {
                let next = Block::new(number, action, std::mem::take(&mut setup));
                blocks.push(std::mem::replace(&mut block, next));
            } else if is_instruction && line == AS_PLAYER {
                audience = Audience::Player;
                block.output_follows += usize::from(is_next_to_start);
            } else if let (Some(json), Action::Begin(_, character)) =
                (line.strip_prefix(CHARACTER).filter(|_| is_instruction), &mut block.action)
            {
                let pair =
                    serde_json::from_str(json).map_err(|_| bad_instruction(&source, number))?;
                *character = Some(Character::from_pair(pair));
                block.output_follows += usize::from(is_next_to_start);
            } else if is_instruction {
                setup.push(Setup::read(line).ok_or_else(|| bad_instruction(&source, number))?);
            } else if let Some(code) = line.strip_prefix('?') {
                block.assertions.push((number, code.trim().into()));
            } else if line.is_empty() {
                // An opening starts below the blank line that sets it off from the header.
                block.output_follows += usize::from(is_next_to_start);
            } else if !line.starts_with('#') {
                block.output.push((number, line.into()));
            }
        }
        blocks.push(block);
        Ok(Self { source, audience, blocks })
    }
}

fn character_line(character: &Option<Character>) -> String {
    character
        .iter()
        .map(|it| format!("{CHARACTER} {}\n", serde_json::json!(it.to_pair())))
        .collect()
}

fn bad_instruction(source: &Arc<Source>, line: usize) -> Diagnostic {
    let help = "TRANSCRIPT writes the lines that start with `!`: get the file again, as a mail program may have broken this one. For output that starts with `!`, put a backslash in front";
    Diagnostic::new(Problem::BadTranscript, "this `!` line cannot be read", help)
        .at(&source.line_span(line))
}

struct Header {
    format: u64,
    seed: u64,
    /// How many lines it takes.
    lines: usize,
}

fn read_header(source: &Arc<Source>) -> Result<Header, Diagnostic> {
    let mut lines = (1..)
        .zip(source.text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let mut number_after = |word: &str| {
        let (number, line) = lines.next().unwrap_or((1, ""));
        let value =
            line.trim().strip_prefix(word).and_then(|value| value.trim().parse::<u64>().ok());
        let problem = Diagnostic::new(
            Problem::BadTranscript,
            format!("`{word}` and a number should stand here"),
            "a transcript starts with the lines `format 1` and `seed N`; /record writes one",
        );
        value.map(|value| (value, number)).ok_or_else(|| problem.at(&source.line_span(number)))
    };
    let (format, line) = number_after("format")?;
    if format > FORMAT {
        let message =
            format!("this transcript is in format {format}, and this Varn reads up to {FORMAT}");
        return Err(Diagnostic::new(Problem::NewerFormat, message, "install a newer Varn")
            .at(&source.line_span(line)));
    }
    let (seed, lines) = number_after("seed")?;
    Ok(Header { format, seed, lines })
}
