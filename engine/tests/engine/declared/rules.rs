//! An adventure's own lint rules, and what they can measure.

use varn_engine::Severity;

use super::{MONSTERS, assert_clean, bestiary, only_finding, text_at};
use crate::support::{MANIFEST, Play, SCRIPT, check_part, files, has};

const ROWS: &str = "rat,,hall,5,9,1,,,,,\nogre,,hall,30,9,1,,,,,\n";
const TIER_CAP: &str = "lint('tier-cap', 'monster', function(m)
  if m.hardiness > 10 * m.tier then return m.name .. ' is too hardy', 'hardiness' end
end)";

#[test]
fn a_finding_is_a_warning_at_the_cell() {
    let files = bestiary("", ROWS, TIER_CAP);
    let found = only_finding(&files);
    assert_eq!(
        (found.code(), found.severity(), found.message()),
        ("tier-cap", Severity::Warning, "ogre is too hardy")
    );
    assert_eq!((found.file(), found.line(), text_at(&files, &found).as_str()), (MONSTERS, 3, "30"));
    has(found.help(), "main.lua:1");
    assert_eq!(check_part(&files).deniable_warnings(), 1);
}

#[test]
fn it_obeys_allow_and_lints() {
    let troll = "[monster.troll]\nhardiness = 40\nagility = 9\ntier = 1\n";
    assert_clean(&bestiary(&format!("{troll}allow = ['tier-cap']"), "", TIER_CAP));
    assert_clean(&bestiary("[lints]\ntier-cap = 'allow'", ROWS, TIER_CAP));
    assert_eq!(
        only_finding(&bestiary("[lints]\ntier_cap = 'deny'", ROWS, TIER_CAP)).severity(),
        Severity::Error
    );
    has(
        only_finding(&bestiary("[lints]\ntier-cpa = 'deny'", "", TIER_CAP)).help(),
        "did you mean `tier-cap`?",
    );
    let needless = format!("{}allow = ['tier-cap']", troll.replace("40", "4"));
    assert_eq!(only_finding(&bestiary(&needless, "", TIER_CAP)).code(), "unused-allow");
}

#[test]
fn a_rule_for_the_whole_adventure_can_warn_many_times() {
    let lua = "lint('census', function(warn)
      for _, loot in ipairs(game.all('loot')) do warn(loot, 'nobody drops ' .. loot.id, 'chance', 'drop it') end
      warn(nil, 'no boss')
      return 'no tier 3'
    end)";
    let found = check_part(&bestiary("", "", lua)).diagnostics;
    let found: Vec<_> =
        found.iter().map(|found| (found.file(), found.line(), found.message())).collect();
    let loot = "data/loot.csv";
    assert_eq!(
        found,
        [
            (loot, 2, "nobody drops gem"),
            (loot, 3, "nobody drops old_coin"),
            (SCRIPT, 1, "no boss"),
            (SCRIPT, 1, "no tier 3")
        ]
    );
}

#[test]
fn a_broken_rule_is_one_error_at_its_own_line() {
    for (body, code, line) in [
        ("return m.teir", "unknown-field", 2),
        ("return m.cr + 1", "lua-error", 2),
        ("while true do end", "limit", 2),
        ("m.tier = 2", "impure-handler", 2),
        ("state.seen = roll '1d6'", "impure-handler", 2),
        ("return true", "wrong-type", 1),
        ("return 'bad', 'hardyness'", "unknown-field", 1),
    ] {
        let found = only_finding(&bestiary(
            "",
            ROWS,
            &format!("lint('x', 'monster', function(m)\n{body}\nend)"),
        ));
        assert_eq!((found.code(), found.file(), found.line()), (code, SCRIPT, line), "{body}");
        has(found.help(), "`rat`");
    }
    has(
        only_finding(&bestiary("", ROWS, "lint('x', 'monstr', function() end)")).help(),
        "`monster`",
    );
}

#[test]
fn rules_still_check_the_good_rows_of_a_table_with_an_error() {
    let found = check_part(&bestiary("", &format!("{ROWS}imp,,hall,99,9,seven,,,,,\n"), TIER_CAP))
        .diagnostics;
    assert_eq!(
        found.iter().map(|found| (found.code(), found.line())).collect::<Vec<_>>(),
        [("tier-cap", 3), ("wrong-type", 4)]
    );
}

#[test]
fn what_a_rule_keeps_never_reaches_the_game() {
    let lua =
        "local n = 0 lint('x', 'loot', function() n = n + 1 end) function count() return n end";
    let mut play = Play::of(bestiary("", "", lua), 1);
    play.edit(MANIFEST, "max = 3", "max = 4");
    assert_eq!(play.int("count()"), 0);
}

#[test]
fn the_new_globals_need_format_2_and_yield_to_the_authors() {
    has(only_finding(&files("[room.a]", TIER_CAP)).help(), "set `format` to 2");
    has(
        only_finding(&files("[room.a]", "on('start', function() say(dice.max '1d4') end)")).help(),
        "set `format` to 2",
    );
    for format in [1, 2] {
        let lua = "dice = { own = 7 } function lint() return dice.own end on('turn', function() state.n = dice.own end)";
        let toml = format!("format = {format}\n[room.a]");
        assert_clean(&files(&toml, lua));
        assert_eq!(Play::new(&toml, lua).int("lint()"), 7);
    }
}

#[test]
fn dice_and_rooms_can_be_measured() {
    let toml = "format = 2\n[room.a]\nexits = { north = 'b', out = '@exit' }\n[room.b]\nexits.up = 'c'\n[room.c]\n[room.d]\nexits.up = 'c'";
    let mut play = Play::new(toml, "");
    assert_eq!(play.lua("dice.min '2d6-1' .. ' ' .. dice.max '2d6-1' .. ' ' .. dice.mean '1d8' .. ' ' .. dice.max(3)"), "1 11 4.5 3");
    assert_eq!(
        play.lua("#game.reachable() .. game.reachable()[3].id .. #game.reachable('d')"),
        "3c2"
    );
}

#[test]
fn expected_damage_is_the_odds_times_the_mean_after_armour() {
    for combat in ["classic", "enhanced"] {
        let toml = format!(
            "combat = '{combat}'\n[player]\narmor = 6\n[room.a]\n[monster.wolf]\nlocation = 'a'\nposition = 0\n\
            hardiness = 9\nagility = 12\nattacks = 2\ncount = 7\nnatural_damage = '3d4+1'"
        );
        let mut play = Play::new(&toml, "");
        let rolls =
            (1..=4).flat_map(|a| (1..=4).flat_map(move |b| (1..=4).map(move |c| a + b + c + 1)));
        let mean = rolls.map(|roll: i32| f64::from((roll - 6).max(0))).sum::<f64>() / 64.0;
        let odds = play.int("(combat.odds(world.wolf, player))") as f64 / 100.0;
        let damage: f64 = play.lua("combat.expected_damage('wolf', player)").parse().unwrap();
        // Five of the seven act, with two blows each.
        assert!((damage - 10.0 * odds * mean).abs() < 1e-9, "{combat}: {damage}");
    }
}

#[test]
fn odds_show_a_multiplier_without_rounding_noise() {
    let toml = "[room.a]\n[monster.orc]\nlocation = 'a'\nposition = 0\nhardiness = 9\nagility = 9";
    let mut play = Play::new(toml, "on('damage', function(e) e.multipliers.hide = 1 - 0.9 end)");
    has(&play.send("/odds"), "× 0.1 (hide)");
}
