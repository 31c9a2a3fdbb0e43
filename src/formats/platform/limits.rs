//! What a provider refuses though Kubernetes would not.

use super::facts::{Facts, NameRule, facts};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Naming, Pool, Provider, Taint, TaintPart, Trait, WrittenLabel};
use crate::base::source::Span;
use crate::base::source::limits::POOLS;

#[derive(Clone, Debug)]
pub(crate) struct Breach {
    pub subject: Subject,
    pub span: Span,
    /// The part of that which is at fault.
    part: Option<Span>,
    pub message: String,
    pub help: String,
    /// Users report the refusal, but the provider does not state it.
    pub reported: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Name,
    Taint(Taint),
    Label(String),
}

impl Breach {
    pub fn new(subject: Subject, span: &Span, message: String, help: impl Into<String>) -> Self {
        Self {
            subject,
            span: span.clone(),
            part: None,
            message,
            help: help.into(),
            reported: false,
        }
    }

    pub fn of_label(label: WrittenLabel, message: String, help: &str) -> Self {
        Self::new(Subject::Label(label.key.to_owned()), label.span, message, help)
    }

    fn reported(self, reported: bool) -> Self {
        Self { reported, ..self }
    }
}

impl From<Breach> for Finding {
    fn from(breach: Breach) -> Self {
        let severity = if breach.reported { Severity::Warning } else { Severity::Error };
        Self::new(Rule::ProviderLimit, &breach.span, breach.message)
            .pointing_at(breach.part.unwrap_or(breach.span))
            .with_help(breach.help)
            .with_severity(severity)
    }
}

pub(crate) fn breaches(pool: &Pool, provider: Provider) -> Vec<Breach> {
    let facts = facts(provider);
    let mut found = Vec::new();
    if !pool.is(Trait::SelfManaged) && pool.nodes.is_empty() {
        found.extend(facts.name.as_ref().and_then(|rule| name_breach(pool, provider, rule)));
        taint_breaches(pool, facts, &mut found);
        label_breaches(pool, facts, &mut found);
    }
    found
}

fn longest_name(pool: &Pool, rule: &NameRule) -> usize {
    let suffix = if let Naming::Prefix { suffix } = pool.naming { suffix } else { 0 };
    rule.windows_length
        .filter(|_| pool.is(Trait::Windows))
        .unwrap_or(rule.length)
        .saturating_sub(suffix)
}

pub(crate) fn longest_name_on(provider: Provider, pool: &Pool) -> usize {
    facts(provider).name.as_ref().map_or(usize::MAX, |rule| longest_name(pool, rule))
}

fn name_breach(pool: &Pool, provider: Provider, rule: &NameRule) -> Option<Breach> {
    let longest = longest_name(pool, rule);
    if !matches!(pool.naming, Naming::Exact | Naming::Prefix { .. })
        || (rule.pattern.matches(&pool.name) && pool.name.len() <= longest)
    {
        return None;
    }
    let (title, name) = (&facts(provider).title, quote(&pool.name));
    let message =
        format!("{title} refuses the name {name}: a name has at most {longest} {}", rule.rule);
    let help = format!("name it {}", quote(suggest_name(pool, provider)));
    Some(Breach::new(Subject::Name, &pool.name_span, message, help).reported(rule.reported))
}

/// A name close to the pool's that the provider takes.
fn suggest_name(pool: &Pool, provider: Provider) -> String {
    suggest_names(pool, provider).next().unwrap_or_default()
}

