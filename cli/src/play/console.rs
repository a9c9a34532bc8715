//! Where commands come from and replies go.

use std::io;

use varn_engine::{Game, Reply};

pub const NOTE: anstyle::Style = anstyle::AnsiColor::Cyan.on_default();

/// Each sends what it reads as [`crate::watch::Signal`]s. No call waits for the player.
pub trait Console {
    /// Called when the game is ready for another line.
    fn prompt(&mut self, game: &Game);

    /// Called when a reload may have made the waiting prompt untrue.
    fn amend_prompt(&mut self, _: &Game) {}

    /// Called when the prompt has been answered, before anything more is shown.
    fn end_prompt(&mut self) {}

    /// Called with each line before it is played.
    fn echo(&mut self, _line: &str) {}

    fn show(&mut self, reply: &Reply) -> io::Result<()>;

    /// Text that is already laid out.
    fn write(&mut self, text: String) -> io::Result<()>;

    /// A word from the program itself, as against the game.
    fn remark(&mut self, text: &str) -> io::Result<()>;
}
