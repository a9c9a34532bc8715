//! What scripts may do to the world, so that a rule can hold its tongue where they may change its answer.

use std::collections::{BTreeMap, BTreeSet};

use super::known::{Known, handle_field};
use super::program::{Expression, Literal, Role, Use};
use super::{Scripts, declares};
use crate::diagnostic::suggest::squash;
use crate::model::{Field, Id, Key, Kind, Kinds, Model, Value, kinds};
use crate::rules::Hook;

#[derive(Default)]
pub struct Influence {
    /// Records that a script holds or names, other than to hear their events.
    used: BTreeSet<Id>,
    /// Every record that is named at all.
    named: BTreeSet<Id>,
    /// A field that is assigned on one record. With no field, it is computed.
    writes: BTreeSet<(Id, Option<Field>)>,
    /// Fields that are assigned on whoever turns up, with the kinds that those may be.
    writes_on_anyone: BTreeMap<Field, Kinds>,
    /// Fields that are assigned on whichever record is asked for by name.
    writes_on_named: BTreeSet<Field>,
    /// Each built-in event that has a handler, with the record that it is for.
    handlers: BTreeSet<(usize, Option<Id>)>,
    /// The name of every field that is read or assigned on anything.
    keys: BTreeSet<String>,
    calls: BTreeSet<&'static str>,
    /// A script goes through `world`, and so may touch anything.
    roams: bool,
    /// How often each string is written, squashed.
    words: BTreeMap<String, usize>,
    kinds: Vec<Kinds>,
}

impl Influence {
    pub fn of(scripts: &Scripts<'_>, model: &Model) -> Self {
        let mut influence = Self::default();
        if scripts.program.uses.is_empty() {
            return influence;
        }
        let directory = &model.directory;
        influence.kinds =
            directory.ids().map(|id| directory.kind(id).map_or(0, Kind::bit)).collect();
        for (place, used) in scripts.program.uses.iter().enumerate() {
            influence.note_use(scripts, place, used);
        }
        let mut parts = BTreeSet::new();
        for (place, literal) in scripts.program.literals.iter().enumerate() {
            if scripts.program.is_authors(literal.function) {
                influence.note_literal(scripts, place, literal, &mut parts);
            }
        }
        for (id, record) in model.iter() {
            influence.note_data(model, record.get(Field::Data));
            let name = directory.name(id);
            let cuts =
                (1..name.len()).filter(|&cut| !parts.is_empty() && name.is_char_boundary(cut));
            if cuts
                .into_iter()
                .any(|cut| parts.contains(&name[..cut]) || parts.contains(&name[cut..]))
            {
                influence.used.insert(id);
            }
        }
        influence.named.extend(&influence.used);
        influence
    }

    /// Whether a script holds the record, and so may move it, copy it or send the player there.
    pub fn uses(&self, id: Id) -> bool {
        self.used.contains(&id)
            || self.roams && self.writes_on_anyone.contains_key(&Field::Location)
    }

    pub fn names(&self, id: Id) -> bool {
        self.named.contains(&id) || self.roams
    }

    pub fn may_change(&self, id: Id, fields: &[Field]) -> bool {
        let kind = self.kinds.get(id.index()).copied().unwrap_or_default();
        let may_change = |&field: &Field| {
            let on_anyone =
                self.writes_on_anyone.get(&field).is_some_and(|kinds| kinds & kind != 0);
            // Nearly every adventure moves whatever is at hand, which says nothing of this record.
            let is_routine =
                [Field::Location, Field::Position].contains(&field) && id != Id::PLAYER;
            self.writes.contains(&(id, Some(field)))
                || on_anyone && !is_routine
                || (on_anyone || self.writes_on_named.contains(&field)) && self.names(id)
        };
        self.writes.contains(&(id, None)) || fields.iter().any(may_change)
    }

    /// Whether a script may take the player where no exit leads.
    pub fn may_transport(&self) -> bool {
        self.may_change(Id::PLAYER, &[Field::Location])
            || self.writes.iter().any(|&(_, field)| field.is_none_or(|field| field == Field::Exits))
            || self.writes_on_anyone.contains_key(&Field::Exits)
            || self.writes_on_named.contains(&Field::Exits)
    }

    /// Whether the event has a handler for everyone, or for one of these.
    pub fn hears(&self, hook: Hook, parties: impl IntoIterator<Item = Id>) -> bool {
        let mut subjects = parties.into_iter().map(Some).chain([None]);
        subjects.any(|subject| self.handlers.contains(&(hook.index(), subject)))
    }

    pub fn calls(&self, function: &str) -> bool {
        self.calls.contains(function)
    }

    /// Whether a script may put something in a creature's hands without assigning its location.
    pub fn may_hand_over(&self) -> bool {
        ["game.create", "game.act", "combat.ready"].iter().any(|function| self.calls(function))
            || self.keys.contains(Field::Weapon.name())
    }

    /// Whether a script may get rid of a monster without a blow.
    pub fn may_remove(&self) -> bool {
        ["game.remove", "combat.damage"].iter().any(|function| self.calls(function))
            || self.keys.contains("health")
    }

