//! A game that can be rewound to any snapshot, for the explorer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::history::History;
use super::input::{Pending, Question};
use super::{Audience, Game, Reply, transcript};
use crate::compile::{self, Report};
use crate::diagnostic::{Diagnostic, Problem};
use crate::lint::lua::instrumenter;
use crate::model::{Id, key};
use crate::script::{Instrumenter, Memory, Script, coverage, memory};
use crate::source::Files;
use crate::world::World;
use crate::world::snapshot::{self, WorldSnapshot};

/// All that a game's future depends on, except for Lua's own variables.
pub struct Snapshot {
    pub moment: WorldSnapshot,
    pending: Option<Pending>,
    /// The [`Rewindable::lua_generation`] with which it can be returned to directly.
    lua_generation: Cell<u64>,
    /// The same moment in the world in which it was last replayed, which has tables of its own in `state`.
    replayed: RefCell<Option<WorldSnapshot>>,
}

/// What the engine is waiting to be told before it carries out a command.
pub enum Query<'a> {
    YesOrNo,
    OneOf(&'a [Id]),
    MoreWords,
}

impl Snapshot {
    fn new(moment: WorldSnapshot, pending: Option<Pending>, lua_generation: u64) -> Rc<Self> {
        Rc::new(Self {
            moment,
            pending,
            lua_generation: lua_generation.into(),
            replayed: None.into(),
        })
    }

    fn with_latest_moment<T>(&self, read: impl FnOnce(&WorldSnapshot) -> T) -> T {
        read(self.replayed.borrow().as_ref().unwrap_or(&self.moment))
    }

    pub fn query(&self) -> Option<Query<'_>> {
        match &self.pending.as_ref()?.question {
            Question::Confirm(_) => Some(Query::YesOrNo),
            Question::GiveUp(_, options) | Question::Which { options, .. } => {
                Some(Query::OneOf(options))
            }
            Question::What(..) => Some(Query::MoreWords),
            Question::Offer(_) | Question::Oops { .. } => None,
        }
    }
}

/// A game that can go back to any of its snapshots, and that notes which handlers run.
pub struct Rewindable {
    game: Game,
    present: Rc<Snapshot>,
    /// Rewrites scripts to report their writes. With `None`, they run unwatched.
    instrumenter: Option<Instrumenter>,
    /// Goes up whenever scripts change one of Lua's own variables, which no snapshot holds.
    lua_generation: u64,
    /// The first line of script that changed such a variable.
    memory: Option<Memory>,
}

impl Rewindable {
    pub fn new(files: &dyn Files, seed: u64) -> Result<(Self, Reply), Report> {
        let sources = compile::read(files)?;
        let (mut game, _) =
            Game::from_sources(Box::new(sources.clone()), sources, seed, Audience::Author)?;
        // Nothing is freed, since a snapshot may refer to things that are unreachable now.
        game.next_collection = None;
        game.reports_events = false;
        let present = Snapshot::new(snapshot::take_full(&mut game.world), None, 0);
        let instrumenter = Some(instrumenter());
        let mut rewindable = Self { game, present, instrumenter, lua_generation: 0, memory: None };
        // That opening ran its handlers unwatched, so it is played again.
        let mut opening = rewindable.replay(&[]);
        if let Some(unwatched) = rewindable.retry_unwatched(&opening, |game| game.replay(&[])) {
            opening = unwatched;
        }
        let moment = snapshot::take_full(&mut rewindable.game.world);
        rewindable.present = Snapshot::new(moment, None, rewindable.lua_generation);
        Ok((rewindable, opening))
    }

    /// Where a script has kept something outside `state`, which makes going back slow.
    pub fn memory(&self) -> Option<&Memory> {
        self.memory.as_ref()
    }

    pub fn present(&self) -> &Rc<Snapshot> {
        &self.present
    }

    pub fn world(&self) -> &World {
        &self.game.world
    }

