//! The timers that scripts have set. A copy is taken for each turn, so copies share what they can.

use std::rc::Rc;

use rpds::RedBlackTreeMap;

use crate::model::{Text, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Timer {
    pub event: Text,
    pub turns_left: u32,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub struct Timers(Rc<Queue>);

#[derive(Clone, Debug, Default)]
struct Queue {
    /// How many turns have been counted.
    clock: u64,
    /// How many timers have ever been started.
    started: u64,
    /// Keyed by the turn on which each is due, and then by the order in which they started.
    running: RedBlackTreeMap<(u64, u64), (Text, Value)>,
    /// The timers set during the current command, whose own turn does not count.
    new: Vec<Timer>,
}

impl Timers {
    /// Builds the queue from timers that are already running, given oldest first.
    pub fn running(timers: Vec<Timer>) -> Self {
        let mut all = Self(Rc::new(Queue { new: timers, ..Queue::default() }));
        all.end_command();
        all
    }

    pub fn len(&self) -> usize {
        self.0.running.size() + self.0.new.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Lists the timers, oldest first.
    pub fn list(&self) -> Vec<Timer> {
        let mut running: Vec<_> = self.0.running.iter().collect();
        running.sort_by_key(|((_, age), _)| *age);
        let running = running.into_iter().map(|((due, _), (event, value))| Timer {
            event: event.clone(),
            turns_left: due.saturating_sub(self.0.clock) as u32,
            value: value.clone(),
        });
        running.chain(self.0.new.iter().cloned()).collect()
    }

    /// Each one's event and value, in no useful order.
    pub fn contents(&self) -> impl Iterator<Item = (&Text, &Value)> {
        let running = self.0.running.values().map(|(event, value)| (event, value));
        running.chain(self.0.new.iter().map(|timer| (&timer.event, &timer.value)))
    }

    pub fn set(&mut self, timer: Timer) {
        Rc::make_mut(&mut self.0).new.push(timer);
    }

    pub fn cancel(&mut self, matches: impl Fn(&Text, &Value) -> bool) {
        let queue = Rc::make_mut(&mut self.0);
        queue.new.retain(|timer| !matches(&timer.event, &timer.value));
        for (key, (event, value)) in &queue.running.clone() {
            if matches(event, value) {
                queue.running.remove_mut(key);
            }
        }
    }

    /// Counts a turn for every timer but those set during the current command.
    pub fn count_turn(&mut self) {
        let queue = Rc::make_mut(&mut self.0);
        queue.clock += 1;
        queue.start_new(0);
    }

    /// Removes and returns the next timer that is due.
    pub fn take_due(&mut self) -> Option<(Text, Value)> {
        let (&key, timer) = self.0.running.first().filter(|(key, _)| key.0 <= self.0.clock)?;
        let timer = timer.clone();
        Rc::make_mut(&mut self.0).running.remove_mut(&key);
        Some(timer)
    }

    #[inline]
    pub fn end_command(&mut self) {
        if !self.0.new.is_empty() {
            Rc::make_mut(&mut self.0).start_new(1);
        }
    }
}

impl Queue {
    /// Starts the new timers, giving each at least `soonest` turns.
    fn start_new(&mut self, soonest: u32) {
        for Timer { event, turns_left, value } in std::mem::take(&mut self.new) {
            self.started += 1;
            let due = self.clock + u64::from(turns_left.max(soonest));
            self.running.insert_mut((due, self.started), (event, value));
        }
    }
}

impl PartialEq for Timers {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.list() == other.list()
    }
}
