//! Shortening the path to a win or an error: first by dropping whole goals, and then single commands.

use std::collections::BTreeSet;

use super::driver::{Finding, Node};
use super::explorer::Explorer;
use super::path::{Input, Path, Purpose};
use super::travel::Edge;
use crate::model::Id;

const FIGHT_WIDTH: usize = 8;
/// A plan with fewer goals is kept even if it takes this many more commands, since the length of its fights is
/// luck.
const SLACK: usize = 4;

/// A room to go to, and what to do there. Walking, fighting and healing are left to be worked out.
type Goal = (Id, Option<Input>);

impl Explorer<'_> {
    /// Shares `steps` among all the findings. The driver keeps the shortest path to each.
    pub fn shorten_all(&mut self, steps: u64) {
        let end = self.driver.progress.steps.saturating_add(steps);
        let findings: Vec<Finding> = self.driver.findings.keys().cloned().collect();
        for (done, finding) in findings.iter().enumerate() {
            let now = self.driver.progress.steps;
            let share = end.saturating_sub(now) / (findings.len() - done) as u64;
            self.driver.limit = now + share / 3 * 2;
            self.drop_goals(finding);
            self.driver.limit = now + share;
            self.drop_lines(finding);
        }
    }

    fn shortest(&self, finding: &Finding) -> Path {
        self.driver
            .findings
            .get(finding)
            .map(|evidence| evidence.shortest.clone())
            .unwrap_or_default()
    }

    /// The shortest way in which it has been met since this was last asked.
    fn take_latest(&mut self, finding: &Finding) -> Option<Path> {
        self.driver.findings.get_mut(finding)?.latest.take()
    }

    fn drop_goals(&mut self, finding: &Finding) {
        let path = self.shortest(finding);
        let start = self.driver.start.clone();
        let Some(start) = self.answer_scripts(start).and_then(|node| self.fight_and_recover(node))
        else {
            return;
        };
        // Merely entering a room matters less often than what is done there.
        let mut plans = [goals(&path, |_| false), goals(&path, |_| true)].into_iter();
        let worked = plans.find_map(|plan| {
            let mut nodes = vec![start.clone()];
            let length = self.run_plan(finding, &plan, &mut nodes)?;
            Some((plan, nodes, length))
        });
        let Some((mut plan, mut nodes, mut length)) = worked else { return };
        // Single goals are tried twice, since dropping one may make an earlier or a later one needless.
        for size in sizes(plan.len()).chain([1]) {
            let mut end = plan.len().min(nodes.len()).saturating_sub(1);
            while end > 0 && !self.driver.is_out_of_steps() {
                let from = end.saturating_sub(size);
                let shorter = [&plan[..from], &plan[end..]].concat();
                let mut shorter_nodes = nodes[..=from].to_vec();
                if let Some(shorter_length) = self.run_plan(finding, &shorter, &mut shorter_nodes)
                    && shorter_length <= length + SLACK
                {
                    plan = shorter;
                    nodes = shorter_nodes;
                    length = shorter_length;
                }
                end = from;
            }
        }
    }

    /// Continues a plan from the last of `nodes`, and adds the node after each goal to them.
    /// Returns the number of commands after which it met `finding`.
    fn run_plan(
        &mut self,
        finding: &Finding,
        plan: &[Goal],
        nodes: &mut Vec<Node>,
    ) -> Option<usize> {
        self.take_latest(finding);
        for (room, input) in plan.iter().skip(nodes.len() - 1) {
            let mut node = self.travel_to(nodes.last()?.clone(), *room);
            if let (Some(there), Some(input)) = (&node, input) {
                let done = self.attempt(there, input, Purpose::Deliberate);
                node = done.and_then(|done| self.fight_and_recover(done.node)).or(node);
            }
            if let Some(path) = self.take_latest(finding) {
                return Some(path.len());
            }
            nodes.push(node?);
        }
        None
    }

    fn travel_to(&mut self, mut node: Node, room: Id) -> Option<Node> {
        let mut failed_edges = BTreeSet::<Edge>::new();
        while node.room != room && !self.driver.is_out_of_steps() {
            for edge in
                self.route(&node, |edge| !failed_edges.contains(edge), |_, at| at == room)?
            {
                node = self
                    .cross(&node, &edge)
                    .and_then(|next| self.fight_and_recover(next))
                    .unwrap_or(node);
                if node.room != edge.to {
                    failed_edges.insert(edge);
                    break;
                }
            }
        }
        Some(node)
    }

    fn fight_and_recover(&mut self, node: Node) -> Option<Node> {
        let node = self.fight(&node, FIGHT_WIDTH)?;
        Some(self.prepare_player(node))
    }

    /// Cuts out stretches of commands, for as long as the rest still gets there.
    fn drop_lines(&mut self, finding: &Finding) {
        let mut length = usize::MAX;
        while self.shortest(finding).len() < length && !self.driver.is_out_of_steps() {
            let path = self.shortest(finding);
            length = path.len();
            let mut lines = path.commands();
            for size in sizes(length).chain([3, 2, 1]) {
                let mut node = self.driver.start.clone();
                let mut at = 0;
                while at + size <= lines.len() && !self.driver.is_out_of_steps() {
                    self.take_latest(finding);
                    self.replay(&node, &lines[at + size..]);
                    if let Some(shorter) = self.take_latest(finding) {
                        lines = shorter.commands();
                        continue;
                    }
                    let next = at + if size > 4 { size / 2 } else { 1 };
                    let Some(further) = self.replay(&node, &lines[at..next]) else { break };
                    node = further;
                    at = next;
                }
            }
        }
    }

    fn replay(&mut self, from: &Node, lines: &[String]) -> Option<Node> {
        lines.iter().try_fold(from.clone(), |node, line| {
            self.driver.type_line(&node, Input::plain(line), Purpose::Deliberate)
        })
    }
}

/// Half, a quarter and so on down to 1.
fn sizes(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
        .filter(|&size| size > 0)
}

/// A path's deliberate commands, its last command, and its first visit to each room for which `counts` holds.
fn goals(path: &Path, counts: impl Fn(Id) -> bool) -> Vec<Goal> {
    let steps = path.steps();
    let last = steps.iter().rposition(|step| step.purpose != Purpose::Answer);
    let mut plan = Vec::new();
    let mut visited = BTreeSet::new();
    for (place, step) in steps.into_iter().enumerate() {
        if visited.insert(step.room) && counts(step.room) {
            plan.push((step.room, None));
        }
        if step.purpose == Purpose::Deliberate || Some(place) == last {
            plan.push((step.room, Some(step.input.clone())));
        }
    }
    plan
}
