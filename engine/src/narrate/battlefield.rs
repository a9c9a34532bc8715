//! The tactical battlefield's notation: `[ Alice p1> ]───100───[ <Bob c1 ]`.

use unicode_width::UnicodeWidthStr;

use super::line::clipped;
use super::scale::BOX_STROKES;
use super::{Line, Narrator, PLAYER_ID, Style};
use crate::event::Arg;
use crate::model::Msg;
use crate::text::capitalised;
use crate::view::{Battlefield, Fighter, FighterInSight};

const LONGEST_NAME: usize = 14;

impl Narrator<'_> {
    /// The order of play, the field to scale, and its notation.
    pub(super) fn battle_opening(&self, field: &Battlefield) -> Vec<Line> {
        let entry = |fighter: &Fighter| {
            let who = match &fighter.in_sight {
                Some(seen) => self.subject(&seen.id, &seen.noun),
                None => Arg::Phrase(Msg::Something),
            };
            text!(self, OrderEntry, who, fighter.local_id.as_str(), fighter.initiative)
        };
        let entries: Vec<String> = field.fighters.iter().map(entry).collect();
        let mut lines = vec![Line::plain(text!(self, TurnOrder, entries.join(", ")))];
        let labels: Vec<_> = left_to_right(field)
            .into_iter()
            .map(|(local_id, fighter)| (local_id.to_owned(), fighter.position))
            .collect();
        lines.extend(self.scale(&field.floor, &labels, BOX_STROKES));
        lines.extend(self.battlefield(field));
        lines
    }

    /// Everyone from left to right, with the gaps between. A long row goes on below, starting with its next gap.
    pub fn battlefield(&self, field: &Battlefield) -> Vec<Line> {
        let fighters = left_to_right(field);
        let dashes = if fighters.len() > 3 { "─" } else { "───" };
        let mut rows = vec![String::new()];
        let mut last_position = None;
        for (local_id, fighter) in fighters {
            let gap = match last_position.map(|last| fighter.position - last) {
                None | Some(0) => String::new(),
                Some(metres) => format!("{dashes}{metres}{dashes}"),
            };
            last_position = Some(fighter.position);
            let entry = gap + &self.fighter_label(local_id, fighter);
            match rows.last_mut() {
                Some(row) if row.is_empty() || row.width() + entry.width() < self.width => {
                    *row += &entry
                }
                _ => rows.push(format!("  {entry}")),
            }
        }
        rows.into_iter().map(|row| Line::new(Style::Fixed, row)).collect()
    }

    fn fighter_label(&self, local_id: &str, fighter: &FighterInSight) -> String {
        // A player whom the author has not named has the id for a name, and is shown as "You".
        let is_named_player = fighter.id == PLAYER_ID && fighter.name != PLAYER_ID;
        let name = match is_named_player {
            true => fighter.name.clone(),
            false => self.bare_words(&self.subject(&fighter.id, &fighter.noun)),
        };
        let name = clipped(&capitalised(&name), LONGEST_NAME);
        match fighter.facing > 0 {
            true => format!("[ {name} {local_id}> ]"),
            false => format!("[ <{name} {local_id} ]"),
        }
    }
}

/// Those who can be seen, each with its local id.
fn left_to_right(field: &Battlefield) -> Vec<(&str, &FighterInSight)> {
    let fighters = field.fighters.iter();
    let mut seen: Vec<_> =
        fighters.filter_map(|it| Some((it.local_id.as_str(), it.in_sight.as_ref()?))).collect();
    // The length puts c9 before c10.
    seen.sort_by_key(|&(local_id, fighter)| (fighter.position, local_id.len(), local_id));
    seen
}
