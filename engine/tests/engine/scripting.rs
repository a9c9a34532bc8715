//! The Lua API: handles, `state`, errors, tactics, modifiers and the combat primitives.

use crate::support::{Play, has, lacks};

/// The orc is beside the player, and neither can die or run in a test's time.
pub const YARD: &str = r#"
[player]
hardiness = 5000
weapon = "sword"
[room.yard]
length = 40
exits = { north = "keep" }
[room.keep]
exits = { south = "yard" }
[weapon.sword]
type = "sword"
damage = "1d8"
magic = true
[weapon.bow]
type = "bow"
damage = "1d6"
location = "orc"
[weapon.club]
type = "club"
damage = "1d4"
[item.cup]
location = "yard"
position = 0
[monster.orc]
location = "yard"
position = 1
hardiness = 5000
agility = 16
courage = 200
weapon = "club"
"#;

pub const QUIET: &str =
    "[room.yard]\nexits.north = 'keep'\n[room.keep]\n[item.cup]\nlocation = 'yard'\n";

pub fn with_orc(fields: &str, lua: &str) -> Play {
    Play::new(&format!("{YARD}{fields}"), lua)
}

#[test]
fn the_samples_of_the_contract_work_together() {
    let mut play = with_orc(
        "travel_code = 'user1'",
        r#"
        weapon "wand" { type = "bow", damage = "2d6", max_ammo_count = 8, ammo_refill_code = "none", location = "yard", position = 0 }
        on("refill", "wand", function(e) e.item.ammo_count = roll "1d2" + 2 end)
        tactic.travel("user1", function(self, focus) return self.health < 5 and self.location.length or focus.position + 12 end)
        on("odds", function(e) if state.fog and e.distance > 10 then e.modifiers.fog = -15 end end)
        on("before_get", "wand", function() if world.orc.health > 0 then say "A club warns you off." return false end end)
        command("pray", function() state.fog = true after(3, "fog_lifts") end)
        on("fog_lifts", function() state.fog = nil say "The fog lifts." end)
    "#,
    );
    assert!((3..=4).contains(&play.int("world.wand.ammo_count")));
    assert_eq!((play.send("get wand").as_str(), play.game.turn()), ("A club warns you off.", 0));
    play.send("z. z. z. z");
    assert_eq!(play.int("world.orc.position"), 12);
    play.lua("player.weapon = world.wand");
    let clear = play.int("(combat.odds(player, world.orc))");
    play.send("pray");
    assert_eq!(play.int("(combat.odds(player, world.orc))"), clear - 15);
    lacks(&play.send("z. z"), "fog lifts");
    has(&play.send("z"), "The fog lifts.");
}

#[test]
fn handles_read_references_as_handles_and_check_every_write() {
    let mut play = with_orc("", "");
    assert_eq!(
        play.lua("world.orc.weapon, world.club.location.id, world.club.damage, 'an ' .. world.orc"),
        "world.club  orc  1d4  an orc"
    );
    assert_eq!(
        play.lua("world.orc.contents, world.cup.room, world.bow.position"),
        "{ world.bow, world.club }  world.yard  1"
    );
    for (code, expected, said) in [
        ("return world.ork", "unknown-id", "`orc`"),
        ("return world.orc.hardines", "unknown-field", "`hardiness`"),
        ("world.orc.armour = 1", "unknown-field", "`armor`"),
        ("world.orc.armor = -1", "out-of-range", "0 to 10000"),
        ("world.orc.armor = 1.5", "wrong-type", "whole"),
        ("world.club.damage = 'lots'", "bad-dice", "2d6"),
        ("world.orc.position = 41", "outside-room", "length"),
        ("world.bow.ammo_count = 21", "ammo-conflict", "max_ammo_count"),
        ("world.bow.min_range = 50", "range-order", "order"),
        ("world.orc.travel_code = 'user3'", "unknown-tactic", "user3"),
        ("world.orc.location = world.cup", "wrong-kind", "container"),
        ("player.location = nil", "wrong-kind", "room"),
        ("world.orc.id = 'x'", "lua-error", "read"),
        ("player.skills.swrod = 1", "unknown-field", "`sword`"),
        ("world.yard.exits.up = 'roof'", "unknown-id", "declare"),
    ] {
        let fault = play.fault(&format!("/lua {code}"));
        assert_eq!(fault.code(), expected, "{code}");
        has(fault.help(), said);
    }
    assert_eq!(play.lua("world.bow.min_range, world.orc.armor"), "3  0");
}

