//! Holds a draft to plain `helm template` on seeded values. The draft is read just as `check` will
//! read it, and whatever Helm does not confirm is marked.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::draft::{Draft, within_its_chart};
use super::lab::{self, Lab, Switched};
use super::markers::is_empty;
use super::pods::DraftPod;
use super::printed::PrintedPod;
use super::study::Study;
use super::subject::is_partial;
use super::{Refusal, driver, seeds, writing};
use crate::base::fields::{Dialect, Reader};
use crate::base::model::{PodSpec, Workload, Workloads};
use crate::base::source::{Origin, Source, Span, Value};
use crate::base::system::{Scratch, parallel};
use crate::helm::between::differences;
use crate::helm::facts::{Aspect, Condition};
use crate::helm::{Chart, Release};
use crate::languages::read::yaml;

const FEWEST_SEEDS: usize = 20;
/// The whole chart is slow to render, so only so many seeds get all its templates.
const SEEDS_FOR_ALL_TEMPLATES: usize = 4;
/// Some seeds fail, so a pod that has not been seen gets this many more.
const SECOND_CHANCES: usize = 6;
/// With fewer failures, what they have in common may be chance.
const FEWEST_ALIKE: usize = 3;

/// Each pod with its template, as Helm calls that.
type Printed = Vec<(String, PrintedPod)>;

pub(super) fn hold(draft: &mut Draft, lab: &Lab, studies: &[Study]) -> Result<(), Refusal> {
    let charts = [copy(lab, |_| true)?, copy(lab, |path| is_needed(path, studies))?];
    let all = Vec::from_iter(
        studies.iter().flat_map(|study| study.pods.iter().map(move |pod| (study, pod))),
    );
    let mut random = Rng::with_seed(1);
    let wanted = all.iter().cycle().take(FEWEST_SEEDS.max(2 * all.len()));
    let first = [json!({})]
        .into_iter()
        .chain(wanted.map(|&wanted| seeds::values(studies, wanted, &mut random)));
    let mut trial = Trial {
        chart: as_a_chart(draft)?,
        draft,
        confirmed: BTreeSet::new(),
        failures: BTreeMap::new(),
    };
    trial.run(&Vec::from_iter(first), &charts);

    let unseen = all.iter().filter(|(study, pod)| {
        let is_it = |own: &DraftPod| {
            own.template == study.subject.printed_as && own.key == pod.existence.pod
        };
        trial
            .draft
            .pods
            .iter()
            .position(is_it)
            .is_some_and(|index| !trial.confirmed.contains(&index))
    });
    let again = unseen.flat_map(|&(study, pod)| [(study, pod); SECOND_CHANCES]);
    let again =
        again.map(|wanted| seeds::values(std::slice::from_ref(wanted.0), wanted, &mut random));
    trial.run(&Vec::from_iter(again), &charts);

    for ((index, aspect), seeds) in &trial.failures {
        let pod = &mut trial.draft.pods[*index];
        pod.mark(*aspect, Vec::from_iter(shared_cause(pod, *aspect, seeds)));
    }
    for (index, pod) in trial.draft.pods.iter_mut().enumerate() {
        if !trial.confirmed.contains(&index) {
            pod.mark(Aspect::Everything, pod.facts.when.clone());
        }
    }
    if draft.trials == 0 {
        let fault = lab::helm_template(&charts[0], &json!({})).err().unwrap_or_default();
        return Err(Refusal::new(
            fault,
            "see that `helm template` takes it with its default values",
        ));
    }
    Ok(())
}

struct Trial<'d, 'a> {
    draft: &'d mut Draft<'a>,
    /// The draft as it was before the trial.
    chart: Chart,
    /// The pods that Helm has printed.
    confirmed: BTreeSet<usize>,
    /// For a pod and an aspect, the values on which Helm disagrees.
    failures: BTreeMap<(usize, Aspect), Vec<Json>>,
}

impl Trial<'_, '_> {
    /// `charts` are the whole one, and one with only the templates of pods.
    fn run(&mut self, seeds: &[Json], charts: &[Scratch; 2]) {
        let render = |(number, values): &(usize, &Json)| {
            let charts = &charts[usize::from(*number >= SEEDS_FOR_ALL_TEMPLATES)..];
            charts.iter().find_map(|chart| pods_in(&lab::helm_template(chart, values).ok()?))
        };
        let results = parallel::map(&Vec::from_iter(seeds.iter().enumerate()), render);
        for (values, printed) in seeds.iter().zip(results) {
            if let Some(printed) = printed {
                self.compare(values, &printed);
                self.draft.trials += 1;
            }
        }
    }

