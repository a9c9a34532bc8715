//! INVENTORY, STATUS, the title page and the list of commands.

use super::line::padded;
use super::{Line, Narrator, Style};
use crate::event::{Arg, ToArg};
use crate::model::{Ap, Coded, Field, Id, Msg, Placement, Spell, Value, Voice};
use crate::rules::{ability_fields, condition_words, moves_of, stance};
use crate::world::Gait;

const PLAYER: Id = Id::PLAYER;

impl Narrator<'_> {
    pub fn title_page(&self) -> Vec<Line> {
        let of = |field| self.world.get(Id::ADVENTURE, field);
        let mut lines = vec![Line::new(Style::Heading, self.world.model.title())];
        lines
            .extend(of(Field::Author).str().map(|author| Line::plain(text!(self, Byline, author))));
        lines
    }

    pub fn introduction(&self) -> Vec<Line> {
        let name = match self.world.get(PLAYER, Field::Name).str() {
            Some("player") | None => self.phrase(Msg::Adventurer),
            Some(name) => name.into(),
        };
        let paragraphs =
            self.world.get(Id::ADVENTURE, Field::Intro).members().filter_map(Value::str);
        let filled = |text: &str| {
            let parts = text.trim_end().split("{player}").flat_map(|part| [name.as_str(), part]);
            parts.skip(1).map(|part| self.afford(part)).collect::<String>()
        };
        paragraphs
            .take_while(|_| !self.is_cut_short())
            .flat_map(|text| [Line::plain(""), Line::plain(filled(text))])
            .collect()
    }

    pub fn inventory(&self) -> Vec<Line> {
        let world = self.world;
        let mut lines = vec![self.phrase(if world.items(PLAYER).is_empty() {
            Msg::InventoryEmpty
        } else {
            Msg::InventoryTitle
        })];
        let mut pending: Vec<(Id, usize)> =
            world.items(PLAYER).iter().rev().map(|&item| (item, 1)).collect();
        while let Some((item, depth)) = pending.pop() {
            let tags = self.tags(item);
            let tags =
                if tags.is_empty() { String::new() } else { format!(" ({})", tags.join(", ")) };
            lines.push(format!(
                "{}{}{tags}",
                "  ".repeat(depth.min(8)),
                self.indefinite(&item.to_arg(world))
            ));
            let shown = world
                .items(item)
                .iter()
                .rev()
                .filter(|&&inner| world.is_exposed(inner) && !world.is_concealed(inner));
            pending.extend(shown.map(|&inner| (inner, depth + 1)));
        }
        let weight = world.load(PLAYER).min(i32::MAX.into()) as i32;
        lines.push(text!(
            self,
            InventoryLoad,
            weight,
            10 * world.int(PLAYER, Field::Hardiness),
            world.int(PLAYER, Field::Gold)
        ));
        lines.into_iter().map(Line::plain).collect()
    }

    fn tags(&self, item: Id) -> Vec<String> {
        let world = self.world;
        let flags = [
            (world.readied(PLAYER) == Some(item), Msg::TagReadied),
            (world.flag(item, Field::Worn), Msg::TagWorn),
            (world.flag(item, Field::Lit), Msg::TagLit),
            (world.placement(item) == Placement::On, Msg::TagOnTop),
        ];
        let mut tags: Vec<String> =
            flags.into_iter().filter(|flag| flag.0).map(|flag| self.phrase(flag.1)).collect();
        if world.uses_ammo(item) {
            let count = world.int(item, Field::AmmoCount);
            tags.push(text!(self, TagRounds, count, Arg::Rounds(item, count)));
        }
        tags
    }

    pub fn status(&self) -> Vec<Line> {
        let world = self.world;
        let of = |field| world.int(PLAYER, field);
        let (weapon, damage) = match world.readied(PLAYER) {
            Some(weapon) => (weapon.to_arg(world), world.get(weapon, Field::Damage)),
            None => (Arg::Phrase(Msg::BareHands), world.get(PLAYER, Field::NaturalDamage)),
        };
        let mut lines = vec![
            text!(
                self,
                StatusHealth,
                world.health(PLAYER),
                of(Field::Hardiness),
                condition_words(world, PLAYER)
            ),
            text!(
                self,
                StatusAbilities,
                world.agility(PLAYER),
                of(Field::Intellect),
                of(Field::Charisma)
            ),
            text!(
                self,
                StatusArmor,
                world.armor(PLAYER),
                world.burden(PLAYER),
                of(Field::Expertise)
            ),
            text!(self, StatusWeapon, weapon, damage.clone()),
        ];
        let features = world.features(PLAYER);
        if features.has_parry {
            lines.push(text!(self, ParryShown, PLAYER, stance(of(Field::Parry)), of(Field::Parry)));
        }
        if features.has_travel_ranges {
            lines.push(text!(
                self,
                StatusPlace,
                world.position(PLAYER),
                world.length_around(PLAYER),
                world.player_travel()
            ));
        }
        if features.has_battlefield {
            let [power, finesse] =
                [Field::Power, Field::Finesse].map(|field| world.athletics(PLAYER, field));
            lines.push(text!(
                self,
                StatusPace,
                power,
                finesse,
                of(Field::Perception),
                world.pace(PLAYER).range(Ap::TURN, Gait::Advance)
            ));
        }
        lines.extend(self.surroundings());
        let moves: Vec<String> =
            moves_of(world, PLAYER).iter().map(|name| name.replace('_', " ")).collect();
        lines.extend((!moves.is_empty()).then(|| text!(self, StatusMoves, moves.join(", "))));
        let skill = |field: Field| Some(format!("{} {}", field.group()?.1, of(field)));
        let skills: Vec<String> =
            Field::in_group(crate::model::Kind::Player, "skills").filter_map(skill).collect();
        lines.push(text!(self, StatusSkills, skills.join(", ")));
        let spell = |&spell: &Spell| {
            let (permanent, current) = ability_fields(spell);
            let left = world.get(PLAYER, current).int().unwrap_or(i32::MAX).min(of(permanent));
            (of(permanent) > 0).then(|| format!("{} {left}/{}", spell.code().name, of(permanent)))
        };
        let spells: Vec<String> = Spell::ALL.iter().filter_map(spell).collect();
        lines.extend((!spells.is_empty()).then(|| text!(self, StatusSpells, spells.join(", "))));
        lines.extend(
            (of(Field::SpeedTurns) > 0).then(|| text!(self, StatusSpeed, of(Field::SpeedTurns))),
        );
        lines.into_iter().map(Line::plain).collect()
    }

    /// Two columns, for lists of commands.
    pub fn columns<'x>(rows: impl Iterator<Item = (&'x str, &'x str)>, style: Style) -> Vec<Line> {
        rows.map(|(usage, purpose)| {
            Line::new(style, format!("  {}  {purpose}", padded(usage, 28)).trim_end())
        })
        .collect()
    }

    /// An author's own template, filled from named values.
    pub fn own_template(&self, template: &str, values: &[(String, Arg)]) -> String {
        self.fill(template, Voice::Plain, |name| {
            values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, arg)| arg)
        })
    }
}
