//! Transcripts: recorded play as text, which `varn test` replays.

mod bless;
mod pattern;

use std::sync::Arc;

use super::{Game, Reply};
use crate::compile::{self, Report};
use crate::diagnostic::{Diagnostic, Problem};
use crate::source::{Edit, Files, Source, Sources};
use pattern::escaped;

const FORMAT: u64 = 1;

/// What came of replaying a transcript.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// Each command whose output was not as recorded, in order.
    pub differences: Vec<Difference>,
    /// Assertions that failed, and scripts that did. Accepting the new output mends none of these.
    pub failures: Vec<Diagnostic>,
    /// The transcript with the new output in place of what differed.
    pub blessed: String,
    /// The same as bytes, in the file's own encoding. There are none if the file is not valid
    /// Unicode, since storing it would then damage its other lines.
    pub blessed_bytes: Option<Vec<u8>>,
}

/// A command whose output has changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Its line in the transcript.
    pub line: usize,
    /// The command, or nothing for the opening.
    pub command: Option<String>,
    /// The lines that the transcript has.
    pub expected: Vec<String>,
    /// The lines that the game gave, as a transcript would have them.
    pub actual: Vec<String>,
}

/// Replays the transcript at `path`. It fails if the adventure or the transcript cannot be read.
pub fn replay_transcript(files: &dyn Files, path: &str) -> Result<Replayed, Report> {
    let contents = files.read(path).map_err(|error| {
        let problem = Diagnostic::new(
            Problem::Unreadable,
            format!("{path} cannot be read: {error}"),
            "check its permissions",
        );
        Report::of(problem.at(&Source::new(path, "").span(0..0)))
    })?;
    let source = Source::decode(path, &contents);
    let (seed, header_lines) = read_header(&source).map_err(Report::of)?;
    let (mut game, opening) = start(compile::read(files)?, seed)?;

    let lines: Vec<(usize, &str)> = (1..).zip(source.text.lines()).collect();
    let body = &lines[header_lines..];
    let mut replay = Replay {
        source: &source,
        differences: Vec::new(),
        failures: Vec::new(),
        edits: Vec::new(),
    };
    let first_command =
        body.iter().position(|(_, line)| command_in(line).is_some()).unwrap_or(body.len());
    replay.compare(&mut game, (header_lines, None), &body[..first_command], opening);
    for block in body[first_command..].chunk_by(|_, (_, next)| command_in(next).is_none()) {
        let (number, line) = block[0];
        let command = command_in(line).unwrap_or_default();
        let reply = game.command(command);
        replay.compare(&mut game, (number, Some(command)), &block[1..], reply);
    }
    Ok(Replayed {
        blessed: source.edited_text(&contents, &replay.edits),
        blessed_bytes: source.edited_bytes(&contents, &replay.edits),
        differences: replay.differences,
        failures: replay.failures,
    })
}

pub(super) fn record(sources: Sources, seed: u64, commands: &[String]) -> Result<String, Report> {
    let (mut game, opening) = start(sources, seed)?;
    let mut lines = vec![format!("format {FORMAT}"), format!("seed {seed}"), String::new()];
    lines.extend(output(&opening).iter().map(|line| escaped(line)));
    for command in commands {
        lines.extend([String::new(), format!("> {command}")]);
        lines.extend(output(&game.command(command)).iter().map(|line| escaped(line)));
    }
    Ok(lines.join("\n") + "\n")
}

fn start(sources: Sources, seed: u64) -> Result<(Game, Reply), Report> {
    Game::from_sources(Box::new(sources.clone()), sources, seed, super::Audience::Author)
}

/// The seed, and how many lines the header takes.
pub fn read_header(source: &Arc<Source>) -> Result<(u64, usize), Diagnostic> {
    let mut lines = (1..)
        .zip(source.text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let mut number_after = |word: &str| {
        let (number, line) = lines.next().unwrap_or((1, ""));
        let value =
            line.trim().strip_prefix(word).and_then(|value| value.trim().parse::<u64>().ok());
        let help = format!(
            "a transcript starts with the lines `format {FORMAT}` and `seed N`; /record writes one"
        );
        let problem = Diagnostic::new(
            Problem::BadTranscript,
            format!("`{word}` and a number should stand here"),
            help,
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
    number_after("seed")
}

pub fn command_in(line: &str) -> Option<&str> {
    line.strip_prefix('>').map(str::trim)
}

pub fn is_output(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with(['#', '?'])
}

/// What a replay has found so far.
struct Replay<'a> {
    source: &'a Arc<Source>,
    differences: Vec<Difference>,
    failures: Vec<Diagnostic>,
    /// What blessing changes.
    edits: Vec<Edit>,
}

impl Replay<'_> {
    /// Checks one command's output and assertions.
    fn compare(
        &mut self,
        game: &mut Game,
        (line, command): (usize, Option<&str>),
        block: &[(usize, &str)],
        reply: Reply,
    ) {
        let source = self.source;
        let actual = output(&reply);
        let failed = reply.diagnostics.into_iter().filter(Diagnostic::is_error);
        self.failures
            .extend(failed.map(|fault| fault.also(&source.line_span(line), "while playing this")));
        for &(number, text) in block {
            let failure = text.strip_prefix('?').and_then(|code| game.assert(code.trim()));
            self.failures.extend(failure.map(|failure| failure.at(&source.line_span(number))));
        }
        let (numbers, expected): (Vec<usize>, Vec<String>) = block
            .iter()
            .filter(|(_, text)| is_output(text))
            .map(|&(number, text)| (number, text.trim_end().to_owned()))
            .unzip();
        if pattern::lines_match(&expected, &actual) {
            return;
        }
        // The opening starts below the blank line that sets it off from the header.
        let has_gap =
            command.is_none() && block.first().is_some_and(|(_, text)| text.trim().is_empty());
        let steps = bless::align(&expected, &actual);
        self.edits.extend(bless::edits(source, line + usize::from(has_gap), &numbers, &steps));
        self.differences.push(Difference {
            line,
            command: command.map(String::from),
            expected,
            actual: actual.iter().map(|line| escaped(line)).collect(),
        });
    }
}

impl Game {
    /// Why an assertion does not hold. It leaves no trace in the game.
    fn assert(&mut self, code: &str) -> Option<Diagnostic> {
        let mark = self.world.mark();
        let mut reply = Reply::default();
        let values = self
            .attempt(&mut reply, |cx, script| script.evaluate(cx, &format!("not not ({code}\n)")));
        self.world.roll_back(mark);
        let (message, help) = match (values.as_deref(), reply.diagnostics.first()) {
            (Some([value]), _) if value == "true" => return None,
            (_, Some(fault)) if fault.code() == Problem::LuaSyntax.code() => (
                "this assertion is not a Lua expression".into(),
                "write one expression, and compare with `==`",
            ),
            (_, Some(fault)) => {
                (format!("this assertion cannot be worked out: {fault}"), fault.help())
            }
            _ => (
                "this assertion does not hold".into(),
                "mend the adventure, or change the assertion",
            ),
        };
        Some(Diagnostic::new(Problem::FailedAssertion, message, help))
    }
}

/// Unwrapped, and without blank lines.
fn output(reply: &Reply) -> Vec<String> {
    reply
        .text()
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}
