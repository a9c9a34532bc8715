//! TRANSCRIPT: all that was typed and shown in this sitting, after the play that its saves came from.

use std::collections::BTreeMap;
use std::io;

use super::pattern::escaped;
use super::read::{Action, Block};
use super::{Setup, Transcript, output, replay, start};
use crate::diagnostic::Diagnostic;
use crate::dice::fingerprint;
use crate::game::save_format::{self, Outline};
use crate::game::undo::NOT_KEPT;
use crate::game::{Audience, Game, Reply};
use crate::limits;
use crate::source::{Character, Source, printable};

/// A game from when its host started it, as the text of a transcript without the header.
#[derive(Default)]
pub struct Sitting {
    seed: u64,
    character: Option<Character>,
    /// As it was when the game began.
    audience: Audience,
    text: String,
    /// The last line that was added, and what its command found.
    last: Option<Block>,
    /// What the command under way has found of the saves.
    setup: Vec<Setup>,
    /// The width that a replay has by now, once that is not the default.
    width: Option<usize>,
    /// The fingerprint of each save that a replay has by now.
    replayed_saves: BTreeMap<String, u64>,
    /// The saves from other sittings that were restored.
    earlier: Vec<Outline>,
    is_full: bool,
    /// Whether the files have changed, so that earlier replies are no longer the game's.
    is_edited: bool,
}

impl Sitting {
    pub fn begin(game: &Game, opening: &Reply) -> Self {
        let mut sitting = Self {
            seed: game.world.seed,
            character: game.character(),
            audience: game.audience,
            ..Self::default()
        };
        sitting.add_reply(opening);
        sitting
    }

    pub fn add(&mut self, line: &str, width: usize, reply: &Reply) {
        if width != self.width.unwrap_or(crate::game::DEFAULT_WIDTH) {
            self.width = Some(width);
            self.setup.push(Setup::Width(width));
        }
        let block = Block::new(0, Action::Command(line.into()), std::mem::take(&mut self.setup));
        self.is_full |= self.text.len() > limits::TRANSCRIPT.most;
        if !self.is_full {
            self.text += &block.heading();
            self.add_reply(reply);
        }
        self.last = Some(block);
    }

    fn add_reply(&mut self, reply: &Reply) {
        for line in output(reply) {
            // A replay keeps no abandoned games, so it cannot fail to.
            self.text += if line.starts_with(NOT_KEPT) { "# " } else { "" };
            self.text += &escaped(&line);
            self.text.push('\n');
        }
        let errors = reply.diagnostics.iter().filter(|found| found.is_error());
        self.text.extend(errors.map(error_comment));
    }

    pub fn note_written(&mut self, name: &str, save: &[u8]) {
        self.replayed_saves.insert(name.into(), fingerprint(save));
    }

    pub fn note_read(&mut self, name: &str, save: &[u8]) {
        let print = fingerprint(save);
        if self.replayed_saves.insert(name.into(), print) != Some(print) && !self.is_full {
            self.setup.push(Setup::Save(name.into(), String::from_utf8_lossy(save).into()));
            self.earlier.extend(save_format::outline(save));
        }
    }

    pub fn note_listed(&mut self, names: &[String]) {
        self.replayed_saves.retain(|name, _| names.contains(name));
        self.setup.push(Setup::Saves(names.into()));
    }

    pub fn note_failure(&mut self, error: &io::Error) {
        self.setup.push(Setup::Failure(error.to_string()));
    }

    pub fn note_edit(&mut self) {
        self.is_edited = true;
    }

    /// The saves whose play is neither in this sitting nor part of another such save's.
    fn saves_with_other_play(&self, present: &[String]) -> Vec<&Outline> {
        let mut kept: Vec<&Outline> = Vec::new();
        for save in self.earlier.iter().filter(|save| !save.whole_play().is_empty()) {
            let holds = |later: &Outline, earlier: &Outline| {
                later.seed == earlier.seed && later.whole_play().starts_with(earlier.whole_play())
            };
            let is_present = save.seed == self.seed && present.starts_with(save.whole_play());
            if !is_present && !kept.iter().any(|other| holds(other, save)) {
                kept.retain(|other| !holds(save, other));
                kept.push(save);
            }
        }
        kept
    }
}

fn error_comment(fault: &Diagnostic) -> String {
    let place = printable(fault.file()).replace('\n', " ");
    format!("# error[{}] at {place}:{}: {fault}\n", fault.code(), fault.line())
}

impl Game {
    /// The line that was last played, as a transcript has it. Each is given once.
    pub(crate) fn take_last_block(&mut self) -> Option<Block> {
        self.sitting.last.take()
    }

    /// Gives a tester's game the author's commands.
    pub(crate) fn hand_to_author(&mut self) {
        if std::mem::replace(&mut self.audience, Audience::Author) == Audience::Player {
            self.sitting.setup.push(Setup::Author);
        }
    }

    /// The whole play as a transcript that `replay_transcript` repeats
    /// exactly: every line typed, with its reply, comments and scripts' errors.
    ///
    /// A restored save is in it too, after the play that led to that save.
    pub fn transcript(&self) -> String {
        let sitting = &self.sitting;
        let typed = sitting.text.lines().filter_map(|line| line.strip_prefix("> "));
        let typed: Vec<String> = typed.map(String::from).collect();
        let mut notes = String::new();
        let mut earlier = Vec::new();
        for save in sitting.saves_with_other_play(&typed) {
            match self.replay_earlier_play(save) {
                Some(play) => earlier.push(play),
                None => notes += &as_comments(save),
            }
        }
        let mut text = String::new();
        for part in earlier.iter().chain([sitting]) {
            let opening =
                Block::new(0, Action::Begin(part.seed, part.character.clone()), Vec::new());
            text += &if text.is_empty() {
                opening.first_heading(sitting.audience)
            } else {
                opening.heading()
            };
            text += &part.text;
            if part.is_full {
                text += &format!(
                    "\n# The rest is left out, since it goes past {}.\n",
                    limits::TRANSCRIPT
                );
            }
        }
        text += &notes;
        if sitting.is_edited { self.under_present_files(&text).unwrap_or(text) } else { text }
    }

    /// Plays a save's commands again. If they lead elsewhere, it is from another edition.
    fn replay_earlier_play(&self, save: &Outline) -> Option<Sitting> {
        let (mut game, _) =
            start(self.sources.with_character(save.character()), save.seed, self.sitting.audience)
                .ok()?;
        for command in save.whole_play() {
            game.command(command);
        }
        save.matches(&game.world).then_some(game.sitting)
    }

    fn under_present_files(&self, text: &str) -> Option<String> {
        let transcript = Transcript::read(Source::new("", text)).ok()?;
        Some(replay(self.sources.clone(), &transcript, text.as_bytes()).ok()?.blessed)
    }
}

/// The play before a save that cannot be repeated, as comments.
fn as_comments(save: &Outline) -> String {
    let lines = save.whole_play().iter().map(|line| printable(line).replace('\n', " "));
    let heading =
        "\n# A save that was restored above is from another edition. This was typed before it:\n";
    std::iter::once(heading.into()).chain(lines.map(|line| format!("# > {line}\n"))).collect()
}
