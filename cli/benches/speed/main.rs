//! The speed of the simulator and of play, each as a ratio to something measured in the same run.
//!
//! `cargo bench --bench speed`. Words after `--` choose parts: `duels`, `threads`, `size`, `matrix`, `piped`, `memory`.

mod adventures;
mod bare;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use varn_engine::sim::study::{Question, Request, Study};
use varn_engine::sim::{Adventure, Encounter, Options};
use varn_engine::{Game, MemoryFiles};

const VARN: &str = env!("CARGO_BIN_EXE_varn");
/// Rivals take turns this many times, and each one's best counts, since noise only ever slows.
const TRIES: usize = 9;
const PEAK_MEMORY: &str = "--peak-memory-of";

type Fallible<T = ()> = Result<T, Box<dyn Error>>;
/// Does some work, and gives how many units of it.
type Work<'a> = &'a mut dyn FnMut() -> Fallible<u64>;

fn main() -> Fallible {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, runs] = words.as_slice()
        && flag == PEAK_MEMORY
    {
        return print_peak_memory(runs.parse()?);
    }
    let parts = [
        ("duels", duels as fn() -> Fallible),
        ("threads", threads),
        ("size", size),
        ("matrix", matrix),
        ("piped", piped),
        ("memory", memory),
    ];
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    parts.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part())
}

/// The best rate of each, in units a second.
fn race<const N: usize>(mut rivals: [Work<'_>; N]) -> Fallible<[f64; N]> {
    let mut best = [0.0; N];
    for _ in 0..TRIES {
        for (work, best) in rivals.iter_mut().zip(&mut best) {
            let began = Instant::now();
            *best = f64::max(*best, work()? as f64 / began.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}

fn pit(files: &MemoryFiles) -> Fallible<Encounter> {
    let adventure =
        Adventure::load(files, &[]).map_err(|report| format!("{:?}", report.diagnostics))?;
    Ok(adventure.encounter("pit")?)
}

fn blows(encounter: &Encounter, runs: u64, threads: usize) -> Fallible<u64> {
    let mut options = Options::default();
    options.runs = runs;
    options.threads = threads;
    Ok(encounter.simulate(&options).map_err(|fault| fault.diagnostic)?.attacks())
}

fn duels() -> Fallible {
    let classic = pit(&adventures::duel("classic", "", 0))?;
    let enhanced = pit(&adventures::duel("enhanced", "", 0))?;
    let scripted = pit(&adventures::duel("enhanced", adventures::ODDS_HANDLER, 0))?;
    let stateful = pit(&adventures::duel("enhanced", adventures::STATE_HANDLER, 0))?;
    let tactical = pit(&adventures::duel("tactical", "", 0))?;
    let d20 = pit(&adventures::d20_duel())?;
    let [bare, rates @ ..] = race([
        &mut || Ok(bare::duels(500_000)),
        &mut || blows(&classic, 100_000, 1),
        &mut || blows(&enhanced, 50_000, 1),
        &mut || blows(&scripted, 10_000, 1),
        &mut || blows(&stateful, 10_000, 1),
        &mut || blows(&tactical, 2000, 1),
        &mut || blows(&d20, 3000, 1),
    ])?;
    println!("The bare loop: {:.1} million blows a second", bare / 1e6);
    let names = [
        "A classic duel",
        "An enhanced duel",
        "The same with a Lua odds handler",
        "The same with a handler that reads `state`",
        "A tactical duel, both sides planning",
        "An enhanced duel by `varn.d20`, with a resistance",
    ];
    for (name, rate) in names.into_iter().zip(rates) {
        println!("{name}: 1/{:.1} of that, {:.2} million", bare / rate, rate / 1e6);
    }
    Ok(())
}

fn threads() -> Fallible {
    for (name, script, runs) in
        [("without", "", 200_000), ("with", adventures::ODDS_HANDLER, 30_000)]
    {
        let duel = pit(&adventures::duel("enhanced", script, 0))?;
        let [one, two] = race([&mut || blows(&duel, runs, 1), &mut || blows(&duel, runs, 2)])?;
        println!("Two threads, {name} Lua: {:.2} times one", two / one);
    }
    let side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| bare::duels(1_000_000));
            Ok(bare::duels(1_000_000) + other.join().map_err(|_| "the bare loop failed")?)
        })
    };
    let [one, two] = race([&mut || Ok(bare::duels(2_000_000)), &mut || side_by_side()])?;
    println!(
        "Two threads of the bare loop, which shows what the machine allows: {:.2} times one",
        two / one
    );
    Ok(())
}

