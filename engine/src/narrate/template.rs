//! Filling a message's placeholders with names, numbers and words that agree.

use super::Narrator;
use crate::event::Arg;
use crate::model::{Field, Id, Msg, Noun, Piece, Value, Voice, pieces, plural_of};

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Definite,
    Indefinite,
    Bare,
}

impl Narrator<'_> {
    /// A placeholder that `arg` does not know is left as it was written.
    pub fn fill<'x>(
        &self,
        template: &str,
        voice: Voice,
        arg: impl Fn(&str) -> Option<&'x Arg>,
    ) -> String {
        let mut text = String::new();
        for piece in pieces(template).into_iter().take_while(|_| !self.is_cut_short()) {
            match piece {
                Piece::Literal(literal) => text += self.afford(literal),
                Piece::Agree { name, many, one } => {
                    text += self.afford(if arg(name).is_some_and(|arg| self.is_plural(arg)) {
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

    pub(super) fn indefinite(&self, arg: &Arg) -> String {
        self.words(arg, Form::Indefinite)
    }

    pub(super) fn bare_words(&self, arg: &Arg) -> String {
        self.words(arg, Form::Bare)
    }

    /// "hermit", or "three rats".
    pub fn bare(&self, id: Id) -> String {
        self.named(id, self.world.members(id), Form::Bare)
    }

    pub(super) fn joined(&self, parts: Vec<String>, last_word: Msg) -> String {
        crate::diagnostic::suggest::join(parts, &self.phrase(last_word))
    }

    fn words(&self, arg: &Arg, form: Form) -> String {
        let each = |args: &[Arg]| args.iter().map(|arg| self.words(arg, form)).collect();
        match arg {
            _ if self.is_cut_short() => String::new(),
            Arg::Thing(id, count) => self.afford(&self.named(*id, *count, form)).into(),
            Arg::Member(id) => super::text!(self, OneOf, Arg::Thing(*id, 2)),
            Arg::Unseen(_) => self.phrase(Msg::Something),
            Arg::Things(args) => self.joined(each(args), Msg::And),
            Arg::Either(args) => self.joined(each(args), Msg::Or),
            Arg::Rounds(weapon, count) => {
                let own = self
                    .world
                    .get(*weapon, Field::AmmoType)
                    .str()
                    .filter(|name| !name.eq_ignore_ascii_case("none"));
                let name = own.map_or_else(|| self.phrase(Msg::Shot), String::from);
                self.afford(&if *count == 1 { name } else { plural_of(&name, None) }).into()
            }
            Arg::Fact(fact) => self.fact(fact),
            Arg::Phrase(msg) => self.phrase(*msg),
            Arg::Plain(value) => self.afford(&value.show(&self.world.directory)).into(),
        }
    }

    fn noun(&self, id: Id) -> Noun<'_> {
        let name = self.world.get(id, Field::Name).str().unwrap_or(self.world.directory.name(id));
        Noun::new(name, self.world.get(id, Field::Article).str())
    }

    fn named(&self, id: Id, count: i32, form: Form) -> String {
        if id == Id::PLAYER {
            return self.phrase(Msg::You);
        }
        let Noun { article, name } = self.noun(id);
        if count > 1 {
            let plural = plural_of(name, self.world.get(id, Field::Plural).str());
            let spelt = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
                .get(count as usize - 2);
            return match form {
                Form::Definite => format!("{} {plural}", self.phrase(Msg::The)),
                _ => format!(
                    "{} {plural}",
                    spelt.map_or_else(|| count.to_string(), |word| word.to_string())
                ),
            };
        }
        match (form, article) {
            (Form::Bare, _) | (_, "") => name.into(),
            (Form::Indefinite, _) | (_, "your") => format!("{article} {name}"),
            (Form::Definite, _) => format!("{} {name}", self.phrase(Msg::The)),
        }
    }

    fn is_plural(&self, arg: &Arg) -> bool {
        match arg {
            Arg::Thing(id, count) => *id == Id::PLAYER || *count > 1 || self.noun(*id).is_plural(),
            Arg::Things(args) => args.len() > 1 || args.iter().any(|arg| self.is_plural(arg)),
            Arg::Plain(Value::Int(count)) => *count != 1,
            _ => false,
        }
    }
}
