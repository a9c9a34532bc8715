//! Resolves contradictions between an adventure's records, and adds a note for each change.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::adventure::*;
use crate::model::Placement;

pub fn repair(adventure: &mut Adventure) {
    join_door_faces(adventure);
    check_exit_doors(adventure);
    ready_best_weapons(adventure);
    arm_monsters(adventure);
    arm_groups(adventure);
    break_location_cycles(adventure);
    make_containers(adventure);
    break_effect_cycles(adventure);
    for artifact in adventure.artifacts.values_mut() {
        // An item in plain view is found as soon as it is seen, so it cannot be hidden.
        artifact.is_hidden &= artifact.is_embedded || artifact.place == Place::Offstage;
        let is_held = matches!(artifact.place, Place::Player | Place::Monster(_));
        if artifact.is_worn && !(is_held && artifact.garment.is_some()) {
            artifact.is_worn = false;
            artifact.common.note_change("it was worn, but is no garment or has no wearer");
        }
    }
}

fn exits(rooms: &mut Records<Room>) -> impl Iterator<Item = &mut Exit> {
    rooms.values_mut().flat_map(|room| &mut room.exits)
}

/// Eamon has an artifact for each face of a door. Identical faces become one door. Those that
/// differ stay two, and `main.lua` links them.
fn join_door_faces(adventure: &mut Adventure) {
    let doors_in_exits: BTreeSet<_> =
        exits(&mut adventure.rooms).filter_map(|exit| exit.door).collect();
    let mut joined = BTreeMap::new();
    for &number in &doors_in_exits {
        let Some(face) = adventure.artifacts.get(&number) else { continue };
        let Some(other) = face.other_face.filter(|&other| other > number) else { continue };
        let twin = adventure.artifacts.get(&other).map(|twin| Artifact {
            place: face.place,
            other_face: face.other_face,
            ..twin.clone()
        });
        if doors_in_exits.contains(&other) && !face.is_embedded && twin.as_ref() == Some(face) {
            adventure.artifacts.remove(&other);
            joined.insert(other, number);
        }
    }
    for door in exits(&mut adventure.rooms).filter_map(|exit| exit.door.as_mut()) {
        *door = joined.get(door).copied().unwrap_or(*door);
    }
    adventure.joined_doors = joined.len();
    let doors = adventure.artifacts.iter().filter(|(_, artifact)| artifact.is_door);
    let doors: BTreeSet<Number> = doors.map(|(&number, _)| number).collect();
    for (number, artifact) in &mut adventure.artifacts {
        let lost = artifact.other_face.take_if(|other| other == number || !doors.contains(other));
        if let Some(other) = lost.filter(|other| !joined.contains_key(other)) {
            artifact
                .common
                .note_change(format!("its other face, artifact {other}, is not another door"));
        }
    }
}

fn check_exit_doors(adventure: &mut Adventure) {
    for (&here, room) in &mut adventure.rooms {
        for exit in &mut room.exits {
            let Some(number) = exit.door else { continue };
            match adventure.artifacts.get_mut(&number) {
                Some(door) if door.is_door && door.place == Place::Offstage && !door.is_hidden => {
                    door.is_hidden = true;
                    door.common.note_script_needed(
                        "this door was offstage until code brought it in; it is hidden",
                        "on(\"start\", function() world.$id.hidden = false end)",
                    );
                }
                Some(door) if door.is_door => {}
                Some(lid) if lid.is_open.is_some() && lid.place == Place::Room(here) => {}
                _ => {
                    exit.door = None;
                    let way = &exit.direction;
                    room.common.note_script_needed(
                        format!("the exit {way} had artifact {number} for a door, which is not one; the way is open"),
                        "on(\"before_go\", \"$id\", function(e) end)",
                    );
                }
            }
        }
    }
}

/// The best weapon has the greatest dice × sides, and the lowest number wins a tie.
fn ready_best_weapons(adventure: &mut Adventure) {
    let rank = |number: Number, it: &Artifact| {
        it.weapon.as_ref().map(|weapon| (weapon.damage.0 * weapon.damage.1, Reverse(number)))
    };
    let wielded: BTreeSet<_> = adventure.monsters.values().map(|monster| monster.weapon).collect();
    let mut best_spares = BTreeMap::new();
    for (&number, it) in &adventure.artifacts {
        if number > 0 && !wielded.contains(&number) {
            let best = best_spares.entry(it.place).or_insert(None);
            *best = rank(number, it).max(*best);
        }
    }
    for (&number, monster) in adventure.monsters.iter_mut().filter(|(_, it)| it.readies_best_weapon)
    {
        let Some(&Some(spare)) = best_spares.get(&Place::Monster(number)) else { continue };
        let named = monster.weapon;
        if let Some(it) =
            adventure.artifacts.get_mut(&named).filter(|it| named > 0 && it.weapon.is_some())
        {
            if rank(named, it) > Some(spare) {
                continue;
            }
            give_weapon(it, number);
        }
        (_, Reverse(monster.weapon)) = spare;
    }
}

