//! Every fight's win rate, and how the last save moved it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use varn_engine::sim::study::Trial;
use varn_engine::sim::{Adventure, Encounter, Route, Simulator, Summary};
use varn_engine::studio::route_names;

use super::board::locked;
use super::job::{Worker, in_words};
use super::protocol::{Balance, FightBalance, FightName, Leg, Part, Rate, Work};
use crate::host::folder::Folder;

/// A rough figure for every fight comes before a close one for any.
const PASSES: [u64; 2] = [200, 2000];
const BETWEEN_POSTS: Duration = Duration::from_millis(150);

/// The files as one save left them, with the fights that have been simulated under them.
pub struct Version {
    pub adventure: Adventure,
    summaries: Mutex<BTreeMap<(FightName, u64), Summary>>,
}

/// A fight that is ready to simulate.
pub struct Fight {
    pub encounter: Encounter,
    pub policy: String,
}

impl Fight {
    pub fn find(adventure: &Adventure, folder: &Folder, name: &FightName) -> Result<Self, String> {
        let found = match name.is_route {
            true => Route::find(adventure, folder, &name.name)
                .and_then(|route| Ok((route.encounter(adventure)?, route.policy))),
            false => adventure.encounter(&name.name).map(|encounter| (encounter, None)),
        };
        let (encounter, policy) = found.map_err(|found| found.in_words())?;
        Ok(Self { encounter, policy: policy.unwrap_or_else(|| "default".into()) })
    }
}

impl Version {
    pub fn new(adventure: Adventure) -> Arc<Self> {
        Arc::new(Self { adventure, summaries: Mutex::default() })
    }

    fn fights(&self, folder: &Folder) -> Vec<(FightName, Result<Fight, String>)> {
        let rooms = self.adventure.encounters().into_iter().map(|encounter| {
            (
                FightName { name: encounter.room().into(), is_route: false },
                Ok(Fight { encounter, policy: "default".into() }),
            )
        });
        let routes = route_names(&self.adventure).into_iter().map(|name| {
            let name = FightName { name, is_route: true };
            let fight = Fight::find(&self.adventure, folder, &name);
            (name, fight)
        });
        rooms.chain(routes).collect()
    }

    fn simulate(
        &self,
        simulator: &mut Simulator,
        worker: &Worker,
        (name, runs): (&FightName, u64),
        fight: &Fight,
    ) -> Result<Summary, String> {
        let key = (name.clone(), runs);
        if let Some(known) = locked(&self.summaries).get(&key) {
            return Ok(known.clone());
        }
        let summary = simulator
            .simulate(&fight.encounter, &worker.options(&fight.policy, runs))
            .map_err(|fault| in_words(&fault))?;
        if summary.runs == runs {
            locked(&self.summaries).insert(key, summary.clone());
        }
        Ok(summary)
    }
}

pub fn measure(worker: &Worker, folder: &Folder, now: &Version, before: Option<&Version>) {
    let fights = now.fights(folder);
    let earlier: BTreeMap<_, _> =
        before.map(|it| it.fights(folder)).into_iter().flatten().collect();
    let row = |(name, fight): &(FightName, Result<Fight, String>)| FightBalance {
        fight: name.clone(),
        target: fight.as_ref().ok().and_then(|it| it.encounter.target()),
        cautions: fight.as_ref().err().cloned().into_iter().collect(),
        ..FightBalance::default()
    };
    let work =
        Work { done: 0, total: fights.len() as u64 * PASSES.iter().sum::<u64>(), is_running: true };
    let mut balance = Balance { work, fights: fights.iter().map(row).collect() };
    worker.post(&Part::Balance(balance.clone()));
    let mut posted = Instant::now();
    let (mut simulator, mut earlier_simulator) = <(Simulator, Simulator)>::default();
    for (runs, place) in
        PASSES.into_iter().flat_map(|runs| (0..fights.len()).map(move |place| (runs, place)))
    {
        let (name, Ok(fight)) = &fights[place] else { continue };
        let summary = now.simulate(&mut simulator, worker, (name, runs), fight);
        let old = before.zip(earlier.get(name).and_then(|fight| fight.as_ref().ok()));
        let old = old.and_then(|(version, fight)| {
            version.simulate(&mut earlier_simulator, worker, (name, runs), fight).ok()
        });
        if worker.is_stopped() {
            break;
        }
        match summary {
            Ok(summary) => fill(
                &mut balance.fights[place],
                Trial::new(&fight.encounter, summary),
                old.as_ref(),
            ),
            Err(why) => balance.fights[place].cautions = vec![why],
        }
        balance.work.done += runs;
        if posted.elapsed() > BETWEEN_POSTS || place + 1 == fights.len() {
            worker.post(&Part::Balance(balance.clone()));
            posted = Instant::now();
        }
    }
    balance.work.is_running = false;
    worker.post(&Part::Balance(balance));
}

fn fill(row: &mut FightBalance, trial: Trial, before: Option<&Summary>) {
    let summary = &trial.summary;
    let mut fighters: Vec<_> = summary.combatants.iter().collect();
    fighters.sort_by_key(|who| !who.is_enemy);
    let fought = summary.legs.iter().filter(|leg| leg.fights > 0);
    let leg = |leg: &varn_engine::sim::Leg| Leg {
        room: leg.room.clone(),
        win_rate: summary.mean(leg.survivors),
        mean_health: leg.mean_health(),
    };
    row.rate = Some(Rate::of(summary));
    row.standing = trial.standing().map(|standing| standing.to_string());
    row.before = before
        .map(|it| summary.shift_since(it))
        .filter(|shift| !shift.is_noise())
        .map(|shift| shift.before);
    row.fighters = fighters.into_iter().map(|who| who.id.clone()).collect();
    row.legs = fought.map(leg).collect();
    row.cautions = trial.cautions();
}
