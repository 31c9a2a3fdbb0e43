//! The tolerations that pods need for a set of pools, at the paths where each chart reads them.

mod chart;
mod dask_cluster;
mod gpu;
mod options;
mod output_file;
pub(crate) mod pin;
mod pin_guard;
mod plan;
mod pod;
mod profile;
pub(crate) mod report;

pub(crate) use chart::changed_values;
pub(crate) use gpu::{GPUS, gpu_resource};
pub use options::{Target, TolerationOptions};
pub(crate) use plan::{Planner, ambiguous};
pub(crate) use pod::tolerate;

use crate::base::findings::{Action, Concern, Edit, FileEdit, Finding, Secrets};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Role, Taint};
use crate::base::output::Output;
use crate::base::source::Value;
use crate::formats::platform;
use crate::helm::{Chart, Release};
use crate::intake::inventory::Inventory;
use crate::languages::write::Generated;

impl Inventory {
    /// Writes the tolerations for the pools, as `taintconv tolerations` does.
    pub fn tolerations(&self, target: Target, options: &TolerationOptions) -> Output {
        self.files.budget().renew();
        let (has_release, chart) = match target {
            Target::Pod | Target::Terraform | Target::DaskCluster => (false, None),
            Target::KubeSpawner => (!options.release.is_empty(), Some(Chart::jupyterhub())),
            Target::Values => (true, options.chart),
            _ => (true, target.chart()),
        };
        let specs = if has_release { std::slice::from_ref(&options.release) } else { &[] };
        let releases = self.releases(specs, chart);
        let release = releases.all.first().map(|(_, release)| release);
        self.generate_settings(target, release, options, |pools, findings| match release {
            _ if target == Target::DaskCluster => {
                dask_cluster::patches(self, pools, options, findings)
            }
            Some(release) if target != Target::KubeSpawner => {
                let (document, edits) =
                    chart::values(self, chart, release, pools, options, findings);
                let edits = edits.into_iter().map(|edit| FileEdit::in_release(release, edit));
                (document, edits.collect())
            }
            _ => (pod::block(target, release, &pools, options, findings), Vec::new()),
        })
    }

    /// Runs `make` on the pools with their roles, unless they, the release or a flag has an error.
    /// It gives the settings, and the edits that would put them into the user's files.
    pub(crate) fn generate_settings(
        &self,
        target: Target,
        release: Option<&Release>,
        options: &TolerationOptions,
        make: impl FnOnce(Vec<Pool>, &mut Vec<Finding>) -> (Generated, Vec<FileEdit>),
    ) -> Output {
        let faults = self.faults_for(target, release, options);
        let mut unread = release.map(Release::unread).unwrap_or_default();
        unread.retain(|place| place.concern <= Concern::Placement);

        let mut edits = Vec::new();
        let output = self.generate(faults, unread, |findings| {
            let (document, planned) = make(with_roles(&self.pools, &options.roles), findings);
            edits = planned;
            edits.iter_mut().for_each(|each| mark_secrets(&mut each.edit, &self.exit.secrets));
            move || document.render(options.json)
        });
        if output.text.is_some() { Output { edits, ..output } } else { output }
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

/// A pin or a profile repeats a pool's label, whose key or value may come from a sensitive variable.
fn mark_secrets(edit: &mut Edit, secrets: &Secrets) {
    let holds_one = |part: &Value| {
        part.as_str().is_some_and(|text| secrets.appear_in(text))
            || part.fields().any(|(key, _)| secrets.appear_in(key))
    };
    let is_under_one = secrets.appear_in(edit.path.last_key().unwrap_or_default());
    let new = match &mut edit.action {
        Action::Set(value) => std::slice::from_mut(value),
        Action::Append { new, .. } => new,
        Action::Remove | Action::Rename(_) | Action::Text(_) => return,
    };
    for value in new {
        if is_under_one || value.search(&holds_one).is_some() {
            *value = value.to_sensitive();
        }
    }
}

/// The pools as they lastingly are (node conditions and start-up taints pass), with the roles that
/// flags give them.
pub(crate) fn with_roles(pools: &[Pool], roles: &[(Option<String>, Role)]) -> Vec<Pool> {
    let mut pools = pools.to_vec();
    for pool in &mut pools {
        pool.taints.remove_lasting(|taint: &Taint| {
            platform::is_condition(taint) || platform::is_startup(taint)
        });
        pool.nodes.iter_mut().for_each(|node| node.conditions.clear());
        let given = roles_for(pool, roles);
        if !given.is_empty() {
            pool.stated_roles = given.into_iter().collect();
        }
    }
    pools
}

/// The roles given to the pool by name. Without any, and if it has none, those given to no pool.
fn roles_for(pool: &Pool, roles: &[(Option<String>, Role)]) -> Vec<Role> {
    let (mut by_name, mut for_any) = (Vec::new(), Vec::new());
    for (pattern, role) in roles {
        match pattern {
            Some(pattern) if matches_glob(pattern, &pool.name) => by_name.push(*role),
            None if pool.roles().is_empty() => for_any.push(*role),
            _ => {}
        }
    }
    if by_name.is_empty() { for_any } else { by_name }
}
