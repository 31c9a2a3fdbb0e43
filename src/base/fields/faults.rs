//! The faults that many formats have in common.

use super::Reader;
use crate::base::findings::wording::{closest, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Effect, Spelling, syntax};
use crate::base::source::{Cause, Gap, Span, Unknown, Value};

impl Reader {
    pub fn check_key(&mut self, key: &str, span: &Span, owner: &str) -> bool {
        let Err(fault) = syntax::check_key(key) else { return true };
        let help = syntax::suggest_key(key).map_or_else(
            || "a key is `name` or `prefix/name`; see `taintconv explain invalid-key`".to_owned(),
            |mended| format!("`{mended}` would be valid"),
        );
        self.refuse(
            Rule::InvalidKey,
            span,
            &format!("the {owner} key {} {fault}", quote(key)),
            &help,
        )
    }

    pub fn check_value(&mut self, value: &str, span: &Span, owner: &str) -> bool {
        let Err(fault) = syntax::check_value(value) else { return true };
        let help = syntax::suggest_value(value).map_or_else(
            || "a value has at most 63 letters, digits, `-`, `_` and `.`".to_owned(),
            |mended| format!("`{mended}` would be valid"),
        );
        self.refuse(
            Rule::InvalidValue,
            span,
            &format!("the {owner} value {} {fault}", quote(value)),
            &help,
        )
    }

    /// Reports a finding and gives `false`, for use as a check's verdict.
    pub fn refuse(&mut self, rule: Rule, span: &Span, message: &str, help: &str) -> bool {
        self.report(Finding::new(rule, span, message).with_help(help));
        false
    }

    /// Reports the value, and gives the gap that it leaves.
    pub fn wrong_type(&mut self, value: &Value, what: &str, wanted: &str, help: &str) -> Gap {
        self.invalid(
            &value.span,
            format!("{what} must be {wanted}, and this is {}", value.kind_name()),
            help,
        )
    }

    pub(super) fn invalid(&mut self, span: &Span, message: String, help: &str) -> Gap {
        let gap = Unknown::gap(Cause::Invalid, message, help, span);
        self.report(Finding::from(&*gap));
        gap
    }

    /// Reports a boolean or number where text is wanted, and gives it as it was written.
    pub(super) fn unquoted(&mut self, value: &Value, what: &str, as_read: String) -> String {
        let message = format!("{what} must be a string, and this is {}", value.kind_name());
        let finding = Finding::new(Rule::WrongType, &value.span, message);
        let written = value.span.text().filter(|text| text.len() < 64).unwrap_or(&as_read);
        if value.span.source().is_some_and(|source| source.name == "--set") {
            self.report(finding.with_help("give it with --set-string"));
            return written.to_owned();
        }
        // Only a `set` makes a boolean or a number of text that stands in quotes.
        if written.starts_with(['"', '\'']) {
            let help = "a `set` is typed as by Helm's --set: have it kept as a string \
                        (`type = \"string\"`, `forceString: true`), or move it into the values";
            self.report(finding.with_help(help));
            return as_read;
        }
        let quoted = format!("\"{written}\"");
        let help = format!("put it in quotes: {quoted}");
        self.report(finding.with_help(help).with_replacement(written, &quoted));
        written.to_owned()
    }

    /// Checks one label and gives its value. Kubernetes reads a null as the empty value.
    pub fn label(&mut self, key: &str, key_span: &Span, value: &Value) -> Result<String, Gap> {
        self.check_key(key, key_span, "label");
        let text = self.text(value, "a label's value").or_gap()?.unwrap_or_default();
        self.check_value(&text, &value.span, "label");
        Ok(text)
    }

    /// Another spelling than `wanted` is reported, and still understood.
    pub fn effect(&mut self, text: &str, span: &Span, wanted: Spelling) -> Option<Effect> {
        let rewrite = |finding: Finding, effect: Effect| {
            let right = effect.spelled(wanted);
            finding.with_help(format!("write `{right}`")).with_replacement(text, right)
        };
        let Some((effect, spelling)) = Effect::parse(text) else {
            let finding = Finding::new(
                Rule::InvalidEffect,
                span,
                format!("{} is not an effect", quote(text)),
            );
            self.report(match Effect::suggest(text) {
                Some(meant) => rewrite(finding, meant),
                None => finding.with_help(effect_choices(wanted)),
            });
            return None;
        };
        if spelling != wanted {
            let owner =
                if spelling == Spelling::Kube { "Kubernetes" } else { "the GKE and EKS APIs" };
            let message = format!("`{text}` is the spelling of {owner}, and is refused here");
            self.report(rewrite(Finding::new(Rule::EffectSpelling, span, message), effect));
        }
        Some(effect)
    }

    /// Reports the fields of `object` that are not `known`.
    pub fn only_fields(&mut self, object: &Value, what: &str, known: &[&str]) {
        for (name, entry) in
            object.entries().into_iter().flatten().filter(|(name, _)| !known.contains(&&***name))
        {
            let finding = Finding::new(
                Rule::MisplacedKey,
                &entry.key_span,
                format!("{what} has no field {}", quote(name)),
            );
            self.report(match closest(name, known.iter().copied()) {
                Some(close) if object.has(close) => {
                    finding.with_help(format!("merge it into `{close}`"))
                }
                Some(close) => {
                    finding.with_help(format!("write `{close}`")).with_replacement(name, close)
                }
                None => finding.with_help("remove it"),
            });
        }
    }
}

pub(crate) fn effect_choices(spelling: Spelling) -> String {
    let [first, second, third] = Effect::ALL.map(|effect| effect.spelled(spelling));
    format!("the effect is `{first}`, `{second}` or `{third}`")
}
