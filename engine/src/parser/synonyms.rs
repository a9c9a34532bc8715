//! An author's command that replaces a built-in one, in the other ways that the built-in one can be typed.

use super::built_in_rules;
use super::grammar::{Part, Rule, Slot};
use super::words::{are_alike, is_preposition};
use crate::format::Format;

/// What a slot is for. One rule can stand for another if it has a slot for each of that one's purposes.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Thing(crate::model::Slot),
    Words,
    Number,
    Way,
}

fn purpose(slot: Slot) -> Purpose {
    match (slot.role(), slot) {
        (Some(role), _) => Purpose::Thing(role),
        (_, Slot::Number | Slot::Distance) => Purpose::Number,
        (_, Slot::Exit | Slot::Place) => Purpose::Way,
        _ => Purpose::Words,
    }
}

/// The author's parts that stand where a built-in rule has this slot: one slot, or some words.
type Filling<'a> = (Slot, &'a [Part]);

/// Returns `own`, followed by its synonyms: `get {item}` brings TAKE and PICK UP, and `pull lever` brings YANK LEVER.
pub fn with_synonyms(mut own: Rule, format: Format) -> Vec<Rule> {
    let rules = || built_in_rules().iter().filter(|rule| rule.formats.contains(&format));
    let mut synonyms: Vec<Rule> = Vec::new();
    let parts = own.parts.clone();
    for verb in own.verbs().to_vec() {
        let fit = |rule: &'static Rule| Some((rule, align(&rule.parts[1..], &parts[1..])?));
        let fitting = rules().filter(|rule| rule.verbs().contains(&verb)).filter_map(fit);
        // "take off cloak" is REMOVE, and no GET of an "off cloak".
        let Some((replaced, fillings)) =
            fitting.min_by_key(|(rule, _)| usize::MAX - rule.parts.len())
        else {
            continue;
        };
        let first_thing = fillings
            .iter()
            .find(|filling| matches!(filling.1, [Part::Slot(slot)] if slot.role().is_some()));
        own.all =
            own.all.or(first_thing.map(|filling| filling.0).filter(|slot| slot.takes_several()));
        for synonym in rules()
            .filter(|rule| rule.meaning == replaced.meaning)
            .filter_map(|rule| fill(rule, &fillings, &own))
        {
            if synonyms.iter().all(|other| other.parts != synonym.parts) {
                synonyms.push(synonym);
            }
        }
    }
    std::iter::once(own).chain(synonyms).collect()
}

/// Matches an author's parts to a built-in rule's, and returns what stands in each of that rule's slots.
fn align<'a>(built_in: &[Part], own: &'a [Part]) -> Option<Vec<Filling<'a>>> {
    match (built_in.split_first(), own.first()) {
        (None, None) => Some(Vec::new()),
        (Some((Part::Words(words), rest)), Some(Part::Words(given))) => words
            .iter()
            .any(|word| given.iter().any(|other| are_alike(word, other)))
            .then(|| align(rest, &own[1..]))?,
        (Some((&Part::Slot(slot), rest)), Some(first)) => {
            let is_name = |part: &&Part| matches!(part, Part::Words(words) if !words.iter().any(|word| is_preposition(word)));
            let longest = match *first {
                Part::Slot(given) => usize::from(
                    purpose(given) == purpose(slot)
                        || given.role().is_some() && slot.role().is_some(),
                ),
                // "climb tree" is no way to go.
                _ if matches!(purpose(slot), Purpose::Number | Purpose::Way) => 0,
                _ => own.iter().take_while(is_name).count(),
            };
            (1..=longest).find_map(|length| {
                Some([vec![(slot, &own[..length])], align(rest, &own[length..])?].concat())
            })
        }
        _ => None,
    }
}

/// A built-in rule with the author's parts in its slots. It may keep a later slot for one more thing, as in TAKE IDOL FROM
/// ALTAR, which the handler is not given.
fn fill(built_in: &Rule, fillings: &[Filling<'_>], own: &Rule) -> Option<Rule> {
    let mut parts = Vec::new();
    let mut places = vec![None; fillings.len()];
    let mut all = None;
    for part in &built_in.parts {
        let Part::Slot(slot) = *part else {
            parts.push(part.clone());
            continue;
        };
        let slots_so_far = parts.iter().filter(|part| matches!(part, Part::Slot(_))).count();
        match fillings.iter().position(|filling| purpose(filling.0) == purpose(slot)) {
            Some(index) => {
                places[index] = Some(slots_so_far);
                parts.extend_from_slice(fillings[index].1);
                all = all.or(Some(slot).filter(|slot| slot.takes_several()));
            }
            None if slot.role().is_some() && places.iter().any(Option::is_some) => {
                parts.push(part.clone())
            }
            None => return None,
        }
    }
    let places: Vec<usize> = places.into_iter().collect::<Option<_>>()?;
    let arguments = places
        .into_iter()
        .zip(fillings)
        .filter(|(_, filling)| matches!(filling.1, [Part::Slot(_)]));
    Some(Rule {
        parts,
        arguments: Some(arguments.map(|(place, _)| place).collect()),
        all: own.all.and(all),
        ..own.clone()
    })
}