/// Moves each readied weapon to its wielder, whatever location the artifact has.
fn arm_monsters(adventure: &mut Adventure) {
    let wielded =
        |(&number, monster): (&Number, &Monster)| (Place::Monster(number), monster.weapon);
    let wielded: BTreeMap<Place, Number> = adventure.monsters.iter().map(wielded).collect();
    for (&number, monster) in &mut adventure.monsters {
        let named = monster.weapon;
        match adventure.artifacts.get_mut(&named).filter(|_| named > 0) {
            Some(it) if it.weapon.is_some() && wielded.get(&it.place) == Some(&named) => {}
            Some(it) if it.weapon.is_some() => give_weapon(it, number),
            _ if named > 0 => {
                monster.weapon = 0;
                monster.common.note_change(format!("it wielded artifact {named}, which is missing or no weapon; it fights with natural_damage"));
            }
            _ if named < 0 && !monster.never_fights => {
                monster.common.note_change(
                    "it was unarmed until it found a weapon; it fights with natural_damage",
                );
            }
            _ => {}
        }
    }
}

fn arm_groups(adventure: &mut Adventure) {
    let wielded: BTreeSet<_> = adventure.monsters.values().map(|monster| monster.weapon).collect();
    for (&number, group) in &adventure.monsters {
        let members = if group.shares_out_weapons && group.weapon > 0 { group.count } else { None };
        for spare in group.weapon + 1..group.weapon + members.unwrap_or(1) {
            match adventure.artifacts.get_mut(&spare) {
                Some(it) if it.weapon.is_some() && !wielded.contains(&spare) => {
                    give_weapon(it, number)
                }
                _ => break,
            }
        }
    }
}

fn give_weapon(weapon: &mut Artifact, monster: Number) {
    if ![Place::Offstage, Place::Monster(monster)].contains(&weapon.place) {
        weapon.common.note_change(format!(
            "it lay elsewhere, but monster {monster} wields it and so has it"
        ));
    }
    weapon.place = Place::Monster(monster);
    weapon.placement = None;
    weapon.is_embedded = false;
    weapon.is_hidden = false;
}

/// One member of each cycle in `links`.
fn find_cycles<T: Copy + Ord>(links: &BTreeMap<T, T>) -> Vec<T> {
    let mut reached_from = BTreeMap::new();
    let mut found = Vec::new();
    for &start in links.keys() {
        let mut before = start;
        let mut next = Some(start);
        while let Some(at) = next {
            if let Some(&origin) = reached_from.get(&at) {
                found.extend((origin == start).then_some(before));
                break;
            }
            reached_from.insert(at, start);
            before = at;
            next = links.get(&at).copied();
        }
    }
    found
}

fn break_location_cycles(adventure: &mut Adventure) {
    let artifacts = adventure.artifacts.iter().map(|(&n, it)| (Place::Artifact(n), it.place));
    let monsters = adventure.monsters.iter().map(|(&n, it)| (Place::Monster(n), it.place));
    let links = artifacts.chain(monsters).collect();
    for member in find_cycles(&links) {
        // If a monster is the holder, it is the one that moves, since a weapon must stay with its
        // wielder.
        let holder = links.get(&member).filter(|holder| matches!(holder, Place::Monster(_)));
        let freed = match holder.unwrap_or(&member) {
            Place::Monster(n) => {
                adventure.monsters.get_mut(n).map(|it| (&mut it.place, &mut it.common))
            }
            Place::Artifact(n) => {
                adventure.artifacts.get_mut(n).map(|it| (&mut it.place, &mut it.common))
            }
            _ => None,
        };
        if let Some((place, common)) = freed {
            *place = Place::Offstage;
            common.note_change("it was inside itself, or inside what it holds; it is offstage");
        }
    }
}

fn make_containers(adventure: &mut Adventure) {
    let artifacts = adventure.artifacts.values().map(|it| (it.place, it.placement));
    let monsters = adventure.monsters.values().map(|it| (it.place, None));
    for (place, placement) in artifacts.chain(monsters).collect::<Vec<_>>() {
        let Place::Artifact(number) = place else { continue };
        let way = placement.unwrap_or(Placement::In);
        if let Some(holder) =
            adventure.artifacts.get_mut(&number).filter(|it| !it.holds.contains(&way))
        {
            holder.holds.push(way);
            let way = way.code().name;
            holder
                .common
                .note_change(format!("something is {way} it, so it has been made a container"));
        }
    }
}

fn break_effect_cycles(adventure: &mut Adventure) {
    let links = adventure.effects.iter().filter_map(|(&number, it)| Some((number, it.next?)));
    for number in find_cycles(&links.collect()) {
        if let Some(effect) = adventure.effects.get_mut(&number) {
            effect.next = None;
            effect.common.note_change("its chain of effects led back to itself; it ends here");
        }
    }
}
