//! The buttons that the built-in verbs give.

use super::plain;
use crate::limits;
use crate::model::exit::{DIRECTIONS, direction};
use crate::model::{
    Coded, Feature, Field, Id, Placement, Side, SpellTarget, Value, Verb, head_of, key, kinds,
};
use crate::parser::{Parser, offers, words_of};
use crate::rules::{moves_of, spells};
use crate::text::capitalised;
use crate::view::{Button, Buttons, Menu, NounPhrase, Scene};
use crate::world::{World, exits, light, things};

/// The ends and the middle of what PARRY takes.
const PARRIES: [(&str, i32); 3] = [("All attack", 0), ("Even parry", 50), ("All defence", 100)];

pub struct Stock<'a> {
    world: &'a World,
    scene: &'a Scene,
    parser: &'a Parser<'a>,
    people: Vec<Named>,
    things: Vec<Named>,
    scenery: Vec<Named>,
    carried: Vec<Named>,
    is_format_2: bool,
}

struct Named {
    id: Id,
    label: String,
    words: String,
}

impl Named {
    /// A button that types a verb and then its name.
    fn button(&self, label: &str, verb: &str) -> Button {
        Button::new(label, format!("{verb} {}", self.words))
    }
}

impl<'a> Stock<'a> {
    pub fn new(world: &'a World, scene: &'a Scene, parser: &'a Parser<'a>) -> Self {
        let named = |things: Vec<(&String, &NounPhrase)>| {
            let name = |(id, noun): (&String, &NounPhrase)| {
                let id = world.directory.find(id)?;
                let count = if noun.count > 1 { format!("{} ", noun.count) } else { String::new() };
                Some(Named { id, label: count + &plain(&noun.words), words: parser.words_for(id) })
            };
            things.into_iter().take(limits::BUTTONS.most).filter_map(name).collect()
        };
        Self {
            world,
            scene,
            parser,
            people: named(scene.combatants.iter().map(|it| (&it.id, &it.noun)).collect()),
            things: named(scene.things.iter().map(|it| (&it.id, &it.noun)).collect()),
            scenery: scenery(world, parser),
            carried: named(scene.inventory.iter().map(|it| (&it.id, &it.noun)).collect()),
            is_format_2: world.model.format >= Verb::Talk.since(),
        }
    }

    pub fn all(&self) -> Buttons {
        Buttons {
            answers: Vec::new(),
            fight: self.fight(),
            exits: self.exits(),
            people: self.menus(&self.people, Self::for_monster),
            things: self.menus(&self.things, Self::for_item),
            scenery: self.menus(&self.scenery, Self::for_item),
            carried: self.menus(&self.carried, Self::for_item),
            general: self.general(),
        }
    }

    /// Things that the same words name share one menu.
    fn menus(&self, things: &[Named], buttons: fn(&Self, &Named) -> Vec<Button>) -> Vec<Menu> {
        let mut menus = Vec::new();
        for (place, thing) in things.iter().enumerate() {
            let is_alike = |other: &&Named| other.words == thing.words;
            if things[..place].iter().any(|other| is_alike(&other)) {
                continue;
            }
            let count = things.iter().filter(is_alike).count();
            let mut buttons = buttons(self, thing);
            buttons.truncate(limits::BUTTONS.most);
            menus.push(Menu {
                id: self.world.directory.name(thing.id).into(),
                label: if count > 1 {
                    format!("{} ×{count}", thing.label)
                } else {
                    thing.label.clone()
                },
                words: thing.words.clone(),
                buttons,
            });
        }
        menus
    }

    fn is_fighting(&self) -> bool {
        self.world.is_opposed(Id::PLAYER)
    }

    fn is_enemy(&self, who: &Named) -> bool {
        self.world.side(who.id) == Side::Enemy
    }

    fn exits(&self) -> Vec<Button> {
        let walk = |name: &str| {
            let words = words_of(name).join(" ");
            match direction(name) {
                _ if self.is_fighting() && !self.scene.room.dark => {
                    Button::new(format!("Flee {}", plain(name)), format!("flee {words}"))
                }
                Some(_) => Button::new(capitalised(&words), words),
                None => Button::new(capitalised(&plain(name)), format!("go {words}")),
            }
        };
        match self.scene.room.dark {
            // The player must guess, as when typing.
            true => DIRECTIONS.iter().map(|(name, _)| walk(name)).collect(),
            false => self.scene.exits.iter().map(|exit| walk(&exit.name)).collect(),
        }
    }

