//! Lints: warnings about data that loads, but is probably not what the author meant.
//!
//! A false warning does more harm than a missed one, so a lint reports nothing about a value that a
//! script may change.

pub mod attack_profile;
mod balance;
mod catalogues;
mod damage_types;
mod graph;
mod locks;
pub mod lua;
mod monsters;
mod newer_format;
mod offstage;
mod outliers;
mod own_rules;
mod peers;
mod pictures;
mod reachability;
mod responses;
mod rooms;
mod routes;
mod same_name;
mod spells;
mod suppression;
mod unused_fields;
mod weapons;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use suppression::deny;

use crate::diagnostic::{Diagnostic, Problem};
use crate::load::{Declared, Origins};
use crate::model::field::{Fallback, Type};
use crate::model::{Coded, Features, Field, Id, Kinds, Model, Ruleset, Side, key, kinds};
use crate::source::{Sources, Span};
use crate::world::{World, repair};
use lua::{Scripts, SideEffects};
use reachability::Reachability;

/// The adventure to lint, which may have loaded with errors.
pub struct Subject<'a> {
    pub model: &'a Arc<Model>,
    pub declared: &'a Declared,
    pub origins: &'a Origins<'a>,
    /// The scripts' globals, each with its members if it is a library. `None` when a single TOML or
    /// CSV file is checked without its adventure.
    pub globals: Option<BTreeMap<String, Vec<String>>>,
    /// All the adventure's files. `None` for a single file.
    pub sources: Option<&'a Sources>,
}

/// Adds the lints' warnings to `found`, then removes every warning that the author has suppressed.
pub fn run(subject: &Subject<'_>, found: &mut Vec<Diagnostic>) {
    let scripts = Scripts::read(subject.declared, &subject.model.directory);
    let is_complete = subject.globals.is_some() && !found.iter().any(Diagnostic::is_error);
    let lint = Lint::new(subject, &scripts, is_complete);
    weapons::check_fields(&lint);
    outliers::check(&lint);
    peers::check(&lint);
    monsters::check_codes(&lint);
    unused_fields::check_records(&lint);
    newer_format::check(&lint);
    responses::check(&lint);
    routes::check(&lint);
    pictures::check(&lint);
    if let Some(globals) = subject.globals.as_ref().filter(|_| !subject.declared.has_broken_script)
    {
        lua::check(&lint, &scripts, globals);
    }
    if is_complete {
        let reachable = Reachability::of(&lint);
        weapons::check_use(&lint);
        monsters::check_fights(&lint, &reachable);
        balance::check(&lint, &reachable);
        damage_types::check(&lint, &reachable);
        spells::check(&lint);
        unused_fields::check_models(&lint);
        rooms::check(&lint, &reachable);
        locks::check(&lint, &reachable);
        offstage::check(&lint);
        found.extend(catalogues::check_names(subject));
        same_name::check(&lint, &reachable);
    }
    found.extend(own_rules::check(&lint));
    suppression::apply(&lint, scripts.comments(), found);
}

/// What every lint reads, and where it reports.
pub struct Lint<'a> {
    subject: &'a Subject<'a>,
    /// The world at the start of a game, before any dice are rolled.
    world: World,
    scripts: SideEffects,
    /// Whether this is a complete adventure that loaded without errors. Most lints need one.
    is_complete: bool,
    /// The records that the author declared and that loaded, in definition order.
    valid_records: Vec<Id>,
    /// The records that another record inherits from with `like`.
    parents: BTreeSet<Id>,
    /// The records of the tables that are marked as catalogues.
    catalogued: BTreeSet<Id>,
    /// Every combat model that some room uses.
    rulesets: Vec<Ruleset>,
    findings: RefCell<Vec<Finding>>,
}

struct Finding {
    diagnostic: Diagnostic,
    /// The records involved. An `allow` on any of them suppresses the warning.
    about: Vec<Id>,
}

impl<'a> Lint<'a> {
    fn new(subject: &'a Subject<'a>, scripts: &Scripts<'_>, is_complete: bool) -> Self {
        let model = subject.model;
        let world = World::new(subject.model.clone(), 0);
        let declared = || model.iter().filter(|(_, record)| record.is_declared());
        let scripts = SideEffects::of(scripts, model);
        let rooms = || declared().map(|(id, _)| id).filter(|&id| world.is(id, kinds::ROOM));
        let may_use_any = !is_complete
            || rooms().any(|room| scripts.may_change(room, &[Field::COMBAT]))
            || scripts.may_change(Id::ADVENTURE, &[Field::DEFAULT_COMBAT]);
        let is_used =
            |&ruleset: &Ruleset| may_use_any || rooms().any(|room| world.ruleset(room) == ruleset);
        Self {
            rulesets: Ruleset::ALL.iter().copied().filter(is_used).collect(),
            valid_records: declared()
                .map(|(id, _)| id)
                .filter(|&id| is_complete || is_valid_record(subject, &world, id))
                .collect(),
            parents: declared().filter_map(|(_, record)| record.get(key::LIKE)).collect(),
            catalogued: catalogues::records(subject),
            findings: RefCell::default(),
            subject,
            world,
            scripts,
            is_complete,
        }
    }

    fn model(&self) -> &Model {
        self.subject.model
    }

    fn each(&self, kinds: Kinds) -> impl Iterator<Item = Id> + Clone {
        self.valid_records.iter().copied().filter(move |&id| self.world.is(id, kinds))
    }

