//! The exact chance of winning small duels, worked out from the rules with no engine code.

use std::collections::BTreeMap;

use super::{fight, pit};

/// Each way in which something can come out, with its chance.
type Chances<T> = Vec<(T, f64)>;

#[derive(Clone, Copy)]
struct Duellist {
    hardiness: i32,
    agility: i32,
    armor: i32,
    /// Its damage is one die.
    sides: i32,
    parry: i32,
}

#[derive(Clone, Copy)]
struct Duel {
    player: Duellist,
    monster: Duellist,
    is_enhanced: bool,
    /// The monster stands still, and spits up to 20 varns: best within 4, and beyond that at −10 for half damage.
    distance: i32,
    /// A magic one, which fumbles can drop or turn on its wielder, but not harm.
    monster_has_weapon: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    player: i32,
    monster: i32,
    distance: i32,
    has_dropped: bool,
}

fn nearest(number: f64) -> i32 {
    number.round_ties_even() as i32
}

fn die(sides: i32, scale: f64, armor: i32) -> Chances<i32> {
    let damage = |face| (nearest(f64::from(face) * scale) - armor).max(0);
    (1..=sides).map(|face| (damage(face), 1.0 / f64::from(sides))).collect()
}

fn weighted<T>(parts: impl IntoIterator<Item = (f64, Chances<T>)>) -> Chances<T> {
    let scaled = |(weight, part): (f64, Chances<T>)| {
        part.into_iter().map(move |(way, chance)| (way, chance * weight))
    };
    parts.into_iter().flat_map(scaled).collect()
}

fn critical(sides: i32, scale: f64, armor: i32, health: i32) -> Chances<i32> {
    let larger = |times: f64| die(nearest(f64::from(sides) * times), scale, armor);
    weighted([
        (0.49, die(sides, scale, 0)),
        (0.36, larger(1.5)),
        (0.10, larger(2.5)),
        (0.04, larger(3.5)),
        (0.01, vec![((health - 2).max(0), 1.0)]),
    ])
}

impl Duel {
    /// The damage of a blow that is not a roll of 97 to 100. These chances add up to 0.96.
    fn blow(
        &self,
        attacker: Duellist,
        defender: Duellist,
        health: i32,
        is_far: bool,
    ) -> Chances<i32> {
        let mut odds =
            50 + 2 * (attacker.agility - defender.agility - attacker.armor + defender.armor);
        if self.is_enhanced {
            odds = nearest(
                f64::from(odds * (300 - attacker.parry) * (300 - defender.parry)) / 62_500.0,
            );
        }
        let (odds, scale) = if is_far { (odds - 10, 0.5) } else { (odds, 1.0) };
        let hits = f64::from(odds.clamp(5, 96)) / 100.0;
        weighted([
            (0.04, critical(attacker.sides, scale, defender.armor, health)),
            (hits - 0.04, die(attacker.sides, scale, defender.armor)),
            (0.96 - hits, vec![(0, 1.0)]),
        ])
    }

    fn players_turn(&self, state: State) -> Chances<State> {
        if state.distance > 1 {
            let travel = (self.player.agility / 2).clamp(4, 15);
            return vec![(State { distance: (state.distance - travel).max(1), ..state }, 1.0)];
        }
        let blows = self
            .blow(self.player, self.monster, state.monster, false)
            .into_iter()
            .chain([(0, 0.04)]);
        blows
            .map(|(damage, chance)| (State { monster: state.monster - damage, ..state }, chance))
            .collect()
    }

    fn monsters_turn(&self, state: State) -> Chances<State> {
        if state.has_dropped {
            return vec![(State { has_dropped: false, ..state }, 1.0)];
        }
        let Duellist { sides, armor, .. } = self.monster;
        let on_itself = |blows: Chances<i32>| -> Chances<State> {
            let hurt =
                |(damage, chance)| (State { monster: state.monster - damage, ..state }, chance);
            blows.into_iter().map(hurt).collect()
        };
        let fumble = match self.monster_has_weapon {
            false => vec![(state, 1.0)],
            true => weighted([
                (0.55, vec![(state, 1.0)]),
                (0.40, vec![(State { has_dropped: true, ..state }, 1.0)]),
                (0.04, on_itself(die(sides, 1.0, armor))),
                (0.01, on_itself(critical(sides, 1.0, armor, state.monster))),
            ]),
        };
        let blows =
            self.blow(self.monster, self.player, state.player, state.distance > 4).into_iter();
        let blows = blows
            .map(|(damage, chance)| (State { player: state.player - damage, ..state }, chance));
        weighted([(1.0, blows.collect()), (0.04, fumble)])
    }

