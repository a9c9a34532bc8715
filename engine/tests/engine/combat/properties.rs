//! What holds whatever the numbers and the commands.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::*;
use crate::support::property_config;

const WEAPONS: [&str; 6] = ["none", "axe", "bow", "club", "spear", "sword"];

#[test]
fn odds_follow_the_formula_and_stay_within_5_and_96() {
    let play = RefCell::new(arena("on('odds', function(e) e.modifiers.luck = state.luck end)"));
    play.borrow_mut().set("mail", "location = player; worn = true; armor = 0");
    play.borrow_mut().set("player", "weapon = 'bow'");
    // Agility, armour, bonus and parry.
    let fighter = || (0..40_i64, 0..12_i64, -40..=40_i64, 0..=100_i64);
    let gear = (-100..=100_i64, -50..=122_i64, 0..70_i64, 0..=100_i64);
    let cases = (fighter(), fighter(), gear, 3..=60_i64, -30..=30_i64, any::<bool>());
    let result = TestRunner::new(property_config(300)).run(&cases, |(you, it, gear, distance, luck, enhanced)| {
        let play = &mut *play.borrow_mut();
        let (complexity, skill, burden, expertise) = gear;
        for (id, bonus, (agility, armor, points, parry)) in [("player", "attack", you), ("orc", "defense", it)] {
            play.set(id, &format!("agility = {agility}; armor = {armor}; {bonus}_bonus = {points}; parry = {parry}"));
        }
        play.lua(&format!(
            "world.bow.complexity, player.skills.bow, world.mail.burden = {complexity}, {skill}, {burden}
            player.expertise, world.orc.position, state.luck = {expertise}, {distance}, {luck}"
        ));
        play.send(&format!("set enhancedcombat {enhanced}"));

        let mut odds = 50 + 2 * (you.0.min(30) - it.0.min(30) - you.1.min(8) + it.1.min(8)) + you.2 - it.2;
        odds = rounded(2 * odds + complexity.min(50), 2) - (burden - expertise).max(0);
        odds = rounded(4 * odds + skill, 4);
        if enhanced {
            let thousandths = |parry| 1200 - 4 * parry;
            odds = rounded(odds * thousandths(you.3) * thousandths(it.3), 1_000_000).max(5);
            odds -= 20 * i64::from(distance < 10) + 10 * i64::from(distance > 40);
        }
        prop_assert_eq!(play.int("(combat.odds(player, world.orc))"), (odds + luck).clamp(5, 96));
        Ok(())
    });
    result.unwrap();
}

/// A monster's fields, and the weapons that go with them.
fn monster(id: &'static str, side: &'static str) -> impl Strategy<Value = String> {
    let codes = (
        select(&["none", "close", "maintain", "open"][..]),
        select(&["none", "closest", "farthest", "random"][..]),
        select(&["none", "best_for_range", "strongest", "random"][..]),
    );
    (select(&WEAPONS[..]), codes, 0..30, 1..4, -3..=3).prop_map(move |(weapon, (travel, focus, rearm), most, count, attacks)| {
        format!(
            "weapon.{id}_spare = {{ like = 'bow', location = '{id}' }}
            monster.{id} = {{ hardiness = 30, agility = 12, location = 'pit', position = 'random', \
                friendliness = '{side}', weapon = '{weapon}', count = {count}, attacks = {attacks}, \
                travel_code = '{travel}', focus_code = '{focus}', rearm_code = '{rearm}', \
                min_travel_range = 0, max_travel_range = {most} }}\n"
        )
    })
}

const ARMOURY: &str = "
    weapon.axe = { type = 'axe', damage = '1d6' }
    weapon.club = { type = 'club', damage = '1d6' }
    weapon.spear = { type = 'spear', damage = '1d6' }
    weapon.sword = { type = 'sword', damage = '1d6' }\n";

