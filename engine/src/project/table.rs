//! The records of one kind, with their defaults and inheritance resolved.

use crate::compile::{Loaded, Report};
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::lint::attack_profile::AttackProfile;
use crate::load::{Origin, csv_writer};
use crate::model::field::{Fallback, Type};
use crate::model::{Field, Id, Kind, Schema, System, Value, kinds};
use crate::source::printable;
use crate::text::intern;
use crate::world::{World, battlefield};

/// One kind of record, a row for each.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// The columns of the summary.
    pub headings: Vec<&'static str>,
    /// The summary, which is for people to read.
    pub rows: Vec<Vec<String>>,
    /// Every field, as a file that Varn reads back the same.
    pub csv: String,
    /// The warnings that a value here may not be what its file means.
    pub warnings: Vec<Diagnostic>,
}

type Column = (&'static str, fn(&Row<'_>) -> String);

const BANDS: [Column; 3] =
    [("close", |row| row.band(0)), ("optimal", |row| row.band(1)), ("far", |row| row.band(2))];

const WEAPON: &[Column] = &[
    ("id", |row| row.origin.declaration.id.clone()),
    ("type", |row| row.show(Field::WEAPON_TYPE)),
    ("damage", |row| row.show(Field::DAMAGE)),
    ("complexity", |row| row.show(Field::COMPLEXITY)),
    ("hands", |row| row.show(Field::HANDS)),
    ("AP", |row| battlefield::strike_cost(row.world, Some(row.id)).to_string()),
    BANDS[0],
    BANDS[1],
    BANDS[2],
    ("ammunition", |row| row.ammunition()),
];

const MONSTER: &[Column] = &[
    ("id", |row| row.origin.declaration.id.clone()),
    ("count", |row| row.show(Field::COUNT)),
    ("side", |row| row.show(Field::FRIENDLINESS)),
    ("hardiness", |row| row.show(Field::HARDINESS)),
    ("agility", |row| row.show(Field::AGILITY)),
    ("armor", |row| row.show(Field::ARMOR)),
    ("courage", |row| row.show(Field::COURAGE)),
    ("attacks", |row| row.show(Field::ATTACKS)),
    ("weapon", |row| row.weapon()),
    BANDS[0],
    BANDS[1],
    BANDS[2],
    ("parry", |row| format!("{} {}", row.show(Field::PARRY), row.tactic(System::Parry))),
    ("focus", |row| row.tactic(System::Focus)),
    ("rearm", |row| row.tactic(System::Rearm)),
    ("travel", |row| row.tactic(System::Travel)),
];

const SPELL: &[Column] = &[
    ("id", |row| row.origin.declaration.id.clone()),
    ("target", |row| row.show(Field::SPELL_TARGET)),
    ("damage", |row| row.show_optional(Field::SPELL_DAMAGE)),
    ("type", |row| row.show_optional(Field::DAMAGE_TYPE)),
    ("heals", |row| row.show_optional(Field::SPELL_HEALS)),
    ("condition", |row| row.show_optional(Field::CONDITION)),
    ("range", |row| row.show_optional(Field::SPELL_RANGE)),
    ("area", |row| row.show_optional(Field::AREA)),
    ("cost", |row| row.show_optional(Field::COST)),
    ("recharge", |row| row.show_optional(Field::RECHARGE)),
];

/// Fields with defaults that most adventures never use. They are exported only if some row sets them.
const RARE: [Field; 4] = [Field::THROWN, Field::DAMAGE_BONUS, Field::CAST_CODE, Field::CAST_ODDS];

/// For any other kind.
const PLAIN: &[Column] =
    &[("id", |row| row.origin.declaration.id.clone()), ("name", |row| row.show(Field::NAME))];

/// Columns for the reader only. Their headings start with `#`, so loading the CSV again ignores
/// them.
const COMPUTED: [Column; 4] = [
    ("# average close", |row| row.average(0)),
    ("# average optimal", |row| row.average(1)),
    ("# average far", |row| row.average(2)),
    ("# travel odds in force", |row| row.world.travel_odds(row.id).to_string()),
];

