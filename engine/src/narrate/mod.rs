//! From facts and views to styled text.
//!
//! What the player knows is decided in `view`. The narrator reads the world only for wording: the
//! names in a fact, the author's messages and title page, and the player's settings.

/// A stock message as text: `text!(narrator, Took, actor, item)`.
macro_rules! text {
    ($narrator:expr, $($fact:tt)*) => {
        $narrator.fact(&$crate::event::fact!($narrator.world, $($fact)*))
    };
}
pub(crate) use text;

mod battlefield;
mod blows;
mod journal;
mod line;
mod map;
mod odds;
mod pages;
mod paragraph;
mod player;
mod range;
mod receipt;
mod round;
mod scale;
mod template;

use std::cell::{Cell, RefCell};

pub use line::{Line, Span, Style};
pub(crate) use odds::odds;
pub(crate) use receipt::receipt;

use crate::dice::Stream;
use crate::event::{Arg, Event, Fact, RoomListing};
use crate::format::Switch;
use crate::limits;
use crate::model::markup::Order;
use crate::model::{Id, Msg, Tone, Voice};
use crate::text::capitalised;
use crate::view::{Battlefield, distance_band};
use crate::world::World;
use crate::world::text::choose;

/// The id that the player has in a room.
const PLAYER_ID: &str = "player";

pub(crate) struct Narrator<'a> {
    pub world: &'a World,
    /// The columns that pictures may use.
    width: usize,
    /// Whether a fight's text has its numbers.
    shows_numbers: bool,
    /// In format 1, picks among a message's alternative texts. It is seeded from the turn, and is separate from the dice of
    /// combat.
    dice: RefCell<Stream>,
    /// Bytes of text so far. A template can repeat a long name many times, so narration stops just past the
    /// limit.
    written: Cell<usize>,
}

impl<'a> Narrator<'a> {
    pub fn new(world: &'a World) -> Self {
        let dice = Stream::new(world.seed.wrapping_add(world.progress.turn.into()), "narration");
        let shows_numbers = world.settings().show_numbers.unwrap_or(true);
        Self { world, width: 80, shows_numbers, dice: RefCell::new(dice), written: Cell::new(0) }
    }

    pub fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Leaves out a fight's numbers, unless the player has asked for them.
    pub fn for_player(self) -> Self {
        Self { shows_numbers: self.world.settings().show_numbers == Some(true), ..self }
    }

    pub fn shows_numbers(&self) -> bool {
        self.shows_numbers
    }

    pub fn is_truncated(&self) -> bool {
        self.written.get() > limits::OUTPUT.most
    }

