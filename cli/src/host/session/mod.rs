//! The loop of play: lines, reloads, forecasts and autosaves, in the order in which they come.

mod autosave;
mod console;
mod forecast;
mod simulate;

use std::io;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use varn_engine::sim::Encounter;
use varn_engine::{Game, Recording};

use crate::host::character::CharacterFile;
use crate::host::interrupt;
use crate::host::saves::SaveFolder;
use crate::host::target::Target;
use crate::host::transcripts;
use crate::host::watch::{Signal, Watch};
use crate::output;
use autosave::Autosave;
pub use console::{Console, NOTE};
use forecast::PendingForecast;

/// A pipe that ends just after a reload gets this long for its forecast.
const LAST_FORECAST_TIMEOUT: Duration = Duration::from_millis(1500);

/// A running game that reloads, forecasts and saves itself. A front end drives it through a [`Console`].
pub struct Session {
    pub game: Game,
    /// Where a character who leaves alive is written.
    pub character_file: Option<CharacterFile>,
    files: Target,
    saves: SaveFolder,
    pub console: Box<dyn Console>,
    signals: Sender<Signal>,
    autosave: Autosave,
    /// The forecast for the last reload, until it is shown or goes stale.
    forecast: Option<PendingForecast>,
    /// The policy of the last `/sim`, which forecasts go on using.
    policy: String,
}

/// Why [`Session::play`] has returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Quit,
    /// The input has ended, or the program has been told to.
    End,
    /// The caller's condition holds after a line.
    Pause,
}

impl Session {
    pub fn new(
        game: Game,
        files: Target,
        saves: SaveFolder,
        console: Box<dyn Console>,
        signals: Sender<Signal>,
    ) -> Self {
        Self {
            game,
            character_file: None,
            files,
            saves,
            console,
            autosave: Autosave::new(signals.clone()),
            signals,
            forecast: None,
            policy: "default".into(),
        }
    }

    /// Plays until the player stops or the program is told to end, and saves whatever happens.
    pub fn run(mut self, watch: Option<Watch>, signals: &Receiver<Signal>) -> io::Result<()> {
        let played = self.play(watch, signals, |_| false);
        played.and(self.finish())
    }

    pub fn finish(mut self) -> io::Result<()> {
        let failure = self.autosave.save(&mut self.game);
        self.console.abandon_prompt();
        let told = self.report_saves(failure);
        // The program is ending, and taking a large world apart would only delay that.
        std::mem::forget(self.game);
        told
    }

    /// Saves this game, and goes on with another at the same console.
    pub fn switch_to(&mut self, game: Game, files: Target, saves: SaveFolder) -> io::Result<()> {
        self.save()?;
        (self.game, self.files, self.saves, self.character_file) = (game, files, saves, None);
        self.autosave = Autosave::new(self.signals.clone());
        Ok(())
    }

    pub fn save(&mut self) -> io::Result<()> {
        let failure = self.autosave.save(&mut self.game);
        self.report_saves(failure)
    }

    pub fn play(
        &mut self,
        mut watch: Option<Watch>,
        signals: &Receiver<Signal>,
        should_pause: fn(&Game) -> bool,
    ) -> io::Result<Stop> {
        self.report_saves(None)?;
        self.console.use_game(&mut self.game);
        self.console.end_reply(&self.game)?;
        self.console.prompt(&self.game);
        loop {
            let (signal, should_reload) = match &mut watch {
                Some(watch) => watch.next(signals),
                None => (signals.recv().unwrap_or(Signal::EndOfInput), false),
            };
            if interrupt::is_terminating() {
                return Ok(Stop::End);
            }
            match signal {
                Signal::Line(_) => self.console.end_prompt(),
                Signal::EndOfInput => self.console.abandon_prompt(),
                Signal::FilesTouched | Signal::Wake => {}
            }
            if should_reload {
                self.reload()?;
            }
            match signal {
                Signal::Line(text) => {
                    // A paste may hold several lines.
                    for line in text.trim_end().split(['\n', '\r']) {
                        if self.play_line(line)? || interrupt::is_terminating() {
                            self.console.end_reply(&self.game)?;
                            return Ok(if interrupt::is_terminating() {
                                Stop::End
                            } else {
                                Stop::Quit
                            });
                        }
                    }
                    if should_pause(&self.game) {
                        return Ok(Stop::Pause);
                    }
                    self.run_due_work()?;
                    self.console.end_reply(&self.game)?;
                    self.console.prompt(&self.game);
                }
                Signal::EndOfInput if self.console.width().is_some() => return Ok(Stop::End),
                Signal::EndOfInput => {
                    return self.show_forecast(LAST_FORECAST_TIMEOUT).map(|()| Stop::End);
                }
                Signal::FilesTouched | Signal::Wake => self.run_due_work()?,
            }
        }
    }

