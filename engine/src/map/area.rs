//! Rooms that compass exits tie together, on a grid where every tie points the right way.
//!
//! A tie asks that one room be in line with another, or at least a step beyond it. A new one
//! pushes rooms east or south until all of them hold, which is how corridors come to stretch.

use std::collections::{BTreeMap, BTreeSet};

use super::compass::{Bearing, Cell, between, minus};

/// Clashes that one new tie may cause before it is given up.
const MOST_REPAIRS: usize = 24;

/// Rooms are known by the order in which they were added.
#[derive(Clone, Default)]
pub struct Area {
    pub cells: Vec<Cell>,
    /// From a room, to a room, and the way that the second lies from the first.
    pub ties: Vec<(usize, usize, Bearing)>,
}

/// On one axis: the second room is at least this far beyond the first.
type Gap = (usize, usize, i32);

impl Area {
    pub fn of_one_room() -> Self {
        Self { cells: vec![[0, 0]], ties: Vec::new() }
    }

    /// This area with one more room, if space can be made for it.
    pub fn with_room(&self, beside: usize, bearing: Bearing) -> Option<Self> {
        let mut area = self.clone();
        area.cells.push(bearing.from(self.cells[beside], 1));
        area.with_tie(beside, self.cells.len(), bearing)
    }

    /// This area with one more tie, unless that contradicts the others.
    pub fn with_tie(&self, from: usize, to: usize, bearing: Bearing) -> Option<Self> {
        let mut area = self.clone();
        area.ties.push((from, to, bearing));
        let mut gaps = [0, 1].map(|axis| area.gaps(axis));
        for (axis, gaps) in gaps.iter().enumerate() {
            for gap in gaps_of((from, to, bearing), axis) {
                area.cells = pushed(&area.cells, gaps, axis, gap)?;
            }
        }
        for _ in 0..MOST_REPAIRS {
            let Some(&(a, b)) = area.clashes(&area.cells).first() else { return Some(area) };
            let ways = [(0, (a, b, 1)), (0, (b, a, 1)), (1, (a, b, 1)), (1, (b, a, 1))];
            let parted = ways.into_iter().filter_map(|(axis, gap)| {
                Some((pushed(&area.cells, &gaps[axis], axis, gap)?, axis, gap))
            });
            let (cells, axis, gap) = parted.min_by_key(|(cells, ..)| area.untidiness(cells))?;
            gaps[axis][gap.0].push(gap);
            area.cells = cells;
        }
        None
    }

    /// Draws in the corridors that pushing left longer than they need be.
    pub fn tighten(&mut self) {
        let mut least = self.untidiness(&self.cells);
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
                            let untidiness = self.untidiness(&cells);
                            if untidiness >= least || !self.clashes(&cells).is_empty() {
                                break;
                            }
                            self.cells = cells;
                            least = untidiness;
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
    pub fn footprint(&self) -> BTreeSet<Cell> {
        let corridors =
            self.ties.iter().flat_map(|&(a, b, _)| between(self.cells[a], self.cells[b]));
        corridors.chain(self.cells.iter().copied()).collect()
    }

    /// By the room that each starts from.
    fn gaps(&self, axis: usize) -> Vec<Vec<Gap>> {
        let mut gaps = vec![Vec::new(); self.cells.len()];
        self.ties.iter().flat_map(|&tie| gaps_of(tie, axis)).for_each(|gap| gaps[gap.0].push(gap));
        gaps
    }

    /// Pairs of rooms to part: they share a cell, or one stands in the other's corridor.
    fn clashes(&self, cells: &[Cell]) -> Vec<(usize, usize)> {
        let mut owners = BTreeMap::new();
        let mut clashes = Vec::new();
        for (room, &cell) in cells.iter().enumerate() {
            clashes.extend(owners.insert(cell, room).map(|other| (other, room)));
        }
        for &(a, b, _) in &self.ties {
            let in_the_way = between(cells[a], cells[b]).filter_map(|cell| owners.get(&cell));
            clashes.extend(in_the_way.map(|&room| (a, room)));
        }
        clashes
    }

    fn untidiness(&self, cells: &[Cell]) -> usize {
        let mut length = 0;
        let mut passed = BTreeSet::new();
        let mut crossings = 0;
        for &(a, b, bearing) in &self.ties {
            let [x, y] = minus(cells[a], cells[b]).map(|span| span.unsigned_abs() as usize);
            length += x + y + if bearing.is_diagonal() { 2 * x.abs_diff(y) } else { 0 };
            crossings += between(cells[a], cells[b]).filter(|&cell| !passed.insert(cell)).count();
        }
        length + 12 * crossings + 16 * self.clashes(cells).len()
    }
}

fn gaps_of((from, to, bearing): (usize, usize, Bearing), axis: usize) -> Vec<Gap> {
    match bearing.0[axis] {
        0 => vec![(from, to, 0), (to, from, 0)],
        1 => vec![(from, to, 1)],
        _ => vec![(to, from, 1)],
    }
}

/// The cells once a new gap holds too. There are none if the push comes round to where it began.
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
