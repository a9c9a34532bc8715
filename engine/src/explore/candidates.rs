//! The commands worth trying in a room: those that the rules reward, and those that scripts handle.

use std::collections::BTreeSet;

use super::nearby::Nearby;
use super::path::Input;
use super::script_index::{HandlerInfo, Mentions, Relevance, ScriptIndex};
use super::travel::exit_input;
use crate::dice::Stream;
use crate::model::exit::{DIRECTIONS, Destination};
use crate::model::{Coded, Field, Id, Placement, Side, Spell, SpellEffect, Value, key, kinds};
use crate::parser::{Part, Rule, Slot, built_in_rules, words_of};
use crate::rules::{Hook, Verb, spells};
use crate::world::{World, exits, things};

/// Beyond this many ways to fill a command's blanks, a sample is taken.
const MOST_COMBINATIONS: usize = 150;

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

pub struct Candidate {
    pub input: Input,
    pub relevance: Relevance,
}

/// How many kinds of command the explorer tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// Takes only what it may need.
    Needed,
    /// Takes whatever it can.
    AllItems,
    /// Also lists commands that no script handles.
    Everything,
}

/// A word, or a thing, for one blank of a command.
#[derive(Clone)]
struct Argument {
    /// `{}` for a thing.
    text: String,
    thing: Option<Id>,
    /// Whether the handler itself names it.
    is_named: bool,
}

pub struct Candidates<'a> {
    nearby: &'a Nearby<'a>,
    script_index: &'a ScriptIndex,
    breadth: Breadth,
    /// What `state` holds just now, such as a password that was rolled.
    in_state: Mentions,
    dice: &'a mut Stream,
    list: Vec<Candidate>,
}

impl<'a> Candidates<'a> {
    pub fn list(
        nearby: &'a Nearby<'a>,
        script_index: &'a ScriptIndex,
        state: &Value,
        breadth: Breadth,
        dice: &'a mut Stream,
    ) -> Vec<Candidate> {
        let mut in_state = Mentions::default();
        in_state.read_value(state);
        let mut candidates =
            Self { nearby, script_index, breadth, in_state, dice, list: Vec::new() };
        let asked = nearby.world.get(Id::PLAYER, key::ASKED);
        if asked.is_nil() {
            nearby.items.iter().for_each(|&item| candidates.for_item(item));
            nearby.monsters.iter().for_each(|&monster| candidates.for_monster(monster));
            nearby.held().for_each(|item| candidates.for_possession(item));
            candidates.for_the_room();
            script_index.commands.iter().for_each(|rule| {
                candidates.for_rule(rule, &script_index.handlers_for_command(rule))
            });
            script_index.story_rules.iter().for_each(|rule| candidates.for_story_verb(rule));
            candidates.for_story_things();
        } else {
            candidates.for_question(asked);
        }
        candidates.list
    }

    fn add(&mut self, relevance: Relevance, form: &str, things: &[Id]) {
        if relevance > Relevance::Unhandled || self.breadth == Breadth::Everything {
            self.list.push(Candidate { input: self.nearby.input(form, things), relevance });
        }
    }

    /// Adds an action that is sure to do something if `is_useful`, and otherwise is up to scripts.
    fn act(&mut self, verb: Verb, form: &str, things: &[Id], is_useful: bool) {
        let world = self.nearby.world;
        let relevance = self.script_index.relevance(
            world,
            &self.script_index.handlers_for_verb(world, verb, things),
            things,
        );
        self.add(if is_useful { Relevance::Certain } else { relevance }, form, things);
    }

