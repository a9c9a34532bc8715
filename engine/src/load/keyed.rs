//! Converts damage types, and the tables that are keyed by those, by statistics, by actions or by names.

use std::sync::Arc;

use super::convert::Converter;
use super::node::{Entry, Node, Shape};
use crate::diagnostic::suggest::{self, Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::model::field::{Keyed, Type};
use crate::model::{FIGHT_TEXTS, Field, Key, Kind, Schema, Table, Value, Verb};

/// The built-in statistics that the rules read with their bonuses. Skills and spells have them too.
const STATISTICS: [Field; 14] = [
    Field::HARDINESS,
    Field::AGILITY,
    Field::ARMOR,
    Field::ATTACKS,
    Field::ATTACK_BONUS,
    Field::DEFENSE_BONUS,
    Field::DAMAGE_BONUS,
    Field::COURAGE,
    Field::CHARISMA,
    Field::INTELLECT,
    Field::PERCEPTION,
    Field::POWER,
    Field::FINESSE,
    Field::EXPERTISE,
];

const LARGEST_BONUS: i32 = 10_000;

impl Converter<'_> {
    pub(super) fn keyed(&mut self, name: &str, keyed: Keyed, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type(name, Type::Keyed(keyed), node);
        };
        let mut table = Table::new();
        let mut is_valid = true;
        for entry in entries {
            // `bonuses.skills.axe = 5` arrives as a table inside a table.
            let members = entry.node.entries().filter(|_| keyed == Keyed::Bonuses);
            let prefix =
                if members.is_some() { format!("{}.", entry.name()) } else { String::new() };
            for member in members.unwrap_or(std::slice::from_ref(entry)) {
                let written = format!("{prefix}{}", member.name());
                let pair = self.keyed_entry(name, keyed, &written, member);
                is_valid &= pair.is_some();
                table.extend(pair);
            }
        }
        is_valid.then(|| Value::Table(Arc::new(table)))
    }

    fn keyed_entry(
        &mut self,
        name: &str,
        keyed: Keyed,
        written: &str,
        entry: &Entry,
    ) -> Option<(Key, Value)> {
        let key_node = Node { shape: Shape::Plain(written.into()), span: entry.key_span.clone() };
        let key = match keyed {
            Keyed::Resistances | Keyed::DamageDice => self.damage_type(written, &key_node)?,
            Keyed::Bonuses | Keyed::Costs => self.statistic(name, keyed, written, &key_node)?,
            Keyed::Slots => written.into(),
            Keyed::Responses => self.action(written, &key_node)?,
            Keyed::Scenery => self.scenery_names(written, &key_node)?,
            Keyed::FightText if FIGHT_TEXTS.contains(&written) => written.into(),
            Keyed::FightText => {
                let message = format!("`{name}` has no `{written}`");
                self.fail(
                    Diagnostic::not_one_of(Problem::UnknownField, message, written, FIGHT_TEXTS),
                    &key_node,
                )?
            }
        };
        let name = format!("{name}.{written}");
        let value = match (keyed, &entry.node.shape) {
            // A save holds nil for an entry that play removed.
            (_, Shape::Plain(Value::Nil)) => Value::Nil,
            (Keyed::Resistances, _) => self.resistance(&name, &entry.node)?,
            (Keyed::DamageDice, _) => self.convert(&name, Type::Dice, &entry.node)?,
            (Keyed::Bonuses, _) => {
                self.convert(&name, Type::Int(-LARGEST_BONUS, LARGEST_BONUS), &entry.node)?
            }
            (Keyed::Responses | Keyed::Scenery | Keyed::FightText, _) => {
                self.convert(&name, Type::Text, &entry.node)?
            }
            (Keyed::Costs | Keyed::Slots, _) => {
                self.convert(&name, Type::Int(0, 1_000_000), &entry.node)?
            }
        };
        Some((Key::from_value(&key)?, value))
    }

    fn action(&mut self, word: &str, node: &Node) -> Option<Value> {
        let names = Verb::ALL.iter().map(|verb| verb.name());
        names.clone().find(|name| normalize_name(name) == normalize_name(word)).map(Value::from).or_else(|| {
            let synonym = Verb::typed_as(&word.to_lowercase().replace(' ', "_"));
            let guess = synonym.map(|verb| Guess::uncertain(word, verb.name())).or_else(|| Guess::among(word, names));
            let help = "the reference of commands lists the actions; a verb of your own needs `command` in a script";
            let problem = Diagnostic::new(Problem::UnknownCode, format!("`{word}` is not the name of an action"), help);
            self.fail(problem.with_guess(guess), node)
        })
    }

    fn scenery_names(&mut self, names: &str, node: &Node) -> Option<Value> {
        let (problem, message) =
            match names.split('|').all(|name| name.contains(char::is_alphanumeric)) {
                _ if names.chars().count() > limits::NAME.most => {
                    (Problem::Limit, format!("these names go past {}", limits::NAME))
                }
                true => return Some(names.into()),
                false => (Problem::WrongType, format!("`{names}` has an empty name")),
            };
        self.fail(
            Diagnostic::new(problem, message, "write it like \"mud|straw\" = \"Well trodden.\""),
            node,
        )
    }

    /// Finds a damage type, and gives it as the adventure spells it.
    pub(super) fn damage_type(&mut self, word: &str, node: &Node) -> Option<Value> {
        let types = &self.schema().damage_types;
        let found = types
            .iter()
            .find(|name| ***name == word)
            .or_else(|| types.iter().find(|name| normalize_name(name) == normalize_name(word)));
        found.cloned().map(Value::Text).or_else(|| {
            if self.is_partial() {
                return Some(word.into());
            }
            let names = types.iter().map(|name| name.as_str());
            let help = match types.is_empty() {
                true => format!("put damage_types = [\"{word}\"] at the top of adventure.toml"),
                false => {
                    format!("use {}, or add it to `damage_types`", suggest::either(names.clone()))
                }
            };
            let problem = Diagnostic::new(
                Problem::UnknownCode,
                format!("`{word}` is not a type of damage"),
                help,
            );
            self.fail(problem.with_guess(Guess::among(word, names)), node)
        })
    }

    fn statistic(&mut self, name: &str, keyed: Keyed, word: &str, node: &Node) -> Option<Value> {
        let schema = self.schema();
        let names = statistics(schema, keyed);
        let found = names
            .iter()
            .find(|name| **name == word)
            .or_else(|| names.iter().find(|name| normalize_name(name) == normalize_name(word)));
        found.map(|&name| name.into()).or_else(|| {
            if self.may_declare_field(word) {
                return None;
            }
            let help = format!("declare it under [fields.player] or [fields.monster]: {word} = {{ type = \"integer\", default = 0 }}");
            let problem = Diagnostic::new(Problem::UnknownField, format!("`{name}` cannot change `{word}`"), help);
            self.fail(problem.with_guess(Guess::among(word, names.iter().copied())), node)
        })
    }

    /// A multiplier, or one with a condition: `"0.5 unless magic or silvered"`, which becomes
    /// `{ times = 0.5, unless = ["magic", "silvered"] }`. With `if` in place of `unless`, it is reversed.
    fn resistance(&mut self, name: &str, node: &Node) -> Option<Value> {
        let written = node.to_value();
        let parts = match &written {
            Value::Text(text) => split_condition(text),
            Value::Table(table) => CONDITIONS.into_iter().find_map(|word| {
                let flags = written.at(word);
                let flags: Vec<String> = flags
                    .members()
                    .chain([flags])
                    .filter_map(Value::str)
                    .map(String::from)
                    .collect();
                (table.len() == 2 && !flags.is_empty())
                    .then(|| (written.at("times").clone(), word, flags))
            }),
            _ => None,
        };
        let plain = |value: Value| Node { shape: Shape::Plain(value), span: node.span.clone() };
        let Some((times, condition, flags)) = parts else {
            if written.str().is_some_and(|text| !text.ends_with('%')) || written.table().is_some() {
                let help = "write it like 0, 0.5, 2, \"0.5 unless magic or silvered\" or \"2 if silvered\"";
                return self.fail(
                    Diagnostic::new(
                        Problem::WrongType,
                        format!("`{name}` takes a multiplier"),
                        help,
                    ),
                    node,
                );
            }
            return self.convert(name, Type::Multiplier, node);
        };
        let times = self.convert(name, Type::Multiplier, &plain(times))?;
        let flags = flags
            .iter()
            .map(|flag| self.flag_of_weapons(flag, node))
            .collect::<Option<Vec<_>>>()?;
        Some(Value::record([("times", times), (condition, Value::list(flags))]))
    }

    fn flag_of_weapons(&mut self, word: &str, node: &Node) -> Option<Value> {
        let schema = self.schema();
        let is_flag = |&field: &Field| schema.spec(field).ty.is_flag();
        let found = schema.find(Kind::Weapon, word).filter(is_flag);
        found.map(|field| schema.name(field).into()).or_else(|| {
            if self.may_declare_field(word) {
                return None;
            }
            let known = schema
                .declared_fields(Kind::Weapon)
                .chain([Field::MAGIC, Field::THROWN])
                .filter(is_flag);
            let help =
                format!("declare it under [fields.weapon]: {word} = {{ type = \"boolean\" }}");
            let problem = Diagnostic::new(
                Problem::UnknownField,
                format!("`{word}` is not something that a weapon can be"),
                help,
            );
            self.fail(
                problem.with_guess(Guess::among(word, known.map(|field| schema.name(field)))),
                node,
            )
        })
    }
}

