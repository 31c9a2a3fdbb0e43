//! A file's lists, maps and blocks as they are written, with nothing evaluated. It tells what
//! stands at a place, and what stands around it.

use std::ops::Range;

use super::hcl;
use super::splice::{line_end, line_start, next_line};
use crate::base::source::{Data, Origin, Source, Value};
use crate::languages::read::{self, yaml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    /// JSON too.
    Yaml,
    Hcl,
}

pub(crate) struct Outline {
    /// For YAML, a list of its documents. A script has none.
    pub root: Node,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub range: Range<usize>,
    pub shape: Shape,
    pub key: Option<Key>,
    /// Its position among its parent's values, aliases counted.
    pub(super) index: usize,
    pub children: Vec<Node>,
}

/// That of a block is its header.
#[derive(Debug)]
pub(crate) struct Key {
    pub name: String,
    pub range: Range<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    File,
    Null,
    Scalar,
    List,
    Map,
    Block,
    /// With the function's name.
    Call(String),
    /// Any other expression.
    Computed,
}

impl Language {
    pub fn of(source: &Source) -> Self {
        let has_any = |endings: &[&str]| endings.iter().any(|ending| source.has_suffix(ending));
        let is_hcl = has_any(&[".tf", ".tfvars", ".tofu", ".hcl"])
            || (!has_any(&[".yaml", ".yml", ".json", ".sh"])
                && read::hcl::looks_like_hcl(&source.text));
        if is_hcl { Self::Hcl } else { Self::Yaml }
    }
}

impl Outline {
    pub fn of(source: &Source) -> Self {
        Self::in_language(&source.text, Language::of(source))
    }

    pub(super) fn in_language(text: &str, language: Language) -> Self {
        let children = match language {
            Language::Hcl => hcl::outline(text).unwrap_or_default(),
            Language::Yaml => {
                let parsed = yaml::parse(&Source::new("", Origin::Stream, text));
                let documents = parsed.map(|parsed| parsed.documents).unwrap_or_default();
                let nodes = documents.iter().enumerate();
                nodes.filter_map(|(index, value)| Node::of_yaml(value, index, None)).collect()
            }
        };
        Self { root: Node { children, ..Node::new(0..text.len(), Shape::File) } }
    }

    /// The nodes whose text holds `offset`, from the file itself inwards.
    pub fn around(&self, offset: usize) -> Vec<&Node> {
        let mut trail = vec![&self.root];
        let mut node = &self.root;
        while let Some(child) = node.children.iter().find(|child| child.entry().contains(&offset)) {
            trail.push(child);
            node = child;
        }
        trail
    }

    /// The way to the node that is written at `place`. Only its start need be exact, since values
    /// from inside a string know no more. Of several that start there, `is_wanted` chooses.
    pub(super) fn trail_to(
        &self,
        place: &Range<usize>,
        is_wanted: impl Fn(&Node) -> bool,
    ) -> Option<Vec<&Node>> {
        let mut trail = self.around(place.start);
        let by_key = |node: &&Node| node.key.as_ref().is_some_and(|key| key.range == *place);
        let starts_here =
            |node: &Node| node.range.start == place.start && node.shape != Shape::File;
        let found = (trail.iter().rposition(by_key))
            .or(trail.iter().rposition(|node| node.range == *place && is_wanted(node)))
            .or(trail.iter().rposition(|node| starts_here(node) && is_wanted(node)))
            .or(trail.iter().rposition(|node| starts_here(node)))?;
        trail.truncate(found + 1);
        Some(trail)
    }
}

impl Node {
    pub(super) fn new(range: Range<usize>, shape: Shape) -> Self {
        Self { range, shape, key: None, index: 0, children: Vec::new() }
    }

    /// What an alias or `<<` brings in is written elsewhere, and so is left out.
    fn of_yaml(value: &Value, index: usize, key: Option<Key>) -> Option<Self> {
        let range = value.span.range()?;
        let shape = match value.data {
            Data::Null(_) => Shape::Null,
            Data::List(_) => Shape::List,
            Data::Map(_) => Shape::Map,
            _ => Shape::Scalar,
        };
        let items = value.items().iter().map(|item| (item, None));
        let entries = value.entries().into_iter().flatten().filter_map(|(name, entry)| {
            let key = Key { name: name.to_string(), range: entry.key_span.range()? };
            Some((&entry.value, Some(key)))
        });
        let mut children: Vec<Self> = Vec::new();
        for (index, (child, key)) in items.chain(entries).enumerate() {
            let earliest = key.as_ref().map_or(range.start, |key| key.range.start.max(range.start));
            let earliest = earliest.max(children.last().map_or(0, |last| last.range.end));
            if child.span.range().is_some_and(|own| own.start >= earliest) {
                children.extend(Self::of_yaml(child, index, key));
            }
        }
        Some(Self { range, shape, key, index, children })
    }

    /// From its key to the end of its value.
    pub fn entry(&self) -> Range<usize> {
        self.key.as_ref().map_or(self.range.start, |key| key.range.start)..self.range.end
    }

    pub fn name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == Some(name))
    }

    /// Itself, and all nodes below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    /// For a heredoc or a block scalar, the whole lines of its text.
    pub(super) fn inner_lines(&self, text: &str, language: Language) -> Option<Range<usize>> {
        let written = text.get(self.range.clone())?.trim_end();
        let (start, end) = (self.range.start, self.range.start + written.len());
        let is_after_a_bar = || {
            let header = text[..line_start(text, start)].trim_end().lines().next_back();
            header.is_some_and(|line| line.contains(" |"))
        };
        match language {
            _ if self.shape != Shape::Scalar => None,
            Language::Hcl if written.contains('\n') && written.starts_with('<') => {
                Some(next_line(text, start)..line_start(text, end))
            }
            Language::Yaml if written.starts_with('|') && written.contains('\n') => {
                Some(next_line(text, start)..line_end(text, end))
            }
            Language::Yaml if is_after_a_bar() => {
                Some(line_start(text, start)..line_end(text, end))
            }
            _ => None,
        }
    }
}
