//! Weapons and monsters.

use varn_engine::{MemoryFiles, Project};

use super::{BOW, ORC, SWORD, warns};
use crate::support::{describe, has};

const KNIFE: &str = "[weapon.knife]\ntype = 'sword'\ndamage = '1d3'\nlocation = 'orc'\n";

fn archer(fields: &str, room: &str) -> String {
    format!(
        "{ORC}weapon = 'bow'\nrearm_code = 'best_for_range'\n{fields}\n{BOW}{KNIFE}[room.hall]\nexits = {{ out = '@exit', n = 'field' }}\n{room}\n[room.field]\nlength = 50\nexits = {{ s = 'hall' }}"
    )
}

#[test]
fn a_weapon_is_measured_against_its_wielders_room_unless_he_may_leave_it() {
    let said = warns(&archer("", "length = 9"), "", &["range-beyond-room"]);
    has(&said, "is never in its optimal band in `hall`: its optimal_min is 10, and the room is 9");
    has(&warns(&archer("", "length = 2"), "", &["range-beyond-room"]), "can never attack");
    warns(&archer("", "length = 10"), "", &[]);
    warns(&archer("friendliness = 'friend'", "length = 9"), "", &[]);
    warns(
        &archer("", "length = 9"),
        "on('start', function() world.orc.location = world.field end)",
        &[],
    );
    warns(&archer("", "length = 9"), "on('start', function() world.hall.length = 30 end)", &[]);
    // Lying about, it can be carried to the field.
    warns(
        &format!(
            "{BOW}location = 'hall'\n[room.hall]\nlength = 2\nexits = {{ out = '@exit', n = 'field' }}\n[room.field]\nexits = {{ s = 'hall' }}"
        ),
        "",
        &[],
    );
    warns(&format!("combat = 'classic'\n{BOW}location = 'hall'\noptimal_min = 30"), "", &[]);
}

#[test]
fn an_inherited_field_is_idle_only_if_it_is_so_in_every_heir() {
    let blades = |more: &str| {
        format!(
            "{SWORD}far_odds = -30\n[weapon.a]\nlike = 'sword'\nlocation = 'hall'\n[weapon.b]\nlike = 'sword'\nlocation = 'hall'\n{more}"
        )
    };
    has(&warns(&blades(""), "", &["empty-band"]), "adventure.toml:4:12");
    warns(&blades("max_range = 2"), "", &[]);
    let bonus = format!(
        "{BOW}far_odds = 5\n[weapon.a]\nlike = 'bow'\nlocation = 'hall'\n[weapon.b]\nlike = 'bow'\nlocation = 'hall'"
    );
    warns(&bonus, "", &["penalty-is-bonus"]);
}

#[test]
fn a_sheet_that_spells_out_defaults_and_zeros_is_not_scolded() {
    let sword = "close_odds = -20\nfar_odds = 0\nclose_damage = 1.0\nfar_damage = 0.75\nammo_type = 'none'\nammo_recovery_odds = 0\nammo_refill_code = 'full'\nstrike_ap = 2";
    let orc = "parry_odds = 30\nrearm_odds = 0\nrearm_turns = 1\npower = 9\nmass = 70";
    warns(&format!("{SWORD}location = 'hall'\n{sword}\n{ORC}{orc}"), "", &[]);
}

#[test]
fn refills_that_come_to_nothing() {
    let bow = |code: &str, most: u32| {
        format!("{BOW}location = 'hall'\nammo_refill_code = '{code}'\nmax_ammo_count = {most}")
    };
    for (code, most, codes) in [
        ("half", 1, &["empty-refill"][..]),
        ("half", 2, &[]),
        ("quarter", 3, &["empty-refill"]),
        ("quarter", 4, &[]),
        ("none", 1, &[]),
    ] {
        warns(&bow(code, most), "", codes);
    }
    warns(&(bow("recovery", 9) + "\nammo_recovery_odds = 0"), "", &["empty-refill"]);
    let empty = bow("none", 9) + "\nammo_count = 0";
    warns(&empty, "on('start', function() say 'Nothing to do with it.' end)", &["never-loaded"]);
    warns(&empty, "require('varn.ammo').recharge 'bow'", &[]);
    warns(&empty, "command('load {held}', function(thing) thing.ammo_count = 3 end)", &[]);
}