    pub fn script(&self) -> &Script {
        &self.game.script
    }

    /// Plays a line. `commands` gives those that led to the present moment, in case they must be replayed.
    pub fn command(&mut self, line: &str, commands: impl FnOnce() -> Vec<String>) -> Reply {
        // The opening cannot be undone, so it leaves nothing in the journal to copy.
        let is_opening = self.game.world.get(Id::PLAYER, key::AWAITS_INTRO);
        let mut reply = self.play(line);
        let again = |this: &mut Self| {
            this.replay(&commands());
            let last = snapshot::take_full(&mut this.game.world);
            this.present = Snapshot::new(last, None, this.lua_generation);
            this.play(line)
        };
        if let Some(unwatched) = self.retry_unwatched(&reply, again) {
            reply = unwatched;
        }
        let world = &mut self.game.world;
        let moment = match is_opening {
            true => snapshot::take_full(world),
            false => {
                self.present.with_latest_moment(|last| snapshot::take_incremental(world, last))
            }
        };
        self.present = Snapshot::new(moment, self.game.pending.clone(), self.lua_generation);
        reply
    }

    fn play(&mut self, line: &str) -> Reply {
        self.game.history = History::default();
        self.game.script.renew_budget();
        let reply = self.game.command(line);
        let memory = self.game.script.take_memory();
        // Unwatched, any command may have changed something.
        if memory.is_some() || !memory::is_watched(&self.game.script) {
            self.lua_generation += 1;
        }
        self.memory = self.memory.take().or(memory);
        reply
    }

    /// If `reply` exceeded a limit, runs `again` with the scripts unwatched, since watching costs
    /// instructions. If that exceeds no limit, they stay unwatched.
    fn retry_unwatched(
        &mut self,
        reply: &Reply,
        again: impl FnOnce(&mut Self) -> Reply,
    ) -> Option<Reply> {
        let suspect = Memory::suspected_at(limit_in(reply)?);
        let instrumenter = self.instrumenter.take()?;
        let unwatched = again(self);
        if limit_in(&unwatched).is_some() {
            self.instrumenter = Some(instrumenter);
        } else {
            self.memory.get_or_insert(suspect);
        }
        Some(unwatched)
    }

    /// Returns to a snapshot, to which `commands` led. If Lua's variables have changed since, those are
    /// replayed, and it returns how many there were.
    pub fn rewind(
        &mut self,
        snapshot: &Rc<Snapshot>,
        commands: impl FnOnce() -> Vec<String>,
    ) -> Option<usize> {
        if Rc::ptr_eq(&self.present, snapshot) {
            return None;
        }
        let last = std::mem::replace(&mut self.present, snapshot.clone());
        if snapshot.lua_generation.get() == self.lua_generation {
            let world = &mut self.game.world;
            last.with_latest_moment(|last| {
                snapshot.with_latest_moment(|wanted| snapshot::return_to(world, last, wanted));
            });
            self.game.pending = snapshot.pending.clone();
            return None;
        }
        let commands = commands();
        self.replay(&commands);
        snapshot.replayed.replace(Some(snapshot::take_full(&mut self.game.world)));
        snapshot.lua_generation.set(self.lua_generation);
        Some(commands.len())
    }

    /// Begins again with a fresh Lua state, and gives the opening.
    fn replay(&mut self, commands: &[String]) -> Reply {
        let game = &mut self.game;
        let model = game.world.model.clone();
        let mut opening = Reply::default();
        let load = |instrumenter| Script::load_again(&game.sources, &model, instrumenter);
        let loaded = load(self.instrumenter.as_ref()).or_else(|fault| {
            self.memory.get_or_insert(Memory::suspected_at(&fault));
            load(None)
        });
        match loaded {
            Ok(script) => {
                coverage::continue_from(&script, &game.script);
                game.script = script;
            }
            Err(fault) => opening.diagnostics.push(fault),
        }
        game.world = World::new(model, game.world.seed);
        game.pending = None;
        game.begin(&mut opening);
        for command in commands {
            game.script.renew_budget();
            game.command(command);
        }
        game.script.take_memory();
        self.lua_generation += 1;
        opening
    }

