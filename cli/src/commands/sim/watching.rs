//! `varn sim --watch`.

use std::sync::mpsc;

use varn_engine::sim::study::{Comparison, Findings, Request};

use super::args::{Args, Format};
use super::steps;
use crate::failure::Failure;
use crate::host::folder::Folder;
use crate::host::interrupt;
use crate::host::watch::{self, Watch};
use crate::output;

pub fn watch(args: &Args, folder: &Folder) -> Result<(), Failure> {
    let (sender, signals) = mpsc::channel();
    let mut watch = Watch::new(folder, sender.clone());
    let mut simulated = None;
    let mut last = None::<Findings>;
    loop {
        // One save sends several events, so only new contents are simulated.
        let contents = Some(watch::contents(folder));
        if contents != simulated {
            match steps::study(args, folder) {
                Ok((findings, request)) => {
                    show(args, &findings, &request, last.as_ref())?;
                    steps::write_page(args, &findings)?;
                    last = Some(findings);
                }
                // On the first run the flags are wrong. Later it is an edit, which can be mended.
                Err(failure @ Failure::Usage(_)) if simulated.is_none() => return Err(failure),
                Err(Failure::Usage(why) | Failure::Other(why)) => {
                    output::eprint(&format!("error: {why}\n"))
                }
                Err(_) => {}
            }
            interrupt::exit_if_requested();
            if simulated.is_none() {
                output::eprint("\nWatching for changes. Ctrl-C stops.\n\n");
            }
            simulated = contents;
        }
        watch.next(&signals);
    }
}

fn show(
    args: &Args,
    findings: &Findings,
    request: &Request,
    last: Option<&Findings>,
) -> std::io::Result<()> {
    let Some(comparison) = last.and_then(|last| Comparison::new(last, findings)) else {
        return steps::print(args, findings, request);
    };
    output::print(&match args.format {
        Format::Human => comparison.lines().join("\n") + "\n",
        Format::Json => format!("{}\n", comparison.to_json()),
        Format::Csv => comparison.to_csv(),
        Format::Markdown => comparison.to_markdown(),
    })
}
