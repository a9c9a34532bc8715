//! A round of a fight as one paragraph, with each cause before its effect.

use super::paragraph::Paragraph;
use super::{Line, Narrator};
use crate::event::{Arg, BlowReport, Event, Fact};
use crate::model::{Msg, Voice};

/// A paragraph that is longer than this ends at the next blow.
const LONGEST_PARAGRAPH: usize = 400;
/// A script's text that is longer than this is a paragraph of its own.
const LONGEST_ASIDE: usize = 160;

pub(super) fn tell(narrator: &Narrator<'_>, events: &[&Event], lines: &mut Vec<Line>) {
    let mut round = Round {
        narrator,
        lines,
        paragraph: None,
        blows: Vec::new(),
        effects: Vec::new(),
        condition: None,
        conditions_told: Vec::new(),
    };
    let mut events = events.iter().peekable();
    while let Some(&event) = events.next().filter(|_| !narrator.is_truncated()) {
        match event {
            Event::Blow(blow) => {
                events.next();
                round.add_blow(blow);
            }
            Event::Fact(fact)
                if matches!(fact.msg, Msg::Immune | Msg::Resists | Msg::Vulnerable) =>
            {
                // These are logged while the damage is worked out, before what dealt it.
                let mut all = vec![fact];
                while let Some(Event::Fact(more)) = events.next_if(|event| {
                    is_one_of(event, &[Msg::Immune, Msg::Resists, Msg::Vulnerable])
                }) {
                    all.push(more);
                }
                if let Some(Event::Fact(critical)) =
                    events.next_if(|event| is_one_of(event, &[Msg::Critical]))
                {
                    round.add_fact(critical);
                }
                let causes = [
                    Msg::Hit,
                    Msg::HitUnarmed,
                    Msg::Absorbed,
                    Msg::SpellStrikes,
                    Msg::Blasted,
                    Msg::HitSelf,
                ];
                match events
                    .next_if(|event| matches!(event, Event::Blow(_)) || is_one_of(event, &causes))
                {
                    Some(Event::Blow(blow)) => {
                        events.next();
                        round.add_blow(blow);
                    }
                    Some(Event::Fact(cause)) => round.add_fact(cause),
                    _ => round.end_blows(),
                }
                all.into_iter().for_each(|fact| round.add_effect(fact));
            }
            Event::Fact(fact) => round.add_fact(fact),
            _ => round.add_other(event),
        }
    }
    round.end_blows();
    round.end_paragraph();
}

fn is_one_of(event: &Event, messages: &[Msg]) -> bool {
    matches!(event, Event::Fact(fact) if messages.contains(&fact.msg))
}

/// Whether a fact is a sure sign of a fight, and so begins a paragraph.
fn is_fighting(msg: Msg) -> bool {
    use Msg::*;
    matches!(
        msg,
        Miss | Absorbed
            | Hit
            | HitUnarmed
            | Critical
            | Fumble
            | Approached
            | Reached
            | Retreated
            | WrappedAround
            | SteppedBack
            | StanceChanged
            | Advanced
            | FellBack
            | TurnedAround
            | Defended
            | Casts
            | Blasted
            | SpellStrikes
            | Fled
            | SomeFled
    )
}

struct Round<'a> {
    narrator: &'a Narrator<'a>,
    lines: &'a mut Vec<Line>,
    paragraph: Option<Paragraph<'a>>,
    /// Like blows, which wait to be told in one sentence.
    blows: Vec<&'a BlowReport>,
    /// What those blows met with, such as resistance.
    effects: Vec<&'a Fact>,
    /// How hurt they left their victim.
    condition: Option<&'a Fact>,
    /// Each report of health so far. Poison after a blow need not say the same again.
    conditions_told: Vec<String>,
}

impl<'a> Round<'a> {
    fn add_blow(&mut self, blow: &'a BlowReport) {
        if !self.blows.last().is_some_and(|last| self.narrator.are_alike(last, blow)) {
            self.end_blows();
            let is_long = self
                .paragraph
                .as_ref()
                .is_some_and(|paragraph| paragraph.len() > LONGEST_PARAGRAPH);
            if is_long && !blow.is_critical {
                self.end_paragraph();
            }
        }
        self.blows.push(blow);
    }

    fn add_effect(&mut self, fact: &'a Fact) {
        let is_told = |told: &&Fact| {
            told.msg == fact.msg && format!("{:?}", told.args) == format!("{:?}", fact.args)
        };
        if !self.effects.iter().any(is_told) {
            self.effects.push(fact);
        }
    }

    fn add_fact(&mut self, fact: &'a Fact) {
        let narrator = self.narrator;
        let is_of_victim = self
            .blows
            .last()
            .is_some_and(|blow| fact.args.first().and_then(|who| who.id()) == Some(blow.defender));
        if fact.msg == Msg::Condition {
            let words = narrator.fact(fact);
            if self.conditions_told.contains(&words) && !is_of_victim {
                return;
            }
            self.conditions_told.push(words);
        }
        match fact.msg {
            Msg::Condition if is_of_victim => return self.condition = Some(fact),
            Msg::Died if is_of_victim => self.condition = None,
            Msg::PlayerDied => self.condition = None,
            _ => {}
        }
        self.end_blows();
        let stands_alone = fact.msg.voice() == Voice::Trace
            || matches!(
                fact.msg,
                Msg::PlayerDied
                    | Msg::FirstSight
                    | Msg::Contents
                    | Msg::Plan
                    | Msg::ScoreRose
                    | Msg::ScoreFell
                    | Msg::QuestBegan
                    | Msg::QuestDone
                    | Msg::QuestFailed
            );
        let line = match fact.msg {
            Msg::Died => narrator.death(fact),
            Msg::Condition if self.paragraph.is_some() => {
                return self.paragraph().add_condition(fact);
            }
            _ => narrator.line(fact),
        };
        if !stands_alone && (self.paragraph.is_some() || is_fighting(fact.msg)) {
            return self.paragraph().add(line, &fact.args);
        }
        self.end_paragraph();
        self.lines.extend(Some(line).filter(|line| !line.text.is_empty()));
    }

    fn add_other(&mut self, event: &Event) {
        self.end_blows();
        let mut lines = Vec::new();
        self.narrator.event(event, &mut lines);
        match (event, &lines[..]) {
            (Event::Prose(..), [line])
                if self.paragraph.is_some()
                    && line.text.len() <= LONGEST_ASIDE
                    && !line.text.contains('\n')
                    && !line.text.starts_with(' ') =>
            {
                self.paragraph().add(line.clone(), &[]);
            }
            _ => {
                self.end_paragraph();
                self.lines.append(&mut lines);
            }
        }
    }

    fn end_blows(&mut self) {
        let narrator = self.narrator;
        let blows = std::mem::take(&mut self.blows);
        if let Some(first) = blows.first() {
            self.paragraph().add(Line::plain(narrator.blows(&blows)), &first.names);
        }
        for effect in std::mem::take(&mut self.effects) {
            self.paragraph().add(narrator.line(effect), &effect.args);
        }
        let is_news = |fact: &&Fact| !matches!((fact.args.get(1), blows.first()), (Some(Arg::Phrase(now)), Some(first)) if *now == first.condition);
        if let Some(condition) = self.condition.take().filter(is_news) {
            self.paragraph().add_condition(condition);
        }
    }

    fn paragraph(&mut self) -> &mut Paragraph<'a> {
        self.paragraph.get_or_insert_with(|| Paragraph::new(self.narrator))
    }

    fn end_paragraph(&mut self) {
        self.lines.extend(self.paragraph.take().and_then(Paragraph::finish));
    }
}
