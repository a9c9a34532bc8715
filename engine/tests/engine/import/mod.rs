//! Small Eamon adventures in both formats, imported and then played.

mod apple;
mod bad_sources;
pub mod disk_image;
mod eamon_cs;
mod enhanced_combat;
mod remastered;
mod remastered_rules;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value as Json, json};
use varn_engine::{Imported, MemoryFiles, check, import};

use crate::support::{Play, describe, has, lacks};

/// Two rooms, whose database keys are 101 and 102, and then these rows.
fn remastered(rows: &[(&str, Json)]) -> MemoryFiles {
    let row = |model: &str, key: usize, fields: &Json| json!({ "model": format!("adventure.{model}"), "pk": key, "fields": fields });
    let header = json!({ "name": "The Mill", "authors": [7], "intro_text": "Go, **{{name}}**.\r\n---\r\nNow." });
    let mut all = vec![
        row("adventure", 1, &header),
        row("author", 7, &json!({ "name": "Ada Quill" })),
        row("room", 101, &json!({ "room_id": 1, "name": "You are in the mill yard. (N)" })),
        row("room", 102, &json!({ "room_id": 2, "name": "in a loft" })),
    ];
    all.extend(rows.iter().enumerate().map(|(key, (model, fields))| row(model, key, fields)));
    MemoryFiles::from_iter([("mill.json", Json::from(all).to_string())])
}

fn xml(name: &str, value: &Json) -> String {
    match value {
        Json::Array(items) => {
            let items: String = items.iter().map(|item| xml("", item)).collect();
            format!("<SingleArray name='{name}'><Items>{items}</Items></SingleArray>")
        }
        Json::Object(fields) => {
            let fields: String = fields.iter().map(|(name, value)| xml(name, value)).collect();
            format!("<Complex><Properties>{fields}</Properties></Complex>")
        }
        Json::String(text) => format!("<Simple name='{name}' value='{text}' />"),
        _ => format!("<Simple name='{name}' value='{value}' />"),
    }
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    packed.finish().unwrap()
}

/// One room, unless the tables bring their own.
fn eamon_cs(tables: &[(&str, Json)]) -> MemoryFiles {
    let rooms = [("ROOMS", json!([{ "Uid": 1, "Name": "Yard" }]))];
    let file = |(name, records): &(&str, Json)| {
        let items: String = records.as_array().unwrap().iter().map(|it| xml("", it)).collect();
        let records = format!("<Collection name='Records'><Items>{items}</Items></Collection>");
        let root =
            format!("\u{FEFF}<Complex name='Root'><Properties>{records}</Properties></Complex>");
        (format!("{name}.DAT"), gzip(&root))
    };
    rooms.iter().chain(tables).map(file).collect()
}

fn category(sort: &str, fields: &[i64]) -> Json {
    let fields = (1..).zip(fields).map(|(at, &value)| (format!("Field{at}"), json!(value)));
    fields.chain([("Type".into(), json!(sort))]).collect()
}

/// The import, which must check without a word, and a game of it.
#[track_caller]
fn played(source: &MemoryFiles) -> (Imported, Play) {
    let imported = import(source, None).unwrap();
    let files = MemoryFiles::from_iter(imported.files.clone());
    // What the original's program did is missing, and the rules about the game rightly say so.
    let mut found = check(&files).diagnostics;
    found.retain(|found| {
        found.severity() == varn_engine::Severity::Error || found.code() == "ignored-field"
    });
    assert_eq!(describe(&found), "", "{:#?}", imported.files);
    (imported, Play::of(files, 1))
}

fn file<'a>(imported: &'a Imported, path: &str) -> &'a str {
    &imported.files.iter().find(|file| file.0 == path).unwrap().1
}

#[track_caller]
fn holds(play: &mut Play, conditions: &[&str]) {
    for condition in conditions {
        assert_eq!(play.lua(condition), "true", "{condition}");
    }
}
