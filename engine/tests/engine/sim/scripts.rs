//! What scripts do in a fight shows in its summary.

use super::{combatant, fight, pit};

/// The player has 18 health, and nobody's blows can hurt.
const STANDOFF: &str = "
[player]
attacks = 0
[room.pit]
[monster.rat]
location = 'pit'
hardiness = 12
agility = 10
courage = 200
fights = false
";

#[test]
fn damage_is_counted_for_whoever_a_script_names_and_otherwise_against_its_victim() {
    let dealt = |lua: &str| {
        let summary = fight(&pit(STANDOFF, lua, &[]), 10);
        assert_eq!(summary.losses, 10, "{lua}");
        let [rat, player] = ["rat", "player"].map(|id| combatant(&summary, id));
        [rat.blows.damage, rat.script_damage, player.script_damage_taken].map(|total| total / 10)
    };
    assert_eq!(
        dealt("on('turn', function() combat.damage(player, 3, world.rat) end)"),
        [18, 18, 0]
    );
    // Four doses of 5, since overkill counts.
    assert_eq!(dealt("on('turn', function() combat.damage(player, 5) end)"), [0, 0, 20]);
    let drain = "on('turn', function() player.health = player.health - 2 end)";
    assert_eq!(dealt(drain), [0, 0, 18]);
    assert_eq!(
        dealt(&format!("{drain} on('sim_start', function() player.health = 6 end)")),
        [0, 0, 6]
    );
}

#[test]
fn each_question_is_listed_with_the_answer_that_it_got() {
    let lua = "
        on('fight_start', function() ask('Why?', 'reason') ask('Surrender?', 'reply', { 'never', 'now' }) end)
        on('reason', function() end)
        on('reply', function() game.lose() end)";
    let summary = fight(&pit(STANDOFF, lua, &[]), 7);
    let answers = summary.answers.iter().map(|it| (&*it.question, &*it.answer, it.times));
    assert_eq!(answers.collect::<Vec<_>>(), [("Surrender?", "never", 7), ("Why?", "yes", 7)]);
}

#[test]
fn endless_wordings_of_a_question_are_cut_short() {
    let lua = "on('fight_start', function() ask('Pay ' .. roll '1d1000' .. '?', 'reply') end)
        on('reply', function() game.lose() end)";
    assert_eq!(fight(&pit(STANDOFF, lua, &[]), 100).answers.len(), 20);
}