    /// The valid records of these kinds, without templates.
    fn each_in_play(&self, kinds: Kinds) -> impl Iterator<Item = Id> + Clone {
        self.each(kinds).filter(|&id| !self.is_template(id))
    }

    /// Whether the record exists only to be inherited from, or to be picked from a catalogue.
    fn is_template(&self, id: Id) -> bool {
        (self.parents.contains(&id) || self.catalogued.contains(&id))
            && !self.world.has(id, Field::LOCATION)
            && !self.scripts.uses(id)
            && !self.world.is(id, kinds::ROOM)
    }

    /// Whether an unknown name may be declared in a file that failed to load or was not read.
    fn may_be_in_broken_file(&self, name: &str) -> bool {
        self.subject.declared.may_declare(name)
    }

    /// The id that the author wrote. For a monster's copy of a weapon, it is the original's id.
    fn name(&self, id: Id) -> &str {
        self.subject.origins.of(id).map_or("", |origin| &origin.declaration.id)
    }

    /// Whether the record is a row of a CSV file or a sheet.
    fn is_in_table(&self, id: Id) -> bool {
        self.span(id, &[]).is_some_and(|span| span.source.is_csv())
    }

    fn is_written(&self, id: Id, field: Field) -> bool {
        self.model().record(id).is_some_and(|record| record.written.contains(field))
    }

    /// Where to point a warning: at the first of `fields` that the record sets itself, or else the
    /// first that it inherits, or else at its heading.
    fn span(&self, id: Id, fields: &[Field]) -> Option<&'a Span> {
        let origin = self.subject.origins.of(id)?;
        let own = fields.iter().find(|&&field| origin.owns(field));
        let field_at_fault =
            own.or_else(|| fields.iter().find(|&&field| origin.field_entry(field).is_some()));
        Some(field_at_fault.map_or(&origin.declaration.span, |&field| origin.span(field)))
    }

    /// As [`Lint::span`] for one field, but in a table it is the field's cell even if that is empty.
    fn cell_or_span(&self, id: Id, field: Field) -> Option<&'a Span> {
        let empty_cell = self.subject.origins.of(id)?.declaration.empty_cell(field);
        empty_cell.filter(|_| !self.is_written(id, field)).or_else(|| self.span(id, &[field]))
    }

    fn report(&self, about: &[Id], diagnostic: Diagnostic) {
        self.findings.borrow_mut().push(Finding { diagnostic, about: about.into() });
    }

    /// Reports on one record, at the first of `fields` that is written.
    fn warn(
        &self,
        problem: Problem,
        id: Id,
        fields: &[Field],
        message: String,
        help: impl AsRef<str>,
    ) {
        self.report(&[id], Diagnostic::new(problem, message, help).at(self.span(id, fields)));
    }

    /// The room in which a monster will be met, if it does not follow the player and no script moves it.
    fn fixed_room(&self, who: Id) -> Option<Id> {
        let friendliness = self.world.value(who, Field::FRIENDLINESS);
        let may_follow =
            Side::of(&friendliness) == Some(Side::Friend) || friendliness.int() > Some(0);
        let stays = self.world.is(who, kinds::MONSTER)
            && !may_follow
            && !self.scripts.may_change(who, &[Field::LOCATION, Field::FRIENDLINESS]);
        self.world.room_of(who).filter(|&room| {
            stays
                && self.is_complete
                && !self.scripts.may_change(room, &[Field::COMBAT, Field::LENGTH])
        })
    }

    /// Whether the record may ever be in a room whose combat model satisfies `is_wanted`.
    fn may_use_combat_model(&self, id: Id, is_wanted: fn(Features) -> bool) -> bool {
        let has_fixed_combat =
            self.world.is(id, kinds::ROOM) && !self.scripts.may_change(id, &[Field::COMBAT]);
        let room = if has_fixed_combat { Some(id) } else { self.fixed_room(id) };
        match room.filter(|_| !self.scripts.may_change(Id::ADVENTURE, &[Field::DEFAULT_COMBAT])) {
            Some(room) => is_wanted(self.world.features(room)),
            None => self.rulesets.iter().any(|ruleset| is_wanted(ruleset.features())),
        }
    }

    fn may_use_range(&self, id: Id) -> bool {
        self.may_use_combat_model(id, |features| features.has_ranges)
    }

    fn may_be_enemy(&self, who: Id) -> bool {
        Side::may_be_enemy(&self.world.value(who, Field::FRIENDLINESS))
    }

    fn can_attack(&self, who: Id) -> bool {
        self.world.get(who, key::FIGHTS) && self.world.get(who, key::ATTACKS) != 0
    }
}

/// Whether a record loaded well enough to lint. A reference to an unknown id does not count against
/// it, since that leaves its other values intact.
fn is_valid_record(subject: &Subject<'_>, world: &World, id: Id) -> bool {
    let Some((origin, record)) = subject.origins.of(id).zip(subject.model.record(id)) else {
        return false;
    };
    let schema = subject.model.schema();
    let is_reference = |field: Field| matches!(schema.spec(field).ty, Type::Ref(_) | Type::Refs(_));
    let is_missing = |field: Field| {
        matches!(schema.spec(field).fallback, Fallback::Required) && record.value(field).is_nil()
    };
    !origin.is_partial
        && origin.invalid_fields.iter().all(is_reference)
        && !schema.fields_of(record.kind).any(is_missing)
        && repair::unordered_ranges(world, id).is_none()
}
