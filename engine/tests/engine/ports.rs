//! The hooks that ports of Eamon's adventures need.

use crate::support::{Play, has, lacks};

#[test]
fn skipping_a_round_stops_every_monster_once_in_each_model() {
    for model in ["classic", "enhanced", "tactical"] {
        // Under `tactical`, one acts before the player and one after.
        let toml = format!("format = 2\ncombat = '{model}'\n[player]\nhardiness = 999\nperception = 50\n[room.pit]\n[monster]
            rat = {{ location = 'pit', hardiness = 9, agility = 1, courage = 200, perception = 1 }}
            bat = {{ like = 'rat', location = 'pit', perception = 100 }}");
        let lua = "state.acts, state.turns = 0, 0
            on('turn_start', function(e) if e.actor ~= player then state.acts = state.acts + 1 end end)
            on('turn', function() state.turns = state.turns + 1 end)
            command('freeze', { ap = 6 }, function() combat.skip_round() end)";
        let mut game = Play::new(&toml, lua);
        let before = game.int("state.acts");
        game.send("freeze");
        assert_eq!((game.int("state.acts"), game.int("state.turns")), (before, 1), "{model}");
        game.lua("combat.skip_round()");
        game.send("save. restore. wait");
        assert_eq!(game.int("state.acts"), before, "{model}");
        game.send("wait");
        assert_eq!(game.int("state.acts"), before + 2, "{model}");
    }
}

#[test]
fn treasure_sold_follows_the_sale_even_of_nothing() {
    let toml =
        "format = 2\n[room.pit]\nexits.up = '@exit'\n[item.cup]\nlocation = 'pit'\nvalue = 40";
    let lua = "on('treasure_sold', function(e) say(('%d sold, %s'):format(#e.items, e.gold == player.gold)) end)";
    let mut game = Play::new(toml, lua);
    has(&game.send("up"), "0 sold, true\n*** You have won");
    let told = game.send("undo. get cup. up");
    has(told.split_once("The sale brings").unwrap().1, "1 sold, true");
}

#[test]
fn words_that_name_nothing_go_to_a_script_which_may_answer() {
    let toml = "format = 2\n[room.pit]\ndescription = 'Old moss grows here.'\n[item.cup]\nlocation = 'player'";
    let lua = "on('unknown_thing', function(e)
        state.heard = e.action .. '/' .. e.text .. '/' .. e.room.id
        if e.text == 'old moss' then say 'Green.'; return false end
        if e.text == 'sky' then return 'done' end
    end)";
    let mut game = Play::new(toml, lua);
    for line in ["look at the Old Moss", "x old moss", "again"] {
        assert_eq!(game.send(line), "Green.");
        has(&game.lua("state.heard"), "examine/old moss/pit");
    }
    has(&game.send("put cup in zebra"), "You see no \"zebra\"");
    has(&game.lua("state.heard"), "put/zebra/pit");
    game.send("drop all except the yak");
    has(&game.lua("state.heard"), "drop/yak/pit");
    assert_eq!(game.game.turn(), 0);
    lacks(&game.send("touch sky"), "You see no");
    assert_eq!(game.game.turn(), 1);
    game.send("x cup");
    has(&game.lua("state.heard"), "touch/sky/pit");
}
