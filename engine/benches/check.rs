//! `check` against the bare parse of the same TOML, and its growth with ten times the records.
//!
//! Run with `cargo bench --bench check`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use peak_alloc::PeakAlloc;
use varn_engine::{MemoryFiles, check};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaws {
    None,
    /// A reference to nothing, a misspelt field, an unknown code and bad dice, in turn.
    Errors,
    /// Dice without their quotes, and the like.
    Syntax,
    Warnings,
}

/// A corridor of rooms, each with a monster, its weapon and an item.
fn adventure(records: usize, flaws: Flaws) -> String {
    let mut text = String::from("start = \"room_0\"\n");
    let rooms = records / 4;
    for n in 0..rooms {
        let [room, monster, weapon, item] = match flaws {
            Flaws::None => ["", "", "", ""].map(String::from),
            Flaws::Errors => [
                format!("like = \"rom_{n}\""),
                "armour = 1".into(),
                "ammo_refill_code = \"hlaf\"".into(),
                "heals = \"1d\"".into(),
            ],
            Flaws::Syntax => {
                ["dark = False", "natural_damage = 1d4", "far_damage = 0,5", "heals = 1d4"]
                    .map(String::from)
            }
            Flaws::Warnings => {
                ["dark = true", "parry_odds = 60", "far_odds = -30", "allow = [\"outlier\"]"]
                    .map(String::from)
            }
        };
        let north = if n + 1 == rooms { "@exit".into() } else { format!("room_{}", n + 1) };
        let _ = write!(
            text,
            "[room.room_{n}]\nname = \"Room {n}\"\ndescription = \"Bare stone, much like the last one.\"\nlength = 20\n\
             exits = {{ north = \"{north}\", south = \"room_{}\" }}\n{room}\n\
             [monster.orc_{n}]\nlocation = \"room_{n}\"\nhardiness = 12\nagility = 10\nweapon = \"axe_{n}\"\ntravel_code = \"close\"\n{monster}\n\
             [weapon.axe_{n}]\ntype = \"axe\"\ndamage = \"1d8\"\nweight = 5\n{weapon}\n\
             [item.coin_{n}]\ndescription = \"Worn smooth.\"\nlocation = \"room_{n}\"\nvalue = 10\n{item}\n",
            n.saturating_sub(1)
        );
    }
    text
}

/// Milliseconds, and the most megabytes of heap held at once.
fn measure(work: &dyn Fn()) -> (f64, f64) {
    let held = HEAP.current_usage();
    let start = Instant::now();
    HEAP.reset_peak_usage();
    work();
    (start.elapsed().as_secs_f64() * 1000.0, (HEAP.peak_usage() - held) as f64 / 1e6)
}

/// The two take turns, so that a busy spell slows both, and each one's best counts.
fn parse_and_check(records: usize, flaws: Flaws, runs: usize) -> [(f64, f64); 2] {
    let clean = adventure(records, Flaws::None);
    let files = MemoryFiles::from_iter([("adventure.toml", adventure(records, flaws))]);
    let expected = if flaws == Flaws::None { 0 } else { records };
    let parse = || assert!(black_box(toml::de::DeTable::parse(&clean)).is_ok());
    let checking = || assert_eq!(check(&files).diagnostics.len(), expected);
    let mut best = [(f64::INFINITY, 0.0); 2];
    for _ in 0..runs {
        for (best, (time, heap)) in best.iter_mut().zip([measure(&parse), measure(&checking)]) {
            *best = (time.min(best.0), heap);
        }
    }
    best
}

const DECLARATIONS: &str = r#"
[fields.monster]
tier = { type = "integer", min = 1, max = 3, required = true }
element = { one_of = ["fire", "cold"], default = "fire" }
xp = { type = "integer", min = 0 }
boss = { type = "boolean" }
drops = { type = "id", kind = "item", list = true }
[fields.weapon]
bleed = { type = "dice" }
rarity = { type = "percent" }
[fields.item]
maker = { type = "text" }
bulk = { type = "number" }
[fields.room]
depth = { type = "integer" }
"#;

const RULES: &str = r#"
lint("tier-cap", "monster", function(m)
  if dice.max(m.weapon.damage) > 8 * m.tier then return "too strong", "weapon" end
end)
lint("deadly", "monster", function(m)
  if combat.expected_damage(m, player) > player.hardiness then return "kills in a round" end
end)
lint("price", "item", function(item)
  if item.value > 100 * item.bulk then return "too dear", "value" end
end)
"#;

/// `check` with ten declared fields, each filled in on every record of its kind, and three rules.
fn declared_fields(records: usize) {
    let plain = format!("format = 2\n{}", adventure(records, Flaws::None));
    let mut filled = DECLARATIONS.to_owned();
    let (top, tables) = plain.split_at(plain.find('[').unwrap_or(0));
    for (n, line) in tables.lines().enumerate() {
        let own = match line.split_once('.').map(|(kind, _)| kind) {
            Some("[room") => format!("depth = {}\n", n % 7),
            Some("[monster") => format!(
                "tier = {}\nelement = \"cold\"\nxp = {}\nboss = false\ndrops = [\"coin_0\"]\n",
                1 + n % 3,
                100 + n % 50
            ),
            Some("[weapon") => {
                "bleed = \"1d4\"\nrarity = 20\nmaker = \"dwarves\"\nbulk = 1.5\n".into()
            }
            Some("[item") => "maker = \"the mint\"\nbulk = 0.25\n".into(),
            _ => String::new(),
        };
        let _ = write!(filled, "{line}\n{own}");
    }
    let without = MemoryFiles::from_iter([("adventure.toml", plain.as_str())]);
    let with = MemoryFiles::from_iter([
        ("adventure.toml", format!("{top}{filled}").as_str()),
        ("main.lua", RULES),
    ]);
    let mut best = [f64::INFINITY; 2];
    for _ in 0..20 {
        for (best, files) in best.iter_mut().zip([&without, &with]) {
            *best = best.min(measure(&|| assert!(check(files).diagnostics.is_empty())).0);
        }
    }
    println!(
        "ten declared fields and three rules: {:.1} ms, {:.2} times as long as without",
        best[1],
        best[1] / best[0]
    );
}

fn main() {
    declared_fields(10_000);
    for flaws in [Flaws::None, Flaws::Errors, Flaws::Syntax, Flaws::Warnings] {
        let [(parse, _), (time, heap)] = parse_and_check(10_000, flaws, 20);
        let [(more_parse, _), (more_time, more_heap)] = parse_and_check(100_000, flaws, 5);
        println!(
            "flaws {:<9}{time:6.1} ms, {:4.1} times the parse, {heap:.0} MB; ten times the records: {:4.1} times the time (the parse: {:4.1}), {:4.1} times the memory",
            format!("{flaws:?}:"),
            time / parse,
            more_time / time,
            more_parse / parse,
            more_heap / heap,
        );
    }
}
