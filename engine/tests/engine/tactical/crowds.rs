//! The sides and the battlefield are updated one change at a time. They must be what a fresh search gives.

use std::collections::BTreeSet;

use rand::RngExt;
use rand_pcg::Pcg32;

use crate::support::Play;

const MONSTERS: usize = 16;
const SIDES: [&str; 3] = ["enemy", "friend", "neutral"];

/// After each creature's turn it compares the engine's lists with its own, then changes someone.
const SCRIPT: &str = "
local function side(who) return who == player and 'friend' or who.friendliness end
local function ids(list)
  local names = {}
  for index, who in ipairs(list) do names[index] = who.id end
  return table.concat(names, ' ')
end

on('turn_start', function(e)
  local enemies, allies = {}, {}
  for _, other in ipairs(e.room.contents) do
    if other ~= e.actor and side(other) ~= 'neutral' then
      table.insert(side(other) == side(e.actor) and allies or enemies, other)
    end
  end
  assert(ids(combat.enemies(e.actor)) == ids(enemies))
  assert(ids(combat.allies(e.actor)) == ids(allies))
end)

on('turn_end', function(e)
  local who = e.room.contents[math.random(#e.room.contents)]
  local change = who ~= player and math.random(10)
  if change == 1 then who.position = player.position end
  if change == 2 then who.friendliness = side(who) == 'enemy' and 'friend' or 'enemy' end
end)";

fn crowd(dice: &mut Pcg32) -> String {
    let monsters = (0..MONSTERS).map(|n| {
        format!(
            "monster.m{n} = {{ location = '{}', position = {}, friendliness = '{}', hardiness = 20, agility = 10, courage = 95 }}\n",
            ["hall", "den"][n % 2],
            dice.random_range(0..8),
            SIDES[n % 3],
        )
    });
    "combat = 'tactical'\nplayer.hardiness = 5000\n\
     room.hall = { length = 60, exits.north = 'den' }\n\
     room.den = { length = 60, exits.south = 'hall' }\n"
        .to_owned()
        + &String::from_iter(monsters)
}

/// From the battlefield that ends a reply: each local id, and whether a gap comes before it.
fn battlefield(reply: &str) -> Vec<(&str, bool)> {
    let lines: Vec<&str> = reply.lines().collect();
    let rows = lines.iter().rev().skip(1).take_while(|line| line.ends_with(" ]")).count();
    let shown = lines.iter().skip(lines.len().saturating_sub(rows + 1)).take(rows);
    let tags = shown.flat_map(|row| row.split_terminator(" ]"));
    tags.map(|tag| (tag.rsplit(' ').next().unwrap().trim_end_matches('>'), tag.contains('─')))
        .collect()
}

#[test]
fn a_crowd_stays_listed_numbered_and_apart_through_every_change() {
    let mut checked = 0;
    for seed in 0..8 {
        let mut dice = Pcg32::new(seed, 1);
        let mut play = Play::seeded(&crowd(&mut dice), SCRIPT, seed);
        for _ in 0..30 {
            let monster = format!("world.m{}", dice.random_range(0..MONSTERS));
            let commands = [
                format!("/lua {monster}.friendliness = '{}'", SIDES[dice.random_range(0..3)]),
                format!("/lua game.create({monster}, player.location)"),
                format!("/lua game.remove({monster})"),
            ];
            let plain = ["wait", "wait", "attack", "flee", "north", "south", "undo"];
            let all: Vec<&str> = commands.iter().map(String::as_str).chain(plain).collect();
            let reply = play.send(all[dice.random_range(0..all.len())]);

            let shown = battlefield(&reply);
            let ids: BTreeSet<&str> = shown.iter().map(|&(id, _)| id).collect();
            assert_eq!(ids.len(), shown.len(), "{reply}");
            for pair in shown.windows(2) {
                let are_allies = pair[0].0[..1] == pair[1].0[..1];
                assert!(are_allies || pair[1].1, "{reply}");
            }
            checked += shown.len();
        }
    }
    assert!(checked > 300, "{checked}");
}
