//! `varn.d20`. Every expected figure is counted from the faces of the dice, with no engine code.

use std::collections::BTreeMap;

use super::{combatant, fight, pit};
use crate::support::{Play, check_part, describe, files, has, lacks};

const D20: &str = "d20 = require 'varn.d20'";

/// The player needs a 9 to hit the orc, and the orc a 12 to hit back.
const DUEL: &str = "
format = 2
damage_types = ['slashing', 'fire']
[player]
hardiness = 20
armor_class = 16
to_hit = 4
dex_save = 2
weapon = 'sword'
[room.pit]
length = 60
[weapon.sword]
type = 'sword'
damage = '1d8+3'
damage_type = 'slashing'
to_hit = 1
[weapon.bow]
type = 'bow'
damage = '4'
location = 'player'
[spell.breath]
damage = '7'
damage_type = 'fire'
save = 'dex'
save_dc = 15
half_on_save = true
recharge_on = 5
[monster.orc]
location = 'pit'
position = 0
hardiness = 15
agility = 10
courage = 200
armor_class = 14
to_hit = 4
natural_damage = '2d4+2'
damage_taken = { slashing = 0.5 }
";

const BREATHES: &str = "spells = { breath = 100 }";

#[derive(Clone, Copy)]
enum Roll {
    Plain,
    Better,
    Worse,
}

impl Roll {
    /// The chance that the face which counts is one that is wanted.
    fn chance(self, is_wanted: impl Fn(i32) -> bool) -> f64 {
        let pairs = (1..=20).flat_map(|first| (1..=20).map(move |second| (first, second)));
        let faces = pairs.map(|(first, second): (i32, i32)| match self {
            Self::Plain => first,
            Self::Better => first.max(second),
            Self::Worse => first.min(second),
        });
        faces.filter(|&face| is_wanted(face)).count() as f64 / 400.0
    }

    fn hits(self, needed: i32) -> f64 {
        self.chance(|face| face == 20 || face != 1 && face >= needed)
    }
}

/// Each amount of damage, with its chance.
type Damage = Vec<(i32, f64)>;

fn dice(count: i32, sides: i32, bonus: i32) -> Damage {
    (0..count).fold(vec![(bonus, 1.0)], |totals, _| {
        let add_die = |(total, chance): (i32, f64)| {
            (1..=sides).map(move |face| (total + face, chance / f64::from(sides)))
        };
        totals.into_iter().flat_map(add_die).collect()
    })
}

/// One attack roll. The damage is divided by `divisor`, and rounded down.
fn attack(needed: i32, (count, sides, bonus): (i32, i32, i32), divisor: i32) -> Damage {
    let hits = Roll::Plain.hits(needed);
    let mut ways = BTreeMap::from([(0, 1.0 - hits)]);
    for (weight, count) in [(hits - 0.05, count), (0.05, 2 * count)] {
        for (total, chance) in dice(count, sides, bonus) {
            *ways.entry(total / divisor).or_default() += weight * chance;
        }
    }
    ways.into_iter().collect()
}

/// The chance of having dealt `health` in all, after each number of attacks from 0.
fn killed_by(attack: &Damage, health: i32) -> Vec<f64> {
    let mut standing = BTreeMap::from([(health, 1.0)]);
    let next = |_| {
        let killed = 1.0 - standing.values().sum::<f64>();
        for (left, chance) in std::mem::take(&mut standing) {
            for &(damage, weight) in attack.iter().filter(|way| way.0 < left) {
                *standing.entry(left - damage).or_default() += chance * weight;
            }
        }
        killed
    };
    (0..200).map(next).collect()
}

#[test]
fn the_simulators_interval_holds_the_exact_chance_of_a_duel_with_a_resistance() {
    let orc_dead = killed_by(&attack(9, (1, 8, 3), 2), 15);
    let player_dead = killed_by(&attack(12, (2, 4, 2), 1), 20);
    // The player strikes first, so has faced one blow fewer at the moment of winning.
    let wins_in =
        |round: usize| (orc_dead[round] - orc_dead[round - 1]) * (1.0 - player_dead[round - 1]);
    let exact: f64 = (1..200).map(wins_in).sum();
    assert!((0.3..0.7).contains(&exact), "an even fight shows most, and this is {exact}");
    // With the bow to hand, the policy would change to it.
    let toml = DUEL.replace("location = 'player'", "");
    for combat in ["adventure.combat=classic", "adventure.combat=enhanced"] {
        let summary = fight(&pit(&toml, D20, &[combat]), 5000);
        let (low, high) = summary.interval(summary.wins);
        assert!((low..=high).contains(&exact), "{combat}: {exact} is outside {low} to {high}");
    }
}

fn odds(play: &mut Play) -> f64 {
    play.int("(combat.odds(player, world.orc))") as f64
}

