//! A simulated fight and the same fight typed into a game agree blow for blow.

use varn_engine::sim::{Encounter, Verdict};
use varn_engine::{Ending, Style};

use super::{combatant, fight, options, pit};
use crate::support::Play;

const SEEDS: u64 = 12;

/// Every sort of opening roll, a companion, a group, ammunition, fleeing and walls.
const MELEE: &str = "
start = 'gate'
open_space = true
[player]
hardiness = 30
weapon = 'bow'
[room.gate]
exits = { north = { to = 'pit', arrive = 'random' } }
[room.pit]
length = 40
exits = { south = 'gate' }
walls = [{ from = 0, to = 9 }]
[weapon.bow]
type = 'bow'
damage = '1d8'
max_ammo_count = 6
ammo_refill_code = 'random'
[weapon.sword]
type = 'sword'
damage = '2d4'
location = 'player'
[weapon.sling]
like = 'bow'
ammo_refill_code = 'none'
[monster.hound]
location = 'gate'
friendliness = 'friend'
hardiness = 8
agility = 14
[monster.slinger]
location = 'pit'
position = 'random'
hardiness = 10
agility = 14
weapon = 'sling'
parry_code = 'random'
[monster.rat]
location = 'pit'
count = 3
hardiness = 4
agility = 12
courage = 95
[monster.hermit]
location = 'pit'
friendliness = 50
hardiness = 6
agility = 10
[monster.ghost]
hardiness = 3
agility = 10
";

const SCRIPTS: &str = "
state.blows = { count = 0 }
on('refill', function(e) e.item.ammo_count = roll '1d4' end)
on('start', function() state.fog = roll '1d20' end)
on('odds', function(e) e.modifiers.fog = -state.fog - state.blows.count end)
on('hit', function() state.blows.count = state.blows.count + 1 end)
on('fight_start', function() after(2, 'haunt') end)
on('haunt', function() game.create('ghost', world.pit) end)
";

fn is_about_a_blow(line: &&str) -> bool {
    [" hit", " miss", " fumble", " dead", " flee", "glances"].iter().any(|word| line.contains(word))
}

/// Types each simulated fight into a game, and adds up what the games' own scripts saw.
fn replay(combat: &str, scripts: &str, policy: &str) {
    let tables = format!("combat = '{combat}'\n{MELEE}");
    let encounter = pit(&tables, scripts, &[]);
    let counter = "state.struck, state.damage = 0, 0
        local function count(e) state.struck = state.struck + 1; state.damage = state.damage + e.damage end
        on('hit', count) on('miss', count)";
    let mut wins = 0;
    let mut blows = 0;
    let mut damage = 0;
    let mut health = 0;
    for seed in 0..SEEDS {
        let told = encounter.narrate(policy, seed).unwrap();
        let mut play = Play::seeded(&tables, &format!("{scripts}\n{counter}"), seed);
        let typed = ["north"].into_iter().chain(told.commands.iter().map(String::as_str));
        let played: Vec<String> = typed.map(|command| play.send(command)).collect();
        let played = played.join("\n");
        let lines = told.lines.iter().filter(|line| line.style != Style::Emphasis);
        let simulated: Vec<&str> =
            lines.map(|line| line.text.as_str()).filter(is_about_a_blow).collect();
        assert_eq!(
            simulated,
            played.lines().filter(is_about_a_blow).collect::<Vec<_>>(),
            "seed {seed}"
        );
        let verdict = match (play.game.ending(), play.int("#combat.enemies(player)")) {
            (Some(Ending::Lost), _) => Verdict::Loss,
            (_, 0) => Verdict::Win,
            _ => Verdict::Stalemate,
        };
        assert_eq!(told.verdict.unwrap(), verdict, "seed {seed}");
        wins += u64::from(verdict == Verdict::Win);
        blows += play.int("state.struck") as u64;
        damage += play.int("state.damage") as u64;
        health += play.int("player.health") as u64;
    }
    // Counting builds no text and reuses one world, so it is held to the same games.
    let mut options = options(SEEDS);
    options.policy = policy.into();
    let summary = encounter.simulate(&options).unwrap();
    let dealt: u64 = summary.combatants.iter().map(|who| who.blows.damage).sum();
    let counted =
        (summary.wins, summary.attacks(), dealt, combatant(&summary, "player").health_left);
    assert_eq!(counted, (wins, blows, damage, health));
    assert!(blows > 10 * SEEDS);
}

#[test]
fn under_classic() {
    replay("classic", SCRIPTS, "default");
}

#[test]
fn under_enhanced() {
    replay("enhanced", SCRIPTS, "default");
}

#[test]
fn under_tactical() {
    replay("tactical", SCRIPTS, "default");
}

#[test]
fn with_no_scripts() {
    replay("enhanced", "", "default");
}

/// The simulator reuses the answer of a handler that reads only its event. The others look alike.
#[test]
fn with_answers_that_may_or_may_not_be_reused() {
    let handlers = [
        "on('odds', function(e) e.modifiers.fog = -3 * e.distance end)",
        "on('odds', function(e) e.modifiers.pain = -5 * (e.attacker.hardiness - e.attacker.health) end)",
        "local hits = 0 on('hit', function() hits = hits + 1 end)
         on('odds', function(e) e.modifiers.tired = -10 * hits end)",
        "local t = { n = 1 } on('miss', function() t.n = t.n + 1 end)
         on('damage', function(e) e.multipliers.rage = t.n end)",
    ];
    handlers.into_iter().for_each(|scripts| replay("enhanced", scripts, "default"));
}

#[test]
fn under_every_other_policy() {
    for policy in ["charge", "kite", "hold", "wall"] {
        ["enhanced", "tactical"].into_iter().for_each(|combat| replay(combat, "", policy));
    }
}

#[test]
fn the_fight_at_hand_goes_on_from_the_present_and_leaves_the_game_alone() {
    let doom = "on('turn', function() if state.doom and state.doom.is_near then player.health = 0 end end)";
    let start = || Play::new(super::DUEL, doom);
    let mut play = start();
    let mut untouched = start();
    let fresh = fight(&Encounter::at_hand(&play.game).unwrap(), 100);
    assert!(fresh.wins > 20 && fresh.losses > 20);
    for command in ["approach orc", "attack", "attack"] {
        assert_eq!(play.send(command), untouched.send(command));
    }

    let mut play = start();
    play.lua("world.orc.health = 1; player.hardiness = 900");
    let nearly_won = fight(&Encounter::at_hand(&play.game).unwrap(), 100);
    assert_eq!((nearly_won.wins, combatant(&nearly_won, "player").blows.hits <= 100), (100, true));
    play.lua("state.doom = { is_near = true }");
    assert_eq!(fight(&Encounter::at_hand(&play.game).unwrap(), 600).losses, 600);
    play.lua("world.orc.health = 0");
    assert!(Encounter::at_hand(&play.game).is_none());
}
