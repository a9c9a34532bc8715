//! The workloads whose cost must grow in step with their size.

use std::time::Duration;

pub struct Case {
    pub name: &'static str,
    /// The smaller size. The larger is ten times this.
    pub size: usize,
    pub workload: fn(usize) -> Workload,
    /// For a case that is one turn: how long that may take at the larger size.
    pub target: Option<Duration>,
}

pub struct Workload {
    pub toml: String,
    pub lua: &'static str,
    pub task: Task,
}

pub enum Task {
    Play {
        /// Each ends with a line break.
        commands: String,
        /// A Lua expression that is true if the commands did their work.
        check: String,
        /// At least this many lines of the replies start with this text.
        replies: (&'static str, usize),
    },
    Simulate {
        encounters: usize,
    },
}

const TURN_TARGET: Option<Duration> = Some(Duration::from_millis(300));

pub const CASES: &[Case] = &[
    case("data-writes", 320, data_writes),
    case("state-or", 3000, |size| state_or(size, "i")),
    case("state-or-tables", 3000, |size| state_or(size, "{}")),
    case("encounters", 300, encounters),
    case("get-all", 1000, get_all),
    case("put-all", 1000, put_all),
    case("timers", 1000, timers),
    Case { target: TURN_TARGET, ..case("tactical", 50, tactical_turn) },
    case("tactical-melee", 50, |size| melee(size, "tactical")),
    case("enhanced-melee", 50, |size| melee(size, "enhanced")),
    case("classic-melee", 50, |size| melee(size, "classic")),
    case("made-things", 10_000, made_things),
];

const fn case(name: &'static str, size: usize, workload: fn(usize) -> Workload) -> Case {
    Case { name, size, workload, target: None }
}

const ROOMS: &str = "room.hall.exits.north = 'den'\nroom.den.exits.south = 'hall'\n";

fn data_writes(size: usize) -> Workload {
    let commands = numbered(size, |n| format!("/lua player.data.k{n} = 1"));
    let check = format!("player.data.k1 == 1 and player.data.k{size} == 1");
    play(ROOMS.into(), commands, check, ("> /lua", size))
}

fn state_or(size: usize, value: &str) -> Workload {
    let command =
        format!("/lua for i = 1, {size} do state.x = state.x or {{}}; state.x[i] = {value} end\n");
    play(ROOMS.into(), command, format!("#state.x == {size}"), ("> /lua", 1))
}

fn encounters(size: usize) -> Workload {
    let toml = numbered(size, |n| {
        let next = n % size + 1;
        format!(
            "room.r{n}.exits.north = 'r{next}'\n\
             monster.m{n} = {{ location = 'r{n}', hardiness = 12, agility = 10, courage = 200 }}"
        )
    });
    Workload { toml, lua: "", task: Task::Simulate { encounters: size } }
}

fn get_all(size: usize) -> Workload {
    let toml = ROOMS.to_owned() + &items(size, "hall");
    let check = format!("#world.hall.contents == {size} + 1");
    play(toml, "get all\ndrop all\n".repeat(5), check, ("You ", 10 * size))
}

/// The other commands that handle or list every item, in a room that is dark but for a lamp.
fn put_all(size: usize) -> Workload {
    let toml = format!(
        "{ROOMS}room.hall.dark = true\n{}\
         item.box = {{ location = 'hall', container = 'in', fixed = true }}\n\
         item.lamp = {{ location = 'hall', light = true, lit = true, fixed = true }}\n",
        items(size - 2, "player")
    );
    let commands = "put all in box\nget all from box\ninventory\ndrop them\nlook\nget all\n";
    let check = format!("#player.contents == {size} - 2");
    play(toml, commands.into(), check, ("You ", 4 * (size - 2)))
}

fn timers(size: usize) -> Workload {
    let commands =
        format!("/lua for i = 1, {size} do after(i, 'ring') end\n{}", "wait\n".repeat(size));
    let check = format!("state.rings == {size}");
    Workload {
        lua: "on('ring', function() state.rings = (state.rings or 0) + 1 end)",
        ..play(ROOMS.into(), commands, check, ("> wait", size))
    }
}

fn tactical_turn(size: usize) -> Workload {
    let toml = format!("combat = 'tactical'\nplayer.hardiness = 100000\n{ROOMS}")
        + &numbered(size, |n| monster(n, "location = 'hall'"));
    play(toml, "wait\n".into(), "game.turn() == 1".into(), ("The m", size))
}

/// Half of the monsters follow the player in as friends. The fight opens, closes in, and has deaths.
fn melee(size: usize, combat: &str) -> Workload {
    let sides = ["location = 'den'", "location = 'hall', friendliness = 'friend'"];
    let toml = format!("combat = '{combat}'\nplayer.hardiness = 100000\n{ROOMS}")
        + &numbered(size, |n| monster(n, sides[n % 2]));
    let check = format!("game.turn() == 13 and #world.den.contents <= {size}");
    play(toml, "north\n".to_owned() + &"wait\n".repeat(12), check, ("The m", 5 * size))
}

fn made_things(size: usize) -> Workload {
    let toml = format!("{ROOMS}item.key = {{}}\n");
    let check = format!("game.turn() == {size}");
    Workload {
        lua: "on('turn', function() game.remove(game.create 'key') end)",
        ..play(toml, "wait\n".repeat(size) + "save\n", check, ("Saved", 1))
    }
}

fn play(toml: String, commands: String, check: String, replies: (&'static str, usize)) -> Workload {
    Workload { toml, lua: "", task: Task::Play { commands, check, replies } }
}

fn items(count: usize, place: &str) -> String {
    numbered(count, |n| format!("item.i{n} = {{ location = '{place}', weight = 0 }}"))
}

fn monster(number: usize, fields: &str) -> String {
    format!("monster.m{number} = {{ hardiness = 12, agility = 10, courage = 200, {fields} }}")
}

/// A line for each number from 1 to `count`.
fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}
