//! `/sim`, which simulates the fight that a game is in.

pub mod forecast;

use std::time::Instant;

use varn_engine::Game;
use varn_engine::sim::{Encounter, Fault};

use super::findings::Trial;
use super::{MOST_RUNS, printable, runner, table, text};
use crate::output::Screen;

const RUNS: u64 = 2000;

/// The answer to `/sim [POLICY] [RUNS]`. If the policy could be played, it becomes `last_policy`.
pub fn simulate(game: &Game, words: &str, last_policy: &mut String) -> String {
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
    let options = runner::options(runs, &policy);
    let began = Instant::now();
    let summary = match runner::with_bar(&options, runs, |options| encounter.simulate(options)) {
        Ok(summary) => summary,
        Err(fault) => return failure(fault),
    };
    let room = encounter.room().to_owned();
    let fights = table::fights(summary.runs);
    let heading = format!("{room}: {fights} from this moment, policy {}\n\n", printable(&policy));
    *last_policy = policy;
    let seconds = began.elapsed().as_secs_f64();
    heading + &text::room(&Trial { room, target: None, settings: Vec::new(), summary, seconds })
}

fn failure(Fault { diagnostic, seed, .. }: Fault) -> String {
    match seed {
        Some(seed) => format!(
            "{}A script failed in the simulated fight with seed {seed}. The game is as it was.\n",
            Screen::stdout().diagnostics(&[diagnostic])
        ),
        None => format!("Not simulated: {diagnostic}: {}\n", diagnostic.help()),
    }
}
