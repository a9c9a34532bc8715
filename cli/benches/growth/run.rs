//! Running a workload through `varn`, timing it, and checking that it did its work.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::cases::{Task, Workload};

const VARN: &str = env!("CARGO_BIN_EXE_varn");
/// What `varn play` says, with no diagnostic, when a limit cuts a command short.
const CUT_SHORT: [&str; 2] = ["The rest is left out", "The rest of the line was not played"];

pub type Fallible<T = ()> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
pub struct Measurement {
    /// From the start of the process to its end.
    pub whole: Duration,
    /// The commands alone, or a simulation less the time that `varn --version` takes.
    pub work: Duration,
    /// The size of the save, if the commands made one.
    pub save_bytes: Option<u64>,
}

impl Measurement {
    pub fn best(self, other: Self) -> Self {
        Self { whole: self.whole.min(other.whole), work: self.work.min(other.work), ..self }
    }
}

/// A workload whose adventure has been written to a folder.
pub struct Prepared {
    folder: TempDir,
    task: Task,
}

impl Prepared {
    pub fn new(workload: Workload) -> Fallible<Self> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("adventure.toml"), workload.toml)?;
        fs::write(folder.path().join("main.lua"), workload.lua)?;
        Ok(Self { folder, task: workload.task })
    }

    pub fn run(&self) -> Fallible<Measurement> {
        match &self.task {
            Task::Play { commands, check, replies } => self.play(commands, check, *replies),
            Task::Simulate { encounters } => self.simulate(*encounters),
        }
    }

    fn play(&self, commands: &str, check: &str, replies: (&str, usize)) -> Fallible<Measurement> {
        let scratch = tempfile::tempdir()?;
        let errors = scratch.path().join("errors");
        let began = Instant::now();
        let mut child = Command::new(VARN)
            .args(["play", "--seed", "1", "--saves"])
            .args([scratch.path(), self.folder.path()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(&errors)?)
            .spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);

        // The commands are held back until the game has loaded, so that none runs before the clock.
        let is_ready = writeln!(input, "/lua 'ready'").is_ok() && lines.any(|line| line == "ready");
        let script = format!("{commands}/lua 'done'\n/lua assert({check})\n");
        let work_began = Instant::now();
        // On another thread, since both pipes may fill.
        let writer = thread::spawn(move || input.write_all(script.as_bytes()));
        let said: Vec<String> = lines.by_ref().take_while(|line| line != "done").collect();
        let work = work_began.elapsed();
        let is_checked = lines.filter(|line| line == "true").count() == 1;
        let status = child.wait()?;
        let whole = began.elapsed();

        let errors = fs::read_to_string(errors)?;
        if let Some(start) = errors.find("error[") {
            let message: Vec<&str> = errors[start..].lines().take(2).map(str::trim).collect();
            return Err(message.join(" ").into());
        }
        let is_written = writer.join().is_ok_and(|written| written.is_ok());
        if !(status.success() && is_ready && is_written && is_checked) {
            return Err(format!("the game did not play to the end ({status})").into());
        }
        check_replies(&said, replies)?;
        let save = fs::metadata(scratch.path().join("quicksave.save"));
        Ok(Measurement { whole, work, save_bytes: save.ok().map(|save| save.len()) })
    }

    fn simulate(&self, encounters: usize) -> Fallible<Measurement> {
        let began = Instant::now();
        Command::new(VARN).arg("--version").output()?;
        let start_up = began.elapsed();

        let began = Instant::now();
        let output = Command::new(VARN)
            .args(["sim", "--runs", "10", "--format", "json"])
            .arg(self.folder.path())
            .output()?;
        let whole = began.elapsed();

        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let reported = report["encounters"].as_array().into_iter().flatten();
        let fought = reported.filter(|fights| fights["attacks"].as_u64() > Some(0)).count();
        if fought != encounters {
            return Err(format!("{fought} encounters were fought, not {encounters}").into());
        }
        Ok(Measurement { whole, work: whole.saturating_sub(start_up), save_bytes: None })
    }
}

fn check_replies(said: &[String], (start, least): (&str, usize)) -> Fallible {
    if let Some(note) = said.iter().find(|line| CUT_SHORT.iter().any(|cut| line.starts_with(cut))) {
        return Err(note.as_str().into());
    }
    let count = said.iter().filter(|line| line.starts_with(start)).count();
    if count < least {
        return Err(format!("{count} lines start with {start:?}, not {least}").into());
    }
    Ok(())
}
