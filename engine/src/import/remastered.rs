//! Reads an Eamon Remastered file: a Django fixture, in JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use encoding_rs::{Encoding, UTF_8};
use serde_json::Value as Json;

use super::adventure::*;
use super::fields::{Fields, as_integer};
use super::{articles, invalid, text};
use crate::model::{Placement, Side, Tone, Wear};

/// An exit that leaves the adventure without a farewell message.
const QUIET_WAY_OUT: Number = -998;

pub fn read(bytes: &[u8]) -> io::Result<Adventure> {
    let rows = parse(bytes)?;
    let mut reader = Reader { rows: &rows, effects: BTreeMap::new(), copied: BTreeSet::new() };
    let header = match reader.all("adventure").collect::<Vec<_>>()[..] {
        [(_, header)] => header,
        [] => return Err(invalid("it is JSON, but holds no Eamon Remastered adventure")),
        _ => return Err(invalid("it holds several adventures; export one at a time")),
    };
    reader.effects =
        reader.all("effect").filter_map(|(_, row)| Some((row.int("effect_id")?, row))).collect();

    let mut adventure = reader.header(header);
    reader.rooms(&mut adventure);
    for (_, row) in reader.all("artifact") {
        add_record(&mut adventure.artifacts, row.int("artifact_id"), reader.artifact(row));
    }
    for (_, row) in reader.all("monster") {
        let number = row.int("monster_id");
        let body = header.link("dead_body_id").zip(number).map(|(first, own)| first + own - 1);
        add_record(&mut adventure.monsters, number, Monster { body, ..reader.monster(row) });
    }
    for (_, row) in reader.all("effect") {
        add_record(&mut adventure.effects, row.int("effect_id"), reader.effect(row));
    }
    for (number, effect) in &mut adventure.effects {
        effect.is_copied = reader.copied.contains(number);
    }
    reader.hints(&mut adventure);
    drop_invalid_bodies(&reader, &mut adventure);
    articles::infer(&mut adventure);
    Ok(adventure)
}

fn parse(bytes: &[u8]) -> io::Result<Vec<Json>> {
    // The bytes are not decoded first, so that serde_json reports where any invalid UTF-8 is.
    let json = match Encoding::for_bom(bytes) {
        Some((encoding, bom_length)) if encoding == UTF_8 => &bytes[bom_length..],
        _ => bytes,
    };
    match serde_json::from_slice(json) {
        Ok(Json::Array(rows)) => Ok(rows),
        Ok(_) => Err(invalid("it is JSON, but not Eamon Remastered's list of records")),
        Err(_) if bytes.trim_ascii().is_empty() => Err(invalid("it is empty")),
        Err(error) if error.is_eof() => {
            Err(invalid(format!("it is cut short: its JSON breaks off at line {}", error.line())))
        }
        Err(error) => Err(invalid(format!("it is not an Eamon Remastered JSON file ({error})"))),
    }
}

/// A monster's body is the artifact at a fixed offset from its number, which may be anything. One
/// that is a weapon or already in play is not taken for a body.
fn drop_invalid_bodies(reader: &Reader<'_>, adventure: &mut Adventure) {
    let bodies = reader.all("artifact").filter(|(_, row)| row.int("type") == Some(13));
    let bodies: BTreeSet<_> = bodies.filter_map(|(_, row)| row.int("artifact_id")).collect();
    for monster in adventure.monsters.values_mut() {
        let is_false = |number: &mut Number| {
            let artifact = adventure.artifacts.get(number).filter(|_| !bodies.contains(number));
            artifact.is_some_and(|it| it.place != Place::Offstage || it.weapon.is_some())
        };
        if let Some(number) = monster.body.take_if(is_false) {
            monster.common.note_change(format!(
                "its body would be artifact {number}, which is no body, so it leaves none"
            ));
        }
    }
}

struct Reader<'a> {
    rows: &'a [Json],
    effects: BTreeMap<Number, Fields<'a>>,
    copied: BTreeSet<Number>,
}

