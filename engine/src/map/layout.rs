//! Assigns a grid cell to every room, in three steps. Compass exits group rooms into areas. Other
//! exits, such as stairs, join areas into clusters. The clusters are then packed onto the page.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::area::Area;
use super::compass::{Bearing, Cell, between, minus};
use super::graph::{Link, RoomGraph};

/// Laying out an area takes quadratic time, so a larger one is split.
const MAX_AREA_ROOMS: usize = 500;
/// How many cells apart the two ends of an exit between areas may be.
const MAX_JOIN_DISTANCE: i32 = 3;

/// Rooms that are drawn together.
#[derive(Default)]
struct Cluster {
    cells: BTreeMap<usize, Cell>,
    occupied_cells: BTreeSet<Cell>,
}

impl Cluster {
    fn merge(&mut self, other: Self, offset: Cell) {
        let shifted = |cell: Cell| [cell[0] + offset[0], cell[1] + offset[1]];
        self.cells.extend(other.cells.into_iter().map(|(room, cell)| (room, shifted(cell))));
        self.occupied_cells.extend(other.occupied_cells.into_iter().map(shifted));
    }

    /// Its north-west cell, and its width and height.
    fn bounds(&self) -> (Cell, Cell) {
        let along = |axis: usize| self.cells.values().map(move |cell| cell[axis]);
        let least = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        (least, [0, 1].map(|axis| along(axis).max().unwrap_or(0) - least[axis] + 1))
    }
}

/// Each room's cell. No two are the same, and no coordinate is negative.
pub fn cells(graph: &RoomGraph) -> Vec<Cell> {
    let mut links_at = vec![Vec::new(); graph.rooms.len()];
    for link in &graph.links {
        link.rooms().into_iter().flatten().for_each(|room| links_at[room].push(link));
    }
    let placer = Placer { ports: graph.ports_in_use(), links_at };
    let mut areas = Vec::new();
    let mut area_of = BTreeMap::new();
    for room in (graph.start..graph.rooms.len()).chain(0..graph.start) {
        if !area_of.contains_key(&room) {
            let area = placer.build_area(room, |room| area_of.contains_key(&room));
            area_of.extend(area.cells.keys().map(|&room| (room, areas.len())));
            areas.push(Some(area));
        }
    }
    let clusters =
        (0..areas.len()).filter_map(|first| placer.join_areas(first, &mut areas, &area_of));
    pack_clusters(clusters.collect()).cells.into_values().collect()
}

struct Placer<'a> {
    ports: BTreeSet<(usize, Bearing)>,
    links_at: Vec<Vec<&'a Link>>,
}

/// A link as seen from one of its rooms: the other room, and the bearing of each one's exit.
fn seen_from(link: &Link, room: usize) -> (usize, [Option<Bearing>; 2]) {
    let [from, to] = link.rooms().unwrap_or([room; 2]);
    let [out, back] = link.bearings();
    if from == room { (to, [out, back]) } else { (from, [back, out]) }
}

