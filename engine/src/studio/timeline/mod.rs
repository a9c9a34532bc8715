//! Every line of play that an author has tried, to go back into.
//!
//! A branch is a transcript. Going back replays its start under the present files, so that UNDO and TRANSCRIPT work
//! from there. If an edit has changed what those commands do, the save that was made at that step is used instead.

mod step;
mod stored;

use serde::Serialize;

use crate::compile::Report;
use crate::diagnostic::Diagnostic;
use crate::game::transcript::{self, Action, Block, Transcript};
use crate::game::{Audience, Game, Reply};
use crate::limits;
use crate::narrate::Line;
use crate::source::Source;
use step::Step;
pub use step::StepView;
pub use stored::StoredTimeline;

pub struct Timeline {
    /// The oldest first. There is always one.
    branches: Vec<Branch>,
    current: usize,
}

#[derive(Clone)]
struct Branch {
    id: u32,
    name: String,
    audience: Audience,
    /// The first is an opening.
    steps: Vec<Step>,
    /// The branch that it left, and how many steps they share.
    fork: Option<(u32, usize)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BranchSummary {
    pub id: u32,
    pub name: String,
    pub commands: usize,
    pub fork: Option<(u32, usize)>,
    /// Its first command after the fork, or else its last.
    pub sample: Option<String>,
    pub is_current: bool,
}

pub struct KeptTest {
    pub path: String,
    pub text: String,
    /// Sentences about what the author might not expect of it.
    pub cautions: Vec<String>,
}

const GONE: &str = "That branch is gone.";

fn reason(report: Report) -> String {
    report.first_error().map(Diagnostic::in_words_with_place).unwrap_or_default()
}

impl Branch {
    fn opened(game: &Game, opening: &Reply) -> Self {
        let block = Block::new(0, Action::Begin(game.world().seed, None), Vec::new());
        let steps = vec![Step::played(block, game, opening)];
        Self { id: 1, name: "Branch 1".into(), audience: Audience::Author, steps, fork: None }
    }

    /// Plays its first steps under the present files, and gives them as they now come out.
    fn replay(&self, game: &Game, count: usize) -> Result<(Game, Vec<Step>), String> {
        let blocks = self.steps.iter().take(count).map(|step| &step.block);
        let mut steps = Vec::new();
        let visit = |game: &mut Game, block: &Block, reply: Reply| {
            steps.push(Step::replayed(block, game, &reply))
        };
        let replayed = transcript::play(game.sources().clone(), self.audience, blocks, visit)
            .map_err(reason)?;
        Ok((replayed.ok_or(GONE)?, steps))
    }

    fn text(&self, steps: &[Step]) -> String {
        let mut text = String::new();
        for Step { block, .. } in steps {
            text +=
                &if text.is_empty() { block.first_heading(self.audience) } else { block.heading() };
            text.extend(block.output.iter().map(|(_, line)| format!("{line}\n")));
        }
        text
    }
}

impl Timeline {
    pub fn new(game: &Game, opening: &Reply) -> Self {
        Self { branches: vec![Branch::opened(game, opening)], current: 0 }
    }

    /// Notes the command that the game has just played. Returns false if its reply was to none.
    pub fn add(&mut self, game: &mut Game, reply: &Reply) -> bool {
        let Some(block) = game.take_last_block() else { return false };
        let steps = &mut self.branches[self.current].steps;
        steps.push(Step::played(block, game, reply));
        if let Some(old) = steps.len().checked_sub(limits::SNAPSHOTS.most + 1) {
            steps[old].save = None;
        }
        true
    }

    /// Called after a reload, which may have changed the game as well as the files.
    pub fn note_reload(&mut self, game: &Game) {
        if let Some(last) = self.branches[self.current].steps.last_mut() {
            last.save = game.present_save().map(Into::into);
        }
        self.branches.iter_mut().flat_map(|it| &mut it.steps).for_each(|step| step.view.now = None);
    }

    pub fn branches(&self) -> Vec<BranchSummary> {
        let summary = |(place, branch): (usize, &Branch)| BranchSummary {
            id: branch.id,
            name: branch.name.clone(),
            commands: branch.steps.len() - 1,
            fork: branch.fork,
            sample: (branch
                .fork
                .map_or(branch.steps.last(), |(_, shared)| branch.steps.get(shared)))
            .and_then(|step| step.view.command.clone()),
            is_current: place == self.current,
        };
        self.branches.iter().enumerate().map(summary).collect()
    }

