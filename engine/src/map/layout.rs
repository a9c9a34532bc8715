//! A cell for every room. Areas grow by compass, join by their other exits, and are packed on a page.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::area::Area;
use super::chart::{Chart, Link};
use super::compass::{Bearing, Cell, between, minus};

/// An area's cost grows with the square of its size, and nobody reads a larger one whole.
const LARGEST_AREA: usize = 500;
/// How far from the stairs another floor may be put.
const LONGEST_STAIR: i32 = 3;

/// Rooms that are drawn together.
#[derive(Default)]
struct Island {
    cells: BTreeMap<usize, Cell>,
    footprint: BTreeSet<Cell>,
}

impl Island {
    fn absorb(&mut self, other: Self, offset: Cell) {
        let shifted = |cell: Cell| [cell[0] + offset[0], cell[1] + offset[1]];
        self.cells.extend(other.cells.into_iter().map(|(room, cell)| (room, shifted(cell))));
        self.footprint.extend(other.footprint.into_iter().map(shifted));
    }

    /// Its north-west cell, and its width and height.
    fn bounds(&self) -> (Cell, Cell) {
        let along = |axis: usize| self.cells.values().map(move |cell| cell[axis]);
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        (least, [0, 1].map(|axis| along(axis).max().unwrap_or(0) - least[axis] + 1))
    }
}

/// By room. No two are the same, and none is negative.
pub fn cells(chart: &Chart) -> Vec<Cell> {
    let mut links_at = vec![Vec::new(); chart.rooms.len()];
    for link in &chart.links {
        link.rooms().into_iter().flatten().for_each(|room| links_at[room].push(link));
    }
    let planner = Planner { ports: chart.ports_in_use(), links_at };
    let mut areas = Vec::new();
    let mut area_of = BTreeMap::new();
    for room in (chart.start..chart.rooms.len()).chain(0..chart.start) {
        if !area_of.contains_key(&room) {
            let area = planner.grow(room, |room| area_of.contains_key(&room));
            area_of.extend(area.cells.keys().map(|&room| (room, areas.len())));
            areas.push(Some(area));
        }
    }
    let islands = (0..areas.len()).filter_map(|first| planner.join(first, &mut areas, &area_of));
    packed(islands.collect()).cells.into_values().collect()
}

struct Planner<'a> {
    ports: BTreeSet<(usize, Bearing)>,
    links_at: Vec<Vec<&'a Link>>,
}

/// A link as seen from one of its rooms: the other room, and the bearing of each one's exit.
fn seen_from(link: &Link, room: usize) -> (usize, [Option<Bearing>; 2]) {
    let ([from, to], [out, back]) = (link.rooms().unwrap_or([room; 2]), link.bearings());
    if from == room { (to, [out, back]) } else { (from, [back, out]) }
}

