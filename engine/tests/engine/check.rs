//! `check`: one mistake gives one message, at its place, with its repair.

mod ignored_files;

use varn_engine::{MemoryFiles, Severity};

use crate::support::{Play, check_part, describe, files, has};

const ROOM: &str = "[room.yard]\n";
const SWORD: &str = "[weapon.sword]\ntype = 'sword'\ndamage = '1d8'\n";
const BOW: &str = "[weapon.bow]\ntype = 'bow'\ndamage = '1d6'\n";
const ORC: &str = "[monster.orc]\nhardiness = 9\nagility = 9\n";

/// `‸` marks where the one finding must point. `said` must be in its message or its repair.
#[track_caller]
pub fn finds_in(toml: &str, lua: &str, code: &str, said: &str) {
    let toml = if toml.contains("[room.") { toml.to_owned() } else { format!("{toml}\n{ROOM}") };
    let (file, text) =
        if lua.contains('‸') { ("main.lua", lua) } else { ("adventure.toml", &*toml) };
    let before = text.split_once('‸').unwrap().0;
    let place =
        (file, before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let found = check_part(&files(&toml.replace('‸', ""), &lua.replace('‸', ""))).diagnostics;
    let all = describe(&found);
    assert_eq!(found.len(), 1, "{all}");
    assert_eq!(
        (found[0].code(), (found[0].file(), found[0].line(), found[0].column())),
        (code, place),
        "{all}"
    );
    has(&all, said);
}

#[track_caller]
pub fn finds(toml: &str, code: &str, said: &str) {
    finds_in(toml, "", code, said);
}

#[track_caller]
fn is_clean(toml: &str, lua: &str) {
    assert_eq!(describe(&check_part(&files(&format!("{toml}\n{ROOM}"), lua)).diagnostics), "");
}

#[test]
fn a_syntax_slip_is_one_message_and_hides_nothing_else() {
    let wielder = format!("{ORC}weapon = 'sword'\n");
    for (broken, said) in [
        ("[weapon.sword]\ntype = 'sword'\ndamage = ‸1d8\n", "damage = \"1d8\""),
        ("[weapon.sword]\ntype = ‸sword\ndamage = 3\n", "type = \"sword\""),
        ("[weapon.sword]\ntype = 'sword'\ndamage = \"1d8‸\n", "close the quotes"),
        ("[weapon.sword]\ntype = ‸“sword”\ndamage = 3\n", "straight quotes"),
        ("[weapon.sword‸\ntype = 'sword'\ndamage = 3\n", "[weapon.short_bow]"),
        ("[weapon.sword]\ntype = 'sword'\ndamage = 3\nfar_damage = 0‸,5\n", "far_damage = 0.5"),
        ("[weapon.sword]\ntype = 'sword'\ndamage = 3\nmagic = ‸True\n", "magic = true"),
        ("[weapon.sword]\ntype =‸\u{A0}'sword'\ndamage = 3\n", "invisible"),
        (
            "[weapon.sword]\n‸description = \"\"\"\nLong.\nAnd sharp.\ntype = 'sword'\ndamage = 3\n",
            "close the quotes",
        ),
    ] {
        finds(&format!("{broken}{wielder}"), "toml-syntax", said);
    }
    finds(&format!("{SWORD}‸damage = 4\n{wielder}"), "duplicate-field", "set twice");
}

#[test]
fn a_broken_table_of_exits_is_one_message() {
    for exits in [
        "{ north = 'yard' south = 'yard' }",
        "{ north = 'yard'",
        "{\n  north = yard,\n  south = 'yard',\n}",
    ] {
        let found =
            check_part(&files(&format!("[room.yard]\nexits = {exits}\nlength = 5\n{SWORD}"), ""))
                .diagnostics;
        assert_eq!(
            found.iter().map(|found| found.code()).collect::<Vec<_>>(),
            ["toml-syntax"],
            "{}",
            describe(&found)
        );
        assert!((2..=3).contains(&found[0].line()), "{}", describe(&found));
    }
}

#[test]
fn one_run_reports_every_file_and_every_record() {
    let report = check_part(&MemoryFiles::from_iter([
        ("adventure.toml", "start = 'yrad'\n"),
        (
            "data/a.toml",
            "[room.yard]\nlength = ten\ndark = 3\n[room.keep]\nlength = 1 2\nexits = { up = 'roof' }",
        ),
        ("data/deep/b.toml", "[weapon.axe]\ntype = 'ax'\ndamage = '1d'\n"),
        ("lib.lua", "if then"),
        ("main.lua", "on('hitt', print)\nitem 'cup' { wieght = 1 }\nerror 'stop'"),
    ]));
    let found: Vec<_> =
        report.diagnostics.iter().map(|found| (found.file(), found.line(), found.code())).collect();
    assert_eq!(
        found,
        [
            ("adventure.toml", 1, "unknown-id"),
            ("data/a.toml", 2, "toml-syntax"),
            ("data/a.toml", 3, "wrong-type"),
            ("data/a.toml", 5, "toml-syntax"),
            ("data/a.toml", 6, "unknown-id"),
            ("data/deep/b.toml", 2, "unknown-code"),
            ("data/deep/b.toml", 3, "bad-dice"),
            ("lib.lua", 1, "lua-syntax"),
            ("main.lua", 1, "unknown-event"),
            ("main.lua", 2, "unknown-field"),
            ("main.lua", 3, "lua-error"),
        ]
    );
    assert_eq!((report.errors(), report.counts.rooms, report.counts.items), (11, 2, 2));
}

#[test]
fn unknown_names_get_the_nearest_one() {
    finds("[monster.orc]\n‸hardines = 9\nagility = 9", "unknown-field", "`hardiness`?");
    finds("[monster.orc]\n‸hp = 9\nagility = 9", "unknown-field", "`hardiness`?");
    finds(&format!("{ORC}‸armour = 1"), "unknown-field", "`armor`?");
    finds(&format!("{ORC}‸length = 1"), "unknown-field", "belongs to a room");
    finds("[player]\n‸start = 'yard'", "unknown-field", "above the first heading");
    finds("[player]\nskills = { ‸swrod = 1 }", "unknown-field", "`sword`?");
    finds(&format!("{ORC}rearm_code = ‸'best_for_rang'"), "unknown-code", "`best_for_range`?");
    finds("combat = ‸'real_time'", "unknown-code", "`classic`, `enhanced` or `tactical`");
    finds(&format!("[‸wepon.axe]\ntype = 'axe'\n{ORC}weapon = 'axe'"), "unknown-kind", "`weapon`?");
    finds("[room.yard]\nexits = { ‸nroth = 'yard' }", "unknown-field", "`north`?");
    finds("[room.yard]\nexits.north = { to = 'yard', ‸arive = 1 }", "unknown-field", "`arrive`?");
    finds("[room.yard]\nexits.north = ‸'@exti'", "unknown-code", "`@exit`?");
    finds("[messages]\n‸no_exti = 'No.'", "unknown-message", "`no_exit`?");
    finds("[messages]\ntook = ‸'{itme}'", "unknown-message", "`item`?");
}

#[test]
fn names_ignore_case_spaces_and_underscores() {
    let toml = format!(
        "{ROOM}{BOW}MinRange = 2\n'Ammo Refill Code' = 'Half'\n{ORC}RearmCode = 'BestForRange'\nNwMaxRange = 4\nTravelCode = 'User1'"
    );
    let mut play = Play::new(&toml, "tactic.travel('user1', function() end)");
    assert_eq!(play.lua("world.bow.min_range, world.bow.ammo_count"), "2  10");
    assert_eq!(
        play.lua("world.orc.rearm_code, world.orc.natural_max_range, world.orc.TravelCode"),
        "best_for_range  4  user1"
    );
    finds(&format!("{BOW}min_range = 1\n‸MinRange = 2"), "duplicate-field", "one field");
}

#[test]
fn values_of_the_wrong_type_or_size() {
    finds("[monster.orc]\nhardiness = ‸'9'\nagility = 9", "wrong-type", "hardiness = 9");
    finds("[monster.orc]\nhardiness = ‸9.5\nagility = 9", "wrong-type", "whole number");
    finds("[monster.orc]\nhardiness = ‸0\nagility = 9", "out-of-range", "1 to 100000");
    finds("[monster.orc]\nhardiness = ‸99999999999999999999\nagility = 9", "wrong-type", "huge");
    finds(&format!("{ORC}friendliness = ‸101"), "out-of-range", "0 to 100");
    finds(&format!("{ORC}name = ‸2020-01-01"), "wrong-type", "a date");
    finds(&format!("{BOW}far_damage = ‸75"), "out-of-range", "write 0.75");
    finds(&format!("{BOW}far_damage = ‸nan"), "out-of-range", "0 to 10");
    finds("[weapon.axe]\ntype = 'axe'\ndamage = ‸'0d6'", "bad-dice", "1 to 1000");
    finds("[weapon.‸axe]\ntype = 'axe'", "missing-field", "`damage`");
    finds("[[‸weapon]]\nid = 'axe'", "wrong-type", "single brackets");
    finds("[‸weapon]\ntype = 'axe'", "wrong-type", "[weapon.its_id]");
    finds("format = ‸3", "newer-format", "newer Varn");
    finds("[item.‸player]", "bad-id", "reserved");
    finds("[item.‸'big key']", "bad-id", "letters, digits");
}

#[test]
fn range_order_counts_defaults_and_inherited_values() {
    finds(&format!("{BOW}optimal_min = ‸45"), "range-order", "optimal_max, which is 40 for a bow");
    finds(&format!("{BOW}min_range = ‸100"), "range-order", "optimal_min, which is 10");
    finds(&format!("{BOW}max_range = ‸2"), "range-order", "optimal_max, which is 40");
    finds(
        &format!("{BOW}optimal_max = 20\n[weapon.small]\nlike = 'bow'\noptimal_min = ‸30"),
        "range-order",
        "20 (from `bow`)",
    );
    finds(&format!("[weapon.heir]\nlike = 'bow'\n{BOW}optimal_min = ‸45"), "range-order", "`bow`");
    finds(
        &format!("{BOW}optimal_min = ‸20\n[weapon.heir]\nlike = 'bow'\ntype = 'club'"),
        "range-order",
        "`heir`",
    );
    finds(&format!("{ORC}natural_optimal_max = ‸5"), "range-order", "1 by default");
    finds(&format!("{ORC}min_travel_range = ‸6"), "range-order", "max_travel_range");
    finds("[weapon.bow]\ntype = ‸'boww'\ndamage = 1\noptimal_min = 20", "unknown-code", "`bow`?");
    is_clean(
        &format!(
            "{BOW}min_range = 40\noptimal_min = 40\nmax_range = 40\n[room.range]\nlength = 40"
        ),
        "",
    );
}

#[test]
fn ammunition_that_contradicts_itself() {
    finds(&format!("{BOW}ammo_count = ‸21"), "ammo-conflict", "20 for a bow");
    finds(&format!("{SWORD}ammo_count = ‸1"), "ammo-conflict", "max_ammo_count = 1");
    finds(&format!("{BOW}ammo_type = ‸'none'"), "ammo-conflict", "max_ammo_count = 0");
    finds(&format!("{BOW}ammo_count = ‸5"), "ignored-field", "ammo_refill_code = \"none\"");
    finds(&format!("{SWORD}ammo_type = ‸'bolt'"), "needless-ammo", "max_ammo_count");
    is_clean(&format!("{BOW}ammo_count = 5\nammo_refill_code = 'none'"), "");
}

#[test]
fn a_duplicate_id_names_both_places() {
    finds(&format!("{SWORD}[item.‸sword]"), "duplicate-id", "adventure.toml:1");
    finds(
        &format!("{ORC}{SWORD}[weapon.‸sword]\ntype = 'axe'\ndamage = 1"),
        "duplicate-id",
        "adventure.toml:4",
    );
    finds_in(SWORD, "\nitem ‸'sword' {}", "duplicate-id", "adventure.toml:1");
    finds_in(
        "",
        "tactic.focus('sly', print)\ntactic.focus('‸Sly', print)",
        "duplicate-id",
        "focus code",
    );
}

#[test]
fn references_to_nothing_or_to_the_wrong_thing() {
    finds(&format!("{SWORD}{ORC}weapon = ‸'swrod'"), "unknown-id", "`sword`?");
    finds(&format!("{ORC}weapon = ‸'yard'"), "wrong-kind", "is a room");
    finds(&format!("[weapon.heir]\nlike = ‸'swrod'\n{SWORD}"), "unknown-id", "`sword`?");
    finds(&format!("[weapon.heir]\nlike = ‸'orc'\n{ORC}"), "wrong-kind", "a monster");
    finds("[item.cup]\n[item.pea]\nlocation = ‸'cup'", "wrong-kind", "container = \"in\"");
    finds(
        &format!("{SWORD}location = ‸'yard'\n{ORC}weapon = 'sword'"),
        "field-conflict",
        "readied",
    );
    finds_in(ORC, "on('hit', '‸ork', print)", "unknown-id", "`orc`?");
    finds_in(ORC, "local boss = world.‸ork", "unknown-id", "`orc`?");
}

#[test]
fn a_circle_is_one_message() {
    finds(
        "[weapon.a]\nlike = ‸'b'\n[weapon.b]\nlike = 'a'\n[weapon.c]\nlike = 'a'",
        "like-cycle",
        "a → b → a",
    );
    finds("[item.a]\nlike = ‸'a'", "like-cycle", "a → a");
    finds(
        "[item.a]\ncontainer = 'in'\nlocation = ‸'b'\n[item.b]\nlike = 'a'\nlocation = 'a'",
        "inside-itself",
        "a → b → a",
    );
    finds("[effect.a]\nnext = ‸'a'", "reference-cycle", "never end");
}

#[test]
fn positions_stay_inside_their_room() {
    finds(&format!("{ORC}location = 'yard'\nposition = ‸11"), "outside-room", "0 to 10");
    finds("[player]\nposition = ‸11", "outside-room", "`yard`");
    finds(
        "[room.yard]\nlength = 99\nexits.up = { to = 'loft', arrive = ‸11 }\n[room.loft]",
        "outside-room",
        "`loft`",
    );
    finds(
        &format!("[room.yard]\nlength = ‸'long'\n{ORC}location = 'yard'\nposition = 30"),
        "wrong-type",
        "length",
    );
    is_clean(&format!("{ORC}location = 'yard'\nposition = 10"), "");
}

#[test]
fn a_tactic_that_nobody_registered_is_an_error_in_the_table() {
    for system in ["parry", "focus", "rearm", "travel"] {
        let toml = format!("{ORC}{system}_code = ‸'user2'");
        finds_in(
            &toml,
            &format!("tactic.{system}('user1', print)"),
            "unknown-tactic",
            &format!("tactic.{system}(\"user2\""),
        );
    }
    finds_in(
        &format!("{ORC}focus_code = ‸'sly'"),
        "tactic.travel('sly', print)",
        "unknown-tactic",
        "focus tactic",
    );
    finds_in(
        &format!("{ORC}travel_code = ‸'kiet'"),
        "require 'varn.tactics'",
        "unknown-code",
        "`kite`?",
    );
}

#[test]
fn a_record_in_lua_gets_the_same_checks_at_its_own_field() {
    finds_in(
        "",
        "weapon 'axe' {\n  type = 'axe', -- a, comment }\n  damage = ‸'1d',\n}",
        "bad-dice",
        "2d6",
    );
    finds_in(
        "",
        "local e = 'é' item('cup', { name = 'é, }', ‸wieght = 1 })",
        "unknown-field",
        "`weight`?",
    );
    finds_in(
        "",
        "room 'keep' { exits = {\n  north = { to = ‸'yrad' } } }",
        "unknown-id",
        "`yard`?",
    );
    finds_in("", "item 'cup' { synonyms = { 'mug', ‸3 } }", "wrong-type", "text");
    finds_in(
        "",
        "item 'cup' { name = ‸function() return 1, 2 end, weight = 1 }",
        "wrong-type",
        "a function",
    );
    finds_in("", "local fields = { weight = -1 }\nitem ‸'cup' (fields)", "out-of-range", "weight");
    finds_in(
        "",
        "for i = 1, 3 do\n  item('cup' .. i) { weight = ‸-1 }\nend",
        "out-of-range",
        "weight",
    );
    finds_in("", "item ‸'cup'", "lua-error", "braces");
}

#[test]
fn lua_errors_at_load() {
    finds_in("", "local a = 1\nif a ‸= 2 then end", "lua-syntax", "`==`");
    finds_in("", "\n‸on('turn', function()\n  say 'hello'\n\n", "lua-syntax", "needs its `end`");
    finds_in("", "‸wepon 'axe' {}", "lua-error", "`weapon`?");
    finds_in("", "require '‸varn.tactic'", "lua-error", "`varn.tactics`?");
    finds_in("", "‸say 'hello'", "lua-error", "on(\"start\"");
    finds_in(ORC, "‸local tough = world.orc.hardiness", "lua-error", "on(\"start\"");
    finds_in("", "‸state = {}", "frozen-global", "state.count");
    finds_in("", "‸on('turn', 3)", "wrong-type", "on(event, [id], handler)");
    finds_in("", "‸while true do end", "limit", "instructions");
    finds_in("", "command('‸tie {rope}', print)", "lua-error", "`thing`");
}

#[test]
fn a_script_that_stops_short_is_not_blamed_for_what_it_did_not_reach() {
    let toml = format!("{ORC}weapon = 'wand'\ntravel_code = 'user1'");
    let rest = "weapon 'wand' { type = 'bow', damage = 1 }\ntactic.travel('user1', print)";
    finds_in(&toml, &format!("‸error 'stop'\n{rest}"), "lua-error", "stop");
    finds_in(&toml, &format!("x = ‸)\n{rest}"), "lua-syntax", "unexpected");
}

#[test]
fn event_names() {
    finds_in("", "on('‸befor_get', print)", "unknown-event", "`before_get`?");
    finds_in("", "on('‸before_take', print)", "unknown-event", "`before_get`?");
    finds_in("", "on('‸Odds', print)", "unknown-event", "`odds`?");
    finds_in(
        "",
        "on('‸fog_lifts', print) command('pray', function() after(3, 'fog_lift') end)",
        "unused-event",
        "`fog_lift`?",
    );
    is_clean(
        "",
        "on('after_storm', print) command('pray', function() after(3, 'after_storm') end)",
    );
    finds_in(
        "",
        "on('start', function() after(math.max(1, 2), ‸'dusk') after(1, 'a' .. 1) end)",
        "unused-event",
        "on(\"dusk\"",
    );
    finds_in("", "on('start', function() game.fire ‸'dusk' end)", "unused-event", "no handler");
    is_clean("", "local name = 'dusk'\non(name, print)");
}

#[test]
fn files_as_editors_save_them() {
    let toml = "title = 'Café'\n[room.yard]\ndescription = '''\nOne.\nTwo.'''\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{toml}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let forms = [
        format!("\u{FEFF}{toml}").into_bytes(),
        toml.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        let files = files("", "\u{FEFF}-- note\r\nitem 'cup' {}\r\n");
        files.write("adventure.toml", form);
        files.write("data/.#a.toml", "junk");
        assert_eq!(Play::of(files, 1).opening, "Café\n\nYard\nOne.\nTwo.");
    }
    let latin = files("start = 'yard'", "");
    latin.write("data/a.toml", &b"[room.yard]\nname = 'Caf\xE9'"[..]);
    has(&describe(&check_part(&latin).diagnostics), "data/a.toml:2:12 unreadable-file");
    assert_eq!(check_part(&latin).errors(), 1);
}

