//! Checks the stock messages that an adventure replaces.

use std::collections::BTreeMap;

use super::convert::Converter;
use super::node::Entry;
use crate::diagnostic::suggest::{self, Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Switch;
use crate::model::field::Type;
use crate::model::markup::{self, Part};
use crate::model::{Msg, Piece, Text, Value, pieces};

/// Reads the entries of `[messages]`, and returns the alternative texts for each message.
pub fn read(entries: &[Entry], converter: &mut Converter<'_>) -> BTreeMap<Msg, Vec<Text>> {
    let mut messages = BTreeMap::new();
    let stock = entries.first().into_iter().flat_map(|_| Msg::stock());
    let keys: Vec<(String, Msg)> = stock.map(|msg| (msg.key(), msg)).collect();
    for entry in entries {
        let Some(&(_, msg)) =
            keys.iter().find(|(key, _)| normalize_name(key) == normalize_name(entry.name()))
        else {
            let known = keys.iter().map(|(key, _)| key.as_str());
            let help = "the manual's page of messages lists the keys";
            let message = format!("no stock message has the key `{}`", entry.name());
            let problem = Diagnostic::new(Problem::UnknownMessage, message, help)
                .with_guess(Guess::among(entry.name(), known));
            converter.found.push(problem.at(&entry.key_span));
            continue;
        };
        let texts = converter.convert(entry.name(), Type::Texts, &entry.node).unwrap_or_default();
        let texts: Vec<Text> = texts.members().filter_map(Value::text).cloned().collect();
        let has_markup = |text: &Text| {
            let is_words = |part: &Part<'_>| matches!(part, Part::Text(_) | Part::Char(_));
            text.contains('|') || !markup::parse(text).is_ok_and(|parts| parts.iter().all(is_words))
        };
        if converter.schema().format.has(Switch::Markup) && texts.iter().any(has_markup) {
            super::prose::check_texts(converter, &entry.node, msg.params());
        } else if let Some(problem) = texts.iter().find_map(|text| check_placeholders(msg, text)) {
            converter.fail(problem, &entry.node);
        }
        if messages.insert(msg, texts).is_some() {
            let message = format!("the message `{}` is replaced twice", msg.key());
            let problem = Diagnostic::new(Problem::DuplicateField, message, "keep one of them");
            converter.found.push(problem.at(&entry.key_span));
        }
    }
    messages
}

fn check_placeholders(msg: Msg, template: &str) -> Option<Diagnostic> {
    let unknown = pieces(template).into_iter().find_map(|piece| match piece {
        Piece::Slot { name: "*" | "|", .. } => None,
        Piece::Slot { form, .. }
            if !["", "a", "an", "bare"].contains(&form.to_lowercase().as_str()) =>
        {
            Some(form)
        }
        Piece::Slot { name, .. } | Piece::Agree { name, .. } => {
            msg.param_index(name).is_none().then_some(name)
        }
        Piece::Literal(_) => None,
    })?;
    let help = match msg.params() {
        [] => "it has no placeholders; write {{ for a brace".into(),
        params => suggest::or_list(unknown, params.iter().copied()),
    };
    let message = format!("the message `{}` has no placeholder `{unknown}`", msg.key());
    Some(Diagnostic::new(Problem::UnknownMessage, message, help))
}