#[test]
fn writes_keep_the_world_whole() {
    let mut play = with_orc("", "");
    play.lua("world.club.location = world.yard");
    assert_eq!(play.lua("world.orc.weapon"), "nil");
    play.lua("player.weapon = world.bow world.bow.max_ammo_count = 4 world.orc.position = 'end' world.yard.length = 9");
    assert_eq!(
        play.lua("world.bow.location, world.bow.ammo_count, world.orc.position"),
        "player  4  9"
    );
    play.lua("world.club.type = 'spear' player.skills.bow = 30");
    assert_eq!(play.lua("world.club.max_range, player.skills.bow"), "3  30");
    has(&play.lua("world.orc.health = 0"), "The orc is dead.");
    play.lua("world.orc.health = 7 world.orc.location = 'keep'");
    assert_eq!(play.lua("world.orc.health, world.orc.room"), "7  world.keep");
}

#[test]
fn exits_and_data_are_written_in_place() {
    let mut play =
        Play::new(&format!("{QUIET}data = {{ marks = {{ red = 1 }}, list = [1, 2] }}"), "");
    play.lua("world.cup.data.marks.red = 2 table.insert(world.cup.data.list, 1, 0) world.yard.data.owner = player");
    assert_eq!(
        play.lua("world.cup.data, world.yard.data.owner"),
        "{ list = { 0, 1, 2 }, marks = { red = 2 } }  player"
    );
    play.lua("world.yard.exits.n = nil world.yard.exits.trapdoor = world.keep world.yard.exits.trapdoor.arrive = 4");
    has(&play.send("north"), "cannot go");
    has(&play.send("trapdoor"), "Keep");
    assert_eq!(play.int("player.position"), 4);
}

#[test]
fn state_behaves_like_plain_tables() {
    let mut play = Play::new(QUIET, "");
    play.lua(
        "local t = { 3, 1 } state.a = t state.b = t t[3] = 2 state.by = { [world.cup] = true }",
    );
    play.lua("table.sort(state.a) table.insert(state.b, 1, 9) table.remove(state.a, 2)");
    assert_eq!(
        play.lua("state.a == state.b, #state.a, table.concat(state.b, ','), next(state.by)"),
        "true  3  9,2,3  world.cup  true"
    );
    for (code, expected) in [
        ("state.f = print", "wrong-type"),
        ("state.t = { { co = coroutine.create(print) } }", "wrong-type"),
        ("state.n = 0/0", "wrong-type"),
        ("state[{}] = 1", "wrong-type"),
        ("local t = {} t.t = t state.t = t", "limit"),
        ("state.a[1] = state", "limit"),
    ] {
        assert_eq!(play.fault(&format!("/lua {code}")).code(), expected, "{code}");
    }
}

#[test]
fn globals_freeze_when_loading_ends() {
    let mut play =
        Play::new(QUIET, "count = 1\ncommand('bump', function()\n  count = count + 1\nend)");
    let fault = play.fault("bump");
    assert_eq!((fault.code(), fault.file(), fault.line()), ("frozen-global", "main.lua", 3));
    has(fault.help(), "state.count");
    for code in ["fresh = 1", "_G.fresh = 1", "rawset(_G, 'fresh', 1)"] {
        assert_eq!(play.fault(&format!("/lua {code}")).code(), "frozen-global");
    }
    assert_eq!(play.int("count"), 1);
}

