//! Fields and messages that have no effect until the adventure moves to a newer format.

use super::Lint;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Switch, how_to_move};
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
