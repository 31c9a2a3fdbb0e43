//! The scheduler and the workers of the objects of Dask's Kubernetes operator, as merge patches.

use indexmap::IndexMap;
use serde_json::json;

use super::chart::{DASK, adopt_named_pools, pin_of, wanted, without_gaps};
use super::options::TolerationOptions;
use super::pin_guard::PinGuard;
use super::plan::Planner;
use super::report;
use crate::base::findings::{Action, Edit, FileEdit, Finding, Rule};
use crate::base::model::{Pool, Requirement, Role, Slot, Workload, WorkloadId};
use crate::base::source::{Located, Span, Step, Value, ValuePath};
use crate::intake::inventory::Inventory;
use crate::jobs::placement::Admission;
use crate::languages::write::{Generated, compact};

const TERMS: &str =
    "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

impl Inventory {
    pub(crate) fn has_dask_clusters(&self) -> bool {
        self.workloads.iter().any(is_the_operators)
    }
}

fn is_the_operators(pod: &Workload) -> bool {
    pod.is_inferred && pod.role.is_some_and(|role| DASK.contains(&role))
}

/// One patch for each object among the inputs that lacks something, or else one for a new object.
pub(super) fn patches(
    inventory: &Inventory,
    mut pools: Vec<Pool>,
    options: &TolerationOptions,
    findings: &mut Vec<Finding>,
) -> (Generated, Vec<FileEdit>) {
    let mut pods: Vec<Workload> =
        inventory.workloads.iter().filter(|pod| is_the_operators(pod)).cloned().collect();
    if pods.is_empty() {
        pods = vec![blank("scheduler", Role::DaskScheduler), blank("worker", Role::DaskWorker)];
    }
    findings.extend(report::doubts(&pods));
    findings.extend(report::roles(&pools));
    findings.extend(adopt_named_pools(&mut pools, DASK, DASK, &options.onto));
    let planner = Planner { pools: &pools, admission: Admission::default() };

    let guard = options.pin.then(|| PinGuard::new(inventory, &planner));

    let (mut patches, mut edits) = (IndexMap::new(), Vec::new());
    for pod in &mut pods {
        let mut own = Vec::from_iter(open_a_pool(pod, &planner, &options.onto, findings));
        if let Some(guard) = &guard {
            own.extend(pin(pod, guard, &options.onto, findings));
        }
        for edit in own {
            let (file, bytes) = pod.span.sort_key();
            let object = (file.to_owned(), bytes, pod.namespace.clone(), name_of(pod).to_owned());
            let patch = patches.entry(object).or_insert_with(|| heading(pod));
            *patch = edit.path.set(patch, edit.action.result());
            edits.push(FileEdit::in_manifest(pod, edit));
        }
    }
    let mut outcome = report::outcome(&pods, &planner, false);
    if edits.is_empty() && !outcome.iter().chain(&*findings).any(is_an_obstacle) {
        let message = "the scheduler and the workers need nothing more";
        outcome.push(Finding::unplaced(Rule::Advice, message));
    }
    findings.extend(outcome);
    let mut documents: Vec<_> =
        patches.values().map(|patch| without_gaps(patch, findings)).collect();
    if documents.is_empty() {
        documents.push(json!({}));
    }
    (Generated::Data(documents), edits)
}

fn is_an_obstacle(finding: &Finding) -> bool {
    matches!(finding.rule, Rule::NoRole | Rule::Unschedulable | Rule::AmbiguousPool)
}

fn blank(part: &str, role: Role) -> Workload {
    let path = ValuePath::default().key("spec").key(part).join("spec.tolerations");
    Workload {
        id: WorkloadId::new(part),
        role: Some(role),
        slots: vec![Slot { path, entries: Vec::new() }],
        ..Workload::default()
    }
}

/// That of its object.
fn name_of(pod: &Workload) -> &str {
    if pod.is_inferred { pod.id.as_str().split('/').next().unwrap_or_default() } else { "" }
}

/// What tells which object a patch is for.
fn heading(pod: &Workload) -> Value {
    let name = pod.is_inferred.then(|| name_of(pod));
    let fields = json!({"metadata": {"name": name, "namespace": pod.namespace}});
    Value::from_json(&compact(fields), &Span::default())
}

fn open_a_pool(
    pod: &mut Workload,
    planner: &Planner,
    onto: &[String],
    findings: &mut Vec<Finding>,
) -> Option<Edit> {
    let tolerations = wanted(planner, pod, onto).map_err(|tie| findings.push(tie)).ok()?;
    if tolerations.is_empty() {
        return None;
    }
    let Some(slot) = pod.slots.last() else {
        findings.push(report::no_setting(pod, &tolerations));
        return None;
    };
    let edit = planner.append(slot, &tolerations);
    let new = tolerations.into_iter().map(|each| Located::new(each, &Span::default()));
    pod.spec.tolerations.extend(new);
    Some(edit)
}

fn pin(
    pod: &mut Workload,
    guard: &PinGuard,
    onto: &[String],
    findings: &mut Vec<Finding>,
) -> Vec<Edit> {
    let Some([spec @ .., Step::Key(_)]) = pod.slots.last().map(|slot| &slot.path.0[..]) else {
        return Vec::new();
    };
    let spec = ValuePath(spec.to_vec());
    (pod.selector_path, pod.terms_path) = (Some(spec.key("nodeSelector")), Some(spec.join(TERMS)));
    let mut edits = Vec::new();
    for (path, value) in pin_of(guard, pod, onto, findings) {
        let is_written = |own: &Requirement| {
            path.last_key() == Some(&own.key) && own.test.accepts(value.as_str())
        };
        if !pod.spec.selector.iter().any(is_written) {
            let action = Action::Set(Value::from_json(&value, &Span::default()));
            edits.push(Edit { path, action });
        }
    }
    edits
}
