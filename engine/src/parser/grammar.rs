//! The forms that commands take. HELP and the player's guide are generated from here.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::words::tokens;
use crate::format::{Format, since, until};
use crate::model::exit::DIRECTIONS;
use crate::model::{Model, SpellTarget, Text, key};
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
    /// An item that someone else has.
    Theirs,
    /// A weapon, or bare hands.
    Weapon,
    /// How far to move: `20`, `20m`, `distance 20m` or `ap 2.5`.
    Distance,
    /// The rest of the line, as typed.
    Name,
}

const SLOTS: [(&str, Slot); 15] = [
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
    /// stock command starts with that word.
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
            let is_taken =
                built_in_rules().iter().any(|rule| rule.verbs().iter().any(|verb| verb == first));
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

    fn read(pattern: &str, meaning: Meaning, slots: &[(&str, Slot)]) -> Result<Self, String> {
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
        let rule = Self { parts, meaning, special: None, formats: since!()..=until!() };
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
            Part::Slot(Slot::Monster | Slot::Enemy) => "someone".into(),
            Part::Slot(_) => "something".into(),
        };
        self.parts.iter().map(show).collect::<Vec<_>>().join(" ")
    }
}

/// One line of HELP, and the patterns behind it. `;` separates patterns, and the first that fits wins.
pub struct Topic {
    pub usage: &'static str,
    pub purpose: &'static str,
    forms: &'static [(Meaning, &'static str, RangeInclusive<Format>)],
}

macro_rules! topics {
    ($($usage:literal $purpose:literal { $($meaning:expr => $patterns:literal $(since $since:literal)? $(until $until:literal)?,)* })*) => {
        pub const TOPICS: &[Topic] = {
            use Meaning::{Act, ActWith};
            use Meta as M;
            use Verb::*;
            const fn meta(meta: M) -> Meaning { Meaning::Meta(meta) }
            &[$(Topic { usage: $usage, purpose: $purpose, forms: &[$(($meaning, $patterns, since!($($since)?)..=until!($($until)?))),*] }),*]
        };
    };
}

