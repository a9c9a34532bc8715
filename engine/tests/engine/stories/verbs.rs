//! The verbs that format 2 adds.

use super::{check, play};
use crate::support::{has, lacks};

const YARD: &str = r#"
    room.yard = { description = "Mud.", exits.north = "barn" }
    room.barn = { name = "Old Barn", description = "Hay.", exits = { south = "yard", up = "loft" } }
    room.loft = { description = "Dust.", exits.down = "barn" }
    item.rope.location = "yard"
    item.knife.location = "player"
    monster.guard = { location = "yard", hardiness = 9, agility = 9, friendliness = "friend" }
    monster.hermit = { location = "yard", hardiness = 9, agility = 9, friendliness = "neutral" }
"#;

/// Each line of the reference's table of actions gives a command, which must raise that action's event.
#[test]
fn every_story_verb_is_an_action_with_events_and_a_reply() {
    let pages = varn_engine::reference::pages();
    let page = &pages.iter().find(|page| page.0 == "commands.md").unwrap().1;
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| `search`"))
        .take_while(|line| line.starts_with('|'));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect())
        .collect();
    assert!(rows.len() > 70);
    let handlers = rows.iter().map(|row| format!("for _, when in ipairs {{ 'before_', 'after_' }} do on(when .. '{0}', function() print(when .. '{0}') end) end\n", row[1]));
    let mut game = play(YARD, &handlers.collect::<String>());
    game.send("get rope");
    for row in rows {
        let first = if row[1] == "steal" { "hermit" } else { "rope" };
        let command = row[2]
            .replacen("something", first, 1)
            .replace("something", "knife")
            .replace("someone", "hermit")
            .replace("words", "mud");
        let reply = game.send(&command);
        let [before, after] = ["before_", "after_"].map(|when| format!("{when}{}", row[1]));
        assert!(
            reply.starts_with(&before) && reply.contains(&after) && reply.lines().count() == 3,
            "> {command}\n{reply}"
        );
        lacks(&reply, "{");
        game.send("get rope");
    }
}

