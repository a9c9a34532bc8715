//! `/sim`, which simulates the fight that a game is in.

use varn_engine::sim::study::Trial;
use varn_engine::sim::{Encounter, Fault, Summary};
use varn_engine::{Files, Game};

use crate::host::progress;
use crate::host::simulation::{self, MOST_RUNS};
use crate::output::{Screen, printable, study};

const RUNS: u64 = 2000;

/// The answer to `/sim [POLICY] [RUNS]`. If the policy could be played, it becomes `last_policy`.
pub fn simulate(game: &Game, files: &dyn Files, words: &str, last_policy: &mut String) -> String {
    let Some(encounter) = Encounter::at_hand(game) else {
        return "There is no fight here. /goto ROOM jumps to one, and `varn sim` ranks them all.\n"
            .into();
    };
    let is_number =
        |word: &&str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let (numbers, names): (Vec<_>, Vec<_>) = words.split_whitespace().partition(is_number);
    let runs = match numbers[..] {
        [] => Some(RUNS),
        [number] => {
            number.replace(',', "").parse().ok().filter(|runs| (1..=MOST_RUNS).contains(runs))
        }
        _ => None,
    };
    let Some(runs) = runs else {
        return "Type /sim, and if you like a policy and a number of fights, as in /sim kite 5000.\n".into();
    };
    let policy = if names.is_empty() { "default".into() } else { names.join(" ") };
    let mut options = simulation::options(&policy);
    options.runs = runs;
    let summary = match progress::with_bar(&options.progress, runs, || encounter.simulate(&options))
    {
        Ok(summary) => summary,
        Err(fault) => return failure(fault),
    };
    let room = encounter.room();
    let fights = study::fights(summary.runs);
    let heading = format!("{room}: {fights} from this moment, policy {}\n\n", printable(&policy));
    *last_policy = policy;
    let caution = lua_memory_caution(files, &summary).unwrap_or_default();
    let mut trial = Trial::new(&encounter, summary);
    // A target is for the whole fight, and these start partway through it.
    trial.target = None;
    heading + &study::room(&trial) + &caution
}

/// The game's Lua state cannot be copied, so the fights start from a fresh one.
fn lua_memory_caution(files: &dyn Files, summary: &Summary) -> Option<String> {
    let in_fights = summary.memory.as_ref().map(|memory| (memory.file.clone(), memory.line));
    let (file, line) = in_fights.or_else(|| {
        let found = varn_engine::check(files).diagnostics;
        let write = found.iter().find(|found| found.code() == "lua-local-write")?;
        Some((write.file().into(), write.line()))
    })?;
    Some(study::cautions(vec![format!(
        "These fights start without whatever {}:{line} has kept outside `state` in your game so far, so your real chance may differ.",
        printable(&file)
    )]))
}

fn failure(fault: Fault) -> String {
    let Fault { diagnostic, seed, .. } = fault;
    match seed {
        Some(seed) => format!(
            "{}A script failed in the simulated fight with seed {seed}. The game is as it was.\n",
            Screen::stdout().diagnostics(&[diagnostic])
        ),
        None => format!("Not simulated: {diagnostic}: {}\n", diagnostic.help()),
    }
}
