//! How many nodes a pool has.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub min: Option<u32>,
    pub max: Option<u32>,
    pub desired: Option<u32>,
    /// A number is written, and the files do not give it.
    pub is_partial: bool,
}

/// For targets that want all three numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FullSize {
    pub min: u32,
    pub max: u32,
    pub desired: u32,
}

impl Size {
    /// The gaps filled from what is given. Nothing, if nothing is.
    pub fn filled(self) -> Option<FullSize> {
        let min = self.min.or(if self.max.is_some() { Some(0) } else { self.desired })?;
        let max = self.max.or(self.desired).unwrap_or(min).max(min);
        Some(FullSize { min, max, desired: self.desired.unwrap_or(min).clamp(min, max) })
    }
}

impl FullSize {
    /// Whether it takes an autoscaler.
    pub fn scales(&self) -> bool {
        self.min < self.max
    }
}
