//! The map in pixels: each room's box, and the links that can be drawn as clean lines.
//!
//! Any other exit gets a tag with the number of its room, so that no line runs under a box.

use std::collections::{BTreeMap, BTreeSet};

use super::card::{self, LINE_HEIGHT, PADDING, Row};
use super::chart::{Chart, Link, Target, Way};
use super::compass::{Bearing, Cell, minus};
use super::layout;

pub type Point = [i32; 2];

/// The space between boxes, across and down.
pub const GUTTER: Point = [84, 68];
/// How far a line that must bend first goes its own way.
const STUB: i32 = 16;
/// The most cells that a line may span unless it is straight.
const LONGEST_BEND: i32 = 4;

pub struct Sheet<'a> {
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

/// An exit that is shown by where it leads.
pub struct Tag<'a> {
    pub from: usize,
    pub to: Target,
    pub way: &'a Way,
    pub port: Bearing,
}

impl RoomBox {
    pub fn port(&self, bearing: Bearing) -> Point {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis] * (1 + bearing.0[axis]) / 2)
    }

    fn is_cut_by(&self, [a, b]: [Point; 2]) -> bool {
        let [nw, ne, se, sw] =
            [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(|it| self.port(Bearing(it)));
        // A line that grazes a box would seem to end there.
        let grown = |point, step| Bearing(step).from(point, 3);
        let [nw, ne, se, sw] =
            [grown(nw, [-1, -1]), grown(ne, [1, -1]), grown(se, [1, 1]), grown(sw, [-1, 1])];
        [[nw, ne], [ne, se], [se, sw], [sw, nw], [nw, se]]
            .into_iter()
            .any(|side| cross([a, b], side))
    }
}

impl<'a> Sheet<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let cells = layout::cells(chart);
        let mut rows: Vec<Vec<Row>> =
            chart.rooms.iter().enumerate().map(|(place, room)| card::rows(room, place)).collect();
        // Exits that find no place outside a box are written in it, which moves everything else.
        let mut written = BTreeSet::new();
        loop {
            let mut sheet = Self::of_boxes(&cells, rows);
            let homeless = sheet.connect(chart, &cells, &written);
            if homeless.is_empty() {
                return sheet;
            }
            rows = sheet.boxes.into_iter().map(|room| room.rows).collect();
            for (from, to, way) in homeless {
                written.insert((from, way.name.as_str()));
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
            sizes[0][column as usize] = card::WIDTH;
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
            let size = [card::WIDTH, height(&rows)];
            let corner = [0, 1].map(|axis| middles[axis][cell[axis] as usize] - size[axis] / 2);
            RoomBox { corner, size, rows }
        };
        let boxes = cells.iter().zip(rows).map(boxed).collect();
        Self { size, boxes, lines: Vec::new(), tags: Vec::new() }
    }

    /// Adds the lines and tags, and gives the exits for which there is no place.
    fn connect(
        &mut self,
        chart: &'a Chart,
        cells: &[Cell],
        written: &BTreeSet<(usize, &str)>,
    ) -> Vec<(usize, Target, &'a Way)> {
        let mut router = Router {
            boxes: &self.boxes,
            cells,
            rooms: cells.iter().copied().zip(0..).collect(),
            ports: chart.ports_in_use(),
            drawn: BTreeMap::new(),
        };
        let mut links: Vec<&Link> = chart.links.iter().collect();
        links.sort_by_key(|link| {
            let span = link.rooms().map(|[a, b]| minus(cells[b], cells[a]));
            (!router.is_straight(link), span.map(|[x, y]| x.abs() + y.abs()))
        });
        let mut undrawn = Vec::new();
        for link in links {
            let rooms = link.rooms().unwrap_or([link.from; 2]);
            let ends = [(rooms[0], link.to), (rooms[1], Target::Room(link.from))];
            let ways = ends.into_iter().zip(link.ways());
            let mut ways: Vec<_> =
                ways.filter_map(|((from, to), way)| Some((from, to, way?))).collect();
            let count = ways.len();
            ways.retain(|(from, _, way)| !written.contains(&(*from, way.name.as_str())));
            match (ways.len() == count).then(|| router.line(link)).flatten() {
                Some(line) => self.lines.push(line),
                None => undrawn.extend(ways),
            }
        }
        undrawn.retain(|&(from, to, way)| {
            self.tags.extend(way.bearing.map(|port| Tag { from, to, way, port }));
            way.bearing.is_none()
        });
        undrawn
    }
}

