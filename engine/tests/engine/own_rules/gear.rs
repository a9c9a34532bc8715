//! Types of weapon, routines, thrown weapons, slots and bonuses.

use super::{errors, start};
use crate::support::{MANIFEST, has};

const ORC: &str = "[monster.orc]\nlike = 'base'\nlocation = 'pit'\n";

#[test]
fn a_type_of_ones_own_has_its_fields_and_its_skill() {
    let tables = format!(
        "[weapon_type.crossbow]\ntype = 'bow'\nmax_range = 80\n[weapon_type.sword]\nhands = 2\n[player]\nagility = 10\nweapon = 'crossbow'\nskills.crossbow = 40\n\
         [weapon.crossbow]\ntype = 'Crossbow'\ndamage = 1\n[weapon.toy]\nlike = 'crossbow'\nmax_range = 50\n[weapon.blade]\ntype = 'sword'\ndamage = 1\n{ORC}position = 20"
    );
    let mut play = start("", &tables, "");
    let fields = "table.concat({ world.crossbow.type, world.crossbow.max_range, world.crossbow.optimal_max, world.crossbow.ammo_count, world.toy.max_range, world.blade.hands }, ' ')";
    assert_eq!(play.lua(fields), "crossbow 80 40 20 50 2");
    has(&play.send("/odds orc").split_whitespace().collect::<Vec<_>>().join(" "), "skill +10 60");
    has(&play.send("status"), "crossbow 40");
    has(&play.edit(MANIFEST, "max_range = 80", "max_range = 90"), "crossbow: max_range 80 → 90");
    has(&errors("", &tables.replace("'Crossbow'", "'crosbow'")), "did you mean `crossbow`?");
}

#[test]
fn a_routine_is_a_blow_with_each_weapon_in_range_under_every_model() {
    let tables = format!(
        "[player]\nhardiness = 500\nposition = 0\n[weapon.spear]\ntype = 'spear'\ndamage = 10\n[weapon.tail]\ntype = 'club'\ndamage = 1\n\
         {ORC}weapon = 'spear'\nroutine = ['spear', 'tail', 'tail']\n"
    );
    for combat in ["classic", "enhanced"] {
        assert_eq!(
            start(&format!("combat = '{combat}'"), &tables, "").loss("player", "wait"),
            12,
            "{combat}"
        );
    }
    assert_eq!(start("", &format!("{tables}position = 3"), "").loss("player", "wait"), 10);
    assert_eq!(start("", &format!("{tables}count = 2"), "").loss("player", "wait"), 24);
    // Six action points buy three strikes.
    assert_eq!(start("combat = 'tactical'", &tables, "").loss("player", "wait"), 36);
    let mut play = start("", &tables, "");
    assert_eq!(play.send("/odds orc").matches("orc → player").count(), 2);
    play.lua("world.spear.location = nil");
    assert_eq!(play.loss("player", "wait"), 2);
}

#[test]
fn beyond_the_reach_of_its_routine_a_monster_uses_its_readied_weapon() {
    let tables = format!(
        "[player]\nhardiness = 500\nposition = 0\n[weapon.bow]\ntype = 'bow'\ndamage = 10\n[weapon.tail]\ntype = 'club'\ndamage = 1\n\
         {ORC}weapon = 'bow'\nroutine = ['tail', 'tail']\n"
    );
    for (position, loss) in [(1, 2), (20, 10)] {
        let mut play = start("", &format!("{tables}position = {position}"), "");
        assert_eq!(play.loss("player", "wait"), loss, "{position}");
    }
}

#[test]
fn a_thrown_weapon_lands_where_its_target_stood() {
    let javelin = "[player]\nweapon = 'javelin'\n[weapon.javelin]\ntype = 'spear'\ndamage = 7\noptimal_max = 15\nmax_range = 15\nthrown = true\n";
    for (position, place) in [(1, "player 0"), (12, "pit 12")] {
        let mut play = start("", &format!("{javelin}{ORC}position = {position}"), "");
        assert_eq!(play.loss("orc", "attack"), 7);
        assert_eq!(play.lua("world.javelin.location.id .. ' ' .. world.javelin.position"), place);
    }
}

#[test]
fn a_slot_takes_as_many_as_the_adventure_says() {
    let ring = |name: &str| format!("[item.{name}]\nlocation = 'player'\nslot = 'ring'\n");
    let rings = ["ruby", "opal", "jade"].map(ring).concat();
    let mut play = start("slots = { ring = 2 }", &rings, "");
    play.send("wear ruby. wear opal");
    has(&play.send("wear jade"), "Take off the opal first");
    play.send("remove ruby. wear jade");
    assert_eq!(play.lua("world.jade.worn"), "true");
    has(&errors("slots = { rings = 2 }", &rings), "did you mean `rings`?");
}

#[test]
fn bonuses_count_while_worn_and_leave_the_field_alone() {
    let tables = format!(
        "[fields.player]\nluck = {{ type = 'integer', default = 1 }}\n[player]\nhardiness = 20\nagility = 10\nnatural_damage = 1\n\
         [item.belt]\nlocation = 'player'\nwear = 'clothing'\nbonuses = {{ hardiness = 5, agility = 3, attacks = 1, damage_bonus = 4, luck = 6, skills.axe = 10 }}\n{ORC}"
    );
    let mut play = start("", &tables, "");
    let all = "table.concat({ player.health, player.agility, combat.stat(player, 'agility'), combat.stat(player, 'luck'), combat.stat(player, 'skills.axe') }, ' ')";
    play.send("wear belt");
    assert_eq!((play.lua(all), play.loss("orc", "attack")), ("25 10 13 7 15".into(), 10));
    play.edit(MANIFEST, "agility = 3", "agility = 4");
    play.lua("player.bonuses.agility = -1");
    assert_eq!(play.lua(all), "25 10 13 7 15");
    play.send("drop belt");
    assert_eq!((play.lua(all), play.loss("orc", "attack")), ("20 10 9 1 5".into(), 1));
    play.send("undo");
    play.send("undo");
    assert_eq!(play.lua(all), "25 10 13 7 15");
}

#[test]
fn expected_damage_counts_only_the_weapons_that_reach_together() {
    let tables = format!(
        "[weapon.bite]\ntype = 'club'\ndamage = 4\n[weapon.spit]\ntype = 'bow'\ndamage = 7\n{ORC}routine = ['bite', 'spit', 'bite']"
    );
    assert_eq!(start("", &tables, "").lua("combat.expected_damage('orc', player)"), "8.0");
}
