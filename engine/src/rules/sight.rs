//! What the player sees: rooms, first sights, examined things and effects.

use std::collections::BTreeSet;

use super::containers::placement_word;
use super::{Cx, Hook, Outcome, condition_words, stance};
use crate::event::Log;
use crate::event::{Arg, Event, One, RoomListing};
use crate::limits;
use crate::model::{Coded, Field, Id, Placement, Text, Tone, key, kinds};

impl Cx<'_> {
    pub fn show_room(&mut self, in_full: bool) -> Outcome {
        self.view_room(in_full)?;
        if self.world.is_lit(self.world.here()) {
            self.first_sight(self.world.here())?;
        }
        self.describe_new_things()
    }

    /// The part of looking that changes nothing.
    pub fn view_room(&mut self, in_full: bool) -> Outcome {
        if self.log.is_muted {
            return Ok(());
        }
        let room = self.world.here();
        let is_lit = self.world.is_lit(room);
        let description = match is_lit {
            true if in_full => self.description(room)?,
            true => None,
            false => self.world.get(room, key::DARK_DESCRIPTION).cloned(),
        };
        let listing = RoomListing::of(self.world, self.world.sight_of(room, is_lit), description);
        self.log.events.push(Event::Room(Box::new(listing)));
        for item in self.world.items_in_sight() {
            self.list_contents(item, Placement::On);
        }
        Ok(())
    }

    /// Describes whatever has come into sight since the player last looked.
    #[inline]
    pub(super) fn describe_new_things(&mut self) -> Outcome {
        if self.world.caches.has_nothing_new { Ok(()) } else { self.search_for_new_things() }
    }

    #[inline(never)]
    fn search_for_new_things(&mut self) -> Outcome {
        // Set first, so that any write by a handler below clears it again.
        self.world.caches.has_nothing_new = true;
        let world = &*self.world;
        let room = self.world.here();
        let is_new = |&thing: &Id| thing != Id::PLAYER && !world.get(thing, key::SEEN);
        let may_show_more = |item: &Id| is_new(item) || !world.items(*item).is_empty();
        if !world.creatures(room).iter().any(is_new)
            && !world.items(room).iter().any(may_show_more)
            && !world.has_doors(room)
        {
            return Ok(());
        }
        let noticed = self.introduce_all();
        self.world.caches.has_nothing_new &= noticed.is_ok();
        noticed
    }

    fn introduce_all(&mut self) -> Outcome {
        for thing in self.world.monsters_in_sight().into_iter().chain(self.world.items_in_sight()) {
            self.introduce(thing)?;
            for item in self.contents(thing, Placement::On) {
                self.introduce(item)?;
            }
        }
        Ok(())
    }

    /// Gives a thing's long description, unless it has been seen before.
    pub(super) fn introduce(&mut self, thing: Id) -> Outcome {
        if !self.log.is_muted
            && !self.world.get(thing, key::SEEN)
            && let Some(description) = self.description(thing)?
        {
            tell!(self, FirstSight, thing, description);
        }
        self.first_sight(thing)
    }

    fn contents(&self, container: Id, placement: Placement) -> Vec<Id> {
        let world = &*self.world;
        let is_shown =
            |&item: &Id| world.placement(item) == placement && world.is_listed_in_container(item);
        world.items(container).iter().copied().filter(is_shown).collect()
    }

    fn list_contents(&mut self, container: Id, placement: Placement) {
        let contents = self.contents(container, placement);
        if !contents.is_empty() {
            tell!(self, Contents, placement_word(placement), container, &contents[..]);
        }
    }

    /// Lists what a container holds and describes what is new, if the player is there to see.
    pub(super) fn show_contents(&mut self, container: Id, placement: Placement) -> Outcome {
        let room = self.world.here();
        if self.world.room_of(container) != Some(room) || !self.world.is_lit(room) {
            return Ok(());
        }
        self.list_contents(container, placement);
        self.contents(container, placement).into_iter().try_for_each(|item| self.introduce(item))
    }

    pub(super) fn first_sight(&mut self, id: Id) -> Outcome {
        if id != Id::PLAYER && !self.world.get(id, key::SEEN) {
            self.world.set(id, key::SEEN, true);
            self.raise(Hook::Sight, |_| [id.into()])?;
        }
        Ok(())
    }

    /// Naming an embedded or hidden thing makes it an ordinary one.
    pub fn reveal(&mut self, item: Id) {
        if self.world.is_concealed(item) {
            if self.world.get(item, key::HIDDEN) {
                tell!(self, Discovered, item);
            }
            self.world.set(item, key::HIDDEN, false);
            self.world.set(item, key::EMBEDDED, false);
        }
    }

    fn description(&mut self, id: Id) -> Outcome<Option<Text>> {
        let written = self.world.value(id, Field::DESCRIPTION);
        let text = match self.heard.contains(Hook::Describe) {
            true => self.hooks.describe(self, Hook::Describe.with([id.into(), written]))?,
            false => written.text().cloned(),
        };
        Ok(text.filter(|text| !text.trim().is_empty()))
    }

    pub(super) fn examine(&mut self, thing: Id) -> Outcome {
        match self.description(thing)? {
            Some(description) => self.show_prose(Some(description), Tone::Plain),
            None => tell!(self, NothingSpecial, thing),
        }
        if self.world.is(thing, kinds::CREATURE) {
            self.examine_creature(thing);
        } else {
            self.examine_item(thing)?;
        }
        self.first_sight(thing)
    }

    fn examine_creature(&mut self, who: Id) {
        tell!(self, Condition, One(who), condition_words(self.world, who));
        if self.world.features(who).has_parry && self.world.is_opposed(who) {
            let parry = self.world.get(who, key::PARRY);
            tell!(self, ParryShown, who, stance(parry), parry);
        }
        let readied = self.world.readied(who);
        if let Some(weapon) = readied {
            tell!(self, Wields, who, weapon);
        }
        let mut others = self.world.items(who).to_vec();
        others.retain(|&item| Some(item) != readied && !self.world.is_concealed(item));
        if !others.is_empty() {
            tell!(self, Carries, who, &others[..]);
        }
    }

    fn examine_item(&mut self, item: Id) -> Outcome {
        if self.world.uses_ammo(item) {
            let left = self.world.get(item, key::AMMO_COUNT);
            tell!(self, AmmoLeft, left, Arg::Rounds(item, left));
        }
        if let Some(fuel) =
            self.world.get(item, key::FUEL).int().filter(|_| self.world.get(item, key::LIGHT))
        {
            tell!(self, FuelLeft, item, fuel);
        }
        let is_nourishing =
            self.world.get(item, key::EDIBLE) || self.world.get(item, key::DRINKABLE);
        if let Some(servings) = self.world.get(item, key::SERVINGS).int().filter(|_| is_nourishing)
        {
            tell!(self, ServingsLeft, servings);
        }
        if self.world.is_shut(item) {
            tell!(self, IsShut, item);
        } else if self.world.get(item, key::OPEN).unwrap_or(false) {
            tell!(self, IsOpen, item);
        }
        if self.world.has(item, Field::CONTAINER) {
            self.world.set(item, key::SEARCHED, true);
            Placement::ALL.iter().try_for_each(|&placement| self.show_contents(item, placement))?;
        }
        Ok(())
    }

    pub fn show_prose(&mut self, text: Option<Text>, tone: Tone) {
        self.log.events.extend(text.map(|text| Event::Prose(text, tone)));
    }

    pub(super) fn show_effects_of(&mut self, item: Id, field: Field) {
        let effects = self.world.value(item, field);
        effects
            .members()
            .filter_map(|effect| effect.id())
            .for_each(|effect| self.show_effect(effect));
    }

    /// Shows an effect and those that follow it, each at most once.
    pub fn show_effect(&mut self, first: Id) {
        let mut shown = BTreeSet::new();
        let mut next = Some(first);
        let mut paragraph = String::new();
        let has_room = |log: &Log| !log.is_muted && log.effect_bytes <= 2 * limits::OUTPUT.most;
        while let Some(effect) = next.filter(|_| has_room(self.log)) {
            shown.insert(effect);
            let text = self.world.text(effect, key::TEXT);
            paragraph += text;
            self.log.effect_bytes += text.len() + 1;
            next = self
                .world
                .get(effect, key::NEXT)
                .filter(|next| has_room(self.log) && !shown.contains(next));
            if next.is_some() && self.world.get(effect, key::INLINE) {
                paragraph.push(' ');
            } else {
                let tone = self.world.get(effect, key::STYLE).unwrap_or(Tone::Plain);
                self.show_prose(Some(std::mem::take(&mut paragraph).into()), tone);
            }
        }
    }
}