    /// For the enemy that was last named, or else the nearest.
    fn fight(&self) -> Vec<Button> {
        let world = self.world;
        let last_named = world.get(Id::PLAYER, key::HIM);
        let enemies = self.people.iter().filter(|who| self.is_enemy(who));
        let order = |who: &&Named| (Some(who.id) != last_named, world.distance(Id::PLAYER, who.id));
        let Some(enemy) = enemies.min_by_key(order) else { return Vec::new() };
        let mut buttons = self.against(enemy);
        buttons[0].label += &format!(" {}", enemy.label);
        if self.scene.battlefield.is_some() {
            buttons.extend([Button::new("Turn round", "turn"), Button::new("Defend", "defend")]);
        }
        buttons.push(Button::new("Wait", "wait"));
        buttons
    }

    fn against(&self, enemy: &Named) -> Vec<Button> {
        let mut buttons = vec![enemy.button("Attack", "attack")];
        if self.scene.battlefield.is_some() {
            buttons.extend([enemy.button("Strike", "strike"), enemy.button("Advance", "advance")]);
        } else if self.scene.floor.is_some() {
            buttons.push(enemy.button("Approach", "approach"));
        }
        buttons.extend(self.scene.floor.as_ref().map(|_| enemy.button("Retreat", "retreat")));
        let moves = moves_of(self.world, Id::PLAYER).into_iter();
        buttons.extend(moves.map(|name| enemy.button(&capitalised(&plain(&name)), &name)));
        let spells = self.spells(|target| target == Some(SpellTarget::Enemy));
        buttons.extend(spells.map(|(label, cast)| enemy.button(&label, &format!("{cast} at"))));
        buttons
    }

    /// The label and the command of each spell that the player knows, and whose target fits.
    fn spells(
        &self,
        fits: impl Fn(Option<SpellTarget>) -> bool,
    ) -> impl Iterator<Item = (String, String)> {
        let world = self.world;
        let known = world.model.spells.iter().filter(move |spell| {
            spells::ability::full(world, Id::PLAYER, spell) > 0
                && fits(world.get(spell.record, key::SPELL_TARGET))
        });
        known.map(move |spell| {
            let name = spells::name_of(world, spell);
            (format!("Cast {}", plain(name)), format!("cast {}", words_of(name).join(" ")))
        })
    }

    fn for_monster(&self, who: &Named) -> Vec<Button> {
        let examine = who.button("Examine", "examine");
        if self.is_enemy(who) {
            return [self.against(who), vec![examine]].concat();
        }
        let mut buttons = vec![examine];
        buttons.extend(self.parser.is_verb("talk").then(|| who.button("Talk to", "talk to")));
        if self.world.side(who.id) == Side::Friend {
            let spells = self.spells(|target| target == Some(SpellTarget::Ally));
            buttons.extend(spells.map(|(label, cast)| who.button(&label, &format!("{cast} on"))));
        }
        buttons.extend(self.approach(who));
        buttons.push(who.button("Attack", "attack"));
        buttons
    }

    /// Only a fight keeps the player from walking up to things unasked.
    fn approach(&self, thing: &Named) -> Option<Button> {
        let is_far = self.scene.floor.is_some() && self.world.distance(Id::PLAYER, thing.id) > 0;
        (is_far && self.is_fighting()).then(|| thing.button("Approach", "approach"))
    }

    fn for_item(&self, item: &Named) -> Vec<Button> {
        let (world, id) = (self.world, item.id);
        let is_held = world.get(id, key::LOCATION) == Some(Id::PLAYER);
        let is_worn = world.get(id, key::WORN);
        let is_lit = world.get(id, key::LIT);
        let is_seat = things::seat(world).is_some_and(|(seat, _)| seat == id);
        let open = world.get(id, key::OPEN);
        let switched_on = world.get(id, key::SWITCHED_ON).filter(|_| self.is_format_2);
        let can_be_readied = world.is(id, kinds::WEAPON) && world.readied(Id::PLAYER) != Some(id);
        let verbs = [
            (true, "Examine", "examine"),
            (!is_held && !world.get(id, key::FIXED), "Take", "get"),
            (world.has(id, Field::WRITING) || world.has(id, Field::EFFECTS), "Read", "read"),
            (open == Some(false), "Open", "open"),
            (open == Some(true), "Close", "close"),
            (open == Some(false) && world.has(id, Field::STRENGTH), "Smash", "smash"),
            (can_be_readied, "Ready", "ready"),
            (world.has(id, Field::WEAR) && !is_worn, "Wear", "wear"),
            (is_worn, "Take off", "remove"),
            (world.get(id, key::EDIBLE), "Eat", "eat"),
            (world.get(id, key::DRINKABLE), "Drink", "drink"),
            (world.get(id, key::LIGHT) && !is_lit, "Light", "light"),
            (is_lit, "Put out", "extinguish"),
            (switched_on == Some(false), "Turn on", "turn on"),
            (switched_on == Some(true), "Turn off", "turn off"),
            (world.has(id, Field::CAPTIVE), "Free", "free"),
            (self.is_format_2 && world.get(id, key::ENTERABLE) && !is_seat, "Enter", "enter"),
            (is_seat, "Get out", "get out of"),
            (is_held, "Drop", "drop"),
        ];
        let verbs = verbs.into_iter().filter(|(fits, ..)| *fits);
        let mut buttons: Vec<_> = verbs.map(|(_, label, verb)| item.button(label, verb)).collect();
        if world.carries(Id::PLAYER, id) {
            buttons.extend(self.places_for(item));
        } else {
            buttons.extend(self.approach(item));
        }
        buttons
    }

