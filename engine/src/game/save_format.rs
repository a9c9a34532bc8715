//! A save: two lines of JSON. The first says what it is, and the second is what play changed, by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::history::Played;
use super::ifid;
use crate::dice::fingerprint;
use crate::limits;
use crate::load::check_value;
use crate::model::field::Type;
use crate::model::{Directory, Field, Id, Key, Model, Table, Value, kinds};
use crate::source::Character;
use crate::world::state::{FlatDatum, FlatState, StateTable};
use crate::world::{Change, PlayState, Progress, Settings, Timer, Timers, World, merge};

const FORMAT: u32 = 1;
const DAMAGED: &str = "it is damaged";

#[derive(Serialize, Deserialize)]
struct Header {
    varn_save: u32,
    #[serde(default)]
    adventure: String,
    /// Present only if the adventure states one. A derived IFID would change when the author's name
    /// is corrected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ifid: Option<String>,
    /// The checksum of the second line.
    #[serde(default)]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct Body<T = String> {
    seed: u64,
    progress: Progress,
    settings: Settings,
    /// Each made thing and its template, oldest first.
    made: Vec<(String, String)>,
    records: BTreeMap<String, BTreeMap<String, Stored>>,
    /// The tables of `state`, the outermost first.
    state: Vec<Vec<(Stored, Stored)>>,
    timers: Vec<StoredTimer>,
    commands: Option<Vec<T>>,
    /// All that was typed, if that is more than `commands`.
    #[serde(skip_serializing_if = "Option::is_none")]
    typed: Option<Vec<T>>,
    /// The name and text of the file of the character who is played, as it was when they set out.
    #[serde(skip_serializing_if = "Option::is_none")]
    character: Option<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct StoredTimer {
    event: String,
    turns_left: u32,
    value: Stored,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Nil,
    Bool(bool),
    Int(i64),
    /// Also used for dice and codes.
    Text(String),
    /// As text, since JSON has no infinity and may lose a last digit.
    Number {
        number: String,
    },
    Ref {
        id: String,
    },
    Table {
        table: Vec<(Stored, Stored)>,
    },
    /// An index into [`Body::state`].
    StateTable {
        #[serde(rename = "shelf")]
        index: usize,
    },
}

/// Serializes a game. `left_out` lists the made things that nothing refers to, sorted by id.
pub fn write(
    world: &World,
    left_out: &[Id],
    history: Option<Played<&str>>,
    character: Option<&Character>,
) -> serde_json::Result<String> {
    let (commands, whole) = history.map(|it| (it.commands, it.whole)).unzip();
    let mut played = merge::play_state(world);
    played.made.retain(|(id, _)| left_out.binary_search(id).is_err());
    played.changes.retain(|change| left_out.binary_search(&change.id).is_err());
    let name = |id| world.directory.name(id).to_owned();
    let store = |value: &Value| stored(value, &world.directory);
    let mut records = BTreeMap::<String, BTreeMap<String, Stored>>::new();
    for change in &played.changes {
        records
            .entry(name(change.id))
            .or_default()
            .insert(world.schema().name(change.field).into(), store(&change.value));
    }
    let entry = |(key, datum): &(Key, FlatDatum)| match datum {
        FlatDatum::Plain(value) => (store(&key.to_value()), store(value)),
        FlatDatum::Table(index) => (store(&key.to_value()), Stored::StateTable { index: *index }),
    };
    let tables = played.state.flatten().tables;
    let timer = |timer: &Timer| StoredTimer {
        event: timer.event.to_string(),
        turns_left: timer.turns_left,
        value: store(&timer.value),
    };
    let body = serde_json::to_string(&Body {
        seed: played.seed,
        timers: played.progress.timers.list().iter().map(timer).collect(),
        progress: played.progress,
        settings: played.settings,
        made: played.made.iter().map(|&(id, template)| (name(id), name(template))).collect(),
        records,
        state: tables.iter().map(|table| table.iter().map(entry).collect()).collect(),
        typed: whole.filter(|whole| Some(whole) != commands.as_ref()),
        commands,
        character: character.map(Character::to_pair),
    })?;
    let header = Header {
        varn_save: FORMAT,
        adventure: world.model.title().into(),
        ifid: ifid::stated(&world.model).map(|ifid| ifid.to_string()),
        checksum: checksum(&body),
    };
    Ok(format!("{}\n{body}\n", serde_json::to_string(&header)?))
}

fn checksum(body: &str) -> String {
    format!("{:016x}", fingerprint(body.trim().as_bytes()))
}

fn stored(value: &Value, directory: &Directory) -> Stored {
    match value {
        Value::Nil => Stored::Nil,
        Value::Bool(flag) => Stored::Bool(*flag),
        Value::Int(number) => Stored::Int(*number),
        Value::Number(number) => Stored::Number { number: format!("{number:?}") },
        Value::Ref(id) => Stored::Ref { id: directory.name(*id).into() },
        Value::Table(table) => {
            let entries = table
                .iter()
                .map(|(key, value)| (stored(&key.to_value(), directory), stored(value, directory)));
            Stored::Table { table: entries.collect() }
        }
        Value::Dice(_) | Value::Code(_) | Value::Text(_) => Stored::Text(value.show(directory)),
    }
}

/// The part of a save that shows how far its game had got.
#[derive(Deserialize)]
pub struct Outline {
    pub seed: u64,
    progress: Progress,
    commands: Option<Vec<String>>,
    #[serde(default)]
    typed: Option<Vec<String>>,
    character: Option<(String, String)>,
}

impl Outline {
    pub fn character(&self) -> Option<Character> {
        self.character.clone().map(Character::from_pair)
    }

