//! Filling a message's placeholders with names, numbers and words that agree.

use super::{Narrator, PLAYER_ID};
use crate::event::{Arg, NounPhrase, ToArg, ammo_type_of, noun_of};
use crate::model::{Id, Msg, Piece, Value, Voice, pieces, plural_of};
use crate::text::capitalised;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Definite,
    Indefinite,
    Bare,
}

impl Narrator<'_> {
    /// Fills in a template's placeholders. One that `arg` does not know is left as it was written.
    pub fn expand<'x>(
        &self,
        template: &str,
        voice: Voice,
        arg: impl Fn(&str) -> Option<&'x Arg>,
    ) -> String {
        let mut text = String::new();
        for piece in pieces(template).into_iter().take_while(|_| !self.is_truncated()) {
            match piece {
                Piece::Literal(literal) => text += self.within_limit(literal),
                Piece::Agree { name, many, one } => {
                    text +=
                        self.within_limit(if arg(name).is_some_and(|arg| self.is_plural(arg)) {
                            many
                        } else {
                            one
                        });
                }
                Piece::Slot { name, form, capital } => {
                    let words = match (arg(name), form.to_lowercase().as_str()) {
                        (None, _) => format!("{{{}}}", format!("{form} {name}").trim_start()),
                        (Some(Arg::Thing(id, _) | Arg::Unseen(id)), _) if voice == Voice::Trace => {
                            self.world.directory.name(*id).into()
                        }
                        (Some(arg), "a" | "an") => self.words(arg, Form::Indefinite),
                        (Some(arg), "bare") => self.words(arg, Form::Bare),
                        (Some(arg), _) => self.words(arg, Form::Definite),
                    };
                    text += &if capital { capitalised(&words) } else { words };
                }
            }
        }
        text
    }

    /// An author's own template, filled from named values.
    pub fn own_template(&self, template: &str, values: &[(String, Arg)]) -> String {
        self.expand(template, Voice::Plain, |name| {
            values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, arg)| arg)
        })
    }

    pub(super) fn indefinite(&self, arg: &Arg) -> String {
        self.words(arg, Form::Indefinite)
    }

    /// The placeholder value for something in a view. The player is "you", whatever their name.
    pub(super) fn subject(&self, id: &str, noun: &NounPhrase) -> Arg {
        if id == PLAYER_ID { Arg::Thing(Id::PLAYER, 1) } else { noun.to_arg(self.world) }
    }

    pub(super) fn bare_noun(&self, noun: &NounPhrase) -> String {
        self.inflect(noun, Form::Bare)
    }

    pub(super) fn bare_words(&self, arg: &Arg) -> String {
        self.words(arg, Form::Bare)
    }

    /// Names a record with no article: "hermit", or "three rats".
    pub fn bare(&self, id: Id) -> String {
        self.named(id, self.world.members(id), Form::Bare)
    }

    pub(super) fn joined(&self, parts: Vec<String>, last_word: Msg) -> String {
        crate::diagnostic::suggest::join(parts, &self.phrase(last_word))
    }

    fn words(&self, arg: &Arg, form: Form) -> String {
        let each = |args: &[Arg]| args.iter().map(|arg| self.words(arg, form)).collect();
        match arg {
            _ if self.is_truncated() => String::new(),
            Arg::Thing(id, count) => self.within_limit(&self.named(*id, *count, form)).into(),
            Arg::Named(noun) => self.within_limit(&self.inflect(noun, form)).into(),
            Arg::Member(id) => super::text!(self, OneOf, Arg::Thing(*id, 2)),
            Arg::Unseen(_) => self.phrase(Msg::Something),
            Arg::Things(args) => self.joined(each(args), Msg::And),
            Arg::Either(args) => self.joined(each(args), Msg::Or),
            Arg::Rounds(weapon, count) => self.rounds(ammo_type_of(self.world, *weapon), *count),
            Arg::RoundsCalled(name, count) => self.rounds(name.as_deref(), *count),
            Arg::Fact(fact) => self.fact(fact),
            Arg::Phrase(msg) => self.phrase(*msg),
            Arg::Plain(value) => self.within_limit(&value.show(&self.world.directory)).into(),
        }
    }

    fn rounds(&self, ammo_type: Option<&str>, count: i32) -> String {
        let name = ammo_type.map_or_else(|| self.phrase(Msg::Shot), String::from);
        self.within_limit(&if count == 1 { name } else { plural_of(&name, None) }).into()
    }

    fn named(&self, id: Id, count: i32, form: Form) -> String {
        if id == Id::PLAYER {
            return self.phrase(Msg::You);
        }
        self.inflect(&NounPhrase::of(self.world, id, count), form)
    }

    fn inflect(&self, noun: &NounPhrase, form: Form) -> String {
        let NounPhrase { article, words, count } = noun;
        match (form, article.as_str()) {
            (Form::Definite, _) if *count > 1 => format!("{} {words}", self.phrase(Msg::The)),
            _ if *count > 1 => format!("{} {words}", number_word(*count)),
            (Form::Bare, _) | (_, "") => words.clone(),
            (Form::Indefinite, _) | (_, "your") => format!("{article} {words}"),
            (Form::Definite, _) => format!("{} {words}", self.phrase(Msg::The)),
        }
    }

    fn is_plural(&self, arg: &Arg) -> bool {
        match arg {
            Arg::Thing(id, count) => {
                *id == Id::PLAYER || *count > 1 || noun_of(self.world, *id).is_plural()
            }
            Arg::Named(noun) => noun.is_plural(),
            Arg::Things(args) => args.len() > 1 || args.iter().any(|arg| self.is_plural(arg)),
            Arg::Plain(Value::Int(count)) => *count != 1,
            _ => false,
        }
    }
}

/// Spells out a number from two to ten, and writes any other in digits.
fn number_word(count: i32) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt = words.into_iter().zip(2..).find(|&(_, number)| number == count);
    spelt.map_or_else(|| count.to_string(), |(word, _)| word.into())
}
