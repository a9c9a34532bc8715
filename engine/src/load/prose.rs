//! Checks the markup in an adventure's text, and the conditions of its quests.

use super::convert::Converter;
use super::drafts::Drafts;
use super::node::{Node, Shape};
use super::{check_value, unknown_id};
use crate::diagnostic::suggest::{self, Guess};
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Switch;
use crate::model::condition::{Check, Condition, GAME_VALUES, Path};
use crate::model::field::{Access, Type};
use crate::model::markup::{self, Mistake, ORDERS, Part};
use crate::model::{BLOW_PARAMS, Directory, Field, Piece, Tactics, Value, kinds, pieces};

/// The fields that hold text for the player, each with its placeholders.
pub const FIELDS: [(Field, &[&str]); 9] = [
    (Field::INTRO, &["player"]),
    (Field::DESCRIPTION, &["player"]),
    (Field::DARK_DESCRIPTION, &["player"]),
    (Field::WRITING, &["player"]),
    (Field::TEXT, &["player"]),
    (Field::NOTES, &["player"]),
    (Field::SCENERY, &["player"]),
    (Field::RESPONSES, &["player"]),
    (Field::FIGHT_TEXT, BLOW_PARAMS),
];

pub fn check(drafts: &Drafts<'_>, converter: &mut Converter<'_>) {
    let has_markup = converter.schema().format.has(Switch::Markup);
    // The engine never shows the description of a record of the author's own kind.
    for draft in drafts.all.iter().filter(|draft| !draft.kind().is_in(kinds::CUSTOM)) {
        for given in
            draft.field_entries.iter().filter(|given| std::ptr::eq(given.owner, draft.declaration))
        {
            let node = &given.entry.node;
            match (given.field, FIELDS.iter().find(|prose| prose.0 == given.field)) {
                (Field::STARTS_WHEN | Field::DONE_WHEN | Field::FAILED_WHEN, _) => {
                    let Some(text) = node.as_str() else { continue };
                    let checker = Checker {
                        directory: converter.directory(),
                        params: &[],
                        has_optional_params: false,
                    };
                    let checked = Condition::parse(text)
                        .map_err(Fault::from)
                        .and_then(|it| checker.condition(&it));
                    report(converter, checked, node);
                }
                _ if !has_markup => {}
                (Field::EXITS, _) => {
                    let keys = node
                        .entries()
                        .unwrap_or_default()
                        .iter()
                        .flat_map(|exit| exit.node.entries().unwrap_or_default());
                    keys.filter(|key| key.name() == "message")
                        .for_each(|key| check_texts(converter, &key.node, &["player"]));
                }
                (_, Some((_, params))) => check_texts(converter, node, params),
                _ => {}
            }
        }
    }
}

/// Checks a text, or each text of a list or a table.
pub fn check_texts(converter: &mut Converter<'_>, node: &Node, params: &[&str]) {
    match &node.shape {
        Shape::List(members) => {
            members.iter().for_each(|member| check_texts(converter, member, params))
        }
        Shape::Table(entries) => {
            entries.iter().for_each(|entry| check_texts(converter, &entry.node, params))
        }
        Shape::Plain(Value::Text(text)) if !markup::is_plain(text) => {
            let checker =
                Checker { directory: converter.directory(), params, has_optional_params: false };
            let checked =
                markup::parse(text).map_err(Fault::from).and_then(|parts| checker.parts(&parts));
            report(converter, checked, node);
        }
        _ => {}
    }
}

/// The first mistake in a text that a script gives to `say`, with values of these names.
pub fn mistake_in(directory: &Directory, text: &str, params: &[&str]) -> Option<Diagnostic> {
    let checker = Checker { directory, params, has_optional_params: true };
    markup::parse(text)
        .map_err(Fault::from)
        .and_then(|parts| checker.parts(&parts))
        .err()
        .map(|fault| *fault.0)
}

/// A mistake, and the words to point at.
struct Fault<'t>(Box<Diagnostic>, &'t str);

impl<'t> From<Mistake<'t>> for Fault<'t> {
    fn from(mistake: Mistake<'t>) -> Self {
        Self(
            Box::new(Diagnostic::new(Problem::BadText, mistake.message, mistake.help)),
            mistake.text,
        )
    }
}

fn report(converter: &mut Converter<'_>, checked: Result<(), Fault<'_>>, node: &Node) {
    let Err(Fault(problem, words)) = checked else { return };
    // A broken file may be where the record or the field is.
    if problem.problem() != Problem::BadText && converter.is_partial() {
        return;
    }
    let place = node.span.clone().map(|span| span.narrowed_to(words));
    converter.found.push(problem.at(&place));
}

struct Checker<'a> {
    directory: &'a Directory,
    params: &'a [&'a str],
    /// A script's value that is `nil` cannot be told from one that it never meant to give.
    has_optional_params: bool,
}

