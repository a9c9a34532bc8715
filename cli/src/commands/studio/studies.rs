//! The simulations that the author asks for, and starting them again after a save.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use varn_engine::sim::Adventure;
use varn_engine::sim::study::{self, Body, Question};
use varn_engine::studio::values_in;

use super::balance::{self, Fight, Version};
use super::board::{Board, locked};
use super::job::{Job, Worker, in_words};
use super::protocol::{Curve, CurveRequest, Matrix, Part, Rate, Study, Work};
use crate::host::folder::Folder;

const CURVE_PASSES: [u64; 2] = [150, 1000];
const MOST_POINTS: usize = 101;
const MATRIX_RUNS: u64 = 200;
const BETWEEN_POSTS: Duration = Duration::from_millis(200);

pub struct Studies {
    board: Arc<Board>,
    folder: Folder,
    /// The files in play, and those before the last save.
    now: Option<Arc<Version>>,
    before: Option<Arc<Version>>,
    is_watched: bool,
    balance: Option<Job>,
    study: Option<Job>,
    curve: Option<CurveRequest>,
    /// The last that was worked out, if no curve has been asked for since.
    matrix: Arc<Mutex<Option<Matrix>>>,
}

impl Studies {
    pub fn new(board: Arc<Board>, folder: Folder) -> Self {
        let (now, before, balance, study, curve, matrix) = Default::default();
        Self { board, folder, now, before, is_watched: false, balance, study, curve, matrix }
    }

    pub fn adventure(&self) -> Result<Adventure, String> {
        let version = self.now.as_ref().ok_or("Mend the adventure's errors first.")?;
        Ok(version.adventure.clone())
    }

    pub fn note_save(&mut self, adventure: Adventure) {
        self.before = self.now.replace(Version::new(adventure));
        if self.is_watched {
            self.measure_balance();
        }
        if let Some(curve) = self.curve.clone() {
            // It fails only while there is no adventure.
            let _ = self.draw_curve(curve);
        } else if self.study.take().is_some() {
            let matrix = locked(&self.matrix).clone().map(|it| Matrix { is_stale: true, ..it });
            self.board.post(&Part::Study(Study { matrix, ..Study::default() }));
        }
    }

    /// Fights that have been simulated are remembered, so this costs little a second time.
    pub fn watch_balance(&mut self) {
        self.is_watched = true;
        if !self.balance.as_ref().is_some_and(Job::is_running) {
            self.measure_balance();
        }
    }

    pub fn stop_balance(&self) {
        self.balance.iter().for_each(Job::finish_early);
    }

    pub fn stop_study(&self) {
        self.study.iter().for_each(Job::finish_early);
    }

    fn measure_balance(&mut self) {
        self.balance = None;
        let (Some(now), before, folder) =
            (self.now.clone(), self.before.clone(), self.folder.clone())
        else {
            return;
        };
        self.balance = Some(Job::start(&self.board, move |worker| {
            balance::measure(worker, &folder, &now, before.as_deref())
        }));
    }

    pub fn draw_curve(&mut self, request: CurveRequest) -> Result<(), String> {
        let (adventure, folder) = (self.adventure()?, self.folder.clone());
        (self.study, self.curve) = (None, Some(request.clone()));
        self.study = Some(Job::start(&self.board, move |worker| {
            let mut curve = Curve { request, points: Vec::new() };
            let failure = curve_points(worker, &folder, &adventure, &mut curve).err();
            worker.post(&Part::Study(Study { curve: Some(curve), failure, ..Study::default() }));
        }));
        Ok(())
    }

    /// Each filter is as `varn sim --matrix` takes it, or empty.
    pub fn fill_matrix(&mut self, weapons: String, monsters: String) -> Result<(), String> {
        let adventure = self.adventure()?;
        (self.study, self.curve, self.matrix) = Default::default();
        let [weapons, monsters] =
            [weapons, monsters].map(|text| Some(text).filter(|it| !it.trim().is_empty()));
        let kept = self.matrix.clone();
        self.study = Some(Job::start(&self.board, move |worker| {
            let filled = matrix(worker, &adventure, Question::Matrix { weapons, monsters });
            *locked(&kept) = filled.clone().ok();
            worker.post(&Part::Study(Study {
                matrix: filled.clone().ok(),
                failure: filled.err(),
                ..Study::default()
            }));
        }));
        Ok(())
    }
}

