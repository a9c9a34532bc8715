//! A command as a transaction: if a script fails, none of it happened.

use super::{Audience, Game, Reply};
use crate::diagnostic::Diagnostic;
use crate::event::{Arg, Event, Fact, Log, fact};
use crate::limits;
use crate::model::{Feature, Field, Id, Value, Voice, key, kinds};
use crate::narrate::Line;
use crate::rules::{Cost, Cx, Outcome, fight, round};
use crate::script::{Script, skipping};
use crate::view::Battlefield;
use crate::world::{Ending, battlefield, text};

impl Game {
    /// Runs a command and all that follows from it. `body` gives its cost, or `None` if it was refused.
    pub(super) fn transact(
        &mut self,
        reply: &mut Reply,
        body: impl FnOnce(&mut Cx<'_>, &Script) -> Outcome<Option<Cost>>,
    ) -> Option<Cost> {
        let start = self.world.mark();
        let was_over = self.ending().is_some();
        let battle_room =
            battlefield::is_on_battlefield(&self.world, Id::PLAYER).then(|| self.world.here());
        let audience = self.audience;
        let mut skipped = Vec::new();
        let cost = self.attempt(reply, |cx, script| {
            let cost = body(cx, script)?;
            let mut finish = || round::finish_command(cx, cost, was_over).map(|()| cost);
            if audience == Audience::Author {
                return finish();
            }
            // End-of-turn handlers run after every command, so one that always failed would block a player for
            // good.
            let finished;
            (finished, skipped) = skipping::collect_failures(script, finish);
            finished
        });
        self.tell_skipped(skipped, reply);
        let Some(cost) = cost else {
            self.history.abandon();
            return None;
        };
        self.history.close();
        if cost > Some(Cost::Free) {
            self.before_deletion = None;
            self.world.commit_turn(start);
            self.history.end_turn();
        } else {
            self.world.commit_free();
        }
        if self.ending().is_some() && !was_over {
            self.tell_ending(reply);
        } else {
            if battle_room != Some(self.world.here()) || cost > Some(Cost::Free) {
                self.tell_battlefield(reply);
            }
            self.tell_question(reply);
        }
        cost
    }

    fn tell_skipped(&mut self, failures: Vec<Diagnostic>, reply: &mut Reply) {
        for failure in failures {
            if self.told_failures.insert((failure.file().into(), failure.line())) {
                reply.note(format!(
                    "A script failed at {}:{}. The game goes on, and leaves it out whenever it fails.",
                    failure.file(),
                    failure.line()
                ));
                reply.diagnostics.push(failure);
            }
        }
    }

    /// Runs work that UNDO must keep, such as a new game's opening rolls.
    pub(super) fn run_setup(
        &mut self,
        reply: &mut Reply,
        work: impl FnOnce(&mut Cx<'_>) -> Outcome,
    ) {
        self.attempt(reply, |cx, _| work(cx));
        self.world.commit_without_undo();
    }

    /// Runs `work` and tells what happened, or rolls it back and reports why.
    pub(super) fn attempt<T>(
        &mut self,
        reply: &mut Reply,
        work: impl FnOnce(&mut Cx<'_>, &Script) -> Outcome<T>,
    ) -> Option<T> {
        let mark = self.world.mark();
        let mut log = Log::default();
        self.script.renew_budget();
        let done = work(&mut Cx::new(&mut self.world, &mut log, &self.script), &self.script);
        if done.is_err() {
            log.events.retain(|event| matches!(event, Event::Printed(_)));
            self.world.roll_back(mark);
            text::drop_progress(&self.world);
        }
        self.narrate(&log.events, reply);
        done.map_err(|fault| {
            reply.note(format!(
                "A script failed at {}:{}, so this was rolled back.",
                fault.file(),
                fault.line()
            ));
            reply.diagnostics.push(fault);
        })
        .ok()
    }

    /// Runs work that a terminal would not, and that must therefore leave no trace in the game.
    pub(super) fn ask_unnoticed<T>(
        &mut self,
        work: impl FnOnce(&mut Cx<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let mark = self.world.mark();
        self.script.renew_budget();
        let answer = work(&mut Cx::new(&mut self.world, &mut Log::default(), &self.script));
        self.world.roll_back(mark);
        text::drop_progress(&self.world);
        answer
    }

    pub(super) fn narrate(&mut self, events: &[Event], reply: &mut Reply) {
        if !self.reports_events {
            return;
        }
        let narrator = self.narrator();
        let is_trace =
            |event: &&Event| matches!(event, Event::Fact(fact) if fact.msg.voice() == Voice::Trace);
        let is_shown = |event: &&Event| match event {
            Event::Printed(_) => self.audience == Audience::Author,
            _ => self.is_tracing || !is_trace(event),
        };
        let shown: Vec<&Event> = events.iter().filter(is_shown).collect();
        narrator.events(&shown, &mut reply.lines);
        for event in shown.into_iter().take(limits::OUTPUT_LINES.most) {
            if let Event::Fact(fact) = event {
                self.add_event(fact, reply);
            }
        }
        reply.note_any_truncation(&narrator);
        if events.iter().any(|event| is_trace(&event)) {
            // A roll for a critical hit or a spell names nobody, and goes with the line before it.
            let mut subject = None;
            let line = |event: &Event| {
                let Event::Fact(fact) = event else { return None };
                if let Some(
                    Arg::Thing(who, _) | Arg::Member(who) | Arg::Twin(who, _) | Arg::Unseen(who),
                ) = fact.args.first()
                    && self.world.is(*who, kinds::CREATURE)
                {
                    subject = Some(*who);
                }
                Some((subject, narrator.line(fact))).filter(|_| !narrator.is_truncated())
            };
            self.last_trace = events.iter().filter(is_trace).filter_map(line).collect();
        }
        text::keep_progress(&mut self.world);
    }

    /// Adds a fact to a reply, both as a line and as an event.
    pub(super) fn tell(&self, fact: &Fact, reply: &mut Reply) {
        reply.lines.push(self.narrator().line(fact));
        self.add_event(fact, reply);
    }

    pub(super) fn add_event(&self, fact: &Fact, reply: &mut Reply) {
        if self.reports_events {
            reply.events.push(crate::view::Event::of(&self.world, fact));
        }
    }

    /// Brings the fight up to date after a change outside any turn, such as a reload or an UNDO.
    pub(super) fn resume(&mut self, reply: &mut Reply) {
        if self.world.get(Id::PLAYER, key::AWAITS_INTRO) {
            return;
        }
        let was_in_battle = battlefield::is_on_battlefield(&self.world, Id::PLAYER);
        self.attempt(reply, |cx, _| fight::resume(cx));
        self.world.commit_free();
        if !was_in_battle {
            self.tell_battlefield(reply);
        }
    }

    /// Shows where everyone stands, unless that has just been shown, and the AP left.
    pub(super) fn tell_battlefield(&self, reply: &mut Reply) {
        if !battlefield::is_on_battlefield(&self.world, Id::PLAYER) || self.ending().is_some() {
            return;
        }
        let mut lines = self.narrator().battlefield(&Battlefield::now(&self.world));
        if reply.lines.ends_with(&lines) {
            lines.clear();
        }
        let ap = fact!(
            self.world,
            ApLeft,
            battlefield::ap(&self.world, Id::PLAYER).to_string(),
            self.world.position(Id::PLAYER)
        );
        lines.push(self.narrator().line(&ap));
        if !reply.lines.ends_with(&lines) {
            reply.lines.extend(lines);
        }
    }

    pub(super) fn tell_ending(&self, reply: &mut Reply) {
        match self.ending() {
            Some(Ending::Won) => answer!(self, reply, Won),
            Some(Ending::Lost) => answer!(self, reply, Lost),
            None => return,
        }
        if self.world.model.summary.has(Feature::Score) || self.world.has(Id::PLAYER, Field::AWARDS)
        {
            reply.lines.extend(self.narrator().score().into_iter().take(1));
        }
        self.tell_plain_things(reply);
        answer!(self, reply, GameOver);
    }

    /// Puts a script's question to the player, if one is waiting.
    pub(super) fn tell_question(&self, reply: &mut Reply) {
        let asked = self.world.get(Id::PLAYER, key::ASKED);
        reply.lines.extend(asked.at("text").str().map(Line::plain));
        reply.lines.extend(numbered(asked.at("choices").members().filter_map(Value::str)));
    }
}

pub(super) fn numbered(
    choices: impl IntoIterator<Item = impl AsRef<str>>,
) -> impl Iterator<Item = Line> {
    (1..)
        .zip(choices)
        .map(|(number, choice)| Line::plain(format!("  {number}. {}", choice.as_ref())))
}
