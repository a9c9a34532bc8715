//! Lays out rooms that are joined by compass exits on a grid, so that every exit points the right
//! way.
//!
//! Each exit is a constraint: on each axis, one room is level with the other or at least one cell
//! beyond it.
//! Adding a constraint pushes rooms east or south until all hold, which lengthens corridors.

use std::collections::{BTreeMap, BTreeSet};

use super::compass::{Bearing, Cell, between, minus};

/// How many overlaps one new constraint may cause before it is dropped.
const MAX_SEPARATIONS: usize = 24;

/// A group of rooms laid out together. Rooms are numbered in the order in which they were added.
#[derive(Clone, Default)]
pub struct Area {
    pub cells: Vec<Cell>,
    /// Two rooms, and the direction from the first to the second.
    pub constraints: Vec<(usize, usize, Bearing)>,
}

/// On one axis: the second room is at least this far beyond the first.
type Gap = (usize, usize, i32);

impl Area {
    pub fn of_one_room() -> Self {
        Self { cells: vec![[0, 0]], constraints: Vec::new() }
    }

    /// This area with one more room, if space can be made for it.
    pub fn with_room(&self, beside: usize, bearing: Bearing) -> Option<Self> {
        let mut area = self.clone();
        area.cells.push(bearing.from(self.cells[beside], 1));
        area.with_constraint(beside, self.cells.len(), bearing)
    }

    /// This area with one more constraint, unless that contradicts the others.
    pub fn with_constraint(&self, from: usize, to: usize, bearing: Bearing) -> Option<Self> {
        let mut area = self.clone();
        area.constraints.push((from, to, bearing));
        let mut gaps = [0, 1].map(|axis| area.gaps(axis));
        for (axis, gaps) in gaps.iter().enumerate() {
            for gap in gaps_of((from, to, bearing), axis) {
                area.cells = pushed(&area.cells, gaps, axis, gap)?;
            }
        }
        for _ in 0..MAX_SEPARATIONS {
            let Some(&(a, b)) = area.overlaps(&area.cells).first() else { return Some(area) };
            let options = [(0, (a, b, 1)), (0, (b, a, 1)), (1, (a, b, 1)), (1, (b, a, 1))];
            let separated = options.into_iter().filter_map(|(axis, gap)| {
                Some((pushed(&area.cells, &gaps[axis], axis, gap)?, axis, gap))
            });
            let (cells, axis, gap) = separated.min_by_key(|(cells, ..)| area.cost(cells))?;
            gaps[axis][gap.0].push(gap);
            area.cells = cells;
        }
        None
    }

    /// Shortens the corridors that pushing left longer than necessary.
    pub fn tighten(&mut self) {
        let mut least = self.cost(&self.cells);
        let gaps = [0, 1].map(|axis| self.gaps(axis).concat());
        loop {
            let before = least;
            for (axis, gaps) in gaps.iter().enumerate() {
                for &(near, far, _) in gaps {
                    for (room, step, is_rigid) in
                        [(near, 1, true), (far, -1, true), (near, 1, false), (far, -1, false)]
                    {
                        while self.cells[far][axis] - self.cells[near][axis] > 1 {
                            let cells = nudged(&self.cells, gaps, axis, (room, step), is_rigid);
                            let cost = self.cost(&cells);
                            if cost >= least || !self.overlaps(&cells).is_empty() {
                                break;
                            }
                            self.cells = cells;
                            least = cost;
                        }
                    }
                }
            }
            if least == before {
                return;
            }
        }
    }

    /// The cells that rooms and corridors take up.
    pub fn occupied_cells(&self) -> BTreeSet<Cell> {
        let corridors =
            self.constraints.iter().flat_map(|&(a, b, _)| between(self.cells[a], self.cells[b]));
        corridors.chain(self.cells.iter().copied()).collect()
    }

    /// The gaps that the constraints require on one axis, indexed by their first room.
    fn gaps(&self, axis: usize) -> Vec<Vec<Gap>> {
        let mut gaps = vec![Vec::new(); self.cells.len()];
        self.constraints
            .iter()
            .flat_map(|&constraint| gaps_of(constraint, axis))
            .for_each(|gap| gaps[gap.0].push(gap));
        gaps
    }

    /// Pairs of rooms that must be separated: they share a cell, or one is in the other's corridor.
    fn overlaps(&self, cells: &[Cell]) -> Vec<(usize, usize)> {
        let mut owners = BTreeMap::new();
        let mut overlaps = Vec::new();
        for (room, &cell) in cells.iter().enumerate() {
            overlaps.extend(owners.insert(cell, room).map(|other| (other, room)));
        }
        for &(a, b, _) in &self.constraints {
            let in_the_way = between(cells[a], cells[b]).filter_map(|cell| owners.get(&cell));
            overlaps.extend(in_the_way.map(|&room| (a, room)));
        }
        overlaps
    }

    /// What the layout minimises: the length of corridors, plus penalties for crossings and
    /// overlaps.
    fn cost(&self, cells: &[Cell]) -> usize {
        let mut length = 0;
        let mut passed = BTreeSet::new();
        let mut crossings = 0;
        for &(a, b, bearing) in &self.constraints {
            let [x, y] = minus(cells[a], cells[b]).map(|span| span.unsigned_abs() as usize);
            length += x + y + if bearing.is_diagonal() { 2 * x.abs_diff(y) } else { 0 };
            crossings += between(cells[a], cells[b]).filter(|&cell| !passed.insert(cell)).count();
        }
        length + 12 * crossings + 16 * self.overlaps(cells).len()
    }
}

fn gaps_of((from, to, bearing): (usize, usize, Bearing), axis: usize) -> Vec<Gap> {
    match bearing.0[axis] {
        0 => vec![(from, to, 0), (to, from, 0)],
        1 => vec![(from, to, 1)],
        _ => vec![(to, from, 1)],
    }
}

/// Pushes rooms until the `new` gap holds too. Returns `None` if the gaps form a cycle that cannot
/// hold.
fn pushed(cells: &[Cell], gaps: &[Vec<Gap>], axis: usize, new: Gap) -> Option<Vec<Cell>> {
    let mut cells = cells.to_vec();
    let mut pending = std::collections::VecDeque::from([new]);
    while let Some((near, far, least)) = pending.pop_front() {
        if cells[far][axis] < cells[near][axis] + least {
            if far == new.0 {
                return None;
            }
            cells[far][axis] = cells[near][axis] + least;
            pending.extend(&gaps[far]);
        }
    }
    Some(cells)
}

/// Moves a room one step, with those that it must push. If rigid, it also pulls those that touch it.
fn nudged(
    cells: &[Cell],
    gaps: &[Gap],
    axis: usize,
    (room, step): (usize, i32),
    is_rigid: bool,
) -> Vec<Cell> {
    let mut followers = vec![Vec::new(); cells.len()];
    for &(near, far, least) in gaps {
        if cells[far][axis] - cells[near][axis] == least {
            let (pusher, pushed) = if step > 0 { (near, far) } else { (far, near) };
            followers[pusher].push(pushed);
            followers[pushed].extend(is_rigid.then_some(pusher));
        }
    }
    let mut moved = cells.to_vec();
    let mut pending = vec![room];
    while let Some(room) = pending.pop() {
        if moved[room] == cells[room] {
            moved[room][axis] += step;
            pending.extend(&followers[room]);
        }
    }
    moved
}