fn exit_row(to: Target, way: &Way) -> Row {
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
        text: card::clipped(&way.name, card::WIDTH - card::width_of(&ending)) + &ending,
        class,
        target,
    }
}

struct Router<'a> {
    boxes: &'a [RoomBox],
    cells: &'a [Cell],
    rooms: BTreeMap<Cell, usize>,
    ports: BTreeSet<(usize, Bearing)>,
    /// The lines so far, under each cell that they may touch.
    drawn: BTreeMap<Cell, Vec<[Point; 2]>>,
}

impl Router<'_> {
    /// Whether its rooms lie just where its exits say.
    fn is_straight(&self, link: &Link) -> bool {
        let Some([a, b]) = link.rooms() else { return false };
        let along = Bearing::along(minus(self.cells[b], self.cells[a]));
        match link.bearings() {
            [Some(out), Some(back)] => along == Some(out) && back == out.opposite(),
            [Some(out), None] => along == Some(out),
            [None, back] => back.is_some() && along == back.map(Bearing::opposite),
        }
    }

    fn line<'a>(&mut self, link: &'a Link) -> Option<Line<'a>> {
        let rooms = link.rooms()?;
        let [from, to] = rooms.map(|room| self.cells[room]);
        let span = minus(to, from);
        let is_straight = self.is_straight(link);
        if !is_straight && span[0].abs().max(span[1].abs()) > LONGEST_BEND {
            return None;
        }
        let [out, back] = link.bearings();
        let ports = [self.port(rooms[0], out, span)?, self.port(rooms[1], back, minus(from, to))?];
        if ports[0].agreement(span) <= 0 || ports[1].agreement(span) >= 0 {
            return None;
        }
        let [start, end] = [0, 1].map(|end| self.boxes[rooms[end]].port(ports[end]));
        let [leaving, arriving] = [ports[0].from(start, STUB), ports[1].from(end, STUB)];
        let range = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        let near: Vec<Cell> = range(0).flat_map(|x| range(1).map(move |y| [x, y])).collect();
        let is_facing = ports[0] == ports[1].opposite() && Bearing::along(span) == Some(ports[0]);
        let is_clear = |points: &Vec<Point>| {
            let legs = || points.windows(2).map(|leg| [leg[0], leg[1]]);
            let boxes = near.iter().filter_map(|cell| self.rooms.get(cell));
            let mut boxes = boxes.filter(|room| !is_facing || !rooms.contains(room));
            let mut lines = near.iter().filter_map(|cell| self.drawn.get(cell)).flatten();
            !boxes.any(|&room| legs().any(|leg| self.boxes[room].is_cut_by(leg)))
                && (is_straight || !lines.any(|&line| legs().any(|leg| cross(leg, line))))
        };
        let points = if is_facing {
            Some(vec![start, end]).filter(is_clear)?
        } else {
            let is_upright = ports[0].0[0] == 0;
            let elbow =
                if is_upright { [leaving[0], arriving[1]] } else { [arriving[0], leaving[1]] };
            let is_square = !ports[0].is_diagonal() && ports[0].agreement(ports[1].0) == 0;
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

    /// An exit's own side of its room, or else the free one that best faces where it leads.
    fn port(&self, room: usize, own: Option<Bearing>, toward: Cell) -> Option<Bearing> {
        let free = Bearing::all().into_iter().filter(|&port| !self.ports.contains(&(room, port)));
        let facing = free.filter(|port| port.agreement(toward) > 0);
        own.or_else(|| facing.max_by_key(|port| port.agreement(toward)))
    }
}

/// Whether two segments have a point in common.
fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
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
