//! Which handlers have run.

use super::{Handler, Script};

#[derive(Default)]
pub struct Coverage;

impl Script {
    pub(super) fn note_run(&self, _handler: &Handler) {}
}
