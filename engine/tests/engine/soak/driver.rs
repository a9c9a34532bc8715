//! Random play of one adventure while its files are edited at random. The benchmark uses this file too.

use std::collections::VecDeque;

use rand::RngExt;
use rand_pcg::Pcg32;
use varn_engine::{Files, Game, MemoryFiles, MemorySaves, Reply, Saves, Severity};

const COMMON: [&str; 24] = [
    "north", "south", "east", "west", "up", "down", "attack", "attack", "attack", "approach",
    "retreat", "advance", "strike", "defend", "flee", "wait", "get all", "drop all", "heal", "yes",
    "1", "2", "again", "map",
];
const HOOK: &str = "\n\nbroken = require 'invariants'";
const JOINS: [&str; 6] = ["with", "in", "on", "to", "from", "about"];
/// The driver gives these itself, so as to count them and check what follows.
const OWN: [&str; 8] = ["quit", "q", "restart", "restore", "load", "save", "undo", "oops"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Done {
    pub commands: u64,
    pub turns: u64,
    pub edits: u64,
    pub reloads: u64,
    pub undos: u64,
    pub restores: u64,
    pub checks: u64,
}

pub struct Soak {
    name: &'static str,
    files: MemoryFiles,
    originals: Vec<(String, String)>,
    game: Game,
    saves: MemorySaves,
    rooms: Vec<String>,
    dice: Pcg32,
    /// An edit may take away what a script needs, so only without one is a script's error Varn's.
    was_edited: bool,
    lately: VecDeque<String>,
    pub done: Done,
}

impl Soak {
    pub fn new(name: &'static str, files: MemoryFiles, seed: u64) -> Self {
        let text = |path: &str| String::from_utf8(files.read(path).unwrap()).unwrap();
        files.write("invariants.lua", include_str!("invariants.lua"));
        files.write("main.lua", text("main.lua") + HOOK);
        let paths =
            files.list().unwrap().into_iter().filter(|path| {
                path.ends_with(".toml") || path.ends_with(".csv") || path == "main.lua"
            });
        let originals = paths.map(|path| (path.clone(), text(&path))).collect();
        let mut game = Game::new(files.clone(), seed).unwrap().0;
        let saves = MemorySaves::default();
        game.set_saves(saves.clone());
        let rooms = game.command(
            "/lua for id, it in pairs(world) do if it.kind == 'room' then print(id) end end",
        );
        let rooms = rooms.text().lines().map(String::from).collect();
        let dice = Pcg32::new(seed, 1);
        let lately = VecDeque::new();
        let done = Done::default();
        Self { name, files, originals, game, saves, rooms, dice, was_edited: false, lately, done }
    }

    /// One command, and now and then something else first.
    pub fn step(&mut self) {
        let roll = self.dice.random_range(0..1000);
        let slot = self.dice.random_range(0..3);
        match roll {
            0..8 => self.edit(),
            8..12 => self.restore(slot),
            12..14 => self.save_and_restore(),
            14..26 => drop(self.send(&format!("save s{slot}"))),
            26..60 => self.undo(),
            60..75 => {
                let room = pick(&mut self.dice, &self.rooms).clone();
                self.send(&format!("/goto {room}"));
            }
            75 => self.restart(),
            _ if self.game.ending().is_none() => {}
            76..130 => self.restart(),
            _ => self.undo(),
        }
        if roll < 130 {
            self.check();
        }
        let line = self.any_command();
        let turn = self.game.turn();
        self.send(&line);
        self.done.commands += 1;
        self.done.turns += u64::from(self.game.turn() > turn);
    }

    fn any_command(&mut self) -> String {
        let dice = &mut self.dice;
        if dice.random_bool(0.45) {
            return (*pick(dice, &COMMON)).into();
        }
        let mut words = self.game.vocabulary();
        words.verbs.retain(|verb| !verb.starts_with('/') && !OWN.contains(&verb.as_str()));
        words.nouns.extend(["it", "all", "3"].map(String::from));
        let verb = pick(dice, &words.verbs);
        let first = pick(dice, &words.nouns);
        match dice.random_range(0..6) {
            0 => verb.clone(),
            1 => format!("{verb} {first} {} {}", pick(dice, &JOINS), pick(dice, &words.nouns)),
            _ => format!("{verb} {first}"),
        }
    }

    /// Changes a number, or deletes a line or a paragraph, or puts every file back.
    fn edit(&mut self) {
        let (path, _) = pick(&mut self.dice, &self.originals).clone();
        let mut text = String::from_utf8(self.files.read(&path).unwrap()).unwrap();
        let editable = text.strip_suffix(HOOK).unwrap_or(&text).len();
        let at = text.floor_char_boundary(self.dice.random_range(0..=editable));
        let between = |gap: &str| {
            text[..at].rfind(gap).unwrap_or(0)
                ..text[at..].find(gap).map_or(text.len(), |end| at + end)
        };
        let (span, new) = match (self.dice.random_range(0..6), text[at..].find(char::is_numeric)) {
            (0, _) => (between("\n"), String::new()),
            (1, _) => (between("\n\n"), String::new()),
            (2..5, Some(digit)) => {
                (at + digit..at + digit + 1, self.dice.random_range(0..20).to_string())
            }
            _ => return self.put_files_back(),
        };
        self.note(format!("({path}: {:?} becomes {new:?})", &text[span.clone()]));
        text.replace_range(span, &new);
        self.files.write(&path, text);
        self.was_edited = true;
        self.done.edits += 1;
        match self.game.reload() {
            Some(receipt) if receipt.reloaded => self.done.reloads += 1,
            // Otherwise the first bad edit would block all the later ones.
            _ => self.put_files_back(),
        }
    }

    fn put_files_back(&mut self) {
        self.note("(the files are put back)".into());
        self.originals.iter().for_each(|(path, text)| self.files.write(path, text.as_str()));
        self.done.reloads += u64::from(self.game.reload().is_some_and(|receipt| receipt.reloaded));
    }

    fn undo(&mut self) {
        let turn = self.game.turn();
        self.send("undo");
        self.done.undos += u64::from(self.game.turn() < turn);
    }

    fn restart(&mut self) {
        self.put_files_back();
        self.was_edited = false;
        self.send("restart");
    }

    fn restore(&mut self, slot: u32) {
        // The save may be from edited files.
        self.was_edited = true;
        let is_restored = self.send(&format!("restore s{slot}")).text().contains("Restored");
        self.done.restores += u64::from(is_restored);
    }

    /// A restored game has the same dice, timers, settings and made things as the one that was saved.
    fn save_and_restore(&mut self) {
        if self.game.ending().is_some() || !self.send("save a").text().contains("Saved") {
            return;
        }
        self.send("restore a");
        self.send("save b");
        let [a, b] = ["a", "b"].map(|name| {
            let save = String::from_utf8(self.saves.read(name).unwrap()).unwrap();
            serde_json::from_str::<serde_json::Value>(save.lines().nth(1).unwrap()).unwrap()
        });
        for part in ["progress", "timers", "made", "settings"] {
            self.holds(a[part] == b[part], || {
                format!("{part} {} came back as {}", a[part], b[part])
            });
        }
        self.done.restores += 1;
    }

    fn check(&mut self) {
        let reply = self.game.command("/lua 'broken: ' .. (broken() or 'nothing')");
        // Like any command, this may bring something to the player's notice, and a `sight` handler may fail.
        let own_fault = reply
            .diagnostics
            .iter()
            .find(|found| ["/lua", "invariants.lua"].contains(&found.file()));
        self.holds(own_fault.is_none(), || format!("{own_fault:?}"));
        if let Some(verdict) = reply.text().lines().find(|line| line.starts_with("broken: ")) {
            self.holds(verdict == "broken: nothing", || verdict.into());
            self.done.checks += 1;
        }
    }

    fn send(&mut self, line: &str) -> Reply {
        self.note(line.into());
        let reply = self.game.command(line);
        let error = reply.diagnostics.iter().find(|found| found.severity() == Severity::Error);
        self.holds(self.was_edited || error.is_none(), || {
            format!("{:?}", error.map(|found| (found.file(), found.line(), found.message())))
        });
        reply
    }

    fn note(&mut self, what: String) {
        self.lately.push_back(what);
        if self.lately.len() > 40 {
            self.lately.pop_front();
        }
    }

    fn holds(&self, is_true: bool, fault: impl Fn() -> String) {
        assert!(
            is_true,
            "{} in {}, at command {}, after {:?}",
            fault(),
            self.name,
            self.done.commands,
            self.lately
        );
    }
}

fn pick<'a, T>(dice: &mut Pcg32, options: &'a [T]) -> &'a T {
    &options[dice.random_range(0..options.len())]
}
