//! The patterns that commands match, and what they then mean.

use std::ops::RangeInclusive;

use super::words::tokens;
use crate::format::{Format, since, until};
use crate::model::{Feature, Model, Slot as Role, SpellTarget, Text, key};
use crate::rules::Verb;

/// The commands that only ask or manage the game, and so take no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meta {
    Look,
    Inventory,
    Status,
    Range,
    Map,
    Parry,
    Plan,
    Set,
    Help,
    Hints,
    Info,
    Save,
    Restore,
    Saves,
    Undo,
    Again,
    Restart,
    Quit,
    Exits,
    /// LOOK NORTH.
    LookThatWay,
    Score,
    Journal,
    Verbose,
    Brief,
    Oops,
    GoTo,
    GoBack,
    /// LEFT and RIGHT, which are no directions.
    Compass,
}

impl Meta {
    /// Whether it acts on the game from outside, and so is no part of what was played.
    pub fn manages_the_game(self) -> bool {
        matches!(
            self,
            Self::Save | Self::Restore | Self::Saves | Self::Undo | Self::Restart | Self::Quit
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Act(Verb),
    /// An action with its word already chosen: a direction, a spell or a placement.
    ActWith(Verb, &'static str),
    Meta(Meta),
    /// An author's command, by its number.
    Own(usize),
}

/// One pattern that a command can match, and what it then means.
#[derive(Clone, Debug)]
pub struct Rule {
    pub parts: Vec<Part>,
    pub meaning: Meaning,
    /// The special move that it makes, or the spell that it casts.
    pub special: Option<Text>,
    /// The formats of adventure in which it is understood.
    pub formats: RangeInclusive<Format>,
    /// What an adventure must have for its verbs to be worth suggesting.
    pub feature: Feature,
    /// For a rule that was made from an author's, as another way to say it: which of its slots the handler gets, in
    /// order.
    pub arguments: Option<Vec<usize>>,
    /// What ALL means in the first slot of an author's rule, if that is as in the command that it replaces.
    pub all: Option<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Any one of these.
    Words(Vec<String>),
    Slot(Slot),
}

/// A place in a pattern for the player's own words, such as `{item}`. The manual calls it a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Thing,
    Item,
    Held,
    Monster,
    Number,
    Text,
    Exit,
    Enemy,
    /// One or more items, with those not yet carried preferred.
    Loose,
    /// One or more items, with those carried preferred.
    Carried,
    /// One or more items in the rule's target.
    Contents,
    /// One or more items, with those that can be put on preferred.
    Garments,
    /// One or more items, with those that are worn preferred.
    Worn,
    /// A room that the player has seen.
    Place,
    /// An item that someone else has.
    Theirs,
    /// A weapon, or bare hands.
    Weapon,
    /// How far to move: `20`, `20m`, `distance 20m` or `ap 2.5`.
    Distance,
    /// The rest of the line, as typed.
    Name,
}

impl Slot {
    /// Whether it takes a list, or ALL.
    pub fn takes_several(self) -> bool {
        matches!(self, Self::Loose | Self::Carried | Self::Contents | Self::Garments | Self::Worn)
    }

    /// Which of an action's arguments it fills, if it names things.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Thing | Self::Monster | Self::Enemy => Some(Role::Target),
            Self::Number | Self::Distance | Self::Text | Self::Name | Self::Exit | Self::Place => {
                None
            }
            _ => Some(Role::Item),
        }
    }
}

pub(super) const SLOTS: [(&str, Slot); 18] = [
    ("thing", Slot::Thing),
    ("item", Slot::Item),
    ("held", Slot::Held),
    ("monster", Slot::Monster),
    ("number", Slot::Number),
    ("text", Slot::Text),
    ("exit", Slot::Exit),
    ("enemy", Slot::Enemy),
    ("loose", Slot::Loose),
    ("carried", Slot::Carried),
    ("contents", Slot::Contents),
    ("garments", Slot::Garments),
    ("worn", Slot::Worn),
    ("place", Slot::Place),
    ("theirs", Slot::Theirs),
    ("weapon", Slot::Weapon),
    ("stride", Slot::Distance),
    ("name", Slot::Name),
];
/// An author's pattern may use only this many of the slots above, from the first.
const AUTHORS_SLOTS: usize = 7;
const MOST_SLOTS: usize = 3;

impl Rule {
    /// Reads an author's pattern, such as `tie|knot {held} to {thing}`. The error says how to mend it.
    pub fn own(pattern: &str, number: usize) -> Result<Self, String> {
        Self::read(pattern, Meaning::Own(number), &SLOTS[..AUTHORS_SLOTS])
    }

