//! Rules about the game: data that is valid, and wrong all the same.
//!
//! A false alarm costs more than a miss, so a rule keeps quiet wherever a script may change its answer.

mod access;
pub mod arms;
mod balance;
mod format;
mod graph;
pub mod lua;
mod monsters;
mod outliers;
mod rooms;
mod silence;
mod things;
mod unread;
mod weapons;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use silence::deny;

use crate::diagnostic::{Diagnostic, Problem};
use crate::load::{Declared, Origins};
use crate::model::field::{Fallback, Type};
use crate::model::{Coded, Features, Field, Id, Kinds, Model, Ruleset, Side, kinds};
use crate::source::Span;
use crate::world::World;
use access::Access;
use lua::{Influence, Scripts};

/// What was loaded, with or without errors.
pub struct Subject<'a> {
    pub model: &'a Arc<Model>,
    pub declared: &'a Declared,
    pub origins: &'a Origins<'a>,
    /// The scripts' globals, each with its members if it is a library. A lone table has none.
    pub globals: Option<BTreeMap<String, Vec<String>>>,
}

/// Adds its warnings to what loading found, then takes out those that the author has silenced.
pub fn run(subject: &Subject<'_>, found: &mut Vec<Diagnostic>) {
    let scripts = Scripts::read(subject.declared, &subject.model.directory);
    let is_whole = subject.globals.is_some() && !found.iter().any(Diagnostic::is_error);
    let lint = Lint::new(subject, &scripts, is_whole);
    weapons::check_fields(&lint);
    outliers::check(&lint);
    monsters::check_codes(&lint);
    unread::check_records(&lint);
    format::check(&lint);
    if let Some(globals) = subject.globals.as_ref().filter(|_| !subject.declared.has_broken_script)
    {
        lua::check_names(&lint, &scripts, globals);
        lua::check_variables(&lint, &scripts);
    }
    if is_whole {
        let access = Access::of(&lint);
        weapons::check_use(&lint);
        monsters::check_fights(&lint, &access);
        balance::check(&lint, &access);
        unread::check_models(&lint);
        rooms::check(&lint, &access);
        things::check(&lint, &access);
    }
    silence::apply(&lint, scripts.comments(), found);
}

pub struct Lint<'a> {
    subject: &'a Subject<'a>,
    /// As a new game would find it, before any roll.
    world: World,
    scripts: Influence,
    /// Whether this is a whole adventure with no errors, which most rules need.
    is_whole: bool,
    /// The records that the author declared and that loaded, in definition order.
    sound: Vec<Id>,
    /// Those that another is `like`.
    parents: BTreeSet<Id>,
    /// Every combat model that some room uses.
    rulesets: Vec<Ruleset>,
    findings: RefCell<Vec<Finding>>,
}

struct Finding {
    diagnostic: Diagnostic,
    /// An `allow` on any of these silences it.
    about: Vec<Id>,
}

impl<'a> Lint<'a> {
    fn new(subject: &'a Subject<'a>, scripts: &Scripts<'_>, is_whole: bool) -> Self {
        let model = subject.model;
        let world = World::new(subject.model.clone(), 0);
        let declared = || model.iter().filter(|(_, record)| record.copy_of.is_none());
        let scripts = Influence::of(scripts, model);
        let rooms = || declared().map(|(id, _)| id).filter(|&id| world.is(id, kinds::ROOM));
        let is_open = !is_whole
            || rooms().any(|room| scripts.may_change(room, &[Field::Combat]))
            || scripts.may_change(Id::ADVENTURE, &[Field::DefaultCombat]);
        let is_used =
            |&ruleset: &Ruleset| is_open || rooms().any(|room| world.ruleset(room) == ruleset);
        Self {
            rulesets: Ruleset::ALL.iter().copied().filter(is_used).collect(),
            sound: declared()
                .map(|(id, _)| id)
                .filter(|&id| is_whole || has_loaded(subject, &world, id))
                .collect(),
            parents: declared().filter_map(|(_, record)| record.get(Field::Like).id()).collect(),
            findings: RefCell::default(),
            subject,
            world,
            scripts,
            is_whole,
        }
    }

