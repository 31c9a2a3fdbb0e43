//! Lists of taints, in each of the ways that formats write them.

use super::Decoder;
use crate::findings::wording::quote;
use crate::findings::{Finding, Rule};
use crate::model::{Effect, Pool, Spelling, Taint, TaintParts, UnsettledTaint};
use crate::source::limits::TAINTS_OF_A_POOL;
use crate::source::{GAP, Located, Span, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) struct TaintSyntax {
    pub shape: Shape,
    pub spelling: Spelling,
    pub either_spelling: bool,
    pub value: ValueRule,
    /// The names of the key, value and effect fields.
    pub fields: [&'static str; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Objects,
    Strings,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueRule {
    Optional,
    /// It must be written, if only as `""`.
    Required,
    /// It may be left out, but not be `""`.
    NotEmpty,
}

impl TaintSyntax {
    pub const KUBE: Self = Self {
        shape: Shape::Objects,
        spelling: Spelling::Kube,
        either_spelling: false,
        value: ValueRule::Optional,
        fields: ["key", "value", "effect"],
    };
    pub const UPPER: Self = Self { spelling: Spelling::Upper, ..Self::KUBE };
    pub const STRINGS: Self = Self { shape: Shape::Strings, ..Self::KUBE };
    pub const TYPED: Self = Self { either_spelling: true, ..Self::STRINGS };
}

/// One of a taint's three parts, before it is checked.
enum Part {
    Absent,
    /// Unknown, or of the wrong type. It has been reported.
    Hidden,
    Text(String, Span),
}

impl Part {
    fn into_text(self) -> Option<String> {
        match self {
            Self::Absent => Some(String::new()),
            Self::Hidden => None,
            Self::Text(text, _) => Some(text),
        }
    }
}

impl Decoder {
    pub fn taints(&mut self, pool: &mut Pool, list: &Value, syntax: TaintSyntax) {
        if self.lacks(pool, list) {
            list.known_part().into_iter().flat_map(Value::items).for_each(|item| self.taint(pool, item, syntax));
            return pool.unsettled_taints.push(UnsettledTaint::default());
        }
        // In Terraform's JSON syntax, a lone block need not be in a list.
        if self.terraform && list.has("key") && list.span.source().is_some_and(|source| source.has_suffix(".json")) {
            return self.taint(pool, list, syntax);
        }
        if !list.is_list() && !list.is_empty() {
            pool.unsettled_taints.push(UnsettledTaint { invalid: true, ..UnsettledTaint::default() });
        }
        for item in self.list(list, "the taints") {
            self.taint(pool, item, syntax);
        }
    }

    pub fn taint(&mut self, pool: &mut Pool, item: &Value, syntax: TaintSyntax) {
        if !self.spend(1) {
            return;
        }
        if self.lacks(pool, item) {
            let partly = item.known_part().and_then(|part| Some((part.as_str()?, &part.span)));
            // Only with both separators in sight is it sure which part a gap is in.
            return match partly.filter(|(text, _)| text.contains('=') && text.contains(':')) {
                Some((text, span)) => self.settle(pool, string_parts(text, span), span, syntax),
                None => pool.unsettled_taints.push(UnsettledTaint::default()),
            };
        }
        let parts = match item.as_str() {
            Some(text) => {
                if syntax.shape == Shape::Objects {
                    let help = format!("write it with the fields {}", syntax.fields.join(", "));
                    self.wrong_type(item, "a taint", "a map", &help);
                }
                string_parts(text, &item.span)
            }
            None if item.is_map() => {
                if syntax.shape == Shape::Strings {
                    self.wrong_type(
                        item,
                        "a taint",
                        "a string",
                        "write \"key=value:Effect\", with no space after the `:`",
                    );
                    if !item.has("key") {
                        return pool.unsettled_taints.push(UnsettledTaint { invalid: true, ..Default::default() });
                    }
                }
                self.object_parts(pool, item, syntax)
            }
            None => return self.wrong_type(item, "a taint", "a map or a string", "remove the entry, or fill it in"),
        };
        self.settle(pool, parts, &item.span, syntax);
    }

    /// An entry of a map from keys to `value:Effect`, `:Effect` or `Effect`.
    pub fn keyed_taint(&mut self, pool: &mut Pool, key: &str, setting: &Value, syntax: TaintSyntax) {
        let key = Part::Text(key.to_owned(), setting.span.clone());
        let text = if self.lacks(pool, setting) { None } else { self.text(setting, "a taint's `value:Effect`") };
        let [value, effect] = text.map_or([Part::Hidden, Part::Hidden], |text| {
            let (value, effect) = text.rsplit_once(':').unwrap_or(("", &text));
            [value, effect].map(|part| Part::Text(part.to_owned(), setting.span.clone()))
        });
        self.settle(pool, [key, value, effect], &setting.span, syntax);
    }

    fn object_parts(&mut self, pool: &mut Pool, object: &Value, syntax: TaintSyntax) -> [Part; 3] {
        if !self.terraform {
            let [key, value, effect] = syntax.fields;
            self.only_fields(object, "a taint", &[key, value, effect, "timeAdded", "propagation"]);
        }
        syntax.fields.map(|field| match object.get(field) {
            None => Part::Absent,
            Some(value) if self.lacks(pool, value) => Part::Hidden,
            Some(value) => {
                let text = self.text(value, &format!("a taint's {field}"));
                text.map_or(Part::Hidden, |text| Part::Text(text, value.span.clone()))
            }
        })
    }

    fn settle(&mut self, pool: &mut Pool, [key, value, effect]: [Part; 3], span: &Span, syntax: TaintSyntax) {
        let key_is_valid = match &key {
            Part::Text(key, span) => self.check_key(key, span, "taint"),
            Part::Absent => self.refuse(Rule::InvalidKey, span, "the taint has no key", "add one"),
            Part::Hidden => true,
        };
        let value_is_valid = self.check_taint_value(&value, span, syntax);
        let parsed_effect = match &effect {
            Part::Text(effect, span) => self.effect(effect, span, syntax),
            Part::Absent => {
                self.refuse(Rule::InvalidEffect, span, "the taint has no effect", &effect_choices(syntax.spelling));
                None
            }
            Part::Hidden => None,
        };
        let invalid = !key_is_valid || !value_is_valid || (parsed_effect.is_none() && !matches!(effect, Part::Hidden));
        let sensitive =
            [&key, &value].into_iter().any(|part| matches!(part, Part::Text(_, span) if span.is_sensitive()));
        let (key, value) = (key.into_text(), value.into_text());
        if let (Some(key), Some(value), Some(effect)) = (&key, &value, parsed_effect)
            && let Ok(taint) = Taint::new(key, value, effect)
        {
            let span = if sensitive { span.clone().into_sensitive() } else { span.clone() };
            return self.add_taint(pool, Located { value: taint, span });
        }
        let effect = parsed_effect.map(|effect| effect.to_string()).or_else(|| effect.into_text());
        pool.unsettled_taints.push(UnsettledTaint { key, value, effect, invalid, implied: false });
    }

    /// The search for a duplicate costs more as the list grows.
    pub fn add_taint(&mut self, pool: &mut Pool, taint: Located<Taint>) {
        if !self.spend(pool.taints.len() / 100) {
            return;
        }
        if pool.taints.len() == TAINTS_OF_A_POOL {
            let message = format!("{} has more than the limit of {TAINTS_OF_A_POOL} taints", pool.title());
            return self.report(Finding::new(Rule::Limit, &pool.span, message));
        }
        let Some(first) = pool.taints.iter().find(|first| first.value.collides_with(&taint.value)) else {
            return pool.taints.push(taint);
        };
        let (key, value, effect) = (taint.value.key(), taint.value.value(), taint.value.effect().to_string());
        let message = format!("{} has the key {} with the effect {effect} twice", pool.title(), quote(key));
        let finding =
            Finding::new(Rule::DuplicateTaint, &taint.span, message).with_related(&first.span, "the first one");
        self.report(finding.with_help("keep one: a different value does not make it a different taint"));
        let (key, value, effect) = (Some(key.to_owned()), Some(value.to_owned()), Some(effect));
        pool.unsettled_taints.push(UnsettledTaint { key, value, effect, invalid: true, implied: false });
    }

    fn check_taint_value(&mut self, value: &Part, taint: &Span, syntax: TaintSyntax) -> bool {
        match (value, syntax.value) {
            (Part::Absent, ValueRule::Required) => {
                let help = if syntax.shape == Shape::Strings { "write key=:Effect" } else { "give it the value \"\"" };
                self.refuse(Rule::InvalidValue, taint, "this format needs a taint's value, even an empty one", help)
            }
            (Part::Text(text, span), ValueRule::NotEmpty) if text.is_empty() => {
                self.refuse(Rule::InvalidValue, span, "this format refuses an empty value", "leave the value out")
            }
            (Part::Text(text, span), _) => self.check_value(text, span, "taint"),
            _ => true,
        }
    }

    /// Another format's spelling is reported, and still understood.
    pub fn effect(&mut self, text: &str, span: &Span, syntax: TaintSyntax) -> Option<Effect> {
        let Some((effect, spelling)) = Effect::parse(text) else {
            let help = match Effect::suggest(text) {
                Some(effect) => format!("write `{}`", effect.spelled(syntax.spelling)),
                None => effect_choices(syntax.spelling),
            };
            self.refuse(Rule::InvalidEffect, span, &format!("{} is not an effect", quote(text)), &help);
            return None;
        };
        if spelling != syntax.spelling && !syntax.either_spelling {
            let owner = if spelling == Spelling::Kube { "Kubernetes" } else { "the GKE and EKS APIs" };
            let message = format!("`{text}` is the spelling of {owner}, and is refused here");
            self.refuse(Rule::EffectSpelling, span, &message, &format!("write `{}`", effect.spelled(syntax.spelling)));
        }
        Some(effect)
    }
}

fn effect_choices(spelling: Spelling) -> String {
    let [first, second, third] = Effect::ALL.map(|effect| effect.spelled(spelling));
    format!("the effect is `{first}`, `{second}` or `{third}`")
}

fn string_parts(text: &str, span: &Span) -> [Part; 3] {
    let parts = TaintParts::split(text);
    let effect_at = text.len() - parts.effect.map_or(0, str::len);
    [(Some(parts.key), 0), (parts.value, parts.key.len() + 1), (parts.effect, effect_at)].map(|(part, offset)| {
        match part {
            None => Part::Absent,
            Some(part) if part.contains(GAP) => Part::Hidden,
            Some(part) => Part::Text(part.to_owned(), span.within(text, offset..offset + part.len())),
        }
    })
}