    pub fn turn(&self) -> u32 {
        self.progress.turn
    }

    /// All that was typed in its game, if that is known.
    pub fn whole_play(&self) -> &[String] {
        self.typed.as_deref().or(self.commands.as_deref()).unwrap_or_default()
    }

    /// Whether a game has taken as many turns, and rolled the same dice.
    pub fn matches(&self, world: &World) -> bool {
        serde_json::to_value(&self.progress).ok() == serde_json::to_value(&world.progress).ok()
    }

    /// Whether this is a later moment of the same game.
    pub fn continues(&self, earlier: &Self) -> bool {
        let commands = self.commands.as_ref().zip(earlier.commands.as_ref());
        self.seed == earlier.seed
            && self.character == earlier.character
            && commands.is_some_and(|(own, first)| own.starts_with(first))
    }
}

pub fn outline(contents: &[u8]) -> Option<Outline> {
    serde_json::from_slice(contents.splitn(2, |&byte| byte == b'\n').nth(1)?).ok()
}

pub struct Saved {
    pub played: PlayState,
    /// The model's, plus the other names that the save uses.
    pub directory: Directory,
    pub history: Option<Played>,
    /// What the adventure no longer has a place for.
    pub dropped: Vec<String>,
}

/// Parses a save for this adventure. The error is the reason to show the player.
pub fn read(contents: &[u8], model: &Model) -> Result<Saved, String> {
    limits::SAVE.check(contents.len())?;
    let text = String::from_utf8_lossy(contents);
    // A text editor may have added a byte-order mark, which `from_utf8_lossy` keeps.
    let (header, body) =
        text.trim_start_matches('\u{FEFF}').split_once('\n').unwrap_or((&text, ""));
    let header: Header =
        serde_json::from_str(header).map_err(|_| "it is damaged, or is not a Varn save")?;
    if header.varn_save > FORMAT {
        return Err(format!(
            "it is from a newer Varn (save format {}, and this one reads {FORMAT})",
            header.varn_save
        ));
    }
    if header.checksum != checksum(body) {
        return Err(DAMAGED.into());
    }
    let is_own = match (&header.ifid, ifid::stated(model)) {
        (Some(saved), Some(stated)) => *saved == stated.to_string(),
        _ => ifid::titles(model).any(|title| title == header.adventure),
    };
    if !is_own {
        return Err(format!("it belongs to another adventure, \"{}\"", header.adventure));
    }
    let body: Body = serde_json::from_str(body).map_err(|_| DAMAGED)?;
    let reader = Reader {
        model,
        directory: (*model.directory).clone(),
        renames: model.renames().collect(),
        dropped: BTreeSet::new(),
    };
    reader.read(body).ok_or_else(|| DAMAGED.into())
}

struct Reader<'a> {
    model: &'a Model,
    directory: Directory,
    renames: BTreeMap<&'a str, Id>,
    dropped: BTreeSet<String>,
}

