//! A blow, with all that the words for it depend on.

use super::Arg;
use crate::model::{AttackStyle, Force, Id, Msg};
use crate::world::Band;

pub struct BlowReport {
    pub attacker: Id,
    pub defender: Id,
    /// How a sentence names the two, as they were at the time.
    pub names: [Arg; 2],
    pub weapon: Option<Id>,
    pub style: AttackStyle,
    pub band: Band,
    pub distance: i32,
    /// `None` for a miss.
    pub damage: Option<i32>,
    pub force: Force,
    pub is_critical: bool,
    pub is_deadly: bool,
    /// How hurt the defender looked beforehand.
    pub condition: Msg,
}
