//! Branching dialogue in `varn.talk`.

use varn_engine::check;

use super::format_2::{
    assert_explorer_wins, assert_mistakes, problems, told_after_restoring, town, win_rate,
};
use crate::support::{SCRIPT, describe, files, has, lacks};

const TOLL: &str = r#"talk.with("ida", { dialogue = {
  start = { says = "Halt.", again = "Well?", choices = {
    { text = "Why?", reply = "Orders.", once = true },
    { text = "Who rules here?", to = "duke" },
    { text = "The duke sent me.", after = "duke", to = "pass" },
    { text = "Have a coin.", when = function() return player.gold > 49 end, reply = "Ta.",
      run = function(who) player.gold, who.gold = player.gold - 1, 1 end },
  } },
  duke = { says = "The duke.", to = "start" },
  pass = { says = "Go on, then." },
} })"#;

/// The choices at the end of a reply.
fn choices(reply: &str) -> Vec<&str> {
    let numbered = reply.lines().filter(|line| line.starts_with("  "));
    numbered.filter_map(|line| Some(line.split_once(". ")?.1)).collect()
}

#[test]
fn choices_lead_from_node_to_node_and_open_and_close() {
    let mut play = town(TOLL);
    assert_eq!(problems(TOLL), "");
    let opening = play.send("talk to ida");
    assert!(opening.starts_with("Halt.\nWhat do you say?\n  1. Why?"), "{opening}");
    assert_eq!(choices(&opening), ["Why?", "Who rules here?", "Have a coin.", "Nothing more"]);
    let stayed = play.send("1");
    assert!(stayed.starts_with("Orders.\nWhat do you say?"), "{stayed}");
    assert_eq!(choices(&stayed), ["Who rules here?", "Have a coin.", "Nothing more"]);
    assert_eq!(choices(&play.send("coin")), ["Who rules here?", "Nothing more"]);
    assert!(play.lua("player.gold, world.ida.gold").starts_with("49  1\n"));
    assert!(play.lua("talk.visited('ida', 'duke')").starts_with("false"));
    let back = play.send("1");
    assert!(back.starts_with("The duke.\nWell?\n"), "{back}");
    assert!(play.lua("talk.visited('ida', 'duke')").starts_with("true"));
    assert_eq!(play.send("2"), "Go on, then.");
    assert_eq!(play.game.turn(), 1);
    has(&play.send("north"), "Lane");
}

#[test]
fn the_player_can_leave_unless_the_node_forbids_it() {
    let mut play = town(TOLL);
    play.send("talk to ida");
    assert_eq!(play.send("nothing"), "");
    has(&play.send("talk to ida"), "Well?");
    let mut play = town(&TOLL.replace("again =", "can_leave = false, again ="));
    assert_eq!(choices(&play.send("talk to ida")), ["Why?", "Who rules here?", "Have a coin."]);
}

#[test]
fn a_node_goes_on_by_itself_once_its_choices_are_spent() {
    let mut play = town(
        "talk.with('ida', { dialogue = {
           start = { choices = { { text = 'a', once = true }, { text = 'b', once = true } },
                     to = function() return state.is_rich and 'rich' or 'poor' end },
           rich = { says = 'Sir.', scripted = true }, poor = { says = 'Shoo.', scripted = true },
         } })",
    );
    play.send("talk to ida");
    play.send("1");
    assert_eq!(play.send("1"), "Shoo.");
    play.lua("state.is_rich = true");
    assert_eq!(play.send("talk to ida"), "Sir.");
}

#[test]
fn topics_and_nodes_lead_to_each_other() {
    let lua = "talk.with('ida', { menu = true, greeting = 'Hello.',
        topics = { { about = 'eels', reply = 'Slippery.' }, { about = 'work', to = 'job' } },
        dialogue = {
          start = { choices = { { text = 'A question.', to = 'topics' } } },
          job = { says = 'Want some?', choices = { { text = 'Yes.', reply = 'Good.', to = 'end' } } },
        } })";
    assert_eq!(problems(lua), "");
    let mut play = town(lua);
    has(&play.send("talk to ida"), "Hello.");
    assert_eq!(choices(&play.send("1")), ["eels", "work", "Nothing more"]);
    assert_eq!(choices(&play.send("work")), ["Yes.", "Nothing more"]);
    assert_eq!(play.send("yes"), "Good.");
    has(&play.send("ask ida about work"), "Want some?");
    play.send("2");
    play.send("talk to ida");
    assert_eq!(play.send("2"), "You could ask about: eels, work.");
}

const PARLEY: &str = "talk.with('bob', { dialogue = {
    plea = { scripted = true, says = 'Mercy!', choices = { { text = 'Granted.', reply = 'Bless you.', to = 'end' } } },
} })\n";

#[test]
fn a_script_starts_a_dialogue_in_place_of_one_or_after_it() {
    let handing_over =
        TOLL.replace("once = true", "run = function() talk.start('bob', 'plea') end");
    let mut play = town(&format!("{PARLEY}{handing_over}"));
    play.send("talk to ida");
    assert_eq!(choices(&play.send("why")), ["Granted.", "Nothing more"]);
    assert_eq!(play.send("1"), "Bless you.");

    let mut play =
        town(&format!("{PARLEY}{TOLL} on('turn', function() talk.start('bob', 'plea') end)"));
    lacks(&play.send("talk to ida"), "Mercy!");
    has(&play.send("nothing"), "Mercy!");
    assert_eq!(play.send("1"), "Bless you.");
}

