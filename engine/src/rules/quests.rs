//! Quests: their conditions are tested after each command, and the player is told of what has changed.

use super::{Cx, Hook, Outcome, score};
use crate::model::condition::Condition;
use crate::model::{Id, QuestStatus, key};
use crate::world::{World, conditions};

#[cold]
pub(super) fn update(cx: &mut Cx<'_>) -> Outcome {
    let model = cx.world.model.clone();
    // One quest may wait for a later one, so it goes round until none changes. Handlers could keep that up for ever.
    for _ in 0..=model.summary.quests.len() {
        let mut has_changed = false;
        for &quest in &model.summary.quests {
            has_changed |= update_one(cx, quest)?;
        }
        if !has_changed {
            break;
        }
    }
    Ok(())
}

fn update_one(cx: &mut Cx<'_>, quest: Id) -> Outcome<bool> {
    let status = next_status(cx.world, quest);
    if status == cx.world.get(quest, key::TOLD_STATUS).unwrap_or(QuestStatus::Hidden) {
        return Ok(false);
    }
    cx.world.set(quest, key::QUEST_STATUS, status);
    cx.world.set(quest, key::TOLD_STATUS, status);
    let name = cx.world.value(quest, key::NAME.field);
    match status {
        QuestStatus::Hidden => {}
        QuestStatus::Active => emit!(cx, QuestBegan, name),
        QuestStatus::Failed => emit!(cx, QuestFailed, name),
        QuestStatus::Done => {
            emit!(cx, QuestDone, name);
            score::award_for(cx, quest);
        }
    }
    cx.raise(Hook::Quest, |_| [quest.into(), status.into()])?;
    Ok(true)
}

fn next_status(world: &World, quest: Id) -> QuestStatus {
    let holds = |key| {
        let condition = Condition::parse(world.text(quest, key));
        condition.is_ok_and(|condition| conditions::holds(world, &condition, &|_| None))
    };
    match world.get(quest, key::QUEST_STATUS).unwrap_or(QuestStatus::Hidden) {
        QuestStatus::Hidden if holds(key::STARTS_WHEN) => QuestStatus::Active,
        QuestStatus::Active if holds(key::DONE_WHEN) => QuestStatus::Done,
        QuestStatus::Active if holds(key::FAILED_WHEN) => QuestStatus::Failed,
        status => status,
    }
}
