//! What `taintconv taint` is asked for.

use std::fmt;
use std::str::FromStr;

use crate::base::findings::wording::quote;
use crate::base::model::{Effect, Operator, Taint, TaintError, TaintParts, Toleration};

/// A change to the taints of pools, and to the tolerations that go with them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TaintChange {
    /// Adds this taint.
    Add(Taint),
    /// Gives the taints that match the first the key of the second, and its value if it has one.
    /// Their effects stay.
    Rename(TaintPattern, TaintPattern),
    /// Removes the taints that match.
    Remove(TaintPattern),
}

/// Some taints: it parses from `KEY`, or `KEY=VALUE`, either with `:EFFECT` or without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaintPattern {
    pub(crate) key: String,
    pub(crate) value: Option<String>,
    pub(crate) effect: Option<Effect>,
}

impl TaintPattern {
    pub(crate) fn matches(&self, taint: &Taint) -> bool {
        self.key == taint.key()
            && self.value.as_ref().is_none_or(|value| value == taint.value())
            && self.effect.is_none_or(|effect| effect == taint.effect())
    }

    /// Whether the toleration is written for such a taint.
    pub(crate) fn is_named_by(&self, toleration: &Toleration) -> bool {
        let has_the_value = match (&toleration.operator, &self.value) {
            (Operator::Equal(own), Some(value)) => own == value,
            _ => true,
        };
        let has_the_effect = toleration.effect.zip(self.effect).is_none_or(|(own, it)| own == it);
        self.key == toleration.key && has_the_value && has_the_effect
    }

    /// `taint`, with this key and any value.
    pub(crate) fn put_on(&self, taint: &Taint) -> Taint {
        let value = self.value.as_deref().unwrap_or(taint.value());
        Taint::new(&self.key, value, taint.effect()).unwrap_or_else(|_| taint.clone())
    }

    pub(crate) fn put_on_toleration(&self, toleration: &Toleration) -> Toleration {
        let operator = match (&toleration.operator, &self.value) {
            (Operator::Equal(_), Some(value)) => Operator::Equal(value.clone()),
            (other, _) => other.clone(),
        };
        Toleration { key: self.key.clone(), operator, ..toleration.clone() }
    }
}

impl TaintChange {
    /// The taints that it does away with.
    pub(crate) fn old(&self) -> Option<&TaintPattern> {
        match self {
            Self::Add(_) => None,
            Self::Rename(old, _) | Self::Remove(old) => Some(old),
        }
    }

    /// What becomes of a taint that a pool has.
    pub(crate) fn fate_of(&self, taint: &Taint) -> Option<Taint> {
        match self {
            Self::Rename(old, new) if old.matches(taint) => Some(new.put_on(taint)),
            Self::Remove(old) if old.matches(taint) => None,
            _ => Some(taint.clone()),
        }
    }

    /// Whether it may have brought this taint, in this run or in one that was cut short.
    pub(crate) fn brings(&self, taint: &Taint) -> bool {
        match self {
            Self::Add(added) => added == taint,
            Self::Rename(old, new) => {
                new.matches(taint) && old.effect.is_none_or(|effect| effect == taint.effect())
            }
            Self::Remove(_) => false,
        }
    }
}

impl FromStr for TaintPattern {
    type Err = TaintError;

    fn from_str(text: &str) -> Result<Self, TaintError> {
        let parts = TaintParts::split(text);
        let effect = match parts.effect {
            Some(_) => Some(text.parse::<Taint>()?.effect()),
            None => None,
        };
        Taint::new(parts.key, parts.value.unwrap_or_default(), Effect::NoSchedule)?;
        Ok(Self { key: parts.key.to_owned(), value: parts.value.map(str::to_owned), effect })
    }
}

impl fmt::Display for TaintPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key)?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))?;
        self.effect.iter().try_for_each(|effect| write!(f, ":{effect}"))
    }
}

/// As in "cannot add `a=b:NoSchedule`".
impl fmt::Display for TaintChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(taint) => write!(f, "add {}", quote(taint)),
            Self::Rename(old, new) => write!(f, "rename {} to {}", quote(old), quote(new)),
            Self::Remove(old) => write!(f, "remove {}", quote(old)),
        }
    }
}