pub fn of_kind_named(loaded: Loaded<'_>, name: &str) -> Result<Table, Report> {
    let schema = loaded.subject.model.schema();
    let singulars = [
        Some(name.into()),
        name.strip_suffix('s').map(String::from),
        name.strip_suffix("ies").map(|stem| format!("{stem}y")),
    ];
    let is_listed =
        |kind: &Kind| kind.is_in(kinds::MONSTER | kinds::ITEM | kinds::SPELL | kinds::CUSTOM);
    if let Some(kind) =
        singulars.iter().flatten().find_map(|name| schema.kind_named(name).filter(is_listed))
    {
        return of(loaded, kind);
    }
    let names: Vec<&str> =
        schema.record_kinds().filter(is_listed).map(|kind| schema.kind_name(kind)).collect();
    let problem = Diagnostic::new(
        Problem::UnknownKind,
        format!("there is no table of `{name}`"),
        suggest::or_list(name, names),
    );
    // An error in the files may be why the kind is unknown.
    let report = loaded.report();
    Err(if report.errors() > 0 { report } else { Report::of(problem) })
}

pub fn of(loaded: Loaded<'_>, kind: Kind) -> Result<Table, Report> {
    let model = loaded.subject.model;
    let origins = loaded.subject.origins;
    let report = loaded.report();
    if report.errors() > 0 {
        return Err(report);
    }
    let world = &World::new(model.clone(), 0);
    let records = model.iter().filter(|(_, record)| record.kind == kind && record.is_declared());
    let rows: Vec<Row<'_>> =
        records.filter_map(|(id, _)| Some(Row { world, id, origin: origins.of(id)? })).collect();
    let (columns, computed) = match kind {
        Kind::Weapon => (WEAPON, &COMPUTED[..3]),
        Kind::Monster => (MONSTER, &COMPUTED[..]),
        Kind::Spell => (SPELL, &[][..]),
        _ => (PLAIN, &[][..]),
    };
    let schema = model.schema();
    let custom = || schema.declared_fields(kind);
    let cells = |row: &Row<'_>| {
        let cells = columns
            .iter()
            .map(|column| column.1(row))
            .chain(custom().map(|field| row.show_optional(field)));
        cells.map(|cell| printable(&cell)).collect()
    };
    let mut warnings = report.diagnostics;
    let parsing_problems =
        [Problem::AssumedEncoding, Problem::AmbiguousNumber, Problem::IgnoredFile];
    warnings.retain(|found| parsing_problems.contains(&found.problem()));
    Ok(Table {
        warnings,
        headings: columns
            .iter()
            .map(|column| column.0)
            .chain(custom().map(|field| intern(schema.name(field))))
            .collect(),
        rows: rows.iter().map(cells).collect(),
        csv: csv(model.schema(), &rows, kind, computed),
    })
}

fn csv(schema: &Schema, rows: &[Row<'_>], kind: Kind, computed: &[Column]) -> String {
    // Items have many optional fields, so each gets a column only if some row sets it.
    let is_wanted = |&field: &Field| {
        let is_own = !Kind::Item.is_in(schema.spec(field).kinds)
            && !matches!(schema.spec(field).fallback, Fallback::Unset);
        let is_basic = [Field::NAME, Field::WEIGHT, Field::WORTH].contains(&field);
        let is_rare = schema.group(field).is_some() || RARE.contains(&field);
        !is_rare && (is_own || is_basic || !field.is_built_in())
            || rows.iter().any(|row| row.origin.field_entry(field).is_some())
    };
    let fields: Vec<Field> =
        schema.fields_of(kind).filter(|field| field.is_in_tables()).filter(is_wanted).collect();
    let headings = ["id"]
        .into_iter()
        .chain(fields.iter().map(|&field| schema.name(field)))
        .chain(computed.iter().map(|column| column.0));
    let mut text = csv_writer::line(headings.map(String::from));
    for row in rows {
        let id = csv_writer::cell(
            &row.origin.declaration.id.as_str().into(),
            Field::NAME,
            &row.world.directory,
        );
        let cells = fields.iter().map(|&field| {
            csv_writer::cell(&row.effective_value(field), field, &row.world.directory)
        });
        text += &csv_writer::line(
            [id].into_iter().chain(cells).chain(computed.iter().map(|column| column.1(row))),
        );
    }
    text
}

/// The field's value after defaults and inheritance. Nil if writing that value into a file
/// would change the record's meaning.
pub(crate) fn effective_value(world: &World, id: Id, origin: &Origin<'_>, field: Field) -> Value {
    let written = origin.node(field);
    match (field, world.value(id, field)) {
        // When one file is read alone, an id that it does not declare is kept as written.
        _ if origin.invalid_fields.contains(field) => {
            written.map(|node| node.to_value()).unwrap_or_default()
        }
        // A record that did not load fully may inherit anything, so its unwritten fields are
        // unknown.
        _ if origin.is_partial && written.is_none() => Value::Nil,
        (Field::POSITION | Field::LOCATION | Field::PLACEMENT, _) if written.is_none() => {
            Value::Nil
        }
        (Field::POWER, _) => battlefield::power(world, id).into(),
        (Field::FINESSE, _) => battlefield::finesse(world, id).into(),
        (Field::STRIKE_AP, _) => battlefield::strike_cost(world, Some(id)).into(),
        (Field::WEAPON, Value::Ref(weapon)) => world.original(weapon).into(),
        (_, Value::Nil) if written.is_some() => "none".into(),
        (_, value) => value,
    }
}

struct Row<'a> {
    world: &'a World,
    id: Id,
    origin: &'a Origin<'a>,
}