impl<'a> Reader<'a> {
    /// The rows of one Django model, each with its primary key.
    fn all(&self, model: &'a str) -> impl Iterator<Item = (Option<i64>, Fields<'a>)> + use<'a> {
        let rows = self.rows.iter().map(Fields);
        rows.filter(move |row| row.raw("model").strip_prefix("adventure.") == Some(model))
            .map(|row| (row.int("pk"), Fields(&row.0["fields"])))
    }

    fn header(&self, row: Fields<'_>) -> Adventure {
        let marked = |key| text::prose(&text::without_markdown(row.raw(key)));
        let mut common = Common { name: row.line("name"), ..Common::default() };
        let mut blurbs = vec![marked("description"), marked("full_description")];
        blurbs.dedup();
        common.description = blurbs.join("\n\n").trim().into();
        if let Some(question) = row.non_empty("intro_question") {
            common.note_script_needed(
                format!("the introduction asked \"{question}\", and code used the answer"),
                "on(\"start\", function() ask(\"...\", \"answered\") end)\n\
                 on(\"answered\", function(e) state.answer = e.answer end)",
            );
        }
        let tags = self.rows.iter().filter(|row| row["model"] == "taggit.tag");
        let tags: Vec<_> =
            tags.filter_map(|tag| Fields(&tag["fields"]).non_empty("name")).collect();
        common.keep_in_data("tags", Some(tags).filter(|tags| !tags.is_empty()));

        let mut authors: Vec<_> = self.all("author").collect();
        let credited: Vec<_> = row.list("authors").iter().map(as_integer).collect();
        authors.retain(|(key, _)| credited.is_empty() || credited.contains(key));
        let names = authors.iter().filter_map(|(_, author)| author.non_empty("name"));
        let intro = marked("intro_text").replace("{{name}}", "{player}");
        let lines: Vec<&str> = intro.lines().collect();
        let pages = lines.split(|line| line.trim() == "---").map(|page| page.join("\n"));
        Adventure {
            system: "Eamon Remastered",
            common,
            author: crate::diagnostic::suggest::join(names.collect(), "and"),
            intro: pages
                .map(|page| page.trim().into())
                .filter(|page: &String| !page.is_empty())
                .collect(),
            ..Adventure::default()
        }
    }

    fn common(&mut self, row: Fields<'_>) -> Common {
        let mut common = Common {
            name: text::name(row.raw("name")),
            description: prose(row, "description"),
            article: row.non_empty("article"),
            ..Common::default()
        };
        common.synonyms = row.raw("synonyms").split(',').map(text::line).collect();
        self.append(&mut common, row.link("effect_inline"), " ");
        self.append(&mut common, row.link("effect"), "\n\n");
        replace_player_name(&mut common);
        let data = row.raw("data").trim();
        match serde_json::from_str(data).unwrap_or_else(|_| row.0["data"].clone()) {
            Json::Object(data) => common.data = data,
            Json::Null => {}
            _ => common.keep_in_data("text", row.non_empty("data")),
        }
        common
    }

    /// Writes out a chain of effects at the end of a description.
    fn append(&mut self, common: &mut Common, first: Option<Number>, gap: &'static str) {
        let mut pending = Vec::from_iter(first.zip(Some(gap)));
        let mut shown = BTreeSet::new();
        while let Some((number, gap)) = pending.pop() {
            let Some(&effect) = self.effects.get(&number) else {
                common
                    .note_change(format!("its text went on in effect {number}, which is missing"));
                continue;
            };
            if shown.insert(number) {
                let longer = [common.description.as_str(), &prose(effect, "text")].join(gap);
                common.description = longer.trim().into();
                pending.extend(effect.link("next").zip(Some("\n\n")));
                pending.extend(effect.link("next_inline").zip(Some(" ")));
            }
        }
        self.copied.extend(shown);
    }

    fn rooms(&mut self, adventure: &mut Adventure) {
        let mut by_key = BTreeMap::new();
        for (key, row) in self.all("room") {
            let room = Room {
                common: self.common(row),
                is_dark: row.is("is_dark"),
                dark_name: row.line("dark_name"),
                dark_description: prose(row, "dark_description"),
                ..Room::default()
            };
            by_key.insert(key, add_record(&mut adventure.rooms, row.int("room_id"), room));
        }
        for (_, row) in self.all("roomexit") {
            let to = row.int("room_to").unwrap_or(0);
            let from = by_key.get(&row.int("room_from"));
            match from.and_then(|number| adventure.rooms.get_mut(number)) {
                Some(room) => {
                    if to == QUIET_WAY_OUT {
                        room.common.note_change("an exit left the adventure with no farewell; it is an ordinary way out");
                    }
                    room.exits.push(Exit {
                        direction: row.word("direction"),
                        to: if to == QUIET_WAY_OUT { WAY_OUT } else { to },
                        door: row.link("door_id"),
                        effect: row.link("effect_id"),
                        ..Exit::default()
                    });
                }
                None => adventure.common.note_change(format!(
                    "an exit to room {to} starts in no room, and is left out"
                )),
            }
        }
    }

    fn artifact(&mut self, row: Fields<'_>) -> Artifact {
        let sort = row.int("type").unwrap_or(1);
        let carrier = row.int("monster_id").filter(|_| !matches!(sort, 10 | 12));
        let mut it = Artifact {
            common: self.common(row),
            place: match (carrier, row.link("container_id"), row.nonzero("room_id")) {
                (Some(monster @ 1..), ..) => Place::Monster(monster),
                (_, Some(container), _) => Place::Artifact(container),
                (Some(0), ..) => Place::Player,
                (.., room) => room.map_or(Place::Offstage, Place::Room),
            },
            value: row.int("value"),
            guard: row.link("guard_id"),
            is_skipped_by_get_all: row.flag("get_all") == Some(false),
            is_embedded: row.is("embedded"),
            is_hidden: row.is("hidden"),
            is_worn: row.is("is_worn"),
            ..Artifact::default()
        };
        it.set_weight(row.int("weight"));
        let roll = (row.int("dice").unwrap_or(0), row.int("sides").unwrap_or(0));
        match sort {
            0 => it.is_money = true,
            1 | 13 => {}
            2 | 3 => it.weapon = Some(Weapon { damage: roll, is_magic: sort == 3, ..weapon(row) }),
            4 => {
                it.holds = vec![Placement::In];
                it.capacity = row.int("quantity");
            }
            5 => it.fuel = Some(Supply::fuel(row.int("quantity").unwrap_or(-1))),
            6 | 9 => {
                let servings = Supply::servings(row.int("quantity").unwrap_or(1));
                // EAT and DRINK ignore `is_open`, so food gets no lid.
                it.food = Some(Food { is_drink: sort == 6, servings, heals: roll });
            }
            7 => it.is_readable = true,
            8 => {
                it.is_door = true;
                it.other_face = row.link("linked_door_id");
            }
            10 => it.captive = row.link("monster_id"),
            11 => it.garment = Some(garment(row, &mut it.common)),
            12 => it.disguises = row.link("monster_id"),
            _ => it.common.note_script_needed(
                format!(
                    "it was of type {sort}, whose behaviour was all in code; it is a plain item"
                ),
                "on(\"before_use\", \"$id\", function(e) end)",
            ),
        }
        if matches!(sort, 4 | 8) {
            it.is_open = Some(row.is("is_open"));
            it.strength = row.link("hardiness");
            // A `key_id` of 0 means that it must be forced, and null that it has no lock.
            it.opens_without_force = row.int("key_id").is_none();
            it.open_effect = row.link("effect_id");
        }
        if matches!(sort, 4 | 8 | 10) {
            it.key = row.nonzero("key_id");
        }
        // READ shows the effects of anything but a container.
        if sort != 4 {
            it.add_effects(row.link("effect_id"), row.int("num_effects"));
        }
        it
    }

    fn monster(&mut self, row: Fields<'_>) -> Monster {
        let mut common = self.common(row);
        let gender = row.word("gender");
        common.keep_in_data(
            "gender",
            ["male", "female"].into_iter().find(|full| gender.get(..1) == full.get(..1)),
        );
        common.keep_combat_code_in_data(row.int("combat_code"));
        common.keep_in_data("combat_verbs", row.non_empty("combat_verbs"));
        common.keep_in_data("special", row.non_empty("special").filter(|special| special != "0"));
        let friendliness = match row.word("friendliness").as_str() {
            "friend" => Friendliness::Always(Side::Friend),
            "neutral" => Friendliness::Always(Side::Neutral),
            "hostile" | "" => Friendliness::Always(Side::Enemy),
            "random" => Friendliness::Chance(row.int("friend_odds").unwrap_or(50)),
            other => {
                common.note_change(format!("its friendliness was \"{other}\"; it is neutral"));
                Friendliness::Always(Side::Neutral)
            }
        };
        let room = row.nonzero("room_id").map_or(Place::Offstage, Place::Room);
        Monster {
            common,
            plural: row.line("name_plural"),
            place: row.link("container_id").map_or(room, Place::Artifact),
            hardiness: row.int("hardiness").unwrap_or(0),
            agility: row.int("agility").unwrap_or(0),
            count: row.int("count"),
            armor: row.int("armor_class"),
            courage: row.int("courage"),
            attack_bonus: row.int("attack_odds").map(|odds| odds - 50),
            defense_bonus: row.int("defense_bonus"),
            friendliness: Some(friendliness),
            stays_put: row.flag("pursues") == Some(false),
            never_fights: row.int("combat_code") == Some(-2),
            weapon: row.int("weapon_id").unwrap_or(-1),
            shares_out_weapons: true,
            readies_best_weapon: row.int("count").is_none_or(|count| count <= 1),
            natural_damage: row.int("weapon_dice").zip(row.int("weapon_sides")),
            ..Monster::default()
        }
    }

    fn effect(&mut self, row: Fields<'_>) -> Effect {
        let mut common = Common { description: prose(row, "text"), ..Common::default() };
        let next = row.link("next");
        let inline = row.link("next_inline");
        // An effect has one successor in Varn.
        self.append(&mut common, next.and(inline), " ");
        replace_player_name(&mut common);
        let style = row.word("style");
        let has_own_tone = ["", "normal", "success", "emphasis"].contains(&style.as_str());
        common.keep_in_data("style", Some(style.as_str()).filter(|_| !has_own_tone));
        let tone = match style.as_str() {
            "" | "normal" => None,
            "success" => Some(Tone::Good),
            "warning" | "danger" => Some(Tone::Bad),
            _ => Some(Tone::Emphasis),
        };
        let is_inline = next.is_none() && inline.is_some();
        Effect { common, tone, next: next.or(inline), is_inline, is_copied: false }
    }

    fn hints(&self, adventure: &mut Adventure) {
        let in_order = |model| {
            let mut rows: Vec<_> = self.all(model).collect();
            rows.sort_by_key(|(_, row)| row.int("index"));
            rows
        };
        let mut answers = BTreeMap::<_, Vec<_>>::new();
        for (_, row) in in_order("hintanswer") {
            let answer = text::prose(&text::without_markdown(row.raw("answer")));
            answers.entry(row.int("hint")).or_default().push((answer, row.is("spoiler")));
        }
        for (number, (key, row)) in (1..).zip(in_order("hint")) {
            let mut common = Common { name: row.line("question"), ..Common::default() };
            let (answers, spoilers): (Vec<_>, Vec<_>) =
                answers.remove(&key).unwrap_or_default().into_iter().unzip();
            common.keep_in_data(
                "spoilers",
                Some(spoilers).filter(|spoilers| spoilers.contains(&true)),
            );
            adventure.hints.insert(number, Hint { common, answers, is_inactive: false });
        }
        for (answer, _) in answers.into_values().flatten() {
            adventure
                .common
                .note_change(format!("an answer belongs to no hint, and is left out: {answer}"));
        }
    }
}

