//! An author's text as it reads just now: with its conditions tested and its variations chosen.

use std::borrow::Cow;

use super::{World, conditions};
use crate::dice::{Stream, fingerprint};
use crate::format::Switch;
use crate::limits;
use crate::model::markup::{self, Order, Part};
use crate::model::{Field, Id, Key, Msg, Piece, Text, Value, key, pieces};

/// A varied text's progress is one number: the times shown, times this, plus the option shown last.
const OPTIONS: i64 = 1 << 20;

/// Gives the value of a word that a condition uses alone, such as a message's `damage`.
pub type Words<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// A field's text, for the player to read.
pub fn of(world: &World, id: Id, field: Field) -> Option<Text> {
    in_field(world, id, &world.value(id, field), world.file_value(id, field))
}

/// Text from a record's field, where `in_files` is what the files have there. Text that a script has put in its
/// place may hold what the player typed, so that has no markup.
pub fn in_field(world: &World, id: Id, value: &Value, in_files: &Value) -> Option<Text> {
    let text = value.text()?;
    Some(if value == in_files { prose(world, id, text) } else { text.clone() })
}

/// Finishes a text that has no placeholder but `{player}`.
pub fn prose(world: &World, owner: Id, text: &Text) -> Text {
    if markup::is_plain(text) || !world.model.format.has(Switch::Markup) {
        return text.clone();
    }
    let resolved = resolve(world, Some(owner), text, &|_| None);
    let mut finished = String::new();
    for piece in pieces(&resolved) {
        match piece {
            _ if finished.len() > limits::OUTPUT.most => break,
            Piece::Literal(words) => finished += words,
            Piece::Slot { capital: true, .. } => {
                finished += &crate::text::capitalised(player_name(world))
            }
            _ => finished += player_name(world),
        }
    }
    finished.into()
}

pub fn player_name(world: &World) -> &str {
    let own = world.model.messages.get(&Msg::Adventurer).and_then(|texts| texts.first());
    match world.text(Id::PLAYER, key::NAME) {
        "player" | "" => own.map_or(Msg::Adventurer.template(world.model.format), |text| text),
        name => name,
    }
}

/// Replaces the markup in a template, and leaves its placeholders. Each `owner` has its own count of what has been
/// shown. A template with a mistake is left as it is.
pub fn resolve<'t>(
    world: &World,
    owner: Option<Id>,
    template: &'t str,
    words: Words<'_>,
) -> Cow<'t, str> {
    let parts = (!markup::is_plain(template)).then(|| markup::parse(template).ok()).flatten();
    let Some(parts) = parts else { return template.into() };
    let mut text = String::new();
    write_parts(world, owner.map_or("", |id| world.directory.name(id)), &parts, words, &mut text);
    text.into()
}

fn write_parts(
    world: &World,
    owner: &str,
    parts: &[Part<'_>],
    words: Words<'_>,
    text: &mut String,
) {
    for part in parts {
        let chosen = match part {
            _ if text.len() > limits::OUTPUT.most => return,
            Part::Text(literal) => {
                *text += literal;
                None
            }
            Part::Char(mark) => {
                text.push(*mark);
                None
            }
            Part::Value(path) => {
                *text += &match conditions::read(world, *path, words) {
                    Value::Nil => String::new(),
                    Value::Ref(id) => world.text(id, key::NAME).into(),
                    value => value.show(&world.directory),
                }
                .replace('{', "{{");
                None
            }
            Part::Varied { order, source, options } => {
                options.get(choose(world, [owner, source], *order, options.len()))
            }
            Part::If { condition, then, otherwise } => {
                Some(if conditions::holds(world, condition, words) { then } else { otherwise })
            }
        };
        chosen.into_iter().for_each(|parts| write_parts(world, owner, parts, words, text));
    }
}

/// Which of `count` options to show. It is past the last if there is nothing to show. No dice of the game are rolled.
pub fn choose(world: &World, name: [&str; 2], order: Order, count: usize) -> usize {
    // It is kept short, since every save holds it.
    let name = (fingerprint(name.join("|").as_bytes()) >> 33) as i64;
    let mut unkept = world.caches.times_shown.borrow_mut();
    let kept = || match world.get(Id::PLAYER, key::TIMES_SHOWN).at(Key::Int(name)) {
        &Value::Int(progress) => progress.clamp(0, i64::MAX / 2),
        _ => 0,
    };
    let progress = unkept.get(&name).copied().unwrap_or_else(kept);
    let (times, last) = ((progress / OPTIONS) as usize, (progress % OPTIONS) as usize);
    let mut dice = Stream::new(world.seed ^ (name as u64) << 32 ^ times as u64, "text");
    let chosen = match order {
        Order::Cycle => times % count.max(1),
        Order::First if times >= count => return count.max(2) - 1,
        Order::First => times,
        Order::Random if count < 2 => return 0,
        Order::Random if times == 0 => dice.index(count),
        Order::Random => (last + 1 + dice.index(count - 1)) % count,
    };
    unkept.insert(name, (times as i64 + 1) * OPTIONS + chosen as i64 % OPTIONS);
    chosen
}

/// Stores how far varied texts have got, where saves and UNDO reach it. Text is made with the world only borrowed,
/// so that waits until now.
pub fn keep_progress(world: &mut World) {
    for (name, progress) in world.caches.times_shown.take() {
        world.set_key(Id::PLAYER, Field::TIMES_SHOWN, Key::Int(name), &Value::Int(progress));
    }
}

/// Forgets text that was made but never shown.
pub fn drop_progress(world: &World) {
    world.caches.times_shown.take();
}