    pub fn current(&self) -> u32 {
        self.branches[self.current].id
    }

    /// The seed with which the current branch began.
    pub fn seed(&self) -> Option<u64> {
        let first = self.branches[self.current].steps.first()?;
        if let Action::Begin(seed, _) = first.block.action { Some(seed) } else { None }
    }

    pub fn steps(&self, id: u32) -> impl Iterator<Item = &StepView> {
        self.branches
            .iter()
            .filter(move |it| it.id == id)
            .flat_map(|it| &it.steps)
            .map(|step| &step.view)
    }

    /// Each command of the current branch, with its reply.
    pub fn log(&self) -> impl Iterator<Item = (Option<&str>, &[Line])> {
        let steps = self.branches[self.current].steps.iter();
        steps.map(|step| (step.view.command.as_deref(), step.lines.as_slice()))
    }

    fn place_of(&self, id: u32) -> Result<usize, String> {
        self.branches.iter().position(|branch| branch.id == id).ok_or_else(|| GONE.into())
    }

    fn push(&mut self, mut branch: Branch, name: Option<&str>) -> Result<usize, String> {
        if self.branches.len() >= limits::BRANCHES.most {
            return Err(format!("That is past {}. Delete one first.", limits::BRANCHES));
        }
        branch.id = 1 + self.branches.iter().map(|it| it.id).max().unwrap_or(0);
        branch.name = name.map_or_else(|| format!("Branch {}", branch.id), String::from);
        self.branches.push(branch);
        Ok(self.branches.len() - 1)
    }

    /// A branch on which nothing was played is only a moment of another, so it goes when it is left.
    fn switch_to(&mut self, place: usize) {
        let id = self.branches[place].id;
        let left = &self.branches[self.current];
        let is_bare = left.fork.is_some_and(|(parent, shared)| {
            shared == left.steps.len() && self.place_of(parent).is_ok()
        });
        if is_bare && left.id != id {
            let left = self.branches.remove(self.current);
            for branch in self
                .branches
                .iter_mut()
                .filter(|it| it.fork.is_some_and(|(parent, _)| parent == left.id))
            {
                branch.fork =
                    branch.fork.zip(left.fork).map(|((_, shared), (parent, _))| (parent, shared));
            }
        }
        self.current = self.place_of(id).unwrap_or(0);
    }

    /// Puts the game just after a step of a branch. Play from any but its last goes on a new branch.
    /// Returns anything that the author should be told.
    pub fn go_to(
        &mut self,
        game: &mut Game,
        id: u32,
        step: usize,
    ) -> Result<Option<&'static str>, String> {
        let mut place = self.place_of(id)?;
        let branch = &self.branches[place];
        let count = step.saturating_add(1).min(branch.steps.len());
        let (mut replayed, now) = branch.replay(game, count)?;
        let mut steps = branch.steps[..count].to_vec();
        let is_same = steps.iter().zip(&now).all(|(old, new)| old.agrees_with(new));
        let is_restored = !is_same
            && steps[count - 1]
                .save
                .as_ref()
                .is_some_and(|save| replayed.jump_to_save(save).is_ok());
        let is_rewritten = !is_same && !is_restored;
        for (old, new) in steps.iter_mut().zip(now) {
            if is_rewritten { *old = new } else { old.take_details(new) }
        }
        if count < branch.steps.len() || is_rewritten {
            let fork = (!is_rewritten).then_some((id, count));
            place = self.push(Branch { steps, fork, ..branch.clone() }, None)?;
        } else {
            self.branches[place].steps = steps;
        }
        game.continue_as(replayed);
        self.switch_to(place);
        Ok((!is_same).then_some(match is_restored {
            true => "An edit has changed the replies on the way here, so this is the game as it was then, without UNDO.",
            false => "Under the present files these commands come out differently, so this is how they go now.",
        }))
    }

