//! The checks that look across the fields of one record.

use super::convert::NONE;
use super::draft::Draft;
use super::drafts::Drafts;
use super::type_help::describe;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Format;
use crate::model::{
    Ap, Coded, Field, Id, Key, Kind, NATURAL_RANGES, Refill, TRAVEL_RANGES, WEAPON_RANGES, key,
};

pub fn record(draft: &Draft<'_>, character_prefix: Option<&str>, found: &mut Vec<Diagnostic>) {
    // A visitor's things cannot know what fields the adventure declares.
    let is_visiting = character_prefix.is_some_and(|prefix| draft.name().starts_with(prefix));
    for field in draft.missing_fields().filter(|field| field.is_built_in() || !is_visiting) {
        let schema = draft.schema;
        let spec = schema.spec(field);
        let message = format!(
            "the {} `{}` has no `{}`",
            schema.kind_name(draft.kind()),
            draft.name(),
            spec.name
        );
        let mut help = format!("add `{}`, which takes {}", spec.name, describe(spec.ty, schema));
        if !field.is_built_in() && !spec.meaning.is_empty() {
            help += &format!(". {}", spec.meaning);
        }
        found.push(
            Diagnostic::new(Problem::MissingField, message, help)
                .at(draft.declaration.empty_cell(field))
                .at(&draft.declaration.span),
        );
    }
    match draft.kind() {
        Kind::Adventure => found.extend(
            check_format(draft)
                .into_iter()
                .chain(check_ifid(draft))
                .chain(check_order(draft, &[Field::MIN_ODDS, Field::MAX_ODDS])),
        ),
        Kind::Weapon
            if draft.are_reliable(&[Field::WEAPON_TYPE])
                && !draft.value(Field::WEAPON_TYPE).is_nil() =>
        {
            found.extend(check_order(draft, &WEAPON_RANGES));
            found.extend(check_ammo(draft));
            found.extend(check_strike(draft));
        }
        Kind::Player | Kind::Monster => {
            found.extend(check_order(draft, &NATURAL_RANGES));
            found.extend(check_order(draft, &TRAVEL_RANGES));
        }
        _ => {}
    }
    for (field, needs, such_as) in
        [(Field::WORN, Field::WEAR, "\"clothing\""), (Field::LIT, Field::LIGHT, "true")]
    {
        let lacks = draft.value(needs).is_nil() || *draft.value(needs) == false.into();
        if draft.value(field).is_true() && lacks && draft.are_reliable(&[needs]) {
            let message =
                format!("`{}` is {}, but has no `{}`", draft.name(), field.name(), needs.name());
            let help = format!("add {} = {such_as}", needs.name());
            found
                .push(Diagnostic::new(Problem::FieldConflict, message, help).at(draft.span(field)));
        }
    }
    if draft.value(Field::OPEN).is_true() && draft.get(key::LOCKED) {
        let message = format!("`{}` is both open and locked", draft.name());
        let problem = Diagnostic::new(Problem::FieldConflict, message, "remove `open` or `locked`");
        found.push(problem.at(draft.span(Field::LOCKED)));
    }
}

fn check_format(adventure: &Draft<'_>) -> Option<Diagnostic> {
    let format = adventure.get(key::FORMAT);
    let latest = Format::LATEST.number();
    let message =
        format!("this adventure is in format {format}, and this Varn reads up to {latest}");
    let problem = Diagnostic::new(Problem::NewerFormat, message, "install a newer Varn");
    (format > latest).then(|| problem.at(adventure.span(Field::FORMAT)))
}

fn check_ifid(adventure: &Draft<'_>) -> Option<Diagnostic> {
    let ifid = adventure.value(Field::IFID).str()?;
    uuid::Uuid::try_parse(ifid.trim()).is_err().then(|| {
        let help = "write 32 digits and letters from A to F, in groups of 8-4-4-4-12; `varn new` makes one in a new folder, to copy";
        Diagnostic::new(Problem::WrongType, format!("the ifid `{ifid}` is not a UUID"), help)
            .at(adventure.span(Field::IFID))
    })
}

fn check_strike(weapon: &Draft<'_>) -> Option<Diagnostic> {
    let cost = Ap::of(weapon.value(Field::STRIKE_AP));
    let fits = cost.fits_a_turn()
        || !weapon.owns(Field::STRIKE_AP)
        || !weapon.are_reliable(&[Field::STRIKE_AP]);
    let message =
        format!("a strike with `{}` costs {cost} AP, and a turn has {}", weapon.name(), Ap::TURN);
    (!fits).then(|| {
        Diagnostic::new(Problem::OutOfRange, message, "use 0.1 to 6.0")
            .at(weapon.span(Field::STRIKE_AP))
    })
}

/// Describes a field's value and where it comes from: "optimal_max, which is 40 for a bow".
fn describe_value(draft: &Draft<'_>, field: Field) -> String {
    let origin = match draft.field_entry(field) {
        Some(_) if draft.owns(field) => String::new(),
        Some(given) => format!(" (from `{}`)", given.owner.id),
        None => match draft.value(Field::WEAPON_TYPE).str() {
            Some("axe") => " for an axe".into(),
            Some(weapon_type) => format!(" for a {weapon_type}"),
            None => " by default".into(),
        },
    };
    let value = draft.value(field);
    let shown =
        value.str().map_or_else(|| draft.int(field).to_string(), |word| format!("`{word}`"));
    format!("{}, which is {shown}{origin}", field.name())
}

