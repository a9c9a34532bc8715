//! Running the binary in a scratch folder.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub const VARN: &str = env!("CARGO_BIN_EXE_varn");
pub const WEAPONS: &str = "data/weapons.toml";
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn varn_in(folder: &Path, args: &[&str], input: &[u8]) -> Run {
    let mut command = Command::new(VARN);
    command
        .args(args)
        .current_dir(folder)
        // A pack's saves must not land in the real data folder.
        .env("HOME", folder.join(".home"))
        .env_remove("XDG_DATA_HOME")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that fails at once never reads its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// What `varn new cave` makes.
pub struct Cave {
    pub scratch: tempfile::TempDir,
    pub root: PathBuf,
}

impl Cave {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        assert_eq!(varn_in(scratch.path(), &[&["new", "cave"], flags].concat(), b"").status, 0);
        Self { root: scratch.path().join("cave"), scratch }
    }

    pub fn run(&self, args: &[&str], input: &str) -> Run {
        varn_in(&self.root, args, input.as_bytes())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = self.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// The file's text with one change, not yet saved.
    pub fn edited(&self, name: &str, old: &str, new: &str) -> String {
        let text = self.read(name);
        has(&text, old);
        text.replacen(old, new, 1)
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        self.write(name, &self.edited(name, old, new));
    }
}

/// A stream's bytes as they come.
pub fn chunks(mut stream: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            let _ = sender.send(buffer[..length].to_vec());
        }
    });
    chunks
}

#[track_caller]
pub fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
