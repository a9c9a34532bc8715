//! Plans that have been searched for already. Simulated fights meet the same situations again and again.

use super::forecast::Forecast;
use super::plan::Plan;

/// A plan takes the slot that its forecast's hash picks, and replaces what was there.
const SLOT_BITS: u32 = 12;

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
