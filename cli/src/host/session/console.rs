//! Where commands come from and replies go.

use std::io;
use std::time::Duration;

use varn_engine::{Game, Reply};

use crate::output::Screen;

/// The style of what the program says, as against the game.
pub const NOTE: anstyle::Style = anstyle::AnsiColor::Cyan.on_default();

/// A front end of a session. It sends what it reads as [`crate::host::watch::Signal`]s. No call waits for the player.
pub trait Console {
    /// Called when the game is ready for another line.
    fn prompt(&mut self, game: &Game);

    /// Called when a reload may have made the waiting prompt untrue.
    fn amend_prompt(&mut self, _: &Game) {}

    /// Called when the prompt has been answered, before anything more is shown.
    fn end_prompt(&mut self) {}

    /// Called when play ends at a prompt that got no line, before anything more is shown.
    fn abandon_prompt(&mut self) {
        self.end_prompt();
    }

    /// Called with each line before it is played.
    fn echo(&mut self, _line: &str) {}

    /// The columns that text must fit in, if it is shown on a screen.
    fn width(&self) -> Option<usize>;

    /// Called with each reply, and the game as that reply leaves it.
    fn show(&mut self, game: &Game, reply: &Reply) -> io::Result<()>;

    /// Called some time after a reload, with what it did to the chance of winning the current fight.
    fn show_forecast(&mut self, line: &str) -> io::Result<()> {
        self.write(Screen::stdout().paint(NOTE, line) + "\n")
    }

    /// Text that is already laid out.
    fn write(&mut self, text: String) -> io::Result<()>;

    /// Called once all has been shown of the opening, and of the answer to each line of input.
    fn end_reply(&mut self, _: &Game) -> io::Result<()> {
        Ok(())
    }

    /// Lends the game to a front end that does more with it than show replies. It is called after each line
    /// and reload, and whenever the session is woken.
    fn use_game(&mut self, _: &mut Game) {}

    /// How long a forecast waits before it takes a core.
    fn time_to_draw(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether QUIT ends the session.
    fn can_quit(&self) -> bool {
        true
    }

    /// A word from the program itself, as against the game.
    fn remark(&mut self, text: &str) -> io::Result<()>;
}
