//! Completion of effects, and of the cluster's taints and labels. The text is half typed, so its
//! lines tell where the cursor is, and no parser does.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::project::Project;
use super::protocol::{At, Position, Stretch, path_of};
use crate::base::findings::Rule;
use crate::base::findings::wording::{list, squash};
use crate::base::model::{Effect, Pool, Spelling, Taint, Toleration};
use crate::intake::inventory::Inputs;
use crate::languages::write;

/// The innermost setting of ours around the cursor.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Taints,
    Tolerations,
    Selector,
    Expressions,
}

struct Cursor<'a> {
    /// All text before the word that is being typed.
    before: &'a str,
    /// The rest of its line, before that word.
    lead: &'a str,
    after: &'a str,
}

/// Labels, each with the text to put in and the pools that it is from.
type Offers<'a> = BTreeMap<String, (String, Vec<&'a str>)>;

pub(super) fn at(project: &Project, request: &At) -> Option<Vec<Json>> {
    let (path, text) =
        (path_of(&request.text_document.uri)?, project.text_of(&request.text_document.uri)?);
    let offset = request.position.offset_in(text);
    let is_in_a_word = |c: char| c.is_ascii_alphanumeric() || "_./-".contains(c);
    let before = text[..offset].trim_end_matches(is_in_a_word);
    let cursor = Cursor {
        before,
        lead: before.rsplit('\n').next()?,
        after: text[offset..].trim_start_matches(is_in_a_word),
    };
    let within = cursor.within()?;
    let pools: Vec<&Pool> = project.clusters_of(&path).flat_map(|checked| &checked.pools).collect();
    let mut offers = Offers::new();
    if cursor.field() == Some("effect") || (within == Within::Taints && cursor.ends_a_typed_taint())
    {
        let spelling =
            if within == Within::Taints { cursor.spelling(&path) } else { Spelling::Kube };
        offers.extend(
            Effect::ALL
                .map(|effect| effect.spelled(spelling).to_owned())
                .map(|name| (name.clone(), (name, Vec::new()))),
        );
    } else {
        for pool in pools {
            let own = if within == Within::Tolerations {
                cursor.of_taints(pool)
            } else if within == Within::Taints {
                Vec::new()
            } else {
                cursor.of_labels(pool, within)
            };
            own.into_iter().for_each(|(label, text)| {
                offers.entry(label).or_insert((text, Vec::new())).1.push(pool.name())
            });
        }
    }
    let start =
        Position { line: request.position.line, character: cursor.lead.encode_utf16().count() };
    let range = Stretch { start, end: request.position.max(start) };
    let item = |(label, (text, pools)): (String, (String, Vec<&str>))| json!({"label": label, "kind": 12, "detail": list(pools), "textEdit": {"range": range, "newText": text}});
    Some(offers.into_iter().map(item).collect())
}

fn margin(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t', '-']).len()
}

impl<'a> Cursor<'a> {
    fn within(&self) -> Option<Within> {
        let mut deepest = margin(self.lead) + 1;
        let is_around = |line: &&str| {
            let is_around = !line.trim().is_empty() && margin(line) < deepest;
            deepest = if is_around { margin(line) } else { deepest };
            is_around
        };
        let around = [self.lead].into_iter().chain(self.before.rsplit('\n').skip(1));
        let mut around = around.filter(is_around).map(squash);
        let words = [
            ("taint", Within::Taints),
            ("toleration", Within::Tolerations),
            ("nodeselector", Within::Selector),
            ("matchexpressions", Within::Expressions),
        ];
        around.find_map(|line| {
            words
                .iter()
                .filter_map(|(word, within)| Some((line.rfind(word)?, *within)))
                .max_by_key(|(at, _)| *at)
                .map(|(_, within)| within)
        })
    }

