//! The faults that many formats have in common.

use super::Decoder;
use crate::findings::wording::{closest, quote};
use crate::findings::{Finding, Rule};
use crate::model::syntax;
use crate::platform::Breach;
use crate::source::{Span, Value};

impl Decoder {
    pub fn check_key(&mut self, key: &str, span: &Span, owner: &str) -> bool {
        let Err(fault) = syntax::check_key(key) else { return true };
        let help = syntax::suggest_key(key).map_or_else(
            || "a key is `name` or `prefix/name`; see `taintconv explain invalid-key`".to_owned(),
            |mended| format!("`{mended}` would be valid"),
        );
        self.refuse(Rule::InvalidKey, span, &format!("the {owner} key {} {fault}", quote(key)), &help)
    }

    pub fn check_value(&mut self, value: &str, span: &Span, owner: &str) -> bool {
        let Err(fault) = syntax::check_value(value) else { return true };
        let help = syntax::suggest_value(value).map_or_else(
            || "a value has at most 63 letters, digits, `-`, `_` and `.`".to_owned(),
            |mended| format!("`{mended}` would be valid"),
        );
        self.refuse(Rule::InvalidValue, span, &format!("the {owner} value {} {fault}", quote(value)), &help)
    }

    /// Reports a finding and gives `false`, for use as a check's verdict.
    pub fn refuse(&mut self, rule: Rule, span: &Span, message: &str, help: &str) -> bool {
        self.report(Finding::new(rule, span, message).with_help(help));
        false
    }

    pub fn wrong_type(&mut self, value: &Value, what: &str, wanted: &str, help: &str) {
        let message = format!("{what} must be {wanted}, and this is {}", value.kind_name());
        self.report(Finding::new(Rule::WrongType, &value.span, message).with_help(help));
    }

    /// Reports the fields of `object` that are not `known`.
    pub fn only_fields(&mut self, object: &Value, what: &str, known: &[&str]) {
        for (name, entry) in object.entries().into_iter().flatten().filter(|(name, _)| !known.contains(&&***name)) {
            let help =
                closest(name, known.iter().copied()).map_or("remove it".to_owned(), |close| format!("write `{close}`"));
            let message = format!("{what} has no field {}", quote(name));
            self.report(Finding::new(Rule::MisplacedKey, &entry.key_span, message).with_help(help));
        }
    }

    pub fn breaches(&mut self, breaches: Vec<Breach>) {
        self.decoded.findings.extend(breaches.into_iter().map(Finding::from));
    }
}
