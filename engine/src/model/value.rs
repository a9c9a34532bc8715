//! What a field can hold.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Code, Directory, Id};
use crate::dice::Dice;

/// Shared text behind a thin pointer, which keeps a [`Value`] at two words.
pub type Text = Arc<String>;

pub type Table = BTreeMap<Key, Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Int(i64),
    Number(f64),
    Dice(Dice),
    Code(&'static Code),
    Ref(Id),
    Text(Text),
    /// A list is a table whose keys are 1, 2, 3 and so on, as in Lua.
    Table(Arc<Table>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Int(i64),
    Text(Text),
    Bool(bool),
    Ref(Id),
}

/// About how many bytes an entry of a table or of the journal takes.
pub const ENTRY_BYTES: usize = 64;

/// The floats that convert to an `i64` without saturating. Any beyond would all become the same
/// key.
const WHOLE_NUMBERS: std::ops::Range<f64> = i64::MIN as f64..-(i64::MIN as f64);

pub static NIL: Value = Value::Nil;

impl Value {
    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::Table(Arc::new((1..).map(Key::Int).zip(values).collect()))
    }

    /// A table with text keys. Nil values are left out.
    pub fn record<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let present = entries.into_iter().filter(|(_, value)| !value.is_nil());
        Self::Table(Arc::new(present.map(|(key, value)| (key.into(), value)).collect()))
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The value as a whole number. Every whole-number field's range fits 32 bits.
    pub fn int(&self) -> Option<i32> {
        if let Self::Int(number) = *self { Some(number as i32) } else { None }
    }

    pub fn flag(&self) -> Option<bool> {
        if let Self::Bool(flag) = *self { Some(flag) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    /// Any number, whole or not.
    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Int(number) = *self { Some(number as f64) } else { self.number() }
    }

    pub fn dice(&self) -> Option<Dice> {
        if let Self::Dice(dice) = *self { Some(dice) } else { None }
    }

    pub fn id(&self) -> Option<Id> {
        if let Self::Ref(id) = *self { Some(id) } else { None }
    }

    pub fn text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Code(code) => Some(code.name),
            _ => None,
        }
    }

    pub fn table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// A list's members, in order; nothing for other values.
    pub fn members(&self) -> impl Iterator<Item = &Self> {
        self.table().into_iter().flat_map(Table::values)
    }

    pub fn at(&self, key: impl Lookup) -> &Self {
        self.table().and_then(|table| key.find_in(table)).unwrap_or(&NIL)
    }

    /// Sets an entry at any depth, or removes it if `value` is nil, copying only the shared tables
    /// on the path. Returns the old value, or `None` if a table on the path is missing.
    pub fn replace_at(&mut self, path: &[Key], value: Self) -> Option<Self> {
        let (Self::Table(table), [key, rest @ ..]) = (self, path) else { return None };
        let table = Arc::make_mut(table);
        match value {
            _ if !rest.is_empty() => table.get_mut(key)?.replace_at(rest, value),
            Self::Nil => Some(table.remove(key).unwrap_or_default()),
            _ => Some(table.insert(key.clone(), value).unwrap_or_default()),
        }
    }

    /// Estimates the bytes that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Table(table) => {
                table.iter().map(|(key, value)| key.heap_bytes() + value.heap_bytes()).sum()
            }
            _ => 0,
        }
    }

    /// Whether any handle inside, as a key or a value, passes the test.
    pub fn mentions(&self, test: &impl Fn(Id) -> bool) -> bool {
        match self {
            Self::Ref(id) => test(*id),
            Self::Table(table) => table.iter().any(|(key, value)| {
                matches!(key, Key::Ref(id) if test(*id)) || value.mentions(test)
            }),
            _ => false,
        }
    }

    /// The value as an author would write it, without quotes around words.
    pub fn show(&self, directory: &Directory) -> String {
        match self {
            Self::Nil => "none".into(),
            Self::Bool(flag) => flag.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Dice(dice) => dice.to_string(),
            Self::Code(code) => code.name.into(),
            Self::Ref(id) => directory.name(*id).into(),
            Self::Text(text) => text.to_string(),
            Self::Table(table) if is_list(table) => {
                let members: Vec<_> = table.values().map(|value| value.show(directory)).collect();
                format!("[{}]", members.join(", "))
            }
            Self::Table(table) => {
                let show = |(key, value): (&Key, &Self)| {
                    format!("{} = {}", key.to_value().show(directory), value.show(directory))
                };
                format!("{{ {} }}", table.iter().map(show).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// A type that can be used as a key to look up a table's entry.
pub trait Lookup {
    fn find_in(self, table: &Table) -> Option<&Value>;
}

impl Lookup for Key {
    fn find_in(self, table: &Table) -> Option<&Value> {
        table.get(&self)
    }
}

impl Lookup for &str {
    /// Scans a small table, which is faster than allocating a `Key` to look up.
    fn find_in(self, table: &Table) -> Option<&Value> {
        if table.len() > 16 {
            return table.get(&self.into());
        }
        let is_it = |key: &Key| matches!(key, Key::Text(name) if **name == self);
        table.iter().find(|(key, _)| is_it(key)).map(|(_, value)| value)
    }
}

pub fn is_list<V>(table: &BTreeMap<Key, V>) -> bool {
    table.keys().zip(1..).all(|(key, place)| *key == Key::Int(place))
}

impl Key {
    /// Estimates the bytes that a table's entry with this key takes, not counting its value.
    pub fn heap_bytes(&self) -> usize {
        ENTRY_BYTES + self.to_value().heap_bytes()
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Int(number) => Value::Int(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Ref(id) => Value::Ref(*id),
        }
    }

    pub fn from_value(value: &Value) -> Option<Self> {
        Some(match *value {
            Value::Int(number) => Self::Int(number),
            Value::Number(number) if number.fract() == 0.0 && WHOLE_NUMBERS.contains(&number) => {
                Self::Int(number as i64)
            }
            Value::Text(ref text) => Self::Text(text.clone()),
            Value::Bool(flag) => Self::Bool(flag),
            Value::Ref(id) => Self::Ref(id),
            _ => return None,
        })
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self::Text(Arc::new(text.into()))
    }
}

macro_rules! value_from {
    ($($type:ty => |$given:ident| $value:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($given: $type) -> Self { $value }
        }
    )*};
}

value_from! {
    bool => |flag| Self::Bool(flag);
    i32 => |number| Self::Int(number.into());
    f64 => |number| Self::Number(number);
    Dice => |dice| Self::Dice(dice);
    Id => |id| Self::Ref(id);
    Text => |text| Self::Text(text);
    String => |text| Self::Text(Arc::new(text));
    &str => |text| Self::Text(Arc::new(text.into()));
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}
