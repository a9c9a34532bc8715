//! A timeline as JSON, which keeps it while the studio is stopped.

use serde::{Deserialize, Serialize};

use super::{Branch, Timeline, read_branch};
use crate::game::Game;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct StoredTimeline {
    varn_studio: u32,
    #[serde(default)]
    current: u32,
    #[serde(default)]
    branches: Vec<StoredBranch>,
}

#[derive(Serialize, Deserialize)]
struct StoredBranch {
    id: u32,
    name: String,
    fork: Option<(u32, usize)>,
    transcript: String,
    /// Of its last step.
    save: Option<String>,
}

impl Timeline {
    pub fn stored(&self) -> StoredTimeline {
        let branches = self.branches.iter().map(|branch| StoredBranch {
            id: branch.id,
            name: branch.name.clone(),
            fork: branch.fork,
            transcript: branch.text(&branch.steps),
            save: branch
                .steps
                .last()
                .and_then(|step| Some(String::from_utf8_lossy(step.save.as_ref()?).into())),
        });
        StoredTimeline {
            varn_studio: FORMAT,
            current: self.current(),
            branches: branches.collect(),
        }
    }

    /// Reads a stored timeline, and puts the game where that was left. The error is a clause.
    pub fn resume(json: &[u8], game: &mut Game) -> Result<Self, String> {
        let stored: StoredTimeline = serde_json::from_slice(json).map_err(|_| "it is damaged")?;
        if stored.varn_studio > FORMAT {
            return Err("it is from a newer Varn".into());
        }
        let read = |stored: StoredBranch| {
            let mut branch = read_branch(&stored.name, stored.transcript.as_bytes())?;
            if let Some(last) = branch.steps.last_mut() {
                last.save = stored.save.map(|save| save.into_bytes().into());
            }
            Ok(Branch { id: stored.id.min(u32::MAX / 2), fork: stored.fork, ..branch })
        };
        let branches = stored.branches.into_iter().map(read).collect::<Result<_, String>>()?;
        let mut timeline = Self { branches, current: 0 };
        timeline.current = timeline.place_of(stored.current).map_err(|_| "it is damaged")?;
        timeline.go_to(game, stored.current, usize::MAX)?;
        Ok(timeline)
    }
}
