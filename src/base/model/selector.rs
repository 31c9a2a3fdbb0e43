//! Requirements on a node's labels.

use std::fmt;

use crate::base::findings::HIDDEN;
use crate::base::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    In(Vec<String>),
    NotIn(Vec<String>),
    Exists,
    DoesNotExist,
    Gt(i64),
    Lt(i64),
}

#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub key: String,
    pub test: Test,
    pub span: Span,
}

/// One alternative of a required node affinity. All its requirements must hold; an empty term
/// matches no node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Term {
    pub labels: Vec<Requirement>,
    /// `matchFields`, which can only test the node's name.
    pub names: Vec<Requirement>,
}

impl Test {
    /// As a match expression spells it.
    pub fn operator(&self) -> &'static str {
        match self {
            Self::In(_) => "In",
            Self::NotIn(_) => "NotIn",
            Self::Exists => "Exists",
            Self::DoesNotExist => "DoesNotExist",
            Self::Gt(_) => "Gt",
            Self::Lt(_) => "Lt",
        }
    }

    /// As a match expression lists them.
    pub fn values(&self) -> Vec<String> {
        match self {
            Self::In(values) | Self::NotIn(values) => values.clone(),
            Self::Gt(bound) | Self::Lt(bound) => vec![bound.to_string()],
            Self::Exists | Self::DoesNotExist => Vec::new(),
        }
    }

    /// `label` is `None` on a node without the label.
    pub fn accepts(&self, label: Option<&str>) -> bool {
        let among = |values: &[String]| {
            label.is_some_and(|label| values.iter().any(|value| value == label))
        };
        let number = || label.and_then(|label| label.parse::<i64>().ok());
        match self {
            Self::In(values) => among(values),
            Self::NotIn(values) => !among(values),
            Self::Exists => label.is_some(),
            Self::DoesNotExist => label.is_none(),
            Self::Gt(bound) => number().is_some_and(|number| number > *bound),
            Self::Lt(bound) => number().is_some_and(|number| number < *bound),
        }
    }
}

impl Requirement {
    pub fn equals(key: &str, value: &str, span: &Span) -> Self {
        Self { key: key.to_owned(), test: Test::In(vec![value.to_owned()]), span: span.clone() }
    }

    /// Whether it asks for a label, and does not just avoid one.
    pub fn is_positive(&self) -> bool {
        !matches!(self.test, Test::NotIn(_) | Test::DoesNotExist)
    }

    /// Whether it is about the operating system or the architecture, and so means no one pool.
    pub fn is_generic(&self) -> bool {
        ["kubernetes.io/os", "kubernetes.io/arch"].iter().any(|key| self.key.ends_with(key))
    }
}

/// In the syntax of `kubectl get -l`.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        match &self.test {
            _ if self.span.is_sensitive() => write!(f, "{key}={HIDDEN}"),
            Test::In(values) if values.len() == 1 => write!(f, "{key}={}", values[0]),
            Test::In(values) => write!(f, "{key} in ({})", values.join(",")),
            Test::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
            Test::Exists => f.write_str(key),
            Test::DoesNotExist => write!(f, "!{key}"),
            Test::Gt(bound) => write!(f, "{key}>{bound}"),
            Test::Lt(bound) => write!(f, "{key}<{bound}"),
        }
    }
}
