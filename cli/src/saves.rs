//! Saves as files in one folder.

use std::path::PathBuf;
use std::{fs, io};

use varn_engine::Saves;

use crate::folder::{read_bounded, write_atomically};

const EXTENSION: &str = ".save";

pub struct SaveFolder(pub PathBuf);

impl SaveFolder {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{EXTENSION}"))
    }
}

impl Saves for SaveFolder {
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        write_atomically(&self.path(name), contents)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        read_bounded(&self.path(name))
    }

    fn list(&self) -> io::Result<Vec<String>> {
        let names = fs::read_dir(&self.0)?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter_map(|name| name.strip_suffix(EXTENSION).map(String::from)).collect())
    }
}
