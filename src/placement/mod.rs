//! The one matcher: can this pod land on this pool, and if not, why not.

mod labels;
mod taints;

use crate::model::{Pool, Requirement, Taint, Workload};
use crate::source::Located;

/// Facts about a cluster that its pools do not tell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Admission {
    /// Whether the ExtendedResourceToleration plugin is on. `None` goes by the platform.
    pub extended_resources: Option<bool>,
}

/// How one workload stands to one pool.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fit<'a> {
    pub untolerated: Vec<&'a Located<Taint>>,
    pub unmet: Vec<&'a Requirement>,
    /// Ruled out by something that is no single requirement, such as an empty affinity term.
    pub excluded: bool,
    /// An unknown that could turn the answer.
    pub doubt: Option<String>,
    /// What the platform must add for the answer to hold.
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Assumption {
    Label(String),
    Toleration(String),
    /// Of a start-up taint.
    Removal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Answer {
    Yes,
    Maybe,
    No,
}

impl Fit<'_> {
    pub fn answer(&self) -> Answer {
        match self.doubt {
            _ if self.obstacles() > 0 => Answer::No,
            Some(_) => Answer::Maybe,
            None => Answer::Yes,
        }
    }

    /// Whether the selector and the affinity may allow the pool.
    pub fn is_selected(&self) -> bool {
        self.unmet.is_empty() && !self.excluded
    }

    pub fn obstacles(&self) -> usize {
        self.untolerated.len() + self.unmet.len() + usize::from(self.excluded)
    }

    fn rank(&self) -> impl Ord + use<> {
        (self.answer(), !self.is_selected(), self.obstacles())
    }
}

/// For a pool of Nodes, the fit of its best node.
pub(crate) fn fit<'a>(workload: &'a Workload, pool: &'a Pool, admission: Admission) -> Fit<'a> {
    let on = |node| {
        let mut fit = labels::fit(&workload.spec, pool, node);
        taints::add_to(&mut fit, workload, pool, node, admission);
        if pool.may_not_exist {
            fit.doubt.get_or_insert_with(|| format!("the files do not tell whether {} exists", pool.title()));
        }
        fit
    };
    best(pool.nodes.iter().map(|node| on(Some(node)))).unwrap_or_else(|| on(None))
}

fn best<'a>(fits: impl Iterator<Item = Fit<'a>>) -> Option<Fit<'a>> {
    let mut best: Option<Fit> = None;
    for fit in fits {
        if fit.answer() == Answer::Yes {
            return Some(fit);
        }
        if best.as_ref().is_none_or(|best| fit.rank() < best.rank()) {
            best = Some(fit);
        }
    }
    best
}