    pub fn reads(&self, field: Field) -> bool {
        self.keys.contains(field.name())
    }

    pub fn times_written(&self, word: &str) -> usize {
        self.words.get(&squash(word)).copied().unwrap_or(0)
    }

    fn note_use(&mut self, scripts: &Scripts<'_>, place: usize, used: &Use) {
        let trail = scripts.trail(used);
        let program = &scripts.program;
        let is_subject = is_subject(scripts, used.call, Expression::Use(place));
        for known in trail.iter().filter(|_| program.is_authors(used.function)) {
            if let Known::Record(id) = *known {
                if is_subject { &mut self.named } else { &mut self.used }.insert(id);
            }
        }
        let is_group = matches!(trail[0], Known::Group(_) | Known::State);
        self.keys
            .extend(used.steps.iter().filter(|_| !is_group).filter_map(|step| step.key.clone()));
        self.roams |= matches!(trail[..], [Known::World]) && used.call.is_some();
        if let Some(function) = scripts.called(used) {
            self.calls.insert(function.name);
            if function.name == "on" {
                self.note_handler(scripts, used);
            }
        }
        if used.is_write() {
            self.note_write(scripts, used, &trail);
        }
    }

    fn note_handler(&mut self, scripts: &Scripts<'_>, call: &Use) {
        let subject = match call.arguments() {
            [_, Expression::Use(used), _] => {
                match scripts.trail(&scripts.program.uses[*used]).pop() {
                    Some(Known::Record(id)) => Some(id),
                    _ => None,
                }
            }
            [_, subject, _] => scripts
                .program
                .literal(Some(subject))
                .and_then(|id| scripts.directory.find(&id.text)),
            _ => None,
        };
        let event = scripts.first_word(call);
        let hooks =
            Hook::PLAIN.iter().filter(|hook| event.is_none_or(|event| hook.name() == event));
        self.handlers.extend(hooks.map(|hook| (hook.index(), subject)));
    }

    fn note_write(&mut self, scripts: &Scripts<'_>, used: &Use, trail: &[Known]) {
        // `room.exits.north = …` changes `exits`.
        let exits = used.steps.iter().position(|step| step.key.as_deref() == Some("exits"));
        let Some(last) = exits.or(used.steps.len().checked_sub(1)) else { return };
        let owner = trail[last];
        let key = used.steps[last].key.as_deref();
        if let (Known::Record(id), None) = (owner, key) {
            self.writes.insert((id, None));
        }
        let of = match owner {
            Known::Unknown => kinds::ANY,
            _ => owner.kinds(scripts.directory).unwrap_or(0),
        };
        // One name can be two fields, as `armor` is.
        for field in Kind::each_in(of).filter_map(|kind| handle_field(kind.bit(), key?)) {
            match owner {
                Known::Record(id) => _ = self.writes.insert((id, Some(field))),
                Known::Named => _ = self.writes_on_named.insert(field),
                _ if !scripts.program.is_authors(used.function) => {
                    _ = self.writes_on_named.insert(field)
                }
                _ => *self.writes_on_anyone.entry(field).or_default() |= of,
            }
        }
    }

    fn note_literal<'a>(
        &mut self,
        scripts: &Scripts<'_>,
        place: usize,
        literal: &'a Literal,
        parts: &mut BTreeSet<&'a str>,
    ) {
        let call = literal.call.map(|call| &scripts.program.uses[call]);
        let is_declaration = call.is_some_and(|call| {
            let gives_handle = matches!(call.role, Role::Call { is_statement: false, .. })
                && (literal.is_part
                    || call.arguments().first() == Some(&Expression::Literal(place)));
            scripts.called(call).is_some_and(declares) && !gives_handle
        });
        if is_declaration && !literal.is_in_data {
            return;
        }
        *self.words.entry(squash(&literal.text)).or_default() += 1;
        if literal.is_part {
            parts.extend(literal.text.split('%').next().filter(|part| !part.is_empty()));
        }
        if let Some(id) = scripts.directory.find(&literal.text) {
            let is_subject = is_subject(scripts, literal.call, Expression::Literal(place));
            if is_subject { &mut self.named } else { &mut self.used }.insert(id);
        }
    }

    /// A name that is kept under `data` is there for a script to use.
    fn note_data(&mut self, model: &Model, value: &Value) {
        if let Some(word) = value.str() {
            *self.words.entry(squash(word)).or_default() += 1;
        }
        self.used.extend(value.id().or_else(|| model.directory.find(value.str()?)));
        for (key, member) in value.table().into_iter().flatten() {
            if !matches!(key, Key::Int(_)) {
                self.note_data(model, &key.to_value());
            }
            self.note_data(model, member);
        }
    }
}

/// Whether it is the id in `on(event, id, handler)`.
fn is_subject(scripts: &Scripts<'_>, call: Option<usize>, expression: Expression) -> bool {
    call.map(|call| &scripts.program.uses[call]).is_some_and(|call| {
        call.arguments().get(1) == Some(&expression)
            && scripts.called(call).is_some_and(|function| function.name == "on")
    })
}
