//! What scripts may read or change during play. Lints use this to skip values that are not fixed.

use std::collections::{BTreeMap, BTreeSet};

use super::inferred::{Inferred, handle_field};
use super::program::{Expression, Literal, Role, Use};
use super::{Scripts, declares};
use crate::diagnostic::suggest::normalize_name;
use crate::model::{Field, Id, Key, Kind, Kinds, Model, Value, key, kinds};
use crate::rules::Hook;

#[derive(Default)]
pub struct SideEffects {
    /// Records that a script refers to, other than as the subject in `on(event, subject, handler)`.
    used: BTreeSet<Id>,
    /// Every record that a script refers to.
    named: BTreeSet<Id>,
    /// Assignments to a field of a known record. The field is `None` if its key is computed.
    writes: BTreeSet<(Id, Option<Field>)>,
    /// Fields that are assigned on an unknown record, with the kinds that it may be.
    writes_on_unknown: BTreeMap<Field, Kinds>,
    /// Fields that are assigned on a record looked up by a computed id, as in `world[id]`.
    writes_on_named: BTreeSet<Field>,
    /// Each built-in event that has a handler, with the record that it is for.
    handlers: BTreeSet<(usize, Option<Id>)>,
    /// The name of every field that is read or assigned on anything.
    keys: BTreeSet<String>,
    calls: BTreeSet<&'static str>,
    /// Whether `world` itself is passed to a function, as in `pairs(world)`, which exposes every
    /// record.
    iterates_world: bool,
    /// How often each string occurs, ignoring case and separators.
    string_counts: BTreeMap<String, usize>,
    /// Each record's kind, indexed by id.
    kinds: Vec<Kinds>,
}

impl SideEffects {
    pub fn of(scripts: &Scripts<'_>, model: &Model) -> Self {
        let mut effects = Self::default();
        if scripts.program.uses.is_empty() {
            return effects;
        }
        let directory = &model.directory;
        effects.kinds = directory.ids().map(|id| directory.kind(id).map_or(0, Kind::bit)).collect();
        for (index, used) in scripts.program.uses.iter().enumerate() {
            effects.add_use(scripts, index, used);
        }
        let mut fragments = BTreeSet::new();
        for (index, literal) in scripts.program.literals.iter().enumerate() {
            if scripts.program.is_author_code(literal.function) {
                effects.add_literal(scripts, index, literal, &mut fragments);
            }
        }
        for (id, record) in model.iter() {
            effects.add_data(model, record.get(key::DATA));
            let name = directory.name(id);
            let splits = (1..name.len())
                .filter(|&split| !fragments.is_empty() && name.is_char_boundary(split));
            if splits.into_iter().any(|split| {
                fragments.contains(&name[..split]) || fragments.contains(&name[split..])
            }) {
                effects.used.insert(id);
            }
        }
        effects.named.extend(&effects.used);
        effects
    }

    /// Whether a script refers to the record, and so may move it, copy it or send the player there.
    pub fn uses(&self, id: Id) -> bool {
        self.used.contains(&id)
            || self.iterates_world && self.writes_on_unknown.contains_key(&Field::LOCATION)
    }

    pub fn names(&self, id: Id) -> bool {
        self.named.contains(&id) || self.iterates_world
    }

    /// Whether a script may assign any of these fields of the record.
    pub fn may_change(&self, id: Id, fields: &[Field]) -> bool {
        let kind = self.kinds.get(id.index()).copied().unwrap_or_default();
        let may_change = |&field: &Field| {
            let on_unknown =
                self.writes_on_unknown.get(&field).is_some_and(|kinds| kinds & kind != 0);
            // Most adventures move some unknown record. Counting that against every record would
            // turn off the lints about locations.
            let is_routine =
                [Field::LOCATION, Field::POSITION].contains(&field) && id != Id::PLAYER;
            self.writes.contains(&(id, Some(field)))
                || on_unknown && !is_routine
                || (on_unknown || self.writes_on_named.contains(&field)) && self.names(id)
        };
        self.writes.contains(&(id, None)) || fields.iter().any(may_change)
    }

    /// Whether a script may take the player where no exit leads.
    pub fn may_teleport_player(&self) -> bool {
        self.may_change(Id::PLAYER, &[Field::LOCATION])
            || self.writes.iter().any(|&(_, field)| field.is_none_or(|field| field == Field::EXITS))
            || self.writes_on_unknown.contains_key(&Field::EXITS)
            || self.writes_on_named.contains(&Field::EXITS)
    }

    /// Whether the event has a handler with no subject, or with one of `parties` as its subject.
    pub fn has_handler(&self, hook: Hook, parties: impl IntoIterator<Item = Id>) -> bool {
        let mut subjects = parties.into_iter().map(Some).chain([None]);
        subjects.any(|subject| self.handlers.contains(&(hook.index(), subject)))
    }

    pub fn calls(&self, function: &str) -> bool {
        self.calls.contains(function)
    }

    /// Whether a script may put something in a creature's hands without assigning its location.
    pub fn may_give_items(&self) -> bool {
        ["game.create", "game.act", "combat.ready"].iter().any(|function| self.calls(function))
            || self.keys.contains(Field::WEAPON.name())
    }

    /// Whether a script may get rid of a monster without a blow.
    pub fn may_remove(&self) -> bool {
        ["game.remove", "combat.damage"].iter().any(|function| self.calls(function))
            || self.keys.contains("health")
    }