    /// The key whose value is being typed.
    fn field(&self) -> Option<&'a str> {
        let named = self
            .lead
            .trim_end_matches(['"', '\'', '[', ' '])
            .strip_suffix([':', '='])?
            .trim_end_matches(['"', '\'', ' ']);
        named.rsplit([' ', '{', ',', '"', '\'', '\t']).next()
    }

    /// As in `key=value:`.
    fn ends_a_typed_taint(&self) -> bool {
        self.lead.ends_with(':') && !matches!(self.field(), Some("key" | "value" | "taints"))
    }

    /// The spelling that the file's own codec does not object to, or else the one that the file has.
    fn spelling(&self, path: &Path) -> Spelling {
        let is_quote_open = self.lead.ends_with('"') && !self.after.starts_with('"');
        let is_refused = |spelling: Spelling| {
            let text = [
                self.before,
                Effect::NoExecute.spelled(spelling),
                if is_quote_open { "\"" } else { "" },
                self.after,
            ]
            .concat();
            let inventory = Inputs::new().text(&path.to_string_lossy(), &text).read();
            let line = self.before.matches('\n').count() + 1;
            inventory
                .findings
                .iter()
                .any(|finding| finding.rule == Rule::EffectSpelling && finding.line() == Some(line))
        };
        let whole = [self.before, self.after].concat();
        let looks_like_a_cloud_api = ["NO_SCHEDULE", "NO_EXECUTE", "google_container_", "aws_eks_"]
            .iter()
            .any(|word| whole.contains(word));
        if is_refused(Spelling::Kube)
            || (looks_like_a_cloud_api && !self.lead.ends_with(':') && !is_refused(Spelling::Upper))
        {
            Spelling::Upper
        } else {
            Spelling::Kube
        }
    }

    /// Text that must stay text, such as `true`, gets quotes unless it has them.
    fn scalar(&self, text: &str) -> String {
        if self.lead.ends_with(['"', '\'']) {
            text.to_owned()
        } else {
            write::yaml(&text.into()).trim_end().to_owned()
        }
    }

    /// The value of the nearest `key` above or before the cursor.
    fn last_key(&self) -> Option<&'a str> {
        let (_, rest) = self.before.rsplit_once("key")?;
        rest.trim_start_matches(['"', '\'', ':', '=', ' '])
            .split(['"', '\'', ',', '\n', '\r', ' '])
            .next()
    }

    fn of_taints(&self, pool: &Pool) -> Vec<(String, String)> {
        let offer = |taint: &Taint| match self.field() {
            Some("key") => Some((taint.key().to_owned(), self.scalar(taint.key()))),
            Some("value") if self.last_key() == Some(taint.key()) => {
                Some((taint.value().to_owned(), self.scalar(taint.value())))
            }
            None if self.lead.trim() == "-" => {
                let whole = write::yaml(&Toleration::of(taint).to_json());
                // Editors indent the further lines as far as the line's own margin.
                Some((taint.to_string(), whole.trim_end().replace('\n', "\n  ")))
            }
            _ => None,
        };
        let shown = pool.taints.lasting().filter(|taint| !taint.span.is_sensitive());
        shown.filter_map(|taint| offer(&taint.value)).collect()
    }

    fn of_labels(&self, pool: &Pool, within: Within) -> Vec<(String, String)> {
        let offer = |(key, value): (&str, &str)| match (within, self.field()) {
            (Within::Expressions, Some("key")) => Some((key.to_owned(), self.scalar(key))),
            (Within::Expressions, _) => {
                (self.last_key() == Some(key)).then(|| (value.to_owned(), self.scalar(value)))
            }
            (_, Some(field)) if field == key => Some((value.to_owned(), self.scalar(value))),
            (_, None) if self.lead.ends_with('"') => Some((key.to_owned(), key.to_owned())),
            (_, None) => {
                Some((format!("{key}: {value}"), format!("{key}: {}", self.scalar(value))))
            }
            _ => None,
        };
        let is_shown = |(key, _): &(&str, &str)| {
            pool.labels.get(key).is_some_and(|label| !label.span.is_sensitive())
        };
        pool.labels().chain(pool.labels.implied()).filter(is_shown).filter_map(offer).collect()
    }
}
