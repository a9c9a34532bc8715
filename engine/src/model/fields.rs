//! The one description of each field. Loading, handles, saves and the manual all come from it.

use super::codes::*;
use super::field::Fallback::*;
use super::field::{Access, Spec, Type};
use super::kinds::*;

macro_rules! fields {
    ($($kinds:expr, $access:ident { $($field:ident $name:literal $ty:expr, $fallback:expr, $meaning:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Field { $($($field,)*)* }

        impl Field {
            pub const ALL: &[Self] = &[$($(Self::$field,)*)*];
        }

        pub const SPECS: &[Spec] = &[$($(Spec {
            name: $name,
            kinds: $kinds,
            access: Access::$access,
            ty: $ty,
            fallback: $fallback,
            meaning: $meaning,
        },)*)*];
    };
}

const LONGEST_ROOM: i32 = 10_000;
pub const MOST_GOLD: i32 = 1_000_000_000;
const MILLION: i32 = 1_000_000;

const PERCENT: Type = Type::Int(0, 100);
const BONUS: Type = Type::Int(-100, 100);
const VARNS: Type = Type::Int(0, MILLION);
const TURNS: Type = Type::Int(0, MILLION);
const SKILL: Type = Type::Int(-50, 122);
const ARMOR: Type = Type::Int(0, 10_000);
pub const POSITION: Type = Type::IntOr(0, LONGEST_ROOM, Spot::CODES);
const RULESET: Type = Type::Code(Ruleset::CODES);

fields! {
    ADVENTURE, Fixed {
        Format "format" Type::Int(1, MILLION), Whole(1), "The format that the adventure is written in: 1 or 2. See [upgrading](../upgrading.md).";
        Title "title" Type::Text, Derived("Untitled"), "Shown at the start.";
        Author "author" Type::Text, Unset, "Shown under the title.";
        Ifid "ifid" Type::Text, Derived("worked out from the title and author"), "A UUID that names this adventure in every edition. Saves belong to it.";
        Encoding "encoding" Type::Text, Unset, "The encoding of CSV files that are not Unicode, such as `windows-1251`.";
        Intro "intro" Type::Texts, Unset, "Paragraphs shown before the first room. `{player}` stands for the player's name.";
        Start "start" Type::Ref(ROOM), Derived("the first room"), "Where the player begins.";
        Lints "lints" Type::Levels, Unset, "For any warning's code, `allow` to silence it everywhere or `deny` to make `varn check` fail on it.";
    }
    ADVENTURE, Table {
        DefaultCombat "combat" RULESET, Word(Ruleset::Enhanced.code()), "The combat model of every room that sets none.";
        OpenSpace "open_space" Type::Bool, No, "Whether walls and being surrounded count, under `enhanced` and `tactical`.";
        WallOdds "wall_odds" Type::Int(-100, 0), Whole(-4), "Added to an attacker's odds for each wall beside it.";
        WallOddsCap "wall_odds_cap" Type::Int(-100, 0), Whole(-28), "The most that walls can cost.";
        FlankOdds "flank_odds" PERCENT, Whole(20), "Added to the odds against someone who is flanked.";
        SellTreasure "sell_treasure" Type::Bool, Yes, "Whether what the player carries out through `@exit` is sold.";
    }
    THING | ROOM, Table {
        Name "name" Type::Text, Derived("the id, with spaces"), "What the player reads and types.";
    }
    THING | ROOM | ADVENTURE, Table {
        Description "description" Type::Text, Unset, "Shown at first sight, and on request after that.";
    }
    MONSTER | ITEM, Table {
        Synonyms "synonyms" Type::Texts, Unset, "Other names that the player may type.";
        Article "article" Type::Text, Derived("guessed from the name"), "`a`, `an`, `some`, `the`, or `\"\"` for a proper name.";
    }
    THING, Table {
        Location "location" Type::Ref(ROOM | THING), Unset, "A room, a monster, a container or `player`. Without one it is offstage.";
        Position "position" POSITION, Derived("`middle`; 0 for the player"), "Varns from the start of the room. A held thing is where its holder is.";
    }
    ANY & !(PLAYER | ADVENTURE), Fixed {
        Like "like" Type::Ref(ANY), Unset, "A record of the same kind, from which it inherits all but its name, location and former ids.";
    }
    ANY & !PLAYER, Fixed {
        RenamedFrom "renamed_from" Type::Texts, Unset, "Former ids (for the adventure, former titles), so that saves and the running game follow a rename.";
    }
    ANY, Fixed {
        Allow "allow" Type::Texts, Unset, "The codes of warnings about this record that are not to be shown.";
    }
    ANY, Table {
        Data "data" Type::Free, Unset, "A free table for scripts.";
    }
    ROOM, Table {
        Exits "exits" Type::Exits, Unset, "The ways out, by direction or by name.";
        Length "length" Type::Int(1, LONGEST_ROOM), Derived("10; 300 if `tactical`"), "Positions run from 0 to this.";
        Walls "walls" Type::Walls, Unset, "Side walls, for `open_space`: `[{ from = 0, to = 9, side = \"both\" }]`. The side is `left`, `right` or `both`, which is the default.";
        OpenEnds "open_ends" Type::Bool, No, "With `true`, the room's two ends are not walls.";
        Dark "dark" Type::Bool, No, "Whether the player needs a light here.";
        DarkName "dark_name" Type::Text, Unset, "The name while unlit.";
        DarkDescription "dark_description" Type::Text, Unset, "The description while unlit.";
        Combat "combat" RULESET, Derived("the adventure's"), "This room's combat model.";
        WinRate "win_rate" Type::Interval, Unset, "A balance target for `varn test`: the least and the most of this room's fights that the player should win.";
    }
    WEAPON, Table {
        WeaponType "type" Type::Code(WeaponType::CODES), Required, "Sets the default ranges and ammunition, and which of the player's skills counts.";
        Damage "damage" Type::Dice, Required, "Rolled on a hit.";
        Complexity "complexity" BONUS, Whole(0), "Half of it, up to 25, is added to the odds.";
        WeaponAttackBonus "attack_bonus" BONUS, Unset, "Added in full to the odds of whoever strikes with it.";
        Hands "hands" Type::Int(1, 2), Whole(1), "Two hands exclude a shield.";
        Magic "magic" Type::Bool, No, "A fumble never damages or breaks it.";
        MinRange "min_range" VARNS, Derived("by type"), "Nearer than this, it cannot attack.";
        OptimalMin "optimal_min" VARNS, Derived("by type"), "Where the optimal band starts.";
        OptimalMax "optimal_max" VARNS, Derived("by type"), "Where the optimal band ends.";
        MaxRange "max_range" VARNS, Derived("by type"), "Farther than this, it cannot attack.";
        CloseOdds "close_odds" BONUS, Whole(-20), "Added to the odds short of the optimal band.";
        CloseDamage "close_damage" Type::Multiplier, Times(1.0), "Multiplies damage short of the optimal band.";
        FarOdds "far_odds" BONUS, Whole(-10), "Added to the odds beyond the optimal band.";
        FarDamage "far_damage" Type::Multiplier, Times(0.75), "Multiplies damage beyond the optimal band.";
        StrikeAp "strike_ap" Type::Points, Derived("2 for a sword or spear, 2.5 for an axe or club, 3 for a bow"), "What a strike costs under `tactical`, from 0.1 to 6.";
        AmmoType "ammo_type" Type::Text, Derived("`arrow` for a bow, else `none`"), "What one round is called.";
        MaxAmmoCount "max_ammo_count" Type::Int(0, MILLION), Derived("20 for a bow, else 0"), "How many rounds it holds. With 0 it needs none.";
        AmmoCount "ammo_count" Type::Int(0, MILLION), Derived("`max_ammo_count`"), "Rounds left. A new game replaces it unless the refill code is `none`.";
        AmmoRecoveryOdds "ammo_recovery_odds" PERCENT, Derived("60 for a bow, else 0"), "The chance that a blow spends no round.";
        AmmoRefillCode "ammo_refill_code" Type::Code(Refill::CODES), Word(Refill::Full.code()), "How a new game fills it.";
    }
    WEAPON | CREATURE, Table {
        Moves "moves" Type::Moves, Unset, "The special moves that it grants while readied, or that it knows.";
    }
    ITEM, Table {
        Weight "weight" Type::Int(0, MILLION), Whole(1), "The player carries up to 10 × hardiness.";
        Worth "value" Type::Int(-MOST_GOLD, MOST_GOLD), Whole(0), "What it sells for, before haggling.";
        Money "money" Type::Bool, No, "Sells for exactly its value.";
        Fixed "fixed" Type::Bool, Derived("true for a door, a captive or a disguise"), "Cannot be taken.";
        Listed "listed" Type::Bool, Yes, "With `false` it is scenery: the player can name it, but no list shows it.";
        GetAll "get_all" Type::Bool, Yes, "With `false`, GET ALL passes it over. The player can still take it by name.";
        Embedded "embedded" Type::Bool, No, "Unlisted until a command names it, or the player walks into it.";
        Hidden "hidden" Type::Bool, No, "Unlisted until a command names it. A hidden door is no exit until then.";
        Container "container" Type::Codes(Placement::CODES), Unset, "Where things can be put: one word, or a list.";
        Placement "placement" Type::Code(Placement::CODES), Derived("its container's first"), "Where it is, when its location is a container.";
        Capacity "capacity" Type::Int(0, MILLION), Unset, "The most weight that a container takes.";
        MaxItems "max_items" Type::Int(0, MILLION), Unset, "The most things that a container takes.";
        Open "open" Type::Bool, Derived("false for a door or anything with a lock"), "Setting it, either way, makes a thing that opens and closes.";
        Locked "locked" Type::Bool, Derived("true if shut, with a key or a strength"), "Once opened, a lock is gone for good.";
        Key "key" Type::Ref(ITEM), Unset, "Unlocks it, or frees its captive, when carried or lying in the room.";
        Strength "strength" Type::Int(1, MILLION), Unset, "The damage that smashes it open. With `locked = false`, OPEN works too.";
        Light "light" Type::Bool, No, "Can be lit.";
        Lit "lit" Type::Bool, No, "Gives light now.";
        Fuel "fuel" Type::IntOr(0, MILLION, Endless::CODES), Word(Endless::Endless.code()), "Turns of light left.";
        Edible "edible" Type::Bool, No, "Can be eaten.";
        Drinkable "drinkable" Type::Bool, No, "Can be drunk.";
        Servings "servings" Type::IntOr(0, MILLION, Endless::CODES), Whole(1), "Helpings left. Used up, it is worthless.";
        Heals "heals" Type::Dice, Unset, "Wounds that a serving removes.";
        Harms "harms" Type::Dice, Unset, "Wounds that a serving causes.";
        Writing "text" Type::Text, Unset, "Shown by READ.";
        Effects "effects" Type::Refs(EFFECT), Unset, "Shown by READ, or when a disguise drops.";
        OpenEffects "open_effects" Type::Refs(EFFECT), Unset, "Shown the first time that OPEN opens it.";
        Wear "wear" Type::Code(Wear::CODES), Unset, "Makes it a garment of this sort.";
        Worn "worn" Type::Bool, No, "Whether its holder has it on.";
        GarmentArmor "armor" ARMOR, Derived("by `wear`"), "Added to the player's armour while worn.";
        Burden "burden" Type::Int(0, 1000), Derived("by `wear`"), "Taken off the player's odds while worn, less expertise.";
        Captive "captive" Type::Ref(MONSTER), Unset, "The monster that FREE puts in its place.";
        Guard "guard" Type::Ref(MONSTER), Unset, "While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.";
        Disguises "disguises" Type::Ref(MONSTER), Unset, "The monster that takes its place when it is touched.";
    }
    CREATURE, Table {
        Hardiness "hardiness" Type::Int(1, 100_000), Required, "The wounds that kill it. The player's default is 18.";
        Agility "agility" Type::Int(0, 1000), Required, "Counts toward the odds, up to 30. The player's default is 16.";
        Armor "armor" ARMOR, Whole(0), "Taken off each blow's damage. It also makes its wearer easier to hit.";
        Attacks "attacks" Type::Int(-25, 25), Whole(1), "Blows a turn. Under `classic`, a negative number picks a new target for each.";
        AttackBonus "attack_bonus" BONUS, Whole(0), "Added to its odds.";
        DefenseBonus "defense_bonus" BONUS, Whole(0), "Taken off the odds against it.";
        Weapon "weapon" Type::Ref(WEAPON), Unset, "Readied, and so carried. When several creatures name one weapon, each gets a copy.";
        Gold "gold" Type::Int(0, MOST_GOLD), Whole(0), "Coins in its purse. A dead monster's stay there for a `death` handler to hand out.";
        NaturalDamage "natural_damage" Type::Dice, Derived("1d4; 1d2 for the player"), "Its damage with no weapon.";
        NaturalMinRange "natural_min_range" VARNS, Whole(0), "As `min_range`, with no weapon.";
        NaturalOptimalMin "natural_optimal_min" VARNS, Whole(0), "As `optimal_min`, with no weapon.";
        NaturalOptimalMax "natural_optimal_max" VARNS, Whole(1), "As `optimal_max`, with no weapon.";
        NaturalMaxRange "natural_max_range" VARNS, Whole(1), "As `max_range`, with no weapon.";
        NaturalCloseOdds "natural_close_odds" BONUS, Whole(-20), "As `close_odds`, with no weapon.";
        NaturalCloseDamage "natural_close_damage" Type::Multiplier, Times(1.0), "As `close_damage`, with no weapon.";
        NaturalFarOdds "natural_far_odds" BONUS, Whole(-10), "As `far_odds`, with no weapon.";
        NaturalFarDamage "natural_far_damage" Type::Multiplier, Times(0.75), "As `far_damage`, with no weapon.";
        Power "power" Type::Int(1, 100), Derived("hardiness, up to 100"), "Sets its top speed under `tactical`.";
        Finesse "finesse" Type::Int(1, 100), Derived("agility, from 1 to 100"), "Sets how fast it gets going, and breaks ties in initiative.";
        Perception "perception" Type::Int(1, 100), Whole(10), "Each 2 points above 10 add 1 to its initiative.";
        Mass "mass" Type::Int(1, 100_000), Whole(70), "In kilograms. Each unit of weight carried adds half of one.";
        Facing "facing" Type::Code(Facing::CODES), Derived("toward its nearest opponent"), "Which way it faces in a `tactical` fight.";
        Parry "parry" PERCENT, Whole(50), "0 is all attack and 100 all defence. A monster returns to it after a fight.";
    }
    MONSTER, Table {
        Plural "plural" Type::Text, Derived("guessed from the name"), "The name of several.";
        Count "count" Type::Int(1, crate::limits::GROUP.most as i32), Whole(1), "Members of the group. Five at most act in a round.";
        Friendliness "friendliness" Type::IntOr(0, 100, Side::CODES), Word(Side::Enemy.code()), "Its side, or the percentage chance of goodwill, rolled once.";
        Courage "courage" Type::Int(0, 1000), Whole(100), "Its chance to stand each turn, less up to 10 when hurt. From 110 it never runs.";
        Pursues "pursues" Type::Bool, Yes, "Whether, as an enemy, it may follow the player.";
        Fights "fights" Type::Bool, Yes, "With `false` it never attacks, though it still flees.";
        Body "body" Type::Ref(ITEM), Unset, "The item that is left when it dies.";
        ParryCode "parry_code" Type::Tactic(System::Parry), Word(ParryCode::NeverVaries.code()), "How its parry changes. I is its initial parry and P its present one.";
        ParryOdds "parry_odds" PERCENT, Whole(30), "The chance that it reconsiders its parry.";
        ParryTurns "parry_turns" TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        FocusCode "focus_code" Type::Tactic(System::Focus), Word(FocusCode::Closest.code()), "Whom it tracks.";
        FocusOdds "focus_odds" PERCENT, Whole(30), "The chance that it chooses again.";
        FocusTurns "focus_turns" TURNS, Whole(5), "Rounds between those chances; 0 is never.";
        RearmCode "rearm_code" Type::Tactic(System::Rearm), Word(RearmCode::None.code()), "Which weapon it changes to.";
        RearmOdds "rearm_odds" PERCENT, Whole(100), "The chance that it considers a change.";
        RearmTurns "rearm_turns" TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        TravelCode "travel_code" Type::Tactic(System::Travel), Word(TravelCode::Maintain.code()), "Where it wants to stand.";
        TravelOdds "travel_odds" PERCENT, Derived("100; 70 while its optimal band starts above 0"), "The chance that it moves when it wants to.";
        TravelTurns "travel_turns" TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        Plan "plan" Type::Tactic(System::Plan), Unset, "A scripted plan that replaces the planner under `tactical`.";
        MinTravelRange "min_travel_range" VARNS, Whole(3), "The least that it rolls for a move. From format 2, the default is 8 while `travel_code` is `close`.";
        MaxTravelRange "max_travel_range" VARNS, Whole(5), "The most that it rolls for a move. From format 2, the default is 10 while `travel_code` is `close`.";
    }
    PLAYER, Table {
        Charisma "charisma" Type::Int(1, 100), Whole(10), "Sways friendliness and prices.";
        Intellect "intellect" Type::Int(1, 100), Whole(13), "Speeds learning.";
        Expertise "expertise" PERCENT, Whole(0), "Cancels the burden of armour.";
        AxeSkill "skills.axe" SKILL, Whole(5), "A quarter of it is added to the odds with an axe.";
        BowSkill "skills.bow" SKILL, Whole(-10), "The same, with a bow.";
        ClubSkill "skills.club" SKILL, Whole(20), "The same, with a club.";
        SpearSkill "skills.spear" SKILL, Whole(10), "The same, with a spear.";
        SwordSkill "skills.sword" SKILL, Whole(0), "The same, with a sword.";
        BlastAbility "spells.blast" PERCENT, Whole(0), "The chance to cast Blast when rested; 0 is unknown.";
        HealAbility "spells.heal" PERCENT, Whole(0), "The same, for Heal.";
        SpeedAbility "spells.speed" PERCENT, Whole(0), "The same, for Speed.";
        PowerAbility "spells.power" PERCENT, Whole(0), "The same, for Power.";
    }
    EFFECT, Table {
        Text "text" Type::Text, Unset, "What is shown.";
        Style "style" Type::Code(Tone::CODES), Word(Tone::Plain.code()), "How a terminal shows it.";
        Next "next" Type::Ref(EFFECT), Unset, "An effect that follows it.";
        Inline "inline" Type::Bool, No, "Whether `next` goes on in the same paragraph.";
    }
    HINT, Table {
        Question "question" Type::Text, Derived("the id, with spaces"), "What HINTS lists.";
        Answers "answers" Type::Texts, Unset, "Given one at a time.";
        Active "active" Type::Bool, Yes, "Whether it is listed.";
    }
    MONSTER | ITEM | ROOM, Play {
        Seen "seen" Type::Bool, No, "Whether the player has seen it.";
    }
    CREATURE, Play {
        Ap "ap" Type::Points, Unset, "Action points left in its turn; nil outside a `tactical` fight.";
    }
    MONSTER, Play {
        Focus "focus" Type::Ref(CREATURE), Unset, "The opponent that it tracks.";
    }
    CREATURE | ITEM, Engine {
        Wounds "wounds" Type::Int(0, MILLION), Whole(0), "Damage taken, by a creature or by a thing being smashed.";
    }
    CREATURE, Engine {
        Initiative "initiative" Type::Int(-100, 100), Unset, "Set while it is on a tactical battlefield.";
        BeganFight "began_fight" Type::Bool, No, "Whether its side began the fight.";
        LocalNumber "local_number" TURNS, Unset, "The 2 of c2.";
        Defending "defending" TURNS, Whole(0), "Taken off the odds against it until its next turn.";
        KeepsPlace "keeps_place" Type::Bool, No, "Whether an exit or a script has said where it stands.";
        Dead "dead" Type::Bool, No, "Kept apart from wounds, so that an edit neither kills nor revives.";
    }
    MONSTER, Engine {
        Thinned "thinned" Type::Bool, No, "Whether its group has lost members.";
        LostWeapon "lost_weapon" Type::Ref(WEAPON), Unset, "What it held before it was disarmed.";
        PreferredParry "preferred_parry" PERCENT, Unset, "An initial parry that a script set.";
    }
    WEAPON, Engine {
        Filled "filled" Type::Bool, No, "Whether it has had its first fill.";
    }
    ITEM, Engine {
        Smashed "smashed" Type::Bool, No, "Open for good.";
        OpenEffectsShown "open_effects_shown" Type::Bool, No, "Whether its `open_effects` have been shown.";
        Searched "searched" Type::Bool, No, "Whether the player has looked under and behind it.";
    }
    ADVENTURE, Engine {
        InitialState "initial_state" Type::Free, Unset, "What scripts put in `state` while they loaded, for telling an edit from play.";
    }
    HINT, Engine {
        AnswersGiven "answers_given" TURNS, Whole(0), "How many answers the player has read.";
    }
    PLAYER, Engine {
        BlastLeft "blast_left" PERCENT, Unset, "The current ability: unset when rested, 0 when lost.";
        HealLeft "heal_left" PERCENT, Unset, "The same, for Heal.";
        SpeedLeft "speed_left" PERCENT, Unset, "The same, for Speed.";
        PowerLeft "power_left" PERCENT, Unset, "The same, for Power.";
        SpeedTurns "speed_turns" TURNS, Whole(0), "Turns of doubled agility left.";
        FightingIn "fighting_in" Type::Ref(ROOM), Unset, "The room of the fight in hand.";
        It "it" Type::Refs(THING), Unset, "What IT and THEM stand for.";
        Him "him" Type::Ref(MONSTER), Unset, "Whom HIM and HER stand for.";
        LastCommand "last_command" Type::Text, Unset, "What AGAIN repeats.";
        Asked "asked" Type::Free, Unset, "A script's question that awaits its answer.";
    }
}
