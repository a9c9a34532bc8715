//! Storing the edits that are made in a grid, and taking them back.

use varn_engine::studio::{CellEdit, EditedFile, edit_cell};

use crate::host::folder::Folder;

const MOST_UNDONE: usize = 100;

#[derive(Default)]
pub struct Edits {
    /// Each in words, the latest last.
    done: Vec<(String, EditedFile)>,
}

impl Edits {
    pub fn make(&mut self, folder: &Folder, edit: &CellEdit) -> Result<(), String> {
        let file = edit_cell(folder, edit)?;
        if file.before != file.after {
            replace(folder, &file.path, &file.before, &file.after)?;
            self.done.drain(..self.done.len().saturating_sub(MOST_UNDONE - 1));
            self.done.push((format!("{}.{} in {}", edit.id, edit.field, file.path), file));
        }
        Ok(())
    }

    /// An edit that cannot be undone is dropped, so that it does not stand in the way of those in other files.
    pub fn undo(&mut self, folder: &Folder) -> Result<(), String> {
        let (_, file) = self.done.pop().ok_or("There is no edit to undo.")?;
        replace(folder, &file.path, &file.after, &file.before)
    }

    pub fn last(&self) -> Option<String> {
        self.done.last().map(|(words, _)| words.clone())
    }
}

fn replace(folder: &Folder, path: &str, old: &[u8], new: &[u8]) -> Result<(), String> {
    if varn_engine::Files::read(folder, path).is_ok_and(|now| now != old) {
        return Err(format!("{path} has been changed elsewhere since, so nothing was written."));
    }
    folder
        .replace_unchanged(path, old, new)
        .map_err(|error| format!("{path} was not written: {error}."))
}
