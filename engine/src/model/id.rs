//! Integer ids, the kinds of record, and the directory that ties them to names.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::Schema;

/// Identifies a record. It stays the same while a game runs, even across reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(
    /// The index plus 1, which makes an `Option<Id>` as small and as quick to compare as an `Id`.
    NonZeroU32,
);

impl Id {
    pub const PLAYER: Self = Self::at(0);
    /// The record that holds the fields at the top of `adventure.toml`.
    pub const ADVENTURE: Self = Self::at(1);

    pub const fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Adventure,
    Player,
    Room,
    Monster,
    Weapon,
    Item,
    Effect,
    Hint,
    /// Its id has [`SPELL_PREFIX`] in front, so that an item may have the same name.
    Spell,
    Quest,
    /// One that the adventure declares, by its number in the schema.
    Custom(u8),
}

/// No id that an author writes can hold a dot.
pub const SPELL_PREFIX: &str = "spell.";

/// The ids of the items that are made from rooms' `scenery` start with this.
pub const SCENERY_PREFIX: &str = "scenery.";

/// Splits `ID.FIELD`. A spell's id has a dot of its own, as in `spell.frost.damage`.
pub fn split_id(path: &str) -> Option<(&str, &str)> {
    let is_spell = path.strip_prefix(SPELL_PREFIX).is_some_and(|rest| rest.contains('.'));
    let start = if is_spell { SPELL_PREFIX.len() } else { 0 };
    let dot = start + path[start..].find('.')?;
    Some((&path[..dot], &path[dot + 1..]))
}

impl Kind {
    /// The name under which the directory keeps a record of this kind.
    pub fn full_id(self, id: &str) -> String {
        if self == Self::Spell { format!("{SPELL_PREFIX}{id}") } else { id.into() }
    }

    /// The kinds that authors declare under an id of their own.
    pub const DECLARED: [Self; 8] = [
        Self::Room,
        Self::Monster,
        Self::Weapon,
        Self::Item,
        Self::Effect,
        Self::Hint,
        Self::Spell,
        Self::Quest,
    ];
    /// How many sets of built-in fields there are. All custom kinds share the last.
    pub(super) const LAYOUTS: usize = Self::Custom(0).index() + 1;

    const fn index(self) -> usize {
        match self {
            Self::Adventure => 0,
            Self::Player => 1,
            Self::Room => 2,
            Self::Monster => 3,
            Self::Weapon => 4,
            Self::Item => 5,
            Self::Effect => 6,
            Self::Hint => 7,
            Self::Spell => 8,
            Self::Quest => 9,
            Self::Custom(number) => 10 + number as usize,
        }
    }

    pub(super) fn layout(self) -> usize {
        self.index().min(Self::LAYOUTS - 1)
    }

    /// The name of a built-in kind, or "record" for a custom one, whose name only the schema knows.
    pub fn name(self) -> &'static str {
        [
            "adventure",
            "player",
            "room",
            "monster",
            "weapon",
            "item",
            "effect",
            "hint",
            "spell",
            "quest",
            "record",
        ][self.layout()]
    }

    pub const fn bit(self) -> Kinds {
        1 << self.index()
    }

    /// Its own bit, and the weapon's too for an item, since every weapon is an item.
    pub const fn with_subkinds(self) -> Kinds {
        if matches!(self, Self::Item) { kinds::ITEM } else { self.bit() }
    }

    pub const fn is_in(self, kinds: Kinds) -> bool {
        self.bit() & kinds != 0
    }

    /// The built-in kinds in a set.
    pub fn built_in(kinds: Kinds) -> impl Iterator<Item = Self> {
        let all = Self::DECLARED.into_iter().chain([Self::Player, Self::Adventure]);
        all.filter(move |kind| kind.is_in(kinds))
    }
}

/// A set of kinds, a bit for each.
pub type Kinds = u64;

const _: () = assert!(Kind::Custom(0).index() + crate::limits::KINDS.most <= Kinds::BITS as usize);

pub mod kinds {
    use super::{Kind, Kinds};