impl Placer<'_> {
    /// The constraint that a link gives: a rank, the other room and its direction. A lower rank is
    /// more reliable, and the lowest is for two exits that are exact opposites.
    fn constraint(&self, link: &Link, room: usize) -> Option<(u8, usize, Bearing)> {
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

    /// Builds the area around a room, adding constraints by rank and then nearest first.
    fn build_area(&self, first: usize, is_taken: impl Fn(usize) -> bool) -> Cluster {
        let mut area = Area::of_one_room();
        let mut indexes = BTreeMap::from([(first, 0)]);
        let mut pending = BTreeSet::new();
        let mut newest = Some(first);
        loop {
            for room in newest.take().into_iter() {
                for (rank, other, bearing) in
                    self.links_at[room].iter().filter_map(|it| self.constraint(it, room))
                {
                    // Loops are closed before new rooms are added, while there are still few rooms
                    // to push.
                    let is_new = !indexes.contains_key(&other);
                    pending.insert((rank, is_new, indexes[&room], other, bearing));
                }
            }
            let Some((_, was_new, from, other, bearing)) = pending.pop_first() else { break };
            let grown = match indexes.get(&other) {
                Some(_) if was_new => None,
                Some(&to) if area.constraints.contains(&(to, from, bearing.opposite())) => None,
                Some(&to) => area.with_constraint(from, to, bearing),
                None if is_taken(other) || indexes.len() == MAX_AREA_ROOMS => None,
                None => area.with_room(from, bearing).inspect(|_| {
                    indexes.insert(other, indexes.len());
                    newest = Some(other);
                }),
            };
            area = grown.unwrap_or(area);
        }
        area.tighten();
        let cells = indexes.into_iter().map(|(room, index)| (room, area.cells[index]));
        Cluster { cells: cells.collect(), occupied_cells: area.occupied_cells() }
    }

    /// Starts a cluster from one area, and adds every linked area that fits beside its exit.
    fn join_areas(
        &self,
        first: usize,
        areas: &mut [Option<Cluster>],
        area_of: &BTreeMap<usize, usize>,
    ) -> Option<Cluster> {
        let mut cluster = areas[first].take()?;
        let mut pending: VecDeque<usize> = cluster.cells.keys().copied().collect();
        while let Some(room) = pending.pop_front() {
            for link in &self.links_at[room] {
                let other = seen_from(link, room).0;
                let slot = &mut areas[area_of[&other]];
                let Some(area) = slot.take() else { continue };
                let Some(cell) = self.find_cell_for(&cluster, &area, link, room) else {
                    *slot = Some(area);
                    continue;
                };
                pending.extend(area.cells.keys());
                cluster.occupied_cells.extend(between(cluster.cells[&room], cell));
                let offset = minus(cell, area.cells[&other]);
                cluster.merge(area, offset);
            }
        }
        Some(cluster)
    }

    /// A cell for the room at the far end of a link, such that neither its area nor the link
    /// overlaps the cluster.
    fn find_cell_for(
        &self,
        cluster: &Cluster,
        area: &Cluster,
        link: &Link,
        room: usize,
    ) -> Option<Cell> {
        let (other, [out, back]) = seen_from(link, room);
        let name = link.exits()[usize::from(link.from != room)].map(|way| way.name.as_str());
        let preferred = match name {
            Some("up") => [1, -4],
            Some("down") => [1, 4],
            _ => [4, 1],
        };
        let mut bearings = Bearing::all().to_vec();
        bearings.retain(|&it| out.map_or(!self.ports.contains(&(room, it)), |out| out == it));
        let is_open = |port| back.map_or(!self.ports.contains(&(other, port)), |back| back == port);
        bearings.retain(|it| out.is_some() || is_open(it.opposite()));
        bearings.sort_by_key(|it| -it.alignment(preferred));
        let here = cluster.cells[&room];
        let cells = (1..=MAX_JOIN_DISTANCE)
            .flat_map(|steps| bearings.iter().map(move |it| it.from(here, steps)));
        cells.into_iter().find(|&cell| {
            let offset = minus(area.cells[&other], cell);
            let is_clear = |at: Cell| {
                !cluster.occupied_cells.contains(&at)
                    && !area.occupied_cells.contains(&minus(at, offset.map(|it| -it)))
            };
            between(here, cell).all(is_clear)
                && area
                    .occupied_cells
                    .iter()
                    .all(|&own| !cluster.occupied_cells.contains(&minus(own, offset)))
        })
    }
}

/// Puts each cluster at the first position, in reading order, that leaves an empty cell around it.
fn pack_clusters(mut clusters: Vec<Cluster>) -> Cluster {
    let size = |cluster: &Cluster| cluster.bounds().1;
    // A cell is wider than it is high, so as many columns as rows make a landscape page.
    let cells: i32 = clusters.iter().map(|cluster| 3 * cluster.occupied_cells.len() as i32).sum();
    let widest = clusters.iter().map(|cluster| size(cluster)[0]).max().unwrap_or(0);
    let width = widest.max(cells.isqrt()).max(5);
    if let Some(rest) = clusters.get_mut(1..) {
        rest.sort_by_key(|cluster| size(cluster).map(|length| -length));
    }
    let mut page = Cluster::default();
    let mut lone_rooms = BTreeSet::new();
    let mut last_size = [0, 0];
    let mut index = 0;
    for cluster in clusters {
        let (corner, [across, down]) = cluster.bounds();
        if std::mem::replace(&mut last_size, [across, down]) != [across, down] {
            index = 0;
        }
        let fits = |[left, top]: Cell| {
            let mut surroundings = (top - 1..=top + down)
                .flat_map(|y| (left - 1..=left + across).map(move |x| [x, y]));
            // Single rooms need no gap between them, since they have no lines that could be
            // confused.
            let is_clear = |cell| {
                !page.occupied_cells.contains(&cell)
                    || cell != [left, top] && lone_rooms.contains(&cell)
            };
            left + across <= width && surroundings.all(is_clear)
        };
        while !fits([index % width, index / width]) {
            index += 1;
        }
        let cell = [index % width, index / width];
        lone_rooms.extend((cluster.cells.len() == 1 && !page.cells.is_empty()).then_some(cell));
        page.merge(cluster, minus(cell, corner));
    }
    page
}
