//! Joins sentences, so that they do not say one name over and over.

use super::{Line, Narrator, Style};
use crate::event::{Arg, Fact};
use crate::model::{AttackStyle, Id, Msg, Pronoun, key, kinds};
use crate::text::capitalised;
use crate::world::things;

pub(super) struct Paragraph<'a> {
    narrator: &'a Narrator<'a>,
    line: Line,
    /// The monster in the last sentence, if it had only one.
    last_named: Option<Id>,
    /// How hurt a monster has become. It waits, since it can open the next sentence if that is the monster's own.
    condition: Option<&'a Fact>,
}

impl<'a> Paragraph<'a> {
    pub fn new(narrator: &'a Narrator<'a>) -> Self {
        Self { narrator, line: Line::new(Style::Plain, ""), last_named: None, condition: None }
    }

    pub fn len(&self) -> usize {
        self.line.text.len()
    }

    /// `names` are the sentence's placeholders, its subject first.
    pub fn add(&mut self, sentence: Line, names: &[Arg]) {
        if sentence.text.is_empty() {
            return;
        }
        let narrator = self.narrator;
        let subject = names.first().filter(|subject| {
            matches!(subject, Arg::Thing(_, 1) | Arg::Twin(..)) && sentence.spans.is_empty()
        });
        let name = subject.map(|subject| narrator.definite(subject)).unwrap_or_default();
        let rest = sentence
            .text
            .strip_prefix(&capitalised(&name))
            .filter(|rest| !name.is_empty() && rest.starts_with(' '));
        let subject = subject.and_then(Arg::id).filter(|&id| rest.is_some() && id != Id::PLAYER);
        let condition = self
            .condition
            .take_if(|fact| subject.is_some() && fact.args.first().and_then(Arg::id) == subject);
        self.add_waiting_condition();
        let pronoun =
            subject.filter(|_| subject == self.last_named).and_then(|who| self.pronoun_of(who));
        let reworded = rest.map(|rest| {
            format!("{}{rest}", pronoun.map_or(name.as_str(), |pronoun| pronoun.code().name))
        });
        let text = match (condition.and_then(|fact| fact.args.get(1)), reworded) {
            (Some(condition), Some(words)) => {
                Some(text!(narrator, ActsHurt, condition.clone(), words))
            }
            (_, reworded) => reworded.map(|words| capitalised(&words)),
        };
        self.line
            .join(&text.map_or_else(|| sentence.clone(), |text| Line::new(sentence.style, text)));
        let mut monsters =
            names.iter().filter_map(Arg::id).filter(|&id| narrator.world.is(id, kinds::MONSTER));
        // An author's sentence may leave the monster out, and "it" cannot tell one of a group from the next.
        let is_named = |&who: &Id| {
            things::number(narrator.world, who) <= 1
                && sentence.text.to_lowercase().contains(&narrator.bare(who).to_lowercase())
        };
        self.last_named = monsters.next().filter(|_| monsters.next().is_none()).filter(is_named);
    }

    pub fn add_condition(&mut self, condition: &'a Fact) {
        self.add_waiting_condition();
        self.condition = Some(condition);
        if self.narrator.world.model.messages.contains_key(&Msg::Condition) {
            self.add_waiting_condition();
        }
    }

    pub fn finish(mut self) -> Option<Line> {
        self.add_waiting_condition();
        Some(self.line).filter(|line| !line.text.is_empty())
    }

    fn add_waiting_condition(&mut self) {
        if let Some(fact) = self.condition.take() {
            let is_reworded = self.narrator.world.model.messages.contains_key(&Msg::Condition);
            let msg = if is_reworded { Msg::Condition } else { Msg::NowIs };
            self.add(self.narrator.line(&Fact { msg, args: fact.args.clone() }), &fact.args);
        }
    }

    fn pronoun_of(&self, who: Id) -> Option<Pronoun> {
        let world = self.narrator.world;
        let is_beast = || {
            AttackStyle::of_creature_named(world.text(who, key::NAME))
                .is_some_and(AttackStyle::is_inhuman)
        };
        let is_plural = crate::event::noun_of(world, who).is_plural();
        world
            .get(who, key::PRONOUN)
            .or_else(|| is_beast().then_some(Pronoun::It))
            .filter(|_| !is_plural)
    }
}
