//! The tolerations that pods need for a set of pools, at the paths where each chart reads them.

mod chart;
mod options;
mod pin;
mod plan;
mod pod;
mod report;

pub use options::{Target, TolerationOptions};
pub(crate) use plan::{Planner, ambiguous};

use crate::base::findings::{Action, Concern, Edit, FileEdit, Finding, Secrets};
use crate::base::model::syntax::matches_glob;
use crate::base::model::{Pool, Role, Taint};
use crate::base::output::Output;
use crate::formats::platform;
use crate::helm::{Chart, Release};
use crate::intake::inventory::Inventory;

impl Inventory {
    /// Writes the tolerations for the pools, as `taintconv tolerations` does.
    pub fn tolerations(&self, target: Target, options: &TolerationOptions) -> Output {
        self.files.budget().renew();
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

        let mut edits = Vec::new();
        let output = self.generate(faults, unread, |findings| {
            let pools = with_roles(&self.pools, &options.roles);
            let document = match release {
                Some(release) if target != Target::KubeSpawner => {
                    let (document, planned) =
                        chart::values(chart, release, pools, options, findings);
                    for edit in planned {
                        let edit = with_sensitive_pin_marked(edit, &self.exit.secrets);
                        edits.push(FileEdit::in_release(release, edit));
                    }
                    document
                }
                _ => pod::block(target, release, &pools, options, findings),
            };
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

/// A pin repeats a pool's label, whose key or value may come from a sensitive variable.
fn with_sensitive_pin_marked(edit: Edit, secrets: &Secrets) -> Edit {
    let Action::Set(value) = &edit.action else { return edit };
    let key = edit.path.last_key().unwrap_or_default();
    let secret = value.search(&|part| part.as_str().is_some_and(|text| secrets.appear_in(text)));
    if secret.is_none() && !secrets.appear_in(key) {
        return edit;
    }
    Edit { action: Action::Set(value.to_sensitive()), path: edit.path }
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
