//! All the taints of one pool, each with who gives it and how sure it is.

use super::{Giver, Taint};
use crate::base::source::{Gap, Located, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct PoolTaints {
    held: Vec<(Giver, HeldTaint)>,
    /// For the taints that were read part by part, where each part is written.
    places: Vec<(Located<Taint>, [Option<Span>; 3])>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaintPart {
    Key,
    Value,
    Effect,
}

#[derive(Clone, Debug)]
enum HeldTaint {
    Sure(Located<Taint>),
    Unsure(UnsureTaint),
}

/// A taint that is no [`Taint`]. A part that the files do not give is `None`.
#[derive(Clone, Debug)]
pub(crate) struct UnsureTaint {
    pub key: Option<String>,
    pub value: Option<String>,
    pub effect: Option<String>,
    /// What hides a part, or decides whether the taint is there at all.
    pub gap: Option<Gap>,
    /// Where it stands, if Kubernetes would refuse it as written.
    pub invalid: Option<Span>,
}

impl UnsureTaint {
    /// Stands for any number of taints.
    pub fn hidden(gap: &Gap) -> Self {
        Self { key: None, value: None, effect: None, gap: Some(gap.clone()), invalid: None }
    }

    /// Stands for text that could not be taken apart.
    pub fn malformed(span: &Span) -> Self {
        Self { key: None, value: None, effect: None, gap: None, invalid: Some(span.clone()) }
    }

    /// The caller says what is unsure about it.
    pub fn like(taint: &Taint) -> Self {
        Self {
            key: Some(taint.key().to_owned()),
            value: Some(taint.value().to_owned()),
            effect: Some(taint.effect().to_string()),
            gap: None,
            invalid: None,
        }
    }
}

impl PoolTaints {
    pub fn given_by(&self, wanted: Giver) -> impl Iterator<Item = &Located<Taint>> + Clone {
        self.held.iter().filter_map(move |(giver, held)| match held {
            HeldTaint::Sure(taint) if *giver == wanted => Some(taint),
            _ => None,
        })
    }

    /// The valid taints that the config asks for.
    pub fn written(&self) -> impl Iterator<Item = &Located<Taint>> + Clone {
        self.given_by(Giver::Config)
    }

    /// The valid taints that pods must get past: the config's, then the platform's.
    pub fn lasting(&self) -> impl Iterator<Item = &Located<Taint>> {
        self.written().chain(self.given_by(Giver::Platform))
    }

    pub fn unsure(&self) -> impl Iterator<Item = (Giver, &UnsureTaint)> {
        self.held.iter().filter_map(|(giver, held)| match held {
            HeldTaint::Unsure(taint) => Some((*giver, taint)),
            HeldTaint::Sure(_) => None,
        })
    }

    /// Whether one of those that the files do not give in full may have this key.
    pub fn may_hide_the_key(&self, key: &str) -> bool {
        self.unsure().any(|(_, taint)| taint.key.as_ref().is_none_or(|own| own == key))
    }

    /// Of every giver, sure or not.
    pub fn len(&self) -> usize {
        self.held.len()
    }

    pub fn add(&mut self, giver: Giver, taint: Located<Taint>) {
        self.held.push((giver, HeldTaint::Sure(taint)));
    }

    /// `parts` are the key, the value and the effect of the taint at `whole`.
    pub fn note_places(&mut self, taint: &Taint, whole: &Span, parts: [Option<Span>; 3]) {
        self.places.push((Located::new(taint.clone(), whole), parts));
    }

    /// For taints that are taken over from `other`.
    pub fn learn_places(&mut self, other: &Self) {
        self.places.extend(other.places.iter().cloned());
    }

    /// A launch template may repeat a taint of its group, and the pool then has it once.
    pub fn times_written(&self, taint: &Taint) -> usize {
        self.places.iter().filter(|(own, _)| own.value == *taint).count()
    }

    /// Where its key, its value and its effect are written, if each has a place of its own.
    pub fn parts_of(&self, taint: &Located<Taint>) -> [Option<Span>; 3] {
        let is_it = |own: &Located<Taint>| {
            own.value == taint.value && own.span.sort_key() == taint.span.sort_key()
        };
        let found = self.places.iter().find(|(own, _)| is_it(own));
        found.map(|(_, parts)| parts.clone()).unwrap_or_default()
    }

    /// The whole taint's, if the part has no place of its own.
    pub fn place_of(&self, taint: &Located<Taint>, part: TaintPart) -> Span {
        let place = self.parts_of(taint)[part as usize].take();
        let is_usable = |place: &Span| place.line().is_some() && !taint.span.is_sensitive();
        place.filter(is_usable).unwrap_or_else(|| taint.span.clone())
    }

    pub fn add_unsure(&mut self, giver: Giver, taint: UnsureTaint) {
        self.held.push((giver, HeldTaint::Unsure(taint)));
    }

    /// Takes out the valid taints of one giver that pass `test`.
    pub fn remove(&mut self, from: Giver, test: impl Fn(&Taint) -> bool) -> Vec<Located<Taint>> {
        let mut removed = Vec::new();
        self.held.retain(|(giver, held)| match held {
            HeldTaint::Sure(taint) if *giver == from && test(&taint.value) => {
                removed.push(taint.clone());
                false
            }
            _ => true,
        });
        removed
    }

    /// Takes out the valid taints that pass `test`, be they the config's or the platform's.
    pub fn remove_lasting(&mut self, test: impl Fn(&Taint) -> bool) {
        self.remove(Giver::Config, &test);
        self.remove(Giver::Platform, &test);
    }

    /// For an export, which lists the platform's taints as if the config had asked for them.
    pub fn credit_to_platform(&mut self, test: impl Fn(&Taint) -> bool) {
        for taint in self.remove(Giver::Config, test) {
            self.add(Giver::Platform, taint);
        }
    }
}