#[test]
fn a_failed_turn_is_rolled_back_whole_and_play_goes_on() {
    let lua = "on('turn', function()\n  state.turns = (state.turns or 0) + 1\n  if state.trap then game.create('cup', player) return roll '1d6' + state.nothing end\nend)";
    let mut play = with_orc("", lua);
    let mut twin = with_orc("", lua);
    play.lua("state.trap = true");
    let fault = play.fault("attack");
    assert_eq!((fault.file(), fault.line(), play.game.turn()), ("main.lua", 3, 0));
    play.lua("state.trap = nil");
    for line in [
        "attack",
        "attack",
        "attack",
        "/lua state.turns, roll '1d1000', world.orc.health, player.contents",
    ] {
        assert_eq!(play.send(line), twin.send(line));
    }
}

#[test]
fn an_error_is_placed_in_the_authors_file_even_inside_a_library_or_another_event() {
    let files = crate::support::files(
        YARD,
        "require 'parts.traps'\ncommand('poke', function()\n  combat.damage(world.orc, 1)\nend)\nlocal ammo = require 'varn.ammo'\ncommand('load', function() ammo.load(world.bow, {}) end)",
    );
    files.write("parts/traps.lua", "\non('wounded', function(e) say(e.victm) end)");
    let mut play = Play::of(files, 1);
    let fault = play.fault("poke");
    assert_eq!(
        (fault.file(), fault.line(), fault.help()),
        ("parts/traps.lua", 2, "did you mean `victim`?")
    );
    let fault = play.fault("load");
    assert_eq!((fault.file(), fault.line()), ("main.lua", 6));
}

