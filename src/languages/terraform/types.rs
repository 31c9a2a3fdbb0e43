//! Terraform's types: reading constraints, and finding one that several values share.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Outcome, boolean, error, known, number};
use crate::base::source::{Data, Entries, Flavor, Span, Value};
use crate::languages::read::hcl::{Expr, ExprKind};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Type {
    Any,
    String,
    Number,
    Bool,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Tuple(Vec<Type>),
    Object(BTreeMap<Arc<str>, Field>),
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub kind: Type,
    /// Present if the attribute is `optional()`; null if it has no default.
    pub default: Option<Value>,
}

impl Type {
    /// `constant` evaluates the default of an `optional()`.
    pub fn parse(expr: &Expr, constant: &mut impl FnMut(&Expr) -> Value) -> Outcome<Self> {
        let invalid = || error(&expr.span, "this is not a type");
        let (name, argument) = match &expr.kind {
            ExprKind::Variable(name) => (name.as_str(), None),
            // Terraform 0.11 had its types in quotes.
            ExprKind::Literal(Data::Text(name)) => (&**name, None),
            ExprKind::Call { name, arguments, .. } => (name.as_str(), arguments.first()),
            _ => return Err(invalid()),
        };
        let mut element =
            || argument.map_or(Ok(Self::Any), |inner| Self::parse(inner, constant)).map(Box::new);
        Ok(match (name, argument.map(|argument| &argument.kind)) {
            ("any", None) => Self::Any,
            ("string", None) => Self::String,
            ("number", None) => Self::Number,
            ("bool", None) => Self::Bool,
            ("list", _) => Self::List(element()?),
            ("set", _) => Self::Set(element()?),
            ("map", _) => Self::Map(element()?),
            ("tuple", Some(ExprKind::Tuple(items))) => Self::Tuple(
                items.iter().map(|item| Self::parse(item, constant)).collect::<Outcome<_>>()?,
            ),
            ("object", Some(ExprKind::Object(pairs))) => {
                let fields = pairs.iter().map(|(key, kind)| match &key.kind {
                    ExprKind::Literal(Data::Text(name)) => {
                        Ok((name.clone(), Field::parse(kind, constant)?))
                    }
                    _ => Err(invalid()),
                });
                Self::Object(fields.collect::<Outcome<_>>()?)
            }
            _ => return Err(invalid()),
        })
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::String | Self::Number | Self::Bool)
    }

    pub fn of(value: &Value) -> Self {
        let element = || Box::new(Self::of_elements(value));
        match (&value.data, value.flavor()) {
            (Data::Null(_) | Data::Unknown(_), _) => value.specimen().map_or(Self::Any, Self::of),
            (_, Flavor::Open) => Self::Any,
            (Data::Bool(_), _) => Self::Bool,
            (Data::Number(_), _) => Self::Number,
            (Data::Text(_), _) => Self::String,
            (Data::List(_), Flavor::Plain) => Self::Tuple(value.children().map(Self::of).collect()),
            (Data::List(_), Flavor::Set) => Self::Set(element()),
            (Data::List(_), _) => Self::List(element()),
            (Data::Map(_), Flavor::Plain) => Self::Object(
                value
                    .fields()
                    .map(|(name, field)| (name.into(), Field::required(Self::of(field))))
                    .collect(),
            ),
            (Data::Map(_), _) => Self::Map(element()),
        }
    }

    pub fn of_elements(collection: &Value) -> Self {
        Self::common(collection.children().chain(collection.specimen())).unwrap_or(Self::Any)
    }

    /// Some value of this type.
    pub fn specimen(&self) -> Value {
        let span = &Span::default();
        let empty_list = |flavor, element: &Self| {
            Value::list_of(flavor, Vec::new(), span).with_specimen(element.specimen())
        };
        match self {
            Self::Any => Value::null(span),
            Self::String => Value::text("", span),
            Self::Number => number(0.0, span),
            Self::Bool => boolean(false, span),
            Self::List(element) => empty_list(Flavor::Uniform, element),
            Self::Set(element) => empty_list(Flavor::Set, element),
            Self::Map(element) => Value::map_of(Flavor::Uniform, Entries::default(), span)
                .with_specimen(element.specimen()),
            Self::Tuple(items) => Value::list(items.iter().map(Self::specimen).collect(), span),
            Self::Object(fields) => Value::object(
                fields.iter().map(|(name, field)| (name.clone(), field.kind.specimen())),
                span,
            ),
        }
    }

    /// The type that all the values convert to, if there is one.
    pub fn common<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Self> {
        Self::unify(values.into_iter().map(Self::of).collect())
    }

    pub fn unify(mut types: Vec<Self>) -> Option<Self> {
        types.retain(|kind| !matches!(kind, Self::Any));
        let all = |test: fn(&Self) -> bool| types.iter().all(test);
        let Some(first) = types.first() else { return Some(Self::Any) };
        if all(Self::is_primitive) {
            let is_same = types
                .iter()
                .all(|kind| std::mem::discriminant(kind) == std::mem::discriminant(first));
            return if is_same {
                types.pop()
            } else {
                types.into_iter().find(|kind| matches!(kind, Self::String))
            };
        }
        let column = |index: usize| {
            Self::unify(types.iter().filter_map(|kind| kind.parts().nth(index).cloned()).collect())
        };
        let element =
            || Self::unify(types.iter().flat_map(Self::parts).cloned().collect()).map(Box::new);
        match first {
            Self::Tuple(items)
                if types.iter().all(
                    |kind| matches!(kind, Self::Tuple(other) if other.len() == items.len()),
                ) =>
            {
                (0..items.len()).map(column).collect::<Option<_>>().map(Self::Tuple)
            }
            Self::Object(fields)
                if types.iter().all(
                    |kind| matches!(kind, Self::Object(other) if other.keys().eq(fields.keys())),
                ) =>
            {
                let unified = fields
                    .keys()
                    .enumerate()
                    .map(|(index, name)| Some((name.clone(), Field::required(column(index)?))));
                unified.collect::<Option<_>>().map(Self::Object)
            }
            _ if all(|kind| matches!(kind, Self::Object(_) | Self::Map(_))) => {
                element().map(Self::Map)
            }
            _ if !all(|kind| matches!(kind, Self::Tuple(_) | Self::List(_) | Self::Set(_))) => None,
            _ if all(|kind| !matches!(kind, Self::List(_)))
                && !all(|kind| matches!(kind, Self::Tuple(_))) =>
            {
                element().map(Self::Set)
            }
            // Against a set, a list keeps its own type of element.
            _ if !all(|kind| !matches!(kind, Self::Set(_)))
                && let Some(list) = types
                    .iter()
                    .find(|kind| matches!(kind, Self::List(_)) && !kind.holds_any()) =>
            {
                Some(list.clone())
            }
            _ => element().map(Self::List),
        }
    }

    pub fn parts(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => {
                Box::new(std::iter::once(&**element))
            }
            Self::Tuple(items) => Box::new(items.iter()),
            Self::Object(fields) => Box::new(fields.values().map(|field| &field.kind)),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub fn holds_any(&self) -> bool {
        matches!(self, Self::Any) || self.parts().any(Self::holds_any)
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Field {
    fn required(kind: Type) -> Self {
        Self { kind, default: None }
    }

    fn parse(expr: &Expr, constant: &mut impl FnMut(&Expr) -> Value) -> Outcome<Self> {
        match &expr.kind {
            ExprKind::Call { name, arguments, .. }
                if name == "optional" && !arguments.is_empty() =>
            {
                Ok(Self {
                    kind: Type::parse(&arguments[0], constant)?,
                    default: Some(
                        arguments.get(1).map_or_else(|| Value::null(&expr.span), constant),
                    ),
                })
            }
            _ => Type::parse(expr, constant).map(Self::required),
        }
    }
}

pub(super) fn mismatch(value: &Value, wanted: &str) -> Value {
    known(value).err().unwrap_or_else(|| {
        error(&value.span, format!("{wanted} is needed here, and this is {}", value.kind_name()))
    })
}

pub(super) fn text(value: &Value) -> Outcome<Arc<str>> {
    match &value.data {
        Data::Text(text) => Ok(text.clone()),
        _ => value.scalar_text().map(Into::into).ok_or_else(|| mismatch(value, "a string")),
    }
}

pub(super) fn numeric(value: &Value) -> Outcome<f64> {
    match &value.data {
        Data::Number(number) => Some(*number),
        Data::Text(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
        _ => None,
    }
    .ok_or_else(|| mismatch(value, "a number"))
}

pub(super) fn whole(value: &Value) -> Outcome<i64> {
    Some(numeric(value)?)
        .filter(|number| number.fract() == 0.0)
        .map(|number| number as i64)
        .ok_or_else(|| error(&value.span, "a whole number is needed here"))
}

pub(super) fn truth(value: &Value) -> Outcome<bool> {
    match (&value.data, value.as_str()) {
        (Data::Bool(flag), _) => Ok(*flag),
        (_, Some("true" | "1")) => Ok(true),
        (_, Some("false" | "0")) => Ok(false),
        _ => Err(mismatch(value, "a boolean")),
    }
}
