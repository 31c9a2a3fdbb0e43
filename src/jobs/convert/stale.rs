//! The labels and taints of a converted pool that name the machine or the platform that it has left.

use crate::base::findings::wording::quote;
use crate::base::findings::{Finding, Rule, Severity};
use crate::base::model::{Pool, Provider};
use crate::formats::platform::{self, Machine, Meaning};

const HELP: &str =
    "change or remove it, with the selectors for it; `taintconv migrate` rewrites the usual ones";

/// `chosen` are the machine types that the options give the pool, if they give any.
pub(crate) fn find(
    source: &Pool,
    result: &Pool,
    target: Option<Provider>,
    chosen: Option<&[String]>,
) -> Vec<Finding> {
    let cloud = target.filter(|target| target.is_a_cloud());
    if cloud.is_none() && chosen.is_none() {
        return Vec::new();
    }
    findings(&Departure { source, cloud, machines: chosen }, result)
}

/// The autoscaler's tags are read on AWS and on Azure, so a pool of GKE has left its cloud.
pub(super) fn in_tags(pool: &Pool) -> Vec<Finding> {
    if pool.provider != Some(Provider::Gke) {
        return Vec::new();
    }
    findings(&Departure { source: pool, cloud: Some(Provider::Eks), machines: None }, pool)
}

fn findings(departure: &Departure, result: &Pool) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut tell = |kind: &str, key: &str, value: &str, span, severity| {
        let Some(what) = departure.left_behind(key, value) else { return };
        let shown = if value.is_empty() { key.to_owned() } else { format!("{key}={value}") };
        let message = format!(
            "{} keeps the {kind} {}, which names {what} that it has left",
            result.title(),
            quote(shown)
        );
        let finding = Finding::new(Rule::StaleLabel, span, message).with_help(HELP);
        findings.push(finding.with_severity(severity));
    };
    for label in result.labels.written() {
        tell("label", label.key, label.value, label.span, Severity::Warning);
    }
    // A taint keeps the same pods out under any name.
    for taint in result.taints.written() {
        tell("taint", taint.value.key(), taint.value.value(), &taint.span, Severity::Note);
    }
    findings
}

struct Departure<'a> {
    source: &'a Pool,
    /// Where the pool goes.
    cloud: Option<Provider>,
    machines: Option<&'a [String]>,
}

impl Departure<'_> {
    fn left_behind(&self, key: &str, value: &str) -> Option<&'static str> {
        if self.names_an_old_machine(key, value) {
            return Some("the machine");
        }
        if platform::owner(key).is_some_and(|owner| self.has_left(owner)) {
            return Some("the platform");
        }
        match platform::meaning(key) {
            Meaning::Zone => {
                platform::cloud_of_zone(value).filter(|own| self.has_left(*own)).map(|_| "a zone")
            }
            _ => None,
        }
    }

    fn has_left(&self, platform: Provider) -> bool {
        let may_have_been_there =
            self.source.provider.is_none_or(|own| own == platform || !own.is_a_cloud());
        // Karpenter's keys are those of no one cloud.
        platform != Provider::K8s
            && may_have_been_there
            && self.cloud.is_some_and(|cloud| cloud != platform)
    }

    fn names_an_old_machine(&self, key: &str, value: &str) -> bool {
        if self.machines.is_some_and(|new| new.iter().any(|machine| holds(value, machine))) {
            return false;
        }
        let is_gone = |machine: &str| {
            let cloud = Machine::named(machine).map(|known| known.cloud).or(self.source.provider);
            self.machines.is_some() || cloud.is_some_and(|cloud| self.has_left(cloud))
        };
        let mut own = self.source.machines.types.iter();
        let is_a_machine =
            matches!(platform::meaning(key), Meaning::Machine) || Machine::named(value).is_some();
        (is_a_machine && is_gone(value))
            || own.any(|machine| (holds(value, machine) || holds(key, machine)) && is_gone(machine))
    }
}

/// Whether the text has the machine's name in it, with any punctuation, as `nb-r5-xlarge` does.
fn holds(text: &str, machine: &str) -> bool {
    let (all, wanted) = (words(text), words(machine));
    !wanted.is_empty() && all.windows(wanted.len()).any(|run| run == wanted)
}

/// In lowercase.
pub(crate) fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase).collect()
}