#[test]
fn a_speaker_waits_for_the_answer_but_breaks_off_if_angered_or_gone() {
    let mut play = town(&format!("{TOLL} patrol.route('ida', {{ 'square', 'yard' }})"));
    play.send("talk to ida");
    has(&play.send("1"), "Orders.");
    play.send("nothing");
    assert_eq!(super::watch(&mut play, "world.ida.room", 2), "lane yard");
    let lua = "talk.with('ida', { menu = true, topics = { { about = 'eels', reply = '' } } })
               patrol.route('ida', { 'square', 'yard' })";
    let mut play = town(lua);
    for line in ["talk to ida", "nothing", "talk to ida", "nothing"] {
        play.send(line);
    }
    assert_eq!(play.lua("world.ida.room"), "world.square");

    let mut play =
        town(&TOLL.replace("once = true", "run = function(who) who.friendliness = 'enemy' end"));
    play.send("talk to ida");
    lacks(&play.send("1"), "What do you say?");

    let mut play = town(&format!("{TOLL} on('turn', function() game.remove 'ida' end)"));
    play.send("talk to ida");
    assert_eq!(play.send("1"), "The conversation is over.");
}

#[test]
fn speech_has_markup_but_what_a_function_returns_is_plain() {
    let mut play = town(
        "talk.with('ida', { greeting = '{Who} says *{cycle: hi|ho}*.', unknown = function() return state.typed end })",
    );
    assert_eq!(
        [play.send("talk to ida"), play.send("talk to ida")],
        ["Ida says hi.", "Ida says ho."]
    );
    play.lua("state.typed = '*{player.gold}*'");
    assert_eq!(play.send("ask ida about eels"), "*{player.gold}*");
}

#[test]
fn a_dialogue_comes_through_undo_a_save_and_an_edit() {
    let told =
        told_after_restoring(TOLL, &["talk to ida", "why", "rules"], &["sent", "talk to ida"]);
    has(&told, "Go on, then.");
    lacks(&told, "Why?");

    let mut play = town(TOLL);
    for line in ["talk to ida", "why", "undo"] {
        play.send(line);
    }
    has(&play.send("talk to ida"), "Halt.\nWhat do you say?\n  1. Why?");
    play.edit(SCRIPT, "choices = {", "choices = { { text = 'Eels?' },");
    has(&play.send("1"), "Orders.");
    play.edit(SCRIPT, "Eels?", "Fish?");
    assert_eq!(choices(&play.send("1"))[0], "Fish?");
    play.edit(SCRIPT, "talk.with(\"ida\"", "talk.with(\"bob\"");
    assert_eq!(play.send("1"), "The conversation is over.");
    has(&play.send("north"), "Lane");
}

#[test]
fn the_explorer_talks_its_way_to_a_win() {
    assert_explorer_wins(
        "local nodes = { start = { to = 'step1' }, step6 = { run = function() game.win() end } }
         for step = 1, 5 do
           nodes['step' .. step] = { choices = { { text = 'Eh?' }, { text = 'Go on.', to = 'step' .. step + 1 } } }
         end
         talk.with('ida', { dialogue = nodes })",
    );
}

#[test]
fn the_simulator_gets_out_of_a_dialogue_that_goes_round() {
    let lua = "talk.with('rat', { dialogue = { start = { can_leave = false, choices = {
          { text = 'Pardon?', to = 'start' }, { text = 'Die!', run = function() state.is_told = true end },
        } } } })
        on('enter', 'pit', function() talk.start 'rat' end)
        on('before_attack', function() if not state.is_told then game.lose() end end)";
    assert_eq!(win_rate(lua), 1.0);
    assert_eq!(win_rate(&lua.replace("is_told = true", "is_told = false")), 0.0);
}

#[test]
fn mistakes_are_found_at_load_with_a_repair() {
    let cases = [
        ("start = { to = 'dukke' }, duke = {}", "no node is called `dukke`; did you mean `duke`?"),
        ("start = { choices = { { text = 'a', to = 'ned' } } }", "did you mean `end`?"),
        ("start = { choices = { { text = 'a', after = 'strat' } } }", "did you mean `start`?"),
        ("start = {}, lost = { to = 'start' }", "nothing leads to the node `lost`"),
        ("begin = {}", "call the first node `start`"),
        ("start = { to = 'b' }, b = { to = 'start' }", "leads back to itself"),
        ("start = { choices = { 'Why?' } }", "write each choice as"),
        ("start = { choices = { { text = 'a' }, { text = 'a' } } }", "is there twice"),
        ("start = { say = 'x' }", "has no option `say`"),
        ("{ says = 'x' }", "each node needs a name"),
        ("topics = {}", "no node can have that name"),
    ]
    .map(|(nodes, message)| (format!("talk.with('ida', {{ dialogue = {{ {nodes} }} }})"), message));
    assert_mistakes(&cases.each_ref().map(|(lua, message)| (lua.as_str(), *message)));
    assert_mistakes(&[(
        "talk.with('ida', { topics = { { about = 'a', to = 'b' } } })",
        "no `dialogue`",
    )]);
    has(town(TOLL).fault("/lua talk.start('ida', 'duk')").message(), "did you mean `duke`?");
    let old = files(super::TOWN, &super::script("talk.with('ida', { dialogue = { start = {} } })"));
    has(&describe(&check(&old).diagnostics), "needs format 2");
}
