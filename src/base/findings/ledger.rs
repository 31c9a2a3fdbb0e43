//! The account of every place that shows a sign of pools or pods: each ends as judged, as ruled
//! out for a stated reason, or as unread. Nothing is ever struck from it.

use std::collections::HashMap;

use super::{Concern, RuledOut, Unread};
use crate::base::source::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Each is unread until something accounts for it.
    signs: Vec<Unread>,
    /// A reader has been there, and could not work it out. Nothing accounts for these.
    gaps: Vec<Unread>,
    judged: Vec<Span>,
    ruled_out: Vec<RuledOut>,
}

impl Ledger {
    pub fn add_signs(&mut self, signs: impl IntoIterator<Item = Unread>) {
        self.signs.extend(signs);
    }

    pub fn add_gaps(&mut self, gaps: impl IntoIterator<Item = Unread>) {
        self.gaps.extend(gaps);
    }

    /// Accounts for the signs in a place, which may be a whole file.
    pub fn count_as_judged(&mut self, place: &Span) {
        self.judged.push(place.clone());
    }

    pub fn rule_out(&mut self, places: impl IntoIterator<Item = RuledOut>) {
        self.ruled_out.extend(places);
    }

    pub fn append(&mut self, mut other: Self) {
        self.signs.append(&mut other.signs);
        self.gaps.append(&mut other.gaps);
        self.judged.append(&mut other.judged);
        self.ruled_out.append(&mut other.ruled_out);
    }

    pub fn ruled_out(&self) -> &[RuledOut] {
        &self.ruled_out
    }

    pub fn signs(&self) -> &[Unread] {
        &self.signs
    }

    /// The unread places with this concern or a weightier one, each once, in the order of the files.
    pub fn unread(&self, least: Concern) -> Vec<Unread> {
        let mut judged_by_file: HashMap<&str, Vec<&Span>> = HashMap::new();
        for place in &self.judged {
            judged_by_file.entry(place.sort_key().0).or_default().push(place);
        }
        let open = self.signs.iter().filter(|sign| {
            let judged = judged_by_file.get(sign.span.sort_key().0).into_iter().flatten();
            !judged.into_iter().any(|place| place.range().is_none() || place.contains(&sign.span))
        });
        let mut unread: Vec<Unread> =
            open.chain(&self.gaps).filter(|place| place.concern <= least).cloned().collect();
        unread.sort_by_cached_key(|place| {
            let (file, range) = place.span.sort_key();
            (file.to_owned(), range, place.what())
        });
        unread.dedup_by(|a, b| a.span.sort_key() == b.span.sort_key() && a.what() == b.what());
        unread
    }
}
