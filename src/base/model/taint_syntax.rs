//! The ways in which formats write a taint.

use super::Spelling;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TaintSyntax {
    pub shape: Shape,
    pub spelling: Spelling,
    pub either_spelling: bool,
    pub value: ValueRule,
    /// The names of the key, value and effect fields.
    pub fields: [&'static str; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Objects,
    Strings,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueRule {
    Optional,
    /// It must be written, if only as `""`.
    Required,
    /// It may be left out, but not be `""`.
    NotEmpty,
}

impl TaintSyntax {
    pub const KUBE: Self = Self {
        shape: Shape::Objects,
        spelling: Spelling::Kube,
        either_spelling: false,
        value: ValueRule::Optional,
        fields: ["key", "value", "effect"],
    };
    pub const UPPER: Self = Self { spelling: Spelling::Upper, ..Self::KUBE };
    pub const STRINGS: Self = Self { shape: Shape::Strings, ..Self::KUBE };
    pub const TYPED: Self = Self { either_spelling: true, ..Self::STRINGS };
}
