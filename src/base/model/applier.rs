//! The tool that makes a pool from its config, and the versions of it that the files allow.

use std::fmt;

use super::{Taint, Version};
use crate::base::source::{Pin, Span};

#[derive(Clone, Debug, Default)]
pub(crate) struct Applier {
    /// `None` if the files do not say how the pool is made.
    pub route: Option<Route>,
    pub provider: Option<PinnedProvider>,
    /// Its place among the `node_pool` blocks of its cluster.
    pub position: usize,
    /// The entry of `ignore_changes` that covers its taints.
    pub ignores_taints: Option<Span>,
    pub ignores_labels: bool,
    pub leaves_out: LeftOut,
    /// Those of a managed group's taints that its user data gives to the kubelet.
    pub boot_taints: Vec<Taint>,
    /// A change of its user data has the running nodes replaced.
    pub rolls_nodes: bool,
    /// The files show every argument that the resource gets, which a tfvars file does not.
    pub is_whole: bool,
}

/// The way from a pool's config to its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    GkePool,
    /// A `node_pool` block of the cluster.
    GkeInlinePool,
    /// The cluster's own `node_config`.
    GkeDefaultPool,
    /// An update variant of the GKE module, which makes the pool's name from its taints.
    GkeUpdateVariant,
    /// A `node_pool` of the GKE module's gke-standard-cluster.
    GkeModuleInlinePool,
    EksGroup,
    AksPool,
    AksDefaultPool {
        can_rotate: bool,
    },
    /// The kubelet's own settings, as in user data.
    Kubelet,
    /// The same, where the EKS module replaces the nodes when those change.
    RolledKubelet,
    Eksctl,
    Karpenter,
    Kops,
    CreateCommand,
}

/// How a pool without taints is written. A provider that computes an argument takes leaving it
/// out to mean "as it is".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LeftOut {
    Nothing,
    /// A `dynamic` block over an empty list does so too.
    #[default]
    Taints,
    NodeConfig,
}

/// A Terraform provider.
#[derive(Clone, Debug)]
pub(crate) struct PinnedProvider {
    pub name: String,
    pub versions: Versions,
    /// What narrows the versions most from below, if the files do.
    pub span: Span,
}

/// From one version up to, and without, another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Versions {
    pub from: Version,
    pub below: Version,
}

impl PinnedProvider {
    /// `demanded` is what a module that is not at hand asks for.
    pub fn new(name: &str, pins: &[Pin], demanded: Versions) -> Self {
        let mut pinned = Self { name: name.to_owned(), versions: demanded, span: Span::default() };
        // The lock comes last: one that the constraints refuse must be upgraded before any plan.
        for is_locked in [false, true] {
            for pin in pins.iter().filter(|pin| pin.provider == name && pin.is_locked == is_locked)
            {
                pinned.narrow(pin);
            }
        }
        pinned
    }

    fn narrow(&mut self, pin: &Pin) {
        let Some(both) = self.versions.shared_with(Versions::parse(&pin.constraint.value)) else {
            return;
        };
        if both.from > self.versions.from || self.span.file().is_none() {
            self.span = pin.constraint.span.clone();
        }
        self.versions = both;
    }
}

impl Versions {
    const END: Version = Version(Version::ANY, 0, 0);
    pub const ALL: Self = Self::from(Version(0, 0, 0));

    pub const fn from(from: Version) -> Self {
        Self { from, below: Self::END }
    }

    pub const fn below(below: Version) -> Self {
        Self { below, ..Self::ALL }
    }

    pub const fn between(from: Version, below: Version) -> Self {
        Self { from, below }
    }

    /// Terraform's constraints, such as `~> 4.63` or `>= 4, < 6`. What is not understood, and
    /// `!=`, rule nothing out.
    pub fn parse(constraints: &str) -> Self {
        let parts = constraints.split(',').filter_map(Self::of_constraint);
        parts.fold(Self::ALL, |so_far, part| so_far.shared_with(part).unwrap_or(so_far))
    }

    fn of_constraint(text: &str) -> Option<Self> {
        let (operator, number) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let version @ Version(major, minor, patch) = Version::parse(number)?;
        let next = Version(major, minor, patch.checked_add(1)?);
        Some(match operator.trim_end_matches('v').trim() {
            "" | "=" => Self::between(version, next),
            ">=" => Self::from(version),
            ">" => Self::from(next),
            "<" => Self::below(version),
            "<=" => Self::below(next),
            "~>" if number.matches('.').count() >= 2 => {
                Self::between(version, Version(major, minor.checked_add(1)?, 0))
            }
            "~>" => Self::between(version, Version(major.checked_add(1)?, 0, 0)),
            _ => return None,
        })
    }

    pub fn shared_with(self, other: Self) -> Option<Self> {
        let both = Self::between(self.from.max(other.from), self.below.min(other.below));
        (both.from < both.below).then_some(both)
    }

    /// Whether it has the newest of `allowed`, which is the one that `init` installs.
    pub fn has_the_newest_of(self, allowed: Self) -> bool {
        self.from < allowed.below && allowed.below <= self.below
    }
}

impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, below } = *self;
        match (from == Self::ALL.from, below == Self::END) {
            _ if Version(from.0, from.1, from.2.saturating_add(1)) == below => write!(f, "{from}"),
            (true, true) => f.write_str("of any version"),
            (true, false) => write!(f, "< {below}"),
            (false, true) => write!(f, ">= {from}"),
            (false, false) => write!(f, ">= {from}, < {below}"),
        }
    }
}

impl fmt::Display for PinnedProvider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.versions)
    }
}
