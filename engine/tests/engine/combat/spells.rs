//! Casting, tiring, recovering, and the four effects.

use super::*;

/// A player who knows every spell, and an orc that does nothing.
fn study() -> Play {
    let mut play = arena("");
    play.set("orc", "fights = false");
    play.set(
        "player",
        "spells.blast = 100; spells.heal = 100; spells.speed = 100; spells.power = 100",
    );
    play
}

/// The current and the permanent ability.
fn ability(play: &mut Play, spell: &str) -> [i64; 2] {
    let numbers = numbers_after(&play.send("status"), &format!("{spell} "));
    [numbers[0], numbers[1]]
}

/// Casts until it works, and takes back a casting that loses the spell.
fn cast(play: &mut Play, line: &str) -> String {
    for _ in 0..100 {
        let reply = play.turn(line);
        if reply.contains("out of your mind") {
            play.send("undo. wait");
        } else if !reply.contains("fizzles") {
            return reply;
        }
    }
    panic!("{line} never worked");
}

fn recovered(current: i64, permanent: i64) -> i64 {
    (current + (current / 10).max(1)).min(permanent)
}

#[test]
fn an_unknown_spell_is_refused() {
    let mut play = arena("");
    for line in ["blast orc", "heal", "speed", "power"] {
        has(&play.free(line), "do not know the spell");
    }
}

#[test]
fn the_roll_decides_success_and_success_halves_the_ability() {
    let mut play = study();
    let mut outcomes = BTreeSet::new();
    for permanent in [1, 50, 100].repeat(250) {
        play.set("player", &format!("spells.power = {permanent}; intellect = 1"));
        let reply = play.turn("power");
        let [roll, current] = numbers_after(&reply, "power: rolled")[..] else { panic!("{reply}") };
        let works = roll <= 4 || roll <= 94 && roll <= current;
        assert_eq!(reply.contains("The air hums"), works, "{reply}");
        assert_eq!(reply.contains("out of your mind"), roll == 100, "{reply}");
        outcomes.insert((works, roll <= current));
        let [left, permanent] = ability(&mut play, "power");
        let tired = if works { current / 2 + 1 } else { current };
        assert_eq!(left, if roll == 100 { 0 } else { recovered(tired, permanent) }, "{reply}");
        if works || roll == 100 {
            play.send("undo. wait");
        }
    }
    assert_eq!(outcomes.len(), 4, "luck and ill luck both overrule the ability");
}

#[test]
fn a_lost_spell_never_comes_back() {
    let mut play = study();
    assert!((0..2000).any(|_| play.turn("power").contains("out of your mind")));
    play.send("z. z. z");
    has(&play.free("power"), "do not know the spell");
    assert_eq!(ability(&mut play, "heal"), [100, 100]);
}

#[test]
fn each_turn_restores_a_tenth_up_to_the_permanent_ability() {
    let mut play = study();
    cast(&mut play, "power");
    let [mut current, _] = ability(&mut play, "power");
    assert_eq!(current, 51 + 5);
    for _ in 0..9 {
        play.turn("wait");
        current = recovered(current, 100);
        assert_eq!(ability(&mut play, "power"), [current, 100]);
    }
    assert_eq!(current, 100);
}

#[test]
fn success_may_teach_two_points_up_to_100() {
    let mut play = study();
    for (intellect, before, after) in [(100, 90, 92), (100, 99, 100), (1, 76, 76)] {
        play.set("player", &format!("intellect = {intellect}; spells.power = {before}"));
        cast(&mut play, "power");
        assert_eq!(play.field("player", "spells.power"), after);
    }
}

#[test]
fn blast_does_2d5_through_any_armour_at_up_to_60_varns() {
    let mut play = study();
    play.set("orc", "armor = 100; position = 60");
    let mut damages = BTreeSet::new();
    for _ in 0..120 {
        let before = play.field("orc", "health");
        lacks(&cast(&mut play, "blast orc"), "attacks");
        damages.insert(before - play.field("orc", "health"));
        play.send("undo. wait");
    }
    assert_eq!(damages, (2..=10).collect());
    play.place("orc", 61);
    has(&play.free("blast orc"), "Out of range");
    play.send("set enhancedcombat false");
    has(&cast(&mut play, "blast orc"), "Your blast strikes");
}

#[test]
fn heal_removes_1d12_wounds_at_any_range() {
    let mut play = study();
    play.place("elf", 100);
    let mut amounts = BTreeSet::new();
    for (line, id) in [("heal", "player"), ("heal elf", "elf")].repeat(40) {
        play.set(id, "health = 50");
        cast(&mut play, line);
        amounts.insert(play.field(id, "health") - 50);
        play.send("undo. wait");
    }
    assert_eq!(amounts, (1..=12).collect());
    play.set("elf", "health = 99999");
    has(&cast(&mut play, "heal elf"), "regains 1 health, and is unhurt");
}

#[test]
fn heal_is_only_for_creatures() {
    let mut play = study();
    play.place("coin", 0);
    let reply = play.lua("game.act(player, 'cast', { spell = 'heal', target = world.coin })");
    has(&reply, "You cannot heal the coin.");
}

#[test]
fn speed_doubles_agility_for_12_to_21_rounds_but_not_travel() {
    let mut play = study();
    play.set("player", "agility = 10");
    let mut lengths = BTreeSet::new();
    for _ in 0..70 {
        cast(&mut play, "speed");
        // The round of the casting is the first.
        lengths.insert(1 + numbers_after(&play.send("status"), "Speed lasts")[0]);
        play.send("undo. wait");
    }
    assert_eq!(lengths, (12..=21).collect());

    cast(&mut play, "speed");
    has(&play.send("status"), "up to 5 varns");
    let first = numbers_after(&play.send("status"), "Speed lasts")[0];
    let start = play.game.turn();
    cast(&mut play, "speed");
    let left = numbers_after(&play.send("status"), "Speed lasts")[0];
    assert!((12..=21).contains(&(left - first + i64::from(play.game.turn() - start))));
    for _ in 0..left {
        assert_eq!(play.int("(combat.odds(player, world.orc))"), 50 + 2 * (20 - 16));
        play.turn("wait");
    }
    assert_eq!(play.int("(combat.odds(player, world.orc))"), 50 + 2 * (10 - 16));
}

#[test]
fn a_script_gives_power_its_effect_only_when_the_casting_works() {
    let mut play = arena("on('after_cast', function(e) say('Thunder of ' .. e.spell) end)");
    play.set("player", "spells.power = 60");
    let text: String = (0..12).map(|_| play.send("power")).collect();
    has(&text, "fizzles");
    has(&text, "Thunder of power");
    assert_eq!(count(&text, "Thunder of power"), count(&text, "The air hums"));
}
