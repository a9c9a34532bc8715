//! The real binary and the real watcher behind a pseudo-terminal, with files saved as editors save them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::Receiver;
use std::thread::sleep;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{Cave, PATIENCE, VARN, WEAPONS, chunks, has};
use crate::watching::send_signal;

/// Tall enough that nothing scrolls away.
const ROWS: u16 = 400;
const HALF_TYPED: &str = "/lua world.goblin.health, world.sword.dam";
/// Longer than the watcher's wait for quiet, as a slow editor's gap would be.
pub const GAP: Duration = Duration::from_millis(80);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub screen: vt100::Parser,
    /// All that has been read from the program.
    pub bytes: Vec<u8>,
    pub device: Box<dyn MasterPty + Send>,
}

impl Terminal {
    pub fn start(adventure: &Path, columns: u16, environment: &[(&str, &str)]) -> Self {
        let mut terminal = Self::launch(adventure, columns, environment);
        terminal.shows_prompt("");
        terminal
    }

    fn launch(adventure: &Path, columns: u16, environment: &[(&str, &str)]) -> Self {
        let call = [VARN, "play", "--seed", "1", adventure.to_str().unwrap()];
        Self::run(&call, (columns, ROWS), environment)
    }

    pub fn run(call: &[&str], (columns, rows): (u16, u16), environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows, cols: columns, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::from_argv(call.iter().map(Into::into).collect());
        command.env_clear();
        command.env("TERM", "xterm");
        environment.iter().for_each(|(name, value)| command.env(name, value));
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            keys: pair.master.take_writer().unwrap(),
            output: chunks(pair.master.try_clone_reader().unwrap()),
            screen: vt100::Parser::new(rows, columns, 0),
            bytes: Vec::new(),
            device: pair.master,
        }
    }

    /// A wounded goblin, and a command half typed.
    fn in_a_fight(adventure: &Path) -> Self {
        let mut terminal = Self::start(adventure, 100, &[]);
        terminal.press("north\r/lua world.goblin.health = 9\r");
        terminal.shows("health = 9");
        terminal.press(HALF_TYPED);
        terminal.shows_prompt(HALF_TYPED);
        terminal
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    pub fn wait(&mut self, what: &str, test: impl Fn(&str) -> bool) {
        while !test(&self.text()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {what:?} in:\n{}", self.text()));
            self.screen.process(&bytes);
            self.bytes.extend(bytes);
        }
    }

    pub fn modes(&self) -> String {
        format!("{:?}", self.device.get_termios().unwrap().local_flags)
    }

    pub fn shows(&mut self, text: &str) {
        self.wait(text, |screen| screen.contains(text));
    }

    pub fn shows_prompt(&mut self, typed: &str) {
        let prompt = format!("\n> {typed}");
        self.wait(&prompt, |screen| screen.trim_end().ends_with(prompt.trim_end()));
    }

    /// With no key pressed, the receipt comes and the line is kept. Finishing it shows the fight intact.
    fn takes_the_edit(&mut self) {
        self.shows("sword: damage 1d8 → 2d6");
        self.shows_prompt(HALF_TYPED);
        self.press("age\r");
        self.shows("\n9  2d6");
    }

    fn reloaded_once_and_cleanly(&self) {
        let text = self.text();
        assert_eq!(
            (text.matches("Reloaded").count(), text.contains("error")),
            (1, false),
            "{text}"
        );
    }

    fn has_colour(&self) -> bool {
        let cell = |row| self.screen.screen().cell(row, 0).unwrap();
        (0..ROWS).any(|row| cell(row).bold() || cell(row).fgcolor() != vt100::Color::Default)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// `save` gets the weapons file's path and its new text.
fn survives(save: impl FnOnce(&Cave, &Path, &str)) {
    let cave = Cave::new();
    let mut terminal = Terminal::in_a_fight(&cave.root);
    save(&cave, &cave.path(WEAPONS), &cave.edited(WEAPONS, "1d8", "2d6"));
    terminal.takes_the_edit();
    terminal.reloaded_once_and_cleanly();
}

#[test]
fn write_in_place() {
    survives(|_, path, text| fs::write(path, text).unwrap());
}

#[test]
fn write_then_rename() {
    survives(|cave, path, text| {
        cave.write("data/weapons.toml.tmp42", text);
        fs::rename(cave.path("data/weapons.toml.tmp42"), path).unwrap();
    });
}

#[test]
fn truncate_then_write() {
    survives(|_, path, text| {
        let mut file = fs::File::create(path).unwrap();
        sleep(GAP);
        file.write_all(text.as_bytes()).unwrap();
    });
}

#[test]
fn delete_then_create() {
    survives(|_, path, text| {
        fs::remove_file(path).unwrap();
        sleep(GAP);
        fs::write(path, text).unwrap();
    });
}

#[test]
fn swap_and_backup_files() {
    survives(|cave, path, text| {
        for name in [".weapons.toml.swp", "#weapons.toml#", "weapons.toml.bak", "4913"] {
            cave.write(&format!("data/{name}"), "[not toml");
        }
        std::os::unix::fs::symlink("someone@somewhere.1", cave.path("data/.#weapons.toml"))
            .unwrap();
        fs::rename(path, cave.path("data/weapons.toml~")).unwrap();
        fs::write(path, text).unwrap();
    });
}

#[test]
fn many_files_at_once() {
    let cave = Cave::new();
    let mut terminal = Terminal::in_a_fight(&cave.root);
    // Each file needs the next, so only all of them together can load.
    cave.write(WEAPONS, &(cave.edited(WEAPONS, "1d8", "2d6") + "[item.link0]\nlike = 'link1'\n"));
    for number in 1..20 {
        cave.write(
            &format!("data/{number}.toml"),
            &format!("[item.link{number}]\nlike = 'link{}'\n", number + 1),
        );
    }
    cave.write("data/20.toml", "[item.link20]\n");
    terminal.shows("Reloaded 21 files");
    terminal.press("age\r");
    terminal.shows("\n9  2d6");
}

#[test]
fn a_folder_reached_by_a_symlink() {
    let cave = Cave::new();
    let link = cave.scratch.path().join("link");
    std::os::unix::fs::symlink(&cave.root, &link).unwrap();
    let mut terminal = Terminal::in_a_fight(&link);
    cave.edit(WEAPONS, "1d8", "2d6");
    terminal.takes_the_edit();
    terminal.reloaded_once_and_cleanly();
}

#[test]
fn a_git_checkout() {
    let cave = Cave::new();
    let git = |args: &[&str]| {
        let settings = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ];
        Command::new("git")
            .args(settings)
            .args(args)
            .current_dir(&cave.root)
            .output()
            .map(|output| assert!(output.status.success()))
    };
    if git(&["init"]).is_err() {
        return eprintln!("skipped: git is not installed");
    }
    let commit = || [&["add", "-A"][..], &["commit", "-m", "."]].map(|args| git(args).unwrap());
    commit();
    git(&["checkout", "-b", "sharper"]).unwrap();
    fs::create_dir(cave.path("data/arms")).unwrap();
    cave.write("data/arms/all.toml", &cave.edited(WEAPONS, "1d8", "2d6"));
    fs::remove_file(cave.path(WEAPONS)).unwrap();
    commit();
    git(&["checkout", "-"]).unwrap();

    let mut terminal = Terminal::in_a_fight(&cave.root);
    git(&["checkout", "sharper"]).unwrap();
    terminal.takes_the_edit();
    terminal.reloaded_once_and_cleanly();
    cave.edit("data/arms/all.toml", "2d6", "3d6");
    terminal.shows("2d6 → 3d6");
}

#[test]
fn adding_renaming_and_deleting_files() {
    let cave = Cave::new();
    let mut terminal = Terminal::in_a_fight(&cave.root);
    cave.write("data/hat.toml", "[item.hat]\n");
    terminal.shows("hat: new item");
    fs::rename(cave.path("data/hat.toml"), cave.path("data/cap.toml")).unwrap();
    terminal.shows("Reloaded data/cap.toml, data/hat.toml: no change to the game");
    fs::remove_file(cave.path("data/cap.toml")).unwrap();
    terminal.shows("hat: item deleted");
    cave.write("main.lua", "tactic.travel('user1', print)");
    terminal.shows("user1: new travel tactic");
    terminal.shows_prompt(HALF_TYPED);
}

#[test]
fn a_broken_save_is_shown_and_the_next_good_one_recovers() {
    let cave = Cave::new();
    let mut terminal = Terminal::in_a_fight(&cave.root);
    cave.edit(WEAPONS, "\"1d8\"", "2d6");
    terminal.shows("last good version");
    has(&terminal.text(), "data/weapons.toml:5:10");
    cave.edit(WEAPONS, "2d6", "\"2d6\"");
    terminal.takes_the_edit();
}

#[test]
fn reading_files_and_writing_saves_trigger_nothing() {
    let cave = Cave::new();
    let mut terminal = Terminal::start(&cave.root, 100, &[]);
    terminal.press("north. save\r");
    terminal.shows("Saved");
    cave.run(&["check"], "");
    cave.write("main.lua", &cave.read("main.lua"));
    // The files are looked at before each line, so any receipt would come before this reply.
    terminal.press("status\r");
    terminal.shows("Agility");
    assert!(!terminal.text().contains("Reloaded"), "{}", terminal.text());
}

#[test]
fn line_editing_history_and_completion() {
    let cave = Cave::new();
    let mut terminal = Terminal::start(&cave.root, 100, &[]);
    terminal.press("orth\u{1}n\r");
    terminal.shows("Long gallery");
    terminal.shows_prompt("");
    terminal.press("\u{1B}[A");
    terminal.shows_prompt("north");
    terminal.press("\u{15}exa\tgob\t");
    terminal.shows_prompt("examine goblin");
    terminal.press("\u{15}\u{4}");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn text_wraps_between_words_and_colour_obeys_no_color() {
    let cave = Cave::new();
    let narrow = Terminal::start(&cave.root, 30, &[]);
    has(
        &narrow.text(),
        "Small muddy footprints lead\nnorth into the hill. The\nvillage lies south.",
    );
    assert!(narrow.has_colour());
    assert!(!Terminal::start(&cave.root, 30, &[("NO_COLOR", "1")]).has_colour());
}

#[test]
fn the_prompt_shows_the_ap_left() {
    let cave = Cave::new();
    cave.edit("adventure.toml", "combat = \"enhanced\"", "combat = \"tactical\"");
    let mut terminal = Terminal::start(&cave.root, 80, &[]);
    terminal.press("north\rturn\r");
    terminal.wait("the prompt", |screen| screen.trim_end().ends_with("[5.5 AP] >"));
    has(&terminal.text(), "[6.0 AP] > turn");
}

#[test]
fn ctrl_c_and_ctrl_d_leave_after_an_autosave() {
    for key in ["\u{3}", "\u{4}"] {
        let cave = Cave::new();
        let mut terminal = Terminal::start(&cave.root, 80, &[]);
        terminal.press("north\r");
        terminal.shows("Long gallery");
        terminal.shows_prompt("");
        terminal.press(key);
        assert!(terminal.child.wait().unwrap().success());
        has(&cave.run(&["play"], "restore autosave\n").out, "Long gallery");
    }
}

#[test]
fn a_very_narrow_terminal_and_bytes_that_are_not_text_are_survived() {
    let cave = Cave::new();
    let mut terminal = Terminal::start(&cave.root, 4, &[]);
    terminal.press("n\rmap\r/lua x(\r/lua 6*7\r");
    terminal.shows("\n42");
    terminal.shows_prompt("");
    terminal.keys.write_all(b"\xFF").unwrap();
    terminal.wait("a new prompt", |screen| {
        screen.rsplit("42").next().unwrap().matches('>').count() > 1
    });
    terminal.press("/lua 7*8\r");
    terminal.shows("\n56");
}

#[test]
fn no_key_with_any_number_of_saves_hangs_play() {
    // Completion, search, quoting, a count, an unfinished chord and an unfinished paste each wait for more keys.
    let keys = [("s\t", ""), ("\u{12}", ""), ("\u{16}", "x"), ("\u{1B}2", ""), ("\u{18}", "x")];
    for (key, finish) in keys.into_iter().chain([("\u{1B}[200~", "\u{1B}[201~")]) {
        let cave = Cave::new();
        let mut terminal = Terminal::start(&cave.root, 100, &[]);
        terminal.press("status\r");
        terminal.shows("Agility");
        terminal.shows_prompt("");
        terminal.press(key);
        for dice in 1..5 {
            sleep(GAP);
            cave.edit(WEAPONS, &format!("{dice}d8"), &format!("{}d8", dice + 1));
        }
        sleep(GAP);
        terminal.press(&format!("{finish}\r/lua 'now ' .. tostring(world.sword.damage)\r"));
        terminal.shows("now 5d8");
        terminal.shows("→ 5d8");
    }
}

#[test]
fn a_signal_ends_play_after_an_autosave_and_puts_the_terminal_back() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let cave = Cave::new();
        let mut terminal = Terminal::start(&cave.root, 80, &[]);
        terminal.press("wait\rundo\rnorth\r");
        terminal.shows("Long gallery");
        terminal.shows_prompt("");
        assert!(!terminal.modes().contains("ICANON"));
        send_signal(terminal.child.process_id().unwrap(), signal);
        assert_eq!(terminal.child.wait().unwrap().exit_code(), status);
        has(&terminal.modes(), "ICANON");
        has(&terminal.modes(), "ECHO ");
        terminal.output.iter().for_each(|bytes| terminal.screen.process(&bytes));
        assert!(!terminal.screen.screen().bracketed_paste());
        has(&cave.run(&["play"], "restore autosave\n").out, "Long gallery");
    }
}

#[test]
fn a_broken_adventure_starts_once_it_is_mended_but_a_pipe_does_not_wait() {
    let cave = Cave::new();
    cave.edit(WEAPONS, "damage =", "damge =");
    assert_eq!(cave.run(&["play", "--watch"], "").status, 1);
    let mut terminal = Terminal::launch(&cave.root, 100, &[]);
    terminal.shows("starts once this is mended");
    has(&terminal.text(), "damge");
    cave.edit(WEAPONS, "damge", "dammage");
    terminal.shows("dammage");
    cave.edit(WEAPONS, "dammage", "damage");
    terminal.shows_prompt("");
    has(&terminal.text(), "Exits:");
}
