//! Filling a message's placeholders with names, numbers and words that agree.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Narrator, PLAYER_ID};
use crate::event::{Arg, NounPhrase, ToArg, ammo_type_of, noun_of};
use crate::format::Switch;
use crate::model::{Id, Msg, Piece, Value, Voice, kinds, pieces, plural_of};
use crate::text::capitalised;
use crate::world::text;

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
                        (Some(Arg::Thing(id, _) | Arg::Twin(id, _) | Arg::Unseen(id)), _)
                            if voice == Voice::Trace =>
                        {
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

    /// Replaces a template's markup. Its conditions can test the values of its placeholders.
    pub(super) fn resolve<'t, 'x>(
        &self,
        owner: Option<Id>,
        template: &'t str,
        arg: impl Fn(&str) -> Option<&'x Arg>,
    ) -> Cow<'t, str> {
        text::resolve(self.world, owner, template, &|word| match arg(word) {
            Some(Arg::Plain(value)) => Some(value.clone()),
            Some(Arg::Phrase(msg)) => Some(msg.key().into()),
            Some(arg) => Some(arg.id().into()),
            None => (word == "numbers").then(|| self.shows_numbers.into()),
        })
    }

    /// An author's own template, filled from named values.
    pub fn own_template(&self, template: &str, values: &[(String, Arg)]) -> String {
        let arg = |name: &str| {
            values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, arg)| arg)
        };
        if !self.world.model.format.has(Switch::Markup) {
            return self.expand(template, Voice::Plain, arg);
        }
        let player = Arg::Plain(text::player_name(self.world).into());
        self.expand(&self.resolve(None, template, arg), Voice::Plain, |name| {
            arg(name).or(name.eq_ignore_ascii_case("player").then_some(&player))
        })
    }

    /// Counts like things together, so that "a rat" and "a rat" are "two rats".
    pub(super) fn counted<'x>(&self, things: impl Iterator<Item = &'x Arg>) -> Vec<Arg> {
        let mut counted = Vec::new();
        let mut places = BTreeMap::new();
        for thing in things {
            let (id, count) = match *thing {
                Arg::Thing(id, count) => (id, count),
                Arg::Twin(id, _) => (id, 1),
                _ => (Id::PLAYER, 0),
            };
            let noun = noun_of(self.world, id);
            if id == Id::PLAYER || !self.can_count(noun.article) {
                counted.push(thing.clone());
                continue;
            }
            match places.get(noun.name).and_then(|&place| counted.get_mut(place)) {
                Some(Arg::Thing(_, total)) => *total = total.saturating_add(count),
                _ => {
                    places.insert(noun.name, counted.len());
                    counted.push(Arg::Thing(id, count));
                }
            }
        }
        counted
    }

    /// Proper names and "some water" have no plural.
    pub(super) fn can_count(&self, article: &str) -> bool {
        self.world.model.format.has(Switch::LikeThingsAreCounted) && matches!(article, "a" | "an")
    }

    pub(super) fn definite(&self, arg: &Arg) -> String {
        self.words(arg, Form::Definite)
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
            Arg::Twin(id, _) if form == Form::Indefinite => self.words(&Arg::Thing(*id, 1), form),
            Arg::Twin(id, place) => {
                self.words(&Arg::Named(NounPhrase::of_twin(self.world, *id, *place).into()), form)
            }
            Arg::Unseen(_) => self.phrase(Msg::Something),
            Arg::Things(args) => self.joined(each(&self.counted(args.iter())), Msg::And),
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
        let noun = NounPhrase::of(self.world, id, count);
        // "You drop the two arrows", since there may be others.
        if count > 1 && form == Form::Definite && self.world.is(id, kinds::ITEM) {
            return format!("{} {}", self.phrase(Msg::The), self.inflect(&noun, Form::Bare));
        }
        self.inflect(&noun, form)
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
pub(super) fn number_word(count: i32) -> String {
    let words = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt = words.into_iter().zip(2..).find(|&(_, number)| number == count);
    spelt.map_or_else(|| count.to_string(), |(word, _)| word.into())
}
