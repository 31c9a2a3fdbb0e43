//! A chart on disk: its known subcharts by Chart.yaml, and its own values.yaml as a layer.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layers::{LayerKind, LayerValues};
use super::part::{Switches, TAGS};
use super::shelf::{OnDisk, Shelf};
use super::{Chart, Part, templates, versions};
use crate::base::findings::{Concern, Finding, Rule};
use crate::base::model::Version;
use crate::base::signs::Sign;
use crate::base::source::{Source, Span, Value, ValuePath};
use crate::languages::read::Files;

/// Far more than any real stack of wrappers, and the end of a chart that depends on itself.
const DEEPEST: usize = 8;
const MOST_CHARTS: usize = 500;

#[derive(Default)]
pub(super) struct Wrapper {
    pub parts: Vec<Part>,
    /// Weakest first.
    pub layers: Vec<LayerValues>,
    pub rest: Rest,
    pub subchart_folders: Vec<PathBuf>,
    charts_read: usize,
}

/// The parts of a wrapper whose pods are not modelled.
#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    /// The top chart's name, as `helm template` prints it.
    pub name: String,
    pub folder: PathBuf,
    pub dependencies: Vec<Dependency>,
    pub templates: Vec<Template>,
    /// Descriptions that were learned from other templates than their charts have now.
    pub outdated: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(super) struct Dependency {
    pub name: String,
    pub span: Span,
    pub prefix: ValuePath,
    pub switches: Switches,
}

#[derive(Clone, Debug)]
pub(super) struct Template {
    pub source: Arc<Source>,
    pub sign: Option<Sign<Range<usize>>>,
    /// Where its chart's values are.
    pub prefix: ValuePath,
    pub switches: Switches,
}

impl Template {
    pub fn may_hold_pools(&self) -> bool {
        self.sign.as_ref().is_some_and(|sign| sign.concern == Concern::Pools)
    }
}

impl Wrapper {
    pub fn load(folder: &Path, files: &Files) -> Result<Self, Finding> {
        let mut wrapper = Self::default();
        wrapper.add(folder, files, &ValuePath::default(), &[])?;
        Ok(wrapper)
    }

    fn add(
        &mut self,
        folder: &Path,
        files: &Files,
        prefix: &ValuePath,
        conditions: &[Vec<ValuePath>],
    ) -> Result<(), Finding> {
        let manifest = document(&folder.join("Chart.yaml"), files)?;
        self.charts_read += 1;
        self.subchart_folders.extend((self.charts_read > 1).then(|| folder.to_owned()));
        if prefix.0.len() > DEEPEST || self.charts_read > MOST_CHARTS {
            let message = format!(
                "the chart passes the limit of {DEEPEST} levels or {MOST_CHARTS} subcharts; does it depend on itself?"
            );
            return Err(Finding::new(Rule::Limit, &manifest.span, message));
        }
        let requirements = folder.join("requirements.yaml");
        let listing = if files.is_file(&requirements) {
            document(&requirements, files)?
        } else {
            manifest.clone()
        };
        let name = manifest.str_at("name").unwrap_or_default();
        let shelf = Shelf::around(folder, files);
        let dependencies = listing.items_at("dependencies");
        // A wrapper may bear the name of the chart that it wraps.
        let wraps_its_namesake = dependencies.iter().any(|own| own.str_at("name") == Some(name));
        let described = match shelf.of_folder(folder, name, wraps_its_namesake)? {
            OnDisk::Described(chart) => Some(chart),
            OnDisk::Outdated(place) => {
                self.rest.outdated.push(place);
                None
            }
            OnDisk::Undescribed => None,
        };
        let nested = described.map_or(&[][..], |chart| &chart.facts().nested);
        for dependency in dependencies {
            let key = dependency.str_at("alias").or(dependency.str_at("name"));
            if !nested.iter().any(|own| Some(own.as_str()) == key) {
                self.dependency(dependency, folder, &shelf, prefix, conditions)?;
            }
        }
        let mut is_known = described.is_some();
        if let Some(chart) = described {
            let parts = Part::all_of(chart, prefix).into_iter();
            let is_on_disk = chart.facts().is_learned();
            self.add_parts(parts.map(|part| Part { is_on_disk, ..part }), "", None, conditions);
        } else if !wraps_its_namesake {
            // A checkout of a hub's chart.
            let parts = Chart::named(name)
                .filter(|chart| !chart.is_supporting())
                .map(|chart| Part::all_of(chart, prefix));
            is_known = parts.is_some();
            let itself = parts.into_iter().flatten().filter(|part| part.prefix == *prefix);
            let version = manifest.get("version").and_then(Value::scalar_text);
            self.add_parts(itself, name, version.as_deref().and_then(Version::parse), conditions);
        }
        if prefix.0.is_empty() {
            name.clone_into(&mut self.rest.name);
            folder.clone_into(&mut self.rest.folder);
        }
        let own_templates = folder.join("templates");
        if !is_known && files.is_folder(&own_templates) {
            for path in &files.search(&own_templates).files {
                // Helm takes only text for a template, so what cannot be read as text is none.
                if let Ok(source) = files.referenced(path) {
                    self.rest.templates.push(Template {
                        sign: files.sign_once(path, || templates::sign_in(&source)),
                        source,
                        prefix: prefix.clone(),
                        switches: Switches(conditions.to_vec()),
                    });
                }
            }
        }
        let values = folder.join("values.yaml");
        if files.is_file(&values) {
            self.layers.push(LayerValues::under(
                prefix,
                &document(&values, files)?,
                LayerKind::WrapperDefaults,
            ));
        }
        Ok(())
    }

