//! The fields and kinds of one adventure: the built-in ones, and those that it declares.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::field::{Access, Fallback, MOST_CUSTOM_FIELDS, Spec, Type};
use super::{Field, FieldSet, Kind, Kinds, Text, Value, defaults, kinds};
use crate::diagnostic::suggest::{self, normalize_name};
use crate::format::Format;
use crate::limits;

/// Describes every field and kind of an adventure. The default schema has only the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The custom fields, each with its slot. They are numbered after the built-in fields. A number
    /// is unused if an edit has removed its field.
    fields: Vec<Option<(CustomField, usize)>>,
    /// The custom fields, by name as written and by normalized name.
    by_name: HashMap<String, Vec<Field>>,
    /// The built-in fields whose name a custom field has taken, for some kind.
    shadowed: FieldSet,
    /// The adventure's format, which decides the events that scripts can name.
    pub format: Format,
    pub damage_types: Vec<Text>,
    /// The names of the adventure's own types of weapon.
    pub weapon_types: Vec<Text>,
    /// The names of the custom kinds, by number.
    kinds: Vec<Option<String>>,
}

/// A field that an adventure declares.
#[derive(Clone, Debug)]
pub struct CustomField {
    pub name: String,
    pub kinds: Kinds,
    /// The type of the value or, for a list, of each member.
    pub ty: Type,
    pub is_list: bool,
    /// What [`Type::OneOf`] takes.
    pub choices: Vec<Value>,
    pub fallback: Fallback,
    pub help: String,
    /// For a field that a spell or a type of weapon brings: the two parts of a name such as `spells.frost`.
    pub group: Option<(&'static str, &'static str)>,
}