    fn for_item(&mut self, item: Id) {
        let nearby = self.nearby;
        let world = self.nearby.world;
        let has = |field| world.has(item, field);
        let owner = nearby.owner(item);
        let is_wanted =
            || self.breadth != Breadth::Needed || nearby.is_worth_carrying(item, self.script_index);
        let is_wanted = owner != Some(Id::PLAYER) && !world.get(item, key::FIXED) && is_wanted();
        if let Some(owner) = owner.filter(|&owner| owner != Id::PLAYER) {
            let may_give = is_wanted && world.side(owner) == Side::Friend;
            let is_in_use =
                world.readied(owner) == Some(item) && !self.script_index.is_needed(world, item);
            return self.act(
                Verb::Request,
                "request {} from {}",
                &[item, owner],
                may_give && !is_in_use,
            );
        }
        let is_described = !self
            .script_index
            .handlers_for(world, &[Hook::Describe, Hook::Sight], &[item])
            .is_empty();
        for (verb, form) in ON_AN_ITEM {
            let is_useful = match verb {
                Verb::Examine => {
                    things::is_concealed(world, item)
                        || has(Field::CONTAINER) && !world.get(item, key::SEARCHED)
                        || is_described && owner.is_none()
                }
                Verb::Open => things::is_shut(world, item),
                Verb::Free => has(Field::CAPTIVE),
                Verb::Get => is_wanted || has(Field::DISGUISES),
                Verb::Wear => {
                    let is_fitting = nearby.is_good_armour(item)
                        || has(Field::WEAR) && self.script_index.is_needed(world, item);
                    is_fitting && !world.get(item, key::WORN)
                }
                Verb::Attack => has(Field::STRENGTH) && things::is_shut(world, item),
                Verb::Light => {
                    world.get(item, key::LIGHT) && !world.get(item, key::LIT) && {
                        world.get(item, key::FIXED) || self.script_index.anywhere.names(world, item)
                    }
                }
                _ => false,
            };
            // From format 2, SMASH is a verb of its own.
            let form = if verb == Verb::Attack && world.model.format >= Verb::Break.since() {
                "attack {}"
            } else {
                form
            };
            self.act(verb, form, &[item], is_useful);
        }
    }

    fn for_monster(&mut self, monster: Id) {
        let world = self.nearby.world;
        let script_index = self.script_index;
        let is_described =
            !script_index.handlers_for(world, &[Hook::Describe], &[monster]).is_empty();
        self.act(Verb::Examine, "examine {}", &[monster], is_described);
        self.act(Verb::Smile, "smile at {}", &[monster], false);
        let sums = self.numbers(&script_index.handlers_for_verb(world, Verb::Give, &[monster]));
        self.act_with_each_word(Verb::Give, ("give ", " to {}"), &[monster], sums);
        if world.side(monster) == Side::Enemy {
            return;
        }
        let phrases = self.phrases(&script_index.handlers_for_verb(world, Verb::Say, &[monster]));
        self.act_with_each_word(Verb::Say, ("say ", " to {}"), &[monster], phrases);
        let belongings = things::nested(world, monster, |_| true);
        let is_in_the_way = world.side(monster) == Side::Neutral
            && belongings.into_iter().any(|item| script_index.is_needed(world, item))
            || self.nearby.items.iter().any(|&bonds| world.get(bonds, key::GUARD) == Some(monster));
        let blows = [Hook::Death, Hook::BeforeDeath, Hook::Wounded, Hook::Hit];
        let on_harm = script_index.relevance(
            world,
            &script_index.handlers_for(world, &blows, &[monster]),
            &[monster],
        );
        self.act(
            Verb::Attack,
            "attack {}",
            &[monster],
            is_in_the_way || on_harm == Relevance::Certain,
        );
    }

