//! `varn sim --watch`.

use std::sync::mpsc;

use varn_engine::sim::Shift;

use super::findings::{Body, Findings, Trial};
use super::{Args, Format, json, table};
use crate::Failure;
use crate::folder::Folder;
use crate::watch::{self, Watch};
use crate::{interrupt, output};

pub fn watch(args: &Args, folder: &Folder) -> Result<(), Failure> {
    let (sender, signals) = mpsc::channel();
    let mut watch = Watch::new(folder, sender.clone());
    let (mut simulated, mut last) = (None, None::<Findings>);
    loop {
        // One save sends several events.
        let contents = Some(watch::contents(folder));
        if contents != simulated {
            match args.load(folder).and_then(|adventure| Findings::gather(args, &adventure)) {
                Ok(findings) => {
                    show(args, &findings, last.as_ref())?;
                    args.write_page(&findings)?;
                    last = Some(findings);
                }
                // A mistake in the call is there from the first; later, an edit can be mended.
                Err(failure @ Failure::Usage(_)) if simulated.is_none() => return Err(failure),
                Err(Failure::Usage(why) | Failure::Other(why)) => {
                    output::complain(&format!("error: {why}\n"))
                }
                Err(_) => {}
            }
            interrupt::leave_if_it_came();
            if simulated.is_none() {
                output::complain("\nWatching for changes. Ctrl-C stops.\n\n");
            }
            simulated = contents;
        }
        watch.next(&signals);
    }
}

fn show(args: &Args, findings: &Findings, last: Option<&Findings>) -> std::io::Result<()> {
    let is_by_room = matches!(findings.body, Body::Room(_) | Body::Ranking(_));
    let Some(last) = last.filter(|_| is_by_room && !findings.is_partial) else {
        return args.print(findings);
    };
    let shifts = findings.trials().iter().map(|trial| {
        let earlier = last.trials().iter().find(|earlier| earlier.room == trial.room);
        (trial, earlier.map(|earlier| trial.summary.shift_since(&earlier.summary)))
    });
    if args.format == Format::Json {
        let mut report = json::report(findings, args);
        report["shifts"] =
            shifts.filter_map(|(trial, shift)| Some(json::shift(&trial.room, &shift?))).collect();
        return output::print(&format!("{report}\n"));
    }
    let is_alone = findings.trials().len() == 1;
    let has_moved =
        |(_, shift): &(_, Option<Shift>)| is_alone || shift.is_none_or(|shift| shift.margin > 0.0);
    let mut lines: Vec<String> =
        shifts.filter(has_moved).map(|(trial, shift)| change(trial, shift)).collect();
    let is_gone =
        |earlier: &&Trial| findings.trials().iter().all(|trial| trial.room != earlier.room);
    lines.extend(
        last.trials()
            .iter()
            .filter(is_gone)
            .map(|gone| format!("{}: no fight any more", gone.room)),
    );
    if lines.is_empty() {
        lines.push("No change in any win rate.".into());
    }
    output::print(&(lines.join("\n") + "\n"))
}

fn change(trial: &Trial, shift: Option<Shift>) -> String {
    let new = || format!("{}, a new fight", table::percent(trial.summary.win_rate()));
    let standing = trial.target.zip(trial.standing());
    let standing =
        standing.map(|(target, standing)| format!(" ({} {standing})", table::target(target)));
    let moved = shift.as_ref().map_or_else(new, table::shift);
    format!("{}: {moved}{}", trial.room, standing.unwrap_or_default())
}