    /// An ordinary game of the same files and seed, with a Lua state of its own.
    pub fn new_game(&self) -> Result<(Game, Reply), Report> {
        self.game.restarted()
    }

    pub fn transcript(&self, commands: &[String]) -> Result<String, Report> {
        transcript::record(self.game.sources.clone(), self.game.world.seed, commands)
    }
}

fn limit_in(reply: &Reply) -> Option<&Diagnostic> {
    reply.diagnostics.iter().find(|found| found.problem() == Problem::Limit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;
    use crate::source::MemoryFiles;

    const TABLES: &str = r#"
        room.hall = { exits = { north = { to = "den", door = "gate" }, south = { to = "den", confirm = true } } }
        room.den = { exits = { south = "hall" } }
        item.gate = { key = "key" }
        item.key = { location = "hall" }
        item.box = { container = "in", data = { shakes = 0 } }
        monster.rat = { location = "den", hardiness = 6, agility = 5 }
    "#;
    const SCRIPT: &str = r#"
        state.log = {}
        local log = state.log
        command("conjure", function() game.create("box").location = player.room end)
        command("breed", function() game.create("rat").location = player.room end)
        command("shake", function() world.box.data.shakes = world.box.data.shakes + roll "1d6" end)
        command("note", { free = true }, function() log[#log + 1] = { roll "1d9" } end)
        command("fail", function() state.failed = true; error "no" end)
        command("fuse", function() after(2, "bang") end)
        on("bang", function() ask("Well?", "reply") end)
        on("reply", function(e) state.said = e.answer end)
        on("turn", function()
          local ids = {}
          for _, thing in ipairs(player.room.contents) do ids[#ids + 1] = thing.id end
          print(#log, #log > 0 and log[#log][1], state.said, state.failed, world.box.data.shakes, table.concat(ids, " "))
        end)
    "#;
    const LINES: &str = "get key,open gate,north,south,yes,attack,approach,conjure,breed,shake,\
        note,fail,fuse,put key in box,look,inventory,again,drop it";

    #[test]
    fn play_from_any_snapshot_goes_as_in_a_new_game_with_the_same_commands() {
        assert_eq!(memory_after_rewinding(SCRIPT), None);
        let remembers = format!("local shakes = 0 {SCRIPT}")
            .replace(r#""shake", function()"#, r#""shake", function() shakes = shakes + 1"#)
            .replace("print(#log", "print(shakes, #log");
        assert_eq!(memory_after_rewinding(&remembers), Some(6));
    }

    /// The line at which the script was seen to remember something.
    fn memory_after_rewinding(script: &str) -> Option<usize> {
        let files = MemoryFiles::from_iter([("adventure.toml", TABLES), ("main.lua", script)]);
        let (mut game, _) = Rewindable::new(&files, 3).unwrap();
        game.game.reports_events = true;
        let lines = LINES.split(',').collect::<Vec<_>>();
        let mut dice = Stream::new(1, "test");
        let mut kept = vec![(game.present().clone(), Vec::new())];
        for _ in 0..40 {
            let (snapshot, mut typed) = kept[dice.index(kept.len())].clone();
            let (mut plain, _) = game.new_game().unwrap();
            typed.iter().for_each(|line: &&str| drop(plain.command(line)));
            game.rewind(&snapshot, || typed.iter().map(|&line| line.into()).collect());
            for _ in 0..12 {
                let line = lines[dice.index(lines.len())];
                typed.push(line);
                assert_eq!(
                    game.command(line, Vec::new).text(),
                    plain.command(line).text(),
                    "{typed:?}"
                );
                kept.push((game.present().clone(), typed.clone()));
            }
        }
        game.memory().map(|memory| memory.line)
    }
}
