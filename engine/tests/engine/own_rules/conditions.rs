//! What `varn.conditions` adds from format 2: effects, saving throws, stacking and tables.

use super::{arena, start, warnings};
use crate::support::{MANIFEST, Play, check_part, describe, files, has, lacks};

const CONDITIONS: &str = "conditions = require 'varn.conditions' conditions.use_tables()";

/// Each side's blow does 3, unless `orc` says otherwise. `lua` has the module as `conditions`.
fn duel(top: &str, orc: &str, lua: &str) -> Play {
    start(top, &tables(orc), &format!("{CONDITIONS}\n{lua}"))
}

fn tables(orc: &str) -> String {
    format!(
        "[player]\nhardiness = 500\nposition = 0\nnatural_damage = 3\n\
         [monster.orc]\nlike = 'base'\nlocation = 'pit'\nnatural_damage = 3\n{orc}"
    )
}

fn losses<const N: usize>(play: &mut Play, who: &str, line: &str) -> [i64; N] {
    std::array::from_fn(|_| play.loss(who, line))
}

#[test]
fn a_monster_loses_as_many_turns_as_it_is_stunned_under_every_model() {
    for combat in ["classic", "enhanced", "tactical"] {
        let mut play = duel(&format!("combat = '{combat}'"), "", "");
        play.lua("conditions.apply('orc', 'stunned', 2)");
        let struck = losses(&mut play, "player", "wait").map(|loss| loss > 0);
        assert_eq!(struck, [false, false, true], "{combat}");
    }
}

#[test]
fn a_stun_from_a_monster_costs_the_player_the_next_turn() {
    let once = "on('hit', function(e)
      if e.defender == player and not state.done then state.done = true conditions.apply(player, 'stunned') end
    end)";
    let mut play = duel("", "", once);
    assert_eq!(losses(&mut play, "orc", "attack orc"), [3, 0, 3]);
    assert_eq!(play.int("player.health"), 500 - 3 * 3);
}

#[test]
fn a_stun_stops_every_command_that_takes_time_and_no_other() {
    let lua = "command('pray', function() say 'Amen.' end)
        command('think', { free = true }, function() say 'Hmm.' end)";
    let mut play = duel("", "", lua);
    play.lua("conditions.apply(player, 'stunned', 9)");
    for line in ["pray", "listen", "wait"] {
        assert!(play.send(line).starts_with("You are stunned, and can do nothing."), "{line}");
    }
    assert_eq!((play.send("think").as_str(), play.game.turn()), ("Hmm.", 3));
}

#[test]
fn a_wound_wakes_a_sleeper() {
    let mut play = duel("", "", "");
    play.lua("conditions.apply('orc', 'asleep')");
    assert_eq!(play.loss("player", "wait"), 0);
    assert_eq!(play.loss("player", "attack orc"), 3);
}

#[test]
fn bonuses_stack_to_a_limit_and_leave_the_creatures_own_behind() {
    let lua = "conditions.define('weak', { bonuses = { agility = -2 }, max_stacks = 2 })";
    let mut play = duel("", "bonuses = { agility = 1 }", lua);
    let mut agility_after = |code: &str| {
        play.lua(code);
        play.int("combat.stat(world.orc, 'agility')")
    };
    assert_eq!([(); 3].map(|()| agility_after("conditions.apply('orc', 'weak')")), [9, 7, 7]);
    assert_eq!(agility_after("conditions.cure('orc', 'weak')"), 11);
}

#[test]
fn a_second_dose_follows_the_stacking_rule() {
    for (stacking, left) in [("longest", 4), ("extend", 7), ("ignore", 3)] {
        let lua = format!("conditions.define('dizzy', {{ stacking = '{stacking}' }})");
        let mut play = duel("", "", &lua);
        play.lua("conditions.apply(player, 'dizzy', 3) conditions.apply(player, 'dizzy', 4)");
        has(&play.send("status"), &format!("You are dizzy for {left} more turns."));
    }
}

#[test]
fn damage_over_time_has_a_type_and_may_stop_short_of_killing() {
    let burning = "conditions.define('burning', { turns = 2, harms = 4, damage_type = 'fire', kills = false })";
    for (taken, expected) in [("0", [0, 0, 0]), ("0.5", [2, 2, 0]), ("2", [8, 3, 0])] {
        let orc = format!("hardiness = 12\ndamage_taken.fire = {taken}");
        let mut play = duel("", &orc, burning);
        play.lua("conditions.apply('orc', 'burning')");
        assert_eq!(losses(&mut play, "orc", "wait"), expected, "{taken}");
    }
}

#[test]
fn a_saving_throw_works_as_often_as_its_number_says() {
    let lua = "conditions.define('dizzy', { save = 30, begins = '', ends = '' }) conditions.message('resists', '')";
    let mut play = duel("", "", lua);
    play.lua("state.caught = 0");
    for _ in 0..10 {
        play.lua(
            "for _ = 1, 100 do conditions.apply(player, 'dizzy') \
             if conditions.cure(player, 'dizzy') then state.caught = state.caught + 1 end end",
        );
    }
    // Four standard deviations of 1,000 throws are 58.
    assert!((play.int("state.caught") - 700).abs() <= 58);
}

