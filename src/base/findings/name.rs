//! Looks a name up among the choices, with a hint if it is not there.

use std::fmt;

use super::wording::{closest, quote};

/// A name that is not among the choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

impl UnknownName {
    pub(crate) fn find<T>(
        what: &str,
        name: &str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Self> {
        let mut names = Vec::new();
        for (known, value) in choices {
            if known == name {
                return Ok(value);
            }
            names.push(known);
        }
        let hint = match closest(name, names.iter().copied()) {
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("choose from {}", names.join(", ")),
        };
        Err(Self(format!("{} is no {what}; {hint}", quote(name))))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}
