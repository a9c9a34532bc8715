//! Courage, leaving a fight, parting blows and following.

use super::*;

fn with_an_exit(lua: &str) -> Play {
    let mut play = arena_with("item.gate = { open = false }", lua);
    play.set("arena", "exits = { north = { to = 'yard', arrive = 12 } }");
    play
}

fn room_of(play: &mut Play, id: &str) -> String {
    play.lua(&format!("world.{id}.location.id"))
}

#[test]
fn courage_holds_if_the_roll_and_the_strain_are_within_it() {
    let mut play = with_an_exit(NO_BLOWS);
    for (hardiness, health, strain) in
        [(20, 20, 0), (20, 19, 5), (20, 5, 5), (20, 4, 10), (4, 4, 5)]
    {
        play.set("orc", &format!("courage = 50; hardiness = {hardiness}; health = {health}"));
        for _ in 0..40 {
            play.place("orc", 0);
            let reply = play.turn("wait");
            let roll = numbers_after(&reply, "orc courage: rolled");
            assert_eq!(roll[1], strain, "{health} of {hardiness}");
            let has_fled = roll[0] + strain > 50;
            assert_eq!(room_of(&mut play, "orc"), if has_fled { "yard" } else { "arena" });
            assert_eq!(reply.contains("orc focus"), !has_fled, "courage comes first: {reply}");
        }
    }
}

#[test]
fn a_monster_flees_by_any_open_ordinary_exit_or_else_fights() {
    let mut play = with_an_exit("");
    let useless =
        "south = '@exit', west = { message = 'No.' }, up = { to = 'yard', door = 'gate' }";
    play.set("arena", &format!("exits = {{ {useless} }}"));
    play.set("orc", "courage = 0");
    has(&play.turn("wait"), "orc attacks player");
    play.set("arena", &format!("exits = {{ north = 'yard', east = 'yard', {useless} }}"));
    let mut text = String::new();
    for _ in 0..40 {
        play.place("orc", 0);
        text += &play.turn("wait");
    }
    assert_eq!(count(&text, "flees north") + count(&text, "flees east"), 40);
    about(count(&text, "flees north"), 40, 0.5);
}

#[test]
fn a_monster_that_does_not_fight_can_be_attacked_and_still_flees() {
    let mut play = with_an_exit("");
    play.set("orc", "fights = false");
    lacks(&play.turn("attack orc"), "orc attacks");
    play.set("orc", "courage = 0");
    has(&play.turn("wait"), "The orc flees north.");
    assert_eq!(play.field("orc", "position"), 12);
}

#[test]
fn nobody_checks_courage_without_opponents() {
    let mut play = with_an_exit("");
    play.set("orc", "friendliness = 'friend'; courage = 0");
    assert_eq!(play.turn("wait"), "You wait.");
}

#[test]
fn walking_out_of_a_fight_is_possible_only_in_the_dark() {
    let mut play = with_an_exit("");
    has(&play.free("north"), "You could FLEE");
    play.set("arena", "dark = true");
    play.turn("north");
    assert_eq!(room_of(&mut play, "player"), "yard");
}

#[test]
fn fleeing_obeys_doors_and_scripts_and_then_always_works() {
    let mut play =
        with_an_exit("on('before_go', function() if state.barred then return false end end)");
    play.set("arena", "exits = { north = { to = 'yard', door = 'gate' } }");
    has(&play.free("flee north"), "closed");
    has(&play.free("flee"), "No way lies open");
    play.set("gate", "open = true");
    play.lua("state.barred = true");
    lacks(&play.free("flee"), "attacks");
    play.lua("state.barred = false");
    for line in ["flee", "flee north"].repeat(10) {
        has(&play.turn(line), "You flee north.");
        play.send("/goto arena");
        play.place("orc", 0);
    }
}

#[test]
fn each_acting_opponent_in_legal_range_gets_one_parting_blow() {
    for (orc, blows) in [
        ("position = 1; attacks = 3", 1),
        ("position = 2", 0),
        ("weapon = 'bow'; position = 60", 1),
        ("weapon = 'bow'; position = 2", 0),
        ("count = 9", 5),
        ("fights = false", 0),
        ("attacks = 0", 0),
    ] {
        let mut play = with_an_exit("");
        play.set("orc", orc);
        assert_eq!(count(&play.turn("flee"), "orc attacks player"), blows, "{orc}");
    }
}

#[test]
fn a_weapon_lost_in_a_parting_blow_leaves_the_others_with_theirs() {
    let mut play = with_an_exit(
        "on('before_attack', function(e)
            print('with ' .. (e.weapon or 'claws'))
            if e.weapon then e.weapon.location = nil end
            return false
        end)",
    );
    play.set("orc", "count = 3; weapon = 'club'; weapon = 'sword'; weapon = 'axe'");
    has(&play.turn("flee"), "with axe\nwith club\nwith sword");
}

#[test]
fn a_player_killed_by_a_parting_blow_has_gone_nowhere() {
    let mut play = with_an_exit(
        "on('after_attack', function() player.health = 0 end)
        on('after_go', function() say('Safe at last.') end)
        on('after_flee', function() say('Safe at last.') end)",
    );
    let reply = play.turn("flee");
    has(&reply, "You are dead.");
    lacks(&reply, "Safe at last.");
    assert_eq!(room_of(&mut play, "player"), "arena");
}

#[test]
fn friends_follow_neutrals_stay_and_followers_arrive_with_no_focus() {
    let mut play = with_an_exit("");
    play.set("elf", "location = 'arena'; courage = 0; pursues = false");
    play.set("monk", "location = 'arena'; friendliness = 'neutral'");
    play.set("troll", "location = 'arena'; pursues = false");
    play.set("orc", "focus = player");
    play.turn("flee");
    let rooms = ["orc", "elf", "monk", "troll"].map(|id| room_of(&mut play, id));
    assert_eq!(rooms, ["yard", "yard", "arena", "arena"]);
    assert_eq!(["player", "orc", "elf"].map(|id| play.field(id, "position")), [12; 3]);
    assert_eq!(play.lua("world.orc.focus == nil"), "true");
}

#[test]
fn an_enemy_follows_on_a_courage_check() {
    let mut play = with_an_exit(NO_BLOWS);
    for _ in 0..30 {
        play.set("orc", "courage = 50; location = 'arena'");
        let roll = numbers_after(&play.turn("flee"), "orc courage: rolled")[0];
        assert_eq!(room_of(&mut play, "orc") == "yard", roll <= 50);
        play.send("/goto arena");
    }
}

#[test]
fn a_monster_that_the_player_never_saw_does_not_follow() {
    let mut play = with_an_exit("");
    play.set("arena", "dark = true");
    play.place("troll", 0);
    play.turn("north");
    assert_eq!(["orc", "troll"].map(|id| room_of(&mut play, id)), ["yard", "arena"]);
}
