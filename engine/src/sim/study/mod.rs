//! Questions that take many fights to answer: how hard a room is, which rooms are hardest, and what a
//! change to a field would do. The answers come as data, as rows of text, as JSON and as a page of charts.
//!
//! ```
//! use varn_engine::MemoryFiles;
//! use varn_engine::sim::Adventure;
//! use varn_engine::sim::study::{Question, Request, Study};
//!
//! let tables = "[room.pit]\n[monster.rat]\nlocation = 'pit'\nhardiness = 1\nagility = 0";
//! let files = MemoryFiles::from_iter([("adventure.toml", tables)]);
//! let mut request = Request::default();
//! request.question = Question::Sweep(vec!["rat.hardiness=1..3".into()]);
//! request.options.runs = 100;
//! let adventure = Adventure::load(&files, &[]).unwrap();
//! let findings = Study::new(&adventure, request).unwrap().run().unwrap();
//! assert_eq!(findings.trials().len(), 3);
//! ```

mod compare;
mod error;
mod filter;
mod findings;
mod forecast;
mod html;
mod json;
mod matrix;
mod plan;
mod range;
mod request;
mod route;
mod rows;
mod search;
mod tables;
mod targets;
mod trial;
mod weights;
mod wording;

pub use compare::Comparison;
pub use error::Error;
pub use findings::{Body, Findings, Solution, Sweep};
pub use forecast::Forecast;
pub use matrix::{Cell, Matrix};
pub use plan::Study;
pub(crate) use range::swept_values;
pub use request::{Clock, Question, Request};
pub use rows::Rows;
pub use targets::TargetCheck;
pub use trial::{Standing, Trial};
pub use weights::{Weight, Weights};
