//! Builds a chart's workloads from its facts and the merged values.

use super::facts::{Aspect, Mark, PodFacts};
use super::layers::LayerKind;
use super::part::Presence;
use super::release::Made;
use super::unread::RENDER;
use super::{Part, Release, conditions, globals, groups, profiles, python};
use crate::base::fields::Reader;
use crate::base::findings::wording::{ends_with_any, quote};
use crate::base::findings::{Finding, Rule, RuledOut, Severity};
use crate::base::model::{Role, Slot, Workload, WorkloadId, WorkloadKind};
use crate::base::signs;
use crate::base::source::{Cause, Data, Gap, Span, Unknown, Value, ValuePath};

pub(super) struct Builder<'a> {
    pub release: &'a Release,
    pub part: &'a Part,
    /// The merged values of this part.
    pub values: Value,
    pub reader: Reader,
}

pub(super) fn of_part(release: &Release, part: &Part, merged: &Value) -> Made {
    let mut reader = release.reader();
    report_odd_switches(&mut reader, part, merged);
    let part_presence = part.switches.presence(merged);
    if matches!(part_presence, Presence::No) {
        for layer in release.layers.iter().filter(|layer| layer.kind != LayerKind::ChartDefaults) {
            let own = part.prefix.find(&layer.values).filter(|own| signs::holds_a_setting(own));
            reader
                .ruled_out
                .extend(own.map(|own| RuledOut::new(&own.span, "the subchart is switched off")));
        }
        return Made::by(reader, Vec::new());
    }

    let mut builder = Builder::new(release, part, merged, reader);
    let (mut workloads, mut absent) = (Vec::new(), Vec::new());
    for facts in &part.chart.facts().pods {
        let own = builder.pod(facts);
        for (mut workload, presence) in [own].into_iter().chain(groups::pods(&mut builder, facts)) {
            match part_presence.clone().and(presence) {
                Presence::No => {
                    absent.push(workload);
                    continue;
                }
                Presence::Yes => {}
                Presence::Depends(gap) => workload.existence_doubt = Some(gap),
            }
            if facts.kubespawner {
                workloads.extend(profiles::user_pods(&mut builder, workload));
            } else {
                workloads.push(workload);
            }
        }
    }
    builder.reader.ruled_out.extend(only_for_absent(&absent, &workloads));
    python::cast_doubt(&mut builder, &mut workloads);
    for spec in
        workloads.iter_mut().map(|pod| &mut pod.spec).filter(|spec| spec.needs.doubt.is_none())
    {
        // Another file of the release may replace the default that a lone one leaves.
        spec.needs
            .excesses
            .retain(|excess| !release.is_one_of_its_files || excess.request.span.file().is_some());
        builder.reader.refuse_excesses(spec);
    }
    Made::by(builder.reader, workloads)
}

/// The settings that reach only pods which are switched off.
fn only_for_absent(absent: &[Workload], present: &[Workload]) -> Vec<RuledOut> {
    let mut ruled_out = Vec::new();
    for pod in absent {
        for place in pod.settings_in_files() {
            let mut in_use = present.iter().flat_map(Workload::settings_in_files);
            if !in_use.any(|other| other.sort_key() == place.sort_key()) {
                ruled_out.push(RuledOut::new(
                    place,
                    format!("the pod {} is switched off", quote(&pod.id)),
                ));
            }
        }
    }
    ruled_out
}

