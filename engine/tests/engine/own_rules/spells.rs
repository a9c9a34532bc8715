//! Spells as records.

use varn_engine::sim::{Adventure, Options};

use super::{arena, errors, start};
use crate::support::{MANIFEST, files, has};

const FROST: &str = "[spell.frost]\ndamage = 6\ndamage_type = 'cold'\nrange = 20\n";
const MAGE: &str = "[fields.player]\nmana = { type = 'integer', default = 7 }\n[player]\nhardiness = 500\nposition = 0\nspells = { frost = 100 }\n";
const ORC: &str = "[monster.orc]\nlike = 'base'\nlocation = 'pit'\narmor = 9\n";

#[test]
fn a_spell_is_cast_by_name_until_its_resource_runs_out() {
    let mut play = start("", &format!("{MAGE}{ORC}{FROST}cost.mana = 2"), "");
    assert_eq!(
        ["frost", "frost orc", "cast frost at orc"].map(|line| play.loss("orc", line)),
        [6; 3]
    );
    has(&play.send("frost"), "Frost takes 2 mana");
    assert_eq!((play.int("player.mana"), play.game.turn()), (1, 3));
    play.lua("player.mana = 9; world.orc.position = 21");
    assert_eq!((play.loss("orc", "frost"), play.int("player.mana")), (0, 9));
}

#[test]
fn a_recharge_is_that_many_turns_without_it() {
    let mut play = start("", &format!("{MAGE}{ORC}{FROST}recharge = 2"), "");
    assert_eq!(play.loss("orc", "frost"), 6);
    for _ in 0..2 {
        has(&play.send("frost"), "not ready");
        play.send("wait");
    }
    assert_eq!(play.loss("orc", "frost"), 6);
}

#[test]
fn with_neither_it_tires_its_caster_as_the_stock_ones_do() {
    let mut play = start("", &format!("{MAGE}{ORC}{FROST}"), "");
    while play.loss("orc", "frost") == 0 {}
    // Halved to 51, and a tenth back at the end of the turn.
    has(&play.send("status"), "frost 56/100");
}

#[test]
fn editing_an_ability_rests_that_spell_alone_and_undo_keeps_it_so() {
    let tables = format!("{MAGE}{ORC}{FROST}[spell.spark]\ndamage = 1");
    let mut play = start("", &tables.replace("frost = 100", "frost = 100, spark = 100"), "");
    for spell in ["frost", "spark"] {
        while play.loss("orc", spell) == 0 {}
    }
    play.send("wait");
    play.edit(MANIFEST, "frost = 100", "frost = 90");
    // Spark was halved to 51, and gets a tenth back at the end of each turn.
    for (spark, then) in [("spark 61/100", "undo"), ("spark 56/100", "look")] {
        let status = play.send("status");
        has(&status, "frost 90/90");
        has(&status, spark);
        play.send(then);
    }
}

#[test]
fn an_area_spares_only_the_caster() {
    let others = "[monster.dog]\nlike = 'base'\nlocation = 'pit'\nposition = 4\nfriendliness = 'friend'\n[monster.far]\nlike = 'base'\nlocation = 'pit'\nposition = 5\n";
    for (combat, healths) in [("enhanced", "500 494 494 500"), ("classic", "500 494 500 494")] {
        let mut play = start(
            &format!("combat = '{combat}'"),
            &format!("{MAGE}{ORC}{others}{FROST}area = 3\nrecharge = 0"),
            "",
        );
        play.send("frost orc");
        assert_eq!(play.lua("table.concat({ player.health, world.orc.health, world.dog.health, world.far.health }, ' ')"), healths, "{combat}");
    }
}

#[test]
fn monsters_cast_under_every_model_and_heal_first() {
    let tables = format!(
        "[player]\nhardiness = 500\nposition = 0\n{ORC}spells = {{ frost = 100, mend = 100 }}\n{FROST}recharge = 1\n[spell.mend]\nheals = 100\nrecharge = 9"
    );
    for combat in ["classic", "enhanced", "tactical"] {
        let mut play = start(&format!("combat = '{combat}'"), &tables, "");
        let losses = [(); 4].map(|()| play.loss("player", "wait"));
        assert_eq!((losses[0] + losses[1], losses[2] + losses[3]), (6, 6), "{combat}");
        play.lua("world.orc.health = 250");
        has(&play.send("wait"), "The orc casts Mend.");
        assert_eq!(play.int("world.orc.health"), 350, "{combat}");
    }
}

