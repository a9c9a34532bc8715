//! A transcript as a route. What it should lead to is read from its recorded output and not from a
//! replay, so that it still serves after its fights have been retuned.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::event::fact;
use crate::game::transcript::Transcript;
use crate::limits;
use crate::model::{Id, Kind, Model, key};
use crate::narrate::Narrator;
use crate::parser::words_of;
use crate::source::{Files, Source, has_extension};
use crate::world::World;

/// The author's commands that change nothing, and so can be left out.
const HARMLESS: [&str; 4] = ["/odds", "/trace", "/help", "/sim"];

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub path: String,
    /// Each command's line number and text, and the output that follows. The opening comes first.
    blocks: Vec<(usize, String, Vec<String>)>,
}

/// One command, and what came of it when it was recorded.
pub struct Step {
    pub line: usize,
    pub command: String,
    /// The output before it, which holds any question that it answers.
    pub prompt: Vec<String>,
    /// The rooms with the name that it showed last. It is empty if it showed none.
    pub rooms: Arc<[Id]>,
    pub wins: bool,
    /// Whether it was a move that an enemy stopped.
    pub was_blocked: bool,
}

impl Recording {
    pub fn read(files: &dyn Files, path: &str) -> Result<Self, Diagnostic> {
        let contents = files.read(path).map_err(|_| missing(files, path))?;
        let transcript = Transcript::read(Source::decode(path, &contents))?;
        let mut blocks = Vec::new();
        for block in &transcript.blocks {
            let problem = match block.command() {
                Some(command) => check(command, blocks.len()),
                None => (!blocks.is_empty()).then(|| {
                    let help = "a route is one game: play it, and then type /record NAME";
                    Diagnostic::new(Problem::BadTranscript, "another game starts here", help)
                }),
            };
            if let Some(problem) = problem {
                return Err(problem.at(&transcript.source.line_span(block.line)));
            }
            let output = block.output.iter().map(|(_, line)| line.trim().into()).collect();
            blocks.push((block.line, block.command().unwrap_or_default().into(), output));
        }
        if blocks.len() == 1 {
            let help = "play the route, and then type /record NAME";
            let message = format!("{path} has no commands");
            return Err(Diagnostic::new(Problem::BadTranscript, message, help));
        }
        Ok(Self { path: path.into(), blocks })
    }

    pub fn steps(&self, model: &Arc<Model>) -> Vec<Step> {
        let mut by_name = BTreeMap::<&str, Vec<Id>>::new();
        for (id, room) in model.iter().filter(|(_, record)| record.kind == Kind::Room) {
            by_name.entry(room.get(key::NAME).map_or("", |name| name.trim())).or_default().push(id);
        }
        let by_name: BTreeMap<&str, Arc<[Id]>> =
            by_name.into_iter().map(|(name, rooms)| (name, rooms.into())).collect();
        let world = World::new(model.clone(), 0);
        let [won, blocked] = [fact!(world, Won), fact!(world, EnemyBlocks)]
            .map(|fact| Narrator::new(&world).fact(&fact));
        let pairs = self.blocks.iter().zip(self.blocks.iter().skip(1));
        let steps = pairs.map(|((.., prompt), (line, command, output))| {
            let shown = output.iter().rev().find_map(|line| by_name.get(line.as_str()));
            Step {
                line: *line,
                command: command.clone(),
                prompt: prompt.clone(),
                rooms: shown.cloned().unwrap_or_default(),
                wins: output.contains(&won),
                was_blocked: output.first() == Some(&blocked),
            }
        });
        steps.filter(|step| !step.command.starts_with('/')).collect()
    }
}

/// Why a command cannot be part of a route, if it cannot.
fn check(command: &str, count: usize) -> Option<Diagnostic> {
    let first = command.split_whitespace().next().unwrap_or_default();
    let goes_back =
        words_of(first).iter().any(|word| ["undo", "restore", "restart"].contains(&word.as_str()));
    let limit = [(limits::HISTORY, count), (limits::COMMAND, command.chars().count())];
    if let Some((limit, _)) = limit.iter().find(|(limit, amount)| *amount > limit.most) {
        let message = format!("this transcript goes past {limit}");
        return Some(Diagnostic::new(Problem::Limit, message, "record a shorter one"));
    }
    (goes_back || first.starts_with('/') && !HARMLESS.contains(&first)).then(|| {
        let help = "record one game played straight through, or list the route's rooms instead";
        Diagnostic::new(Problem::BadTranscript, format!("a route cannot use `{first}`"), help)
    })
}

fn missing(files: &dyn Files, path: &str) -> Diagnostic {
    let all = files.list().unwrap_or_default();
    let transcripts =
        all.iter().map(String::as_str).filter(|path| has_extension(path, "transcript"));
    let otherwise =
        "give its path from the adventure's folder; /record NAME in `varn play` writes one";
    let message = format!("the transcript {path} cannot be read");
    Diagnostic::new(Problem::Unreadable, message, suggest::or_else(path, transcripts, otherwise))
}
