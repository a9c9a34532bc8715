//! SCORE, JOURNAL and EXITS as text.

use super::{Line, Narrator};
use crate::model::exit::Destination;
use crate::model::{Feature, Field, Id, Key, QuestStatus, Value, key};
use crate::world::{conditions, sight, text};

impl Narrator<'_> {
    pub fn score(&self) -> Vec<Line> {
        let world = self.world;
        let awards = world.get(Id::PLAYER, key::AWARDS);
        let (score, turns) = (conditions::score(world), Value::Int(world.progress.turn.into()));
        let points =
            Some(world.model.summary.points).filter(|&points| points > 0 && points >= score);
        let total = match world.get(Id::ADVENTURE, key::MAX_SCORE).or(points) {
            Some(most) => text!(self, ScoreOutOf, score, most, turns),
            None if awards.is_nil() && !world.model.summary.has(Feature::Score) => {
                text!(self, NoScore, turns)
            }
            None => text!(self, Score, score, turns),
        };
        let award = |(reason, points): (&Key, &Value)| match *reason {
            Key::Ref(id) => text!(self, Award, points.clone(), world.value(id, Field::NAME)),
            _ => text!(self, Award, points.clone(), reason.to_value()),
        };
        let awards =
            awards.table().into_iter().flatten().take_while(|_| !self.is_truncated()).map(award);
        std::iter::once(total).chain(awards).map(Line::plain).collect()
    }

    /// The quests in hand with all that is known of them, and then those that are over.
    pub fn journal(&self) -> Vec<Line> {
        let world = self.world;
        let status = |quest| world.get(quest, key::QUEST_STATUS).unwrap_or(QuestStatus::Hidden);
        let mut quests = world.model.summary.quests.clone();
        quests.retain(|&quest| status(quest) != QuestStatus::Hidden);
        quests.sort_by_key(|&quest| status(quest));
        let mut lines = Vec::new();
        for quest in quests.into_iter().take_while(|_| !self.is_truncated()) {
            lines.push(text!(
                self,
                JournalEntry,
                world.value(quest, Field::NAME),
                Value::from(status(quest))
            ));
            if status(quest) == QuestStatus::Active {
                let written = world.file_value(quest, Field::NOTES);
                let notes = world.get(quest, key::NOTES).table().into_iter().flatten();
                let notes = notes.filter_map(|(place, note)| {
                    text::in_field(world, quest, note, written.at(place.clone()))
                });
                let details = text::of(world, quest, Field::DESCRIPTION).into_iter().chain(notes);
                lines.extend(
                    details
                        .filter(|detail| !detail.trim().is_empty())
                        .map(|detail| format!("  {}", self.within_limit(detail.trim()))),
                );
            }
        }
        if lines.is_empty() {
            lines.push(text!(self, JournalEmpty));
        }
        lines.into_iter().map(Line::plain).collect()
    }

    /// The ways out, with the names of the rooms that the player has seen.
    pub fn exits(&self) -> Line {
        let exits = sight::current(self.world).exits.into_iter().map(|exit| match exit.to {
            Destination::Room(room) if self.world.get(room, key::SEEN) => {
                text!(self, ExitTo, exit.name, self.world.value(room, Field::NAME))
            }
            _ => exit.name.to_string(),
        });
        let exits: Vec<String> = exits.collect();
        Line::plain(if exits.is_empty() {
            text!(self, NoExits)
        } else {
            text!(self, Exits, exits.join(", "))
        })
    }
}
