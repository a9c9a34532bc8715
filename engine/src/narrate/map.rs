//! MAP: the room's axis, with a ruler and a legend.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::line::padded;
use super::{Line, Narrator, Style, capitalised};
use crate::dice::round;
use crate::model::{Field, Id, kinds};

const NARROWEST: usize = 12;
const WIDEST: usize = 100;

impl Narrator<'_> {
    pub fn map(&self) -> Vec<Line> {
        let width = self.width.clamp(NARROWEST, WIDEST) - 1;
        let (monsters, items): (Vec<Id>, Vec<Id>) =
            self.by_distance().into_iter().partition(|&id| self.world.is(id, kinds::MONSTER));
        let mut marks = vec![('@', Id::PLAYER)];
        marks.extend(('A'..='Z').zip(monsters.iter().copied()));
        marks.extend(('1'..='9').chain('a'..='z').zip(items.iter().copied()));

        let title = clipped(&text!(self, MapLegend), width);
        let mut rows =
            vec![format!("{}{title}", " ".repeat(width.saturating_sub(title.width()) / 2))];
        rows.extend(self.legend(&marks, width));
        rows.push(String::new());
        let labels: Vec<_> =
            marks.iter().map(|&(mark, id)| (mark.to_string(), self.world.position(id))).collect();
        rows.extend(self.axis(&labels, width, ['|', '-', '+', '|']));

        let mut lines: Vec<Line> =
            rows.iter().map(|row| Line::new(Style::Fixed, row.trim_end())).collect();
        let left_out =
            [monsters.len().saturating_sub(26) as i32, items.len().saturating_sub(35) as i32];
        if left_out != [0, 0] {
            lines.push(Line::plain(text!(self, MapLeftOut, left_out[0], left_out[1])));
        }
        lines
    }

    /// The battlefield to scale, with each combatant's local id at its place.
    pub(super) fn scale(&self, labels: &[(String, i32)]) -> Vec<Line> {
        let rows = self.axis(labels, self.width.clamp(NARROWEST, WIDEST) - 1, ['├', '─', '┼', '┤']);
        rows.iter().map(|row| Line::new(Style::Fixed, row.trim_end())).collect()
    }

    /// The ruler and the labels under it. With `open_space`, they stand between the two side walls.
    fn axis(&self, labels: &[(String, i32)], width: usize, strokes: [char; 4]) -> Vec<String> {
        let room = self.world.here();
        let length = self.world.length_around(Id::PLAYER);
        let column =
            |position: i32| round(position.min(length) * (width as i32 - 1), length) as usize;
        let wall = |side: usize| {
            let is_wall = |at: usize| {
                self.world.side_walls(room, round(at as i32 * length, width as i32 - 1))[side]
            };
            let row: String = (0..width).map(|at| if is_wall(at) { '#' } else { ' ' }).collect();
            (self.world.has_open_space(room) && row.contains('#')).then_some(row)
        };
        let mut strokes = strokes;
        if self.world.has_open_space(room) && !self.world.flag(room, Field::OpenEnds) {
            strokes[0] = '#';
            strokes[3] = '#';
        }
        let marks = stacked(
            labels.iter().map(|(label, position)| (label.as_str(), column(*position))),
            width,
        );
        ruler(length, width, column, strokes)
            .into_iter()
            .chain(wall(0))
            .chain(marks)
            .chain(wall(1))
            .collect()
    }

    /// In two columns if they fit, filled downward.
    fn legend(&self, marks: &[(char, Id)], width: usize) -> Vec<String> {
        let entry = |&(mark, id): &(char, Id)| {
            if id == Id::PLAYER {
                return format!("{mark}={}", clipped(&text!(self, MapPlayer), width - 3));
            }
            let distance = format!(" ({})", self.world.distance(Id::PLAYER, id));
            let name =
                clipped(&capitalised(&self.bare(id)), width.saturating_sub(distance.len() + 3));
            format!("{mark}={name}{distance}")
        };
        let entries: Vec<String> = marks.iter().map(entry).collect();
        let fits_two = entries.iter().all(|entry| entry.width() + 2 <= width / 2);
        let (left, right) =
            entries.split_at(if fits_two { entries.len().div_ceil(2) } else { entries.len() });
        let row = |(place, entry): (usize, &String)| {
            format!(" {}{}", padded(entry, width / 2), right.get(place).map_or("", String::as_str))
        };
        left.iter().enumerate().map(row).collect()
    }
}

/// As much of a text as fits on one line of this width.
pub(super) fn clipped(text: &str, width: usize) -> String {
    let mut text = text.replace(['\n', '\t'], " ");
    while text.width() > width && text.pop().is_some() {}
    text.trim_end().into()
}

/// The numbers and the line under them, with a step of 1, 2 or 5 times a power of ten.
fn ruler(
    length: i32,
    width: usize,
    column: impl Fn(i32) -> usize,
    [start, dash, tick, end_mark]: [char; 4],
) -> [String; 2] {
    let mut steps =
        [1, 10, 100, 1000, 10_000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
    let step = steps.find(|&step| step * width as i32 >= 10 * length).unwrap_or(length);
    let mut numbers = String::new();
    let mut line = vec![dash; width];
    let end = length.to_string();
    for position in (0..length).step_by(step as usize) {
        line[column(position)] = tick;
        let label = position.to_string();
        let left = column(position).saturating_sub(label.len() / 2);
        if left + label.len() + end.len() < width {
            numbers = padded(&numbers, left) + &label;
        }
    }
    line[0] = start;
    line[width - 1] = end_mark;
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
