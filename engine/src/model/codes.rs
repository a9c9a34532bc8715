//! The fixed words that fields accept, each with its meaning for the manual.

use super::Value;

#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    pub meaning: &'static str,
    /// Its index in its set.
    pub index: u8,
}

/// A stock policy that is no [`PolicyCode`], so that a script may register its own under this name.
pub const CAREFUL_POLICY: &str = "careful";

macro_rules! codes {
    ($($set:ident { $($variant:ident $name:literal $meaning:literal;)* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $set { $($variant),* }

        impl $set {
            pub const CODES: &[Code] =
                &[$(Code { name: $name, meaning: $meaning, index: Self::$variant as u8 }),*];

            pub const fn code(self) -> &'static Code {
                &Self::CODES[self as usize]
            }
        }

        impl Coded for $set {
            const ALL: &[Self] = &[$(Self::$variant),*];
            const CODES: &[Code] = Self::CODES;
        }

        impl From<$set> for Value {
            fn from(code: $set) -> Self {
                Self::Code(code.code())
            }
        }
    )*};
}

/// An enum whose variants are the words that a field accepts.
pub trait Coded: Copy + PartialEq + Into<Value> + 'static {
    const ALL: &[Self];
    const CODES: &[Code];

    /// Reads the value of a field that takes this set of codes.
    fn of(value: &Value) -> Option<Self> {
        let Value::Code(code) = value else { return None };
        Self::ALL.get(usize::from(code.index)).copied()
    }
}

