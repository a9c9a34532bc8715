//! Maps, read back with an XML parser and measured.

use std::collections::BTreeMap;

use proptest::prelude::*;
use roxmltree::{Document, Node};
use varn_engine::map;

use crate::support::{files, has, lacks, property_config};

const WAYS: [(&str, [i32; 2]); 8] = [
    ("north", [0, -1]),
    ("south", [0, 1]),
    ("east", [1, 0]),
    ("west", [-1, 0]),
    ("northeast", [1, -1]),
    ("southwest", [-1, 1]),
    ("southeast", [1, 1]),
    ("northwest", [-1, -1]),
];

struct Picture {
    /// By id: the north-west and south-east corners.
    boxes: BTreeMap<String, [[i32; 2]; 2]>,
    /// By id: its classes, then each line in it.
    words: BTreeMap<String, Vec<String>>,
    /// Each line or tag: its tooltip, its points, and the classes of its parts.
    links: Vec<(String, Vec<[i32; 2]>, String)>,
}

fn classes(node: Node<'_, '_>) -> String {
    node.attribute("class").unwrap_or_default().into()
}

fn all_text(node: Node<'_, '_>) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

impl Picture {
    fn of(toml: &str, lua: &str) -> Self {
        let svg = map::svg(&files(toml, lua)).unwrap();
        let document = Document::parse(&svg).unwrap();
        let mut picture =
            Self { boxes: BTreeMap::new(), words: BTreeMap::new(), links: Vec::new() };
        for group in document.descendants() {
            let parts = |name| group.descendants().filter(move |node| node.has_tag_name(name));
            let title = || all_text(parts("title").next().unwrap());
            if classes(group).starts_with("room") {
                let (id, rect) =
                    (title().split(':').next().unwrap().to_owned(), parts("rect").next().unwrap());
                let [x, y, across, down] = ["x", "y", "width", "height"]
                    .map(|name| rect.attribute(name).unwrap().parse::<i32>().unwrap());
                picture.boxes.insert(id.clone(), [[x, y], [x + across, y + down]]);
                picture.words.insert(
                    id,
                    [classes(group)].into_iter().chain(parts("text").map(all_text)).collect(),
                );
            } else if classes(group) == "link" {
                let points = parts("polyline").next().unwrap().attribute("points").unwrap();
                let numbers: Vec<i32> =
                    points.split([' ', ',']).map(|it| it.parse().unwrap()).collect();
                let classes: Vec<String> = group.descendants().map(classes).collect();
                picture.links.push((title(), numbers.as_chunks().0.to_vec(), classes.join(" ")));
            }
        }
        picture
    }

    /// The sign of the way from the middle of one room to that of another.
    fn bearing(&self, from: &str, to: &str) -> [i32; 2] {
        let [from, to] = [from, to].map(|id| self.boxes[id]);
        [0, 1].map(|axis| (to[0][axis] + to[1][axis] - from[0][axis] - from[1][axis]).signum())
    }

    fn parts_of(&self, exit: &str) -> &str {
        &self
            .links
            .iter()
            .find(|link| link.0.contains(exit))
            .unwrap_or_else(|| panic!("no {exit}"))
            .2
    }

    fn tags(&self) -> usize {
        self.links.iter().filter(|link| link.2.contains("tag")).count()
    }

    #[track_caller]
    fn assert_tidy(&self) {
        let boxes: Vec<_> = self.boxes.iter().collect();
        for (place, (id, a)) in boxes.iter().enumerate() {
            for (other, b) in &boxes[..place] {
                assert!(
                    (0..2).any(|it| a[1][it] < b[0][it] || b[1][it] < a[0][it]),
                    "{id} is on {other}"
                );
            }
        }
        for (title, points, _) in &self.links {
            let along = |leg: &[[i32; 2]], step: i32| {
                [0, 1].map(|it| leg[0][it] + (leg[1][it] - leg[0][it]) * step / 24)
            };
            for point in points.windows(2).flat_map(|leg| (0..24).map(move |step| along(leg, step)))
            {
                let covers = |[a, b]: &[[i32; 2]; 2]| {
                    (0..2).all(|it| a[it] < point[it] && point[it] < b[it])
                };
                assert!(!self.boxes.values().any(covers), "{title} runs under a room");
            }
        }
    }
}

/// Rooms with an exit each way for every `(from, way, to)`.
fn joined(passages: &[(String, usize, String)]) -> String {
    let both = |(from, way, to): &(String, usize, String)| {
        format!(
            "room.{from}.exits.{} = '{to}'\nroom.{to}.exits.{} = '{from}'\n",
            WAYS[*way].0,
            WAYS[way ^ 1].0
        )
    };
    passages.iter().map(both).collect()
}

#[track_caller]
fn assert_true_to_the_compass(passages: &[(String, usize, String)]) {
    let picture = Picture::of(&joined(passages), "");
    for (from, way, to) in passages {
        assert_eq!(picture.bearing(from, to), WAYS[*way].1, "{from} to {to}");
    }
    assert_eq!((picture.links.len(), picture.tags()), (passages.len(), 0));
    picture.assert_tidy();
}

/// A walk such as "a north b east c".
fn walk(text: &str) -> Vec<(String, usize, String)> {
    let words: Vec<&str> = text.split(' ').collect();
    let way = |name| WAYS.iter().position(|way| way.0 == name).unwrap();
    words.windows(3).step_by(2).map(|it| (it[0].into(), way(it[1]), it[2].into())).collect()
}

#[test]
fn each_room_lies_where_its_exit_points() {
    assert_true_to_the_compass(
        &(0..8).map(|way| ("hub".into(), way, format!("r{way}"))).collect::<Vec<_>>(),
    );
}

