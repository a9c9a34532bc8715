//! The one description of each built-in field. Loading, handles, saves and the manual all come from it.
//!
//! A line gives the field's constant and the Rust type that its [key] reads, then its name in tables,
//! what it takes, its default and its meaning. `=> member` keeps it in [`Stats`], which is for the
//! fields that fights use most.

use super::codes::*;
use super::field::Fallback::*;
use super::field::{Access, Field, Keyed, Spec, Type};
use super::field_key::{FieldKey, FieldType, IntOr, Member};
use super::kinds::*;
use super::{Ap, Id, Text, Value};
use crate::dice::Dice;

macro_rules! fields {
    ($($kinds:expr, $access:ident {
        $($field:ident: $rust:ty $(=> $member:ident)?, $name:literal, $ty:expr, $fallback:expr, $meaning:literal;)*
    })*) => {
        /// Numbers the fields in the order of their lines.
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Number { $($($field,)*)* }

        impl Field {
            $($(pub const $field: Self = Self::at(Number::$field as usize);)*)*

            pub const BUILT_IN: &[Self] = &[$($(Self::$field,)*)*];

            /// Whether play keeps it in [`Stats`].
            pub const fn is_stat(self) -> bool {
                const STATS: &[bool] = &[$($(!stringify!($($member)?).is_empty(),)*)*];
                self.is_built_in() && STATS[self.index()]
            }
        }

        /// The typed key of each field: `world.get(orc, key::ARMOR)` is an `i32`.
        #[allow(dead_code, reason = "some fields are only read by name, from Lua or by the loader")]
        pub mod key {
            use super::*;

            $($(pub const $field: FieldKey<$rust> = FieldKey::new(Field::$field)
                $(.in_stats(Member { get: |stats| &stats.$member, get_mut: |stats| &mut stats.$member }))?;)*)*
        }

        /// One record's most used fields, as plain values. A field that its kind lacks is unset.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Stats { $($($(pub $member: $rust,)?)*)* }

        impl Stats {
            pub const UNSET: Self = Self { $($($($member: <$rust as FieldType>::UNSET,)?)*)* };

            pub fn value(&self, field: Field) -> Value {
                match field {
                    $($($(Field::$field => self.$member.into(),)?)*)*
                    _ => Value::Nil,
                }
            }

            pub fn set_value(&mut self, field: Field, value: &Value) {
                match field {
                    $($($(Field::$field => self.$member = <$rust as FieldType>::read(value),)?)*)*
                    _ => {}
                }
            }
        }

        pub const SPECS: &[Spec<'static>] = &[$($(Spec {
            name: $name,
            kinds: $kinds,
            access: Access::$access,
            ty: $ty,
            fallback: $fallback,
            meaning: $meaning,
        },)*)*];

        // A Rust type that cannot hold what its field takes does not compile.
        const _: () = { $($(assert!(<$rust as FieldType>::SHAPE.holds($ty, $fallback), $name);)*)* };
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
pub const POSITION: Type = Type::IntOr(0, LONGEST_ROOM, NamedPosition::CODES);
const RULESET: Type = Type::Code(Ruleset::CODES);