    fn compare(&mut self, values: &Json, printed: &Printed) {
        let release = Release::of_chart(self.chart, &Value::from_json(values, &Span::default()));
        let described: Workloads = release.pods();
        let mut unexplained = Vec::from_iter(printed);
        for (index, pod) in self.draft.pods.iter().enumerate() {
            let is_it = |(template, own): &&(String, PrintedPod)| {
                *template == pod.template && pod.key.is_for(own.kind, &own.name)
            };
            let theirs =
                unexplained.iter().position(is_it).map(|position| &unexplained.remove(position).1);
            let ours = described
                .iter()
                .find(|own| own.id.as_str() == pod.facts.name && own.kind == pod.key.kind);
            self.confirmed.extend(theirs.map(|_| index));
            for aspect in disagreements(ours, theirs, pod.facts.only_on_removal) {
                self.failures.entry((index, aspect)).or_default().push(values.clone());
            }
        }
        let unread = release.unread();
        for (template, _) in unexplained.into_iter().filter(|(_, pod)| !pod.has_no_replicas) {
            if !unread.iter().any(|place| place.what().contains(within_its_chart(template))) {
                self.draft.add_more_pods(template, Vec::new());
            }
        }
    }
}

fn disagreements(
    ours: Option<&Workload>,
    theirs: Option<&PrintedPod>,
    is_only_on_removal: bool,
) -> Vec<Aspect> {
    let (ours, theirs) = match (ours, theirs) {
        (Some(ours), Some(theirs)) => (ours, theirs),
        (Some(ours), None) => {
            let is_in_doubt =
                if is_only_on_removal { &ours.spec.selector_doubt } else { &ours.existence_doubt };
            return Vec::from_iter(is_in_doubt.is_none().then_some(Aspect::Everything));
        }
        (None, Some(theirs)) if !theirs.has_no_replicas => return vec![Aspect::Everything],
        (None, _) => return Vec::new(),
    };
    let mut spec = PodSpec::default();
    let fields = Value::from_json(theirs.spec.as_ref().unwrap_or(&Json::Null), &Span::default());
    Reader::new(Dialect::Helm, None).pod_fields(&mut spec, &fields);
    let mut differing = differences(&ours.spec, &spec);
    differing.retain(|aspect| match aspect {
        Aspect::Tolerations => ours.spec.tolerations_doubt.is_none(),
        Aspect::Selector => ours.spec.selector_doubt.is_none(),
        Aspect::Requests => ours.spec.needs.doubt.is_none() && fields.get("containers").is_some(),
        Aspect::Everything => true,
    });
    differing
}

/// Helm's `merge` writes into its first map. If that is a global one, each template passes its own
/// entries on to the next, which shows only in the whole chart and only while the global is set.
fn shared_cause(pod: &DraftPod, aspect: Aspect, seeds: &[Json]) -> Option<Condition> {
    if aspect != Aspect::Selector {
        return None;
    }
    let paths = pod.facts.selectors.iter().map(|own| own.path.as_str());
    let mut globals = paths.filter(|path| path.starts_with("global."));
    let is_set = |values: &Json, path: &str| !is_empty(lab::at(values, &lab::keys_of(path)));
    let cause = globals.find(|path| {
        seeds.len() >= FEWEST_ALIKE && seeds.iter().all(|values| is_set(values, path))
    })?;
    Some(Condition::Filled(cause.to_owned()))
}

fn as_a_chart(draft: &Draft) -> Result<Chart, Refusal> {
    let text = writing::text(std::slice::from_ref(draft), &[]);
    let parsed = yaml::parse(&Source::new("", Origin::Builtin, text)).unwrap_or_default();
    Chart::described(&draft.lab.name, &parsed.documents).map_err(|fault| {
        Refusal::new(fault.message, "report this as a bug, and pass --render meanwhile")
    })
}

fn is_needed(path: &Path, studies: &[Study]) -> bool {
    studies.iter().any(|study| {
        study.subject.path == path || study.subject.includes.iter().any(|own| *own == path)
    })
}

/// With all helpers, and those of the other templates that `is_kept`.
fn copy(lab: &Lab, is_kept: impl Fn(&Path) -> bool) -> Result<Scratch, Refusal> {
    let mut files = lab.files_for_helm(Switched::ByValues);
    files.extend(driver::helpers(lab));
    let is_of_a_unit =
        |path: &Path| lab.units.iter().any(|unit| path.starts_with(unit.folder.join("templates")));
    let kept = lab
        .templates
        .iter()
        .filter(|(path, _)| !is_partial(path) && is_of_a_unit(path) && is_kept(path));
    files.extend(kept.map(|(path, source)| (path.clone(), source.text.clone().into_bytes())));
    lab::scratch(&files)
}

/// Nothing, if some object that may be a pod is no YAML.
fn pods_in(manifests: &str) -> Option<Printed> {
    let mut pods = Vec::new();
    for text in manifests.split("\n---\n").filter(|text| text.contains("\nspec:")) {
        let template =
            text.lines().find_map(|line| line.strip_prefix("# Source: ")).unwrap_or_default();
        let objects = yaml::parse(&Source::new("", Origin::Builtin, text)).ok()?.documents;
        let own = objects.iter().flat_map(|object| PrintedPod::all_in(&object.to_json()));
        pods.extend(own.map(|pod| (template.to_owned(), pod)));
    }
    Some(pods)
}
