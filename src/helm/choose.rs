//! Which charts a release holds: by name, by a wrapper's folder, or as the values show.

use std::path::Path;

use super::wrapper::Wrapper;
use super::{Chart, Part, Release, detect};
use crate::base::findings::wording::{list, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Version;
use crate::base::source::{Value, ValuePath};
use crate::languages::read::Files;

impl Release {
    pub(super) fn choose_parts(
        &mut self,
        chart: Option<&str>,
        expected: Option<Chart>,
        given: &Value,
        files: &Files,
    ) -> Result<(), Finding> {
        let top = ValuePath::default();
        let Some(chart) = chart else {
            let (detected, expected) =
                (detect::most_likely(given), expected.map(|chart| Part::all_of(chart, &top)));
            let is_wrapped = |part: &Part| detected.iter().any(|found| found.chart == part.chart);
            self.parts =
                expected.filter(|expected| !expected.iter().all(is_wrapped)).unwrap_or(detected);
            if self.parts.is_empty() {
                let finding = Finding::unplaced(
                    Rule::NothingFound,
                    "the values do not show which chart they are for",
                );
                return Err(finding
                    .with_help(format!(
                        "name it with --chart, or give its folder; the known charts are {}",
                        list(Chart::all())
                    ))
                    .with_help("for any other chart: helm template CHART -f VALUES | taintconv check POOLS -"));
            }
            self.say_assumed();
            return Ok(());
        };
        let (name, version) =
            chart.split_once('@').map_or((chart, None), |(name, version)| (name, Some(version)));
        let is_by_name =
            self.found.is_some() || super::means_a_known_chart(chart, Path::new(chart), files);
        match Chart::named(name).filter(|_| is_by_name).map(|chart| Part::all_of(chart, &top)) {
            Some(parts) => {
                let bad_version = || {
                    Finding::unplaced(
                        Rule::Unreadable,
                        format!("{} has no version such as 4.2.0", quote(chart)),
                    )
                };
                let version =
                    version.map(|text| Version::parse(text).ok_or_else(bad_version)).transpose()?;
                self.parts = parts;
                let pinned = self.parts.iter_mut().find(|part| part.prefix == top).zip(version);
                let all_pinned = pinned.map(|(part, version)| part.version = version).is_some()
                    && self.parts.len() == 1;
                if !all_pinned && self.found.is_none() {
                    self.say_assumed();
                }
            }
            None if files.is_folder(Path::new(chart)) => {
                self.open_wrapper(Path::new(chart), files)?
            }
            None => {
                let message = format!("{} is neither a known chart nor a folder", quote(chart));
                let help = format!(
                    "give one of {}, or the folder of a chart that wraps one",
                    list(Chart::all())
                );
                return Err(Finding::unplaced(Rule::Unreadable, message).with_help(help));
            }
        }
        self.parts.clone().iter().try_for_each(|part| self.check_version(part))
    }

    fn open_wrapper(&mut self, folder: &Path, files: &Files) -> Result<(), Finding> {
        let wrapper = Wrapper::load(folder, files)?;
        if wrapper.parts.is_empty() {
            let message =
                format!("the chart in {} depends on none of the known charts", folder.display());
            let help = "check its pods as manifests: helm template CHART | taintconv check POOLS -";
            return Err(Finding::unplaced(Rule::NothingFound, message).with_help(help));
        }
        self.parts = wrapper.parts;
        self.layers.splice(0..0, wrapper.layers);
        self.wrapper = Some(wrapper.rest);
        Ok(())
    }

    fn check_version(&mut self, part: &Part) -> Result<(), Finding> {
        let (name, version, oldest, latest) =
            (part.chart.name(), part.version, part.chart.facts().oldest, part.chart.facts().latest);
        if version < oldest {
            let message = format!(
                "{name} {version} is older than {oldest}, the first version that is modelled"
            );
            return Err(Finding::unplaced(Rule::Unreadable, message)
                .with_help("pipe in `helm template` to check its pods"));
        }
        if (version.0, version.1) > (latest.0, latest.1) {
            let message = format!(
                "{name} {version} is newer than any version that is modelled; the rules of {latest} are used"
            );
            self.findings.push(Finding::unplaced(Rule::Assumed, message));
        }
        Ok(())
    }

    fn say_assumed(&mut self) {
        let describe = |part: &Part| {
            let under = if part.prefix.0.is_empty() {
                String::new()
            } else {
                format!(" under `{}`", part.prefix)
            };
            format!("{} {}{under}", part.chart.name(), part.version)
        };
        let message = format!("assumed the chart {}", list(self.parts.iter().map(describe)));
        self.findings.push(
            Finding::unplaced(Rule::Assumed, message)
                .with_help("name another with --chart NAME@VERSION or --chart DIR"),
        );
    }
}
