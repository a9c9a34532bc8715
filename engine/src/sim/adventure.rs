//! An adventure loaded for simulating, and the encounters in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::arena::{Arena, Scripts};
use super::pairing::Pairing;
use super::policy::Policy;
use super::route::Itinerary;
use super::{Fault, Narration, Options, Simulator, Summary, narration, numbers, overrides};
use crate::compile::{self, Compiled, Report};
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::game::Game;
use crate::lint::lua::instrumenter;
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, Kind, Model, Side, Value, key, kinds};
use crate::rules::Hook;
use crate::script::Instrumenter;
use crate::source::{Files, Sources};
use crate::world::Situation;

/// A room counts as an ambush if scripts bring an enemy to it on each of this many arrivals.
const AMBUSH_TRIALS: u64 = 6;

/// An adventure's files, loaded once for any number of simulations.
#[derive(Clone)]
pub struct Adventure {
    pub(super) sources: Sources,
    pub(super) model: Arc<Model>,
    pub(super) instrumenter: Instrumenter,
    pub(super) overrides: Vec<String>,
}

/// A fight that can be fought many times.
#[derive(Clone)]
pub struct Encounter {
    pub(super) adventure: Arc<Adventure>,
    pub(super) room: Id,
    pub(super) origin: Origin,
    /// The route that begins in `room`, if there is more to it than one fight.
    pub(super) itinerary: Option<Arc<Itinerary>>,
    /// Who fights there, in place of those whom the files name.
    pub(super) pairing: Option<Pairing>,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// A new game. The player enters by this exit of this room or, with none, is teleported.
    Arrival(Option<(Id, Exit)>),
    /// A fight in progress, copied from a game.
    Situation(Arc<Situation>),
}

impl Adventure {
    /// Loads the files as if each `ID.FIELD=VALUE` of `overrides` were written in them.
    pub fn load(files: &dyn Files, overrides: &[&str]) -> Result<Self, Report> {
        Self::build(compile::read(files)?, overrides.iter().map(|&text| text.into()).collect())
    }

    /// The same files, as they were read, with more overrides.
    pub fn with(&self, overrides: &[&str]) -> Result<Self, Report> {
        let all = self.overrides.iter().map(String::as_str).chain(overrides.iter().copied());
        let amended = Self::build(self.sources.clone(), all.map(String::from).collect())?;
        Ok(Self { instrumenter: self.instrumenter.clone(), ..amended })
    }

    /// The files that a game is playing, which are not loaded again.
    pub(crate) fn of(game: &Game) -> Self {
        let (sources, model) = (game.sources().clone(), game.world().model.clone());
        Self { sources, model, instrumenter: instrumenter(), overrides: Vec::new() }
    }

    pub(crate) fn model(&self) -> &Arc<Model> {
        &self.model
    }

    /// Its title.
    pub fn title(&self) -> &str {
        self.model.title()
    }

    /// Whether `ID.FIELD` need not be whole: a multiplier, action points, or a fraction in `data`.
    pub fn takes_fractions(&self, field: &str) -> bool {
        numbers::grain(&self.model, field) == Some(numbers::Grain::Fraction)
    }

    /// The fight in one room, by its id.
    pub fn encounter(&self, room: &str) -> Result<Encounter, Diagnostic> {
        let id = self.room(room)?;
        let origin = Origin::Arrival(self.entrances().remove(&id));
        Ok(Encounter::new(Arc::new(self.clone()), id, origin))
    }

    pub(super) fn room(&self, room: &str) -> Result<Id, Diagnostic> {
        let directory = &self.model.directory;
        let Some(id) = directory.find(room).filter(|&id| directory.kind(id) == Some(Kind::Room))
        else {
            let otherwise = "use the id from its [room.ID] heading";
            let help = suggest::or_else(room, directory.names_of(kinds::ROOM), otherwise);
            let message = format!("there is no room `{room}`");
            return Err(Diagnostic::new(Problem::UnknownId, message, help));
        };
        Ok(id)
    }

