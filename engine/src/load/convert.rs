//! Checks a written value against its field's type. Values from tables, scripts and saves all come
//! through here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::node::{Declared, Entry, Node, Shape};
use super::numbers;
use super::offers::Offers;
use super::type_help::{describe, example, is_share, percent_help};
use super::unknown_ids::UnknownIds;
use crate::diagnostic::suggest::{self, Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Fix, Problem};
use crate::dice::Dice;
use crate::limits;
use crate::model::field::{LEVELS, Type};
use crate::model::{
    Ap, Code, Directory, Field, Id, Kind, Kinds, Schema, System, Table, Tactics, Text, Value,
    WeaponType, kinds,
};
use crate::source::Span;

/// The word that clears a reference, so no record may have it as an id.
pub const NONE: &str = "none";

/// Converts nodes to field values, and collects the diagnostics.
pub struct Converter<'a> {
    directory: &'a Directory,
    tactics: &'a Tactics,
    /// Set only at load, to tell which unknown names a broken file may have declared.
    declared: Option<&'a Declared>,
    unknown: UnknownIds,
    offers: Offers<'a>,
    /// Cached guesses, by kind and misspelt field name, since a CSV column or a pasted record
    /// repeats one mistake many times.
    pub field_guesses: BTreeMap<(Kind, String), Option<Guess>>,
    pub found: Vec<Diagnostic>,
}

/// Checks a value that a running script or a save supplies.
pub fn check_value(
    directory: &Directory,
    tactics: &Tactics,
    (name, ty): (&str, Type),
    value: &Value,
) -> Result<Value, Diagnostic> {
    let mut converter = Converter::new(directory, tactics, None);
    let value = converter.convert(name, ty, &Node::from_value(value));
    converter.found.into_iter().next().map_or(Ok(value.unwrap_or_default()), Err)
}

impl<'a> Converter<'a> {
    pub fn at_load(directory: &'a Directory, declared: &'a Declared) -> Self {
        Self::new(directory, &declared.tactics, Some(declared))
    }

    fn new(directory: &'a Directory, tactics: &'a Tactics, declared: Option<&'a Declared>) -> Self {
        Self {
            directory,
            tactics,
            declared,
            unknown: UnknownIds::default(),
            offers: Offers::default(),
            field_guesses: BTreeMap::new(),
            found: Vec::new(),
        }
    }

    /// Converts a node to a value of type `ty`. If it cannot, it reports why and returns `None`.
    pub fn convert(&mut self, name: &str, ty: Type, node: &Node) -> Option<Value> {
        match (ty, &node.shape) {
            (Type::Exits, _) => self.exits(node),
            (Type::Routes, _) => self.routes(node),
            (Type::Walls, _) => self.walls(node),
            (Type::Interval, _) => self.interval(name, node),
            (Type::Keyed(keyed), _) => self.keyed(name, keyed, node),
            (Type::Levels, _) => self.levels(name, node),
            (Type::Moves, _) => self.list(name, Type::Tactic(System::Move), node),
            (Type::Free, Shape::Table(_) | Shape::List(_)) => {
                self.free(name, node, limits::NESTING.most)
            }
            (Type::List(field), _) => self.list(name, self.schema().member_type(field), node),
            (Type::OneOf(field), Shape::Plain(value)) => self.choice(name, field, value, node),
            (Type::Texts, _) => self.list(name, Type::Text, node),
            (Type::Codes(codes), _) => self.list(name, Type::Code(codes), node),
            (Type::Refs(kinds), _) => self.list(name, Type::Ref(kinds), node),
            (Type::Bool, Shape::Plain(value @ Value::Bool(_))) => Some(value.clone()),
            (Type::Text, Shape::Plain(Value::Text(text))) => self.text(name, text, node),
            (Type::Dice, Shape::Plain(value @ Value::Dice(_))) => Some(value.clone()),
            (Type::Dice, Shape::Plain(Value::Text(text))) => self.dice(text, node),
            (Type::Dice, Shape::Plain(Value::Int(number))) => self.dice(&number.to_string(), node),
            (Type::Ref(kinds), Shape::Plain(Value::Ref(id))) => {
                self.of_kind(name, kinds, *id, node)
            }
            // A spreadsheet keeps 70% as 0.7, so a table must say which it means. A script need not.
            (Type::Percent(..), &Shape::Plain(Value::Number(share)))
                if is_share(share) && self.declared.is_some() =>
            {
                let mut help = format!("{}; for {share}%, write \"{share}%\"", percent_help(share));
                if node.span.as_ref().is_some_and(|span| span.source.is_csv()) {
                    help += "; or format the column as a percentage";
                }
                let message = format!("`{name}` is a percentage, so {share} could mean two things");
                self.fail(Diagnostic::new(Problem::OutOfRange, message, help), node)
            }
            (_, Shape::Plain(Value::Int(number))) => self.number(name, ty, *number as f64, node),
            (_, Shape::Plain(Value::Number(number))) => self.number(name, ty, *number, node),
            _ => match node.as_str() {
                Some(word) => self.parse_text(name, ty, word, node),
                None => self.wrong_type(name, ty, node),
            },
        }
    }

