//! A game in progress: turns, questions, saves, undo and reload.

/// Adds a stock message to a reply.
macro_rules! answer {
    ($game:expr, $reply:expr, $($fact:tt)*) => {
        $game.tell(&$crate::event::fact!($game.world, $($fact)*), $reply)
    };
}

mod author;
mod autosave;
mod buttons;
mod character;
mod garbage;
mod history;
mod ifid;
mod input;
mod meta;
pub(crate) mod perform;
mod release;
mod reload;
mod reply;
mod save_format;
mod saves;
pub(crate) mod snapshot;
pub(crate) mod transcript;
mod turn;
mod undo;
mod views;

use std::collections::BTreeSet;

pub(crate) use author::COMMANDS as AUTHOR_COMMANDS;
pub(crate) use input::choose_answer;
pub use release::{About, Release};
pub use reply::{Recording, Reply};
pub(crate) use save_format::outline as save_outline;
pub(crate) use saves::file_name;
pub use saves::{MemorySaves, Saves};
pub use transcript::{Difference, Replayed, replay_transcript};
pub use views::{Frame, PageFrame};

use crate::compile::{self, Compiled, Report, compile};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{Directory, Field, Id, Text, Value, key};
use crate::narrate::{Line, Narrator};
use crate::parser::Parser;
use crate::rules::{Cost, Hook, ammo, opening};
use crate::script::{Precedence, Script, state};
use crate::source::{Files, Sources};
use crate::world::{Ending, World, battlefield};
use autosave::Autosaves;
use history::History;
use input::Pending;
use transcript::Sitting;
use undo::Abandoned;

const DEFAULT_WIDTH: usize = 80;

/// An adventure being played. The same seed and commands always give the same game.
pub struct Game {
    files: Box<dyn Files>,
    saves: Box<dyn Saves>,
    autosaves: Autosaves,
    /// All that has been typed and shown since the host started it, across RESTART and RESTORE.
    sitting: Sitting,
    /// The games that UNDO can go back to, the latest last.
    abandoned: Vec<Abandoned>,
    audience: Audience,
    width: usize,
    /// The last version of the files that loaded.
    sources: Sources,
    /// The warnings of those files. There are none until a reload, since a new game skips linting to start at
    /// once.
    warnings: Option<Vec<Diagnostic>>,
    script: Script,
    world: World,
    /// The files as last read, if they did not load.
    broken: Option<Sources>,
    /// The world before a reload deleted records, kept until play moves on in case they come back.
    before_deletion: Option<World>,
    pending: Option<Pending>,
    history: History,
    /// Whether any command has changed it, which some do without taking a turn.
    has_changed: bool,
    /// Whether a save other than the autosave holds it as it is now.
    has_named_save: bool,
    /// The number of script-made things at which to look for unreachable ones. With `None`, they are never
    /// freed.
    next_collection: Option<usize>,
    /// The file and line of each skipped failure that a player has been told of.
    told_failures: BTreeSet<(String, usize)>,
    /// Whether to tell what happens, in lines and events. The explorer never reads those, so it turns this off.
    reports_events: bool,
    is_tracing: bool,
    /// Each line with the creature that it is about.
    last_trace: Vec<(Option<Id>, Line)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    #[default]
    Author,
    Player,
}

/// The words that a line editor can offer.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Vocabulary {
    /// What a command can start with.
    pub verbs: Vec<String>,
    /// The names of what is in sight.
    pub nouns: Vec<String>,
}

impl Game {
    /// Loads an adventure and starts it. The reply is its opening, with any warnings from loading; [`check`](compile::check) finds more.
    ///
    /// Saves are kept in memory until [`Game::set_saves`] says otherwise.
    pub fn new(files: impl Files + 'static, seed: u64) -> Result<(Self, Reply), Report> {
        let sources = compile::read(&files)?;
        Self::from_sources(Box::new(files), sources, seed, Audience::Author)
    }

    /// As [`Game::new`], but with no author's commands, no warnings and nothing that scripts `print`.
    pub fn for_players(files: impl Files + 'static, seed: u64) -> Result<(Self, Reply), Report> {
        let sources = compile::read(&files)?;
        Self::from_sources(Box::new(files), sources, seed, Audience::Player)
    }

