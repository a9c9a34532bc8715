//! Where things stand, in words.

use varn_engine::text::{capitalised, counted};
use varn_engine::view::{Combatant, NounPhrase, Scene, Wall};
use varn_engine::{Line, Style};

/// What MAP or the picture of a battlefield shows, a sentence a line. Without light or ranges there is nothing.
pub fn describe(scene: &Scene) -> Vec<Line> {
    let Some(floor) = &scene.floor else { return Vec::new() };
    let monsters = scene.combatants.iter().map(|it| (it.position, combatant(scene, it)));
    // A battlefield is shown after each action, and its picture has no items either.
    let things = scene.things.iter().filter(|it| it.depth == 0 && scene.battlefield.is_none());
    let things = things
        .map(|it| (it.position, format!("{}: {}.", name(&it.noun), place(scene, it.position))));
    let mut entries: Vec<_> = monsters.chain(things).collect();
    entries.sort_by_key(|&(position, _)| distance(scene, position));

    let ends = if floor.end_walls { ", between end walls" } else { "" };
    std::iter::once(format!("You are at {} of {}{ends}.", scene.player.position, floor.length))
        .chain(floor.side_walls.iter().map(wall))
        .chain(entries.into_iter().map(|(_, sentence)| capitalised(&sentence)))
        .map(|sentence| Line::new(Style::Plain, sentence))
        .collect()
}

/// "goblin", or "3 rats".
pub fn name(noun: &NounPhrase) -> String {
    if noun.count > 1 { format!("{} {}", noun.count, noun.words) } else { noun.words.clone() }
}

/// How far a position is from the player.
pub fn distance(scene: &Scene, position: i32) -> i32 {
    (position - scene.player.position).abs()
}

pub fn unit(scene: &Scene) -> &'static str {
    if scene.battlefield.is_some() { "metre" } else { "varn" }
}

fn combatant(scene: &Scene, who: &Combatant) -> String {
    let mut fighters = scene.battlefield.iter().flat_map(|field| &field.fighters);
    let fighter = fighters.find(|it| it.in_sight.as_ref().is_some_and(|seen| seen.id == who.id));
    let local_id = fighter.map(|it| format!(" ({})", it.local_id)).unwrap_or_default();
    let facing = match who.facing.map(|facing| facing * (scene.player.position - who.position)) {
        Some(1..) => ", facing you",
        Some(..=-1) => ", facing away",
        _ => "",
    };
    format!("{}{local_id}: {}{facing}.", name(&who.noun), place(scene, who.position))
}

fn place(scene: &Scene, position: i32) -> String {
    let length = counted(distance(scene, position) as usize, unit(scene));
    let offset = position - scene.player.position;
    match scene.player.facing.map(|facing| facing * offset) {
        _ if offset == 0 => "beside you".into(),
        Some(1..) => format!("{length} ahead"),
        Some(_) => format!("{length} behind you"),
        None => format!("{length} away, at {position}"),
    }
}

fn wall(wall: &Wall) -> String {
    let sides = match (wall.left, wall.right) {
        (true, true) => "Walls on both sides",
        (true, false) => "A wall on the left",
        (false, _) => "A wall on the right",
    };
    format!("{sides}, from {} to {}.", wall.from, wall.to)
}
