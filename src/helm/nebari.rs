//! The user, puller and Dask pods that Nebari would create from its config.

use super::Release;
use super::layers::merge;
use super::sizes::{Maker, Sizes};
use crate::base::fields::Reader;
use crate::base::findings::Finding;
use crate::base::model::{Pool, Request, Role, Toleration, Workload, WorkloadId, WorkloadKind};
use crate::base::source::{Span, Value, ValuePath};
use crate::formats::nebari::cloud_of;

const USERS: &str = "Nebari gives user pods the tolerations of the group `user`; for another group, add `tolerations` to the profile's kubespawner_override";
const PULLERS: &str = "Nebari gives its pullers no tolerations; add them under jupyterhub.overrides.prePuller.extraTolerations";
const DASK: &str = "Nebari gives Dask pods the tolerations of the group `worker`; for another group, add them to the profile's worker_extra_pod_config";

pub(crate) fn pods(config: &Value, pools: &[Pool]) -> (Vec<Workload>, Vec<Finding>) {
    let Some(cloud) = cloud_of(config) else { return Default::default() };
    let group = |name: &str, key: &str| {
        let pool = pools.iter().find(|pool| pool.name == name);
        let span = pool.map_or(&config.span, |pool| &pool.span);
        // They are Nebari's, and not the user's own, so they have no place.
        let tolerations = pool
            .into_iter()
            .flat_map(Pool::taints)
            .map(|taint| Value::from_json(&Toleration::of(taint).to_json(), &Span::default()));
        (Value::object([(key, Value::text(name, span))], span), tolerations.collect::<Vec<_>>())
    };
    let (selector, tolerations) = group("user", cloud.selector);
    let (mut workloads, mut findings) = user_pods(config, selector, &tolerations);
    let (selector, tolerations) = group("worker", cloud.selector);
    let mut reader = Reader::default();
    for (name, role, field) in [
        ("dask-scheduler", Role::DaskScheduler, "scheduler_extra_pod_config"),
        ("dask-worker", Role::DaskWorker, "worker_extra_pod_config"),
    ] {
        let profiles = || config.at("profiles.dask_worker").into_iter().flat_map(Value::fields);
        let own = profiles().filter_map(|(profile, settings)| {
            Some((
                WorkloadId::new(name).narrowed(profile),
                Some(settings.get(field)?),
                vec![settings],
            ))
        });
        let has_plain =
            profiles().next().is_none() || profiles().any(|(_, settings)| !settings.has(field));
        let plain = profiles()
            .map(|(_, settings)| settings)
            .filter(|settings| !settings.has(field))
            .collect();
        for (id, extra, sized_by) in
            has_plain.then(|| (WorkloadId::new(name), None, plain)).into_iter().chain(own)
        {
            let mut pod = Workload {
                id,
                kind: WorkloadKind::Pod,
                role: Some(role),
                no_slot: Some(DASK),
                ..Workload::default()
            };
            // The profiles that are placed alike are one pod, with the largest of their requests.
            for settings in sized_by {
                pod.spec.needs.raise_to(&dask_request(
                    &mut reader,
                    settings,
                    &name["dask-".len()..],
                ));
            }
            reader.selector(&mut pod.spec, &selector);
            extra.into_iter().for_each(|extra| reader.pod_fields(&mut pod.spec, extra));
            reader.tolerations(&mut pod.spec, &tolerations);
            workloads.push(pod);
        }
    }
    findings.extend(reader.finish());
    (workloads, findings)
}

/// `part` is `worker` or `scheduler`.
fn dask_request(reader: &mut Reader, profile: &Value, part: &str) -> Request {
    let setting = |name: &str| profile.get(&format!("{part}_{name}")).cloned();
    let sizes = Sizes {
        cpu: [setting("cores"), None],
        memory: [setting("memory"), None],
        container: setting("extra_container_config"),
        ..Sizes::default()
    };
    let containers = Value::list(vec![sizes.container(reader, Maker::DaskGateway)], &profile.span);
    reader.pod_request(&Value::object([("containers", containers)], &profile.span))
}

/// Builds the values that Nebari gives the jupyterhub chart. Unlike KubeSpawner, it adds a
/// profile's tolerations to its own.
fn user_pods(
    config: &Value,
    selector: Value,
    tolerations: &[Value],
) -> (Vec<Workload>, Vec<Finding>) {
    let (top, span) = (ValuePath::default(), &config.span);
    let own_list = top.join("kubespawner_override.tolerations");
    let with_tolerations = |profile: &Value| {
        let own = own_list.find(profile).map_or(&[][..], Value::items);
        own_list.set(profile, Value::list([own, tolerations].concat(), &profile.span))
    };
    let profiles = match config.at("profiles.jupyterlab") {
        Some(unknown) if unknown.as_unknown().is_some() => unknown.clone(),
        written => Value::list(
            written.map_or(&[][..], Value::items).iter().map(with_tolerations).collect(),
            span,
        ),
    };
    let mut values = Value::object(
        [(
            "singleuser",
            Value::object([("nodeSelector", selector), ("profileList", profiles)], span),
        )],
        span,
    );
    values = top
        .join("hub.config.KubeSpawner.tolerations")
        .set(&values, Value::list(tolerations.to_vec(), span));
    let values = config
        .at("jupyterhub.overrides")
        .map_or_else(|| values.clone(), |overrides| merge(&values, overrides));
    let (mut workloads, findings) = Release::of_lone_file(&[values], None)
        .map(|release| (release.pods().to_vec(), release.faults()))
        .unwrap_or_default();
    workloads.retain(|pod| pod.role == Some(Role::User));
    for pod in &mut workloads {
        pod.slots.clear();
        pod.lost.clear();
        pod.no_slot = Some(if pod.is_daemon_set() { PULLERS } else { USERS });
    }
    (workloads, findings)
}