    /// Starts a new game on a new branch.
    pub fn begin(&mut self, game: &mut Game, seed: u64) -> Result<(), String> {
        let block = Block::new(0, Action::Begin(seed, None), Vec::new());
        let mut branch = Branch {
            audience: Audience::Author,
            steps: vec![Step::recorded(block)],
            fork: None,
            ..self.branches[0].clone()
        };
        let started;
        (started, branch.steps) = branch.replay(game, 1)?;
        let place = self.push(branch, None)?;
        game.continue_as(started);
        self.switch_to(place);
        Ok(())
    }

    /// Replays a branch, and notes in its steps each reply that is now different. Returns how many are.
    pub fn compare(&mut self, game: &Game, id: u32) -> Result<usize, String> {
        let place = self.place_of(id)?;
        let (_, now) = self.branches[place].replay(game, usize::MAX)?;
        let steps = &mut self.branches[place].steps;
        for (old, new) in steps.iter_mut().zip(now) {
            old.view.now = (!old.agrees_with(&new)).then(|| new.view.reply.clone());
            old.view.after = old.view.after.take().or_else(|| new.view.after.clone());
            old.take_details(new);
        }
        Ok(steps.iter().filter(|step| step.view.now.is_some()).count())
    }

    /// Goes to the end of a branch as it plays under the present files, which becomes a new branch.
    pub fn go_to_replay(&mut self, game: &mut Game, id: u32) -> Result<(), String> {
        let branch = &self.branches[self.place_of(id)?];
        let (replayed, steps) = branch.replay(game, usize::MAX)?;
        let place = self.push(Branch { steps, fork: None, ..branch.clone() }, None)?;
        game.continue_as(replayed);
        self.switch_to(place);
        Ok(())
    }

    /// A branch as it plays under the present files. An author's command that fails does nothing, and is left out.
    pub fn as_test(&self, game: &Game, id: u32, name: &str) -> Result<KeptTest, String> {
        let name = crate::game::file_name(name.trim().trim_end_matches(".transcript"));
        let name = name.ok_or("A test's name is up to 40 letters, digits, - and _.")?;
        let branch = &self.branches[self.place_of(id)?];
        let (mut steps, mut setup, mut changed) = (Vec::new(), Vec::new(), 0);
        for (old, mut new) in branch.steps.iter().zip(branch.replay(game, usize::MAX)?.1) {
            setup.append(&mut new.block.setup);
            if !(new.has_error && new.block.command().is_some_and(|line| line.starts_with('/'))) {
                changed += usize::from(!old.agrees_with(&new));
                new.block.setup = std::mem::take(&mut setup);
                steps.push(new);
            }
        }
        let cautions = [
            (changed > 0).then(|| format!("It holds the replies of the present files, {changed} of them not as played here.")),
            steps.iter().any(|step| step.has_error).then(|| "A script fails in it, so it will fail until that is mended.".into()),
        ];
        Ok(KeptTest {
            path: format!("tests/{name}.transcript"),
            text: branch.text(&steps),
            cautions: cautions.into_iter().flatten().collect(),
        })
    }

    /// Adds a transcript as a branch, and returns its id. The game stays where it is.
    pub fn open(&mut self, game: &Game, name: &str, contents: &[u8]) -> Result<u32, String> {
        let place = self.push(read_branch(name, contents)?, Some(name))?;
        let id = self.branches[place].id;
        self.compare(game, id).map(|_| id)
    }

    pub fn remove(&mut self, id: u32) -> Result<(), String> {
        let current = self.current();
        if id == current {
            return Err("The game is on this branch. Go to another first.".into());
        }
        self.branches.remove(self.place_of(id)?);
        for branch in &mut self.branches {
            branch.fork = branch.fork.filter(|(parent, _)| *parent != id);
        }
        self.current = self.place_of(current)?;
        Ok(())
    }
}

fn read_branch(name: &str, contents: &[u8]) -> Result<Branch, String> {
    let read = Transcript::read(Source::decode(name, contents))
        .map_err(|found| reason(Report::of(found)))?;
    limits::HISTORY
        .check(read.blocks.len())
        .map_err(|why| format!("{name} cannot be opened: {why}."))?;
    let steps = read.blocks.into_iter().map(Step::recorded).collect();
    Ok(Branch { id: 0, name: name.into(), audience: read.audience, steps, fork: None })
}