impl Planner<'_> {
    /// Where the other room should lie, with how much doubt. Exits that agree leave none.
    fn tie(&self, link: &Link, room: usize) -> Option<(u8, usize, Bearing)> {
        let (other, bearings) = seen_from(link, room);
        let is_free = |room, port| !self.ports.contains(&(room, port));
        match bearings {
            [Some(out), Some(back)] if out == back.opposite() => {
                Some((u8::from(out.is_diagonal()), other, out))
            }
            [Some(out), Some(back)] => Some((2, other, Bearing::along(minus(out.0, back.0))?)),
            [Some(out), None] if is_free(other, out.opposite()) => Some((3, other, out)),
            [None, Some(back)] if is_free(room, back.opposite()) => {
                Some((3, other, back.opposite()))
            }
            _ => None,
        }
    }

    /// The area about a room. Ties are taken surest first, and then nearest first.
    fn grow(&self, first: usize, is_taken: impl Fn(usize) -> bool) -> Island {
        let mut area = Area::of_one_room();
        let mut places = BTreeMap::from([(first, 0)]);
        let mut pending = BTreeSet::new();
        let mut newest = Some(first);
        loop {
            for room in newest.take().into_iter() {
                for (doubt, other, bearing) in
                    self.links_at[room].iter().filter_map(|it| self.tie(it, room))
                {
                    // Closing a loop comes before going further, while there is little to push.
                    let is_new = !places.contains_key(&other);
                    pending.insert((doubt, is_new, places[&room], other, bearing));
                }
            }
            let Some((_, was_new, from, other, bearing)) = pending.pop_first() else { break };
            let grown = match places.get(&other) {
                Some(_) if was_new => None,
                Some(&to) if area.ties.contains(&(to, from, bearing.opposite())) => None,
                Some(&to) => area.with_tie(from, to, bearing),
                None if is_taken(other) || places.len() == LARGEST_AREA => None,
                None => area.with_room(from, bearing).inspect(|_| {
                    places.insert(other, places.len());
                    newest = Some(other);
                }),
            };
            area = grown.unwrap_or(area);
        }
        area.tighten();
        let cells = places.into_iter().map(|(room, place)| (room, area.cells[place]));
        Island { cells: cells.collect(), footprint: area.footprint() }
    }

    /// An area, with each other that fits beside an exit to it.
    fn join(
        &self,
        first: usize,
        areas: &mut [Option<Island>],
        area_of: &BTreeMap<usize, usize>,
    ) -> Option<Island> {
        let mut island = areas[first].take()?;
        let mut pending: VecDeque<usize> = island.cells.keys().copied().collect();
        while let Some(room) = pending.pop_front() {
            for link in &self.links_at[room] {
                let other = seen_from(link, room).0;
                let slot = &mut areas[area_of[&other]];
                let Some(area) = slot.take() else { continue };
                let Some(cell) = self.landing(&island, &area, link, room) else {
                    *slot = Some(area);
                    continue;
                };
                pending.extend(area.cells.keys());
                island.footprint.extend(between(island.cells[&room], cell));
                let offset = minus(cell, area.cells[&other]);
                island.absorb(area, offset);
            }
        }
        Some(island)
    }

    /// A cell for the far end of a link, where its area and the way to it are clear of the island.
    fn landing(&self, island: &Island, area: &Island, link: &Link, room: usize) -> Option<Cell> {
        let (other, [out, back]) = seen_from(link, room);
        let name = link.ways()[usize::from(link.from != room)].map(|way| way.name.as_str());
        let leaning = match name {
            Some("up") => [1, -4],
            Some("down") => [1, 4],
            _ => [4, 1],
        };
        let mut bearings = Bearing::all().to_vec();
        bearings.retain(|&it| out.map_or(!self.ports.contains(&(room, it)), |out| out == it));
        let is_open = |port| back.map_or(!self.ports.contains(&(other, port)), |back| back == port);
        bearings.retain(|it| out.is_some() || is_open(it.opposite()));
        bearings.sort_by_key(|it| -it.agreement(leaning));
        let here = island.cells[&room];
        let cells = (1..=LONGEST_STAIR)
            .flat_map(|steps| bearings.iter().map(move |it| it.from(here, steps)));
        cells.into_iter().find(|&cell| {
            let offset = minus(area.cells[&other], cell);
            let is_clear = |at: Cell| {
                !island.footprint.contains(&at)
                    && !area.footprint.contains(&minus(at, offset.map(|it| -it)))
            };
            between(here, cell).all(is_clear)
                && area.footprint.iter().all(|&own| !island.footprint.contains(&minus(own, offset)))
        })
    }
}

/// Puts each island at the first place, in reading order, where it has a cell of space about it.
fn packed(mut islands: Vec<Island>) -> Island {
    let size = |island: &Island| island.bounds().1;
    // A cell is wider than it is high, so as many columns as rows make a landscape page.
    let cells: i32 = islands.iter().map(|island| 3 * island.footprint.len() as i32).sum();
    let widest = islands.iter().map(|island| size(island)[0]).max().unwrap_or(0);
    let width = widest.max(cells.isqrt()).max(5);
    if let Some(rest) = islands.get_mut(1..) {
        rest.sort_by_key(|island| size(island).map(|length| -length));
    }
    let mut page = Island::default();
    let mut lone_rooms = BTreeSet::new();
    let mut last_size = [0, 0];
    let mut place = 0;
    for island in islands {
        let (corner, [across, down]) = island.bounds();
        if std::mem::replace(&mut last_size, [across, down]) != [across, down] {
            place = 0;
        }
        let fits = |[left, top]: Cell| {
            let mut about = (top - 1..=top + down)
                .flat_map(|y| (left - 1..=left + across).map(move |x| [x, y]));
            // Lone rooms may stand side by side, as no line could be taken for theirs.
            let is_clear = |cell| {
                !page.footprint.contains(&cell) || cell != [left, top] && lone_rooms.contains(&cell)
            };
            left + across <= width && about.all(is_clear)
        };
        while !fits([place % width, place / width]) {
            place += 1;
        }
        let cell = [place % width, place / width];
        lone_rooms.extend((island.cells.len() == 1 && !page.cells.is_empty()).then_some(cell));
        page.absorb(island, minus(cell, corner));
    }
    page
}
