//! The studio as a front end of the session: it puts replies, and the game that they leave, on the board.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use varn_engine::map::GridCache;
use varn_engine::studio::{self, Checked, Located, Timeline};
use varn_engine::{Game, Line, Reply, Style};

use super::board::locked;
use super::chance;
use super::job::{Job, TIME_TO_DRAW};
use super::protocol::{GamePart, LogEntry, Part};
use super::routes::{Asked, Server};
use super::store::{self, Store};
use super::time_panel::Effect;
use crate::host::session::Console;

/// The Problems panel has the rest.
const MOST_WARNINGS_IN_LOG: usize = 5;

pub struct Studio {
    server: Arc<Server>,
    requests: Receiver<Asked>,
    timeline: Timeline,
    store: Store,
    map: GridCache,
    chance: Option<Job>,
    /// From `--seed`, for every new game.
    seed: Option<u64>,
    /// The line that is being played.
    line: Option<String>,
    reply: Option<Reply>,
    /// What the program has said since the board was last posted to.
    remarks: Vec<Line>,
}

impl Studio {
    pub fn new(
        server: Arc<Server>,
        requests: Receiver<Asked>,
        game: &mut Game,
        opening: &Reply,
        seed: Option<u64>,
    ) -> Self {
        let (mut timeline, remark) = store::resume(&server.folder, game, opening);
        let other_seed = seed.filter(|&seed| timeline.seed() != Some(seed));
        let refusal = other_seed.and_then(|seed| timeline.begin(game, seed).err());
        // The session then knows an autosave of this same moment for its own. A failure is told after the first turn.
        let _ = game.autosave();
        let waker = server.clone();
        let mut studio = Self {
            store: Store::new(server.folder.clone(), move || waker.wake()),
            server,
            requests,
            timeline,
            map: GridCache::default(),
            chance: None,
            seed,
            line: None,
            reply: None,
            remarks: remark.into_iter().chain(refusal).map(note).collect(),
        };
        studio.server.open_for_play();
        studio.post_game(game, Vec::new(), Effect::Game);
        studio.note_files(game, true);
        studio
    }

    fn note_files(&self, game: &Game, is_loaded: bool) {
        let checked =
            Checked::of_reload(game).unwrap_or_else(|| Checked::of_files(&self.server.folder));
        self.server.post_problems(checked, studio::is_outdated(game));
        if is_loaded {
            locked(&self.server.studies).note_save(studio::adventure_of(game));
        }
    }

    fn post_reply(&mut self, game: &mut Game, reply: &Reply) {
        let line = self.line.take();
        let is_step = self.timeline.add(game, reply);
        let mut lines = match is_step {
            true => self.timeline.log().last().map(|(_, lines)| lines.to_vec()).unwrap_or_default(),
            false => reply.lines.clone(),
        };
        if reply.reloaded {
            self.timeline.note_reload(game);
            let warnings = reply.diagnostics.iter().filter(|found| !crate::output::is_error(found));
            lines.extend(
                warnings.take(MOST_WARNINGS_IN_LOG).flat_map(|it| Located::new(it.clone()).lines()),
            );
        }
        lines.extend(
            reply.quit.then(|| note("The studio goes on until you press Ctrl-C in its terminal.")),
        );
        lines.append(&mut self.remarks);
        let is_changed = reply.changed || reply.reloaded;
        let may_have_read_files =
            line.as_deref().is_none_or(|line| line.trim_start().starts_with('/'));
        self.post_game(game, vec![(line, lines)], Effect::Branches);
        if may_have_read_files {
            self.note_files(game, reply.reloaded);
        }
        if is_changed {
            self.restart_chance(game);
        }
    }

    fn restart_chance(&mut self, game: &Game) {
        // The old one must be stopped before the new one posts.
        self.chance = None;
        self.chance = chance::start(&self.server.board, game);
    }

    fn post_game(
        &mut self,
        game: &mut Game,
        mut entries: Vec<(Option<String>, Vec<Line>)>,
        effect: Effect,
    ) {
        let (title, fight) = (game.about().title, studio::fight(game));
        let mut asked = Reply::default();
        let frame = game.page_frame(&mut asked);
        let failures: Vec<Line> = frame
            .frame
            .diagnostics
            .iter()
            .flat_map(|it| Located::new(it.clone()).lines())
            .collect();
        entries.extend((!failures.is_empty()).then_some((None, failures)));
        let part = Part::Game(Box::new(GamePart {
            title,
            frame,
            fight,
            branches: self.timeline.branches(),
        }));
        let mut posting = self.server.board.begin();
        if effect == Effect::Game {
            posting.clear_log();
            self.timeline
                .log()
                .for_each(|(command, lines)| posting.add_entry(&LogEntry { command, lines }));
        }
        for (command, lines) in &entries {
            posting.add_entry(&LogEntry { command: command.as_deref(), lines });
        }
        posting.set(&part);
        drop(posting);
        if effect == Effect::Game {
            self.restart_chance(game);
        }
        self.store.write(&self.timeline);
    }
}

fn note(text: impl AsRef<str>) -> Line {
    Line::new(Style::Note, text)
}

impl Console for Studio {
    fn prompt(&mut self, _: &Game) {}

    fn echo(&mut self, line: &str) {
        self.line = Some(line.into());
    }

    fn width(&self) -> Option<usize> {
        None
    }

    fn show(&mut self, _: &Game, reply: &Reply) -> io::Result<()> {
        self.reply = Some(reply.clone());
        Ok(())
    }

    fn show_forecast(&mut self, line: &str) -> io::Result<()> {
        self.remark(line)
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        let plain = anstream::adapter::strip_str(&text).to_string();
        self.remarks.extend(plain.trim_end().lines().map(|line| Line::new(Style::Fixed, line)));
        Ok(())
    }

    fn use_game(&mut self, game: &mut Game) {
        self.remarks.extend(self.store.take_failure().map(note));
        if let Some(reply) = self.reply.take() {
            self.post_reply(game, &reply);
        }
        if !self.remarks.is_empty() {
            let lines = &std::mem::take(&mut self.remarks);
            self.server.board.begin().add_entry(&LogEntry { command: None, lines });
        }
        while let Ok((request, respond)) = self.requests.try_recv() {
            let effect = request.effect();
            let answer = request.answer(
                game,
                &mut self.timeline,
                &mut self.map,
                &self.server.folder,
                self.seed,
            );
            if answer.is_ok() && effect != Effect::None {
                self.post_game(game, Vec::new(), effect);
            }
            // Sending only fails once the page has gone.
            let _ = respond.send(answer);
        }
    }

    fn time_to_draw(&self) -> Duration {
        TIME_TO_DRAW
    }

    fn can_quit(&self) -> bool {
        false
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        self.remarks.push(note(text));
        Ok(())
    }
}
