//! The time from saving a file to its effect, through the real command and its watcher: the
//! receipt, and then the answer to a command.
//!
//! `cargo bench --bench reload` measures a generated adventure of 304 rooms, in and out of a
//! fight. After `--`, the absolute path of anything that `varn import` reads measures that as well.

use std::error::Error;
use std::fmt::Write as _;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const VARN: &str = env!("CARGO_BIN_EXE_varn");
const SAVES: usize = 40;
/// It is long enough that each forecast is still being worked out when the next save comes.
const FIGHT: &str =
    "/lua player.hardiness = 5000 world.m0.count = 5 world.m0.courage = 200\nnorth\n";

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Fallible {
    let scratch = tempfile::tempdir()?;
    let generated = scratch.path().join("generated");
    generate(&generated)?;
    measure("generated, 304 rooms", &generated, "")?;
    measure("the same, in a fight", &generated, FIGHT)?;
    let slow = "on('turn', function() for i = 1, 5e6 do end end)\n";
    fs::write(generated.join("main.lua"), fs::read_to_string(generated.join("main.lua"))? + slow)?;
    measure("the same, with a slow script", &generated, FIGHT)?;
    for (number, source) in
        std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).enumerate()
    {
        let imported = scratch.path().join(number.to_string());
        if !Command::new(VARN).arg("import").arg(&source).arg(&imported).output()?.status.success()
        {
            return Err(format!("{source} does not import").into());
        }
        measure(&source, &imported, "")?;
    }
    Ok(())
}

/// As many records as the largest public Eamon adventure has, with as much text.
fn generate(folder: &Path) -> Fallible {
    let prose = "The passage bends, and water drips from somewhere far above. ".repeat(5);
    let mut tables = String::new();
    for n in 0..304 {
        let exits = format!(
            "north = 'r{}', south = 'r{}', east = 'r{}'",
            (n + 1) % 304,
            (n + 303) % 304,
            n * 7 % 304
        );
        writeln!(
            tables,
            "[room.r{n}]\nname = 'Room {n}'\ndescription = '{prose}'\nexits = {{ {exits} }}"
        )?;
    }
    for n in 0..91 {
        writeln!(
            tables,
            "[weapon.w{n}]\ndescription = '{prose}'\ntype = 'sword'\ndamage = '1d8'\nlocation = 'r{n}'"
        )?;
    }
    for n in 0..40 {
        writeln!(
            tables,
            "[monster.m{n}]\ndescription = '{prose}'\nhardiness = 20\nagility = 12\nlocation = 'r{}'",
            n + 1
        )?;
    }
    for n in 0..140 {
        writeln!(tables, "[effect.e{n}]\ntext = '{prose}'")?;
    }
    fs::create_dir_all(folder.join("data"))?;
    fs::write(folder.join("data/world.toml"), tables)?;
    fs::write(
        folder.join("main.lua"),
        "require 'varn.tactics'\nrequire('varn.penalties').cover()\n",
    )?;
    Ok(fs::write(folder.join("adventure.toml"), "title = 'Generated'\n")?)
}

/// `commands` are played first.
fn measure(name: &str, folder: &Path, commands: &str) -> Fallible {
    let edited = folder.join("data/bench.toml");
    let save = |sides: usize| {
        fs::write(&edited, format!("[weapon.bench_blade]\ntype = 'sword'\ndamage = '1d{sides}'\n"))
    };
    save(1)?;
    let mut checks = Vec::new();
    for _ in 0..SAVES {
        let began = Instant::now();
        Command::new(VARN).arg("check").arg(folder).output()?;
        checks.push(began.elapsed());
    }

    let mut play = Command::new(VARN);
    let mut play = play
        .args(["play", "--watch", "--seed", "1"])
        .arg(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut input, output) = play.stdin.take().zip(play.stdout.take()).ok_or("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let mut wait_for = |text: &str| lines.find(|line| line.contains(text)).ok_or("the game ended");
    writeln!(input, "{commands}/lua 'enemies: ' .. #combat.enemies(player)")?;
    wait_for("> /lua 'enemies")?;
    if wait_for("enemies: ")?.ends_with('0') && !commands.is_empty() {
        return Err("there is no fight".into());
    }
    let mut reloads = Vec::new();
    for sides in 2..2 + SAVES {
        std::thread::sleep(Duration::from_millis(100));
        let began = Instant::now();
        save(sides)?;
        wait_for(&format!("→ 1d{sides}"))?;
        writeln!(input, "/lua 'now ' .. world.bench_blade.damage")?;
        wait_for(&format!("now 1d{sides}"))?;
        reloads.push(began.elapsed());
    }
    drop(input);
    play.wait()?;

    checks.sort();
    reloads.sort();
    let [check, median, slowest] = [checks[SAVES / 2], reloads[SAVES / 2], reloads[SAVES - 1]];
    println!("{name}: save to effect {median:.1?} (median of {SAVES}; slowest {slowest:.1?})");
    println!(
        "  {:.1} times one `varn check`, which takes {check:.1?}",
        median.div_duration_f64(check)
    );
    Ok(())
}