    /// Does what has come due in the background.
    fn run_due_work(&mut self) -> io::Result<()> {
        let failure = self.autosave.save_if_due(&mut self.game);
        self.report_saves(failure)?;
        self.show_forecast(Duration::ZERO)?;
        self.console.use_game(&mut self.game);
        Ok(())
    }

    fn reload(&mut self) -> io::Result<()> {
        let fight = Encounter::at_hand(&self.game);
        let Some(receipt) = self.game.reload() else { return Ok(()) };
        self.console.amend_prompt(&self.game);
        self.console.show(&self.game, &receipt)?;
        self.console.use_game(&mut self.game);
        if receipt.reloaded {
            self.start_forecast(fight);
        }
        Ok(())
    }

    /// Returns whether the player asked to stop.
    fn play_line(&mut self, line: &str) -> io::Result<bool> {
        self.console.echo(line);
        self.game.set_width(self.console.width().unwrap_or(80));
        let asks_to_reload = line.trim().eq_ignore_ascii_case("/reload");
        let fight = asks_to_reload.then(|| Encounter::at_hand(&self.game)).flatten();
        let reply = self.game.command(line);
        self.autosave.schedule();
        // The character is safe before the player reads that they have won.
        let stored = self.store_character();
        self.console.show(&self.game, &reply)?;
        stored.map_or(Ok(()), |remark| self.console.remark(&remark))?;
        if reply.reloaded {
            self.start_forecast(fight);
        } else if reply.changed {
            self.forecast = None;
        }
        if let Some(words) = &reply.simulation {
            let report = simulate::simulate(&self.game, &self.files, words, &mut self.policy);
            self.console.write(report)?;
        }
        if let Some(recording) = &reply.recording {
            self.write_recording(recording)?;
        }
        if let Some(transcript) = &reply.transcript {
            let written = self.saves.write_transcript(&self.game.about().title, transcript);
            self.console.remark(&match written {
                Ok(file) => format!(
                    "Wrote {}. The author can replay it exactly.",
                    output::display_path(&file)
                ),
                Err(error) => format!(
                    "The transcript could not be written: {error}. --saves chooses another folder."
                ),
            })?;
        }
        self.console.use_game(&mut self.game);
        Ok(reply.quit && self.console.can_quit())
    }

    /// Writes a visiting character who has left alive. Returns what to tell the player.
    fn store_character(&mut self) -> Option<String> {
        let origin = self.game.character()?;
        let text = self.game.surviving_character()?;
        let file = self.character_file.get_or_insert_with(|| {
            CharacterFile::restored(
                &self.saves.path_for_character(origin.file_name()),
                origin.clone(),
            )
        });
        match file.store(Some(&origin), &text) {
            Ok(stored) => stored.map(|stored| stored.in_words()),
            Err(error) => Some(format!(
                "Your character could not be written: {error}. Their file is as it was. Mend that, and type any command to try again."
            )),
        }
    }

    /// `before` is the fight under the old files.
    fn start_forecast(&mut self, before: Option<Encounter>) {
        let signals = self.signals.clone();
        // Sending only fails once nobody listens.
        let wake = move || _ = signals.send(Signal::Wake);
        let fights = before.and_then(|before| Some((before, Encounter::at_hand(&self.game)?)));
        self.forecast = fights.and_then(|(before, after)| {
            PendingForecast::start(before, after, &self.policy, self.console.time_to_draw(), wake)
        });
    }

    fn show_forecast(&mut self, timeout: Duration) -> io::Result<()> {
        let Some(line) = self.forecast.as_ref().and_then(|forecast| forecast.wait(timeout)) else {
            return Ok(());
        };
        self.forecast = None;
        self.console.show_forecast(&line)
    }

    fn report_saves(&mut self, failure: Option<String>) -> io::Result<()> {
        for name in self.game.take_kept_saves() {
            let command = format!("RESTORE {}", name.to_uppercase());
            self.console
                .remark(&format!("The earlier game is kept: {command} goes back to it."))?;
        }
        failure.map_or(Ok(()), |failure| self.console.remark(&failure))
    }

    fn write_recording(&mut self, recording: &Recording) -> io::Result<()> {
        let Target::Folder(folder) = &self.files else { return Ok(()) };
        let (Ok(remark) | Err(remark)) =
            transcripts::record(folder, &recording.path, &recording.text);
        self.console.remark(&remark)
    }
}
