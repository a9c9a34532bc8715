//! Keeps the timeline in the adventure's saves, without making the game wait for the disk.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use varn_engine::studio::{StoredTimeline, Timeline};
use varn_engine::{Files, Game, Reply};

use crate::host::folder::Folder;

const FILE: &str = "saves/studio.json";

/// Dropping it waits for the last write.
pub struct Store {
    timelines: Option<Sender<StoredTimeline>>,
    failures: Receiver<String>,
    writer: Option<JoinHandle<()>>,
}

impl Store {
    /// `wake` is called when a write has failed.
    pub fn new(folder: Folder, wake: impl Fn() + Send + 'static) -> Self {
        let (timelines, waiting) = mpsc::channel();
        let (failure, failures) = mpsc::channel();
        let writer = std::thread::spawn(move || {
            let mut was_failing = false;
            while let Ok(first) = waiting.recv() {
                let json = serde_json::to_vec(&waiting.try_iter().last().unwrap_or(first));
                let written =
                    json.map_err(io::Error::from).and_then(|json| folder.write(FILE, &json));
                if let (false, Err(error)) =
                    (std::mem::replace(&mut was_failing, written.is_err()), written)
                {
                    // Sending only fails once nobody listens.
                    let _ = failure.send(format!("{FILE} could not be written: {error}. The branches will be lost when the studio stops."));
                    wake();
                }
            }
        });
        Self { timelines: Some(timelines), failures, writer: Some(writer) }
    }

    pub fn write(&self, timeline: &Timeline) {
        self.timelines.iter().for_each(|sender| _ = sender.send(timeline.stored()));
    }

    pub fn take_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.timelines = None;
        self.writer.take().map(JoinHandle::join);
    }
}

/// The timeline of the last time, or a new one. It comes with anything that the author should be told.
pub fn resume(folder: &Folder, game: &mut Game, opening: &Reply) -> (Timeline, Option<String>) {
    let Ok(json) = folder.read(FILE) else { return (Timeline::new(game, opening), None) };
    match Timeline::resume(&json, game) {
        Ok(timeline) => (timeline, None),
        Err(why) => {
            let copies = (1..).map(|number| format!("saves/studio-{number}.json"));
            let copy = copies
                .into_iter()
                .find(|path| !folder.has(path))
                .filter(|path| folder.write(path, &json).is_ok());
            let kept = copy.map(|path| format!(" It is kept as {path}.")).unwrap_or_default();
            (
                Timeline::new(game, opening),
                Some(format!("This is a new game, since {FILE} cannot be used: {why}.{kept}")),
            )
        }
    }
}
