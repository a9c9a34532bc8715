//! Each limit refuses by name, and a runaway script is stopped wherever it runs.

use varn_engine::editor::Analysis;
use varn_engine::sim::{Adventure, Options};
use varn_engine::{MemoryFiles, Project, check};

use crate::support::{MANIFEST, Play, SCRIPT, describe, files, has};

const YARD: &str =
    "[room.yard]\n[item.cup]\n[monster.orc]\nlocation = 'yard'\nhardiness = 9\nagility = 9\n";

#[track_caller]
fn is_refused(files: &MemoryFiles, limit: &str) {
    let mut report = check(files);
    assert!(report.errors() > 0, "nothing is past {limit}");
    report.diagnostics.truncate(5);
    has(&describe(&report.diagnostics), limit);
}

fn numbered(count: usize, record: impl Fn(usize) -> String) -> String {
    YARD.to_owned() + &(0..count).map(record).collect::<String>()
}

/// Comments, in lines of a kilobyte.
fn filler(mark: &str, megabytes: usize) -> String {
    format!("{mark:1023}\n").repeat(megabytes << 10)
}

#[test]
fn files_past_a_limit_are_refused() {
    let with = |more: Vec<(String, String)>| {
        MemoryFiles::from_iter(more.into_iter().chain([(MANIFEST.into(), YARD.into())]))
    };
    let tables = |count, text: String| {
        with((0..count).map(|n| (format!("data/{n}.toml"), text.clone())).collect())
    };
    is_refused(&tables(1, filler("#", 33)), "32 MB in one file");
    is_refused(&tables(10_001, String::new()), "10,000 files");
    is_refused(&tables(1, format!("#{}", "x".repeat(100_000))), "100,000 bytes in one line");
    is_refused(&tables(1, "\n".repeat(5_000_001)), "5,000,000 lines");
    is_refused(&files(YARD, &filler("--", 9)), "8 MB in all of an adventure's scripts");
    is_refused(&tables(3, filler("#", 22)), "64 MB in all of an adventure's files");
}

#[test]
fn records_past_a_limit_are_refused() {
    let refused = |toml: &str, limit| is_refused(&files(toml, ""), limit);
    refused(
        &numbered(500, |n| format!("[monster.m{n}]\nlike = 'orc'\nlocation = 'yard'\n")),
        "500 monsters",
    );
    refused(&numbered(10_001, |n| format!("[item.i{n}]\nlocation = 'yard'\n")), "10,000 items");
    let boxes =
        numbered(110, |n| format!("[item.i{n}]\ncontainer = 'in'\nlocation = 'i{}'\n", n + 1));
    refused(&(boxes + "[item.i110]\ncontainer = 'in'"), "100 containers");
    let heirs = numbered(1500, |n| format!("[item.i{n}]\nlike = 'tome'\n"));
    refused(
        &format!("{heirs}[item.tome]\ntext = '{}'", "x".repeat(99_000)),
        "128 MB in all records",
    );
    refused(&format!("{YARD}data = {}1{}", "{ a = ".repeat(30), " }".repeat(30)), "24 tables");
    refused(&format!("{YARD}name = '{}'", "x".repeat(501)), "500 characters");
    refused(&format!("{YARD}[item.{}]", "x".repeat(501)), "500 characters");
    refused(&format!("{YARD}count = 1001"), "1000");
    refused(&format!("{YARD}natural_damage = '1001d6'"), "1000");
    refused(&format!("{YARD}natural_damage = '1d1000001'"), "1000000");
}

#[test]
fn too_many_records_are_refused() {
    let files = files(YARD, "");
    files.write(
        "data/items.csv",
        (0..200_000).fold("id\n".into(), |rows: String, n| rows + &format!("i{n}\n")),
    );
    is_refused(&files, "200,000 records");
}

#[test]
fn a_script_past_a_limit_is_rolled_back_and_play_goes_on() {
    let mut play = Play::new(YARD, "on('bell', function() end)");
    for (code, limit) in [
        ("for _ = 1, 10001 do after(5, 'bell') end", "10,000 timers"),
        ("for _ = 1, 9 do ask('Why?', 'bell') end", "8 questions"),
        ("for _ = 1, 501 do game.create('orc', 'yard') end", "500 monsters"),
        ("for _ = 1, 11000 do say 'x' end", "10,000 lines"),
        ("for _ = 1, 11 do say(('x'):rep(1e5)) end", "1 MB of output"),
        ("local s = ('x'):rep(1e5) for i = 1, 200 do state[i] = s end", "16 MB in `state`"),
        ("local t, s = {}, ('x'):rep(1e6) for i = 1, 200 do t[i] = s .. i end", "128 MB of memory"),
        ("local t = {} t.t = t state.t = t", "contains itself"),
        ("state.f = print", "function"),
    ] {
        has(play.fault(&format!("/lua state.touched = true {code}")).message(), limit);
        assert_eq!(play.lua("next(state), #world.yard.contents"), "nil  2", "{code}");
    }
    has(&play.send(&"x".repeat(1001)), "1000");
    has(&play.send("wait"), "You wait.");
}

