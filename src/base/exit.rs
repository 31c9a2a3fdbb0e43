//! The one way out for what a job has to say. Ignores and secrets are applied here, last, so
//! neither can steer the work.

use std::sync::Arc;

use crate::base::findings::wording::count;
use crate::base::findings::{self, Finding, Rule, RuledOut, Secrets, Severity, Unread};
use crate::base::ignore::{Excuse, Ignore, Sieve};

#[derive(Clone, Debug, Default)]
pub(crate) struct Exit {
    pub ignores: Vec<Ignore>,
    pub secrets: Secrets,
    /// In a fleet, the cluster that the job is about.
    pub cluster: Option<Arc<String>>,
    /// The user has asked to pass over what is not recognized.
    pub unread_is_a_note: bool,
}

/// What has passed the exit, and may be shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told {
    pub findings: Vec<Finding>,
    /// The ignored ones too.
    pub unread: Vec<Unread>,
    pub ruled_out: Vec<RuledOut>,
    /// For each ignored finding that would have withheld the all-clear, how it was ignored.
    pub excuses: Vec<Excuse>,
    /// What a report must hide when it repeats a pod's settings.
    pub secrets: Secrets,
}

impl Exit {
    pub fn pass(&self, mut findings: Vec<Finding>, mut unread: Vec<Unread>) -> Told {
        self.secrets.hide(&mut findings);
        self.secrets.hide_in_unread(&mut unread);
        findings::tidy(&mut findings);

        let mut sieve = Sieve::new(&self.ignores);
        let mut told = Told { secrets: self.secrets.clone(), ..Told::default() };
        let mut ignored = 0;
        for finding in findings {
            let Some(excuse) = sieve.excuse(&finding) else {
                told.findings.push(finding);
                continue;
            };
            ignored += 1;
            if finding.is_verdict || finding.is_error() {
                told.excuses.push(excuse);
            }
        }
        for mut place in unread {
            if let Some(excuse) = sieve.excuse(&place.to_finding()) {
                ignored += 1;
                told.excuses.push(excuse);
                place.is_ignored = true;
            }
            if self.unread_is_a_note {
                place.severity = Severity::Note;
            }
            place.cluster = self.cluster.clone();
            told.unread.push(place);
        }
        if ignored > 0 {
            let message = format!("{} ignored on request", count(ignored, "finding"));
            told.findings.push(Finding::unplaced(Rule::Skipped, message));
        }
        for finding in &mut told.findings {
            finding.cluster = self.cluster.clone();
        }
        told
    }

    /// Whether an error among the findings will get through.
    pub fn lets_an_error_through(&self, findings: &[Finding]) -> bool {
        let mut sieve = Sieve::new(&self.ignores);
        findings.iter().any(|finding| finding.is_error() && sieve.excuse(finding).is_none())
    }
}

impl Told {
    pub fn append(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.unread.extend(other.unread);
        self.ruled_out.extend(other.ruled_out);
        self.excuses.extend(other.excuses);
        self.secrets.append(&other.secrets);
    }

    /// The unread places that are not ignored.
    pub fn open_unread(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter().filter(|place| !place.is_ignored)
    }

    /// Adds the findings about the unread places. That comes after all clusters are in, since they
    /// share the findings.
    pub fn with_unread_findings(mut self) -> Self {
        let grouped = Unread::findings(self.open_unread());
        self.findings.extend(grouped);
        self
    }
}
