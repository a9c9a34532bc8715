//! What is near the player: how to name it in a command, and which weapons, armour, lights and medicine to use.

use super::path::Input;
use super::script_index::ScriptIndex;
use crate::model::{Field, Id, Side, key, kinds};
use crate::parser::words_of;
use crate::world::derived::weight;
use crate::world::{World, exits, light, sight, things};

/// Armour that costs more odds than this makes fights longer than it makes them safe.
const BEARABLE_BURDEN: i32 = 25;

/// What the player could name just now, hidden things included.
pub struct Nearby<'a> {
    pub world: &'a World,
    pub monsters: Vec<Id>,
    pub items: Vec<Id>,
}

impl<'a> Nearby<'a> {
    pub fn new(world: &'a World) -> Self {
        let monsters = sight::monsters_in_sight(world);
        let is_lit = light::is_lit(world, world.here());
        let mut items = exits::items_and_doors(world, world.here());
        items.retain(|&item| {
            (is_lit || world.get(item, key::LIGHT)) && !things::is_scenery(world, item)
        });
        for holder in [&items[..], &monsters, &[Id::PLAYER]].concat() {
            items.extend(things::nested(world, holder, |item| things::is_exposed(world, item)));
        }
        Self { world, monsters, items }
    }

    pub fn things(&self) -> impl Iterator<Item = Id> + Clone {
        self.monsters.iter().chain(&self.items).copied()
    }

    pub fn held(&self) -> impl Iterator<Item = Id> + Clone {
        self.items.iter().copied().filter(|&item| self.world.carries(Id::PLAYER, item))
    }

    /// The creature that has an item, in hand or in something carried.
    pub fn owner(&self, item: Id) -> Option<Id> {
        self.world.surroundings(item).find(|&place| self.world.is(place, kinds::CREATURE))
    }

    /// Whether the player has it, or could pick it up.
    pub fn is_at_hand(&self, item: Id) -> bool {
        self.owner(item).map_or(!self.world.get(item, key::FIXED), |who| who == Id::PLAYER)
    }

    /// Fills each `{}` with the name of a thing.
    pub fn input(&self, form: &str, things: &[Id]) -> Input {
        let names = things.iter().map(|&thing| self.name(thing)).chain([String::new()]);
        let text = form.split("{}").zip(names).map(|(words, name)| format!("{words}{name}"));
        Input { text: text.collect(), things: things.into() }
    }

    /// The words to type for a thing. Where two share a name it is the id, since the parser would take the
    /// nearer.
    fn name(&self, thing: Id) -> String {
        let world = self.world;
        let name = world.value(thing, Field::NAME);
        let is_namesake = |other| other != thing && world.value(other, Field::NAME) == name;
        let words = words_of(name.str().unwrap_or_default());
        match words.is_empty()
            || !things::is_concealed(world, thing) && self.things().any(is_namesake)
        {
            true => words_of(world.directory.name(thing)).join(" "),
            false => words.join(" "),
        }
    }

    /// The usable weapons at hand, best first.
    pub fn weapons(&self) -> Vec<Id> {
        let world = self.world;
        let mut weapons = self.items.clone();
        weapons.retain(|&item| {
            world.is(item, kinds::WEAPON) && world.is_loaded(item) && self.is_at_hand(item)
        });
        weapons.sort_by_key(|&weapon| {
            (-self.weapon_value(weapon), world.readied(Id::PLAYER) != Some(weapon))
        });
        weapons
    }

    fn weapon_value(&self, weapon: Id) -> i64 {
        let world = self.world;
        let damage = world.value(weapon, Field::DAMAGE).dice().unwrap_or_default().doubled_mean();
        let odds = 60 + i64::from(world.get(weapon, key::COMPLEXITY).min(50)) / 2;
        // A weapon that can run out, or cannot strike at close quarters, is worth a third as much.
        let needs_distance =
            world.features(Id::PLAYER).has_ranges && world.get(weapon, key::MIN_RANGE) > 1;
        damage * odds / if world.uses_ammo(weapon) || needs_distance { 3 } else { 1 }
    }