    pub fn schema(&self) -> &'a Schema {
        &self.directory.schema
    }

    pub fn directory(&self) -> &'a Directory {
        self.directory
    }

    pub fn has_record(&self, id: &str) -> bool {
        self.directory.find(id).is_some()
    }

    /// Reports a diagnostic at the node. Always returns `None`, for the caller to pass on.
    pub fn fail(&mut self, diagnostic: Diagnostic, node: &Node) -> Option<Value> {
        self.found.push(diagnostic.at(&node.span));
        None
    }

    pub fn wrong_type(&mut self, name: &str, ty: Type, node: &Node) -> Option<Value> {
        let message = format!(
            "`{name}` takes {}, but this is {}",
            describe(ty, self.schema()),
            node.type_name()
        );
        let word = node.as_str().map(|word| word.trim().to_lowercase()).unwrap_or_default();
        let is_quoted = match ty {
            Type::Int(..) => is_plain_number(&word),
            _ if ty.takes_fractions() => is_plain_number(&word),
            Type::Bool => ["true", "false"].contains(&word.as_str()),
            _ => false,
        };
        let is_literal = |span: &Span| {
            span.text().trim_matches(['"', '\'']).trim().eq_ignore_ascii_case(&word)
                && !span.source.is_csv()
        };
        let fix = node
            .span
            .clone()
            .filter(|span| is_quoted && is_literal(span))
            .map(|span| Fix::certain(span, &word));
        let help = match (ty, &node.shape) {
            _ if is_quoted => format!("remove the quotes: {name} = {word}"),
            (Type::Int(_, 100) | Type::IntOr(_, 100, _), &Shape::Plain(Value::Number(share)))
                if is_share(share) =>
            {
                percent_help(share)
            }
            (Type::Int(..) | Type::IntOr(..), Shape::Plain(Value::Number(_))) => {
                "round it to a whole number (in Lua, `//` divides and rounds down)".into()
            }
            _ if node.span.as_ref().is_some_and(|span| span.source.is_csv()) => {
                format!("write something like {}", example(ty, self.schema()).replace('"', ""))
            }
            _ => format!("write it like {name} = {}", example(ty, self.schema())),
        };
        self.fail(Diagnostic::new(Problem::WrongType, message, help).fixed_by(fix), node)
    }

    fn list(&mut self, name: &str, ty: Type, node: &Node) -> Option<Value> {
        let values: Vec<_> =
            node.members().iter().map(|member| self.convert(name, ty, member)).collect();
        let values: Vec<Value> = values.into_iter().collect::<Option<_>>()?;
        Some(Value::list(values.into_iter().filter(|value| !value.is_nil())))
    }

    /// Converts text. Names have a length limit, because the parser reads the name of everything in
    /// sight at every command.
    fn text(&mut self, name: &str, text: &Text, node: &Node) -> Option<Value> {
        let is_name = || {
            [Field::NAME, Field::SYNONYMS, Field::PLURAL, Field::ARTICLE]
                .iter()
                .any(|field| field.name() == name)
        };
        if text.len() > limits::NAME.most && is_name() && text.chars().count() > limits::NAME.most {
            let message = format!("`{name}` goes past {}", limits::NAME);
            return self.fail(
                Diagnostic::new(Problem::Limit, message, "put long text in `description`"),
                node,
            );
        }
        Some(Value::Text(text.clone()))
    }

    /// Converts a value of any shape, with tables nested at most `depth` deep.
    fn free(&mut self, name: &str, node: &Node, depth: usize) -> Option<Value> {
        match &node.shape {
            Shape::Plain(value) => Some(value.clone()),
            Shape::List(_) | Shape::Table(_) if depth == 0 => {
                let message = format!("`{name}` goes past {}", limits::NESTING);
                self.fail(Diagnostic::new(Problem::Limit, message, "keep it flatter"), node)
            }
            Shape::List(members) => {
                let values = members.iter().map(|member| self.free(name, member, depth - 1));
                values.collect::<Option<Vec<_>>>().map(Value::list)
            }
            Shape::Table(entries) => {
                let pairs = entries
                    .iter()
                    .map(|e| Some((e.key.clone(), self.free(name, &e.node, depth - 1)?)));
                pairs.collect::<Option<Table>>().map(|table| Value::Table(Arc::new(table)))
            }
            Shape::Foreign(type_name) => {
                let help = "use text in quotes, numbers, true or false, and tables of those";
                let message = format!("`{name}` cannot hold {type_name}");
                self.fail(Diagnostic::new(Problem::WrongType, message, help), node)
            }
        }
    }

    fn levels(&mut self, name: &str, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type(name, Type::Levels, node);
        };
        let level = |entry: &Entry| {
            let word = entry.node.as_str().unwrap_or(entry.node.type_name());
            let Some(level) = LEVELS.into_iter().find(|level| *level == normalize_name(word))
            else {
                let message = format!("`{word}` is not a level for a warning");
                self.fail(
                    Diagnostic::not_one_of(Problem::UnknownCode, message, word, LEVELS),
                    &entry.node,
                );
                return None;
            };
            Some((entry.key.clone(), level.into()))
        };
        Some(Value::Table(Arc::new(entries.iter().filter_map(level).collect())))
    }

    fn interval(&mut self, name: &str, node: &Node) -> Option<Value> {
        let share = |member: &Node| match member.shape {
            Shape::Plain(Value::Int(number)) => Some(number as f64),
            Shape::Plain(Value::Number(number)) => Some(number),
            _ => {
                Some(member.as_str()?.trim().strip_suffix('%')?.trim().parse::<f64>().ok()? / 100.0)
            }
        };
        let Shape::List(members) = &node.shape else {
            return self.wrong_type(name, Type::Interval, node);
        };
        match members.iter().map(share).collect::<Vec<_>>()[..] {
            [Some(least), Some(most)] if 0.0 <= least && least <= most && most <= 1.0 => {
                Some(Value::list([least, most].map(Value::Number)))
            }
            _ => {
                let message = format!("`{name}` takes {}", describe(Type::Interval, self.schema()));
                let help = format!(
                    "for 60% to 80%, write {name} = {}",
                    example(Type::Interval, self.schema())
                );
                self.fail(Diagnostic::new(Problem::OutOfRange, message, help), node)
            }
        }
    }

    fn dice(&mut self, text: &str, node: &Node) -> Option<Value> {
        Dice::parse(text).map_or_else(|problem| self.fail(problem, node), |dice| Some(dice.into()))
    }

    fn number(&mut self, name: &str, ty: Type, number: f64, node: &Node) -> Option<Value> {
        let plain =
            if number.fract() == 0.0 { Value::Int(number as i64) } else { Value::Number(number) };
        let (least, most, value) = match ty {
            Type::Int(least, most) | Type::IntOr(least, most, _) if number.fract() == 0.0 => {
                (least.into(), most.into(), plain)
            }
            Type::Number(least, most) | Type::Percent(least, most) => (least, most, plain),
            Type::Multiplier => (0.0, 10.0, Value::Number(number)),
            Type::Points => (0.0, 60.0, Ap::from_points(number).into()),
            _ => return self.wrong_type(name, ty, node),
        };
        if (least..=most).contains(&number) {
            return Some(value);
        }
        let mut help = format!("use a number from {least} to {most}");
        let mut fix = None;
        if matches!(ty, Type::Multiplier) && (11.0..=1000.0).contains(&number) {
            help += &format!("; for {number}%, write {}", number / 100.0);
            let literal = node.span.clone().filter(|span| span.text() == number.to_string());
            fix = literal.map(|span| Fix::offered(span, (number / 100.0).to_string()));
        }
        let message = format!("`{name}` cannot be {number}");
        self.fail(Diagnostic::new(Problem::OutOfRange, message, help).fixed_by(fix), node)
    }

    /// Converts text written for a field that does not take plain text: an id, a code or a
    /// percentage.
    fn parse_text(&mut self, name: &str, ty: Type, word: &str, node: &Node) -> Option<Value> {
        let percentage =
            word.trim().strip_suffix('%').and_then(|digits| digits.trim().parse().ok());
        match (ty, percentage) {
            (Type::Ref(kinds), _) => self.reference(name, kinds, word, node),
            (Type::Tactic(system), _) => self.tactic(name, system, word, node),
            (Type::DamageType, _) if word.eq_ignore_ascii_case(NONE) => Some(Value::Nil),
            (Type::DamageType, _) => self.damage_type(word, node),
            (Type::WeaponType, _) => self.weapon_type(name, word, node),
            (Type::Int(_, 100) | Type::IntOr(_, 100, _) | Type::Percent(..), Some(percent)) => {
                self.number(name, ty, percent, node)
            }
            (Type::Multiplier | Type::Number(..), Some(percent)) => {
                self.number(name, ty, percent / 100.0, node)
            }
            (Type::Number(..), _) if numbers::fraction(word).is_some() => {
                self.number(name, ty, numbers::fraction(word)?, node)
            }
            (Type::IntOr(least, most, _), _) if word.trim().parse::<f64>().is_ok() => {
                self.wrong_type(name, Type::Int(least, most), node)
            }
            (Type::Code(codes) | Type::IntOr(_, _, codes), _) => {
                self.code(name, ty, codes, word, node)
            }
            _ => self.wrong_type(name, ty, node),
        }
    }

    fn code(
        &mut self,
        name: &str,
        ty: Type,
        codes: &'static [Code],
        word: &str,
        node: &Node,
    ) -> Option<Value> {
        find_code(codes, word).or_else(|| {
            let guess = Guess::among(word, codes.iter().map(|code| code.name));
            let help = format!("use {}", describe(ty, self.schema()));
            let message = format!("`{word}` is not a code for `{name}`");
            self.fail(Diagnostic::new(Problem::UnknownCode, message, help).with_guess(guess), node)
        })
    }

    fn weapon_type(&mut self, name: &str, word: &str, node: &Node) -> Option<Value> {
        let own = &self.schema().weapon_types;
        let found = own.iter().find(|own| normalize_name(own) == normalize_name(word));
        find_code(WeaponType::CODES, word).or_else(|| found.cloned().map(Value::Text)).or_else(
            || {
                let known = WeaponType::CODES
                    .iter()
                    .map(|code| code.name)
                    .chain(own.iter().map(|name| name.as_str()));
                let help = format!(
                    "use {}, or declare it with [weapon_type.{word}]",
                    suggest::either(known.clone())
                );
                let problem = Diagnostic::new(
                    Problem::UnknownCode,
                    format!("`{word}` is not a code for `{name}`"),
                    help,
                );
                self.fail(problem.with_guess(Guess::among(word, known)), node)
            },
        )
    }

    /// Whether part of the adventure was not read, so that its settings may be missing.
    pub fn is_partial(&self) -> bool {
        self.declared.is_some_and(|declared| declared.incomplete)
    }

    /// Finds a value among a custom field's choices, and gives it as the declaration spells it.
    fn choice(&mut self, name: &str, field: Field, value: &Value, node: &Node) -> Option<Value> {
        let choices = self.schema().choices(field);
        if choices.contains(value) {
            return Some(value.clone());
        }
        let word = value.show(self.directory);
        let words: Vec<String> = choices.iter().map(|choice| choice.show(self.directory)).collect();
        // Punctuation counts among digits, or 1/4 would match 14.
        let is_alike = |other: &String| {
            word.contains(char::is_alphabetic) && normalize_name(other) == normalize_name(&word)
        };
        let found = words
            .iter()
            .position(|other| *other == word)
            .or_else(|| words.iter().position(is_alike));
        found.map(|index| choices[index].clone()).or_else(|| {
            let message = format!("`{word}` is not a choice for `{name}`");
            let words = words.iter().map(String::as_str);
            self.fail(Diagnostic::not_one_of(Problem::UnknownCode, message, &word, words), node)
        })
    }

    /// The line to put under `[fields.KIND]` for an unknown field. There is none while a game runs.
    pub fn offer_declaration(&mut self, kind: Kind, entry: &Entry) -> Option<String> {
        Some(self.offers.declaration(self.declared?, self.directory, kind, entry))
    }

    pub fn may_declare_field(&self, name: &str) -> bool {
        self.declared.is_some_and(|declared| declared.may_declare_field(name))
    }

    fn tactic(&mut self, name: &str, system: System, word: &str, node: &Node) -> Option<Value> {
        if let Some(registered) = self.tactics.get(&(system, normalize_name(word))) {
            return Some(registered.clone().into());
        }
        if system.codes().is_empty() && word.eq_ignore_ascii_case(NONE) {
            return Some(Value::Nil);
        }
        if let Some(code) = find_code(system.codes(), word) {
            return Some(code);
        }
        let built_in = system.codes().iter().map(|code| code.name);
        let registered = self.tactics.iter().filter(|(key, _)| key.0 == system);
        let known = built_in.clone().chain(registered.map(|(_, name)| name.as_str()));
        let register = format!("tactic.{}(\"{word}\", function(self) … end)", system.name());
        let is_built_in = |guess: &Guess| find_code(system.codes(), &guess.meant[0]).is_some();
        let guess = Guess::among(word, known.clone())
            .filter(is_built_in)
            .or_else(|| Guess::among_own(word, known))
            .filter(|_| !normalize_name(word).starts_with("user"));
        let (problem, message, help) = match guess {
            Some(_) => (
                if system == System::Move { Problem::UnknownMove } else { Problem::UnknownCode },
                format!("`{word}` is not a code for `{name}`"),
                String::new(),
            ),
            // The script that may register it is broken, or is not being read.
            _ if self.may_be_declared(word) => return Some(word.into()),
            _ if system == System::Move => (
                Problem::UnknownMove,
                format!("no script declares a move called `{word}`"),
                format!("add move \"{word}\" {{ … }} to main.lua, or require \"varn.moves\""),
            ),
            _ if system == System::Plan => (
                Problem::UnknownTactic,
                format!("no script registers a plan called `{word}`"),
                format!("add {register} to main.lua"),
            ),
            _ => (
                Problem::UnknownTactic,
                format!("no script registers a {} tactic called `{word}`", system.name()),
                format!("add {register} to main.lua, or use {}", suggest::either(built_in)),
            ),
        };
        self.fail(Diagnostic::new(problem, message, help).with_guess(guess), node)
    }

    fn reference(&mut self, name: &str, kinds: Kinds, word: &str, node: &Node) -> Option<Value> {
        // In a spreadsheet a record may have only a name, so it can be referred to by that.
        let is_plain_cell = |span: &Span| {
            span.source.is_csv()
                && !span.text().trim_start_matches('"').starts_with(super::csv::TOML_MARK)
        };
        let is_in_csv = node.span.as_ref().is_some_and(is_plain_cell);
        let by_name = || self.directory.find(&super::csv::id_from_name(word)).filter(|_| is_in_csv);
        let spell = || {
            self.directory.find(&Kind::Spell.full_id(word)).filter(|_| kinds & !kinds::SPELL == 0)
        };
        if let Some(id) = spell().or_else(|| self.directory.find(word)).or_else(by_name) {
            return self.of_kind(name, kinds, id, node);
        }
        if word.eq_ignore_ascii_case(NONE) {
            return Some(Value::Nil);
        }
        if self.may_be_declared(word) {
            return None;
        }
        let problem = self.unknown.report(self.directory, kinds, word);
        self.fail(problem, node)
    }

    fn may_be_declared(&self, word: &str) -> bool {
        self.declared.is_some_and(|declared| declared.may_declare(word))
    }

    fn of_kind(&mut self, name: &str, kinds: Kinds, id: Id, node: &Node) -> Option<Value> {
        let word = self.directory.name(id);
        match self.directory.kind(id) {
            Some(kind) if kind.is_in(kinds) => Some(id.into()),
            Some(kind) => {
                let wanted = self.schema().describe_kinds(kinds);
                let message = format!(
                    "`{name}` takes {wanted}, but `{word}` is {}",
                    self.schema().with_article(kind)
                );
                let help = format!("use the id of {wanted}");
                self.fail(Diagnostic::new(Problem::WrongKind, message, help), node)
            }
            // A script's handle to a record that was never declared is reported elsewhere.
            None if self.declared.is_some() => None,
            None => self.fail(super::unknown_id(self.directory, kinds, word), node),
        }
    }
}

/// Whether the text, without quotes, is a valid number in both TOML and Lua.
fn is_plain_number(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(|number| {
        number.is_finite()
            && [number.to_string(), format!("{number:.1}"), format!("{number:.2}")]
                .contains(&word.to_owned())
    })
}

fn find_code(codes: &'static [Code], word: &str) -> Option<Value> {
    let exact = codes.iter().find(|code| code.name == word);
    exact
        .or_else(|| codes.iter().find(|code| normalize_name(code.name) == normalize_name(word)))
        .map(Value::Code)
}