    /// As much of a text as fits within the limit on output. All of it is counted against that limit.
    pub fn within_limit<'t>(&self, text: &'t str) -> &'t str {
        // Going a few bytes over lets a caller that measures the result see that the limit was passed.
        let room = (limits::OUTPUT.most + 4).saturating_sub(self.written.get());
        self.written.set(self.written.get().saturating_add(text.len()));
        &text[..text.floor_char_boundary(room)]
    }

    /// Tells of all that a command did.
    pub fn events(&self, events: &[&Event], lines: &mut Vec<Line>) {
        for events in events.split_inclusive(|event| matches!(event, Event::Picture(_))) {
            match self.world.model.format.has(Switch::FightsInProse) {
                true => round::tell(self, events, lines),
                false => events.iter().for_each(|event| self.event(event, lines)),
            }
            if let (Some(Event::Picture(picture)), Some(line)) = (events.last(), lines.last_mut()) {
                line.picture = Some((**picture).clone());
            }
        }
    }

    /// Tells of one event, on lines of its own.
    pub fn event(&self, event: &Event, lines: &mut Vec<Line>) {
        match event {
            _ if self.is_truncated() => {}
            Event::Fact(fact) => {
                lines.extend(Some(self.line(fact)).filter(|line| !line.text.is_empty()))
            }
            Event::BattleBegan(places) => {
                lines.extend(self.battle_opening(&Battlefield::of(self.world, places)))
            }
            // The fact that follows it stands for it.
            Event::Blow(_) => {}
            // It is put on the line before it.
            Event::Picture(_) => {}
            Event::Room(listing) => self.room(listing, lines),
            Event::Prose(text, tone) => {
                let style = match tone {
                    Tone::Plain => Style::Plain,
                    Tone::Emphasis => Style::Emphasis,
                    Tone::Good => Style::Good,
                    Tone::Bad => Style::Bad,
                };
                lines.push(Line::new(style, self.within_limit(text.trim_end())));
            }
            Event::Printed(text) => lines.push(Line::new(Style::Note, self.within_limit(text))),
        }
    }

    pub fn line(&self, fact: &Fact) -> Line {
        let text = self.fact(fact);
        match fact.msg.voice() {
            Voice::Plain => Line::new(Style::Plain, text),
            Voice::Good => Line::new(Style::Good, text),
            Voice::Bad => Line::new(Style::Bad, text),
            Voice::Trace => Line::new(Style::Note, format!("  · {text}")),
        }
    }

    pub fn fact(&self, fact: &Fact) -> String {
        let format = self.world.model.format;
        let has_markup = format.has(Switch::Markup);
        let arg = |name: &str| fact.args.get(fact.msg.param_index(name)?);
        let template = match self.world.model.messages.get(&fact.msg) {
            Some(own) if has_markup => {
                let chosen =
                    own.get(choose(self.world, ["", &fact.msg.key()], Order::Random, own.len()));
                self.resolve(None, chosen.map_or("", |text| text), arg)
            }
            Some(own) => own
                .get(self.dice.borrow_mut().index(own.len()))
                .map_or("", |text| text.as_str())
                .into(),
            None if has_markup || fact.msg.since() > format => {
                self.resolve(None, fact.msg.template(format), arg)
            }
            None => fact.msg.template(format).into(),
        };
        // Where the player is already the subject: "You see nothing special about yourself."
        let is_reflexive = template.starts_with("You ");
        let yourself = Arg::Phrase(Msg::Yourself);
        self.expand(&template, fact.msg.voice(), |name| match arg(name)? {
            Arg::Thing(Id::PLAYER, _) if is_reflexive => Some(&yourself),
            arg => Some(arg),
        })
    }

    pub fn phrase(&self, msg: Msg) -> String {
        self.fact(&Fact { msg, args: Vec::new() })
    }

    fn room(&self, room: &RoomListing, lines: &mut Vec<Line>) {
        let name = room
            .name
            .as_ref()
            .map_or_else(|| text!(self, Darkness), |name| capitalised(self.within_limit(name)));
        lines.push(Line { picture: room.picture.clone(), ..Line::new(Style::Heading, name) });
        let description =
            room.description.as_ref().map(|text| self.within_limit(text.trim_end()).to_owned());
        lines.extend(
            description.or_else(|| (!room.is_lit).then(|| text!(self, DarkRoom))).map(Line::plain),
        );

        let settings = self.world.settings();
        let shows_bands = room.shows_distance && settings.show_range_bands;
        let mut things = room.things.clone();
        if room.shows_distance {
            things.sort_by_key(|&(_, distance)| distance);
        }
        for group in
            things.chunk_by(|a, b| !shows_bands || distance_band(a.1) == distance_band(b.1))
        {
            let list = match room.shows_distance && settings.show_ranges {
                true => group
                    .iter()
                    .map(|(thing, distance)| text!(self, WithRange, thing.clone(), *distance))
                    .collect(),
                false => self
                    .counted(group.iter().map(|entry| &entry.0))
                    .iter()
                    .map(|thing| self.indefinite(thing))
                    .collect(),
            };
            let list = self.joined(list, Msg::And);
            lines.push(Line::plain(match shows_bands {
                true => text!(self, YouSeeAt, distance_band(group[0].1), list),
                false => text!(self, YouSee, list),
            }));
        }
        if !room.exits.is_empty() {
            let exits: Vec<&str> = room.exits.iter().map(|name| name.as_str()).collect();
            lines.push(Line::plain(text!(self, Exits, exits.join(", "))));
        }
    }
}
