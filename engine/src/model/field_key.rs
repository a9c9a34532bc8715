//! Keys that carry a field's Rust type, so that reading a field as the wrong type does not compile.

use super::field::{Fallback, Type};
use super::{Ap, Code, Coded, Field, Id, Stats, Text, Value};
use crate::dice::Dice;

/// A built-in field that holds a `T`. The keys themselves are in [`super::key`].
pub struct FieldKey<T> {
    pub field: Field,
    /// Set for a field that is kept in [`Stats`].
    pub member: Option<Member<T>>,
}

/// The accessors of one member of [`Stats`].
pub struct Member<T> {
    pub get: fn(&Stats) -> &T,
    pub get_mut: fn(&mut Stats) -> &mut T,
}

impl<T> FieldKey<T> {
    pub(super) const fn new(field: Field) -> Self {
        Self { field, member: None }
    }

    pub(super) const fn in_stats(self, member: Member<T>) -> Self {
        Self { member: Some(member), ..self }
    }
}

// Deriving these would require `T: Copy`.
impl<T> Copy for FieldKey<T> {}
impl<T> Clone for FieldKey<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Member<T> {}
impl<T> Clone for Member<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// A Rust type that a field can have.
pub trait FieldType: Clone + PartialEq + Into<Value> + 'static {
    /// What reading gives: the type itself, or a borrow of text or a table.
    type Read<'a>;
    const UNSET: Self;
    const SHAPE: Shape;

    fn read(value: &Value) -> Self::Read<'_>;
    fn as_read(&self) -> Self::Read<'_>;
}

/// A whole number or one of a set of words, such as a position or `middle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntOr<C> {
    Unset,
    Int(i32),
    Code(C),
}

impl<C> IntOr<C> {
    pub fn int(self) -> Option<i32> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }

    pub fn code(self) -> Option<C> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }
}

impl<C> From<i32> for IntOr<C> {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl<C: Coded> From<C> for IntOr<C> {
    fn from(code: C) -> Self {
        Self::Code(code)
    }
}

impl<C: Coded> From<IntOr<C>> for Value {
    fn from(value: IntOr<C>) -> Self {
        match value {
            IntOr::Unset => Self::Nil,
            IntOr::Int(number) => number.into(),
            IntOr::Code(code) => code.into(),
        }
    }
}

macro_rules! copied_types {
    ($($(<$set:ident>)? for $type:ty: $shape:expr, $unset:expr, |$value:ident| $read:expr;)*) => {$(
        impl$(<$set: Coded>)? FieldType for $type {
            type Read<'a> = Self;
            const UNSET: Self = $unset;
            const SHAPE: Shape = $shape;

            fn read($value: &Value) -> Self {
                $read
            }

            fn as_read(&self) -> Self {
                *self
            }
        }
    )*};
}

copied_types! {
    for bool: Shape::Bool, false, |value| value.is_true();
    for i32: Shape::Int, 0, |value| value.int().unwrap_or(0);
    for f64: Shape::Number, 0.0, |value| value.number().unwrap_or(0.0);
    for Dice: Shape::Dice, Dice::new(0, 0), |value| value.dice().unwrap_or_default();
    for Option<bool>: Shape::Optional(&Shape::Bool), None, |value| value.flag();
    for Option<i32>: Shape::Optional(&Shape::Int), None, |value| value.int();
    for Option<Dice>: Shape::Optional(&Shape::Dice), None, |value| value.dice();
    for Option<Id>: Shape::Optional(&Shape::Id), None, |value| value.id();
    for Option<Ap>: Shape::Optional(&Shape::Points), None, |value| value.number().map(Ap::from_points);
    // A tactic that a script registered is no code, so it reads as `None`.
    <C> for Option<C>: Shape::Optional(&Shape::Code(C::CODES)), None, |value| C::of(value);
    <C> for IntOr<C>: Shape::IntOr(C::CODES), IntOr::Unset, |value| match value.int() {
        Some(number) => IntOr::Int(number),
        None => C::of(value).map_or(IntOr::Unset, IntOr::Code),
    };
}

impl FieldType for Option<Text> {
    type Read<'a> = Option<&'a Text>;
    const UNSET: Self = None;
    const SHAPE: Shape = Shape::Optional(&Shape::Text);

    fn read(value: &Value) -> Option<&Text> {
        value.text()
    }

    fn as_read(&self) -> Option<&Text> {
        self.as_ref()
    }
}

/// For lists and tables.
impl FieldType for Value {
    type Read<'a> = &'a Self;
    const UNSET: Self = Self::Nil;
    const SHAPE: Shape = Shape::Any;

    fn read(value: &Value) -> &Self {
        value
    }

    fn as_read(&self) -> &Self {
        self
    }
}

/// What a Rust type can hold, for checking it against its field's description.
pub enum Shape {
    Bool,
    Int,
    Number,
    Dice,
    Id,
    Points,
    Text,
    Code(&'static [Code]),
    IntOr(&'static [Code]),
    Optional(&'static Self),
    Any,
}

impl Shape {
    pub const fn holds(&self, ty: Type, fallback: Fallback) -> bool {
        match (self, ty) {
            (Self::Any, _) => true,
            (Self::Optional(inner), _) => inner.holds(ty, Fallback::Required),
            _ if matches!(fallback, Fallback::Unset) => false,
            (Self::Code(own), Type::Code(codes)) | (Self::IntOr(own), Type::IntOr(_, _, codes)) => {
                // Text cannot be compared at compile time with `==`.
                own.len() == codes.len()
                    && own[0].name.as_bytes().eq_ignore_ascii_case(codes[0].name.as_bytes())
            }
            (Self::Bool, Type::Bool)
            | (Self::Int, Type::Int(..))
            | (Self::Number, Type::Multiplier)
            | (Self::Dice, Type::Dice)
            | (Self::Id, Type::Ref(_))
            | (Self::Points, Type::Points)
            | (Self::Text, Type::Text | Type::DamageType)
            | (Self::Code(_), Type::Tactic(_) | Type::WeaponType) => true,
            _ => false,
        }
    }
}
