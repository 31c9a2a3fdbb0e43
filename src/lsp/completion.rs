//! Completion of effects, and of the cluster's taints and labels. The text is half typed, so its
//! lines tell where the cursor is, and no parser does.

use std::collections::BTreeMap;
use std::path::Path;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, Position, Range,
    TextDocumentPositionParams, TextEdit,
};

use super::project::Project;
use super::protocol::{offset_of, path_of, units_in};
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

pub(super) fn at(
    project: &Project,
    request: &TextDocumentPositionParams,
) -> Option<Vec<CompletionItem>> {
    let uri = &request.text_document.uri.0;
    let (path, text) = (path_of(uri)?, project.text_of(uri)?);
    let offset = offset_of(request.position, text);
    let before = text[..offset].trim_end_matches(is_in_a_word);
    let cursor = Cursor {
        before,
        lead: before.rsplit('\n').next()?,
        after: text[offset..].trim_start_matches(is_in_a_word),
    };
    let offers = offers(&cursor, cursor.within()?, project, &path);
    let start = Position { line: request.position.line, character: units_in(cursor.lead) };
    let range = Range { start, end: request.position.max(start) };
    let items = offers.into_iter().map(|(label, (new_text, pools))| CompletionItem {
        label,
        kind: Some(CompletionItemKind::Value),
        detail: Some(list(pools)),
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text })),
        ..CompletionItem::default()
    });
    Some(items.collect())
}

fn offers<'a>(cursor: &Cursor, within: Within, project: &'a Project, path: &'a Path) -> Offers<'a> {
    let mut offers = Offers::new();
    let is_in_taints = within == Within::Taints;
    if cursor.field() == Some("effect") || (is_in_taints && cursor.ends_a_typed_taint()) {
        let spelling = if is_in_taints { cursor.spelling(path) } else { Spelling::Kube };
        for name in Effect::ALL.map(|effect| effect.spelled(spelling)) {
            offers.insert(name.to_owned(), (name.to_owned(), Vec::new()));
        }
        return offers;
    }
    for pool in project.clusters_of(path).into_iter().flat_map(|checked| &checked.pools) {
        let own = match within {
            Within::Taints => Vec::new(),
            Within::Tolerations => cursor.of_taints(pool),
            Within::Selector | Within::Expressions => cursor.of_labels(pool, within),
        };
        for (label, text) in own {
            offers.entry(label).or_insert((text, Vec::new())).1.push(pool.name());
        }
    }
    offers
}

fn is_in_a_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_./-".contains(character)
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