    pub fn reads(&self, field: Field) -> bool {
        self.keys.contains(field.name())
    }

    pub fn string_count(&self, word: &str) -> usize {
        self.string_counts.get(&normalize_name(word)).copied().unwrap_or(0)
    }

    fn add_use(&mut self, scripts: &Scripts<'_>, index: usize, used: &Use) {
        let path = scripts.infer_path(used);
        let program = &scripts.program;
        let is_handler_subject = is_handler_subject(scripts, used.call, Expression::Use(index));
        for inferred in path.iter().filter(|_| program.is_author_code(used.function)) {
            if let Inferred::Record(id) = *inferred {
                if is_handler_subject { &mut self.named } else { &mut self.used }.insert(id);
            }
        }
        let is_group = matches!(path[0], Inferred::Group(_) | Inferred::State);
        self.keys
            .extend(used.steps.iter().filter(|_| !is_group).filter_map(|step| step.key.clone()));
        self.iterates_world |= matches!(path[..], [Inferred::World]) && used.call.is_some();
        if let Some(function) = scripts.called(used) {
            self.calls.insert(function.name);
            self.iterates_world |= function.name == "game.all";
            if function.name == "on" {
                self.add_handler(scripts, used);
            }
        }
        if used.is_write() {
            self.add_write(scripts, used, &path);
        }
    }

    fn add_handler(&mut self, scripts: &Scripts<'_>, call: &Use) {
        let subject = match call.arguments() {
            [_, Expression::Use(used), _] => {
                match scripts.infer_path(&scripts.program.uses[*used]).pop() {
                    Some(Inferred::Record(id)) => Some(id),
                    _ => None,
                }
            }
            [_, subject, _] => scripts
                .program
                .literal(Some(subject))
                .and_then(|id| scripts.directory.find(&id.text)),
            _ => None,
        };
        let event = scripts.first_string_argument(call);
        let hooks =
            Hook::PLAIN.iter().filter(|hook| event.is_none_or(|event| hook.name() == event));
        self.handlers.extend(hooks.map(|hook| (hook.index(), subject)));
    }

    fn add_write(&mut self, scripts: &Scripts<'_>, used: &Use, path: &[Inferred]) {
        // `room.exits.north = …` changes `exits`.
        let exits = used.steps.iter().position(|step| step.key.as_deref() == Some("exits"));
        let Some(last) = exits.or(used.steps.len().checked_sub(1)) else { return };
        let owner = path[last];
        let key = used.steps[last].key.as_deref();
        if let (Inferred::Record(id), None) = (owner, key) {
            self.writes.insert((id, None));
        }
        let owner_kinds = match owner {
            Inferred::Unknown => kinds::ANY,
            _ => owner.kinds(scripts.directory).unwrap_or(0),
        };
        // One name can be two fields, as `armor` is.
        let schema = &scripts.directory.schema;
        for field in
            schema.kinds_in(owner_kinds).filter_map(|kind| handle_field(schema, kind.bit(), key?))
        {
            match owner {
                Inferred::Record(id) => _ = self.writes.insert((id, Some(field))),
                Inferred::Named => _ = self.writes_on_named.insert(field),
                _ if !scripts.program.is_author_code(used.function) => {
                    _ = self.writes_on_named.insert(field)
                }
                _ => *self.writes_on_unknown.entry(field).or_default() |= owner_kinds,
            }
        }
    }

    fn add_literal<'a>(
        &mut self,
        scripts: &Scripts<'_>,
        index: usize,
        literal: &'a Literal,
        fragments: &mut BTreeSet<&'a str>,
    ) {
        let call = literal.call.map(|call| &scripts.program.uses[call]);
        let is_declaration = call.is_some_and(|call| {
            let gives_handle = matches!(call.role, Role::Call { is_statement: false, .. })
                && (literal.is_fragment
                    || call.arguments().first() == Some(&Expression::Literal(index)));
            scripts.called(call).is_some_and(declares) && !gives_handle
        });
        if is_declaration && !literal.is_in_data {
            return;
        }
        *self.string_counts.entry(normalize_name(&literal.text)).or_default() += 1;
        if literal.is_fragment {
            fragments.extend(literal.text.split('%').next().filter(|part| !part.is_empty()));
        }
        if let Some(id) = scripts.directory.find(&literal.text) {
            let is_handler_subject =
                is_handler_subject(scripts, literal.call, Expression::Literal(index));
            if is_handler_subject { &mut self.named } else { &mut self.used }.insert(id);
        }
    }

    /// Counts the ids and strings under a record's `data` as used, since only scripts read `data`.
    fn add_data(&mut self, model: &Model, value: &Value) {
        if let Some(word) = value.str() {
            *self.string_counts.entry(normalize_name(word)).or_default() += 1;
        }
        self.used.extend(value.id().or_else(|| model.directory.find(value.str()?)));
        for (key, member) in value.table().into_iter().flatten() {
            if !matches!(key, Key::Int(_)) {
                self.add_data(model, &key.to_value());
            }
            self.add_data(model, member);
        }
    }
}

/// Whether it is the id in `on(event, id, handler)`.
fn is_handler_subject(scripts: &Scripts<'_>, call: Option<usize>, expression: Expression) -> bool {
    call.map(|call| &scripts.program.uses[call]).is_some_and(|call| {
        call.arguments().get(1) == Some(&expression)
            && scripts.called(call).is_some_and(|function| function.name == "on")
    })
}
