//! Lists of taints, in each of the ways that formats write them.

use super::Decoder;
use crate::base::fields::{Dialect, effect_choices};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, RuledOut};
use crate::base::model::{
    Effect, Giver, Pool, Shape, Taint, TaintParts, TaintSyntax, UnsureTaint, ValueRule,
};
use crate::base::source::limits::TAINTS_OF_A_POOL;
use crate::base::source::{GAP, Gap, Located, Span, Value};

/// One of a taint's three parts, before it is checked.
enum Part {
    Absent,
    /// Unknown, or of the wrong type. It has been reported.
    Hidden(Gap),
    Text(String, Span),
}

impl Part {
    fn into_text(self) -> Option<String> {
        match self {
            Self::Absent => Some(String::new()),
            Self::Hidden(_) => None,
            Self::Text(text, _) => Some(text),
        }
    }

    fn place(&self) -> Option<Span> {
        match self {
            Self::Text(_, span) => Some(span.clone()),
            _ => None,
        }
    }

    fn gap(&self) -> Option<&Gap> {
        match self {
            Self::Hidden(gap) => Some(gap),
            _ => None,
        }
    }
}

impl Decoder {
    pub fn taints(&mut self, pool: &mut Pool, list: &Value, syntax: TaintSyntax) {
        if let Some(gap) = self.needed(list) {
            for item in list.known_part().into_iter().flat_map(Value::items) {
                self.taint(pool, item, syntax);
            }
            return pool.taints.add_unsure(Giver::Config, UnsureTaint::hidden(&gap));
        }
        // In Terraform's JSON syntax, a lone block need not be in a list.
        let is_in_json = list.span.source().is_some_and(|source| source.has_suffix(".json"));
        if self.reader.dialect == Dialect::Terraform && is_in_json && list.has("key") {
            return self.taint(pool, list, syntax);
        }
        match self.reader.list(list, "the taints").or_gap() {
            Ok(items) => {
                items.into_iter().flatten().for_each(|item| self.taint(pool, item, syntax))
            }
            Err(_) if list.is_empty() => {}
            Err(_) => pool.taints.add_unsure(Giver::Config, UnsureTaint::malformed(&list.span)),
        }
    }

    pub fn taint(&mut self, pool: &mut Pool, item: &Value, syntax: TaintSyntax) {
        if !self.spend(1) {
            return;
        }
        if let Some(gap) = self.needed(item) {
            let partly = item.known_part().and_then(|part| Some((part.as_str()?, &part.span)));
            // Only with both separators in sight is it sure which part a gap is in.
            return match partly.filter(|(text, _)| text.contains('=') && text.contains(':')) {
                Some((text, span)) => {
                    self.assemble(pool, string_parts(text, span, Some(&gap)), span, syntax)
                }
                None => pool.taints.add_unsure(Giver::Config, UnsureTaint::hidden(&gap)),
            };
        }
        match self.parts(item, syntax) {
            Some(parts) => self.assemble(pool, parts, &item.span, syntax),
            None => pool.taints.add_unsure(Giver::Config, UnsureTaint::malformed(&item.span)),
        }
    }

    /// An entry of a map from keys to `value:Effect`, `:Effect` or `Effect`.
    pub fn keyed_taint(
        &mut self,
        pool: &mut Pool,
        (key, key_place): (&str, &Span),
        setting: &Value,
        syntax: TaintSyntax,
    ) {
        let key = Part::Text(key.to_owned(), key_place.clone());
        let [value, effect] = match self.part(Some(setting), "`value:Effect`") {
            Part::Text(text, span) => {
                let (value, effect) = text.rsplit_once(':').unwrap_or(("", &text));
                [(value, 0), (effect, text.len() - effect.len())].map(|(part, at)| {
                    Part::Text(part.to_owned(), span.within(&text, at..at + part.len()))
                })
            }
            Part::Hidden(gap) => [Part::Hidden(gap.clone()), Part::Hidden(gap)],
            Part::Absent => [Part::Absent, Part::Absent],
        };
        self.assemble(pool, [key, value, effect], &setting.span, syntax);
    }