/// Ever more of them, the closest first.
pub(crate) fn suggest_names(pool: &Pool, provider: Provider) -> impl Iterator<Item = String> {
    let rule = facts(provider).name.as_ref().or(facts(Provider::K8s).name.as_ref());
    let longest = rule.map_or(usize::MAX, |rule| longest_name(pool, rule));
    let lower = pool.name.to_ascii_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stems =
        [words.join("-"), words.concat(), format!("p{}", words.concat()), "pool".to_owned()];
    let fitted = move |ending: String| {
        let room = longest.saturating_sub(ending.len());
        let mut names =
            stems.iter().map(|stem| format!("{}{ending}", &stem[..stem.len().min(room)]));
        names.find(|name| {
            name.len() <= longest && rule.is_none_or(|rule| rule.pattern.matches(name))
        })
    };
    // Names that start alike mostly differ in their last word.
    let last_word =
        words.last().filter(|_| words.concat().len() > longest).map(|word| (*word).to_owned());
    let numbers = (2..=POOLS + 1).map(|number| number.to_string());
    [String::new()].into_iter().chain(last_word).chain(numbers).filter_map(fitted)
}

fn taint_breaches(pool: &Pool, facts: &Facts, found: &mut Vec<Breach>) {
    let title = &facts.title;
    let written: Vec<_> = pool.taints.written().collect();
    for (index, taint) in written.iter().enumerate() {
        let key = taint.value.key();
        let breach = |message, help: &str| {
            Breach::new(Subject::Taint(taint.value.clone()), &taint.span, message, help)
        };
        if let Some(most) = facts.max_taints.filter(|&most| index >= most) {
            let message = format!(
                "{title} takes at most {most} taints, and {} has {}",
                pool.title(),
                written.len()
            );
            let first_extra = &written[most].span;
            found.push(Breach {
                span: first_extra.clone(),
                ..breach(message, "remove some taints, or split the pool")
            });
        }
        let of_key = |message, help: &str| Breach {
            part: Some(pool.taints.place_of(taint, TaintPart::Key)),
            ..breach(message, help)
        };
        found.extend(long_key(pool, facts, key, of_key));
        if let Some(refused) = facts.refused_taints.iter().find(|refused| refused.covers(key)) {
            let message = format!("{title} reserves the taint key {}", quote(key));
            found.push(
                of_key(message, "remove the taint, or use a key of your own")
                    .reported(refused.reported),
            );
        }
        let restricted = pool.is(Trait::System) && taint.value.effect().is_hard();
        if let Some(allowed) =
            facts.system_pool_taint.as_ref().filter(|&allowed| restricted && allowed != key)
        {
            let message =
                format!("{title} refuses the taint {} on a system pool", quote(&taint.value));
            let help = format!(
                "system pools take only {allowed} or the effect PreferNoSchedule; use a User pool"
            );
            found.push(breach(message, &help).reported(true));
        }
    }
}

fn label_breaches(pool: &Pool, facts: &Facts, found: &mut Vec<Breach>) {
    let title = &facts.title;
    for WrittenLabel { key, value, span } in pool.labels.written() {
        let breach =
            |message, help: &str| Breach::new(Subject::Label(key.to_owned()), span, message, help);
        if facts.label_needs_value && value.is_empty() {
            let message =
                format!("{title} refuses the label {}, because its value is empty", quote(key));
            found.push(breach(message, "give it a value, such as \"true\""));
        }
        found.extend(long_key(pool, facts, key, breach));
        if let Some(refused) = facts.refused_labels.iter().find(|refused| refused.covers(key)) {
            let message = format!("{title} reserves the label {}", quote(key));
            found.push(
                breach(message, "remove the label, or use a prefix of your own")
                    .reported(refused.reported),
            );
        }
    }
}

fn long_key(
    pool: &Pool,
    facts: &Facts,
    key: &str,
    breach: impl Fn(String, &'static str) -> Breach,
) -> Option<Breach> {
    let longest = facts.max_key_length.filter(|&longest| key.len() > longest)?;
    let message = format!(
        "{} takes keys of at most {longest} characters, and {} has {}",
        facts.title,
        quote(key),
        key.len()
    );
    Some(
        breach(message, "shorten the key; its prefix counts too")
            .reported(pool.is(Trait::CloudFormation)),
    )
}