topics! {
    "NORTH (N), UP, IN, GO way" "Walk. Also NE, SW and so on, or a named exit." {
        Act(Go) => "go|walk|enter|climb {exit}; go|walk to|through|into {exit}",
        ActWith(Go, "in") => "enter",
    }
    "LOOK (L), EXAMINE thing (X)" "See the room again, or one thing closely." {
        meta(M::Look) => "look|l; look|l around",
        Act(Examine) => "examine|x|ex|search {thing}; look|l at|in|inside|on|under|behind {thing}; look|l {thing}",
    }
    "GET, DROP things" "Also GET thing FROM container." {
        Act(Get) => "get|take|grab {loose}; get|take {contents} from|off {thing}; get|take {contents} from in|inside|on|under|behind {thing}; get|take {contents} out of {thing}; pick up {loose}; pick {loose} up",
        Act(Drop) => "drop {carried}; put down {carried}; put {carried} down",
    }
    "PUT things IN container" "Also ON, UNDER and BEHIND." {
        ActWith(Put, "in") => "put|place {carried} in|into|inside {thing}",
        ActWith(Put, "on") => "put|place {carried} on|onto {thing}",
        ActWith(Put, "under") => "put|place {carried} under|beneath {thing}",
        ActWith(Put, "behind") => "put|place {carried} behind {thing}",
    }
    "OPEN, CLOSE, READ, USE thing" "A key in hand is used for you." {
        Act(Open) => "open|unlock {item}; open|unlock {item} with {thing}",
        Act(Close) => "close|shut {item}",
        Act(Read) => "read {item}",
        Act(Use) => "use {item}; use {item} on|with {thing}",
    }
    "EAT, DRINK, LIGHT thing" "EXTINGUISH saves fuel." {
        Act(Eat) => "eat {item}",
        Act(Drink) => "drink {item}; drink from {item}",
        Act(Light) => "light {item}",
        Act(Extinguish) => "extinguish|douse {item}; put out {item}; put {item} out",
    }
    "READY weapon, WEAR, REMOVE" "Change what you fight with, or have on." {
        Act(Ready) => "ready|wield {item}",
        Act(Ready) => "load {item}" since 2,
        Act(Wear) => "wear {item}; put on {item}; put {item} on",
        Act(Remove) => "remove {item}; take off {item}; take {item} off; remove {contents} from {thing}",
    }
    "GIVE thing TO someone" "Also GIVE 50 TO someone, REQUEST thing, and FREE a captive." {
        Act(Give) => "give|pay {number} to {monster}; give|pay {number} gold|coins to {monster}; give {carried} to {monster}; give|pay {number} gold coins|pieces to {monster}; give|pay {monster} {number}; give|pay {monster} {number} gold|coins; give {monster} {carried}",
        Act(Request) => "request {theirs} from {monster}; request {theirs}; ask {monster} for {theirs}",
        Act(Free) => "free|release|untie {item}",
    }
    "SAY words, SMILE" "Speak, or see who is friendly." {
        Act(Say) => "say|shout {text} to {monster}; say|shout {text}",
        Act(Smile) => "smile|wave; smile|wave at|to {monster}",
    }
    "ATTACK someone (A)" "Add WITH HANDS to fight unarmed. Some things can be smashed." {
        Act(Attack) => "attack|a|kill|hit|shoot|fight|smash {enemy}; attack|a|kill|hit|shoot|fight|smash {enemy} with {weapon}; attack|a|kill|hit|shoot|fight with {weapon}; attack|a|kill|hit|shoot|fight",
    }
    "APPROACH, RETREAT target 5" "Move by some varns, or leave the number out." {
        Act(Approach) => "approach|app {stride}; approach|app {enemy} {stride}; approach|app {enemy}; approach|app",
        Act(Retreat) => "retreat|ret {stride}; retreat|ret {enemy} {stride}; retreat|ret from {enemy} {stride}; retreat|ret from {enemy}; retreat|ret {enemy}; retreat|ret",
    }
    "ADVANCE, RETREAT 20m" "In a tactical fight. Also ADVANCE AP 2.5, or alone for all the way." {
        Act(Advance) => "advance|adv {stride}; advance|adv {enemy} {stride}; advance|adv on|to|toward {enemy}; advance|adv {enemy}; advance|adv",
    }
    "STRIKE, TURN, DEFEND, PLAN" "There, ATTACK plans a whole turn, and PLAN only shows it." {
        Act(Strike) => "strike {enemy}; strike {enemy} with {weapon}; strike with {weapon}; strike",
        Act(TurnAround) => "turn; turn round|around",
        Act(Defend) => "defend",
        meta(M::Plan) => "plan; plan {enemy}",
    }
    "RANGE, MAP" "How far off everything is." {
        meta(M::Range) => "range|distance; range|distance {enemy}",
        meta(M::Map) => "map",
    }
    "PARRY 0 to 100" "Trade attack for defence. Alone, or with a name, it only asks." {
        Act(Parry) => "parry {number}",
        meta(M::Parry) => "parry; parry {monster}",
    }
    "FLEE, FLEE way" "Leave a fight, at the price of a parting blow." {
        Act(Flee) => "flee|escape; flee|escape {exit}",
    }
    "BLAST, HEAL, SPEED, POWER" "Cast a spell that you know." {
        ActWith(Cast, "blast") => "blast {enemy}; blast; cast blast; cast blast at|on {enemy}",
        ActWith(Cast, "heal") => "heal; heal {monster}; cast heal; cast heal on {monster}",
        ActWith(Cast, "speed") => "speed; cast speed",
        ActWith(Cast, "power") => "power; cast power",
    }
    "WAIT (Z), AGAIN (G)" "Pass a turn, or repeat the last command." {
        Act(Wait) => "wait|z",
        meta(M::Again) => "again|g",
    }
    "INVENTORY (I), STATUS" "What you carry, and how you are." {
        meta(M::Inventory) => "inventory|i",
        meta(M::Status) => "status",
    }
    "HINTS, INFO, HELP, SET" "SET alone lists the settings." {
        meta(M::Hints) => "hints|hint; hints|hint {number}",
        meta(M::Info) => "info|about",
        meta(M::Help) => "help|h",
        meta(M::Set) => "set|settings; set|settings {text}",
    }
    "SAVE, RESTORE name" "The name is optional. SAVES lists them." {
        meta(M::Save) => "save {name}; save",
        meta(M::Restore) => "restore {name}; restore",
        meta(M::Restore) => "load {name}; load" until 1,
        meta(M::Restore) => "load game; load" since 2,
        meta(M::Saves) => "saves",
    }
    "UNDO, RESTART, QUIT" "Take back a turn, begin again, or stop." {
        meta(M::Undo) => "undo",
        meta(M::Restart) => "restart",
        meta(M::Quit) => "quit|q",
    }
}

/// The action that a built-in verb stands for in every format.
pub fn action_of(word: &str) -> Option<Verb> {
    let has_word = |rule: &&Rule| rule.verbs().iter().any(|verb| verb == word);
    let rule = built_in_rules().iter().find(has_word)?;
    match rule.meaning {
        Meaning::Act(verb) | Meaning::ActWith(verb, _) if rule.formats.contains(&Format::One) => {
            Some(verb)
        }
        _ => None,
    }
}

/// The rules of all formats.
pub fn built_in_rules() -> &'static [Rule] {
    static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
        let walks = DIRECTIONS.into_iter().filter_map(|(long, short)| {
            Rule::read(&format!("{long}|{short}"), Meaning::ActWith(Verb::Go, long), &SLOTS).ok()
        });
        let forms = TOPICS.iter().flat_map(|topic| topic.forms);
        let others = forms.flat_map(|(meaning, patterns, formats)| {
            let rules =
                patterns.split(';').flat_map(|pattern| Rule::read(pattern, *meaning, &SLOTS));
            rules.map(|rule| Rule { formats: formats.clone(), ..rule })
        });
        walks.chain(others).collect()
    });
    &RULES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_pattern_is_read() {
        let forms = TOPICS.iter().flat_map(|topic| topic.forms);
        let written: usize = forms.map(|(_, patterns, _)| patterns.split(';').count()).sum();
        assert_eq!(built_in_rules().len(), written + DIRECTIONS.len());
    }
}
