//! The roll to hit, criticals, fumbles, damage, death, and what the player learns.

use std::sync::LazyLock;

use super::*;

/// Reports what a blow did to its wielder and weapon, then puts everything back.
const RESET: &str = "
    on('hit', function()
        print('health left ' .. world.troll.health)
        world.troll.health = 100000
    end)
    on('miss', function(e)
        if not e.fumble then return end
        local sword = world.sword
        print('sword ' .. sword.damage .. ' in ' .. (sword.location and sword.location.id or 'bits'))
        print('self-inflicted ' .. 100000 - world.orc.health)
        sword.damage, world.orc.weapon, world.orc.health = '1000d3', sword, 100000
    end)";

/// The text of each of a number of blows, from its roll on.
fn swing(play: &mut Play, pair: &str, times: usize) -> Vec<String> {
    let text = play.lua(&format!("for _ = 1, {times} do combat.attack({pair}) end"));
    let blows: Vec<String> = text.split(" attacks ").skip(1).map(String::from).collect();
    assert_eq!(blows.len(), times);
    blows
}

/// Criticals and fumbles, gathered until each of the `wanted` second rolls has come up.
fn rare_blows(sword: &str, wanted: &[(&str, &[i64])]) -> Vec<String> {
    let mut play = arena(RESET);
    play.place("troll", 0);
    play.set("troll", "armor = 1000");
    play.set("sword", &format!("damage = '1000d3'; {sword}"));
    play.set("orc", "weapon = 'sword'; attack_bonus = -100");
    let mut blows: Vec<String> = Vec::new();
    for _ in 0..100 {
        let batch = swing(&mut play, "world.orc, world.troll", 500).into_iter();
        blows.extend(batch.filter(|blow| !(5..97).contains(&numbers_after(blow, "rolled")[0])));
        let has_seen = |&(table, rolls): &(&str, &[i64])| {
            rolls.iter().all(|&roll| on_table(&blows, table).any(|seen| seen.0 == roll))
        };
        if wanted.iter().all(has_seen) {
            return blows;
        }
    }
    panic!("some roll never came up");
}

/// The blows that went on to one table, each with its roll there.
fn on_table<'b>(blows: &'b [String], table: &'b str) -> impl Iterator<Item = (i64, &'b str)> {
    let led_there =
        move |blow: &&String| blow.lines().nth(1).is_some_and(|line| line.contains(table));
    blows.iter().filter(led_there).map(move |blow| (numbers_after(blow, table)[0], blow.as_str()))
}

const CRITICAL: &str = "critical: rolled";
const FUMBLE: &str = "fumble: rolled";

static ORDINARY: LazyLock<Vec<String>> = LazyLock::new(|| {
    let criticals = [49, 50, 85, 86, 95, 96, 99, 100];
    let fumbles = [40, 41, 80, 81, 90, 91, 95, 96, 99, 100];
    rare_blows("magic = false", &[(CRITICAL, &criticals), (FUMBLE, &fumbles)])
});

#[test]
fn the_roll_decides_between_critical_hit_miss_and_fumble() {
    let mut play = arena(RESET);
    play.place("troll", 0);
    for weapon in ["nil", "'sword'"] {
        play.set("orc", &format!("weapon = {weapon}"));
        let mut rolls = BTreeSet::new();
        for blow in swing(&mut play, "world.orc, world.troll", 600) {
            let roll = numbers_after(&blow, "rolled")[0];
            has(&blow, "against 50");
            assert_eq!(blow.contains("a critical hit!"), roll <= 4, "{blow}");
            assert_eq!(blow.contains("hits the troll"), roll <= 50, "{blow}");
            assert_eq!(blow.contains("fumbles"), roll >= 97 && weapon != "nil", "{blow}");
            rolls.insert(roll);
        }
        assert!([4, 5, 50, 51, 96, 97].iter().all(|edge| rolls.contains(edge)));
    }
}

#[test]
fn a_critical_ignores_armour_or_enlarges_the_dice() {
    for (roll, blow) in on_table(&ORDINARY, CRITICAL) {
        let left = numbers_after(blow, "health left")[0];
        // Three sides scale to 4.5, 7.5 and 10.5, which also shows the rounding.
        let (sides, armor) = match roll {
            1..=49 => (3, 0),
            50..=85 => (4, 1000),
            86..=95 => (8, 1000),
            96..=99 => (10, 1000),
            _ => {
                assert_eq!(left, 2);
                continue;
            }
        };
        // A thousand dice stay close to their mean.
        let mean = 500 * (sides + 1) - armor;
        assert!((100_000 - left - mean).abs() < 42 * sides, "{blow}");
    }
}