/// `varn sim`'s flags mean nothing in the studio.
fn without_flags(error: &study::Error) -> String {
    let causes = error
        .diagnostics
        .iter()
        .map(|found| format!(" {}:{}: {found}", found.file(), found.line()));
    error.message.replace("--sweep ", "").replace("--matrix", "The matrix").replace(" --", " ")
        + &causes.collect::<String>()
}

fn curve_points(
    worker: &Worker,
    folder: &Folder,
    adventure: &Adventure,
    curve: &mut Curve,
) -> Result<(), String> {
    let CurveRequest { fight, id, field, range } = curve.request.clone();
    if !range.contains("..") && !range.contains(',') {
        return Err("Write a range like 10..40, or 10..40:5 for every fifth value.".into());
    }
    let values = values_in(adventure, &format!("{id}.{field}={range}"))
        .map_err(|error| without_flags(&error))?;
    if values.len() > MOST_POINTS {
        return Err(format!(
            "That is more than {MOST_POINTS} values. Give a longer step, as in 0..500:10."
        ));
    }
    curve.points = values.iter().map(|value| (value.clone(), None)).collect();
    let mut work = Work {
        done: 0,
        total: values.len() as u64 * CURVE_PASSES.iter().sum::<u64>(),
        is_running: true,
    };
    let mut variants = Vec::new();
    let mut refusal = None;
    for runs in CURVE_PASSES {
        for (place, value) in values.iter().enumerate() {
            worker.post(&Part::Study(Study {
                work: work.clone(),
                curve: Some(curve.clone()),
                ..Study::default()
            }));
            if variants.len() == place {
                let variant = adventure.with(&[&format!("{id}.{field}={value}")]);
                let error = variant.as_ref().err().and_then(|report| report.first_error());
                refusal = refusal.or(error.map(|found| found.in_words()));
                variants.push(variant.ok().map(|it| Fight::find(&it, folder, &fight)).transpose()?);
            }
            if let Some(Fight { encounter, policy }) = &variants[place] {
                let summary = encounter
                    .simulate(&worker.options(policy, runs))
                    .map_err(|fault| in_words(&fault))?;
                if worker.is_stopped() {
                    return Ok(());
                }
                curve.points[place].1 = Some(Rate::of(&summary));
            }
            work.done += runs;
        }
    }
    refusal.filter(|_| variants.iter().all(Option::is_none)).map_or(Ok(()), Err)
}

fn matrix(worker: &Worker, adventure: &Adventure, question: Question) -> Result<Matrix, String> {
    let mut request = study::Request::default();
    (request.question, request.options) = (question, worker.options("default", MATRIX_RUNS));
    let study = study::Study::new(adventure, request).map_err(|error| without_flags(&error))?;
    let total = study.expected_fights();
    let (is_done, done) = std::sync::mpsc::channel::<()>();
    let findings = std::thread::scope(|scope| {
        scope.spawn(move || {
            loop {
                let work = Work { done: worker.fights(), total, is_running: true };
                worker.post(&Part::Study(Study { work, ..Study::default() }));
                if done.recv_timeout(BETWEEN_POSTS)
                    != Err(std::sync::mpsc::RecvTimeoutError::Timeout)
                {
                    break;
                }
            }
        });
        let findings = study.run();
        drop(is_done);
        findings
    });
    let Body::Matrix(matrix) = findings.map_err(|error| without_flags(&error))?.body else {
        return Ok(Matrix::default());
    };
    let cells = matrix
        .cells
        .iter()
        .map(|row| row.iter().map(|cell| (cell.win_rate, cell.is_best)).collect());
    Ok(Matrix {
        cells: cells.collect(),
        weapons: matrix.weapons,
        monsters: matrix.monsters,
        is_stale: false,
    })
}
