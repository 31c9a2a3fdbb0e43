//! Builds a chart's workloads from its facts and the merged values.

use super::facts::{Condition, PodFacts, Purpose, Setting};
use super::layers::LayerKind;
use super::part::Presence;
use super::part::Switches;
use super::release::Made;
use super::sizes::Sizes;
use super::{Part, Release, groups, profiles, python, user_defaults};
use crate::base::fields::{Field, Reader};
use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, RuledOut, Severity};
use crate::base::model::{
    PodSpec, Requirement, Role, Slot, Term, Version, Workload, WorkloadId, WorkloadKind,
};
use crate::base::signs;
use crate::base::source::{Cause, Data, Span, Unknown, Value, ValuePath};

const PURPOSE_LABEL: &str = "hub.jupyter.org/node-purpose";
const REQUIRED_TERMS: &str =
    "nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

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
    let mut builder = Builder { release, part, values, reader };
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
        for place in settings_in_files(pod) {
            let mut in_use = present.iter().flat_map(settings_in_files);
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

fn settings_in_files(pod: &Workload) -> impl Iterator<Item = &Span> {
    let spec = &pod.spec;
    spec.tolerations
        .iter()
        .map(|toleration| &toleration.span)
        .chain(spec.requirements().map(|requirement| &requirement.span))
        .chain(spec.needs.amounts.values().map(|amount| &amount.span))
        .filter(|place| place.file().is_some())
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

impl Builder<'_> {
    pub fn path(&self, dotted: &str) -> ValuePath {
        self.part.prefix.join(dotted)
    }

    /// A wrong type on the way is reported, and gives an unknown.
    pub fn value(&mut self, dotted: &str) -> Option<Value> {
        self.reader.value_at(&self.values, dotted)
    }

    /// A pod that is switched off is still built, so that faults in its settings do not wait to be
    /// found.
    pub fn pod(&mut self, facts: &'static PodFacts) -> (Workload, Presence) {
        let workload = self.workload(facts);
        let conditions = facts.when.iter().map(|condition| self.presence(condition));
        (workload, conditions.fold(Presence::Yes, Presence::and))
    }

    fn presence(&mut self, condition: &Condition) -> Presence {
        let (reader, values) = (&mut self.reader, &self.values);
        let holds = match condition {
            Condition::EnabledSince(_, since) if self.part.version < *since => Field::Known(true),
            // To a template, any text that is not empty is true.
            Condition::Enabled(path) | Condition::EnabledSince(path, _) => {
                reader.scalar_at(values, path).map(|text| {
                    let written = values.at(path).and_then(Value::as_str);
                    written.map_or(text != "false" && text != "0", |text| !text.is_empty())
                })
            }
            Condition::Disabled(path) => {
                return match self.presence(&Condition::Enabled(path.clone())) {
                    Presence::Yes => Presence::No,
                    Presence::No => Presence::Yes,
                    depends => depends,
                };
            }
            Condition::FirstOf(paths) => {
                let paths = paths.iter().map(|path| ValuePath::default().join(path));
                return Switches(vec![paths.collect()]).presence(values);
            }
            Condition::Replicas(path) => match reader.scalar_at(values, path) {
                Field::Absent => Field::Known(true),
                Field::Known(replicas) if replicas == "0" => {
                    let holder = values.at(path.rsplit_once('.').map_or("", |(holder, _)| holder));
                    holder.map_or(Field::Absent, |holder| reader.is_scaled_up(holder))
                }
                replicas => replicas.map(|_| true),
            },
            Condition::Filled(path) => reader.find(values, path).map(|value| !value.is_empty()),
            Condition::Equals(path, wanted) => {
                reader.scalar_at(values, path).map(|text| text == *wanted)
            }
        };
        holds.or_gap().map_or_else(Presence::Depends, |holds| (holds == Some(true)).into())
    }

    fn workload(&mut self, facts: &'static PodFacts) -> Workload {
        let version = self.part.version;
        let is_read = |setting: &&Setting| setting.versions.include(version);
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

        if facts.user_tolerations.is_some_and(|versions| versions.include(version)) {
            self.reader.tolerations(&mut workload.spec, user_defaults());
        }
        for list in facts.tolerations.iter().filter(is_read) {
            self.add_list(&mut workload, list);
        }
        if workload.slots.is_empty() {
            workload.no_slot = facts.no_tolerations.as_deref();
        }

        for setting in facts.selectors.iter().filter(is_read) {
            let path = self.path(&setting.path);
            if let Some(selector) =
                self.value(&setting.path).filter(|selector| !selector.is_empty())
            {
                self.add_selector(&mut workload.spec, &selector, &path);
                workload.selector_path = Some(path);
                break;
            }
            workload.selector_path.get_or_insert(path);
        }

        if let Some(shared) = facts
            .shared_selector
            .as_ref()
            .filter(is_read)
            .and_then(|setting| self.value(&setting.path))
        {
            self.add_over_selector(&mut workload.spec, &shared);
            let mut selectors = self.part.chart.facts().pods.iter().flat_map(|pod| &pod.selectors);
            if !shared.is_empty()
                && selectors.any(|own| self.release.is_set_by_user(&self.path(&own.path)))
            {
                // Helm's `merge` writes into the shared map, so each template sees the ones before it.
                let message =
                    "the chart lets one pod's selector leak into the next, through the shared one";
                workload.spec.selector_doubt = Some(Unknown::gap(
                    Cause::Unresolved,
                    message,
                    "set only one of the two, or pass --render",
                    &shared.span,
                ));
            }
        }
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
        if let Some(setting) = facts.extra_spec.as_ref().filter(is_read)
            && let Some(extra) = self.value(&setting.path)
        {
            self.paste(&mut workload, &extra, &self.path(&setting.path));
        }
        workload
    }

    fn add_request(&mut self, spec: &mut PodSpec, facts: &PodFacts) {
        let written = facts
            .resources
            .iter()
            .filter_map(|path| self.value(path))
            .filter(|resources| !resources.is_empty());
        let mut containers: Vec<Value> = written
            .map(|resources| Value::object([("resources", resources.clone())], &resources.span))
            .collect();
        if let Some(size) = facts.size.as_ref().filter(|_| containers.is_empty()) {
            let [cpu, memory, extra] = [&size.cpu, &size.memory, &size.extra]
                .map(|paths| paths.each_ref().map(|path| self.value(path)));
            let sizes = Sizes { cpu, memory, extra, container: self.value(&size.container) };
            containers.push(sizes.container(&mut self.reader, size.maker));
        }
        if containers.is_empty() {
            // It asks for nothing, but a LimitRange may give it a request.
            containers.push(Value::object::<&str>([], &Span::default()));
        }
        let [more, at_start] =
            [&facts.containers, &facts.init_containers].map(|path| self.value(path.as_ref()?));
        self.set_containers(spec, containers, more, at_start);
    }

    /// The further containers and the init containers may each be a list or a map.
    pub fn set_containers(
        &mut self,
        spec: &mut PodSpec,
        main: Vec<Value>,
        more: Option<Value>,
        at_start: Option<Value>,
    ) {
        let span = &Span::default();
        let listed = |all: Option<Value>| -> Vec<Value> {
            let members = all
                .iter()
                .flat_map(|all| all.members().iter().chain(all.fields().map(|(_, each)| each)));
            members.filter(|each| !each.is_null()).cloned().collect()
        };
        let lists =
            [("containers", [main, listed(more)].concat()), ("initContainers", listed(at_start))];
        let doubt = spec.needs.doubt.take();
        self.reader.pod_fields(
            spec,
            &Value::object(lists.map(|(name, list)| (name, Value::list(list, span))), span),
        );
        spec.needs.doubt = doubt.or(spec.needs.doubt.take());
    }

    fn add_list(&mut self, workload: &mut Workload, setting: &Setting) {
        let path = self.path(&setting.path);
        let null_fails = self
            .part
            .chart
            .facts()
            .null_list_fails_since
            .is_some_and(|since| self.part.version >= since);
        if null_fails && let Some(null) = null_on(&self.values, &setting.path) {
            let message = format!(
                "this null removes `{path}`, and the chart fails to render without that list"
            );
            self.reader.refuse(
                Rule::WrongType,
                null,
                &message,
                "remove the line, or give it a value: `[]` is an empty list",
            );
            workload.spec.refused = true;
        }
        let list = self.value(&setting.path);
        if let Some(list) = &list {
            self.reader.toleration_list(&mut workload.spec, list, &quote(&path));
            let earlier = self.release.layers.iter().filter_map(|layer| path.find(&layer.values));
            for replaced in
                earlier.filter(|earlier| earlier.span.sort_key() != list.span.sort_key())
            {
                let mut old = PodSpec::default();
                Reader::default().tolerations(&mut old, replaced.items());
                workload.lose(old.tolerations, &list.span);
            }
        }
        if !setting.read_only {
            let entries = list.map(|list| list.members().to_vec()).unwrap_or_default();
            workload.slots.push(Slot { path, entries });
        }
    }

    fn add_over_selector(&mut self, spec: &mut PodSpec, selector: &Value) {
        let own = std::mem::take(&mut spec.selector);
        self.reader.selector(spec, selector);
        spec.selector.extend(own.into_iter().filter(|requirement| !selector.has(&requirement.key)));
    }

    fn add_selector(&mut self, spec: &mut PodSpec, selector: &Value, path: &ValuePath) {
        self.reader.selector(spec, selector);
        for (key, null) in selector.fields().filter(|(_, value)| value.is_null()) {
            let path = path.key(key);
            let has_default_in = |kind: LayerKind| {
                let mut layers = self.release.layers.iter().filter(|layer| layer.kind == kind);
                layers.any(|layer| path.find(&layer.values).is_some_and(|value| !value.is_null()))
            };
            let is_the_wrappers = has_default_in(LayerKind::WrapperDefaults);
            let helm = self.release.spec.helm_version;
            if has_default_in(LayerKind::ChartDefaults)
                || (is_the_wrappers && helm.is_some_and(|helm| helm < Version(3, 17, 0)))
            {
                spec.selector.retain(|requirement| requirement.key != key);
                continue;
            }
            let message = if is_the_wrappers && helm.is_none_or(|helm| helm < Version(3, 19, 0)) {
                spec.unsure_selector
                    .extend(spec.selector.extract_if(.., |requirement| requirement.key == key));
                format!(
                    "Helm 3.16 removes {} from the selector, but 3.19 and 4 keep it and demand an empty value",
                    quote(key)
                )
            } else {
                format!(
                    "this null does not remove {}: Helm keeps it, and the pod demands an empty value",
                    quote(key)
                )
            };
            let help = "set the key only in the files that need it";
            self.reader
                .report(Finding::new(Rule::AmbiguousValue, &null.span, message).with_help(help));
        }
    }

    fn add_affinity(&mut self, workload: &mut Workload, facts: &PodFacts) {
        if let Some(dotted) = &facts.affinity {
            workload.terms_path = Some(self.path(dotted).join(REQUIRED_TERMS));
            if let Some(affinity) = self.value(dotted) {
                self.reader.affinity(&mut workload.spec, &affinity);
            }
        }
        if let Some(purpose) = &facts.purpose {
            self.add_purpose(&mut workload.spec, purpose);
        }
        if let Some(dotted) = facts.extra_terms.as_ref().map(|holder| format!("{holder}.required"))
        {
            workload.terms_path = Some(self.path(&dotted));
            let terms = self
                .reader
                .list_at(&self.values, &dotted)
                .or_note(&mut workload.spec.selector_doubt);
            self.reader.terms(&mut workload.spec, terms.unwrap_or_default());
        }
    }

    fn add_purpose(&mut self, spec: &mut PodSpec, purpose: &Purpose) {
        let mode = self.reader.find(&self.values, &format!("{}.matchNodePurpose", purpose.path));
        let Some(mode) = mode.or_note(&mut spec.selector_doubt) else { return };
        match mode.as_str() {
            Some("require") => {
                let labels = vec![Requirement::equals(PURPOSE_LABEL, &purpose.value, &mode.span)];
                spec.affinity = Some(vec![Term { labels, names: Vec::new() }]);
            }
            Some("prefer" | "ignore") => {}
            _ => {
                self.reader.refuse(
                    Rule::InvalidValue,
                    &mode.span,
                    "the chart refuses this `matchNodePurpose`",
                    "write ignore, prefer or require",
                );
                spec.refused = true;
            }
        }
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

/// The place of a null at the path, or above it.
fn null_on<'a>(root: &'a Value, dotted: &str) -> Option<&'a Span> {
    let mut value = root;
    for key in dotted.split('.') {
        value = &value.entry(key)?.value;
        if value.is_null() {
            return Some(&value.span);
        }
    }
    None
}