    /// Chooses where saves are kept. From then on, a game left by RESTART or RESTORE is kept there too.
    pub fn set_saves(&mut self, saves: impl Saves + 'static) {
        self.saves = Box::new(saves);
        self.autosaves.keeps_abandoned_games = true;
    }

    /// Sets the columns that MAP may use. The default is 80.
    pub fn set_width(&mut self, columns: usize) {
        self.width = columns;
    }

    /// What to show before the player's next line: `> `, or in a tactical fight `[4.5 AP] > `.
    pub fn prompt(&self) -> String {
        match battlefield::is_on_battlefield(&self.world, Id::PLAYER) {
            true => format!("[{} AP] > ", battlefield::ap(&self.world, Id::PLAYER)),
            false => "> ".into(),
        }
    }

    /// How many turns have been taken.
    pub fn turn(&self) -> u32 {
        self.world.progress.turn
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.world.progress.ending
    }

    /// The words that make sense just now.
    pub fn vocabulary(&self) -> Vocabulary {
        let (mut verbs, mut nouns) =
            Parser::new(&self.world, &self.script.rules(), &[]).vocabulary();
        verbs.extend(
            author::COMMANDS
                .iter()
                .filter(|_| self.audience == Audience::Author)
                .filter_map(|(usage, _)| usage.split(' ').next().map(String::from)),
        );
        verbs.extend(self.has_transcript_command().then(|| "transcript".into()));
        for words in [&mut verbs, &mut nouns] {
            words.sort();
            words.dedup();
        }
        Vocabulary { verbs, nouns }
    }

