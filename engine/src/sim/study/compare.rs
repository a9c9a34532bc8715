//! What an edit did to each room's win rate.

use serde_json::{Value, json};

use super::findings::{Body, Findings};
use super::rows::{Rows, row};
use super::trial::Trial;
use super::wording::{self, percent};
use super::{html, tables};
use crate::sim::Shift;
use crate::text::counted;

/// The findings from before and after an edit, room by room.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    before: &'a Findings,
    after: &'a Findings,
}

impl<'a> Comparison<'a> {
    /// There is none for a sweep, a search, a matrix, weights, or work that was stopped early.
    pub fn new(before: &'a Findings, after: &'a Findings) -> Option<Self> {
        let is_by_room = matches!(after.body, Body::Room(_) | Body::Ranking(_) | Body::Route(_));
        (is_by_room && !after.is_partial).then_some(Self { before, after })
    }

    /// A line for each fight that changed, came or went, or else one that says that none did.
    pub fn lines(&self) -> Vec<String> {
        let trials = self.after.trials();
        let has_moved = |shift: Option<Shift>| shift.is_none_or(|shift| shift.margin > 0.0);
        let moved = self.shifts().filter(|&(_, shift)| trials.len() == 1 || has_moved(shift));
        let mut lines: Vec<String> = moved.map(|(trial, shift)| describe(trial, shift)).collect();
        lines.extend(self.gone().map(|trial| format!("{}: no fight any more", trial.room)));
        if lines.is_empty() {
            lines.push("No change in any win rate.".into());
        }
        lines
    }

    /// A row for each fight that changed, came or went, the widest shift first.
    pub fn rows(&self) -> Rows {
        let rate = |trial: &Trial| percent(trial.summary.win_rate());
        let subject = if self.after.request.route.is_some() { "route" } else { "room" };
        let mut rows = vec![row([subject, "before", "after", "points", "95% margin", ""])];
        for (trial, shift) in self.moved() {
            let [points, margin, noise] = wording::shift_cells(&shift);
            let standing = trial.standing().map(|standing| standing.to_string());
            let notes: Vec<String> =
                [noise].into_iter().chain(standing).filter(|note| !note.is_empty()).collect();
            rows.push(row([
                &trial.room,
                &percent(shift.before),
                &rate(trial),
                &points,
                &margin,
                &notes.join(", "),
            ]));
        }
        rows.extend(
            self.added().map(|trial| row([&trial.room, "–", &rate(trial), "", "", "a new fight"])),
        );
        rows.extend(
            self.gone()
                .map(|trial| row([&trial.room, &rate(trial), "–", "", "", "no fight any more"])),
        );
        rows
    }

    /// How many fights [`Comparison::rows`] leaves out as unchanged, as a sentence.
    pub fn conclusion(&self) -> Option<String> {
        let same = self.after.trials().len() - self.added().count() - self.moved().len();
        match same {
            _ if self.rows().len() == 1 => Some("No change in any win rate.".into()),
            0 => None,
            _ => Some(format!("No change in {}.", counted(same, "other fight"))),
        }
    }

    /// The rooms whose win rate moved by more than `most`, and by more than luck could explain.
    pub fn moved_past(&self, most: f64) -> Vec<&str> {
        // A shift of exactly `most` must not fail by a rounding error.
        let is_past = |shift: &Shift| shift.change().abs() > most + 1e-12 && !shift.is_noise();
        let past = self.moved().into_iter().filter(|(_, shift)| is_past(shift));
        past.map(|(trial, _)| trial.room.as_str()).collect()
    }

    /// The later [`Findings::to_json`], with `shifts` added, and the rooms whose fights were `added` and `removed`.
    pub fn to_json(&self) -> Value {
        let mut report = self.after.to_json();
        report["shifts"] = self.shifts_as_json().collect();
        report["added"] = self.added().map(|trial| trial.room.as_str()).collect();
        report["removed"] = self.gone().map(|trial| trial.room.as_str()).collect();
        report
    }

    /// A line for every fight. One that came or went has an empty `before` or `after`.
    pub fn to_csv(&self) -> String {
        let alone =
            |trial: &Trial, key: &str| json!({ "room": trial.room, key: trial.summary.win_rate() });
        let mut records: Vec<Value> = self.shifts_as_json().collect();
        records.extend(self.added().map(|trial| alone(trial, "after")));
        records.extend(self.gone().map(|trial| alone(trial, "before")));
        tables::csv(&["room", "before", "after", "shift", "margin", "within_noise"], &records)
    }

    /// A table for a pull request.
    pub fn to_markdown(&self) -> String {
        tables::markdown(&self.rows(), self.conclusion().as_slice())
    }

    /// The later [`Findings::to_html`], with the shifts at the top. `earlier` is what to call the earlier files.
    pub fn to_html(&self, earlier: &str) -> String {
        html::comparison(self, self.after, earlier)
    }

    /// The fights in which any result changed, the widest shift first.
    pub(super) fn moved(&self) -> Vec<(&Trial, Shift)> {
        let known = self.shifts().filter_map(|(trial, shift)| Some((trial, shift?)));
        let mut moved: Vec<_> =
            known.filter(|(_, shift)| shift.margin > 0.0 || shift.change() != 0.0).collect();
        moved.sort_by(|a, b| b.1.change().abs().total_cmp(&a.1.change().abs()));
        moved
    }

    fn added(&self) -> impl Iterator<Item = &Trial> {
        self.shifts().filter(|(_, shift)| shift.is_none()).map(|(trial, _)| trial)
    }

    fn gone(&self) -> impl Iterator<Item = &Trial> {
        let later = self.after.trials();
        self.before
            .trials()
            .iter()
            .filter(|earlier| later.iter().all(|trial| trial.room != earlier.room))
    }

    fn shifts_as_json(&self) -> impl Iterator<Item = Value> {
        self.shifts().filter_map(|(trial, shift)| {
            let shift = shift?;
            Some(json!({
                "room": trial.room,
                "before": shift.before,
                "after": shift.after,
                "shift": shift.change(),
                "margin": shift.margin,
                "within_noise": shift.is_noise(),
            }))
        })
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