fn size() -> Fallible {
    for (name, script, runs) in
        [("without", "", 100_000), ("with", adventures::ODDS_HANDLER, 10_000)]
    {
        let [small, large] =
            [10, 10_000].map(|rooms| pit(&adventures::duel("enhanced", script, rooms)));
        let small = small?;
        let large = large?;
        let [few, many] = race([&mut || blows(&small, runs, 1), &mut || blows(&large, runs, 1)])?;
        println!("A fight among 10,000 rooms, {name} Lua: {:.2} times one among 10", few / many);
    }
    let start = |rooms| {
        let files = MemoryFiles::from_iter([("adventure.toml", adventures::ring(rooms))]);
        Game::new(files, 1)
            .map(|(game, _)| game)
            .map_err(|report| format!("{:?}", report.diagnostics))
    };
    let mut small = start(10)?;
    let mut large = start(10_000)?;
    let walk = |game: &mut Game, ways: [&str; 2]| {
        let before = game.turn();
        (0..2000).for_each(|step| drop(game.command(ways[step / 5 % 2])));
        Ok(u64::from(game.turn() - before))
    };
    // The first meets a room that is not in the processor's cache at every step.
    for (name, ways) in [("ever onward", ["north"; 2]), ("to and fro", ["north", "south"])] {
        // A room is described in full only once, so both rings are walked round first.
        (0..5).try_for_each(|_| walk(&mut small, ways).and(walk(&mut large, ways)).map(drop))?;
        let [few, many] = race([&mut || walk(&mut small, ways), &mut || walk(&mut large, ways)])?;
        println!(
            "A turn among 10,000 rooms, {name}: {:.2} times one among 10, which takes {:.1} µs",
            few / many,
            1e6 / few
        );
    }
    Ok(())
}

fn matrix() -> Fallible {
    let files = adventures::catalogue(40, 60);
    let [rate] = race([&mut || {
        let adventure =
            Adventure::load(&files, &[]).map_err(|report| format!("{:?}", report.diagnostics))?;
        let mut request = Request::default();
        request.question = Question::Matrix { weapons: None, monsters: None };
        request.options.runs = 100;
        request.options.threads = 2;
        Study::new(&adventure, request)?.run()?;
        Ok(1)
    }])?;
    println!(
        "40 weapons against 60 monsters, 100 fights each, on two threads: {:.2} s",
        1.0 / rate
    );
    Ok(())
}

fn piped() -> Fallible {
    let scratch = tempfile::tempdir()?;
    let [manifest, moves, output, copy] =
        ["adventure.toml", "moves", "output", "copy"].map(|name| scratch.path().join(name));
    fs::write(&manifest, adventures::ring(500))?;
    fs::write(&moves, "north\n".repeat(1000))?;
    let mut play = || {
        let mut command = Command::new(VARN);
        command.args(["play", "--seed", "1"]).arg(scratch.path());
        let status = command
            .stdin(File::open(&moves)?)
            .stdout(File::create(&output)?)
            .stderr(Stdio::null())
            .status()?;
        if status.success() { Ok(1) } else { Err("`varn play` failed".into()) }
    };
    play()?;
    let played = fs::read_to_string(&output)?;
    // Like play, it writes each reply as it comes.
    let mut floor = || {
        std::hint::black_box(fs::read_to_string(&manifest)?.parse::<toml::Table>()?);
        let mut file = File::create(&copy)?;
        played.split_inclusive("\n> ").try_for_each(|reply| file.write_all(reply.as_bytes()))?;
        Ok(1)
    };
    let [whole, least] = race([&mut play, &mut floor])?;
    println!(
        "Starting, loading 500 rooms and 1,000 piped moves: {:.1} times parsing and writing, {:.1} ms to {:.1}",
        least / whole,
        1e3 / whole,
        1e3 / least
    );
    Ok(())
}

fn memory() -> Fallible {
    let peak = |runs: &str| -> Fallible<f64> {
        let output = Command::new(std::env::current_exe()?).args([PEAK_MEMORY, runs]).output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    if !cfg!(target_os = "linux") {
        println!("Memory is only measured on Linux.");
        return Ok(());
    }
    let few = peak("10000")?;
    let many = peak("10000000")?;
    println!("Peak memory at 10 million runs: {:.2} times that at 10,000, {few} kB", many / few);
    Ok(())
}

fn print_peak_memory(runs: u64) -> Fallible {
    blows(&pit(&adventures::duel("enhanced", "", 0))?, runs, 2)?;
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    println!("{}", peak.trim_end_matches("kB"));
    Ok(())
}
