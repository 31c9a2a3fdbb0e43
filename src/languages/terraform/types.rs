//! Terraform's types: reading constraints, converting to them, and finding one that several values
//! share.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compare::set;
use super::{Outcome, boolean, error, known, number, sorted_map};
use crate::base::source::{Data, Entries, Entry, Flavor, Span, Value};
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
    kind: Type,
    /// Present if the attribute is `optional()`; null if it has no default.
    default: Option<Value>,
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

    fn unify(mut types: Vec<Self>) -> Option<Self> {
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

    fn parts(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => {
                Box::new(std::iter::once(&**element))
            }
            Self::Tuple(items) => Box::new(items.iter()),
            Self::Object(fields) => Box::new(fields.values().map(|field| &field.kind)),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn holds_any(&self) -> bool {
        matches!(self, Self::Any) || self.parts().any(Self::holds_any)
    }

    /// A part that does not convert becomes an error in place, so the other parts stay usable.
    pub fn convert(&self, value: &Value) -> Value {
        let converted = self.convert_contents(value);
        match (self, &converted.data) {
            (Self::Any, _) => value.clone(),
            (_, Data::Null(_) | Data::Unknown(_)) => {
                converted.with_specimen(self.filled_from(&Self::of(value)).specimen())
            }
            (Self::List(element) | Self::Set(element) | Self::Map(element), _)
                if converted.is_empty() =>
            {
                converted.with_specimen(element.filled_from(&Self::of_elements(value)).specimen())
            }
            _ => converted,
        }
    }

    /// This type, with the other's parts where it says `any`.
    fn filled_from(&self, other: &Self) -> Self {
        let fill =
            |element: &Self| {
                Box::new(element.filled_from(
                    &Self::unify(other.parts().cloned().collect()).unwrap_or(Self::Any),
                ))
            };
        match self {
            Self::Any => other.clone(),
            Self::List(element) => Self::List(fill(element)),
            Self::Set(element) => Self::Set(fill(element)),
            Self::Map(element) => Self::Map(fill(element)),
            _ => self.clone(),
        }
    }

    fn convert_contents(&self, value: &Value) -> Value {
        let span = &value.span;
        match (self, &value.data) {
            (_, Data::Unknown(_)) => {
                value.with_known_part(value.known_part().map(|part| self.convert(part)))
            }
            (Self::Any, _) | (_, Data::Null(_)) => value.clone(),
            (Self::String, _) => text(value).map_or_else(|gap| gap, |text| Value::text(text, span)),
            (Self::Number, _) => {
                numeric(value).map_or_else(|gap| gap, |result| number(result, span))
            }
            (Self::Bool, _) => truth(value).map_or_else(|gap| gap, |flag| boolean(flag, span)),
            (Self::List(element), Data::List(_)) => {
                Value::list_of(Flavor::Uniform, element.convert_all(value), span)
            }
            (Self::Set(element), Data::List(_)) => set(element.convert_all(value), span),
            (Self::Map(element), Data::Map(_)) if value.flavor() != Flavor::Open => {
                let pairs = value.entries().into_iter().flatten().zip(element.convert_all(value));
                let entries = pairs.map(|((key, old), value)| {
                    (key.clone(), Entry { key_span: old.key_span.clone(), value })
                });
                sorted_map(Flavor::Uniform, entries.collect(), span)
            }
            (Self::Map(_), Data::Map(_)) => value.clone(),
            (Self::Tuple(kinds), Data::List(_)) if kinds.len() == value.items().len() => {
                Value::list(
                    kinds
                        .iter()
                        .zip(value.items())
                        .map(|(kind, item)| kind.convert(item))
                        .collect(),
                    span,
                )
            }
            (Self::Object(fields), Data::Map(_)) => {
                let entries: Entries = fields
                    .iter()
                    .map(|(name, field)| (name.clone(), field.take(name, value)))
                    .collect();
                Value::map(entries, span)
            }
            (Self::Map(_) | Self::Object(_), _) => mismatch(value, "a map"),
            (Self::Tuple(kinds), _) => {
                mismatch(value, &format!("a list of {} elements", kinds.len()))
            }
            _ => mismatch(value, "a list"),
        }
    }

    /// Where the type leaves room (`any`), the elements must still agree with one another.
    fn convert_all(&self, collection: &Value) -> Vec<Value> {
        let converted: Vec<Value> =
            collection.children().map(|child| self.convert(child)).collect();
        if !self.holds_any() || converted.len() < 2 {
            return converted;
        }
        match Self::common(&converted) {
            Some(shared) => converted.iter().map(|child| shared.convert(child)).collect(),
            None => converted
                .iter()
                .map(|_| error(&collection.span, "the elements must all have the same type"))
                .collect(),
        }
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

    fn take(&self, name: &str, object: &Value) -> Entry {
        match (object.entry(name), &self.default) {
            (Some(given), default) if !given.value.is_null() || default.is_none() => {
                Entry { key_span: given.key_span.clone(), value: self.kind.convert(&given.value) }
            }
            (None, _) if object.flavor() == Flavor::Open => {
                super::computed(&format!("`{name}`"), &object.span).into()
            }
            (_, Some(default)) => self.kind.convert(default).into(),
            (_, None) => {
                error(&object.span, format!("this object lacks the required attribute `{name}`"))
                    .into()
            }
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