#[test]
fn records_outside_data_are_not_ignored_silently() {
    let files = files(ROOM, "");
    files.write("weapons.toml", SWORD);
    files.write("stylua.toml", "indent_width = 2");
    let found = check_part(&files).diagnostics;
    assert_eq!(
        found.iter().map(|found| (found.file(), found.severity())).collect::<Vec<_>>(),
        [("weapons.toml", Severity::Warning)]
    );
}

#[test]
fn no_cut_of_a_file_panics_or_goes_without_a_repair() {
    let toml = format!(
        "title = \"Café\"\n[room.yard]\nexits = {{ up = {{ to = 'yard' }} }}\nname = \"\"\"\né\"\"\"\n[player.skills]\naxe = 1\n{BOW}"
    );
    for (at, letter) in toml.char_indices() {
        for text in
            [toml[..at].to_owned(), format!("{}{}", &toml[..at], &toml[at + letter.len_utf8()..])]
        {
            let found = check_part(&files(&text, "")).diagnostics;
            assert!(found.iter().all(|found| !found.help().is_empty()), "{text}");
            assert!(found.len() <= 2, "{text}\n{}", describe(&found));
        }
    }
}

#[test]
fn slips_that_would_otherwise_pass_or_mislead() {
    finds("[room.yard]\n‸north = 'yard'", "unknown-field", "`exits`?");
    finds("[room.yard]\nexits.north = ‸'exit'", "unknown-code", "`@exit`?");
    finds("[item.a]\n[item.b]\nrenamed_from = ‸'a'", "ignored-field", "belongs to `a`");
    finds_in("", "on('‸take', print)", "unused-event", "`before_get` or `after_get`");
    finds_in(
        "",
        "command('pray', function() end)\ncommand('‸pray', function() end)",
        "duplicate-id",
        "only the first",
    );
}

#[test]
fn a_wrong_or_missing_heading_is_one_message() {
    finds(
        "[item.‸pike]\ntype = 'spear'\ndamage = 4\nmax_range = 4",
        "unknown-field",
        "as a weapon",
    );
    finds("title = 'A'\n‸hardiness = 20\nagility = 12", "unknown-field", "[player]");
}

#[test]
fn a_backtick_in_lua_and_curly_quotes_in_a_comment_get_the_right_message() {
    use crate::support::{describe, files, has};
    let found = |toml, lua| describe(&varn_engine::check(&files(toml, lua)).diagnostics);
    has(&found("[room.yard]", "```lua\nitem 'cup' {}\n```"), "main.lua:1:1 lua-syntax");
    has(&found("[room.yard]\nname = yard # “a”", ""), "go in quotes");
}
