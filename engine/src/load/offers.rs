//! The declaration to offer for an unknown field, worked out from the values that it has.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use toml_writer::{ToTomlKey, ToTomlValue};

use super::csv::id_from_name;
use super::node::{Declared, Entry, Node, Shape};
use super::numbers;
use crate::diagnostic::suggest::normalize_name;
use crate::dice::Dice;
use crate::model::{Directory, Kind, Value};

/// More different words than this are taken for free text.
const MOST_CHOICES: usize = 16;

/// Works out the declaration that fits all the values of an unknown field.
#[derive(Default)]
pub struct Offers<'a> {
    /// The values of each unknown field, by kind and normalized name.
    values: OnceCell<BTreeMap<(Kind, String), Vec<&'a Node>>>,
    made: BTreeMap<(Kind, String), String>,
}

impl<'a> Offers<'a> {
    /// Returns a line to put under `[fields.KIND]`.
    pub fn declaration(
        &mut self,
        declared: &'a Declared,
        directory: &Directory,
        kind: Kind,
        entry: &Entry,
    ) -> String {
        let values = self.values.get_or_init(|| unknown_values(declared));
        let key = (kind, normalize_name(entry.name()));
        let nodes = values.get(&key).map_or(&[][..], Vec::as_slice);
        let line = || {
            let name = id_from_name(entry.name());
            format!("{} = {{ {} }}", name.to_toml_key(), fitting_keys(nodes, directory))
        };
        self.made.entry(key).or_insert_with(line).clone()
    }
}

fn unknown_values(declared: &Declared) -> BTreeMap<(Kind, String), Vec<&Node>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for record in &declared.records {
        let is_unknown = |entry: &&Entry| declared.schema.find(record.kind, entry.name()).is_none();
        for entry in record.entries.iter().filter(is_unknown) {
            values
                .entry((record.kind, normalize_name(entry.name())))
                .or_default()
                .push(&entry.node);
        }
    }
    values
}

fn fitting_keys(nodes: &[&Node], directory: &Directory) -> String {
    let texts =
        nodes.iter().flat_map(|node| node.members()).map(|node| node.to_value().show(directory));
    let texts: Vec<String> = texts.collect();
    let is_list = nodes.iter().any(|node| matches!(node.shape, Shape::List(_)))
        || texts.iter().any(|text| text.contains([';', '|']) && !text.contains(". "));
    if !is_list {
        return fitting_type(&texts.iter().map(String::as_str).collect::<Vec<_>>(), directory);
    }
    let members = texts.iter().flat_map(|text| text.split([';', '|'])).map(str::trim);
    let members: Vec<&str> = members.filter(|member| !member.is_empty()).collect();
    fitting_type(&members, directory) + ", list = true"
}

fn fitting_type(texts: &[&str], directory: &Directory) -> String {
    let all =
        |fits: &dyn Fn(&str) -> bool| !texts.is_empty() && texts.iter().all(|text| fits(text));
    let number =
        |text: &str| numbers::parse(text).or_else(|| numbers::fraction(text).map(Value::Number));
    let kind_of = |text: &str| {
        directory.kind(directory.find(text).or_else(|| directory.find(&id_from_name(text)))?)
    };
    let distinct: BTreeSet<&str> = texts.iter().copied().collect();
    let word = if all(&|text| number(text).is_some()) {
        let wholes: Option<Vec<i32>> = texts.iter().map(|text| number(text)?.int()).collect();
        match wholes.as_ref().and_then(|wholes| wholes.iter().min().zip(wholes.iter().max())) {
            Some((least, most)) if least < most => {
                return format!("type = \"integer\", min = {least}, max = {most}");
            }
            Some(_) => "integer",
            None => "number",
        }
    } else if all(&|text| number(text.trim_end_matches('%').trim()).is_some()) {
        "percent"
    } else if all(&|text| super::csv::flag(text).is_some()) {
        "boolean"
    } else if all(&|text| Dice::parse(text).is_ok()) {
        "dice"
    } else if let Some(kind) = texts.first().and_then(|text| kind_of(text))
        && all(&|text| kind_of(text) == Some(kind))
    {
        return format!("type = \"id\", kind = \"{}\"", directory.schema.kind_name(kind));
    } else if (2..=MOST_CHOICES).contains(&distinct.len()) && 2 * distinct.len() <= texts.len() {
        let words: Vec<String> = distinct.iter().map(ToTomlValue::to_toml_value).collect();
        return format!("one_of = [{}]", words.join(", "));
    } else {
        "text"
    };
    format!("type = \"{word}\"")
}
