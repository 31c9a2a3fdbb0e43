//! Changes a taint where its pool is written. A pool's settings may come from anywhere, so each
//! step has several candidates, and the caller reads the pools back to find the one that works.

mod addition;
mod alteration;
mod change;
mod leftovers;
mod ownership;
mod scripts;
mod step;
mod tags;
mod terraform;

use std::sync::Arc;

pub use change::{TaintChange, TaintPattern};
pub(crate) use leftovers::mentions;
pub(crate) use step::Step;
pub(crate) use tags::lone_tags;

use crate::base::findings::FileEdit;
use crate::base::model::{Pool, TaintHome};
use crate::base::source::{Source, Span, Value};
use step::Subject;

/// Edits that may do a step. They are made together.
pub(crate) type Candidate = Vec<FileEdit>;

/// The candidates for one place, in several spellings. If one has no effect, none has.
pub(crate) type Spellings = Vec<Candidate>;

/// What a pool's candidates are looked for in.
pub(crate) struct Surroundings<'a> {
    /// All of its cluster's, itself too.
    pub pools: &'a [Pool],
    /// All that its cluster reads.
    pub files: &'a [Arc<Source>],
}

impl Step {
    /// The likeliest first.
    pub fn candidates(&self, pool: &Pool, surroundings: &Surroundings) -> Vec<Spellings> {
        let is_about_tags =
            self.subject == Subject::Tag || matches!(pool.definition.home, TaintHome::Tags);
        let each_by_itself = |all: Vec<Candidate>| all.into_iter().map(|one| vec![one]).collect();
        match (&self.old, &self.new) {
            _ if is_about_tags => each_by_itself(tags::candidates(pool, self)),
            (Some(old), new) => {
                each_by_itself(alteration::candidates(pool, old, new.as_ref(), surroundings.files))
            }
            (None, Some(new)) => addition::candidates(pool, new, surroundings),
            (None, None) => Vec::new(),
        }
    }
}

fn value_of(json: impl Into<serde_json::Value>) -> Value {
    Value::from_json(&json.into(), &Span::default())
}
