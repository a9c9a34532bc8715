//! The eight compass directions, as steps on the map's grid.

/// A column and a row. Rows grow southward.
pub type Cell = [i32; 2];

/// One step on the grid, and the side or corner of a room at which an exit that way is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bearing(pub Cell);

const NAMED: [(&str, Cell); 8] = [
    ("east", [1, 0]),
    ("west", [-1, 0]),
    ("north", [0, -1]),
    ("south", [0, 1]),
    ("northeast", [1, -1]),
    ("southwest", [-1, 1]),
    ("southeast", [1, 1]),
    ("northwest", [-1, -1]),
];

impl Bearing {
    pub fn all() -> [Self; 8] {
        NAMED.map(|(_, step)| Self(step))
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|(own, _)| *own == name).map(|&(_, step)| Self(step))
    }

    /// The general direction of a displacement, unless it is none.
    pub fn along(displacement: Cell) -> Option<Self> {
        (displacement != [0, 0]).then(|| Self(displacement.map(i32::signum)))
    }

    pub fn opposite(self) -> Self {
        Self(self.0.map(|step| -step))
    }

    pub fn is_diagonal(self) -> bool {
        !self.0.contains(&0)
    }

    pub fn from(self, cell: Cell, steps: i32) -> Cell {
        [0, 1].map(|axis| cell[axis] + steps * self.0[axis])
    }

    /// The dot product with a displacement, times 100. A diagonal is scaled to unit length, by
    /// 0.71.
    pub fn alignment(self, [x, y]: Cell) -> i32 {
        (self.0[0] * x + self.0[1] * y) * if self.is_diagonal() { 71 } else { 100 }
    }
}

pub fn minus(a: Cell, b: Cell) -> Cell {
    [a[0] - b[0], a[1] - b[1]]
}

/// The cells that a straight or exactly diagonal line passes between two others.
pub fn between(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    let [x, y] = minus(b, a);
    let length = if x == 0 || y == 0 || x.abs() == y.abs() { x.abs().max(y.abs()) } else { 0 };
    (1..length).map(move |steps| Bearing([x.signum(), y.signum()]).from(a, steps))
}