    fn dependency(
        &mut self,
        dependency: &Value,
        folder: &Path,
        shelf: &Shelf,
        parent: &ValuePath,
        conditions: &[Vec<ValuePath>],
    ) -> Result<(), Finding> {
        let files = shelf.files;
        let name = dependency.str_at("name").unwrap_or_default();
        let prefix = parent.key(dependency.str_at("alias").unwrap_or(name));
        let own = dependency
            .str_at("condition")
            .unwrap_or_default()
            .split(',')
            .map(str::trim)
            .filter(|path| !path.is_empty());
        let tags = dependency.items_at(TAGS).iter().filter_map(Value::as_str);
        let tags = tags.map(|tag| ValuePath::of_keys([TAGS, tag].into_iter()));
        let own = own.map(|path| parent.join(path)).chain(tags).collect();
        let conditions = [conditions, &[own]].concat();
        let local = dependency
            .str_at("repository")
            .and_then(|url| url.strip_prefix("file://"))
            .map(|path| files.shortest(&folder.join(path)));
        let on_disk = |path: &PathBuf| files.is_file(&path.join("Chart.yaml"));
        let unpacked = Some(folder.join("charts").join(name)).filter(on_disk);
        let repository = dependency.str_at("repository").unwrap_or_default();
        let known = shelf.chart(name, Some(repository))?;
        let range = locked_version(name, folder, files)
            .or(dependency.get("version").and_then(Value::scalar_text));
        let version = known
            .zip(range)
            .and_then(|(chart, range)| versions::newest_in(&range, chart.facts().latest));
        let is_modelled = |chart: &Chart| {
            !chart.is_supporting() || version.is_none_or(|version| chart.reaches_back_to(version))
        };
        match (
            local.filter(on_disk),
            known.filter(is_modelled).map(|chart| Part::all_of(chart, &prefix)),
        ) {
            (Some(local), _) => return self.add(&local, files, &prefix, &conditions),
            (None, Some(parts)) => self.add_parts(parts.into_iter(), name, version, &conditions),
            (None, None) => match unpacked {
                Some(unpacked) => return self.add(&unpacked, files, &prefix, &conditions),
                None => self.rest.dependencies.push(Dependency {
                    name: name.to_owned(),
                    span: dependency.get("name").unwrap_or(dependency).span.clone(),
                    prefix,
                    switches: Switches(conditions),
                }),
            },
        }
        Ok(())
    }

    fn add_parts(
        &mut self,
        parts: impl Iterator<Item = Part>,
        name: &str,
        version: Option<Version>,
        conditions: &[Vec<ValuePath>],
    ) {
        // chartpress leaves `0.0.1-set.by.chartpress` in a checkout.
        let version = version.filter(|version| *version >= Version(0, 1, 0));
        for mut part in parts {
            if let Some(version) = version.filter(|_| part.chart.name() == name) {
                part.set_version(version);
            }
            self.parts.push(Part { switches: Switches(conditions.to_vec()), ..part });
        }
    }
}

/// The version that `helm dependency build` would fetch.
fn locked_version(name: &str, folder: &Path, files: &Files) -> Option<String> {
    let lock =
        document(&Some(folder.join("Chart.lock")).filter(|path| files.is_file(path))?, files)
            .ok()?;
    let locked =
        lock.items_at("dependencies").iter().find(|locked| locked.str_at("name") == Some(name));
    locked?.get("version")?.scalar_text()
}

fn document(path: &Path, files: &Files) -> Result<Value, Finding> {
    let source = files.referenced(path)?;
    let first = files.parse(&source)?.documents.into_iter().find(Value::is_map);
    Ok(first.unwrap_or_else(|| Value::object::<&str>([], &Span::whole(&source))))
}