    /// The chance of a win, and the mean number of rounds.
    fn exactly(&self) -> (f64, f64) {
        let player = self.player.hardiness;
        let monster = self.monster.hardiness;
        let start = State { player, monster, distance: self.distance, has_dropped: false };
        let mut open = BTreeMap::from([(start, 1.0)]);
        let mut wins = 0.0;
        let mut rounds = 0.0;
        while open.values().sum::<f64>() > 1e-7 {
            rounds += open.values().sum::<f64>();
            for turn in [Self::players_turn, Self::monsters_turn] {
                let before = std::mem::take(&mut open);
                for (state, chance) in
                    weighted(before.into_iter().map(|(state, chance)| (chance, turn(self, state))))
                {
                    if state.monster <= 0 {
                        wins += chance;
                    } else if state.player > 0 {
                        *open.entry(state).or_default() += chance;
                    }
                }
            }
        }
        (wins, rounds)
    }

    fn tables(&self) -> String {
        let fields = |Duellist { hardiness, agility, armor, sides, parry }| {
            format!(
                "hardiness = {hardiness}\nagility = {agility}\narmor = {armor}\nnatural_damage = '1d{sides}'\nparry = {parry}"
            )
        };
        format!(
            "combat = '{}'\n[player]\n{}\n[room.pit]\nlength = 30
             [weapon.axe]\ntype = 'axe'\ndamage = '1d{}'\nmagic = true
             [monster.toad]\n{}\nlocation = 'pit'\nposition = {}\ncourage = 200\ntravel_code = 'none'
             natural_optimal_max = 4\nnatural_max_range = 20\nnatural_far_damage = 0.5\n{}",
            if self.is_enhanced { "enhanced" } else { "classic" },
            fields(self.player),
            self.monster.sides,
            fields(self.monster),
            self.distance,
            if self.monster_has_weapon { "weapon = 'axe'" } else { "" },
        )
    }

    #[track_caller]
    fn check(&self) {
        let (chance, rounds) = self.exactly();
        let summary = fight(&pit(&self.tables(), "", &[]), 6000);
        let (low, high) = summary.interval(summary.wins);
        assert!((0.2..0.8).contains(&chance), "a lopsided duel proves little: {chance}");
        assert!((low..=high).contains(&chance), "{chance} is outside {low}..{high}");
        assert!(
            (summary.mean_rounds() / rounds - 1.0).abs() < 0.03,
            "{} for {rounds}",
            summary.mean_rounds()
        );
    }
}

const CLASSIC: Duel = Duel {
    player: Duellist { hardiness: 6, agility: 16, armor: 0, sides: 4, parry: 50 },
    monster: Duellist { hardiness: 5, agility: 12, armor: 1, sides: 6, parry: 50 },
    is_enhanced: false,
    distance: 0,
    monster_has_weapon: false,
};

#[test]
fn a_classic_duel_with_armour() {
    CLASSIC.check();
}

#[test]
fn a_monster_that_can_fumble() {
    Duel { monster_has_weapon: true, ..CLASSIC }.check();
}

#[test]
fn an_enhanced_duel_with_stances() {
    let player = Duellist { parry: 10, ..CLASSIC.player };
    let monster = Duellist { parry: 30, ..CLASSIC.monster };
    Duel { player, monster, is_enhanced: true, distance: 1, ..CLASSIC }.check();
}

#[test]
fn closing_in_under_fire() {
    Duel { is_enhanced: true, distance: 19, ..CLASSIC }.check();
}

/// By hand, with z = 1.96: (81 + 1.92 ± 1.96 × √(81 × 182 / 263 + 0.96)) / 266.84.
#[test]
fn the_interval_is_wilsons() {
    let mut summary = varn_engine::sim::Summary::default();
    summary.runs = 263;
    let (low, high) = summary.interval(81);
    assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5, "{low} {high}");
    assert_eq!((summary.interval(0).0, summary.interval(263).1), (0.0, 1.0));
}
