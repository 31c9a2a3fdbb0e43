//! What still names the old platform once the edits are made, and what the new nodes must be given.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::edits::Stuck;
use super::plan::Plan;
use super::settings::letters_of;
use super::sites::Site;
use crate::base::findings::wording::{count, quote, quoted_list};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Test;
use crate::base::model::syntax::matches_any;
use crate::base::source::{Origin, Span, Value};
use crate::formats::platform::{self, Machine, Meaning};
use crate::jobs::check::Case;

const MOST_PLACES: usize = 3;

impl Plan {
    /// In annotations, in code, and in settings that no pod is known to have.
    pub fn leftovers(&self, case: &Case, objects: &[Value], stuck: &[Stuck]) -> Vec<Finding> {
        let mut places: IndexMap<String, IndexMap<_, Span>> = IndexMap::new();
        let mut note = |key: &str, text: &str, span: &Span| {
            if span.is_sensitive() || span.source().is_none_or(|own| own.origin == Origin::Builtin)
            {
                return;
            }
            let class = self.is_an_old_class(key, text).then_some(text);
            for word in words(text).filter(|word| self.names_the_old_platform(word)).chain(class) {
                let place = place_of(word, span);
                let (file, line) = (place.sort_key().0.to_owned(), place.line());
                places.entry(word.to_owned()).or_default().entry((file, line)).or_insert(place);
            }
        };
        let values = case.own_releases().flat_map(|release| &release.values);
        values.chain(objects).for_each(|value| visit("", value, &mut note));

        let is_named = |each: &Stuck| {
            places.contains_key(&each.key)
                || places.values().flatten().any(|(_, own)| each.place.contains(own))
        };
        let untranslated = |each: &Stuck| {
            let message = format!("this test of {} is left as it is", quote(&each.key));
            Finding::new(Rule::LeftByHand, &each.place, message).with_help(&each.remedy)
        };
        let mut findings =
            Vec::from_iter(stuck.iter().filter(|each| !is_named(each)).map(untranslated));
        for (word, places) in places {
            let is_stuck = |each: &&Stuck| {
                each.key == word || places.values().any(|own| each.place.contains(own))
            };
            let help = stuck.iter().find(is_stuck).map(|each| each.remedy.clone());
            let message =
                format!("{} still stands in {}", quote(&word), count(places.len(), "place"));
            let mut finding = Finding::new(Rule::LeftByHand, &places[0], message).with_help(
                help.or_else(|| self.counterpart_of(&word)).unwrap_or_else(|| {
                    format!("write what {} has in its place, or take it out", self.route.title())
                }),
            );
            for place in places.values().take(MOST_PLACES).skip(1) {
                finding = finding.with_related(place, "and here");
            }
            findings.push(finding);
        }
        findings
    }

    /// Such a name, as `standard`, means something only under its key.
    fn is_an_old_class(&self, key: &str, name: &str) -> bool {
        let key = letters_of(key);
        let key = key.trim_end_matches("name");
        self.route.left().any(|facts| {
            let is_for_ingress = key.ends_with("ingressclass") || key == "class";
            (key.ends_with("storageclass") && matches_any(&facts.storage_classes, name))
                || (is_for_ingress && matches_any(&facts.ingress_classes, name))
        })
    }

    fn names_the_old_platform(&self, word: &str) -> bool {
        if self.route.left().any(|facts| matches_any(&facts.own_words, word)) {
            return true;
        }
        if word.contains('/') {
            return !word.starts_with('.') && self.route.is_old(word);
        }
        let was_a_machine = self.pool_on(word).is_some();
        let is_foreign = || {
            word.contains(['.', '-', '_'])
                && Machine::named(word).is_some_and(|machine| self.route.leaves(machine.cloud))
        };
        let is_in_use =
            self.ladders.iter().flat_map(|ladder| &ladder.rung().types).any(|own| own == word);
        let is_a_zone = || {
            // Only these two have names that no ordinary word has.
            word.matches('-').count() >= 2
                && word.ends_with(|c: char| c.is_ascii_lowercase())
                && platform::cloud_of_zone(word).is_some_and(|cloud| self.route.leaves(cloud))
        };
        !is_in_use && (was_a_machine || is_foreign() || is_a_zone())
    }

    fn counterpart_of(&self, machine: &str) -> Option<String> {
        let pool = self.pool_on(machine)?;
        Some(format!("its pools now have {}", quoted_list(&self.rung(pool).types)))
    }

    /// No writer holds zones.
    pub fn zones_to_provide(&self, sites: &[Site]) -> Option<Finding> {
        let mut zones = BTreeSet::new();
        for site in sites.iter().filter(|site| matches!(self.meaning(&site.key), Meaning::Zone)) {
            if let Some(Test::In(values)) = site.test() {
                zones.extend(values.into_iter().filter(|zone| self.new_zone(zone) == Some(zone)));
            }
        }
        let message =
            format!("pods select {}, and the new file names no zone", quoted_list(&zones));
        let help = "give their pools nodes there; the table takes that for done";
        let finding = Finding::unplaced(Rule::LeftByHand, message).with_help(help);
        (!zones.is_empty()).then_some(Finding { is_verdict: true, ..finding })
    }
}

/// `holder` is the key that the value stands under. A null only takes a key away.
fn visit(holder: &str, value: &Value, note: &mut impl FnMut(&str, &str, &Span)) {
    if let Some(text) = value.as_str() {
        note(holder, text, &value.span);
    }
    value.items().iter().for_each(|item| visit(holder, item, note));
    for (key, entry) in
        value.entries().into_iter().flatten().filter(|(_, own)| !own.value.is_null())
    {
        note("", key, &entry.key_span);
        if &**key != "apiVersion" {
            visit(key, &entry.value, note);
        }
    }
}

/// Less comments, and the addresses of images and pages, whose hosts look like a key's prefix.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let all = code
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && !"./_-".contains(c)));
    all.filter(|word| word.matches('/').count() < 2 && !word.contains(".ecr."))
        .map(|word| word.trim_end_matches('.'))
}

/// Its first place outside a comment.
fn place_of(word: &str, span: &Span) -> Span {
    let (Some(text), Some(range), Some(source)) = (span.text(), span.range(), span.source()) else {
        return span.clone();
    };
    let is_code = |at: &usize| !source.line_at(*at).2.trim_start().starts_with('#');
    let start = text.match_indices(word).map(|(at, _)| range.start + at).find(is_code);
    start.map_or_else(|| span.clone(), |start| Span::new(source, start..start + word.len()))
}
