//! Where fights start and end, what is counted, and what keeps one run from another.

use varn_engine::sim::{Adventure, Encounter, MOST_ROUNDS, Verdict};

use super::{DUEL, combatant, fight, options, pit};
use crate::support::{describe, files, has};

#[test]
fn threads_change_nothing() {
    let encounter =
        pit(DUEL, "on('hit', function(e) combat.heal(e.attacker, roll '1d2') end)", &[]);
    let [one, three] = [1, 3].map(|threads| {
        let mut options = options(1100);
        options.threads = threads;
        options.charts = true;
        encounter.simulate(&options).unwrap()
    });
    assert_eq!((one.runs, one.weapons.is_empty()), (1100, false));
    assert_eq!(one, three);
}

#[test]
fn nothing_leaks_from_one_run_into_the_next() {
    for (memory, is_leaky) in
        [("state.seen = {}\nlocal seen = state.seen", false), ("local seen = {}", true)]
    {
        let lua = format!(
            "{memory}\non('fight_start', function()
               if seen.before then player.health = 0 else world.orc.health = 0 end
               seen.before = true
             end)"
        );
        let summary = fight(&pit(DUEL, &lua, &[]), 30);
        assert_eq!((summary.wins, summary.has_leaky_scripts), (30, is_leaky));
    }
}

#[test]
fn a_script_error_names_the_first_seed_that_shows_it() {
    let encounter =
        pit(DUEL, "on('start', function()\n if roll '1d40' == 1 then error 'cursed' end end)", &[]);
    let fails = |seed| encounter.narrate("default", seed).unwrap().verdict.is_err();
    let fault = encounter.simulate(&options(2000)).unwrap_err();
    assert_eq!((fault.diagnostic.message(), fault.diagnostic.line()), ("cursed", 2));
    assert_eq!(fault.seed, (0..).find(|&seed| fails(seed)));
}

#[test]
fn an_enemy_that_flees_is_beaten_and_an_endless_fight_is_a_stalemate() {
    let tables = format!("{DUEL}[room.away]");
    let routed = fight(&pit(&tables, "", &["orc.courage=0", "pit.exits.north=away"]), 20);
    assert_eq!((routed.wins, routed.mean_rounds(), routed.attacks()), (20, 1.0, 0));

    let mut options = options(3);
    options.policy = "hold".into();
    let standoff = pit(DUEL, "", &["orc.travel_code=none"]).simulate(&options).unwrap();
    assert_eq!((standoff.stalemates, standoff.mean_rounds()), (3, MOST_ROUNDS.into()));
    assert!(standoff.combatants.iter().all(|who| (who.turns, who.idle_turns) == (600, 600)));
}

#[test]
fn the_player_comes_by_the_first_exit_with_friends_and_what_sim_start_gives() {
    let tables = format!(
        "start = 'camp'\n{DUEL}
         [room.camp]\n[monster.dog]\nlocation = 'camp'\nfriendliness = 'friend'\nhardiness = 5\nagility = 9
         [room.stair]\nexits = {{ down = {{ to = 'pit', arrive = 9 }} }}
         [room.tunnel]\nexits = {{ north = {{ to = 'pit', arrive = 2 }} }}"
    );
    let lua = "on('sim_start', 'pit', function() player.hardiness = 5000 end)
        on('sim_start', 'camp', function() error 'another room' end)
        on('enter', 'pit', function(e) assert(e.from == world.stair) end)";
    let mut options = options(20);
    options.charts = true;
    let summary = pit(&tables, lua, &[]).simulate(&options).unwrap();
    let starts = ["player", "dog", "orc"].map(|id| combatant(&summary, id).positions[0]);
    assert_eq!((starts, summary.wins), ([Some(9.0), Some(9.0), Some(5.0)], 20));
    assert!(summary.health_after_wins > 20 * 4000);
}

#[test]
fn ammunition_and_bands_are_counted_for_whoever_shoots() {
    let archer = [
        "orc.weapon=bow",
        "orc.travel_code=none",
        "orc.position=50",
        "pit.length=60",
        "player.hardiness=9000",
    ];
    let tables = format!(
        "{DUEL}[weapon.bow]\ntype = 'bow'\ndamage = 2\nmax_ammo_count = 4\nammo_recovery_odds = 0\nmagic = true"
    );
    let mut options = options(5);
    options.policy = "hold".into();
    options.charts = true;
    let summary = pit(&tables, "", &archer).simulate(&options).unwrap();
    let orc = combatant(&summary, "orc");
    assert_eq!((orc.ammo_spent, orc.blows.struck, orc.blows_by_band), (20, 20, [0, 0, 20]));
    assert_eq!(summary.weapons[0].by_distance.iter().collect::<Vec<_>>(), [(&50, &orc.blows)]);
}

#[test]
fn typical_seeds_are_fights_of_median_length() {
    let encounter = pit(DUEL, "", &[]);
    let summary = fight(&encounter, 41);
    let told: Vec<_> = (0..41).map(|seed| encounter.narrate("default", seed).unwrap()).collect();
    for (verdict, seed) in
        [(Verdict::Win, summary.typical_win), (Verdict::Loss, summary.typical_loss)]
    {
        let alike = told.iter().filter(|told| told.verdict.as_ref().ok() == Some(&verdict));
        let mut lengths: Vec<u32> = alike.map(|told| told.rounds).collect();
        lengths.sort();
        let typical = &told[seed.unwrap() as usize];
        assert_eq!(
            (typical.verdict.clone().unwrap(), typical.rounds),
            (verdict, lengths[(lengths.len() - 1) / 2])
        );
    }
}