    /// In definition order: every room that has a possible enemy, a `win_rate`, or a scripted ambush.
    pub fn encounters(&self) -> Vec<Encounter> {
        let model = &self.model;
        let adventure = Arc::new(self.clone());
        let mut entrances = self.entrances();
        let mut has_enemy = vec![false; model.records.len()];
        for (_, monster) in model.iter() {
            if Side::may_be_enemy(monster.value(Field::FRIENDLINESS))
                && let Some(place) = monster.get(key::LOCATION)
            {
                has_enemy[place.index()] = true;
            }
        }
        let may_ambush = |arena: &Arena| {
            [Hook::Start, Hook::SimStart, Hook::Enter]
                .iter()
                .any(|&hook| arena.handled_hooks().contains(hook))
        };
        let probe = Arena::new(&adventure, &Origin::Arrival(None), Scripts::Instrumented);
        let mut probe = probe.ok().filter(may_ambush);
        let rooms = model.iter().filter(|(_, record)| record.kind == Kind::Room);
        let all = rooms.map(|(room, _)| {
            Encounter::new(adventure.clone(), room, Origin::Arrival(entrances.remove(&room)))
        });
        all.filter(|encounter| {
            has_enemy[encounter.room.index()]
                || encounter.target().is_some()
                || is_ambush(&mut probe, encounter)
        })
        .collect()
    }

    fn build(sources: Sources, overrides: Vec<String>) -> Result<Self, Report> {
        let compiled = compile::compile_amended(sources, |declared, found| {
            found
                .extend(overrides.iter().filter_map(|text| overrides::apply(text, declared).err()));
        });
        let Compiled { sources, model, .. } = compiled?;
        Ok(Self { sources, model, instrumenter: instrumenter(), overrides })
    }

    /// Maps each room to the first other room with an exit to it, and that exit.
    pub(super) fn entrances(&self) -> BTreeMap<Id, (Id, Exit)> {
        let mut entrances = BTreeMap::new();
        for (from, record) in self.model.iter() {
            for exit in Exit::all(record.get(key::EXITS)) {
                if let Destination::Room(room) = exit.to
                    && room != from
                {
                    entrances.entry(room).or_insert((from, exit));
                }
            }
        }
        entrances
    }
}

/// Returns whether scripts bring an enemy on every trial arrival. A script that hits a limit would
/// be slow in every room, so `probe` is dropped; that room counts as an ambush, so that simulating
/// it reports the error.
fn is_ambush(probe: &mut Option<Arena>, encounter: &Encounter) -> bool {
    let Some(arena) = probe else { return false };
    let unopposed = (0..AMBUSH_TRIALS)
        .map(|seed| arena.meets_enemy(encounter, seed))
        .find(|met| !matches!(met, Ok(true)));
    match unopposed {
        Some(Err(fault)) if fault.problem() == Problem::Limit => probe.take().is_some(),
        other => other.is_none(),
    }
}

/// Reads a `win_rate`.
pub(super) fn interval_of(value: &Value) -> Option<(f64, f64)> {
    let mut bounds = value.members();
    Some((bounds.next()?.number()?, bounds.next()?.number()?))
}

impl Encounter {
    pub(super) fn new(adventure: Arc<Adventure>, room: Id, origin: Origin) -> Self {
        Self { adventure, room, origin, itinerary: None, pairing: None }
    }

    /// The fight that a game is in, from this moment on. The game is not touched.
    pub fn at_hand(game: &Game) -> Option<Self> {
        let world = game.world();
        (world.is_opposed(Id::PLAYER) && game.ending().is_none()).then(|| Self {
            adventure: Arc::new(Adventure::of(game)),
            room: world.here(),
            origin: Origin::Situation(Arc::new(Situation::of(world))),
            itinerary: None,
            pairing: None,
        })
    }

    /// The id of its room.
    pub fn room(&self) -> &str {
        self.adventure.model.directory.name(self.room)
    }

    /// The room's or the route's `win_rate`: the least and the most of its fights that the player should win.
    pub fn target(&self) -> Option<(f64, f64)> {
        match &self.itinerary {
            Some(itinerary) => itinerary.route.target(),
            None => interval_of(self.adventure.model.get(self.room, key::WIN_RATE)),
        }
    }

    /// Fights it many times.
    pub fn simulate(&self, options: &Options) -> Result<Summary, Fault> {
        Simulator::default().simulate(self, options)
    }

    /// Fights it once, as play would tell it. `seed` is a fight's own, as in [`Summary::typical_win`].
    pub fn narrate(&self, policy: &str, seed: u64) -> Result<Narration, Fault> {
        narration::run(self, &Policy::named(policy, &self.adventure.model)?, seed)
    }
}
