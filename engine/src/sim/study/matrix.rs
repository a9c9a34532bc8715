//! Each weapon against each monster, all on the same seeds.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::error::Error;
use super::filter;
use super::request::Request;
use super::rows::{Rows, row};
use super::wording::{percent, printable};
use crate::diagnostic::suggest;
use crate::limits;
use crate::model::{Field, Id, Kind, Side, key};
use crate::sim::pairing::Pairing;
use crate::sim::policy::Policy;
use crate::sim::summary::wilson_interval;
use crate::sim::{Adventure, Encounter, Fault, Options, STACK_SIZE, Simulator, Summary};

/// Each weapon against each monster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matrix {
    /// The id of the room that they fought in.
    pub room: String,
    /// The weapons' ids, the strongest first.
    pub weapons: Vec<String>,
    /// The monsters' ids, the easiest first. Work that was stopped has only those that met every weapon.
    pub monsters: Vec<String>,
    /// For each monster, a cell for each weapon.
    pub cells: Vec<Vec<Cell>>,
    pub(super) cautions: Vec<String>,
}

/// One weapon against one monster.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cell {
    /// The share of fights won.
    pub win_rate: f64,
    /// Its 95% interval.
    pub interval: (f64, f64),
    /// How long a fight lasts on average.
    pub mean_rounds: f64,
    /// What the player deals in an average round.
    pub damage_per_round: f64,
    /// Whether no weapon wins more often against this monster, or as often and sooner.
    pub is_best: bool,
}

pub struct MatrixPlan {
    ground: Encounter,
    weapons: Vec<Id>,
    monsters: Vec<Id>,
}

/// A cell's number, and the cell with what its scripts did that a reader should know.
type Fought = (usize, Result<(Cell, Vec<String>), Fault>);

impl MatrixPlan {
    pub fn new(
        adventure: &Adventure,
        request: &Request,
        weapons: Option<&str>,
        monsters: Option<&str>,
    ) -> Result<Self, Error> {
        let model = &adventure.model;
        Policy::named(&request.options.policy, model)?;
        let choose = |kind, text: Option<&str>| {
            text.map_or_else(
                || Ok(filter::all(model, kind)),
                |text| filter::choose(model, kind, text),
            )
        };
        let weapons = choose(Kind::Weapon, weapons)?;
        let is_enemy = |&id: &Id| Side::may_be_enemy(model.value(id, Field::FRIENDLINESS));
        let is_filtered = monsters.is_some();
        let mut monsters = choose(Kind::Monster, monsters)?;
        monsters.retain(|id| is_filtered || is_enemy(id));
        if weapons.is_empty() || monsters.is_empty() {
            let missing =
                if weapons.is_empty() { "[weapon.ID]" } else { "[monster.ID] that is an enemy" };
            return Err(Error::bad_request(format!("--matrix needs at least one {missing}")));
        }
        if weapons.len().saturating_mul(monsters.len()) > limits::MATRIX.most {
            return Err(Error::bad_request(format!(
                "--matrix goes past {}; choose fewer with --weapons or --monsters",
                limits::MATRIX
            )));
        }
        let start =
            model.get(Id::PLAYER, key::LOCATION).map_or("", |room| model.directory.name(room));
        let ground = adventure.encounter(request.room.as_deref().unwrap_or(start))?;
        Ok(Self { ground, weapons, monsters })
    }

    pub fn expected_trials(&self) -> usize {
        self.weapons.len() * self.monsters.len()
    }

