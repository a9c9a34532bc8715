//! `/sim`, and what a reload did to the fight at hand.

use std::time::{Duration, Instant};

use varn_engine::Game;
use varn_engine::sim::{Encounter, Fault, Summary};

use super::findings::Trial;
use super::{MOST_RUNS, printable, runner, table, text};
use crate::output::Screen;

const RUNS: u64 = 2000;
/// A save must not hold up play. Heavy fights get fewer runs, and so a wider margin.
const LONGEST_WAIT: Duration = Duration::from_millis(750);

/// Simulates the fight that a game is in.
#[derive(Default)]
pub struct Forecast {
    /// The policy of the last `/sim`, which receipts go on using.
    policy: Option<String>,
}

impl Forecast {
    /// The answer to `/sim [POLICY] [RUNS]`.
    pub fn simulate(&mut self, game: &Game, words: &str) -> String {
        let Some(encounter) = Encounter::at_hand(game) else {
            return "There is no fight here. /goto ROOM jumps to one, and `varn sim` ranks them all.\n".into();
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
        let (options, began) = (runner::options(runs, &policy), Instant::now());
        let summary = match runner::with_bar(&options, runs, |options| encounter.simulate(options))
        {
            Ok(summary) => summary,
            Err(fault) => return failure(fault),
        };
        let (room, fights) = (encounter.room().to_owned(), table::fights(summary.runs));
        let heading =
            format!("{room}: {fights} from this moment, policy {}\n\n", printable(&policy));
        self.policy = Some(policy);
        let seconds = began.elapsed().as_secs_f64();
        heading + &text::room(&Trial { room, target: None, settings: Vec::new(), summary, seconds })
    }

    /// The line that ends a reload's receipt. `before` is the fight under the old files.
    pub fn shift(&self, before: &Encounter, game: &Game) -> Option<String> {
        let after = Encounter::at_hand(game)?;
        let measure = |encounter: &Encounter, runs| -> Result<Summary, Fault> {
            let options = runner::options(runs, self.policy.as_deref().unwrap_or("default"));
            runner::within(&options, LONGEST_WAIT, |options| encounter.simulate(options))
        };
        let room = after.room();
        let new = match measure(&after, RUNS) {
            Ok(new) => new,
            Err(Fault { diagnostic, .. }) => {
                let place = format!("{}:{}", diagnostic.file(), diagnostic.line());
                return Some(format!(
                    "  {room}: this fight cannot be simulated: {diagnostic} ({place})"
                ));
            }
        };
        let moved = match measure(before, new.runs) {
            _ if new.runs == 0 => return None,
            Ok(old) if old.runs > 0 => table::shift(&new.shift_since(&old)),
            _ => table::percent(new.win_rate()),
        };
        Some(format!("  {room}: {moved} (the chance to win from here)"))
    }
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
