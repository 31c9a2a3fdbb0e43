//! `--render`: the pods and the pools that the user's own `helm template` makes of a chart.

mod checks;
mod copy;
mod places;
mod program;
mod reach;

use std::path::Path;

use indexmap::IndexMap;

use super::Release;
use super::layers::merge_all;
use super::own_pools::OwnPools;
use super::release::Made;
use super::wrapper::{Rest, Template};
use super::written::Written;
use crate::base::findings::{Concern, Finding, Rule, Unread};
use crate::base::model::Workload;
use crate::base::signs;
use crate::base::source::{Gap, Origin, Source, Span, Value, ValuePath};
use crate::base::system::{shown, tidy};
use crate::formats::Decoded;
use crate::languages::read::{Files, yaml};
pub(super) use checks::without_checks;
pub(super) use copy::{ChartCopy, STAND_IN_HELPERS, as_written};
use places::{Clues, Places};
pub(super) use program::HELM;
pub(super) use reach::{Reach, Topic};

/// Helm gets this for a value that is not at hand, and whatever then holds it is unknown.
const STAND_IN: &str = "taintconv-unknown";

/// What Helm itself makes, less the pods of the hubs' charts.
#[derive(Clone, Debug, Default)]
pub(super) struct Rendered {
    pub made: Made,
    /// Where the values of the dependencies stand that were never fetched.
    dropped: Vec<ValuePath>,
}

impl Rendered {
    /// Whether Helm had the subchart whose values stand there.
    pub fn covers(&self, prefix: &ValuePath) -> bool {
        !self.dropped.iter().any(|dropped| prefix.starts_with(dropped))
    }
}

/// What the values that are not at hand may change about one object.
#[derive(Clone, Default)]
struct Doubts {
    placement: Option<Gap>,
    size: Option<Gap>,
    existence: Option<Gap>,
    pool: Option<Gap>,
}

#[derive(Default)]
struct Output {
    objects: Vec<Value>,
    /// For the objects that have some.
    doubts: Vec<(Value, Doubts)>,
    unread: Vec<Unread>,
}

impl Release {
    pub fn render(&mut self, files: &Files) {
        let (Some(wrapper), Some(values)) = (&self.wrapper, &self.values) else { return };
        let given = merge_all(
            self.layers.iter().filter(|layer| layer.is_users()).map(|layer| &layer.values),
        );
        let printed = ChartCopy::of(&wrapper.folder, files).and_then(|mut chart| {
            if !chart.may_print_something() {
                return Ok(("".into(), chart.dropped));
            }
            Ok((self.run_helm(&mut chart, &wrapper.folder, &given, files)?, chart.dropped))
        });
        match printed {
            Ok((manifests, dropped)) => {
                let output = self.read_output(&manifests, wrapper, values, files);
                self.take(output, dropped, files);
            }
            Err(fault) => self.note_failure(&wrapper.folder.clone(), &fault, &given),
        }
        self.built = Default::default();
    }

    fn note_failure(&mut self, folder: &Path, fault: &str, given: &Value) {
        if program::is_about_a_missing_helm(fault) {
            let message = format!("cannot render the chart in {}", folder.display());
            let finding = Finding::unplaced(Rule::Unreadable, message).with_help(fault);
            return self.findings.push(finding.with_help("--render needs Helm 3.16 or later"));
        }
        let place = Span::file_named(&shown(&tidy(&folder.join("Chart.yaml"))));
        let remedy = "give the release the values and the subcharts that `helm template` needs";
        let unread = Unread::new(Concern::Pods, "a chart that Helm refuses", &place, remedy);
        self.is_refused_by_helm = true;
        // Helm's message may quote any value.
        let is_secret = given.search(&|part| part.span.is_sensitive()).is_some();
        self.unread_files.push(if is_secret { unread } else { unread.named(fault) });
    }

    fn read_output(&self, manifests: &str, chart: &Rest, values: &Value, files: &Files) -> Output {
        let mut by_template: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for text in manifests.split("\n---\n") {
            let name = text.lines().find_map(|line| line.strip_prefix("# Source: "));
            by_template.entry(name.unwrap_or_default()).or_default().push(text);
        }
        let (written, places) = (Written::of(chart, files.budget()), Places::in_values(values));
        let mut output = Output::default();
        for (name, texts) in by_template {
            let prefix = subchart_of(name);
            if self.parts.iter().any(|part| !part.chart.is_supporting() && part.prefix == prefix) {
                continue;
            }
            let template = chart.templates.iter().find(|own| is_printed_as(own, &prefix, name));
            let file =
                template.map_or_else(|| Span::file_named(name), |own| Span::whole(&own.source));
            let Some(objects) = objects_in(&texts) else {
                let what = "rendered text that is not YAML";
                output.unread.push(Unread::new(Concern::Pods, what, &file, "fix the template"));
                continue;
            };
            let is_worth_reading = |_: &&Template| texts.iter().any(|text| may_matter(text));
            let documents = template
                .filter(is_worth_reading)
                .and_then(|own| written.documents(&own.source, None))
                .unwrap_or_default();
            let reach = template.map(|own| Reach::new(self, &written, own));
            for object in &objects {
                let as_written = written_form(object, &documents);
                let clues =
                    Clues { written: as_written, around: &file, values: prefix.find(values) };
                let object = places.place(object, clues);
                let doubt = |topic| match &reach {
                    Some(reach) => reach.doubt(as_written, topic),
                    None => self.doubt_about_a_packed_chart(&prefix, topic),
                };
                let can_be_doubted = template.is_none_or(|own| is_worth_reading(&own));
                match can_be_doubted.then(|| Doubts::by(doubt)).flatten() {
                    Some(doubts) => output.doubts.push((object, doubts)),
                    None => output.objects.push(object),
                }
            }
        }
        output
    }

