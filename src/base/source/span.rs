//! Places in input text.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Origin, Source};

/// A byte range of a source, a whole source, or (the default) no place at all.
#[derive(Clone, Default)]
pub(crate) struct Span {
    source: Option<Arc<Source>>,
    range: Option<(u32, u32)>,
    sensitive: bool,
}

impl Span {
    /// The range is clamped to whole characters of the text, so slicing by a span cannot panic.
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end.clamp(start, source.text.len()));
        Self {
            source: Some(source.clone()),
            range: Some((start as u32, end as u32)),
            sensitive: false,
        }
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self { source: Some(source.clone()), range: None, sensitive: false }
    }

    /// A file that could not be read.
    pub fn file_named(name: &str) -> Self {
        Self::whole(&Source::new(name, Origin::Stream, ""))
    }

    /// The place of `part` of `text`, if `text` stands here letter for letter; otherwise this whole
    /// place.
    pub fn within(&self, text: &str, part: Range<usize>) -> Self {
        let start = self.text().and_then(|written| Some(written.find(text)? + self.range()?.start));
        match (&self.source, start) {
            (Some(source), Some(start)) if !self.sensitive && !part.is_empty() => {
                Self::new(source, start + part.start..start + part.end)
            }
            _ => self.clone(),
        }
    }

    /// Marks the place of a value that findings must not show.
    pub fn into_sensitive(self) -> Self {
        Self { sensitive: true, ..self }
    }

    pub fn is_sensitive(&self) -> bool {
        self.sensitive
    }

    /// The empty place just past this one.
    pub fn end(&self) -> Self {
        Self { range: self.range.map(|(_, end)| (end, end)), ..self.clone() }
    }

    /// From a key to the end of its value, if only punctuation and comments stand between them.
    pub fn through(&self, value: &Self) -> Option<Self> {
        let (source, own, other) = (self.written_in()?, self.range()?, value.range()?);
        let between = source.text.get(own.end..other.start)?;
        let is_plain =
            |line: &str| !line.split('#').next().unwrap_or(line).contains(char::is_alphanumeric);
        (Arc::ptr_eq(source, value.source()?) && between.lines().all(is_plain))
            .then(|| Self::new(source, own.start..other.end))
    }

    pub fn source(&self) -> Option<&Arc<Source>> {
        self.source.as_ref()
    }

    pub fn range(&self) -> Option<Range<usize>> {
        self.range.map(|(start, end)| start as usize..end as usize)
    }

    pub fn text(&self) -> Option<&str> {
        self.source.as_ref()?.text.get(self.range()?)
    }

    /// The name of the user's file, if the place is in one.
    pub fn file(&self) -> Option<&str> {
        let source = self.source.as_ref()?;
        matches!(source.origin, Origin::File(_) | Origin::Stream | Origin::Evaluated)
            .then_some(source.name.as_str())
    }

    fn written_in(&self) -> Option<&Arc<Source>> {
        self.source
            .as_ref()
            .filter(|source| matches!(source.origin, Origin::File(_) | Origin::Stream))
    }

    pub fn line(&self) -> Option<usize> {
        Some(self.written_in()?.line_at(self.range()?.start).0)
    }

    /// Counts characters from 1.
    pub fn column(&self) -> Option<usize> {
        let (source, offset) = (self.written_in()?, self.range()?.start);
        Some(source.text[source.line_at(offset).1..offset].chars().count() + 1)
    }

    pub fn contains(&self, inner: &Self) -> bool {
        let is_around = self
            .range
            .zip(inner.range)
            .is_some_and(|(outer, inner)| outer.0 <= inner.0 && inner.1 <= outer.1);
        is_around && self.sort_key().0 == inner.sort_key().0
    }

    /// Orders and identifies places without counting lines.
    pub fn sort_key(&self) -> (&str, Option<(u32, u32)>) {
        (self.source.as_ref().map_or("", |source| &source.name), self.range)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sort_key().fmt(f)
    }
}

/// A value and the place where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Located<T> {
    pub fn new(value: T, span: &Span) -> Self {
        Self { value, span: span.clone() }
    }
}
