//! The map in pixels: each room's box, and the links that can be drawn as clean lines.
//!
//! Any other exit gets a tag with the number of its room, so that no line runs under a box.

use std::collections::BTreeSet;

use super::compass::{Bearing, Cell, minus};
use super::graph::{ExitInfo, Link, RoomGraph, Target};
use super::layout;
use super::room_text::{self, LINE_HEIGHT, PADDING, Row};
use super::router::Router;

pub type Point = [i32; 2];

/// The space between boxes, across and down.
pub const GUTTER: Point = [84, 68];

pub struct Drawing<'a> {
    pub size: Point,
    pub boxes: Vec<RoomBox>,
    pub lines: Vec<Line<'a>>,
    pub tags: Vec<Tag<'a>>,
}

pub struct RoomBox {
    pub corner: Point,
    pub size: Point,
    pub rows: Vec<Row>,
}

pub struct Line<'a> {
    pub link: &'a Link,
    pub points: Vec<Point>,
    pub ports: [Bearing; 2],
}

/// An exit that is drawn as a small label with its destination, in place of a line.
pub struct Tag<'a> {
    pub from: usize,
    pub to: Target,
    pub way: &'a ExitInfo,
    pub port: Bearing,
}

impl RoomBox {
    pub fn port(&self, bearing: Bearing) -> Point {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] * (1 + bearing.0[axis]) / 2)
    }
}

impl<'a> Drawing<'a> {
    pub fn of(graph: &'a RoomGraph) -> Self {
        let cells = layout::cells(graph);
        let mut rows: Vec<Vec<Row>> = graph
            .rooms
            .iter()
            .enumerate()
            .map(|(index, room)| room_text::rows(room, index))
            .collect();
        // An exit with neither a line nor a tag is listed inside its room's box. That makes the box
        // taller, so the drawing starts again.
        let mut listed_in_box = BTreeSet::new();
        loop {
            let mut drawing = Self::of_boxes(&cells, rows);
            let unplaced = drawing.connect(graph, &cells, &listed_in_box);
            if unplaced.is_empty() {
                return drawing;
            }
            rows = drawing.boxes.into_iter().map(|room| room.rows).collect();
            for (from, to, way) in unplaced {
                listed_in_box.insert((from, way.name.as_str()));
                rows[from].push(exit_row(to, way));
            }
        }
    }

    fn of_boxes(cells: &[Cell], rows: Vec<Vec<Row>>) -> Self {
        let extent =
            |axis: usize| cells.iter().map(|cell| cell[axis] as usize + 1).max().unwrap_or(0);
        let mut sizes = [vec![0; extent(0)], vec![0; extent(1)]];
        let height = |rows: &[Row]| (rows.len() as i32).max(3) * LINE_HEIGHT + 2 * PADDING - 4;
        for (&[column, row], rows) in cells.iter().zip(&rows) {
            sizes[0][column as usize] = room_text::WIDTH;
            sizes[1][row as usize] = height(rows).max(sizes[1][row as usize]);
        }
        let mut size = GUTTER;
        let middles = [0, 1].map(|axis| {
            let middle = |&own: &i32| {
                size[axis] += own + GUTTER[axis];
                size[axis] - GUTTER[axis] - own / 2
            };
            sizes[axis].iter().map(middle).collect::<Vec<i32>>()
        });
        let boxed = |(cell, rows): (&Cell, Vec<Row>)| {
            let size = [room_text::WIDTH, height(&rows)];
            let corner = [0, 1].map(|axis| middles[axis][cell[axis] as usize] - size[axis] / 2);
            RoomBox { corner, size, rows }
        };
        let boxes = cells.iter().zip(rows).map(boxed).collect();
        Self { size, boxes, lines: Vec::new(), tags: Vec::new() }
    }

    /// Adds the lines and tags, and returns the exits that got neither.
    fn connect(
        &mut self,
        graph: &'a RoomGraph,
        cells: &[Cell],
        listed_in_box: &BTreeSet<(usize, &str)>,
    ) -> Vec<(usize, Target, &'a ExitInfo)> {
        let mut router = Router::new(graph, &self.boxes, cells);
        let mut links: Vec<&Link> = graph.links.iter().collect();
        links.sort_by_key(|link| {
            let span = link.rooms().map(|[a, b]| minus(cells[b], cells[a]));
            (!router.is_straight(link), span.map(|[x, y]| x.abs() + y.abs()))
        });
        let mut undrawn = Vec::new();
        for link in links {
            let rooms = link.rooms().unwrap_or([link.from; 2]);
            let ends = [(rooms[0], link.to), (rooms[1], Target::Room(link.from))];
            let exits = ends.into_iter().zip(link.exits());
            let mut exits: Vec<_> =
                exits.filter_map(|((from, to), way)| Some((from, to, way?))).collect();
            let count = exits.len();
            exits.retain(|(from, _, way)| !listed_in_box.contains(&(*from, way.name.as_str())));
            match (exits.len() == count).then(|| router.line(link)).flatten() {
                Some(line) => self.lines.push(line),
                None => undrawn.extend(exits),
            }
        }
        undrawn.retain(|&(from, to, way)| {
            self.tags.extend(way.bearing.map(|port| Tag { from, to, way, port }));
            way.bearing.is_none()
        });
        undrawn
    }
}

fn exit_row(to: Target, way: &ExitInfo) -> Row {
    let (leads, class, target) = match to {
        Target::Room(room) => ((room + 1).to_string(), "way", Some(room)),
        Target::Win => ("win".into(), "friend", None),
        Target::Nowhere => ("nowhere".into(), "neutral", None),
    };
    let door = way
        .door
        .as_ref()
        .map(|door| format!(" ({})", if door.is_hidden { "hidden" } else { door.state.name() }));
    let ending = format!(" → {leads}{}", door.unwrap_or_default());
    Row {
        text: room_text::clipped(&way.name, room_text::WIDTH - room_text::width_of(&ending))
            + &ending,
        class,
        target,
    }
}
