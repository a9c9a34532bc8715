//! Routes, the matrix, weights, and the policies of format 2.

use serde_json::Value;
use varn_engine::MemoryFiles;
use varn_engine::sim::study::{Body, Findings, Question, Request, Study};
use varn_engine::sim::{Adventure, Route};

use super::{DUEL, combatant, fight, options, pit};
use crate::support::{describe, example, files, has};

/// Each rat dies at the first hit and never strikes, so that only scripts can hurt the player.
const RATS: &str = "
format = 2
player = { hardiness = 25, natural_damage = '50' }
room.hall = { exits = { north = 'a' } }
room.a = { exits = { north = 'b' } }
room.b = { exits = { north = 'c' } }
room.c = {}
monster.r1 = { location = 'a', hardiness = 1, agility = 0, courage = 200, fights = false }
monster.r2 = { like = 'r1', location = 'b' }
monster.r3 = { like = 'r1', location = 'c' }
";

const ARCHER: &str = "
player = { hardiness = 40, weapon = 'bow' }
room.pit = { length = 40 }
weapon.bow = { type = 'bow', damage = '3d6' }
monster.orc = { location = 'pit', position = 8, hardiness = 30, agility = 12, courage = 200, natural_damage = '1d12' }
";

/// Each rat takes its `bite` from the player as its fight starts.
const BITES: &str = "
fields 'monster' { bite = { type = 'integer', default = 10 } }
on('fight_start', function(e)
  for _, rat in ipairs(game.all('monster')) do
    if rat.room == e.room then combat.damage(player, rat.bite) end
  end
end)";

fn study(files: &MemoryFiles, runs: u64, question: Question) -> Findings {
    study_with(files, runs, |request, _| request.question = question)
}

fn study_with(
    files: &MemoryFiles,
    runs: u64,
    amend: impl FnOnce(&mut Request, &Adventure),
) -> Findings {
    let adventure = Adventure::load(files, &[])
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)));
    let mut request = Request::default();
    request.options = options(runs);
    amend(&mut request, &adventure);
    Study::new(&adventure, request).unwrap().run().unwrap()
}

fn route(files: &MemoryFiles, text: &str, runs: u64) -> Value {
    along(files, text, runs, Question::WinRate).to_json()
}