#[test]
fn the_throw_each_turn_comes_only_after_a_turn_has_been_lost() {
    let lua = "conditions.define('held', { loses_turn = true, save_each_turn = 100 })";
    let mut play = duel("", "", lua);
    play.lua("conditions.apply(player, 'held')");
    play.send("wait");
    assert_eq!(losses(&mut play, "orc", "attack orc"), [3, 3]);
    play.lua("conditions.apply('orc', 'held')");
    assert_eq!(losses(&mut play, "player", "wait"), [0, 3]);
}

#[test]
fn a_spell_gives_its_condition_unless_the_target_saves() {
    let spell = "[spell.venom]\ndamage = 8\ncondition = 'poisoned'\nduration = 2\nrecharge = 0";
    for (multiplier, expected) in [("1", [8 + 1, 1, 0]), ("0.5", [4, 0, 0]), ("false", [0; 3])] {
        let lua = format!("on('spell_hit', function() return {multiplier} end)");
        let mut play = duel("", spell, &lua);
        play.lua("player.spells.venom = 100");
        let lost = ["venom orc", "wait", "wait"].map(|line| play.loss("orc", line));
        assert_eq!(lost, expected, "{multiplier}");
    }
}

const SICK: &str = "inflicts = 'sick'
[condition.sick]
harms = 2
odds = -15
bonuses = 'agility -4'
[condition.warded]
prevents = 'sick'
[item.mask]
location = 'player'
wear = 'clothing'
immune_to = 'sick'
[item.tonic]
location = 'player'
drinkable = true
cures = 'sick'
";

#[test]
fn tables_inflict_a_condition_and_an_edit_changes_it_at_once() {
    let mut play = duel("", SICK, "");
    assert_eq!(play.loss("player", "wait"), 3 + 2);
    assert_eq!(play.int("combat.stat(player, 'agility')"), 16 - 4);
    has(&play.send("/odds orc"), "sick");
    play.edit(MANIFEST, "harms = 2", "harms = 5");
    play.edit(MANIFEST, "agility -4", "agility -1");
    assert_eq!(play.loss("player", "wait"), 3 + 5);
    assert_eq!(play.int("combat.stat(player, 'agility')"), 16 - 1);
    play.send("undo. undo");
    assert_eq!(play.int("combat.stat(player, 'agility')"), 16);
}

#[test]
fn a_cure_ends_a_condition_and_a_garment_or_another_condition_keeps_it_away() {
    for protection in ["world.mask.worn = true", "conditions.apply(player, 'warded')"] {
        let mut play = duel("", SICK, "");
        play.send("wait");
        play.lua(protection);
        assert_eq!(play.loss("player", "drink tonic"), 3, "{protection}");
    }
}

#[test]
fn mistakes_get_a_repair() {
    assert_eq!(warnings(&tables(SICK), CONDITIONS), "");
    for (old, new, repair) in [
        ("inflicts = 'sick'", "inflicts = 'sik'", "did you mean `sick`?"),
        ("agility -4", "agilty -4", "did you mean `agility`?"),
        ("agility -4", "agility", "write it like"),
        ("harms = 2", "harms = 2\ndamage_type = 'fier'", "did you mean `fire`?"),
        ("drinkable = true", "", "make it `edible` or `drinkable`"),
        ("[item.mask]", "[spell.nap]\ncondition = 'aslep'\n[item.mask]", "did you mean `asleep`?"),
    ] {
        has(&warnings(&tables(&SICK.replace(old, new)), CONDITIONS), repair);
    }
}

#[test]
fn a_misspelt_condition_in_a_table_leaves_the_fight_playable() {
    let mut play = duel("", &SICK.replace("= 'sick'", "= 'sik'"), "");
    assert_eq!(play.loss("player", "drink tonic"), 3);
}

#[test]
fn without_tables_a_defined_condition_still_bites_and_a_stock_one_says_what_it_needs() {
    let lua = "conditions = require 'varn.conditions'
        conditions.define('napping', { loses_turn = true, ends_when_hurt = true })";
    let mut play = start("", &tables(""), lua);
    play.lua("conditions.apply('orc', 'napping')");
    assert_eq!(["wait", "attack orc"].map(|line| play.loss("player", line)), [0, 3]);
    has(play.fault("/lua conditions.apply('orc', 'asleep')").message(), "conditions.use_tables()");
    has(&warnings("[spell.nap]\ncondition = 'asleep'", lua), "conditions.use_tables()");
}

#[test]
fn format_1_has_no_stock_conditions_and_is_told_how_to_get_effects() {
    let problems = |lua: &str| {
        let toml = arena("", "").replace("format = 2", "");
        describe(
            &check_part(&files(
                &toml,
                &format!("local conditions = require 'varn.conditions' {lua}"),
            ))
            .diagnostics,
        )
    };
    has(&problems("conditions.cured_by('base', 'stunned')"), "no condition is called");
    has(&problems("conditions.define('held', { loses_turn = true })"), "put format = 2");
    has(&problems("conditions.use_tables()"), "put format = 2");
}

#[test]
fn a_misspelt_module_is_never_mistaken_for_a_private_one() {
    has(&warnings("", "require 'varn.conditons'"), "varn.conditions");
    lacks(&warnings("", "require 'varn.private.speling'"), "varn.private.spelling");
}