fn prose(row: Fields<'_>, key: &str) -> String {
    match row.is("is_markdown") {
        true => text::prose(&text::without_markdown(row.raw(key))),
        false => text::prose(row.raw(key)),
    }
}

/// Varn fills in the player's name only in the introduction, so other texts get a fixed word.
fn replace_player_name(common: &mut Common) {
    if common.description.contains("{{name}}") {
        common.description = common.description.replace("{{name}}", "Adventurer");
        common.note_change("its text named the player; it says \"Adventurer\"");
    }
}

/// Eamon Remastered adds `weapon_odds` in full, up to 30.
fn weapon(row: Fields<'_>) -> Weapon {
    let odds = Weapon::with_full_odds(row.int("weapon_odds").unwrap_or(0).min(30));
    Weapon { sort: row.int("weapon_type").unwrap_or(0), hands: row.int("hands"), ..odds }
}

fn garment(row: Fields<'_>, common: &mut Common) -> Garment {
    let armor = row.int("armor_class");
    let wear = match (row.int("armor_type"), armor.unwrap_or(0)) {
        (Some(0), ..=1) => Wear::Leather,
        (Some(0), 2..=4) => Wear::Chain,
        (Some(0), 5) => Wear::Plate,
        (Some(0), _) => Wear::Magic,
        (Some(1), _) => Wear::Shield,
        _ => Wear::Clothing,
    };
    common.keep_in_data("armor_type", row.int("armor_type").filter(|_| wear == Wear::Clothing));
    common.keep_in_data("clothing_type", row.nonzero("clothing_type"));
    Garment { wear, armor, burden: row.int("armor_penalty") }
}
