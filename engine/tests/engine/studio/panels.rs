use varn_engine::studio::{fight, inspect, sheet};

use crate::support::{Play, files, has};

const ARENA: &str = "format = 2\ntitle = 'T'\ncombat = 'enhanced'\nroom.hall = { length = 20 }\n\
    weapon.bow = { type = 'bow', damage = '1d4', max_ammo_count = 5 }\n\
    monster.rat = { hardiness = 40, agility = 9, armor = 1, location = 'hall', position = 12, weapon = 'bow' }\n\
    monster.mouse = { like = 'rat', hardiness = 0, weapon = false, location = 'nowhere' }";

#[test]
fn a_grid_tells_written_inherited_and_default_values_apart_and_has_findings_on_their_cells() {
    let grid = sheet(&files(ARENA, ""), "monster", false, &Default::default()).unwrap();
    let cell =
        |name| &grid.rows[1].cells[grid.columns.iter().position(|it| it.name == name).unwrap()];
    let parts =
        |name| (cell(name).text.as_str(), cell(name).place.as_deref(), cell(name).from.as_deref());
    assert_eq!(parts("armor"), ("1", Some("adventure.toml:6"), Some("rat")));
    assert_eq!(parts("courage"), ("100", None, None));
    assert_eq!((parts("hardiness").1, parts("hardiness").2), (Some("adventure.toml:7"), None));
    assert_eq!((cell("hardiness").findings.len(), cell("armor").findings.len()), (1, 0));
}

fn arena(lua: &str) -> Play {
    Play::new(ARENA.rsplit_once('\n').unwrap().0, lua)
}

#[test]
fn the_fight_has_the_odds_both_ways_and_each_monsters_reasons() {
    let mut play = arena("on('odds', 'hall', function(e) e.modifiers.smoke = -7 end)");
    play.send("wait");
    let view = serde_json::to_value(fight(&mut play.game).unwrap()).unwrap();
    let rat = &view["fighters"][1];
    assert_eq!(
        (&rat["id"], &rat["position"]),
        (&"rat".into(), &play.int("world.rat.position").into())
    );
    assert_eq!(rat["ammo"], play.int("world.bow.ammo_count"));
    assert_eq!(
        (&rat["odds"][0]["attacker"], &rat["odds"][1]["attacker"]),
        (&"player".into(), &"rat".into())
    );
    has(&rat["odds"][1]["attack"]["steps"].to_string(), r#""change":-7,"name":"smoke""#);
    has(&rat["reasons"].to_string(), "rat ");
}

#[test]
fn looking_at_the_fight_changes_nothing() {
    let lua = "on('odds', function(e) e.modifiers.luck = roll('1d20') end)";
    let [mut watched, mut unwatched] = [arena(lua), arena(lua)];
    for _ in 0..4 {
        fight(&mut watched.game).unwrap();
        assert_eq!(watched.send("approach"), unwatched.send("approach"));
    }
}

#[test]
fn inspection_marks_what_play_has_changed() {
    let mut play = arena("state.kept = 1; state.bells = { rung = 0 }");
    play.lua("world.rat.agility = 15; world.rat.health = 31; state.bells.rung = 2");
    let found = inspect(&play.game, "RAT", "rat");
    assert_eq!(
        found.records.iter().map(|it| (it.id.as_str(), it.is_changed)).collect::<Vec<_>>(),
        [("rat", true)]
    );
    let fields = found.fields.iter().flatten().chain(&found.state);
    let mut changed: Vec<_> = fields
        .filter_map(|it| Some(format!("{} {} {}", it.name, it.was.as_ref()?, it.value)))
        .collect();
    changed.retain(|it| {
        ["agility", "health", "state", "armor"].iter().any(|name| it.starts_with(name))
    });
    changed.sort();
    assert_eq!(changed, ["agility 9 15", "health 40 31", "state.bells.rung 0 2"]);
}
