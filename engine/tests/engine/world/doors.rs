use super::hall;
use crate::support::{Play, has, lacks};

/// A gate between the hall and a vault to its east.
fn gated(gate: &str, others: &str) -> Play {
    hall(&format!(
        "room.hall.exits.east = {{ to = 'vault', door = 'gate' }}
        room.vault.exits.west = {{ to = 'hall', door = 'gate' }}
        item.gate = {{ {gate} }}\n{others}"
    ))
}

#[test]
fn a_closed_door_blocks_and_is_one_door_from_both_sides() {
    let mut play = gated("", "");
    play.at_once("east", "The gate is closed");
    play.at_once("get gate", "cannot move");
    play.takes_turns(3, "open gate. go through gate. close gate", "Vault");
    play.at_once("west", "The gate is closed");
}

#[test]
fn a_key_works_when_carried_worn_or_lying_in_the_room() {
    for place in ["HELD", "HELD, wear = 'clothing', worn = true", "HERE"] {
        gated("key = 'ring'", &format!("item.ring = {{ {place} }}"))
            .does("open gate", "unlock the gate with the ring");
    }
    for place in
        ["location = 'yard'", "location = 'monk'", "location = 'box'", "HERE, hidden = true"]
    {
        let others = format!(
            "item.ring = {{ {place} }}
            monster.monk = {{ HERE, NEUTRAL }}
            item.box = {{ HELD, container = 'in', open = false }}"
        );
        gated("key = 'ring'", &others).at_once("open gate", "locked");
    }
}

#[test]
fn once_opened_a_lock_is_gone_for_good() {
    let mut play = gated("key = 'key'", "item.key = { HELD }");
    play.send("open gate. close gate. north. drop key. south");
    lacks(&play.does("open gate", "You open the gate"), "unlock");
}

#[test]
fn only_the_right_key_opens_when_one_is_named() {
    let mut play = gated("key = 'key'", "item.key = { HELD }\nitem.banana = { HELD }");
    play.at_once("open gate with banana", "The banana does not unlock the gate");
    play.does("unlock gate with key", "You open");
    play.send("undo");
    play.does("use key on gate", "You open");
}

#[test]
fn a_door_with_no_key_opens_to_force_or_not_at_all() {
    gated("locked = true", "").at_once("open gate", "will not open");
    let mut play = gated("strength = 1", "");
    play.does("attack gate", "smash the gate open");
    play.does("east", "Vault");
}

#[test]
fn a_hidden_door_is_no_exit_until_it_is_named() {
    for naming in ["examine gate", "go through gate"] {
        let mut play = gated("hidden = true, open = true", "");
        lacks(&play.opening, "gate");
        lacks(&play.opening, "east");
        play.at_once("east", "cannot go that way");
        play.does(naming, "You have found a gate");
        play.send("/goto hall");
        play.does("east", "Vault");
    }
}

#[test]
fn walking_into_an_embedded_door_reveals_it() {
    let mut play = gated("embedded = true", "");
    lacks(&play.opening, "gate");
    play.at_once("east", "The gate is closed");
    play.at_once("look", "You see a gate");
}

#[test]
fn all_twelve_directions_work_long_and_short() {
    let long = "north south east west northeast northwest southeast southwest up down in out";
    let short = "n s e w ne nw se sw u d inside outside";
    let exit = |way| format!("room.hub.exits.{way} = 'far_{way}'\n");
    let room = |way| format!("room.far_{way} = {{}}\n");
    let toml: String = long.split(' ').map(exit).chain(long.split(' ').map(room)).collect();
    let mut play = Play::new(&toml, "");
    for (long, short) in long.split(' ').zip(short.split(' ')) {
        for line in [long.into(), short.into(), format!("go {short}")] {
            play.does(&line, &format!("Far {long}"));
            play.send("undo");
        }
    }
    play.does("north east", "Far northeast");
}

#[test]
fn a_named_exit_is_taken_by_its_name_or_part_of_it() {
    let mut play = hall("room.hall.exits.'rope ladder' = { to = 'yard', message = 'It sways.' }");
    has(&play.opening, "Exits: north, rope ladder.");
    for line in ["rope ladder", "climb the ladder", "go to rope", "enter rope ladder"] {
        play.does(line, "It sways.\nYard");
        play.send("south");
    }
    play.at_once("climb laddr", "Did you mean \"ladder\"?");
}

#[test]
fn an_exit_to_nowhere_only_shows_its_message() {
    let mut play = hall("room.hall.exits.west.message = 'The drop is sheer.'");
    lacks(&play.opening, "west");
    play.at_once("west", "The drop is sheer.");
}
