//! Finds a path for each link's line that passes no room's box.

use std::collections::{BTreeMap, BTreeSet};

use super::compass::{Bearing, Cell, minus};
use super::drawing::{Line, Point, RoomBox};
use super::graph::{Link, RoomGraph};

/// How many pixels a bent line runs straight out of its box before it turns.
const STUB_LENGTH: i32 = 16;
/// The most cells that a line may span unless it is straight.
const MAX_BENT_SPAN: i32 = 4;

pub struct Router<'a> {
    boxes: &'a [RoomBox],
    cells: &'a [Cell],
    rooms: BTreeMap<Cell, usize>,
    ports: BTreeSet<(usize, Bearing)>,
    /// The segments drawn so far, listed under each cell that they may touch.
    drawn: BTreeMap<Cell, Vec<[Point; 2]>>,
}

impl<'a> Router<'a> {
    pub fn new(graph: &RoomGraph, boxes: &'a [RoomBox], cells: &'a [Cell]) -> Self {
        Self {
            boxes,
            cells,
            rooms: cells.iter().copied().zip(0..).collect(),
            ports: graph.ports_in_use(),
            drawn: BTreeMap::new(),
        }
    }

    /// Whether the link's rooms lie in the directions that its exits name.
    pub fn is_straight(&self, link: &Link) -> bool {
        let Some([a, b]) = link.rooms() else { return false };
        let along = Bearing::along(minus(self.cells[b], self.cells[a]));
        match link.bearings() {
            [Some(out), Some(back)] => along == Some(out) && back == out.opposite(),
            [Some(out), None] => along == Some(out),
            [None, back] => back.is_some() && along == back.map(Bearing::opposite),
        }
    }

    pub fn line<'l>(&mut self, link: &'l Link) -> Option<Line<'l>> {
        let rooms = link.rooms()?;
        let [from, to] = rooms.map(|room| self.cells[room]);
        let span = minus(to, from);
        let is_straight = self.is_straight(link);
        if !is_straight && span[0].abs().max(span[1].abs()) > MAX_BENT_SPAN {
            return None;
        }
        let [out, back] = link.bearings();
        let ports = [self.port(rooms[0], out, span)?, self.port(rooms[1], back, minus(from, to))?];
        if ports[0].alignment(span) <= 0 || ports[1].alignment(span) >= 0 {
            return None;
        }
        let [start, end] = [0, 1].map(|end| self.boxes[rooms[end]].port(ports[end]));
        let leaving = ports[0].from(start, STUB_LENGTH);
        let arriving = ports[1].from(end, STUB_LENGTH);
        let range = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        let near: Vec<Cell> = range(0).flat_map(|x| range(1).map(move |y| [x, y])).collect();
        let is_facing = ports[0] == ports[1].opposite() && Bearing::along(span) == Some(ports[0]);
        let is_clear = |points: &Vec<Point>| {
            let legs = || points.windows(2).map(|leg| [leg[0], leg[1]]);
            let boxes = near.iter().filter_map(|cell| self.rooms.get(cell));
            let mut boxes = boxes.filter(|room| !is_facing || !rooms.contains(room));
            let mut lines = near.iter().filter_map(|cell| self.drawn.get(cell)).flatten();
            !boxes.any(|&room| legs().any(|leg| self.boxes[room].is_cut_by(leg)))
                && (is_straight
                    || !lines.any(|&line| legs().any(|leg| segments_intersect(leg, line))))
        };
        let points = if is_facing {
            Some(vec![start, end]).filter(is_clear)?
        } else {
            let is_upright = ports[0].0[0] == 0;
            let elbow =
                if is_upright { [leaving[0], arriving[1]] } else { [arriving[0], leaving[1]] };
            let is_square = !ports[0].is_diagonal() && ports[0].alignment(ports[1].0) == 0;
            let elbowed = is_square.then(|| vec![leaving, elbow, arriving]);
            let bends = elbowed.into_iter().chain([vec![leaving, arriving]]).find(is_clear)?;
            [&[start], &bends[..], &[end]].concat()
        };
        for cell in near {
            self.drawn
                .entry(cell)
                .or_default()
                .extend(points.windows(2).map(|leg| [leg[0], leg[1]]));
        }
        self.ports.extend(rooms.into_iter().zip(ports));
        Some(Line { link, points, ports })
    }

    /// The port of a compass exit, or for any other exit the free port that best faces its
    /// destination.
    fn port(&self, room: usize, own: Option<Bearing>, toward: Cell) -> Option<Bearing> {
        let free = Bearing::all().into_iter().filter(|&port| !self.ports.contains(&(room, port)));
        let facing = free.filter(|port| port.alignment(toward) > 0);
        own.or_else(|| facing.max_by_key(|port| port.alignment(toward)))
    }
}

/// Whether two segments have a point in common.
fn segments_intersect([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let turn = |from: Point, to: Point, point: Point| {
        let [x, y] = minus(to, from).map(i64::from);
        let [u, v] = minus(point, from).map(i64::from);
        (x * v - y * u).signum()
    };
    let overlap = |axis: usize| {
        a[axis].min(b[axis]) <= c[axis].max(d[axis]) && c[axis].min(d[axis]) <= a[axis].max(b[axis])
    };
    overlap(0)
        && overlap(1)
        && turn(a, b, c) * turn(a, b, d) <= 0
        && turn(c, d, a) * turn(c, d, b) <= 0
}

impl RoomBox {
    fn is_cut_by(&self, [a, b]: [Point; 2]) -> bool {
        let [nw, ne, se, sw] =
            [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|it| self.port(Bearing(it)));
        // A line that grazes a box would seem to end there.
        let grown = |point, step| Bearing(step).from(point, 3);
        let [nw, ne, se, sw] =
            [grown(nw, [-1, -1]), grown(ne, [1, -1]), grown(se, [1, 1]), grown(sw, [-1, 1])];
        [[nw, ne], [ne, se], [se, sw], [sw, nw], [nw, se]]
            .into_iter()
            .any(|side| segments_intersect([a, b], side))
    }
}
