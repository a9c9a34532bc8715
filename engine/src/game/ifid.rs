//! What tells one adventure's saves from another's: its IFID, as the Treaty of Babel calls it.

use uuid::Uuid;

use super::Game;
use crate::dice::fingerprint;
use crate::model::{Field, Id, Model, Value, key};

/// Saves lie in folders named by derived IFIDs, so neither this nor the derivation may ever change.
const NAMESPACE: Uuid = Uuid::from_u128(0x6f1c_2b9e_54a7_4d03_9c8e_b1d5_7a30_e462);

/// The IFID that `adventure.toml` states.
pub fn stated(model: &Model) -> Option<Uuid> {
    Uuid::try_parse(model.value(Id::ADVENTURE, Field::IFID).str()?.trim()).ok()
}

/// The adventure's former titles as `renamed_from` lists them, and then its present one.
pub fn titles(model: &Model) -> impl DoubleEndedIterator<Item = &str> {
    let former = model.get(Id::ADVENTURE, key::RENAMED_FROM).members().filter_map(Value::str);
    former.chain([model.title()]).collect::<Vec<_>>().into_iter()
}

fn derived(model: &Model, title: &str) -> Uuid {
    let author = model.value(Id::ADVENTURE, Field::AUTHOR).str().unwrap_or_default();
    Uuid::new_v5(&NAMESPACE, format!("{title}\0{author}").as_bytes())
}

/// Where the first release of Varn kept saves, which was by the title alone.
fn title_folder(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let start: String = words.flat_map(|word| word.chars().chain(['-'])).take(40).collect();
    format!("{}{:08x}", start.to_lowercase(), fingerprint(title.as_bytes()) >> 32)
}

impl Game {
    /// Names for a folder of this adventure's saves, which are safe on every system and the same in every edition.
    ///
    /// The first is its IFID: the one that it states, or else one derived from its first title and
    /// its author. Older saves may lie under the others.
    pub fn save_folders(&self) -> Vec<String> {
        let model = &self.world.model;
        let ifids =
            stated(model).into_iter().chain(titles(model).map(|title| derived(model, title)));
        ifids.map(|ifid| ifid.to_string()).chain(titles(model).rev().map(title_folder)).collect()
    }
}
