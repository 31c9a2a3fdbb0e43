//! Which charts a release holds: by name, by a wrapper's folder, or as the values show.

use std::path::Path;

use super::shelf::Shelf;
use super::spec::{ChartRef, PublishedChart};
use super::unread::LEARN;
use super::wrapper::Wrapper;
use super::{Chart, OWN_DESCRIPTION, Part, Release, detect, versions};
use crate::base::findings::wording::{closest, list, quote};
use crate::base::findings::{Finding, Rule};
use crate::base::model::Version;
use crate::base::source::{Value, ValuePath};
use crate::base::system::{folder_of, shown};
use crate::languages::read::Files;
use crate::languages::write::shell_word;

impl Release {
    pub(super) fn choose_parts(
        &mut self,
        expected: Option<Chart>,
        given: &Value,
        files: &Files,
    ) -> Result<(), Finding> {
        match &self.spec.clone().chart {
            None => return self.detect_parts(expected, given),
            Some(ChartRef::Typed(text))
                if super::means_a_known_chart(text, Path::new(text), files) =>
            {
                self.take_typed_name(text, &self.shelf(files))?;
            }
            Some(ChartRef::Typed(text)) => self.open_folder(Path::new(text), files)?,
            Some(ChartRef::Folder(folder)) => self.open_folder(folder, files)?,
            Some(ChartRef::Published(chart)) => self.take_published(chart, &self.shelf(files))?,
        }
        self.parts.clone().iter().try_for_each(|part| self.check_version(part))
    }

    fn shelf<'f>(&self, files: &'f Files) -> Shelf<'f> {
        let declared = self.spec.declared_at.as_ref().and_then(|place| place.source()?.path());
        let file = declared.or(self.spec.values_files().last());
        Shelf::around(file.map_or(Path::new("."), folder_of), files)
    }

    fn detect_parts(&mut self, expected: Option<Chart>, given: &Value) -> Result<(), Finding> {
        let detected = detect::most_likely(given);
        let expected = expected.map(|chart| Part::all_of(chart, &ValuePath::default()));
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
                    "name it with --chart, or give its folder; only these charts can be detected from their values: {}",
                    list(Chart::detectable())
                ))
                .with_help(
                    "for any other chart: helm template CHART -f VALUES | taintconv check POOLS -",
                ));
        }
        self.say_assumed();
        Ok(())
    }

    /// `NAME` or `NAME@VERSION`
    fn take_typed_name(&mut self, text: &str, shelf: &Shelf) -> Result<(), Finding> {
        let (name, written) =
            text.split_once('@').map_or((text, None), |(name, version)| (name, Some(version)));
        let chart = shelf.chart(name, None)?.ok_or_else(|| unknown_chart(text))?;
        let version = written.and_then(|version| {
            let is_a_number = version.starts_with(|c: char| c == 'v' || c.is_ascii_digit());
            if is_a_number {
                Version::parse(version)
            } else {
                versions::newest_in(version, chart.facts().latest)
            }
        });
        if written.is_some() && version.is_none() {
            return Err(Finding::unplaced(
                Rule::Unreadable,
                format!("{} has no version such as 4.2.0", quote(text)),
            ));
        }
        self.take_known(chart, version);
        let is_all_pinned =
            version.is_some() && matches!(&self.parts[..], [only] if only.chart == chart);
        if !is_all_pinned {
            self.say_assumed();
        }
        Ok(())
    }

    fn take_published(&mut self, published: &PublishedChart, shelf: &Shelf) -> Result<(), Finding> {
        let chart = shelf.chart(&published.name, published.repository.as_deref())?;
        let chart = chart.ok_or_else(|| unknown_chart(&published.name))?;
        let range = published.version.as_deref();
        self.take_known(
            chart,
            range.and_then(|range| versions::newest_in(range, chart.facts().latest)),
        );
        Ok(())
    }

    fn take_known(&mut self, chart: Chart, version: Option<Version>) {
        self.parts = Part::all_of(chart, &ValuePath::default());
        for part in self.parts.iter_mut().filter(|part| part.chart == chart) {
            part.set_version(version.unwrap_or(part.version));
        }
    }

    fn open_folder(&mut self, folder: &Path, files: &Files) -> Result<(), Finding> {
        if !files.is_folder(folder) {
            return Err(unknown_chart(&folder.to_string_lossy()));
        }
        let wrapper = Wrapper::load(folder, files)?;
        if wrapper.parts.is_empty() {
            let message =
                format!("the chart in {} depends on none of the known charts", folder.display());
            let help = format!(
                "describe the chart: taintconv learn {0} -o {0}/{OWN_DESCRIPTION}",
                shell_word(&shown(folder))
            );
            return Err(Finding::unplaced(Rule::NothingFound, message).with_help(help));
        }
        self.parts = wrapper.parts;
        self.layers.splice(0..0, wrapper.layers);
        self.wrapper = Some(wrapper.rest);
        Ok(())
    }

    fn check_version(&mut self, part: &Part) -> Result<(), Finding> {
        let (name, version, facts) = (part.chart.name(), part.version, part.chart.facts());
        let (oldest, latest) = (facts.oldest, facts.latest);
        if !part.chart.reaches_back_to(version) {
            let message = format!(
                "{name} {version} is older than {oldest}, the first version that is modelled"
            );
            return Err(Finding::unplaced(Rule::Unreadable, message)
                .with_help("pipe in `helm template` to check its pods"));
        }
        let is_for_any_version = part.chart.is_the_users() && !facts.is_learned();
        let is_the_newest =
            part.chart.editions().next().is_some_and(|new| new.facts().latest == latest);
        if version < oldest && part.older.is_none() {
            let message =
                format!("{name} {version} is older than its description, which is of {oldest}");
            self.findings.push(Finding::unplaced(Rule::Assumed, message).with_help(LEARN));
        } else if (version.0, version.1) > (latest.0, latest.1)
            && is_the_newest
            && !is_for_any_version
        {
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
        self.findings.push(Finding::unplaced(Rule::Assumed, message).with_help(
            "if you use another chart or version, pass --chart NAME@VERSION or --chart DIR",
        ));
    }
}

fn unknown_chart(chart: &str) -> Finding {
    let message = format!("{} is neither a known chart nor a folder", quote(chart));
    let help = match closest(chart, Chart::all().map(Chart::name)) {
        Some(meant) => format!("write `{meant}`, or give the chart's folder"),
        None => {
            format!("give its folder, or {LEARN}; docs/reference/charts.md lists the known charts")
        }
    };
    Finding::unplaced(Rule::Unreadable, message).with_help(help)
}