    fn narrator(&self) -> Narrator<'_> {
        let narrator = Narrator::new(&self.world).with_width(self.width);
        if self.audience == Audience::Author { narrator } else { narrator.for_player() }
    }

    pub(crate) fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.sources
    }

    pub(crate) fn from_sources(
        files: Box<dyn Files>,
        sources: Sources,
        seed: u64,
        audience: Audience,
    ) -> Result<(Self, Reply), Report> {
        let mut compiled = compile(sources, Directory::default())?;
        let warnings = std::mem::take(&mut compiled.report.diagnostics);
        let printed = std::mem::take(&mut compiled.printed);
        let world = World::new(compiled.model.clone(), seed);
        let mut game = Self::assemble(files, compiled, world, audience);
        let mut reply = Reply::default();
        if audience == Audience::Author {
            reply.diagnostics = warnings;
        }
        game.narrate(&printed, &mut reply);
        game.tell_unused_abilities(&mut reply);
        game.begin(&mut reply);
        game.sitting = Sitting::begin(&game, &reply);
        Ok((game, reply))
    }

    fn assemble(
        files: Box<dyn Files>,
        compiled: Compiled,
        world: World,
        audience: Audience,
    ) -> Self {
        Self {
            files,
            saves: Box::new(MemorySaves::default()),
            autosaves: Autosaves::default(),
            sitting: Sitting::default(),
            abandoned: Vec::new(),
            audience,
            width: DEFAULT_WIDTH,
            sources: compiled.sources,
            warnings: None,
            script: compiled.script,
            world,
            broken: None,
            before_deletion: None,
            pending: None,
            history: History::default(),
            has_changed: false,
            has_named_save: false,
            next_collection: Some(0),
            told_failures: BTreeSet::new(),
            reports_events: true,
            is_tracing: false,
            last_trace: Vec::new(),
        }
    }

    /// A new game of the last good files, with the same seed and nothing else in common.
    fn restarted(&self) -> Result<(Self, Reply), Report> {
        let sources = self.sources.with_character(self.files.character());
        let (game, mut opening) =
            Self::from_sources(Box::new(sources.clone()), sources, self.world.seed, self.audience)?;
        opening.diagnostics.retain(Diagnostic::is_error);
        Ok((game, opening))
    }

    /// Replaces this game with another of the same files, and returns the old one. The host's storage and
    /// settings stay.
    fn replace_with(&mut self, other: Self) -> Self {
        let mut old = std::mem::replace(self, other);
        std::mem::swap(&mut self.files, &mut old.files);
        std::mem::swap(&mut self.saves, &mut old.saves);
        std::mem::swap(&mut self.autosaves, &mut old.autosaves);
        std::mem::swap(&mut self.sitting, &mut old.sitting);
        self.abandoned = std::mem::take(&mut old.abandoned);
        self.broken = old.broken.take();
        self.warnings = old.warnings.take();
        self.width = old.width;
        self.reports_events = old.reports_events;
        self.is_tracing = old.is_tracing;
        old
    }

    /// Goes on from another game of the same files, which has been played by replaying it.
    pub(crate) fn continue_as(&mut self, mut replayed: Self) {
        let sitting = std::mem::take(&mut replayed.sitting);
        let abandoned = std::mem::take(&mut replayed.abandoned);
        self.replace_with(replayed);
        (self.sitting, self.abandoned) = (sitting, abandoned);
        self.autosaves.note_new_game();
        self.hand_to_author();
    }

    /// Raises an event of the author's own on the host's behalf. It takes no time.
    pub(crate) fn raise(&mut self, event: Text, value: Value) -> Reply {
        let mut reply = Reply::default();
        self.transact(&mut reply, |cx, _| cx.raise_own(event, [value]).map(|()| Some(Cost::Free)));
        reply
    }

    /// What the Main Hall's script has asked for. Each request is given once.
    pub(crate) fn take_hall_request(&mut self) -> Value {
        let request = self.world.value(Id::ADVENTURE, Field::HALL_REQUEST);
        if !request.is_nil() {
            self.world.revert(Id::ADVENTURE, Field::HALL_REQUEST);
            self.world.commit_free();
        }
        request
    }

    /// Called when a command changes the game. From then on, records that a reload deleted cannot come back.
    fn note_change(&mut self, reply: &mut Reply) {
        self.before_deletion = None;
        self.has_changed = true;
        self.has_named_save = false;
        reply.changed = true;
    }

    /// Plays the opening. Each stage is its own transaction, so that a script's error in one still leaves a
    /// game to play and mend.
    fn begin(&mut self, reply: &mut Reply) {
        reply
            .diagnostics
            .extend(state::bind_to_world(&self.script, &mut self.world, Precedence::Edit).err());
        self.world.force_set(Id::PLAYER, Field::LOCATION, self.world.here());
        self.world.commit_without_undo();
        reply.lines.extend(self.narrator().title_page());
        self.run_setup(reply, |cx| cx.raise(Hook::BeforeIntro, |_| []).map(drop));
        if self.world.has(Id::PLAYER, Field::ASKED) {
            self.world.set(Id::PLAYER, key::AWAITS_INTRO, true);
            self.world.commit_without_undo();
            reply.lines.push(Line::plain(""));
            return self.tell_question(reply);
        }
        self.begin_story(reply);
    }

    /// The rest of the opening, once any questions before the intro have been answered.
    fn begin_story(&mut self, reply: &mut Reply) {
        self.world.revert(Id::PLAYER, Field::AWAITS_INTRO);
        let narrator = self.narrator();
        reply.lines.extend(narrator.introduction());
        reply.note_any_truncation(&narrator);
        reply.lines.push(Line::plain(""));
        self.run_setup(reply, |cx| {
            opening::roll_all(cx);
            opening::mark_inventory_seen(cx);
            Ok(())
        });
        let mut work = 0;
        for weapon in self.world.ids() {
            // A `refill` handler that never ends is not tried again for each weapon.
            if self.world.get(weapon, key::MAX_AMMO_COUNT) > 0
                && work < limits::INSTRUCTIONS.most as i64
            {
                self.run_setup(reply, |cx| ammo::first_fill(cx, weapon));
                work += self.script.instructions_spent();
            }
        }
        self.run_setup(reply, |cx| cx.raise(Hook::Start, |_| []).map(drop));
        if self.ending().is_some() {
            return self.tell_ending(reply);
        }
        self.transact(reply, |cx, _| opening::show_first_room(cx).map(|()| Some(Cost::Free)));
    }
}
