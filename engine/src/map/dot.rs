//! The map in Graphviz's dot language.

use super::graph::{DoorState, Link, Monster, RoomGraph, Target};

pub fn write(graph: &RoomGraph) -> String {
    let mut dot = format!(
        "digraph {{\n  label={};\n  labelloc=t;\n  node [shape=box];\n  edge [fontsize=10];\n",
        quoted([&graph.title])
    );
    for (index, room) in graph.rooms.iter().enumerate() {
        let lines = [room.name.clone()].into_iter().chain(room.monsters.iter().map(Monster::label));
        let mut attributes = format!("label={}", quoted(lines));
        if room.is_dark {
            attributes += ", style=filled, fillcolor=gray20, fontcolor=white";
        }
        if index == graph.start {
            attributes += ", color=blue, penwidth=3";
        }
        dot += &format!("  {} [{attributes}];\n", quoted([&room.id]));
    }
    dot.extend(graph.links.iter().enumerate().map(|(number, link)| edge(graph, number, link)));
    dot + "}\n"
}

fn edge(graph: &RoomGraph, number: usize, link: &Link) -> String {
    let own_node = |name: &str, attributes: &str| {
        let name = quoted([format!("@{name} {number}")]);
        (format!("  {name} [{attributes}];\n"), name)
    };
    let (node, to) = match link.to {
        Target::Room(to) => (String::new(), quoted([&graph.rooms[to].id])),
        Target::Win => own_node("exit", "label=\"win\", shape=doublecircle, color=darkgreen"),
        Target::Nowhere => own_node("nowhere", "label=\"nowhere\", shape=plaintext"),
    };
    let mut attributes = format!("taillabel={}", quoted([&link.out.name]));
    if let Some(back) = &link.back {
        attributes += &format!(", headlabel={}, dir=both", quoted([&back.name]));
    }
    let mut doors: Vec<_> = link.exits().into_iter().filter_map(|way| way?.door.as_ref()).collect();
    doors.dedup();
    if !doors.is_empty() {
        attributes += &format!(", label={}", quoted(doors.iter().map(|door| &door.description)));
    }
    if doors.iter().any(|door| door.state == DoorState::Locked) {
        attributes += ", color=red";
    }
    if doors.iter().any(|door| door.is_hidden) {
        attributes += ", style=dotted";
    }
    format!("{node}  {} -> {to} [{attributes}];\n", quoted([&graph.rooms[link.from].id]))
}

/// Graphviz reads both backslash escapes and HTML's entities in a string.
fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let escape = |line: &str| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let lines: Vec<String> = lines.into_iter().map(|line| escape(line.as_ref())).collect();
    format!("\"{}\"", lines.join("\\n"))
}
