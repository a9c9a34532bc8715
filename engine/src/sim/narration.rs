//! One fight, told as play would tell it.

use super::adventure::Encounter;
use super::arena::{Arena, Scripts};
use super::fight::Observer;
use super::policy::Policy;
use super::route::{End, Visit};
use super::{Fault, Verdict};
use crate::diagnostic::Diagnostic;
use crate::event::{Event, Log};
use crate::model::{Id, Voice};
use crate::narrate::{Line, Narrator, Style};
use crate::world::World;

/// One simulated fight in words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Narration {
    /// What play would show, with each of the policy's commands after `> `.
    pub lines: Vec<Line>,
    /// Those commands, as a player would type them.
    pub commands: Vec<String>,
    /// How it came out, or the script's error that cut it short.
    pub verdict: Result<Verdict, Diagnostic>,
    /// How many rounds were begun.
    pub rounds: u32,
    /// The line at which the game left a route's transcript, if it did. Its verdict is then a stalemate.
    pub strayed_at: Option<usize>,
}

pub(super) fn run(encounter: &Encounter, policy: &Policy, seed: u64) -> Result<Narration, Fault> {
    let mut arena = Arena::new(&encounter.adventure, &encounter.origin, Scripts::Plain)?;
    let mut transcriber = Transcriber {
        room: encounter.room,
        lines: Vec::new(),
        commands: Vec::new(),
        rounds: 0,
        strayed_at: None,
    };
    let result = arena.fight(encounter, policy, seed, &mut transcriber);
    Ok(Narration {
        strayed_at: transcriber.strayed_at,
        lines: transcriber.lines,
        commands: transcriber.commands,
        rounds: result.iter().flatten().next().map_or(transcriber.rounds, |result| result.rounds),
        verdict: result.map(|result| result.map_or(Verdict::Stalemate, |result| result.verdict)),
    })
}

struct Transcriber {
    room: Id,
    lines: Vec<Line>,
    commands: Vec<String>,
    rounds: u32,
    strayed_at: Option<usize>,
}

impl Observer for Transcriber {
    const WANTS_EVENTS: bool = true;

    fn round_begins(&mut self, _: &World, round: u32) {
        self.rounds = round;
    }

    fn route_ends(&mut self, _: u64, visits: &[Visit]) {
        if let Some(Visit { end: Some(End::Strayed(line)), .. }) = visits.last() {
            self.strayed_at = Some(*line);
        }
    }

    fn command(&mut self, text: impl FnOnce() -> String) {
        let text = text();
        self.lines.extend([Line::plain(""), Line::new(Style::Emphasis, format!("> {text}"))]);
        self.commands.push(text);
    }

    fn command_ends(&mut self, world: &World, log: &Log) {
        // What happens in the start room is dropped if the fight is in another.
        if self.rounds == 0 && world.here() != self.room && world.progress.turn == 0 {
            self.commands.clear();
            return self.lines.clear();
        }
        let is_trace =
            |event: &&Event| matches!(event, Event::Fact(fact) if fact.msg.voice() == Voice::Trace);
        let events: Vec<&Event> = log.events.iter().filter(|event| !is_trace(event)).collect();
        Narrator::new(world).events(&events, &mut self.lines);
    }
}