#[test]
fn a_shift_on_the_same_seeds_tells_a_change_from_noise() {
    let with = |overrides| fight(&pit(DUEL, "", overrides), 600);
    let before = with(&[]);
    let stronger = with(&["player.hardiness=18"]);
    let same = with(&["orc.gold=5"]).shift_since(&before);
    assert_eq!((same.after - same.before, same.margin, same.is_noise()), (0.0, 0.0, true));
    // More health only ever turns losses into wins, so the fights that differ are the wins gained.
    let shift = stronger.shift_since(&before);
    let gained = (stronger.wins - before.wins) as f64;
    assert!(
        !shift.is_noise() && (shift.margin - 1.96 * gained.sqrt() / 600.0).abs() < 1e-4,
        "{shift:?}"
    );
}

#[test]
fn stopped_work_gives_what_is_known() {
    let options = options(1_000_000_000);
    let progress = options.progress.clone();
    let summary = std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.fights() == 0 {
                std::thread::yield_now();
            }
            progress.stop();
        });
        pit(DUEL, "", &[]).simulate(&options).unwrap()
    });
    assert!((1..1_000_000).contains(&summary.runs));
    assert_eq!(summary.wins + summary.losses + summary.stalemates, summary.runs);
}

#[test]
fn progress_is_told_within_a_batch_and_counts_each_fight_once() {
    let whole = options(530);
    pit(DUEL, "", &[]).simulate(&whole).unwrap();
    assert_eq!(whole.progress.fights(), 530);
    // A batch that fails is fought a second time, up to the same fight.
    let rare = "on('fight_start', function() assert(math.random(150) > 1) end)";
    let cut_short = options(500);
    let failed_at = pit(DUEL, rare, &[]).simulate(&cut_short).unwrap_err().seed.unwrap();
    assert!(failed_at >= 20, "{failed_at}");
    assert_eq!(cut_short.progress.fights(), failed_at / 20 * 20);
}

#[test]
fn an_override_is_as_good_as_an_edit() {
    let edited = DUEL
        .replace("type = 'sword'", "type = 'spear'")
        .replace("[player]", "[player]\nskills = { spear = 90 }");
    let overridden = pit(DUEL, "", &["sword.Type=spear", "player.skills.spear=90"]);
    assert_eq!(fight(&overridden, 50), fight(&pit(&edited, "", &[]), 50));
    assert_ne!(fight(&overridden, 50), fight(&pit(DUEL, "", &[]), 50));
}

#[test]
fn a_bad_override_is_placed_and_has_a_repair() {
    for (text, expected) in [
        ("ork.hardiness=3", "--set:1:1 unknown-id: there is no `ork` | did you mean `orc`?"),
        (
            "orc.hardyness=3",
            "--set:1:5 unknown-field: a monster has no field `hardyness` | did you mean `hardiness`?",
        ),
        ("orc.hardiness=0", "--set:1:15 out-of-range"),
        ("sword.damage=lots", "--set:1:14 bad-dice"),
        ("orc.hardiness", "this is not ID.FIELD=VALUE"),
    ] {
        has(
            &describe(&Adventure::load(&files(DUEL, ""), &[text]).err().unwrap().diagnostics),
            expected,
        );
    }
}

#[test]
fn encounters_are_the_rooms_with_enemies_targets_or_ambushes() {
    let tables = format!(
        "{DUEL}[room.empty]\n[room.inn]\n[room.alley]\n[room.promised]\nwin_rate = [0.5, 1]
         [monster.host]\nlocation = 'inn'\nfriendliness = 'neutral'\nhardiness = 5\nagility = 5
         [monster.thug]\nhardiness = 5\nagility = 5"
    );
    let lua = "on('enter', 'alley', function() world.thug.location = world.alley end)";
    let all = Adventure::load(&files(&tables, lua), &[]).unwrap().encounters();
    assert_eq!(all.iter().map(Encounter::room).collect::<Vec<_>>(), ["pit", "alley", "promised"]);
    assert_eq!((all[2].target(), fight(&all[2], 4).unopposed), (Some((0.5, 1.0)), 4));
}

#[test]
fn a_script_that_looks_far_off_finds_the_opening_rolls_of_its_own_seed() {
    let tables = format!(
        "{DUEL}[room.tower]\n[monster.lord]\nlocation = 'tower'\nfriendliness = 50\nhardiness = 5\nagility = 5"
    );
    let lua = "on('fight_start', function()
          (world.lord.friendliness == 'enemy' and player or world.orc).health = 0
        end)";
    let is_hostile = |&seed: &u64| {
        crate::support::Play::seeded(&tables, "", seed).lua("world.lord.friendliness") == "enemy"
    };
    let hostile = (0..30).filter(is_hostile).count() as u64;
    assert!((5..25).contains(&hostile));
    let summary = fight(&pit(&tables, lua, &[]), 30);
    assert_eq!((summary.losses, summary.has_leaky_scripts), (hostile, false));
}
