//! `allow`, comments and levels.

use varn_engine::{Game, check};

use super::{BOW, HALL, ORC, warns};
use crate::support::{files, has};

#[test]
fn an_allow_covers_its_own_record_and_its_heirs_and_no_other() {
    let lucky = format!("{BOW}location = 'hall'\nfar_odds = 5\nallow = ['penalty-is-bonus']\n");
    warns(&format!("{lucky}[weapon.heir]\nlike = 'bow'\nlocation = 'hall'"), "", &[]);
    warns(
        &format!(
            "{lucky}[weapon.other]\ntype = 'bow'\ndamage = 3\nlocation = 'hall'\nfar_odds = 5"
        ),
        "",
        &["penalty-is-bonus"],
    );
    // Loading's own warnings obey too, and either party to a finding can allow it.
    warns(&format!("{BOW}location = 'hall'\nammo_count = 5\nallow = 'ignored-field'"), "", &[]);
    warns(
        &format!(
            "{ORC}weapon = 'maul'\n[weapon.maul]\ntype = 'club'\ndamage = 30\nallow = ['one_blow_kill']"
        ),
        "",
        &[],
    );
    let sheet = files(HALL, "");
    sheet.write(
        "data/weapons.csv",
        "id,type,damage,far_odds,allow\nbow,bow,1d6,5,\"never-on-stage, penalty-is-bonus\"",
    );
    assert_eq!(check(&sheet).warnings(), 0);
}

#[test]
fn an_allow_that_silences_nothing_is_reported() {
    let rope = |allow: &str| format!("[item.rope]\nlocation = 'hall'\nallow = ['{allow}']");
    has(&warns(&rope("outlier"), "", &["unused-allow"]), "adventure.toml:3:11");
    has(&warns(&rope("outleir"), "", &["unused-allow"]), "did you mean `outlier`?");
    has(&warns(&rope("bad-dice"), "", &["unused-allow"]), "is an error");
    warns("", "-- varn: allow(unset-state)\nprint(1)", &["unused-allow"]);
    warns("", "-- varn: alow(unset-state)", &["unused-allow"]);
    // With an error about, most rules have not run.
    warns(&(rope("outlier") + "\nweight = -1"), "", &["out-of-range"]);
}

#[test]
fn a_comment_covers_its_line_the_next_or_the_file() {
    let script = |lines: &str| format!("on('turn', function()\n{lines}\nend)");
    warns(
        "",
        &script("print(state.a) -- varn: allow(unset-state)\nprint(state.b)"),
        &["unset-state"],
    );
    warns(
        "",
        &script("-- varn: allow(unset-state, lua-unknown-global)\nprint(state.a, oops)"),
        &[],
    );
    warns("", &script("print(state.a)\nprint(state.b)\n-- varn: allow-file(unset-state)"), &[]);
    warns("", &script("print('-- varn: allow(unset-state)', state.a)"), &["unset-state"]);
    warns("", "-- varn: allow(never-on-stage)\nitem 'gem' {}", &[]);
}

#[test]
fn a_level_silences_a_rule_or_fails_the_check_but_never_stops_play() {
    let level = |level: &str| format!("[lints]\nnever-on-stage = '{level}'\n[item.gem]\n{HALL}");
    warns(&level("allow"), "", &[]);
    warns(&level("warn"), "", &["never-on-stage"]);
    assert_eq!(check(&files(&level("deny"), "")).errors(), 1);
    assert!(Game::new(files(&level("deny"), ""), 1).is_ok());
    has(&warns(&level("off"), "", &["unknown-code"]), "`allow`, `warn` or `deny`");
    has(&warns("[lints]\nno-way-bak = 'allow'", "", &["unused-allow"]), "`no-way-back`");
}
