//! Simulated fights, which format 2's choices should not make worse for whoever makes them.

use varn_engine::sim::{Adventure, Options, Shift};

use crate::support::files;

const HALL: &str = "
weapon.sword = { type = 'sword', damage = '1d8' }
weapon.axe = { type = 'axe', damage = '1d8' }
weapon.bow = { type = 'bow', damage = '1d8' }
weapon.maul = { type = 'club', damage = '2d6' }
player.hardiness = 24
room.hall.length = 30
";

/// How the player's wins change from format 1 to format 2. `orc` is the lines of the enemy's table.
fn shift(policy: &str, weapon: &str, more: &str, orc: &str) -> Shift {
    let mut options = Options::default();
    options.runs = 100;
    options.threads = 1;
    options.policy = policy.into();
    let [old, new] = [1, 2].map(|format| {
        let toml = format!(
            "format = {format}{HALL}player.weapon = '{weapon}'\n{more}
            [monster.orc]\nlocation = 'hall'\nhardiness = 24\nagility = 16\ncourage = 200\n{orc}"
        );
        let adventure = Adventure::load(&files(&toml, ""), &[] as &[&str]).unwrap();
        adventure.encounter("hall").unwrap().simulate(&options).unwrap()
    });
    new.shift_since(&old)
}

#[test]
fn monsters_that_arm_themselves_keep_a_weapon_or_punch_win_more() {
    let strongest = "position = 2\nrearm_code = 'strongest'";
    for (more, orc) in [
        ("weapon.spare = { like = 'maul', location = 'hall', position = 5 }", strongest),
        ("weapon.spare = { like = 'maul', location = 'hall', position = 18 }", strongest),
        (
            "weapon.spare = { like = 'sword', location = 'orc' }",
            "weapon = 'axe'\nrearm_code = 'random'",
        ),
        ("combat = 'tactical'", "weapon = 'bow'\nposition = 30"),
    ] {
        let shift = shift("charge", "sword", more, orc);
        assert!(shift.change() < 0.0, "{more} {orc}: {shift:?}");
    }
}

#[test]
fn monsters_with_a_bow_and_a_blade_do_no_worse() {
    let orc = "weapon = 'bow'\nrearm_code = 'best_for_range'";
    for (combat, policy, weapon) in [
        ("enhanced", "charge", "sword"),
        ("enhanced", "hold", "bow"),
        ("tactical", "charge", "sword"),
    ] {
        let more =
            format!("combat = '{combat}'\nweapon.spare = {{ like = 'axe', location = 'orc' }}");
        let shift = shift(policy, weapon, &more, orc);
        assert!(shift.change() <= 0.0 || shift.is_noise(), "{combat} {policy}: {shift:?}");
    }
}

#[test]
fn the_players_planner_does_no_worse() {
    let corridor = "open_space = true\nroom.hall.walls = [{ from = 0, to = 10 }]";
    for (weapon, more, theirs) in [
        ("bow", "weapon.spare = { like = 'axe', location = 'player' }", "axe"),
        ("bow", "weapon.spare = { like = 'sword', location = 'player' }", "sword"),
        ("bow", "", "axe"),
        ("sword", corridor, "sword"),
        ("axe", corridor, "axe"),
        ("bow", corridor, "bow"),
    ] {
        let more = format!("combat = 'tactical'\n{more}");
        let shift = shift("default", weapon, &more, &format!("weapon = '{theirs}'"));
        assert!(shift.change() >= 0.0 || shift.is_noise(), "{weapon} {more}: {shift:?}");
    }
}
