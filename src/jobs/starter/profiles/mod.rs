//! A JupyterHub `profileList`: each user pool's node, whole and in shares.

mod choice;
mod hub;
mod place;
mod shares;

use serde_json::Value as Json;

use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Action, Edit, FileEdit, Finding, Rule};
use crate::base::model::Pool;
use crate::base::output::Output;
use crate::base::source::{Source, Span, Value};
use crate::helm::{Chart, Release};
use crate::intake::inventory::Inventory;
use crate::jobs::placement::{Admission, Offer};
use crate::jobs::tolerate::{Planner, Target, TolerationOptions, changed_values, report};
use crate::languages::write::Generated;
use hub::Hub;

const SHARED: &str = "the list of profiles is in a file that another release reads too";

impl Inventory {
    /// Writes values with a `singleuser.profileList`, as `taintconv tolerations --for profiles`
    /// does. Each user pool gets a profile for a whole node, and for a half, a quarter and an eighth
    /// of one. [`Workspace::write_tolerations`](crate::Workspace::write_tolerations) takes the result.
    pub fn profiles(&self, options: &TolerationOptions) -> Output {
        self.files.budget().renew();
        let specs = std::slice::from_ref(&options.release);
        let releases = self.releases(specs, Some(Chart::jupyterhub()));
        let release = releases.all.first().map(|(_, release)| release);
        self.generate_settings(
            Target::JupyterHub,
            release,
            options,
            |pools, findings| match release.and_then(|release| Hub::of(self, release)) {
                Some(hub) => values(hub, &pools, options, findings),
                None => {
                    let finding =
                        Finding::unplaced(Rule::NothingFound, "this release has no JupyterHub");
                    findings
                        .push(finding.with_help("give the hub's values with -f, or none at all"));
                    (Generated::Data(Vec::new()), Vec::new())
                }
            },
        )
    }
}

fn values(
    mut hub: Hub,
    pools: &[Pool],
    options: &TolerationOptions,
    findings: &mut Vec<Finding>,
) -> (Generated, Vec<FileEdit>) {
    let as_read = hub.release.clone();
    let planner = Planner { pools, admission: Admission::default() };
    findings.extend(report::doubts(std::slice::from_ref(&hub.user)));
    let chosen = choice::user_pools(&hub, &planner, &options.onto, findings);
    let others = hub.other_releases();
    let offers = offers(&hub, &others, &planner, &chosen);

    let mut profiles = Vec::new();
    for pool in chosen {
        let Some(placing) = place::on(pool, &hub, &planner, findings) else { continue };
        let mut own = pools.iter().zip(&offers).filter(|(each, _)| std::ptr::eq(*each, pool));
        let offers = own.next().map(|(_, offers)| &offers[..]).unwrap_or_default();
        profiles.extend(shares::of(pool, offers, &placing, &hub, findings));
    }
    if profiles.is_empty() {
        let finding =
            Finding::unplaced(Rule::NothingFound, "there is no pool to write profiles for");
        findings
            .push(finding.with_help("name one with --onto POOL; its machine type must be known"));
    }

    let pods: Vec<_> = profiles.iter().filter_map(|profile| hub.pod_of(profile)).collect();
    let is_used = |pool: &&Pool| pods.iter().any(|pod| planner.can_use(pod, pool));
    let used: Vec<&Pool> = pools.iter().filter(is_used).collect();
    let mut edits = Vec::from_iter(append(&mut hub, &profiles, findings));
    edits.extend(hub.open_to_pullers(&planner, &used));
    let document = changed_values(&hub.release, &edits, findings);
    let mut in_files =
        Vec::from_iter(edits.into_iter().map(|edit| FileEdit::in_release(&as_read, edit)));
    let mut of_the_list =
        in_files.iter().filter(|each| each.edit.path == hub.list).flat_map(|each| &each.file);
    if of_the_list.any(|file| is_shared(file, &hub, &others)) {
        for edit in &mut in_files {
            (edit.file, edit.files_in_effect) = (Err(SHARED), Vec::new());
        }
    }
    (document, in_files)
}

/// For each pool, what is left once the hub's pullers and the cluster's other DaemonSets are there.
fn offers(hub: &Hub, others: &[Release], planner: &Planner, chosen: &[&Pool]) -> Vec<Vec<Offer>> {
    let mut with_pullers = hub.clone();
    with_pullers.open_to_pullers(planner, chosen);
    let releases = Vec::from_iter(others.iter().chain([&with_pullers.release]));
    hub.inventory.offers_to_pods(planner.pools, &releases)
}

/// Whether the file is among the values of another of the cluster's releases.
fn is_shared(file: &Source, hub: &Hub, others: &[Release]) -> bool {
    let identity = |file: &Source| file.path().map(|path| hub.inventory.files.identity(path));
    // With -f, the release that has the same files is the hub itself.
    let files = |release: &Release| Vec::from_iter(release.files.iter().map(|file| identity(file)));
    let own = files(&hub.release);
    others.iter().map(files).any(|theirs| theirs != own && theirs.contains(&identity(file)))
}

/// Adds the profiles whose slugs the hub's list lacks.
fn append(hub: &mut Hub, profiles: &[Json], findings: &mut Vec<Finding>) -> Option<Edit> {
    let kept = hub.profiles().map_err(|refusal| findings.push(refusal)).ok()?;
    let (mut new, mut differing) = (Vec::new(), Vec::new());
    for profile in profiles {
        let slug = profile["slug"].as_str();
        let profile = Value::from_json(profile, &Span::default());
        match kept.iter().chain(&new).find(|other| other.name_at("slug") == slug) {
            Some(other) if other.to_json() == profile.to_json() => {}
            Some(_) => differing.extend(slug),
            None => new.push(profile),
        }
    }
    if !differing.is_empty() {
        let message =
            format!("the values already have {}, with other settings", quoted_list(differing));
        let help = "those stay as they are; remove a profile to have it written anew";
        findings.push(Finding::unplaced(Rule::Advice, message).with_help(help));
    } else if new.is_empty() && !profiles.is_empty() {
        findings.push(Finding::unplaced(Rule::Advice, "the values already have these profiles"));
    }
    if new.is_empty() {
        return None;
    }
    let edit = Edit { path: hub.list.clone(), action: Action::Append { kept, new } };
    hub.release.overlay(&edit.path, edit.action.result());
    Some(edit)
}
