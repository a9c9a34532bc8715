//! Transcripts: recorded play as text, which `varn test` replays.

mod bless;
mod pattern;
mod read;
mod sitting;
mod storage;

use super::{Audience, Game, Reply};
use crate::compile::{self, Report};
use crate::diagnostic::{Diagnostic, Problem};
use crate::source::{Edit, Files, Source, Sources};
pub(crate) use pattern::{escaped, lines_match};
pub(crate) use read::{Action, Block, Transcript};
pub(super) use sitting::Sitting;
use storage::{ReplaySaves, Setup};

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
    let transcript = Transcript::read(Source::decode(path, &contents)).map_err(Report::of)?;
    replay(compile::read(files)?, &transcript, &contents)
}

fn replay(sources: Sources, transcript: &Transcript, contents: &[u8]) -> Result<Replayed, Report> {
    let source = &transcript.source;
    let mut replay =
        Replay { transcript, differences: Vec::new(), failures: Vec::new(), edits: Vec::new() };
    play(sources, transcript.audience, &transcript.blocks, |game, block, reply| {
        replay.compare(game, block, reply)
    })?;
    Ok(Replayed {
        blessed: source.edited_text(contents, &replay.edits),
        blessed_bytes: source.edited_bytes(contents, &replay.edits),
        differences: replay.differences,
        failures: replay.failures,
    })
}

/// Plays some of a transcript's blocks, from its first, and gives each one's reply to `visit`.
pub(crate) fn play<'a>(
    sources: Sources,
    audience: Audience,
    blocks: impl IntoIterator<Item = &'a Block>,
    mut visit: impl FnMut(&mut Game, &Block, Reply),
) -> Result<Option<Game>, Report> {
    let mut saves = ReplaySaves::default();
    let mut playing = None;
    for block in blocks {
        match (&block.action, &mut playing) {
            (Action::Begin(seed, character), _) => {
                let (mut game, opening) =
                    start(sources.with_character(character.clone()), *seed, audience)?;
                saves = ReplaySaves::default();
                game.saves = Box::new(saves.clone());
                visit(playing.insert(game), block, opening);
            }
            (Action::Command(command), Some(game)) => {
                saves.prepare(game, &block.setup);
                let reply = game.command(command);
                visit(game, block, reply);
            }
            (Action::Command(_), None) => {}
        }
    }
    Ok(playing)
}

/// Writes a transcript of commands that need no saves. Without a character, that takes only format 1.
pub(super) fn record(sources: Sources, seed: u64, commands: &[String]) -> Result<String, Report> {
    let (mut game, opening) = start(sources, seed, Audience::Author)?;
    let header = match game.character() {
        None => format!("format 1\nseed {seed}\n\n"),
        character => Block::new(0, Action::Begin(seed, character), Vec::new())
            .first_heading(Audience::Author),
    };
    let mut lines: Vec<String> = header.lines().map(String::from).collect();
    lines.extend(output(&opening).iter().map(|line| escaped(line)));
    for command in commands {
        lines.extend([String::new(), format!("> {command}")]);
        lines.extend(output(&game.command(command)).iter().map(|line| escaped(line)));
    }
    Ok(lines.join("\n") + "\n")
}

fn start(sources: Sources, seed: u64, audience: Audience) -> Result<(Game, Reply), Report> {
    Game::from_sources(Box::new(sources.clone()), sources, seed, audience)
}

/// What a replay has found so far.
struct Replay<'a> {
    transcript: &'a Transcript,
    differences: Vec<Difference>,
    failures: Vec<Diagnostic>,
    /// What blessing changes.
    edits: Vec<Edit>,
}

impl Replay<'_> {
    /// Checks one command's output and assertions.
    fn compare(&mut self, game: &mut Game, block: &Block, reply: Reply) {
        let source = &self.transcript.source;
        let actual = output(&reply);
        let failed = reply.diagnostics.into_iter().filter(Diagnostic::is_error);
        let place = || source.line_span(block.line);
        self.failures.extend(failed.map(|fault| fault.also(&place(), "while playing this")));
        for (number, code) in &block.assertions {
            let failure = game.assert(code);
            self.failures.extend(failure.map(|failure| failure.at(&source.line_span(*number))));
        }
        let (numbers, expected): (Vec<usize>, Vec<String>) = block.output.iter().cloned().unzip();
        if lines_match(&expected, &actual) {
            return;
        }
        let steps = bless::align(&expected, &actual);
        self.edits.extend(bless::edits(source, block.output_follows, &numbers, &steps));
        self.differences.push(Difference {
            line: block.line,
            command: block.command().map(String::from),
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
pub(crate) fn output(reply: &Reply) -> Vec<String> {
    reply
        .text()
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}
