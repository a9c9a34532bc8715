//! What takes a turn, the order of a round, and switching Enhanced Combat.

use super::*;

#[test]
fn free_commands_take_no_time_and_roll_no_dice() {
    let staged = || {
        let mut play = arena_with("item.gate = { open = false }", "");
        play.place("orc", 30);
        play.place("coin", 1);
        play.set("player", "spells.blast = 50");
        play.set(
            "arena",
            "exits = { north = { to = 'yard', door = 'gate' }, south = { message = 'No.' } }",
        );
        play.turn("wait");
        play
    };
    let mut control = staged();
    let mut play = staged();
    let informing = "look,inventory,range,range orc,map,status,hints,help,set,set showranges true";
    let others = "save,restore,parry,parry orc,parry 55,parry 50,approach coin,/odds orc,xyzzy";
    let refused = "attack orc,north,flee,flee north,flee south,flee west,heal,parry 101,get orc";
    for line in [informing, others, refused].join(",").split(',') {
        lacks(&play.free(line), "rolled");
    }
    play.set("player", "position = 0");
    play.turn("wait");
    play.send("undo");
    for _ in 0..10 {
        assert_eq!(play.turn("wait"), control.turn("wait"));
    }
}

#[test]
fn actions_take_a_turn_in_which_monsters_act() {
    let mut play = arena("");
    play.place("axe", 0);
    play.set("player", "spells.power = 50");
    for line in [
        "wait",
        "z",
        "attack orc",
        "get axe",
        "ready axe",
        "examine axe",
        "drop axe",
        "power",
        "parry 90",
        "retreat orc",
    ] {
        has(&play.turn(line), "orc courage");
    }
}

#[test]
fn a_round_is_the_player_then_monsters_in_order_then_timers() {
    let mut play = arena("on('bell', function() say('Dong.') end)");
    for id in ["monk", "troll", "elf"] {
        play.place(id, 0);
    }
    play.lua("after(1, 'bell')");
    let reply = play.turn("attack orc");
    let parts =
        ["player attacks", "orc courage", "troll courage", "elf courage", "monk courage", "Dong."];
    assert!(parts.map(|part| reply.find(part).unwrap()).is_sorted(), "{reply}");
}

#[test]
fn monsters_elsewhere_wait_and_the_player_acts_first_on_entering() {
    let mut play = arena("");
    play.set("arena", "exits = { north = 'yard' }");
    play.set("orc", "location = 'yard'; position = 0");
    lacks(&play.turn("wait"), "orc");
    lacks(&play.turn("north"), "orc courage");
    has(&play.turn("wait"), "orc attacks player");
    assert_eq!(play.int("combat.round()"), 1);
}

#[test]
fn each_system_fires_on_its_own_rounds_and_odds() {
    let mut play = arena(NO_BLOWS);
    play.set("orc", "weapon = 'axe'; parry_code = 'mirror_player'; rearm_code = 'strongest'");
    let systems = [("parry", 2, 20), ("focus", 3, 40), ("rearm", 4, 60), ("travel", 5, 80)];
    for (system, turns, odds) in systems {
        play.set("orc", &format!("{system}_turns = {turns}; {system}_odds = {odds}"));
    }
    for round in 1..=120 {
        play.place("orc", 90);
        let reply = play.turn("wait");
        for (system, turns, odds) in systems {
            let marker = format!("orc {system}: rolled");
            assert_eq!(reply.contains(&marker), round % turns == 0, "{round}: {reply}");
            let mut goes_ahead = round == 1 && system == "focus";
            if round % turns == 0 {
                let roll = numbers_after(&reply, &marker);
                assert_eq!(roll[1], odds);
                goes_ahead = roll[0] <= odds;
            }
            let codes = ["mirror_player", "closest", "strongest", "maintain"];
            let acted = codes.iter().any(|code| reply.contains(&format!("{system}: {code}")));
            assert_eq!(acted, goes_ahead, "{system} in round {round}: {reply}");
        }
    }
}

#[test]
fn a_roll_equal_to_the_odds_fires_a_system() {
    let mut play = arena(NO_BLOWS);
    play.set("orc", "parry_code = 'mirror_player'");
    let roll = numbers_after(&play.turn("wait"), "orc parry: rolled")[0];
    for (odds, fires) in [(roll, true), (roll - 1, false)] {
        play.send("undo");
        play.set("orc", &format!("parry_code = 'mirror_player'; parry_odds = {odds}"));
        assert_eq!(play.turn("wait").contains("parry: mirror_player"), fires);
    }
}

#[test]
fn with_turns_of_zero_no_system_fires_but_a_first_focus_is_picked() {
    let mut play = arena("");
    play.set("orc", "weapon = 'axe'; parry_code = 'random'; rearm_code = 'random'; position = 50");
    play.set("orc", "parry_turns = 0; focus_turns = 0; rearm_turns = 0; travel_turns = 0");
    let text: String = (0..10).map(|_| play.turn("wait")).collect();
    assert_eq!((count(&text, "rolled"), count(&text, "courage: rolled")), (10, 10));
    assert_eq!(count(&text, "picks"), 1);
    assert_eq!(play.lua("world.orc.focus.id"), "player");
}

#[test]
fn each_fight_counts_its_own_rounds() {
    let mut play = arena("");
    play.send("z. z. z");
    assert_eq!(play.int("combat.round()"), 3);
    play.set("orc", "health = 0");
    play.turn("wait");
    play.place("troll", 0);
    play.turn("wait");
    assert_eq!(play.int("combat.round()"), 1);
}

#[test]
fn switching_enhanced_combat_off_lifts_range_ammunition_and_tactics_at_once() {
    let mut play = arena("");
    play.set("orc", "position = 90; parry_code = 'random'; parry_odds = 100");
    play.place("coin", 40);
    play.set("bow", "ammo_count = 0");
    play.set("player", "weapon = 'bow'");
    has(&play.free("attack orc"), "no ammunition");
    play.free("set enhancedcombat false");
    let reply = play.turn("attack orc");
    has(&reply, "player attacks orc");
    has(&reply, "orc attacks player");
    lacks(&reply, "parry");
    play.turn("get coin");
    for line in ["range", "map", "parry", "parry 90", "approach orc", "retreat orc"] {
        has(&play.free(line), "do not count here");
    }
    play.free("set enhancedcombat true");
    has(&play.free("attack orc with hands"), "Out of range: the orc is at 90 varns");
}

#[test]
fn a_room_may_be_classic_until_the_setting_says_otherwise() {
    let mut play = arena("");
    play.set("arena", "combat = 'classic'");
    play.place("orc", 90);
    has(&play.turn("wait"), "orc attacks player");
    play.free("set enhancedcombat true");
    has(&play.turn("wait"), "The orc approaches");
}