    /// Ways to arm the player better, in the order to try them.
    pub fn rearming_inputs(&self) -> Vec<Input> {
        let readied = self.world.readied(Id::PLAYER);
        let better = self.weapons().into_iter().take_while(|&weapon| Some(weapon) != readied);
        better.map(|weapon| self.input("ready {}", &[weapon])).collect()
    }

    pub fn is_good_armour(&self, item: Id) -> bool {
        let burden = self.world.get(item, key::BURDEN);
        self.world.get(item, key::GARMENT_ARMOR) > 0
            && burden - self.world.get(Id::PLAYER, key::EXPERTISE) <= BEARABLE_BURDEN
    }

    pub fn is_medicine(&self, item: Id) -> bool {
        self.world.has(item, Field::HEALS)
            && !self.world.has(item, Field::HARMS)
            && self.world.get(item, key::SERVINGS).int() != Some(0)
    }

    /// Ways to heal. What can run out is kept for bad wounds.
    pub fn healing_inputs(&self) -> Vec<Input> {
        let world = self.world;
        let wounds = world.get(Id::PLAYER, key::WOUNDS);
        let is_bad = 3 * wounds >= world.hardiness(Id::PLAYER);
        let mut healing_inputs = Vec::new();
        for &item in self.items.iter().filter(|&&item| wounds > 0 && self.is_medicine(item)) {
            let is_free =
                world.get(item, key::SERVINGS).int().is_none() || world.get(item, key::FIXED);
            if (is_bad || is_free) && self.owner(item).is_none_or(|who| who == Id::PLAYER) {
                let form = if world.get(item, key::EDIBLE) { "eat {}" } else { "drink {}" };
                healing_inputs.push(self.input(form, &[item]));
            }
        }
        if wounds > 2 && world.get(Id::PLAYER, key::HEAL_ABILITY) > 0 {
            healing_inputs.push(Input::plain("heal"));
        }
        healing_inputs
    }

    /// A command to light a lamp, unless one is lit or there is none.
    pub fn light_input(&self) -> Option<Input> {
        let world = self.world;
        let fuel = |&lamp: &Id| world.get(lamp, key::FUEL).int().unwrap_or(i32::MAX);
        let lamps = self.items.iter().copied().filter(|lamp| {
            world.get(*lamp, key::LIGHT) && fuel(lamp) > 0 && self.is_at_hand(*lamp)
        });
        let is_lit = self.held().any(|item| world.get(item, key::LIT));
        let best = lamps.max_by_key(|lamp| (world.carries(Id::PLAYER, *lamp), fuel(lamp)));
        best.filter(|_| !is_lit).map(|lamp| self.input("light {}", &[lamp]))
    }

    pub fn is_worth_carrying(&self, item: Id, script_index: &ScriptIndex) -> bool {
        script_index.is_needed(self.world, item)
            || self.is_medicine(item)
            || self.is_good_armour(item)
            || self.world.is(item, kinds::WEAPON)
                && self.weapons().iter().take(2).any(|&w| w == item)
    }

    /// A command to drop the heaviest useless item, if a useful one here is too heavy to add to the load.
    pub fn make_room(&self, script_index: &ScriptIndex) -> Option<Input> {
        let world = self.world;
        let weight =
            |item| i64::from(crate::world::things::weight(world, item)) + weight::load(world, item);
        let limit = 10 * i64::from(world.hardiness(Id::PLAYER));
        let spare = limit - weight::load(world, Id::PLAYER);
        self.items.iter().find(|&&item| {
            self.owner(item).is_none_or(|who| who != Id::PLAYER && world.side(who) == Side::Friend)
                && (spare + 1..=limit).contains(&weight(item))
                && !world.get(item, key::FIXED)
                && self.is_worth_carrying(item, script_index)
        })?;
        let is_useless = |&&item: &&Id| {
            let mut whole = things::nested(world, item, |_| true).into_iter().chain([item]);
            !whole.any(|part| self.is_worth_carrying(part, script_index))
        };
        let useless = world.items(Id::PLAYER).iter().filter(is_useless);
        useless.max_by_key(|&&item| weight(item)).map(|&item| self.input("drop {}", &[item]))
    }
}
