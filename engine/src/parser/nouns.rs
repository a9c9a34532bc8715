//! From a phrase to the things that it names.

use super::Trouble;
use super::grammar::Gap;
use super::words::{Role, Token, one_slip_from, significant, words_of};
use crate::event::fact;
use crate::model::{Field, Id, Side, kinds, plural_of};
use crate::rules::Verb;
use crate::world::World;

/// How well a phrase fits a name. Any better fit beats every worse one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Synonym,
    /// Each word typed is a word of one of its names.
    Words,
    Abbreviated,
    /// As in Eamon, where "fire" finds "TrollsFire".
    Ending,
}

struct Candidate {
    id: Id,
    /// Its name, then its plural and synonyms.
    names: Vec<Vec<String>>,
}

/// What the player can name just now.
pub struct Scope<'a> {
    world: &'a World,
    candidates: Vec<Candidate>,
    /// Answers already given to "Which do you mean?", by phrase.
    pub chosen: &'a [(String, Id)],
}

/// What a phrase is wanted for.
#[derive(Clone, Copy)]
pub struct Want {
    pub gap: Gap,
    pub verb: Option<Verb>,
    pub target: Option<Id>,
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, chosen: &'a [(String, Id)]) -> Self {
        let (room, mut ids) = (world.here(), world.monsters_in_sight());
        // In the dark, a light that the player has seen can still be found by touch.
        let can_find = |&item: &Id| world.flag(item, Field::Light) && world.flag(item, Field::Seen);
        let is_lit = world.is_lit(room);
        ids.extend(world.furnishings(room).into_iter().filter(|item| is_lit || can_find(item)));
        for holder in std::iter::once(Id::PLAYER).chain(ids.clone()) {
            ids.extend(world.nested(holder, |item| world.is_exposed(item)));
        }
        let candidate = |id| {
            let name = world.get(id, Field::Name).str().unwrap_or_default();
            let plural = world
                .is(id, kinds::MONSTER)
                .then(|| plural_of(name, world.get(id, Field::Plural).str()));
            let synonyms =
                world.get(id, Field::Synonyms).members().filter_map(|synonym| synonym.str());
            let names = std::iter::once(name).chain(plural.as_deref()).chain(synonyms);
            Candidate { id, names: names.map(words_of).collect() }
        };
        Self { world, candidates: ids.into_iter().map(candidate).collect(), chosen }
    }

    /// The words that name what is in plain sight.
    pub fn known_words(&self) -> impl Iterator<Item = &str> {
        let visible =
            self.candidates.iter().filter(|candidate| !self.world.is_concealed(candidate.id));
        visible.flat_map(|candidate| candidate.names.iter().flatten().map(String::as_str))
    }

    /// One thing, a list, ALL, or ALL EXCEPT a list.
    pub fn things(&self, phrase: &[Token], line: &str, want: Want) -> Result<Vec<Id>, Trouble> {
        let takes_several = matches!(want.gap, Gap::Loose | Gap::Carried | Gap::Contents);
        let words = significant(phrase);
        let whole = self.one(phrase, line, want);
        let is_all = matches!(words.first(), Some(&("all" | "everything")));
        let things = match (&whole, words.as_slice()) {
            (_, ["it" | "them"]) => self.pronoun(Field::It, words[0])?,
            (_, ["him" | "her"]) => self.pronoun(Field::Him, words[0])?,
            (_, ["all" | "everything", ..])
                if self.best_fit(&words, want).is_none_or(|(fit, _)| fit > Fit::Synonym) =>
            {
                self.all(phrase, line, want)?
            }
            (Err(Trouble::Unclear(_)), _)
                if phrase.iter().any(|token| token.role == Role::Joint) =>
            {
                self.list(phrase, line, want)?
            }
            _ => vec![whole?],
        };
        if !takes_several && (things.len() > 1 || is_all && words.len() == 1) {
            return Err(Trouble::from(fact!(self.world, OneAtATime)));
        }
        for &thing in &things {
            match want.gap {
                Gap::Held if !self.world.carries(Id::PLAYER, thing) => {
                    return Err(fact!(self.world, NotHeld, thing).into());
                }
                Gap::Item if !self.world.is(thing, kinds::ITEM) => {
                    return Err(fact!(self.world, NotAnItem, thing).into());
                }
                Gap::Monster
                    if !self.world.is(thing, kinds::CREATURE)
                        || thing == Id::PLAYER && want.verb.is_none() =>
                {
                    return Err(fact!(self.world, NotAnItem, thing).into());
                }
                _ => {}
            }
        }
        Ok(things)
    }

    fn pronoun(&self, field: Field, word: &str) -> Result<Vec<Id>, Trouble> {
        let meant = self.world.get(Id::PLAYER, field);
        let things: Vec<Id> =
            meant.members().chain([meant]).filter_map(|value| value.id()).collect();
        match things.iter().find(|&&id| self.candidates.iter().all(|candidate| candidate.id != id))
        {
            Some(&gone) => Err(fact!(self.world, NotHere, gone).into()),
            None if things.is_empty() => Err(fact!(self.world, NoPronoun, word).into()),
            None => Ok(things),
        }
    }

    fn all(&self, phrase: &[Token], line: &str, want: Want) -> Result<Vec<Id>, Trouble> {
        let world = self.world;
        let mut things: Vec<Id> = self.candidates.iter().map(|candidate| candidate.id).collect();
        things.retain(|&id| {
            let is_plain =
                world.is(id, kinds::ITEM) && !world.is_concealed(id) && Some(id) != want.target;
            let can_take = !world.flag(id, Field::Fixed) && world.flag(id, Field::Listed);
            let comes_with_another = || {
                world
                    .surroundings(id)
                    .any(|outer| world.is(outer, kinds::THING) && !world.flag(outer, Field::Fixed))
            };
            is_plain
                && match want.gap {
                    Gap::Carried => {
                        world.holder(id) == Some(Id::PLAYER) && !world.flag(id, Field::Worn)
                    }
                    Gap::Contents => can_take && world.link(id, Field::Location) == want.target,
                    _ => can_take && !comes_with_another(),
                }
        });
        let after_all =
            phrase.iter().position(|token| ["all", "everything"].contains(&token.word.as_str()));
        let mut rest =
            phrase[after_all.unwrap_or(0) + 1..].iter().skip_while(|token| token.word.is_empty());
        match rest.next() {
            Some(token) if ["except", "but"].contains(&token.word.as_str()) => {
                let spared: Vec<Token> =
                    rest.skip_while(|token| token.word == "for").cloned().collect();
                let spared = self
                    .one(&spared, line, want)
                    .map(|id| vec![id])
                    .or_else(|_| self.list(&spared, line, want))?;
                things.retain(|id| !spared.contains(id));
            }
            // "all coins": those that the words fit.
            Some(token) => {
                let named: Vec<Token> = std::iter::once(token).chain(rest).cloned().collect();
                let words: Vec<&str> = significant(&named)
                    .into_iter()
                    .map(|word| word.strip_suffix('s').unwrap_or(word))
                    .collect();
                let fits = |id| {
                    self.candidates.iter().any(|candidate| {
                        candidate.id == id && self.fit(candidate, &words).is_some()
                    })
                };
                things.retain(|&id| fits(id));
                if things.is_empty() {
                    return Err(self.not_seen(&named, line));
                }
            }
            None => {}
        }
        if things.is_empty() { Err(fact!(world, NothingMatches).into()) } else { Ok(things) }
    }

    /// Splits at commas and ANDs, keeping together the longest stretch that is one name.
    fn list(&self, mut phrase: &[Token], line: &str, want: Want) -> Result<Vec<Id>, Trouble> {
        let mut things = Vec::new();
        while let Some(start) = phrase.iter().position(|token| token.role != Role::Joint) {
            phrase = &phrase[start..];
            let ends = (1..=phrase.len())
                .filter(|&end| phrase.get(end).is_none_or(|token| token.role == Role::Joint));
            let ends: Vec<usize> = ends.take(4).collect();
            let names_one =
                |&&end: &&usize| self.best_fit(&significant(&phrase[..end]), want).is_some();
            let end = *ends.iter().rev().find(names_one).unwrap_or(&ends[0]);
            let thing = self.one(&phrase[..end], line, want)?;
            if !things.contains(&thing) {
                things.push(thing);
            }
            phrase = &phrase[end..];
        }
        if things.is_empty() { Err(fact!(self.world, NothingMatches).into()) } else { Ok(things) }
    }

    fn one(&self, phrase: &[Token], line: &str, want: Want) -> Result<Id, Trouble> {
        let words = significant(phrase);
        let key = words.join(" ");
        if let Some((_, id)) = self.chosen.iter().find(|(phrase, _)| *phrase == key) {
            return Ok(*id);
        }
        let is_self = ["me", "myself", "self"].contains(&key.as_str());
        let is_hands = want.gap == Gap::Weapon
            && ["hands", "bare hands", "fists", "hand", "fist"].contains(&key.as_str());
        let best = self.best_fit(&words, want);
        if (is_self || is_hands) && best.as_ref().is_none_or(|(fit, _)| *fit > Fit::Synonym) {
            return Ok(Id::PLAYER);
        }
        let Some((_, mut options)) = best else {
            return self.by_ordinal(&words, want).ok_or_else(|| self.not_seen(phrase, line));
        };
        let best = options.iter().map(|&id| self.unsuitability(id, want)).min();
        options.retain(|&id| Some(self.unsuitability(id, want)) == best);
        // Asking is no use between things with one name. The nearest is meant, or an ordinal says otherwise.
        let name = |id| self.world.get(id, Field::Name);
        options.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        match options.as_slice() {
            [first, rest @ ..] if rest.iter().all(|&id| name(id) == name(*first)) => Ok(*first),
            _ => Err(Trouble::Ambiguous { phrase: key, options }),
        }
    }

    /// "second goblin" or "goblin 2", counted from the nearest.
    fn by_ordinal(&self, words: &[&str], want: Want) -> Option<Id> {
        let (place, name) = match words {
            [first, name @ ..] if ordinal(first).is_some() => (ordinal(first)?, name),
            [name @ .., last] => (ordinal(last)?, name),
            [] => return None,
        };
        let (_, mut options) = self.best_fit(name, want)?;
        options.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        options.get(place).copied().filter(|_| options.len() > 1)
    }

    /// Which of `options` an answer to "Which do you mean?" picks.
    pub fn answer(&self, reply: &[Token], options: &[Id]) -> Option<Id> {
        let mut words = significant(reply);
        if words.len() > 1 && words.last() == Some(&"one") {
            words.pop();
        }
        if let [word] = words[..]
            && let Some(place) = ordinal(word)
        {
            return options.get(place).copied();
        }
        let offered = self.candidates.iter().filter(|candidate| options.contains(&candidate.id));
        let mut fits: Vec<_> = offered
            .filter_map(|candidate| Some((self.fit(candidate, &words)?, candidate.id)))
            .collect();
        fits.sort();
        let name = |id| self.world.get(id, Field::Name);
        let &(best, first) = fits.first()?;
        // One letter is more likely a command, such as S.
        let is_clear = fits.iter().all(|&(fit, id)| fit > best || name(id) == name(first));
        (is_clear && (best < Fit::Abbreviated || words.concat().len() > 1)).then_some(first)
    }

    fn best_fit(&self, words: &[&str], want: Want) -> Option<(Fit, Vec<Id>)> {
        let is_within = |id| {
            want.gap != Gap::Contents
                || self.world.surroundings(id).any(|outer| Some(outer) == want.target)
        };
        let candidates = self.candidates.iter().filter(|candidate| is_within(candidate.id));
        let fits: Vec<_> = candidates
            .filter_map(|candidate| Some((self.fit(candidate, words)?, candidate.id)))
            .collect();
        let best = fits.iter().map(|&(fit, _)| fit).min()?;
        Some((best, fits.into_iter().filter(|&(fit, _)| fit == best).map(|(_, id)| id).collect()))
    }

    fn fit(&self, candidate: &Candidate, words: &[&str]) -> Option<Fit> {
        if words.iter().all(|word| ["and", "of", "in", "on", "to", "with"].contains(word)) {
            return None;
        }
        // "trolls fire" and "fireaxe" are the same names as "TrollsFire" and "fire-axe".
        let joined = words.concat();
        if let Some(place) = candidate.names.iter().position(|name| name.concat() == joined) {
            return Some(if place == 0 { Fit::Exact } else { Fit::Synonym });
        }
        let each_word = |test: fn(&str, &str) -> bool| {
            words.iter().all(|typed| candidate.names.iter().flatten().any(|word| test(word, typed)))
        };
        let id = self.world.directory.name(candidate.id);
        if each_word(|word, typed| word == typed) {
            Some(Fit::Words)
        } else if self.world.is_concealed(candidate.id) {
            None
        } else if each_word(|word, typed| word.starts_with(typed)) || words_of(id) == words {
            Some(Fit::Abbreviated)
        } else {
            each_word(|word, typed| word.ends_with(typed) && (typed.len() > 2 || word == typed))
                .then_some(Fit::Ending)
        }
    }

    /// Among equal fits, the lowest is meant.
    fn unsuitability(&self, id: Id, want: Want) -> (bool, bool, bool) {
        let world = self.world;
        let (has, flag) = (|field| world.has(id, field), |field| world.flag(id, field));
        let is_mine = world.carries(Id::PLAYER, id);
        let is_theirs =
            !is_mine && world.surroundings(id).any(|outer| world.is(outer, kinds::MONSTER));
        let right_sort = match want.gap {
            Gap::Monster | Gap::Enemy => world.is(id, kinds::MONSTER),
            Gap::Held | Gap::Carried | Gap::Weapon => is_mine,
            Gap::Loose => world.is(id, kinds::ITEM) && world.holder(id).is_none(),
            Gap::Theirs => is_theirs,
            Gap::Item => world.is(id, kinds::ITEM) && !is_theirs,
            _ => !is_theirs,
        };
        let right_state = match want.verb {
            _ if want.gap == Gap::Enemy => world.side(id) == Side::Enemy,
            _ if want.gap == Gap::Thing => true,
            Some(Verb::Get) => !flag(Field::Fixed),
            Some(Verb::Open) => world.is_shut(id),
            Some(Verb::Close) => flag(Field::Open),
            Some(Verb::Read) => has(Field::Writing) || has(Field::Effects),
            Some(Verb::Ready) => {
                world.is(id, kinds::WEAPON) && world.readied(Id::PLAYER) != Some(id)
            }
            Some(Verb::Wear) => has(Field::Wear) && !flag(Field::Worn),
            Some(Verb::Remove) => flag(Field::Worn),
            Some(Verb::Light) => flag(Field::Light),
            Some(Verb::Extinguish) => flag(Field::Lit),
            Some(Verb::Eat) => flag(Field::Edible),
            Some(Verb::Drink) => flag(Field::Drinkable),
            Some(Verb::Free) => has(Field::Captive),
            _ => true,
        };
        // A question never gives away what is hidden.
        (!right_sort, !right_state, world.is_concealed(id))
    }

    fn not_seen(&self, phrase: &[Token], line: &str) -> Trouble {
        if !self.world.is_lit(self.world.here()) {
            return fact!(self.world, TooDark).into();
        }
        let words = significant(phrase);
        let is_unknown = |token: &&Token| {
            words.contains(&token.word.as_str())
                && self.known_words().all(|known| !known.starts_with(&token.word))
        };
        let unknown: Vec<&Token> = phrase.iter().filter(is_unknown).collect();
        let typed = match (&unknown[..], phrase) {
            ([token], _) => &line[token.range.clone()],
            (_, [first, .., last]) => &line[first.range.start..last.range.end],
            _ => phrase.first().map_or("", |token| &line[token.range.clone()]),
        };
        let near = unknown.iter().find_map(|token| one_slip_from(&token.word, self.known_words()));
        let hint = near.map(|word| fact!(self.world, DidYouMean, word));
        Trouble::Unclear(std::iter::once(fact!(self.world, NotSeen, typed)).chain(hint).collect())
    }
}

/// A place in a list, from 0.
pub fn ordinal(word: &str) -> Option<usize> {
    let spelt =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .unwrap_or(word);
    spelt
        .iter()
        .position(|&name| name == word)
        .or_else(|| digits.parse::<usize>().ok()?.checked_sub(1))
}