    /// A taint in the wrong shape is reported, and still taken apart if it can be.
    fn parts(&mut self, item: &Value, syntax: TaintSyntax) -> Option<[Part; 3]> {
        if let Some(text) = item.as_str() {
            if syntax.shape == Shape::Objects {
                let help = format!("write it with the fields {}", syntax.fields.join(", "));
                self.reader.wrong_type(item, "a taint", "a map", &help);
            }
            return Some(string_parts(text, &item.span, None));
        }
        if !item.is_map() {
            self.reader.wrong_type(
                item,
                "a taint",
                "a map or a string",
                "remove the entry, or fill it in",
            );
            return None;
        }
        if syntax.shape == Shape::Strings {
            let help = "write \"key=value:Effect\", with no space after the `:`";
            self.reader.wrong_type(item, "a taint", "a string", help);
            if !item.has("key") {
                return None;
            }
        }
        if self.reader.dialect != Dialect::Terraform {
            let [key, value, effect] = syntax.fields;
            self.reader.only_fields(
                item,
                "a taint",
                &[key, value, effect, "timeAdded", "propagation"],
            );
        }
        Some(syntax.fields.map(|field| self.part(item.get(field), field)))
    }

    fn part(&mut self, value: Option<&Value>, name: &str) -> Part {
        let Some(value) = value else { return Part::Absent };
        self.needed(value);
        match self.reader.text(value, &format!("a taint's {name}")).or_gap() {
            Ok(Some(text)) => Part::Text(text, value.span.clone()),
            Ok(None) => Part::Absent,
            Err(gap) => Part::Hidden(gap),
        }
    }

    /// Checks the parts, and gives the pool the taint that they make.
    fn assemble(
        &mut self,
        pool: &mut Pool,
        [key, value, effect]: [Part; 3],
        span: &Span,
        syntax: TaintSyntax,
    ) {
        let key_is_valid = match &key {
            Part::Text(key, place)
                if matches!(value, Part::Absent) && has_a_colon_for_its_equals_sign(key, span) =>
            {
                let meant = key.replace(':', "=");
                let finding = Finding::new(
                    Rule::InvalidKey,
                    place,
                    format!("the taint key {} holds the character `:`", quote(key)),
                );
                let help = format!("put `=` between the key and the value: {}", quote(&meant));
                self.reader.report(finding.with_help(help).with_replacement(key, &meant));
                false
            }
            Part::Text(key, span) => self.reader.check_key(key, span, "taint"),
            Part::Absent => {
                self.reader.refuse(Rule::InvalidKey, span, "the taint has no key", "add one")
            }
            Part::Hidden(_) => true,
        };
        let value_is_valid = self.check_taint_value(&value, span, syntax);
        let parsed_effect = match &effect {
            Part::Text(effect, span) => self.effect(effect, span, syntax),
            Part::Absent => {
                self.reader.refuse(
                    Rule::InvalidEffect,
                    span,
                    "the taint has no effect",
                    &effect_choices(syntax.spelling),
                );
                None
            }
            Part::Hidden(_) => None,
        };
        let is_valid =
            key_is_valid && value_is_valid && (parsed_effect.is_some() || effect.gap().is_some());
        let gap = key.gap().or(value.gap()).or(effect.gap()).cloned();
        let is_sensitive = [&key, &value]
            .into_iter()
            .any(|part| matches!(part, Part::Text(_, span) if span.is_sensitive()));
        let span = if is_sensitive { span.clone().into_sensitive() } else { span.clone() };

        let places = [&key, &value, &effect].map(Part::place);
        let (key, value) = (key.into_text(), value.into_text());
        if let (Some(key), Some(value), Some(effect)) = (&key, &value, parsed_effect)
            && let Ok(taint) = Taint::new(key, value, effect)
        {
            pool.taints.note_places(&taint, &span, places);
            return self.add_taint(pool, Located { value: taint, span });
        }
        let effect = parsed_effect.map(|effect| effect.to_string()).or_else(|| effect.into_text());
        let invalid = (!is_valid).then_some(span);
        pool.taints.add_unsure(Giver::Config, UnsureTaint { key, value, effect, gap, invalid });
    }