impl Checker<'_> {
    fn parts<'t>(&self, parts: &[Part<'t>]) -> Result<(), Fault<'t>> {
        parts.iter().try_for_each(|part| match part {
            Part::Text(text) => self.placeholder(text),
            Part::Char(_) => Ok(()),
            Part::Value(path) => self.path(*path).map(drop),
            Part::Varied { options, .. } => {
                options.iter().try_for_each(|option| self.parts(option))
            }
            Part::If { condition, then, otherwise } => {
                self.condition(condition).and(self.parts(then)).and(self.parts(otherwise))
            }
        })
    }

    fn placeholder<'t>(&self, text: &'t str) -> Result<(), Fault<'t>> {
        if pieces(text).iter().any(|piece| matches!(piece, Piece::Agree { name, many, .. } if many.contains('|') && self.params.contains(name))) {
 let help = "put `/` between the two forms of the verb, as in {attacker:lash/lashes}";
 return Err(Mistake::new(text, format!("`{text}` would show its bar"), help).into());
}
        let is_param =
            |name: &str| self.params.iter().any(|param| param.eq_ignore_ascii_case(name));
        let unknown = pieces(text).into_iter().find_map(|piece| match piece {
            Piece::Slot { form, .. }
                if !["", "a", "an", "bare"].contains(&form.to_lowercase().as_str()) =>
            {
                Some(form)
            }
            Piece::Slot { name, .. } | Piece::Agree { name, .. } => {
                (!is_param(name)).then_some(name)
            }
            Piece::Literal(_) => None,
        });
        let Some(word) = unknown else { return Ok(()) };
        let known = self.params.iter().copied().chain(ORDERS.map(|order| order.0)).chain(["if"]);
        let help = match suggest::nearest(word, known.clone()) {
            Some(near) => suggest::did_you_mean(near),
            None if text.contains('|') => {
                "say how to choose: {cycle: a|b}, {random: a|b} or {first: a|b}".into()
            }
            None => {
                format!("braces can start with {}; write {{{{ for a brace", suggest::either(known))
            }
        };
        Err(Mistake::new(text, format!("`{text}` means nothing in this text"), help).into())
    }

    fn condition<'t>(&self, condition: &Condition<'t>) -> Result<(), Fault<'t>> {
        condition.tests().try_for_each(|test| match test.check {
            Check::Has => self.record(test.subject.0, kinds::ITEM).map(drop),
            Check::Here => self.record(test.subject.0, kinds::THING | kinds::ROOM).map(drop),
            Check::Is(word) => match self.path(test.subject)? {
                Some(ty @ (Type::Code(_) | Type::OneOf(_) | Type::Ref(_) | Type::IntOr(..)))
                    if word.parse::<f64>().is_err() =>
                {
                    let checked = check_value(
                        self.directory,
                        &Tactics::new(),
                        (test.subject.0, ty),
                        &word.into(),
                    );
                    checked.map(drop).map_err(|problem| Fault(Box::new(problem), word))
                }
                Some(Type::Bool) if !["true", "false"].contains(&word) => {
                    let field = test.subject.0;
                    Err(Mistake::new(
                        word,
                        format!("`{field}` is true or false, and never `{word}`"),
                        format!("write `{field}` alone, or `not {field}`"),
                    )
                    .into())
                }
                _ => Ok(()),
            },
            _ => self.path(test.subject).map(drop),
        })
    }

    /// Returns the type of the field that it names, if it names one.
    fn path<'t>(&self, path: Path<'t>) -> Result<Option<Type>, Fault<'t>> {
        let (first, mut rest) = path.split();
        let Some(name) = rest.next() else {
            let known = self.params.iter().copied().chain(GAME_VALUES);
            let help = format!(
                "name a record's field, as in {first}.seen, or write state.{first} or `has {first}`"
            );
            return match self.has_optional_params || known.clone().any(|word| word == first) {
                true => Ok(None),
                false => Err(Mistake::new(
                    first,
                    format!("`{first}` alone is nothing to test"),
                    suggest::or_else(first, known, help),
                )
                .into()),
            };
        };
        if first == "state" {
            return Ok(None);
        }
        let kind = self.record(first, kinds::ANY)?;
        let schema = &self.directory.schema;
        let is_public =
            |&field: &Field| schema.spec(field).access != Access::Engine || field == Field::DEAD;
        let field = schema.find(kind, &path.0[first.len() + 1..]).filter(is_public);
        if field.is_some()
            || schema
                .find(kind, name)
                .is_some_and(|table| is_public(&table) && schema.spec(table).ty.has_keys())
            || name == "health" && kind.is_in(kinds::CREATURE)
        {
            return Ok(field.map(|field| schema.spec(field).ty));
        }
        let message = format!("{} has no field `{name}`", schema.with_article(kind));
        let known = schema.fields_of(kind).filter(is_public).map(|field| schema.name(field));
        let problem =
            Diagnostic::new(Problem::UnknownField, message, "the table reference lists its fields");
        Err(Fault(Box::new(problem.with_guess(Guess::among(name, known))), path.0))
    }

    fn record<'t>(
        &self,
        id: &'t str,
        of: crate::model::Kinds,
    ) -> Result<crate::model::Kind, Fault<'t>> {
        let kind = self.directory.find(id).and_then(|id| self.directory.kind(id));
        let schema = &self.directory.schema;
        match kind {
            Some(kind) if kind.is_in(of) => Ok(kind),
            Some(kind) => {
                let message = format!("`{id}` is {}", schema.with_article(kind));
                let help = format!("name {} here", schema.describe_kinds(of));
                Err(Fault(Box::new(Diagnostic::new(Problem::UnknownId, message, help)), id))
            }
            None => Err(Fault(Box::new(unknown_id(self.directory, of, id)), id)),
        }
    }
}
