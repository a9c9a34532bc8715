//! `--weapons` and `--monsters`: records chosen by their ids, or by `field=value`.

use super::error::Error;
use super::wording::printable;
use crate::diagnostic::suggest;
use crate::load::check_value;
use crate::model::field::Type;
use crate::model::{Id, Kind, Model, Value};
use crate::sim::numbers::look_up;

/// Every record of a kind, but for the copies of weapons that several creatures ready.
pub fn all(model: &Model, kind: Kind) -> Vec<Id> {
    let own = model.iter().filter(|(_, record)| record.kind == kind && record.is_declared());
    own.map(|(id, _)| id).collect()
}

/// Reads `a,b` or `tier=1,2,type=bow`. A record must have one of the values of each field.
pub fn choose(model: &Model, kind: Kind, text: &str) -> Result<Vec<Id>, Error> {
    let noun = kind.name();
    let wrong = |why: String| Error::bad_request(printable(&format!("--{noun}s {text}: {why}")));
    let mut chosen = all(model, kind);
    let pieces: Vec<&str> =
        text.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
    if !text.contains('=') {
        chosen = by_id(model, kind, &chosen, &pieces).map_err(wrong)?;
    } else {
        for condition in pieces.chunk_by(|_, next| !next.contains('=')) {
            let Some((path, first)) = condition[0].split_once('=') else {
                return Err(wrong("give ids or field=value, but not both".into()));
            };
            let values = std::iter::once(first.trim()).chain(condition[1..].iter().copied());
            let wanted = values.map(|value| read_value(model, kind, path.trim(), value));
            let wanted = wanted.collect::<Result<Vec<_>, _>>().map_err(wrong)?;
            chosen.retain(|&id| {
                let value = look_up(model, id, path.trim()).map(|(_, value)| value);
                value.is_some_and(|value| {
                    words(model, value).iter().any(|word| wanted.contains(word))
                })
            });
        }
    }
    if chosen.is_empty() {
        return Err(wrong(format!("no {noun} fits; `varn table {noun}` lists them")));
    }
    Ok(chosen)
}

fn by_id(model: &Model, kind: Kind, known: &[Id], names: &[&str]) -> Result<Vec<Id>, String> {
    let mut chosen = Vec::new();
    for name in names {
        let id = model.directory.find(name).filter(|id| known.contains(id)).ok_or_else(|| {
            let known = known.iter().map(|&id| model.directory.name(id));
            let help =
                suggest::or_else(name, known, "give ids with commas between, or field=value");
            format!("there is no {} `{name}`: {help}", kind.name())
        })?;
        if !chosen.contains(&id) {
            chosen.push(id);
        }
    }
    Ok(chosen)
}

/// Checks a value as the files' would be checked, and gives it in the form of [`words`].
fn read_value(model: &Model, kind: Kind, path: &str, text: &str) -> Result<String, String> {
    let schema = model.schema();
    let table = path.split_once('.').and_then(|(table, _)| schema.find(kind, table));
    let is_entry = table.is_some_and(|table| matches!(schema.spec(table).ty, Type::Free));
    let as_number = text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Number));
    let plain = as_number.or_else(|_| text.to_lowercase().parse().map(Value::Bool)).ok();
    let value = match schema.find(kind, path) {
        Some(field) => {
            let spec = schema.spec(field);
            let check = |value: &Value| {
                check_value(&model.directory, &model.tactics, (spec.name, spec.ty), value)
            };
            // What looks like a number may be meant for a field of text.
            let checked =
                check(&text.into()).or_else(|problem| plain.as_ref().map_or(Err(problem), check));
            checked.map_err(|problem| problem.in_words())?
        }
        None if is_entry => plain.unwrap_or_else(|| text.into()),
        None => {
            let known = schema.fields_of(kind).map(|field| schema.name(field));
            let help = suggest::or_else(path, known, "use one of its fields, or data.KEY");
            return Err(format!("a {} has no field `{path}`: {help}", kind.name()));
        }
    };
    Ok(words(model, &value).concat())
}

/// A value, or each member of a list, in a form that can be compared.
fn words(model: &Model, value: &Value) -> Vec<String> {
    let word = |value: &Value| value.show(&model.directory).to_lowercase();
    if value.table().is_some() { value.members().map(word).collect() } else { vec![word(value)] }
}
