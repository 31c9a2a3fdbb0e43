//! The answer to a look-up. An unknown or a wrong type can never pass for an absent field.

use crate::base::source::Gap;

#[must_use = "an unknown or invalid field must not be taken for an absent one"]
#[derive(Clone, Debug)]
pub(crate) enum Field<T> {
    Absent,
    Known(T),
    /// The files do not give it, or computing it fails. A failure has been reported.
    Unknown(Gap),
    /// It has the wrong type, which has been reported.
    Invalid(Gap),
}

impl<T> Field<T> {
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Field<U>) -> Field<U> {
        match self {
            Self::Absent => Field::Absent,
            Self::Known(value) => next(value),
            Self::Unknown(gap) => Field::Unknown(gap),
            Self::Invalid(gap) => Field::Invalid(gap),
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Field<U> {
        self.and_then(|value| Field::Known(change(value)))
    }

    /// For a caller to which unknown and invalid are alike: either leaves a gap.
    pub fn or_gap(self) -> Result<Option<T>, Gap> {
        match self {
            Self::Absent => Ok(None),
            Self::Known(value) => Ok(Some(value)),
            Self::Unknown(gap) | Self::Invalid(gap) => Err(gap),
        }
    }

    /// The value if it is known. A gap is put into `doubt`.
    pub fn or_note(self, doubt: &mut Option<Gap>) -> Option<T> {
        self.or_gap().unwrap_or_else(|gap| {
            doubt.get_or_insert(gap);
            None
        })
    }

    /// Drops a gap. Only for a field that bears on no verdict and no output, or for one whose
    /// gap is sure to stop the job.
    pub fn ignoring_gap(self) -> Option<T> {
        self.or_gap().unwrap_or_default()
    }
}

impl Field<bool> {
    pub fn is_on(&self) -> bool {
        matches!(self, Self::Known(true))
    }

    /// On, or in doubt.
    pub fn may_be_on(&self) -> bool {
        !matches!(self, Self::Absent | Self::Known(false))
    }
}