    fn model(&self) -> &Model {
        self.subject.model
    }

    fn each(&self, kinds: Kinds) -> impl Iterator<Item = Id> + Clone {
        self.sound.iter().copied().filter(move |&id| self.world.is(id, kinds))
    }

    /// Those that are there to be played with, and not only to be inherited from.
    fn each_in_play(&self, kinds: Kinds) -> impl Iterator<Item = Id> + Clone {
        self.each(kinds).filter(|&id| !self.is_template(id))
    }

    fn is_template(&self, id: Id) -> bool {
        self.parents.contains(&id)
            && !self.world.has(id, Field::Location)
            && !self.scripts.uses(id)
            && !self.world.is(id, kinds::ROOM)
    }

    fn is_excused(&self, name: &str) -> bool {
        self.subject.declared.excuses(name)
    }

    /// Its id as declared, so a wielder's copy of a weapon goes by the weapon's.
    fn name(&self, id: Id) -> &str {
        self.subject.origins.of(id).map_or("", |origin| &origin.declaration.id)
    }

    fn is_written(&self, id: Id, field: Field) -> bool {
        self.model().record(id).is_some_and(|record| record.written.contains(field))
    }

    /// The first of these fields that the record sets itself, or else inherits, or else its heading.
    fn span(&self, id: Id, fields: &[Field]) -> Option<&'a Span> {
        let origin = self.subject.origins.of(id)?;
        let own = fields.iter().find(|&&field| origin.owns(field));
        let blamed = own.or_else(|| fields.iter().find(|&&field| origin.given(field).is_some()));
        Some(blamed.map_or(&origin.declaration.span, |&field| origin.span(field)))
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
    fn home(&self, who: Id) -> Option<Id> {
        let friendliness = self.world.get(who, Field::Friendliness);
        let may_follow =
            Side::of(friendliness) == Some(Side::Friend) || friendliness.int() > Some(0);
        let stays = self.world.is(who, kinds::MONSTER)
            && !may_follow
            && !self.scripts.may_change(who, &[Field::Location, Field::Friendliness]);
        self.world.room_of(who).filter(|&room| {
            stays
                && self.is_whole
                && !self.scripts.may_change(room, &[Field::Combat, Field::Length])
        })
    }

    /// Whether a record may come under a combat model whose features pass a test.
    fn may_be_under(&self, id: Id, is_wanted: fn(Features) -> bool) -> bool {
        let is_settled =
            self.world.is(id, kinds::ROOM) && !self.scripts.may_change(id, &[Field::Combat]);
        let room = if is_settled { Some(id) } else { self.home(id) };
        match room.filter(|_| !self.scripts.may_change(Id::ADVENTURE, &[Field::DefaultCombat])) {
            Some(room) => is_wanted(self.world.features(room)),
            None => self.rulesets.iter().any(|ruleset| is_wanted(ruleset.features())),
        }
    }

    fn may_use_range(&self, id: Id) -> bool {
        self.may_be_under(id, |features| features.has_ranges)
    }

    fn may_be_enemy(&self, who: Id) -> bool {
        Side::may_be_enemy(self.world.get(who, Field::Friendliness))
    }

    fn strikes(&self, who: Id) -> bool {
        self.world.flag(who, Field::Fights) && self.world.int(who, Field::Attacks) != 0
    }
}

/// Whether its own values can be believed. A reference to what is not there leaves them so.
fn has_loaded(subject: &Subject<'_>, world: &World, id: Id) -> bool {
    let Some((origin, record)) = subject.origins.of(id).zip(subject.model.record(id)) else {
        return false;
    };
    let is_reference = |field: Field| matches!(field.spec().ty, Type::Ref(_) | Type::Refs(_));
    let is_missing = |field: Field| {
        matches!(field.spec().fallback, Fallback::Required) && record.get(field).is_nil()
    };
    !origin.damaged
        && origin.doubtful.iter().all(is_reference)
        && !Field::of(record.kind).any(is_missing)
        && world.disordered(id).is_none()
}