    /// Every person and every open container is offered, so that the right one does not stand out.
    fn places_for(&self, item: &Named) -> Vec<Button> {
        let to = |label: &str, verb: &str, way: &str, other: &Named| {
            let command = format!("{verb} {} {way} {}", item.words, other.words);
            Button::new(format!("{label} {way} {}", other.label), command)
        };
        let people = self.people.iter().filter(|who| !self.is_enemy(who));
        let mut buttons: Vec<_> = people.map(|who| to("Give", "give", "to", who)).collect();
        let others = [&self.things, &self.scenery, &self.carried].into_iter().flatten();
        for other in others.filter(|other| other.id != item.id) {
            let is_open = |way: &Placement| match way {
                Placement::In => !things::is_shut(self.world, other.id),
                _ => *way == Placement::On,
            };
            let ways = self.world.get(other.id, key::CONTAINER).members().filter_map(Placement::of);
            buttons
                .extend(ways.filter(is_open).map(|way| to("Put", "put", way.code().name, other)));
        }
        buttons
    }

    fn general(&self) -> Vec<Button> {
        let world = self.world;
        let has = |feature| self.is_format_2 && offers(world, feature);
        let has_hints = world.directory.names_of(kinds::HINT).next().is_some();
        let commands = [
            (true, "Look"),
            (true, "Wait"),
            (true, "Undo"),
            (true, "Inventory"),
            (true, "Status"),
            (has(Feature::Score), "Score"),
            (has(Feature::Quests), "Journal"),
            (has_hints, "Hints"),
            (true, "Help"),
        ];
        let commands = commands.into_iter().filter(|(fits, _)| *fits);
        let mut buttons: Vec<_> =
            commands.map(|(_, label)| Button::new(label, label.to_lowercase())).collect();
        let spells = self.spells(|target| target != Some(SpellTarget::Enemy));
        buttons.extend(spells.map(|(label, cast)| Button::new(label, cast)));
        if self.is_fighting() && self.scene.status.parry.is_some() {
            buttons
                .extend(PARRIES.map(|(label, parry)| Button::new(label, format!("parry {parry}"))));
        }
        if self.is_fighting() && self.scene.room.dark {
            buttons.insert(0, Button::new("Flee", "flee"));
        }
        buttons
    }
}

/// The unlisted things that the room's description names, in its order. What is embedded or hidden is the player's to find.
fn scenery(world: &World, parser: &Parser<'_>) -> Vec<Named> {
    let room = world.here();
    let description = world.get(Id::PLAYER, key::ROOM_TEXT).or(world.get(room, key::DESCRIPTION));
    let description = description.filter(|_| light::is_lit(world, room));
    let described = description.map(|text| words_of(text)).unwrap_or_default();
    let mention = |id: Id| {
        let synonyms = world.get(id, key::SYNONYMS).members().filter_map(Value::str);
        let names = [world.text(id, key::NAME)].into_iter().chain(synonyms);
        let nouns = names.filter_map(|name| words_of(head_of(name)).pop());
        nouns.filter_map(|noun| described.iter().position(|word| *word == noun)).min()
    };
    let unlisted = exits::items_and_doors(world, room).into_iter();
    let unlisted =
        unlisted.filter(|&id| !world.get(id, key::LISTED) && !things::is_concealed(world, id));
    let mut mentioned: Vec<_> = unlisted.filter_map(|id| Some((mention(id)?, id))).collect();
    mentioned.sort();
    let named = |(_, id)| Named {
        id,
        label: plain(world.text(id, key::NAME)),
        words: parser.words_for(id),
    };
    mentioned.into_iter().take(limits::BUTTONS.most).map(named).collect()
}
