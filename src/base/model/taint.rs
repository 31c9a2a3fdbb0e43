//! Taints and their effects.

use std::fmt;
use std::str::FromStr;

use super::syntax;
use crate::base::findings::wording::{closest, quote};

/// What a taint does to pods that do not tolerate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// New pods are kept off the node.
    NoSchedule,
    /// The scheduler avoids the node, but may still use it.
    PreferNoSchedule,
    /// New pods are kept off, and running ones are evicted.
    NoExecute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `NoSchedule`
    Kube,
    /// `NO_SCHEDULE`
    Upper,
}

impl Effect {
    pub(crate) const ALL: [Self; 3] = [Self::NoSchedule, Self::PreferNoSchedule, Self::NoExecute];

    pub(crate) const fn spelled(self, spelling: Spelling) -> &'static str {
        match (self, spelling) {
            (Self::NoSchedule, Spelling::Kube) => "NoSchedule",
            (Self::PreferNoSchedule, Spelling::Kube) => "PreferNoSchedule",
            (Self::NoExecute, Spelling::Kube) => "NoExecute",
            (Self::NoSchedule, Spelling::Upper) => "NO_SCHEDULE",
            (Self::PreferNoSchedule, Spelling::Upper) => "PREFER_NO_SCHEDULE",
            (Self::NoExecute, Spelling::Upper) => "NO_EXECUTE",
        }
    }

    pub(crate) fn parse(text: &str) -> Option<(Self, Spelling)> {
        let spelled = |spelling| {
            Self::ALL.into_iter().find(|e| e.spelled(spelling) == text).map(|e| (e, spelling))
        };
        spelled(Spelling::Kube).or_else(|| spelled(Spelling::Upper))
    }

    /// The effect that `text` is, or was probably meant to be.
    pub(crate) fn suggest(text: &str) -> Option<Self> {
        let mended =
            || Self::parse(closest(text, Self::ALL.map(|effect| effect.spelled(Spelling::Kube)))?);
        Some(Self::parse(text).or_else(mended)?.0)
    }

    /// Whether it keeps pods off, as opposed to discouraging them.
    pub(crate) fn is_hard(self) -> bool {
        self != Self::PreferNoSchedule
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spelled(Spelling::Kube))
    }
}

/// A taint that the Kubernetes API server accepts.
///
/// It parses from `key=value:Effect` with either spelling of the effect, and displays as kubectl
/// writes it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Taint {
    key: String,
    value: String,
    effect: Effect,
}

/// Why a taint is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaintError(String);

impl Taint {
    /// Checks the key and the value. An empty value means none.
    pub fn new(
        key: impl Into<String>,
        value: impl Into<String>,
        effect: Effect,
    ) -> Result<Self, TaintError> {
        let (key, value) = (key.into(), value.into());
        syntax::check_key(&key)
            .map_err(|fault| TaintError(format!("the key {} {fault}", quote(&key))))?;
        syntax::check_value(&value)
            .map_err(|fault| TaintError(format!("the value {} {fault}", quote(&value))))?;
        Ok(Self { key, value, effect })
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value; empty if there is none.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The effect.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// Kubernetes identifies a taint by key and effect.
    pub(crate) fn collides_with(&self, other: &Self) -> bool {
        self.key == other.key && self.effect == other.effect
    }

    pub(crate) fn spelled(&self, spelling: Spelling) -> String {
        let equals = if self.value.is_empty() { "" } else { "=" };
        format!("{}{equals}{}:{}", self.key, self.value, self.effect.spelled(spelling))
    }

    /// `key=:Effect` where there is no value, for readers that need the `=`.
    pub(crate) fn with_equals(&self) -> String {
        format!("{}={}:{}", self.key, self.value, self.effect)
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Spelling::Kube))
    }
}

impl FromStr for Taint {
    type Err = TaintError;

    fn from_str(text: &str) -> Result<Self, TaintError> {
        let parts = TaintParts::split(text);
        let (effect, _) = parts.effect.and_then(Effect::parse).ok_or_else(|| {
            TaintError(format!(
                "{} does not end in :NoSchedule, :PreferNoSchedule or :NoExecute",
                quote(text)
            ))
        })?;
        Self::new(parts.key, parts.value.unwrap_or_default(), effect)
    }
}

impl fmt::Display for TaintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for TaintError {}

/// The unchecked parts of `key=value:Effect`. A stray `:` or `=` stays in a part, which then fails
/// its own check.
pub(crate) struct TaintParts<'a> {
    pub key: &'a str,
    pub value: Option<&'a str>,
    pub effect: Option<&'a str>,
}

impl<'a> TaintParts<'a> {
    pub fn split(text: &'a str) -> Self {
        let (pair, effect) =
            text.rsplit_once(':').map_or((text, None), |(pair, effect)| (pair, Some(effect)));
        let (key, value) =
            pair.split_once('=').map_or((pair, None), |(key, value)| (key, Some(value)));
        Self { key, value, effect }
    }
}
