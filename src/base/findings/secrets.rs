//! Keeps the values of `sensitive` variables out of findings, whichever name or label they have
//! become.

use std::collections::BTreeSet;
use std::fmt;

use super::finding::Finding;
use super::fix::Fix;
use super::unread::Unread;
use crate::base::source::{Flavor, Value};

pub(crate) const HIDDEN: &str = "(sensitive)";

/// In lowercase, since a suggested name may differ from the value only by case.
#[derive(Clone, Default)]
pub(crate) struct Secrets(BTreeSet<String>);

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Secrets").finish_non_exhaustive()
    }
}

impl Secrets {
    pub fn collect(&mut self, value: &Value) {
        if let Some(text) = value.as_str().filter(|_| value.span.is_sensitive()) {
            self.add(text);
        }
        // The fields of a sensitive object, such as `key` and `effect`, are words that messages
        // need.
        if !value.span.is_sensitive() || value.flavor() == Flavor::Uniform {
            let keys = value
                .entries()
                .into_iter()
                .flatten()
                .filter(|(_, entry)| entry.key_span.is_sensitive());
            keys.for_each(|(key, _)| self.add(key));
        }
        value.children().chain(value.known_part()).for_each(|child| self.collect(child));
    }

    /// For a document that is sensitive as a whole. Its keys may be secrets too.
    pub fn collect_all(&mut self, value: &Value) {
        value
            .as_str()
            .into_iter()
            .chain(value.fields().map(|(key, _)| key))
            .for_each(|text| self.add(text));
        value.children().for_each(|child| self.collect_all(child));
    }

    fn add(&mut self, text: &str) {
        self.0.extend(Some(text.trim().to_ascii_lowercase()).filter(|text| !text.is_empty()));
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub fn appear_in(&self, text: &str) -> bool {
        !self.0.is_empty() && self.without_secrets(text) != text
    }

    pub fn hide(&self, findings: &mut [Finding]) {
        if self.0.is_empty() {
            return;
        }
        for finding in findings {
            finding
                .fix
                .take_if(|fix| matches!(&**fix, Fix::Replace(_, new) if self.appear_in(new)));
            let mut texts = vec![&mut finding.message];
            texts.extend(&mut finding.help);
            texts.extend(finding.related.iter_mut().map(|(_, label)| label));
            texts.extend(finding.identity.iter_mut().flat_map(|identity| identity.texts_mut()));
            for text in texts {
                *text = self.without_secrets(text);
            }
        }
    }

    pub fn hide_in_unread(&self, places: &mut [Unread]) {
        for text in places.iter_mut().flat_map(Unread::texts_mut) {
            *text = self.without_secrets(text);
        }
    }

    /// Only whole words go, so that a short value does not riddle the sentence around it.
    pub fn without_secrets(&self, text: &str) -> String {
        if self.0.is_empty() {
            return text.to_owned();
        }
        let lower = text.to_ascii_lowercase();
        let is_edge = |at: usize| {
            !(lower[..at].ends_with(char::is_alphanumeric)
                && lower[at..].starts_with(char::is_alphanumeric))
        };
        let (mut shown, mut done) = (String::new(), 0);
        for (at, first) in lower.char_indices().filter(|(at, _)| is_edge(*at)) {
            let candidates =
                self.0.range(first.to_string()..).take_while(|secret| secret.starts_with(first));
            let found = candidates
                .filter(|secret| lower[at..].starts_with(*secret) && is_edge(at + secret.len()));
            if let Some(longest) = found.last().filter(|_| at >= done) {
                shown.extend([&text[done..at], HIDDEN]);
                done = at + longest.len();
            }
        }
        shown + &text[done..]
    }
}