#[test]
fn a_monster_keeps_to_a_better_weapon_unless_a_tactic_says_otherwise() {
    let tables = format!(
        "[player]\nhardiness = 500\n{ORC}natural_damage = 9\nspells.frost = 100\n{FROST}recharge = 0"
    );
    let mut play = start(
        "",
        &tables,
        "tactic.cast('always', function(_, spells) return { spells[1], player } end)",
    );
    assert_eq!(play.loss("player", "wait"), 9);
    play.lua("world.orc.cast_code = 'always'");
    assert_eq!(play.loss("player", "wait"), 6);
}

#[test]
fn scripts_can_resist_a_spell_and_add_to_it() {
    let lua = "spell 'hex' { damage = 8, recharge = 0, run = function(caster, target) state.by = caster.id .. target.id end }
        on('spell_hit', game.spell 'hex', function() return state.times end)";
    let mut play = start("", &format!("[player]\nspells.hex = 100\n{ORC}"), lua);
    play.lua("state.times = false");
    has(&play.send("hex"), "shrugs off Hex");
    assert_eq!(play.lua("state.by == nil"), "true");
    play.lua("state.times = 0.5");
    assert_eq!((play.loss("orc", "hex"), play.lua("state.by")), (4, "playerorc".into()));
}

#[test]
fn a_stock_spell_can_be_changed_or_removed_and_shares_no_ids() {
    let tables = format!(
        "[player]\nspells = {{ blast = 100, heal = 100 }}\n{ORC}position = 30\n[item.blast]\n[spell.blast]\ndamage = 40\nrecharge = 0\n[spell.heal]\nenabled = false"
    );
    let mut play = start("", &tables, "");
    assert_eq!(play.loss("orc", "blast"), 40);
    has(&play.send("heal"), "do not know");
    has(&play.edit(MANIFEST, "damage = 40", "damage = 41"), "spell.blast: damage 40 → 41");
    assert_eq!(play.lua("game.spell('blast').range .. world.blast.kind"), "60item");
    has(&errors("", &format!("{FROST}{ORC}spells.frots = 1")), "did you mean `frost`?");
}

#[test]
fn a_spell_named_like_a_command_needs_cast() {
    let tables = "[player]\nspells.light = 100\n[item.lamp]\nlocation = 'player'\nlight = true\n[spell.light]\nrecharge = 0";
    let mut play = start("", tables, "");
    play.send("light lamp");
    assert_eq!(play.lua("world.lamp.lit"), "true");
    has(&play.send("cast light"), "You cast Light.");
}

#[test]
fn the_simulator_counts_spells_on_both_sides_and_can_set_them() {
    let tables = format!(
        "[player]\nhardiness = 20\nnatural_damage = 0\nspells.frost = 100\n{ORC}hardiness = 18\nspells.spark = 100\n{FROST}recharge = 0\n[spell.spark]\ndamage = 5\nrecharge = 0"
    );
    let files = files(&arena("", &tables), "");
    let outcome = |overrides: &[&str]| {
        let mut options = Options::default();
        options.runs = 4;
        options.policy = "careful".into();
        let summary = Adventure::load(&files, overrides)
            .unwrap()
            .encounter("pit")
            .unwrap()
            .simulate(&options)
            .unwrap();
        (
            summary.wins,
            summary.combatants.iter().map(|who| who.blows.damage / 4).collect::<Vec<_>>(),
        )
    };
    // Three frosts kill the orc, which has cast twice. At 10 a spark, it has killed by then.
    assert_eq!(outcome(&[]), (4, vec![18, 10]));
    assert_eq!(outcome(&["spell.spark.damage=10"]), (0, vec![12, 20]));
}
