//! Seeded fights played through the parser, shared by the tests and the benchmark.

use varn_engine::{Ending, Game, MemoryFiles};

const FIELD: &str = r#"
combat = "tactical"
room.field = {}
weapon.sword = { type = "sword", damage = "1d8" }
weapon.bow = { type = "bow", damage = "1d8" }
weapon.dirk = { type = "sword", damage = "1d4" }
monster.model = { hardiness = 24, agility = 14, courage = 200, rearm_code = "best_for_range", travel_odds = 100 }
"#;

pub const MATCHUPS: [(&str, &str); 4] = [
    (
        "blade against blade",
        "player = { hardiness = 24, agility = 14, weapon = 'sword' }
        monster.a = { like = 'model', location = 'field', weapon = 'sword' }",
    ),
    (
        "blade against bow",
        "player = { hardiness = 24, agility = 14, weapon = 'sword' }
        monster.a = { like = 'model', location = 'field', weapon = 'bow' }
        weapon.spare = { like = 'dirk', location = 'a' }",
    ),
    (
        "bow against blade",
        "player = { hardiness = 24, agility = 14, weapon = 'bow' }
        monster.a = { like = 'model', location = 'field', weapon = 'sword' }
        weapon.spare = { like = 'dirk', location = 'player' }",
    ),
    (
        "one against three",
        "player = { hardiness = 36, agility = 14, weapon = 'sword' }
        monster.a = { like = 'model', location = 'field', weapon = 'dirk', hardiness = 10 }
        monster.b = { like = 'a', location = 'field' }
        monster.c = { like = 'a', location = 'field' }",
    ),
];

#[derive(Clone, Copy)]
pub enum Policy {
    /// Strikes if it can, or else closes to its weapon's band. It changes or picks up a weapon when it must.
    WalkUp,
    Planner,
}

const WALK_UP: &str = r#"
function next_command()
  local enemy = require("varn.tactics").nearest_enemy(player)
  local distance, held = combat.distance(player, enemy), player.weapon
  if not held or distance < held.min_range then
    for _, id in ipairs { "spare", "sword", "sword@player" } do
      local other = game.find(id)
      if other and other ~= held and other.location and (other.location == player or other.location == player.room) then
        if combat.distance(player, other) <= 1 then return "ready " .. other.name end
      end
    end
  end
  if combat.odds(player, enemy) then return "strike" end
  local gap = distance - (held and held.optimal_max or 1)
  return combat.move_cost(player, math.max(gap, 0)) <= player.ap and "advance " .. gap or "advance"
end
require "varn.tactics"
"#;

fn start(toml: &str, lua: &str, seed: u64) -> Game {
    Game::new(MemoryFiles::from_iter([("adventure.toml", toml), ("main.lua", lua)]), seed)
        .unwrap()
        .0
}

fn ask(game: &mut Game, expression: &str) -> String {
    let reply = game.command(&format!("/lua {expression}"));
    assert!(reply.diagnostics.is_empty(), "{}", reply.diagnostics[0]);
    reply.text().trim().into()
}

/// The percentage of seeds on which `turn`, played over and over, wins. A fight of 200 rounds is not won.
fn wins(fights: u64, begin: impl Fn(u64) -> Game, turn: impl Fn(&mut Game)) -> f64 {
    let is_won = |&seed: &u64| {
        let mut game = begin(seed);
        while game.ending().is_none() && game.turn() < 200 {
            turn(&mut game);
        }
        game.ending() == Some(Ending::Won)
    };
    100.0 * (0..fights).filter(is_won).count() as f64 / fights as f64
}

const VICTORY: &str = "\non('fight_end', function(e) if e.won then game.win() end end)";

pub fn duel_wins(tables: &str, policy: Policy, fights: u64) -> f64 {
    let toml = format!("{FIELD}{tables}");
    let lua = format!("{WALK_UP}{VICTORY}");
    wins(
        fights,
        |seed| start(&toml, &lua, seed),
        |game| {
            let command = match policy {
                Policy::WalkUp => ask(game, "next_command()"),
                Policy::Planner => "attack".into(),
            };
            let before = (game.turn(), game.prompt());
            game.command(&command);
            if (game.turn(), game.prompt()) == before {
                game.command("defend");
            }
        },
    )
}

#[derive(Clone, Copy, Debug)]
pub enum Enemies {
    Pack,
    Single,
}

#[derive(Clone, Copy)]
pub enum Ground {
    Wall,
    Floor,
    FloorWithRoundAttack,
}

/// The example's own room, rats and flail. The player has 22 hardiness, so that a fight can be lost.
pub fn granary_wins(enemies: Enemies, ground: Ground, fights: u64) -> f64 {
    let toml = [
        include_str!("../../../../examples/warrens/adventure.toml"),
        include_str!("../../../../examples/warrens/data/warrens.toml"),
    ]
    .concat();
    let swap = match enemies {
        Enemies::Pack => "",
        Enemies::Single => {
            "for _, rat in ipairs(world.granary.contents) do game.remove(rat) end world.matriarch.location = 'granary'"
        }
    };
    let position = if matches!(ground, Ground::Wall) { 0 } else { 4 };
    let lua = format!(
        "require 'varn.tactics' {VICTORY}
        on('start', function() player.hardiness = 22 {swap} player.location = 'granary' player.position = {position} end)"
    );
    let may_swing = matches!(ground, Ground::FloorWithRoundAttack);
    wins(
        fights,
        |seed| start(&toml, &lua, seed),
        |game| {
            let turn = game.turn();
            let commands = ["ready flail", "round attack", "attack", "wait"];
            for command in
                commands.into_iter().filter(|&command| may_swing || command != "round attack")
            {
                if game.turn() == turn {
                    game.command(command);
                }
            }
        },
    )
}

/// Four against eight, with blades and bows, a few metres apart.
pub fn crowded_field(seed: u64) -> Game {
    let mut toml = format!(
        "{FIELD}player = {{ hardiness = 300, weapon = 'sword', position = 100 }}\nweapon.spare = {{ like = 'bow', location = 'player' }}\n"
    );
    for number in 0..11 {
        let (side, position) =
            if number < 3 { ("friend", 97 + number) } else { ("enemy", 104 + 2 * number) };
        let weapon = ["sword", "bow", "dirk"][number % 3];
        toml += &format!(
            "monster.soldier_{number} = {{ like = 'model', location = 'field', friendliness = '{side}', position = {position}, weapon = '{weapon}' }}\n"
        );
    }
    start(&toml, "", seed)
}