impl Schema {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Schema> = LazyLock::new(Schema::default);
        &BUILT_IN
    }

    /// Adds a custom kind, under the number that it had in `previous` if it was there. Returns `None`
    /// if there are too many.
    pub fn add_kind(&mut self, name: &str, previous: &Self) -> Option<Kind> {
        let was_it = |old: &String| old == name;
        let number = claim_number(&mut self.kinds, &previous.kinds, limits::KINDS.most, was_it)?;
        self.kinds[number] = Some(name.into());
        Some(Kind::Custom(number as u8))
    }

    /// Adds a custom field, which hides any built-in field of the same name. It keeps the number that
    /// it had in `previous`, so that what play has written follows it through a reload. Returns `None`
    /// if there are too many.
    pub fn add_field(&mut self, mut custom: CustomField, previous: &Self) -> Option<Field> {
        let was_it = |(old, _): &(CustomField, usize)| old.is_same_as(&custom);
        let number = claim_number(&mut self.fields, &previous.fields, MOST_CUSTOM_FIELDS, was_it)?;
        let field = Field::at(Field::BUILT_IN.len() + number);
        if !custom.choices.is_empty() {
            custom.ty = Type::OneOf(field);
        }
        let owners: Vec<Kind> = self.kinds_in(custom.kinds).collect();
        for hidden in owners.iter().filter_map(|&kind| Field::find_built_in(kind, &custom.name)) {
            self.shadowed.insert(hidden);
        }
        for name in [custom.name.clone(), normalize_name(&custom.name)] {
            self.by_name.entry(name).or_default().push(field);
        }
        let slot = owners.iter().map(|&kind| self.slot_count(kind)).max().unwrap_or(0);
        self.fields[number] = Some((custom, slot));
        Some(field)
    }

    /// Adds a member to a group such as `skills`. Its default is 0.
    pub fn add_member(
        &mut self,
        (group, member): (&'static str, &str),
        kinds: Kinds,
        ty: Type,
        help: &str,
        previous: &Self,
    ) {
        let custom = CustomField {
            name: format!("{group}.{member}"),
            kinds,
            ty,
            is_list: false,
            choices: Vec::new(),
            fallback: Fallback::Whole(0),
            help: help.into(),
            group: Some((group, crate::text::intern(member))),
        };
        self.add_field(custom, previous);
    }

    pub fn spec(&self, field: Field) -> Spec<'_> {
        if field.is_built_in() {
            return *field.built_in_spec();
        }
        let Some(custom) = self.custom(field) else { return REMOVED };
        let ty = match (custom.is_list, custom.ty) {
            (false, ty) => ty,
            (true, Type::Text) => Type::Texts,
            (true, Type::Ref(kinds)) => Type::Refs(kinds),
            (true, _) => Type::List(field),
        };
        Spec {
            name: &custom.name,
            kinds: custom.kinds,
            access: Access::Table,
            ty,
            fallback: custom.fallback,
            meaning: &custom.help,
        }
    }

    /// The two parts of a dotted name, such as `skills` and `axe`.
    pub fn group(&self, field: Field) -> Option<(&'static str, &'static str)> {
        self.custom(field).map_or(field.group(), |custom| custom.group)
    }

    /// The custom fields that the author declared, which leaves out those of spells and types of weapon.
    pub fn declared_fields(&self, kind: Kind) -> impl Iterator<Item = Field> {
        self.fields_of(kind)
            .filter(|&field| self.custom(field).is_some_and(|custom| custom.group.is_none()))
    }

    /// The type of each member of a [`Type::List`].
    pub fn member_type(&self, field: Field) -> Type {
        self.custom(field).map_or(Type::Text, |custom| custom.ty)
    }

    /// What a [`Type::OneOf`] takes.
    pub fn choices(&self, field: Field) -> &[Value] {
        self.custom(field).map_or(&[], |custom| &custom.choices)
    }

    pub fn name(&self, field: Field) -> &str {
        self.spec(field).name
    }

    pub fn custom(&self, field: Field) -> Option<&CustomField> {
        Some(&self.fields.get(field.index().checked_sub(Field::BUILT_IN.len())?)?.as_ref()?.0)
    }

    /// Where a record keeps the field, if its kind has it.
    // Inlined so that a constant field never reads the schema.
    #[inline(always)]
    pub fn slot(&self, kind: Kinds, field: Field) -> Option<usize> {
        if field.is_built_in() {
            return (kind & field.built_in_spec().kinds != 0).then(|| field.slot());
        }
        let (custom, slot) = self.fields.get(field.index() - Field::BUILT_IN.len())?.as_ref()?;
        (kind & custom.kinds != 0).then_some(*slot)
    }

    fn slot_count(&self, kind: Kind) -> usize {
        let own = self.fields.iter().flatten().filter(|(custom, _)| kind.is_in(custom.kinds));
        own.map(|(_, slot)| slot + 1).max().unwrap_or(Field::built_in_slots(kind))
    }

    /// A record's values with the plain defaults filled in.
    pub fn blank(&self, kind: Kind) -> Vec<Value> {
        let mut values = defaults::blank(kind);
        values.resize(self.slot_count(kind), Value::Nil);
        for (custom, slot) in
            self.fields.iter().flatten().filter(|(custom, _)| kind.is_in(custom.kinds))
        {
            values[*slot] = custom.fallback.value();
        }
        values
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone + use<> {
        (0..Field::BUILT_IN.len() + self.fields.len()).map(Field::at)
    }

    /// A kind's fields, except the built-in ones that a custom field hides.
    pub fn fields_of(&self, kind: Kind) -> impl Iterator<Item = Field> + Clone {
        self.fields().filter(move |&field| {
            self.slot(kind.bit(), field).is_some()
                && (!self.shadowed.contains(field)
                    || self.find_custom(kind, field.name()).is_none())
        })
    }

    /// Finds a field under any of its spellings. A custom field wins over a built-in one.
    pub fn find(&self, kind: Kind, name: &str) -> Option<Field> {
        if self.fields.is_empty() {
            return Field::find_built_in(kind, name);
        }
        // Normalizing allocates, so exact names are tried first.
        self.find_custom_exact(kind, name).or_else(|| match Field::find_built_in(kind, name) {
            Some(field) if !self.shadowed.contains(field) => Some(field),
            built_in => self.find_custom(kind, name).or(built_in),
        })
    }

    /// Whether a declared field has taken the name of this built-in one.
    pub fn is_shadowed(&self, kind: Kind, field: Field) -> bool {
        self.shadowed.contains(field) && self.find(kind, field.name()) != Some(field)
    }

    pub fn find_custom(&self, kind: Kind, name: &str) -> Option<Field> {
        if self.fields.is_empty() {
            return None;
        }
        self.find_custom_exact(kind, &normalize_name(name))
    }

    fn find_custom_exact(&self, kind: Kind, name: &str) -> Option<Field> {
        let mut named = self.by_name.get(name)?.iter().copied();
        named.find(|&field| self.slot(kind.bit(), field).is_some())
    }

    /// The fields that a name such as `skills` stands for.
    pub fn in_group(
        &self,
        kind: Kind,
        name: &str,
    ) -> impl Iterator<Item = Field> + Clone + use<'_> {
        let name = normalize_name(name);
        self.fields_of(kind).filter(move |field| {
            self.group(*field).is_some_and(|(group, _)| normalize_name(group) == name)
        })
    }

    pub fn kinds_in(&self, kinds: Kinds) -> impl Iterator<Item = Kind> + use<> {
        let all = (0..self.kinds.len() as u8).map(Kind::Custom);
        let declared = all.clone().zip(&self.kinds).filter(|(_, name)| name.is_some());
        let wanted = kinds & declared.fold(0, |set, (kind, _)| set | kind.bit());
        Kind::built_in(kinds).chain(all.filter(move |kind| kind.is_in(wanted)))
    }

    /// The kinds whose records have ids that the author chooses.
    pub fn record_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        self.kinds_in(!(kinds::PLAYER | kinds::ADVENTURE))
    }

    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        let name = normalize_name(name);
        self.kinds_in(kinds::ANY).find(|&kind| normalize_name(self.kind_name(kind)) == name)
    }

    pub fn kind_name(&self, kind: Kind) -> &str {
        let Kind::Custom(number) = kind else { return kind.name() };
        self.kinds.get(usize::from(number)).and_then(Option::as_deref).unwrap_or(kind.name())
    }

    /// The kind's name with its article: "a monster" or "the player".
    pub fn with_article(&self, kind: Kind) -> String {
        let name = self.kind_name(kind);
        let article = match kind {
            Kind::Adventure | Kind::Player => "the",
            _ if name.to_lowercase().starts_with(['a', 'e', 'i', 'o']) => "an",
            _ => "a",
        };
        format!("{article} {name}")
    }

    /// Describes a set of kinds: "a weapon or an item".
    pub fn describe_kinds(&self, of: Kinds) -> String {
        if of == kinds::ANY {
            return "a record".into();
        }
        suggest::join(self.kinds_in(of).map(|kind| self.with_article(kind)).collect(), "or")
    }
}

