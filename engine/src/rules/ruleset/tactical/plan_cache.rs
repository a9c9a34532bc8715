//! Plans that have been searched for already. Simulated fights meet the same situations again and again.

use super::forecast::Forecast;
use super::plan::Plan;

/// The cache has 2 to this power slots.
const SLOT_BITS: u32 = 12;

/// A direct-mapped cache: a plan replaces whatever is in the slot that its forecast's hash picks.
#[derive(Default)]
pub struct PlanCache {
    slots: Vec<Option<Box<(Forecast, Plan)>>>,
}

impl PlanCache {
    pub(super) fn get_or_search(
        &mut self,
        forecast: &Forecast,
        search: impl FnOnce(&Forecast) -> Plan,
    ) -> Plan {
        if self.slots.is_empty() {
            self.slots.resize(1 << SLOT_BITS, None);
        }
        let slot = &mut self.slots[(forecast.hash() >> (u64::BITS - SLOT_BITS)) as usize];
        match slot.as_deref() {
            Some((known, plan)) if known == forecast => *plan,
            _ => slot.insert(Box::new((forecast.clone(), search(forecast)))).1,
        }
    }
}
