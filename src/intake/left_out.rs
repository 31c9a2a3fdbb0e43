//! The files and folders of a repository that do not count, each for a stated reason.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::findings::wording::{count, list};
use crate::base::findings::{Finding, Rule, RuledOut};
use crate::base::source::Span;
use crate::base::system::{shown, tidy};

#[derive(Clone, Debug, Default)]
pub(crate) struct LeftOut(Arc<Vec<(PathBuf, String)>>);

impl LeftOut {
    /// The path is tidy.
    pub fn add(&mut self, path: PathBuf, reason: &str) {
        Arc::make_mut(&mut self.0).push((path, reason.to_owned()));
    }

    pub fn covers(&self, path: &Path) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let path = tidy(path);
        self.0.iter().any(|(own, _)| path.starts_with(own))
    }

    /// Without the places that one of `wanted` lies in: to name a path is to ask for it.
    pub fn apart_from(&self, wanted: &[&Path]) -> Self {
        let is_wanted = |place: &Path| wanted.iter().any(|path| path.starts_with(place));
        if !self.0.iter().any(|(place, _)| is_wanted(place)) {
            return self.clone();
        }
        Self(Arc::new(self.0.iter().filter(|(place, _)| !is_wanted(place)).cloned().collect()))
    }

    pub fn note(&self) -> Option<Finding> {
        let names = list(self.0.iter().map(|(path, _)| shown(path)));
        let message = format!("left out {}: {names}", count(self.0.len(), "place"));
        let help = "--format json gives each reason under `ruled_out`; to have one checked, list it under a cluster in taintconv.yaml";
        (!self.0.is_empty()).then(|| Finding::unplaced(Rule::Skipped, message).with_help(help))
    }

    pub fn ruled_out(&self) -> impl Iterator<Item = RuledOut> {
        self.0.iter().map(|(path, reason)| RuledOut::new(&Span::file_named(&shown(path)), reason))
    }
}
