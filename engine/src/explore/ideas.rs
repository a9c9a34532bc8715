//! What might be worth typing in a room: what the rules reward, and what scripts listen for.

use std::collections::BTreeSet;

use super::clues::{Clues, HandlerInfo, Mentions, Relevance};
use super::kit::Scene;
use super::trail::Order;
use super::travel::way_order;
use crate::dice::Stream;
use crate::model::exit::{DIRECTIONS, Destination};
use crate::model::{Coded, Field, Id, Placement, Side, Spell, Value, kinds};
use crate::parser::{Gap, Part, Rule, words_of};
use crate::rules::{Hook, Verb, ability_fields};
use crate::world::World;

/// Beyond this many ways to fill a command's blanks, a sample is taken.
const MOST_FILLINGS: usize = 150;

const ON_AN_ITEM: [(Verb, &str); 16] = [
    (Verb::Examine, "examine {}"),
    (Verb::Read, "read {}"),
    (Verb::Open, "open {}"),
    (Verb::Free, "free {}"),
    (Verb::Get, "get {}"),
    (Verb::Wear, "wear {}"),
    (Verb::Use, "use {}"),
    (Verb::Light, "light {}"),
    (Verb::Ready, "ready {}"),
    (Verb::Eat, "eat {}"),
    (Verb::Drink, "drink {}"),
    (Verb::Attack, "smash {}"),
    (Verb::Close, "close {}"),
    (Verb::Remove, "remove {}"),
    (Verb::Extinguish, "extinguish {}"),
    (Verb::Approach, "approach {}"),
];

pub struct Idea {
    pub order: Order,
    pub relevance: Relevance,
}

/// How many kinds of command the explorer tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Takes only what it may need.
    Frugal,
    /// Takes whatever it can.
    Greedy,
    /// Also lists what nothing listens for.
    Idle,
}

/// A word, or a thing, for one blank of a command.
#[derive(Clone)]
struct Filler {
    /// `{}` for a thing.
    text: String,
    thing: Option<Id>,
    /// Whether the handler itself names it.
    is_named: bool,
}

pub struct Ideas<'a> {
    scene: &'a Scene<'a>,
    clues: &'a Clues,
    breadth: Breadth,
    /// What `state` holds just now, such as a password that was rolled.
    in_state: Mentions,
    dice: &'a mut Stream,
    list: Vec<Idea>,
}

impl<'a> Ideas<'a> {
    pub fn list(
        scene: &'a Scene<'a>,
        clues: &'a Clues,
        state: &Value,
        breadth: Breadth,
        dice: &'a mut Stream,
    ) -> Vec<Idea> {
        let mut in_state = Mentions::default();
        in_state.read_value(state);
        let mut ideas = Self { scene, clues, breadth, in_state, dice, list: Vec::new() };
        let asked = scene.world.get(Id::PLAYER, Field::Asked);
        if asked.is_nil() {
            scene.items.iter().for_each(|&item| ideas.for_item(item));
            scene.monsters.iter().for_each(|&monster| ideas.for_monster(monster));
            scene.held().for_each(|item| ideas.for_possession(item));
            ideas.for_the_room();
            clues.commands.iter().for_each(|rule| ideas.for_command(rule));
        } else {
            ideas.for_question(asked);
        }
        ideas.list
    }

    fn add(&mut self, relevance: Relevance, form: &str, things: &[Id]) {
        if relevance > Relevance::Unheard || self.breadth == Breadth::Idle {
            self.list.push(Idea { order: self.scene.order(form, things), relevance });
        }
    }

    /// Adds an action that is sure to do something if `is_useful`, and otherwise is up to scripts.
    fn act(&mut self, verb: Verb, form: &str, things: &[Id], is_useful: bool) {
        let world = self.scene.world;
        let relevance =
            self.clues.relevance(world, &self.clues.handlers_for_verb(world, verb, things), things);
        self.add(if is_useful { Relevance::Sure } else { relevance }, form, things);
    }

    fn for_item(&mut self, item: Id) {
        let scene = self.scene;
        let world = self.scene.world;
        let has = |field| world.has(item, field);
        let owner = scene.owner(item);
        let is_wanted =
            || self.breadth != Breadth::Frugal || scene.is_worth_carrying(item, self.clues);
        let is_wanted = owner != Some(Id::PLAYER) && !world.flag(item, Field::Fixed) && is_wanted();
        if let Some(owner) = owner.filter(|&owner| owner != Id::PLAYER) {
            let may_give = is_wanted && world.side(owner) == Side::Friend;
            let is_in_use =
                world.readied(owner) == Some(item) && !self.clues.is_needed(world, item);
            return self.act(
                Verb::Request,
                "request {} from {}",
                &[item, owner],
                may_give && !is_in_use,
            );
        }
        let is_described =
            !self.clues.handlers_for(world, &[Hook::Describe, Hook::Sight], &[item]).is_empty();
        for (verb, form) in ON_AN_ITEM {
            let is_useful = match verb {
                Verb::Examine => {
                    world.is_concealed(item)
                        || has(Field::Container) && !world.flag(item, Field::Searched)
                        || is_described && owner.is_none()
                }
                Verb::Open => world.is_shut(item),
                Verb::Free => has(Field::Captive),
                Verb::Get => is_wanted || has(Field::Disguises),
                Verb::Wear => {
                    let is_fitting = scene.is_good_armour(item)
                        || has(Field::Wear) && self.clues.is_needed(world, item);
                    is_fitting && !world.flag(item, Field::Worn)
                }
                Verb::Attack => has(Field::Strength) && world.is_shut(item),
                Verb::Light => {
                    world.flag(item, Field::Light) && !world.flag(item, Field::Lit) && {
                        world.flag(item, Field::Fixed) || self.clues.anywhere.names(world, item)
                    }
                }
                _ => false,
            };
            self.act(verb, form, &[item], is_useful);
        }
    }

