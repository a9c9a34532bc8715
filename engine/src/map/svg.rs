//! The map as an SVG document.

use super::compass::minus;
use super::drawing::{Drawing, Line, Point, RoomBox, Tag};
use super::graph::{Door, DoorState, ExitInfo, Monster, RoomGraph, Target};
use super::room_text::{self, LINE_HEIGHT, PADDING};
use crate::model::Side;

const MIN_WIDTH: i32 = 660;
const HEADER: i32 = 84;
const MARGIN: i32 = 24;

const STYLE: &str = "\
text{font:12px Helvetica,Arial,'Liberation Sans',sans-serif;fill:#1c2430}
.title{font-size:20px;font-weight:bold}.name{font-weight:bold}
.id{font-size:11px;fill:#566173}.number{font-weight:bold;fill:#1d4f9e}.way{fill:#1d4f9e}
.enemy{fill:#b3261e}.friend{fill:#176b35}.neutral{fill:#566173}.chance{fill:#8a5a00}
.box{fill:#f7f4ec;stroke:#566173}.start .box{stroke:#1d63d1;stroke-width:4}
.dark .box{fill:#2b3140}.dark text{fill:#f2f4f8}.dark .id,.dark .neutral{fill:#c3cad6}
.dark .enemy{fill:#ffa59c}.dark .friend{fill:#8fe0a8}.dark .chance{fill:#ffd479}
.dark .number,.dark .way{fill:#a9c9ff}.room:target .box{stroke:#f08c00;stroke-width:8}
.line{fill:none;stroke:#566173;stroke-width:2;stroke-linejoin:round}.other{stroke-dasharray:5 4}
.link:hover .line{stroke:#f08c00;stroke-width:4}
.label,.tag text{font-size:11px;text-anchor:middle}
.label{stroke:#fff;stroke-width:4;stroke-linejoin:round;paint-order:stroke}
.tag rect{fill:#e3edfc;stroke:#1d4f9e}.win rect{fill:#176b35;stroke:none}.win text{fill:#fff}
.nowhere rect{fill:#fff;stroke:#8993a3}
.door{stroke:#1c2430;stroke-width:1.5}.open{fill:#fff}.shut{fill:#b98a4e}.locked{fill:#c62828}
";

pub fn draw(graph: &RoomGraph) -> String {
    let drawing = Drawing::of(graph);
    let width = drawing.size[0].max(MIN_WIDTH);
    let height = drawing.size[1] + HEADER;
    let title = escaped(&room_text::clipped(&graph.title, width / 2));
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{}</title>
<style>
{STYLE}</style>
<marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="12" markerHeight="12" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z" fill="#566173"/></marker>
<rect width="{width}" height="{height}" fill="#fff"/>
<text class="title" x="{MARGIN}" y="34">{title}</text>
{}<g transform="translate({} {HEADER})">
"##,
        escaped(&graph.title),
        legend(),
        (width - drawing.size[0]) / 2,
    );
    svg.extend(drawing.lines.iter().map(|own| line(graph, own)));
    svg.extend(drawing.boxes.iter().enumerate().map(|(index, own)| room(graph, index, own)));
    svg.extend(drawing.tags.iter().map(|own| tag(graph, &drawing.boxes[own.from], own)));
    svg + "</g>\n</svg>\n"
}

fn room(
    graph: &RoomGraph,
    index: usize,
    RoomBox { corner: [x, y], size, rows }: &RoomBox,
) -> String {
    let room = &graph.rooms[index];
    let marks = [(room.is_dark, " dark"), (index == graph.start, " start")];
    let classes: String = marks.into_iter().filter_map(|(is, class)| is.then_some(class)).collect();
    let monsters = room.monsters.iter().map(|monster| format!("\n{}", monster.label()));
    let tooltip = format!("{}: {}{}", room.id, room.name, monsters.collect::<String>());
    let mut svg = format!(
        r#"<g class="room{classes}" id="room-{}"><title>{}</title><rect class="box" x="{x}" y="{y}" width="{}" height="{}" rx="4"/>"#,
        index + 1,
        escaped(&tooltip),
        size[0],
        size[1],
    );
    for (number, row) in (1..).zip(rows) {
        let words = match row.text.split_once(' ').filter(|_| number == 1) {
            Some((own, id)) => format!(r#"<tspan class="number">{own}</tspan> {}"#, escaped(id)),
            None => escaped(&row.text),
        };
        let at = [x + PADDING, y + number * LINE_HEIGHT + 2];
        svg += &linked(row.target, text(row.class, at, &words));
    }
    svg + "</g>\n"
}

fn line(graph: &RoomGraph, Line { link, points, ports }: &Line<'_>) -> String {
    let exits = link.exits();
    let is_compass = exits.iter().flatten().all(|way| way.bearing.is_some());
    let mut tooltip = describe(graph, link.from, &link.out, link.to);
    if let (Some(back), Some([from, to])) = (&link.back, link.rooms()) {
        tooltip += &format!("\n{}", describe(graph, to, back, Target::Room(from)));
    }
    let mut svg = format!(r#"<g class="link"><title>{}</title>"#, escaped(&tooltip));
    svg += &polyline(points, is_compass, link.back.is_none());
    let ends = [[points[0], points[1]], [points[points.len() - 1], points[points.len() - 2]]];
    let doors = exits.map(|way| way.and_then(|way| way.door.as_ref()));
    for end in [0, 1] {
        if let Some(way) = exits[end].filter(|way| way.bearing.is_none()) {
            let words = room_text::clipped(&way.name, 92);
            let [x, y] = ends[end][0];
            // The two ends' labels go on opposite sides of a level line.
            let at = match ports[end].0 {
                [step, 0] => [x + step * (6 + room_text::width_of(&words) / 2), y + 4 - 13 * step],
                [across, down] => [x + across * 20, y + 4 + down * 13],
            };
            svg += &text("label", at, &escaped(&words));
        }
        if doors[0] != doors[1] && doors[1 - end].is_some() {
            svg.extend(doors[end].map(|own| door(own, along(ends[end], 20))));
        }
    }
    if doors[0] == doors[1] || doors.contains(&None) {
        let a = points[(points.len() - 1) / 2];
        let b = points[points.len() / 2];
        svg.extend(
            doors[0].or(doors[1]).map(|own| door(own, [0, 1].map(|it| (a[it] + b[it]) / 2))),
        );
    }
    svg + "</g>\n"
}

fn tag(graph: &RoomGraph, room: &RoomBox, &Tag { from, to, way, port }: &Tag<'_>) -> String {
    let (class, words, target) = match to {
        Target::Room(to) => ("tag", (to + 1).to_string(), Some(to)),
        Target::Win => ("tag win", "win".into(), None),
        Target::Nowhere => ("tag nowhere", "×".into(), None),
    };
    let edge = room.port(port);
    let middle = [edge[0] + port.0[0] * 25, edge[1] + port.0[1] * 22];
    let mut svg = format!("<title>{}</title>", escaped(&describe(graph, from, way, to)));
    svg += &polyline(&[edge, middle], true, false);
    svg += &pill(class, middle, &words);
    svg.extend(way.door.as_ref().map(|own| door(own, port.from(edge, 4))));
    linked(target, format!(r#"<g class="link">{svg}</g>"#)) + "\n"
}

fn describe(graph: &RoomGraph, from: usize, way: &ExitInfo, to: Target) -> String {
    let leads = match to {
        Target::Room(to) => &graph.rooms[to].id,
        Target::Win => "@exit",
        Target::Nowhere => "nowhere",
    };
    let door = way.door.as_ref().map(|door| format!(" ({})", door.description));
    format!("{}, {}: {leads}{}", graph.rooms[from].id, way.name, door.unwrap_or_default())
}

fn legend() -> String {
    let sample = |state, is_hidden| Door { description: String::new(), state, is_hidden };
    let room = |class| {
        format!(
            r#"<g class="{class}"><rect class="box" x="-10" y="-6" width="20" height="12"/></g>"#
        )
    };
    let sides = [Some(Side::Enemy), Some(Side::Neutral), Some(Side::Friend), None];
    let [enemy, neutral, friend, chance] = sides
        .map(|side| text(room_text::side_class(side), [0, 4], &Monster::sign(side).to_string()));
    let rows = [
        vec![
            (room("start"), "start"),
            (room("dark"), "dark"),
            (polyline(&[[-12, 0], [12, 0]], true, true), "one way"),
            (polyline(&[[-12, 0], [12, 0]], false, false), "up, down, other"),
            (pill("tag", [0, 0], "7"), "to room 7"),
            (pill("tag nowhere", [0, 0], "×"), "to nowhere"),
        ],
        vec![
            (door(&sample(DoorState::Open, false), [4, 0]), "open"),
            (door(&sample(DoorState::Shut, false), [4, 0]), "shut"),
            (door(&sample(DoorState::Locked, false), [4, 0]), "locked"),
            (door(&sample(DoorState::Shut, true), [2, 0]), "hidden"),
            (enemy, "enemy"),
            (neutral, "neutral"),
            (friend, "friend"),
            (chance, "rolled"),
        ],
    ];
    let mut svg = String::new();
    for (y, row) in [58, 80].into_iter().zip(rows) {
        let mut x = MARGIN + 10;
        for (sign, meaning) in row {
            let words = text("neutral", [16, 4], meaning);
            svg += &format!("<g transform=\"translate({x} {y})\">{sign}{words}</g>\n");
            x += room_text::width_of(meaning) + 36;
        }
    }
    svg
}

/// A square. A lock adds a keyhole, and a hidden door has a dotted ring.
fn door(door: &Door, [x, y]: Point) -> String {
    let state = door.state.name();
    let left = x - 6;
    let top = y - 6;
    let mut svg =
        format!(r#"<rect class="door {state}" x="{left}" y="{top}" width="12" height="12"/>"#);
    if door.state == DoorState::Locked {
        svg += &format!(r##"<circle cx="{x}" cy="{y}" r="2.5" fill="#fff"/>"##);
    }
    if door.is_hidden {
        svg += &format!(
            r#"<circle class="door hidden" cx="{x}" cy="{y}" r="11" fill="none" stroke-dasharray="2 2"/>"#
        );
    }
    svg
}

fn pill(class: &str, [x, y]: Point, words: &str) -> String {
    let width = (room_text::width_of(words) + 8).max(18);
    let left = x - width / 2;
    let top = y - 8;
    let base = y + 4;
    format!(
        r#"<g class="{class}"><rect x="{left}" y="{top}" width="{width}" height="16" rx="8"/><text x="{x}" y="{base}">{words}</text></g>"#
    )
}

fn polyline(points: &[Point], is_compass: bool, has_arrow: bool) -> String {
    let points: Vec<String> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
    let class = if is_compass { "line" } else { "line other" };
    let arrow = if has_arrow { r#" marker-end="url(#arrow)""# } else { "" };
    format!(r#"<polyline class="{class}" points="{}"{arrow}/>"#, points.join(" "))
}

fn text(class: &str, [x, y]: Point, markup: &str) -> String {
    format!(r#"<text class="{class}" x="{x}" y="{y}">{markup}</text>"#)
}

fn linked(room: Option<usize>, markup: String) -> String {
    room.map_or(markup.clone(), |room| format!(r##"<a href="#room-{}">{markup}</a>"##, room + 1))
}

/// About `distance` from the start of a segment.
fn along([from, to]: [Point; 2], distance: i32) -> Point {
    let span = minus(to, from);
    let length = span[0].abs().max(span[1].abs()).max(1);
    [0, 1].map(|axis| from[axis] + span[axis] * distance.min(length) / length)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
