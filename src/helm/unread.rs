//! The parts of a release that may make or place pods, and are not modelled.

use super::part::Presence;
use super::pods::Builder;
use super::stack::Hidden;
use super::wrapper::{Rest, Template};
use super::{Part, Release, conditions, templates};
use crate::base::fields::Reader;
use crate::base::findings::wording::quote;
use crate::base::findings::{Concern, Unread};
use crate::base::model::Workload;
use crate::base::object_kind::ObjectKind;
use crate::base::source::{Data, Span, Value};

pub(super) const RENDER: &str = "pass --render if the chart is on disk, or pipe in the rendered chart: helm template CHART -f VALUES | taintconv check POOLS -";
pub(super) const LEARN: &str =
    "describe the chart: taintconv learn CHART -o .taintconv/charts/NAME.yaml";
const FETCH: &str = "fetch it for --render: helm dependency build CHART";
/// Bitnami's library of helpers, which makes no objects.
const LIBRARY_CHART: &str = "common";

impl Release {
    pub(super) fn find_unread(&self, pods: &[Workload]) -> Vec<Unread> {
        let mut unread = [&self.unread_files[..], &self.own_pools.unread].concat();
        for Hidden { gap, unread: place, .. } in &self.hidden {
            // Where there are pods, their verdicts tell of the gap.
            if place.is_some() || pods.is_empty() {
                let what = "a part of a release that is out of sight";
                let own =
                    Unread::new(Concern::Pods, what, &gap.span, &gap.remedy).named(&gap.message);
                unread.push(place.clone().unwrap_or(own));
            }
        }
        let Some(values) = &self.values else {
            return unread;
        };
        if let Some(owner) = self.inferred_as.as_ref().filter(|_| self.wrapper.is_none()) {
            unread.push(
                Unread::new(
                    Concern::Pods,
                    "the pods of a chart that its values do not show",
                    &owner.span,
                    format!("{LEARN}; or {RENDER}"),
                )
                .named(quote(&owner.id)),
            );
        }
        match &self.wrapper {
            Some(wrapper) => unread.extend(self.of_wrapper(wrapper, values)),
            None => unread.extend(self.strays.of_other_charts.iter().map(|(path, span)| {
                Unread::new(
                    Concern::Placement,
                    "values for a chart that is not modelled",
                    span,
                    RENDER,
                )
                .named(quote(path))
            })),
        }
        let is_open = |part: &&Part| {
            let is_rendered = part.chart.is_supporting() && self.has_rendered(&part.prefix);
            !is_rendered && !matches!(part.switches.presence(values), Presence::No)
        };
        for part in self.parts.iter().filter(is_open) {
            unread.extend(self.beyond_its_description(part, values));
            for (path, what) in &part.chart.facts().unread {
                if let Some(value) =
                    part.prefix.join(path).find(values).filter(|value| {
                        !value.is_empty() && !matches!(value.data, Data::Bool(false))
                    })
                {
                    let remedy = if part.chart.is_supporting() {
                        RENDER
                    } else {
                        "give its contents as one more file with -f"
                    };
                    unread.push(
                        Unread::new(Concern::Pods, what, &value.span, remedy).named(quote(path)),
                    );
                }
            }
        }
        unread
    }

    /// What a learned description says that it leaves out.
    fn beyond_its_description(&self, part: &Part, values: &Value) -> Vec<Unread> {
        let facts = part.chart.facts();
        if !facts.is_learned() {
            return Vec::new();
        }
        let mut builder = Builder::new(self, part, values, Reader::default());
        let (whole, mut unread) = (self.place().unwrap_or_default(), Vec::new());
        for more in &facts.more_pods {
            if !matches!(builder.all_hold(&more.when), Presence::No) {
                let place = conditions::set_by_user(self, part, &more.when);
                let place = place.map_or(whole.clone(), |(_, place)| place);
                let what = "pods that a chart's description leaves out";
                unread.push(Unread::new(Concern::Pods, what, &place, RENDER).named(&more.template));
            }
        }
        for path in &facts.objects {
            if let Some(pod) = builder.values.at(path).and_then(|all| all.search(&may_be_a_pod)) {
                let what = "further objects of a chart, with pods";
                unread.push(Unread::new(Concern::Pods, what, &pod.span, RENDER).named(quote(path)));
            }
        }
        // On disk, its Chart.yaml leads to those at its top.
        for subchart in facts.left_out.iter().filter(|own| !part.is_on_disk || own.contains('.')) {
            let what = "a subchart that is not modelled";
            unread.push(Unread::new(Concern::Pods, what, &whole, RENDER).named(quote(subchart)));
        }
        let passed_on =
            self.strays.passed_on.iter().filter(|(path, _)| path.starts_with(&part.prefix));
        for (path, place) in passed_on {
            let what = "a setting that its chart's description does not follow";
            let remedy = "ignore this if it places no pods, or check the pods that it is for";
            unread.push(Unread::new(Concern::Placement, what, place, remedy).named(quote(path)));
        }
        unread
    }

    /// The name of the chart on disk, if the release has one.
    pub fn wrapper_name(&self) -> Option<&str> {
        self.wrapper.as_ref().map(|wrapper| wrapper.name.as_str())
    }

    fn of_wrapper(&self, wrapper: &Rest, values: &Value) -> Vec<Unread> {
        let mut unread = Vec::new();
        for place in wrapper.outdated.iter().filter(|_| self.rendered.is_none()) {
            let what = "a description whose chart has changed since";
            unread.push(Unread::new(Concern::Pods, what, place, "run `taintconv learn` again"));
        }
        for dependency in &wrapper.dependencies {
            if dependency.name != LIBRARY_CHART
                && !self.has_rendered(&dependency.prefix)
                && !matches!(dependency.switches.presence(values), Presence::No)
            {
                let subchart = Unread::new(
                    Concern::Pods,
                    "a subchart that is not modelled",
                    &dependency.span,
                    format!("{LEARN}; or {}", if self.rendered.is_some() { FETCH } else { RENDER }),
                );
                unread.push(subchart.named(quote(&dependency.name)));
            }
        }
        let is_open = |template: &&Template| {
            self.rendered.is_none()
                // The refusal is named, and stands for the chart's pods.
                && (!self.is_refused_by_helm || template.may_hold_pools())
                && !is_switched_off(template, values)
                && !self.own_pools.settled.contains(&template.source.name)
        };
        for template in wrapper.templates.iter().filter(is_open) {
            let Some(sign) = &template.sign else { continue };
            let (concern, what, remedy) = match sign.concern {
                Concern::Pools => {
                    (Concern::Pools, "a pool among a chart's own templates", RENDER.to_owned())
                }
                _ => (Concern::Pods, "a chart's own template", format!("{LEARN}; or {RENDER}")),
            };
            unread.push(Unread::new(
                concern,
                what,
                &Span::new(&template.source, sign.place.clone()),
                remedy,
            ));
        }
        unread
    }
}

fn may_be_a_pod(part: &Value) -> bool {
    part.as_unknown().is_some()
        || part.has("containers")
        || (part.has("kind") && ObjectKind::of(part).leads_to_pods())
        || part.as_str().is_some_and(|text| text.contains("containers:"))
}

pub(super) fn is_switched_off(template: &Template, values: &Value) -> bool {
    let is_false = |path: &str| {
        let flag = template.prefix.join(path).find_through_gaps(values);
        flag.is_none_or(|flag| flag.is_empty() || matches!(flag.data, Data::Bool(false)))
    };
    matches!(template.switches.presence(values), Presence::No)
        || templates::switch(&template.source.text).is_some_and(is_false)
}