#[test]
fn the_worst_critical_spares_a_target_with_two_health_or_less() {
    let mut play = arena("");
    play.place("troll", 0);
    play.set("troll", "health = 1");
    play.set("orc", "natural_damage = 0; attack_bonus = -100");
    let mut blows = (0..100).flat_map(|_| swing(&mut play, "world.orc, world.troll", 250));
    has(&blows.find(|blow| blow.contains("critical: rolled 100")).unwrap(), "does no harm");
    assert_eq!(play.field("troll", "health"), 1);
}

#[test]
fn a_fumble_may_drop_chip_or_break_an_ordinary_weapon() {
    let mut breaks = Vec::new();
    for (roll, blow) in on_table(&ORDINARY, FUMBLE) {
        has(
            blow,
            match roll {
                41..=80 => "sword 1000d3 in arena",
                81..=90 => "sword 1000d2 in orc",
                91..=95 => "in bits",
                _ => "sword 1000d3 in orc",
            },
        );
        let wound = numbers_after(blow, "self-inflicted")[0];
        if (91..=95).contains(&roll) {
            breaks.push((wound > 0, blow.contains(CRITICAL)));
            continue;
        }
        assert_eq!((wound > 0, blow.contains(CRITICAL)), (roll >= 96, roll == 100), "{blow}");
        assert!(!(96..=99).contains(&roll) || (1880..2120).contains(&wound), "{blow}");
    }
    let hurt = breaks.iter().filter(|broke| broke.0).count();
    assert!(0 < hurt && hurt < breaks.len());
    about(hurt, breaks.len(), 0.5);
    about(breaks.iter().filter(|broke| broke.1).count(), hurt, 0.2);
}

#[test]
fn a_magic_weapon_sparks_where_another_would_be_damaged() {
    let blows = rare_blows("magic = true", &[(FUMBLE, &[80, 81, 95, 96])]);
    for (roll, blow) in on_table(&blows, FUMBLE) {
        has(blow, if (41..=80).contains(&roll) { "1000d3 in arena" } else { "1000d3 in orc" });
        assert_eq!(blow.contains("Sparks"), (81..=95).contains(&roll), "{blow}");
        assert_eq!(numbers_after(blow, "self-inflicted")[0] > 0, roll >= 96, "{blow}");
    }
}

#[test]
fn a_weapon_breaks_when_it_loses_its_last_side_and_counts_no_more_rounds() {
    let mut play = arena(
        "on('after_attack', function() world.orc.weapon, world.orc.health = 'bow', 100000 end)",
    );
    play.send("set showammocounts true");
    play.set("bow", "damage = '1d1'; ammo_recovery_odds = 100");
    play.set("orc", "weapon = 'bow'; attack_bonus = -100");
    play.place("troll", 10);
    let mut blows = (0..100).flat_map(|_| swing(&mut play, "world.orc, world.troll", 100));
    let chips = |blow: &String| {
        blow.contains(FUMBLE) && (81..=90).contains(&numbers_after(blow, FUMBLE)[0])
    };
    let blow = blows.find(chips).unwrap();
    has(&blow, "The bow breaks!");
    lacks(&blow, "arrows left");
}

/// What the orc's first ordinary hit takes from the player, after `staging` each time.
fn damage(play: &mut Play, staging: &str) -> i64 {
    for _ in 0..50 {
        play.set("orc", staging);
        play.set("player", "health = 100000");
        let roll = numbers_after(&swing(play, "world.orc, player", 1)[0], "rolled");
        if (5..=roll[1]).contains(&roll[0]) {
            return 100_000 - play.field("player", "health");
        }
    }
    panic!("the orc never hit");
}

#[test]
fn damage_is_scaled_by_range_and_rounded_before_armour() {
    let mut play = arena("");
    play.set("bow", "magic = true; ammo_recovery_odds = 100");
    // Three quarters of 10 and of 6 are 7.5 and 4.5.
    for (dice, distance, armor, expected) in [
        (10, 5, 0, 10),
        (10, 20, 0, 10),
        (10, 50, 0, 8),
        (6, 50, 0, 4),
        (10, 50, 3, 5),
        (10, 20, 11, 0),
    ] {
        play.set("bow", &format!("damage = {dice}"));
        play.set("player", &format!("armor = {armor}"));
        assert_eq!(damage(&mut play, &format!("weapon = 'bow'; position = {distance}")), expected);
    }
}

#[test]
fn own_multipliers_and_those_of_scripts_multiply_together() {
    let mut play = arena("on('damage', function(e) e.multipliers.rage = 3 end)");
    play.set("bow", "magic = true; damage = 15; close_damage = 0.7; far_damage = 2");
    play.set("orc", "natural_max_range = 60; natural_optimal_max = 40; natural_optimal_min = 10");
    play.set("orc", "natural_damage = 10; natural_close_damage = 0.5; natural_far_damage = 0.1");
    for (weapon, distance, expected) in
        [("nil", 5, 15), ("nil", 50, 3), ("'bow'", 5, 32), ("'bow'", 50, 90)]
    {
        assert_eq!(
            damage(&mut play, &format!("weapon = {weapon}; position = {distance}")),
            expected
        );
    }
}