#[test]
fn the_odds_are_those_of_the_dice_to_a_quarter_of_a_point() {
    let mut play = Play::new(DUEL, D20);
    for (own, against, roll) in [
        ("{}", "{}", Roll::Plain),
        ("{ advantage = 1 }", "{}", Roll::Better),
        ("{}", "{ advantage_against = 1 }", Roll::Better),
        ("{ disadvantage = 1 }", "{}", Roll::Worse),
        ("{}", "{ disadvantage_against = 1 }", Roll::Worse),
        ("{ advantage = 2, disadvantage = 1 }", "{ advantage_against = 1 }", Roll::Plain),
    ] {
        play.lua(&format!("player.bonuses = {own}; world.orc.bonuses = {against}"));
        for armor_class in 3..=28 {
            play.lua(&format!("world.orc.armor_class = {armor_class}"));
            let (shown, exact) = (odds(&mut play), 100.0 * roll.hits(armor_class - 5));
            assert!((shown - exact).abs() < 0.251, "{own} {against} {armor_class}: {shown}");
        }
    }
}

#[test]
fn modifiers_change_the_roll_and_leave_a_natural_1_and_20_alone() {
    let lua = format!("on('odds', function(e) e.modifiers.luck = state.luck end)\n{D20}");
    let mut play = Play::new(DUEL, &lua);
    for (luck, expected) in [(10, 70.0), (-11, 50.0), (90, 95.0), (-90, 5.0)] {
        play.lua(&format!("state.luck = {luck}"));
        assert_eq!(odds(&mut play), expected, "{luck}");
    }
    play.lua("state.luck = 10; player.advantage = 1");
    assert_eq!(odds(&mut play), (100.0 * Roll::Better.hits(7)).round());
}

#[test]
fn bad_range_gives_disadvantage_and_full_damage() {
    let mut play = Play::new(&format!("{DUEL}travel_code = 'none'"), D20);
    play.lua("combat.ready(player, world.bow)");
    for (position, roll) in [(5, Roll::Worse), (20, Roll::Plain), (50, Roll::Worse)] {
        play.lua(&format!("world.orc.position = {position}"));
        assert_eq!(odds(&mut play), (100.0 * roll.hits(10)).round(), "{position}");
        lacks(&play.send("/odds orc"), "(range)");
    }
}

/// Asserts that a count is within four standard deviations of what its chance gives.
#[track_caller]
fn assert_about(count: i64, trials: i64, chance: f64) {
    let expected = trials as f64 * chance;
    let allowed = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!((count as f64 - expected).abs() <= allowed, "{count} is far from {expected}");
}

#[test]
fn a_critical_doubles_every_die_but_no_bonus_and_nothing_fumbles() {
    let toml = DUEL
        .replace("'1d8+3'", "'2d1+1d1+10'\nextra_damage = { fire = '1d1+100' }")
        .replace("dex_save = 2", "damage_bonus = -12")
        .replace("damage_taken = { slashing = 0.5 }", "");
    let lua = format!(
        "{D20}
        on('hit', function(e)
          assert(e.damage == (e.critical and 4 + 102 or 1 + 101), e.damage)
          if e.critical then state.criticals = state.criticals + 1 end
          e.defender.health = 1000
        end)
        on('miss', function(e) assert(not e.fumble) end)"
    );
    let mut play = Play::new(&toml.replace("hardiness = 15", "hardiness = 1000"), &lua);
    for (bonuses, roll) in [
        ("{}", Roll::Plain),
        ("{ advantage = 1 }", Roll::Better),
        ("{ disadvantage = 1 }", Roll::Worse),
    ] {
        play.lua(&format!("state.criticals = 0; player.bonuses = {bonuses}"));
        for _ in 0..10 {
            let said = play.lua("for _ = 1, 200 do combat.attack(player, world.orc) end");
            lacks(&said, "skill");
        }
        assert_about(play.int("state.criticals"), 2000, roll.chance(|face| face == 20));
    }
}

#[test]
fn a_saving_throw_must_reach_its_number() {
    let mut play = Play::new(DUEL, D20);
    for (bonuses, dc, chance) in [
        ("{}", 15, Roll::Plain.chance(|face| face >= 13)),
        ("{ dex_save = 5 }", 15, Roll::Plain.chance(|face| face >= 8)),
        ("{ save_advantage = 1 }", 15, Roll::Better.chance(|face| face >= 13)),
        ("{ save_disadvantage = 1 }", 15, Roll::Worse.chance(|face| face >= 13)),
        ("{}", 3, 1.0),
        ("{}", 23, 0.0),
    ] {
        play.lua(&format!("state.saves = 0; player.bonuses = {bonuses}"));
        for _ in 0..10 {
            play.lua(&format!(
                "for _ = 1, 200 do if d20.save(player, 'dex', {dc}) then state.saves = state.saves + 1 end end"
            ));
        }
        assert_about(play.int("state.saves"), 2000, chance);
    }
    has(play.fault("/lua d20.save(player, 'luck', 9)").message(), "use str, dex, con");
    has(play.fault("/lua d20.save('sword', 'dex', 9)").message(), "neither a monster");
    has(play.fault("/lua d20.save(player, 'dex')").message(), "`dc` should be a whole number");
}

