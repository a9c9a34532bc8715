//! MAP: the room to scale, with a legend.

use unicode_width::UnicodeWidthStr;

use super::line::{clipped, padded};
use super::scale::ASCII_STROKES;
use super::{Line, Narrator, Style};
use crate::text::capitalised;
use crate::view::{NounPhrase, Scene};

const PLAYER_SYMBOL: char = '@';
const MONSTER_SYMBOLS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ITEM_SYMBOLS: &str = "123456789abcdefghijklmnopqrstuvwxyz";

/// A monster or an item on the map.
struct Marker<'a> {
    symbol: char,
    noun: &'a NounPhrase,
    position: i32,
    distance: i32,
}

impl Narrator<'_> {
    /// Draws the room and its legend. Returns no lines if the scene has no floor.
    pub fn map(&self, scene: &Scene) -> Vec<Line> {
        let Some(floor) = &scene.floor else { return Vec::new() };
        let here = scene.player.position;
        let monsters = scene.combatants.iter().map(|it| (&it.noun, it.position));
        let items =
            scene.things.iter().filter(|it| it.depth == 0).map(|it| (&it.noun, it.position));
        let (monsters, monsters_left_out) = nearest(monsters.collect(), here, MONSTER_SYMBOLS);
        let (items, items_left_out) = nearest(items.collect(), here, ITEM_SYMBOLS);
        let markers: Vec<Marker<'_>> = monsters.into_iter().chain(items).collect();

        let mut lines = self.legend(&markers);
        let mut labels = vec![(PLAYER_SYMBOL.to_string(), here)];
        labels.extend(markers.iter().map(|marker| (marker.symbol.to_string(), marker.position)));
        lines.extend(self.scale(floor, &labels, ASCII_STROKES));
        if monsters_left_out + items_left_out > 0 {
            lines.push(Line::plain(text!(self, MapLeftOut, monsters_left_out, items_left_out)));
        }
        lines
    }

    /// A title, the entries in two columns if they fit, and a blank line.
    fn legend(&self, markers: &[Marker<'_>]) -> Vec<Line> {
        let width = self.picture_width();
        let title = clipped(&text!(self, MapLegend), width);
        let player = clipped(&text!(self, MapPlayer), width - 3);
        let entry = |marker: &Marker<'_>| {
            let distance = format!(" ({})", marker.distance);
            let name = capitalised(&self.bare_noun(marker.noun));
            let name = clipped(&name, width.saturating_sub(distance.len() + 3));
            format!("{}={name}{distance}", marker.symbol)
        };
        let mut entries = vec![format!("{PLAYER_SYMBOL}={player}")];
        entries.extend(markers.iter().map(entry));

        let fits_two = entries.iter().all(|entry| entry.width() + 2 <= width / 2);
        let (left, right) =
            entries.split_at(if fits_two { entries.len().div_ceil(2) } else { entries.len() });
        let mut rows = vec![" ".repeat(width.saturating_sub(title.width()) / 2) + &title];
        for (index, entry) in left.iter().enumerate() {
            let beside = right.get(index).map_or("", String::as_str);
            rows.push(format!(" {}{beside}", padded(entry, width / 2)));
        }
        rows.push(String::new());
        rows.iter().map(|row| Line::new(Style::Fixed, row.trim_end())).collect()
    }
}

/// Gives the symbols to the things nearest to `here`, and counts the things that get none.
fn nearest<'a>(
    mut things: Vec<(&'a NounPhrase, i32)>,
    here: i32,
    symbols: &str,
) -> (Vec<Marker<'a>>, i32) {
    let distance = |position: i32| (position - here).abs();
    things.sort_by_key(|&(_, position)| distance(position));
    let left_out = things.len().saturating_sub(symbols.len()) as i32;
    let marker = |(symbol, (noun, position))| Marker {
        symbol,
        noun,
        position,
        distance: distance(position),
    };
    (symbols.chars().zip(things).map(marker).collect(), left_out)
}
