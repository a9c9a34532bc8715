//! The Lua API for stories: events, commands, timers, questions and created things.

use varn_engine::Ending;

use crate::scripting::{QUIET, with_orc};
use crate::support::{Play, SCRIPT, has, lacks};

#[test]
fn actions_raise_their_events_whoever_does_them() {
    let lua = "for _, name in ipairs { 'before_ready', 'after_ready', 'after_get' } do
        on(name, function(e) say(name .. ' ' .. e.actor.id .. ' ' .. e.item.id) end) end";
    let mut play = with_orc("rearm_code = 'strongest'", lua);
    has(
        &play.send("get cup"),
        "after_get player cup\nbefore_ready orc bow\nThe orc readies the bow.\nafter_ready orc bow",
    );
    has(&play.lua("game.act(world.orc, 'ready', { item = 'club' })"), "after_ready orc club");
}

#[test]
fn a_handler_can_cancel_an_action_or_stand_in_for_it() {
    let mut play = Play::new(
        QUIET,
        "on('before_get', function() say 'One.' return state.verdict end) on('before_get', function() say 'Two.' end)",
    );
    play.lua("state.verdict = false");
    assert_eq!((play.send("get cup").as_str(), play.game.turn()), ("One.", 0));
    play.lua("state.verdict = 'done'");
    assert_eq!((play.send("get cup").as_str(), play.game.turn()), ("One.", 1));
    play.lua("state.verdict = nil");
    assert_eq!(play.send("get cup"), "One.\nTwo.\nYou take the cup.");
}

#[test]
fn story_events_come_in_order() {
    let lua = "for _, name in ipairs { 'start', 'leave', 'enter', 'sight', 'turn', 'before_go', 'after_go', 'after_say' } do
        on(name, function() state.log = (state.log or '') .. ' ' .. name end) end";
    let mut play = Play::new(QUIET, lua);
    play.send("n. say hello");
    assert_eq!(
        play.lua("state.log"),
        " start sight sight enter before_go leave sight enter after_go turn after_say turn"
    );
}

