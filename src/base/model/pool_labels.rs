//! All the labels of one pool, each with who gives it and how sure it is.

use std::collections::BTreeMap;

use super::{Giver, Test};
use crate::base::source::{Gap, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct PoolLabels {
    named: BTreeMap<String, Label>,
    pub others: OtherLabels,
    pub strays: Vec<StrayLabel>,
    /// The keys that the autoscaler cannot see while the pool has no nodes.
    pub untagged: Vec<String>,
}

/// A label on the pool's own object, which its nodes do not inherit.
#[derive(Clone, Debug)]
pub(crate) struct StrayLabel {
    pub key: String,
    pub span: Span,
    /// Where the labels for nodes go.
    pub home: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub giver: Giver,
    pub value: LabelValue,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum LabelValue {
    One(String),
    /// The pool has nodes with each of these.
    OneOf(Vec<String>),
    /// It is decided when a node starts, and passes these tests.
    Open(Vec<Test>),
    /// The config sets it to a value that the files do not give.
    Hidden(Gap),
}

/// Whether a node may have labels beyond the named ones and those that are set at run time.
#[derive(Clone, Debug, Default)]
pub(crate) enum OtherLabels {
    #[default]
    None,
    /// The input is of a kind that never shows them all, such as `kubectl label`.
    Unseen,
    /// The config sets some that the files do not give.
    Hidden(Gap),
}

/// A label that the config asks for, and whose value is known.
#[derive(Clone, Copy)]
pub(crate) struct WrittenLabel<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub span: &'a Span,
}

impl Label {
    pub fn single(&self) -> Option<&str> {
        match &self.value {
            LabelValue::One(value) => Some(value),
            _ => None,
        }
    }
}

impl PoolLabels {
    pub fn get(&self, key: &str) -> Option<&Label> {
        self.named.get(key)
    }

    /// In key order, as are all the views below.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Label)> {
        self.named.iter().map(|(key, label)| (key.as_str(), label))
    }

    pub fn written(&self) -> impl Iterator<Item = WrittenLabel<'_>> {
        let own = self.iter().filter(|(_, label)| label.giver == Giver::Config);
        own.filter_map(|(key, label)| {
            Some(WrittenLabel { key, value: label.single()?, span: &label.span })
        })
    }

    pub fn implied(&self) -> impl Iterator<Item = (&str, &str)> {
        let added = self.iter().filter(|(_, label)| label.giver == Giver::Platform);
        added.filter_map(|(key, label)| Some((key, label.single()?)))
    }

    pub fn choices(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.iter().filter_map(|(key, label)| match &label.value {
            LabelValue::OneOf(values) => Some((key, &values[..])),
            _ => None,
        })
    }

    pub fn gaps(&self) -> impl Iterator<Item = &Gap> {
        let values = self.named.values().filter_map(|label| match &label.value {
            LabelValue::Hidden(gap) => Some(gap),
            _ => None,
        });
        values.chain(if let OtherLabels::Hidden(gap) = &self.others { Some(gap) } else { None })
    }

    /// The config's word replaces whatever was there.
    pub fn write(&mut self, key: &str, value: LabelValue, span: &Span) {
        self.named
            .insert(key.to_owned(), Label { giver: Giver::Config, value, span: span.clone() });
    }

    /// The platform's word counts only if nothing else has set the label.
    pub fn imply(&mut self, key: &str, value: LabelValue) {
        if !self.named.contains_key(key) {
            self.named.insert(
                key.to_owned(),
                Label { giver: Giver::Platform, value, span: Span::default() },
            );
        }
    }

    pub fn imply_value(&mut self, key: &str, value: &str) {
        self.imply(key, LabelValue::One(value.to_owned()));
    }

    /// For an export, which lists the platform's labels as if the config had asked for them.
    pub fn credit_to_platform(&mut self, key: &str) {
        if let Some(label) = self.named.get_mut(key) {
            label.giver = Giver::Platform;
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.named.remove(key);
    }

    pub fn remove_implied(&mut self) {
        self.named.retain(|_, label| label.giver != Giver::Platform);
    }

    /// Puts the labels of `newer` over these.
    pub fn extend(&mut self, newer: Self) {
        self.named.extend(newer.named);
        if !matches!(self.others, OtherLabels::Hidden(_))
            && !matches!(newer.others, OtherLabels::None)
        {
            self.others = newer.others;
        }
    }
}

impl LabelValue {
    /// What a node's value must pass.
    pub fn as_tests(&self) -> Vec<Test> {
        match self {
            Self::One(value) => vec![Test::In(vec![value.clone()])],
            Self::OneOf(values) => vec![Test::In(values.clone())],
            Self::Open(tests) => tests.clone(),
            Self::Hidden(_) => Vec::new(),
        }
    }

    /// With no value listed, it could be any.
    pub fn among(mut values: Vec<String>) -> Self {
        match values.len() {
            0 => Self::Open(Vec::new()),
            1 => Self::One(values.remove(0)),
            _ => Self::OneOf(values),
        }
    }
}
