//! INVENTORY and STATUS as text.

use std::collections::BTreeMap;

use super::{Line, Narrator};
use crate::event::{Arg, NounPhrase, ToArg};
use crate::model::{Id, Msg};
use crate::view::{Carried, Pace, Scene, Skill, SpellAbility, Status};

/// Deeper containers are indented no further, so that a long chain of them still fits the screen.
const DEEPEST_INDENT: usize = 8;

impl Narrator<'_> {
    pub fn inventory(&self, scene: &Scene) -> Vec<Line> {
        let title =
            if scene.inventory.is_empty() { Msg::InventoryEmpty } else { Msg::InventoryTitle };
        let mut lines = vec![self.phrase(title)];
        for item in &self.counted_inventory(&scene.inventory) {
            let tags = self.tags(item);
            let tags =
                if tags.is_empty() { String::new() } else { format!(" ({})", tags.join(", ")) };
            let indent = "  ".repeat(DEEPEST_INDENT.min(item.depth + 1));
            let name = self.indefinite(&item.noun.to_arg(self.world));
            lines.push(format!("{indent}{name}{tags}"));
        }
        let Status { load, max_load, .. } = scene.status;
        lines.push(text!(self, InventoryLoad, load, max_load, scene.player.gold));
        lines.into_iter().map(Line::plain).collect()
    }

    /// Counts together like things in one place, unless they have tags or contents.
    fn counted_inventory(&self, items: &[Carried]) -> Vec<Carried> {
        let mut counted: Vec<Carried> = Vec::new();
        let mut places = BTreeMap::new();
        for (place, item) in items.iter().enumerate() {
            let has_contents = items.get(place + 1).is_some_and(|next| next.depth > item.depth);
            let is_plain =
                self.can_count(&item.noun.article) && !has_contents && self.tags(item).is_empty();
            let first = is_plain
                .then(|| *places.entry((&item.container, &item.name)).or_insert(counted.len()));
            match first
                .and_then(|first| counted.get_mut(first))
                .zip(self.world.directory.find(&item.id))
            {
                Some((first, id)) => {
                    first.noun = NounPhrase::of(
                        self.world,
                        id,
                        first.noun.count.saturating_add(item.noun.count),
                    )
                }
                None => counted.push(item.clone()),
            }
        }
        counted
    }

    fn tags(&self, item: &Carried) -> Vec<String> {
        let flags = [
            (item.readied, Msg::TagReadied),
            (item.worn, Msg::TagWorn),
            (item.lit, Msg::TagLit),
            (item.on_top, Msg::TagOnTop),
        ];
        let applying = flags.into_iter().filter(|&(applies, _)| applies);
        let mut tags: Vec<String> = applying.map(|(_, tag)| self.phrase(tag)).collect();
        if let Some(count) = item.ammo {
            let rounds = Arg::RoundsCalled(item.ammo_type.as_deref().map(Into::into), count);
            tags.push(text!(self, TagRounds, count, rounds));
        }
        tags
    }

    pub fn status(&self, scene: &Scene) -> Vec<Line> {
        let Scene { room, player, status, .. } = scene;
        let weapon = match &status.weapon {
            Some(noun) => noun.to_arg(self.world),
            None => Arg::Phrase(Msg::BareHands),
        };
        let mut lines = vec![
            text!(self, StatusHealth, player.health, player.hardiness, status.condition),
            text!(self, StatusAbilities, status.agility, status.intellect, status.charisma),
            text!(self, StatusArmor, status.armor, status.burden, status.expertise),
            text!(self, StatusWeapon, weapon, status.damage.as_str()),
        ];
        if let Some(parry) = &status.parry {
            lines.push(text!(
                self,
                ParryShown,
                Arg::Thing(Id::PLAYER, 1),
                parry.stance,
                parry.value
            ));
        }
        if let Some(travel) = status.travel {
            lines.push(text!(self, StatusPlace, player.position, room.length, travel));
        }
        if let Some(Pace { power, finesse, perception, metres_per_turn }) = status.pace {
            lines.push(text!(self, StatusPace, power, finesse, perception, metres_per_turn));
        }
        lines.extend(status.surroundings.iter().flat_map(|it| self.surroundings(it)));
        if !status.moves.is_empty() {
            lines.push(text!(self, StatusMoves, status.moves.join(", ").replace('_', " ")));
        }
        let skill = |Skill { name, value }: &Skill| format!("{name} {value}");
        let skills: Vec<String> = status.skills.iter().map(skill).collect();
        lines.push(text!(self, StatusSkills, skills.join(", ")));
        if !status.spells.is_empty() {
            let spell = |it: &SpellAbility| format!("{} {}/{}", it.name, it.current, it.full);
            let spells: Vec<String> = status.spells.iter().map(spell).collect();
            lines.push(text!(self, StatusSpells, spells.join(", ")));
        }
        if status.speed_turns > 0 {
            lines.push(text!(self, StatusSpeed, status.speed_turns));
        }
        lines.into_iter().map(Line::plain).collect()
    }
}
