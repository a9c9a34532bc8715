//! What an edit did to each room's win rate.

use serde_json::{Value, json};

use super::findings::{Body, Findings};
use super::trial::Trial;
use super::wording;
use crate::sim::Shift;

/// The findings from before and after an edit, room by room.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    before: &'a Findings,
    after: &'a Findings,
}

impl<'a> Comparison<'a> {
    /// There is none for a sweep, a search, or work that was stopped early.
    pub fn new(before: &'a Findings, after: &'a Findings) -> Option<Self> {
        let is_by_room = matches!(after.body, Body::Room(_) | Body::Ranking(_));
        (is_by_room && !after.is_partial).then_some(Self { before, after })
    }

    /// A line for each fight that changed, came or went, or else one that says that none did.
    pub fn lines(&self) -> Vec<String> {
        let trials = self.after.trials();
        let has_moved = |shift: Option<Shift>| shift.is_none_or(|shift| shift.margin > 0.0);
        let moved = self.shifts().filter(|&(_, shift)| trials.len() == 1 || has_moved(shift));
        let mut lines: Vec<String> = moved.map(|(trial, shift)| describe(trial, shift)).collect();
        let is_gone = |earlier: &&Trial| trials.iter().all(|trial| trial.room != earlier.room);
        let gone = self.before.trials().iter().filter(is_gone);
        lines.extend(gone.map(|trial| format!("{}: no fight any more", trial.room)));
        if lines.is_empty() {
            lines.push("No change in any win rate.".into());
        }
        lines
    }

    /// The later [`Findings::to_json`], with `shifts` added.
    pub fn to_json(&self) -> Value {
        let shifts = self.shifts().filter_map(|(trial, shift)| {
            let shift = shift?;
            Some(json!({
                "room": trial.room,
                "before": shift.before,
                "after": shift.after,
                "margin": shift.margin,
                "within_noise": shift.is_noise(),
            }))
        });
        let mut report = self.after.to_json();
        report["shifts"] = shifts.collect();
        report
    }

    /// Each later trial, and how far it moved unless its fight is new.
    fn shifts(&self) -> impl Iterator<Item = (&Trial, Option<Shift>)> {
        self.after.trials().iter().map(|trial| {
            let earlier = self.before.trials().iter().find(|earlier| earlier.room == trial.room);
            (trial, earlier.map(|earlier| trial.summary.shift_since(&earlier.summary)))
        })
    }
}

fn describe(trial: &Trial, shift: Option<Shift>) -> String {
    let new = || format!("{}, a new fight", wording::percent(trial.summary.win_rate()));
    let standing = trial.target.zip(trial.standing());
    let standing =
        standing.map(|(target, standing)| format!(" ({} {standing})", wording::target(target)));
    let moved = shift.as_ref().map_or_else(new, wording::shift);
    format!("{}: {moved}{}", trial.room, standing.unwrap_or_default())
}