/// Orders two conflicting fields so that the one to report comes first, preferring a field written
/// in this record. Returns `None` if the conflict is inherited, and so reported at the ancestor, or
/// if either field is unreliable.
fn order_for_report(draft: &Draft<'_>, pair: [Field; 2]) -> Option<[Field; 2]> {
    if !draft.are_reliable(&pair) {
        return None;
    }
    let pairs = [pair, [pair[1], pair[0]]];
    let by_type = |[field, other]: &[Field; 2]| {
        draft.owns(Field::WEAPON_TYPE)
            && draft.written.contains(*field)
            && !draft.written.contains(*other)
    };
    pairs
        .into_iter()
        .find(|[field, _]| draft.owns(*field))
        .or_else(|| pairs.into_iter().find(by_type))
}

/// Checks that the fields are in ascending order. Only the first conflict is reported, since one
/// wrong number can cause several.
fn check_order(draft: &Draft<'_>, fields: &[Field]) -> Option<Diagnostic> {
    let pairs = (1..fields.len()).flat_map(|gap| fields.iter().zip(&fields[gap..]));
    let mut clashes = pairs.filter(|&(&low, &high)| draft.int(low) > draft.int(high));
    let (low, [field, other]) =
        clashes.find_map(|(&low, &high)| Some((low, order_for_report(draft, [low, high])?)))?;
    let (compared, repair, other_repair) =
        if field == low { ("more", "lower", "raise") } else { ("less", "raise", "lower") };
    let message = format!(
        "`{}` has its ranges out of order: {} is {compared} than {}",
        draft.name(),
        field.name(),
        describe_value(draft, other),
    );
    let order = fields.iter().map(|field| field.name()).collect::<Vec<_>>().join(" ≤ ");
    let help =
        format!("{repair} {} or {other_repair} {}, so that {order}", field.name(), other.name());
    let label = format!("{compared} than {}", draft.int(other));
    Some(Diagnostic::new(Problem::RangeOrder, message, help).labelled(label).at(draft.span(field)))
}

fn check_ammo(weapon: &Draft<'_>) -> Option<Diagnostic> {
    let name = weapon.name();
    let count = weapon.get(key::AMMO_COUNT);
    let most = weapon.get(key::MAX_AMMO_COUNT);
    let is_typed_none = weapon.written.contains(Field::AMMO_TYPE)
        && weapon.value(Field::AMMO_TYPE).str().is_some_and(|word| word.eq_ignore_ascii_case(NONE));
    let refill = weapon.value(Field::AMMO_REFILL_CODE);
    let (problem, field, message, help) = if count > most {
        let [field, _] = order_for_report(weapon, [Field::AMMO_COUNT, Field::MAX_AMMO_COUNT])?;
        let message = format!(
            "`{name}` has {count} rounds, more than {}",
            describe_value(weapon, Field::MAX_AMMO_COUNT)
        );
        (
            Problem::AmmoConflict,
            field,
            message,
            format!("lower ammo_count, or set max_ammo_count = {count}"),
        )
    } else if is_typed_none && most > 0 {
        let [field, _] = order_for_report(weapon, [Field::AMMO_TYPE, Field::MAX_AMMO_COUNT])?;
        let message = format!(
            "`{name}` uses no ammunition, yet has {}",
            describe_value(weapon, Field::MAX_AMMO_COUNT)
        );
        (
            Problem::AmmoConflict,
            field,
            message,
            "set max_ammo_count = 0, or name its ammo_type".into(),
        )
    } else if weapon.owns(Field::AMMO_COUNT)
        && count < most
        && Refill::of(refill) != Some(Refill::None)
    {
        order_for_report(weapon, [Field::AMMO_COUNT, Field::AMMO_REFILL_CODE])?;
        let message = format!("a new game refills `{name}`, whatever its ammo_count");
        (
            Problem::IgnoredField,
            Field::AMMO_COUNT,
            message,
            "add ammo_refill_code = \"none\" to start with this many".into(),
        )
    } else {
        return None;
    };
    Some(Diagnostic::new(problem, message, help).at(weapon.span(field)))
}

/// Reports each garment whose `slot` is not among the adventure's `slots`.
pub fn slots(drafts: &Drafts<'_>, found: &mut Vec<Diagnostic>) {
    let Some(adventure) =
        drafts.get(Id::ADVENTURE).filter(|adventure| adventure.are_reliable(&[Field::SLOTS]))
    else {
        return;
    };
    let keys = adventure.get(key::SLOTS).table().into_iter().flat_map(|table| table.keys());
    let known: Vec<&str> = keys
        .filter_map(|key| if let Key::Text(name) = key { Some(name.as_str()) } else { None })
        .collect();
    for draft in drafts.all.iter().filter(|draft| draft.owns(Field::SLOT)) {
        if let Some(slot) = draft.value(Field::SLOT).str().filter(|slot| !known.contains(slot)) {
            let help = format!(
                "put slots = {{ {slot} = 1 }} at the top of adventure.toml, with how many it takes"
            );
            let problem = Diagnostic::new(
                Problem::UnknownCode,
                format!("there is no slot called `{slot}`"),
                help,
            );
            found.push(
                problem
                    .with_guess(Guess::among(slot, known.iter().copied()))
                    .at(draft.span(Field::SLOT)),
            );
        }
    }
}
