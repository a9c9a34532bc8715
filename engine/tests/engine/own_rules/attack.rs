//! `[rules]`, and the hooks into an attack.

use super::{arena, errors, start};
use crate::support::{Play, has};

const DUEL: &str = "[player]\nhardiness = 500\nagility = 10\nweapon = 'axe'\n[weapon.axe]\ntype = 'sword'\ndamage = 10\nextra_damage.fire = 1\n\
    [monster.orc]\nlike = 'base'\nlocation = 'pit'\narmor = 1\n";

fn with_rules(rules: &str, lua: &str) -> Play {
    Play::new(
        &arena("", DUEL).replace("critical_odds = 0\nmin_odds = 100\nmax_odds = 100", rules),
        lua,
    )
}

#[test]
fn base_odds_replaces_the_formula_and_modifiers_and_limits_follow() {
    let lua = "state.base = 0 on('base_odds', function() return state.base end) on('odds', function(e) e.modifiers.fog = -10 end)";
    let mut play = with_rules("min_odds = 20\nmax_odds = 70", lua);
    let odds = [0, 55, 200].map(|base| {
        play.lua(&format!("state.base = {base}"));
        play.int("(combat.odds(player, 'orc'))")
    });
    assert_eq!(odds, [20, 45, 70]);
    has(&play.send("/odds orc"), "base_odds");
}

#[test]
fn the_limits_must_be_in_order() {
    let toml = arena("", "").replace("max_odds = 100", "max_odds = 9");
    assert_eq!(
        varn_engine::check(&crate::support::files(&toml, "")).diagnostics[0].code(),
        "range-order"
    );
    has(&errors("", "[weapon_type.sling]\nmax_rnage = 9"), "`max_range`");
}

#[test]
fn a_handler_decides_what_a_critical_does_to_each_part() {
    let mut play = with_rules(
        "critical_odds = 100\nmin_odds = 100\nmax_odds = 100",
        "on('critical', function(e) return 3 * roll(e.dice) end)",
    );
    assert_eq!(play.loss("orc", "attack"), 30 - 1 + 3);
    let lua = "on('base_odds', function(e) e.critical_odds = 100 end) on('critical', function() return 7 end)";
    assert_eq!(start("", DUEL, lua).loss("orc", "attack"), 6 + 7);
}

#[test]
fn fumbles_come_as_often_as_the_rules_say_and_can_be_replaced() {
    let lua = "state.n = 0 on('fumble', function() state.n = state.n + 1 return false end)";
    for (odds, expected) in [(0, 0), (100, 20)] {
        let mut play =
            with_rules(&format!("fumble_odds = {odds}\nmin_odds = 0\nmax_odds = 0"), lua);
        (0..20).for_each(|_| assert_eq!(play.loss("orc", "attack"), 0));
        assert_eq!((play.int("state.n"), play.lua("player.weapon.id")), (expected, "axe".into()));
    }
}

#[test]
fn a_blow_can_be_cancelled_or_redirected() {
    let tables = format!("{DUEL}[monster.guard]\nlike = 'base'\nlocation = 'pit'\nposition = 9");
    let mut play = start(
        "",
        &tables,
        "on('blow', 'orc', function(e) if e.defender == world.orc then return state.to or false end end)",
    );
    assert_eq!(play.loss("orc", "attack orc"), 0);
    play.lua("state.to = world.guard");
    assert_eq!((play.loss("guard", "attack orc"), play.int("world.orc.health")), (11, 500));
}

#[test]
fn in_format_1_the_new_names_are_the_authors_own() {
    let lua = "on('harm', function() state.own = true end) on('turn_start', function() return false end) command('x1', function() game.fire 'harm' end)";
    let toml = arena("", &format!("{DUEL}natural_damage = 3")).replace("format = 2", "format = 1");
    let mut play = Play::new(&toml, lua);
    assert_eq!((play.loss("player", "attack"), play.lua("state.own == nil")), (3, "true".into()));
    play.send("x1");
    assert_eq!(play.lua("state.own"), "true");
    let mut play = start(
        "",
        &format!("{DUEL}natural_damage = 3"),
        "on('turn_start', function() return false end)",
    );
    assert_eq!(play.loss("player", "attack"), 0);
}

#[test]
fn scripts_add_lines_to_status() {
    let mut play = start(
        "",
        "",
        "on('status', function() return 'Mana 3.' end) on('status', function() end) on('status', function() return 'Luck 9.' end)",
    );
    assert!(play.send("status").ends_with("Mana 3.\nLuck 9."));
}

#[test]
fn a_librarys_rules_yield_to_the_adventures() {
    let mut play = with_rules("min_odds = 20", "default_rules { min_odds = 1, max_odds = 90 }");
    assert_eq!(
        play.lua("world.adventure.rules.min_odds .. ' ' .. world.adventure.rules.max_odds"),
        "20 90"
    );
}