    /// The ways to type a special move: its name, with or without a target.
    pub fn special(name: &Text) -> Vec<Self> {
        let read =
            |ending| Self::read(&format!("{name}{ending}"), Meaning::Act(Verb::Move), &SLOTS).ok();
        let rules = ["", " {enemy}", " at|past {enemy}"].into_iter().filter_map(read);
        rules.map(|rule| Self { special: Some(name.clone()), ..rule }).collect()
    }

    /// The ways to cast each spell that has no stock pattern: after CAST, or by its name alone if no
    /// command of format 1 starts with that word.
    pub fn for_spells(model: &Model) -> Vec<Self> {
        let mut rules = Vec::new();
        for spell in &model.spells {
            let name = model
                .get(spell.record, key::NAME)
                .map(|name| super::words_of(name).join(" "))
                .unwrap_or_default();
            if name.is_empty() || spell.ability.is_built_in() && name == *spell.key {
                continue;
            }
            let endings: &[&str] = match model.get(spell.record, key::SPELL_TARGET) {
                Some(SpellTarget::Enemy) => &["", " {enemy}", " at|on {enemy}"],
                Some(SpellTarget::Ally) => &["", " {monster}", " at|on {monster}"],
                _ => &[""],
            };
            let first = name.split(' ').next().unwrap_or_default();
            let is_taken = super::verbs::is_oldest_verb(first);
            for start in ["cast ", ""].into_iter().take(if is_taken { 1 } else { 2 }) {
                let read = |ending| {
                    Self::read(&format!("{start}{name}{ending}"), Meaning::Act(Verb::Cast), &SLOTS)
                        .ok()
                };
                rules.extend(
                    endings
                        .iter()
                        .filter_map(read)
                        .map(|rule| Self { special: Some(spell.key.clone()), ..rule }),
                );
            }
        }
        rules
    }

    pub(super) fn read(
        pattern: &str,
        meaning: Meaning,
        slots: &[(&str, Slot)],
    ) -> Result<Self, String> {
        let mut parts = Vec::new();
        for piece in pattern.split_whitespace() {
            if piece.contains(['{', '}']) {
                let name = piece.trim_matches(['{', '}']);
                let slot = slots.iter().find(|slot| slot.0 == name);
                let known =
                    || crate::diagnostic::suggest::or_list(name, slots.iter().map(|slot| slot.0));
                parts.push(Part::Slot(
                    slot.ok_or_else(|| format!("`{piece}` is not a blank: {}", known()))?.1,
                ));
            } else if piece.contains('|') {
                let first_word = |choice| tokens(choice).into_iter().next().map(|token| token.word);
                parts.push(Part::Words(piece.split('|').filter_map(first_word).collect()));
            } else {
                parts.extend(tokens(piece).into_iter().map(|token| Part::Words(vec![token.word])));
            }
        }
        let rule = Self {
            parts,
            meaning,
            special: None,
            formats: since!()..=until!(),
            feature: Feature::Always,
            arguments: None,
            all: None,
        };
        if rule.verbs().iter().all(String::is_empty) {
            return Err(
                "start it with a word, such as \"pray\" or \"tie {held} to {thing}\"".into()
            );
        }
        if rule.slots().count() > MOST_SLOTS {
            return Err(format!("use at most {MOST_SLOTS} blanks"));
        }
        Ok(rule)
    }

    /// The built-in action that it means.
    pub fn verb(&self) -> Option<Verb> {
        if let Meaning::Act(verb) | Meaning::ActWith(verb, _) = self.meaning {
            Some(verb)
        } else {
            None
        }
    }

    pub fn own_number(&self) -> Option<usize> {
        if let Meaning::Own(number) = self.meaning { Some(number) } else { None }
    }

    /// The words that it can start with.
    pub fn verbs(&self) -> &[String] {
        if let Some(Part::Words(words)) = self.parts.first() { words } else { &[] }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Slot(slot) = part { Some(*slot) } else { None })
    }

    /// "PUT something IN something".
    pub fn usage(&self) -> String {
        let show = |part: &Part| match part {
            Part::Words(words) => words.first().map(|word| word.to_uppercase()).unwrap_or_default(),
            Part::Slot(Slot::Number | Slot::Distance) => "number".into(),
            Part::Slot(Slot::Text | Slot::Name) => "words".into(),
            Part::Slot(Slot::Exit) => "direction".into(),
            Part::Slot(Slot::Place) => "somewhere".into(),
            Part::Slot(Slot::Monster | Slot::Enemy) => "someone".into(),
            Part::Slot(_) => "something".into(),
        };
        self.parts.iter().map(show).collect::<Vec<_>>().join(" ")
    }
}