fn report_odd_switches(reader: &mut Reader, part: &Part, merged: &Value) {
    for path in part.switches.0.iter().flatten() {
        if let Some(flag) = path.find(merged)
            && !matches!(flag.data, Data::Null(_) | Data::Bool(_) | Data::Unknown(_))
        {
            let message =
                format!("Helm ignores the condition {}, which is not a boolean", quote(path));
            let finding = Finding::new(Rule::WrongType, &flag.span, message)
                .with_help("write true or false, without quotes");
            reader.report(finding.with_severity(Severity::Warning));
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(release: &'a Release, part: &'a Part, merged: &Value, mut reader: Reader) -> Self {
        let own = if part.prefix.0.is_empty() {
            Some(merged.clone())
        } else {
            reader.value_along(merged, &part.prefix)
        };
        let values = match own.as_ref().map(|own| reader.map(own, &quote(&part.prefix)).or_gap()) {
            Some(Ok(Some(values))) => values.clone(),
            Some(Err(gap)) => gap.into(),
            _ => part.chart.defaults().clone(),
        };
        Self { release, part, values: globals::handed_down(part, values, merged), reader }
    }

    pub fn path(&self, dotted: &str) -> ValuePath {
        globals::home(self.release, self.part, dotted)
    }

    /// A wrong type on the way is reported, and gives an unknown.
    pub fn value(&mut self, dotted: &str) -> Option<Value> {
        self.reader.value_at(&self.values, dotted)
    }

    /// A pod that is switched off is still built, so that faults in its settings do not wait to be
    /// found.
    pub fn pod(&mut self, facts: &'static PodFacts) -> (Workload, Presence) {
        let mut workload = self.workload(facts);
        let mut presence = self.all_hold(&facts.when);
        for mark in &facts.unknown {
            let Some(gap) = self.gap_of(mark) else { continue };
            let spec = &mut workload.spec;
            match mark.about {
                Aspect::Everything => {
                    spec.doubt_all(&gap);
                    presence = Presence::Depends(gap);
                }
                Aspect::Tolerations => spec.tolerations_doubt = Some(gap),
                Aspect::Selector => spec.selector_doubt = Some(gap),
                Aspect::Requests => spec.needs.doubt = Some(gap),
            }
        }
        if facts.only_on_removal {
            let message = "it runs only when the release is deleted or rolled back";
            let place = self.release.place().unwrap_or_default();
            let gap =
                Unknown::gap(Cause::Unresolved, message, "give it a pool before then", &place);
            presence = presence.and(Presence::Depends(gap));
        }
        if let Some(gap) = self.patch_that_may_place_it() {
            presence = presence.and(Presence::Depends(gap));
        }
        (workload, presence)
    }

    /// A chart may merge such a setting into a whole object, where `learn` does not follow it.
    fn patch_that_may_place_it(&self) -> Option<Gap> {
        let is_in_a_spec = |path: &ValuePath| {
            path.parent().last_key().is_some_and(|key| ends_with_any(key, &["spec"]))
        };
        let mut passed_on = self.release.strays.passed_on.iter();
        let (path, place) = passed_on
            .find(|(path, _)| path.starts_with(&self.part.prefix) && is_in_a_spec(path))?;
        let message = format!("{} may be meant for it", quote(path));
        Some(Unknown::gap(Cause::Unresolved, message, RENDER, place))
    }

    fn gap_of(&mut self, mark: &Mark) -> Option<Gap> {
        match self.all_hold(&mark.when) {
            Presence::No => return None,
            Presence::Depends(gap) => return Some(gap),
            Presence::Yes => {}
        }
        let what = match mark.about {
            Aspect::Everything => "whether and where it runs",
            Aspect::Tolerations => "its tolerations",
            Aspect::Selector => "its selector and affinity",
            Aspect::Requests => "its requests",
        };
        let message = format!("the description of {} does not tell {what}", self.part.chart);
        Some(match conditions::set_by_user(self.release, self.part, &mark.when) {
            Some((path, place)) => {
                let message = format!("{message} with this {}", quote(path));
                Unknown::gap(Cause::Unresolved, message, RENDER, &place)
            }
            None => {
                let place = self.release.place().unwrap_or_default();
                Unknown::gap(Cause::Unresolved, message, RENDER, &place)
            }
        })
    }

    fn workload(&mut self, facts: &'static PodFacts) -> Workload {
        let is_on_every_node =
            self.part.chart.is_supporting() && facts.kind == Some(WorkloadKind::DaemonSet);
        let mut workload = Workload {
            id: WorkloadId::new(&facts.name),
            kind: facts.kind.unwrap_or(WorkloadKind::Deployment),
            role: facts.role.or((!is_on_every_node).then_some(Role::Core)),
            is_for_gpu_pools: facts.gpu_pools,
            serves: facts.serves.as_deref(),
            provides: facts.provides.as_deref(),
            is_passing: facts.passing,
            ..Workload::default()
        };

        self.add_tolerations(&mut workload, facts);
        self.add_selectors(&mut workload, facts);
        if let Some(fixed) = &facts.fixed {
            let fixed = Value::from_json(fixed, &Span::default());
            self.reader.tolerations(&mut workload.spec, fixed.members_at("tolerations"));
            let own = std::mem::take(&mut workload.spec.selector);
            fixed
                .get("nodeSelector")
                .iter()
                .for_each(|selector| self.reader.selector(&mut workload.spec, selector));
            workload.spec.selector.retain(|fixed| !own.iter().any(|own| own.key == fixed.key));
            workload.spec.selector.extend(own);
        }
        self.add_affinity(&mut workload, facts);
        if !facts.kubespawner {
            self.add_request(&mut workload.spec, facts);
        }
        if let Some((_, name)) = self.first_filled(&facts.runtime_class) {
            let fields = Value::object([("runtimeClassName", name.clone())], &name.span);
            self.reader.pod_fields(&mut workload.spec, &fields);
        }
        if let Some(setting) = &facts.extra_spec
            && let Some(extra) = self.given(setting)
        {
            self.paste(&mut workload, &extra, &self.path(&setting.path));
        }
        workload
    }

    /// Lets the placement fields of `extra`, which stands at `path`, replace the pod's.
    pub fn paste(&mut self, workload: &mut Workload, extra: &Value, path: &ValuePath) {
        let extra = match self.reader.map(extra, &quote(path)).or_gap() {
            Ok(Some(extra)) => extra,
            Ok(None) => return,
            Err(gap) => return workload.spec.doubt_all(&gap),
        };
        if let Some(list) = extra.get("tolerations") {
            let old = std::mem::take(&mut workload.spec.tolerations);
            workload.lose(old, &list.span);
            workload.slots =
                vec![Slot { path: path.key("tolerations"), entries: list.members().to_vec() }];
        }
        if extra.get("nodeSelector").is_some() {
            workload.selector_path = Some(path.key("nodeSelector"));
        }
        self.reader.pod_fields(&mut workload.spec, extra);
    }
}