impl CustomField {
    /// Whether this is the same field in another edition of the adventure, whatever its type there.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.kinds == other.kinds && normalize_name(&self.name) == normalize_name(&other.name)
    }
}

/// Describes a custom field that an edit has removed. No kind has it.
const REMOVED: Spec<'static> = Spec {
    name: "",
    kinds: 0,
    access: Access::Table,
    ty: Type::Text,
    fallback: Fallback::Unset,
    meaning: "",
};

/// Picks a free index in `entries` and makes room for it: the one that the same entry had in `previous`,
/// or else one that was free there too, or else any.
fn claim_number<T>(
    entries: &mut Vec<Option<T>>,
    previous: &[Option<T>],
    limit: usize,
    was_it: impl Fn(&T) -> bool,
) -> Option<usize> {
    let free = (0..limit).filter(|&number| entries.get(number).is_none_or(Option::is_none));
    let number =
        free.min_by_key(|&number| match previous.get(number).and_then(Option::as_ref) {
            Some(old) if was_it(old) => 0,
            None => 1,
            Some(_) => 2,
        })?;
    entries.resize_with(entries.len().max(number + 1), || None);
    Some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(schema: &mut Schema, name: &str, kinds: Kinds) -> Option<Field> {
        schema.add_field(
            CustomField {
                name: name.into(),
                kinds,
                ty: Type::Text,
                is_list: false,
                choices: Vec::new(),
                fallback: Fallback::Unset,
                help: String::new(),
                group: None,
            },
            Schema::built_in(),
        )
    }

    #[test]
    fn no_two_fields_of_a_kind_share_a_slot() {
        let mut schema = Schema::default();
        let loot = schema.add_kind("loot", Schema::built_in()).unwrap();
        for (name, of) in [("a", kinds::WEAPON), ("b", kinds::ITEM), ("c", loot.bit())] {
            add(&mut schema, name, of);
        }
        for kind in schema.kinds_in(kinds::ANY) {
            let mut is_taken = vec![false; schema.blank(kind).len()];
            for slot in schema.fields().filter_map(|field| schema.slot(kind.bit(), field)) {
                assert!(!std::mem::replace(&mut is_taken[slot], true));
            }
        }
    }

    #[test]
    fn a_custom_field_hides_a_built_in_one_for_its_own_kind() {
        let mut schema = Schema::default();
        let own = add(&mut schema, "Attack Bonus", kinds::MONSTER);
        assert_eq!(schema.find(Kind::Monster, "attack_bonus"), own);
        assert_eq!(schema.find(Kind::Player, "attack_bonus"), Some(Field::ATTACK_BONUS));
        assert!(schema.fields_of(Kind::Monster).all(|field| field != Field::ATTACK_BONUS));
    }
}
