//! `--watch` through pipes.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Receiver;

use crate::support::{Cave, PATIENCE, VARN, WEAPONS, chunks};

pub struct Piped {
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Piped {
    pub fn start(cave: &Cave, args: &[&str]) -> Self {
        let mut command = Command::new(VARN);
        command
            .args(args)
            .current_dir(&cave.root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        Self { output: chunks(child.stdout.take().unwrap()), child, unread: Vec::new() }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Gives the output that had not been read.
    pub fn kill(mut self) -> String {
        self.child.kill().unwrap();
        self.unread.extend(self.output.iter().flatten());
        String::from_utf8_lossy(&self.unread).into()
    }

    /// Ends the input, and gives the output that had not been read.
    pub fn finish(mut self) -> String {
        assert!(self.child.wait().unwrap().success());
        self.kill()
    }

    /// Sends a signal, such as `TERM`, and gives the exit status.
    #[cfg(unix)]
    pub fn signal(mut self, name: &str) -> Option<i32> {
        // Waiting would close the input, which ends play too.
        let _input = self.child.stdin.take();
        send_signal(self.child.id(), name);
        self.child.wait().unwrap().code()
    }

    /// Gives what came before the text.
    pub fn until(&mut self, text: &str) -> String {
        loop {
            let seen = String::from_utf8_lossy(&self.unread).into_owned();
            if let Some((before, after)) = seen.split_once(text) {
                self.unread = after.into();
                return before.into();
            }
            self.unread.extend(
                self.output
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no {text:?} in:\n{seen}")),
            );
        }
    }
}

#[cfg(unix)]
pub fn send_signal(process: u32, name: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Piped {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn piped_play_reloads_by_events_or_by_polling() {
    for flag in ["--watch", "--poll"] {
        let cave = Cave::new();
        let mut play = Piped::start(&cave, &["play", flag]);
        play.until("Exits:");
        cave.edit(WEAPONS, "1d8", "2d8");
        play.until("sword: damage 1d8 → 2d8");
        // With no wait between the save and the command.
        cave.edit(WEAPONS, "2d8", "10d8");
        play.send("status");
        play.until("sword, 10d8");
    }
}

#[test]
fn piped_play_reloads_only_when_asked_by_default() {
    let cave = Cave::new();
    let mut play = Piped::start(&cave, &["play"]);
    play.until("Exits:");
    cave.edit(WEAPONS, "1d8", "2d8");
    play.send("status\n/reload");
    play.until("sword, 1d8");
    play.until("1d8 → 2d8");
}

#[test]
fn check_reports_again_after_each_save() {
    let cave = Cave::new();
    let mut check = Piped::start(&cave, &["check", "--watch"]);
    check.until("All is well");
    cave.edit(WEAPONS, "1d8", "1d");
    assert!(!check.until("bad-dice").contains("All is well"));
    cave.edit(WEAPONS, "\"1d\"", "\"1d8\"");
    assert!(!check.until("All is well").contains("error[bad-dice]"));
}

/// Each simulated round costs a good share of a command's instructions, and no fight ends before the last.
const SLOW_IN_SIMULATION: &str =
    "on('turn', function(e) if e.number > 5 then for i = 1, 5e6 do end end end)";

#[test]
fn play_goes_on_while_a_forecast_is_worked_out() {
    let cave = Cave::new();
    cave.write("main.lua", SLOW_IN_SIMULATION);
    cave.edit("adventure.toml", "hardiness = 24", "hardiness = 100000");
    let mut play = Piped::start(&cave, &["play", "--watch"]);
    play.send("north\n/lua world.goblin.hardiness = 100000 say 'ready'");
    play.until("\nready");
    cave.edit(WEAPONS, "1d8", "2d8");
    play.until("1d8 → 2d8");
    play.send("status");
    assert!(!play.until("sword, 2d8").contains("chance to win"));
}

#[test]
fn a_forecast_outlives_a_look_but_not_a_turn() {
    let cave = Cave::new();
    let start = "north\n/lua world.sword.damage";
    for (next, is_shown) in [("look", true), ("wait", false)] {
        let mut play = Piped::start(&cave, &["play", "--seed", "1"]);
        play.send(start);
        play.until("world.sword.damage\n");
        cave.write(WEAPONS, &(cave.read(WEAPONS) + "# edited\n"));
        // A carriage return joins them as a paste does, so that nothing can come between the two.
        play.send(&format!("/reload\r{next}"));
        play.until(&format!("> {next}"));
        if is_shown {
            play.until("the chance to win from here");
        } else {
            assert!(!play.finish().contains("chance to win"));
        }
    }
}