impl Reader<'_> {
    fn read(mut self, body: Body) -> Option<Saved> {
        let mut made = Vec::new();
        for (name, template) in &body.made {
            let template = self.id(template);
            let id = self.directory.intern(name);
            let kind = self.model.record(template).map(|record| record.kind);
            if kind.is_some_and(|kind| kind.is_in(kinds::MONSTER | kinds::ITEM))
                && self.directory.kind(id).is_none()
            {
                self.directory.set_kind(id, kind);
                made.push((id, template));
            }
        }
        let mut changes = Vec::new();
        for (name, fields) in &body.records {
            let id = self.id(name);
            let Some(kind) = self.directory.kind(id) else { continue };
            for (field_name, stored) in fields {
                let value = self.value(stored)?;
                match self
                    .model
                    .schema()
                    .find(kind, field_name)
                    .and_then(|field| Some((field, self.checked(field, value)?)))
                {
                    Some((field, value)) => changes.push(Change { id, field, value }),
                    None => drop(self.dropped.insert(format!("{name}.{field_name}"))),
                }
            }
        }
        let mut progress = body.progress;
        let timer = |timer: &StoredTimer| {
            Some(Timer {
                event: timer.event.clone().into(),
                turns_left: timer.turns_left,
                value: self.value(&timer.value)?,
            })
        };
        progress.timers = Timers::running(body.timers.iter().map(timer).collect::<Option<_>>()?);
        let state = self.state(&body.state)?;
        let played =
            PlayState { seed: body.seed, progress, settings: body.settings, state, made, changes };
        Some(Saved {
            played,
            directory: self.directory,
            history: body.commands.map(|commands| Played {
                whole: body.typed.unwrap_or_else(|| commands.clone()),
                commands,
            }),
            dropped: self.dropped.into_iter().collect(),
        })
    }

    /// A name that nothing has any more gets an id too, and the merge clears what points to it.
    fn id(&mut self, name: &str) -> Id {
        let id = self.renames.get(name).copied().unwrap_or_else(|| self.directory.intern(name));
        // Nothing is lost with scenery, which play does not change.
        if self.directory.kind(id).is_none() && !name.starts_with(crate::model::SCENERY_PREFIX) {
            self.dropped.insert(name.into());
        }
        id
    }

    fn value(&mut self, stored: &Stored) -> Option<Value> {
        Some(match stored {
            Stored::Nil => Value::Nil,
            Stored::Bool(flag) => Value::Bool(*flag),
            Stored::Int(number) => Value::Int(*number),
            Stored::Text(text) => text.as_str().into(),
            Stored::Number { number } => Value::Number(number.parse().ok()?),
            Stored::Ref { id } => self.id(id).into(),
            Stored::Table { table } => {
                let entries = table.iter().map(|(key, value)| {
                    Some((Key::from_value(&self.value(key)?)?, self.value(value)?))
                });
                Value::Table(Arc::new(entries.collect::<Option<_>>()?))
            }
            Stored::StateTable { .. } => return None,
        })
    }

    fn checked(&self, field: Field, value: Value) -> Option<Value> {
        let spec = self.model.schema().spec(field);
        let check = |value: &Value| {
            check_value(&self.directory, &self.model.tactics, (spec.name, spec.ty), value).ok()
        };
        match (spec.ty, &value) {
            (_, Value::Nil)
            | (Type::Ref(_), Value::Ref(_))
            | (Type::Refs(_) | Type::Free, Value::Table(_)) => Some(value),
            // Only the exits that play changed are stored, with nil for one that it removed.
            (Type::Exits, Value::Table(exits)) => {
                let alone = |name: &Key, exit: &Value| {
                    Value::Table(Arc::new(Table::from([(name.clone(), exit.clone())])))
                };
                let exit = |(name, exit): (&Key, &Value)| match exit {
                    Value::Nil => Some((name.clone(), Value::Nil)),
                    _ => Some((name.clone(), check(&alone(name, exit))?.at(name.clone()).clone())),
                };
                Some(Value::Table(Arc::new(exits.iter().filter_map(exit).collect())))
            }
            _ => check(&value),
        }
    }

    fn state(&mut self, tables: &[Vec<(Stored, Stored)>]) -> Option<StateTable> {
        let mut entry = |(key, stored): &(Stored, Stored)| {
            let datum = match stored {
                Stored::StateTable { index } => FlatDatum::Table(*index),
                Stored::Table { .. } => return None,
                plain => FlatDatum::Plain(self.value(plain)?),
            };
            Some((Key::from_value(&self.value(key)?)?, datum))
        };
        let tables = tables.iter().map(|table| table.iter().map(&mut entry).collect());
        FlatState { tables: tables.collect::<Option<_>>()? }.unflatten()
    }
}
