//! GO TO and GO BACK. Each step is played, and remembered, as if the player had typed it.

use super::Flow;
use crate::game::{Game, Reply};
use crate::model::exit::Destination;
use crate::model::{Field, Id};
use crate::parser::Command;
use crate::rules::{Action, Verb};
use crate::world::exits;

/// The most rooms that one command walks through.
const LONGEST_WALK: usize = 100;

impl Game {
    pub(super) fn walk_to(&mut self, goal: Option<Id>, reply: &mut Reply) -> Flow {
        self.history.forget_latest();
        match goal {
            Some(goal) if goal == self.world.here() => answer!(self, reply, AlreadyInRoom),
            Some(goal) if exits::first_step_toward(&self.world, goal).is_some() => {
                return self.walk(goal, reply);
            }
            Some(goal) => answer!(self, reply, NoOpenWay, self.world.value(goal, Field::NAME)),
            None => answer!(self, reply, NoWayBack),
        }
        Flow::Halt
    }

    /// It stops at anything that a player would stop for: a fight, a question, or ending up somewhere else.
    fn walk(&mut self, goal: Id, reply: &mut Reply) -> Flow {
        for _ in 0..LONGEST_WALK {
            let Some(exit) = exits::first_step_toward(&self.world, goal) else { break };
            let text = format!("go {}", exit.name);
            self.history.begin(&text);
            let step =
                Command::Act(vec![Action { word: Some(exit.name), ..Action::new(Verb::Go) }]);
            // An author's own GO must see each step too.
            let parsed = self
                .parse(&text, &[])
                .command
                .ok()
                .filter(|command| matches!(command, Command::Own(_)));
            let flow = self.play(Ok(parsed.unwrap_or(step)), &text, Vec::new(), reply);
            if self.world.here() == goal || !matches!(flow, Flow::Continue) {
                return flow;
            }
            let is_on_course =
                exit.to == Destination::Room(self.world.here()) && self.ending().is_none();
            if !is_on_course || self.world.is_opposed(Id::PLAYER) || self.has_script_question() {
                break;
            }
            self.pending = None;
        }
        Flow::Halt
    }
}
