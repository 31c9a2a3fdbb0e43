//! Flags and settings that name pools by patterns.

use super::Pool;
use super::syntax::{matches_any, matches_glob};
use crate::base::findings::wording::{closest, quote, quoted_list};
use crate::base::findings::{Finding, Rule};

impl Pool {
    pub(crate) fn is_named(&self, patterns: &[String]) -> bool {
        matches_any(patterns, &self.name)
    }

    /// An error for each of a flag's patterns that names none of the pools.
    pub(crate) fn unmatched<'a>(
        pools: &[Self],
        patterns: impl IntoIterator<Item = &'a String>,
        flag: &str,
    ) -> Vec<Finding> {
        let names = || pools.iter().map(Self::name);
        let unmatched =
            patterns.into_iter().filter(|pattern| !names().any(|name| matches_glob(pattern, name)));
        let finding = |pattern: &String| {
            let help = match closest(pattern, names()) {
                Some(close) => format!("did you mean {}?", quote(close)),
                None => format!("the pools are {}", quoted_list(names())),
            };
            Finding::unplaced(
                Rule::NothingFound,
                format!("{flag} names {}, and there is no such pool", quote(pattern)),
            )
            .with_help(help)
        };
        unmatched.map(finding).collect()
    }
}
