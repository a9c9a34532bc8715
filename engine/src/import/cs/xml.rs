//! A `.DAT` file, which is gzip around XML, as a list of records.

use std::io::{self, Read};

use encoding_rs::UTF_8;
use flate2::read::GzDecoder;
use roxmltree::{Document, Node};
use serde_json::Value as Json;

use crate::import::invalid;
use crate::limits;

/// Real files, even with a thousand artifacts of four categories each, nest a quarter as deep.
const MAX_DEPTH: usize = 64;

/// `record` is what the file should hold, such as `Room`.
pub fn records(file: &str, bytes: &[u8], record: &str) -> io::Result<Vec<Json>> {
    let xml = unpack(file, bytes)?;
    let not_a_table = |why: &str| invalid(format!("{file} is not an Eamon CS table: {why}"));
    if nests_too_deeply(&xml) {
        return Err(not_a_table("its XML nests too deeply"));
    }
    let document = Document::parse(&xml)
        .map_err(|error| not_a_table(&format!("its XML is damaged ({error})")))?;
    let root = document.root_element();
    let class = root.attribute("type").unwrap_or_default();
    if class.contains("DbTable") && !class.contains(&format!("{record}DbTable")) {
        return Err(not_a_table(&format!("its records are not of the kind {record}")));
    }
    let collection = children_of(root, "Properties")
        .find(|node| node.attribute("name") == Some("Records"))
        .ok_or_else(|| not_a_table("it has no records"))?;
    Ok(children_of(collection, "Items").map(value).filter(Json::is_object).collect())
}

fn unpack(file: &str, bytes: &[u8]) -> io::Result<String> {
    if !bytes.starts_with(&[0x1F, 0x8B]) {
        return Err(invalid(format!("{file} is not an Eamon CS table: it is not gzip")));
    }
    let mut xml = Vec::new();
    let most = limits::FILE.most as u64;
    GzDecoder::new(bytes)
        .take(most + 1)
        .read_to_end(&mut xml)
        .map_err(|error| invalid(format!("{file} is cut short or damaged ({error})")))?;
    if xml.len() as u64 > most {
        return Err(invalid(format!("{file} unpacks to more than {}", limits::FILE)));
    }
    Ok(UTF_8.decode_with_bom_removal(&xml).0.into_owned())
}

/// Checked before parsing, since the XML parser recurses and could overflow the stack.
fn nests_too_deeply(xml: &str) -> bool {
    let mut depth = 0_usize;
    xml.split('<').skip(1).any(|tag| {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !closes_itself(tag) {
            depth += 1;
        }
        depth > MAX_DEPTH
    })
}

fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    let end = tag.find(|c| {
        match quote {
            None if c == '"' || c == '\'' => quote = Some(c),
            Some(open) if open == c => quote = None,
            _ => {}
        }
        quote.is_none() && c == '>'
    });
    end.is_some_and(|end| tag[..end].ends_with('/'))
}

fn children_of<'a>(node: Node<'a, 'a>, wrapper: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    let wrappers = node.children().filter(move |child| child.has_tag_name(wrapper));
    wrappers.flat_map(|wrapper| wrapper.children()).filter(Node::is_element)
}

fn value(node: Node<'_, '_>) -> Json {
    match node.tag_name().name() {
        "Simple" => node.attribute("value").into(),
        "SingleArray" | "Collection" => children_of(node, "Items").map(value).collect(),
        "Complex" => children_of(node, "Properties")
            .filter_map(|property| Some((property.attribute("name")?, value(property))))
            .collect(),
        _ => Json::Null,
    }
}