    fn for_possession(&mut self, item: Id) {
        let world = self.nearby.world;
        let script_index = self.script_index;
        self.act(
            Verb::Drop,
            "drop {}",
            &[item],
            script_index.are_linked(world, item, world.here()),
        );
        for other in self.nearby.things().filter(|&other| other != item) {
            let pair = [item, other];
            let is_linked = script_index.are_linked(world, item, other);
            self.act(Verb::Use, "use {} on {}", &pair, false);
            if world.is(other, kinds::MONSTER) {
                self.act(Verb::Give, "give {} to {}", &pair, is_linked);
                continue;
            }
            let ways = world.get(other, key::CONTAINER);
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
        let world = self.nearby.world;
        let script_index = self.script_index;
        let exits = exits::known(world, world.here());
        for exit in &exits {
            let input = exit_input(world, &exit.name);
            let is_plain = matches!(exit.to, Destination::Room(_));
            self.act(Verb::Go, &input.text, &[], !is_plain || world.is_opposed(Id::PLAYER));
        }
        for (way, _) in DIRECTIONS.iter().filter(|way| exits.iter().all(|own| *own.name != way.0)) {
            let handlers = script_index.handlers_for_verb(world, Verb::Go, &[]);
            let is_named = handlers.iter().any(|handler| handler.mentions.phrases.contains(*way));
            let relevance = if is_named { Relevance::Certain } else { Relevance::Possible };
            self.add(if handlers.is_empty() { Relevance::Unhandled } else { relevance }, way, &[]);
        }
        let phrases = self.phrases(&script_index.handlers_for_verb(world, Verb::Say, &[]));
        self.act_with_each_word(Verb::Say, ("say ", ""), &[], phrases);
        self.act(Verb::Smile, "smile", &[], false);
        let is_timed = !world.progress.timers.is_empty()
            || !script_index.handlers_for(world, &[Hook::Turn], &[]).is_empty();
        self.act(Verb::Wait, "wait", &[], is_timed);
        let is_scripted = !script_index.handlers_for(world, &[Hook::Power], &[]).is_empty();
        for spell in known_spells(world) {
            let is_power = world.get(spell.record, key::SPELL_EFFECT) == Some(SpellEffect::Power);
            let has_script =
                !script_index.handlers_for(world, &[Hook::SpellEffect], &[spell.record]).is_empty();
            self.act(
                Verb::Cast,
                &cast_command(world, spell),
                &[],
                is_scripted && is_power || has_script,
            );
        }
    }

    /// Adds an action once for each word, which goes between the two halves of `form`.
    fn act_with_each_word(
        &mut self,
        verb: Verb,
        form: (&str, &str),
        things: &[Id],
        words: Vec<Argument>,
    ) {
        if self.script_index.handlers_for_verb(self.nearby.world, verb, things).is_empty() {
            return;
        }
        for word in words {
            let relevance = if word.is_named { Relevance::Certain } else { Relevance::Possible };
            self.add(relevance, &format!("{}{}{}", form.0, word.text, form.1), things);
        }
    }

    fn for_story_verb(&mut self, rule: &Rule) {
        let things: Vec<Id> = self.nearby.things().collect();
        let handlers = rule
            .verb()
            .map(|verb| self.script_index.handlers_for_verb(self.nearby.world, verb, &things));
        if let Some(handlers) = handlers.filter(|handlers| !handlers.is_empty()) {
            self.for_rule(rule, &handlers);
        }
    }

    /// Works switches and seats, which scripts and conditions may test, and tries what has a response.
    fn for_story_things(&mut self) {
        let (nearby, world) = (self.nearby, self.nearby.world);
        if world.model.format < Verb::Enter.since() {
            return;
        }
        for thing in nearby.things().chain([world.here()]) {
            let is_named = || self.script_index.anywhere.names(world, thing);
            let relevance = || if is_named() { Relevance::Certain } else { Relevance::Possible };
            if world.has(thing, Field::SWITCHED_ON) {
                self.add(relevance(), "switch {}", &[thing]);
            }
            if world.get(thing, key::ENTERABLE) {
                let is_inside = things::seat(world).is_some_and(|seat| seat.0 == thing);
                self.add(
                    relevance(),
                    if is_inside { "get out of {}" } else { "get in {}" },
                    &[thing],
                );
            }
            let things = if thing == world.here() { &[][..] } else { std::slice::from_ref(&thing) };
            for name in world
                .get(thing, key::RESPONSES)
                .table()
                .into_iter()
                .flat_map(|responses| responses.keys())
            {
                let verb = name.to_value().str().and_then(Verb::named);
                let fits = |rule: &&Rule| {
                    rule.verb() == verb
                        && rule
                            .slots()
                            .map(|slot| slot.role().is_some())
                            .eq(things.iter().map(|_| true))
                };
                if let Some(rule) = built_in_rules()
                    .iter()
                    .filter(|rule| rule.formats.contains(&world.model.format))
                    .find(fits)
                {
                    self.add(Relevance::Possible, &form_of(rule, std::iter::repeat("{}")), things);
                }
            }
        }
    }

    fn for_rule(&mut self, rule: &Rule, handlers: &[&HandlerInfo]) {
        let world = self.nearby.world;
        let slots: Vec<Vec<Argument>> =
            rule.slots().map(|slot| self.arguments(slot, handlers)).collect();
        let named = |slot: &Vec<Argument>| slot.iter().filter(|it| it.is_named).cloned().collect();
        for slots in [slots.iter().map(named).collect(), slots] {
            let count = slots.iter().fold(1, |count: usize, all| count.saturating_mul(all.len()));
            for place in 0..count.min(MOST_COMBINATIONS) {
                let mut number =
                    if count > MOST_COMBINATIONS { self.dice.index(count) } else { place };
                let mut chosen = Vec::new();
                for slot in &slots {
                    chosen.push(&slot[number % slot.len()]);
                    number /= slot.len();
                }
                let things: Vec<Id> = chosen.iter().filter_map(|argument| argument.thing).collect();
                let relevance = match self.script_index.relevance(world, handlers, &things) {
                    _ if chosen.iter().all(|argument| argument.is_named) => Relevance::Certain,
                    _ if things.len() < chosen.len() => Relevance::Possible,
                    relevance => relevance,
                };
                self.add(
                    relevance,
                    &form_of(rule, chosen.iter().map(|argument| argument.text.as_str())),
                    &things,
                );
            }
        }
    }

    fn for_question(&mut self, asked: &Value) {
        let handlers =
            self.script_index.handlers_for_own_event(asked.at("event").str().unwrap_or_default());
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
                if answer.is_named { Relevance::Certain } else { Relevance::Possible },
                &answer.text,
                &[],
            );
        }
    }

    fn arguments(&self, slot: Slot, handlers: &[&HandlerInfo]) -> Vec<Argument> {
        let nearby = self.nearby;
        let world = self.nearby.world;
        let things: Vec<Id> = match slot {
            Slot::Number => return self.numbers(handlers),
            Slot::Text => return self.phrases(handlers),
            Slot::Exit => {
                let exits = exits::known(world, world.here()).into_iter();
                return exits.map(|exit| word(words_of(&exit.name).join(" "), true)).collect();
            }
            Slot::Held => nearby.held().collect(),
            Slot::Item => nearby.items.clone(),
            Slot::Monster => nearby.monsters.clone(),
            _ => nearby.things().collect(),
        };
        let is_named = |id| handlers.iter().any(|handler| handler.mentions.names(world, id));
        let argument = |id| Argument { text: "{}".into(), thing: Some(id), is_named: is_named(id) };
        things.into_iter().map(argument).collect()
    }

    fn phrases(&self, handlers: &[&HandlerInfo]) -> Vec<Argument> {
        self.words(handlers, |mentions| &mentions.phrases, "hello")
    }

    fn numbers(&self, handlers: &[&HandlerInfo]) -> Vec<Argument> {
        self.words(handlers, |mentions| &mentions.numbers, "1")
    }

    /// `any` is always included, so that a handler which names no word still runs.
    fn words(
        &self,
        handlers: &[&HandlerInfo],
        of: fn(&Mentions) -> &BTreeSet<String>,
        any: &str,
    ) -> Vec<Argument> {
        if handlers.is_empty() && self.nearby.world.get(Id::PLAYER, key::ASKED).is_nil() {
            return Vec::new();
        }
        let named: BTreeSet<&String> =
            handlers.iter().flat_map(|handler| of(&handler.mentions)).collect();
        let all = of(&self.script_index.anywhere).union(of(&self.in_state));
        let words = all.map(|text| word(text.clone(), named.contains(text)));
        words.chain([word(any.into(), true)]).collect()
    }
}

/// The spells that the player has any ability in.
pub fn known_spells(world: &World) -> impl Iterator<Item = &Spell> {
    world.model.spells.iter().filter(|spell| spells::ability::full(world, Id::PLAYER, spell) > 0)
}

pub fn cast_command(world: &World, spell: &Spell) -> String {
    let name = spells::name_of(world, spell);
    if spell.ability.is_built_in() && name == *spell.key {
        name.into()
    } else {
        format!("cast {name}")
    }
}

/// A rule's words, with these in its slots.
fn form_of<'a>(rule: &'a Rule, mut arguments: impl Iterator<Item = &'a str>) -> String {
    let words = rule.parts.iter().filter_map(|part| match part {
        Part::Words(words) => words.first().map(String::as_str),
        Part::Slot(_) => arguments.next(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn word(text: String, is_named: bool) -> Argument {
    Argument { text, thing: None, is_named }
}
