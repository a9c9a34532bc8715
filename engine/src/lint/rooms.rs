//! Rooms that cannot be reached, left or lit, and an adventure that cannot be won.

use std::collections::BTreeSet;

use super::{Lint, Reachability, graph};
use crate::diagnostic::suggest::join;
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::exit_span;
use crate::model::exit::{Destination, WAY_OUT};
use crate::model::{Field, Id, key, kinds};
use crate::text::counted;
use crate::world::light;

pub fn check(lint: &Lint<'_>, reachable: &Reachability) {
    let ids: Vec<Id> = lint.world.directory.ids().collect();
    let successors = |&room: &Id| destinations(reachable, room).map(Id::index).collect();
    let mut edges: Vec<Vec<usize>> = ids.iter().map(successors).collect();
    if lint.scripts.may_teleport_player() {
        // Scripts become one extra node, with edges from every room and to each room that they use.
        let scripts = edges.len();
        lint.each(kinds::ROOM).for_each(|room| edges[room.index()].push(scripts));
        edges.push(
            lint.each(kinds::ROOM).filter(|&room| lint.scripts.uses(room)).map(Id::index).collect(),
        );
    }
    let components = graph::strongly_connected_components(&edges);
    let is_way_out_cut_off = check_reached(lint, reachable, &components);
    check_ways_back(lint, reachable, &components);
    check_light(lint, reachable);
    let may_win = lint.scripts.calls("game.win") || lint.scripts.string_count(WAY_OUT) > 0;
    if !reachable.reaches(Id::ADVENTURE) && !may_win {
        let why = if is_way_out_cut_off {
            "the player cannot reach any exit that leads"
        } else {
            "no exit leads"
        };
        let message = format!(
            "this adventure cannot be won: {why} to {WAY_OUT}, and no script calls game.win"
        );
        let help =
            format!("give a room that the player can reach an exit such as south = \"{WAY_OUT}\"");
        lint.warn(Problem::NoWayToWin, Id::ADVENTURE, &[Field::START, Field::TITLE], message, help);
    }
}

fn destinations(reachable: &Reachability, room: Id) -> impl Iterator<Item = Id> {
    reachable
        .exits(room)
        .iter()
        .filter_map(|exit| if let Destination::Room(next) = exit.to { Some(next) } else { None })
}

/// Reports each unreachable region once. Returns whether any has an exit from the adventure.
fn check_reached(lint: &Lint<'_>, reachable: &Reachability, components: &[usize]) -> bool {
    const MAX_NAMED: usize = 3;
    let mut unreachable: Vec<Id> =
        lint.each(kinds::ROOM).filter(|&room| !reachable.reaches(room)).collect();
    unreachable.sort_by_key(|room| components[room.index()]);
    let mut counted_already = BTreeSet::new();
    for &entrance in &unreachable {
        // A template, or a room that a script uses for storage, needs no entrance.
        if lint.parents.contains(&entrance)
            && lint.world.items(entrance).is_empty()
            && lint.world.creatures(entrance).is_empty()
            || lint.scripts.uses(entrance)
        {
            continue;
        }
        let mut region = Vec::new();
        let mut pending = vec![entrance];
        while let Some(room) = pending.pop() {
            if !reachable.reaches(room) && counted_already.insert(room) {
                region.push(room);
                pending.extend(destinations(reachable, room));
            }
        }
        let [_, beyond @ ..] = &region[..] else { continue };
        let mut names: Vec<String> =
            beyond.iter().take(MAX_NAMED).map(|&room| format!("`{}`", lint.name(room))).collect();
        names.extend(
            (beyond.len() > MAX_NAMED).then(|| counted(beyond.len() - MAX_NAMED, "more room")),
        );
        let others = if beyond.is_empty() {
            String::new()
        } else {
            format!(", nor {} beyond it", join(names, "and"))
        };
        let name = lint.name(entrance);
        let help = match destinations(reachable, entrance).find(|&next| reachable.reaches(next)) {
            Some(next) => format!(
                "it has an exit to `{}`, but an exit goes one way: add the way back to that room's `exits`",
                lint.name(next)
            ),
            None => format!("add an exit that leads to \"{name}\""),
        };
        lint.warn(
            Problem::UnreachableRoom,
            entrance,
            &[],
            format!("the player can never reach `{name}`{others}"),
            help,
        );
    }
    unreachable
        .iter()
        .any(|&room| reachable.exits(room).iter().any(|exit| exit.to == Destination::WayOut))
}

fn check_ways_back(lint: &Lint<'_>, reachable: &Reachability, components: &[usize]) {
    // Each pair of components is reported once, and not at all if an exit between them is marked
    // `one_way`.
    let mut handled = BTreeSet::new();
    let mut one_way_exits = Vec::new();
    for room in lint.each(kinds::ROOM).filter(|&room| reachable.reaches(room)) {
        for exit in reachable.exits(room) {
            let Destination::Room(next) = exit.to else { continue };
            let step = (components[room.index()], components[next.index()]);
            match exit.one_way {
                _ if step.0 == step.1 => {}
                true => _ = handled.insert(step),
                false => one_way_exits.push((step, room, exit, next)),
            }
        }
    }
    for (_, room, exit, next) in
        one_way_exits.into_iter().filter(|(step, ..)| handled.insert(*step))
    {
        let from = lint.name(room);
        let to = lint.name(next);
        let message =
            format!("a player who goes `{}` from `{from}` to `{to}` can never return", exit.name);
        let help = format!(
            "give `{to}` an exit back, or mark this one: {{ to = \"{to}\", one_way = true }}"
        );
        let exits = lint.subject.origins.of(room).and_then(|origin| origin.node(Field::EXITS));
        let span = exit_span(exits, &exit.name, "to").or(lint.span(room, &[Field::EXITS]));
        lint.report(&[room, next], Diagnostic::new(Problem::NoWayBack, message, help).at(span));
    }
}

fn check_light(lint: &Lint<'_>, reachable: &Reachability) {
    let world = &lint.world;
    let scripts = &lint.scripts;
    let gives_light =
        |item| world.get(item, key::LIGHT) && world.get(item, key::FUEL).int() != Some(0);
    let is_portable_light =
        |item| reachable.reaches(item) && !world.get(item, key::FIXED) && gives_light(item);
    if lint.each(kinds::ITEM).any(|item| {
        is_portable_light(item)
            || scripts.may_change(item, &[Field::LIGHT, Field::LIT, Field::FUEL])
    }) {
        return;
    }
    for room in lint
        .each(kinds::ROOM)
        .filter(|&room| reachable.reaches(room) && !light::is_lit(world, room))
    {
        if !scripts.may_change(room, &[Field::DARK]) {
            let message = format!(
                "`{}` is dark, and there is no light that the player can bring",
                lint.name(room)
            );
            lint.warn(
                Problem::NoLight,
                room,
                &[Field::DARK],
                message,
                "put an item with light = true where the player can get it",
            );
        }
    }
}
