//! The status line: the room, health, score and nearest enemy, fitted to one row.

use textwrap::core::display_width;
use varn_engine::text::{capitalised, counted};
use varn_engine::view::Scene;

use crate::output::{Screen, positions, printable};

/// A name that is cut shorter than this says too little, so another part is left out instead.
const SHORTEST_NAME: usize = 8;
/// Terminals differ on the width of some characters. With wrapping off, the line takes one row on all of them.
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";

pub struct Status {
    room: String,
    health: String,
    score: Option<i32>,
    enemy: Option<Enemy>,
}

struct Enemy {
    name: String,
    /// With its unit. There is none where range does not count.
    distance: Option<(i32, &'static str)>,
    /// How many more are in sight.
    others: i32,
}

/// How much the line says. Each leaves out more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Full,
    ShortLabels,
    NoScore,
    /// Only in a fight.
    NoRoom,
}

impl Status {
    pub fn of(scene: &Scene) -> Self {
        let enemies = || scene.combatants.iter().filter(|it| it.side == "enemy");
        let distance =
            |position| scene.floor.as_ref().map(|_| positions::distance(scene, position));
        let nearest = enemies().min_by_key(|it| distance(it.position));
        Self {
            room: on_one_line(&scene.room.name),
            health: format!("{}/{}", scene.player.health, scene.player.hardiness),
            score: scene.player.score,
            enemy: nearest.map(|nearest| Enemy {
                name: on_one_line(&capitalised(&positions::name(&nearest.noun))),
                distance: distance(nearest.position).map(|it| (it, positions::unit(scene))),
                others: enemies().map(|it| it.count).sum::<i32>() - nearest.count,
            }),
        }
    }

    /// The line as it is drawn in the window as it is now.
    pub fn draw(&self) -> String {
        let screen = Screen::stdout();
        // The last column is left free, and there is a space at each end.
        let text = self.fit(screen.size().map_or(80, |size| size.columns).saturating_sub(3));
        let bar = screen.paint(anstyle::Style::new().invert(), &format!(" {text} "));
        format!("{WRAP_OFF}{bar}{WRAP_ON}")
    }

    fn fit(&self, width: usize) -> String {
        let cut_names =
            |detail| (SHORTEST_NAME..=width).rev().map(move |longest| self.text(detail, longest));
        let shorter = [Detail::ShortLabels, Detail::NoScore, Detail::NoRoom].map(cut_names);
        std::iter::once(self.text(Detail::Full, width))
            .chain(shorter.into_iter().flatten())
            .find(|text| display_width(text) <= width)
            .unwrap_or_else(|| clipped(&self.health, width))
    }

    fn text(&self, detail: Detail, longest_name: usize) -> String {
        let has_room = detail < Detail::NoRoom || self.enemy.is_none();
        let label = if detail == Detail::Full { "Health" } else { "HP" };
        let parts = [
            has_room.then(|| clipped(&self.room, longest_name)),
            Some(format!("{label} {}", self.health)),
            self.score.filter(|_| detail < Detail::NoScore).map(|score| format!("Score {score}")),
            self.enemy.as_ref().map(|enemy| enemy.text(detail, longest_name)),
        ];
        let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" | ")
    }
}

impl Enemy {
    fn text(&self, detail: Detail, longest_name: usize) -> String {
        let distance = match (self.distance, detail) {
            (None, _) => String::new(),
            (Some((distance, unit)), Detail::Full) => {
                format!(", {} away", counted(distance as usize, unit))
            }
            (Some((distance, _)), _) => format!(" ({distance})"),
        };
        let others = match (self.others, detail) {
            (..=0, _) => String::new(),
            (others, Detail::Full) => format!(", and {others} more"),
            (others, _) => format!(" +{others}"),
        };
        clipped(&self.name, longest_name) + &distance + &others
    }
}

fn on_one_line(name: &str) -> String {
    printable(&name.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn clipped(text: &str, width: usize) -> String {
    if display_width(text) <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += display_width(letter.encode_utf8(&mut [0; 4]));
        used < width
    };
    format!("{}…", text.chars().take_while(fits).collect::<String>().trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_a_fight(room: &str, enemy: &str) -> Status {
        let enemy = Enemy { name: enemy.into(), distance: Some((18, "varn")), others: 2 };
        Status { room: room.into(), health: "9/24".into(), score: Some(5), enemy: Some(enemy) }
    }

    #[test]
    fn a_narrow_line_keeps_what_matters_most() {
        let status = in_a_fight("Long gallery", "Goblin");
        assert_eq!(
            [77, 50, 47, 37, 25, 9].map(|width| status.fit(width)),
            [
                "Long gallery | Health 9/24 | Score 5 | Goblin, 18 varns away, and 2 more",
                "Long gallery | HP 9/24 | Score 5 | Goblin (18) +2",
                "Long gall… | HP 9/24 | Score 5 | Goblin (18) +2",
                "Long gall… | HP 9/24 | Goblin (18) +2",
                "HP 9/24 | Goblin (18) +2",
                "9/24",
            ]
        );
    }

    #[test]
    fn wide_characters_fit_every_width() {
        let status = in_a_fight(&"洞窟".repeat(20), &"鬼e\u{301}".repeat(9));
        for width in 1..160 {
            assert!(display_width(&status.fit(width)) <= width, "{}", status.fit(width));
        }
    }
}