    fn doubt_about_a_packed_chart(&self, prefix: &ValuePath, topic: Topic) -> Option<Gap> {
        let own = || {
            let values = prefix.find_through_gaps(self.values.as_ref()?)?;
            match topic {
                Topic::Pool => values.first_gap(),
                _ => values.as_unknown().or_else(|| reach::unknown_setting(values, topic)),
            }
        };
        self.hidden_values().or_else(own).cloned()
    }

    /// The guess that the chart is installed as the plan has it, if that is one.
    pub(super) fn guess(&self) -> Option<&Gap> {
        self.spec.existence_doubt.as_ref().filter(|_| self.spec.declared_at.is_none())
    }

    /// A layer that may set any value.
    fn hidden_values(&self) -> Option<&Gap> {
        self.hidden.iter().rfind(|layer| !layer.is_only_locked).map(|layer| &layer.gap)
    }

    fn take(&mut self, output: Output, dropped: Vec<ValuePath>, files: &Files) {
        let mut all = Decoded::default();
        let mut own = OwnPools::default();
        let doubted = output.doubts.into_iter().map(|(object, doubts)| (vec![object], doubts));
        for (objects, doubts) in [(output.objects, Doubts::default())].into_iter().chain(doubted) {
            let mut decoded = self.decode(&objects, files);
            decoded.workloads.iter_mut().for_each(|pod| doubts.cast_on(pod));
            decoded
                .pools
                .into_iter()
                .for_each(|pool| own.add(pool, doubts.pool.as_ref(), self.guess()));
            let unclaimed = decoded.unclaimed.iter().filter_map(|document| document.as_data());
            self.unread_files.extend(unclaimed.filter_map(of_an_unknown_kind));
            self.unread_files.extend(decoded.declarations.iter().map(|declaration| {
                let (what, place) =
                    ("a release that a chart declares", declaration.document.span());
                Unread::new(Concern::Pods, what, place, "give its values with -f")
            }));
            all.workloads.append(&mut decoded.workloads);
            all.companions.append(&mut decoded.companions);
            all.findings.append(&mut decoded.findings);
            all.ruled_out.append(&mut decoded.ruled_out);
        }
        all.ruled_out.extend(all.companions.rule_out_dormant(&mut all.workloads));
        for pod in &mut all.workloads {
            pod.slots.clear();
            pod.no_slot = Some("add the toleration under the key that the pod's template reads");
        }
        self.unread_files.extend(output.unread);
        self.own_pools = own;
        let made = Made { pods: all.workloads, faults: all.findings, ruled_out: all.ruled_out };
        self.rendered = Some(Rendered { made, dropped });
    }
}

impl Doubts {
    fn by(doubt: impl Fn(Topic) -> Option<Gap>) -> Option<Self> {
        let all = [Topic::Placement, Topic::Size, Topic::Existence, Topic::Pool].map(doubt);
        let has_some = all.iter().any(Option::is_some);
        let [placement, size, existence, pool] = all;
        has_some.then_some(Self { placement, size, existence, pool })
    }

    fn cast_on(&self, pod: &mut Workload) {
        self.placement.iter().for_each(|gap| pod.spec.doubt_all(gap));
        pod.spec.needs.doubt = pod.spec.needs.doubt.take().or(self.size.clone());
        pod.existence_doubt = pod.existence_doubt.take().or(self.existence.clone());
    }
}

/// Nothing, if some text is no YAML.
fn objects_in(texts: &[&str]) -> Option<Vec<Value>> {
    let mut objects = Vec::new();
    for text in texts {
        objects.extend(yaml::parse(&Source::new("", Origin::Builtin, *text)).ok()?.documents);
    }
    objects.retain(|object| !is_a_test(object));
    Some(objects)
}

fn may_matter(text: &str) -> bool {
    !text.contains("\nkind: CustomResourceDefinition") && signs::in_text(text).is_some()
}

fn of_an_unknown_kind(object: &Value) -> Option<Unread> {
    let kind = object.kind().filter(|kind| signs::names_a_pool(kind))?;
    let remedy = "list its pools in a canonical pool file";
    Some(Unread::new(Concern::Pools, "a pool that a chart makes", &object.span, remedy).named(kind))
}

/// The one document of its template that may have printed the object.
fn written_form<'a>(object: &Value, documents: &'a [Value]) -> Option<&'a Value> {
    let fits = |document: &&Value| {
        let at = |path| document.if_present().at(path).zip(object.at(path));
        document.if_present().has("kind")
            && [at("kind"), at("metadata.name")]
                .into_iter()
                .flatten()
                .all(|(written, printed)| places::may_print(written, printed))
    };
    let mut fitting = documents.iter().filter(fits);
    fitting.next().filter(|_| fitting.next().is_none())
}

/// `top/charts/a/templates/x.yaml` is of the subchart `a`.
fn subchart_of(template: &str) -> ValuePath {
    ValuePath::of_keys(
        template.split("/templates/").next().unwrap_or_default().split("/charts/").skip(1),
    )
}

fn is_printed_as(template: &Template, prefix: &ValuePath, name: &str) -> bool {
    let own = name.split_once("/templates/").map(|(_, path)| Path::new("templates").join(path));
    template.prefix == *prefix
        && template.source.path().zip(own).is_some_and(|(path, own)| path.ends_with(own))
}

/// Only `helm test` makes it.
fn is_a_test(object: &Value) -> bool {
    let hook = object
        .at("metadata.annotations")
        .and_then(|annotations| annotations.get("helm.sh/hook")?.as_str());
    hook.is_some_and(|hook| hook.starts_with("test"))
}
