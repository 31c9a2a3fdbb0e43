//! The tolerations that pods need for a set of pools, at the paths where each chart reads them.

mod chart;
mod pin;
mod plan;
mod pod;
mod report;

use std::str::FromStr;

pub(crate) use plan::{Planner, ambiguous};

use crate::base::findings::{Change, Concern, Finding, UnknownName};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Role, Taint};
use crate::base::output::Output;
use crate::formats::platform;
use crate::helm::{Chart, HelmRelease, Release};
use crate::intake::inventory::Inventory;

/// What to write tolerations for. It parses from the names that `--for` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A pod spec's `tolerations:` block.
    #[default]
    Pod,
    /// Values of the jupyterhub chart.
    JupyterHub,
    /// Values of the dask-gateway chart.
    DaskGateway,
    /// Values of the daskhub chart.
    DaskHub,
    /// Values of the binderhub chart.
    BinderHub,
    /// The `kubespawner_override` of a JupyterHub profile.
    KubeSpawner,
    /// `toleration` blocks for Terraform's kubernetes provider.
    Terraform,
    /// Values of [`TolerationOptions::chart`], or else of the chart that the release names or
    /// shows.
    Values,
}

/// The options of [`Inventory::tolerations`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TolerationOptions {
    /// The pools to open, in place of the least that works. `*` matches any characters.
    pub onto: Vec<String>,
    /// Roles for pools by name. A role with no pool goes to every pool that has none.
    pub roles: Vec<(Option<String>, Role)>,
    /// Also write the selector or affinity that keeps the pods on their pools.
    pub pin: bool,
    /// Write JSON in place of YAML or HCL.
    pub json: bool,
    /// The values that the user has already. The result keeps what they hold, and adds only what
    /// they lack. [`Target::Pod`] and [`Target::Terraform`] have no use for them.
    pub release: HelmRelease,
    /// For [`Target::Values`], any known chart.
    pub chart: Option<Chart>,
}

impl Target {
    pub(crate) const ALL: [(&str, Self); 7] = [
        ("pod", Self::Pod),
        ("jupyterhub", Self::JupyterHub),
        ("dask-gateway", Self::DaskGateway),
        ("daskhub", Self::DaskHub),
        ("binderhub", Self::BinderHub),
        ("kubespawner", Self::KubeSpawner),
        ("terraform", Self::Terraform),
    ];

    /// The chart that has the target's name, if one has.
    fn chart(self) -> Option<Chart> {
        let (name, _) = Self::ALL.into_iter().find(|(_, target)| *target == self)?;
        Chart::named(name)
    }
}

impl FromStr for Target {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("target", name, Self::ALL)
    }
}

impl Inventory {
    /// Writes the tolerations for the pools, as `taintconv tolerations` does.
    pub fn tolerations(&self, target: Target, options: &TolerationOptions) -> Output {
        let (has_release, chart) = match target {
            Target::Pod | Target::Terraform => (false, None),
            Target::KubeSpawner => (!options.release.is_empty(), Some(Chart::jupyterhub())),
            Target::Values => (true, options.chart),
            _ => (true, target.chart()),
        };
        let specs = if has_release { std::slice::from_ref(&options.release) } else { &[] };
        let releases = self.releases(specs, chart);
        let release = releases.all.first().map(|(_, release)| release);
        let faults = self.faults_for(target, release, options);
        let mut unread = release.map(Release::unread).unwrap_or_default();
        unread.retain(|place| place.concern <= Concern::Placement);

        let mut changes = Vec::new();
        let output = self.generate(faults, unread, |findings| {
            let pools = with_roles(&self.pools, &options.roles);
            let document = match release {
                Some(release) if target != Target::KubeSpawner => {
                    let (document, edits) = chart::values(chart, release, pools, options, findings);
                    changes.extend(edits.into_iter().map(|edit| Change::in_release(release, edit)));
                    document
                }
                _ => pod::block(target, release, &pools, options, findings),
            };
            move || document.render(options.json)
        });
        if output.text.is_some() { Output { changes, ..output } } else { output }
    }

    /// The faults of the release, and the flags that name no pool.
    fn faults_for(
        &self,
        target: Target,
        release: Option<&Release>,
        options: &TolerationOptions,
    ) -> Vec<Finding> {
        let mut faults = Vec::new();
        if let Some(release) = release {
            faults.extend(release.findings.iter().cloned());
            if target != Target::KubeSpawner {
                faults.extend(release.faults().into_iter().map(Finding::for_reading));
            }
        }
        if !self.pools.is_empty() {
            faults.extend(Pool::unmatched(&self.pools, &options.onto, "--onto"));
            faults.extend(Pool::unmatched(
                &self.pools,
                options.roles.iter().flat_map(|(pool, _)| pool),
                "--role",
            ));
        }
        faults
    }
}

/// The pools as they lastingly are (node conditions and start-up taints pass), with the roles that
/// flags give them.
pub(crate) fn with_roles(pools: &[Pool], roles: &[(Option<String>, Role)]) -> Vec<Pool> {
    let prepare = |pool: &Pool| {
        let mut pool = pool.clone();
        let passes = |taint: &Taint| platform::is_condition(taint) || platform::is_startup(taint);
        pool.taints.remove_lasting(passes);
        pool.nodes.iter_mut().for_each(|node| node.conditions.clear());
        let named = |pattern: &Option<String>| {
            pattern.as_ref().is_some_and(|pattern| matches_glob(pattern, &pool.name))
        };
        let is_named = roles.iter().any(|(pattern, _)| named(pattern));
        let applies = |pattern: &Option<String>| {
            if is_named { named(pattern) } else { pattern.is_none() && pool.roles().is_empty() }
        };
        let given: Vec<Role> =
            roles.iter().filter(|(pattern, _)| applies(pattern)).map(|(_, role)| *role).collect();
        if !given.is_empty() {
            pool.stated_roles = given.into_iter().collect();
        }
        pool
    };
    pools.iter().map(prepare).collect()
}