#[test]
fn phrasings_reach_their_action_with_its_arguments() {
    let lua = r#"on("before_any", function(e)
      say(("%s %s %s"):format(e.action, e.item and e.item.id or "-", e.target and e.target.id or "-"))
      return false
    end)"#;
    let mut game =
        play(&YARD.replace(r#"rope.location = "yard""#, r#"rope.location = "player""#), lua);
    for (line, meant) in [
        ("turn on rope", "switch_on - rope"),
        ("turn the rope on", "switch_on - rope"),
        ("turn rope", "turn - rope"),
        ("cut rope with knife", "cut knife rope"),
        ("cut rope using knife", "cut knife rope"),
        ("get out", "exit - -"),
        ("get into rope", "enter - rope"),
        ("get off rope", "exit - rope"),
        ("get up", "stand - -"),
        ("knock on rope", "knock - rope"),
        ("pour knife into rope", "pour knife rope"),
        ("tie rope to knife", "tie rope knife"),
        ("tie knife with rope", "tie rope knife"),
        ("show guard the rope", "show rope guard"),
        ("throw knife at hermit", "throw knife hermit"),
        ("look up mud in rope", "consult - rope"),
        ("ask hermit about the war", "ask - hermit"),
        ("talk", "talk - hermit"),
        ("hermit, hello", "talk - hermit"),
        ("hermit, tell me about mud", "ask - hermit"),
        ("sit on the floor", "sit - -"),
        ("listen to the mud", "listen - -"),
        ("hang rope on knife", "put rope knife"),
        ("set rope to 5", "set - rope"),
        ("pry rope open with knife", "pry knife rope"),
        ("dig a hole", "dig - -"),
        ("att rope", "attack - rope"),
        ("exa rope", "examine - rope"),
        ("look out of rope", "examine - rope"),
    ] {
        assert_eq!(game.send(line), meant, "{line}");
    }
}

#[test]
fn help_offers_only_what_the_adventure_has() {
    let help = play("room.hall = {}", "").send("help");
    ["ATTACK", "BLAST", "ADVANCE", "JOURNAL", "SCORE", "WEAR", "PARRY"]
        .iter()
        .for_each(|word| lacks(&help, word));
    let toml = "combat = 'tactical'\nplayer.spells.heal = 9\nroom.hall.points = 1\nquest.a = {}\nmonster.orc = { hardiness = 1, agility = 1 }";
    let help = play(toml, "").send("help");
    ["ATTACK", "BLAST", "ADVANCE", "JOURNAL", "SCORE", "OOPS"]
        .iter()
        .for_each(|word| has(&help, word));
}

#[test]
fn touching_needs_reach_and_light_and_listening_neither() {
    check(
        r#"
        room.hall = { exits.down = "pit", length = 20 }
        room.pit.dark = true
        item.gong = { location = "hall", position = 9 }
        item.stone.location = "player"
        monster.orc = { location = "hall", position = 20, hardiness = 9, agility = 9, fights = false, pursues = false, courage = 200, travel_code = "none" }
        "#,
        "",
        "
        > push gong
        The gong is 9 varns away. With enemies here, APPROACH first.
        > listen to gong
        No sound of note comes from the gong.
        > talk to orc
        The orc is in no mood to talk.
        > flee
        ...
        > rub stone
        You give the stone a rub, to no great effect.
        > count stone
        It is too dark for that.
        > listen
        You listen, and hear nothing out of place.
        ",
    );
}

#[test]
fn locks_lock_and_unlock() {
    check(
        r#"
        room.hall = {}
        item.chest = { location = "hall", container = "in", key = "key" }
        item.key.location = "player"
        item.nail.location = "player"
        "#,
        "",
        "
        > unlock chest with nail
        The nail does not unlock the chest.
        > unlock chest
        You unlock the chest with the key.
        > unlock chest
        The chest is not locked.
        > open chest
        You open the chest.
        > lock chest with nail
        You have nothing that locks the chest.
        > lock chest
        You close the chest.
        You lock the chest with the key.
        > /lua world.chest.locked
        true
        ",
    );
}

#[test]
fn things_are_searched_emptied_and_thrown() {
    check(
        r#"
        room.hall = {}
        item.rug = { location = "hall", container = "under" }
        item.ring = { location = "rug", hidden = true }
        item.sack = { location = "player", container = "in" }
        item.pea.location = "sack"
        item.nut.location = "sack"
        item.well = { location = "hall", container = "in", fixed = true, position = 9 }
        item.post = { location = "hall", position = 2 }
        "#,
        "",
        "
        > search rug
        You have found a ring.
        Under the rug you see a ring.
        > search post
        You search the post, and find nothing more.
        > empty sack
        You empty the sack.
        You drop the pea.
        You drop the nut.
        > empty sack
        There is nothing in the sack to tip out.
        > get pea and nut
        ...
        > throw nut into well
        You put the nut in the well.
        > throw pea at post
        You throw the pea at the post, to no effect. The pea falls to the ground.
        > /lua world.pea.position, player.position
        2  9
        ",
    );
}

#[test]
fn a_kick_is_an_attack_and_costs_what_one_does() {
    check(
        r#"
        combat = "tactical"
        player = { position = 10, perception = 100 }
        room.hall = {}
        monster.orc = { location = "hall", position = 11, hardiness = 99, agility = 9, fights = false, courage = 200 }
        "#,
        r#"on("before_attack", function(e) state.unarmed = e.weapon == nil end)"#,
        "
        > kick orc
        ...
        > /lua state.unarmed, player.ap
        true  4.0
        ",
    );
}

#[test]
fn oops_replaces_the_word_that_was_not_known() {
    check(
        YARD,
        "",
        r#"
        > oops rope
        There is no word to correct. After a slip, type OOPS and the right word.
        > get hope
        You see no "hope" here.
        > oops rope
        You take the rope.
        > dorp rope then wait
        I do not know the verb "dorp". Did you mean "drop"?
        > oops drop
        You drop the rope.
        You wait.
        "#,
    );
}

#[test]
fn go_to_walks_through_known_rooms_a_turn_at_a_time() {
    check(
        YARD,
        "",
        r#"
        > go to loft
        You do not know the way to "loft".
        > n. climb
        ...
        > exits
        Exits: down (Old Barn).
        > go to yard
        ...
        > /lua player.room.id, game.turn()
        yard  4
        > undo
        ...
        > /lua player.room.id
        barn
        > go back
        ...
        > /lua player.room.id
        loft
        > look down
        That way lies Old Barn.
        > verbose
        ...
        > d
        The guard follows you.
        Old Barn
        Hay.
        ...
        > brief
        ...
        > u
        The guard follows you.
        Loft
        Here, you see a guard.
        Exits: down.
        "#,
    );
}

#[test]
fn a_friend_takes_orders() {
    check(
        YARD,
        "",
        "
        > hermit, go north
        The hermit does not take orders from you.
        > guard, get rope. guard, give rope to me
        The guard takes the rope.
        The guard gives the rope to you.
        > guard, attack hermit
        The guard will not do that.
        > guard, go west
        The guard cannot do that just now.
        > guard, frobnicate
        The guard does not see what you mean.
        > tell guard to wait here
        The guard will wait here.
        > n
        Old Barn
        ...
        > s. guard, follow me. guard, n
        ...
        > /lua world.guard.room.id
        barn
        ",
    );
}

#[test]
fn an_exit_wins_over_a_newer_verb_of_its_name() {
    check(
        r#"
        room.bank.exits = { swim = "isle" }
        room.isle.exits = { back = "bank", left = "bank" }
        "#,
        "",
        "
        > swim
        Isle
        ...
        > left
        Bank
        ...
        ",
    );
}

#[test]
fn scenery_leads_the_way_that_the_description_says() {
    super::check(
        r#"
        room.quay.description = "The inn is east and a wall west; a slipway runs down to the north."
        room.quay.exits = { north = "beach", east = "inn" }
        room.quay.scenery = { inn = "Warm.", wall = "High.", slipway = "Green." }
        room.beach = { exits.south = "quay", responses.climb = "Only sand." }
        room.inn.exits.west = "quay"
        "#,
        "",
        "
        > go down the slipway
        Beach
        Exits: south.
        > s
        ...
        > climb up wall
        Climbing the wall would get you nowhere.
        > enter inn
        Inn...
        ",
    );
}

#[test]
fn what_a_player_means_is_done() {
    super::check(
        r#"
        room.hall = {}
        item.heap = { location = "hall", fixed = true, container = "in" }
        item.ring = { location = "heap", hidden = true }
        item.lid = { location = "player", wear = "shield", armor = 1 }
        "#,
        "",
        "
        > search heap
        You have found a ring...
        > get it
        You take the ring...
        > ready lid
        You put on the lid.
        > order the heap
        The heap is not for sale.
        ",
    );
}

#[test]
fn a_weapon_picked_up_in_a_fight_comes_with_a_reminder() {
    let mut game = super::play(
        r#"
        room.hall = {}
        weapon.axe = { type = "axe", damage = "1d6", location = "hall", position = 0 }
        monster.slug = { location = "hall", hardiness = 90, agility = 1, position = 9, fights = false, courage = 200, friendliness = "enemy" }
        monster.orc = { like = "slug", location = "hall", fights = true }
        "#,
        "",
    );
    crate::support::has(&game.send("get axe"), "To fight with the axe, READY it.");
    crate::support::has(&game.send("charge slug"), "the slug, to 1 varn");
}
