//! What `varn studio` shows and does, apart from the disk and the server. It serves that command
//! alone, so none of it is promised to other programs.

#![allow(missing_docs, reason = "it is not part of the public API")]

mod cell_edit;
mod fight;
mod inspect;
mod problem;
mod sheet;
mod timeline;
mod toml_edit;
mod variables;

pub use cell_edit::{CellEdit, EditedFile, edit_cell};
pub use fight::{FightView, fight};
pub use inspect::{FieldView, Inspection, RecordName, inspect};
pub use problem::{Checked, Located, is_outdated};
pub use sheet::{Sheet, sheet, stamp};
pub use timeline::{BranchSummary, KeptTest, StepView, StoredTimeline, Timeline};
pub use variables::{Variable, adventure_of, route_names, values_in, variables};