fields! {
    ADVENTURE, Fixed {
        FORMAT: i32, "format", Type::Int(1, MILLION), Whole(1), "The format that the adventure is written in: 1 or 2. See [upgrading](../upgrading.md).";
        TITLE: Option<Text>, "title", Type::Text, Derived("Untitled"), "Shown at the start.";
        AUTHOR: Option<Text>, "author", Type::Text, Unset, "Shown under the title.";
        IFID: Option<Text>, "ifid", Type::Text, Derived("worked out from the title and author"), "A UUID that names this adventure in every edition. Saves belong to it.";
        HEADLINE: Option<Text>, "headline", Type::Text, Unset, "A few words under the title of a [released page](../sharing.md), such as \"A tale of the sea\".";
        BLURB: Option<Text>, "blurb", Type::Text, Unset, "A few sentences for catalogues and the previews of links.";
        COVER: Option<Text>, "cover", Type::Text, Unset, "The path of its cover, a PNG or JPEG file.";
        BUTTONS: bool, "buttons", Type::Bool, Yes, "Whether a web page offers commands as [buttons](../sharing.md#buttons).";
        VISITORS: bool, "visitors", Type::Bool, Yes, "Whether it can be played as a [character from elsewhere](../characters.md).";
        ENCODING: Option<Text>, "encoding", Type::Text, Unset, "The encoding of CSV files that are not Unicode, such as `windows-1251`.";
        INTRO: Value, "intro", Type::Texts, Unset, "Paragraphs shown before the first room. `{player}` stands for the player's name.";
        START: Option<Id>, "start", Type::Ref(ROOM), Derived("the first room"), "Where the player begins.";
        DAMAGE_TYPES: Value, "damage_types", Type::Texts, Unset, "The names of the adventure's sorts of damage, such as `[\"slashing\", \"fire\"]`.";
        SLOTS: Value, "slots", Type::Keyed(Keyed::Slots), Unset, "The places where garments go, each with how many it takes: `{ head = 1, ring = 2 }`.";
        CATALOGUES: Value, "catalogues", Type::Texts, Unset, "Files or sheets whose records need not be placed, such as a bestiary.";
        ROUTES: Value, "routes", Type::Routes, Unset, "Named [routes](../simulator.md#fights-in-a-row) for `varn sim --route` and `varn test`, each with `rooms` or a `transcript`, and perhaps a `win_rate` and a `policy`.";
        LINTS: Value, "lints", Type::Levels, Unset, "For any warning's code, `allow` to silence it everywhere or `deny` to make `varn check` fail on it.";
    }
    ADVENTURE, Table {
        DEFAULT_COMBAT: Option<Ruleset>, "combat", RULESET, Word(Ruleset::Enhanced.code()), "The combat model of every room that sets none.";
        OPEN_SPACE: bool => open_space, "open_space", Type::Bool, No, "Whether walls and being surrounded count, under `enhanced` and `tactical`.";
        WALL_ODDS: i32, "wall_odds", Type::Int(-100, 0), Whole(-4), "Added to an attacker's odds for each wall beside it.";
        WALL_ODDS_CAP: i32, "wall_odds_cap", Type::Int(-100, 0), Whole(-28), "The most that walls can cost.";
        FLANK_ODDS: i32, "flank_odds", PERCENT, Whole(20), "Added to the odds against someone who is flanked.";
        CRITICAL_ODDS: i32 => critical_odds, "rules.critical_odds", PERCENT, Whole(4), "A hit whose roll is at most this is critical.";
        FUMBLE_ODDS: i32 => fumble_odds, "rules.fumble_odds", PERCENT, Whole(4), "A miss with a weapon is a fumble if its roll is among this many of the highest.";
        MIN_ODDS: i32 => min_odds, "rules.min_odds", PERCENT, Whole(5), "The least chance to hit.";
        MAX_ODDS: i32 => max_odds, "rules.max_odds", PERCENT, Whole(96), "The greatest chance to hit.";
        ROUND_DOWN: bool, "rules.round_down", Type::Bool, No, "Whether `damage_taken`, and a spell's multiplier, round down and not to the nearest.";
        MAX_SCORE: Option<i32>, "max_score", Type::Int(0, MILLION), Derived("the sum of all `points`"), "What SCORE says that the score is out of.";
        SELL_TREASURE: bool, "sell_treasure", Type::Bool, Yes, "Whether what the player carries out through `@exit` is sold.";
    }
    THING | ROOM | SPELL | QUEST | CUSTOM, Table {
        NAME: Option<Text>, "name", Type::Text, Derived("the id, with spaces"), "What the player reads and types.";
    }
    THING | ROOM | ADVENTURE | SPELL | QUEST | CUSTOM, Table {
        DESCRIPTION: Option<Text>, "description", Type::Text, Unset, "Shown at first sight, and on request after that.";
    }
    MONSTER | ITEM, Table {
        SYNONYMS: Value, "synonyms", Type::Texts, Unset, "Other names that the player may type.";
        ARTICLE: Option<Text>, "article", Type::Text, Derived("guessed from the name"), "`a`, `an`, `some`, `the`, or `\"\"` for a proper name.";
        PLURAL: Option<Text>, "plural", Type::Text, Derived("guessed from the name"), "The name of several.";
    }
    THING | ROOM | ADVENTURE, Table {
        RESPONSES: Value, "responses", Type::Keyed(Keyed::Responses), Unset, "Its [own replies](../stories.md#replies-of-your-own), by action: `{ push = \"It rocks.\" }`.";
    }
    MONSTER | ITEM | ROOM, Table {
        PICTURE: Option<Text>, "picture", Type::Text, Unset, "The path of a [picture](../sharing.md#pictures-and-style), which a web page shows with its description.";
    }
    MONSTER | ITEM | ROOM | QUEST, Table {
        POINTS: Option<i32>, "points", Type::Int(-10_000, 10_000), Unset, "Scored once: for taking an item, entering a room, a monster's death or finishing a quest.";
    }
    THING, Table {
        LOCATION: Option<Id> => location, "location", Type::Ref(ROOM | THING), Unset, "A room, a monster, a container or `player`. Without one it is offstage.";
        POSITION: IntOr<NamedPosition> => position, "position", POSITION, Derived("`middle`; 0 for the player"), "Varns from the start of the room. A held thing is where its holder is.";
    }
    ANY & !(PLAYER | ADVENTURE), Fixed {
        LIKE: Option<Id>, "like", Type::Ref(ANY), Unset, "A record of the same kind, from which it inherits all but its name, location and former ids.";
    }
    ANY & !(PLAYER | SPELL), Fixed {
        RENAMED_FROM: Value, "renamed_from", Type::Texts, Unset, "Former ids (for the adventure, former titles), so that saves and the running game follow a rename.";
    }
    ANY, Fixed {
        ALLOW: Value, "allow", Type::Texts, Unset, "The codes of warnings about this record that are not to be shown.";
    }
    ANY, Table {
        DATA: Value, "data", Type::Free, Unset, "A free table for scripts.";
    }
    ROOM, Table {
        EXITS: Value, "exits", Type::Exits, Unset, "The ways out, by direction or by name.";
        LENGTH: i32 => length, "length", Type::Int(1, LONGEST_ROOM), Derived("10; 300 if `tactical`"), "Positions run from 0 to this.";
        WALLS: Value, "walls", Type::Walls, Unset, "Side walls, for `open_space`: `[{ from = 0, to = 9, side = \"both\" }]`. The side is `left`, `right` or `both`, which is the default.";
        OPEN_ENDS: bool, "open_ends", Type::Bool, No, "With `true`, the room's two ends are not walls.";
        DARK: bool => dark, "dark", Type::Bool, No, "Whether the player needs a light here.";
        DARK_NAME: Option<Text>, "dark_name", Type::Text, Unset, "The name while unlit.";
        DARK_DESCRIPTION: Option<Text>, "dark_description", Type::Text, Unset, "The description while unlit.";
        COMBAT: Option<Ruleset>, "combat", RULESET, Derived("the adventure's"), "This room's combat model.";
        WIN_RATE: Value, "win_rate", Type::Interval, Unset, "A balance target for `varn test`: the least and the most of this room's fights that the player should win.";
    }
    ROOM, Fixed {
        SCENERY: Value, "scenery", Type::Keyed(Keyed::Scenery), Unset, "What its description mentions, a line each: `{ \"mud|straw\" = \"Well trodden.\" }`.";
    }
    WEAPON, Table {
        WEAPON_TYPE: Option<WeaponType> => weapon_type, "type", Type::WeaponType, Required, "Sets the default ranges and ammunition, and which of the player's skills counts.";
        DAMAGE: Dice => damage, "damage", Type::Dice, Required, "Rolled on a hit.";
        COMPLEXITY: i32 => complexity, "complexity", BONUS, Whole(0), "Half of it, up to 25, is added to the odds.";
        WEAPON_ATTACK_BONUS: Option<i32> => weapon_attack_bonus, "attack_bonus", BONUS, Unset, "Added in full to the odds of whoever strikes with it.";
        HANDS: i32 => hands, "hands", Type::Int(1, 2), Whole(1), "Two hands exclude a shield.";
        MAGIC: bool, "magic", Type::Bool, No, "A fumble never damages or breaks it.";
        THROWN: bool => thrown, "thrown", Type::Bool, No, "From more than 1 varn away it is thrown, and lands beside its target.";
        MIN_RANGE: i32 => min_range, "min_range", VARNS, Derived("by type"), "Nearer than this, it cannot attack.";
        OPTIMAL_MIN: i32 => optimal_min, "optimal_min", VARNS, Derived("by type"), "Where the optimal band starts.";
        OPTIMAL_MAX: i32 => optimal_max, "optimal_max", VARNS, Derived("by type"), "Where the optimal band ends.";
        MAX_RANGE: i32 => max_range, "max_range", VARNS, Derived("by type"), "Farther than this, it cannot attack.";
        CLOSE_ODDS: i32, "close_odds", BONUS, Whole(-20), "Added to the odds short of the optimal band.";
        CLOSE_DAMAGE: f64, "close_damage", Type::Multiplier, Times(1.0), "Multiplies damage short of the optimal band.";
        FAR_ODDS: i32, "far_odds", BONUS, Whole(-10), "Added to the odds beyond the optimal band.";
        FAR_DAMAGE: f64, "far_damage", Type::Multiplier, Times(0.75), "Multiplies damage beyond the optimal band.";
        STRIKE_AP: Option<Ap> => strike_ap, "strike_ap", Type::Points, Derived("2 for a sword or spear, 2.5 for an axe or club, 3 for a bow"), "What a strike costs under `tactical`, from 0.1 to 6.";
        AMMO_TYPE: Option<Text>, "ammo_type", Type::Text, Derived("`arrow` for a bow, else `none`"), "What one round is called.";
        MAX_AMMO_COUNT: i32 => max_ammo_count, "max_ammo_count", Type::Int(0, MILLION), Derived("20 for a bow, else 0"), "How many rounds it holds. With 0 it needs none.";
        AMMO_COUNT: i32 => ammo_count, "ammo_count", Type::Int(0, MILLION), Derived("`max_ammo_count`"), "Rounds left. A new game replaces it unless the refill code is `none`.";
        AMMO_RECOVERY_ODDS: i32, "ammo_recovery_odds", PERCENT, Derived("60 for a bow, else 0"), "The chance that a blow spends no round.";
        AMMO_REFILL_CODE: Option<Refill>, "ammo_refill_code", Type::Code(Refill::CODES), Word(Refill::Full.code()), "How a new game fills it.";
    }
    WEAPON | SPELL, Table {
        DAMAGE_TYPE: Option<Text>, "damage_type", Type::DamageType, Unset, "One of the adventure's `damage_types`.";
    }
    WEAPON | SPELL | CREATURE, Table {
        EXTRA_DAMAGE: Value, "extra_damage", Type::Keyed(Keyed::DamageDice), Unset, "More dice, by type, which armour does not stop: `{ fire = \"1d6\" }`. A creature's go with its natural attack.";
    }
    ITEM | CREATURE, Table {
        DAMAGE_TAKEN: Value, "damage_taken", Type::Keyed(Keyed::Resistances), Unset, "Multiplies damage by its type: `{ fire = 0, slashing = \"0.5 unless magic\" }`. A garment's counts while worn.";
        BONUSES: Value, "bonuses", Type::Keyed(Keyed::Bonuses), Unset, "Added to statistics, which keep their own values: `{ agility = 2 }`. A garment's count while worn.";
    }
    SPELL, Table {
        SPELL_DAMAGE: Option<Dice>, "damage", Type::Dice, Unset, "Rolled once, and dealt to each target whatever its armour.";
        SPELL_HEALS: Option<Dice>, "heals", Type::Dice, Unset, "Wounds that it removes.";
        CONDITION: Option<Text>, "condition", Type::Text, Unset, "The condition that it gives, through `varn.conditions`.";
        DURATION: Option<Dice>, "duration", Type::Dice, Unset, "The turns that its condition or its effect lasts.";
        SPELL_EFFECT: Option<SpellEffect>, "effect", Type::Code(SpellEffect::CODES), Unset, "One of Eamon's own effects.";
        SPELL_TARGET: Option<SpellTarget>, "target", Type::Code(SpellTarget::CODES), Derived("`enemy` with damage or a condition, `ally` if it heals, else `self`"), "Whom it is cast on.";
        SPELL_RANGE: Option<i32>, "range", VARNS, Unset, "The farthest target, where distance counts. Without one it is anyone in the room.";
        AREA: Option<i32>, "area", VARNS, Unset, "It also reaches all but the caster within this many varns of the target, and every member of a group. Under `classic`, it reaches the target's side.";
        COST: Value, "cost", Type::Keyed(Keyed::Costs), Unset, "What casting takes from the caster's declared numbers: `{ mana = 3 }`.";
        RECHARGE: Option<i32>, "recharge", TURNS, Unset, "The turns to wait before it can be cast again.";
        RECHARGE_ODDS: Option<i32>, "recharge_odds", PERCENT, Unset, "After that wait, the chance each turn that it is ready again.";
        SPELL_AP: Option<Ap>, "ap", Type::Points, Unset, "What it costs under `tactical`, in place of 3.";
    }
    SPELL, Fixed {
        ENABLED: bool, "enabled", Type::Bool, Yes, "With `false`, nobody can cast it. That removes a stock spell.";
    }
    WEAPON | CREATURE, Table {
        MOVES: Value, "moves", Type::Moves, Unset, "The special moves that it grants while readied, or that it knows.";
        ATTACK_STYLE: Option<AttackStyle>, "attack_style", Type::Code(AttackStyle::CODES), Derived("guessed from its name and type"), "The stock words for its blows, from format 2. A creature's are for when it has no weapon.";
        FIGHT_TEXT: Value, "fight_text", Type::Keyed(Keyed::FightText), Unset, "[Its own sentences](../text.md#fights), from format 2, for any of `miss`, `absorbed`, `hit`, `light`, `heavy`, `kill` and a creature's `death`.";
    }
    ITEM, Fixed {
        ALSO_IN: Value, "also_in", Type::Refs(ROOM), Unset, "Other rooms in which it is found, for as long as it is in one of them or at its `location`.";
    }
    ITEM, Table {
        WEIGHT: i32, "weight", Type::Int(0, MILLION), Whole(1), "The player carries up to 10 × hardiness.";
        WORTH: i32, "value", Type::Int(-MOST_GOLD, MOST_GOLD), Whole(0), "What it sells for, before haggling.";
        MONEY: bool, "money", Type::Bool, No, "Sells for exactly its value. From format 2, it goes into the purse when taken.";
        QUANTITY: i32, "quantity", Type::Int(1, MOST_GOLD), Whole(1), "How many there are. `name`, `weight` and `value` are those of one.";
        ENTERABLE: bool, "enterable", Type::Bool, Derived("true for a vehicle"), "The player can get in or on it, and sit or lie there.";
        VEHICLE: bool, "vehicle", Type::Bool, No, "It goes through exits with the player who is in it.";
        SWITCHED_ON: Option<bool>, "switched_on", Type::Bool, Unset, "Setting it, either way, makes a thing that switches on and off.";
        FIXED: bool, "fixed", Type::Bool, Derived("true for a door, a captive, a disguise, or a thing that is `enterable` or has `also_in`"), "Cannot be taken.";
        LISTED: bool, "listed", Type::Bool, Yes, "With `false` it is scenery: the player can name it, but no list shows it.";
        GET_ALL: bool, "get_all", Type::Bool, Yes, "With `false`, GET ALL passes it over. The player can still take it by name.";
        EMBEDDED: bool, "embedded", Type::Bool, No, "Unlisted until a command names it, or the player walks into it.";
        HIDDEN: bool, "hidden", Type::Bool, No, "Unlisted until a command names it. A hidden door is no exit until then.";
        CONTAINER: Value, "container", Type::Codes(Placement::CODES), Unset, "Where things can be put: one word, or a list.";
        PLACEMENT: Option<Placement> => placement, "placement", Type::Code(Placement::CODES), Derived("its container's first"), "Where it is, when its location is a container.";
        CAPACITY: Option<i32>, "capacity", Type::Int(0, MILLION), Unset, "The most weight that a container takes.";
        MAX_ITEMS: Option<i32>, "max_items", Type::Int(0, MILLION), Unset, "The most things that a container takes.";
        OPEN: Option<bool>, "open", Type::Bool, Derived("false for a door or anything with a lock"), "Setting it, either way, makes a thing that opens and closes.";
        LOCKED: bool, "locked", Type::Bool, Derived("true if shut, with a key or a strength"), "It stays unlocked once opened, until LOCK.";
        KEY: Option<Id>, "key", Type::Ref(ITEM), Unset, "Unlocks it, or frees its captive, when carried or lying in the room.";
        STRENGTH: Option<i32>, "strength", Type::Int(1, MILLION), Unset, "The damage that smashes it open. With `locked = false`, OPEN works too.";
        LIGHT: bool, "light", Type::Bool, No, "Can be lit.";
        LIT: bool => lit, "lit", Type::Bool, No, "Gives light now.";
        FUEL: IntOr<Endless>, "fuel", Type::IntOr(0, MILLION, Endless::CODES), Word(Endless::Endless.code()), "Turns of light left.";
        EDIBLE: bool, "edible", Type::Bool, No, "Can be eaten.";
        DRINKABLE: bool, "drinkable", Type::Bool, No, "Can be drunk.";
        SERVINGS: IntOr<Endless>, "servings", Type::IntOr(0, MILLION, Endless::CODES), Whole(1), "Helpings left. Used up, it is worthless.";
        HEALS: Option<Dice>, "heals", Type::Dice, Unset, "Wounds that a serving removes.";
        HARMS: Option<Dice>, "harms", Type::Dice, Unset, "Wounds that a serving causes.";
        WRITING: Option<Text>, "text", Type::Text, Unset, "Shown by READ.";
        EFFECTS: Value, "effects", Type::Refs(EFFECT), Unset, "Shown by READ, or when a disguise drops.";
        OPEN_EFFECTS: Value, "open_effects", Type::Refs(EFFECT), Unset, "Shown the first time that OPEN opens it.";
        WEAR: Option<Wear>, "wear", Type::Code(Wear::CODES), Unset, "Makes it a garment of this sort.";
        SLOT: Option<Text>, "slot", Type::Text, Unset, "One of the adventure's `slots`. It makes a garment, which only needs room there.";
        WORN: bool => worn, "worn", Type::Bool, No, "Whether its holder has it on.";
        GARMENT_ARMOR: i32, "armor", ARMOR, Derived("by `wear`"), "Added to the player's armour while worn.";
        BURDEN: i32, "burden", Type::Int(0, 1000), Derived("by `wear`"), "Taken off the player's odds while worn, less expertise.";
        CAPTIVE: Option<Id>, "captive", Type::Ref(MONSTER), Unset, "The monster that FREE puts in its place.";
        GUARD: Option<Id>, "guard", Type::Ref(MONSTER), Unset, "While this monster is in the room, FREE fails. From format 2, the player cannot take the item either.";
        DISGUISES: Option<Id>, "disguises", Type::Ref(MONSTER), Unset, "The monster that takes its place when it is touched.";
    }
    CREATURE, Table {
        HARDINESS: i32 => hardiness, "hardiness", Type::Int(1, 100_000), Required, "The wounds that kill it. The player's default is 18.";
        AGILITY: i32 => agility, "agility", Type::Int(0, 1000), Required, "Counts toward the odds, up to 30. The player's default is 16.";
        ARMOR: i32, "armor", ARMOR, Whole(0), "Taken off each blow's damage. It also makes its wearer easier to hit.";
        ATTACKS: i32 => attacks, "attacks", Type::Int(-25, 25), Whole(1), "Blows a turn. Under `classic`, a negative number picks a new target for each.";
        ATTACK_BONUS: i32 => attack_bonus, "attack_bonus", BONUS, Whole(0), "Added to its odds.";
        DEFENSE_BONUS: i32 => defense_bonus, "defense_bonus", BONUS, Whole(0), "Taken off the odds against it.";
        DAMAGE_BONUS: i32 => damage_bonus, "damage_bonus", Type::Int(-10_000, 10_000), Whole(0), "Added to the dice of each of its blows.";
        WEAPON: Option<Id> => weapon, "weapon", Type::Ref(WEAPON), Unset, "Readied, and so carried. When several creatures name one weapon, each gets a copy.";
        GOLD: i32, "gold", Type::Int(0, MOST_GOLD), Whole(0), "Coins in its purse. From format 2, what a `death` handler leaves in a dead monster's falls to the ground.";
        NATURAL_DAMAGE: Dice => natural_damage, "natural_damage", Type::Dice, Derived("1d4; 1d2 for the player"), "Its damage with no weapon.";
        NATURAL_DAMAGE_TYPE: Option<Text>, "natural_damage_type", Type::DamageType, Unset, "As `damage_type`, with no weapon.";
        NATURAL_MIN_RANGE: i32 => natural_min_range, "natural_min_range", VARNS, Whole(0), "As `min_range`, with no weapon.";
        NATURAL_OPTIMAL_MIN: i32 => natural_optimal_min, "natural_optimal_min", VARNS, Whole(0), "As `optimal_min`, with no weapon.";
        NATURAL_OPTIMAL_MAX: i32 => natural_optimal_max, "natural_optimal_max", VARNS, Whole(1), "As `optimal_max`, with no weapon.";
        NATURAL_MAX_RANGE: i32 => natural_max_range, "natural_max_range", VARNS, Whole(1), "As `max_range`, with no weapon.";
        NATURAL_CLOSE_ODDS: i32, "natural_close_odds", BONUS, Whole(-20), "As `close_odds`, with no weapon.";
        NATURAL_CLOSE_DAMAGE: f64, "natural_close_damage", Type::Multiplier, Times(1.0), "As `close_damage`, with no weapon.";
        NATURAL_FAR_ODDS: i32, "natural_far_odds", BONUS, Whole(-10), "As `far_odds`, with no weapon.";
        NATURAL_FAR_DAMAGE: f64, "natural_far_damage", Type::Multiplier, Times(0.75), "As `far_damage`, with no weapon.";
        POWER: Option<i32> => power, "power", Type::Int(1, 100), Derived("hardiness, up to 100"), "Sets its top speed under `tactical`.";
        FINESSE: Option<i32> => finesse, "finesse", Type::Int(1, 100), Derived("agility, from 1 to 100"), "Sets how fast it gets going, and breaks ties in initiative.";
        PERCEPTION: i32, "perception", Type::Int(1, 100), Whole(10), "Each 2 points above 10 add 1 to its initiative.";
        MASS: i32 => mass, "mass", Type::Int(1, 100_000), Whole(70), "In kilograms. Each unit of weight carried adds half of one.";
        FACING: Option<Facing> => facing, "facing", Type::Code(Facing::CODES), Derived("toward its nearest opponent"), "Which way it faces in a `tactical` fight.";
        PARRY: i32 => parry, "parry", PERCENT, Whole(50), "0 is all attack and 100 all defence. A monster returns to it after a fight.";
    }
    MONSTER, Table {
        COUNT: i32 => count, "count", Type::Int(1, crate::limits::GROUP.most as i32), Whole(1), "Members of the group. Five at most act in a round.";
        FRIENDLINESS: IntOr<Side>, "friendliness", Type::IntOr(0, 100, Side::CODES), Word(Side::Enemy.code()), "Its side, or the percentage chance of goodwill, rolled once.";
        COURAGE: i32 => courage, "courage", Type::Int(0, 1000), Whole(100), "Its chance to stand each turn, less up to 10 when hurt. From 110 it never runs.";
        PURSUES: bool, "pursues", Type::Bool, Yes, "Whether, as an enemy, it may follow the player.";
        PRONOUN: Option<Pronoun>, "pronoun", Type::Code(Pronoun::CODES), Derived("`it` for a well-known beast"), "Saves the text of a fight from repeating its name, from format 2.";
        OBEYS: bool, "obeys", Type::Bool, Yes, "Whether, as a friend, it takes the player's orders.";
        FIGHTS: bool => fights, "fights", Type::Bool, Yes, "With `false` it never attacks, though it still flees.";
        BODY: Option<Id>, "body", Type::Ref(ITEM), Unset, "The item that is left when it dies.";
        PARRY_CODE: Option<ParryCode> => parry_code, "parry_code", Type::Tactic(System::Parry), Word(ParryCode::NeverVaries.code()), "How its parry changes. I is its initial parry and P its present one.";
        PARRY_ODDS: i32, "parry_odds", PERCENT, Whole(30), "The chance that it reconsiders its parry.";
        PARRY_TURNS: i32, "parry_turns", TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        FOCUS_CODE: Option<FocusCode> => focus_code, "focus_code", Type::Tactic(System::Focus), Word(FocusCode::Closest.code()), "Whom it tracks.";
        FOCUS_ODDS: i32 => focus_odds, "focus_odds", PERCENT, Whole(30), "The chance that it chooses again.";
        FOCUS_TURNS: i32 => focus_turns, "focus_turns", TURNS, Whole(5), "Rounds between those chances; 0 is never.";
        REARM_CODE: Option<RearmCode> => rearm_code, "rearm_code", Type::Tactic(System::Rearm), Word(RearmCode::None.code()), "Which weapon it changes to.";
        REARM_ODDS: i32, "rearm_odds", PERCENT, Whole(100), "The chance that it considers a change.";
        REARM_TURNS: i32, "rearm_turns", TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        TRAVEL_CODE: Option<TravelCode> => travel_code, "travel_code", Type::Tactic(System::Travel), Word(TravelCode::Maintain.code()), "Where it wants to stand.";
        TRAVEL_ODDS: Option<i32>, "travel_odds", PERCENT, Derived("100; 70 while its optimal band starts above 0"), "The chance that it moves when it wants to.";
        TRAVEL_TURNS: i32, "travel_turns", TURNS, Whole(1), "Rounds between those chances; 0 is never.";
        ROUTINE: Value, "routine", Type::Refs(WEAPON), Unset, "It strikes with each of these weapons every turn, in place of `attacks`. It need not carry them.";
        CAST_CODE: Option<CastCode>, "cast_code", Type::Tactic(System::Cast), Word(CastCode::Best.code()), "Which spell it casts.";
        CAST_ODDS: i32, "cast_odds", PERCENT, Whole(100), "The chance that it considers a spell, each turn.";
        PLAN: Value, "plan", Type::Tactic(System::Plan), Unset, "A scripted plan that replaces the planner under `tactical`.";
        MIN_TRAVEL_RANGE: i32, "min_travel_range", VARNS, Whole(3), "The least that it rolls for a move. From format 2, the default is 8 while `travel_code` is `close`.";
        MAX_TRAVEL_RANGE: i32, "max_travel_range", VARNS, Whole(5), "The most that it rolls for a move. From format 2, the default is 10 while `travel_code` is `close`.";
    }
    PLAYER, Table {
        CHARISMA: i32, "charisma", Type::Int(1, 100), Whole(10), "Sways friendliness and prices.";
        INTELLECT: i32, "intellect", Type::Int(1, 100), Whole(13), "Speeds learning.";
        EXPERTISE: i32 => expertise, "expertise", PERCENT, Whole(0), "Cancels the burden of armour.";
        MEMORY: Value, "memory", Type::Free, Unset, "A free table for scripts, which a [character](../characters.md#campaigns) takes from one adventure to the next.";
        AXE_SKILL: i32 => axe_skill, "skills.axe", SKILL, Whole(5), "A quarter of it is added to the odds with an axe.";
        BOW_SKILL: i32 => bow_skill, "skills.bow", SKILL, Whole(-10), "The same, with a bow.";
        CLUB_SKILL: i32 => club_skill, "skills.club", SKILL, Whole(20), "The same, with a club.";
        SPEAR_SKILL: i32 => spear_skill, "skills.spear", SKILL, Whole(10), "The same, with a spear.";
        SWORD_SKILL: i32 => sword_skill, "skills.sword", SKILL, Whole(0), "The same, with a sword.";
    }
    CREATURE, Table {
        BLAST_ABILITY: i32, "spells.blast", PERCENT, Whole(0), "The chance to cast Blast when rested; 0 is unknown. Each spell of your own has an entry too.";
        HEAL_ABILITY: i32, "spells.heal", PERCENT, Whole(0), "The same, for Heal.";
        SPEED_ABILITY: i32, "spells.speed", PERCENT, Whole(0), "The same, for Speed.";
        POWER_ABILITY: i32, "spells.power", PERCENT, Whole(0), "The same, for Power.";
    }
    EFFECT, Table {
        TEXT: Option<Text>, "text", Type::Text, Unset, "What is shown.";
        STYLE: Option<Tone>, "style", Type::Code(Tone::CODES), Word(Tone::Plain.code()), "How a terminal shows it.";
        NEXT: Option<Id>, "next", Type::Ref(EFFECT), Unset, "An effect that follows it.";
        INLINE: bool, "inline", Type::Bool, No, "Whether `next` goes on in the same paragraph.";
    }
    HINT, Table {
        QUESTION: Option<Text>, "question", Type::Text, Derived("the id, with spaces"), "What HINTS lists.";
        ANSWERS: Value, "answers", Type::Texts, Unset, "Given one at a time.";
        ACTIVE: bool, "active", Type::Bool, Yes, "Whether it is listed.";
    }
    QUEST, Table {
        QUEST_STATUS: Option<QuestStatus>, "status", Type::Code(QuestStatus::CODES), Derived("`hidden` if it has `starts_when`, else `active`"), "How it stands. The player is told of each change.";
        STARTS_WHEN: Option<Text>, "starts_when", Type::Text, Unset, "A [condition](../text.md#conditions) that makes it `active`.";
        DONE_WHEN: Option<Text>, "done_when", Type::Text, Unset, "One that makes it `done`.";
        FAILED_WHEN: Option<Text>, "failed_when", Type::Text, Unset, "One that makes it `failed`.";
        NOTES: Value, "notes", Type::Texts, Unset, "Lines that JOURNAL shows under it, to which scripts can add.";
    }
    QUEST, Engine {
        TOLD_STATUS: Option<QuestStatus>, "told_status", Type::Code(QuestStatus::CODES), Unset, "The status that the player was last told of.";
    }
    PLAYER, Play {
        INSIDE: Option<Id>, "inside", Type::Ref(ITEM), Unset, "The `enterable` thing that the player is in or on.";
    }
    MONSTER | ITEM | ROOM, Play {
        SEEN: bool => seen, "seen", Type::Bool, No, "Whether the player has seen it.";
    }
    CREATURE, Play {
        AP: Option<Ap> => ap, "ap", Type::Points, Unset, "Action points left in its turn; nil outside a `tactical` fight.";
    }
    MONSTER, Play {
        FOCUS: Option<Id> => focus, "focus", Type::Ref(CREATURE), Unset, "The opponent that it tracks.";
    }
    CREATURE | ITEM, Engine {
        WOUNDS: i32 => wounds, "wounds", Type::Int(0, MILLION), Whole(0), "Damage taken, by a creature or by a thing being smashed.";
    }
    CREATURE, Engine {
        INITIATIVE: Option<i32> => initiative, "initiative", Type::Int(-100, 100), Unset, "Set while it is on a tactical battlefield.";
        BEGAN_FIGHT: bool => began_fight, "began_fight", Type::Bool, No, "Whether its side began the fight.";
        LOCAL_NUMBER: Option<i32> => local_number, "local_number", TURNS, Unset, "The 2 of c2.";
        DEFENDING: i32 => defending, "defending", TURNS, Whole(0), "Taken off the odds against it until its next turn.";
        KEEPS_PLACE: bool => keeps_place, "keeps_place", Type::Bool, No, "Whether an exit or a script has said where it stands.";
        ABILITIES_LEFT: Value, "abilities_left", Type::Free, Unset, "By spell, the current ability while it is below the full one; 0 when lost.";
        SPELL_WAITS: Value, "spell_waits", Type::Free, Unset, "By spell, the turns before it may recharge.";
        SPEED_TURNS: i32 => speed_turns, "speed_turns", TURNS, Whole(0), "Turns of doubled agility left.";
        DEAD: bool => dead, "dead", Type::Bool, No, "Kept apart from wounds, so that an edit neither kills nor revives.";
    }
    MONSTER, Engine {
        STAYS: bool, "stays", Type::Bool, No, "Whether it has been told not to follow the player.";
        THINNED: bool => thinned, "thinned", Type::Bool, No, "Whether its group has lost members.";
        LOST_WEAPON: Option<Id> => lost_weapon, "lost_weapon", Type::Ref(WEAPON), Unset, "What it held before it was disarmed.";
        REFUSED_WEAPONS: Value, "refused_weapons", Type::Refs(WEAPON), Unset, "Those that a script has kept it from readying in this fight.";
        REARM_WAIT: i32, "rearm_wait", TURNS, Whole(0), "Turns for which it keeps the weapon that it has changed to.";
        PREFERRED_PARRY: Option<i32>, "preferred_parry", PERCENT, Unset, "An initial parry that a script set.";
    }
    WEAPON, Engine {
        FILLED: bool, "filled", Type::Bool, No, "Whether it has had its first fill.";
    }
    ITEM, Engine {
        SMASHED: bool, "smashed", Type::Bool, No, "Open for good.";
        OPEN_EFFECTS_SHOWN: bool, "open_effects_shown", Type::Bool, No, "Whether its `open_effects` have been shown.";
        SEARCHED: bool, "searched", Type::Bool, No, "Whether the player has looked under and behind it.";
    }
    ADVENTURE, Engine {
        INITIAL_STATE: Value, "initial_state", Type::Free, Unset, "What scripts put in `state` while they loaded, for telling an edit from play.";
        HALL_REQUEST: Value, "hall_request", Type::Free, Unset, "What the Main Hall's script has asked its host to do.";
    }
    HINT, Engine {
        ANSWERS_GIVEN: i32, "answers_given", TURNS, Whole(0), "How many answers the player has read.";
    }
    PLAYER, Engine {
        BLAST_LEFT: Option<i32> => blast_left, "blast_left", PERCENT, Unset, "The current ability: unset when rested, 0 when lost.";
        HEAL_LEFT: Option<i32> => heal_left, "heal_left", PERCENT, Unset, "The same, for Heal.";
        SPEED_LEFT: Option<i32> => speed_left, "speed_left", PERCENT, Unset, "The same, for Speed.";
        POWER_LEFT: Option<i32> => power_left, "power_left", PERCENT, Unset, "The same, for Power.";
        FIGHTING_IN: Option<Id> => fighting_in, "fighting_in", Type::Ref(ROOM), Unset, "The room of the fight in hand.";
        IT: Value, "it", Type::Refs(THING), Unset, "What IT stands for, and THEM too until `them` is set.";
        THEM: Value, "them", Type::Refs(THING), Unset, "What THEM stands for.";
        INSIDE_PLACEMENT: Option<Placement>, "inside_placement", Type::Code(Placement::CODES), Unset, "Whether the player is in or on what `inside` names.";
        IN_DARK: bool => in_dark, "in_dark", Type::Bool, No, "Whether the player was last told that it is dark.";
        CAME_FROM: Option<Id>, "came_from", Type::Ref(ROOM), Unset, "Where GO BACK leads.";
        ROOM_TEXT: Option<Text>, "room_text", Type::Text, Unset, "The room's description as it was last shown, if that is not as written.";
        TIMES_SHOWN: Value, "times_shown", Type::Free, Unset, "How far each varied text has got.";
        AWARDS: Value, "awards", Type::Free, Unset, "The points scored, by record or by a script's reason.";
        AWAITS_INTRO: bool, "awaits_intro", Type::Bool, No, "Whether questions must be answered before the game begins.";
        HIM: Option<Id>, "him", Type::Ref(MONSTER), Unset, "Whom HIM and HER stand for.";
        LAST_COMMAND: Option<Text>, "last_command", Type::Text, Unset, "What AGAIN repeats.";
        ASKED: Value, "asked", Type::Free, Unset, "A script's question that awaits its answer.";
    }
}