#[test]
fn a_save_halves_a_spell_or_stops_it() {
    for (old, new, lost) in [
        ("save_dc = 15", "save_dc = 23", 7),
        ("save_dc = 15", "save_dc = 3", 3),
        ("save_dc = 15\nhalf_on_save = true", "save_dc = 3", 0),
        // The caster's own number then counts.
        ("save_dc = 15", "", 7),
    ] {
        let toml = format!("{DUEL}{BREATHES}\nspell_dc = 23").replace(old, new);
        let mut play = Play::new(&toml, D20);
        has(&play.send("wait"), "saving throw");
        assert_eq!(play.int("player.health"), 20 - lost, "{new}");
    }
}

#[test]
fn a_spell_recharges_on_a_d6_and_follows_an_edit() {
    let toml = format!("{DUEL}{BREATHES}").replace("hardiness = 20", "hardiness = 100000");
    let mut play = Play::new(&toml, D20);
    for (old, new, faces) in [(5, 6, 1.0), (6, 4, 3.0), (4, 5, 2.0), (5, 1, 6.0)] {
        play.edit(
            "adventure.toml",
            &format!("recharge_on = {old}"),
            &format!("recharge_on = {new}"),
        );
        while !play.send("wait").contains("casts") {}
        let casts = (0..600).filter(|_| play.send("wait").contains("casts")).count();
        assert_about(casts as i64, 600, faces / 6.0);
    }
}

#[test]
fn the_simulator_reports_the_hit_rate_and_need_not_reload_the_scripts() {
    let summary = fight(&pit(&format!("{DUEL}{BREATHES}"), D20, &["player.advantage=1"]), 1000);
    let player = combatant(&summary, "player");
    assert_about(player.blows.hits as i64, player.blows.struck as i64, Roll::Better.hits(9));
    assert!(summary.memory.is_none());
}

#[test]
fn stances_are_refused_and_status_has_the_numbers_that_count() {
    let mut play = Play::new(DUEL, D20);
    assert_eq!(play.send("parry 90"), "There are no stances in this game.");
    assert_eq!(odds(&mut play), 60.0);
    let status = play.send("status");
    has(&status, "Armour class 16, +5 to hit. Saves: str +0, dex +2,");
    lacks(&status, "Skills");
}

#[test]
fn an_authors_own_limits_stand() {
    // Eamon's own limit is 5, and disadvantage alone would give 0.
    let mut play = Play::new(&format!("{DUEL}[rules]\nmin_odds = 5\nmax_odds = 55"), D20);
    assert_eq!(odds(&mut play), 55.0);
    play.lua("player.disadvantage = 1; world.orc.armor_class = 40");
    assert_eq!(odds(&mut play), 5.0);
}

const WITH_CONDITIONS: &str = "conditions = require 'varn.conditions'
conditions.use_tables()
conditions.save_with(require('varn.d20').condition_save)";

#[test]
fn a_stock_condition_changes_the_roll_by_a_fifth_of_its_points() {
    let mut play = Play::new(DUEL, WITH_CONDITIONS);
    play.lua("player.advantage = 1; conditions.apply(player, 'blinded')");
    assert_eq!(odds(&mut play), (100.0 * Roll::Better.hits(9 + 30 / 5)).round());
}

#[test]
fn a_spell_allows_one_throw_against_its_condition_and_another_each_turn() {
    // With +2, the player always reaches 3 and never 23.
    for (dc, is_held) in [(3, false), (23, true)] {
        let spell = format!("save_dc = {dc}\ncondition = 'paralysed'");
        let toml = format!("{DUEL}{BREATHES}").replace("save_dc = 15", &spell);
        let mut play = Play::new(&toml, WITH_CONDITIONS);
        assert_eq!(play.send("wait").matches("saving throw").count(), 1);
        play.lua("game.remove(world.orc)");
        assert_eq!(play.send("wait").contains("against 23"), is_held);
        play.lua("player.dex_save = 30");
        assert_eq!(play.send("wait").contains("no longer paralysed"), is_held);
    }
}

#[test]
fn a_condition_is_resisted_by_its_causes_throw_or_else_by_con() {
    let toml = format!("{DUEL}[condition.sick]\nsave = 30");
    let mut play = Play::new(&toml, WITH_CONDITIONS);
    // Six faces are 30 in a hundred.
    has(&play.lua("conditions.apply(player, 'sick')"), "against 15.");
    assert_eq!(play.lua("conditions.apply(player, 'slowed')"), "You are slowed.");
    play.lua("world.bow.save = 'dex'; world.bow.save_dc = 3");
    has(&play.lua("conditions.apply(player, 'poisoned', { cause = world.bow })"), "avoid being");
}

#[test]
fn numbers_that_would_mislead_get_a_warning() {
    let warnings =
        |toml: &str| describe(&check_part(&files(toml, "require 'varn.d20'")).diagnostics);
    lacks(&warnings(DUEL), "d20-");
    has(&warnings(&format!("{DUEL}attack_bonus = 3")), "`attack_bonus` counts only a fifth");
    has(&warnings(&format!("{DUEL}parry = 70")), "d20-stance");
    has(&warnings(&DUEL.replace("save = 'dex'\n", "")), "`save_dc` does nothing without `save`");
}
