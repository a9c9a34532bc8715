//! Drawing in SVG: two axes, and the marks that go between them.

use super::escaped;

const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 250.0;
const RIGHT: f64 = WIDTH - 22.0;
const TOP: f64 = 10.0;
const LONGEST_LABEL: usize = 20;
/// The style sheet has this many colours.
pub const COLOURS: usize = 8;

/// An x and a y.
type Point = (f64, f64);

pub struct Axis {
    least: f64,
    most: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From 0 to a round number that is at least `most`.
    pub fn up_to(most: f64, unit: &str) -> Self {
        let step = round_step(most.max(1.0) / 5.0);
        let steps = (most.max(1.0) / step).ceil();
        let tick = |count| {
            (
                f64::from(count) * step,
                format!("{}{unit}", (f64::from(count) * step * 10.0).round() / 10.0),
            )
        };
        Self { least: 0.0, most: steps * step, ticks: (0..=steps as u32).map(tick).collect() }
    }

    /// Whole numbers, with half a place to spare at each end.
    pub fn counting(first: i32, last: i32) -> Self {
        let step = round_step(f64::from(last - first) / 10.0).max(1.0) as i32;
        let ticks =
            (first..=last).filter(|at| at % step == 0).map(|at| (f64::from(at), at.to_string()));
        Self { least: f64::from(first) - 0.5, most: f64::from(last) + 0.5, ticks: ticks.collect() }
    }

    /// A place for each name, from 0, with at most `most_labels` of them written.
    pub fn named(names: &[&str], most_labels: usize) -> Self {
        let short = |name: &str| match name.chars().count() {
            ..=LONGEST_LABEL => name.to_owned(),
            _ => name.chars().take(LONGEST_LABEL - 1).chain(['…']).collect(),
        };
        let ticks = (0..).zip(names).step_by(names.len().div_ceil(most_labels).max(1));
        let ticks = ticks.map(|(place, name)| (f64::from(place), short(name))).collect();
        Self { least: -0.5, most: names.len() as f64 - 0.5, ticks }
    }

    /// Numbers where they fall, from the least to the most.
    pub fn spanning(least: f64, most: f64) -> Self {
        let step = round_step((most - least) / 8.0);
        let ticks = ((least / step).ceil() as i64..=(most / step).floor() as i64)
            .map(|count| count as f64 * step);
        let ticks = ticks.map(|at| (at, ((at * 1e4).round() / 1e4).to_string()));
        let spare = (most - least) / 30.0;
        Self { least: least - spare, most: most + spare, ticks: ticks.collect() }
    }

    pub fn reversed(self) -> Self {
        Self { least: self.most, most: self.least, ..self }
    }

    fn share(&self, value: f64) -> f64 {
        ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
    }
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let powers = std::iter::successors(Some(1_u64), |power| power.checked_mul(10));
    let steps = powers.flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * power as f64 / 100.0));
    steps.into_iter().find(|&step| step >= least).unwrap_or(least)
}

pub struct Plot {
    x: Axis,
    y: Axis,
    left: f64,
    height: f64,
    /// The SVG drawn under the grid lines.
    bands: String,
    /// The SVG drawn over them.
    marks: String,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        let longest = y.ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        let left = 14.0 + 7.0 * longest as f64;
        Self { x, y, left, height: HEIGHT, bands: String::new(), marks: String::new() }
    }

    /// As tall as this many rows of text need.
    pub fn with_rows(self, rows: usize) -> Self {
        Self { height: 50.0 + 26.0 * rows as f64, ..self }
    }

    fn bottom(&self) -> f64 {
        self.height - 40.0
    }

    /// From the units of the axes to those of the picture.
    fn at(&self, point: Point) -> Point {
        let (x, y) = point;
        (
            self.left + (RIGHT - self.left) * self.x.share(x),
            self.bottom() - (self.bottom() - TOP) * self.y.share(y),
        )
    }

    fn rectangle(&self, class: &str, from: Point, to: Point, tip: &str) -> String {
        let (x1, y1) = self.at(from);
        let (x2, y2) = self.at(to);
        let x = x1.min(x2);
        let y = y1.min(y2);
        let width = (x2 - x1).abs();
        let height = (y2 - y1).abs();
        format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}"><title>{}</title></rect>"#,
            escaped(tip)
        )
    }

    /// Shades the rectangle between two corners.
    pub fn band(&mut self, from: Point, to: Point, tip: &str) {
        self.bands += &self.rectangle("band", from, to, tip);
    }

    pub fn bar(&mut self, colour: usize, from: Point, to: Point, tip: &str) {
        if from.0 != to.0 && from.1 != to.1 {
            self.marks += &self.rectangle(&format!("mark s{}", colour % COLOURS), from, to, tip);
        }
    }

    pub fn whisker(&mut self, from: Point, to: Point) {
        self.marks += &segment("whisker", self.at(from), self.at(to));
    }

    pub fn dot(&mut self, colour: usize, point: Point, tip: &str) {
        let (x, y) = self.at(point);
        let colour = colour % COLOURS;
        let tip = escaped(tip);
        self.marks += &format!(
            r#"<circle class="mark s{colour}" cx="{x:.1}" cy="{y:.1}" r="3"><title>{tip}</title></circle>"#
        );
    }

    pub fn line(&mut self, colour: usize, points: impl IntoIterator<Item = Point>) {
        let points: String = points
            .into_iter()
            .map(|point| self.at(point))
            .map(|(x, y)| format!("{x:.1},{y:.1} "))
            .collect();
        self.marks +=
            &format!(r#"<polyline class="line s{}" points="{points}"/>"#, colour % COLOURS);
    }

    pub fn finish(self, description: &str, x_title: &str) -> String {
        let bottom = self.bottom();
        let mut frame = String::new();
        for (value, label) in &self.y.ticks {
            let (_, y) = self.at((0.0, *value));
            frame += &segment("rule", (self.left, y), (RIGHT, y));
            frame += &text("end", (self.left - 6.0, y + 4.0), label);
        }
        for (value, label) in &self.x.ticks {
            let (x, _) = self.at((*value, 0.0));
            frame += &segment("rule", (x, bottom), (x, bottom + 4.0));
            frame += &text("middle", (x, bottom + 17.0), label);
        }
        frame += &text("middle", (f64::midpoint(self.left, RIGHT), self.height - 5.0), x_title);
        format!(
            r#"<svg viewBox="0 0 {WIDTH} {}" role="img" aria-label="{}">{}{frame}{}</svg>"#,
            self.height,
            escaped(description),
            self.bands,
            self.marks
        )
    }
}

fn segment(class: &str, from: Point, to: Point) -> String {
    let (x1, y1) = from;
    let (x2, y2) = to;
    format!(r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)
}

fn text(anchor: &str, at: Point, words: &str) -> String {
    let (x, y) = at;
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(words))
}
