//! What a character carries away, as records that need nothing of the adventure that they came from.

use toml_writer::ToTomlKey;

use super::{as_they_were, line};
use crate::load::character::Contents;
use crate::model::markup::{EMPHASIS_ENDS, EMPHASIS_STARTS};
use crate::model::{Coded, Field, FieldSet, Id, Kind, Schema, Value, WeaponType, defaults, key};
use crate::source::Sources;
use crate::world::things::{self, own_id};
use crate::world::{World, text};

/// The fields that mean the same in every adventure. Each comes after those that its default depends on.
const PLAIN: [Field; 45] = [
    Field::NAME,
    Field::ARTICLE,
    Field::PLURAL,
    Field::SYNONYMS,
    Field::DESCRIPTION,
    Field::WEAPON_TYPE,
    Field::DAMAGE,
    Field::COMPLEXITY,
    Field::WEAPON_ATTACK_BONUS,
    Field::HANDS,
    Field::MAGIC,
    Field::THROWN,
    Field::MIN_RANGE,
    Field::OPTIMAL_MIN,
    Field::OPTIMAL_MAX,
    Field::MAX_RANGE,
    Field::CLOSE_ODDS,
    Field::CLOSE_DAMAGE,
    Field::FAR_ODDS,
    Field::FAR_DAMAGE,
    Field::STRIKE_AP,
    Field::AMMO_TYPE,
    Field::MAX_AMMO_COUNT,
    Field::AMMO_RECOVERY_ODDS,
    Field::ATTACK_STYLE,
    Field::WEAR,
    Field::WORN,
    Field::GARMENT_ARMOR,
    Field::BURDEN,
    Field::BONUSES,
    Field::WEIGHT,
    Field::WORTH,
    Field::MONEY,
    Field::QUANTITY,
    Field::LIGHT,
    Field::FUEL,
    Field::EDIBLE,
    Field::DRINKABLE,
    Field::SERVINGS,
    Field::HEALS,
    Field::HARMS,
    Field::WRITING,
    Field::CONTAINER,
    Field::CAPACITY,
    Field::MAX_ITEMS,
];
/// These change a fight, but mean nothing elsewhere.
const POWERS: [Field; 5] =
    [Field::DAMAGE_TYPE, Field::EXTRA_DAMAGE, Field::DAMAGE_TAKEN, Field::MOVES, Field::DATA];

/// Each thing that goes with the player, and its id in their file.
pub fn carried(world: &World) -> Vec<(Id, String)> {
    let mut all = things::nested(world, Id::PLAYER, |_| true);
    all.retain(|&thing| !things::is_lent(world, thing) && !things::is_scenery(world, thing));
    // The character's own keep their ids.
    all.sort_by_key(|&thing| (own_id(world, thing).is_none(), world.order(thing)));
    let mut carried: Vec<(Id, String)> = Vec::new();
    for thing in all {
        let original = world.directory.name(world.original(thing));
        let stem = own_id(world, thing).unwrap_or(original).replace('@', "_");
        let ids =
            (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
        let free = ids.into_iter().find(|id| carried.iter().all(|(_, taken)| taken != id));
        carried.extend(free.map(|id| (thing, id)));
    }
    carried
}

pub fn record(world: &World, thing: Id, id: &str, before: &Contents) -> String {
    let kind = world.kind(thing).unwrap_or(Kind::Item);
    let mut record = format!("\n[{}.{}]\n", kind.name(), id.to_toml_key());
    let (mut loaded, mut written) = (defaults::blank(kind), FieldSet::default());
    let brought = before.things.iter().find(|it| Some(it.id.as_str()) == own_id(world, thing));
    let is_in_play = |field: Field| brought.is_none() || !world.schema().is_shadowed(kind, field);
    for field in PLAIN
        .into_iter()
        .filter(|&field| kind.is_in(field.built_in_spec().kinds) && is_in_play(field))
    {
        let value = plain_value(world, thing, field);
        if value != loaded[field.slot()] {
            record += &line(world, field.name(), &value);
            loaded[field.slot()] = value;
            written.insert(field);
            defaults::derive(kind, &mut loaded, written);
        }
    }
    // These name other things, which may have been left behind.
    let is_written = |field| {
        PLAIN.contains(&field)
            || [Field::LOCATION, Field::PLACEMENT, Field::LIKE, Field::KEY, Field::AMMO_COUNT]
                .contains(&field)
    };
    record + &as_they_were(world, kind, brought.into_iter().flat_map(|it| &it.entries), is_written)
}

fn plain_value(world: &World, thing: Id, field: Field) -> Value {
    let value = world.value(thing, field);
    match field {
        Field::DESCRIPTION | Field::WRITING => text::of(world, thing, field)
            .map(|text| text.replace([EMPHASIS_STARTS, EMPHASIS_ENDS], ""))
            .into(),
        Field::WEAPON_TYPE if WeaponType::of(&value).is_none() => {
            nearest_stock_type(world, thing).into()
        }
        Field::BONUSES if has_own_bonuses(&value) => Value::Nil,
        _ if value.table().is_some_and(|table| table.is_empty()) => Value::Nil,
        _ => value,
    }
}

fn nearest_stock_type(world: &World, weapon: Id) -> WeaponType {
    let words = format!(
        "{} {}",
        world.value(weapon, Field::WEAPON_TYPE).show(&world.directory),
        world.text(weapon, key::NAME)
    )
    .to_lowercase();
    let says = |names: &[&str]| names.iter().any(|name| words.contains(name));
    match () {
        () if world.uses_ammo(weapon) => WeaponType::Bow,
        () if says(&["axe"]) => WeaponType::Axe,
        () if says(&["club", "mace", "hammer", "flail", "staff"]) => WeaponType::Club,
        () if world.get(weapon, key::MAX_RANGE) > 1 => WeaponType::Spear,
        () => WeaponType::Sword,
    }
}

/// Whether any is to a statistic that the adventure declares.
fn has_own_bonuses(bonuses: &Value) -> bool {
    let mut names =
        bonuses.table().into_iter().flat_map(|table| table.keys()).map(|key| key.to_value());
    names
        .any(|name| Schema::built_in().find(Kind::Player, name.str().unwrap_or_default()).is_none())
}

/// Whether a weapon or garment leans on this adventure's scripts or fields.
pub fn loses_powers(world: &World, sources: &Sources, thing: Id) -> bool {
    let Some(kind) = world.kind(thing).filter(|_| own_id(world, thing).is_none()) else {
        return false;
    };
    let schema = world.schema();
    let blank = schema.blank(kind);
    let is_set = |field: Field| {
        schema.slot(kind.bit(), field).is_some_and(|slot| world.value(thing, field) != blank[slot])
    };
    (kind == Kind::Weapon || world.has(thing, Field::WEAR))
        && (POWERS.into_iter().chain(schema.declared_fields(kind)).any(is_set)
            || kind == Kind::Weapon && world.get(thing, key::WEAPON_TYPE).is_none()
            || has_own_bonuses(&world.value(thing, Field::BONUSES))
            || sources.has_script_naming(world.directory.name(world.original(thing))))
}