#[test]
fn a_graded_scale_or_a_magic_weapon_is_no_outlier() {
    let rack = |last: &str| {
        let weapon = |(place, dice): (usize, &str)| {
            format!("[weapon.w{place}]\ntype = 'axe'\nlocation = 'hall'\ndamage = '{dice}'\n")
        };
        last.split(' ').enumerate().map(weapon).collect::<String>()
    };
    has(&warns(&rack("1d6 1d6 1d6 10d6"), "", &["outlier"]), "`w3` has damage 10d6");
    warns(&rack("1d6 1d6 10d6"), "", &[]);
    warns(&rack("1d4 1d6 1d6 1d6 2d6 4d6 10d6"), "", &[]);
    warns(&(rack("1d6 1d6 1d6 10d6") + "magic = true"), "", &[]);
    warns(&(rack("1d6 1d6 1d6 1d6").replace("axe", "bow") + "max_range = 600"), "", &["outlier"]);
}

#[test]
fn a_monster_that_never_moves_must_have_the_player_in_range_somewhere() {
    for rooted in [
        "travel_code = 'none'",
        "travel_turns = 0",
        "travel_odds = 0",
        "min_travel_range = 0\nmax_travel_range = 0",
    ] {
        has(
            &warns(&format!("{ORC}{rooted}"), "", &["cannot-attack"]),
            "arrives 5 varns away, outside its range of 0 to 1",
        );
    }
    let guard = format!("{ORC}travel_code = 'none'\n");
    warns(&format!("{guard}focus_code = 'none'"), "", &[]);
    warns(&format!("{guard}friendliness = 'neutral'"), "", &[]);
    warns(&format!("{guard}position = 'random'"), "", &[]);
    warns(&guard, "on('turn', function() world.orc.travel_code = 'close' end)", &[]);
    let back_door = "[room.hall]\nexits = { out = '@exit', n = 'yard' }\n[room.yard]\nexits.s = { to = 'hall', arrive = 4 }";
    warns(&format!("{guard}{back_door}"), "", &[]);
    let toothless = format!("{ORC}natural_optimal_max = 0\nnatural_max_range = 0");
    warns(&toothless, "", &[]);
    warns(&format!("combat = 'tactical'\n{toothless}"), "", &["cannot-attack"]);
}

#[test]
fn a_chase_is_endless_only_at_the_players_pace_with_no_rest_and_room_to_turn() {
    // Agility 16 gives the player 8 varns a turn.
    let runner = |least: u32, most: u32, odds: u32| {
        format!("min_travel_range = {least}\nmax_travel_range = {most}\ntravel_odds = {odds}")
    };
    warns(&archer(&runner(7, 9, 100), "length = 40"), "", &["endless-chase"]);
    warns(&archer(&runner(6, 9, 100), "length = 40"), "", &[]);
    warns(&archer(&runner(7, 9, 99), "length = 40"), "", &[]);
    warns(&archer(&(runner(7, 9, 100) + "\ntravel_turns = 2"), "length = 40"), "", &[]);
    warns(
        &format!("[player]\nagility = 20\n{}", archer(&runner(7, 9, 100), "length = 40")),
        "",
        &[],
    );
    warns(
        &format!(
            "{ORC}travel_code = 'open'\n{}\n[room.hall]\nlength = 4\nexits = {{ out = '@exit' }}",
            runner(7, 9, 100)
        ),
        "",
        &[],
    );
}