    pub const ADVENTURE: Kinds = Kind::Adventure.bit();
    pub const PLAYER: Kinds = Kind::Player.bit();
    pub const ROOM: Kinds = Kind::Room.bit();
    pub const MONSTER: Kinds = Kind::Monster.bit();
    pub const WEAPON: Kinds = Kind::Weapon.bit();
    pub const EFFECT: Kinds = Kind::Effect.bit();
    pub const SPELL: Kinds = Kind::Spell.bit();
    pub const QUEST: Kinds = Kind::Quest.bit();
    pub const HINT: Kinds = Kind::Hint.bit();
    /// Items, weapons included.
    pub const ITEM: Kinds = Kind::Item.bit() | WEAPON;
    pub const CREATURE: Kinds = PLAYER | MONSTER;
    pub const THING: Kinds = CREATURE | ITEM;
    pub const CUSTOM: Kinds = Kinds::MAX << Kind::Custom(0).index();
    pub const ANY: Kinds = Kinds::MAX;
}

/// Maps between names and ids, and gives the kind of each id that currently has a record.
#[derive(Clone, Debug)]
pub struct Directory {
    /// Shared between copies until one of them adds a name.
    names: Arc<Names>,
    kinds: Vec<Option<Kind>>,
    pub schema: Arc<Schema>,
}

#[derive(Clone, Debug, Default)]
struct Names {
    by_id: Vec<Arc<str>>,
    ids: HashMap<Arc<str>, Id>,
    /// The ids of made things that have been freed.
    unused: Vec<Id>,
}

impl Default for Directory {
    fn default() -> Self {
        let mut directory =
            Self { names: Arc::default(), kinds: Vec::new(), schema: Arc::default() };
        for kind in [Kind::Player, Kind::Adventure] {
            let id = directory.intern(kind.name());
            directory.set_kind(id, Some(kind));
        }
        directory
    }
}

impl Directory {
    /// Keeps the ids and forgets the records, for loading edited files. The old schema stays until the
    /// new one is built, so that fields and kinds keep their numbers too.
    pub fn emptied(&self) -> Self {
        let mut directory = self.clone();
        directory.kinds[Id::ADVENTURE.index() + 1..].fill(None);
        directory
    }

    pub fn intern(&mut self, name: &str) -> Id {
        if let Some(&id) = self.names.ids.get(name) {
            return id;
        }
        let name = Arc::<str>::from(name);
        let names = Arc::make_mut(&mut self.names);
        let id = names.unused.pop().unwrap_or_else(|| {
            names.by_id.push(name.clone());
            self.kinds.push(None);
            Id::at(self.kinds.len() - 1)
        });
        names.by_id[id.index()] = name.clone();
        names.ids.insert(name, id);
        id
    }

    /// Forgets the name of an id that nothing refers to, so that another name can have it.
    pub fn release(&mut self, id: Id) {
        let names = Arc::make_mut(&mut self.names);
        names.ids.remove(&std::mem::take(&mut names.by_id[id.index()]));
        names.unused.push(id);
    }

    /// Gives `id` another name. Whatever had that name takes the old one.
    pub fn rename(&mut self, id: Id, name: &str) {
        let other = self.intern(name);
        let names = Arc::make_mut(&mut self.names);
        names.by_id.swap(id.index(), other.index());
        for id in [id, other] {
            names.ids.insert(names.by_id[id.index()].clone(), id);
        }
    }

    pub fn set_kind(&mut self, id: Id, kind: Option<Kind>) {
        self.kinds[id.index()] = kind;
    }

    /// The record that has this name now.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.names.ids.get(name).copied().filter(|&id| self.kind(id).is_some())
    }

    pub fn name(&self, id: Id) -> &str {
        self.names.by_id.get(id.index()).map_or("", |name| name)
    }

    pub fn kind(&self, id: Id) -> Option<Kind> {
        *self.kinds.get(id.index())?
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.len()).map(Id::at)
    }

    pub fn names_of(&self, kinds: Kinds) -> impl Iterator<Item = &str> {
        let is_wanted = move |&id: &Id| {
            self.kind(id).is_some_and(|kind| {
                kind.is_in(kinds) && (kind != Kind::Spell || kinds == self::kinds::SPELL)
            })
        };
        self.ids().filter(is_wanted).map(|id| self.name(id).trim_start_matches(SPELL_PREFIX))
    }
}
