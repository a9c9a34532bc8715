//! The commands that take no time: those that inform, and those that manage the game.

use super::turn::numbered;
use super::{Game, Reply};
use crate::diagnostic::suggest::normalize_name;
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, Value, key, kinds};
use crate::narrate::{Line, Narrator, Style};
use crate::parser::{Meta, TOPICS, offers};
use crate::rules::{Cost, Cx, Hook, describe, show_plan, stance};
use crate::view::Ranges;
use crate::world::{Setting, light, sight, text, things};

impl Game {
    /// `note_named_things` runs at the start of the transaction. Returns false if a script failed.
    pub(super) fn answer_meta_command(
        &mut self,
        meta: Meta,
        value: &Value,
        note_named_things: impl FnOnce(&mut Cx<'_>),
        reply: &mut Reply,
    ) -> bool {
        let mut added_lines = Value::Nil;
        let cost = self.transact(reply, |cx, _| {
            note_named_things(cx);
            if meta == Meta::Status && cx.has_handler(Hook::Status) {
                let answer = cx.ask(Hook::Status, [Id::PLAYER.into()])?;
                added_lines = answer.map(|event| event.get("lines").clone()).unwrap_or_default();
            }
            if meta == Meta::Look {
                describe::show_room(cx, true)?;
            } else if meta == Meta::Plan {
                let shown = show_plan(cx, value.id());
                cx.report_refusal(shown)?;
            }
            Ok(Some(Cost::Free))
        });
        let world = &self.world;
        let narrator = self.narrator();
        match meta {
            Meta::Range | Meta::Map | Meta::Parry if !world.features(Id::PLAYER).has_ranges => {
                answer!(self, reply, NotEnhanced)
            }
            Meta::Range | Meta::Map if !light::is_lit(world, world.here()) => {
                answer!(self, reply, TooDark)
            }
            Meta::Range => {
                let ranges = match value.id() {
                    Some(thing) => Ranges::to(world, thing),
                    None => Ranges::to_all_in_sight(world),
                };
                reply.lines.extend(narrator.ranges(&ranges));
                reply.ranges.push(ranges);
            }
            Meta::Map => {
                reply.lines.extend(narrator.map(&self.scene()));
                self.tell_battlefield(reply);
            }
            Meta::Look => self.tell_battlefield(reply),
            Meta::Inventory => reply.lines.extend(narrator.inventory(&self.scene())),
            Meta::Status => {
                reply.lines.extend(narrator.status(&self.scene()));
                reply.lines.extend(added_lines.members().filter_map(Value::str).map(Line::plain));
            }
            Meta::Parry => {
                let who = value.id().unwrap_or(Id::PLAYER);
                let parry = world.get(who, key::PARRY);
                answer!(self, reply, ParryShown, who, stance(parry), parry);
            }
            Meta::Info => {
                reply.lines.extend(narrator.title_page());
                reply.lines.extend(
                    text::of(world, Id::ADVENTURE, Field::DESCRIPTION)
                        .map(|text| Line::plain(text.as_str())),
                );
            }
            Meta::Exits | Meta::LookThatWay if !light::is_lit(world, world.here()) => {
                answer!(self, reply, TooDark)
            }
            Meta::Exits => reply.lines.push(narrator.exits()),
            Meta::LookThatWay => self.look_that_way(value.str().unwrap_or_default(), reply),
            Meta::Score => reply.lines.extend(narrator.score()),
            Meta::Journal => reply.lines.extend(narrator.journal()),
            Meta::Oops => answer!(self, reply, NothingToCorrect),
            Meta::Compass => answer!(self, reply, UseCompass),
            Meta::Verbose | Meta::Brief => {
                self.change_setting(Setting::Verbose, meta == Meta::Verbose);
                reply.changed = true;
                if meta == Meta::Verbose {
                    answer!(self, reply, NowVerbose)
                } else {
                    answer!(self, reply, NowBrief)
                }
            }
            Meta::Help => self.help(reply),
            Meta::Hints => self.hints(value.int(), reply),
            Meta::Set => {
                self.set(value.str(), reply);
                reply.changed = true;
                self.resume(reply);
            }
            _ => {}
        }
        cost.is_some()
    }

    fn look_that_way(&self, name: &str, reply: &mut Reply) {
        let world = &self.world;
        match sight::listed_exits(world, world.here()).into_iter().find(|exit| *exit.name == name) {
            None => answer!(self, reply, NothingThatWay),
            Some(Exit { door: Some(door), .. }) if things::is_shut(world, door) => {
                answer!(self, reply, DoorShut, door)
            }
            Some(Exit { to: Destination::Room(room), .. }) if world.get(room, key::SEEN) => {
                answer!(self, reply, ThatWayLies, world.value(room, Field::NAME))
            }
            Some(_) => answer!(self, reply, ThatWayUnknown),
        }
    }

    fn change_setting(&mut self, setting: Setting, on: bool) {
        let mut settings = self.world.settings().clone();
        settings.set(setting, on);
        self.world.set_settings(settings);
        self.history.keep_through_undo();
    }

    fn help(&self, reply: &mut Reply) {
        let own = self.script.command_help();
        let own = own.iter().map(|(usage, purpose)| (usage.as_str(), purpose.as_str()));
        answer!(self, reply, HelpTitle);
        reply.lines.extend(Narrator::columns(
            TOPICS
                .iter()
                .filter(|topic| {
                    topic.since <= self.world.model.format && offers(&self.world, topic.feature)
                })
                .map(|topic| (topic.usage, topic.purpose))
                .chain(own),
            Style::Plain,
        ));
        answer!(self, reply, HelpFooter);
    }

    fn hints(&mut self, number: Option<i32>, reply: &mut Reply) {
        let mut hints = self.world.ids();
        hints.retain(|&id| self.world.is(id, kinds::HINT) && self.world.get(id, key::ACTIVE));
        let Some(&hint) =
            number.and_then(|number| hints.get(usize::try_from(number).ok()?.checked_sub(1)?))
        else {
            if hints.is_empty() {
                return answer!(self, reply, NoHints);
            }
            answer!(self, reply, HintsTitle);
            let narrator = Narrator::new(&self.world);
            let questions = hints
                .iter()
                .filter_map(|&hint| self.world.get(hint, key::QUESTION).map(|text| text.as_str()));
            let shown = questions
                .take_while(|_| !narrator.is_truncated())
                .map(|text| narrator.within_limit(text));
            reply.lines.extend(numbered(shown));
            return reply.note_any_truncation(&narrator);
        };
        let answers: Vec<Value> = self.world.get(hint, key::ANSWERS).members().cloned().collect();
        // After the last answer it goes round again.
        let place = self.world.get(hint, key::ANSWERS_GIVEN) % (answers.len() as i32).max(1);
        let Some(answer) = answers.get(place as usize) else {
            return answer!(self, reply, NoHints);
        };
        answer!(self, reply, HintAnswer, place + 1, answers.len() as i32, answer.clone());
        self.world.set(hint, key::ANSWERS_GIVEN, place + 1);
        self.world.commit_free();
    }

    fn set(&mut self, typed: Option<&str>, reply: &mut Reply) {
        let typed = normalize_name(typed.unwrap_or_default()).replace('=', "");
        let all = Setting::in_format(self.world.model.format);
        let named = all.iter().find_map(|&setting| {
            Some((setting, typed.strip_prefix(&normalize_name(setting.name()))?))
        });
        let shown = match named {
            None if typed.is_empty() => all.to_vec(),
            Some((setting, "")) => vec![setting],
            Some((setting, word @ ("true" | "on" | "yes" | "false" | "off" | "no"))) => {
                self.change_setting(setting, ["true", "on", "yes"].contains(&word));
                vec![setting]
            }
            _ => {
                return answer!(
                    self,
                    reply,
                    SettingUsage,
                    all.iter().map(|setting| setting.name()).collect::<Vec<_>>().join(", ")
                );
            }
        };
        for setting in shown {
            let settings = self.world.settings();
            let is_on = match setting {
                Setting::EnhancedCombat => self.world.features(Id::PLAYER).has_ranges,
                Setting::ShowRangeBands => settings.show_range_bands,
                Setting::ShowRanges => settings.show_ranges,
                Setting::ShowAmmoCounts => settings.show_ammo_counts,
                Setting::ShowNumbers => self.narrator().shows_numbers(),
                Setting::Verbose => settings.verbose,
            };
            answer!(self, reply, SettingShown, setting.name(), Value::from(is_on));
        }
    }

    /// Returns whether it worked.
    pub(super) fn manage(&mut self, meta: Meta, name: Option<&str>, reply: &mut Reply) -> bool {
        match meta {
            Meta::Save => return self.save(name, reply),
            Meta::Restore => return self.restore(name, reply),
            Meta::Undo => return self.undo(reply),
            Meta::Saves => self.list_saves(reply),
            Meta::Restart => match self.restarted() {
                Ok((game, opening)) => {
                    self.switch_to(game, reply, |_, reply| reply.append(opening))
                }
                Err(report) => reply.diagnostics.extend(report.diagnostics),
            },
            _ => {
                answer!(self, reply, Goodbye);
                reply.quit = true;
            }
        }
        true
    }

    /// Shows the room, the fight and any question, in a game that has just been restored.
    pub(super) fn tell_situation(&mut self, reply: &mut Reply) {
        if self.world.get(Id::PLAYER, key::AWAITS_INTRO) {
            return self.tell_question(reply);
        }
        self.show_room_unchanged(true, reply);
        self.resume(reply);
        self.tell_battlefield(reply);
        self.tell_question(reply);
        self.tell_ending(reply);
    }

    /// Shows the room and changes nothing, not even what has been seen.
    pub(super) fn show_room_unchanged(&mut self, in_full: bool, reply: &mut Reply) {
        self.attempt(reply, |cx, _| describe::redisplay_room(cx, in_full));
    }
}
