//! The adventures in a folder: folders, packs and disk images.

use std::fs;
use std::path::{Path, PathBuf};

use varn_engine::MemoryFiles;
use varn_engine::hall::{MOST_ADVENTURES, Offer};

use crate::failure::Failure;
use crate::host::disk::{has_extension, read_bounded};
use crate::host::folder::MANIFEST;
use crate::host::target::Target;
use crate::output::{display_path, printable};

const DISKS: [&str; 3] = ["do", "dsk", "po"];

pub struct Library {
    folder: PathBuf,
    /// In the order of their files' names, which are their ids.
    pub offers: Vec<Offer>,
    /// What to tell of the files that look like adventures but cannot be offered.
    pub remarks: Vec<String>,
}

impl Library {
    pub fn list(folder: &Path) -> Result<Self, Failure> {
        let entries = fs::read_dir(folder).map_err(|error| {
            Failure::Usage(format!(
                "{} cannot be listed: {error}; name a folder that holds adventures",
                display_path(folder)
            ))
        })?;
        let mut ids: Vec<String> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        ids.retain(|id| !id.starts_with('.'));
        ids.sort();
        let mut library = Self { folder: folder.into(), offers: Vec::new(), remarks: Vec::new() };
        for id in ids {
            match library.offer(&id) {
                None => {}
                Some(Ok(_)) if library.offers.len() == MOST_ADVENTURES => {
                    library
                        .remarks
                        .push(format!("Only the first {MOST_ADVENTURES} adventures are offered."));
                    break;
                }
                Some(Ok(offer)) => library.offers.push(offer),
                Some(Err(why)) => {
                    library.remarks.push(printable(&format!("{id} is not offered: {why}.")))
                }
            }
        }
        Ok(library)
    }

    fn offer(&self, id: &str) -> Option<Result<Offer, String>> {
        let path = self.folder.join(id);
        if is_disk(&path) {
            return Some(
                read_bounded(&path)
                    .and_then(|image| Offer::of_disk(id, &image))
                    .map_err(|error| error.to_string()),
            );
        }
        let is_adventure = path.join(MANIFEST).is_file() || has_extension(&path, &["varn"]);
        is_adventure.then(|| self.open(id).map(|files| Offer::of_adventure(id, &files)))
    }

    /// A disk is imported each time, and nothing of it is written.
    pub fn open(&self, id: &str) -> Result<Target, String> {
        let path = self.folder.join(id);
        if is_disk(&path) {
            let imported = read_bounded(&path).and_then(|image| {
                varn_engine::import(&MemoryFiles::from_iter([(id, image)]), None)
            });
            return imported
                .map(|it| Target::Pack(MemoryFiles::from_iter(it.files)))
                .map_err(|error| error.to_string());
        }
        Target::adventure(&path).map_err(|failure| match failure {
            Failure::Usage(why) | Failure::Other(why) => why,
            Failure::Findings | Failure::ClosedPipe => "it cannot be opened".into(),
        })
    }
}

fn is_disk(path: &Path) -> bool {
    has_extension(path, &DISKS) && path.is_file()
}