    pub fn run(self, request: &Request) -> Result<Matrix, Error> {
        let options = Options { threads: 1, charts: false, ..request.options.clone() };
        let next = AtomicUsize::new(0);
        // The first cell is fought alone, so that a runaway script fills its memory limit only once.
        let mut simulator = Simulator::default();
        let mut fought = self.fight_cells(&mut simulator, &next, 1, &options);
        let cells = self.expected_trials();
        next.store(
            if fought.iter().all(|(_, cell)| cell.is_ok()) { 1 } else { cells },
            Ordering::Relaxed,
        );
        std::thread::scope(|scope| {
            let work = || self.fight_cells(&mut Simulator::default(), &next, cells, &options);
            let spawn = |_| {
                std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).ok()
            };
            let others: Vec<_> = (1..request.options.threads.min(cells)).map_while(spawn).collect();
            fought.extend(self.fight_cells(&mut simulator, &next, cells, &options));
            for other in others {
                fought
                    .extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        fought.sort_by_key(|(number, _)| *number);
        let mut cells = Vec::new();
        let mut cautions = Vec::new();
        for (number, cell) in fought {
            let (cell, own) = cell.map_err(|fault| self.failure(number, fault, request))?;
            // Work that was stopped may have gaps.
            cells.extend((number == cells.len()).then_some(cell));
            if cautions.is_empty() {
                cautions = own;
            }
        }
        Ok(self.sorted(&cells, cautions))
    }

    /// Takes cells below `end` until none is left. A failure ends every thread's work, but the cells
    /// before it are all in hand by then, so the first failure is always found.
    fn fight_cells(
        &self,
        simulator: &mut Simulator,
        next: &AtomicUsize,
        end: usize,
        options: &Options,
    ) -> Vec<Fought> {
        let mut fought = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= end {
                return fought;
            }
            let encounter =
                Encounter { pairing: Some(self.pairing(number)), ..self.ground.clone() };
            match simulator.simulate(&encounter, options) {
                Ok(summary) if summary.runs < options.runs => return fought,
                Ok(summary) => fought.push((number, Ok((Cell::of(&summary), cautions(&summary))))),
                Err(fault) => {
                    next.store(end, Ordering::Relaxed);
                    fought.push((number, Err(fault)));
                }
            }
        }
    }

    fn pairing(&self, number: usize) -> Pairing {
        let across = self.weapons.len();
        Pairing { weapon: self.weapons[number % across], monster: self.monsters[number / across] }
    }

    /// The fight that `--show` narrates.
    pub fn only_encounter(self) -> Result<Encounter, Error> {
        if self.expected_trials() > 1 {
            return Err(Error::bad_request(
                "--show narrates one fight; name one of each with --weapons and --monsters",
            ));
        }
        Ok(Encounter { pairing: Some(self.pairing(0)), ..self.ground })
    }

    fn failure(&self, number: usize, fault: Fault, request: &Request) -> Error {
        let encounter = Encounter { pairing: Some(self.pairing(number)), ..self.ground.clone() };
        Error::from_fault(
            fault,
            &request.arguments(&encounter.flags(), &encounter.adventure.overrides),
        )
    }

    fn sorted(&self, cells: &[Cell], cautions: Vec<String>) -> Matrix {
        let name = |id| self.ground.adventure.model.directory.name(id).to_owned();
        let rows: Vec<&[Cell]> = cells.chunks_exact(self.weapons.len()).collect();
        let down = best_first(rows.len(), |monster| totals(rows[monster].iter()));
        let across =
            best_first(self.weapons.len(), |weapon| totals(rows.iter().map(|row| &row[weapon])));
        let row = |&monster: &usize| {
            let row = rows[monster];
            let beats = |one: &Cell, other: &Cell| {
                (one.win_rate, -one.mean_rounds) > (other.win_rate, -other.mean_rounds)
            };
            let best =
                row.iter().fold(row[0], |best, cell| if beats(cell, &best) { *cell } else { best });
            let marked =
                |cell: Cell| Cell { is_best: cell.win_rate > 0.0 && !beats(&best, &cell), ..cell };
            across.iter().map(|&weapon| marked(row[weapon])).collect()
        };
        Matrix {
            room: self.ground.room().into(),
            weapons: across.iter().map(|&weapon| name(self.weapons[weapon])).collect(),
            monsters: down.iter().map(|&monster| name(self.monsters[monster])).collect(),
            cells: down.iter().map(row).collect(),
            cautions,
        }
    }
}

fn cautions(summary: &Summary) -> Vec<String> {
    super::rows::answers(summary).chain(super::rows::memory(summary)).collect()
}

/// The sums of the win rates and of the damage a round.
fn totals<'a>(cells: impl Iterator<Item = &'a Cell>) -> (f64, f64) {
    cells.fold((0.0, 0.0), |(wins, damage), cell| {
        (wins + cell.win_rate, damage + cell.damage_per_round)
    })
}