#[test]
fn corridors_stretch_to_close_a_loop_and_to_part_rooms_that_would_share_a_place() {
    assert_true_to_the_compass(&walk("a east b east c east d south e west f north a"));
    assert_true_to_the_compass(&walk("a north b east c south d west e"));
}

#[test]
fn three_hundred_rooms_with_gaps_and_loops_are_all_true_to_the_compass() {
    let name = |x, y| format!("r{x}_{y}");
    let mut passages = Vec::new();
    for (x, y) in (0..20).flat_map(|x| (0..15).map(move |y| (x, y))) {
        passages.extend(
            (x < 19 && (y == 0 || (x + 2 * y) % 3 == 0)).then(|| (name(x, y), 2, name(x + 1, y))),
        );
        passages.extend((y < 14).then(|| (name(x, y), 1, name(x, y + 1))));
    }
    assert_true_to_the_compass(&passages);
}

#[test]
fn it_shows_the_start_the_dark_doors_stairs_ways_out_and_who_is_there() {
    let toml = r#"
        start = "hall"
        room.crypt = { dark = true, exits.south = { to = "hall", door = "slab" } }
        room.hall.exits = { north = { to = "crypt", door = "slab" }, up = "loft", south = "@exit", west.message = "No." }
        item.slab = { key = "bone", hidden = true }
        item.bone = {}
        item.ropes = { location = "hall", captive = "monk" }
        monster.monk = { hardiness = 5, agility = 5, friendliness = "friend" }
        monster.rat = { location = "crypt", hardiness = 1, agility = 5, count = 3 }
    "#;
    let picture = Picture::of(toml, "room 'loft' { name = 'Hay loft', exits = { down = 'hall' } }");
    assert_eq!(picture.words["crypt"], ["room dark", "1 crypt", "crypt", "▲ rat ×3"]);
    assert_eq!(picture.words["hall"], ["room start", "2 hall", "hall", "♥ monk (captive)"]);
    has(
        picture.parts_of("hall, north: crypt (slab: locked, hidden, opened by bone)"),
        "door locked",
    );
    has(picture.parts_of("hall, north"), "door hidden");
    has(picture.parts_of("hall, up: loft\nloft, down: hall"), "line other");
    has(picture.parts_of("hall, south: @exit"), "tag win");
    has(picture.parts_of("hall, west: nowhere"), "tag nowhere");
    assert_eq!(picture.bearing("hall", "loft")[1], -1, "up is toward the top of the page");
}

#[test]
fn an_authors_text_stays_text() {
    let toml = r#"
        title = "</title><script>&"
        room.hall = { name = "<b>\"&amp;\\N\u001b[2J\uffff", exits."<i>" = "den" }
        room.den = {}
    "#;
    let svg = map::svg(&files(toml, "")).unwrap();
    let dot = map::dot(&files(toml, "")).unwrap();
    let document = Document::parse(&svg).unwrap();
    assert!(
        !document.descendants().any(|node| ["script", "b", "i"].contains(&node.tag_name().name()))
    );
    has(&all_text(document.root()), r#"<b>"&amp;\N [2J"#);
    has(&dot, r#"[label="<b>\"&amp;amp;\\N [2J""#);
    lacks(&(svg + &dot), "\u{1b}");
}

#[test]
fn dot_has_a_node_for_each_room_and_one_edge_for_a_way_and_its_way_back() {
    let toml = r#"
        room.hall.exits = { north = { to = "den", door = "gate" }, down = "den" }
        room.den = { dark = true, exits.south = { to = "hall", door = "gate" } }
        item.gate = {}
        monster.rat = { location = "den", hardiness = 1, agility = 5 }
    "#;
    let dot = map::dot(&files(toml, "")).unwrap();
    has(&dot, r#""den" [label="den\n▲ rat", style=filled"#);
    has(
        &dot,
        r#""hall" -> "den" [taillabel="north", headlabel="south", dir=both, label="gate: shut"];"#,
    );
    has(&dot, r#""hall" -> "den" [taillabel="down"];"#);
    assert_eq!(dot.matches("->").count(), 2);
}

proptest! {
    #![proptest_config(property_config(64))]

    #[test]
    fn any_maze_is_drawn_tidily_with_every_exit_shown(
        exits in prop::collection::vec((0..14, 0..12usize, 0..14, any::<bool>()), 0..60),
    ) {
        let name = |way: usize| WAYS.map(|way| way.0).into_iter().chain(["up", "down", "in", "out"]).nth(way).unwrap();
        let mut maze = BTreeMap::new();
        for (from, way, to, has_way_back) in exits {
            maze.insert((from, name(way)), to);
            maze.extend(has_way_back.then_some(((to, name(way ^ 1)), from)));
        }
        let rooms = (0..14).map(|room| format!("room.r{room}.length = 5\n"));
        let ways = maze.iter().map(|((from, way), to)| format!("room.r{from}.exits.{way} = 'r{to}'\n"));
        let picture = Picture::of(&rooms.chain(ways).collect::<String>(), "");
        prop_assert_eq!(picture.boxes.len(), 14);
        picture.assert_tidy();
        for ((from, way), to) in maze {
            let tooltips = picture.links.iter().flat_map(|link| link.0.lines());
            let drawn = tooltips.filter(|line| *line == format!("r{from}, {way}: r{to}")).count();
            let rows = picture.words[&format!("r{from}")].iter();
            let written = rows.filter(|row| **row == format!("{way} → {}", to + 1)).count();
            prop_assert_eq!(drawn + written, 1, "r{} {}", from, way);
        }
    }
}