const CONDITIONS: [&str; 2] = ["unless", "if"];

fn split_condition(text: &str) -> Option<(Value, &'static str, Vec<String>)> {
    let mut words = text.split_whitespace();
    let times = words.next()?;
    let written = words.next()?;
    let condition = CONDITIONS.into_iter().find(|word| word.eq_ignore_ascii_case(written))?;
    let flags: Vec<String> = words
        .flat_map(|word| word.split(','))
        .filter(|word| !["", "or"].contains(word))
        .map(String::from)
        .collect();
    let times = super::numbers::parse(times).unwrap_or_else(|| times.into());
    (!flags.is_empty()).then_some((times, condition, flags))
}

/// The names that may be keys of `bonuses` or of `cost`.
fn statistics(schema: &Schema, keyed: Keyed) -> Vec<&str> {
    let is_wanted = |&field: &Field| match schema.group(field) {
        Some(_) => keyed == Keyed::Bonuses,
        None if field.is_built_in() => {
            if keyed == Keyed::Bonuses {
                STATISTICS.contains(&field)
            } else {
                field == Field::GOLD
            }
        }
        None => matches!(schema.spec(field).ty, Type::Int(..)),
    };
    let fields = [Kind::Player, Kind::Monster].into_iter().flat_map(|kind| schema.fields_of(kind));
    fields.filter(is_wanted).map(|field| schema.name(field)).collect()
}
