//! Fields and messages that have no effect until the adventure moves to a newer format.

use super::Lint;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch, how_to_move};
use crate::model::{Field, kinds};

pub fn check(lint: &Lint<'_>) {
    let format = lint.model().format;
    for msg in lint.model().messages.keys().filter(|msg| msg.since() > format) {
        let entries = &lint.subject.declared.messages;
        let entry =
            entries.iter().find(|entry| normalize_name(entry.name()) == normalize_name(&msg.key()));
        let message =
            format!("the message `{}` is never shown in format {}", msg.key(), format.number());
        let problem = Diagnostic::new(Problem::NeedsNewerFormat, message, how_to_move(msg.since()));
        lint.report(&[], problem.at(entry.and_then(|entry| entry.key_span.as_ref())));
    }
    let unread = [
        Field::ENTERABLE,
        Field::VEHICLE,
        Field::SWITCHED_ON,
        Field::ATTACK_STYLE,
        Field::FIGHT_TEXT,
    ];
    for id in lint.each(kinds::THING).filter(|_| format < Format::Two) {
        for field in unread.into_iter().filter(|&field| lint.is_written(id, field)) {
            let message = format!("`{}` does nothing in format {}", field.name(), format.number());
            lint.warn(Problem::NeedsNewerFormat, id, &[field], message, how_to_move(Format::Two));
        }
    }
    for &quest in lint.model().summary.quests.iter().filter(|_| format < Format::Two) {
        let message = format!(
            "in format {} there is no JOURNAL to show `{}`",
            format.number(),
            lint.name(quest)
        );
        lint.warn(Problem::NeedsNewerFormat, quest, &[], message, how_to_move(Format::Two));
    }
    if lint.is_complete && !format.has(Switch::GuardStopsTaking) {
        for item in lint.each_in_play(kinds::ITEM) {
            if lint.world.has(item, Field::GUARD) && !lint.world.has(item, Field::CAPTIVE) {
                let message = format!(
                    "in format {} a guard only stops FREE, so the player can take `{}`",
                    format.number(),
                    lint.name(item)
                );
                let help = how_to_move(Switch::GuardStopsTaking.since());
                lint.warn(Problem::NeedsNewerFormat, item, &[Field::GUARD], message, help);
            }
        }
    }
}