impl Row<'_> {
    fn effective_value(&self, field: Field) -> Value {
        effective_value(self.world, self.id, self.origin, field)
    }

    fn show(&self, field: Field) -> String {
        match self.effective_value(field) {
            Value::Nil => "?".into(),
            value => value.show(&self.world.directory),
        }
    }

    fn show_optional(&self, field: Field) -> String {
        let unit =
            if matches!(self.world.schema().spec(field).ty, Type::Percent(..)) { "%" } else { "" };
        match self.effective_value(field) {
            Value::Nil => "-".into(),
            value => value.show(&self.world.directory) + unit,
        }
    }

    fn attack(&self) -> Option<AttackProfile> {
        let weapon = self.world.readied(self.id).unwrap_or(self.id);
        let is_known =
            !self.origin.is_partial && !self.origin.invalid_fields.contains(Field::WEAPON);
        is_known.then(|| AttackProfile::of(self.world, weapon))
    }

    fn average(&self, band: usize) -> String {
        let mean = self.attack().and_then(|attack| Some(attack.mean_damage(attack.bands[band]?)));
        mean.map(|mean| format!("{mean:.2}")).unwrap_or_default()
    }

    /// A band's distances, mean damage and odds, such as "41–60: 2.67 at -10%".
    fn band(&self, band: usize) -> String {
        let Some(attack) = self.attack() else { return "?".into() };
        let reach = attack.reach;
        let odds = |field| self.world.value(attack.id, field).int().unwrap_or(0);
        let (from, to, odds) = match band {
            _ if attack.bands[band].is_none() => return "-".into(),
            0 => (reach.min, reach.optimal_min - 1, odds(attack.fields.close[0])),
            1 => (reach.optimal_min, reach.optimal_max, 0),
            _ => (reach.optimal_max + 1, reach.max, odds(attack.fields.far[0])),
        };
        let odds = if odds == 0 { String::new() } else { format!(" at {odds:+}%") };
        format!("{from}–{to}: {}{odds}", self.average(band))
    }

    fn ammunition(&self) -> String {
        let [most, name, refill, odds] = [
            Field::MAX_AMMO_COUNT,
            Field::AMMO_TYPE,
            Field::AMMO_REFILL_CODE,
            Field::AMMO_RECOVERY_ODDS,
        ]
        .map(|field| self.show(field));
        match most.as_str() {
            "0" => "-".into(),
            "?" => most,
            _ => format!("{most} {name}, {refill}, {odds}% back"),
        }
    }

    fn weapon(&self) -> String {
        let name = if self.origin.field_entry(Field::WEAPON).is_some() {
            self.show(Field::WEAPON)
        } else {
            "natural".into()
        };
        self.attack().map_or(name.clone(), |attack| format!("{name} {}", attack.dice))
    }

    /// A tactic's code, odds and turns, such as "closest 30%/5".
    fn tactic(&self, system: System) -> String {
        let part =
            |part| self.world.schema().find(Kind::Monster, &format!("{}_{part}", system.name()));
        let [code, odds, turns] = ["code", "odds", "turns"].map(|name| match part(name) {
            Some(Field::TRAVEL_ODDS) if self.attack().is_some() => {
                self.world.travel_odds(self.id).to_string()
            }
            field => field.map(|field| self.show(field)).unwrap_or_default(),
        });
        match (code.as_str(), system) {
            ("none" | "never_varies" | "?", _) => code,
            (_, System::Travel) => format!(
                "{code} {odds}%/{turns} by {}–{}",
                self.show(Field::MIN_TRAVEL_RANGE),
                self.show(Field::MAX_TRAVEL_RANGE)
            ),
            _ => format!("{code} {odds}%/{turns}"),
        }
    }
}