    /// For taints that may or may not reach the pool's nodes, as `gap` decides.
    pub fn doubt_taints(&mut self, pool: &mut Pool, taints: &[Located<Taint>], gap: &Gap) {
        if !taints.is_empty() {
            self.needed(&gap.clone().into());
        }
        for taint in taints {
            let unsure = UnsureTaint { gap: Some(gap.clone()), ..UnsureTaint::like(&taint.value) };
            pool.taints.add_unsure(Giver::Config, unsure);
        }
    }

    /// For taints that are written, and that the pool's nodes do not have.
    pub fn rule_out_taints(&mut self, taints: &[Located<Taint>], reason: &str) {
        self.reader.ruled_out.extend(taints.iter().map(|taint| RuledOut::new(&taint.span, reason)));
    }

    /// The search for a duplicate costs more as the list grows.
    pub fn add_taint(&mut self, pool: &mut Pool, taint: Located<Taint>) {
        if !self.spend(pool.taints.len() / 100) {
            return;
        }
        if pool.taints.len() >= TAINTS_OF_A_POOL {
            let message =
                format!("{} has more than the limit of {TAINTS_OF_A_POOL} taints", pool.title());
            return self.reader.report(Finding::new(Rule::Limit, &pool.span, message));
        }
        let Some(first) =
            pool.taints.written().find(|first| first.value.collides_with(&taint.value))
        else {
            return pool.taints.add(Giver::Config, taint);
        };
        let (key, effect) = (taint.value.key(), taint.value.effect());
        let message =
            format!("{} has the key {} with the effect {effect} twice", pool.title(), quote(key));
        let finding = Finding::new(Rule::DuplicateTaint, &taint.span, message)
            .with_related(&first.span, "the first one");
        self.reader.report(
            finding.with_help("keep one: a different value does not make it a different taint"),
        );
        pool.taints.add_unsure(
            Giver::Config,
            UnsureTaint { invalid: Some(taint.span), ..UnsureTaint::like(&taint.value) },
        );
    }

    fn check_taint_value(&mut self, value: &Part, taint: &Span, syntax: TaintSyntax) -> bool {
        match (value, syntax.value) {
            (Part::Absent, ValueRule::Required) => {
                let help = if syntax.shape == Shape::Strings {
                    "write key=:Effect"
                } else {
                    "give it the value \"\""
                };
                self.reader.refuse(
                    Rule::InvalidValue,
                    taint,
                    "this format needs a taint's value, even an empty one",
                    help,
                )
            }
            (Part::Text(text, span), ValueRule::NotEmpty) if text.is_empty() => self.reader.refuse(
                Rule::InvalidValue,
                span,
                "this format refuses an empty value",
                "leave the value out",
            ),
            (Part::Text(text, span), _) => self.reader.check_value(text, span, "taint"),
            _ => true,
        }
    }

    fn effect(&mut self, text: &str, span: &Span, syntax: TaintSyntax) -> Option<Effect> {
        match Effect::parse(text) {
            Some((effect, _)) if syntax.either_spelling => Some(effect),
            _ => self.reader.effect(text, span, syntax.spelling),
        }
    }
}

/// `gap` is what hides the pieces of `text` that are not known.
fn string_parts(text: &str, span: &Span, gap: Option<&Gap>) -> [Part; 3] {
    let parts = TaintParts::split(text);
    let effect_at = text.len() - parts.effect.map_or(0, str::len);
    [(Some(parts.key), 0), (parts.value, parts.key.len() + 1), (parts.effect, effect_at)].map(
        |(part, offset)| match (part, gap) {
            (None, _) => Part::Absent,
            (Some(part), Some(gap)) if part.contains(GAP) => Part::Hidden(gap.clone()),
            (Some(part), _) => {
                Part::Text(part.to_owned(), span.within(text, offset..offset + part.len()))
            }
        },
    )
}

/// As in `key:value:Effect`.
fn has_a_colon_for_its_equals_sign(key: &str, taint: &Span) -> bool {
    let is_a_pair = key
        .split_once(':')
        .is_some_and(|(key, value)| Taint::new(key, value, Effect::NoSchedule).is_ok());
    is_a_pair && taint.text().is_some_and(|text| text.contains(&format!("{key}:")))
}
