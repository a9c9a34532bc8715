//! The adventures that are measured.

use varn_engine::MemoryFiles;

/// It reads only the event and writes a modifier, as a custom penalty does.
pub const ODDS_HANDLER: &str =
    "on('odds', function(e) e.modifiers.fog = -(e.distance // 4) - 5 end)";

/// Since it reads `state`, the simulator cannot reuse its answers, and calls it on every blow.
pub const STATE_HANDLER: &str = "state.fog = 5
    on('odds', function(e) e.modifiers.fog = -(e.distance // 4) - state.fog end)";

const DUEL: &str = "
[player]
hardiness = 24
agility = 16
armor = 1
weapon = 'sword'
[room.pit]
[weapon.sword]
type = 'sword'
damage = '1d8'
[monster.orc]
location = 'pit'
hardiness = 24
agility = 14
armor = 1
courage = 200
weapon = 'sword'
";

/// A duel in the room `pit`, and a ring of other rooms, each with an archer who has rolls to make.
pub fn duel(combat: &str, script: &str, other_rooms: usize) -> MemoryFiles {
    let archer = |n| {
        format!(
            "[monster.m{n}]\nlocation = 'r{n}'\nhardiness = 9\nagility = 9\nfriendliness = 50\nposition = 'random'\nweapon = 'b{n}'\n\
             [weapon.b{n}]\ntype = 'bow'\ndamage = '1d6'\nammo_refill_code = 'random'\n"
        )
    };
    let archers: String = (0..other_rooms).map(archer).collect();
    MemoryFiles::from_iter([
        ("adventure.toml", format!("combat = '{combat}'\nstart = 'pit'\n{DUEL}")),
        ("data/ring.toml", ring(other_rooms) + &archers),
        ("main.lua", script.into()),
    ])
}

/// A duel of about the same length by `varn.d20`, where Lua decides every blow.
pub fn d20_duel() -> MemoryFiles {
    let manifest = "
format = 2
damage_types = ['slashing']
[player]
hardiness = 24
armor_class = 15
to_hit = 4
weapon = 'sword'
[room.pit]
[weapon.sword]
type = 'sword'
damage = '1d8'
damage_type = 'slashing'
[monster.orc]
location = 'pit'
hardiness = 12
agility = 14
armor_class = 14
to_hit = 4
damage_taken = { slashing = 0.5 }
courage = 200
weapon = 'sword'
";
    MemoryFiles::from_iter([("adventure.toml", manifest), ("main.lua", "require 'varn.d20'")])
}

/// Weapons and monsters of every strength, none of them placed.
pub fn catalogue(weapons: usize, monsters: usize) -> MemoryFiles {
    let weapon = |n: usize| {
        let sort = ["sword", "axe", "club", "spear", "bow"][n % 5];
        format!("[weapon.w{n}]\ntype = '{sort}'\ndamage = '{}d{}'\n", 1 + n % 2, 4 + n / 5)
    };
    let monster = |n: usize| {
        let (hardiness, agility, armor, sides) = (6 + n / 2, 8 + n % 12, n % 3, 4 + n / 10);
        format!(
            "[monster.m{n}]\nhardiness = {hardiness}\nagility = {agility}\narmor = {armor}\nnatural_damage = '1d{sides}'\n"
        )
    };
    let records: String = (0..weapons).map(weapon).chain((0..monsters).map(monster)).collect();
    let manifest = format!("format = 2\n[player]\nhardiness = 24\n[room.pit]\n{records}");
    MemoryFiles::from_iter([("adventure.toml", manifest)])
}

/// Rooms that lead north in a circle, with an item in every fifth.
pub fn ring(rooms: usize) -> String {
    let prose = "The passage bends, and water drips from somewhere far above. ".repeat(3);
    let room = |n: usize| {
        let north = (n + 1) % rooms;
        let south = (n + rooms - 1) % rooms;
        let item =
            format!("[item.i{n}]\nname = 'old coin'\ndescription = '{prose}'\nlocation = 'r{n}'\n");
        format!(
            "[room.r{n}]\nname = 'Room {n}'\ndescription = '{prose}'\nexits = {{ north = 'r{north}', south = 'r{south}' }}\n{}",
            if n.is_multiple_of(5) { &item } else { "" }
        )
    };
    (0..rooms).map(room).collect()
}