#[test]
fn death_can_be_averted_and_endings_are_events() {
    let mut play = with_orc("", "
        on('before_death', 'orc', function(e) if not state.risen then state.risen = true return false end end)
        on('death', 'orc', function(e) game.win('Slain by ' .. e.attacker.id .. '.') end)
        on('ending', function(e) say(e.won and 'Hurrah.' or 'Alas.') end)");
    play.lua("combat.damage('orc', 9999, player)");
    assert_eq!(play.int("world.orc.health"), 1);
    has(
        &play.lua("combat.damage('orc', 1, player)"),
        "The orc is dead.\nSlain by player.\nHurrah.\n*** You have won",
    );
    assert_eq!(play.game.ending(), Some(Ending::Won));
    has(&play.send("north"), "game is over");
    has(&play.send("restart"), "Yard");
    assert_eq!(
        (play.game.ending(), play.lua("state.risen, world.orc.health")),
        (None, "nil  5000".into())
    );
    has(&play.lua("game.lose()"), "Alas.");
}

#[test]
fn text_can_depend_on_state_and_stock_messages_can_be_replaced() {
    let toml =
        format!("{QUIET}[messages]\ntook = '{{Actor}} {{actor:pocket/pockets}} {{an item}}.'");
    let mut play = Play::new(
        &toml,
        "message('waited', '')
        on('describe', 'yard', function(e) return state.wet and 'Wet.' or 'Dry.' end)
        on('describe', 'yard', function(e) return e.text .. ' Still.' end)",
    );
    has(&play.opening, "Dry. Still.");
    play.lua("state.wet = true");
    has(&play.send("look"), "Wet. Still.");
    assert_eq!(play.send("get cup. wait"), "You pocket a cup.");
}

#[test]
fn commands_take_objects_and_a_turn() {
    let mut play = Play::new(QUIET, "
        command('tie|knot {held} to {thing}', { help = 'Make fast.' }, function(a, b) say(a.id .. '+' .. b.id) end)
        command('count {number} {text}', { free = true }, function(n, words) say(words:rep(n)) end)
        command('sulk', function() return false end)
        item 'rope' { location = player }");
    assert_eq!(play.send("knot the rope to cup"), "rope+cup");
    has(&play.send("tie cup to rope"), "do not have");
    assert_eq!(
        (play.send("count 2 Ho!").as_str(), play.send("sulk").as_str(), play.game.turn()),
        ("Ho!Ho!", "", 1)
    );
    has(&play.send("help"), "Make fast.");
}

#[test]
fn timers_carry_a_value_and_can_be_cancelled() {
    let mut play = Play::new(
        QUIET,
        "on('ring', function(e) say(e.value.word) end) on('crack', 'cup', function(e) say 'Crack.' end)",
    );
    play.lua("after(2, 'ring', { word = 'Two.' }) after(1, 'ring', { word = 'One.' }) after(1, 'crack', world.cup) after(1, 'crack', world.keep)");
    assert_eq!(play.send("z"), "You wait.\nOne.\nCrack.");
    play.lua("after(1, 'crack', world.cup) game.cancel('crack')");
    assert_eq!(play.send("z. z"), "You wait.\nTwo.\nYou wait.");
    has(&play.lua("after(1, 'rang')"), "did you mean `ring`?");
    assert_eq!(play.fault("/lua say('health', 3)").code(), "wrong-type");
}

#[test]
fn a_question_waits_for_its_answer_through_a_save_and_a_reload() {
    let mut play = Play::new(
        QUIET,
        "command('order', function() ask('Which?', 'chosen', { 'Red wine', 'White wine' }) end)
        command('sign', function() ask('Name?', 'chosen') end)
        on('chosen', function(e) say(e.answer .. ' ' .. tostring(e.choice)) end)",
    );
    assert_eq!(play.send("order. north"), "Which?\n  1. Red wine\n  2. White wine");
    has(&play.send("wine"), "from 1 to 2");
    has(&play.send("save. restore"), "Saved");
    has(&play.send("restore"), "Which?");
    play.edit(SCRIPT, "' '", "'/'");
    assert_eq!(play.send("white"), "White wine/2");
    play.send("sign");
    assert_eq!(
        (play.send("Ann, of the north").as_str(), play.game.turn()),
        ("Ann, of the north/nil", 2)
    );
}

#[test]
fn created_things_follow_their_template_and_have_their_own_gear() {
    let mut play = with_orc("", "on('wounded', 'orc', function(e) state.hurt = e.victim end)");
    play.lua("state.twin = game.create('orc', 'keep') combat.damage(state.twin, 5)");
    assert_eq!(
        play.lua(
            "state.hurt == state.twin, state.twin.health, world.orc.health, #state.twin.contents"
        ),
        "true  4995  5000  2"
    );
    assert_eq!(
        play.lua(
            "state.twin.weapon == world.club, state.twin.weapon.original, world.club.location"
        ),
        "false  world.club  world.orc"
    );
    play.edit("adventure.toml", "damage = \"1d4\"", "damage = \"3d4\"");
    play.send("save. restore");
    assert_eq!(play.lua("state.twin.weapon.damage, state.twin.room"), "3d4  world.keep");
    play.lua("game.remove(state.twin)");
    assert_eq!(play.lua("world.keep.contents"), "{}");
}

#[test]
fn several_wielders_of_one_weapon_each_get_their_own() {
    let mut play = with_orc("[monster.kin]\nlike = 'orc'\nlocation = 'keep'", "");
    play.lua("world.kin.weapon.damage = '9d9'");
    assert_eq!(
        play.lua("world.orc.weapon.damage, world.kin.weapon.name, world.kin.weapon.original"),
        "1d4  club  world.club"
    );
}

#[test]
fn scripts_and_narration_never_disturb_a_fight() {
    let health = |toml: &str, lua: &str| {
        let mut play = with_orc(toml, lua);
        play.send(&"attack. ".repeat(20));
        play.lua("player.health, world.orc.health")
    };
    let noisy = health(
        "[messages]\nmiss = ['Whiff.', 'Swish.']",
        "on('turn', function() say(roll '3d6' + math.random(9)) end)",
    );
    assert_eq!(noisy, health("", ""));
    assert_ne!(noisy, "5000  5000");
}

#[test]
fn control_characters_never_reach_a_reply() {
    let mut play = Play::new("[room.yard]\nname = \"A\\u001B[2JB\\u009B\"", "");
    assert_eq!(play.send("look"), "A?[2JB¿");
    assert_eq!(play.lua("say '\\27]0;x\\7'"), "?]0;x?");
    assert_eq!(play.fault("/lua error '\\27[2J'").message(), "?[2J");
}

#[test]
fn an_adventure_can_script_the_power_spell() {
    let toml = format!("[player]\nspells.power = 100\n{QUIET}");
    let cast = Play::new(&toml, "on('power', 'yard', function() say 'Frogs.' end)").send("power");
    has(&cast, "Frogs.");
    lacks(&cast, "hums");
}

#[test]
fn a_trace_names_monsters_even_in_the_dark() {
    let mut play = with_orc("", "");
    play.lua("world.yard.dark = true");
    play.send("/trace");
    has(&play.send("wait"), "orc courage: rolled");
}

#[test]
fn of_two_copies_the_one_that_is_not_used_up_is_meant() {
    let mut play = Play::new("[room.yard]\n[item.tonic]\ndrinkable = true", "");
    play.lua("game.create('tonic', player) game.create('tonic', player)");
    assert_eq!(play.send("drink tonic. drink tonic").matches("the last of").count(), 2);
}

#[test]
fn a_bare_request_names_the_holder_to_its_handlers() {
    let ida = "[monster.ida]\nlocation = 'yard'\nfriendliness = 'friend'\nhardiness = 5\nagility = 5\n[item.rope]\nlocation = 'ida'";
    let mut play = Play::new(
        &format!("{QUIET}{ida}"),
        "on('before_request', 'ida', function() say 'No.' return false end)",
    );
    assert_eq!(play.send("request rope"), "No.");
}

#[test]
fn what_the_player_starts_with_is_not_introduced_when_dropped() {
    let mut play =
        Play::new("[room.yard]\n[item.hat]\nlocation = 'player'\ndescription = 'Felt.'", "");
    assert_eq!(play.send("drop hat"), "You drop the hat.");
}