fn along(files: &MemoryFiles, text: &str, runs: u64, question: Question) -> Findings {
    study_with(files, runs, |request, adventure| {
        request.route = Some(Route::find(adventure, files, text).unwrap());
        request.question = question;
    })
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn wounds_are_carried_along_a_route() {
    let files = files(RATS, "on('fight_start', function() combat.damage(player, 10) end)");
    let legs = &route(&files, "a,b,c", 20)["route"];
    assert_eq!(column(legs, "win_rate"), serde_json::json!([1.0, 1.0, 0.0]));
    assert_eq!(column(legs, "mean_health"), serde_json::json!([15.0, 5.0, null]));
}

#[test]
fn a_coin_toss_in_each_room_halves_the_survivors() {
    let toss =
        "on('fight_start', function() if math.random(2) == 1 then player.health = 0 end end)";
    let report = route(&files(RATS, toss), "a,b,c", 600);
    for (leg, expected) in report["route"].as_array().unwrap().iter().zip([0.5, 0.25, 0.125]) {
        assert!((leg["win_rate"].as_f64().unwrap() - expected).abs() < 0.06, "{leg}");
    }
    assert_eq!(report["win_rate"], report["route"][2]["win_rate"]);
}

#[test]
fn a_cure_is_picked_up_on_a_route_and_only_careful_drinks_it() {
    let potion = "item.potion = { location = 'a', drinkable = true, heals = '8' }";
    let files = files(&format!("{RATS}{potion}"), BITES);
    let health = |policy: &str| {
        let findings = study_with(&files, 10, |request, adventure| {
            request.route = Some(Route::find(adventure, &files, "a,b,c").unwrap());
            request.options.policy = policy.into();
        });
        column(&findings.to_json()["route"], "mean_health")
    };
    assert_eq!(health("default"), serde_json::json!([15.0, 5.0, null]));
    assert_eq!(health("careful"), serde_json::json!([23.0, 13.0, 3.0]));
}

#[test]
fn a_route_can_be_swept_solved_and_weighed() {
    // Three bites of 10 are survived from a hardiness of 31, or with a last bite of 4 or less.
    let files = files(RATS, BITES);
    let ask = |question| along(&files, "a,b,c", 5, question);
    let sweep = ask(Question::Sweep(vec!["r3.bite=3..6".into()]));
    assert_eq!(column(&sweep.to_json()["results"], "wins"), serde_json::json!([5, 5, 0, 0]));
    has(&sweep.to_csv(), "5,\"a,b,c\",5,0,5,0,0,");
    has(&sweep.to_html(), "--route a,b,c --set r3.bite=5 --show");
    let solve = Question::Solve { range: "player.hardiness=20..60".into(), target: Some(0.9) };
    assert_eq!(ask(solve).to_json()["value"], 31);

    let files = self::files(&RATS.replace("hardiness = 25", "hardiness = 31"), BITES);
    let report = along(&files, "a,b,c", 5, Question::Weights("r3".into())).to_json();
    let first = &report["weights"][0];
    assert_eq!((&first["field"], &first["shift"]), (&"bite".into(), &(-1.0).into()));
}

#[test]
fn a_route_of_one_room_is_that_rooms_fight() {
    let alone = fight(&pit(DUEL, "", &[]), 100);
    assert_eq!(route(&files(DUEL, ""), "pit", 100)["wins"], alone.wins);
}

#[test]
fn a_game_that_leaves_its_transcript_is_neither_won_nor_lost() {
    let coin = "on('before_go', function(e) if e.to == world.b and math.random(2) == 1 then return false end end)";
    let files = files(RATS, coin);
    files.write("t.transcript", "format 1\nseed 1\n> n\na\n> attack\n> attack\n> n\nb\n> attack\n");
    let report = route(&files, "t.transcript", 100);
    let strayed = report["strayed"].as_u64().unwrap();
    assert!((35..=65).contains(&strayed), "{report}");
    assert_eq!((&report["wins"], &report["losses"]), (&(100 - strayed).into(), &0.into()));
    assert_eq!(report["route"][0]["strays"][0]["line"], 7);
}

#[test]
fn a_named_route_is_checked_at_load() {
    let toml = format!("{RATS}[routes.main]\nrooms = ['hal']\nwinrat = [0, 1]");
    let found = describe(&varn_engine::check(&files(&toml, "")).diagnostics);
    assert!(found.contains("`hall`") && found.contains("`win_rate`"), "{found}");
}

#[test]
fn a_cell_of_the_matrix_is_the_duel_that_it_stands_for() {
    let catalogue =
        DUEL.replace("location = 'pit'", "") + "[weapon.twig]\ntype = 'club'\ndamage = '1d1'";
    let question = Question::Matrix { weapons: None, monsters: Some("hardiness=12".into()) };
    let report = study(&files(&catalogue, ""), 100, question).to_json();
    assert_eq!(column(&report["matrix"], "weapon"), serde_json::json!(["sword", "twig"]));
    assert_eq!(report["matrix"][0]["win_rate"], fight(&pit(DUEL, "", &[]), 100).win_rate());
    assert_eq!(report["never_best"], serde_json::json!(["twig"]));
}

#[test]
fn the_matrix_chooses_monsters_by_declared_fields() {
    let files = files(
        "room.pit = {}
         weapon.club = { type = 'club', damage = '1d6' }
         loot = { gem = {}, bone = {} }
         monster.a = { hardiness = 1, agility = 1, tier = 1, drops = ['gem', 'bone'] }
         monster.b = { hardiness = 1, agility = 1, tier = 2, element = 'cold', boss = true }
         monster.c = { hardiness = 1, agility = 1, tier = 3, drops = ['bone'], odds = 70 }
         [fields]
         loot = {}
         monster.tier = { type = 'integer' }
         monster.element = { one_of = ['fire', 'cold'], default = 'fire' }
         monster.boss = { type = 'boolean' }
         monster.odds = { type = 'percent' }
         monster.drops = { type = 'id', kind = 'loot', list = true }",
        "",
    );
    for (filter, expected) in [
        ("tier=1,2", "ab"),
        ("tier=1,2,element=Fire", "a"),
        ("boss=true", "b"),
        ("boss=false", "ac"),
        ("odds=70%", "c"),
        ("drops=bone", "ac"),
    ] {
        let question = Question::Matrix { weapons: None, monsters: Some(filter.into()) };
        let Body::Matrix(mut matrix) = study(&files, 1, question).body else { panic!() };
        matrix.monsters.sort();
        assert_eq!(matrix.monsters.concat(), expected, "{filter}");
    }
}

#[test]
fn the_matrix_does_not_depend_on_the_threads() {
    let cells = |threads| {
        let findings = study_with(&example("barrow-road"), 5, |request, _| {
            request.question = Question::Matrix { weapons: None, monsters: None };
            request.options.threads = threads;
        });
        findings.to_csv()
    };
    assert_eq!(cells(1), cells(3));
}

#[test]
fn a_weight_is_the_shift_that_one_more_point_makes() {
    let report = study(&files(DUEL, ""), 40, Question::Weights("sword".into())).to_json();
    let weights = report["weights"].as_array().unwrap();
    let shift =
        |field| weights.iter().find(|weight| weight["field"] == field).unwrap()["shift"].clone();
    let rate = |overrides| fight(&pit(DUEL, "", overrides), 40).win_rate();
    assert_eq!(shift("damage"), rate(&["sword.damage=1d8+1"]) - rate(&[]));
    assert_eq!(shift("value"), 0.0);
}

#[test]
fn data_that_holds_a_fraction_is_varied_in_fractions() {
    let files = files(&format!("{DUEL}data = {{ resist = 0.5, rank = 1 }}"), "");
    let values = |range: &str| study(&files, 1, Question::Sweep(vec![range.into()])).trials().len();
    assert_eq!(
        ["orc.data.resist=0..1", "orc.data.rank=0..1", "orc.data.rank=0.0..1.0"].map(values),
        [11, 2, 11]
    );
}

#[test]
fn a_percentage_is_solved_in_whole_points() {
    let lua = "fields 'monster' { luck = { type = 'percent', default = 0 } }
        on('fight_start', function() if world.r1.luck < 37.2 then player.health = 0 end end)";
    let solve = Question::Solve { range: "r1.luck=0..100".into(), target: Some(0.9) };
    assert_eq!(along(&files(RATS, lua), "a", 5, solve).to_json()["value"], 38);
}

#[test]
fn a_cornered_archer_slips_past_from_format_2() {
    let [old, new] = ["adventure.format=1", "adventure.format=2"]
        .map(|format| fight(&pit(ARCHER, "", &[format]), 60));
    assert!(old.win_rate() < 0.4 && new.win_rate() > 0.85);
    let player = combatant(&old, "player");
    assert!(2 * player.unarmed_blows > player.blows.struck);
}

#[test]
fn careful_drinks_and_the_report_says_that_it_does_better() {
    let potion = "[item.potion]\nlocation = 'player'\ndrinkable = true\nheals = '20'\nservings = 9";
    let files = files(&format!("format = 2\n{DUEL}{potion}"), "");
    let report = study(&files, 200, Question::WinRate).to_json();
    assert_eq!(report["encounters"][0]["better_policy"]["policy"], "careful");
}

#[test]
fn a_win_over_an_enemy_that_fled_is_told_apart() {
    let report = |courage: u32| {
        let toml = DUEL
            .replace("courage = 200", &format!("courage = {courage}"))
            .replace("[room.pit]", "[room.pit]\nexits = { north = 'den' }\n[room.den]");
        study_with(&files(&toml, ""), 50, |request, _| request.room = Some("pit".into()))
    };
    let (coward, brave) = (report(0), report(200));
    assert_eq!(
        (&coward.to_json()["enemy_fled"], &coward.to_json()["wins"]),
        (&50.into(), &50.into())
    );
    has(&coward.to_html(), "Enemy fled:</b> in 100.0% of the fights, which count as wins");
    assert_eq!(brave.to_json()["enemy_fled"], 0);
    assert!(brave.trials()[0].summary.wins > 0 && !brave.to_html().contains("Enemy fled"));
}

#[test]
fn a_resistance_is_varied_in_fractions_and_an_unknown_spell_is_not_weighed() {
    let toml = format!("damage_types = ['fire']{DUEL}damage_taken.fire = 1\nspells.heal = 50");
    let files = files(&toml, "");
    assert!(Adventure::load(&files, &[]).unwrap().takes_fractions("orc.damage_taken.fire"));
    let report = study(&files, 2, Question::Weights("orc".into())).to_json();
    let weights = report["weights"].as_array().unwrap();
    let raised =
        |field| weights.iter().find(|weight| weight["field"] == field).map(|it| it["to"].clone());
    assert_eq!(
        ["damage_taken.fire", "spells.heal", "spells.blast"].map(raised),
        [Some(1.1.into()), Some(51.into()), None]
    );
}
