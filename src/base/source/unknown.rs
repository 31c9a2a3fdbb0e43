//! Values that the files do not give, or give only in part.

use std::sync::Arc;

use super::value::Specimen;
use super::{Data, Span, Value};

/// Stands for an unknown piece of partly known text.
pub(crate) const GAP: char = '\u{fffc}';

/// An unknown, as the model keeps it in the place of what it hides.
pub(crate) type Gap = Arc<Unknown>;

/// Why a value is not at hand.
#[derive(Clone, Debug)]
pub(crate) struct Unknown {
    pub cause: Cause,
    pub message: String,
    pub remedy: String,
    pub span: Span,
    /// What is known all the same: some elements of a list or map, or text with [`GAP`] for each
    /// unknown piece.
    pub known_part: Option<Value>,
    /// Its Terraform type, if that is known.
    pub specimen: Option<Specimen>,
    pub stands_for: Option<StandsFor>,
}

/// What an unknown is, though its value is not at hand.
#[derive(Clone, Debug)]
pub(crate) enum StandsFor {
    /// An attribute, such as the id, of the Terraform resource or module with this address.
    Attribute(String),
    Base64(Value),
    /// The result of `yamlencode` or `jsonencode`.
    Encoding(Value),
    /// What admission or a template may add to a pod, which keeps what it has: a list of tolerations,
    /// or a map of labels to select. Any part may be unknown.
    Addition(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The files do not give it.
    Unresolved,
    /// Computing it fails.
    Error,
    Limit,
    /// It is written, and has the wrong type.
    Invalid,
}

impl Unknown {
    pub fn gap(
        cause: Cause,
        message: impl Into<String>,
        remedy: impl Into<String>,
        span: &Span,
    ) -> Gap {
        let (message, remedy) = (message.into(), remedy.into());
        Arc::new(Self {
            cause,
            message,
            remedy,
            span: span.clone(),
            known_part: None,
            specimen: None,
            stands_for: None,
        })
    }

    pub fn addition(&self) -> Option<&Value> {
        match &self.stands_for {
            Some(StandsFor::Addition(added)) => Some(added),
            _ => None,
        }
    }

    /// Whether both stand for one value, such as the same variable or the same blank.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        let text = |gap: &Self| gap.known_part.as_ref().map(Value::partial_text);
        let written = self.span.text().filter(|_| !self.span.is_sensitive());
        self.message == other.message
            && text(self) == text(other)
            && written.is_some()
            && written == other.span.text()
    }
}

impl From<Gap> for Value {
    fn from(gap: Gap) -> Self {
        Self { span: gap.span.clone(), data: Data::Unknown(gap) }
    }
}

impl Value {
    pub fn unknown(
        cause: Cause,
        message: impl Into<String>,
        remedy: impl Into<String>,
        span: &Span,
    ) -> Self {
        Unknown::gap(cause, message, remedy, span).into()
    }

    pub fn unresolved(message: impl Into<String>, remedy: impl Into<String>, span: &Span) -> Self {
        Self::unknown(Cause::Unresolved, message, remedy, span)
    }

    /// The same unknown with another known part, and so of no known type. Any other value stays as it is.
    pub fn with_known_part(&self, known_part: Option<Value>) -> Self {
        match self.as_unknown() {
            Some(unknown)
                if known_part.is_some()
                    || unknown.known_part.is_some()
                    || unknown.specimen.is_some() =>
            {
                Self::new(
                    Data::Unknown(Arc::new(Unknown {
                        known_part,
                        specimen: None,
                        ..Unknown::clone(unknown)
                    })),
                    &self.span,
                )
            }
            _ => self.clone(),
        }
    }

    /// The same unknown, with what it stands for. Any other value stays as it is.
    pub fn standing_for(&self, meaning: StandsFor) -> Self {
        let Some(unknown) = self.as_unknown() else { return self.clone() };
        let unknown = Unknown { stands_for: Some(meaning), ..Unknown::clone(unknown) };
        Self::new(Data::Unknown(Arc::new(unknown)), &self.span)
    }

    pub fn stands_for(&self) -> Option<&StandsFor> {
        self.as_unknown()?.stands_for.as_ref()
    }

    /// The first unknown at any depth.
    pub fn first_gap(&self) -> Option<&Gap> {
        self.as_unknown().or_else(|| self.children().find(|part| part.has_a_gap())?.first_gap())
    }

    /// The unknown at a dotted path, or on the way there.
    pub fn gap_at(&self, path: &str) -> Option<&Gap> {
        self.at(path)?.as_unknown()
    }

    pub fn known_part(&self) -> Option<&Value> {
        self.as_unknown()?.known_part.as_ref()
    }

    /// Text as far as it is known, with [`GAP`] for the rest.
    pub fn partial_text(&self) -> String {
        self.known_part()
            .unwrap_or(self)
            .scalar_text()
            .unwrap_or_else(|| if self.as_unknown().is_some() { GAP.into() } else { String::new() })
    }

    /// Whether `text` starts and ends as this partly known text does.
    pub fn may_be(&self, text: &str) -> bool {
        let own = self.partial_text();
        match (own.split_once(GAP), own.rsplit_once(GAP)) {
            (Some((start, _)), Some((_, end))) => text.starts_with(start) && text.ends_with(end),
            _ => own == text || self.known_part().is_some_and(|part| part.depth() > 0),
        }
    }

    /// `text`, which was cut from this value's. With a gap in it, it is unknown for the same
    /// reason.
    pub fn piece(&self, text: &str) -> Self {
        let known =
            Self::text(text, &self.known_part().unwrap_or(self).span.within(text, 0..text.len()));
        if text.contains(GAP) && self.as_unknown().is_some() {
            self.with_known_part(Some(known))
        } else {
            known
        }
    }

    /// The pieces of a comma-separated word, less the empty ones.
    pub fn split_at_commas(&self) -> Vec<Self> {
        let text = self.partial_text();
        text.split(',').filter(|piece| !piece.is_empty()).map(|piece| self.piece(piece)).collect()
    }
}
