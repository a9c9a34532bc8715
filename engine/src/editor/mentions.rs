//! Every place where a record, a tactic or a move is named.

use crate::diagnostic::suggest::normalize_name;
use crate::lint::Subject;
use crate::lint::lua::Scripts;
use crate::load::{Node, Shape, id_from_name};
use crate::model::exit::exit_field;
use crate::model::field::Type;
use crate::model::{Directory, Kind, System};
use crate::source::{Sources, Span};

pub struct Mention {
    /// An id, or the normalized name of a tactic or a move.
    pub name: String,
    /// The system of a tactic or a move. `None` for a record.
    pub system: Option<System>,
    pub span: Span,
    pub is_definition: bool,
}

/// Also adds the ids that scripts declare to `directory`, even if those scripts fail to load.
pub fn find(subject: &Subject<'_>, sources: &Sources, directory: &mut Directory) -> Vec<Mention> {
    let mut found = Vec::new();
    for record in &subject.declared.records {
        if !matches!(record.kind, Kind::Player | Kind::Adventure) {
            let span = record.span.clone().narrowed_to(&record.id);
            found.push(Mention {
                name: record.id.clone(),
                system: None,
                span,
                is_definition: true,
            });
        }
        for entry in &record.entries {
            if let Some(field) = directory.schema.find(record.kind, entry.name()) {
                add_from_value(directory.schema.spec(field).ty, &entry.node, directory, &mut found);
            }
        }
    }
    let known = directory.clone();
    let scripts = Scripts::of_files(sources.with_extension("lua"), &known);
    for (kind, name, span) in scripts.declarations() {
        let id = directory.intern(name);
        directory.set_kind(id, directory.kind(id).or(Some(kind)));
        found.push(Mention {
            name: name.into(),
            system: None,
            span: span.clone(),
            is_definition: true,
        });
    }
    for (system, name, span) in scripts.registrations() {
        found.push(Mention {
            name: normalize_name(name),
            system: Some(system),
            span: span.clone(),
            is_definition: true,
        });
    }
    for (word, span) in scripts.possible_ids().filter(|(word, _)| directory.find(word).is_some()) {
        found.push(Mention {
            name: word.into(),
            system: None,
            span: span.clone(),
            is_definition: false,
        });
    }
    found.sort_by(|a, b| {
        (a.span.sort_key(), !a.is_definition).cmp(&(b.span.sort_key(), !b.is_definition))
    });
    found.dedup_by(|a, b| a.span.sort_key() == b.span.sort_key() && a.name == b.name);
    found
}

fn add_from_value(ty: Type, node: &Node, directory: &Directory, found: &mut Vec<Mention>) {
    match (ty, &node.shape) {
        (_, Shape::List(members)) => {
            members.iter().for_each(|member| add_from_value(ty, member, directory, found))
        }
        (Type::Exits, Shape::Table(exits)) => {
            for exit in exits {
                add_from_value(Type::Ref(0), &exit.node, directory, found);
                for part in exit.node.entries().unwrap_or_default() {
                    exit_field(part.name())
                        .into_iter()
                        .for_each(|(_, ty, _)| add_from_value(ty, &part.node, directory, found));
                }
            }
        }
        _ => {
            let Some((word, span)) = node.as_str().zip(node.span.as_ref()) else { return };
            let (name, system) = match ty {
                Type::Ref(_) | Type::Refs(_)
                    if directory.find(word).is_none() && span.source.is_csv() =>
                {
                    (id_from_name(word), None)
                }
                Type::Ref(_) | Type::Refs(_) => (word.into(), None),
                Type::Tactic(system) => (normalize_name(word), Some(system)),
                Type::Moves => (normalize_name(word), Some(System::Move)),
                _ => return,
            };
            found.push(Mention {
                name,
                system,
                span: span.clone().narrowed_to(word),
                is_definition: false,
            });
        }
    }
}
