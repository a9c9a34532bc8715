//! A running game's map on a grid, for a web page to draw.

use serde::Serialize;

use super::compass::Cell;
use super::graph::{DoorState, ExitInfo, RoomGraph, Target};
use super::layout;
use crate::game::Game;
use crate::view::Viewer;

/// Rooms in cells, laid out by compass direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Grid {
    /// In definition order.
    pub rooms: Vec<GridRoom>,
    /// Each exit, with the one that leads back if there is one.
    pub links: Vec<GridLink>,
}

/// One room of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GridRoom {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its column and row, from 0. Rows grow southward.
    pub cell: Cell,
    /// Whether it needs a light.
    pub dark: bool,
    /// Only for the author: each monster's name and its side, if that has been settled.
    pub monsters: Vec<(String, Option<&'static str>)>,
}

/// One or two exits of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GridLink {
    /// An index into the rooms.
    pub from: usize,
    /// The same, unless it leads off the map.
    pub to: Option<usize>,
    /// The exit of the first room.
    pub out: GridExit,
    /// The exit that leads back.
    pub back: Option<GridExit>,
}

/// One end of a [`GridLink`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GridExit {
    /// What the player types.
    pub name: String,
    /// For a compass direction, one step that way.
    pub step: Option<Cell>,
    /// Whether a door stands shut in it.
    pub shut: bool,
}

/// Keeps a game's [`Grid`], and lays it out again only when its rooms or exits have changed.
#[derive(Default)]
pub struct GridCache {
    grid: Grid,
}

impl GridCache {
    /// The rooms that the player has seen.
    pub fn for_player(&mut self, game: &Game) -> &Grid {
        self.update(&RoomGraph::of_world(game.world(), Viewer::Player))
    }

    /// Every room, with the monsters where they are now.
    pub fn for_author(&mut self, game: &Game) -> &Grid {
        self.update(&RoomGraph::of_world(game.world(), Viewer::Author))
    }

    fn update(&mut self, graph: &RoomGraph) -> &Grid {
        let exit = |exit: &ExitInfo| GridExit {
            name: exit.name.clone(),
            step: exit.bearing.map(|bearing| bearing.0),
            shut: exit.door.as_ref().is_some_and(|door| door.state != DoorState::Open),
        };
        let links = graph.links.iter().map(|link| GridLink {
            from: link.from,
            to: if let Target::Room(to) = link.to { Some(to) } else { None },
            out: exit(&link.out),
            back: link.back.as_ref().map(exit),
        });
        let links: Vec<GridLink> = links.collect();
        let old = &self.grid;
        let is_laid_out = old.rooms.len() == graph.rooms.len()
            && old.links.iter().map(GridLink::shape).eq(links.iter().map(GridLink::shape));
        let cells = match is_laid_out || graph.rooms.is_empty() {
            true => old.rooms.iter().map(|room| room.cell).collect(),
            false => layout::cells(graph),
        };
        let rooms = graph.rooms.iter().zip(cells).map(|(room, cell)| GridRoom {
            id: room.id.clone(),
            name: room.name.clone(),
            cell,
            dark: room.is_dark,
            monsters: (room.monsters.iter())
                .map(|it| (it.name.clone(), it.side.map(|side| side.code().name)))
                .collect(),
        });
        self.grid = Grid { rooms: rooms.collect(), links };
        &self.grid
    }
}

impl GridLink {
    /// All of it that the layout depends on.
    fn shape(&self) -> (usize, Option<usize>, &str, Option<&str>) {
        (self.from, self.to, &self.out.name, self.back.as_ref().map(|back| back.name.as_str()))
    }
}