#[test]
fn every_system_takes_user_codes_and_any_other_name() {
    for name in ["user1", "user2", "user3", "my_own"] {
        let codes: String = ["parry", "focus", "rearm", "travel"]
            .map(|system| format!("{system}_code = '{name}'\n"))
            .concat();
        let friend = "[monster.pal]\nlocation = 'yard'\nposition = 30\nfriendliness = 'friend'\nfights = false\ncourage = 200\nhardiness = 5000\nagility = 1";
        let mut play = with_orc(
            &format!(
                "{codes}parry_odds = 100\ntravel_odds = 100\nmin_travel_range = 4\nmax_travel_range = 4\n{friend}"
            ),
            &format!(
                "
            tactic.parry('{name}', function(self) return 250 end)
            tactic.focus('{name}', function(self, enemies) return enemies[#enemies] end)
            tactic.rearm('{name}', function(self, weapons) return weapons[1] end)
            tactic.travel('{name}', function(self, focus) return focus.position + 100 end)
        "
            ),
        );
        let seen = "world.orc.parry, world.orc.focus, world.orc.weapon, world.orc.position";
        let turns = [(); 3].map(|()| (play.send("z"), play.lua(seen)).1);
        assert_eq!(
            turns,
            [
                "100  nil  world.club  1",
                "100  world.pal  world.bow  1",
                "100  world.pal  world.bow  5"
            ]
        );
        play.send(&"z. ".repeat(12));
        assert_eq!(play.int("world.orc.position"), 40);
    }
}

#[test]
fn a_tactic_obeys_its_odds_and_turns_and_nil_changes_nothing() {
    let lua = "tactic.travel('count', function() state.asked = (state.asked or 0) + 1 end)";
    for (fields, asked) in
        [("travel_turns = 3", "3"), ("travel_turns = 0", "nil"), ("travel_odds = 0", "nil")]
    {
        let mut play = with_orc(&format!("travel_code = 'count'\n{fields}"), lua);
        play.send(&"z. ".repeat(9));
        assert_eq!(play.lua("state.asked, world.orc.position"), format!("{asked}  1"), "{fields}");
    }
}

#[test]
fn a_tactic_that_returns_nonsense_is_an_error_at_its_line() {
    for (system, answer) in
        [("travel", "'north'"), ("focus", "self"), ("rearm", "world.sword"), ("parry", "{}")]
    {
        let lua = format!("\ntactic.{system}('odd', function(self) return {answer} end)");
        let fault =
            with_orc(&format!("{system}_code = 'odd'\nparry_odds = 100"), &lua).fault("wait");
        assert_eq!((fault.code(), fault.line()), ("lua-error", 2), "{system}");
    }
}

#[test]
fn modifiers_and_multipliers_are_named_steps() {
    let mut play = with_orc("armor = 1", "
        on('odds', 'sword', function(e) e.modifiers.blessed = 7 e.modifiers.range = -2 end)
        on('damage', function(e) e.multipliers.holy = 1.5 e.multipliers.rust = 0.7 end)
        on('hit', function(e) if e.attacker == player and not e.critical then state.dealt = e.damage end end)");
    play.lua("world.sword.damage = 30");
    // 50, and 2 for the orc's armour.
    assert_eq!(
        play.lua("(combat.odds(player, world.orc)), (combat.odds(world.orc, player))"),
        "57  48"
    );
    let shown = play.send("/odds orc");
    for part in [
        "player → orc",
        "orc → player",
        "blessed          +7   57",
        "30 × 1.5 (holy) × 0.7 (rust), less armor 1",
    ] {
        has(&shown, part);
    }
    play.send("a. a. a. a. a. a");
    // 31.5 rounds to the even 32, which floating point would miss.
    assert_eq!(play.int("state.dealt"), 31);
    play.lua("world.orc.position = 9");
    has(&play.lua("combat.odds(player, world.orc)"), "nil  Out of range");
}

#[test]
fn a_question_cannot_change_speak_or_roll() {
    for event in ["odds", "damage"] {
        for code in [
            "state.x = 1",
            "say 'hi'",
            "roll '1d6'",
            "math.random()",
            "e.defender.armor = 1",
            "combat.heal(player, 1)",
            "world.cup.data.x = 1",
        ] {
            let mut play = with_orc("", &format!("on('{event}', function(e)\n{code}\nend)"));
            let fault = play.fault("/odds orc");
            assert_eq!((fault.code(), fault.line()), ("impure-handler", 2), "{code}");
        }
    }
}

#[test]
fn the_combat_primitives_follow_the_rules() {
    let mut play = with_orc(
        "armor = 9",
        "on('hit', function() state.blows = (state.blows or 0) + 1 end) on('miss', function() state.blows = (state.blows or 0) + 1 end)",
    );
    play.lua("combat.attack(world.orc, player) combat.damage(world.orc, 10)");
    assert_eq!(
        play.lua("state.blows, world.orc.health, combat.enemies(player), combat.enemies('orc')"),
        "1  4990  { world.orc }  { player }"
    );
    has(&play.lua("combat.heal(world.orc, 99)"), "\n10");
    play.lua("combat.retreat(world.orc, player, 2) combat.retreat(world.orc, player, 3)");
    assert_eq!(play.int("combat.distance(player, world.orc)"), 6);
    has(&play.lua("combat.attack(player, world.orc)"), "false  Out of range");
    play.lua("combat.ready(world.orc, world.bow) combat.approach(player, world.orc, 99)");
    assert_eq!(play.lua("world.orc.weapon, player.position, game.turn()"), "world.bow  6  0");
}

#[test]
fn a_table_taken_from_a_field_keeps_its_contents_when_the_field_changes() {
    let mut play = Play::new(&format!("{QUIET}data = {{ a = [1], b = [2, 3] }}"), "");
    play.lua("local d = world.cup.data d.a, d.b = d.b, d.a");
    assert_eq!(play.lua("world.cup.data"), "{ a = { 2, 3 }, b = { 1 } }");
    play.lua("local way = world.yard.exits.north world.yard.exits.north = nil state.way = way");
    play.lua("local old = world.cup.data world.cup.data = {} state.count = #old.a world.yard.exits.up = state.way");
    assert_eq!(play.lua("state.count, world.yard.exits.up.to"), "2  world.keep");
    assert_eq!(play.fault("/lua roll(2, 6)").code(), "wrong-type");
}
