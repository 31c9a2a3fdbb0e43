//! Which pools get profiles.

use super::hub::Hub;
use crate::base::findings::wording::quoted_list;
use crate::base::findings::{Finding, Rule};
use crate::base::model::{Pool, Requirement, Role, Trait};
use crate::formats::platform;
use crate::jobs::placement;
use crate::jobs::tolerate::{Planner, gpu_resource, report};
use crate::languages::write::shell_word;

/// Those that `onto` names, or else those that are for users. GPU pools come last, since the first
/// profile is the default.
pub(super) fn user_pools<'a>(
    hub: &Hub,
    planner: &Planner<'a>,
    onto: &[String],
    findings: &mut Vec<Finding>,
) -> Vec<&'a Pool> {
    let mut pools = if onto.is_empty() {
        meant_for_users(hub, planner, findings)
    } else {
        planner.pools.iter().filter(|pool| pool.is_named(onto)).collect()
    };
    pools.sort_by_key(|pool| gpu_resource(pool).is_some());
    pools
}

fn meant_for_users<'a>(
    hub: &Hub,
    planner: &Planner<'a>,
    findings: &mut Vec<Finding>,
) -> Vec<&'a Pool> {
    findings.extend(report::roles(planner.pools));
    let has_the_role = |pool: &Pool| pool.roles().contains_key(&Role::User);
    let has_a_plain_one =
        planner.pools.iter().any(|pool| has_the_role(pool) && gpu_resource(pool).is_none());
    let (mut pools, mut assumed) = (Vec::new(), Vec::new());
    for pool in planner.pools.iter().filter(|pool| has_the_role(pool) || pool.roles().is_empty()) {
        if !has_the_role(pool) && gpu_resource(pool).is_none() {
            if pool.taints.lasting().any(|taint| taint.value.effect().is_hard()) {
                findings.push(report::no_role(pool));
                continue;
            }
            if has_a_plain_one {
                continue;
            }
        }
        if let Some(reason) = why_not(pool, hub, planner) {
            let message = format!("{} gets no profile: {reason}", pool.title());
            let help = format!("--onto {} writes them all the same", shell_word(pool.name()));
            findings.push(Finding::unplaced(Rule::ClosedPool, message).with_help(help));
            continue;
        }
        assumed.extend((!has_the_role(pool)).then(|| pool.name()));
        pools.push(pool);
    }
    if !assumed.is_empty() {
        let message = format!("with no role, {} is taken to be for users", quoted_list(assumed));
        findings.push(
            Finding::unplaced(Rule::Assumed, message)
                .with_help("choose the pools with --onto POOL"),
        );
    }
    pools
}

fn why_not(pool: &Pool, hub: &Hub, planner: &Planner) -> Option<&'static str> {
    if hub.inventory.intent.is_closed(pool) {
        Some("taintconv.yaml says that it is closed")
    } else if pool.can_have_no_nodes() {
        Some("it can have no nodes")
    } else if pool.is(Trait::Windows) {
        Some("its nodes run Windows")
    } else if is_another_hubs(pool, hub, planner) {
        Some("the hub's values select other pools for its users")
    } else {
        None
    }
}

/// A selector for a machine or for one pool is a default, which a profile is there to change.
fn is_another_hubs(pool: &Pool, hub: &Hub, planner: &Planner) -> bool {
    let pool_labels = pool.provider.into_iter().flat_map(|own| &platform::facts(own).pool_labels);
    let is_a_default = |unmet: &&Requirement| {
        let is_in_the_selector = hub.user.spec.selector.iter().any(|own| own.key == unmet.key);
        is_in_the_selector
            && (unmet.key.ends_with("kubernetes.io/instance-type")
                || pool_labels.clone().any(|key| *key == unmet.key))
    };
    let fit = placement::fit(&hub.user, pool, planner.admission);
    fit.excluded || !fit.unmet.iter().all(is_a_default)
}
