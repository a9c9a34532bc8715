//! How monsters and the planner choose weapons and places in format 2.

mod arming;
mod cornered;
mod ground;
mod results;
mod swaps;
mod sweep;

use crate::support::Play;

/// Nobody dies, runs, fumbles or runs out of arrows, and the player acts first. With power 10, finesse
/// 10 and 70 kg, backing off 2 m costs 1.4 AP.
const HALL: &str = "
rules.fumble_odds = 0
rules.critical_odds = 0
weapon.axe = { type = 'axe', damage = '1d6', weight = 0 }
weapon.bow = { type = 'bow', damage = '1d6', weight = 0, max_ammo_count = 0 }
weapon.spear = { type = 'spear', damage = '1d6', weight = 0 }
weapon.sword = { type = 'sword', damage = '1d6', weight = 0 }
weapon.maul = { type = 'club', damage = '2d6', weight = 0, hands = 2 }
item.shield = { wear = 'shield' }
monster.model = { hardiness = 5000, agility = 16, courage = 1000, power = 10, finesse = 10, perception = 1 }
player.hardiness = 5000
player.power = 10
player.finesse = 10
player.perception = 100
";

/// Keeps what each fighter did in each turn: `+axe` for readying the axe, and `axe` or `hands` for a blow.
const RECORDER: &str = "
local function note(who, what)
  local key = who.id .. ' ' .. (state.round or 0)
  state[key] = (state[key] and state[key] .. ' ' or '') .. what
end
local function name(weapon) return weapon and weapon.id:match('^%a+') or 'hands' end
on('after_ready', function(e) note(e.actor, '+' .. name(e.item)) end)
on('after_attack', function(e) note(e.actor, name(e.weapon)) end)
on('turn', function() state.round = (state.round or 0) + 1 end)
function record(id)
  local turns = {}
  for round = 0, state.round - 1 do turns[round + 1] = state[id .. ' ' .. round] or '-' end
  return table.concat(turns, '/')
end
";

/// The player and an orc, at these positions of a hall.
#[derive(Clone, Copy, Debug)]
struct Setup<'a> {
    format: u8,
    combat: &'a str,
    length: i32,
    positions: [i32; 2],
    /// Lines of the orc's table, and then any other tables.
    orc: &'a str,
    /// Lines at the top of the file.
    more: &'a str,
    lua: &'a str,
    seed: u64,
}

const ENHANCED: Setup = Setup {
    format: 2,
    combat: "enhanced",
    length: 30,
    positions: [0, 0],
    orc: "",
    more: "",
    lua: "",
    seed: 1,
};
const TACTICAL: Setup = Setup { combat: "tactical", positions: [10, 11], ..ENHANCED };

impl Setup<'_> {
    fn start(self) -> Play {
        let Self { format, combat, length, positions: [player, position], orc, more, .. } = self;
        let toml = format!(
            "format = {format}\ncombat = '{combat}'\n{HALL}{more}\nplayer.position = {player}\nroom.hall.length = {length}
            [monster.orc]\nlike = 'model'\nlocation = 'hall'\nposition = {position}\n{orc}"
        );
        Play::seeded(&toml, &format!("{RECORDER}{}", self.lua), self.seed)
    }

    /// Starts, and runs a Lua statement.
    fn after(self, statement: &str) -> Play {
        let mut play = self.start();
        play.lua(statement);
        play
    }
}

/// Repeats a command, and returns what `who` did in each turn so far.
fn turns(play: &mut Play, command: &str, times: usize, who: &str) -> Vec<String> {
    for _ in 0..times {
        play.send(command);
    }
    play.lua(&format!("record('{who}')")).split('/').map(String::from).collect()
}

fn put(id: &str, position: i32) -> String {
    format!("world.{id}.location = 'hall' world.{id}.position = {position} ")
}

/// Gives someone these weapons, with the last one readied.
fn arm(who: &str, weapons: &[&str]) -> String {
    weapons.iter().map(|weapon| format!("world.{who}.weapon = world.{weapon} ")).collect()
}
