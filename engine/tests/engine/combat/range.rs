//! Range bands, RANGE, MAP and the settings that show distances.

use super::*;

#[test]
fn five_bands_name_every_distance() {
    let mut play = arena("");
    for (distances, band) in [
        ([0, 0], "Here"),
        ([1, 3], "Close by"),
        ([4, 15], "Nearby"),
        ([16, 40], "Far away"),
        ([41, 100], "Very far away"),
    ] {
        for distance in distances {
            play.place("orc", distance);
            has(&play.send("look"), &format!("\n{band}, you see an orc."));
            has(&play.send("range"), &format!("is {} at {distance} varn", band.to_lowercase()));
        }
    }
}

#[test]
fn bands_and_ranges_are_shown_as_the_settings_say() {
    let mut play = arena("");
    play.place("orc", 20);
    play.place("coin", 1);
    let defaults = "EnhancedCombat is true.\nShowRangeBands is true.\nShowRanges is false.\nShowAmmoCounts is false.";
    assert_eq!(play.send("set"), defaults);
    for (setting, list) in [
        ("showrangebands true", "Close by, you see a coin.\nFar away, you see an orc."),
        (
            "showranges true",
            "Close by, you see a coin (1 varn).\nFar away, you see an orc (20 varns).",
        ),
        ("showrangebands false", "You see a coin (1 varn) and an orc (20 varns)."),
        ("showranges false", "You see a coin and an orc."),
        (
            "showranges true. set showrangebands true. set enhancedcombat false",
            "You see an orc and a coin.",
        ),
    ] {
        play.free(&format!("set {setting}"));
        assert_eq!(play.send("look"), format!("Arena\n{list}"));
    }
}

#[test]
fn worked_example_of_range() {
    let toml = "player.weapon = 'bow'
        room.cave = {}
        weapon.bow = { type = 'bow', damage = '1d6' }
        item.diamonds = { location = 'cave', position = 8 }
        monster.hermit = { hardiness = 9, agility = 9, location = 'cave', position = 6 }
        monster.gorilla = { like = 'hermit', location = 'cave' }";
    let mut play = Play::new(toml, "");
    let diamonds = "- Some diamonds are nearby at 8 varns.";
    assert_eq!(play.send("range diamonds"), diamonds);
    let advice = "  Bow (r):  Suboptimal, retreat 4 varns.";
    let all = [
        "+ The hermit is nearby at 6 varns.",
        advice,
        "+ The gorilla is nearby at 6 varns.",
        advice,
        diamonds,
    ];
    assert_eq!(play.send("range"), all.join("\n"));
    assert_eq!(play.send("distance"), all.join("\n"));
}

#[test]
fn range_labels_each_weapon_and_gives_the_way_to_its_optimal_band() {
    let mut play = arena("");
    play.set("player", "weapon = 'spear'; weapon = 'bow'");
    for (distance, bow, spear) in [
        (2, "Too close, retreat 8 varns.", "Optimal range."),
        (9, "Suboptimal, too close, retreat 1 varn.", "Out of range, approach 6 varns."),
        (40, "Optimal range.", "Out of range, approach 37 varns."),
        (41, "Suboptimal, too far, approach 1 varn.", "Out of range, approach 38 varns."),
        (61, "Out of range, approach 21 varns.", "Out of range, approach 58 varns."),
    ] {
        play.place("orc", distance);
        has(&play.send("range orc"), &format!("  Bow (r):  {bow}\n  Spear (c):  {spear}"));
    }
    play.set("bow", "ammo_count = 0");
    has(&play.send("range orc"), "Bow (r):  Out of ammunition.");
}

#[test]
fn range_lists_the_nearest_first_and_monsters_first_on_a_tie() {
    let mut play = arena("");
    for (id, position) in [("player", 10), ("orc", 30), ("troll", 15), ("coin", 5), ("axe", 12)] {
        play.place(id, position);
    }
    let reply = play.send("range");
    let entries = ["- An axe", "+ The troll", "- A coin", "+ The orc"];
    assert!(entries.map(|entry| reply.find(entry).unwrap()).is_sorted(), "{reply}");
}

/// The numbers above the ruler, the ruler, and the rows of symbols under it.
fn axis(map: &str) -> Vec<&str> {
    map.split_once("\n\n").unwrap().1.lines().collect()
}

#[test]
fn worked_example_of_map() {
    let toml = "player.position = 17
        room.cave = { length = 20 }
        monster.rat = { hardiness = 2, agility = 9, count = 3, location = 'cave', position = 5 }
        monster.hermit = { hardiness = 9, agility = 9, location = 'cave', position = 11 }";
    let map = Play::new(toml, "").send("map");
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let legend: Vec<_> = map.lines().take(3).map(words).collect();
    assert_eq!(legend, ["--- Legend ---", "@=Player B=Three rats (12)", "A=Hermit (6)"]);
    let [numbers, ruler, symbols] = axis(&map)[..] else { panic!("{map}") };
    assert_eq!(words(numbers), "0 5 10 15 20");
    assert_eq!(ruler.replace('-', ""), "|+++|");
    for (symbol, position) in [('B', 5), ('A', 11), ('@', 17)] {
        let column = rounded(position * (ruler.len() as i64 - 1), 20);
        assert_eq!(symbols.find(symbol), Some(column as usize), "{map}");
    }
}

#[test]
fn map_fits_any_width_and_length_with_a_round_step() {
    let mut play = arena("");
    play.set("orc", "name = 'orc with a name that is far too long for a narrow terminal'");
    for length in [1, 2, 7, 10, 19, 99, 101, 999, 4321, 10_000] {
        play.set("arena", &format!("length = {length}"));
        play.place("orc", length);
        for width in [12, 20, 40, 80, 200] {
            play.game.set_width(width);
            let map = play.send("map");
            assert!(map.lines().all(|line| line.len() <= width), "{map}");
            let axis = axis(&map);
            let labels = numbers_after(axis[0], "");
            assert_eq!((labels[0], labels[labels.len() - 1]), (0, length), "{map}");
            assert_eq!(axis[2].find('A'), Some(axis[1].len() - 1), "{map}");
            if let [_, step, ref rest @ .., _] = labels[..] {
                assert!(["1", "2", "5"].contains(&step.to_string().trim_end_matches('0')), "{map}");
                assert!(rest.iter().zip(2..).all(|(&label, place)| label == step * place), "{map}");
            }
        }
    }
}

#[test]
fn map_stacks_symbols_and_counts_what_it_leaves_out() {
    let mut play = arena("");
    play.lua("for _ = 1, 25 do game.create(world.troll, world.arena) end");
    play.lua("for _ = 1, 35 do game.create(world.coin, world.arena) end");
    let map = play.send("map");
    let symbols: BTreeSet<char> = axis(&map)[2..].concat().replace(' ', "").chars().collect();
    assert_eq!(
        symbols,
        ['@'].into_iter().chain('A'..='Z').chain('1'..='9').chain('a'..='z').collect()
    );
    assert_eq!(axis(&map)[2..].len(), 35);
    play.place("troll", 0);
    play.place("coin", 0);
    play.place("axe", 0);
    has(&play.send("map"), "Not shown: 1 more monster and 2 more items.");
}
