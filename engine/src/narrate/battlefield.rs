//! The tactical battlefield's notation: `[ Alice p1> ]───100───[ <Bob c1 ]`.

use unicode_width::UnicodeWidthStr;

use super::map::clipped;
use super::{Line, Narrator, Style, capitalised};
use crate::event::{Arg, Stand};
use crate::model::{Field, Id};

const LONGEST_NAME: usize = 14;

impl Narrator<'_> {
    /// The order of play, the field to scale, and its notation.
    pub(super) fn muster(&self, stands: &[Stand]) -> Vec<Line> {
        let entry = |stand: &Stand| {
            text!(self, OrderEntry, stand.who.clone(), stand.local_id.as_str(), stand.initiative)
        };
        let order = text!(self, TurnOrder, stands.iter().map(entry).collect::<Vec<_>>().join(", "));
        let labels: Vec<_> = in_sight(stands)
            .into_iter()
            .map(|stand| (stand.local_id.clone(), stand.position))
            .collect();
        std::iter::once(Line::plain(order))
            .chain(self.scale(&labels))
            .chain(self.battlefield(stands))
            .collect()
    }

    /// Everyone from left to right, with the gaps between. A long row goes on below, starting with its next gap.
    pub fn battlefield(&self, stands: &[Stand]) -> Vec<Line> {
        let stands = in_sight(stands);
        let dashes = if stands.len() > 3 { "─" } else { "───" };
        let mut rows = vec![String::new()];
        for (place, stand) in stands.iter().enumerate() {
            let gap =
                match place.checked_sub(1).map(|before| stand.position - stands[before].position) {
                    None | Some(0) => String::new(),
                    Some(metres) => format!("{dashes}{metres}{dashes}"),
                };
            let entry = gap + &self.tag(stand);
            match rows.last_mut() {
                Some(row) if row.is_empty() || row.width() + entry.width() < self.width => {
                    *row += &entry
                }
                _ => rows.push(format!("  {entry}")),
            }
        }
        rows.into_iter().map(|row| Line::new(Style::Fixed, row)).collect()
    }

    fn tag(&self, stand: &Stand) -> String {
        let name = match (&stand.who, self.world.get(Id::PLAYER, Field::Name).str()) {
            (Arg::Thing(Id::PLAYER, _), Some(name)) if name != "player" => name.into(),
            (who, _) => self.bare_words(who),
        };
        let name = clipped(&capitalised(&name), LONGEST_NAME);
        let id = &stand.local_id;
        if stand.facing > 0 { format!("[ {name} {id}> ]") } else { format!("[ <{name} {id} ]") }
    }
}

/// From left to right.
fn in_sight(stands: &[Stand]) -> Vec<&Stand> {
    let mut seen: Vec<&Stand> =
        stands.iter().filter(|stand| !matches!(stand.who, Arg::Unseen(_))).collect();
    seen.sort_by_key(|stand| (stand.position, stand.local_id.len(), &stand.local_id));
    seen
}