#[test]
fn armour_is_weighed_against_all_that_can_be_had() {
    let golem =
        |armor: u32, more: &str| format!("{SWORD}location = 'hall'\n{ORC}armor = {armor}\n{more}");
    has(
        &warns(&golem(8, ""), "", &["impenetrable-armor"]),
        "stops 8, and the strongest on the player's side, `sword`, does at most 8",
    );
    warns(&golem(7, ""), "", &[]);
    let maul =
        |place: &str| format!("[weapon.maul]\ntype = 'club'\ndamage = '1d9'\nlocation = '{place}'");
    warns(&golem(8, &maul("hall")), "", &[]);
    warns(&golem(8, &maul("orc")), "", &["impenetrable-armor"]);
    warns(&golem(8, "[player]\nspells.blast = 50"), "", &[]);
    warns(
        &golem(
            8,
            "[monster.bear]\nlike = 'orc'\nlocation = 'hall'\nfriendliness = 'friend'\nnatural_damage = 9",
        ),
        "",
        &[],
    );
    warns(&golem(8, ""), "on('damage', 'orc', function(e) e.multipliers.holy = 3 end)", &[]);
    warns(&golem(8, ""), "command('banish', function() game.remove 'orc' end)", &[]);
    warns(&golem(8, ""), "command('sing', function() say 'La.' end)", &["impenetrable-armor"]);
}

#[test]
fn one_blow_counts_the_players_armour_and_the_worst_band() {
    let ogre = |damage: &str, more: &str| format!("{ORC}natural_damage = '{damage}'\n{more}");
    has(
        &warns(&ogre("2d8+2", ""), "", &["one-blow-kill"]),
        "up to 18 through the player's armour, against hardiness 18",
    );
    warns(&ogre("2d8+1", ""), "", &[]);
    warns(
        &ogre("2d8+2", "[item.jerkin]\nlocation = 'player'\nwear = 'leather'\nworn = true"),
        "",
        &[],
    );
    warns(
        &ogre("1d12", "natural_max_range = 3\nnatural_far_damage = 1.5"),
        "",
        &["one-blow-kill", "penalty-is-bonus"],
    );
    warns(&ogre("9d9", "fights = false"), "", &[]);
    warns(&ogre("9d9", ""), "on('before_death', 'player', function() return false end)", &[]);
}

#[test]
fn fields_are_judged_by_the_model_of_the_room_unless_a_script_reads_them() {
    let sly = format!("combat = 'classic'\n{ORC}parry = 70\ntravel_code = 'close'\n");
    has(
        &warns(&sly, "", &["wrong-combat-model"]),
        "parry and travel_code do nothing for `orc`: combat in `hall` is `classic`",
    );
    warns(&sly, "on('start', function() world.hall.combat = 'enhanced' end)", &[]);
    warns(
        &format!("{ORC}perception = 18"),
        "on('enter', function() print(world.orc.perception) end)",
        &[],
    );
    let walled = "[room.hall]\nexits = { out = '@exit' }\nwalls = [{ from = 0, to = 3 }]";
    has(&warns(walled, "", &["wrong-combat-model"]), "open_space = true");
    warns(&format!("open_space = true\n{walled}"), "", &[]);
}

#[test]
fn an_error_in_one_record_hides_no_warning_about_another_and_causes_none() {
    let broken = "[weapon.pike]\ntype = 'spaer'\ndamage = '1d6'\nfar_odds = -30\nmax_range = 5";
    warns(&format!("{BOW}far_odds = 5\n{broken}"), "", &["penalty-is-bonus", "unknown-code"]);
}

#[test]
fn a_lone_table_trusts_what_it_lacks_and_skips_the_rules_that_need_more() {
    let files = MemoryFiles::from_iter([
        (
            "my weapons.csv",
            "id,type,damage,location,like,optimal_min,far_odds\nbow,bow,1d6,nowhere,,35,5\nheir,,,,elsewhere,,",
        ),
        (
            "monsters.toml",
            "[monster.orc]\nhardiness = 9\nagility = 9\nweapon = 'axe'\nparry_code = 'user1'\nparry_odds = 50\nrearm_odds = 50\n[monster.rat]\nhardines = 2\nagility = 9",
        ),
    ]);
    let codes = |path| {
        let report = Project::table(&files, path).check();
        (
            report.diagnostics.iter().map(|found| found.code()).collect::<Vec<_>>(),
            describe(&report.diagnostics),
        )
    };
    assert_eq!(codes("my weapons.csv").0, ["penalty-is-bonus"]);
    has(&codes("my weapons.csv").1, "my weapons.csv:2:25");
    assert_eq!(codes("monsters.toml").0, ["unread-odds", "unknown-field"]);
}