    fn for_monster(&mut self, monster: Id) {
        let world = self.scene.world;
        let clues = self.clues;
        let is_described = !clues.handlers_for(world, &[Hook::Describe], &[monster]).is_empty();
        self.act(Verb::Examine, "examine {}", &[monster], is_described);
        self.act(Verb::Smile, "smile at {}", &[monster], false);
        let sums = self.numbers(&clues.handlers_for_verb(world, Verb::Give, &[monster]));
        self.speak(Verb::Give, ("give ", " to {}"), &[monster], sums);
        if world.side(monster) == Side::Enemy {
            return;
        }
        let phrases = self.phrases(&clues.handlers_for_verb(world, Verb::Say, &[monster]));
        self.speak(Verb::Say, ("say ", " to {}"), &[monster], phrases);
        let belongings = world.nested(monster, |_| true);
        let is_in_the_way = world.side(monster) == Side::Neutral
            && belongings.into_iter().any(|item| clues.is_needed(world, item))
            || self
                .scene
                .items
                .iter()
                .any(|&bonds| world.link(bonds, Field::Guard) == Some(monster));
        let blows = [Hook::Death, Hook::BeforeDeath, Hook::Wounded, Hook::Hit];
        let is_mourned =
            clues.relevance(world, &clues.handlers_for(world, &blows, &[monster]), &[monster]);
        self.act(
            Verb::Attack,
            "attack {}",
            &[monster],
            is_in_the_way || is_mourned == Relevance::Sure,
        );
    }

    fn for_possession(&mut self, item: Id) {
        let world = self.scene.world;
        let clues = self.clues;
        self.act(Verb::Drop, "drop {}", &[item], clues.are_linked(world, item, world.here()));
        for other in self.scene.things().filter(|&other| other != item) {
            let pair = [item, other];
            let is_linked = clues.are_linked(world, item, other);
            self.act(Verb::Use, "use {} on {}", &pair, false);
            if world.is(other, kinds::MONSTER) {
                self.act(Verb::Give, "give {} to {}", &pair, is_linked);
                continue;
            }
            let ways = world.get(other, Field::Container);
            for way in ways.members().filter_map(Placement::of) {
                let form = format!("put {{}} {} {{}}", way.code().name);
                self.act(Verb::Put, &form, &pair, is_linked);
            }
            if ways.is_nil() && is_linked {
                self.act(Verb::Put, "put {} in {}", &pair, false);
                self.act(Verb::Put, "put {} on {}", &pair, false);
            }
        }
    }

    fn for_the_room(&mut self) {
        let world = self.scene.world;
        let clues = self.clues;
        let exits = world.known_exits(world.here());
        for exit in &exits {
            let order = way_order(world, &exit.name);
            let is_plain = matches!(exit.to, Destination::Room(_));
            self.act(Verb::Go, &order.text, &[], !is_plain || world.is_opposed(Id::PLAYER));
        }
        for (way, _) in DIRECTIONS.iter().filter(|way| exits.iter().all(|own| *own.name != way.0)) {
            let handlers = clues.handlers_for_verb(world, Verb::Go, &[]);
            let is_named = handlers.iter().any(|handler| handler.mentions.phrases.contains(*way));
            let relevance = if is_named { Relevance::Sure } else { Relevance::Heard };
            self.add(if handlers.is_empty() { Relevance::Unheard } else { relevance }, way, &[]);
        }
        let phrases = self.phrases(&clues.handlers_for_verb(world, Verb::Say, &[]));
        self.speak(Verb::Say, ("say ", ""), &[], phrases);
        self.act(Verb::Smile, "smile", &[], false);
        let is_timed = !world.progress.timers.is_empty()
            || !clues.handlers_for(world, &[Hook::Turn], &[]).is_empty();
        self.act(Verb::Wait, "wait", &[], is_timed);
        let is_scripted = !clues.handlers_for(world, &[Hook::Power], &[]).is_empty();
        for spell in known_spells(world) {
            self.act(Verb::Cast, spell.code().name, &[], is_scripted && spell == Spell::Power);
        }
    }