#[test]
fn wounds_pass_through_six_grades_to_death() {
    let mut play = arena_with("item.corpse = {}", "");
    play.set("orc", "hardiness = 10; position = 7; weapon = 'axe'; body = 'corpse'");
    play.set("coin", "location = 'orc'");
    let grades = ["unhurt", "scratched", "hurt", "wounded", "badly wounded", "near death"];
    for wounds in 1..10 {
        let grade = grades[1 + 5 * wounds / 10];
        has(&play.lua("combat.damage(world.orc, 1)"), &format!("The orc is {grade}."));
    }
    has(&play.lua("combat.damage(world.orc, 1)"), "The orc is dead.");
    for id in ["axe", "coin", "corpse"] {
        assert_eq!(play.lua(&format!("world.{id}.location.id, world.{id}.position")), "arena  7");
    }
    has(&play.send("status"), grades[0]);
}

#[test]
fn the_players_death_loses_the_game() {
    let mut play = arena("");
    play.lua("combat.damage(player, 99999)");
    assert_eq!(play.game.ending(), None);
    play.lua("combat.damage(player, 1)");
    assert_eq!(play.game.ending(), Some(varn_engine::Ending::Lost));
}

#[test]
fn bare_hands_do_1d2_whatever_is_readied() {
    let mut play = arena("");
    play.set("orc", "fights = false");
    play.set("player", "weapon = 'bow'");
    let replies = (0..40).map(|_| play.turn("attack orc with hands"));
    let hits = replies.filter(|reply| reply.contains("You hit") && !reply.contains("critical"));
    let damages: BTreeSet<_> =
        hits.map(|hit| numbers_after(&hit, "You hit the orc for")[0]).collect();
    assert_eq!(damages, [1, 2].into());
    assert_eq!(play.lua("player.weapon.id, world.bow.ammo_count"), "bow  20");
}

#[test]
fn only_monsters_attack_in_the_dark() {
    let mut play = arena("");
    play.set("arena", "dark = true");
    lacks(&play.free("attack orc"), "attacks");
    has(&play.lua("combat.attack(player, world.orc)"), "too dark");
    has(&play.turn("wait"), "attacks player");
}

/// The player's hits, rises in skill and rises in expertise, each blow starting from `staging`.
fn lessons(staging: &str, blows: usize) -> (Play, [usize; 3]) {
    let mut play = arena(&format!(
        "on('before_attack', function() world.orc.health, player.health = 100000, 100000 end)
        on('after_attack', function()
            print('now ' .. player.skills.club .. ' ' .. player.expertise)
            player.weapon = 'club'
            {staging}
        end)"
    ));
    play.set("mail", "location = player; worn = true; burden = 20");
    play.set("club", "magic = true");
    play.set("player", "weapon = 'club'; attack_bonus = 100");
    play.lua(staging);
    let text = swing(&mut play, "player, world.orc", blows).concat();
    (play, ["You hit", "club skill improves", "sits more easily"].map(|part| count(&text, part)))
}

#[test]
fn one_hit_in_four_is_a_chance_to_learn() {
    let (_, [hits, skill, expertise]) =
        lessons("player.skills.club, player.expertise = 60, 10", 800);
    about(skill, hits, 0.25 * 0.4);
    about(expertise, hits, 0.25 * 0.5);
}

#[test]
fn intellect_shifts_both_chances_to_learn() {
    // A bonus of 50, which is 10 on a d20.
    let bright = "player.intellect, player.skills.club, player.expertise = 38, 100, 18";
    let (_, [hits, skill, expertise]) = lessons(bright, 500);
    about(skill, hits, 0.25 * 0.5);
    about(expertise, hits, 0.25 * 0.6);
    // A bonus of −20, which is −4 on a d20, so neither roll can be high enough.
    let dull = "player.intellect, player.skills.club, player.expertise = 3, 80, 16";
    assert_eq!(lessons(dull, 200).1[1..], [0, 0]);
}

#[test]
fn lessons_add_two_up_to_122_and_up_to_the_burden() {
    let (mut play, _) = lessons("player.intellect = 100", 0);
    play.set("player", "skills.club = 117; expertise = 15");
    let blows = swing(&mut play, "player, world.orc", 80);
    let mut levels: Vec<_> = blows.iter().map(|blow| numbers_after(blow, "now ")).collect();
    levels.insert(0, vec![117, 15]);
    levels.dedup();
    assert_eq!(levels, [[117, 15], [119, 17], [121, 19], [122, 20]]);
}
