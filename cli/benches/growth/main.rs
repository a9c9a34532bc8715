//! Whether ten times the work takes about ten times as long, through the real command.
//!
//! `cargo bench --bench growth` measures every case. Words after `--` choose the cases whose names
//! contain one of them. A missed target is printed, but only a run that goes wrong fails.

mod cases;
mod run;

use std::process::ExitCode;
use std::time::Duration;

use cases::{CASES, Case};
use run::{Fallible, Measurement, Prepared};

const TARGET_RATIO: f64 = 15.0;
const RUNS: usize = 5;

fn main() -> ExitCode {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let is_chosen =
        |case: &&Case| filters.is_empty() || filters.iter().any(|word| case.name.contains(word));
    let chosen: Vec<&Case> = CASES.iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        let names: Vec<&str> = CASES.iter().map(|case| case.name).collect();
        eprintln!("No case matches. The cases are {}.", names.join(", "));
        return ExitCode::FAILURE;
    }
    let mut status = ExitCode::SUCCESS;
    for case in chosen {
        println!("{}: N = {} and {}", case.name, case.size, 10 * case.size);
        match measure(case) {
            Ok([small, large]) => report(case, &small, &large),
            Err(error) => {
                println!("  FAILED: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// The best of several runs at each size. The sizes take turns, so that both meet the same noise.
fn measure(case: &Case) -> Fallible<[Measurement; 2]> {
    let small = Prepared::new((case.workload)(case.size))?;
    let large = Prepared::new((case.workload)(10 * case.size))?;
    let mut best = [small.run()?, large.run()?];
    for _ in 1..RUNS {
        best = [best[0].best(small.run()?), best[1].best(large.run()?)];
    }
    Ok(best)
}

fn report(case: &Case, small: &Measurement, large: &Measurement) {
    report_ratio("whole run", small.whole, large.whole);
    report_ratio("without start-up", small.work, large.work);
    if let Some(target) = case.target {
        let verdict = verdict(large.work < target);
        println!("  {:<16} {:>10.1?}, target {target:?}: {verdict}", "one turn", large.work);
    }
    if let Some((small, large)) = small.save_bytes.zip(large.save_bytes) {
        println!("  {:<16} {small:>8} B {large:>8} B", "save");
    }
}

fn report_ratio(label: &str, small: Duration, large: Duration) {
    let ratio = large.div_duration_f64(small);
    let verdict = verdict(ratio <= TARGET_RATIO);
    println!(
        "  {label:<16} {small:>10.1?} {large:>10.1?} {ratio:>6.1} times, target {TARGET_RATIO}: {verdict}"
    );
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
