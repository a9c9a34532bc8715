//! A character who visits a game, and what they leave it with.

mod things;

use toml_writer::ToTomlKey;

use super::{Game, Reply};
use crate::load::character::{Contents, FORMAT, is_unknown_ability};
use crate::load::{Entry, csv_writer};
use crate::model::{Field, Id, Kind, Value, key};
use crate::source::Character;
use crate::world::{Ending, World, text};

/// What a character takes away from a game. Any other field stays as their file had it.
const LEARNED: [Field; 6] = [
    Field::HARDINESS,
    Field::AGILITY,
    Field::CHARISMA,
    Field::INTELLECT,
    Field::EXPERTISE,
    Field::GOLD,
];
const ABILITIES: [&str; 2] = ["skills", "spells"];

impl Game {
    /// The character who is being played, as they were when they set out. After RESTORE, it is the save's.
    pub fn character(&self) -> Option<Character> {
        self.sources.character.clone()
    }

    /// The text of a character's file for the player, once they have won and if they are alive.
    pub fn surviving_character(&self) -> Option<String> {
        self.has_survived().then(|| self.character_now())
    }

    /// The Hall is no adventure to survive, and writes its character by itself.
    fn has_survived(&self) -> bool {
        self.sources.adventures.is_none()
            && self.ending() == Some(Ending::Won)
            && !self.world.get(Id::PLAYER, key::DEAD)
    }

    pub(crate) fn character_now(&self) -> String {
        let world = &self.world;
        let before = Contents::of(self.sources.character.as_ref());
        let carried = things::carried(world);
        let mut file = format!(
            "# A character for Varn, which writes this file again after each adventure.\nformat = {FORMAT}\n\n[player]\n"
        );
        let name = match self.sources.character {
            Some(_) => before.name(),
            None => {
                Some(world.text(Id::PLAYER, key::NAME)).filter(|name| *name != Kind::Player.name())
            }
        };
        file.extend(name.map(|name| line(world, Field::NAME.name(), &name.into())));
        let learned =
            LEARNED.into_iter().filter(|&field| !world.schema().is_shadowed(Kind::Player, field));
        file.extend(
            learned.map(|field| line(world, field.name(), &world.value(Id::PLAYER, field))),
        );
        for group in ABILITIES {
            file += &line(world, group, &abilities(world, &before, group));
        }
        let readied = carried.iter().find(|(thing, _)| world.readied(Id::PLAYER) == Some(*thing));
        file.extend(readied.map(|(_, id)| line(world, Field::WEAPON.name(), &id.as_str().into())));
        let is_written = |field: Field| {
            LEARNED.contains(&field)
                || [Field::NAME, Field::WEAPON, Field::MEMORY].contains(&field)
                || world.schema().group(field).is_some()
        };
        let others =
            before.player.iter().filter(|entry| !is_unknown_ability(world.schema(), entry));
        file += &as_they_were(world, Kind::Player, others, is_written);
        let memory = world.value(Id::PLAYER, Field::MEMORY);
        if let Some(memory) = memory.table().filter(|table| !table.is_empty()) {
            file += "\n[player.memory]\n";
            let entries = csv_writer::toml_keys(memory, &world.directory);
            file.extend(entries.into_iter().map(|(key, value)| line(world, &key, value)));
        }
        file.extend(carried.iter().map(|(thing, id)| things::record(world, *thing, id, &before)));
        // Reading a description moves its variations on, which only play may do.
        text::drop_progress(world);
        file
    }

    pub(super) fn tell_unused_abilities(&self, reply: &mut Reply) {
        let player = Contents::of(self.sources.character.as_ref()).player;
        let unused: Vec<&str> = player
            .iter()
            .filter(|it| is_unknown_ability(self.world.schema(), it))
            .map(Entry::name)
            .collect();
        if !unused.is_empty() {
            reply.note(format!(
                "This adventure has no use for {}, which your character keeps for another.",
                unused.join(", ")
            ));
        }
    }

    pub(super) fn tell_plain_things(&self, reply: &mut Reply) {
        let world = &self.world;
        let carried =
            (world.model.has_character() && self.has_survived()).then(|| things::carried(world));
        for (thing, _) in carried
            .into_iter()
            .flatten()
            .filter(|(thing, _)| things::loses_powers(world, &self.sources, *thing))
        {
            let sort = if world.kind(thing) == Some(Kind::Weapon) {
                "a plain weapon"
            } else {
                "plain gear"
            };
            let name = world.text(thing, key::NAME);
            reply.note(format!("Your character keeps \"{name}\" as {sort}. What was special about it works only in this adventure."));
        }
    }

    /// Refuses a save that is not of the character whom the host has brought. With none, any will do.
    pub(super) fn check_owner(&self, saved: Option<&Character>) -> Result<(), String> {
        match (self.files.character().as_ref().map(owner), saved.map(owner)) {
            (Some(own), None) => Err(format!("it was not played as {own}")),
            (Some(own), Some(other)) if own != other => {
                Err(format!("it was played as {other}, and not as {own}"))
            }
            _ => Ok(()),
        }
    }

    /// Says whose a restored game is, if that is not what the host would lead the player to expect.
    pub(super) fn tell_owner(&self, reply: &mut Reply) {
        let Some(saved) = &self.sources.character else { return };
        match self.files.character() {
            None => reply.note(format!("This game is played as {}.", owner(saved))),
            Some(own) if own.text() != saved.text() => {
                reply.note(format!("This game goes on with {} as they were when it began, and not as they are now.", owner(saved)));
            }
            Some(_) => {}
        }
    }
}

fn owner(character: &Character) -> String {
    Contents::of(Some(character)).name().unwrap_or(character.file_name()).into()
}

/// The player's skills or spells, with those that only other adventures have.
fn abilities(world: &World, before: &Contents, group: &str) -> Value {
    let schema = world.schema();
    let members = schema.in_group(Kind::Player, group);
    let known = members.filter_map(|field| {
        let value = world.value(Id::PLAYER, field);
        let was_brought = before
            .player
            .iter()
            .any(|entry| schema.find(Kind::Player, entry.name()) == Some(field));
        // One that the adventure gives its own player is only lent.
        let is_learned = value != 0.into()
            && (!world.model.has_character() || value != *world.file_value(Id::PLAYER, field));
        (field.is_built_in() || was_brought || is_learned)
            .then_some((schema.group(field)?.1, value))
    });
    let unknown = before.player.iter().filter(|entry| is_unknown_ability(schema, entry));
    let unknown = unknown.filter_map(|entry| {
        Some((entry.name().strip_prefix(group)?.strip_prefix('.')?, entry.node.to_value()))
    });
    Value::record(known.map(|(name, value)| (name as &str, value)).chain(unknown))
}

/// Writes again the entries of the character's file for which the game has no new value.
fn as_they_were<'a>(
    world: &World,
    kind: Kind,
    entries: impl IntoIterator<Item = &'a Entry>,
    is_written: impl Fn(Field) -> bool,
) -> String {
    let is_written = |field| is_written(field) && !world.schema().is_shadowed(kind, field);
    let others = entries
        .into_iter()
        .filter(|entry| !world.schema().find(kind, entry.name()).is_some_and(is_written));
    others.map(|entry| line(world, entry.name(), &entry.node.to_value())).collect()
}

fn line(world: &World, key: &str, value: &Value) -> String {
    match value {
        Value::Nil => String::new(),
        _ => format!("{} = {}\n", key.to_toml_key(), csv_writer::toml(value, &world.directory)),
    }
}