fn best_first(count: usize, score: impl Fn(usize) -> (f64, f64)) -> Vec<usize> {
    let mut scored: Vec<_> = (0..count).map(|place| (score(place), place)).collect();
    scored.sort_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
    scored.into_iter().map(|(_, place)| place).collect()
}

impl Cell {
    fn of(summary: &Summary) -> Self {
        Self {
            win_rate: summary.win_rate(),
            interval: wilson_interval(summary.wins, summary.runs),
            mean_rounds: summary.mean_rounds(),
            damage_per_round: summary.player().map_or(0.0, |who| summary.damage_per_round(who)),
            is_best: false,
        }
    }

    /// Whether luck could account for the other's lead. Where both nearly always win, that is a lead in speed.
    fn is_close_to(&self, best: &Self) -> bool {
        self.interval.1 >= best.win_rate
            && (best.win_rate < 0.95 || self.mean_rounds <= 1.05 * best.mean_rounds)
    }
}

impl Matrix {
    /// The weapons that are not the best against any monster. With no fight won, there are none.
    pub fn never_best(&self) -> Vec<&str> {
        self.never_best_columns().map(|weapon| self.weapons[weapon].as_str()).collect()
    }

    /// Half the width of the widest 95% interval.
    pub fn margin(&self) -> f64 {
        let widths = self.cells.iter().flatten().map(|cell| cell.interval.1 - cell.interval.0);
        widths.fold(0.0, f64::max) / 2.0
    }

    fn never_best_columns(&self) -> impl Iterator<Item = usize> {
        let has_best = self.cells.iter().flatten().any(|cell| cell.is_best);
        (0..self.weapons.len()).filter(move |&weapon| has_best && self.times_best(weapon) == 0)
    }

    fn times_best(&self, weapon: usize) -> usize {
        self.cells.iter().filter(|row| row[weapon].is_best).count()
    }

    /// A row for each weapon, over all monsters.
    pub(super) fn rows(&self) -> Rows {
        let monsters = self.monsters.len().max(1) as f64;
        let line = |(weapon, name): (usize, &String)| {
            let (wins, damage) = totals(self.cells.iter().map(|row| &row[weapon]));
            let rounds: f64 = self.cells.iter().map(|row| row[weapon].mean_rounds).sum();
            vec![
                printable(name),
                percent(wins / monsters),
                format!("{:.1}", rounds / monsters),
                format!("{:.1}", damage / monsters),
                self.times_best(weapon).to_string(),
            ]
        };
        let heading = row(["weapon", "mean wins", "rounds", "damage a round", "best against"]);
        std::iter::once(heading).chain(self.weapons.iter().enumerate().map(line)).collect()
    }

    pub(super) fn conclusions(&self) -> Vec<String> {
        let is_close = |&weapon: &usize| {
            self.cells
                .iter()
                .any(|row| row.iter().any(|best| best.is_best && row[weapon].is_close_to(best)))
        };
        let (close, beaten): (Vec<usize>, Vec<usize>) =
            self.never_best_columns().partition(is_close);
        let list = |weapons: &[usize]| {
            suggest::join(
                weapons.iter().map(|&weapon| printable(&self.weapons[weapon])).collect(),
                "and",
            )
        };
        let unbeaten = self.cells.iter().filter(|row| row.iter().all(|cell| !cell.is_best)).count();
        let lines = [
            (!beaten.is_empty()).then(|| format!("Never the best choice: {}.", list(&beaten))),
            (!close.is_empty()).then(|| format!(
                "Never the best choice, but within the noise of it against some monster: {}. More --runs would tell.",
                list(&close)
            )),
            (unbeaten > 0).then(|| format!(
                "No weapon won a fight against {unbeaten} of the monsters. --set player.hardiness=N tries a stronger player."
            )),
        ];
        lines.into_iter().flatten().collect()
    }
}
