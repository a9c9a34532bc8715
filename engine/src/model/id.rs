//! Integer ids, the kinds of record, and the directory that ties them to names.

use std::collections::HashMap;
use std::sync::Arc;

/// A record. Ids only grow while a game runs, so they outlive a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    pub const PLAYER: Self = Self(0);
    /// The fields at the top of `adventure.toml`.
    pub const ADVENTURE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Adventure,
    Player,
    Room,
    Monster,
    Weapon,
    Item,
    Effect,
    Hint,
}

impl Kind {
    /// The kinds that authors declare under an id of their own.
    pub const DECLARED: [Self; 6] =
        [Self::Room, Self::Monster, Self::Weapon, Self::Item, Self::Effect, Self::Hint];
    pub const COUNT: usize = 8;

    pub fn name(self) -> &'static str {
        ["adventure", "player", "room", "monster", "weapon", "item", "effect", "hint"]
            [self as usize]
    }

    pub fn with_article(self) -> String {
        let article = match self {
            Self::Adventure | Self::Player => "the",
            Self::Item | Self::Effect => "an",
            _ => "a",
        };
        format!("{article} {}", self.name())
    }

    pub const fn bit(self) -> Kinds {
        1 << self as u8
    }

    pub const fn is_in(self, kinds: Kinds) -> bool {
        self.bit() & kinds != 0
    }

    pub fn each_in(kinds: Kinds) -> impl Iterator<Item = Self> {
        let all = Self::DECLARED.into_iter().chain([Self::Player, Self::Adventure]);
        all.filter(move |kind| kind.is_in(kinds))
    }
}

/// A set of kinds, a bit for each.
pub type Kinds = u8;

pub mod kinds {
    use super::{Kind, Kinds};

    pub const ADVENTURE: Kinds = Kind::Adventure.bit();
    pub const PLAYER: Kinds = Kind::Player.bit();
    pub const ROOM: Kinds = Kind::Room.bit();
    pub const MONSTER: Kinds = Kind::Monster.bit();
    pub const WEAPON: Kinds = Kind::Weapon.bit();
    pub const EFFECT: Kinds = Kind::Effect.bit();
    pub const HINT: Kinds = Kind::Hint.bit();
    /// Items, weapons included.
    pub const ITEM: Kinds = Kind::Item.bit() | WEAPON;
    pub const CREATURE: Kinds = PLAYER | MONSTER;
    pub const THING: Kinds = CREATURE | ITEM;
    pub const ANY: Kinds = Kinds::MAX;
}

/// Every name that has had an id, and the kind of those that name a record now.
#[derive(Clone, Debug)]
pub struct Directory {
    entries: Vec<(Arc<str>, Option<Kind>)>,
    ids: HashMap<Arc<str>, Id>,
}

impl Default for Directory {
    fn default() -> Self {
        let mut directory = Self { entries: Vec::new(), ids: HashMap::new() };
        for kind in [Kind::Player, Kind::Adventure] {
            let id = directory.intern(kind.name());
            directory.set_kind(id, Some(kind));
        }
        directory
    }
}

impl Directory {
    /// The same ids, with every author's record forgotten, for loading edited files.
    pub fn emptied(&self) -> Self {
        let mut directory = self.clone();
        directory.entries[Id::ADVENTURE.index() + 1..].iter_mut().for_each(|entry| entry.1 = None);
        directory
    }

    pub fn intern(&mut self, name: &str) -> Id {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let (id, name) = (Id(self.entries.len() as u32), Arc::<str>::from(name));
        self.entries.push((name.clone(), None));
        self.ids.insert(name, id);
        id
    }

    /// Gives `id` another name. Whatever had that name takes the old one.
    pub fn rename(&mut self, id: Id, name: &str) {
        let other = self.intern(name);
        let (old, new) =
            (self.entries[id.index()].0.clone(), self.entries[other.index()].0.clone());
        for (id, name) in [(id, new), (other, old)] {
            self.entries[id.index()].0 = name.clone();
            self.ids.insert(name, id);
        }
    }

    pub fn set_kind(&mut self, id: Id, kind: Option<Kind>) {
        self.entries[id.index()].1 = kind;
    }

    /// The record that has this name now.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied().filter(|&id| self.kind(id).is_some())
    }

    pub fn name(&self, id: Id) -> &str {
        self.entries.get(id.index()).map_or("", |entry| &entry.0)
    }

    pub fn kind(&self, id: Id) -> Option<Kind> {
        self.entries.get(id.index())?.1
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.entries.len() as u32).map(Id)
    }

    pub fn names_of(&self, kinds: Kinds) -> impl Iterator<Item = &str> {
        let wanted = move |kind: Option<Kind>| kind.is_some_and(|kind| kind.is_in(kinds));
        self.entries.iter().filter(move |entry| wanted(entry.1)).map(|entry| &*entry.0)
    }
}
