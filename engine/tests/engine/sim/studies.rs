//! Routes, the matrix, weights, and the policies of format 2.

use serde_json::Value;
use varn_engine::MemoryFiles;
use varn_engine::sim::study::{Findings, Question, Request, Study};
use varn_engine::sim::{Adventure, Route};

use super::{DUEL, combatant, fight, options, pit};
use crate::support::{describe, files};

/// Each rat dies at the first hit and never strikes, so that only scripts can hurt the player.
const RATS: &str = "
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

fn study(
    files: &MemoryFiles,
    runs: u64,
    question: impl FnOnce(&Adventure) -> Question,
) -> Findings {
    let adventure = Adventure::load(files, &[])
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)));
    let mut request = Request::default();
    request.question = question(&adventure);
    request.options = options(runs);
    Study::new(&adventure, request).unwrap().run().unwrap()
}

fn route(files: &MemoryFiles, text: &str, runs: u64) -> Value {
    study(files, runs, |adventure| Question::Route(Route::find(adventure, files, text).unwrap()))
        .to_json()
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
    let report = study(&files(&catalogue, ""), 100, |_| question).to_json();
    assert_eq!(column(&report["matrix"], "weapon"), serde_json::json!(["sword", "twig"]));
    assert_eq!(report["matrix"][0]["win_rate"], fight(&pit(DUEL, "", &[]), 100).win_rate());
    assert_eq!(report["never_best"], serde_json::json!(["twig"]));
}

#[test]
fn a_weight_is_the_shift_that_one_more_point_makes() {
    let report = study(&files(DUEL, ""), 40, |_| Question::Weights("sword".into())).to_json();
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
    let values =
        |range: &str| study(&files, 1, |_| Question::Sweep(vec![range.into()])).trials().len();
    assert_eq!(
        ["orc.data.resist=0..1", "orc.data.rank=0..1", "orc.data.rank=0.0..1.0"].map(values),
        [11, 2, 11]
    );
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
    let report = study(&files, 200, |_| Question::WinRate).to_json();
    assert_eq!(report["encounters"][0]["better_policy"]["policy"], "careful");
}