codes! {
    Ruleset {
        Classic "classic" "No range, parry or ammunition.";
        Enhanced "enhanced" "Positions, ranges, ammunition, parry and monster tactics.";
        Tactical "tactical" "A long battlefield with facing, initiative and action points.";
    }
    WeaponType {
        Axe "axe" "Ranges 0, 0, 1, 1.";
        Bow "bow" "Ranges 3, 10, 40, 60, and 20 arrows.";
        Club "club" "Ranges 0, 0, 1, 1.";
        Spear "spear" "Ranges 1, 1, 3, 3.";
        Sword "sword" "Ranges 0, 0, 1, 1.";
    }
    Refill {
        None "none" "Keeps `ammo_count`, then fires the `refill` event.";
        Full "full" "The maximum.";
        Half "half" "Half the maximum, rounded down.";
        Quarter "quarter" "A quarter of the maximum, rounded down.";
        Random "random" "From 1 to the maximum.";
        Recovery "recovery" "One roll of `ammo_recovery_odds` for each round that it could hold. Past 1,000, each roll stands for several.";
    }
    NamedPosition {
        Start "start" "Position 0.";
        Middle "middle" "Half the room's length, rounded down.";
        End "end" "The room's length.";
        Random "random" "Anywhere in the room, rolled once.";
    }
    Side {
        Enemy "enemy" "Fights the player and the player's friends.";
        Neutral "neutral" "Neither attacks nor is chosen as a target.";
        Friend "friend" "Follows the player and fights enemies.";
    }
    ParryCode {
        NeverVaries "never_varies" "P.";
        Random "random" "Anything from 0 to 100.";
        OffenseToDefense "offense_to_defense" "The percentage of health lost, but at least I.";
        DefenseToOffense "defense_to_offense" "The percentage of health left, but at most I.";
        TrendToPreferred "trend_to_preferred" "Four times in five, 30% of the way from P to I (at least 1); otherwise within 20 of P.";
        MirrorPlayer "mirror_player" "The player's parry.";
        CounterPlayer "counter_player" "100 less the player's parry.";
        Alternating "alternating" "100 − P.";
        CrowdAware "crowd_aware" "I, plus 10 for each opponent after the first.";
        RangeDependent "range_dependent" "20 with an opponent within 3 varns, 50 within 15, otherwise 80.";
        ProgressivelyAggressive "progressively_aggressive" "P − 5.";
        CoordinatedTeam "coordinated_team" "100 less its allies' mean parry; I when alone.";
        AbilityDependent "ability_dependent" "I while it can attack someone, otherwise 100 − I.";
        EnvironmentDependent "environment_dependent" "I, plus 5 for each wall beside it, plus 20 in the dark.";
        PackMentality "pack_mentality" "The parry of its hardiest ally, if that one is hardier; otherwise I.";
    }
    FocusCode {
        None "none" "Tracks nobody, so it never travels.";
        Closest "closest" "The nearest opponent.";
        Farthest "farthest" "The opponent that is farthest off.";
        Weakest "weakest" "The lowest hardiness.";
        Strongest "strongest" "The highest hardiness.";
        MostInjured "most_injured" "The greatest share of health lost.";
        LeastInjured "least_injured" "The smallest share of health lost.";
        Random "random" "Any opponent.";
    }
    RearmCode {
        None "none" "Keeps its weapon.";
        BestForRange "best_for_range" "Of the weapons that can reach its focus, the one whose optimal band is nearest.";
        Strongest "strongest" "The highest average damage, whatever the range.";
        Random "random" "Any weapon in reach, which may be the one it holds.";
    }
    TravelCode {
        None "none" "Stands still.";
        Close "close" "Heads for distance 0.";
        Maintain "maintain" "Heads for its weapon's optimal band.";
        Open "open" "Gets as far off as it can.";
    }
    PolicyCode {
        Default "default" "Takes the best weapon for the range, moves to its optimal band and attacks.";
        Charge "charge" "Takes the best weapon for close quarters, and never steps back.";
        Kite "kite" "Takes the weapon of longest reach, and backs off from whoever could strike next turn.";
        Hold "hold" "Stands still, with the best weapon for the range.";
        Wall "wall" "Backs up to the end of the room, and holds there.";
    }
    Wear {
        Clothing "clothing" "No armour or burden. Any number may be worn.";
        Shield "shield" "Armour 1, burden 5. One at a time, and never with a two-handed weapon.";
        Leather "leather" "A suit: armour 1, burden 10. One suit at a time.";
        Chain "chain" "A suit: armour 2, burden 20.";
        Plate "plate" "A suit: armour 5, burden 60.";
        Magic "magic" "A suit: armour 6, burden 60. Set `armor` for a finer one.";
    }
    Placement {
        In "in" "Inside: out of sight while the container is shut.";
        On "on" "On top: always in sight.";
        Under "under" "Out of sight until the player looks there or moves the container.";
        Behind "behind" "Like `under`.";
    }
    Facing {
        Left "left" "Toward position 0.";
        Right "right" "Toward the room's length.";
    }
    WallSide {
        Left "left" "The left side of the strip.";
        Right "right" "The right side.";
        Both "both" "A corridor.";
    }
    Endless {
        Endless "endless" "Never runs out.";
    }
    Tone {
        Plain "plain" "Ordinary text.";
        Emphasis "emphasis" "Stands out.";
        Good "good" "Good news.";
        Bad "bad" "Bad news.";
    }
    SpellTarget {
        Enemy "enemy" "An opponent; by default the nearest.";
        Ally "ally" "Anyone in the room; by default the caster.";
        Caster "self" "The caster.";
    }
    SpellEffect {
        Speed "speed" "Doubles the target's agility for `duration` turns.";
        Power "power" "Raises the `power` event, or else does something odd and harmless.";
    }
    AttackStyle {
        Slash "slash" "Cuts with an edge. A sword's default.";
        Chop "chop" "Hacks. An axe's default.";
        Bash "bash" "Thumps and smashes. A club's default.";
        Thrust "thrust" "Stabs with a point. The default for a spear or a dagger.";
        Shoot "shoot" "Looses a shot. A bow's default.";
        Hurl "hurl" "Throws the weapon, as a `thrown` one does from afar.";
        Punch "punch" "Uses its fists, as the player does.";
        Bite "bite" "Snaps and bites, as a wolf does.";
        Claw "claw" "Scratches and mauls.";
        Sting "sting" "Darts and stings.";
        Peck "peck" "Dives and pecks.";
        Slam "slam" "Charges and batters.";
        Strike "strike" "Plain words that suit anything.";
    }
    Pronoun {
        He "he" "For a man.";
        She "she" "For a woman.";
        It "it" "For a beast or a thing.";
    }
    QuestStatus {
        Hidden "hidden" "Not in the journal yet.";
        Active "active" "Begun.";
        Done "done" "Finished. Its `points` are scored.";
        Failed "failed" "It can no longer be finished.";
    }
    CastCode {
        Best "best" "Heals whoever is badly hurt, or casts what beats its weapon. Other spells come one turn in three.";
        Random "random" "Any spell that it can cast.";
        None "none" "Never casts.";
    }
}

impl Side {
    /// Whether a `friendliness` is `enemy`, or odds that can fail.
    pub fn may_be_enemy(friendliness: &Value) -> bool {
        Self::of(friendliness) == Some(Self::Enemy)
            || friendliness.int().is_some_and(|odds| odds < 100)
    }

    #[inline]
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Friend => Some(Self::Enemy),
            Self::Enemy => Some(Self::Friend),
            Self::Neutral => None,
        }
    }
}

/// What scripts register by name: the four choices that a monster makes each turn, plans, moves,
/// and the policies by which the simulator plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Parry,
    Focus,
    Rearm,
    Travel,
    Plan,
    Move,
    Policy,
    Cast,
}

impl System {
    pub const CODED: [Self; 4] = [Self::Parry, Self::Focus, Self::Rearm, Self::Travel];

    pub fn name(self) -> &'static str {
        ["parry", "focus", "rearm", "travel", "plan", "move", "policy", "cast"][self as usize]
    }

    pub fn codes(self) -> &'static [Code] {
        match self {
            Self::Parry => ParryCode::CODES,
            Self::Focus => FocusCode::CODES,
            Self::Rearm => RearmCode::CODES,
            Self::Travel => TravelCode::CODES,
            Self::Policy => PolicyCode::CODES,
            Self::Cast => CastCode::CODES,
            Self::Plan | Self::Move => &[],
        }
    }
}