const STRAYS: &str = "
    for id, it in pairs(world) do
        local is_thing = it.kind == 'monster' or it.kind == 'player' or it.kind == 'weapon'
        if is_thing and it.room and (it.position < 0 or it.position > it.room.length) then
            print(id .. ' is outside')
        end
        if it.kind == 'weapon' and (it.ammo_count < 0 or it.ammo_count > it.max_ammo_count) then
            print(id .. ' is miscounted')
        end
    end";

const COMMANDS: [&str; 14] = [
    "attack orc",
    "attack imp",
    "attack orc with hands",
    "approach orc",
    "approach imp 99",
    "retreat orc",
    "retreat elf 1",
    "wait",
    "flee",
    "north",
    "get all",
    "ready spear",
    "map",
    "undo",
];

proptest! {
    #![proptest_config(property_config(24))]

    #[test]
    fn everyone_stays_in_the_room_and_ammunition_within_its_limits(
        seed: u64,
        lengths in [1..12, 1..80],
        monsters in [monster("orc", "enemy"), monster("imp", "enemy"), monster("elf", "friend")],
        commands in prop::collection::vec(select(&COMMANDS[..]), 40),
    ) {
        let [pit, hall] = lengths;
        let toml = format!(
            "player = {{ hardiness = 1000, weapon = 'bow' }}
            room.pit = {{ length = {pit}, exits.north = {{ to = 'hall', arrive = 'end' }} }}
            room.hall = {{ length = {hall}, exits.north = {{ to = 'pit', arrive = 'random' }} }}
            weapon.bow = {{ type = 'bow', damage = '1d6', min_range = 0, max_ammo_count = 3 }}
            {ARMOURY}{}",
            monsters.concat()
        );
        let mut play = Play::seeded(&toml, "", seed);
        for command in commands {
            play.send(command);
            prop_assert_eq!(play.lua(STRAYS), "", "after {}", command);
        }
    }
}

/// Attacks if it can. Otherwise it closes in, or makes room, or else uses its hands.
fn fight_on(play: &mut Play) {
    let turn = play.game.turn();
    let attack = play.send("attack orc");
    let fallbacks: &[&str] = match attack.starts_with("Too close") {
        true => &["retreat orc", "attack orc with hands", "approach orc"],
        false => &["approach orc", "attack orc", "wait"],
    };
    for line in fallbacks {
        if play.game.turn() == turn && play.game.ending().is_none() {
            play.send(line);
        }
    }
}

#[test]
fn with_default_fields_a_fight_between_any_two_weapons_ends() {
    for (seed, (yours, its)) in
        (0..).zip(WEAPONS.into_iter().flat_map(|yours| WEAPONS.map(|its| (yours, its))))
    {
        let toml = format!(
            "player.weapon = '{yours}'
            room.pit = {{}}
            monster.orc = {{ hardiness = 18, agility = 16, location = 'pit', weapon = '{its}' }}
            weapon.bow = {{ type = 'bow', damage = '1d6' }}{ARMOURY}"
        );
        let mut play = Play::seeded(&toml, "", seed);
        let ends = (0..400).any(|_| {
            fight_on(&mut play);
            play.game.ending().is_some() || play.field("orc", "health") == 0
        });
        assert!(ends, "{yours} against {its}");
    }
}

#[test]
fn with_default_fields_a_fight_between_any_two_monsters_ends() {
    for (seed, (ours, its)) in
        (0..).zip(WEAPONS.into_iter().flat_map(|ours| WEAPONS.map(|its| (ours, its))))
    {
        // The player only watches, and the orc keeps to the elf.
        let toml = format!(
            "player = {{ hardiness = 100000, armor = 10000 }}
            room.pit = {{}}
            monster.orc = {{ hardiness = 18, agility = 16, location = 'pit', weapon = '{its}', focus_code = 'weakest' }}
            monster.elf = {{ hardiness = 18, agility = 16, location = 'pit', weapon = '{ours}', friendliness = 'friend' }}
            weapon.bow = {{ type = 'bow', damage = '1d6' }}{ARMOURY}"
        );
        let mut play = Play::seeded(&toml, "", seed);
        let ends = (0..1000).any(|_| play.turn("wait").contains("is dead"));
        assert!(ends, "{ours} against {its}");
    }
}
