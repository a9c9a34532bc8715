//! Making the way to a win or an error shorter: first by whole deeds, then line by line.

use std::collections::BTreeSet;

use super::explorer::Explorer;
use super::pilot::{Finding, Spot};
use super::trail::{Order, Purpose, Trail};
use super::travel::Leg;
use crate::model::Id;

const FIGHT_WIDTH: usize = 8;
/// A plan with fewer deeds is kept though it takes this many more commands, since luck varies.
const SLACK: usize = 4;

/// A room to go to, and what to do there. Walking, fighting and healing are left to be worked out.
type Errand = (Id, Option<Order>);

impl Explorer<'_> {
    /// Shares `steps` among all that has been found. The pilot keeps the shortest way to each.
    pub fn shorten_all(&mut self, steps: u64) {
        let end = self.pilot.progress.steps.saturating_add(steps);
        let finds: Vec<Finding> = self.pilot.finds.keys().cloned().collect();
        for (done, find) in finds.iter().enumerate() {
            let now = self.pilot.progress.steps;
            let share = end.saturating_sub(now) / (finds.len() - done) as u64;
            self.pilot.limit = now + share / 3 * 2;
            self.drop_errands(find);
            self.pilot.limit = now + share;
            self.drop_lines(find);
        }
    }

    fn shortest(&self, find: &Finding) -> Trail {
        self.pilot.finds.get(find).map(|evidence| evidence.shortest.clone()).unwrap_or_default()
    }

    /// The shortest way in which it has been met since this was last asked.
    fn met(&mut self, find: &Finding) -> Option<Trail> {
        self.pilot.finds.get_mut(find)?.latest.take()
    }

    fn drop_errands(&mut self, find: &Finding) {
        let trail = self.shortest(find);
        let start = self.pilot.start.clone();
        let Some(start) = self.answer_scripts(start).and_then(|spot| self.settle(spot)) else {
            return;
        };
        // Merely entering a room matters less often than what is done there.
        let mut plans = [errands(&trail, |_| false), errands(&trail, |_| true)].into_iter();
        let worked = plans.find_map(|plan| {
            let mut spots = vec![start.clone()];
            let length = self.run_plan(find, &plan, &mut spots)?;
            Some((plan, spots, length))
        });
        let Some((mut plan, mut spots, mut length)) = worked else { return };
        // One by one twice over, since dropping an errand may make an earlier or a later one idle.
        for size in sizes(plan.len()).chain([1]) {
            let mut end = plan.len().min(spots.len()).saturating_sub(1);
            while end > 0 && !self.pilot.is_spent() {
                let from = end.saturating_sub(size);
                let shorter = [&plan[..from], &plan[end..]].concat();
                let mut its_spots = spots[..=from].to_vec();
                if let Some(its_length) = self.run_plan(find, &shorter, &mut its_spots)
                    && its_length <= length + SLACK
                {
                    plan = shorter;
                    spots = its_spots;
                    length = its_length;
                }
                end = from;
            }
        }
    }

    /// Goes on with a plan from the last of `spots`, and adds the moment after each errand to them.
    /// Gives the number of commands in which it met `find`.
    fn run_plan(
        &mut self,
        find: &Finding,
        plan: &[Errand],
        spots: &mut Vec<Spot>,
    ) -> Option<usize> {
        self.met(find);
        for (room, order) in plan.iter().skip(spots.len() - 1) {
            let mut spot = self.journey(spots.last()?.clone(), *room);
            if let (Some(there), Some(order)) = (&spot, order) {
                let done = self.attempt(there, order, Purpose::Deed);
                spot = done.and_then(|done| self.settle(done.spot)).or(spot);
            }
            if let Some(trail) = self.met(find) {
                return Some(trail.len());
            }
            spots.push(spot?);
        }
        None
    }

    fn journey(&mut self, mut spot: Spot, room: Id) -> Option<Spot> {
        let mut barred = BTreeSet::<Leg>::new();
        while spot.room != room && !self.pilot.is_spent() {
            for leg in self.route(&spot, |leg| !barred.contains(leg), |_, at| at == room)? {
                spot = self.cross(&spot, &leg).and_then(|next| self.settle(next)).unwrap_or(spot);
                if spot.room != leg.to {
                    barred.insert(leg);
                    break;
                }
            }
        }
        Some(spot)
    }

    fn settle(&mut self, spot: Spot) -> Option<Spot> {
        let spot = self.fight(&spot, FIGHT_WIDTH)?;
        Some(self.prepare_player(spot))
    }

    /// Cuts out stretches of commands, for as long as the rest still gets there.
    fn drop_lines(&mut self, find: &Finding) {
        let mut length = usize::MAX;
        while self.shortest(find).len() < length && !self.pilot.is_spent() {
            let trail = self.shortest(find);
            length = trail.len();
            let mut lines = trail.commands();
            for size in sizes(length).chain([3, 2, 1]) {
                let mut spot = self.pilot.start.clone();
                let mut at = 0;
                while at + size <= lines.len() && !self.pilot.is_spent() {
                    self.met(find);
                    self.replay(&spot, &lines[at + size..]);
                    if let Some(shorter) = self.met(find) {
                        lines = shorter.commands();
                        continue;
                    }
                    let next = at + if size > 4 { size / 2 } else { 1 };
                    let Some(further) = self.replay(&spot, &lines[at..next]) else { break };
                    spot = further;
                    at = next;
                }
            }
        }
    }

    fn replay(&mut self, from: &Spot, lines: &[String]) -> Option<Spot> {
        lines.iter().try_fold(from.clone(), |spot, line| {
            self.pilot.type_line(&spot, Order::plain(line), Purpose::Deed)
        })
    }
}

/// Half, a quarter and so on down to 1.
fn sizes(whole: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(whole.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
        .filter(|&size| size > 0)
}

/// A trail's deeds, its last command, and its first visits to the rooms that count.
fn errands(trail: &Trail, counts: impl Fn(Id) -> bool) -> Vec<Errand> {
    let steps = trail.steps();
    let last = steps.iter().rposition(|step| step.purpose != Purpose::Answer);
    let mut plan = Vec::new();
    let mut visited = BTreeSet::new();
    for (place, step) in steps.into_iter().enumerate() {
        if visited.insert(step.room) && counts(step.room) {
            plan.push((step.room, None));
        }
        if step.purpose == Purpose::Deed || Some(place) == last {
            plan.push((step.room, Some(step.order.clone())));
        }
    }
    plan
}
