//! Printing as much as fits in the window, and holding back the rest.

use std::collections::VecDeque;
use std::io;

use textwrap::core::display_width;

use crate::output::{self, Screen};

/// The status line and the prompt.
const ROWS_KEPT_FREE: usize = 2;

#[derive(Default)]
pub struct Pager {
    /// Lines that have not been shown, each with its newline.
    held: VecDeque<String>,
    /// How many rows have been printed since the player last pressed a key.
    rows_shown: usize,
}

impl Pager {
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.held.extend(text.split_inclusive('\n').map(String::from));
        self.fill_page()
    }

    /// Blank lines are not worth a page.
    pub fn has_more(&self) -> bool {
        self.held.iter().any(|line| !line.trim().is_empty())
    }

    pub fn show_next_page(&mut self) -> io::Result<()> {
        self.rows_shown = 0;
        self.fill_page()
    }

    pub fn show_rest(&mut self) -> io::Result<()> {
        output::print(&self.held.drain(..).collect::<String>())
    }

    fn fill_page(&mut self) -> io::Result<()> {
        let Some(size) = Screen::stdout().size() else { return self.show_rest() };
        let mut page = String::new();
        while let Some(line) = self.held.front() {
            let rows = display_width(line.trim_end()).div_ceil(size.columns).max(1);
            // Even the smallest window gets one line a page.
            if self.rows_shown > 0 && self.rows_shown + rows + ROWS_KEPT_FREE > size.rows {
                break;
            }
            self.rows_shown += rows;
            page.extend(self.held.pop_front());
        }
        output::print(&page)
    }
}
