//! The statistics that the simulator collects during a fight, in place of narration.

use crate::model::Id;
use crate::world::Band;

/// One thing that happened in a simulated fight.
#[derive(Clone, Copy)]
pub enum Score {
    Blow(BlowScore),
    /// This combatant used one round of ammunition.
    RoundSpent(Id),
    /// Damage that a spell did.
    Spell {
        caster: Id,
        damage: i32,
    },
    /// Damage dealt by a script.
    ScriptDamage {
        attacker: Option<Id>,
        victim: Id,
        damage: i32,
    },
    /// The rules refused what a policy in Lua asked for.
    Refused,
    Turn {
        who: Id,
        was_idle: bool,
    },
}

#[derive(Clone, Copy)]
pub struct BlowScore {
    pub attacker: Id,
    pub weapon: Option<Id>,
    pub distance: i32,
    pub band: Band,
    /// `None` for a miss.
    pub damage: Option<i32>,
}

/// The totals of one fight.
#[derive(Default)]
pub struct Scores {
    pub refused: u64,
    /// Each blow, if charts are wanted.
    pub blows: Option<Vec<BlowScore>>,
    /// Indexed by id. The ids that have an entry are listed in `counted`.
    totals: Vec<Option<Totals>>,
    counted: Vec<Id>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    pub turns: u64,
    pub idle_turns: u64,
    /// The number of blows in the close, optimal and far bands.
    pub blows_by_band: [u64; 3],
    /// Those of them that were struck with no weapon.
    pub unarmed_by_band: [u64; 3],
    pub hits: u64,
    /// Damage dealt by blows and spells.
    pub damage: u64,
    pub script_damage: u64,
    pub script_damage_taken: u64,
    pub ammo_spent: u64,
}

impl Scores {
    // Once inlined, only the caller's arm of the `match` is left.
    #[inline(always)]
    pub(super) fn add(&mut self, score: Score) {
        match score {
            Score::Turn { who, was_idle } => self.update(who, |totals| {
                totals.turns += 1;
                totals.idle_turns += u64::from(was_idle);
            }),
            Score::Blow(blow) => {
                if let Some(blows) = &mut self.blows {
                    blows.push(blow);
                }
                self.update(blow.attacker, |totals| {
                    let band = match blow.band {
                        Band::TooClose | Band::Close => 0,
                        Band::Optimal => 1,
                        Band::Far | Band::TooFar => 2,
                    };
                    totals.blows_by_band[band] += 1;
                    totals.unarmed_by_band[band] += u64::from(blow.weapon.is_none());
                    totals.hits += u64::from(blow.damage.is_some());
                    totals.damage += blow.damage.unwrap_or(0) as u64;
                });
            }
            Score::RoundSpent(who) => self.update(who, |totals| totals.ammo_spent += 1),
            Score::Spell { caster, damage } => {
                self.update(caster, |totals| totals.damage += damage as u64)
            }
            Score::ScriptDamage { attacker: Some(attacker), damage, .. } => {
                self.update(attacker, |totals| totals.script_damage += damage as u64);
            }
            Score::ScriptDamage { attacker: None, victim, damage } => {
                self.update(victim, |totals| totals.script_damage_taken += damage as u64);
            }
            Score::Refused => self.refused += 1,
        }
    }

    #[inline]
    fn update(&mut self, who: Id, change: impl FnOnce(&mut Totals)) {
        match self.totals.get_mut(who.index()) {
            Some(Some(totals)) => change(totals),
            _ => change(self.start_counting(who)),
        }
    }

    #[cold]
    fn start_counting(&mut self, who: Id) -> &mut Totals {
        self.totals.resize(self.totals.len().max(who.index() + 1), None);
        self.counted.push(who);
        self.totals[who.index()].insert(Totals::default())
    }

    /// The totals of each combatant that has any.
    pub fn by_combatant(&self) -> impl Iterator<Item = (Id, &Totals)> {
        let counted =
            self.counted.iter().filter_map(|&who| Some((who, self.totals[who.index()].as_ref()?)));
        counted.filter(|(_, totals)| **totals != Totals::default())
    }

    pub fn forget_script_damage(&mut self) {
        for who in &self.counted {
            if let Some(totals) = &mut self.totals[who.index()] {
                totals.script_damage = 0;
                totals.script_damage_taken = 0;
            }
        }
    }

    pub fn clear(&mut self) {
        self.refused = 0;
        self.blows.iter_mut().for_each(Vec::clear);
        self.counted.drain(..).for_each(|who| self.totals[who.index()] = None);
    }
}