    /// Adds an action once for each of some words, which go between the two parts of its form.
    fn speak(&mut self, verb: Verb, form: (&str, &str), things: &[Id], words: Vec<Filler>) {
        if self.clues.handlers_for_verb(self.scene.world, verb, things).is_empty() {
            return;
        }
        for word in words {
            let relevance = if word.is_named { Relevance::Sure } else { Relevance::Heard };
            self.add(relevance, &format!("{}{}{}", form.0, word.text, form.1), things);
        }
    }

    fn for_command(&mut self, rule: &Rule) {
        let world = self.scene.world;
        let handlers = self.clues.handlers_for_command(rule);
        let blanks: Vec<Vec<Filler>> =
            rule.gaps().map(|gap| self.fillers(gap, &handlers)).collect();
        let named = |blank: &Vec<Filler>| blank.iter().filter(|it| it.is_named).cloned().collect();
        for blanks in [blanks.iter().map(named).collect(), blanks] {
            let count = blanks.iter().fold(1, |count: usize, all| count.saturating_mul(all.len()));
            for place in 0..count.min(MOST_FILLINGS) {
                let mut number = if count > MOST_FILLINGS { self.dice.index(count) } else { place };
                let mut chosen = Vec::new();
                for blank in &blanks {
                    chosen.push(&blank[number % blank.len()]);
                    number /= blank.len();
                }
                let things: Vec<Id> = chosen.iter().filter_map(|filler| filler.thing).collect();
                let relevance = match self.clues.relevance(world, &handlers, &things) {
                    _ if chosen.iter().all(|filler| filler.is_named) => Relevance::Sure,
                    _ if things.len() < chosen.len() => Relevance::Heard,
                    relevance => relevance,
                };
                let mut fillers = chosen.iter();
                let words = rule.parts.iter().filter_map(|part| match part {
                    Part::Words(words) => words.first().map(String::as_str),
                    Part::Gap(_) => fillers.next().map(|filler| filler.text.as_str()),
                });
                self.add(relevance, &words.collect::<Vec<_>>().join(" "), &things);
            }
        }
    }

    fn for_question(&mut self, asked: &Value) {
        let handlers =
            self.clues.handlers_for_own_event(asked.at("event").str().unwrap_or_default());
        let choices = (1..).zip(asked.at("choices").members().filter_map(Value::str));
        let typed = |(number, choice): (usize, &str)| match words_of(choice).join(" ") {
            words if words.is_empty() => number.to_string(),
            words => words,
        };
        let mut answers: Vec<_> = choices.map(|choice| word(typed(choice), true)).collect();
        if answers.is_empty() {
            answers = [self.phrases(&handlers), self.numbers(&handlers)].concat();
        }
        for answer in answers {
            self.add(
                if answer.is_named { Relevance::Sure } else { Relevance::Heard },
                &answer.text,
                &[],
            );
        }
    }

    fn fillers(&self, gap: Gap, handlers: &[&HandlerInfo]) -> Vec<Filler> {
        let scene = self.scene;
        let world = self.scene.world;
        let things: Vec<Id> = match gap {
            Gap::Number => return self.numbers(handlers),
            Gap::Text => return self.phrases(handlers),
            Gap::Exit => {
                let exits = world.known_exits(world.here()).into_iter();
                return exits.map(|exit| word(words_of(&exit.name).join(" "), true)).collect();
            }
            Gap::Held => scene.held().collect(),
            Gap::Item => scene.items.clone(),
            Gap::Monster => scene.monsters.clone(),
            _ => scene.things().collect(),
        };
        let is_named = |id| handlers.iter().any(|handler| handler.mentions.names(world, id));
        let filler = |id| Filler { text: "{}".into(), thing: Some(id), is_named: is_named(id) };
        things.into_iter().map(filler).collect()
    }

    fn phrases(&self, handlers: &[&HandlerInfo]) -> Vec<Filler> {
        self.words(handlers, |mentions| &mentions.phrases, "hello")
    }

    fn numbers(&self, handlers: &[&HandlerInfo]) -> Vec<Filler> {
        self.words(handlers, |mentions| &mentions.numbers, "1")
    }

    /// `any` is there so that a handler which names no word is still heard from.
    fn words(
        &self,
        handlers: &[&HandlerInfo],
        of: fn(&Mentions) -> &BTreeSet<String>,
        any: &str,
    ) -> Vec<Filler> {
        if handlers.is_empty() && self.scene.world.get(Id::PLAYER, Field::Asked).is_nil() {
            return Vec::new();
        }
        let named: BTreeSet<&String> =
            handlers.iter().flat_map(|handler| of(&handler.mentions)).collect();
        let all = of(&self.clues.anywhere).union(of(&self.in_state));
        let words = all.map(|text| word(text.clone(), named.contains(text)));
        words.chain([word(any.into(), true)]).collect()
    }
}

/// The spells that the player has any ability in.
pub fn known_spells(world: &World) -> impl Iterator<Item = Spell> {
    Spell::ALL.iter().copied().filter(|&spell| world.int(Id::PLAYER, ability_fields(spell).0) > 0)
}

fn word(text: String, is_named: bool) -> Filler {
    Filler { text, thing: None, is_named }
}
