//! One error, warning or note.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::fix::{FileEdit, Fix};
use super::identity::Identity;
use super::places::Related;
use super::rule::{Rule, Severity};
use crate::base::source::{Cause, LoadError, LoadFault, Span, Unknown};

/// One error, warning or note about the input.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) rule: Rule,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) span: Span,
    pub(crate) help: Box<[String]>,
    pub(crate) related: Related,
    /// The pool that it is about, so that `--pool` can leave it out.
    pub(crate) pool: Option<Arc<String>>,
    /// In a fleet, the cluster that it is about.
    pub(crate) cluster: Option<Arc<String>>,
    pub(crate) fix: Option<Box<Fix>>,
    /// For a finding about pods. One about a file is known by what stands at its place.
    pub(crate) identity: Option<Box<Identity>>,
    /// It says that a pod may lack a pool, so there is no all-clear beside it.
    pub(crate) is_verdict: bool,
    /// The job's result would be wrong without it, so it cannot be ignored.
    pub(crate) is_binding: bool,
}

impl Finding {
    pub(crate) fn new(rule: Rule, span: &Span, message: impl Into<String>) -> Self {
        let message = if span.is_sensitive() {
            format!("{} (the value is sensitive, and not shown)", rule.summary())
        } else {
            message.into()
        };
        Self {
            rule,
            severity: rule.severity(),
            message,
            span: span.clone(),
            help: Box::default(),
            identity: None,
            related: Related::default(),
            pool: None,
            cluster: None,
            fix: None,
            is_verdict: false,
            is_binding: false,
        }
    }

    pub(crate) fn unplaced(rule: Rule, message: impl Into<String>) -> Self {
        Self::new(rule, &Span::default(), message)
    }

    pub(crate) fn pointing_at(mut self, part: Span) -> Self {
        if part.sort_key() != self.span.sort_key() && !part.is_sensitive() {
            self.related.set_whole(std::mem::replace(&mut self.span, part));
        }
        self
    }

    /// Its place before [`Self::pointing_at`]. Ignores and fingerprints go by this too.
    pub(crate) fn whole_place(&self) -> &Span {
        self.related.whole().unwrap_or(&self.span)
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        let help = help.into();
        if !help.is_empty() && !self.span.is_sensitive() {
            self.help = self.help.into_iter().chain([help]).collect();
        }
        self
    }

    pub(crate) fn with_related(mut self, span: &Span, label: impl Into<String>) -> Self {
        if span.file().is_some() && !span.is_sensitive() && span.sort_key() != self.span.sort_key()
        {
            self.related.add(span.clone(), label.into());
        }
        self
    }

    /// Offers `new` in place of `old`, if the finding's place holds just that, in quotes or not.
    pub(crate) fn with_replacement(mut self, old: &str, new: &str) -> Self {
        let is_written = self.span.text().is_some_and(|text| text.trim_matches(['"', '\'']) == old);
        if is_written && !old.is_empty() && !self.span.is_sensitive() {
            self.fix =
                Some(Box::new(Fix::Replace(self.span.within(old, 0..old.len()), new.to_owned())));
        }
        self
    }

    /// The same for a place that holds more, if `old` stands in it just once as a word of its own.
    pub(crate) fn with_replacement_inside(mut self, old: &str, new: &str) -> Self {
        let text = self.span.text().unwrap_or_default();
        let is_inside_a_word = |c: char| c.is_alphanumeric() || "-_./".contains(c);
        let stands_alone = |at: &usize| {
            !text[..*at].ends_with(is_inside_a_word)
                && !text[at + old.len()..].starts_with(is_inside_a_word)
        };
        let places: Vec<usize> =
            text.match_indices(old).map(|(at, _)| at).filter(stands_alone).collect();
        if let [at] = places[..]
            && !old.is_empty()
            && !self.span.is_sensitive()
        {
            self.fix = Some(Box::new(Fix::Replace(
                self.span.within(text, at..at + old.len()),
                new.to_owned(),
            )));
        }
        self
    }

    pub(crate) fn sharing(self, identity: Identity) -> Self {
        Self { identity: (!self.span.is_sensitive()).then(|| Box::new(identity)), ..self }
    }

    /// Whether it names the likely root of other findings, and so is to be read first.
    pub(crate) fn is_a_root(&self) -> bool {
        self.identity.as_ref().is_some_and(|identity| identity.is_the_root)
    }

    pub(crate) fn with_edits(self, edits: Vec<FileEdit>) -> Self {
        Self { fix: (!edits.is_empty()).then(|| Box::new(Fix::Set(edits))), ..self }
    }

    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// It cannot be ignored.
    pub(crate) fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }

    /// A wrong spelling is still understood, so it does not stop a job that only reads the input.
    pub(crate) fn for_reading(self) -> Self {
        if self.rule == Rule::EffectSpelling { self.with_severity(Severity::Warning) } else { self }
    }

    /// The rule that found it.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How much it matters. This can differ from the rule's usual severity.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &[String] {
        &self.help
    }

    /// The file, if the finding has a place.
    pub fn file(&self) -> Option<&str> {
        self.span.file()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.line()
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.span.column()
    }

    /// The line and the column just past the end of the place.
    pub fn end(&self) -> Option<(usize, usize)> {
        let end = self.span.end();
        end.line().zip(end.column())
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            _ => {}
        }
        write!(f, "{}[{}]: {}", self.severity, self.rule, self.message)
    }
}

impl std::error::Error for Finding {}

impl From<LoadError> for Finding {
    fn from(error: LoadError) -> Self {
        let rule = if matches!(error.fault, LoadFault::TooLarge(_)) {
            Rule::Limit
        } else {
            Rule::Unreadable
        };
        Self::new(
            rule,
            &Span::file_named(&error.name),
            format!("cannot read {}: {}", error.name, error.fault.reason()),
        )
    }
}

impl From<&Unknown> for Finding {
    fn from(unknown: &Unknown) -> Self {
        let rule = match unknown.cause {
            Cause::Unresolved => Rule::Unresolved,
            Cause::Error => Rule::Evaluation,
            Cause::Limit => Rule::Limit,
            Cause::Invalid => Rule::WrongType,
        };
        Self::new(rule, &unknown.span, &unknown.message).with_help(&unknown.remedy)
    }
}

/// Puts findings in their stable order (by place, then those with none) and makes one of those that
/// read the same.
pub(crate) fn tidy(findings: &mut Vec<Finding>) {
    fn order(finding: &Finding) -> impl Ord {
        (finding.span.source().is_none(), finding.span.sort_key())
    }
    findings.sort_by(|a, b| order(a).cmp(&order(b)));
    let mut kept: Vec<Finding> = Vec::with_capacity(findings.len());
    // The position in `kept` of each finding at the current place.
    let mut here: HashMap<(Rule, String), usize> = HashMap::new();
    for finding in findings.drain(..) {
        if kept.last().is_some_and(|last| last.span.sort_key() != finding.span.sort_key()) {
            here.clear();
        }
        let position = *here.entry((finding.rule, finding.message.clone())).or_insert(kept.len());
        match kept.get_mut(position) {
            None => kept.push(finding),
            Some(first) => {
                if let (Some(first), Some(repeat)) = (&mut first.identity, &finding.identity) {
                    first.subject.join(&repeat.subject);
                }
            }
        }
    }
    *findings = kept;
}

pub(crate) fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(Finding::is_error)
}
