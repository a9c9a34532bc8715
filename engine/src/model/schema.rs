//! The fields and kinds of one adventure: the built-in ones, and those that it declares.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::field::{Access, Fallback, Spec, Type};
use super::{Field, FieldSet, Kind, Kinds, Value, defaults, kinds};
use crate::diagnostic::suggest::{self, normalize_name};
use crate::limits;

/// Describes every field and kind of an adventure. The default schema has only the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The custom fields, each with its slot. They are numbered after the built-in fields.
    fields: Vec<(CustomField, usize)>,
    /// The custom fields, by name as written and by normalized name.
    by_name: HashMap<String, Vec<Field>>,
    /// The built-in fields whose name a custom field has taken, for some kind.
    shadowed: FieldSet,
    /// The names of the custom kinds.
    kinds: Vec<String>,
}

/// A field that an adventure declares.
#[derive(Clone, Debug)]
pub struct CustomField {
    pub name: String,
    pub kinds: Kinds,
    pub ty: Type,
    pub fallback: Fallback,
    pub help: String,
}

impl Schema {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Schema> = LazyLock::new(Schema::default);
        &BUILT_IN
    }

    /// Adds a custom kind. Returns `None` if there are too many.
    #[cfg_attr(not(test), expect(dead_code))]
    pub fn add_kind(&mut self, name: &str) -> Option<Kind> {
        let number = self.kinds.len();
        (number < limits::KINDS.most).then(|| {
            self.kinds.push(name.into());
            Kind::Custom(number as u8)
        })
    }

    /// Adds a custom field, which hides any built-in field of the same name. Returns `None` if
    /// there are too many.
    #[cfg_attr(not(test), expect(dead_code))]
    pub fn add_field(&mut self, custom: CustomField) -> Option<Field> {
        let field = self.next_field()?;
        let owners: Vec<Kind> = self.kinds_in(custom.kinds).collect();
        for hidden in owners.iter().filter_map(|&kind| Field::find_built_in(kind, &custom.name)) {
            self.shadowed.insert(hidden);
        }
        for name in [custom.name.clone(), normalize_name(&custom.name)] {
            self.by_name.entry(name).or_default().push(field);
        }
        let slot = owners.iter().map(|&kind| self.slot_count(kind)).max().unwrap_or(0);
        self.fields.push((custom, slot));
        Some(field)
    }

    /// The field that [`Schema::add_field`] will return next.
    pub fn next_field(&self) -> Option<Field> {
        let count = self.fields.len();
        (count < limits::FIELDS.most).then(|| Field::at(Field::BUILT_IN.len() + count))
    }

    pub fn spec(&self, field: Field) -> Spec<'_> {
        match self.custom(field) {
            None => *field.built_in_spec(),
            Some(custom) => Spec {
                name: &custom.name,
                kinds: custom.kinds,
                access: Access::Table,
                ty: custom.ty,
                fallback: custom.fallback,
                meaning: &custom.help,
            },
        }
    }

    pub fn name(&self, field: Field) -> &str {
        self.spec(field).name
    }

    pub fn custom(&self, field: Field) -> Option<&CustomField> {
        Some(&self.fields.get(field.index().checked_sub(Field::BUILT_IN.len())?)?.0)
    }

    /// Where a record keeps the field, if its kind has it.
    // Inlined so that a constant field never reads the schema.
    #[inline(always)]
    pub fn slot(&self, kind: Kinds, field: Field) -> Option<usize> {
        if field.is_built_in() {
            return (kind & field.built_in_spec().kinds != 0).then(|| field.slot());
        }
        let (custom, slot) = self.fields.get(field.index() - Field::BUILT_IN.len())?;
        (kind & custom.kinds != 0).then_some(*slot)
    }

    fn slot_count(&self, kind: Kind) -> usize {
        let last = self.fields.iter().rfind(|(custom, _)| kind.is_in(custom.kinds));
        last.map_or(Field::built_in_slots(kind), |(_, slot)| slot + 1)
    }

    /// A record's values with only the built-in defaults filled in.
    pub fn blank(&self, kind: Kind) -> Vec<Value> {
        let mut values = defaults::blank(kind);
        values.resize(self.slot_count(kind), Value::Nil);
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

    pub fn find_custom(&self, kind: Kind, name: &str) -> Option<Field> {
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
            field.group().is_some_and(|(group, _)| normalize_name(group) == name)
        })
    }

    pub fn kinds_in(&self, kinds: Kinds) -> impl Iterator<Item = Kind> + use<> {
        let custom = (0..self.kinds.len() as u8).map(Kind::Custom);
        Kind::built_in(kinds).chain(custom.filter(move |kind| kind.is_in(kinds)))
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
        self.kinds.get(usize::from(number)).map_or(kind.name(), String::as_str)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn add(schema: &mut Schema, name: &str, kinds: Kinds) -> Option<Field> {
        schema.add_field(CustomField {
            name: name.into(),
            kinds,
            ty: Type::Text,
            fallback: Fallback::Unset,
            help: String::new(),
        })
    }

    #[test]
    fn no_two_fields_of_a_kind_share_a_slot() {
        let mut schema = Schema::default();
        let loot = schema.add_kind("loot").unwrap();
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
