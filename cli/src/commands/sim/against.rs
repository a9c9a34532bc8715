//! `varn sim --against`.

use std::path::Path;

use varn_engine::sim::study::{Comparison, Study};

use super::args::{Args, Format};
use super::steps;
use crate::failure::Failure;
use crate::host::folder::MANIFEST;
use crate::host::target::Target;
use crate::host::{interrupt, pack, progress, revision};
use crate::output::{self, printable};

pub fn compare(args: &Args, files: &Target, other: &str) -> Result<(), Failure> {
    let name = printable(other);
    let in_other = |failure| match failure {
        Failure::Usage(why) => Failure::Usage(format!("--against {name}: {why}")),
        Failure::Other(why) => Failure::Other(format!("--against {name}: {why}")),
        Failure::Findings => {
            Failure::Other(format!("those errors are in {name}, which does not load"))
        }
        closed => closed,
    };
    let later = steps::load(args, files)?;
    let earlier = steps::load(args, &open(files, other).map_err(in_other)?).map_err(in_other)?;
    let mut request = args.request(&later, files)?;
    request.tries_other_policies = false;
    let fought = request.options.progress.clone();
    let after = Study::new(&later, request.clone()).map_err(steps::failure)?;
    let before = Study::new(&earlier, request.clone()).map_err(steps::failure).map_err(in_other)?;
    let fights = before.expected_fights().saturating_add(after.expected_fights());
    let (before, after) = progress::with_bar(&fought, fights, || (before.run(), after.run()));
    interrupt::exit_if_requested();
    let after = after.map_err(steps::failure)?;
    let before = before.map_err(|error| match &request.room {
        // The usual advice, to bring an enemy with --set, would change both sides.
        Some(room) if error.diagnostics.is_empty() => Failure::Usage(format!(
            "`{}` had no fight then; leave out --room to list the new fights too",
            printable(room)
        )),
        _ => steps::failure(error),
    });
    let before = before.map_err(in_other)?;
    let comparison = Comparison::new(&before, &after)
        .ok_or_else(|| Failure::Other("the fights were interrupted".into()))?;
    output::print(&match args.format {
        Format::Human => output::study::comparison(&comparison, &after, &name, &request.options),
        Format::Json => format!("{}\n", comparison.to_json()),
        Format::Csv => comparison.to_csv(),
        Format::Markdown => comparison.to_markdown(),
    })?;
    if let Some(path) = &args.html {
        steps::PAGE.write_and_announce(path, &comparison.to_html(other))?;
    }
    match args.max_shift.map(|most| (most, comparison.moved_past(most))) {
        Some((most, rooms)) if !rooms.is_empty() => Err(Failure::Other(format!(
            "the win rate moved by more than {} points in {}",
            (most * 1e4).round() / 100.0,
            rooms.join(", ")
        ))),
        _ => Ok(()),
    }
}

/// An adventure on disk wins over a revision of the same name, and any other file loses to one.
fn open(files: &Target, other: &str) -> Result<Target, Failure> {
    let path = Path::new(other);
    let is_adventure =
        path.join(MANIFEST).is_file() || path.ends_with(MANIFEST) || pack::is_pack_file(path);
    let Target::Folder(folder) = files else { return Target::adventure(path) };
    if is_adventure && !other.is_empty() {
        return Target::adventure(path);
    }
    match revision::read(&folder.root, other) {
        Ok(files) => Ok(Target::Pack(files)),
        Err(_) if path.exists() => Target::adventure(path),
        Err(why) => Err(Failure::Usage(printable(&why))),
    }
}
