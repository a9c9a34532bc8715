//! Moments of a game to go back to, and what else a program that plays needs to know.

use std::rc::Rc;

use super::history::History;
use super::input::{Pending, Question};
use super::{Audience, Game, Reply, transcript};
use crate::compile::{self, Report, compile};
use crate::model::{Directory, Id};
use crate::script::Script;
use crate::source::Files;
use crate::world::World;
use crate::world::snapshot::Moment;

/// All that a game's future depends on, except for Lua's own variables.
pub struct Snapshot {
    pub moment: Moment,
    pending: Option<Pending>,
}

/// What the engine is waiting to be told before it carries out a command.
pub enum Query<'a> {
    YesOrNo,
    OneOf(&'a [Id]),
    MoreWords,
}

impl Snapshot {
    pub fn query(&self) -> Option<Query<'_>> {
        match &self.pending.as_ref()?.question {
            Question::Confirm(_) => Some(Query::YesOrNo),
            Question::GiveUp(_, options) | Question::Which { options, .. } => {
                Some(Query::OneOf(options))
            }
            Question::What(_) => Some(Query::MoreWords),
            Question::Offer(_) => None,
        }
    }
}

/// A game that can go back to any of its snapshots, and that notes which handlers run.
pub struct Rewindable {
    game: Game,
    present: Rc<Snapshot>,
}

impl Rewindable {
    pub fn new(files: &dyn Files, seed: u64) -> Result<(Self, Reply), Report> {
        let sources = compile::read(files)?;
        let (mut game, _) = Game::from_sources(
            Box::new(sources.clone()),
            sources.clone(),
            (seed, Audience::Author),
        )?;
        // That opening ran its handlers unwatched, so it is played again.
        let compiled = compile(sources, Directory::default())?;
        compiled.script.watch_handlers();
        (game.script, game.world) = (compiled.script, World::new(compiled.model, seed));
        let mut opening = Reply::default();
        game.begin(&mut opening);
        let present = Rc::new(Snapshot { moment: game.world.first_moment(), pending: None });
        Ok((Self { game, present }, opening))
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

    pub fn command(&mut self, line: &str) -> Reply {
        self.game.history = History::default();
        self.game.script.renew_budget();
        let reply = self.game.command(line);
        let moment = self.game.world.moment_after(&self.present.moment);
        self.present = Rc::new(Snapshot { moment, pending: self.game.pending.clone() });
        reply
    }

    pub fn rewind(&mut self, snapshot: &Rc<Snapshot>) {
        if !Rc::ptr_eq(&self.present, snapshot) {
            self.game.world.return_to(&self.present.moment, &snapshot.moment);
            self.game.pending = snapshot.pending.clone();
            self.present = snapshot.clone();
        }
    }

    /// An ordinary game of the same files and seed, with a Lua state of its own.
    pub fn new_game(&self) -> Result<(Game, Reply), Report> {
        self.game.fresh()
    }

    pub fn transcript(&self, commands: &[String]) -> Result<String, Report> {
        transcript::record(self.game.sources.clone(), self.game.world.seed, commands)
    }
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
        let files = MemoryFiles::from_iter([("adventure.toml", TABLES), ("main.lua", SCRIPT)]);
        let (mut game, _) = Rewindable::new(&files, 3).unwrap();
        let (lines, mut dice) = (LINES.split(',').collect::<Vec<_>>(), Stream::new(1, "test"));
        let mut kept = vec![(game.present().clone(), Vec::new())];
        for _ in 0..40 {
            let (snapshot, mut typed) = kept[dice.index(kept.len())].clone();
            let (mut plain, _) = game.new_game().unwrap();
            typed.iter().for_each(|line: &&str| drop(plain.command(line)));
            game.rewind(&snapshot);
            for _ in 0..12 {
                let line = lines[dice.index(lines.len())];
                typed.push(line);
                assert_eq!(game.command(line).text(), plain.command(line).text(), "{typed:?}");
                kept.push((game.present().clone(), typed.clone()));
            }
        }
    }
}