const RUNAWAYS: [&str; 12] = [
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "coroutine.wrap(function() while true do end end)()",
    "local _ = setmetatable({}, { __index = function() while true do end end }).x",
    "table.sort({ 3, 2, 1 }, function() while true do end end)",
    "local function f() return 1 + f() end f()",
    "local s = 'x' while true do s = s .. s end",
    "local _ = ('x'):rep(1e10)",
    "local _ = ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
    "local s = ('x'):rep(1e7) while true do local _ = utf8.len(s) end",
    "local t = {} t.t = t state.t = t",
    "state.f = function() end",
];

#[test]
fn a_runaway_at_load_is_an_error_in_check_and_in_the_editor() {
    for code in RUNAWAYS {
        let files = files(YARD, &format!("\n{code}"));
        let report = check(&files);
        let found = report
            .diagnostics
            .iter()
            .find(|found| found.severity() == varn_engine::Severity::Error);
        assert_eq!(found.map(|found| found.file()), Some(SCRIPT), "{code}");
    }
    let files = files(YARD, RUNAWAYS[1]);
    let analysis = Analysis::new(Project::adventure(&files));
    assert!(analysis.findings().any(|(found, _)| found.code() == "limit"));
}

#[test]
fn a_runaway_in_a_fight_stops_the_simulator_and_names_the_seed() {
    let echo = "on('ping', function() game.fire 'ping' end)";
    for code in [RUNAWAYS[1], RUNAWAYS[5], RUNAWAYS[7], RUNAWAYS[10], "game.fire 'ping'"] {
        let files = files(YARD, &format!("on('fight_start', function() {code} end) {echo}"));
        let encounter = Adventure::load(&files, &[]).unwrap().encounter("yard").unwrap();
        let fault = encounter.simulate(&Options::default()).err().unwrap();
        assert_eq!((fault.diagnostic.file(), fault.seed.is_some()), (SCRIPT, true), "{code}");
    }
}

#[test]
fn control_characters_reach_no_reply() {
    let evil = r"\u001B[2J\u0007\u009B1m\r\u0008";
    let toml = format!(
        "title = \"{evil}\"\nintro = \"{evil}\"\n[room.yard]\nname = \"{evil}\"\ndescription = \"{evil}\"\n\
         [item.cup]\nname = \"cup {evil}\"\nlocation = 'yard'\ntext = \"{evil}\""
    );
    let lua = r"command('pray', function() say '\27[2J' print '\27[2J' ask('\27[2J', 'x', { '\27[1m' }) end)
        command('fail', function() error '\27[2J' end) on('x', function() end)";
    let mut play = Play::new(&toml, lua);
    let replies =
        ["get all", "read cup", "i", "map", "range", "pray", "1"].map(|line| play.send(line));
    let shown = replies.concat() + &describe(&[play.fault("fail")]) + &play.opening;
    has(&shown, "[2J");
    assert!(!shown.contains(|letter: char| letter.is_control() && letter != '\n'), "{shown:?}");
}

#[test]
fn text_that_multiplies_is_cut_short() {
    let name = "n".repeat(500);
    let long = "n".repeat(90_000);
    let toml = format!(
        "intro = '{}'\nplayer.name = '{name}'\nroom.yard = {{}}\neffect.e.text = '{long}'\nhint.h.question = '{long}'\n\
         item.scroll = {{ location = 'yard', effects = [{}] }}\n{}",
        "{player}".repeat(12_000),
        "'e',".repeat(20_000),
        (0..100).map(|n| format!("hint.h{n}.like = 'h'\n")).collect::<String>(),
    );
    let mut play = Play::new(&toml, "");
    for shown in [
        play.send("read scroll"),
        play.send("hints"),
        play.send(&"hints. ".repeat(99)),
        play.opening,
    ] {
        assert!(
            shown.len() < 1_100_000 && shown.contains("The rest is left out"),
            "{}",
            shown.len()
        );
    }
}

#[test]
fn a_line_of_heavy_commands_stops_at_the_limit_of_one() {
    let mut play = Play::new("[room.yard]", "on('turn', function() for _ = 1, 8e6 do end end)");
    has(&play.send(&"z. ".repeat(300)), "The rest of the line was not played");
    assert_eq!(play.game.turn(), 3);
}

#[test]
fn a_vast_quiver_is_filled_in_proportion() {
    let bow = "room.yard = {}\nweapon.bow = { type = 'bow', damage = 1, max_ammo_count = 1000000, ammo_refill_code = 'recovery' }";
    // The odds are 60, and a thousand rolls stray from that by about 1.5.
    assert!((550_000..650_000).contains(&Play::new(bow, "").int("world.bow.ammo_count")));
}

#[test]
fn what_a_simulated_fight_writes_adds_up() {
    let script = "local s = ('x'):rep(1e6) on('turn', function(e) state.a = s .. e.number end)";
    let adventure =
        Adventure::load(&files(YARD, script), &["orc.hardiness=9000", "player.hardiness=9000"]);
    let fault = adventure.unwrap().encounter("yard").unwrap().simulate(&Options::default());
    has(fault.err().unwrap().diagnostic.message(), "64 MB written");
}
