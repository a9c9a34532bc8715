//! A picture of an adventure's rooms, exits, doors and monsters, as the files have them.
//!
//! ```
//! use varn_engine::{MemoryFiles, map};
//!
//! let rooms = "room.yard.exits.north = 'keep'\nroom.keep.exits.south = 'yard'";
//! let files = MemoryFiles::from_iter([("adventure.toml", rooms)]);
//! assert!(map::svg(&files).unwrap().starts_with("<svg"));
//! assert!(map::dot(&files).unwrap().contains(r#""yard" -> "keep""#));
//! ```

mod area;
mod compass;
mod dot;
mod drawing;
mod graph;
mod grid;
mod layout;
mod room_text;
mod router;
mod svg;

use crate::compile::{self, Report};
use crate::model::Directory;
use crate::source::Files;
use graph::RoomGraph;
pub use grid::{Grid, GridCache, GridExit, GridLink, GridRoom};

/// A self-contained SVG document, laid out by compass direction.
///
/// It fails only if the adventure does not load.
pub fn svg(files: &dyn Files) -> Result<String, Report> {
    Ok(svg::draw(&load_graph(files)?))
}

/// The same rooms and exits in Graphviz's dot language, which leaves the layout to Graphviz.
///
/// It fails only if the adventure does not load.
pub fn dot(files: &dyn Files) -> Result<String, Report> {
    Ok(dot::write(&load_graph(files)?))
}

fn load_graph(files: &dyn Files) -> Result<RoomGraph, Report> {
    Ok(RoomGraph::of(compile::compile(compile::read(files)?, Directory::default())?.model))
}
