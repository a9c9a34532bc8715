//! A room drawn to scale: a ruler, the walls, and labels at their positions.

use std::collections::BTreeMap;

use super::line::padded;
use super::{Line, Narrator, Style};
use crate::dice::round;
use crate::view::{Floor, Wall};

const NARROWEST: usize = 12;
const WIDEST: usize = 100;
const WALL: char = '#';

/// The characters of a ruler.
#[derive(Clone, Copy)]
pub struct Strokes {
    start: char,
    line: char,
    tick: char,
    end: char,
}

pub const ASCII_STROKES: Strokes = Strokes { start: '|', line: '-', tick: '+', end: '|' };
pub const BOX_STROKES: Strokes = Strokes { start: '├', line: '─', tick: '┼', end: '┤' };

impl Narrator<'_> {
    /// Returns the columns to draw in. One is left free, since some terminals wrap a line that
    /// fills the last.
    pub(super) fn picture_width(&self) -> usize {
        self.width.clamp(NARROWEST, WIDEST) - 1
    }

    /// The ruler, and under it each label at its position, between any side walls.
    pub(super) fn scale(
        &self,
        floor: &Floor,
        labels: &[(String, i32)],
        strokes: Strokes,
    ) -> Vec<Line> {
        let width = self.picture_width();
        let last_column = width as i32 - 1;
        let length = floor.length;
        let column = |position: i32| round(position.min(length) * last_column, length) as usize;
        let wall_row = |is_on_side: fn(&Wall) -> bool| {
            let cell = |column: i32| {
                let position = round(column * length, last_column);
                let covers =
                    |wall: &Wall| is_on_side(wall) && (wall.from..=wall.to).contains(&position);
                if floor.side_walls.iter().any(covers) { WALL } else { ' ' }
            };
            Some((0..=last_column).map(cell).collect::<String>()).filter(|row| row.contains(WALL))
        };
        let strokes =
            if floor.end_walls { Strokes { start: WALL, end: WALL, ..strokes } } else { strokes };
        let labels = labels.iter().map(|(label, position)| (label.as_str(), column(*position)));
        ruler(length, width, column, strokes)
            .into_iter()
            .chain(wall_row(|wall| wall.left))
            .chain(stacked(labels, width))
            .chain(wall_row(|wall| wall.right))
            .map(|row| Line::new(Style::Fixed, row.trim_end()))
            .collect()
    }
}

/// The numbers and the line under them, with a step of 1, 2 or 5 times a power of ten.
fn ruler(
    length: i32,
    width: usize,
    column: impl Fn(i32) -> usize,
    strokes: Strokes,
) -> [String; 2] {
    let mut steps =
        [1, 10, 100, 1000, 10_000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
    let step = steps.find(|&step| step * width as i32 >= 10 * length).unwrap_or(length);
    let mut numbers = String::new();
    let mut line = vec![strokes.line; width];
    let end = length.to_string();
    for position in (0..length).step_by(step as usize) {
        line[column(position)] = strokes.tick;
        let label = position.to_string();
        let left = column(position).saturating_sub(label.len() / 2);
        if left + label.len() + end.len() < width {
            numbers = padded(&numbers, left) + &label;
        }
    }
    line[0] = strokes.start;
    line[width - 1] = strokes.end;
    [padded(&numbers, width - end.len()) + &end, line.into_iter().collect()]
}

/// Puts each label in the first row where its columns are free.
fn stacked<'l>(labels: impl Iterator<Item = (&'l str, usize)>, width: usize) -> Vec<String> {
    let mut rows: Vec<Vec<char>> = Vec::new();
    // Rows only fill up, so the search for a span of columns resumes where its last one ended.
    let mut last_rows = BTreeMap::new();
    for (label, column) in labels {
        let start = column.min(width.saturating_sub(label.len()));
        let last_row = last_rows.entry((start, label.len())).or_insert(0);
        let is_free =
            |&row: &usize| rows[row][start..].iter().take(label.len()).all(|&cell| cell == ' ');
        let free = (*last_row..rows.len()).find(is_free).unwrap_or(rows.len());
        *last_row = free;
        rows.resize(rows.len().max(free + 1), vec![' '; width]);
        rows[free][start..].iter_mut().zip(label.chars()).for_each(|(cell, letter)| *cell = letter);
    }
    rows.into_iter().map(String::from_iter).collect()
}
